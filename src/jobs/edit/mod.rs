//! Changes to a user's files: splice the text, read it back, verify, and only then rename it into
//! place.

mod diff;
mod rewrite;
mod splice;
mod style;
mod text_edit;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;

use rewrite::Draft;
pub use text_edit::TextEdit;

use crate::base::findings::wording::list;
use crate::base::findings::{Change, Edit, Finding, Rule};
use crate::base::model::{Slot, Toleration, Workload};
use crate::base::source::limits::FILE_BYTES;
use crate::base::source::{Source, Span, Value, ValuePath};
use crate::helm::Release;
use crate::languages::read::Files;
use crate::languages::write;

/// A file's new text, verified and not yet written.
struct Rewrite {
    source: Arc<Source>,
    text: String,
    /// Each piece of new text, with the line that it goes into.
    additions: Vec<(usize, String)>,
    paths: Vec<ValuePath>,
}

impl Edit {
    pub fn append(slot: &Slot, tolerations: &[Toleration]) -> Self {
        let span = Span::default();
        let new =
            tolerations.iter().map(|toleration| Value::from_json(&toleration.to_json(), &span));
        let value = Value::list(slot.entries.iter().cloned().chain(new).collect(), &span);
        Self { path: slot.path.clone(), value, appended: tolerations.len() }
    }
}

impl Change {
    pub fn in_release(release: &Release, edit: Edit) -> Self {
        Self { file: release.file_in_effect(&edit.path), edit, object: None }
    }

    pub fn in_manifest(workload: &Workload, edit: Edit) -> Self {
        Self {
            file: workload.span.source().cloned().ok_or("the workload is in no file"),
            edit,
            object: Some(workload.span.clone()),
        }
    }

    /// The edit was not made, so the user gets the lines to put in by hand.
    fn refusal(&self, reason: &str) -> Finding {
        let place = self.file.as_ref().map(Span::whole).unwrap_or_default();
        let name = place.file().unwrap_or("the values");
        let block = write::yaml(&self.edit.value.to_json());
        Finding::new(Rule::UnsafeEdit, &place, format!("{name} is left alone: {reason}"))
            .with_help(format!("set `{}` to:\n{block}", self.edit.path))
    }
}

/// Makes the changes, or for a dry run gives their diff. The findings say what became of each.
pub(crate) fn apply(changes: &[Change], is_dry_run: bool, files: &Files) -> (String, Vec<Finding>) {
    let (rewrites, mut findings) = prepare(changes);
    let mut diff = String::new();
    for rewrite in rewrites {
        if is_dry_run {
            diff.push_str(&rewrite.diff());
            findings.push(rewrite.note(false));
        } else {
            findings.push(rewrite.commit(files));
        }
    }
    (diff, findings)
}

/// A file gets all its changes or none.
fn prepare(changes: &[Change]) -> (Vec<Rewrite>, Vec<Finding>) {
    let (mut rewrites, mut findings) = (Vec::new(), Vec::new());
    let mut by_file: IndexMap<&str, (&Arc<Source>, Vec<&Change>)> = IndexMap::new();
    for change in changes {
        match &change.file {
            Ok(source) => {
                by_file.entry(&source.name).or_insert((source, Vec::new())).1.push(change)
            }
            Err(reason) => findings.push(change.refusal(reason)),
        }
    }
    for (source, changes) in by_file.into_values() {
        match rewrite::new_text(source, &changes) {
            Ok(Draft { text, additions }) => rewrites.push(Rewrite {
                source: source.clone(),
                text,
                additions,
                paths: changes.iter().map(|c| c.edit.path.clone()).collect(),
            }),
            Err(reason) => findings.extend(changes.iter().map(|change| change.refusal(reason))),
        }
    }
    (rewrites, findings)
}

impl Rewrite {
    fn note(&self, is_written: bool) -> Finding {
        let paths: BTreeSet<String> = self.paths.iter().map(|path| format!("`{path}`")).collect();
        let verb = if is_written { "edited" } else { "would edit" };
        let message = format!("{verb} {} in {}", list(paths), self.source.name);
        Finding::new(Rule::Edited, &Span::whole(&self.source), message)
    }

    fn commit(&self, files: &Files) -> Finding {
        let mut outcome = self.note(false);
        if let Some(path) = self.source.path() {
            files
                .system()
                .exclusively(path, &mut || outcome = self.write_unless_changed(path, files));
            files.forget(path);
        }
        outcome
    }

    fn write_unless_changed(&self, path: &Path, files: &Files) -> Finding {
        if !files.open_regular(path, FILE_BYTES).is_ok_and(|now| now.text == self.source.text) {
            let message = format!(
                "{} is left alone: it changed while it was being checked",
                self.source.name
            );
            return Finding::new(Rule::UnsafeEdit, &Span::whole(&self.source), message)
                .with_help("run the command again");
        }
        let written = write::replace_file(files.system(), path, &self.source.encode(&self.text));
        written.map_or_else(|failure| failure, |()| self.note(true))
    }
}
