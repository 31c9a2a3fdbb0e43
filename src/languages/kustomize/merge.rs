//! Strategic merge patches.

use crate::base::source::{Entry, Value, ValuePath};

/// In the built-in kinds these lists merge by `name`. The other lists that merge do not bear on
/// placement.
const NAMED_LISTS: [&str; 4] = ["containers", "initContainers", "volumes", "env"];

/// Nothing, if the patch deletes the object. It never renames one.
pub(super) fn apply(object: &Value, patch: &Value) -> Option<Value> {
    let group =
        object.str_at("apiVersion").unwrap_or_default().split_once('/').map(|(group, _)| group);
    let merger = Merger { knows_the_kind: matches!(group, None | Some("apps" | "batch")) };
    let merged = merger.merge(Some(object), patch, "")?;
    let own = ["apiVersion", "kind", "metadata.name", "metadata.namespace"];
    Some(own.into_iter().fold(merged, |merged, dotted| {
        let path = ValuePath::default().join(dotted);
        let value = path.find(object).cloned().unwrap_or_else(|| Value::null(&object.span));
        path.set(&merged, value)
    }))
}

struct Merger {
    knows_the_kind: bool,
}

fn directive(patch: &Value) -> Option<&str> {
    patch.entry("$patch")?.value.as_str()
}

impl Merger {
    fn merge(&self, old: Option<&Value>, patch: &Value, key: &str) -> Option<Value> {
        if patch.is_null() || directive(patch) == Some("delete") {
            return None;
        }
        if patch.is_list() && self.knows_the_kind && NAMED_LISTS.contains(&key) {
            return self.merge_by_name(old.map_or(&[], Value::items), patch);
        }
        let Some(changes) = patch.entries() else { return Some(patch.clone()) };
        let old = old.filter(|old| old.is_map() && directive(patch) != Some("replace"));
        let mut entries = old.and_then(Value::entries).cloned().unwrap_or_default();
        for (name, change) in changes.iter().filter(|(name, _)| !name.starts_with('$')) {
            match self.merge(entries.get(name).map(|entry| &entry.value), &change.value, name) {
                Some(value) => entries.insert(name.clone(), Entry { value, ..change.clone() }),
                None => entries.shift_remove(name),
            };
        }
        Some(Value::map(entries, &old.unwrap_or(patch).span))
    }

    /// The patch's items come first.
    fn merge_by_name(&self, old: &[Value], patch: &Value) -> Option<Value> {
        let (directives, changes): (Vec<&Value>, Vec<&Value>) =
            patch.items().iter().partition(|item| !item.has("name"));
        let old = match directives.into_iter().find_map(directive) {
            Some("delete") => return None,
            Some("replace") => &[],
            _ => old,
        };
        let is_same = |a: &Value, b: &Value| a.str_at("name") == b.str_at("name");
        let changed = changes.iter().filter_map(|change| {
            self.merge(old.iter().find(|item| is_same(item, change)), change, "")
        });
        let others = old.iter().filter(|item| !changes.iter().any(|change| is_same(item, change)));
        Some(Value::list(changed.chain(others.cloned()).collect(), &patch.span))
    }
}
