//! The few parameters that the server takes, and the protocol's positions and URIs.

use std::ops::Range;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};

use crate::base::source::{Source, Span};
use crate::base::system::tidy;
use crate::languages::write::uri_path;

/// Both count from 0, and `character` counts UTF-16 units.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub(super) struct Position {
    pub line: usize,
    pub character: usize,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub(super) struct Stretch {
    pub start: Position,
    pub end: Position,
}

#[derive(Deserialize)]
pub(super) struct Named {
    pub uri: String,
    pub version: Option<i64>,
}

#[derive(Deserialize)]
pub(super) struct WithText {
    pub uri: String,
    pub version: Option<i64>,
    pub text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Opened {
    pub text_document: WithText,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Changed {
    pub text_document: Named,
    pub content_changes: Vec<TextChange>,
}

#[derive(Deserialize)]
pub(super) struct TextChange {
    range: Option<Stretch>,
    text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct OfDocument {
    pub text_document: Named,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct At {
    pub text_document: Named,
    pub position: Position,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct InRange {
    pub text_document: Named,
    pub range: Stretch,
}

impl TextChange {
    pub fn applied_to(&self, mut text: String) -> String {
        let Some(Stretch { start, end }) = self.range else { return self.text.clone() };
        text.replace_range(start.offset_in(&text)..end.max(start).offset_in(&text), &self.text);
        text
    }
}

impl Position {
    pub fn of(source: &Source, offset: usize) -> Self {
        let (number, start, _) = source.line_at(offset);
        Self { line: number - 1, character: source.text[start..offset].encode_utf16().count() }
    }

    /// A position past the end of its line, or of the text, is at that end.
    pub fn offset_in(self, text: &str) -> usize {
        let start: usize = text.split_inclusive('\n').take(self.line).map(str::len).sum();
        let mut units = 0;
        let before =
            text[start..].lines().next().unwrap_or_default().chars().take_while(|character| {
                units += character.len_utf16();
                units <= self.character
            });
        start + before.map(char::len_utf8).sum::<usize>()
    }
}

impl Stretch {
    pub fn of(source: &Source, range: &Range<usize>) -> Self {
        Self { start: Position::of(source, range.start), end: Position::of(source, range.end) }
    }

    /// A place that is on no line of its file is at the top.
    pub fn of_place(span: &Span) -> Self {
        let written = span.source().zip(span.range()).filter(|_| span.line().is_some());
        written.map(|(source, range)| Self::of(source, &range)).unwrap_or_default()
    }

    pub fn shares_a_line_with(self, other: Self) -> bool {
        self.start.line <= other.end.line && other.start.line <= self.end.line
    }
}

/// Nothing, for a document that is no file.
pub(super) fn path_of(uri: &str) -> Option<PathBuf> {
    let written =
        uri.strip_prefix("file:")?.trim_start_matches("//localhost").trim_start_matches('/');
    let path = percent_decode_str(written).decode_utf8().ok()?;
    Some(tidy(&if cfg!(windows) { PathBuf::from(&*path) } else { Path::new("/").join(&*path) }))
}

pub(super) fn uri_of(path: &Path) -> String {
    format!(
        "file:///{}",
        uri_path(
            path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").trim_start_matches('/')
        )
    )
}

/// The file of a place. Every input has an absolute path, so any other name is none.
pub(super) fn file_of(span: &Span) -> Option<PathBuf> {
    span.file().map(|name| tidy(Path::new(name))).filter(|path| path.is_absolute())
}
