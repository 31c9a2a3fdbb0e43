//! The value tree. Every node remembers where it was written, and "unknown" is a node like any
//! other.

use std::sync::Arc;

use indexmap::IndexMap;

use super::limits::BYTES_PER_VALUE;
use super::{Span, Unknown};

/// Cheap to clone: collections and text are shared.
#[derive(Clone, Debug)]
pub(crate) struct Value {
    pub data: Data,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Data {
    /// In Terraform it may have a type.
    Null(Option<Specimen>),
    Bool(bool),
    Number(f64),
    Text(Arc<str>),
    List(Arc<Collection<Vec<Value>>>),
    Map(Arc<Collection<Entries>>),
    Unknown(Arc<Unknown>),
}

/// Stands for a Terraform type: it is some value of that type.
pub(crate) type Specimen = Arc<Value>;

pub(crate) type Entries = IndexMap<Arc<str>, Entry, foldhash::fast::RandomState>;

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key_span: Span,
    pub value: Value,
}

impl From<Value> for Entry {
    fn from(value: Value) -> Self {
        Self { key_span: value.span.clone(), value }
    }
}

/// Size, depth and gaps are summed on construction, so a tree that shares its branches is measured
/// without a walk.
#[derive(Debug)]
pub(crate) struct Collection<T> {
    items: T,
    flavor: Flavor,
    /// The type of the elements that an empty one would hold.
    element: Option<Specimen>,
    measure: Measure,
}

#[derive(Clone, Copy, Debug)]
struct Measure {
    weight: usize,
    depth: usize,
    has_a_gap: bool,
}

/// Distinctions that only Terraform's type system makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flavor {
    /// A tuple or an object.
    Plain,
    /// A list or a map: one type for all elements.
    Uniform,
    Set,
    /// A resource: a missing key is unknown, not absent.
    Open,
}

impl Value {
    pub fn new(data: Data, span: &Span) -> Self {
        Self { data, span: span.clone() }
    }

    pub fn null(span: &Span) -> Self {
        Self::new(Data::Null(None), span)
    }

    pub fn text(text: impl Into<Arc<str>>, span: &Span) -> Self {
        Self::new(Data::Text(text.into()), span)
    }

    pub fn list(items: Vec<Value>, span: &Span) -> Self {
        Self::list_of(Flavor::Plain, items, span)
    }

    pub fn list_of(flavor: Flavor, items: Vec<Value>, span: &Span) -> Self {
        let measure = Measure::of(items.iter());
        Self::new(Data::List(Arc::new(Collection { items, flavor, element: None, measure })), span)
    }

    pub fn map(items: Entries, span: &Span) -> Self {
        Self::map_of(Flavor::Plain, items, span)
    }

    pub fn map_of(flavor: Flavor, items: Entries, span: &Span) -> Self {
        let measure = Measure::of(items.values().map(|entry| &entry.value));
        Self::new(Data::Map(Arc::new(Collection { items, flavor, element: None, measure })), span)
    }

    /// The same null, unknown or empty collection, with the type of itself or of its elements.
    pub fn with_specimen(&self, specimen: Self) -> Self {
        let element = Some(Arc::new(specimen));
        let (flavor, measure) = (self.flavor(), Measure::EMPTY);
        let data = match &self.data {
            Data::Null(_) => Data::Null(element),
            Data::Unknown(unknown) => {
                Data::Unknown(Arc::new(Unknown { specimen: element, ..Unknown::clone(unknown) }))
            }
            Data::List(_) if self.is_empty() => {
                Data::List(Arc::new(Collection { items: Vec::new(), flavor, element, measure }))
            }
            Data::Map(_) if self.is_empty() => Data::Map(Arc::new(Collection {
                items: Entries::default(),
                flavor,
                element,
                measure,
            })),
            other => other.clone(),
        };
        Self::new(data, &self.span)
    }

    /// Where a list or a map is stored. The aliases of one anchor have the same address.
    pub fn address(&self) -> Option<usize> {
        match &self.data {
            Data::List(list) => Some(Arc::as_ptr(list).addr()),
            Data::Map(map) => Some(Arc::as_ptr(map).addr()),
            _ => None,
        }
    }

    pub fn specimen(&self) -> Option<&Self> {
        match &self.data {
            Data::Null(specimen) => specimen.as_deref(),
            Data::Unknown(unknown) => unknown.specimen.as_deref(),
            Data::List(list) => list.element.as_deref(),
            Data::Map(map) => map.element.as_deref(),
            _ => None,
        }
    }

    pub fn object<K: Into<Arc<str>>>(
        pairs: impl IntoIterator<Item = (K, Value)>,
        span: &Span,
    ) -> Self {
        Self::map(pairs.into_iter().map(|(key, value)| (key.into(), value.into())).collect(), span)
    }

    pub fn from_json(json: &serde_json::Value, span: &Span) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::Null => Self::null(span),
            Json::Bool(flag) => Self::new(Data::Bool(*flag), span),
            Json::Number(number) => {
                Self::new(Data::Number(number.as_f64().unwrap_or(f64::NAN)), span)
            }
            Json::String(text) => Self::text(text.as_str(), span),
            Json::Array(items) => {
                Self::list(items.iter().map(|item| Self::from_json(item, span)).collect(), span)
            }
            Json::Object(map) => {
                Self::object(map.iter().map(|(k, v)| (k.as_str(), Self::from_json(v, span))), span)
            }
        }
    }

    /// An unknown becomes null: callers that care look for one first.
    pub fn to_json(&self) -> serde_json::Value {
        match &self.data {
            Data::Null(_) | Data::Unknown(_) => serde_json::Value::Null,
            Data::Bool(flag) => (*flag).into(),
            Data::Number(number) => self.as_integer().map_or_else(|| (*number).into(), Into::into),
            Data::Text(text) => (**text).into(),
            Data::List(_) => self.items().iter().map(Self::to_json).collect(),
            Data::Map(_) => self.fields().map(|(key, value)| (key, value.to_json())).collect(),
        }
    }

    /// How many values a full walk would visit; long text counts by its length.
    pub fn weight(&self) -> usize {
        match &self.data {
            Data::List(list) => list.measure.weight,
            Data::Map(map) => map.measure.weight,
            Data::Text(text) => 1 + text.len() / BYTES_PER_VALUE,
            Data::Unknown(unknown) => unknown.known_part.as_ref().map_or(1, Self::weight),
            _ => 1,
        }
    }

    pub fn depth(&self) -> usize {
        match &self.data {
            Data::List(list) => list.measure.depth,
            Data::Map(map) => map.measure.depth,
            _ => 0,
        }
    }

    /// Whether it is an unknown, or holds one at any depth.
    pub fn has_a_gap(&self) -> bool {
        match &self.data {
            Data::List(list) => list.measure.has_a_gap,
            Data::Map(map) => map.measure.has_a_gap,
            data => matches!(data, Data::Unknown(_)),
        }
    }

    pub fn flavor(&self) -> Flavor {
        match &self.data {
            Data::List(list) => list.flavor,
            Data::Map(map) => map.flavor,
            _ => Flavor::Plain,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.data, Data::Null(_))
    }

    pub fn is_true(&self) -> bool {
        matches!(self.data, Data::Bool(true))
    }

    pub fn is_map(&self) -> bool {
        matches!(self.data, Data::Map(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.data, Data::List(_))
    }

    /// Null, or text or a collection with nothing in it.
    pub fn is_empty(&self) -> bool {
        match &self.data {
            Data::Null(_) => true,
            Data::Text(text) => text.is_empty(),
            Data::List(list) => list.items.is_empty(),
            Data::Map(map) => map.items.is_empty(),
            _ => false,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match &self.data {
            Data::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_integer(&self) -> Option<i64> {
        match self.data {
            Data::Number(number) if number.fract() == 0.0 && number.abs() <= i64::MAX as f64 => {
                Some(number as i64)
            }
            _ => None,
        }
    }

    /// Text, or a boolean or number as text.
    pub fn scalar_text(&self) -> Option<String> {
        match &self.data {
            Data::Text(text) => Some(text.to_string()),
            Data::Bool(flag) => Some(flag.to_string()),
            Data::Number(number) => Some(number_text(*number)),
            _ => None,
        }
    }

    pub fn as_unknown(&self) -> Option<&Arc<Unknown>> {
        match &self.data {
            Data::Unknown(unknown) => Some(unknown),
            _ => None,
        }
    }

    /// The elements of a list; none for anything else.
    pub fn items(&self) -> &[Value] {
        match &self.data {
            Data::List(list) => &list.items,
            _ => &[],
        }
    }

    /// The elements of a list. An unknown stands for those that it hides.
    pub fn members(&self) -> &[Value] {
        if self.as_unknown().is_some() { std::slice::from_ref(self) } else { self.items() }
    }

    pub fn entries(&self) -> Option<&Entries> {
        match &self.data {
            Data::Map(map) => Some(&map.items),
            _ => None,
        }
    }

    /// The pairs of a map, nulls included; none for anything else.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.entries().into_iter().flatten().map(|(key, entry)| (&**key, &entry.value))
    }

    /// The elements of a list, or the values of a map.
    pub fn children(&self) -> impl Iterator<Item = &Value> {
        self.items().iter().chain(self.fields().map(|(_, value)| value))
    }

    /// The first value, at any depth, that passes `test`.
    pub fn search(&self, test: &impl Fn(&Value) -> bool) -> Option<&Value> {
        if test(self) { Some(self) } else { self.children().find_map(|child| child.search(test)) }
    }

    /// A copy in which each value that `replace` answers for is replaced. Replacements are not
    /// looked into.
    pub fn rewrite(&self, replace: &mut impl FnMut(&Value) -> Option<Value>) -> Value {
        replace(self).unwrap_or_else(|| match &self.data {
            Data::List(list) => Self::list_of(
                list.flavor,
                list.items.iter().map(|item| item.rewrite(replace)).collect(),
                &self.span,
            ),
            Data::Map(map) => {
                let mut entries = map.items.clone();
                entries.values_mut().for_each(|entry| entry.value = entry.value.rewrite(replace));
                Self::map_of(map.flavor, entries, &self.span)
            }
            _ => self.clone(),
        })
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries()?.get(key)
    }

    pub fn has(&self, key: &str) -> bool {
        self.entry(key).is_some()
    }

    /// A field that is present and not null. Any field of an unknown is that unknown, so it is
    /// never taken for absent.
    pub fn get(&self, key: &str) -> Option<&Value> {
        match self.data {
            Data::Unknown(_) => Some(self),
            _ => self.entry(key).map(|entry| &entry.value).filter(|value| !value.is_null()),
        }
    }

    /// [`Self::get`] along a dotted path.
    pub fn at(&self, path: &str) -> Option<&Value> {
        path.split('.').filter(|key| !key.is_empty()).try_fold(self, Self::get)
    }

    /// The [`Self::members`] of the list at a dotted path.
    pub fn members_at(&self, path: &str) -> &[Value] {
        self.at(path).map_or(&[], Self::members)
    }

    /// Text that tells what sort of thing this is. If it is unknown the thing is not recognized,
    /// and so is left unread. Never for a setting.
    pub fn mark_at(&self, path: &str) -> Option<&str> {
        self.at(path)?.as_str()
    }

    /// What a thing is called, for a caller that has a stand-in. Never for a setting.
    pub fn name_at(&self, path: &str) -> Option<&str> {
        self.at(path)?.as_str()
    }

    /// The mark of a Kubernetes object.
    pub fn kind(&self) -> Option<&str> {
        self.get("kind")?.as_str()
    }

    pub fn api_version(&self) -> Option<&str> {
        self.get("apiVersion")?.as_str()
    }

    /// The places that hold all of it. A patch, a later layer or a variable puts a part elsewhere.
    pub fn places(&self) -> Vec<Span> {
        let mut places = Vec::new();
        self.add_places(&Span::default(), &mut places);
        places
    }

    fn add_places(&self, covered: &Span, places: &mut Vec<Span>) {
        let is_new = self.span.file().is_some() && !covered.contains(&self.span);
        if is_new && places.last().is_none_or(|last| last.sort_key() != self.span.sort_key()) {
            places.push(self.span.clone());
        }
        let covered = if is_new { &self.span } else { covered };
        for item in self.items() {
            item.add_places(covered, places);
        }
        for entry in self.entries().into_iter().flat_map(|entries| entries.values()) {
            match entry.key_span.through(&entry.value.span) {
                Some(whole) if !covered.contains(&whole) => {
                    places.push(whole.clone());
                    entry.value.add_places(&whole, places);
                }
                _ => entry.value.add_places(covered, places),
            }
        }
    }

    /// Takes an unknown for absent, so tests/it/accessors.rs keeps it from readers of placement.
    pub fn str_at(&self, path: &str) -> Option<&str> {
        self.at(path)?.as_str()
    }

    /// Takes an unknown for an empty list, and is kept from them too.
    pub fn items_at(&self, path: &str) -> &[Value] {
        self.at(path).map_or(&[], Self::items)
    }

    /// The kind of value, with its article, for messages.
    pub fn kind_name(&self) -> &'static str {
        match self.data {
            Data::Null(_) => "null",
            Data::Bool(_) => "a boolean",
            Data::Number(_) => "a number",
            Data::Text(_) => "a string",
            Data::List(_) => "a list",
            Data::Map(_) => "a map",
            Data::Unknown(_) => "unknown",
        }
    }
}

impl Measure {
    const EMPTY: Self = Self { weight: 1, depth: 1, has_a_gap: false };

    fn of<'a>(children: impl Iterator<Item = &'a Value>) -> Self {
        children.fold(Self::EMPTY, |sum, child| Self {
            weight: sum.weight.saturating_add(child.weight()),
            depth: sum.depth.max(child.depth() + 1),
            has_a_gap: sum.has_a_gap || child.has_a_gap(),
        })
    }
}

/// Rounds fractions to 15 digits, which hides binary noise: `0.1 + 0.2` is `0.3`, as in Terraform.
pub(crate) fn number_text(number: f64) -> String {
    if number.fract() == 0.0 {
        return (number + 0.0).to_string();
    }
    format!("{number:.14e}").parse().unwrap_or(number).to_string()
}
