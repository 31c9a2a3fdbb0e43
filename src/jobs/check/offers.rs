//! What the nodes of each pool offer, less the DaemonSets.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::capacity::{Capacity, NodeSettings};
use super::{Case, Group, companions};
use crate::base::model::{Node, Pool, Quantity, Workload, Workloads};
use crate::formats::platform::Range;
use crate::helm::Release;
use crate::intake::inventory::Inventory;
use crate::jobs::placement;
use crate::jobs::placement::{Answer, Measure, Offer, Room};

/// One entry for each of a pool's Nodes, or else for each of its machines.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Offers {
    pub to_daemons: Vec<Offer>,
    pub to_pods: Vec<Offer>,
}

impl Offers {
    pub fn to(&self, workload: &Workload) -> &[Offer] {
        if workload.is_daemon_set() { &self.to_daemons } else { &self.to_pods }
    }
}

impl Inventory {
    /// For each of `pools`, what it offers beside the DaemonSets of the inputs and of `releases`.
    pub(crate) fn offers_to_pods(&self, pools: &[Pool], releases: &[&Release]) -> Vec<Vec<Offer>> {
        let mut case = Case::default();
        case.pools = pools.to_vec();
        case.node_settings = NodeSettings::of(self, releases.iter().copied());
        let of_releases = releases.iter().map(|release| release.pods());
        for pods in [self.workloads.clone().into()].into_iter().chain(of_releases) {
            case.groups.push(Group::new(None, None, self.admitted(pods)));
        }
        of_pools(&case, self).into_iter().map(|offers| offers.to_pods).collect()
    }

    /// The pods with what LimitRanges, RuntimeClasses and policies among the inputs give them.
    pub(crate) fn admitted(&self, mut pods: Workloads) -> Workloads {
        companions::join(&mut pods, self);
        pods
    }
}

pub(super) fn of_pools(case: &Case, inventory: &Inventory) -> Vec<Offers> {
    let mut stated = inventory.stated_room.clone();
    if case.pools.iter().any(|pool| pool.nodes.is_empty()) {
        stated.learn_from(&case.pools);
    }
    let daemons = daemon_sets(case);
    let capacity = Capacity {
        stated: &stated,
        settings: &case.node_settings,
        version: inventory.kube_version,
    };
    case.pools.iter().map(|pool| of_pool(case, pool, &capacity, &daemons)).collect()
}

/// Each DaemonSet, in all the forms that the inputs give it. Overlays that share a base each make
/// the same object, and a cluster holds one.
fn daemon_sets(case: &Case) -> Vec<Vec<&Workload>> {
    let mut by_identity: IndexMap<_, Vec<&Workload>> = IndexMap::new();
    for (position, group) in case.groups.iter().enumerate() {
        let release = group.name.as_deref().ok_or(position);
        for pod in group.workloads.iter().filter(|pod| pod.is_daemon_set() && !pod.spec.refused) {
            // With no namespace, only its place tells that it is the same object.
            let home = pod.namespace.as_deref().ok_or(pod.span.sort_key().0);
            by_identity.entry((release, home, pod.id.as_str())).or_default().push(pod);
        }
    }
    by_identity.into_values().collect()
}

fn of_pool(case: &Case, pool: &Pool, capacity: &Capacity, daemons: &[Vec<&Workload>]) -> Offers {
    let to_daemons = capacity.offers(pool);
    let mut to_pods = to_daemons.clone();
    for forms in daemons {
        let on_any = answers_on(case, forms, pool, pool.nodes.first());
        for (index, offer) in to_pods.iter_mut().enumerate() {
            match pool.nodes.get(index) {
                Some(node) => make_way(offer, &answers_on(case, forms, pool, Some(node))),
                None => make_way(offer, &on_any),
            }
        }
    }
    Offers { to_daemons, to_pods }
}

fn answers_on<'a>(
    case: &Case,
    forms: &[&'a Workload],
    pool: &Pool,
    node: Option<&Node>,
) -> Vec<(&'a Workload, Answer)> {
    let answer = |form| placement::fit_on(form, pool, node, case.admission).answer();
    forms.iter().map(|&form| (form, answer(form))).collect()
}

/// Takes off the least that any form of one DaemonSet surely uses, and the most that any may.
fn make_way(offer: &mut Offer, forms: &[(&Workload, Answer)]) {
    let mut used: BTreeMap<&str, Vec<Range>> = BTreeMap::new();
    for &(daemon, answer) in forms {
        if answer == Answer::No
            || Measure::on_the_best(std::slice::from_ref(offer), &daemon.spec).room
                == Room::TooLarge
        {
            continue;
        }
        let needs = &daemon.spec.needs;
        let is_sure = answer == Answer::Yes
            && offer.suits(&daemon.spec)
            && !daemon.is_passing
            && daemon.existence_doubt.is_none()
            && needs.doubt.is_none();
        for (resource, high) in placement::scheduled(needs.at_most.as_deref().unwrap_or(needs)) {
            let sure = placement::scheduled(needs).find(|(own, _)| is_sure && *own == resource);
            let low = sure.map_or(Quantity(0), |(_, amount)| amount);
            used.entry(resource).or_default().push(Range { low, high });
        }
    }
    for (resource, ranges) in used {
        let least = ranges.iter().map(|range| range.low).min();
        let least = least.filter(|_| ranges.len() == forms.len()).unwrap_or_default();
        let most = ranges.iter().map(|range| range.high).max().unwrap_or_default();
        offer.take(resource, least, true);
        offer.take(resource, most.less(least), false);
    }
}
