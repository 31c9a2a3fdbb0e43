//! A fast way through a large `kubectl get nodes -o json`. Nine tenths of it is status, which is checked and not kept.

use std::fmt;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::Parsed;
use crate::source::limits::{MIB, POOLS};
use crate::source::{Entry, Source, Span, Value};

const UNREAD: [&str; 3] = ["status", "managedFields", "annotations"];
/// Deeper than any Node, once those parts are gone.
const DEEPEST: usize = 8;
/// Many times what the kept parts of a real Node hold.
const MOST_VALUES_PER_NODE: usize = 1000;

#[derive(Deserialize)]
struct List<'a> {
    kind: &'a str,
    #[serde(borrow, deserialize_with = "bounded")]
    items: Vec<Fields<'a>>,
}

struct Fields<'a>(Vec<(&'a RawValue, &'a RawValue)>);

/// Nothing, if the source is small or is anything but a sound list of Nodes. The general reader then takes it.
pub(crate) fn parse(source: &Arc<Source>) -> Option<Parsed> {
    if source.text.len() < MIB || !source.text.starts_with('{') {
        return None;
    }
    let list: List =
        serde_json::from_str(&source.text).ok().filter(|list: &List| matches!(list.kind, "List" | "NodeList"))?;
    let whole = Span::whole(source);
    let node = |fields: &Fields| {
        let span = place(source, fields.0.first()?.0);
        let node = Builder { source, budget: MOST_VALUES_PER_NODE }.map(fields, &span, 0)?;
        (list.kind == "NodeList" || node.str_at("kind") == Some("Node")).then_some(node)
    };
    let items = Value::list(list.items.iter().map(node).collect::<Option<_>>()?, &whole);
    let document = Value::object([("kind", Value::text(list.kind, &whole)), ("items", items)], &whole);
    Some(Parsed { documents: vec![document], warnings: Vec::new() })
}

/// A raw value is a slice of the text, so its address gives its place.
fn place(source: &Arc<Source>, raw: &RawValue) -> Span {
    let start = raw.get().as_ptr() as usize - source.text.as_ptr() as usize;
    Span::new(source, start..start + raw.get().len())
}

struct Builder<'a> {
    source: &'a Arc<Source>,
    budget: usize,
}

impl Builder<'_> {
    fn value(&mut self, raw: &RawValue, depth: usize) -> Option<Value> {
        let (text, span) = (raw.get(), place(self.source, raw));
        self.budget = self.budget.checked_sub(1).filter(|_| depth < DEEPEST)?;
        match text.as_bytes()[0] {
            b'{' => self.map(&serde_json::from_str(text).ok()?, &span, depth),
            b'[' if text.len() < MIB => {
                let items: Vec<&RawValue> = serde_json::from_str(text).ok()?;
                Some(Value::list(
                    items.into_iter().map(|item| self.value(item, depth + 1)).collect::<Option<_>>()?,
                    &span,
                ))
            }
            b'[' => None,
            b'"' => Some(Value::text(string(raw)?, &span)),
            _ => Some(Value::from_json(&serde_json::from_str(text).ok()?, &span)),
        }
    }

    fn map(&mut self, fields: &Fields, span: &Span, depth: usize) -> Option<Value> {
        let mut entries = crate::source::Entries::with_capacity(fields.0.len());
        for (key, value) in &fields.0 {
            let name = string(key)?;
            if depth > 1 || !UNREAD.contains(&&*name) {
                let entry = Entry { key_span: place(self.source, key), value: self.value(value, depth + 1)? };
                // The general reader warns of a repeated key.
                entries.insert(name, entry).is_none().then_some(())?;
            }
        }
        Some(Value::map(entries, span))
    }
}

fn string(raw: &RawValue) -> Option<Arc<str>> {
    let text = raw.get();
    if text.contains('\\') {
        serde_json::from_str::<String>(text).ok().map(Into::into)
    } else {
        text.get(1..text.len() - 1).map(Into::into)
    }
}

/// Refuses a longer list before it fills the memory.
fn bounded<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Fields<'de>>, D::Error> {
    struct Items;
    impl<'de> Visitor<'de> for Items {
        type Value = Vec<Fields<'de>>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: serde::de::SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| items.next_element().transpose()).take(POOLS).collect()
        }
    }
    deserializer.deserialize_seq(Items)
}

impl<'de: 'a, 'a> Deserialize<'de> for Fields<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Pairs;
        impl<'de> Visitor<'de> for Pairs {
            type Value = Fields<'de>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Fields<'de>, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose())
                    .take(MOST_VALUES_PER_NODE)
                    .collect::<Result<_, _>>()
                    .map(Fields)
            }
        }
        deserializer.deserialize_map(Pairs)
    }
}
