//! The edits of a finding as text, for an editor or any other front end to offer.

use std::ops::Range;

use super::{Rewrite, prepare};
use crate::base::findings::{Change, Finding, Fix};
use crate::base::output::Output;
use crate::base::source::Span;

/// New text for one stretch of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextEdit {
    /// The file, named as in findings.
    pub file: String,
    /// The bytes to replace, in the file's text as UTF-8 with no byte-order mark.
    pub range: Range<usize>,
    /// The line and the column at which the range starts, both from 1.
    pub start: (usize, usize),
    /// The line and the column just past its end.
    pub end: (usize, usize),
    /// What to put there.
    pub text: String,
}

impl Finding {
    /// The edits that mend it, at most one for each file. Empty if there is no safe one.
    pub fn edits(&self) -> Vec<TextEdit> {
        match self.fix.as_deref() {
            Some(Fix::Replace(place, text)) => TextEdit::at(place, text).into_iter().collect(),
            Some(Fix::Set(changes)) => of_changes(changes),
            None => Vec::new(),
        }
    }
}

impl Output {
    /// For tolerations, the edits that put them into the release's values files. Empty if there
    /// is no safe one.
    pub fn edits(&self) -> Vec<TextEdit> {
        of_changes(&self.changes)
    }
}

fn of_changes(changes: &[Change]) -> Vec<TextEdit> {
    let (rewrites, refusals) = prepare(changes);
    if !refusals.is_empty() {
        return Vec::new();
    }
    rewrites.iter().filter_map(TextEdit::of_rewrite).collect()
}

impl TextEdit {
    fn at(place: &Span, text: &str) -> Option<Self> {
        let position = |span: &Span| span.line().zip(span.column());
        Some(Self {
            file: place.file()?.to_owned(),
            range: place.range()?,
            start: position(place)?,
            end: position(&place.end())?,
            text: text.to_owned(),
        })
    }

    /// From the first line that differs to the last.
    fn of_rewrite(rewrite: &Rewrite) -> Option<Self> {
        let (old, new) = (rewrite.source.text.as_str(), rewrite.text.as_str());
        let head = shared_length(old.split_inclusive('\n'), new.split_inclusive('\n'));
        let tail = shared_length(
            old[head..].split_inclusive('\n').rev(),
            new[head..].split_inclusive('\n').rev(),
        );
        Self::at(&Span::new(&rewrite.source, head..old.len() - tail), &new[head..new.len() - tail])
    }
}

fn shared_length<'a>(
    old: impl Iterator<Item = &'a str>,
    new: impl Iterator<Item = &'a str>,
) -> usize {
    old.zip(new).take_while(|(old, new)| old == new).map(|(line, _)| line.len()).sum()
}
