//! Places that show a sign of pools or pods, and do not count.

use std::sync::Arc;

use crate::base::source::Span;

/// A place that shows a sign of pools or pods, and does not count for a stated reason.
#[derive(Clone, Debug)]
pub struct RuledOut {
    pub(crate) span: Span,
    pub(crate) reason: String,
    pub(crate) cluster: Option<Arc<String>>,
}

impl RuledOut {
    /// `reason` completes the sentence "It does not count, because ...". It quotes no value.
    pub(crate) fn new(span: &Span, reason: impl Into<String>) -> Self {
        Self { span: span.clone(), reason: reason.into(), cluster: None }
    }

    /// The file or the folder.
    pub fn file(&self) -> Option<&str> {
        self.span.file()
    }

    /// The line, counted from 1, unless it is the whole file.
    pub fn line(&self) -> Option<usize> {
        self.span.line()
    }

    /// The last line of the place.
    pub fn end_line(&self) -> Option<usize> {
        self.span.end().line()
    }

    /// Why it does not count.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}
