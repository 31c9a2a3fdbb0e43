//! Settings under a name or a path that the tool refuses, or worse, ignores.

use super::{Decoder, Layout};
use crate::findings::wording::{closest, quote, squash};
use crate::findings::{Finding, Rule};
use crate::source::{Entry, Value};

const TAINT_NAMES: [&str; 2] = ["taints", "nodeTaints"];
/// Maps whose keys are the user's own, and parts that only report.
const FREE_FORM: [&str; 8] = ["labels", "tags", "annotations", "managedfields", "status", "selector", "env", "data"];

impl Decoder {
    pub fn misplaced_taints(&mut self, object: &Value, layout: &Layout) {
        if layout.taints.is_empty() {
            return;
        }
        walk_settings(object, "", &mut |path, name, entry| {
            if path == layout.taints || layout.other_taints.contains(&path) {
                return false;
            }
            let holds_taints = !entry.value.is_empty() && (entry.value.is_list() || entry.value.is_map());
            if !holds_taints || closest(name, TAINT_NAMES).is_none() {
                return true;
            }
            let message = format!("taints under {} are refused or ignored", quote(path));
            let help = format!("put them under `{}`", layout.taints);
            self.report(Finding::new(Rule::MisplacedKey, &entry.key_span, message).with_help(help));
            false
        });
    }
}

/// Calls `visit` with the dotted path, name and entry of each setting, and goes into those for which it gives `true`.
/// Lists add nothing to the path.
pub(crate) fn walk_settings(value: &Value, path: &str, visit: &mut impl FnMut(&str, &str, &Entry) -> bool) {
    value.items().iter().for_each(|item| walk_settings(item, path, visit));
    for (name, entry) in value.entries().into_iter().flatten() {
        if !entry.value.is_list() && !entry.value.is_map() {
            continue;
        }
        let path = if path.is_empty() { name.to_string() } else { format!("{path}.{name}") };
        let squashed = squash(name);
        if visit(&path, name, entry) && !FREE_FORM.iter().any(|free| squashed.ends_with(free)) {
            walk_settings(&entry.value, &path, visit);
        }
    }
}
