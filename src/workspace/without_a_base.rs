//! The parts of a comparison that the base has no version of.

use std::path::PathBuf;

use super::Scope;
use crate::base::findings::{Finding, Rule};
use crate::base::system::{PathKind, shown};
use crate::intake::inventory::Input;
use crate::jobs::check::CheckOptions;
use crate::languages::read::Files;

pub(super) fn notes(
    scope: &Scope,
    options: &CheckOptions,
    today: &Files,
    base: &Files,
) -> Vec<Finding> {
    let mut notes = Vec::new();
    if let Scope::Fleet(fleet) = scope
        && today.is_file(fleet.path())
        && !base.is_file(fleet.path())
    {
        let message = format!("the base has no {}", shown(fleet.path()));
        let help =
            "its clusters may differ from the current ones, so old findings may count as new";
        notes.push(Finding::unplaced(Rule::Assumed, message).with_help(help));
    }
    if has_a_pipe(scope, options, today) {
        let message = "what is piped in has no base, so every finding in it counts as new";
        notes.push(Finding::unplaced(Rule::Assumed, message));
    }
    notes
}

pub(super) fn has_a_pipe(scope: &Scope, options: &CheckOptions, files: &Files) -> bool {
    let inputs = match scope {
        Scope::Inputs(inputs) => inputs,
        Scope::Fleet(fleet) => fleet.flags(),
    };
    let values = options.releases.iter().flat_map(|release| release.values_files());
    let values = values.chain(options.values.iter().map(PathBuf::as_path));
    let mut paths = inputs
        .items
        .iter()
        .filter_map(Input::as_path)
        .chain(inputs.variables.files())
        .chain(values);
    paths.any(|path| path.as_os_str() == "-" || files.system().kind(path) == Some(PathKind::Other))
}
