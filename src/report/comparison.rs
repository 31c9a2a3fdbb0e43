//! What a change brings: the findings that the base lacks, and the pods and pools that differ.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::Hash;

use indexmap::IndexMap;

use super::claims::{Claim, Claims};
use super::difference::{Answers, Comparison, Difference, Id, PodState, PoolState};
use super::pools::spelled;
use super::whole::Report;
use crate::base::findings::{Finding, Rule, Severity, Unread};
use crate::base::model::{Giver, Pool};
use crate::base::source::{Origin, Span};
use crate::jobs::applying;
use crate::jobs::check::{Checked, Placement, lost};
use crate::jobs::placement::Answer;

impl Report {
    pub(crate) fn since(mut self, base: &Self) -> Self {
        let mut comparison = Comparison {
            pools: differences(base, &self, |checked| {
                checked.pools.iter().map(pool_state).collect()
            }),
            workloads: differences(base, &self, |checked| {
                checked.placements.iter().map(pod_state).collect()
            }),
            answers: differences(base, &self, |checked| {
                checked.placements.iter().map(|pod| pod_answers(pod, checked)).collect()
            }),
            is_all_clear: self.is_all_clear(),
            ..Comparison::default()
        };
        let was_in_use = pools_in_use(base);
        for (pool, is_in_use) in pools_in_use(&self) {
            match (was_in_use.get(&pool), is_in_use) {
                (Some(false), true) => comparison.opened.push(pool),
                (Some(true), false) => comparison.closed.push(pool),
                _ => {}
            }
        }
        let mut findings = new_findings(&self, base);
        let (broken, unread): (Vec<_>, Vec<_>) = new_unread_places(&self, base)
            .into_iter()
            .partition(|place| breaks_an_input(place, base));
        findings
            .extend(broken.iter().map(|place| place.to_finding().with_severity(Severity::Error)));
        findings.extend(Unread::findings(unread));
        comparison.old_findings = self.findings().len().saturating_sub(findings.len());
        let losses = lost::find(&base.clusters, &self.clusters, self.unread());
        let mut lost = Vec::new();
        for (cluster, told) in self.clusters.iter_mut().zip(losses) {
            let own = told.findings.into_iter().filter(|finding| finding.rule == Rule::LostPool);
            for finding in own {
                comparison.is_all_clear = false;
                cluster.told.findings.push(finding.clone());
                lost.push(finding);
            }
        }
        let not_applied = self.foresee(base, &mut comparison);
        self.told.findings = [lost, not_applied, findings].concat();
        Self { comparison: Some(comparison), ..self }
    }

    /// Notes what applying the change will do. Gives the findings about what it will not do.
    fn foresee(&mut self, base: &Self, comparison: &mut Comparison) -> Vec<Finding> {
        let mut findings = Vec::new();
        for cluster in &mut self.clusters {
            let Some(earlier) = base.clusters.iter().find(|old| old.cluster == cluster.cluster)
            else {
                continue;
            };
            let applied = applying::foresee(earlier, cluster);
            for (index, consequence) in applied.consequences {
                comparison.consequences.insert(pool_id(cluster, index), consequence);
            }
            comparison.is_all_clear &= !applied.findings.iter().any(|finding| finding.is_verdict);
            cluster.told.findings.extend(applied.findings.iter().cloned());
            findings.extend(applied.findings);
        }
        findings
    }
}

/// Something that a report says, and a detail that may change while it stays the same.
struct Said<Key, Detail> {
    /// The position of the finding or place that says it.
    owner: usize,
    key: Key,
    detail: Detail,
}

/// The owners that say something new. Each old key answers for one new one: first with the same
/// detail, and then with any.
fn owners_of_news<Key: Eq + Hash, Detail: Eq>(
    mut new: Vec<Said<Key, Detail>>,
    old: Vec<Said<Key, Detail>>,
) -> HashSet<usize> {
    let mut unused: HashMap<Key, Vec<Detail>> = HashMap::new();
    for said in old {
        unused.entry(said.key).or_default().push(said.detail);
    }
    for takes_any_detail in [false, true] {
        new.retain(|said| {
            let Some(details) = unused.get_mut(&said.key) else { return true };
            let found =
                details.iter().position(|detail| takes_any_detail || *detail == said.detail);
            found.map(|position| details.swap_remove(position)).is_none()
        });
    }
    new.iter().map(|said| said.owner).collect()
}

fn new_findings(report: &Report, base: &Report) -> Vec<Finding> {
    let new = owners_of_news(claims(report, base), claims(base, report));
    let mut findings = Vec::new();
    for (index, finding) in report.findings().iter().enumerate() {
        // A job that could not be done has compared nothing.
        let is_unfinished = finding.is_error() && finding.rule.stops_the_job();
        let is_never_old = is_unfinished || finding.is_binding || is_piped(&finding.span);
        if finding.rule != Rule::Unread && (is_never_old || new.contains(&index)) {
            findings.push(finding.clone());
        }
    }
    findings
}

/// Whether the change puts an error into a file that gave pools or pods, so that they seem to be gone.
fn breaks_an_input(place: &Unread, base: &Report) -> bool {
    let of_pools = base.pools().map(|pool| &pool.span);
    let pods = base.placements().map(|pod| &pod.workload);
    let of_pods = pods.flat_map(|pod| pod.settings_in_files().chain([&pod.span]));
    place.is_broken()
        && place.file().is_some()
        && of_pools.chain(of_pods).any(|span| span.file() == place.file())
}

/// What is piped in is the same on both sides, so nothing shows that a fault in it is old.
fn is_piped(place: &Span) -> bool {
    place.source().is_some_and(|source| source.origin == Origin::Stream)
}

/// Each with its file, which may have moved. A pool that the `other` side lacks may have been
/// renamed, so it goes by no name.
fn claims<'a>(report: &'a Report, other: &Report) -> Vec<Said<Claim, Option<&'a str>>> {
    let mut other_pools = HashSet::new();
    for checked in &other.clusters {
        other_pools.extend(checked.pools.iter().map(|pool| (checked.cluster(), pool.name())));
    }
    let (mut claims, mut all) = (Claims::default(), Vec::new());
    for (owner, finding) in report.findings().iter().enumerate() {
        let cluster = finding.cluster.as_deref().map(String::as_str);
        for mut claim in claims.of(finding) {
            if claim.pool.as_deref().is_some_and(|pool| !other_pools.contains(&(cluster, pool))) {
                claim.pool = None;
            }
            all.push(Said { owner, key: claim, detail: finding.file() });
        }
    }
    all
}

fn new_unread_places<'a>(report: &'a Report, base: &Report) -> Vec<&'a Unread> {
    let open: Vec<&Unread> = report.told.open_unread().collect();
    let old: Vec<&Unread> = base.unread().iter().collect();
    let new = owners_of_news(unread_places(&open), unread_places(&old));
    let places = open.into_iter().enumerate();
    places.filter(|(index, _)| new.contains(index)).map(|(_, place)| place).collect()
}

/// A file, and what stands in it.
type UnreadKey<'a> = (Option<&'a str>, String);

/// Each with its text, which may have been edited. One that several clusters share counts once.
fn unread_places<'a>(places: &[&'a Unread]) -> Vec<Said<UnreadKey<'a>, Option<&'a str>>> {
    let (mut seen, mut all) = (HashSet::new(), Vec::new());
    for (owner, place) in places.iter().enumerate() {
        if seen.insert((place.span.sort_key(), place.what())) {
            all.push(Said { owner, key: (place.file(), place.what()), detail: place.span.text() });
        }
    }
    all
}

fn id(name: &str) -> Id {
    Id { name: name.to_owned(), ..Id::default() }
}

pub(super) fn pool_id(cluster: &Checked, index: usize) -> Id {
    let name = cluster.pools[index].name();
    let repeat = cluster.pools[..index].iter().filter(|pool| pool.name() == name).count();
    Id { cluster: cluster.cluster.clone(), repeat, ..id(name) }
}

fn pool_state(pool: &Pool) -> (Id, PoolState) {
    let known = pool.taints().chain(pool.implied_taints()).map(ToString::to_string);
    let unsure = pool.taints.unsure().filter(|(giver, _)| *giver == Giver::Config);
    let taints = known.chain(unsure.map(|(_, taint)| spelled(taint))).collect();
    let labels = pool.labels().map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
    (id(pool.name()), PoolState { taints, labels })
}

fn pod_id(pod: &Placement) -> Id {
    Id { release: pod.release.clone(), namespace: pod.workload.namespace.clone(), ..id(pod.name()) }
}

/// In the order of the clusters and their pods.
pub(super) fn pod_ids(report: &Report) -> impl Iterator<Item = Id> {
    by_id(report, |checked| checked.placements.iter().map(|pod| (pod_id(pod), ())).collect())
        .into_keys()
}

fn pod_state(pod: &Placement) -> (Id, PodState) {
    (pod_id(pod), PodState { verdict: pod.verdict, pools: pod.pools.iter().cloned().collect() })
}

fn pod_answers(pod: &Placement, checked: &Checked) -> (Id, Answers) {
    let open = checked.pools.iter().zip(&pod.answers).filter(|(_, answer)| **answer != Answer::No);
    (pod_id(pod), open.map(|(pool, answer)| (pool.name.clone(), *answer)).collect())
}

fn differences<State: PartialEq>(
    before: &Report,
    after: &Report,
    states: fn(&Checked) -> Vec<(Id, State)>,
) -> Vec<Difference<State>> {
    let mut old = by_id(before, states);
    let mut all = Vec::new();
    for (id, state) in by_id(after, states) {
        let (before, after) = (old.swap_remove(&id), Some(state));
        if before != after {
            all.push(Difference { id, before, after });
        }
    }
    all.extend(old.into_iter().map(|(id, state)| Difference {
        id,
        before: Some(state),
        after: None,
    }));
    all
}

fn by_id<State>(report: &Report, states: fn(&Checked) -> Vec<(Id, State)>) -> IndexMap<Id, State> {
    let (mut all, mut repeats) = (IndexMap::new(), HashMap::new());
    for checked in &report.clusters {
        for (mut id, state) in states(checked) {
            id.cluster.clone_from(&checked.cluster);
            id.repeat = *repeats.entry(id.clone()).and_modify(|seen| *seen += 1).or_insert(0);
            all.insert(id, state);
        }
    }
    all
}

fn pools_in_use(report: &Report) -> IndexMap<String, bool> {
    let mut in_use = IndexMap::new();
    for checked in &report.clusters {
        let pods = checked.placements.iter().filter(|pod| !pod.workload.is_daemon_set());
        let used: BTreeSet<&String> = pods.flat_map(|pod| &pod.pools).collect();
        for pool in &checked.pools {
            let id = Id { cluster: checked.cluster.clone(), ..id(pool.name()) };
            in_use.insert(id.to_string(), used.contains(&pool.name));
        }
    }
    in_use
}
