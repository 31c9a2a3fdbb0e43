//! Decides which pool a pod should get, and which list the tolerations for it go into.

use crate::base::findings::wording::quoted_list;
use crate::base::findings::{Action, Edit, Finding, Rule};
use crate::base::model::{Pool, Slot, Toleration, Workload, WorkloadKind};
use crate::base::source::{Located, Span, Value};
use crate::jobs::placement::{self, Admission, Answer};
use crate::languages::write::shell_word;

pub(crate) struct Planner<'a> {
    pub pools: &'a [Pool],
    pub admission: Admission,
}

impl<'a> Planner<'a> {
    /// The pools that the pod's selector and affinity allow.
    pub fn selected(&self, pod: &Workload) -> Vec<&'a Pool> {
        self.pools
            .iter()
            .filter(|pool| placement::fit(pod, pool, self.admission).is_selected())
            .collect()
    }

    pub fn can_use(&self, pod: &Workload, pool: &Pool) -> bool {
        placement::fit(pod, pool, self.admission).answer() != Answer::No
    }

    /// The tolerations that the pod lacks for these pools, in the order of their taints.
    pub fn missing(&self, pod: &Workload, pools: &[&Pool]) -> Vec<Toleration> {
        let mut missing = Vec::new();
        for taint in
            pools.iter().flat_map(|pool| placement::fit(pod, pool, self.admission).untolerated)
        {
            let toleration = Toleration::of(&taint.value);
            if !missing.contains(&toleration) {
                missing.push(toleration);
            }
        }
        missing
    }

    /// The edit that adds the tolerations to a list. One for a sensitive taint is sensitive too.
    pub fn append(&self, slot: &Slot, tolerations: &[Toleration]) -> Edit {
        let mut new = Vec::new();
        for toleration in tolerations {
            let entry = Value::from_json(&toleration.to_json(), &Span::default());
            new.push(if self.is_sensitive(toleration) { entry.to_sensitive() } else { entry });
        }
        Edit { path: slot.path.clone(), action: Action::Append { kept: slot.entries.clone(), new } }
    }

    fn is_sensitive(&self, toleration: &Toleration) -> bool {
        let mut taints = self.pools.iter().flat_map(|pool| pool.taints.lasting());
        taints.any(|taint| taint.span.is_sensitive() && toleration.tolerates(&taint.value))
    }

    /// The candidate that needs the fewest new tolerations, a GPU pool last. A tie between
    /// different taints is an error.
    pub fn least(
        &self,
        pod: &Workload,
        candidates: &[&'a Pool],
    ) -> Result<Option<&'a Pool>, Finding> {
        let needs = |pool: &Pool| {
            let mut needs = self.missing(pod, &[pool]);
            needs.sort();
            needs
        };
        let cost = |pool: &Pool| (!needs(pool).is_empty(), pool.is_for_gpus(), needs(pool).len());
        let Some(best) = candidates.iter().copied().min_by_key(|pool| cost(pool)) else {
            return Ok(None);
        };
        let tied: Vec<&Pool> =
            candidates.iter().copied().filter(|pool| cost(pool) == cost(best)).collect();
        if tied.iter().all(|pool| needs(pool) == needs(best)) {
            Ok(Some(best))
        } else {
            Err(ambiguous(&tied))
        }
    }

    /// The most widely shared list that opens nothing to a pod that was not meant to get it; at
    /// worst, the pod's own.
    pub fn slot<'w>(
        &self,
        pod: &'w Workload,
        tolerations: &[Toleration],
        all: &[Workload],
        wanted_by: impl Fn(&Workload) -> Vec<Toleration>,
    ) -> Option<&'w Slot> {
        let is_unharmed = |other: &Workload| {
            let wanted = wanted_by(other);
            // Pullers and placeholders are meant to go wherever the pods that they serve go.
            if pod.is_served_by(other) || tolerations.iter().all(|each| wanted.contains(each)) {
                return true;
            }
            let mut after = other.clone();
            after.spec.tolerations.extend(
                tolerations.iter().map(|each| Located::new(each.clone(), &Span::default())),
            );
            self.pools.iter().all(|pool| self.can_use(other, pool) || !self.can_use(&after, pool))
        };
        let is_safe = |slot: &&Slot| {
            let sharers = all
                .iter()
                .filter(|other| other.slots.iter().any(|theirs| theirs.path == slot.path));
            let sharers: Vec<&Workload> = sharers.collect();
            // A shared list is for what several pods need. What one needs alone goes into its own.
            let others_need_it =
                sharers.iter().any(|other| other.id != pod.id && !wanted_by(other).is_empty());
            let is_own = pod.slots.last().is_some_and(|own| own.path == slot.path);
            (is_own || others_need_it || prefers_a_shared_list(pod))
                && sharers.into_iter().all(is_unharmed)
        };
        pod.slots.iter().find(is_safe).or(pod.slots.last())
    }
}

/// Whether a shared list is the better place even for what only this pod needs. It is for a pod
/// that a spawner makes, whose placeholders and later profiles should follow it, and for one with a
/// list of its group between the chart's and its own.
fn prefers_a_shared_list(pod: &Workload) -> bool {
    pod.kind == WorkloadKind::Pod || pod.slots.len() > 2
}

pub(crate) fn ambiguous(pools: &[&Pool]) -> Finding {
    let message = format!(
        "the pools {} have different taints, and the files do not say which to open",
        quoted_list(pools.iter().map(|pool| pool.name()))
    );
    let example = pools.first().map(|pool| shell_word(pool.name())).unwrap_or_default();
    Finding::unplaced(Rule::AmbiguousPool, message)
        .with_help(format!("name it with --onto, as in --onto {example}"))
}
