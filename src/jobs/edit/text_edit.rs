//! The edits of a finding as text, for an editor or any other front end to offer.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use super::guard::{Refusal, is_sealed};
use super::rewrite::{Proof, Rewrite};
use crate::base::findings::{FileEdit, Finding, Fix};
use crate::base::output::Output;
use crate::base::source::{Source, Span};
use crate::base::system::tidy;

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
    /// The edits that fix it, at most one for each file. Empty if there is no safe one.
    pub fn edits(&self) -> Vec<TextEdit> {
        match self.fix.as_deref() {
            Some(Fix::Replace(place, _)) if place.source().is_some_and(is_sealed) => Vec::new(),
            Some(Fix::Replace(place, text)) => TextEdit::at(place, text).into_iter().collect(),
            Some(Fix::Set(edits)) => as_text(edits).unwrap_or_default(),
            None => Vec::new(),
        }
    }
}

impl Output {
    /// For tolerations, the edits that put them into the release's values files. Empty if there
    /// is no safe one.
    pub fn edits(&self) -> Vec<TextEdit> {
        as_text(&self.edits).unwrap_or_default()
    }
}

/// All of the edits, or none.
fn as_text(edits: &[FileEdit]) -> Result<Vec<TextEdit>, Refusal> {
    let mut by_file: IndexMap<PathBuf, (&Arc<Source>, Vec<&FileEdit>)> = IndexMap::new();
    for edit in edits {
        let source = edit.target()?;
        by_file.entry(tidy(Path::new(&source.name))).or_insert((source, Vec::new())).1.push(edit);
    }
    let mut texts = Vec::new();
    for (source, edits) in by_file.into_values() {
        let rewrite = Rewrite::of(source)?.with(&edits, Proof::ByText)?;
        if rewrite.text != source.text {
            texts.extend(TextEdit::of_rewrite(&rewrite));
        }
    }
    Ok(texts)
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
