//! Replacements, which copy a field of one object into fields of others.

use std::path::Path;

use regex_lite::Regex;

use super::builder::{Builder, Stack};
use super::built::BUILD;
use super::field_spec;
use super::fields::{self, REPLACEMENT, is_set, listed, one_or_many, text};
use super::object::Object;
use super::target::{COST_OF_A_TARGET, Target};
use super::words::leads_to_placement;
use crate::base::source::limits::{NESTING, VALUES};
use crate::base::source::{Span, Step, Value, ValuePath};
use crate::languages::read::scalar;

const WHAT: &str = "a Kustomize replacement";
const DEFAULT_PATH: &str = "metadata.name";

/// The objects that one of `targets` is for.
struct Selection {
    select: Target,
    reject: Vec<Target>,
}

impl Selection {
    fn parse(target: &Value) -> Option<Self> {
        let reject = listed(target, "reject").map(Target::parse).collect::<Option<_>>()?;
        Some(Self { select: Target::parse(target.get("select")?)?, reject })
    }

    fn has(&self, object: &Object) -> bool {
        self.select.selects_by_any_name(object) && !self.reject.iter().any(|it| it.rejects(object))
    }
}

impl Builder<'_> {
    pub fn replacement(&mut self, entry: &Value, folder: &Path, stack: &mut Stack) {
        let Some(path) = entry.get("path") else { return self.replace(entry, stack) };
        let Some(documents) = self.documents(path, folder) else {
            return self.not_applied(WHAT, &entry.span, stack, &|_| true);
        };
        for written in documents.iter().flat_map(one_or_many) {
            let replacement = fields::respelled(written, &REPLACEMENT);
            self.hold_to(&REPLACEMENT, &replacement, stack);
            self.replace(&replacement, stack);
        }
    }

    fn replace(&mut self, replacement: &Value, stack: &mut Stack) {
        if !self.spend(stack.objects.len(), &replacement.span) {
            return;
        }
        let value = source_value(replacement, &stack.objects);
        for target in listed(replacement, "targets") {
            let mut paths: Vec<String> =
                listed(target, "fieldPaths").map(Value::partial_text).collect();
            if paths.is_empty() {
                paths.push(DEFAULT_PATH.to_owned());
            }
            for path in &paths {
                if self.spend(
                    (COST_OF_A_TARGET + stack.objects.len()) * (1 + target.weight() / 16),
                    &target.span,
                ) {
                    self.replace_at(path, value.as_ref(), target, stack);
                }
            }
        }
    }

    /// `value` is nothing if it is not known.
    fn replace_at(&mut self, path: &str, value: Option<&Value>, target: &Value, stack: &mut Stack) {
        let Some(selection) = Selection::parse(target) else {
            return self.not_applied(WHAT, &target.span, stack, &|_| true);
        };
        let is_done = value.is_some_and(|value| self.copy(value, target, &selection, path, stack));
        if leads_to_placement(path) && is_done {
            stack.doubt_charts(WHAT, &target.span);
        } else if leads_to_placement(path) {
            self.not_applied(WHAT, &target.span, stack, &|object| selection.has(object));
        } else if value.is_none() && !path.starts_with("metadata.") {
            // A chart or a later replacement may still look there.
            let message = "the source of a Kustomize replacement is not known";
            let unknown = Value::unresolved(message, BUILD, &target.span);
            self.copy(&unknown, target, &selection, path, stack);
        }
    }

    /// Returns whether every selected object took the value.
    fn copy(
        &mut self,
        value: &Value,
        target: &Value,
        selection: &Selection,
        path: &str,
        stack: &mut Stack,
    ) -> bool {
        let no_options = Value::null(&Span::default());
        let write = Write { value, options: target.get("options").unwrap_or(&no_options) };
        let steps = steps_of(path);
        let mut is_done = true;
        for object in stack.objects.iter_mut().filter(|object| selection.has(object)) {
            let new = write.at(Some(&object.value), &steps).filter(is_within_limits);
            let cost =
                new.as_ref().map_or(0, |new| new.weight().saturating_sub(object.value.weight()));
            match new {
                Some(new) if self.spend_of_the_job(20 * steps.len() + cost, &target.span) => {
                    object.has_patched_tolerations |= path.contains("tolerations");
                    object.change(new, &target.span);
                }
                _ => is_done = false,
            }
        }
        is_done
    }
}

fn is_within_limits(object: &Value) -> bool {
    object.weight() <= VALUES && object.depth() <= NESTING
}

/// Nothing, if it is not known, or if Kustomize would fail.
fn source_value(replacement: &Value, objects: &[Object]) -> Option<Value> {
    let Some(source) = replacement.get("source") else {
        return replacement.get("sourceValue").cloned();
    };
    let mut matching = objects.iter().filter(|object| is_the_source(source, object));
    let (Some(object), None) = (matching.next(), matching.next()) else { return None };
    let steps = steps_of(text(source, "fieldPath").as_deref().unwrap_or(DEFAULT_PATH));
    // `images` is not applied, and a Secret's content is not to be shown.
    if object.doubt.is_some()
        || object.kind() == "Secret" && steps[0] != "metadata"
        || steps.contains(&"image".to_owned())
    {
        return None;
    }
    let value = steps.iter().try_fold(&object.value, |holder, step| child(holder, step))?;
    if value.is_null() || value.has_a_gap() {
        return None;
    }
    let Some(delimiter) = text(source, "options.delimiter") else { return Some(value.clone()) };
    let index = source.at("options.index").map_or(Some(0), Value::as_integer)?;
    let whole = value.scalar_text()?;
    Some(Value::text(whole.split(&delimiter).nth(usize::try_from(index).ok()?)?, &value.span))
}

/// Unlike a target, a source has no patterns.
fn is_the_source(source: &Value, object: &Object) -> bool {
    let (group, version) = object.group_and_version();
    allows(source, "kind", object.kind())
        && allows(source, "group", group)
        && allows(source, "version", version)
        && object.names().any(|own| {
            allows(source, "name", &own.name) && allows(source, "namespace", &own.namespace)
        })
}

fn allows(source: &Value, field: &str, own: &str) -> bool {
    text(source, field).is_none_or(|wanted| wanted == own)
}

fn child<'a>(holder: &'a Value, step: &str) -> Option<&'a Value> {
    if !holder.is_list() {
        return holder.get(step);
    }
    match item_test(step) {
        Some((key, wanted)) => {
            holder.items().iter().find(|item| tested(item, key).as_deref() == Some(wanted))
        }
        None => holder.items().get(step.parse::<usize>().ok()?),
    }
}

/// `[name=main]` picks items of a list.
fn item_test(step: &str) -> Option<(&str, &str)> {
    step.strip_prefix('[')?.strip_suffix(']')?.split_once('=')
}

fn tested(item: &Value, key: &str) -> Option<String> {
    if key.is_empty() { item.scalar_text() } else { item.get(key)?.scalar_text() }
}

/// Brackets keep the dots in a key.
fn steps_of(path: &str) -> Vec<String> {
    let mut steps: Vec<String> = Vec::new();
    for piece in field_spec::split(path, '.') {
        match steps.last_mut() {
            Some(last) if last.starts_with('[') && !last.ends_with(']') => {
                *last += &format!(".{piece}")
            }
            _ => steps.push(piece),
        }
    }
    for step in steps.iter_mut().filter(|step| step.starts_with('[') && !step.contains('=')) {
        *step = step.trim_matches(['[', ']']).to_owned();
    }
    steps
}

struct Write<'a> {
    value: &'a Value,
    options: &'a Value,
}

impl Write<'_> {
    /// `old` with the value at `steps`. Nothing, if the path fails, or needs a new item of a list.
    fn at(&self, old: Option<&Value>, steps: &[String]) -> Option<Value> {
        if steps.len() > NESTING || (old.is_none() && !is_set(self.options, "create")) {
            return None;
        }
        let Some((step, rest)) = steps.split_first() else { return self.in_place_of(old) };
        let absent = Value::object::<&str>([], &self.value.span);
        let holder = old.unwrap_or(&absent);
        if holder.is_list() {
            return self.in_items(holder, step, rest);
        }
        let is_for_a_list =
            step == "*" || step.parse::<usize>().is_ok() || item_test(step).is_some();
        if is_for_a_list || !holder.is_map() {
            return None;
        }
        let new = self.at(Step::Key(step.clone()).of(holder), rest)?;
        Some(ValuePath::default().key(step).set(holder, new))
    }

    fn in_items(&self, list: &Value, step: &str, rest: &[String]) -> Option<Value> {
        let test = match item_test(step) {
            Some((key, pattern)) => Some((key, Regex::new(pattern).ok()?)),
            None => None,
        };
        let (mut items, mut has_written) = (list.items().to_vec(), false);
        for (index, item) in items.iter_mut().enumerate() {
            let is_picked = match &test {
                Some((key, pattern)) => tested(item, key).is_some_and(|own| pattern.is_match(&own)),
                None => step == "*" || step.parse() == Ok(index),
            };
            if is_picked && let Some(new) = self.at(Some(item), rest) {
                (*item, has_written) = (new, true);
            } else if is_picked && is_set(self.options, "create") {
                return None;
            }
        }
        has_written.then(|| Value::list(items, &list.span))
    }

    /// A string stays a string. Any other scalar takes the type that the new text has in YAML.
    fn in_place_of(&self, old: Option<&Value>) -> Option<Value> {
        if self.value.as_unknown().is_some() {
            return Some(self.value.clone());
        }
        let delimiter = text(self.options, "delimiter");
        if old.map_or(self.value.depth() > 0, |old| old.depth() > 0) {
            return delimiter.is_none().then(|| self.value.clone());
        }
        if old.is_some_and(Value::is_null) {
            return None;
        }
        let mut new = self.value.scalar_text()?;
        if let Some(delimiter) = delimiter {
            let whole = old.map_or(Some(String::new()), Value::scalar_text)?;
            let mut parts: Vec<&str> = whole.split(&delimiter).collect();
            let index = self.options.get("index").map_or(Some(0), Value::as_integer)?;
            match usize::try_from(index) {
                Ok(index) if index < parts.len() => parts[index] = &new,
                Ok(_) => parts.push(&new),
                Err(_) => parts.insert(0, &new),
            }
            new = parts.join(&delimiter);
        }
        if old.is_some_and(|old| old.as_str().is_some()) {
            return Some(Value::text(new, &self.value.span));
        }
        Some(Value::new(scalar::resolve(&new), &self.value.span))
    }
}
