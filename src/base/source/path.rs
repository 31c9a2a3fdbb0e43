//! Paths into a value tree.

use std::fmt;

use super::{Span, Value};

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Step {
    Key(String),
    Index(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ValuePath(pub Vec<Step>);

impl Step {
    /// Unlike [`Value::get`], finds a null too.
    pub fn of<'a>(&self, value: &'a Value) -> Option<&'a Value> {
        match self {
            Self::Key(key) => value.entry(key).map(|entry| &entry.value),
            Self::Index(index) => value.items().get(*index),
        }
    }
}

impl ValuePath {
    pub fn of_keys<'a>(keys: impl Iterator<Item = &'a str>) -> Self {
        Self(keys.map(|key| Step::Key(key.to_owned())).collect())
    }

    pub fn join(&self, dotted: &str) -> Self {
        let keys =
            dotted.split('.').filter(|key| !key.is_empty()).map(|key| Step::Key(key.to_owned()));
        Self(self.0.iter().cloned().chain(keys).collect())
    }

    /// Appends one key, which may hold dots.
    pub fn key(&self, key: &str) -> Self {
        self.then(Step::Key(key.to_owned()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    pub fn then(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    pub fn followed_by(&self, rest: &Self) -> Self {
        Self([&self.0[..], &rest.0].concat())
    }

    /// Without its last step. The root is its own parent.
    pub fn parent(&self) -> Self {
        Self(self.0[..self.0.len().saturating_sub(1)].to_vec())
    }

    /// The keys before the first index. Helm replaces that list whole.
    pub fn outermost_list(&self) -> Self {
        Self(self.0.iter().take_while(|step| matches!(step, Step::Key(_))).cloned().collect())
    }

    /// The path of the innermost value of `root` that holds `offset`.
    pub fn to_offset(root: &Value, offset: usize) -> Self {
        let (mut path, mut value) = (Self::default(), root);
        loop {
            let is_before =
                |child: &Value| child.span.range().is_none_or(|range| range.end <= offset);
            let index = value.items().partition_point(is_before);
            let item = value.items().get(index).map(|item| (Step::Index(index), item));
            let field = value.fields().find(|(_, field)| !is_before(field));
            match item.or(field.map(|(key, field)| (Step::Key(key.to_owned()), field))) {
                Some((step, child))
                    if value.span.range().is_some_and(|range| range.start < offset) =>
                {
                    (path, value) = (path.then(step), child)
                }
                _ => return path,
            }
        }
    }

    pub fn find<'a>(&self, root: &'a Value) -> Option<&'a Value> {
        self.0.iter().try_fold(root, |value, step| step.of(value))
    }

    /// The last value on the way that `root` has, and the steps that are left from there.
    pub fn deepest_in<'a>(&self, root: &'a Value) -> (&'a Value, Self) {
        let (mut value, mut rest) = (root, &self.0[..]);
        while let Some(child) = rest.first().and_then(|step| step.of(value)) {
            (value, rest) = (child, &rest[1..]);
        }
        (value, Self(rest.to_vec()))
    }

    /// Like [`Self::find`], but what lies below an unknown is that unknown.
    pub fn find_through_gaps<'a>(&self, root: &'a Value) -> Option<&'a Value> {
        self.0.iter().try_fold(root, |value, step| {
            if value.as_unknown().is_some() { Some(value) } else { step.of(value) }
        })
    }

    pub fn starts_with(&self, start: &Self) -> bool {
        self.0.starts_with(&start.0)
    }

    /// Its keys, without the positions in lists.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|step| match step {
            Step::Key(key) => Some(key.as_str()),
            Step::Index(_) => None,
        })
    }

    /// The key that it ends in, if it does.
    pub fn last_key(&self) -> Option<&str> {
        match self.0.last()? {
            Step::Key(key) => Some(key),
            Step::Index(_) => None,
        }
    }

    /// A copy of `root` with `new` at this path. Missing maps and list elements are created.
    pub fn set(&self, root: &Value, new: Value) -> Value {
        set(&self.0, root, new)
    }
}

fn set(steps: &[Step], old: &Value, new: Value) -> Value {
    let Some((step, rest)) = steps.split_first() else { return new };
    let absent = Value::null(&new.span);
    let child = set(rest, step.of(old).unwrap_or(&absent), new);
    match step {
        Step::Key(key) => {
            let mut entries = old.entries().cloned().unwrap_or_default();
            entries.insert(key.as_str().into(), child.into());
            Value::map(entries, &old.span)
        }
        Step::Index(index) => {
            let mut items = old.items().to_vec();
            items.resize(items.len().max(index + 1), Value::null(&Span::default()));
            items[*index] = child;
            Value::list(items, &old.span)
        }
    }
}

impl fmt::Display for ValuePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(position, step)| match step {
            Step::Key(key) if position == 0 => f.write_str(key),
            Step::Key(key) => write!(f, ".{key}"),
            Step::Index(index) => write!(f, "[{index}]"),
        })
    }
}
