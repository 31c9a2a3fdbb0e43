//! What a generator gives.

use crate::base::exit::{Exit, Told};
use crate::base::findings::{FileEdit, Finding, Unread, has_error};

/// Generated text, and what there is to say about it.
#[derive(Clone, Debug)]
pub struct Output {
    pub(crate) text: Option<String>,
    pub(crate) told: Told,
    /// What would put the result into the user's own files.
    pub(crate) edits: Vec<FileEdit>,
    /// For what there will be to say about those edits.
    pub(crate) exit: Exit,
}

impl Output {
    /// `text` is called only if no error gets through the exit.
    pub(crate) fn new(
        exit: &Exit,
        findings: Vec<Finding>,
        unread: Vec<Unread>,
        text: impl FnOnce() -> String,
    ) -> Self {
        let told = exit.pass(findings, unread).with_unread_findings();
        let text = (!has_error(&told.findings)).then(text);
        Self { text, told, edits: Vec::new(), exit: exit.clone() }
    }

    pub(crate) fn failure(error: Finding) -> Self {
        Self::new(&Exit::default(), vec![error], Vec::new(), String::new)
    }

    /// The result. There is none if a finding is an error.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// The findings about the input and about the result.
    pub fn findings(&self) -> &[Finding] {
        &self.told.findings
    }

    /// The places that may hold more pools, and were not understood.
    pub fn unread(&self) -> &[Unread] {
        &self.told.unread
    }
}
