//! A walk over the settings of an object, in search of misplaced ones.

use crate::base::findings::wording::ends_with_any;
use crate::base::source::{Entry, Value};

/// Maps whose keys are the user's own, and parts that only report.
const FREE_FORM: [&str; 8] =
    ["labels", "tags", "annotations", "managedfields", "status", "selector", "env", "data"];

/// Calls `visit` with the dotted path, name and entry of each setting, and goes into those for
/// which it gives `true`.
/// Lists add nothing to the path.
pub(crate) fn walk_settings(
    value: &Value,
    path: &str,
    visit: &mut impl FnMut(&str, &str, &Entry) -> bool,
) {
    value.items().iter().for_each(|item| walk_settings(item, path, visit));
    for (name, entry) in value.entries().into_iter().flatten() {
        if !entry.value.is_list() && !entry.value.is_map() {
            continue;
        }
        let path = if path.is_empty() { name.to_string() } else { format!("{path}.{name}") };
        if visit(&path, name, entry) && !is_free_form(name) {
            walk_settings(&entry.value, &path, visit);
        }
    }
}

pub(crate) fn is_free_form(name: &str) -> bool {
    ends_with_any(name, &FREE_FORM)
}
