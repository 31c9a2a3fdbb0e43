//! Pools at size zero that the autoscaler will never start for their pods.

use indexmap::IndexMap;

use super::Verdict;
use super::judged::Judged;
use super::remedy::place_of;
use super::view::View;
use crate::base::findings::{Finding, FindingCause, Identity, Rule, Severity, Subject};
use crate::base::model::quantity::{CPU, MEMORY, NVIDIA_GPU, PODS};
use crate::base::model::{Pool, Provider, Quantity, Trait, Workload};
use crate::formats::autoscaler;
use crate::formats::platform::Machine;
use crate::jobs::placement;
use crate::jobs::placement::{Answer, Measure, Room};

pub(super) fn find(view: &View) -> Vec<Finding> {
    let untagged = of_lacks(view, |pod, index| lacking(view, pod, index), untagged_resource);
    let too_small = of_lacks(
        view,
        |pod, index| Vec::from_iter(lacking_on_the_first_type(view, pod, index)),
        small_first_type,
    );
    [untagged_labels(view), untagged, too_small].concat()
}

fn untagged_labels(view: &View) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (index, pool) in view.open_pools() {
        for label in pool
            .labels
            .written()
            .filter(|label| pool.labels.untagged.iter().any(|key| key == label.key))
        {
            let mut as_seen = pool.clone();
            as_seen.labels.remove(label.key);
            let pods =
                view.pods.iter().filter(|pod| pod.lands_on(index) && !pod.workload.is_daemon_set());
            let needs_it = |pod: &&Workload| {
                placement::fit(pod, &as_seen, view.case.admission).answer() == Answer::No
            };
            let pods: Vec<&Workload> = pods.map(|pod| pod.workload).filter(needs_it).collect();
            if pods.is_empty() {
                continue;
            }
            let message = format!(
                "{} scales from zero, and no tag tells the autoscaler of this label, so it starts no node for {}",
                pool.title(),
                view.names(&pods)
            );
            let help = format!(
                "add the tag {}: \"{}\"",
                autoscaler::tag_name("label", label.key, false),
                label.value
            );
            let cause = FindingCause::UntaggedLabel(label.key.to_owned());
            let finding = Finding::new(Rule::AutoscalerTag, label.span, message).with_help(help);
            findings.push(finding.sharing(identity(view, pool, &pods, cause)));
        }
    }
    findings
}

/// A finding for each resource that the autoscaler misses on a pool. `lacking` gives those for one
/// pod there. Only the pods count that no pool can be started for: many ask for disk, and have another.
fn of_lacks<'a>(
    view: &View<'a>,
    lacking: impl Fn(&Judged<'a>, usize) -> Vec<&'a str>,
    explain: fn(&View, &Pool, &str, &[&Workload]) -> Finding,
) -> Vec<Finding> {
    let mut alike: IndexMap<(usize, &str), Vec<&Workload>> = IndexMap::new();
    // The autoscaler starts no node for a DaemonSet.
    let may_start_a_node =
        |pod: &&Judged| pod.verdict == Verdict::Lands && !pod.workload.is_daemon_set();
    for pod in view.pods.iter().filter(may_start_a_node) {
        let possible = (0..pod.fits.len()).filter(|&index| pod.answer(index) != Answer::No);
        let lacks: Vec<_> = possible.map(|index| (index, lacking(pod, index))).collect();
        if lacks.iter().all(|(_, resources)| !resources.is_empty())
            && let Some((index, resources)) = lacks.iter().find(|(index, _)| pod.lands_on(*index))
        {
            for resource in resources {
                alike.entry((*index, resource)).or_default().push(pod.workload);
            }
        }
    }
    let pools = &view.case.pools;
    alike
        .iter()
        .map(|(&(index, resource), pods)| explain(view, &pools[index], resource, pods))
        .collect()
}

/// What the pod asks for more of than the autoscaler expects on the pool's first node.
fn lacking<'a>(view: &View, pod: &Judged<'a>, index: usize) -> Vec<&'a str> {
    let pool = &view.case.pools[index];
    let Some(tagged) = &pool.definition.tagged_resources else { return Vec::new() };
    let expected = |resource: &str| match (tagged.get(resource), resource) {
        (Some(amount), _) => Some(*amount),
        (None, CPU | MEMORY | PODS) => None,
        (None, NVIDIA_GPU) => most_gpus(pool),
        (None, _) => Some(Quantity(0)),
    };
    let lacking = placement::scheduled(&pod.workload.spec.needs).filter(|(resource, asked)| {
        expected(resource).is_some_and(|amount| *asked > amount)
            && !view.case.node_settings.may_tag(resource)
    });
    lacking.map(|(resource, _)| resource).collect()
}

fn most_gpus(pool: &Pool) -> Option<Quantity> {
    let counts = pool.machines.types.iter().map(|name| Some(Machine::named(name)?.gpus));
    let most = counts.collect::<Option<Vec<_>>>()?.into_iter().max()?;
    Some(Quantity::whole(most.into()))
}

fn untagged_resource(view: &View, pool: &Pool, resource: &str, pods: &[&Workload]) -> Finding {
    let told = match pool.definition.tagged_resources.as_ref().and_then(|all| all.get(resource)) {
        Some(amount) => format!("its tag tells the autoscaler of only {amount} of {resource}"),
        None => format!("no tag tells the autoscaler of its {resource}"),
    };
    let message = format!(
        "{} scales from zero, and {told}, so it starts no node for {}",
        pool.title(),
        view.names(pods)
    );
    let help = format!(
        "set the tag {} to what one node offers",
        autoscaler::tag_name("resources", resource, false)
    );
    let request = pods[0].spec.needs.amounts.get(resource).map(|amount| amount.span.clone());
    let place =
        request.filter(|span| span.file().is_some()).unwrap_or_else(|| place_of(view, pods[0]));
    let cause = FindingCause::UntaggedResource(resource.to_owned());
    // The Auto Scaling group of a managed one is often tagged later, by other means.
    let severity = if pool.is(Trait::SelfManaged) { Severity::Warning } else { Severity::Note };
    Finding::new(Rule::AutoscalerTag, &place, message)
        .with_related(&pool.span, "the pool")
        .with_help(help)
        .with_severity(severity)
        .sharing(identity(view, pool, pods, cause))
}

/// The autoscaler takes an empty AWS group's nodes to be of its first type, unless a tag says more.
fn lacking_on_the_first_type<'a>(
    view: &View<'a>,
    pod: &Judged<'a>,
    index: usize,
) -> Option<&'a str> {
    let pool = &view.case.pools[index];
    let is_mixed_at_zero = pool.provider == Some(Provider::Eks)
        && !pool.is(Trait::Karpenter)
        && pool.nodes.is_empty()
        && pool.size.min == Some(0)
        && pool.machines.types.len() > 1;
    if !is_mixed_at_zero {
        return None;
    }
    let first = view.case.offers[index].to_pods.get(..1)?;
    let measure = Measure::on_the_best(first, &pod.workload.spec);
    let resource = measure.squeeze.filter(|_| measure.room == Room::TooLarge)?.resource;
    let is_tagged = view.case.node_settings.may_tag(resource)
        || pool.definition.tagged_resources.as_ref().is_some_and(|all| all.contains_key(resource));
    (resource != PODS && !is_tagged).then_some(resource)
}

fn small_first_type(view: &View, pool: &Pool, resource: &str, pods: &[&Workload]) -> Finding {
    let message = format!(
        "while {} has no nodes, the autoscaler goes by its first machine type, {}, which has too little {resource} for {}",
        pool.title(),
        pool.machines.types[0],
        view.names(pods)
    );
    let cause = FindingCause::Room { resource: resource.to_owned(), pool: pool.name.clone() };
    Finding::new(Rule::AutoscalerTag, &place_of(view, pods[0]), message)
        .with_related(&pool.span, "the pool")
        .with_help("give the larger machines a group of their own: the autoscaler expects a group's types to be of one size")
        .with_severity(Severity::Note)
        .sharing(identity(view, pool, pods, cause))
}

fn identity(view: &View, pool: &Pool, pods: &[&Workload], cause: FindingCause) -> Identity {
    Identity::new(Subject { pools: vec![pool.name.clone()], ..view.subject(pods) }, cause, "")
}
