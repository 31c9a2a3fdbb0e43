//! JSON patches, by RFC 6902.

use crate::base::source::Value;
use crate::base::source::limits::{NESTING, VALUES};

/// Nothing, if an operation fails or makes the object pass a limit.
pub(super) fn apply(object: &Value, operations: &[Value]) -> Option<Value> {
    operations.iter().try_fold(object.clone(), |object, operation| {
        operate(&object, operation)
            .filter(|result| result.weight() <= VALUES && result.depth() <= NESTING)
    })
}

fn operate(object: &Value, operation: &Value) -> Option<Value> {
    let path = pointer(operation.str_at("path")?)?;
    let value = || Some(operation.entry("value")?.value.clone());
    let from = || pointer(operation.str_at("from")?);
    match operation.str_at("op")? {
        "add" => change(object, &path, Change::Add(value()?)),
        "replace" => change(object, &path, Change::Replace(value()?)),
        "remove" => change(object, &path, Change::Remove),
        "copy" => change(object, &path, Change::Add(find(object, &from()?)?.clone())),
        "move" => {
            let moved = find(object, &from()?)?.clone();
            change(&change(object, &from()?, Change::Remove)?, &path, Change::Add(moved))
        }
        "test" => (find(object, &path)?.to_json() == value()?.to_json()).then(|| object.clone()),
        _ => None,
    }
}

fn pointer(text: &str) -> Option<Vec<String>> {
    let steps = text.strip_prefix('/')?.split('/');
    Some(steps.map(|step| step.replace("~1", "/").replace("~0", "~")).collect())
}

fn child<'a>(parent: &'a Value, step: &str) -> Option<&'a Value> {
    if parent.is_list() {
        parent.items().get(step.parse::<usize>().ok()?)
    } else {
        Some(&parent.entry(step)?.value)
    }
}

fn find<'a>(root: &'a Value, path: &[String]) -> Option<&'a Value> {
    path.iter().try_fold(root, |parent, step| child(parent, step))
}

enum Change {
    Add(Value),
    /// Unlike the RFC, Kustomize lets it add a key that a map lacks.
    Replace(Value),
    Remove,
}

fn change(parent: &Value, path: &[String], wanted: Change) -> Option<Value> {
    let (step, rest) = path.split_first()?;
    let wanted = if rest.is_empty() {
        wanted
    } else {
        Change::Replace(change(child(parent, step)?, rest, wanted)?)
    };
    if let Some(mut entries) = parent.entries().cloned() {
        match wanted {
            Change::Add(value) | Change::Replace(value) => {
                drop(entries.insert(step.as_str().into(), value.into()))
            }
            Change::Remove => drop(entries.shift_remove(step.as_str())?),
        }
        return Some(Value::map(entries, &parent.span));
    }
    let mut items = parent.is_list().then(|| parent.items().to_vec())?;
    let index = if step == "-" { items.len() } else { step.parse().ok()? };
    match wanted {
        Change::Add(value) if index <= items.len() => items.insert(index, value),
        Change::Replace(value) if index < items.len() => items[index] = value,
        Change::Remove if index < items.len() => drop(items.remove(index)),
        _ => return None,
    }
    Some(Value::list(items, &parent.span))
}
