//! What a change brings: the findings that the base lacks, and the pods and pools that differ.

use std::collections::{BTreeSet, HashMap};

use indexmap::IndexMap;

use super::Report;
use crate::base::findings::{Finding, Rule, Unread};
use crate::base::model::Pool;
use crate::jobs::check::{Checked, Placement, Verdict};

#[derive(Clone, Debug, Default)]
pub(crate) struct Comparison {
    pub pools: Vec<Change<PoolState>>,
    pub workloads: Vec<Change<PodState>>,
    /// Pools that take some pod, DaemonSets aside, and took none; each with its cluster.
    pub opened: Vec<String>,
    pub closed: Vec<String>,
    pub old_findings: usize,
    /// With the old findings in it.
    pub is_all_clear: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Id {
    pub cluster: Option<String>,
    pub release: Option<String>,
    pub namespace: Option<String>,
    pub name: String,
    /// Which of those with the same names it is.
    repeat: usize,
}

/// A side is missing for what is new, or gone.
#[derive(Clone, Debug)]
pub(crate) struct Change<State> {
    pub id: Id,
    pub before: Option<State>,
    pub after: Option<State>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PoolState {
    pub taints: BTreeSet<String>,
    pub labels: BTreeSet<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PodState {
    pub verdict: Verdict,
    pub pools: BTreeSet<String>,
}

impl Report {
    pub(crate) fn since(mut self, base: &Self) -> Self {
        let [in_use, was_in_use] = [&self, base].map(pools_in_use);
        let turned = |now: bool| {
            in_use
                .iter()
                .filter(|(pool, used)| **used == now && was_in_use.get(*pool) == Some(&!now))
                .map(|(pool, _)| pool.clone())
                .collect()
        };
        let mut comparison = Comparison {
            pools: changes(base, &self, |checked| checked.pools.iter().map(pool_state).collect()),
            workloads: changes(base, &self, |checked| {
                checked.placements.iter().map(pod_state).collect()
            }),
            opened: turned(true),
            closed: turned(false),
            old_findings: 0,
            is_all_clear: self.is_all_clear(),
        };
        let before = self.told.findings.len();
        self.told.findings.retain(|finding| finding.rule != Rule::Unread);
        keep_new(&mut self.told.findings, base.findings());
        let old: BTreeSet<_> =
            base.unread().iter().map(|place| (place.file(), place.what())).collect();
        let new_places =
            self.told.open_unread().filter(|place| !old.contains(&(place.file(), place.what())));
        let unread = Unread::findings(new_places);
        self.told.findings.extend(unread);
        comparison.old_findings = before.saturating_sub(self.told.findings.len());
        Self { comparison: Some(comparison), ..self }
    }
}

impl Finding {
    /// What it says, in terms that stay the same when lines move: once, or for each of its pods.
    pub(crate) fn claims(&self) -> Vec<String> {
        let head = format!(
            "{} {} {}",
            self.rule,
            self.severity,
            self.cluster.as_deref().map_or("", String::as_str)
        );
        match &self.shared {
            None => vec![format!("{head} {}", self.message)],
            Some(shared) if shared.pods.is_empty() => vec![format!("{head} {}", shared.cause)],
            Some(shared) => {
                let release = shared.release.as_deref().unwrap_or_default();
                shared
                    .pods
                    .iter()
                    .map(|pod| format!("{head} {} {release} {pod}", shared.cause))
                    .collect()
            }
        }
    }
}

/// An old claim answers for one new one: first in the same file, and then in any, as after a move.
fn keep_new(findings: &mut Vec<Finding>, old: &[Finding]) {
    let mut files_of: HashMap<String, Vec<Option<&str>>> = HashMap::new();
    for finding in old {
        finding
            .claims()
            .into_iter()
            .for_each(|claim| files_of.entry(claim).or_default().push(finding.file()));
    }
    let mut open: Vec<Vec<String>> = findings.iter().map(Finding::claims).collect();
    for in_any_file in [false, true] {
        for (finding, claims) in findings.iter().zip(&mut open) {
            claims.retain(|claim| {
                let Some(files) = files_of.get_mut(claim) else { return true };
                let position = files.iter().position(|file| in_any_file || *file == finding.file());
                position.map(|position| files.swap_remove(position)).is_none()
            });
        }
    }
    let mut is_new = open.iter().map(|claims| !claims.is_empty());
    // A job that could not be done has compared nothing.
    findings.retain(|finding| {
        is_new.next().unwrap_or(true)
            || (finding.is_error() && finding.rule.stops_the_job())
            || finding.is_binding
    });
}

fn id(name: &str) -> Id {
    Id { cluster: None, release: None, namespace: None, name: name.to_owned(), repeat: 0 }
}

fn pool_state(pool: &Pool) -> (Id, PoolState) {
    let taints = pool.taints().chain(pool.implied_taints()).map(ToString::to_string).collect();
    let labels = pool.labels().map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
    (id(pool.name()), PoolState { taints, labels })
}

fn pod_state(pod: &Placement) -> (Id, PodState) {
    let id = Id {
        release: pod.release.clone(),
        namespace: pod.workload.namespace.clone(),
        ..id(pod.name())
    };
    (id, PodState { verdict: pod.verdict, pools: pod.pools.iter().cloned().collect() })
}

fn changes<State: PartialEq>(
    before: &Report,
    after: &Report,
    states: impl Fn(&Checked) -> Vec<(Id, State)>,
) -> Vec<Change<State>> {
    let by_id = |report: &Report| {
        let (mut all, mut repeats) = (IndexMap::new(), HashMap::new());
        for checked in &report.clusters {
            for (mut id, state) in states(checked) {
                id.cluster.clone_from(&checked.cluster);
                id.repeat = *repeats.entry(id.clone()).and_modify(|seen| *seen += 1).or_insert(0);
                all.insert(id, state);
            }
        }
        all
    };
    let mut old = by_id(before);
    let kept = by_id(after).into_iter().map(|(id, state)| Change {
        before: old.swap_remove(&id),
        after: Some(state),
        id,
    });
    let mut all: Vec<Change<State>> = kept.filter(|change| change.before != change.after).collect();
    all.extend(old.into_iter().map(|(id, state)| Change { id, before: Some(state), after: None }));
    all
}

fn pools_in_use(report: &Report) -> IndexMap<String, bool> {
    let mut in_use = IndexMap::new();
    for checked in &report.clusters {
        let used: BTreeSet<&String> = checked
            .placements
            .iter()
            .filter(|pod| !pod.workload.is_daemon_set())
            .flat_map(|pod| &pod.pools)
            .collect();
        for pool in &checked.pools {
            in_use.insert(
                Id { cluster: checked.cluster.clone(), ..id(pool.name()) }.to_string(),
                used.contains(&pool.name),
            );
        }
    }
    in_use
}

impl std::fmt::Display for Id {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.cluster
            .iter()
            .chain(self.release.as_ref().or(self.namespace.as_ref()))
            .try_for_each(|part| write!(f, "{part}/"))?;
        f.write_str(&self.name)
    }
}
