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
    let path = pointer(operation.get("path")?.as_str()?)?;
    let value = || Some(operation.entry("value")?.value.clone());
    let from = || pointer(operation.get("from")?.as_str()?);
    match operation.get("op")?.as_str()? {
        "add" => perform(object, &path, Operation::Add(value()?)),
        "replace" => perform(object, &path, Operation::Replace(value()?)),
        "remove" => perform(object, &path, Operation::Remove),
        "copy" => perform(object, &path, Operation::Add(find(object, &from()?)?.clone())),
        "move" => {
            let moved = find(object, &from()?)?.clone();
            perform(&perform(object, &from()?, Operation::Remove)?, &path, Operation::Add(moved))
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

enum Operation {
    Add(Value),
    /// Unlike the RFC, Kustomize lets it add a key that a map lacks.
    Replace(Value),
    Remove,
}

fn perform(parent: &Value, path: &[String], wanted: Operation) -> Option<Value> {
    let (step, rest) = path.split_first()?;
    let wanted = if rest.is_empty() {
        wanted
    } else {
        Operation::Replace(perform(child(parent, step)?, rest, wanted)?)
    };
    if let Some(mut entries) = parent.entries().cloned() {
        match wanted {
            Operation::Add(value) | Operation::Replace(value) => {
                drop(entries.insert(step.as_str().into(), value.into()))
            }
            Operation::Remove => drop(entries.shift_remove(step.as_str())?),
        }
        return Some(Value::map(entries, &parent.span));
    }
    let mut items = parent.is_list().then(|| parent.items().to_vec())?;
    let index = if step == "-" { items.len() } else { step.parse().ok()? };
    match wanted {
        Operation::Add(value) if index <= items.len() => items.insert(index, value),
        Operation::Replace(value) if index < items.len() => items[index] = value,
        Operation::Remove if index < items.len() => drop(items.remove(index)),
        _ => return None,
    }
    Some(Value::list(items, &parent.span))
}
