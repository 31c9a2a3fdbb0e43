//! The running pods that a pool's new `NoExecute` taints evict.

use std::collections::HashMap;

use super::Side;
use crate::base::model::{Effect, Taint, Workload};
use crate::jobs::check::Placement;
use crate::jobs::placement::Answer;

#[derive(Clone, Debug)]
pub(crate) struct Eviction {
    /// As the base has it.
    pub pod: Placement,
    /// With no secret in it.
    pub taint: String,
    pub stay: Stay,
    /// The change gives it a better toleration, which the pods that run do not have yet.
    pub is_spared_if_redeployed: bool,
}

/// How long a pod stays once its node has the taint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Stay {
    Seconds(i64),
    /// The files do not give all its tolerations.
    Unknown,
}

/// The pods that run are those of the base, with the tolerations that they had there.
pub(super) fn find(old: Side, new: Side) -> Vec<Eviction> {
    let is_new = |taint: &&Taint| {
        taint.effect() == Effect::NoExecute
            && old.pool().taints.lasting().all(|had| had.value != **taint)
    };
    let taints: Vec<&Taint> = new.pool().taints().filter(is_new).collect();
    if taints.is_empty() {
        return Vec::new();
    }
    let today: HashMap<_, _> = new.cluster.placements.iter().map(|pod| (key(pod), pod)).collect();
    let mut evictions = Vec::new();
    for pod in old.cluster.placements.iter().filter(|pod| pod.answers[old.index] != Answer::No) {
        let Some(edited) = today.get(&key(pod)) else { continue };
        let stays =
            taints.iter().filter_map(|taint| Some((stay(&pod.workload, old, taint)?, taint)));
        let Some((first, taint)) = stays.min() else { continue };
        let mut after_redeploying = taints.iter().filter_map(|it| stay(&edited.workload, new, it));
        evictions.push(Eviction {
            pod: pod.clone(),
            taint: new.cluster.told.secrets.without_secrets(&taint.to_string()),
            stay: first,
            is_spared_if_redeployed: after_redeploying.next().is_none(),
        });
    }
    evictions
}

fn key(pod: &Placement) -> (Option<&str>, Option<&str>, &str) {
    (pod.release(), pod.workload.namespace.as_deref(), pod.name())
}

/// Nothing for a pod that stays for good.
fn stay(pod: &Workload, side: Side, taint: &Taint) -> Option<Stay> {
    match side.cluster.seconds_until_eviction(pod, side.pool(), taint) {
        Some(seconds) => Some(Stay::Seconds(seconds.max(0))),
        None if !pod.spec.tolerates(taint) && pod.spec.tolerations_doubt.is_some() => {
            Some(Stay::Unknown)
        }
        None => None,
    }
}
