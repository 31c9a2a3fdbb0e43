//! Helm's output has no places. This finds one for each value, in its template or in the values.

use std::collections::HashMap;

use super::STAND_IN;
use crate::base::source::{Entries, Entry, GAP, Span, Value};
use crate::helm::written::values_named_in;

/// How far before an expression to look for the value that it prints, as after a `with`.
const LOOK_BACK: usize = 200;

pub(super) struct Places<'a> {
    /// The innermost maps of the values, such as tolerations and selectors, by what they hold.
    by_content: HashMap<String, &'a Value>,
}

/// Where to look for one value.
#[derive(Clone, Copy)]
pub(super) struct Clues<'a> {
    /// What the template has there.
    pub written: Option<&'a Value>,
    /// The place of what holds it.
    pub around: &'a Span,
    /// Those of the template's own chart.
    pub values: Option<&'a Value>,
}

impl<'a> Places<'a> {
    pub fn in_values(values: &'a Value) -> Self {
        let mut places = Self { by_content: HashMap::new() };
        places.index(values);
        places
    }

    fn index(&mut self, values: &'a Value) {
        if is_innermost(values) && values.span.file().is_some() {
            self.by_content.insert(content_of(values), values);
        }
        values.children().for_each(|child| self.index(child));
    }

    pub fn place(&self, rendered: &Value, clues: Clues) -> Value {
        let is_filled_in = clues.written.is_none_or(Value::has_a_gap);
        if is_filled_in && let Some(own) = self.in_the_values(rendered, clues) {
            return own.clone();
        }
        let span = clues.written.map_or(clues.around, |written| &written.span);
        let written = clues.written.map(Value::if_present);
        let inner = |written| Clues { written, around: span, ..clues };
        if rendered.is_list() {
            let candidates = written.map_or(&[][..], Value::items);
            let is_one_for_one = candidates.len() == rendered.items().len();
            let items = rendered.items().iter().enumerate().map(|(index, item)| {
                let same_position = candidates.get(index).filter(|_| is_one_for_one);
                let mut all = same_position.into_iter().chain(candidates.iter().take(MOST_TRIED));
                self.place(item, inner(all.find(|written| may_print(written, item))))
            });
            return Value::list(items.collect(), span);
        }
        if !rendered.is_map() {
            return with_stand_ins_unknown(rendered, span);
        }
        let mut entries = Entries::default();
        for (key, field) in rendered.fields().filter(|(key, _)| !key.contains(STAND_IN)) {
            let entry = written.and_then(|written| written.entry(key));
            let value = self.place(field, inner(entry.map(|entry| &entry.value)));
            let key_span = entry.map_or(&value.span, |entry| &entry.key_span).clone();
            entries.insert(key.into(), Entry { key_span, value });
        }
        let is_whole = entries.len() == rendered.fields().count();
        let map = Value::map(entries, span);
        if is_whole { map } else { not_at_hand(span).with_known_part(Some(map)) }
    }

    /// The value that the expression names, or else any map with the same content.
    fn in_the_values<'v>(&'v self, rendered: &Value, clues: Clues<'v>) -> Option<&'v Value> {
        let named = || {
            let place = &clues.written.filter(|written| written.if_present().depth() < 2)?.span;
            let (text, range) = (&place.source()?.text, place.range()?);
            let start = match place.text()? {
                own if own.contains(".Values") => range.start,
                own if own.contains(" . ") => range.start.saturating_sub(LOOK_BACK),
                _ => return None,
            };
            let path = values_named_in(&text[text.floor_char_boundary(start)..range.end]).last()?;
            let own = path.find(clues.values?).filter(|own| own.span.file().is_some())?;
            (!own.has_a_gap() && content_of(own) == content_of(rendered)).then_some(own)
        };
        let is_literal = clues.written.is_some_and(|written| written.is_map());
        let alike = || {
            let is_telling = is_innermost(rendered) && !is_literal;
            is_telling.then(|| self.by_content.get(&content_of(rendered)).copied())?
        };
        named().or_else(alike)
    }
}

/// Keeps the search for an item of a long list from taking quadratic time.
const MOST_TRIED: usize = 50;

/// Whether nothing that is sure of `written` speaks against it.
pub(super) fn may_print(written: &Value, rendered: &Value) -> bool {
    let written = written.if_present();
    if written.is_map() {
        let is_sure = |own: &Value| own.depth() == 0 && own.as_unknown().is_none();
        let mut sure = written.fields().filter(|(_, own)| is_sure(own) && !own.is_null());
        sure.all(|(key, own)| rendered.get(key).is_some_and(|other| may_print(own, other)))
    } else {
        written.is_list() || written.may_be(&rendered.partial_text())
    }
}

fn is_innermost(value: &Value) -> bool {
    value.is_map() && value.depth() == 1 && !value.is_empty() && !value.has_a_gap()
}

fn content_of(value: &Value) -> String {
    let mut json = value.to_json();
    json.sort_all_objects();
    json.to_string()
}

fn with_stand_ins_unknown(scalar: &Value, span: &Span) -> Value {
    match scalar.as_str().filter(|text| text.contains(STAND_IN)) {
        Some(text) => {
            let known = Value::text(text.replace(STAND_IN, &GAP.to_string()), span);
            not_at_hand(span).with_known_part(Some(known))
        }
        None => Value::new(scalar.data.clone(), span),
    }
}

fn not_at_hand(span: &Span) -> Value {
    Value::unresolved("it comes from a value that is not at hand", "", span)
}
