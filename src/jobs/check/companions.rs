//! What a pod gets from the objects that it names: its RuntimeClass, and its volumes.

use std::collections::HashMap;

use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, Rule};
use crate::base::model::{
    PodSpec, Pool, Requirement, Toleration, Volume, VolumeClaim, Workload, Workloads,
};
use crate::base::source::{Cause, Located, Span, Unknown};
use crate::formats::platform;
use crate::intake::inventory::Inventory;

/// Gives the notes about classes that are not at hand.
pub(super) fn join(workloads: &mut Workloads, inventory: &Inventory) -> Vec<Finding> {
    // Changing the pods would copy them, so most releases stop here.
    if workloads.iter().all(|pod| pod.spec.claims.is_empty() && pod.spec.runtime_class.is_none()) {
        return Vec::new();
    }
    let volumes: HashMap<&str, &Volume> =
        inventory.companions.volumes.iter().map(|volume| (volume.name.as_str(), volume)).collect();
    let key = |namespace: &Option<String>, claim: &str| {
        format!("{}/{claim}", namespace.as_deref().unwrap_or("default"))
    };
    let bound = |claim: &VolumeClaim| {
        Some((key(&claim.namespace, &claim.name), *volumes.get(claim.volume.as_str())?))
    };
    let by_claim: HashMap<String, &Volume> =
        inventory.companions.claims.iter().filter_map(bound).collect();
    let join_one = |workload: &mut Workload| {
        let volumes = workload
            .spec
            .claims
            .iter()
            .filter_map(|claim| by_claim.get(&key(&workload.namespace, claim)));
        workload.spec.volume_terms = volumes.map(|volume| volume.terms.clone()).collect();
        admit(workload, inventory)
    };
    workloads.make_mut().iter_mut().filter_map(join_one).collect()
}

/// Merges the class into the pod, as admission does.
fn admit(workload: &mut Workload, inventory: &Inventory) -> Option<Finding> {
    let name = workload.spec.runtime_class.clone()?;
    let written =
        inventory.companions.runtime_classes.iter().find(|class| class.name == name.value);
    let Some(adds) = written
        .map(|class| class.adds.clone())
        .or_else(|| of_the_platform(&name, &inventory.pools))
    else {
        let message = format!("the RuntimeClass {} is not among the inputs", quote(&name.value));
        let remedy = "add it, since it may bring a selector and tolerations";
        let gap = Unknown::gap(Cause::Unresolved, &message, remedy, &name.span);
        workload.spec.tolerations_doubt.get_or_insert(gap);
        return Some(
            Finding::new(
                Rule::Assumed,
                &name.span,
                format!("{message}, and is taken to select no nodes"),
            )
            .with_help(remedy),
        );
    };
    // The DaemonSet controller picks nodes before admission sees a pod.
    let is_in_time = !workload.is_daemon_set();
    let spec = &mut workload.spec;
    spec.needs.add(&adds.needs);
    spec.selector.extend(adds.selector);
    spec.selector_doubt = spec.selector_doubt.take().or(adds.selector_doubt);
    if is_in_time {
        spec.tolerations.extend(adds.tolerations);
        spec.tolerations_doubt = spec.tolerations_doubt.take().or(adds.tolerations_doubt);
    }
    None
}

fn of_the_platform(name: &Located<String>, pools: &[Pool]) -> Option<PodSpec> {
    let mut platforms = pools.iter().filter_map(Pool::provider).map(platform::facts);
    let class = platforms.find_map(|facts| facts.runtime_classes.get(&name.value))?;
    let toleration = Toleration::of(&class.tolerates.parse().ok()?);
    Some(PodSpec {
        selector: class
            .selects
            .iter()
            .map(|(key, value)| Requirement::equals(key, value, &name.span))
            .collect(),
        tolerations: vec![Located::new(toleration, &Span::default())],
        ..PodSpec::default()
    })
}
