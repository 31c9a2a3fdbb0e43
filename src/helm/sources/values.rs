//! The ways in which all sources give values, as layers.

use std::path::PathBuf;

use super::Context;
use crate::base::findings::wording::quote;
use crate::base::findings::{Concern, Start, Unread};
use crate::base::source::{Cause, Gap, Span, Unknown, Value, ValuePath};
use crate::helm::set;
use crate::helm::spec::{HelmRelease, Layer, Typing};
use crate::languages::read;

pub(super) const LIVE_PODS: &str =
    "check what runs: kubectl get pods -A -o json | taintconv check POOLS -";

/// What makes a path a pattern.
pub(super) const WILDCARDS: [char; 3] = ['*', '?', '['];

pub(super) fn gap(message: impl Into<String>, place: &Span) -> Gap {
    Unknown::gap(Cause::Unresolved, message, LIVE_PODS, place)
}

/// The gap for a value that is of no use: its own, if it is unknown.
pub(super) fn unusable(value: &Value, what: &str) -> Gap {
    match value.as_unknown() {
        Some(own) => own.clone(),
        None => gap(format!("{what} cannot be {}", value.kind_name()), &value.span),
    }
}

/// A name, a namespace or a version: text that decides nothing by its absence.
pub(super) fn label(holder: &Value, path: &str) -> Option<String> {
    holder.at(path)?.scalar_text()
}

/// A switch that is off unless it is known to be on.
pub(super) fn is_on(holder: &Value, path: &str) -> bool {
    holder.at(path).is_some_and(Value::is_true)
}

/// What a chart's path or address ends in.
pub(super) fn last_part(path: &str) -> &str {
    path.trim_end_matches('/').rsplit('/').next().unwrap_or_default()
}

/// The folders before the first wildcard, and the rest.
pub(super) fn split_pattern(pattern: &str) -> (&str, &str) {
    let plain = &pattern[..pattern.find(WILDCARDS).unwrap_or(pattern.len())];
    pattern.split_at(plain.rfind('/').map_or(0, |at| at + 1))
}

/// The entries of a list. Anything else stands for itself, so that its reader refuses it.
pub(super) fn entries<'a>(holder: &'a Value, path: &str) -> &'a [Value] {
    match holder.at(path) {
        Some(list) if list.is_list() => list.items(),
        Some(other) => std::slice::from_ref(other),
        None => &[],
    }
}

/// A release that goes by the name of a Kubernetes object, with no chart and no values yet.
pub(super) fn release_named_after(object: &Value, stand_in: &str) -> HelmRelease {
    HelmRelease {
        name: Some(label(object, "metadata.name").unwrap_or_else(|| stand_in.to_owned())),
        declared_at: Some(object.at("metadata.name").unwrap_or(object).span.clone()),
        ..HelmRelease::new()
    }
}

/// For a release whose values are a map at `path` below `holder`.
pub(super) fn home(holder: &Value, path: &str) -> Option<(Start, ValuePath)> {
    let (deepest, rest) = ValuePath::default().join(path).deepest_in(holder);
    Some((Start::Place(deepest.span.clone()), rest))
}

/// A map of values, or YAML text that holds some.
pub(super) fn inline(values: &Value, context: &Context) -> Vec<Layer> {
    if values.is_empty() {
        return Vec::new();
    }
    match read::nested::documents(values, context.files.budget()) {
        Some(documents) if documents.iter().all(Value::is_map) => {
            documents.into_iter().map(Layer::Inline).collect()
        }
        _ => vec![Layer::HiddenValues(match values.as_unknown() {
            Some(own) => own.clone(),
            None => gap("these values are not plain YAML", &values.span),
        })],
    }
}

/// The file that `name` names, which was `found` or not.
pub(super) fn file(name: &Value, found: Option<PathBuf>) -> Layer {
    match (found, name.as_str()) {
        (Some(path), _) => Layer::file(path, Some(&name.span)),
        (None, Some(path)) => {
            let message = format!("the values in {} are not at hand", quote(path));
            Layer::HiddenValues(Unknown::gap(
                Cause::Unresolved,
                message,
                "add their file to the repository",
                &name.span,
            ))
        }
        (None, None) => Layer::HiddenValues(unusable(name, "the name of a values file")),
    }
}

/// A Secret is never in the files as plain text.
pub(super) fn secret(name: &Value) -> Layer {
    let Some(text) = name.as_str() else {
        return Layer::HiddenValues(unusable(name, "a Secret's name"));
    };
    let remedy = "if these values set no tolerations, selectors or affinity, ignore this finding with a reason";
    let unread = Unread::new(Concern::Pods, "a release's values in a Secret", &name.span, remedy);
    let message = format!("the values in the Secret {} may set anything", quote(text));
    let remedy = "if they place no pods, ignore the rule `unread` here, with that reason";
    Layer::Sealed(
        Unknown::gap(Cause::Unresolved, message, remedy, &name.span),
        unread.named(quote(text)),
    )
}

/// An entry with a `name` and a `value`, as for `--set`.
pub(super) fn set_entry(entry: &Value, typing: Typing) -> Vec<Layer> {
    let Some(name) = entry.get("name") else {
        return vec![Layer::HiddenValues(gap("this entry has no name", &entry.span))];
    };
    let empty = Value::text("", &entry.span);
    assignment(name, entry.get("value").unwrap_or(&empty), typing)
}

/// `PATH=VALUE`, where an unknown value hides only what stands at the path.
pub(super) fn assignment(path: &Value, value: &Value, typing: Typing) -> Vec<Layer> {
    let Some(written) = path.as_str() else {
        return vec![Layer::HiddenValues(unusable(path, "a path"))];
    };
    let text = value.scalar_text();
    let flag = format!("{written}={}", text.as_deref().unwrap_or_default());
    // Helm takes what follows a comma for a further assignment. Text that is none stays whole here.
    let escaped = || set::parse(&flag.replace(',', "\\,"), typing);
    let Ok(assignments) = set::parse(&flag, typing).or_else(|_| escaped()) else {
        return vec![Layer::HiddenValues(gap(
            format!("{} is no path that Helm takes", quote(written)),
            &path.span,
        ))];
    };
    let mut layers = Vec::new();
    for (path, parsed) in assignments {
        let in_place = if text.is_some() { placed_at(&parsed, &value.span) } else { value.clone() };
        layers.push(Layer::Assignment(path, in_place));
    }
    layers
}

/// The value with every part of it at one place.
pub(super) fn placed_at(value: &Value, place: &Span) -> Value {
    if value.is_list() {
        Value::list(value.items().iter().map(|item| placed_at(item, place)).collect(), place)
    } else {
        Value::new(value.data.clone(), place)
    }
}
