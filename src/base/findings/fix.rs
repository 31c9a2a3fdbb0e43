//! The edits that would fix a finding. `edit` turns them into text when somebody asks.

use std::sync::Arc;

use crate::base::source::{Source, Span, Value, ValuePath};

#[derive(Clone, Debug)]
pub(crate) enum Fix {
    /// Put other text at a place.
    Replace(Span, String),
    /// Set values in YAML or JSON. Working out that text means parsing the file again, so it waits.
    Set(Vec<FileEdit>),
}

/// One change to a release's values or to a manifest.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub path: ValuePath,
    pub action: Action,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Set(Value),
    /// Add `new` to a list. Helm replaces a list whole, so a file that lacks it also gets `kept`,
    /// the entries that the pod has now.
    Append {
        kept: Vec<Value>,
        new: Vec<Value>,
    },
}

/// An edit, and the file in which it takes effect.
#[derive(Clone, Debug)]
pub(crate) struct FileEdit {
    pub edit: Edit,
    /// `Err` says why no file can take it.
    pub file: Result<Arc<Source>, &'static str>,
    /// For a manifest, where its name stands. The edit's path starts at that object.
    pub object: Option<Span>,
}

impl Action {
    /// All that stands at the path afterwards.
    pub fn result(&self) -> Value {
        match self {
            Self::Set(value) => value.clone(),
            Self::Append { kept, new } => Value::list([&kept[..], new].concat(), &Span::default()),
        }
    }

    pub fn is_sensitive(&self) -> bool {
        self.result().search(&|part| part.span.is_sensitive()).is_some()
    }
}
