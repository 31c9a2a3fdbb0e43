//! Which cluster a pod is judged in, where the plan leaves that open or only guesses it. What the pod
//! refers to decides first, then what it selects and tolerates, and last the order of the plan.

mod appeal;
mod pools;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;

use super::{Case, Group, mutations};
use crate::base::model::{Candidates, Destination, Tie, Workload};
use crate::intake::cluster_names::{ClusterNames, Likeness};
use appeal::appeal;

const ANOTHER_MAY: &str =
    "no pool of this cluster takes it, but the cluster is a guess, and another may";
pub(super) const SENT_ELSEWHERE: &str =
    "no known pool takes it, but it is sent to a cluster that may be another";

/// What the plan says of a case's place in its fleet.
#[derive(Clone, Default)]
pub(super) struct Standing {
    pub names: ClusterNames,
    /// For an entry of `undecided`, which is no cluster itself.
    pub candidates: Vec<String>,
    /// Its inputs were found in the repository, and not picked by someone for this cluster.
    pub is_surveyed: bool,
    /// It has just been given a taint, which must not drive its pods to another candidate.
    pub has_a_new_taint: bool,
}

impl Standing {
    /// False for an entry of `undecided`, which only names the clusters that it may belong to.
    pub fn is_a_cluster(&self) -> bool {
        self.candidates.is_empty()
    }
}

impl Case {
    /// For a job that edits taints, and must find the pods that then need a toleration.
    pub fn note_a_new_taint(&mut self) {
        self.standing.has_a_new_taint = true;
    }
}

/// Where some pods that are deployed together go.
struct Choice {
    /// Positions among the cases, likeliest first. Never empty.
    clusters: Vec<usize>,
    is_free: bool,
    /// How sure it is that the pods are for no other.
    tie: Tie,
    /// Their destination is none of the known clusters, as far as names tell.
    is_sent_elsewhere: bool,
}

/// Moves each pod into the case of its likeliest cluster, and tells it of the others.
pub(crate) fn settle(cases: &mut [Case]) {
    let has_one_destination: Vec<bool> = cases.iter().map(has_one_destination).collect();
    pools::send(cases, &has_one_destination);
    let mut guests = Vec::new();
    for home in 0..cases.len() {
        if cases[home].is_a_bystander {
            continue;
        }
        let groups = std::mem::take(&mut cases[home].groups);
        let fleet = Fleet { cases, home, has_one_destination: has_one_destination[home] };
        let mut staying = Vec::new();
        for (host, group) in groups.into_iter().flat_map(|group| fleet.share_out(group)) {
            if host == home { staying.push(group) } else { guests.push((host, group)) }
        }
        cases[home].groups = staying;
    }
    for (host, group) in guests {
        if !cases[host].groups.iter().any(|own| is_a_repeat(own, &group)) {
            cases[host].groups.push(group);
        }
    }
    // A cluster's policies also reach the pods that have come from other entries.
    for case in cases {
        for group in &mut case.groups {
            mutations::apply(&mut group.workloads, &case.mutations);
        }
    }
}

fn candidates_of(home: usize, cases: &[Case]) -> Vec<usize> {
    let position = |name: &String| cases.iter().position(|case| case.name() == Some(name));
    cases[home].standing.candidates.iter().filter_map(position).collect()
}

fn has_one_destination(case: &Case) -> bool {
    let pods = case.groups.iter().flat_map(|group| &group.workloads).map(|pod| &pod.destination);
    let all = pods.chain(case.pools.iter().map(|pool| &pool.destination));
    all.flatten().collect::<HashSet<_>>().len() <= 1
}

/// Two clusters may both list the file that sends these pods to one of them.
fn is_a_repeat(own: &Group, guest: &Group) -> bool {
    let is_there = |pod: &Workload| {
        own.workloads.iter().any(|other| {
            (&other.id, &other.destination, other.span.sort_key())
                == (&pod.id, &pod.destination, pod.span.sort_key())
        })
    };
    own.name == guest.name
        && guest.workloads.iter().all(|pod| pod.destination.is_some() && is_there(pod))
}

/// All the cases, as the pods of one of them see them.
struct Fleet<'a> {
    cases: &'a [Case],
    home: usize,
    has_one_destination: bool,
}

impl Fleet<'_> {
    fn own(&self) -> &Case {
        &self.cases[self.home]
    }

    /// The parts of the group, each with the position of its cluster.
    fn share_out(&self, mut group: Group) -> Vec<(usize, Group)> {
        let mut hosts = vec![self.home; group.workloads.len()];
        for together in deployed_together(&group) {
            let pods: Vec<&Workload> =
                together.iter().map(|&index| &group.workloads[index]).collect();
            let Some(choice) = self.choose(&pods) else { continue };
            let told: Vec<_> = pods.iter().map(|pod| self.candidates(pod, &choice)).collect();
            for (&index, candidates) in together.iter().zip(told) {
                hosts[index] = choice.clusters[0];
                // Changing a pod copies its whole group, so most are left as they are.
                if candidates.is_some() {
                    group.workloads.make_mut()[index].candidates = candidates.map(Arc::new);
                }
            }
        }
        if hosts.iter().all(|host| *host == self.home) {
            return vec![(self.home, group)];
        }
        let mut parts: IndexMap<usize, Vec<Workload>> = IndexMap::new();
        for (host, pod) in hosts.into_iter().zip(&group.workloads) {
            parts.entry(host).or_default().push(pod.clone());
        }
        let part = |pods: Vec<Workload>| Group {
            name: group.name.clone(),
            release: group.release.clone(),
            workloads: pods.into(),
            is_shared_out: true,
        };
        parts.into_iter().map(|(host, pods)| (host, part(pods))).collect()
    }

    /// By the plan and the destination alone.
    fn by_reference(&self, destination: Option<&Destination>, tie: Tie) -> Choice {
        let listed = candidates_of(self.home, self.cases);
        let mut choice = Choice {
            is_free: !listed.is_empty(),
            clusters: if listed.is_empty() { vec![self.home] } else { listed },
            tie,
            is_sent_elsewhere: false,
        };
        if let Some(destination) = destination {
            self.follow(destination, &mut choice);
        }
        choice
    }

    /// Nothing, if the pods are surely where they are.
    fn choose(&self, pods: &[&Workload]) -> Option<Choice> {
        let tie = pods.iter().map(|pod| pod.tie).max().unwrap_or_default();
        let mut choice = self.by_reference(pods[0].destination.as_ref(), tie);
        if choice.clusters.len() > 1 {
            choice.clusters.sort_by_cached_key(|&host| Reverse(appeal(&self.cases[host], pods)));
            self.look_past_a_new_taint(&mut choice.clusters, pods);
        }
        let is_sure = choice.clusters == [self.home]
            && choice.tie == Tie::Stated
            && !choice.is_sent_elsewhere;
        (!is_sure).then_some(choice)
    }

    /// Puts a cluster with a new taint first, if it suits the pods' selectors as well as the likeliest.
    fn look_past_a_new_taint(&self, clusters: &mut [usize], pods: &[&Workload]) {
        let selected = |host: usize| appeal(&self.cases[host], pods).selected;
        let found = clusters.iter().position(|&host| {
            self.cases[host].standing.has_a_new_taint && selected(host) >= selected(clusters[0])
        });
        if let Some(position) = found {
            clusters[..=position].rotate_right(1);
        }
    }

    fn follow(&self, destination: &Destination, choice: &mut Choice) {
        let is_surveyed = self.own().standing.is_surveyed;
        // Whoever picks the inputs of one destination for a cluster says that it is this one.
        let is_picked = self.has_one_destination && !is_surveyed;
        let is_the_default = *destination == Destination::Environment("default".to_owned());
        if *destination == Destination::Local || is_picked || is_the_default {
            return;
        }
        let likeness = |host: &usize| self.cases[*host].standing.names.likeness(destination);
        // The plan's order stays among those that are alike.
        let others = (0..self.cases.len()).filter(|host| !choice.clusters.contains(host));
        let mut meant: Vec<usize> = choice.clusters.iter().copied().chain(others).collect();
        meant.retain(|&host| self.cases[host].standing.is_a_cluster());
        let best = meant.iter().map(likeness).max().unwrap_or(Likeness::None);
        meant.retain(|host| likeness(host) == best);
        if best == Likeness::None || (!is_surveyed && !meant.contains(&self.home)) {
            choice.is_sent_elsewhere = true;
        } else if !meant.contains(&self.home) {
            choice.is_free = meant.len() > 1;
            choice.tie = if best == Likeness::Name { Tie::Stated } else { Tie::ByName };
            choice.clusters = meant;
        } else if best == Likeness::Name && meant.len() == 1 {
            choice.tie = Tie::Stated;
        }
    }

    /// Whether a pod that its likeliest cluster refuses may be for `other` after all.
    fn may_be_meant(&self, other: usize, pod: &Workload, choice: &Choice) -> bool {
        let (own, other) = (&self.cases[choice.clusters[0]], &self.cases[other]);
        let mut its_pods = other.groups.iter().flat_map(|group| &group.workloads);
        match choice.tie {
            Tie::Stated => false,
            // The other has a copy of its own, so this one is not for it.
            Tie::ByName if pod.is_a_manifest() && its_pods.any(|copy| copy.id == pod.id) => false,
            Tie::ByName => appeal(own, &[pod]).selected == 0 && appeal(other, &[pod]).taken > 0,
            Tie::ByGuess => other.standing.is_a_cluster(),
        }
    }

    /// Nothing, where there is no more to say than the pod's own cluster.
    fn candidates(&self, pod: &Workload, choice: &Choice) -> Option<Candidates> {
        let host = choice.clusters[0];
        let is_refused = !self.cases[host].has_a_pool_for(pod);
        if choice.clusters.len() == 1 && !is_refused {
            return None;
        }
        let mut others = choice.clusters[1..].to_vec();
        if is_refused {
            let rest = (0..self.cases.len()).filter(|other| !choice.clusters.contains(other));
            others.extend(rest.filter(|&other| self.may_be_meant(other, pod, choice)));
        }
        others.retain(|&other| {
            self.cases[other].has_a_pool_for(pod) || self.cases[other].other_places(pod).is_some()
        });
        let elsewhere = if choice.is_sent_elsewhere {
            Some(SENT_ELSEWHERE)
        } else if !others.is_empty() {
            Some(ANOTHER_MAY)
        } else {
            self.own().elsewhere.unread_pools()
        };
        let names = |clusters: &[usize]| {
            clusters.iter().filter_map(|&each| self.cases[each].name()).map(str::to_owned).collect()
        };
        Some(Candidates {
            names: names(&[&[host], &others[..]].concat()),
            among: if choice.is_free { names(&choice.clusters) } else { Vec::new() },
            elsewhere,
        })
    }
}

/// The positions of the pods that go to one cluster together: those of a release or of one file,
/// as far as they have one destination.
fn deployed_together(group: &Group) -> Vec<Vec<usize>> {
    let mut sets: IndexMap<_, Vec<usize>> = IndexMap::new();
    for (index, pod) in group.workloads.iter().enumerate() {
        let file = if group.release.is_some() { None } else { pod.span.file() };
        sets.entry((file, &pod.destination)).or_default().push(index);
    }
    sets.into_values().collect()
}
