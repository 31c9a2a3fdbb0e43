//! The placement fields of a map that need not be a pod spec. Charts and operators write them in
//! several ways, and each is brought into the form that a pod spec has.

use super::switches;
use crate::base::model::{Reach, syntax};
use crate::base::source::{Data, Value, ValuePath};

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const AFFINITIES: [&str; 3] = ["nodeAffinity", "podAffinity", "podAntiAffinity"];

/// One placement field of such a map.
pub(super) enum Setting<'a> {
    Absent,
    /// In the form of a pod spec, or unknown.
    Given(Value),
    /// Its own `enabled` is false.
    Off(&'a Value),
}

impl Setting<'_> {
    fn unread(what: &str, written: &Value) -> Self {
        let message = format!("only its template knows what {what} this form gives");
        Self::Given(Value::unresolved(
            message,
            "render the chart or export the running pods, and check those",
            &written.span,
        ))
    }
}

pub(super) fn is_a_pod(map: &Value) -> bool {
    map.is_map()
        && (field(map, "tolerations").is_some_and(shows_tolerations)
            || field(map, "nodeSelector").is_some_and(shows_a_selector)
            || field(map, "affinity").is_some_and(shows_an_affinity)
            || field(map, "nodeAffinity").is_some_and(requires_nodes)
            || hard_preset(map).is_some()
            || field(map, "containers").is_some_and(has_containers))
}

/// Unlike [`Value::get`], finds nothing in an unknown.
fn field<'a>(map: &'a Value, name: &str) -> Option<&'a Value> {
    Some(&map.entry(name)?.value).filter(|value| !value.is_null())
}

pub(super) fn has_containers(list: &Value) -> bool {
    list.items().iter().any(|container| container.has("image"))
}

fn is_a_toleration(entry: &Value) -> bool {
    entry.as_unknown().is_some() || ["key", "operator", "effect"].iter().any(|name| entry.has(name))
}

fn shows_tolerations(list: &Value) -> bool {
    list.members().iter().any(is_a_toleration)
        || has_a_switch(list)
        || list.as_str().is_some_and(|text| text.contains("key") || text.contains("operator"))
}

/// A label selector under this name chooses nodes for something else, such as a network policy.
fn shows_a_selector(selector: &Value) -> bool {
    selector.as_unknown().is_some()
        || has_a_switch(selector)
        || (is_flat(selector) && !selector.is_empty())
        || selector.as_str().is_some_and(|text| text.contains([':', '=']))
}

fn shows_an_affinity(affinity: &Value) -> bool {
    field(affinity, "nodeAffinity").is_some_and(requires_nodes)
        || affinity.as_str().is_some_and(is_text_that_requires_nodes)
}

fn is_text_that_requires_nodes(text: &str) -> bool {
    text.contains("nodeSelectorTerms")
}

fn requires_nodes(node_affinity: &Value) -> bool {
    node_affinity.as_unknown().is_some()
        || field(node_affinity, REQUIRED)
            .is_some_and(|terms| terms.get("nodeSelectorTerms").is_some())
}

fn is_flat(map: &Value) -> bool {
    map.is_map() && map.depth() == 1
}

fn has_a_switch(setting: &Value) -> bool {
    field(setting, "enabled").is_some_and(|switch| matches!(switch.data, Data::Bool(_)))
}

fn is_switched_off(setting: &Value) -> bool {
    has_a_switch(setting) && matches!(switches::enabled(setting), Some(Reach::No))
}

fn without_its_switch(setting: &Value) -> Value {
    let mut entries = setting.entries().cloned().unwrap_or_default();
    entries.shift_remove("enabled");
    Value::map(entries, &setting.span)
}

/// The one list or map that stands beside a switch.
fn only_part(setting: &Value) -> Option<&Value> {
    let mut parts = setting.fields().filter(|(name, _)| *name != "enabled");
    match (parts.next(), parts.next()) {
        (Some((_, part)), None) if part.depth() > 0 => Some(part),
        _ => None,
    }
}

pub(super) fn tolerations(map: &Value) -> Setting<'_> {
    let Some(list) = field(map, "tolerations") else { return Setting::Absent };
    // A template may take Go's names of the fields, and print the API's.
    if list.items().iter().any(|entry| entry.has("Key") || entry.has("Operator")) {
        return Setting::unread("tolerations", list);
    }
    if list.is_list() || list.as_unknown().is_some() {
        return Setting::Given(list.clone());
    }
    if list.is_empty() {
        return Setting::Absent;
    }
    if is_switched_off(list) {
        return Setting::Off(list);
    }
    match only_part(list) {
        Some(part) if has_a_switch(list) && part.is_list() => Setting::Given(part.clone()),
        _ => Setting::unread("tolerations", list),
    }
}

pub(super) fn selector(map: &Value) -> Setting<'_> {
    let Some(selector) = field(map, "nodeSelector").filter(|selector| !selector.is_empty()) else {
        return Setting::Absent;
    };
    if is_switched_off(selector) {
        return Setting::Off(selector);
    }
    let labels = if has_a_switch(selector) {
        labels_beside_a_switch(selector)
    } else if is_flat(selector) || selector.as_unknown().is_some() {
        Some(selector.clone())
    } else {
        labels_in_text(selector)
    };
    labels.map_or_else(|| Setting::unread("selector", selector), Setting::Given)
}

fn labels_beside_a_switch(selector: &Value) -> Option<Value> {
    let rest = without_its_switch(selector);
    if let (Some(key), Some(value), 2) = (rest.get("key"), rest.get("value"), rest.fields().count())
    {
        return Some(Value::object([(key.as_str()?, value.clone())], &selector.span));
    }
    only_part(selector).filter(|labels| is_flat(labels)).cloned()
}

/// Lines of `key: value`, or a list of `key=value`.
fn labels_in_text(selector: &Value) -> Option<Value> {
    let mut labels = Vec::new();
    for pair in selector.as_str()?.split(['\n', ',']).filter(|pair| !pair.trim().is_empty()) {
        let (key, value) = pair.split_once([':', '='])?;
        let [key, value] = [key, value].map(|text| text.trim().trim_matches(['"', '\'']));
        if syntax::check_key(key).is_err() || syntax::check_value(value).is_err() {
            return None;
        }
        labels.push((key, selector.piece(value)));
    }
    Some(Value::object(labels, &selector.span))
}

pub(super) fn affinity(map: &Value) -> Setting<'_> {
    let written = field(map, "affinity").filter(|affinity| !affinity.is_empty());
    if let Some(node_affinity) = field(map, "nodeAffinity").filter(|bare| requires_nodes(bare))
        && written.is_none_or(|affinity| affinity.get("nodeAffinity").is_none())
    {
        let affinity =
            Value::object([("nodeAffinity", node_affinity.clone())], &node_affinity.span);
        return Setting::Given(affinity);
    }
    let Some(affinity) = written else {
        return hard_preset(map).map_or(Setting::Absent, Setting::Given);
    };
    if is_switched_off(affinity) {
        return Setting::Off(affinity);
    }
    if has_a_switch(affinity) {
        let rest = without_its_switch(affinity);
        let is_plain = rest.fields().all(|(name, _)| AFFINITIES.contains(&name));
        return if is_plain { Setting::Given(rest) } else { Setting::unread("affinity", affinity) };
    }
    match affinity.as_str() {
        Some(text) if is_text_that_requires_nodes(text) => Setting::unread("affinity", affinity),
        _ if affinity.is_map() || affinity.as_unknown().is_some() => {
            Setting::Given(without_spreading(affinity))
        }
        _ => Setting::Absent,
    }
}

/// CloudNativePG has fields of its own there, which only keep its pods apart.
fn without_spreading(affinity: &Value) -> Value {
    const SPREADING: [&str; 5] = [
        "enablePodAntiAffinity",
        "podAntiAffinityType",
        "topologyKey",
        "additionalPodAffinity",
        "additionalPodAntiAffinity",
    ];
    let Some(mut entries) = affinity.entries().cloned() else { return affinity.clone() };
    entries.retain(|name, _| !SPREADING.contains(&&**name));
    Value::map(entries, &affinity.span)
}

/// The affinity that Bitnami's charts make of `nodeAffinityPreset`, where `affinity` is empty.
fn hard_preset(map: &Value) -> Option<Value> {
    let preset = field(map, "nodeAffinityPreset")?;
    let kind = preset.get("type")?;
    if kind.as_unknown().is_some() {
        return Some(kind.clone());
    }
    if kind.as_str() != Some("hard") {
        return None;
    }
    let span = &preset.span;
    // The template quotes each value.
    let values = preset
        .get("values")?
        .rewrite(&mut |part| Some(Value::text(part.scalar_text()?, &part.span)));
    let test = [
        ("key", preset.get("key")?.clone()),
        ("operator", Value::text("In", span)),
        ("values", values),
    ];
    let tests = Value::list(vec![Value::object(test, span)], span);
    let terms = Value::list(vec![Value::object([("matchExpressions", tests)], span)], span);
    let path = ValuePath::default().key("nodeAffinity").key(REQUIRED).key("nodeSelectorTerms");
    Some(path.set(&Value::null(span), terms))
}
