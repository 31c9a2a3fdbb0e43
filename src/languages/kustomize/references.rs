//! Keeps the references between objects whole when an overlay has renamed them.

use std::collections::{HashMap, HashSet};

use super::field_spec::FieldSpec;
use super::fields::{listed, text};
use super::object::Object;
use crate::base::source::{Value, ValuePath};

/// Kustomize rewrites both ends of a reference to these, and we rewrite neither.
const KEEP_THEIR_NAMES: [&str; 4] =
    ["ConfigMap", "Secret", "PersistentVolume", "PersistentVolumeClaim"];

pub(super) fn mend(objects: &mut [Object], scalers: &[FieldSpec]) {
    if objects.iter().any(|object| object.first_name().name != object.present_name().name) {
        restore_names(objects);
        follow_scale_targets(objects, scalers);
    }
}

/// A release may well ask for its values by the new name, which then stays.
fn restore_names(objects: &mut [Object]) {
    let specs = objects.iter().filter_map(|object| object.value.get("spec"));
    let asked_for: HashSet<String> = specs
        .flat_map(|spec| listed(spec, "valuesFrom"))
        .filter_map(|it| text(it, "name"))
        .collect();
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
