//! cluster-autoscaler's node-template tags by themselves, for AWS and in Azure's form.

use serde_json::Value as Json;

use super::autoscaler::{self, tag_name, tag_value};
use super::decode::TaintSyntax;
use super::{Codec, Decoder, Decoding, Makes, Reads, Writer, commands, encode, kubelet};
use crate::base::findings::wording::quote;
use crate::base::model::{Naming, Pool, Provider, TaintHome};
use crate::base::source::{Located, Value};
use crate::formats::platform::{Breach, Subject};
use crate::languages::write::Generated;

pub(super) static CODEC: Codec = Codec {
    name: "asg-tags",
    about: "cluster-autoscaler's tags for scaling from zero, on AWS groups and Azure scale sets",
    provider: None,
    syntax: TaintSyntax::STRINGS,
    reads: Reads::Data(Decoding { detect: |document| !groups(document).is_empty(), decode }),
    writer: Some(Writer {
        pools: encode,
        taints: encode,
        breaches,
        holds: encode::holds_nothing,
        makes: Makes::Settings,
        default_machine: None,
        own_labels: &[],
    }),
};

/// Each group's name, if it has one, and its tags as a map or a list.
fn groups(document: &Value) -> Vec<(Option<&str>, Value)> {
    let lone = (document.has("Key") || document.has("key")).then(|| {
        (document.name_at("ResourceId"), Value::list(vec![document.clone()], &document.span))
    });
    let mut groups: Vec<_> = lone.into_iter().chain([(None, document.clone())]).collect();
    groups.extend(
        document
            .members_at("Tags")
            .iter()
            .filter(|tag| tag.is_map())
            .filter(|_| !document.has("AutoScalingGroupName"))
            .flat_map(self::groups),
    );
    for group in document.members_at("AutoScalingGroups").iter().chain([document]) {
        groups.extend(
            group
                .get("Tags")
                .filter(|_| group.has("AutoScalingGroupName"))
                .map(|tags| (group.name_at("AutoScalingGroupName"), tags.clone())),
        );
    }
    // A scale set as az prints it, or tags under pool names as they are written here.
    if document.mark_at("type") == Some("Microsoft.Compute/virtualMachineScaleSets") {
        groups.extend(document.get("tags").map(|tags| (document.name_at("name"), tags.clone())));
    } else if document.children().all(Value::is_map) {
        groups.extend(document.fields().map(|(name, tags)| (Some(name), tags.clone())));
    }
    groups.retain(|(_, tags)| !autoscaler::tags(tags).is_empty());
    groups
}

fn decode(decoder: &mut Decoder, document: &Value) {
    for (name, tags) in groups(document) {
        let earlier = decoder.decoded.pools.pop_if(|last| last.name == name.unwrap_or("tags"));
        let mut pool = earlier.unwrap_or_else(|| Pool {
            naming: Naming::StandIn,
            ..Pool::new(name.unwrap_or("tags"), None, &tags.span)
        });
        pool.definition.home = TaintHome::Tags;
        pool.definition.tag_holders.push(tags.clone());
        for tag in autoscaler::tags(&tags) {
            if !tag.is_taint {
                decoder.label(&mut pool, &tag.key, &tag.value.span, tag.value);
            } else if tag.value.as_unknown().is_some() {
                decoder.keyed_taint(
                    &mut pool,
                    (&tag.key, &tag.value.span),
                    tag.value,
                    TaintSyntax::STRINGS,
                );
            } else if let Some(taint) = autoscaler::read(decoder, &tag) {
                pool.definition.tags.push(tag.of(taint.clone()));
                decoder.add_taint(&mut pool, Located::new(taint, &tag.value.span));
            }
        }
        if let Some(name) = autoscaler::hidden_name(&tags) {
            kubelet::hide_settings(decoder, &mut pool, name);
        }
        decoder.add(pool);
    }
}

fn breaches(pool: &Pool) -> Vec<Breach> {
    let breach = |taint: &Located<crate::base::model::Taint>| {
        let message = format!(
            "there is one tag for the key {}, so it cannot hold {} too",
            quote(taint.value.key()),
            taint.value
        );
        Breach::new(
            Subject::Taint(taint.value.clone()),
            &taint.span,
            message,
            "use a different key for each effect",
        )
    };
    commands::shadowed(pool).map(breach).collect()
}

pub(super) fn tags(pool: &Pool) -> Json {
    let azure = pool.provider == Some(Provider::Aks);
    let taints =
        pool.taints().map(|taint| (tag_name("taint", taint.key(), azure), tag_value(taint)));
    taints
        .chain(pool.labels().map(|(key, value)| (tag_name("label", key, azure), value.to_owned())))
        .collect()
}

fn encode(pools: &[Pool]) -> Generated {
    Generated::Data(vec![match pools {
        [only] if only.is_bare() => tags(only),
        _ => pools.iter().map(|pool| (pool.name(), tags(pool))).collect(),
    }])
}
