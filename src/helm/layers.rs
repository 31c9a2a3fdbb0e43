//! How Helm combines values: maps merge by key, and everything else replaces.

use crate::base::findings::RuledOut;
use crate::base::signs;
use crate::base::source::{Span, Value, ValuePath};

/// What one layer sets, as seen from the top of the release.
#[derive(Clone, Debug)]
pub(crate) struct LayerValues {
    pub values: Value,
    pub kind: LayerKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LayerKind {
    /// Compiled in.
    ChartDefaults,
    WrapperDefaults,
    File,
    /// A file that sops has encrypted. An edit would break its signature.
    Encrypted,
    Inline,
    Set,
}

impl LayerValues {
    pub fn under(prefix: &ValuePath, values: &Value, kind: LayerKind) -> Self {
        Self { values: prefix.set(&Value::null(&values.span), values.clone()), kind }
    }

    pub fn is_users(&self) -> bool {
        !matches!(self.kind, LayerKind::ChartDefaults | LayerKind::WrapperDefaults)
    }

    /// Its settings of placement and size that do not reach `merged`.
    pub fn replaced_in(&self, merged: &Value) -> Vec<RuledOut> {
        let mut places = Vec::new();
        if self.kind != LayerKind::ChartDefaults {
            find_replaced(&self.values, Some(merged), false, &mut places);
        }
        places.iter().map(|place| RuledOut::new(place, "a later layer replaces it")).collect()
    }
}

fn find_replaced(own: &Value, merged: Option<&Value>, is_a_setting: bool, places: &mut Vec<Span>) {
    match (own.entries(), merged.and_then(Value::entries)) {
        // A map that no other layer touches is shared, and not copied.
        (Some(ours), Some(theirs)) if std::ptr::eq(ours, theirs) => {}
        (Some(ours), theirs) => {
            for (key, entry) in ours {
                let kept = theirs.and_then(|theirs| theirs.get(key)).map(|entry| &entry.value);
                find_replaced(
                    &entry.value,
                    kept,
                    is_a_setting || signs::bears_on_a_pod(key),
                    places,
                );
            }
        }
        (None, _) => {
            // `--set` may change one entry of a list, and leave the others.
            let is_its = |part: &Value| {
                part.span.sort_key() == own.span.sort_key() || own.span.contains(&part.span)
            };
            let is_kept = merged.is_some_and(|kept| kept.search(&is_its).is_some());
            if !is_kept
                && !own.is_empty()
                && own.span.file().is_some()
                && (is_a_setting || signs::holds_a_setting(own))
            {
                places.push(own.span.clone());
            }
        }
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
