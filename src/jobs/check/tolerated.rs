//! What each pod tolerates, to prove that an edit for one release costs no other a toleration.

use std::sync::Arc;

use super::Case;
use crate::base::model::{Workload, Workloads};
use crate::base::source::Source;

/// The workloads of one cluster, group by group.
pub(crate) struct Tolerated(Vec<Workloads>);

impl Case {
    pub fn into_tolerated(self) -> Tolerated {
        Tolerated(self.groups.into_iter().map(|group| group.workloads).collect())
    }
}

impl Tolerated {
    /// The files that give tolerations to a pod which has lost one since `earlier`. An edit only
    /// adds, so one of them has gained a list that replaces another.
    pub fn files_that_replace_lists_of(&self, earlier: &Self) -> Vec<&Arc<Source>> {
        let mut files = Vec::new();
        for (old, new) in earlier.0.iter().flatten().zip(self.0.iter().flatten()) {
            if old.id == new.id && has_lost_a_toleration(old, new) {
                let replacing = new.lost.iter().map(|lost| &lost.replaced_by);
                let places = new.spec.tolerations.iter().map(|each| &each.span).chain(replacing);
                files.extend(places.filter_map(|place| place.source()));
            }
        }
        files
    }
}

fn has_lost_a_toleration(old: &Workload, new: &Workload) -> bool {
    let mut had = old.spec.tolerations.iter();
    had.any(|had| new.spec.tolerations.iter().all(|has| has.value != had.value))
}
