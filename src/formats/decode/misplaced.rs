//! Settings under a name or a path that the tool refuses, or worse, ignores.

use super::{Decoder, Layout};
use crate::base::fields::walk_settings;
use crate::base::findings::wording::{closest, quote};
use crate::base::findings::{Finding, Rule};
use crate::base::source::Value;

const TAINT_NAMES: [&str; 2] = ["taints", "nodeTaints"];

impl Decoder {
    pub fn misplaced_taints(&mut self, object: &Value, layout: &Layout) {
        if layout.taints.is_empty() {
            return;
        }
        walk_settings(object, "", &mut |path, name, entry| {
            if path == layout.taints || layout.other_taints.contains(&path) {
                return false;
            }
            let holds_taints =
                !entry.value.is_empty() && (entry.value.is_list() || entry.value.is_map());
            if !holds_taints || closest(name, TAINT_NAMES).is_none() {
                return true;
            }
            let message = format!("taints under {} are refused or ignored", quote(path));
            let help = format!("put them under `{}`", layout.taints);
            self.reader
                .report(Finding::new(Rule::MisplacedKey, &entry.key_span, message).with_help(help));
            false
        });
    }
}
