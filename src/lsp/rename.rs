//! Renames the key or the value of a taint. `taint rename` runs on a copy in memory, and the editor
//! gets what it changed there.

use std::collections::HashMap;
use std::ops::Range as Bytes;
use std::path::Path;
use std::sync::Arc;

use gen_lsp_types::{
    Range, RenameParams, TextDocumentPositionParams, TextEdit, Uri, WorkspaceEdit,
};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::cursor::Cursor;
use super::project::Project;
use super::protocol::{offset_of, range_in};
use crate::base::findings::wording::count;
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::model::TaintError;
use crate::base::source::Source;
use crate::base::source::limits::FILE_BYTES;
use crate::base::system::{Memory, tidy};
use crate::intake::fleet::Fleet;
use crate::jobs::check::CheckOptions;
use crate::jobs::taint::TaintChange;
use crate::workspace::{Scope, TaintOptions, Workspace};

const NO_TAINT_HERE: &str =
    "put the cursor on the key or the value of a taint that a pool has, or of a toleration for one";
const MOST_REASONS: usize = 3;

/// The word to rename.
struct Target {
    range: Range,
    key: String,
    /// If the word is the value, and not the key.
    value: Option<String>,
}

pub(super) struct Renamed {
    pub edit: WorkspaceEdit,
    /// What the command warns of or advises.
    pub remarks: Vec<String>,
}

/// Nothing where there is no taint, so that the editor may ask another server.
pub(super) fn prepare(project: &Project, request: &TextDocumentPositionParams) -> Option<Range> {
    Some(target(project, request)?.range)
}

/// `Err` is why it is refused.
pub(super) fn rename(project: &Project, request: &RenameParams) -> Result<Renamed, String> {
    let place = &request.text_document_position_params;
    let target = target(project, place).ok_or(NO_TAINT_HERE)?;
    let scope = scope(project, place, &target.key).ok_or(NO_TAINT_HERE)?;
    let change = target.change_to(&request.new_name).map_err(|error| error.to_string())?;

    let copy = Memory::over(project.unsaved.clone());
    let workspace = Workspace::with(Arc::new(copy.clone()));
    let report =
        workspace.taint(scope, &change, &CheckOptions::default(), &TaintOptions::default());
    let obstacles: Vec<&Finding> = report
        .findings()
        .iter()
        .filter(|own| own.is_error() || own.rule == Rule::LeftByHand)
        .collect();
    if !obstacles.is_empty() {
        return Err(refusal(&change, &obstacles));
    }

    let (mut changes, mut remarks) = (HashMap::new(), Vec::new());
    for finding in report.findings() {
        if finding.rule == Rule::Edited {
            let (uri, edits) = edits_of(finding, &copy, project).ok_or_else(|| {
                format!("cannot {change} here, since it makes a file; run `taintconv taint rename`")
            })?;
            changes.insert(uri, edits);
        } else if finding.rule == Rule::Advice || finding.severity == Severity::Warning {
            remarks.push(in_words(finding));
        }
    }
    remarks.truncate(MOST_REASONS);
    let edit = WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() };
    Ok(Renamed { edit, remarks })
}

/// The key or the value under the cursor, or else the first on its line.
fn target(project: &Project, request: &TextDocumentPositionParams) -> Option<Target> {
    let cursor = Cursor::of(project, request)?;
    let source = project.files().open_regular(&cursor.path, FILE_BYTES).ok()?;
    let offset = offset_of(request.position, &source.text);
    let (_, start, line) = source.line_at(offset);
    let mut words = Vec::new();
    for taint in cursor.clusters().into_iter().flat_map(|checked| cursor.taints(checked)) {
        for (word, value) in [(taint.key(), None), (taint.value(), Some(taint.value()))] {
            for bytes in places_of(word, line) {
                words.push((start + bytes.start..start + bytes.end, taint.key(), value));
            }
        }
    }
    let is_elsewhere = |bytes: &Bytes<usize>| !(bytes.start..=bytes.end).contains(&offset);
    let (bytes, key, value) =
        words.into_iter().min_by_key(|(bytes, _, value)| (is_elsewhere(bytes), value.is_some()))?;
    let range = range_in(&source, &bytes);
    Some(Target { range, key: key.to_owned(), value: value.map(str::to_owned) })
}

/// Where it stands by itself, or ends the name of an autoscaler tag.
fn places_of(word: &str, line: &str) -> Vec<Bytes<usize>> {
    let all = line.match_indices(word).map(|(at, _)| at..at + word.len());
    let stands_alone = |bytes: &Bytes<usize>| {
        let (before, after) = (&line[..bytes.start], &line[bytes.end..]);
        (!before.ends_with(is_of_a_key) || before.ends_with("/taint/"))
            && !after.starts_with(is_of_a_key)
    };
    all.filter(|bytes| !bytes.is_empty() && stands_alone(bytes)).collect()
}

fn is_of_a_key(character: char) -> bool {
    character.is_alphanumeric() || "-_./".contains(character)
}

impl Target {
    fn change_to(&self, name: &str) -> Result<TaintChange, TaintError> {
        let key = &self.key;
        let (old, new) = match &self.value {
            Some(value) => (format!("{key}={value}"), format!("{key}={name}")),
            None => (key.clone(), name.to_owned()),
        };
        Ok(TaintChange::Rename(old.parse()?, new.parse()?))
    }
}

/// The clusters in which the cursor is on a taint with the key, or else the document by itself.
fn scope(project: &Project, request: &TextDocumentPositionParams, key: &str) -> Option<Scope> {
    let cursor = Cursor::of(project, request)?;
    let file = project.files().identity(&cursor.path);
    for repository in project.repositories.values() {
        let mut clusters = repository.clusters.of_file(&file);
        clusters.retain(|checked| cursor.taints(checked).iter().any(|taint| taint.key() == key));
        let names: Vec<&str> = clusters.iter().filter_map(|checked| checked.cluster()).collect();
        if !names.is_empty() {
            return Some(names.into_iter().fold(repository.fleet.clone(), Fleet::cluster).into());
        }
    }
    project.lone.get(&file).map(|check| check.inputs.clone().into())
}

fn refusal(change: &TaintChange, obstacles: &[&Finding]) -> String {
    let mut lines = vec![format!("cannot {change}:")];
    lines.extend(obstacles.iter().take(MOST_REASONS).map(|finding| in_words(finding)));
    if obstacles.len() > MOST_REASONS {
        lines.push(format!("and {}", count(obstacles.len() - MOST_REASONS, "more reason")));
    }
    if !obstacles.iter().any(|finding| finding.is_error()) {
        lines.push("`taintconv taint rename` does the rest, and lists what is left".to_owned());
    }
    lines.join("\n")
}

fn in_words(finding: &Finding) -> String {
    let place = match (finding.file(), finding.line()) {
        (Some(file), Some(line)) => format!("{file}:{line}: "),
        _ => String::new(),
    };
    let help: String = finding.help.iter().map(|help| format!("; {}", help.trim_end())).collect();
    format!("{place}{}{help}", finding.message)
}

/// For the file that a note says was edited. Nothing, if that is a new one.
fn edits_of(note: &Finding, copy: &Memory, project: &Project) -> Option<(Uri, Vec<TextEdit>)> {
    let path = tidy(Path::new(note.file()?));
    let old = project.files().open_regular(&path, FILE_BYTES).ok()?;
    let new = Source::open(copy, &path, FILE_BYTES).ok()?;
    Some((Uri(project.uri_of(&path)), differences(&old, &new.text)))
}

/// Word by word, so that no edit holds text that stays.
fn differences(old: &Source, new: &str) -> Vec<TextEdit> {
    let (old_words, new_words) = (words(&old.text), words(new));
    let length = |words: &[&str]| words.iter().map(|word| word.len()).sum::<usize>();
    let (mut edits, mut offset) = (Vec::new(), 0);
    for step in capture_diff_slices(Algorithm::Myers, &old_words, &new_words) {
        let (tag, before, after) = step.as_tag_tuple();
        let bytes = offset..offset + length(&old_words[before]);
        offset = bytes.end;
        if tag != DiffTag::Equal {
            edits.push(TextEdit {
                range: range_in(old, &bytes),
                new_text: new_words[after].concat(),
            });
        }
    }
    edits
}

/// Each run of a key's characters, each CRLF, and each other character.
fn words(mut text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let length = if is_of_a_key(first) {
            text.find(|next| !is_of_a_key(next)).unwrap_or(text.len())
        } else if text.starts_with("\r\n") {
            2
        } else {
            first.len_utf8()
        };
        words.push(&text[..length]);
        text = &text[length..];
    }
    words
}
