//! Whose a label's key is, and what it tells of a node.

use super::facts::{SpotLabel, facts};
use super::{INSTANCE_TYPE, ZONE};
use crate::base::model::Provider;
use crate::base::model::syntax::matches_any;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Meaning {
    Machine,
    Pool,
    Spot(&'static SpotLabel),
    GpuModel,
    /// Or a region.
    Zone,
    Other,
}

/// The platform that the key names. Karpenter's keys are those of [`Provider::K8s`].
pub(crate) fn owner(key: &str) -> Option<Provider> {
    Provider::ALL.into_iter().find(|provider| {
        let facts = facts(*provider);
        matches_any(&facts.own_keys, key) || facts.pool_labels.iter().any(|label| label == key)
    })
}

pub(crate) fn meaning(key: &str) -> Meaning {
    if key == INSTANCE_TYPE || key == "beta.kubernetes.io/instance-type" {
        return Meaning::Machine;
    }
    let is_topology = key.starts_with("topology.") || key.starts_with("failure-domain.");
    if key == ZONE || (is_topology && (key.ends_with("/zone") || key.ends_with("/region"))) {
        return Meaning::Zone;
    }
    for facts in Provider::ALL.into_iter().map(facts) {
        if facts.pool_labels.iter().any(|label| label == key) {
            return Meaning::Pool;
        }
        if facts.gpu_labels.iter().any(|label| label == key) {
            return Meaning::GpuModel;
        }
        if let Some(label) = facts.spot_labels.iter().find(|label| label.key == key) {
            return Meaning::Spot(label);
        }
    }
    Meaning::Other
}

/// The cloud that spells its zones or regions so.
pub(crate) fn cloud_of_zone(zone: &str) -> Option<Provider> {
    let spells_it =
        |cloud: &Provider| facts(*cloud).zones.as_ref().is_some_and(|zones| zones.matches(zone));
    Provider::CORE.into_iter().find(spells_it)
}
