//! Chooses between evaluating a source and parsing it.

use std::sync::Arc;

use super::{Files, JsonnetOptions, Parsed, ReadError, jsonnet};
use crate::base::source::{Document, Source};

impl Files {
    /// The documents of a source in any syntax but HCL. Jsonnet is evaluated.
    pub fn evaluate(
        &self,
        source: &Arc<Source>,
        options: &JsonnetOptions,
    ) -> Result<Parsed<Document>, ReadError> {
        if source.has_suffix(".jsonnet") || source.has_suffix(".libsonnet") {
            return jsonnet::evaluate(source, options, self).map(Parsed::from);
        }
        self.documents(source)
    }
}
