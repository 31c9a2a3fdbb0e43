//! Further pods that a chart makes from a list, each like one of its own pods.

use super::facts::PodFacts;
use super::layers::merge;
use super::part::Presence;
use super::pods::Builder;
use crate::base::model::Workload;
use crate::base::source::{Data, Value, ValuePath};

pub(super) fn pods(builder: &mut Builder, facts: &'static PodFacts) -> Vec<(Workload, Presence)> {
    let Some(groups) = &facts.groups else { return Vec::new() };
    let entries = match builder.reader.list_at(&builder.values, &groups.at).or_gap() {
        Ok(entries) => entries.unwrap_or_default().to_vec(),
        Err(gap) => vec![gap.into()],
    };
    let (values, over) = (builder.values.clone(), ValuePath::default().join(&groups.over));
    let shared = over.find(&values).cloned().unwrap_or_else(|| Value::null(&values.span));
    let mut pods = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let own = without_empty_fields(entry);
        builder.values = over.set(&values, merge(&shared, &own));
        let (mut pod, presence) = builder.pod(facts);
        let name = entry.get("name").filter(|name| name.as_unknown().is_none());
        pod.id.narrow(&name.and_then(Value::scalar_text).unwrap_or_else(|| index.to_string()));
        pod.span = name.unwrap_or(entry).span.clone();
        let place = builder.path(&groups.at).index(index);
        move_settings(&mut pod, &own, &builder.path(&groups.over), &place);
        if !builder.reader.spend(1 + pod.spec.settings()) {
            break;
        }
        pods.push((pod, presence));
    }
    builder.values = values;
    pods
}

/// To Helm's `merge`, zero and false are empty too.
fn without_empty_fields(map: &Value) -> Value {
    let Some(mut entries) = map.entries().cloned() else { return map.clone() };
    entries.retain(|_, entry| {
        let value = &entry.value;
        !value.is_empty() && !matches!(value.data, Data::Bool(false) | Data::Number(0.0))
    });
    Value::map(entries, &map.span)
}

/// An edit for this pod alone goes into its entry. The shared list reaches it only while the entry
/// has none.
fn move_settings(pod: &mut Workload, own: &Value, shared: &ValuePath, entry: &ValuePath) {
    let within = |path: &ValuePath| Some(ValuePath(path.0.strip_prefix(&shared.0[..])?.to_vec()));
    let moved = |inner: &ValuePath| entry.followed_by(inner);
    for mut slot in std::mem::take(&mut pod.slots) {
        let inner = within(&slot.path);
        if inner.as_ref().is_none_or(|inner| inner.find(own).is_none()) {
            pod.slots.push(slot.clone());
        }
        if let Some(inner) = inner {
            slot.path = moved(&inner);
            pod.slots.push(slot);
        }
    }
    for path in [&mut pod.selector_path, &mut pod.terms_path].into_iter().flatten() {
        if let Some(inner) = within(path) {
            *path = moved(&inner);
        }
    }
}
