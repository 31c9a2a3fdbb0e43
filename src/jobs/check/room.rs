//! Explains the workloads that are too large for their pools, or nearly so.

use indexmap::IndexMap;

use super::Verdict;
use super::judged::Judged;
use super::reasons::taints;
use super::remedy::place_of;
use super::view::View;
use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, FindingCause, Identity, Rule};
use crate::base::model::quantity::{MEMORY, PODS};
use crate::base::model::{Pool, Quantity, Workload};
use crate::base::source::Span;
use crate::formats::platform::Range;
use crate::jobs::placement::{Caveat, Measure, Offer, Room, Squeeze};

pub(super) fn too_large(view: &View) -> Vec<Finding> {
    let mut alike: IndexMap<_, (Squeeze, Vec<&Judged>)> = IndexMap::new();
    for pod in view.pods {
        if let Some((pool, squeeze)) = pod.outgrown() {
            let place = written_at(pod.workload, &squeeze).map(Span::sort_key);
            alike
                .entry((pool, squeeze.resource, squeeze.asked, place))
                .or_insert((squeeze, Vec::new()))
                .1
                .push(pod);
        }
    }
    alike.iter().map(|((pool, ..), (squeeze, pods))| explain(view, pods, *pool, squeeze)).collect()
}

fn written_at<'a>(pod: &'a Workload, squeeze: &Squeeze) -> Option<&'a Span> {
    Some(&pod.spec.needs.amounts.get(squeeze.resource)?.span).filter(|span| span.file().is_some())
}

/// `` `user` (r5.xlarge) ``
fn with_machine(pool: &Pool, squeeze: &Squeeze) -> String {
    let machine = squeeze.offer.machine.as_ref().map(|machine| format!(" ({})", machine.name));
    quote(pool.name()) + &machine.unwrap_or_default()
}

fn explain(view: &View, pods: &[&Judged], index: usize, squeeze: &Squeeze) -> Finding {
    let Squeeze { resource, asked, offered, .. } = *squeeze;
    let pool = &view.case.pools[index];
    let workloads: Vec<&Workload> = pods.iter().map(|pod| pod.workload).collect();
    let mut amounts = [asked, offered.high].map(|amount| amount.roughly(resource));
    if amounts[0] == amounts[1] {
        amounts = [asked, offered.high].map(|amount| amount.to_string());
    }
    let [asked, most] = amounts;
    let room = match offered {
        _ if offered.high.0 == 0 => "none".to_owned(),
        _ if offered.low == offered.high => most,
        _ => format!("at most {most}"),
    };
    let (roomiest, who) = (with_machine(pool, squeeze), view.names(&workloads));
    let of_amounts = format!(
        "the request for {resource} is {asked}, and the roomiest pool, {roomiest}, has {room}: no room for {who}"
    );
    let message = if squeeze.offer.is_over_limits {
        format!(
            "the machines of the roomiest pool, {roomiest}, are above its limits: no room for {who}"
        )
    } else if resource == PODS {
        format!(
            "DaemonSets take the place of every pod that a node of the roomiest pool, {roomiest}, allows: no room for {who}"
        )
    } else {
        of_amounts.clone()
    };
    let place =
        written_at(workloads[0], squeeze).cloned().unwrap_or_else(|| place_of(view, workloads[0]));
    let phrase = format!("the request for {asked} of {resource}");
    let cause = FindingCause::Request { resource: resource.to_owned(), amount: asked };
    let identity =
        Identity { other_wording: of_amounts, ..view.identity(&workloads, cause, &phrase) };
    let mut finding = Finding::new(Rule::NoRoom, &place, message)
        .sharing(identity)
        .with_related(&pool.span, "the pool");
    finding = finding.with_help(
        match pool.machines.gpu.withheld.filter(|_| resource.ends_with("/gpu")) {
            Some(remedy) => remedy.to_owned(),
            None => largest_request(squeeze),
        },
    );
    finding = finding.with_help(caveat(squeeze));
    let is_limited = |offer: &Offer| offer.is_over_limits || offer.ceilings.contains_key(resource);
    if view.case.offers[index].to_pods.iter().any(is_limited) {
        finding = finding.with_help(
            "Karpenter starts no machine that is above one of the pool's `limits`: raise those",
        );
    }
    let mut others = view.open_pools().map(|(index, pool)| (pool, &pods[0].fits[index]));
    if let Some((larger, fit)) =
        others.find(|(_, fit)| fit.is_selected() && fit.measure.room <= Room::Tight)
    {
        finding = finding.with_help(format!(
            "{} has room, and the untolerated {}",
            larger.title(),
            taints(fit)
        ));
    }
    finding
}

pub(super) fn caveat(squeeze: &Squeeze) -> String {
    match squeeze.offer.caveats.get(squeeze.resource).filter(|_| !squeeze.offer.is_over_limits) {
        Some(Caveat::Reckoned(memory)) => format!(
            "until it has seen a node of this type, Karpenter reckons with {} for all its pods, and starts no node for a larger request",
            memory.roughly(MEMORY)
        ),
        Some(Caveat::Addresses) => "the machine's network interfaces limit how many pods it runs: use a larger one, or prefix delegation and a higher `maxPods`".to_owned(),
        Some(Caveat::SharedGpus) => "shared GPUs count only on nodes that surely use the config; a node may allow each container just one; and Karpenter counts whole GPUs".to_owned(),
        None => String::new(),
    }
}

fn largest_request(squeeze: &Squeeze) -> String {
    let Range { low, high } = squeeze.offered;
    let is_memory = squeeze.resource == MEMORY;
    let largest = if is_memory && low != high {
        Quantity(low.0 / Quantity::MIB * Quantity::MIB)
    } else {
        low
    };
    // KubeSpawner and dask-gateway take bytes, and no `Mi`.
    let bytes = (largest.0 / 1000).to_string();
    let in_bytes = if is_memory && largest.to_string() != bytes {
        format!(" ({bytes} bytes)")
    } else {
        String::new()
    };
    if largest.0 == 0 || squeeze.resource == PODS {
        return "send the pod to a pool that has enough of this resource".to_owned();
    }
    format!("the largest request that surely fits is {largest}{in_bytes}; or use a larger machine")
}

pub(super) fn tight(view: &View) -> Vec<Finding> {
    let mut alike: IndexMap<_, (Squeeze, Vec<&Workload>)> = IndexMap::new();
    for pod in view.pods.iter().filter(|pod| pod.verdict == Verdict::Lands) {
        if let Some((pool, Measure { room, squeeze: Some(squeeze) })) = pod.roomiest()
            && room != Room::TooLarge
        {
            alike
                .entry((pool, (room == Room::Tight).then_some(squeeze.resource)))
                .or_insert((squeeze, Vec::new()))
                .1
                .push(pod.workload);
        }
    }
    alike
        .iter()
        .map(|((pool, _), (squeeze, pods))| match &squeeze.offer.untested_label {
            Some(key) if squeeze.resource != PODS => {
                not_judged(view, pods, &view.case.pools[*pool], key)
            }
            _ => tight_fit(view, pods, &view.case.pools[*pool], squeeze),
        })
        .collect()
}

fn not_judged(view: &View, pods: &[&Workload], pool: &Pool, key: &str) -> Finding {
    let phrase = format!("the catalogue of machines does not know the label {}", quote(key));
    let message = format!(
        "{phrase}, which {} requires, so the room for {} is not judged",
        pool.title(),
        view.names(pods)
    );
    let cause = FindingCause::UnknownLabel { pool: pool.name.clone(), key: key.to_owned() };
    Finding::new(Rule::TightFit, &pool.span, message)
        .sharing(view.identity(pods, cause, &phrase))
        .with_help(
            "to have it judged, list the pool's machines under `node.kubernetes.io/instance-type`",
        )
}

fn tight_fit(view: &View, pods: &[&Workload], pool: &Pool, squeeze: &Squeeze) -> Finding {
    let Squeeze { resource, offered, .. } = *squeeze;
    let [low, high] = [offered.low, offered.high].map(|amount| amount.roughly(resource));
    let phrase = format!("the room for {resource} on {}", with_machine(pool, squeeze));
    let message =
        format!("{phrase} is between {low} and {high}, so {} may or may not fit", view.names(pods));
    let cause = FindingCause::Room { resource: resource.to_owned(), pool: pool.name().to_owned() };
    let place = written_at(pods[0], squeeze).cloned().unwrap_or_default();
    Finding::new(Rule::TightFit, &place, message)
        .sharing(view.identity(pods, cause, &format!("{phrase} is tight")))
        .with_help(caveat(squeeze))
        .with_help("to be sure, give the nodes' exact allocatable figures: see `taintconv explain tight-fit`")
}
