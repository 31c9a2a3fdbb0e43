//! The objects that pods refer to, and that bear on where they go.

use crate::base::model::{PodSpec, RuntimeClass, Volume, VolumeClaim};
use crate::base::source::Value;
use crate::formats::Decoder;

pub(super) fn is_one(object: &Value) -> bool {
    matches!(
        object.str_at("kind"),
        Some("RuntimeClass" | "PersistentVolume" | "PersistentVolumeClaim")
    )
}

pub(super) fn decode(decoder: &mut Decoder, object: &Value) {
    let name = object.str_at("metadata.name").unwrap_or_default().to_owned();
    decoder.decoded.fragments += 1;
    match object.str_at("kind") {
        Some("RuntimeClass") => runtime_class(decoder, object, name),
        Some("PersistentVolume") => volume(decoder, object, name),
        _ => bind(decoder, object.get("metadata"), object.str_at("spec.volumeName")),
    }
}

fn runtime_class(decoder: &mut Decoder, object: &Value, name: String) {
    let mut adds = PodSpec::default();
    if let Some(scheduling) = decoder.reader.value_at(object, "scheduling") {
        decoder.reader.pod_fields(&mut adds, &scheduling);
    }
    adds.needs.amounts = decoder.reader.amounts(object, "overhead.podFixed", &mut adds.needs.doubt);
    decoder.decoded.companions.runtime_classes.push(RuntimeClass { name, adds });
}

fn volume(decoder: &mut Decoder, object: &Value, name: String) {
    let mut spec = PodSpec::default();
    decoder
        .reader
        .terms(&mut spec, object.items_at("spec.nodeAffinity.required.nodeSelectorTerms"));
    bind(decoder, object.at("spec.claimRef"), Some(&name));
    if let Some(terms) = spec.affinity.filter(|_| spec.selector_doubt.is_none() && !spec.refused) {
        decoder.decoded.companions.volumes.push(Volume { name, terms });
    }
}

/// `claim` has the claim's name and namespace.
fn bind(decoder: &mut Decoder, claim: Option<&Value>, volume: Option<&str>) {
    let field = |name: &str| Some(claim?.str_at(name)?.to_owned());
    if let Some((name, volume)) = field("name").zip(volume) {
        decoder.decoded.companions.claims.push(VolumeClaim {
            namespace: field("namespace"),
            name,
            volume: volume.to_owned(),
        });
    }
}
