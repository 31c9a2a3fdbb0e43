//! What a dry run shows: the changed lines and no others, since those may hold secrets.

use similar::{ChangeTag, TextDiff};

use super::rewrite::{Change, Rewrite};
use crate::base::model::Taint;

impl Rewrite {
    /// A unified diff with no context, which `git apply --unidiff-zero` takes. If that would show
    /// other values, as in JSON on one line, it is only the pieces that change.
    pub(super) fn diff(&self, name: &str) -> String {
        let diff = TextDiff::from_lines(&self.source.text, &self.text);
        let mut removed =
            diff.iter_all_changes().filter(|change| change.tag() == ChangeTag::Delete);
        if self.changes.is_empty() || removed.all(|line| self.holds_nothing_else(line.value())) {
            return diff
                .unified_diff()
                .context_radius(0)
                .header(&format!("a/{name}"), &format!("b/{name}"))
                .to_string();
        }
        self.pieces(name, true)
    }

    pub(super) fn additions_only(&self, name: &str) -> String {
        self.pieces(name, false)
    }

    fn pieces(&self, name: &str, shows_the_old: bool) -> String {
        let mut shown = format!("--- a/{name}\n+++ b/{name}\n");
        for Change { line, old, new } in &self.changes {
            shown += &format!("@@ in line {line} @@\n");
            for (sign, text) in [('-', if shows_the_old { old.as_str() } else { "" }), ('+', new)] {
                let lines = text.lines().filter(|line| !line.trim().is_empty());
                shown.extend(lines.map(|line| format!("{sign}{line}\n")));
            }
        }
        shown
    }

    /// Whether the line is only an edited setting, a taint, a toleration, or punctuation.
    fn holds_nothing_else(&self, whole: &str) -> bool {
        let line = whole.trim_matches([' ', '\t', '-', '{', '}', '[', ']', ',', '\\', '\r', '\n']);
        if line.trim_matches(['"', '\'']).parse::<Taint>().is_ok()
            || self.changes.iter().any(|change| change.old.contains(whole.trim()))
        {
            return true;
        }
        let (key, value) = line.split_once([':', '=', ' ']).unwrap_or((line, ""));
        let key = key.trim_matches(['"', '\'']);
        let is_of_taints = key.to_ascii_lowercase().contains("taint") && !value.contains(" --");
        let has_a_new_value = self.changes.iter().any(|change| {
            !change.old.is_empty() && value.trim_start_matches([' ', '=', ':']) == change.old
        });
        let is_edited = is_of_taints
            || has_a_new_value
            || self.paths.iter().any(|path| path.last_key() == Some(key));
        let is_empty = matches!(value.trim_matches([' ', '[', '{', '=']), "" | "null" | "~")
            && (line.is_empty() || line.contains([':', '=']));
        let stays_inside = value.matches([']', '}']).count() <= value.matches(['[', '{']).count()
            && !value.contains("],");
        is_empty || (stays_inside && (is_edited || ["key", "operator", "effect"].contains(&key)))
    }
}
