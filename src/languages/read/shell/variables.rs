//! A script's variables, with a journal from which a branch or a subshell can be undone.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use indexmap::IndexMap;

use crate::base::source::{Span, Value};

/// The name under which the arguments of a function are kept.
pub(super) const ARGUMENTS: &str = "@";

/// If this is set, so may be any variable that the script has not set since.
const ANY_OTHER: &str = "?";

/// A plain variable is a list of one.
pub(super) type Values = Rc<[Value]>;

#[derive(Default)]
pub(super) struct Variables {
    values: HashMap<String, Values>,
    /// Each change, with what the variable held before.
    journal: Vec<(String, Option<Values>)>,
}

/// A point in the journal.
#[derive(Clone, Copy)]
pub(super) struct Moment(usize);

impl Variables {
    pub fn get(&self, name: &str) -> Option<Values> {
        let may_be_set = name != ARGUMENTS && name != "IFS";
        self.values.get(name).or(self.values.get(ANY_OTHER).filter(|_| may_be_set)).cloned()
    }

    pub fn set(&mut self, name: &str, values: Option<Values>) {
        let old = self.put(name, values);
        self.journal.push((name.to_owned(), old));
    }

    fn put(&mut self, name: &str, values: Option<Values>) -> Option<Values> {
        match values {
            Some(values) => self.values.insert(name.to_owned(), values),
            None => self.values.remove(name),
        }
    }

    pub fn doubt(&mut self, name: &str, why: &str, place: &Span) {
        let unknown = Value::unresolved(
            format!("`${name}` {why}"),
            "set it once, in plain text, above the command",
            place,
        );
        self.set(name, Some([unknown].into()));
    }

    /// For a command that can set any variable. Gives how many there are.
    pub fn doubt_all(&mut self, place: &Span) -> usize {
        let is_plain = |name: &&String| ![ARGUMENTS, "IFS"].contains(&name.as_str());
        let names: Vec<String> = self.values.keys().filter(is_plain).cloned().collect();
        let unknown = Value::unresolved(
            "this command can set any variable",
            "set the variable after it, in plain text",
            place,
        );
        let unknown: Values = [unknown].into();
        for name in names.iter().map(String::as_str).chain([ANY_OTHER]) {
            self.set(name, Some(unknown.clone()));
        }
        names.len()
    }

    pub fn now(&self) -> Moment {
        Moment(self.journal.len())
    }

    pub fn changes_since(&self, moment: Moment) -> usize {
        self.journal.len() - moment.0
    }

    /// The variables that are no longer what they were, each with where it was set.
    pub fn changed_since(&self, moment: Moment) -> Vec<(String, Span)> {
        let mut before = IndexMap::new();
        for (name, old) in &self.journal[moment.0..] {
            before.entry(name).or_insert(old);
        }
        let changed = before.into_iter().filter_map(|(name, old)| {
            let now = self.values.get(name);
            let is_same = now.map(Rc::as_ptr) == old.as_ref().map(Rc::as_ptr);
            let place = now.and_then(|values| values.first()).map(|value| value.span.clone());
            (!is_same).then(|| (name.clone(), place.unwrap_or_default()))
        });
        changed.collect()
    }

    pub fn set_more_than_once(&self) -> Vec<(String, Span)> {
        let again: HashSet<&String> =
            self.journal.iter().filter(|(_, old)| old.is_some()).map(|(name, _)| name).collect();
        let mut changed = self.changed_since(Moment(0));
        changed.retain(|(name, _)| again.contains(name));
        changed
    }

    pub fn undo_to(&mut self, moment: Moment) {
        for (name, old) in self.journal.split_off(moment.0).into_iter().rev() {
            self.put(&name, old);
        }
    }
}
