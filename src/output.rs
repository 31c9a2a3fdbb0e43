//! What a generator gives.

use crate::findings::{self, Finding};

/// Generated text, and what there is to say about it.
#[derive(Clone, Debug)]
pub struct Output {
    pub(crate) text: Option<String>,
    pub(crate) findings: Vec<Finding>,
}

impl Output {
    /// `text` is called only if no finding is an error.
    pub(crate) fn new(mut findings: Vec<Finding>, text: impl FnOnce() -> String) -> Self {
        findings::tidy(&mut findings);
        Self { text: (!findings::has_error(&findings)).then(text), findings }
    }

    /// The result. There is none if a finding is an error.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// The findings about the input and about the result.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }
}
