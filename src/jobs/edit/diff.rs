//! What a dry run shows: the changed lines and no others, since those may hold secrets.

use similar::{ChangeTag, TextDiff};

use super::rewrite::Rewrite;

impl Rewrite {
    /// A unified diff with no context, which `git apply --unidiff-zero` takes. If that would show
    /// other values, as in JSON on one line, it is only the new text and where it goes.
    pub(super) fn diff(&self, name: &str) -> String {
        let diff = TextDiff::from_lines(&self.source.text, &self.text);
        let mut removed =
            diff.iter_all_changes().filter(|change| change.tag() == ChangeTag::Delete);
        if removed.all(|line| self.holds_nothing_else(line.value())) {
            return diff
                .unified_diff()
                .context_radius(0)
                .header(&format!("a/{name}"), &format!("b/{name}"))
                .to_string();
        }
        self.additions_only(name)
    }

    pub(super) fn additions_only(&self, name: &str) -> String {
        let mut shown = format!("--- a/{name}\n+++ b/{name}\n");
        for (line, added) in &self.additions {
            shown += &format!("@@ in line {line} @@\n");
            shown.extend(
                added.lines().filter(|line| !line.is_empty()).map(|line| format!("+{line}\n")),
            );
        }
        shown
    }

    /// Whether the line is only an edited setting, a toleration, or punctuation.
    fn holds_nothing_else(&self, line: &str) -> bool {
        let line = line.trim_matches([' ', '\t', '-', '{', '}', '[', ']', ',', '\r', '\n']);
        let (key, value) = line.split_once(':').unwrap_or((line, ""));
        let key = key.trim_matches(['"', '\'']);
        let is_edited = self.paths.iter().any(|path| path.last_key() == Some(key));
        let is_empty = matches!(value.trim_matches([' ', '[', '{']), "" | "null" | "~")
            && (line.is_empty() || line.contains(':'));
        let stays_inside = value.matches([']', '}']).count() <= value.matches(['[', '{']).count()
            && !value.contains("],");
        is_empty || (stays_inside && (is_edited || ["key", "operator", "effect"].contains(&key)))
    }
}
