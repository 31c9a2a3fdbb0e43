//! A fast way through a large `kubectl get nodes -o json`. Nine tenths of it is status, which is
//! checked and, but for `allocatable`, not kept.

use std::fmt;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use foldhash::HashMap;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::Parsed;
use crate::base::findings::{Finding, Rule};
use crate::base::source::limits::{MIB, NODE_VALUES, NODES};
use crate::base::source::{Entries, Entry, Source, Span, Value};

/// Keys as written, in a Node and one level down.
const UNREAD: &[&str] = &[r#""managedFields""#, r#""annotations""#];
const STATUS: &str = r#""status""#;
const ALLOCATABLE: &str = r#""allocatable""#;
/// Deeper than any Node, once those parts are gone.
const DEEPEST: usize = 8;
/// Many times what the kept parts of a real Node hold.
const MOST_VALUES_PER_NODE: usize = 1000;

type Fields<'a> = Vec<(&'a RawValue, &'a RawValue)>;

/// Nothing, if the source is small or is anything but a sound list of Nodes. The general reader
/// then takes it.
pub(crate) fn parse(source: &Arc<Source>) -> Option<Result<Parsed, Finding>> {
    if source.text.len() < MIB || !source.text.trim_start().starts_with('{') {
        return None;
    }
    // Another thread finds the nodes while this one builds them. glibc grows a new thread's heap a
    // page at a time.
    let (sender, found) = mpsc::channel();
    let (kind, (nodes, values)) = std::thread::scope(|scope| {
        let find = || {
            let mut json = serde_json::Deserializer::from_str(&source.text);
            json.deserialize_map(List(sender)).ok().filter(|_| json.end().is_ok())
        };
        let finder = std::thread::Builder::new().spawn_scoped(scope, find).ok()?;
        let built = build(source, found)?;
        Some((finder.join().ok()?, built))
    })?;
    let whole = Span::whole(source);
    if nodes.len() > NODES || values > NODE_VALUES {
        let message = format!(
            "{} lists more than the limit of {NODES} nodes or {NODE_VALUES} values",
            source.name
        );
        return Some(Err(Finding::new(Rule::Limit, &whole, message)));
    }
    let kind = kind?;
    if !(kind == "NodeList" || kind == "List" && nodes.iter().all(|node| node.has("kind"))) {
        return None;
    }
    let document = Value::object(
        [("kind", Value::text(kind, &whole)), ("items", Value::list(nodes, &whole))],
        &whole,
    );
    Some(Ok(Parsed { documents: vec![document], warnings: Vec::new() }))
}

/// The nodes, and how many values they hold. An item of another kind, or too many values, also ends
/// the search.
fn build<'a>(source: &'a Arc<Source>, found: Receiver<Fields<'a>>) -> Option<(Vec<Value>, usize)> {
    let mut builder =
        Builder { source, budget: 0, texts: HashMap::default(), statuses: HashMap::default() };
    let (mut nodes, mut values) = (Vec::new(), 0);
    while let Some(fields) = found.recv().ok().filter(|_| values <= NODE_VALUES) {
        builder.budget = MOST_VALUES_PER_NODE;
        let node = builder.map(&fields, &place(source, fields.first()?.0), 0)?;
        values += MOST_VALUES_PER_NODE - builder.budget;
        nodes.push(
            node.get("kind").is_none_or(|kind| kind.as_str() == Some("Node")).then_some(node)?,
        );
    }
    Some((nodes, values))
}

/// A raw value is a slice of the text, so its address gives its place.
fn place(source: &Arc<Source>, raw: &RawValue) -> Span {
    let start = raw.get().as_ptr() as usize - source.text.as_ptr() as usize;
    Span::new(source, start..start + raw.get().len())
}

struct Builder<'a> {
    source: &'a Arc<Source>,
    budget: usize,
    /// Nodes repeat each other's keys and labels, so each text is kept once.
    texts: HashMap<&'a str, Arc<str>>,
    statuses: HashMap<&'a str, Value>,
}

impl<'a> Builder<'a> {
    fn value(&mut self, raw: &'a RawValue, depth: usize) -> Option<Value> {
        let (text, span) = (raw.get(), place(self.source, raw));
        self.budget = self.budget.checked_sub(1).filter(|_| depth < DEEPEST)?;
        match text.as_bytes()[0] {
            b'{' => {
                let object = Object { unread: if depth == 1 { UNREAD } else { &[] } };
                self.map(
                    &object.deserialize(&mut serde_json::Deserializer::from_str(text)).ok()?,
                    &span,
                    depth,
                )
            }
            b'[' if text.len() < MIB => {
                let items: Vec<&RawValue> = serde_json::from_str(text).ok()?;
                Some(Value::list(
                    items
                        .into_iter()
                        .map(|item| self.value(item, depth + 1))
                        .collect::<Option<_>>()?,
                    &span,
                ))
            }
            b'[' => None,
            b'"' => Some(Value::text(self.string(raw)?, &span)),
            _ => Some(Value::from_json(&serde_json::from_str(text).ok()?, &span)),
        }
    }

    fn map(&mut self, fields: &Fields<'a>, span: &Span, depth: usize) -> Option<Value> {
        let mut entries = Entries::with_capacity_and_hasher(fields.len(), Default::default());
        for (key, value) in fields {
            if depth == 0 && key.get() == ALLOCATABLE {
                entries.insert("status".into(), self.status(value)?.into());
                continue;
            }
            let entry =
                Entry { key_span: place(self.source, key), value: self.value(value, depth + 1)? };
            // The general reader warns of a repeated key.
            entries.insert(self.string(key)?, entry).is_none().then_some(())?;
        }
        Some(Value::map(entries, span))
    }

    /// Nodes of one machine type have the same figures, so each set of them is built once.
    fn status(&mut self, allocatable: &'a RawValue) -> Option<Value> {
        if let Some(known) = self.statuses.get(allocatable.get()) {
            return Some(known.clone());
        }
        let figures = self.value(allocatable, 2)?;
        let status = Value::object([("allocatable", figures)], &place(self.source, allocatable));
        Some(self.statuses.entry(allocatable.get()).or_insert(status).clone())
    }

    fn string(&mut self, raw: &'a RawValue) -> Option<Arc<str>> {
        let written = raw.get();
        if written.contains('\\') {
            return serde_json::from_str::<String>(written).ok().map(Into::into);
        }
        let text = written.get(1..written.len() - 1)?;
        Some(self.texts.entry(text).or_insert_with(|| text.into()).clone())
    }
}

/// The whole document. It sends each item on, and gives the list's kind.
struct List<'a>(Sender<Fields<'a>>);

impl<'de> Visitor<'de> for List<'de> {
    type Value = &'de str;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<&'de str, A::Error> {
        let (mut kind, mut items) = (None, Some(Items(self.0)));
        while let Some(key) = map.next_key()? {
            match key {
                "kind" => kind = Some(map.next_value()?),
                "items" => map.next_value_seed(
                    items.take().ok_or_else(|| Error::duplicate_field("items"))?,
                )?,
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        kind.filter(|_| items.is_none()).ok_or_else(|| Error::custom("not a list"))
    }
}

struct Items<'a>(Sender<Fields<'a>>);

impl<'de> DeserializeSeed<'de> for Items<'de> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Items<'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    /// A longer list is left unfinished, which is an error.
    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let mut found =
            std::iter::from_fn(|| items.next_element_seed(Object { unread: UNREAD }).transpose())
                .take(NODES + 1);
        found.try_for_each(|item| self.0.send(item?).map_err(Error::custom))
    }
}

/// A Node's status. It gives the key and the value of `allocatable`, if that is there.
struct Status;

impl<'de> DeserializeSeed<'de> for Status {
    type Value = Option<(&'de RawValue, &'de RawValue)>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Status {
    type Value = Option<(&'de RawValue, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut allocatable = None;
        while let Some(key) = map.next_key::<&RawValue>()? {
            if key.get() == ALLOCATABLE {
                allocatable = Some((key, map.next_value()?));
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok(allocatable)
    }
}

/// One object. serde_json scans a raw value twice, so what is not read is skipped here and never
/// taken as one.
struct Object {
    unread: &'static [&'static str],
}

impl<'de> DeserializeSeed<'de> for Object {
    type Value = Fields<'de>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Fields<'de>, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Object {
    type Value = Fields<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    /// A larger object is left unfinished, which is an error.
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Fields<'de>, A::Error> {
        let mut fields = Fields::new();
        while fields.len() < MOST_VALUES_PER_NODE
            && let Some(key) = map.next_key::<&RawValue>()?
        {
            if key.get() == STATUS && !self.unread.is_empty() {
                fields.extend(map.next_value_seed(Status)?);
            } else if self.unread.contains(&key.get()) {
                map.next_value::<IgnoredAny>()?;
            } else {
                fields.push((key, map.next_value()?));
            }
        }
        Ok(fields)
    }
}
