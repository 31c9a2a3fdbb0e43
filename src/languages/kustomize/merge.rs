//! Strategic merge patches.

use super::fields::{is_set, text};
use super::object::Object;
use crate::base::source::{Entry, Value, ValuePath};

/// In the built-in kinds these lists merge by `name`. The other lists that merge do not bear on
/// placement.
const NAMED_LISTS: [&str; 4] = ["containers", "initContainers", "volumes", "env"];

/// Nothing, if the patch deletes the object. `options` are those of the patch's entry.
pub(super) fn apply(object: &Object, patch: &Value, options: Option<&Value>) -> Option<Value> {
    let knows_the_kind = matches!(object.group_and_version().0, "" | "apps" | "batch");
    let mut merged = Merger { knows_the_kind }.merge(Some(&object.value), patch, "")?;
    let mut kept = vec!["apiVersion", "metadata.namespace"];
    for (option, field) in [("allowKindChange", "kind"), ("allowNameChange", "metadata.name")] {
        if !options.is_some_and(|options| is_set(options, option)) {
            kept.push(field);
        }
    }
    for dotted in kept {
        let path = ValuePath::default().join(dotted);
        let own = path.find(&object.value).cloned();
        merged = path.set(&merged, own.unwrap_or_else(|| Value::null(&object.value.span)));
    }
    Some(merged)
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
        let changed = changes.iter().filter_map(|change| {
            self.merge(old.iter().find(|item| is_same(item, change)), change, "")
        });
        let others = old.iter().filter(|item| !changes.iter().any(|change| is_same(item, change)));
        Some(Value::list(changed.chain(others.cloned()).collect(), &patch.span))
    }
}

fn is_same(a: &Value, b: &Value) -> bool {
    text(a, "name") == text(b, "name")
}
