//! The objects beside the pods that bear on where they go.

use super::scope::scope_of;
use crate::base::fields::Reader;
use crate::base::model::{
    ContainerRules, LimitRange, PlacedAmounts, PodSpec, RuntimeClass, Volume, VolumeClaim,
};
use crate::base::source::Value;
use crate::formats::Decoder;

pub(super) fn is_one(object: &Value) -> bool {
    matches!(
        object.kind(),
        Some("RuntimeClass" | "PersistentVolume" | "PersistentVolumeClaim" | "LimitRange")
    )
}

pub(super) fn decode(decoder: &mut Decoder, object: &Value) {
    decoder.decoded.fragments += 1;
    match object.kind() {
        Some("RuntimeClass") => runtime_class(decoder, object),
        Some("PersistentVolume") => volume(decoder, object),
        Some("LimitRange") => limit_range(decoder, object),
        _ => bind(decoder, object.get("metadata"), object.at("spec.volumeName")),
    }
}

/// One whose name is unknown is found by no pod, and each pod that names a class is then in doubt.
fn runtime_class(decoder: &mut Decoder, object: &Value) {
    let name = object.name_at("metadata.name").unwrap_or_default().to_owned();
    let mut adds = PodSpec::default();
    if let Some(scheduling) = decoder.reader.value_at(object, "scheduling") {
        decoder.reader.pod_fields(&mut adds, &scheduling);
    }
    adds.needs.amounts = decoder.reader.amounts(object, "overhead.podFixed", &mut adds.needs.doubt);
    decoder.decoded.companions.runtime_classes.push(RuntimeClass { name, adds });
}

fn volume(decoder: &mut Decoder, object: &Value) {
    let mut spec = PodSpec::default();
    let terms = decoder.reader.list_at(object, "spec.nodeAffinity.required.nodeSelectorTerms");
    let terms = Reader::for_pod(terms, &mut spec.selector_doubt, &mut spec.refused);
    decoder.reader.terms(&mut spec, terms.unwrap_or_default());
    let Some(name) = object.at("metadata.name") else { return };
    bind(decoder, object.at("spec.claimRef"), Some(name));
    let terms = match (spec.selector_doubt, spec.affinity) {
        _ if spec.refused => return,
        (Some(gap), _) => Err(gap),
        (None, Some(terms)) => Ok(terms),
        (None, None) => return,
    };
    decoder.decoded.companions.volumes.push(Volume { name: name.clone(), terms });
}

/// `claim` has the claim's name and namespace.
fn bind(decoder: &mut Decoder, claim: Option<&Value>, volume: Option<&Value>) {
    let (Some(claim), Some(volume)) = (claim, volume) else { return };
    let Some(name) = claim.get("name") else { return };
    decoder.decoded.companions.claims.push(VolumeClaim {
        namespace: claim.get("namespace").cloned(),
        name: name.clone(),
        volume: volume.clone(),
    });
}

fn limit_range(decoder: &mut Decoder, object: &Value) {
    let mut rules = ContainerRules::default();
    let items = decoder.reader.list_at(object, "spec.limits").or_note(&mut rules.doubt);
    for item in items.unwrap_or_default() {
        let kind = decoder.reader.text_at(item, "type").or_note(&mut rules.doubt);
        if kind.as_deref() != Some("Container") {
            continue;
        }
        let [min, max, mut limits, mut requests] = ["min", "max", "default", "defaultRequest"]
            .map(|name| decoder.reader.amounts(item, name, &mut rules.doubt));
        // An amount that is unknown would win over those that stand in for it.
        if rules.doubt.is_none() {
            fill_in(&mut limits, &max);
            fill_in(&mut requests, &limits);
            fill_in(&mut requests, &min);
        }
        rules.min.extend(min);
        rules.max.extend(max);
        rules.default_limits.extend(limits);
        rules.default_requests.extend(requests);
    }
    let range = LimitRange { scope: scope_of(object), containers: rules };
    decoder.decoded.companions.limit_ranges.push(range);
}

fn fill_in(amounts: &mut PlacedAmounts, stand_ins: &PlacedAmounts) {
    for (resource, amount) in stand_ins {
        amounts.entry(resource.clone()).or_insert_with(|| amount.clone());
    }
}
