//! The resources of Terraform's kubernetes provider, as the manifests that it makes of them.

use std::sync::Arc;

use crate::base::model::WorkloadKind;
use crate::base::source::{Block, Data, Entry, Value, ValuePath};
use crate::formats::kubernetes;

/// Blocks that repeat, and the list that each makes.
const LISTS: [(&str, &str); 9] = [
    ("limit", "limits"),
    ("container", "containers"),
    ("init_container", "initContainers"),
    ("toleration", "tolerations"),
    ("volume", "volumes"),
    ("node_selector_term", "nodeSelectorTerms"),
    ("match_expressions", "matchExpressions"),
    ("match_fields", "matchFields"),
    (
        "preferred_during_scheduling_ignored_during_execution",
        "preferredDuringSchedulingIgnoredDuringExecution",
    ),
];
/// Maps whose keys are the user's own.
const FREE_MAPS: [&str; 10] = [
    "labels",
    "annotations",
    "node_selector",
    "match_labels",
    "requests",
    "limits",
    "default",
    "default_request",
    "min",
    "max",
];

/// The kind of object that a resource makes, if that bears on pods.
pub(super) fn kind_of(resource_type: &str) -> Option<&'static str> {
    if let Some(kind) = kubernetes::companion_made_by(resource_type) {
        return Some(kind);
    }
    let name = resource_type.strip_prefix("kubernetes_")?.trim_end_matches("_v1");
    let kind =
        if name == "daemonset" { "DaemonSet".to_owned() } else { camel_case(&format!("_{name}")) };
    WorkloadKind::named(&kind).map(WorkloadKind::name)
}

pub(super) fn manifest(kind: &str, block: &Block) -> Value {
    let top = ValuePath::default();
    let mut object = top.key("kind").set(&converted(&block.values), Value::text(kind, &block.span));
    if object.name_at("metadata.name").is_none() {
        object = with_a_stand_in_name(&object, block);
    }
    with_text_where_due(&object)
}

/// The address is shown for it. Whatever is unknown of its name and namespace stays so.
fn with_a_stand_in_name(object: &Value, block: &Block) -> Value {
    let address = Value::text(block.address.as_str(), &block.span);
    let mut metadata = vec![("generateName", address)];
    for name in ["name", "namespace"] {
        metadata.extend(object.at(&format!("metadata.{name}")).map(|value| (name, value.clone())));
    }
    ValuePath::default().key("metadata").set(object, Value::object(metadata, &block.span))
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |done, word| {
        done + &word
            .chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(word.chars().skip(1))
            .collect::<String>()
    })
}

fn converted(body: &Value) -> Value {
    let Some(entries) = body.entries() else { return body.clone() };
    let entry = |(name, entry): (&Arc<str>, &Entry)| {
        let (name, value) = (&**name, &entry.value);
        let list = LISTS.iter().find(|(block, _)| *block == name);
        let is_block = |item: &Value| item.is_map() || item.as_unknown().is_some();
        let value = match (list, value.items()) {
            _ if FREE_MAPS.contains(&name) && !value.is_list() => value.clone(),
            (Some(_), _) if value.is_map() => Value::list(vec![converted(value)], &value.span),
            (Some(_), items) if value.is_list() => {
                Value::list(items.iter().map(converted).collect(), &value.span)
            }
            (None, [first, ..]) if is_block(first) && name != "values" => converted(first),
            (None, []) if value.is_list() && name != "values" => Value::null(&value.span),
            // The provider takes these numbers as text too.
            _ if matches!(name, "replicas" | "toleration_seconds") => as_number(value),
            _ => converted(value),
        };
        (
            list.map_or_else(|| camel_case(name), |(_, plural)| (*plural).to_owned()).into(),
            Entry { value, ..entry.clone() },
        )
    };
    Value::map(
        entries.iter().filter(|(_, entry)| !entry.value.is_null()).map(entry).collect(),
        &body.span,
    )
}

fn as_number(value: &Value) -> Value {
    match value.as_str().map(str::parse) {
        Some(Ok(number)) => Value::new(Data::Number(number), &value.span),
        Some(Err(_)) if value.is_empty() => Value::null(&value.span),
        _ => value.clone(),
    }
}

/// Terraform makes text of a number or a boolean where the API wants text.
pub(super) fn with_text_where_due(object: &Value) -> Value {
    let Some(mut entries) = object.entries().cloned() else {
        return if object.is_list() {
            Value::list(object.items().iter().map(with_text_where_due).collect(), &object.span)
        } else {
            object.clone()
        };
    };
    let is_a_release = object.has("chart");
    for (name, entry) in &mut entries {
        entry.value = match &**name {
            "values" if is_a_release => continue,
            "labels" | "nodeSelector" | "value" | "values" => {
                entry.value.rewrite(&mut |part| Some(Value::text(part.scalar_text()?, &part.span)))
            }
            _ => with_text_where_due(&entry.value),
        };
    }
    Value::map(entries, &object.span)
}
