//! A cluster's pods before and after some edits, to prove that an edit for one release or overlay
//! harms no other.

use std::sync::Arc;

use super::Case;
use crate::base::model::{Taint, Workload, Workloads};
use crate::base::source::Source;

pub(crate) struct Snapshot {
    groups: Vec<Workloads>,
    /// Those of each pool.
    taints: Vec<Vec<Taint>>,
    errors_in_the_input: usize,
    /// All that the cluster reads.
    files: Vec<Arc<Source>>,
}

/// Each with the files whose edits may have done it.
pub(crate) enum Harm<'a> {
    /// An edit only adds, so one of the files has gained a list that replaces another.
    LostToleration(Vec<&'a Arc<Source>>),
    /// The input has a new error, or makes fewer pods.
    BrokenInput(Vec<&'a Arc<Source>>),
    /// Code makes a pool's taints from a list of tolerations.
    ChangedPool(Vec<&'a Arc<Source>>),
}

impl Case {
    pub fn into_snapshot(self, files: Vec<Arc<Source>>) -> Snapshot {
        Snapshot {
            errors_in_the_input: self.findings.iter().filter(|finding| finding.is_error()).count(),
            taints: self.pools.iter().map(|pool| pool.taints().cloned().collect()).collect(),
            groups: self.groups.into_iter().map(|group| group.workloads).collect(),
            files,
        }
    }
}

impl Snapshot {
    pub fn harm_since(&self, earlier: &Self) -> Option<Harm<'_>> {
        let has_fewer_pods = self.pods().count() < earlier.pods().count();
        if has_fewer_pods || self.errors_in_the_input > earlier.errors_in_the_input {
            return Some(Harm::BrokenInput(self.files.iter().collect()));
        }
        if self.taints != earlier.taints {
            return Some(Harm::ChangedPool(self.files.iter().collect()));
        }
        let mut files = Vec::new();
        for (old, new) in earlier.pods().zip(self.pods()) {
            if old.id == new.id && has_lost_a_toleration(old, new) {
                let replacing = new.lost.iter().map(|lost| &lost.replaced_by);
                let places = new.spec.tolerations.iter().map(|each| &each.span).chain(replacing);
                files.extend(places.filter_map(|place| place.source()));
            }
        }
        (!files.is_empty()).then_some(Harm::LostToleration(files))
    }

    fn pods(&self) -> impl Iterator<Item = &Workload> {
        self.groups.iter().flatten()
    }
}

fn has_lost_a_toleration(old: &Workload, new: &Workload) -> bool {
    let mut had = old.spec.tolerations.iter();
    had.any(|had| new.spec.tolerations.iter().all(|has| has.value != had.value))
}
