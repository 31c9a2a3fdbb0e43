//! The old pools of each pod. A run that was cut short has left some of its settings in the new
//! platform's words, and those count as the old ones that they stand for.

use std::collections::HashMap;

use super::plan::Plan;
use crate::base::model::{Requirement, Test, Toleration, Workload};
use crate::base::source::{Located, Span};
use crate::formats::platform::{Meaning, OS};
use crate::jobs::check::{Case, Deployed, Verdict};
use crate::jobs::placement::{Answer, Room};

/// Tells a pod again after its files have been edited.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct PodKey {
    release: Option<String>,
    namespace: Option<String>,
    name: String,
    earlier_namesakes: usize,
}

/// How a pod stood before the move.
pub(super) struct Homes {
    pub verdict: Verdict,
    /// For each pool, by the settings that are in sight.
    pub answers: Vec<Answer>,
    pub rooms: Vec<Room>,
}

pub(super) type AllHomes = indexmap::IndexMap<PodKey, Homes>;

impl Homes {
    pub fn sure(&self) -> impl Iterator<Item = usize> {
        (0..self.answers.len()).filter(|pool| self.answers[*pool] == Answer::Yes)
    }

    pub fn possible(&self) -> impl Iterator<Item = usize> {
        (0..self.answers.len()).filter(|pool| self.answers[*pool] != Answer::No)
    }
}

pub(super) fn keyed(case: &Case) -> Vec<(PodKey, Deployed<'_>)> {
    let mut seen: HashMap<PodKey, usize> = HashMap::new();
    let mut pods = Vec::new();
    for pod in case.deployed() {
        let first = PodKey {
            release: pod.release_name.map(str::to_owned),
            namespace: pod.workload.namespace.clone(),
            name: pod.workload.id.to_string(),
            earlier_namesakes: 0,
        };
        let namesakes = seen.entry(first.clone()).or_default();
        pods.push((PodKey { earlier_namesakes: *namesakes, ..first }, pod));
        *namesakes += 1;
    }
    pods
}

impl Plan {
    pub fn homes(&self, case: &Case) -> AllHomes {
        let of = |(key, pod): (PodKey, Deployed)| (key, self.homes_of(case, pod.workload));
        keyed(case).into_iter().map(of).collect()
    }

    fn homes_of(&self, case: &Case, pod: &Workload) -> Homes {
        let mut earlier = pod.clone();
        for (old, new) in self.changed_taints() {
            if pod.spec.tolerates(&new) {
                earlier.spec.tolerations.push(Located::new(Toleration::of(old), &Span::default()));
            }
        }
        let (mut answers, mut rooms, mut best) = (Vec::new(), Vec::new(), Answer::No);
        for pool in 0..self.old.len() {
            let here = self.as_before(&earlier, pool);
            let written = here.as_written();
            let fit = case.fit_on(&written, pool);
            answers.push(if pod.spec.refused { Answer::No } else { fit.answer() });
            rooms.push(fit.measure.room);
            best = best.min(case.fit_on(&here, pool).answer());
        }
        let verdict = match best {
            Answer::Yes if !pod.spec.refused => Verdict::Lands,
            Answer::Maybe if !pod.spec.refused => Verdict::Unknown,
            _ => case.verdict_on(pod),
        };
        Homes { verdict, answers, rooms }
    }

    /// The pod, with each test that is about the new nodes settled for this pool's counterpart.
    fn as_before(&self, pod: &Workload, pool: usize) -> Workload {
        let mut pod = pod.clone();
        let terms = pod.spec.affinity.iter_mut().flatten().flat_map(|term| &mut term.labels);
        for requirement in pod.spec.selector.iter_mut().chain(terms) {
            if self.is_about_the_new_nodes(requirement)
                && let Some(values) = self.possible_values(&requirement.key, pool)
            {
                settle(requirement, passes(&requirement.test, &values));
            }
        }
        pod
    }

    fn is_about_the_new_nodes(&self, requirement: &Requirement) -> bool {
        let (key, pools) = (requirement.key.as_str(), 0..self.old.len());
        let values = match &requirement.test {
            Test::In(values) | Test::NotIn(values) => &values[..],
            _ => &[],
        };
        let is_only_new = |value: &String| {
            let mut new = pools.clone().filter_map(|pool| self.possible_values(key, pool));
            let was_there = self.old.iter().any(|pool| {
                pool.label(key) == Some(value)
                    || (matches!(self.meaning(key), Meaning::Machine)
                        && pool.machines.types.contains(value))
            });
            new.any(|own| own.contains(value)) && !was_there
        };
        match self.meaning(key) {
            Meaning::Zone => values.iter().any(|zone| self.is_a_new_zone(zone)),
            _ if self.route.is_old(key) => false,
            Meaning::Other if self.carried.values().any(|new| new == key) => true,
            Meaning::Pool | Meaning::Spot(_) | Meaning::GpuModel
                if self.old.iter().all(|pool| pool.labels.get(key).is_none()) =>
            {
                self.route.is_new(key)
                    || self.route.changes_cloud()
                    || values.iter().any(is_only_new)
            }
            _ => values.iter().any(is_only_new),
        }
    }
}

/// `values` are those that the label may have, of which a selector names just one.
pub(super) fn passes(test: &Test, values: &[String]) -> bool {
    match test {
        _ if values.is_empty() => test.accepts(None),
        Test::NotIn(_) => values.iter().all(|value| test.accepts(Some(value))),
        _ => values.iter().any(|value| test.accepts(Some(value))),
    }
}

/// Makes of it a test that every node passes, or none. It stays, since an empty term takes no node.
fn settle(requirement: &mut Requirement, is_met: bool) {
    requirement.key = OS.to_owned();
    requirement.test = if is_met { Test::Exists } else { Test::In(Vec::new()) };
}
