//! Where a pod may run though none of its cluster's known pools takes it. It is then unknown, and not
//! stranded.

use crate::base::findings::{Concern, Unread};
use crate::base::model::syntax::matches_glob;
use crate::base::model::{Pool, Workload};
use crate::formats::eks::auto_mode;
use crate::formats::platform;
use crate::intake::guess::Risk;
use crate::intake::inventory::Inventory;
use crate::intake::member::Member;
use crate::jobs::placement::{self, Admission, Answer};

pub(crate) const UNREAD_POOLS: &str =
    "none of the pools that were read takes it, and what was not read may hold more";

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Elsewhere {
    /// Why the cluster may have pools beyond those that were read.
    more_pools: Option<&'static str>,
    /// The same, for the pods that are not plainly meant for those that were read.
    more_pools_for_others: Option<&'static str>,
    fargate_namespaces: Vec<String>,
    states_built_in_pools: bool,
    may_own_stray_pools: bool,
    /// It is a guess that Karpenter's pools are all that it has.
    has_only_added_pools: bool,
    has_unread_pools: bool,
}

impl Elsewhere {
    pub fn new(member: &Member, inventory: &Inventory, unread: &[Unread]) -> Self {
        Self {
            more_pools: more_pools(inventory, unread),
            more_pools_for_others: inventory.clusters.iter().find_map(|each| each.unseen_pools),
            fargate_namespaces: inventory.fargate_namespaces.clone(),
            states_built_in_pools: inventory.clusters.iter().any(|each| each.states_built_in_pools),
            may_own_stray_pools: member.may_own_stray_pools,
            has_only_added_pools: member.has_risk(Risk::MorePools),
            has_unread_pools: may_hold_pools(unread),
        }
    }

    /// For a pod that is judged in another cluster than that of its inputs.
    pub fn unread_pools(&self) -> Option<&'static str> {
        self.has_unread_pools.then_some(UNREAD_POOLS)
    }

    /// For a pod that none of the unread places can have a pool for.
    pub fn forget_unread_pools(&mut self) {
        self.more_pools.take_if(|why| *why == UNREAD_POOLS);
        self.may_own_stray_pools = false;
    }

    /// `pools` are the cluster's own.
    pub fn for_pod(
        &self,
        pod: &Workload,
        pools: &[Pool],
        admission: Admission,
    ) -> Option<&'static str> {
        if !pools.is_empty() && placement::asks_the_impossible(&pod.spec) {
            None
        } else if self.more_pools.is_some() {
            self.more_pools
        } else if self.more_pools_for_others.is_some() && !selects_by_their_labels(pools, pod) {
            self.more_pools_for_others
        } else if self.auto_mode_may_take(pod, pools, admission) {
            Some("no known pool takes it, but a built-in pool of Auto Mode may be switched on")
        } else if self.fargate_may_take(pod) {
            Some("no pool takes it, but a Fargate profile may")
        } else if self.may_own_stray_pools
            || (self.has_only_added_pools && !asks_for_one_of(pools, pod, admission))
        {
            Some(
                "none of the pools that were found for its cluster takes it, and that may have more",
            )
        } else {
            None
        }
    }

    fn auto_mode_may_take(&self, pod: &Workload, pools: &[Pool], admission: Admission) -> bool {
        let takes_it = |pool: &Pool| placement::fit(pod, pool, admission).answer() != Answer::No;
        !self.states_built_in_pools
            && pools.iter().any(platform::is_auto_mode)
            && auto_mode::built_in_pools().iter().any(takes_it)
    }

    fn fargate_may_take(&self, pod: &Workload) -> bool {
        let may_take_it = |pattern: &String| match &pod.namespace {
            Some(namespace) => matches_glob(pattern, namespace),
            None => !matches!(pattern.as_str(), "kube-system" | "karpenter"),
        };
        !pod.is_daemon_set() && self.fargate_namespaces.iter().any(may_take_it)
    }
}

/// A pod that selects a known pool by its labels is meant for that one, whatever others there are.
fn asks_for_one_of(pools: &[Pool], pod: &Workload, admission: Admission) -> bool {
    let selects = !pod.spec.selector.is_empty() || pod.spec.affinity.is_some();
    let is_selected = |pool: &Pool| placement::fit(pod, pool, admission).is_selected();
    selects && pools.iter().any(is_selected)
}

/// Whether it asks for some value of a label that the config gives one of the pools.
fn selects_by_their_labels(pools: &[Pool], pod: &Workload) -> bool {
    let mut asked = pod.spec.requirements().filter(|each| !each.test.accepts(None));
    asked.any(|each| pools.iter().flat_map(Pool::labels).any(|(key, _)| key == each.key))
}

fn more_pools(inventory: &Inventory, unread: &[Unread]) -> Option<&'static str> {
    if inventory.clusters.iter().any(|cluster| cluster.provisions_pools) {
        Some("the cluster makes further pools on demand")
    } else if let Some(why) = inventory
        .clusters
        .iter()
        .filter(|each| !each.is_only_named)
        .find_map(|each| each.unseen_pools)
    {
        Some(why)
    } else if inventory.lacks_pool_files {
        Some("no file defines the cluster's pools")
    } else if inventory.is_incomplete() {
        Some("some input could not be read")
    } else if may_hold_pools(unread) {
        Some(UNREAD_POOLS)
    } else {
        None
    }
}

fn may_hold_pools(unread: &[Unread]) -> bool {
    unread.iter().any(|place| place.concern == Concern::Pools)
}
