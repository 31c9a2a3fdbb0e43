//! Small pieces of text that several forms of report share.

use std::borrow::Cow;

use serde::Serialize;

use crate::base::findings::wording::count;
use crate::base::findings::{Finding, Severity};
use crate::base::source::{Origin, Source, Span, ValuePath};
use crate::languages::read::yaml;
use crate::languages::write;

/// The text with control characters escaped, so that input cannot drive the terminal. Line ends are
/// escaped too.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_hidden) {
        return Cow::Borrowed(text);
    }
    text.chars()
        .map(|c| if is_hidden(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// A control character, or one that turns the direction of the text.
fn is_hidden(character: char) -> bool {
    let is_a_mark = matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}');
    let is_an_override = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    character.is_control() || is_a_mark || is_an_override
}

/// As [`printable`], for text that keeps its own line ends and tabs.
pub(crate) fn printable_lines(text: &str) -> String {
    text.split_inclusive('\n').map(printable_line).collect()
}

fn printable_line(line: &str) -> String {
    let body = line.trim_end_matches(['\r', '\n']);
    body.split('\t').map(printable).collect::<Vec<_>>().join("\t") + &line[body.len()..]
}

/// `1 error, 0 warnings`
pub(crate) fn tally(findings: &[Finding]) -> String {
    let number = |severity| findings.iter().filter(|finding| finding.severity == severity).count();
    format!(
        "{}, {}",
        count(number(Severity::Error), "error"),
        count(number(Severity::Warning), "warning")
    )
}

/// For a place in what Jsonnet gave, which has no line: the path into that output.
pub(super) fn output_path(span: &Span) -> Option<String> {
    let source = span.source().filter(|source| source.origin == Origin::Evaluated)?;
    let parse = || {
        yaml::parse(&Source::new("", Origin::Evaluated, source.text.as_str())).ok()?.documents.pop()
    };
    Some(
        ValuePath::to_offset(source.tree.get_or_init(parse).as_ref()?, span.range()?.start)
            .to_string(),
    )
}

/// The reports' maps all have text for keys, so serializing cannot fail.
pub(super) fn json_text(document: &impl Serialize) -> String {
    write::json(&serde_json::to_value(document).unwrap_or_default())
}

/// `file:line`, or the file alone.
pub(super) fn place(span: &Span) -> Option<String> {
    let file = span.file()?;
    Some(span.line().map_or_else(|| file.to_owned(), |line| format!("{file}:{line}")))
}
