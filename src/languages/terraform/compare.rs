//! Equality and order of values as Terraform has them, and the sets that rest on them.

use std::cmp::Ordering;

use super::types::Type;
use crate::base::source::{Data, Flavor, Span, Value};

pub(super) fn set(mut items: Vec<Value>, span: &Span) -> Value {
    items.sort_by(order);
    items.dedup_by(|a, b| equal(a, b));
    Value::list_of(Flavor::Set, items, span)
}

pub(super) fn order(a: &Value, b: &Value) -> Ordering {
    match (&a.data, &b.data) {
        (Data::Text(a), Data::Text(b)) => a.cmp(b),
        (Data::Number(a), Data::Number(b)) => a.total_cmp(b),
        (Data::Bool(a), Data::Bool(b)) => a.cmp(b),
        _ if a.is_null() || b.is_null() => a.is_null().cmp(&b.is_null()),
        _ => fingerprint(a).cmp(&fingerprint(b)),
    }
}

/// Terraform orders a set of collections by this text, so `[10]` comes before `[9]`.
fn fingerprint(value: &Value) -> String {
    let parts = || value.children().map(|child| fingerprint(child) + ";").collect::<String>();
    match (&value.data, value.flavor()) {
        (Data::Null(_), _) => "~".to_owned(),
        (Data::Unknown(_), _) => "?".to_owned(),
        (Data::Bool(flag), _) => if *flag { "T" } else { "F" }.to_owned(),
        (Data::Number(_), _) => value.scalar_text().unwrap_or_default(),
        (Data::Text(text), _) => format!("{text:?}").replace("\\'", "'"),
        (_, Flavor::Plain | Flavor::Open) => format!("<{}>", parts()),
        (Data::List(_), _) => format!("[{}]", parts()),
        (Data::Map(_), _) => {
            let entries =
                value.fields().map(|(key, entry)| format!("{key:?}:{};", fingerprint(entry)));
            format!("{{{}}}", entries.collect::<String>())
        }
    }
}

/// As `==` has it: a list never equals a tuple, and an unknown equals nothing.
pub(super) fn equal(a: &Value, b: &Value) -> bool {
    match (&a.data, &b.data) {
        (Data::Null(_), Data::Null(_)) => true,
        (Data::Bool(a), Data::Bool(b)) => a == b,
        (Data::Number(_), Data::Number(_)) => a.scalar_text() == b.scalar_text(),
        (Data::Text(a), Data::Text(b)) => a == b,
        (Data::List(_), Data::List(_)) | (Data::Map(_), Data::Map(_)) => {
            a.flavor() == b.flavor()
                && (!a.is_empty() || have_one_type(a, b))
                && a.items().len() == b.items().len()
                && a.fields().map(|(key, _)| key).eq(b.fields().map(|(key, _)| key))
                && a.children()
                    .zip(b.children())
                    .all(|(a, b)| equal(a, b) && (!a.is_null() || have_one_type(a, b)))
        }
        _ => false,
    }
}

/// For two nulls or two empty collections, which show no type by what they hold.
fn have_one_type(a: &Value, b: &Value) -> bool {
    let [a, b] = [a, b].map(|value| value.specimen().map_or(Type::Any, Type::of));
    a == b
}
