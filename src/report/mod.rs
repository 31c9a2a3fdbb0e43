//! Results and findings as text for people, and as documents for programs.

pub(crate) mod json;
pub(crate) mod pools;
mod snippet;
pub(crate) mod table;
pub(crate) mod text;

use std::borrow::Cow;

use crate::findings::wording::count;
use crate::findings::{Finding, Severity};

/// The text with control characters escaped, so that input cannot drive the terminal. Line ends are escaped too.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_hidden = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_hidden) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|c| if is_hidden(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// `1 error, 0 warnings`
pub(crate) fn tally(findings: &[Finding]) -> String {
    let number = |severity| findings.iter().filter(|finding| finding.severity == severity).count();
    format!("{}, {}", count(number(Severity::Error), "error"), count(number(Severity::Warning), "warning"))
}
