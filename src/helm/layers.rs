//! How Helm combines values: maps merge by key, and everything else replaces.

use crate::base::source::{Value, ValuePath};

/// One `-f` file, one `--set`, or one chart's values.yaml, as seen from the top of the release.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub values: Value,
    pub kind: LayerKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LayerKind {
    /// Compiled in.
    ChartDefaults,
    WrapperDefaults,
    File,
    Set,
}

impl Layer {
    pub fn under(prefix: &ValuePath, values: &Value, kind: LayerKind) -> Self {
        Self { values: prefix.set(&Value::null(&values.span), values.clone()), kind }
    }

    pub fn is_users(&self) -> bool {
        matches!(self.kind, LayerKind::File | LayerKind::Set)
    }
}

/// Nulls stay in the result, since whether Helm drops one depends on where it stands.
pub(super) fn merge(weaker: &Value, stronger: &Value) -> Value {
    // What an unknown holds may show through a map above it.
    if weaker.as_unknown().is_some() && stronger.is_map() {
        return weaker.clone();
    }
    let (Some(under), Some(over)) = (weaker.entries(), stronger.entries()) else {
        return stronger.clone();
    };
    let mut entries = under.clone();
    for (key, entry) in over {
        let mut entry = entry.clone();
        if let Some(old) = entries.get(key) {
            entry.value = merge(&old.value, &entry.value);
        }
        entries.insert(key.clone(), entry);
    }
    Value::map(entries, &stronger.span)
}

pub(super) fn merge_all<'a>(values: impl Iterator<Item = &'a Value>) -> Value {
    values.fold(Value::object::<&str>([], &Default::default()), |merged, next| merge(&merged, next))
}
