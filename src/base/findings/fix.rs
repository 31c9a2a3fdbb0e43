//! The edits that would fix a finding. `edit` turns them into text when somebody asks.

use std::sync::Arc;

use crate::base::source::{Source, Span, Value, ValuePath};

#[derive(Clone, Debug)]
pub(crate) enum Fix {
    /// Put other text at a place.
    Replace(Span, String),
    /// Set values. Working out that text means parsing the file again, so it waits.
    Set(Vec<FileEdit>),
}

/// One change to a release's values, a manifest or a pool.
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
    /// Take an entry out of its list, its map or its flag.
    Remove,
    /// Give an entry of a map another key.
    Rename(String),
    /// Put this in the place letter for letter, as among the words of a script.
    Text(String),
}

/// An edit, and the file in which it takes effect.
#[derive(Clone, Debug)]
pub(crate) struct FileEdit {
    pub edit: Edit,
    /// `Err` says why no file can take it.
    pub file: Result<Arc<Source>, &'static str>,
    pub start: Start,
    /// All the values files in which it would take effect, weakest first.
    pub files_in_effect: Vec<Arc<Source>>,
}

/// Where an edit's path starts.
#[derive(Clone, Debug)]
pub(crate) enum Start {
    /// At the top of a values file.
    Values,
    /// At the manifest whose name stands here.
    Object(Span),
    /// At the value that is written here, or whose key is.
    Place(Span),
    /// At the list that holds the entry which is written here.
    ListOf(Span),
    /// At the taint, or the entry like that of `--set`, of which one field is written here. New ones
    /// go beside it.
    EntryWith(Span),
    /// At this Terraform block. The path names nested blocks, and each new entry becomes one.
    Blocks(Span),
    /// At a `yamlencode` among the `values` of this `helm_release`, which is made if need be.
    EncodedValues(Span),
}

impl Action {
    pub fn append(entry: Value) -> Self {
        Self::Append { kept: Vec::new(), new: vec![entry] }
    }

    pub fn set_text(text: &str) -> Self {
        Self::Set(Value::text(text, &Span::default()))
    }

    /// All that it writes.
    pub fn result(&self) -> Value {
        let nowhere = Span::default();
        match self {
            Self::Set(value) => value.clone(),
            Self::Append { kept, new } => Value::list([&kept[..], new].concat(), &nowhere),
            Self::Remove => Value::null(&nowhere),
            Self::Rename(text) | Self::Text(text) => Value::text(text.as_str(), &nowhere),
        }
    }

    pub fn is_sensitive(&self) -> bool {
        self.result().search(&|part| part.span.is_sensitive()).is_some()
    }
}

impl FileEdit {
    /// For the value that is written at `place`, or whose key is.
    pub fn at(place: &Span, action: Action) -> Self {
        Self::below(place, ValuePath::default(), action)
    }

    pub fn below(place: &Span, path: ValuePath, action: Action) -> Self {
        Self::starting(Start::Place(place.clone()), Edit { path, action })
    }

    /// For `edit.path` below `root`, whose parts may be written in several places. It goes to the
    /// deepest part that is there.
    pub fn within(root: &Value, edit: Edit) -> Self {
        let (holder, rest) = edit.path.deepest_in(root);
        Self::below(&holder.span, rest, edit.action)
    }

    /// In the file that `start` is a place of.
    pub fn starting(start: Start, edit: Edit) -> Self {
        let source = start.place().filter(|place| place.file().is_some()).and_then(Span::source);
        let file = source.cloned().ok_or("the value is in no file");
        Self { edit, file, start, files_in_effect: Vec::new() }
    }
}

impl Start {
    /// Whether an edit finds its place by a path from the top of a file of values or of an object.
    pub fn goes_by_path(&self) -> bool {
        matches!(self, Self::Values | Self::Object(_))
    }

    pub fn place(&self) -> Option<&Span> {
        match self {
            Self::Values => None,
            Self::Object(place)
            | Self::Place(place)
            | Self::ListOf(place)
            | Self::EntryWith(place)
            | Self::Blocks(place)
            | Self::EncodedValues(place) => Some(place),
        }
    }
}
