//! Between our offsets and paths, and the protocol's positions and URIs. A position counts UTF-16
//! units.

use std::path::{Path, PathBuf};

use gen_lsp_types::{Position, Range, TextDocumentContentChangeEvent as ChangeEvent};
use url::Url;

use crate::base::source::{Source, Span};
use crate::base::system::tidy;

pub(super) fn after_change(mut text: String, change: ChangeEvent) -> String {
    match change {
        ChangeEvent::TextDocumentContentChangeWholeDocument(whole) => whole.text,
        ChangeEvent::TextDocumentContentChangePartial(part) => {
            let Range { start, end } = part.range;
            text.replace_range(
                offset_of(start, &text)..offset_of(end.max(start), &text),
                &part.text,
            );
            text
        }
    }
}

pub(super) fn units_in(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}

fn position_of(source: &Source, offset: usize) -> Position {
    let (number, start, _) = source.line_at(offset);
    Position { line: number as u32 - 1, character: units_in(&source.text[start..offset]) }
}

/// A position past the end of its line, or of the text, is at that end.
pub(super) fn offset_of(position: Position, text: &str) -> usize {
    let start: usize = text.split_inclusive('\n').take(position.line as usize).map(str::len).sum();
    let line = text[start..].lines().next().unwrap_or_default();
    let mut units = 0;
    for (at, character) in line.char_indices() {
        units += character.len_utf16();
        if units > position.character as usize {
            return start + at;
        }
    }
    start + line.len()
}

pub(super) fn range_in(source: &Source, bytes: &std::ops::Range<usize>) -> Range {
    Range { start: position_of(source, bytes.start), end: position_of(source, bytes.end) }
}

/// A place that is on no line of its file is at the top.
pub(super) fn range_of(span: &Span) -> Range {
    match (span.source(), span.range()) {
        (Some(source), Some(bytes)) if span.line().is_some() => range_in(source, &bytes),
        _ => Range::default(),
    }
}

pub(super) fn share_a_line(one: Range, other: Range) -> bool {
    one.start.line <= other.end.line && other.start.line <= one.end.line
}

/// Nothing, for a document that is no file here. `file://host/share` is one only on Windows.
pub(super) fn path_of(uri: &str) -> Option<PathBuf> {
    let url = Url::parse(uri).ok()?;
    if url.scheme() != "file" {
        return None;
    }
    url.to_file_path().ok().map(|path| tidy(&path))
}

/// Every input has an absolute path, and each of those has a URI.
pub(super) fn uri_of(path: &Path) -> String {
    Url::from_file_path(path).map(String::from).unwrap_or_default()
}

/// The file of a place. Every input has an absolute path, so any other name is none.
pub(super) fn file_of(span: &Span) -> Option<PathBuf> {
    span.file().map(|name| tidy(Path::new(name))).filter(|path| path.is_absolute())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// RFC 8089 gives the forms.
    #[test]
    #[cfg(unix)]
    fn a_uri_names_a_local_file_only_if_it_has_no_other_host() {
        for local in
            ["file:///a/b%20c", "file:/a/b%20c", "file://localhost/a/b%20c", "FILE:///a/b c"]
        {
            assert_eq!(path_of(local), Some(PathBuf::from("/a/b c")), "{local}");
        }
        for other in ["file://host/share/a", "file://localhost2/a", "untitled:/a", "git:/a", "a"] {
            assert_eq!(path_of(other), None, "{other}");
        }
        let odd = Path::new("/a b/#1?/100%/é.yaml");
        assert_eq!(path_of(&uri_of(odd)).as_deref(), Some(odd));
    }

    #[test]
    #[cfg(windows)]
    fn a_uri_with_a_host_names_a_share() {
        let share = Path::new(r"\\host\share\a.yaml");
        assert_eq!(path_of("file://host/share/a.yaml").as_deref(), Some(share));
        assert_eq!(uri_of(share), "file://host/share/a.yaml");
    }
}
