//! What a change takes away from an object, so that those lines can be ruled out.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::words::{bears_on_placement, names_placement};
use crate::base::findings::RuledOut;
use crate::base::source::{Data, Span, Value};

/// A value that no longer counts for one object.
pub(super) struct Overridden {
    pub value: Value,
    /// Its key, or else itself.
    start: Span,
    reason: String,
    /// For a list of tolerations or one of its entries, what stands there now.
    pub replaced_by: Option<Span>,
}

impl Overridden {
    /// `reason` is as for [`RuledOut::new`].
    pub fn new(value: &Value, reason: impl Into<String>) -> Self {
        let (value, start) = (value.clone(), value.span.clone());
        Self { value, start, reason: reason.into(), replaced_by: None }
    }
}

/// The parts of `old` that bear on placement, and that `new` lacks.
pub(super) fn between(old: &Value, new: &Value, by: &Span) -> Vec<Overridden> {
    let mut comparison = Comparison { by, keys: Vec::new(), found: Vec::new() };
    comparison.compare(old, Some(new), &old.span, new);
    comparison.found
}

struct Comparison<'a> {
    by: &'a Span,
    /// Those that lead to the present value.
    keys: Vec<&'a str>,
    found: Vec<Overridden>,
}

impl<'a> Comparison<'a> {
    /// `holder` is the new map or list in which `new` stands, or would stand.
    fn compare(&mut self, old: &'a Value, new: Option<&Value>, start: &Span, holder: &Value) {
        let Some(new) = new else { return self.note(old, start, holder) };
        match (&old.data, &new.data) {
            (Data::Map(a), Data::Map(b)) if Arc::ptr_eq(a, b) => {}
            (Data::List(a), Data::List(b)) if Arc::ptr_eq(a, b) => {}
            (Data::Map(_), Data::Map(_)) => {
                for (key, entry) in old.entries().into_iter().flatten() {
                    self.keys.push(key);
                    self.compare(
                        &entry.value,
                        new.entry(key).map(|it| &it.value),
                        &entry.key_span,
                        new,
                    );
                    self.keys.pop();
                }
            }
            (Data::List(_), Data::List(_)) => {
                // An item keeps its place in the text when it is moved or merged into.
                let by_place: HashMap<_, _> =
                    new.items().iter().map(|item| (item.span.sort_key(), item)).collect();
                for item in old.items() {
                    self.compare(
                        item,
                        by_place.get(&item.span.sort_key()).copied(),
                        &item.span,
                        new,
                    );
                }
            }
            _ if old.span.sort_key() == new.span.sort_key() => {}
            _ => self.note(old, start, new),
        }
    }

    fn note(&mut self, old: &Value, start: &Span, successor: &Value) {
        let is_below_placement =
            self.keys.iter().any(|key| names_placement(key) || key.starts_with("values"));
        if old.is_empty() || !(is_below_placement || bears_on_placement(old)) {
            return;
        }
        let reason = match self.by.file().zip(self.by.line()) {
            Some((file, line)) => format!("{file}:{line} overrides it"),
            None => "an overlay overrides it".to_owned(),
        };
        let replaced_by = match self.keys.last() {
            Some(&"tolerations") if successor.is_list() => Some(successor.span.clone()),
            Some(&"tolerations") => Some(self.by.clone()),
            _ => None,
        };
        self.found.push(Overridden {
            value: old.clone(),
            start: start.clone(),
            reason,
            replaced_by,
        });
    }
}

/// Leaves out what still counts in one of `objects`: a base or a patch may serve several.
pub(super) fn rule_out(all: &[Overridden], objects: &[Value]) -> Vec<RuledOut> {
    if all.is_empty() {
        return Vec::new();
    }
    let alive: HashSet<_> = objects.iter().flat_map(leaves).map(Span::sort_key).collect();
    let mut told = HashSet::new();
    let mut ruled_out = Vec::new();
    for each in all {
        let places = leaves(&each.value);
        if told.insert(each.start.sort_key())
            && !places.iter().any(|it| alive.contains(&it.sort_key()))
        {
            let covering = cover([&each.start, &each.value.span].into_iter().chain(places));
            ruled_out.extend(covering.iter().map(|span| RuledOut::new(span, &each.reason)));
        }
    }
    ruled_out
}

fn leaves(value: &Value) -> Vec<&Span> {
    let (mut found, mut waiting) = (Vec::new(), vec![value]);
    while let Some(next) = waiting.pop() {
        if next.depth() == 0 && !next.is_null() {
            found.push(&next.span);
        }
        waiting.extend(next.children());
    }
    found
}

/// For each file, one place from the first of them to the last.
fn cover<'a>(places: impl Iterator<Item = &'a Span>) -> Vec<Span> {
    let mut covering: Vec<Span> = Vec::new();
    for place in places {
        let Some((source, range)) = place.source().zip(place.range()) else { continue };
        match covering.iter_mut().find(|span| span.sort_key().0 == source.name) {
            Some(span) => {
                let known = span.range().unwrap_or_default();
                *span = Span::new(source, known.start.min(range.start)..known.end.max(range.end));
            }
            None => covering.push(place.clone()),
        }
    }
    covering
}
