//! The changes that would mend a finding. `edit` turns them into text when somebody asks.

use std::sync::Arc;

use crate::base::source::{Source, Span, Value, ValuePath};

#[derive(Clone, Debug)]
pub(crate) enum Fix {
    /// Put other text at a place.
    Replace(Span, String),
    /// Set values in YAML or JSON. Working out that text means parsing the file again, so it waits.
    Set(Vec<Change>),
}

/// One change to a release's values or to a manifest.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub path: ValuePath,
    /// All that stands at the path afterwards.
    pub value: Value,
    /// For a list, how many of its last entries are new.
    pub appended: usize,
}

/// An edit, and the file in which it takes effect.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub edit: Edit,
    /// `Err` says why no file can take it.
    pub file: Result<Arc<Source>, &'static str>,
    /// For a manifest, where its name stands. The edit's path starts at that object.
    pub object: Option<Span>,
}
