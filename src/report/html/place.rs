//! A place in a file, as the page shows it.

use serde::Serialize;

use crate::base::source::Span;
use crate::report::shown::{self, output_path};
use crate::report::snippet::{Quote, visible};

#[derive(Serialize)]
pub(super) struct Place {
    /// `file:line`, or the file alone.
    name: String,
    /// In what Jsonnet gave, which has no lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    /// The line: before the part at fault, that part, and after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    quote: Option<[String; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
}

impl Place {
    /// Nothing, if it is in none of the user's files.
    pub fn of(span: &Span, label: Option<&str>, is_terse: bool) -> Option<Self> {
        let quote = span.line().and_then(|_| Quote::of(span, is_terse)).map(|quote| {
            let (before, after) = quote.around.unwrap_or_default();
            [before.trim_start(), quote.marked, after.trim_end()].map(visible)
        });
        let label = label.map(str::to_owned);
        Some(Self { name: shown::place(span)?, path: output_path(span), quote, label })
    }
}
