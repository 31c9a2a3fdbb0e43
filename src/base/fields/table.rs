//! Closes a reader: every field of an object is applied, harmless or a gap.

use crate::base::findings::wording::{closest, quote};
use crate::base::source::{Cause, Gap, Span, Unknown, Value};

/// All the fields of a map, or of each map in a list. One that is not listed is a gap.
pub(crate) struct FieldTable {
    /// The reader acts on these, with all that stands below them.
    pub applied: &'static [&'static str],
    /// Nothing at or below these bears on which pods run, or where.
    pub harmless: &'static [&'static str],
    /// These may change the pods in a way that is not worked out. Each has the rest of a sentence
    /// that starts with its name, such as "runs a program".
    pub gaps: &'static [(&'static str, &'static str)],
    /// These have tables of their own.
    pub nested: &'static [(&'static str, &'static FieldTable)],
}

impl FieldTable {
    /// To fill in the lists that a table does not need.
    pub const EMPTY: Self = Self { applied: &[], harmless: &[], gaps: &[], nested: &[] };

    /// The top of a Kubernetes object, less its `spec`.
    pub const OBJECT: Self =
        Self { applied: &["apiVersion", "kind", "metadata"], harmless: &["status"], ..Self::EMPTY };

    /// A gap for each field, at any depth, that is set and is neither applied nor harmless. An
    /// unknown in the place of a table's map is one too, since it may hold any field.
    pub fn gaps_in(&self, value: &Value, remedy: &str) -> Vec<Gap> {
        let mut found = Vec::new();
        self.collect(value, remedy, &mut found);
        found
    }

    /// Every name that it lists.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + Clone {
        let gaps = self.gaps.iter().map(|(name, _)| name);
        let nested = self.nested.iter().map(|(name, _)| name);
        self.applied.iter().chain(self.harmless).chain(gaps).chain(nested).copied()
    }

    fn collect(&self, value: &Value, remedy: &str, found: &mut Vec<Gap>) {
        found.extend(value.as_unknown().cloned());
        for item in value.items() {
            self.collect(item, remedy, found);
        }
        for (name, entry) in value.entries().into_iter().flatten() {
            let (name, place) = (&**name, &entry.key_span);
            if entry.value.is_null()
                || self.applied.contains(&name)
                || self.harmless.contains(&name)
            {
                continue;
            }
            if let Some((_, table)) = self.nested.iter().find(|(known, _)| *known == name) {
                table.collect(&entry.value, remedy, found);
            } else if let Some((_, effect)) = self.gaps.iter().find(|(known, _)| *known == name) {
                if !entry.value.is_empty() {
                    found.push(gap(format!("{} {effect}", quote(name)), remedy, place));
                }
            } else {
                found.push(self.unlisted(name, remedy, place));
            }
        }
    }

    fn unlisted(&self, name: &str, remedy: &str, place: &Span) -> Gap {
        let message = format!("taintconv does not know the field {}", quote(name));
        match closest(name, self.names()) {
            Some(known) => gap(message, &format!("did you mean {}?", quote(known)), place),
            None => gap(message, remedy, place),
        }
    }
}

fn gap(message: String, remedy: &str, place: &Span) -> Gap {
    Unknown::gap(Cause::Unresolved, message, remedy, place)
}
