//! The folder in which Terragrunt runs Terraform: the source's files, the unit's own, and those
//! that `generate` writes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use super::fields::PLAN;
use super::paths::located;
use crate::base::source::{GAP, Origin, Source, Value};
use crate::base::system::file_name;
use crate::languages::read::Files;
use crate::languages::read::hcl::{self, Body};
use crate::languages::terraform::Outcome;
use crate::languages::terraform::assignment::Assignment;
use crate::languages::terraform::module::{
    Module, is_loaded_unasked, is_module_file, is_variables_file,
};

pub(super) struct WorkingFolder<'a> {
    files: &'a Files,
    unit: &'a Path,
    /// That of a local source, or else the unit's.
    home: PathBuf,
    pub paths: Vec<PathBuf>,
    /// Generated Terraform files, each with its name.
    code: Vec<(String, Body)>,
    /// Generated files that may serve as tfvars, by their names.
    variables: IndexMap<String, Assignment>,
    /// A generated file could not be read, and may declare what the others do not.
    pub lacks_a_file: bool,
}

impl<'a> WorkingFolder<'a> {
    /// The unit's own files are copied over those of the source.
    pub fn new(unit: &'a Path, home: PathBuf, files: &'a Files) -> Self {
        let mut paths = files.files_in(unit);
        if home != unit {
            let mut of_the_source = files.files_in(&home);
            of_the_source
                .retain(|path| !paths.iter().any(|own| own.file_name() == path.file_name()));
            paths.extend(of_the_source);
        }
        Self {
            files,
            unit,
            home,
            paths,
            code: Vec::new(),
            variables: IndexMap::new(),
            lacks_a_file: false,
        }
    }

    pub fn has_code(&self) -> bool {
        !self.code.is_empty() || self.paths.iter().any(|path| is_module_file(path))
    }

    pub fn module(&self) -> Module {
        let mut module = Module::of_files(&self.home, &self.paths, self.files)
            .unwrap_or(Module { folder: self.home.clone(), ..Module::default() });
        module.under_unit = (self.home != self.unit).then(|| self.unit.to_owned());
        for overrides in [false, true] {
            for (_, body) in
                self.code.iter().filter(|(name, _)| name.contains("override.") == overrides)
            {
                module.add(body, overrides);
            }
        }
        module
    }

    /// The tfvars files that Terraform loads by itself, weakest first. Terragrunt writes one of
    /// them for the inputs that are null.
    pub fn loaded_unasked(&self, nulls: Vec<Assignment>) -> Vec<Assignment> {
        let on_disk = self
            .paths
            .iter()
            .map(|path| (file_name(path).into_owned(), Assignment::File(path.clone())));
        let nulls = nulls
            .into_iter()
            .map(|null| (".terragrunt-null-vars.auto.tfvars.json".to_owned(), null));
        let mut all: Vec<_> = on_disk.chain(self.variables.clone()).chain(nulls).collect();
        all.retain(|(name, _)| is_loaded_unasked(Path::new(name)));
        all.sort_by_key(|(name, _)| (name.contains(".auto."), name.clone()));
        all.into_iter().map(|(_, assignment)| assignment).collect()
    }

    /// The tfvars file at `path`, if there is one.
    pub fn variables_at(&self, path: &Value) -> Option<Assignment> {
        let Some(text) = path.as_str() else {
            return Some(Assignment::Any(path.with_known_part(None)));
        };
        if let Some(generated) = self.variables.get(text.trim_start_matches("./")) {
            return Some(generated.clone());
        }
        let candidates = [self.unit, &self.home].map(|folder| located(folder, text, self.files));
        let found = candidates.into_iter().find(|path| self.files.is_file(path))?;
        if self.files.is_private(&found, self.unit) {
            let message = "a tfvars file from outside the repository is not read";
            return Some(Assignment::Any(Value::unresolved(message, PLAN, &path.span)));
        }
        Some(Assignment::File(found))
    }

    /// Does what a `generate` block says.
    pub fn generate(&mut self, block: &Value) -> Outcome<()> {
        let Some((path, contents)) = block.get("path").zip(block.get("contents")) else {
            self.lacks_a_file = true;
            return Ok(());
        };
        let name = path.partial_text();
        let name = name.trim_start_matches("./");
        let may_be_anything = name.ends_with(GAP);
        let is_code = may_be_anything || is_module_file(Path::new(name));
        if !is_code && !is_variables_file(Path::new(name)) {
            return Ok(());
        }
        let text = contents.partial_text();
        let is_there = self.paths.iter().any(|path| file_name(path) == name);
        let is_about_pools =
            !is_code || ["resource ", "module "].iter().any(|word| text.contains(word));
        let switches = ["path", "disable", "if_exists", "if_disabled"];
        if let Some(gap) = switches.iter().find_map(|field| block.get(field)?.as_unknown()) {
            if is_about_pools || is_there {
                return Err(gap.clone().into());
            }
            self.lacks_a_file = true;
            return Ok(());
        }
        let setting = |field| block.get(field).map(Value::partial_text).unwrap_or_default();
        let is_disabled = setting("disable") == "true";
        let keeps_the_old = if is_disabled {
            setting("if_disabled") != "remove"
        } else {
            setting("if_exists") == "skip"
        };
        if !keeps_the_old {
            self.paths.retain(|path| file_name(path) != name);
        }
        if is_disabled || (is_there && keeps_the_old) {
            return Ok(());
        }
        let not_known = Value::unresolved(
            format!("the contents of {name} are not known"),
            PLAN,
            &contents.span,
        );
        let body = hcl::parse(&as_source(name, contents)).ok().filter(|_| text != GAP.to_string());
        match body {
            Some(body) if is_code => self.code.push((name.to_owned(), body)),
            Some(body) => {
                drop(self.variables.insert(name.to_owned(), Assignment::Generated(Arc::new(body))))
            }
            None if !is_code => {
                drop(self.variables.insert(name.to_owned(), Assignment::Any(not_known)))
            }
            None if is_about_pools => return Err(not_known),
            None => self.lacks_a_file = true,
        }
        Ok(())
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
