//! What the nodes of each pool offer: from the surest figures at hand, less the DaemonSets.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::{Case, Group, companions};
use crate::base::model::quantity::{CPU, MEMORY, PODS};
use crate::base::model::{
    Node, Pool, Provider, Quantity, StatedRoom, Test, Trait, Version, Workload, Workloads,
};
use crate::base::source::Value;
use crate::formats::platform;
use crate::formats::platform::{INSTANCE_TYPE, Machine, Range};
use crate::helm::Release;
use crate::intake::inventory::Inventory;
use crate::jobs::placement;
use crate::jobs::placement::{Answer, Measure, Offer, Room};
use crate::jobs::tolerate::GPUS;

/// Where no reserve is stated, an estimate allows for DaemonSets that take up to this much. Those
/// of a managed cluster with node metrics and logging take a little less.
const UNSEEN_DAEMONS: [(&str, Quantity); 2] =
    [(CPU, Quantity(400)), (MEMORY, Quantity(700 * Quantity::MIB))];

/// One entry for each of a pool's Nodes, or else for each of its machines.
#[derive(Clone, Default)]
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
    let sources = Sources { stated: &stated, version: inventory.kube_version };
    case.pools.iter().map(|pool| of_pool(case, pool, &sources, &daemons)).collect()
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

fn of_pool(case: &Case, pool: &Pool, sources: &Sources, daemons: &[Vec<&Workload>]) -> Offers {
    let to_daemons = sources.offers(pool);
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

struct Sources<'a> {
    stated: &'a StatedRoom,
    version: Option<Version>,
}

impl Sources<'_> {
    fn offers(&self, pool: &Pool) -> Vec<Offer> {
        let of_node = |node: &Node| match node.allocatable() {
            Some(figures) => Offer::exactly(figures),
            None => self.of_type(pool, node.labels.get(INSTANCE_TYPE).and_then(Value::as_str)),
        };
        let mut offers: Vec<Offer> = match &pool.machines.types[..] {
            _ if !pool.nodes.is_empty() => pool.nodes.iter().map(of_node).collect(),
            [] if pool.is(Trait::Karpenter) => self.of_karpenter(pool),
            [] => vec![self.of_type(pool, None)],
            types => types.iter().map(|name| self.of_type(pool, Some(name))).collect(),
        };
        for (resource, amount) in self.stated.reserve.iter().flatten() {
            offers.iter_mut().for_each(|offer| offer.take(resource, *amount, true));
        }
        offers
    }

    fn of_type(&self, pool: &Pool, name: Option<&str>) -> Offer {
        // The smaller clouds reuse the names of the catalogue, such as m3.large, for other machines.
        let has_its_own_machines =
            pool.provider.is_some_and(|provider| platform::facts(provider).terraform.is_some());
        let machine = name.filter(|_| !has_its_own_machines).and_then(Machine::named);
        let mut offer = Offer {
            is_complete: name.is_none()
                && !pool.machines.allocatable.is_empty()
                && !pool.is(Trait::Gpu),
            ..Offer::default()
        };
        if let Some(machine) = &machine {
            self.add_estimates(&mut offer, pool, machine);
        }
        add_gpus(&mut offer, pool, machine.as_ref());
        offer.ranges.extend(
            pool.machines
                .kubelet
                .max_pods
                .map(|pods| (PODS.to_owned(), Range::exactly(Quantity::whole(pods.into())))),
        );
        let exact = name
            .and_then(|name| self.stated.allocatable.get(name))
            .into_iter()
            .flatten()
            .chain(&pool.machines.allocatable);
        offer
            .ranges
            .extend(exact.map(|(resource, amount)| (resource.clone(), Range::exactly(*amount))));
        Offer { machine, ..offer }
    }

    fn add_estimates(&self, offer: &mut Offer, pool: &Pool, machine: &Machine) {
        let ranges = platform::estimate(machine, pool, self.version).into_iter().flatten();
        for ((resource, unseen), range) in UNSEEN_DAEMONS.into_iter().zip(ranges) {
            offer.ranges.insert(resource.to_owned(), range);
            if self.stated.reserve.is_none() {
                offer.take(resource, unseen, false);
            }
        }
    }

    /// Every machine of the catalogue that the requirements allow, the largest first.
    fn of_karpenter(&self, pool: &Pool) -> Vec<Offer> {
        let all: Vec<Machine> = pool.provider.into_iter().flat_map(Machine::all_of).collect();
        let Some(any) = all.first().filter(|_| pool.labels.gaps().next().is_none()) else {
            return vec![Offer::default()];
        };
        let known = pool.labels.iter().filter(|(key, _)| any.label(key).is_some());
        let tests: Vec<(&str, Vec<Test>)> =
            known.map(|(key, label)| (key, label.value.as_tests())).collect();
        let passes = |machine: &Machine, key: &str, test: &Test| {
            test.accepts(machine.label(key).flatten().as_deref())
        };
        let mut allowed: Vec<&Machine> = all
            .iter()
            .filter(|machine| {
                tests.iter().all(|(key, tests)| tests.iter().all(|test| passes(machine, key, test)))
            })
            .collect();
        allowed.sort_by_key(|machine| std::cmp::Reverse(machine.memory));
        let mut offers: Vec<Offer> =
            allowed.iter().map(|machine| self.of_type(pool, Some(&machine.name))).collect();
        // A requirement that the catalogue cannot apply may rule out the very machine that fits.
        let is_about_hardware = |key: &str| key.contains("/instance-") || key.contains("/sku-");
        if pool.labels.iter().any(|(key, _)| is_about_hardware(key) && any.label(key).is_none()) {
            offers
                .iter_mut()
                .flat_map(|offer| offer.ranges.values_mut())
                .for_each(|range| range.low = Quantity(range.low.0.min(1000)));
        }
        let lists_a_stranger = |(key, tests): &(&str, Vec<Test>)| {
            let values = tests
                .iter()
                .flat_map(|test| if let Test::In(values) = test { &values[..] } else { &[] });
            key.ends_with("family")
                && values.into_iter().any(|value| {
                    !all.iter()
                        .any(|machine| machine.label(key).flatten().as_deref() == Some(value))
                })
        };
        offers.extend(tests.iter().any(lists_a_stranger).then(Offer::default));
        offers
    }
}

fn add_gpus(offer: &mut Offer, pool: &Pool, machine: Option<&Machine>) {
    let gpu = &pool.machines.gpu;
    let (count, resource) = match machine {
        _ if gpu.withheld.is_some() => (0, GPUS[0]),
        Some(machine) if machine.gpus > 0 => (machine.gpus, machine.gpu_resource()),
        // Only Compute Engine attaches GPUs to a machine that has none.
        Some(machine) if machine.cloud != Provider::Gke => (0, GPUS[0]),
        _ if pool.is(Trait::Gpu) || pool.traits.doubt_about(Trait::Gpu).is_some() => {
            match gpu.count {
                Some(count) => (count, GPUS[0]),
                None => return,
            }
        }
        Some(_) => (0, GPUS[0]),
        None => return,
    };
    for name in GPUS {
        offer.ranges.insert(
            name.to_owned(),
            Range::exactly(Quantity::whole(if name == resource { count.into() } else { 0 })),
        );
    }
}
