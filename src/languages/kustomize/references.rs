//! Keeps the references between objects whole when an overlay has renamed them.

use std::collections::{HashMap, HashSet};

use super::field_spec::{Configuration, FieldSpec};
use super::fields::{listed, text};
use super::object::Object;
use crate::base::source::{Value, ValuePath};

/// Kustomize rewrites both ends of a reference to these, and we rewrite neither.
const KEEP_THEIR_NAMES: [&str; 4] =
    ["ConfigMap", "Secret", "PersistentVolume", "PersistentVolumeClaim"];

pub(super) fn mend(objects: &mut [Object], configuration: &Configuration) {
    let asked_for = names_of_values(objects);
    if objects.iter().any(|object| object.first_name().name != object.present_name().name) {
        restore_names(objects, &asked_for);
        follow_scale_targets(objects, &configuration.scalers);
    }
    if !configuration.follows_values {
        objects
            .iter_mut()
            .filter(|object| object.gets_a_hash && asked_for.contains(&object.present_name().name))
            .for_each(hide_from_its_release);
    }
}

/// The names under the releases' `valuesFrom`.
fn names_of_values(objects: &[Object]) -> HashSet<String> {
    let specs = objects.iter().filter_map(|object| object.value.get("spec"));
    specs.flat_map(|spec| listed(spec, "valuesFrom")).filter_map(|it| text(it, "name")).collect()
}

fn hide_from_its_release(map: &mut Object) {
    let Some(data) = map.value.get("data") else { return };
    let gap = Value::unresolved(
        "Kustomize adds a hash to the name of these values, and the release asks for them without it",
        "set `disableNameSuffixHash: true`, or add a `nameReference` for `spec/valuesFrom/name` under `configurations`",
        &data.span,
    );
    let hidden = Value::object(data.fields().map(|(key, _)| (key, gap.clone())), &data.span);
    map.value = ValuePath::default().key("data").set(&map.value, hidden);
}

/// A release may well ask for its values by the new name, which then stays.
fn restore_names(objects: &mut [Object], asked_for: &HashSet<String>) {
    for object in objects.iter_mut().filter(|object| KEEP_THEIR_NAMES.contains(&object.kind())) {
        let latest_asked_for = object.names().filter(|own| asked_for.contains(&own.name)).last();
        let name = latest_asked_for.unwrap_or(object.first_name()).name.clone();
        object.set_metadata("name", &name);
    }
}

/// An autoscaler and its workload get the same prefixes and suffixes, which tells two copies of
/// one base apart.
fn follow_scale_targets(objects: &mut [Object], scalers: &[FieldSpec]) {
    let mut renamed = HashMap::new();
    for object in objects.iter().filter(|object| object.value.at("spec.template").is_some()) {
        for own in object.names() {
            renamed.insert((own.name.clone(), affixes(object)), object.present_name().name.clone());
        }
    }
    let path = ValuePath::default().join("spec.scaleTargetRef.name");
    for scaler in objects {
        let is_followed = scaler.kind() == "HorizontalPodAutoscaler"
            || scalers.iter().any(|spec| spec.is_for(scaler));
        if is_followed
            && let Some(old) = path.find(&scaler.value)
            && let Some(name) = old.scalar_text()
            && let Some(new) = renamed.get(&(name, affixes(scaler)))
        {
            scaler.value = path.set(&scaler.value, Value::text(new.as_str(), &old.span));
        }
    }
}

fn affixes(object: &Object) -> String {
    object.present_name().name.replacen(&object.first_name().name, "*", 1)
}
