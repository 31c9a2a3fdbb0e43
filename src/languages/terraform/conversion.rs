//! Converts a value to a type, as Terraform does with a variable.

use super::compare::set;
use super::types::{Field, Type, mismatch, numeric, text, truth};
use super::{boolean, error, number, sorted_map};
use crate::base::source::{Data, Entries, Entry, Flavor, Value};

impl Type {
    /// A part that does not convert becomes an error in place, so the other parts stay usable.
    pub fn convert(&self, value: &Value) -> Value {
        let converted = self.convert_contents(value);
        match (self, &converted.data) {
            (Self::Any, _) => value.clone(),
            (_, Data::Null(_) | Data::Unknown(_)) => {
                converted.with_specimen(self.filled_from(&Self::of(value)).specimen())
            }
            (Self::List(element) | Self::Set(element) | Self::Map(element), _)
                if converted.is_empty() =>
            {
                converted.with_specimen(element.filled_from(&Self::of_elements(value)).specimen())
            }
            _ => converted,
        }
    }

    /// This type, with the other's parts where it says `any`.
    fn filled_from(&self, other: &Self) -> Self {
        let fill =
            |element: &Self| {
                Box::new(element.filled_from(
                    &Self::unify(other.parts().cloned().collect()).unwrap_or(Self::Any),
                ))
            };
        match self {
            Self::Any => other.clone(),
            Self::List(element) => Self::List(fill(element)),
            Self::Set(element) => Self::Set(fill(element)),
            Self::Map(element) => Self::Map(fill(element)),
            _ => self.clone(),
        }
    }

    fn convert_contents(&self, value: &Value) -> Value {
        let span = &value.span;
        match (self, &value.data) {
            (_, Data::Unknown(_)) => {
                value.with_known_part(value.known_part().map(|part| self.convert(part)))
            }
            (Self::Any, _) | (_, Data::Null(_)) => value.clone(),
            (Self::String, _) => text(value).map_or_else(|gap| gap, |text| Value::text(text, span)),
            (Self::Number, _) => {
                numeric(value).map_or_else(|gap| gap, |result| number(result, span))
            }
            (Self::Bool, _) => truth(value).map_or_else(|gap| gap, |flag| boolean(flag, span)),
            (Self::List(element), Data::List(_)) => {
                Value::list_of(Flavor::Uniform, element.convert_all(value), span)
            }
            (Self::Set(element), Data::List(_)) => set(element.convert_all(value), span),
            (Self::Map(element), Data::Map(_)) if value.flavor() != Flavor::Open => {
                let pairs = value.entries().into_iter().flatten().zip(element.convert_all(value));
                let entries = pairs.map(|((key, old), value)| {
                    (key.clone(), Entry { key_span: old.key_span.clone(), value })
                });
                sorted_map(Flavor::Uniform, entries.collect(), span)
            }
            (Self::Map(_), Data::Map(_)) => value.clone(),
            (Self::Tuple(kinds), Data::List(_)) if kinds.len() == value.items().len() => {
                Value::list(
                    kinds
                        .iter()
                        .zip(value.items())
                        .map(|(kind, item)| kind.convert(item))
                        .collect(),
                    span,
                )
            }
            (Self::Object(fields), Data::Map(_)) => {
                let entries: Entries = fields
                    .iter()
                    .map(|(name, field)| (name.clone(), field.take(name, value)))
                    .collect();
                Value::map(entries, span)
            }
            (Self::Map(_) | Self::Object(_), _) => mismatch(value, "a map"),
            (Self::Tuple(kinds), _) => {
                mismatch(value, &format!("a list of {} elements", kinds.len()))
            }
            _ => mismatch(value, "a list"),
        }
    }

    /// Where the type leaves room (`any`), the elements must still agree with one another.
    fn convert_all(&self, collection: &Value) -> Vec<Value> {
        let converted: Vec<Value> =
            collection.children().map(|child| self.convert(child)).collect();
        if !self.holds_any() || converted.len() < 2 {
            return converted;
        }
        match Self::common(&converted) {
            Some(shared) => converted.iter().map(|child| shared.convert(child)).collect(),
            None => converted
                .iter()
                .map(|_| error(&collection.span, "the elements must all have the same type"))
                .collect(),
        }
    }
}

impl Field {
    fn take(&self, name: &str, object: &Value) -> Entry {
        match (object.entry(name), &self.default) {
            (Some(given), default) if !given.value.is_null() || default.is_none() => {
                Entry { key_span: given.key_span.clone(), value: self.kind.convert(&given.value) }
            }
            (None, _) if object.flavor() == Flavor::Open => {
                super::computed(&format!("`{name}`"), &object.span).into()
            }
            (_, Some(default)) => self.kind.convert(default).into(),
            (_, None) => {
                error(&object.span, format!("this object lacks the required attribute `{name}`"))
                    .into()
            }
        }
    }
}
