//! What `check` gives.

use std::fmt;

use super::elsewhere::Elsewhere;
use super::what_if;
use crate::base::exit::{Exit, Told};
use crate::base::findings::{Finding, Rule, Severity, Unread};
use crate::base::model::{Pool, SharedWorkload, Taint, Workload};
use crate::jobs::placement::{Admission, Answer, Room};

/// Whether a workload has a pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// At least one pool takes it.
    Lands,
    /// No pool takes it.
    Stranded,
    /// It depends on something that the files do not give.
    Unknown,
}

/// Where one workload can run.
#[derive(Clone, Debug)]
pub struct Placement {
    pub(crate) workload: SharedWorkload,
    pub(crate) release: Option<String>,
    pub(crate) candidates: Vec<String>,
    pub(crate) verdict: Verdict,
    pub(crate) room: Room,
    /// One for each pool, in the pools' order.
    pub(crate) answers: Vec<Answer>,
    pub(crate) pools: Vec<String>,
    /// One for each pool too, if [`CheckOptions::reasons`](super::CheckOptions) asks for them.
    pub(crate) reasons: Vec<String>,
    /// One beside each reason.
    pub(crate) nuances: Vec<Nuance>,
}

/// What an answer leaves unsaid about a pod and a pool.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nuance {
    /// The pod's selector takes the pool, whatever else keeps it off.
    pub is_selected: bool,
    pub room: Room,
}

/// The result of [`Inventory::check`].
#[derive(Clone, Debug, Default)]
pub struct Checked {
    pub(crate) cluster: Option<String>,
    pub(crate) pools: Vec<Pool>,
    pub(crate) placements: Vec<Placement>,
    pub(crate) told: Told,
    pub(crate) skipped: usize,
    /// It has pools, and no workload to judge against them.
    pub(crate) is_idle: bool,
    /// It is of an entry of `undecided`, whose pods have gone to their clusters.
    pub(crate) is_no_cluster: bool,
    pub(crate) grounds: Grounds,
}

/// What the verdicts rest on besides the pools, for a comparison to judge by.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grounds {
    pub(super) elsewhere: Elsewhere,
    pub admission: Admission,
    pub exit: Exit,
}

impl Checked {
    /// How long a pod that runs on the pool stays once it has this `NoExecute` taint.
    pub(crate) fn seconds_until_eviction(
        &self,
        pod: &Workload,
        pool: &Pool,
        taint: &Taint,
    ) -> Option<i64> {
        what_if::seconds_until_eviction(pod, pool, taint, self.grounds.admission)
    }

    pub(crate) fn pods_with(&self, verdict: Verdict) -> usize {
        self.placements.iter().filter(|pod| pod.verdict == verdict).count()
    }

    /// A cluster with no workloads is an error, unless others have some.
    pub(crate) fn tell_of_idle(clusters: &mut [Self]) {
        let others_have_some = clusters.iter().any(|cluster| !cluster.placements.is_empty());
        for cluster in clusters.iter_mut().filter(|cluster| cluster.is_idle) {
            let finding = Finding::unplaced(Rule::NothingFound, "there is no workload to check")
                .with_help("add manifests as inputs, or a release with -f VALUES or --chart NAME")
                .with_severity(if others_have_some { Severity::Note } else { Severity::Error });
            cluster
                .told
                .findings
                .push(Finding { cluster: cluster.cluster.clone().map(Into::into), ..finding });
        }
    }

    /// In a fleet, the cluster's name.
    pub fn cluster(&self) -> Option<&str> {
        self.cluster.as_deref()
    }

    /// The pools that the workloads were judged against.
    pub fn pools(&self) -> &[Pool] {
        &self.pools
    }

    /// Every workload, with its verdict.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// The faults in the input, and why workloads do not land.
    pub fn findings(&self) -> &[Finding] {
        &self.told.findings
    }

    /// The places that may define or place pools or pods, and were not understood.
    pub fn unread(&self) -> &[Unread] {
        &self.told.unread
    }
}

impl Placement {
    /// The workload's name, such as `hub` or `singleuser[gpu]`.
    pub fn name(&self) -> &str {
        self.workload.id.as_str()
    }

    /// The name of its release, if that has one.
    pub fn release(&self) -> Option<&str> {
        self.release.as_deref()
    }

    /// The clusters that it may be for, likeliest first. Empty if the files say which.
    pub fn candidates(&self) -> &[String] {
        &self.candidates
    }

    /// Whether it has a pool.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Whether it fits on an empty node.
    pub fn room(&self) -> Room {
        self.room
    }

    /// Why each of the cluster's pools takes it or does not, in the pools' order. Empty unless
    /// [`CheckOptions::reasons`](super::CheckOptions) asks for them.
    pub fn reasons(&self) -> &[String] {
        &self.reasons
    }

    /// The names of the pools that surely take it.
    pub fn pools(&self) -> &[String] {
        &self.pools
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Lands => "lands",
            Self::Stranded => "stranded",
            Self::Unknown => "unknown",
        })
    }
}
