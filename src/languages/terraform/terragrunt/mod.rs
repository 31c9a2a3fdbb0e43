//! Terragrunt units: the module that one runs, the files that it adds to it, and its inputs.

mod config;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) use config::{Config, Reading};

use super::module::{Module, is_module_file};
use super::variables::is_loaded_unasked;
use super::{UNIT_FILE, known};
use crate::base::source::{Block, BlockKind, GAP, Gap, Origin, Source, Span, Value};
use crate::base::system::{relative, tidy};
use crate::languages::read::Files;
use crate::languages::read::hcl::{self, Body};

/// What Terragrunt makes of a unit before it runs Terraform.
#[derive(Default)]
pub(super) struct Unit {
    pub module: Module,
    /// For a source that is not at hand: the call that the unit amounts to.
    pub remote: Option<Block>,
    pub inputs: Option<Value>,
    /// Those that Terraform then loads by itself, and those of `extra_arguments`.
    pub variable_files: Vec<PathBuf>,
    pub generated_variables: Vec<Body>,
    /// A generated file could not be read, and may declare what the others do not.
    pub lacks_a_file: bool,
    pub has_secrets: bool,
    pub unfollowed: Option<Gap>,
}

/// How Terragrunt's functions name a place. Files in memory have no top, so they get one.
pub(super) fn absolute(path: &Path, files: &Files) -> PathBuf {
    tidy(&Path::new("/").join(files.identity(path)))
}

/// `path` as seen from `folder`, and in the same terms, so that findings name it as they do others.
pub(super) fn located(folder: &Path, path: &str, files: &Files) -> PathBuf {
    let start = absolute(folder, files);
    files.shortest(&folder.join(relative(&start, &tidy(&start.join(path)))))
}

impl Unit {
    /// A folder with no terragrunt.hcl is a unit that adds nothing to its module.
    pub fn load(folder: &Path, files: &Files) -> Self {
        let path = folder.join(UNIT_FILE);
        if !files.is_file(&path) {
            let (module, variable_files) = (
                Module::load(folder, files).unwrap_or_default(),
                loaded_unasked(files.files_in(folder)),
            );
            return Self { module, variable_files, ..Self::default() };
        }
        let mut unit = Self::default();
        let whole = files.referenced(&path).map(|source| Span::whole(&source)).unwrap_or_default();
        let outcome = Config::load(&path, Reading::of_unit(folder), &whole, files)
            .and_then(|config| unit.assemble(config, folder, files));
        if let Err(gap) = outcome {
            unit = Self { unfollowed: gap.as_unknown().cloned(), ..Self::default() };
        }
        unit
    }

    fn assemble(&mut self, config: Config, folder: &Path, files: &Files) -> Result<(), Value> {
        let mut home = folder.to_owned();
        if let Some(source) = &config.source {
            let text = source.partial_text();
            let path = text.split('?').next().unwrap_or_default().trim_start_matches("file://");
            if !path.starts_with(['.', '/']) && !files.is_folder(&folder.join(path)) {
                // A module is known by its address, of which only the version may be unknown.
                if path.starts_with(GAP) {
                    known(source)?;
                }
                self.remote = Some(call_of(&text, &config.inputs, folder, &source.span));
                return Ok(());
            }
            if path.contains(GAP) {
                known(source)?;
            }
            home = located(folder, &path.replace("//", "/"), files);
            if !files.is_folder(&home) {
                return Err(Value::unresolved(
                    "the folder of its source is not at hand",
                    "",
                    &source.span,
                ));
            }
        }
        // The unit's own files are copied over those of the source.
        let mut paths = files.files_in(folder);
        let is_new = |path: &PathBuf| !paths.iter().any(|own| own.file_name() == path.file_name());
        let of_the_source: Vec<PathBuf> =
            files.files_in(&home).into_iter().filter(is_new).collect();
        paths.extend(of_the_source);
        let mut bodies = Vec::new();
        for block in config.generated.values() {
            bodies.extend(self.generate(block, &mut paths)?);
        }
        self.module = Module::of_files(&home, &paths, files)
            .unwrap_or(Module { folder: home, ..Module::default() });
        bodies.iter().for_each(|(body, overrides)| self.module.add(body, *overrides));
        if let Some((_, first)) = config.inputs.entries().and_then(|inputs| inputs.first())
            && bodies.is_empty()
            && !paths.iter().any(|path| is_module_file(path))
        {
            return Err(Value::unresolved("it has inputs, and no module", "", &first.key_span));
        }
        self.variable_files = loaded_unasked(paths);
        for (path, is_required) in &config.variable_files {
            let path = located(folder, known(path)?.as_str().unwrap_or_default(), files);
            if files.is_file(&path) && !files.is_private(&path, folder) {
                self.variable_files.push(path);
            } else if *is_required {
                return Err(Value::unresolved(
                    "a tfvars file that it requires is not at hand",
                    "",
                    &config.inputs.span,
                ));
            }
        }
        (self.inputs, self.has_secrets) = (Some(config.inputs), config.has_secrets);
        Ok(())
    }

    /// Gives the Terraform file that a `generate` block writes, and whether it is an override.
    fn generate(
        &mut self,
        block: &Value,
        paths: &mut Vec<PathBuf>,
    ) -> Result<Option<(Body, bool)>, Value> {
        let Some((name, contents)) = block.str_at("path").zip(block.get("contents")) else {
            self.lacks_a_file = true;
            return Ok(None);
        };
        let is_replaced = |path: &PathBuf| path.file_name().is_some_and(|own| own == name);
        let is_skipped = block.str_at("if_exists") == Some("skip") && paths.iter().any(is_replaced);
        let (is_code, is_variables) =
            (is_module_file(Path::new(name)), is_loaded_unasked(Path::new(name)));
        if is_skipped
            || block.get("disable").is_some_and(Value::is_true)
            || !(is_code || is_variables)
        {
            return Ok(None);
        }
        paths.retain(|path| !is_replaced(path));
        match hcl::parse(&as_source(name, contents))
            .ok()
            .filter(|_| contents.partial_text() != GAP.to_string())
        {
            Some(body) if is_code => return Ok(Some((body, name.contains("override.")))),
            Some(body) => self.generated_variables.push(body),
            None if is_code && !contents.partial_text().contains("resource ") => {
                self.lacks_a_file = true
            }
            None => {
                return Err(Value::unresolved(
                    format!("the contents of {name} are not known"),
                    "",
                    &contents.span,
                ));
            }
        }
        Ok(None)
    }
}

/// Text that stands letter for letter in a file keeps its place there.
fn as_source(name: &str, contents: &Value) -> Arc<Source> {
    let (text, host) = (contents.partial_text(), contents.span.source());
    let place = contents.span.within(&text, 0..text.len());
    let start = place
        .range()
        .map(|range| range.start)
        .filter(|_| place.text() == Some(&text) && !name.ends_with(".json"));
    if let Some((host, start)) = host.zip(start) {
        let blanks: String =
            host.text[..start].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        return Source::new(host.name.as_str(), Origin::Stream, blanks + &text);
    }
    let mut filled = String::new();
    let mut is_in_quotes = false;
    for character in text.chars() {
        is_in_quotes = (is_in_quotes != (character == '"')) && character != '\n';
        match character {
            GAP if is_in_quotes => filled.push_str("${terragrunt()}"),
            GAP => filled.push_str("terragrunt()"),
            other => filled.push(other),
        }
    }
    let origin = if contents.span.is_sensitive() { Origin::Builtin } else { Origin::Stream };
    Source::new(format!("{}:{name}", host.map_or("", |host| &host.name)), origin, filled)
}

fn call_of(source: &str, inputs: &Value, folder: &Path, span: &Span) -> Block {
    let (source, version) =
        match source.strip_prefix("tfr://").and_then(|rest| rest.split_once('/')) {
            Some((_, path)) => path
                .split_once("?version=")
                .map_or((path, None), |(path, version)| (path, Some(version))),
            None => (source, None),
        };
    let kind = BlockKind::Module { source: source.to_owned(), version: version.map(str::to_owned) };
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    Block::new(kind, &format!("module.{name}"), inputs.clone(), span)
}

fn loaded_unasked(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    paths.retain(|path| is_loaded_unasked(path));
    let name = |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    paths.sort_by_key(|path| (name(path).contains(".auto."), name(path)));
    paths
}
