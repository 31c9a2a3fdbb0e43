//! How a patch or a replacement selects its objects.

use regex_lite::Regex;

use super::fields::text;
use super::object::Object;
use crate::base::source::Value;

/// What it takes to compile the patterns of a target, in steps.
pub(super) const COST_OF_A_TARGET: usize = 100;

/// The `target` of a patch.
pub(super) struct Target {
    /// For the group, the version, the kind, the namespace and the name.
    patterns: [Option<Regex>; 5],
    labels: String,
    annotations: String,
}

impl Target {
    /// Nothing, if it has a pattern or a selector of a form that is not read.
    pub fn parse(written: &Value) -> Option<Self> {
        let mut patterns = [const { None }; 5];
        let fields = ["group", "version", "kind", "namespace", "name"];
        for (pattern, field) in patterns.iter_mut().zip(fields) {
            if let Some(text) = text(written, field) {
                *pattern = Some(Regex::new(&format!("^(?:{text})$")).ok()?);
            }
        }
        let labels = text(written, "labelSelector").unwrap_or_default();
        let annotations = text(written, "annotationSelector").unwrap_or_default();
        for test in tests_of(&labels).chain(tests_of(&annotations)) {
            holds(test, &|_| None)?;
        }
        Some(Self { patterns, labels, annotations })
    }

    /// As for a patch, which knows an object by its first name and by its present one.
    pub fn selects(&self, object: &Object) -> bool {
        let (first, now) = (object.first_name(), object.present_name());
        let [.., namespace, name] = &self.patterns;
        self.matches_type(object)
            && (matches(namespace, &first.namespace) || matches(namespace, &now.namespace))
            && (matches(name, &first.name) || matches(name, &now.name))
            && self.matches_selectors(object)
    }

    /// As for a replacement, which knows an object by every name that it has had.
    pub fn selects_by_any_name(&self, object: &Object) -> bool {
        self.matches_any_name(object) && self.matches_selectors(object)
    }

    /// Under `reject`, the names and the selectors each count by themselves.
    pub fn rejects(&self, object: &Object) -> bool {
        let has_patterns = self.patterns.iter().any(Option::is_some);
        let has_selectors = !self.labels.is_empty() || !self.annotations.is_empty();
        (has_patterns && self.matches_any_name(object))
            || (has_selectors && self.matches_selectors(object))
    }

    fn matches_any_name(&self, object: &Object) -> bool {
        let [.., namespace, name] = &self.patterns;
        self.matches_type(object)
            && object
                .names()
                .any(|own| matches(namespace, &own.namespace) && matches(name, &own.name))
    }

    fn matches_type(&self, object: &Object) -> bool {
        let [group, version, kind, ..] = &self.patterns;
        let (own_group, own_version) = object.group_and_version();
        matches(kind, object.kind()) && matches(group, own_group) && matches(version, own_version)
    }

    fn matches_selectors(&self, object: &Object) -> bool {
        all_hold(&self.labels, object.value.at("metadata.labels"))
            && all_hold(&self.annotations, object.value.at("metadata.annotations"))
    }
}

fn matches(pattern: &Option<Regex>, text: &str) -> bool {
    pattern.as_ref().is_none_or(|pattern| pattern.is_match(text))
}

fn all_hold(selector: &str, pairs: Option<&Value>) -> bool {
    tests_of(selector)
        .all(|test| holds(test, &|key| pairs?.get(key.trim())?.scalar_text()) == Some(true))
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
