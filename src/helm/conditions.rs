//! Whether the conditions of a description hold for a release's values.

use super::facts::Condition;
use super::part::{Presence, Switches};
use super::pods::Builder;
use super::unread::RENDER;
use super::{Part, Release, globals};
use crate::base::fields::{Field, Reader};
use crate::base::findings::wording::quote;
use crate::base::source::{Cause, Data, Span, Unknown, Value, ValuePath};

impl Builder<'_> {
    pub fn all_hold(&mut self, conditions: &[Condition]) -> Presence {
        conditions.iter().map(|condition| self.holds(condition)).fold(Presence::Yes, Presence::and)
    }

    fn holds(&mut self, condition: &Condition) -> Presence {
        let (reader, values, defaults) =
            (&mut self.reader, &self.values, self.part.chart.defaults());
        let is_learned = self.part.chart.facts().is_learned();
        let holds = match condition {
            Condition::Disabled(_) | Condition::Empty(_) | Condition::Not(_) => {
                return self.holds(&condition.clone().opposite()).opposite();
            }
            Condition::AnyOf(others) => {
                return others
                    .iter()
                    .map(|other| self.holds(other))
                    .fold(Presence::No, Presence::or);
            }
            Condition::FirstOf(paths) => {
                let paths = paths.iter().map(|path| ValuePath::default().join(path));
                return Switches(vec![paths.collect()]).presence(values);
            }
            Condition::EnabledSince(_, since) if self.part.version < *since => Field::Known(true),
            Condition::Enabled(path) | Condition::EnabledSince(path, _) if !is_learned => {
                reader.scalar_at(values, path).map(|_| values.at(path).is_some_and(is_true))
            }
            Condition::Enabled(path)
            | Condition::EnabledSince(path, _)
            | Condition::Filled(path) => reader.find(values, path).map(is_true),
            Condition::Replicas(path) => has_replicas(reader, values, path, is_learned),
            Condition::Equals(path, wanted) => {
                reader.scalar_at(values, path).map(|text| text == *wanted)
            }
            Condition::Among(path, all) => {
                reader.scalar_at(values, path).map(|text| all.contains(&text))
            }
            Condition::Given(path) => is_given(reader, values, path),
            Condition::Changed(path) => match reader.find(values, path) {
                Field::Absent => Field::Known(defaults.at(path).is_some_and(is_true)),
                given => given.map(|given| differs(given, defaults.at(path))),
            },
            Condition::OtherKeys(path) => reader.find(values, path).map(|map| {
                let is_a_default = |key| defaults.at(path).is_some_and(|default| default.has(key));
                map.fields().any(|(key, value)| value.is_null() == is_a_default(key))
            }),
        };
        holds.or_gap().map_or_else(Presence::Depends, |holds| (holds == Some(true)).into())
    }
}

/// Whether the number at `path` is not 0, or a scaler beside it raises it.
fn has_replicas(reader: &mut Reader, values: &Value, path: &str, is_learned: bool) -> Field<bool> {
    match reader.scalar_at(values, path) {
        Field::Absent => return Field::Known(true),
        Field::Known(replicas) if replicas == "0" => {}
        replicas => return replicas.map(|_| true),
    }
    let holder = values.at(path.rsplit_once('.').map_or("", |(holder, _)| holder));
    let Some(holder) = holder else { return Field::Known(false) };
    match reader.is_scaled_up(holder) {
        // Helm prints the zero, which only some kinds of scaler raise.
        Field::Known(true) if is_learned => {
            let message = "it has zero replicas, and a scaler that may raise them";
            Field::Unknown(Unknown::gap(Cause::Unresolved, message, RENDER, &holder.span))
        }
        scaled => scaled,
    }
}

fn is_given(reader: &mut Reader, values: &Value, path: &str) -> Field<bool> {
    match ValuePath::default().join(path).find(values) {
        // Helm keeps a null that removes no default, and templates differ in what they make of it.
        Some(null) if null.is_null() => {
            let message = format!("only the template knows what a null in {} does", quote(path));
            Field::Unknown(Unknown::gap(Cause::Unresolved, message, "remove the line", &null.span))
        }
        _ => reader.find(values, path).map(|_| true),
    }
}

/// As a template's `if` has it. Any text that is not empty is true, and Helm drops a map's nulls.
fn is_true(value: &Value) -> bool {
    match value.data {
        Data::Bool(flag) => flag,
        Data::Number(number) => number != 0.0,
        Data::Map(_) => value.children().any(|child| !child.is_null()),
        _ => !value.is_empty(),
    }
}

fn differs(given: &Value, default: Option<&Value>) -> bool {
    match default {
        Some(default) if !default.is_empty() => given.to_json() != default.to_json(),
        _ => !given.is_empty(),
    }
}

/// The first path of the conditions that the user has set, and where.
pub(super) fn set_by_user(
    release: &Release,
    part: &Part,
    conditions: &[Condition],
) -> Option<(ValuePath, Span)> {
    conditions.iter().flat_map(Condition::paths).find_map(|dotted| {
        let path = globals::home(release, part, dotted);
        let place = path.find(release.values.as_ref()?)?.span.clone();
        place.file().is_some().then_some((path, place))
    })
}
