//! What `validate`, `pools` and `check` give.

use std::ops::AddAssign;

use indexmap::IndexMap;

use super::RepositoryPaths;
use super::difference::Comparison;
use super::shown::tally;
use crate::base::exit::Told;
use crate::base::findings::wording::count;
use crate::base::findings::{Finding, RuledOut, Unread, has_error};
use crate::base::ignore::Excuse;
use crate::base::model::Pool;
use crate::base::source::Span;
use crate::jobs::check::{Cause, Checked, Placement, Verdict};
use crate::jobs::migrate::Migration;

/// The pools, the verdicts and the findings of one job, over one cluster or a fleet.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(crate) clusters: Vec<Checked>,
    pub(crate) told: Told,
    pub(crate) validated: Validated,
    pub(crate) diff: String,
    pub(crate) causes: Vec<Cause>,
    pub(crate) comparison: Option<Comparison>,
    pub(crate) migration: Option<Migration>,
    /// Where SARIF puts a finding that has no place.
    pub(crate) first_file: Span,
    pub(crate) paths: RepositoryPaths,
}

/// How much `validate` has looked at, besides pools.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Validated {
    pub workloads: usize,
    pub values_files: usize,
    pub fragments: usize,
    pub documents: usize,
}

impl AddAssign for Validated {
    fn add_assign(&mut self, other: Self) {
        self.workloads += other.workloads;
        self.values_files += other.values_files;
        self.fragments += other.fragments;
        self.documents += other.documents;
    }
}

impl Report {
    /// `told` is what concerns no one cluster.
    pub(crate) fn new(clusters: Vec<Checked>, mut told: Told) -> Self {
        for checked in &clusters {
            let mut own = checked.told.clone();
            let name = checked.cluster.clone().map(Into::into);
            own.ruled_out.iter_mut().for_each(|place| place.cluster = name.clone());
            told.append(own);
        }
        told.ruled_out = each_once(&told.ruled_out);
        told.findings.sort_by_key(|finding| !finding.is_a_root());
        Self { clusters, told: told.with_unread_findings(), ..Self::default() }
    }

    /// The findings about all clusters, less the ignored ones.
    pub fn findings(&self) -> &[Finding] {
        &self.told.findings
    }

    /// The places that may define or place pools or pods, and were not understood.
    pub fn unread(&self) -> &[Unread] {
        &self.told.unread
    }

    /// The places that show a sign of pools or pods and do not count, each with the reason. One
    /// that several clusters rule out for the same reason is listed once.
    pub fn ruled_out(&self) -> &[RuledOut] {
        &self.told.ruled_out
    }

    /// Each cluster by itself. Inputs that are no fleet are one cluster with no name.
    pub fn clusters(&self) -> &[Checked] {
        &self.clusters
    }

    /// The pools of all clusters.
    pub fn pools(&self) -> impl Iterator<Item = &Pool> {
        self.clusters.iter().flat_map(Checked::pools)
    }

    /// The workloads of all clusters, with their verdicts. Only `check` and `fix` judge any.
    pub fn placements(&self) -> impl Iterator<Item = &Placement> {
        self.clusters.iter().flat_map(Checked::placements)
    }

    /// Whether every pod has a pool: none is stranded or unknown, no DaemonSet has a gap, nothing
    /// is unread, and there is no error. What is ignored with a reason does not count.
    pub fn is_all_clear(&self) -> bool {
        if let Some(comparison) = &self.comparison {
            return comparison.is_all_clear;
        }
        self.placements().any(|pod| pod.verdict == Verdict::Lands)
            && !self.placements().any(|pod| pod.workload.spec.refused)
            && !has_error(self.findings())
            && !self.findings().iter().any(|finding| finding.is_verdict)
            && self.told.open_unread().next().is_none()
            && !self.told.excuses.contains(&Excuse::WithoutReason)
    }

    /// From `why`: the causes of the Pending pods, each pod's likeliest first.
    pub fn causes(&self) -> &[Cause] {
        &self.causes
    }

    /// From `migrate`: what became of each pool and pod, unless it stopped before it could tell.
    pub fn migration(&self) -> Option<&Migration> {
        self.migration.as_ref()
    }

    /// After a dry run, or a move that was refused, what it would change, as a unified diff.
    pub fn diff(&self) -> &str {
        &self.diff
    }

    /// The unread places that are not ignored. One that several clusters share counts once.
    pub(crate) fn unread_places(&self) -> usize {
        let places = self.told.open_unread().map(|place| (place.span.sort_key(), place.what()));
        places.collect::<std::collections::HashSet<_>>().len()
    }

    pub(crate) fn skipped(&self) -> usize {
        self.clusters.iter().map(|cluster| cluster.skipped).sum()
    }

    /// The last line of `validate`.
    pub(crate) fn validation_summary(&self) -> String {
        let taints = self.pools().map(|pool| pool.taints().count() + pool.taints.unsure().count());
        let counts = [
            (self.pools().filter(|pool| !pool.is_bare()).count(), "pool"),
            (taints.sum(), "taint"),
            (self.validated.workloads, "workload"),
            (self.validated.values_files, "values file"),
            (self.validated.fragments, "other object"),
            (self.validated.documents, "document"),
        ];
        let found = counts.into_iter().filter(|(number, _)| *number > 0);
        let checked: Vec<String> = found.map(|(number, noun)| count(number, noun)).collect();
        let checked = if checked.is_empty() { "nothing".to_owned() } else { checked.join(", ") };
        let mut line = format!("Checked {checked}: {}", tally(self.findings()));
        if self.skipped() > 0 {
            line += &format!(", {} skipped", self.skipped());
        }
        if self.unread_places() > 0 {
            line += &format!(", {} not read", count(self.unread_places(), "place"));
        }
        line + "\n"
    }
}

/// A place that several clusters share belongs to none of them.
fn each_once(places: &[RuledOut]) -> Vec<RuledOut> {
    let mut once = IndexMap::new();
    for place in places {
        let first = once.entry((place.span.sort_key(), place.reason())).or_insert(place.clone());
        if first.cluster != place.cluster {
            first.cluster = None;
        }
    }
    once.into_values().collect()
}
