//! How pools and pods differ from those of a base.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use indexmap::IndexMap;

use crate::jobs::applying::Consequence;
use crate::jobs::check::Verdict;
use crate::jobs::placement::Answer;

#[derive(Clone, Debug, Default)]
pub(crate) struct Comparison {
    pub pools: Vec<Difference<PoolState>>,
    pub workloads: Vec<Difference<PodState>>,
    /// Finer than `workloads`: a pool that only may take a pod counts too.
    pub answers: Vec<Difference<Answers>>,
    /// For the pools whose taints change.
    pub consequences: IndexMap<Id, Consequence>,
    /// Pools that take some pod, DaemonSets aside, and took none; each with its cluster.
    pub opened: Vec<String>,
    pub closed: Vec<String>,
    pub old_findings: usize,
    /// With the old findings in it.
    pub is_all_clear: bool,
}

/// What a pool or a pod is known by on both sides.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Id {
    pub cluster: Option<String>,
    pub release: Option<String>,
    pub namespace: Option<String>,
    pub name: String,
    /// Which of those with the same names it is.
    pub repeat: usize,
}

/// A side is missing for what is new, or gone.
#[derive(Clone, Debug)]
pub(crate) struct Difference<State> {
    pub id: Id,
    pub before: Option<State>,
    pub after: Option<State>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PoolState {
    /// With `?` for a part that the files do not give.
    pub taints: BTreeSet<String>,
    pub labels: BTreeSet<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PodState {
    pub verdict: Verdict,
    pub pools: BTreeSet<String>,
}

/// By the pool's name, for the pools that take a pod or may.
pub(crate) type Answers = BTreeMap<String, Answer>;

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let owner = self.release.as_ref().or(self.namespace.as_ref());
        for part in self.cluster.iter().chain(owner) {
            write!(f, "{part}/")?;
        }
        f.write_str(&self.name)
    }
}
