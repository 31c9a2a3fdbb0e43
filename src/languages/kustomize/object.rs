//! An object on its way through the overlays, and how patches select it.

use regex_lite::Regex;

use crate::base::source::{Gap, Value, ValuePath};

/// Other objects refer to these by name. Kustomize rewrites both ends, and we rewrite neither.
const KEEP_THEIR_NAMES: [&str; 3] = ["ConfigMap", "PersistentVolume", "PersistentVolumeClaim"];

pub(super) struct Object {
    pub value: Value,
    /// The namespaces and names that it had before, the first one first.
    earlier: Vec<Name>,
    /// Something that was not applied, and may change its placement.
    pub doubt: Option<Gap>,
    pub has_patched_tolerations: bool,
}

#[derive(Clone, PartialEq)]
struct Name {
    namespace: String,
    name: String,
}

impl Name {
    fn of(object: &Value) -> Self {
        let text = |path: &str| {
            object.at(path).and_then(Value::scalar_text).filter(|text| !text.is_empty())
        };
        Self {
            namespace: text("metadata.namespace").unwrap_or_else(|| "default".to_owned()),
            name: text("metadata.name").unwrap_or_default(),
        }
    }
}

impl Object {
    pub fn new(value: Value) -> Self {
        Self { value, earlier: Vec::new(), doubt: None, has_patched_tolerations: false }
    }

    pub fn kind(&self) -> &str {
        self.value.str_at("kind").unwrap_or_default()
    }

    pub fn name(&self) -> String {
        Name::of(&self.value).name
    }

    /// Replaces the value, and remembers its name if that changes.
    pub fn replace(&mut self, value: Value) {
        let old = Name::of(&self.value);
        self.earlier.extend((Name::of(&value) != old).then_some(old));
        self.value = value;
    }

    /// The new text stands where the old did, since that is the object that a person would edit.
    pub fn set_metadata(&mut self, field: &str, text: &str) {
        let path = ValuePath::default().key("metadata").key(field);
        let place = &path.find(&self.value).unwrap_or(&self.value).span;
        self.replace(path.set(&self.value, Value::text(text, place)));
    }

    pub fn has_had_the_name(&self, name: &str) -> bool {
        self.name() == name || self.earlier.iter().any(|earlier| earlier.name == name)
    }

    /// Whether a patch with no target is for it.
    pub fn is_named_by(&self, patch: &Value) -> bool {
        let is_alike = ["apiVersion", "kind"]
            .iter()
            .all(|field| self.value.str_at(field) == patch.str_at(field));
        is_alike
            && (Name::of(&self.value) == Name::of(patch) || self.earlier.contains(&Name::of(patch)))
    }

    pub fn finish(mut self) -> Value {
        if let Some(first) =
            self.earlier.first().cloned().filter(|_| KEEP_THEIR_NAMES.contains(&self.kind()))
        {
            self.set_metadata("name", &first.name);
        }
        match &self.doubt {
            Some(gap) => in_doubt(&self.value, &gap.clone().into()),
            None => self.value,
        }
    }
}

/// The value with an unknown for the placement of each pod, and for the taints of a pool.
fn in_doubt(value: &Value, unknown: &Value) -> Value {
    value.rewrite(&mut |part| {
        let is_a_pod =
            ["containers", "tolerations", "nodeSelector"].iter().any(|field| part.has(field));
        let is_a_pool = part.has("requirements") || part.has("taints");
        let fields: &[&str] = match (is_a_pod, is_a_pool) {
            (true, _) => &["tolerations", "nodeSelector", "resources"],
            (false, true) => &["taints"],
            (false, false) => return None,
        };
        Some(fields.iter().fold(part.clone(), |map, field| {
            ValuePath::default().key(field).set(&map, unknown.clone())
        }))
    })
}

/// The `target` of a patch.
pub(super) struct Target<'a> {
    /// For the group, the version, the kind, the namespace and the name.
    patterns: [Option<Regex>; 5],
    written: &'a Value,
}

impl<'a> Target<'a> {
    /// Nothing, if it has a pattern or a selector of a form that is not read.
    pub fn parse(written: &'a Value) -> Option<Self> {
        let mut patterns = [const { None }; 5];
        for (pattern, field) in
            patterns.iter_mut().zip(["group", "version", "kind", "namespace", "name"])
        {
            if let Some(text) =
                written.get(field).and_then(Value::scalar_text).filter(|text| !text.is_empty())
            {
                *pattern = Some(Regex::new(&format!("^(?:{text})$")).ok()?);
            }
        }
        let target = Self { patterns, written };
        target.matches_selectors(written).map(|_| target)
    }

    pub fn selects(&self, object: &Object) -> bool {
        let [group, version, kind, namespace, name] = self.patterns.each_ref().map(|pattern| {
            move |text: &str| pattern.as_ref().is_none_or(|pattern| pattern.is_match(text))
        });
        let api = object.value.str_at("apiVersion").unwrap_or_default();
        let api = api.split_once('/').unwrap_or(("", api));
        let now = Name::of(&object.value);
        let first = object.earlier.first().unwrap_or(&now);
        group(api.0)
            && version(api.1)
            && kind(object.kind())
            && (namespace(&first.namespace) || namespace(&now.namespace))
            && (name(&first.name) || name(&now.name))
            && self.matches_selectors(&object.value) == Some(true)
    }

    fn matches_selectors(&self, object: &Value) -> Option<bool> {
        let mut all_hold = true;
        for (field, path) in
            [("labelSelector", "metadata.labels"), ("annotationSelector", "metadata.annotations")]
        {
            let value_of = |key: &str| object.at(path)?.get(key.trim())?.scalar_text();
            for test in tests_of(self.written.str_at(field).unwrap_or_default()) {
                all_hold &= holds(test, &value_of)?;
            }
        }
        Some(all_hold)
    }
}

/// Splits a selector at the commas that stand outside brackets.
fn tests_of(selector: &str) -> impl Iterator<Item = &str> {
    let mut is_inside = false;
    let is_a_separator = move |character: char| {
        is_inside = (is_inside || character == '(') && character != ')';
        character == ',' && !is_inside
    };
    selector.split(is_a_separator).map(str::trim).filter(|test| !test.is_empty())
}

fn holds(test: &str, value_of: &dyn Fn(&str) -> Option<String>) -> Option<bool> {
    let is_among = |key: &str, values: &str| {
        value_of(key).is_some_and(|own| values.split(',').any(|value| value.trim() == own))
    };
    if let Some((head, values)) = test.strip_suffix(')').and_then(|test| test.split_once('(')) {
        return match head.trim().rsplit_once(' ')? {
            (key, "in") => Some(is_among(key, values)),
            (key, "notin") => Some(!is_among(key, values)),
            _ => None,
        };
    }
    if let Some((key, value)) = test.split_once("!=") {
        return Some(!is_among(key, value));
    }
    match (test.split_once('='), test.strip_prefix('!')) {
        _ if test.contains(['<', '>']) => None,
        (Some((key, value)), _) => Some(is_among(key, value.trim_start_matches('='))),
        (None, Some(key)) => Some(value_of(key).is_none()),
        (None, None) => Some(value_of(test).is_some()),
    }
}
