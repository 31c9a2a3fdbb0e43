//! What Terragrunt makes of a unit before it runs Terraform.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::arguments::Arguments;
use super::config::Config;
use super::doubts::Doubts;
use super::fields::PLAN;
use super::folder::WorkingFolder;
use super::paths::located;
use crate::base::source::{Block, BlockKind, Cause, GAP, Gap, Span, Unknown, Value};
use crate::base::system::file_name;
use crate::languages::read::Files;
use crate::languages::terraform::assignment::{Assigned, Assignment};
use crate::languages::terraform::decoded::DecodedFiles;
use crate::languages::terraform::module::{Module, UNIT_FILE};
use crate::languages::terraform::reading::Reading;
use crate::languages::terraform::{Outcome, known};

/// A stack writes it beside a unit, and Terragrunt merges it in unasked.
const AUTOINCLUDE_FILE: &str = "terragrunt.autoinclude.hcl";

#[derive(Default)]
pub(in crate::languages::terraform) struct Unit {
    pub module: Module,
    /// For a source that is not at hand: the call that the unit amounts to, with only its `inputs`.
    pub remote: Option<Block>,
    /// It has a terragrunt.hcl.
    pub is_terragrunts: bool,
    /// Weaker than the environment of whoever runs it.
    pub inputs: Vec<Assignment>,
    /// Stronger than that environment, weakest first.
    pub assignments: Vec<Assignment>,
    pub workspace: Option<String>,
    /// A file is not at hand, and may declare what the others do not.
    pub lacks_a_file: bool,
    pub has_secrets: bool,
    pub doubts: Doubts,
    pub decoded: Rc<DecodedFiles>,
    /// A field that no table lists, or what kept the unit from being read at all.
    pub unfollowed: Option<Gap>,
}

impl Unit {
    /// A folder with no terragrunt.hcl is a unit that adds nothing to its module.
    pub fn load(folder: &Path, files: &Files) -> Self {
        let path = folder.join(UNIT_FILE);
        if !files.is_file(&path) {
            let plain = WorkingFolder::new(folder, folder.to_owned(), files);
            let assignments = plain.loaded_unasked(Vec::new());
            return Self { module: plain.module(), assignments, ..Self::default() };
        }
        let whole = files.referenced(&path).map(|source| Span::whole(&source)).unwrap_or_default();
        let reading = Reading::of_unit(folder);
        let decoded = reading.shared.decoded.clone();
        Config::load(&path, reading, &whole, files)
            .and_then(|config| Self::assemble(&config, decoded, folder, files))
            .unwrap_or_else(|gap| Self { unfollowed: gap.as_unknown().cloned(), ..Self::default() })
    }

    fn assemble(
        config: &Config,
        decoded: Rc<DecodedFiles>,
        folder: &Path,
        files: &Files,
    ) -> Outcome<Self> {
        let (home, remote) = match config.terraform.get("source") {
            None => (folder.to_owned(), None),
            Some(source) => match local_source(source, folder, files)? {
                Some(home) => (home, None),
                None => (folder.to_owned(), Some(call_of(source, config, folder))),
            },
        };
        let mut working = WorkingFolder::new(folder, home, files);
        for block in config.generated.values() {
            working.generate(block)?;
        }
        if let Some((_, first)) = config.inputs.entries().and_then(|inputs| inputs.first())
            && remote.is_none()
            && !working.has_code()
        {
            return Err(Value::unresolved("it has inputs, and no module", "", &first.key_span));
        }
        let mut arguments = Arguments::default();
        for block in config.extra_arguments.values() {
            arguments.add(block, &working)?;
        }
        let mut doubts = Doubts::of(config, &working);
        doubts.strong = doubts.strong.or(arguments.doubt.and_then(|it| it.as_unknown().cloned()));
        let (inputs, nulls) = assignments_of(&config.inputs);
        Ok(Self {
            module: working.module(),
            is_terragrunts: true,
            decoded,
            inputs,
            assignments: [
                arguments.environment,
                working.loaded_unasked(nulls),
                arguments.early_flags,
                arguments.flags,
            ]
            .concat(),
            workspace: arguments.workspace.and_then(|name| name.scalar_text()),
            lacks_a_file: working.lacks_a_file || remote.is_some(),
            remote,
            has_secrets: config.has_secrets,
            doubts,
            unfollowed: config.gaps.first().cloned().or_else(|| autoinclude(folder, files)),
        })
    }
}

/// Nothing for a remote one.
fn local_source(source: &Value, folder: &Path, files: &Files) -> Outcome<Option<PathBuf>> {
    let text = source.partial_text();
    let path = text.split('?').next().unwrap_or_default().trim_start_matches("file://");
    let is_local = path.starts_with(['.', '/']) || files.is_folder(&folder.join(path));
    // A remote module is known by its address, of which only the version may be unknown.
    if path.starts_with(GAP) || (is_local && path.contains(GAP)) {
        known(source)?;
    }
    if !is_local {
        return Ok(None);
    }
    let home = located(folder, &path.replace("//", "/"), files);
    if !files.is_folder(&home) {
        return Err(Value::unresolved("the folder of its source is not at hand", "", &source.span));
    }
    Ok(Some(home))
}

fn call_of(source: &Value, config: &Config, folder: &Path) -> Block {
    let text = source.partial_text();
    let stated = config.terraform.get("version").and_then(Value::scalar_text);
    let kind = match text.strip_prefix("tfr://").and_then(|rest| rest.split_once('/')) {
        Some((_, address)) => match address.split_once("?version=") {
            Some((path, version)) => {
                BlockKind::Module { source: path.to_owned(), version: Some(version.to_owned()) }
            }
            None => BlockKind::Module { source: address.to_owned(), version: stated },
        },
        None => BlockKind::Module { source: text.clone(), version: None },
    };
    Block::new(kind, &format!("module.{}", file_name(folder)), config.inputs.clone(), &source.span)
}

/// Those of the inputs that have a value, and those that are null.
fn assignments_of(inputs: &Value) -> (Vec<Assignment>, Vec<Assignment>) {
    let (mut with_a_value, mut nulls) = (Vec::new(), Vec::new());
    if inputs.as_unknown().is_some() {
        with_a_value.push(Assignment::Any(inputs.with_known_part(None)));
    }
    for (name, value) in inputs.known_part().unwrap_or(inputs).fields() {
        if value.is_null() {
            nulls.push(Assignment::One(name.to_owned(), Assigned::Value(value.clone())));
        } else {
            with_a_value.push(Assignment::One(name.to_owned(), Assigned::Input(value.clone())));
        }
    }
    (with_a_value, nulls)
}

fn autoinclude(folder: &Path, files: &Files) -> Option<Gap> {
    let source = files.referenced(&folder.join(AUTOINCLUDE_FILE)).ok()?;
    let message = format!("{AUTOINCLUDE_FILE} is not merged in");
    Some(Unknown::gap(Cause::Unresolved, message, PLAN, &Span::whole(&source)))
}
