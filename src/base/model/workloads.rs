//! A list of workloads that is shared, since a fleet has thousands and each is large.

use std::ops::Deref;
use std::sync::Arc;

use super::Workload;

/// Cheap to clone. It is copied only to be changed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Workloads(Arc<Vec<Workload>>);

/// One of some [`Workloads`].
#[derive(Clone)]
pub(crate) struct SharedWorkload {
    all: Workloads,
    index: usize,
}

impl Workloads {
    pub fn make_mut(&mut self) -> &mut Vec<Workload> {
        Arc::make_mut(&mut self.0)
    }

    pub fn each_shared(&self) -> impl Iterator<Item = SharedWorkload> {
        (0..self.len()).map(|index| SharedWorkload { all: self.clone(), index })
    }
}

impl From<Vec<Workload>> for Workloads {
    fn from(workloads: Vec<Workload>) -> Self {
        Self(Arc::new(workloads))
    }
}

impl Deref for Workloads {
    type Target = [Workload];

    fn deref(&self) -> &[Workload] {
        &self.0
    }
}

impl<'a> IntoIterator for &'a Workloads {
    type Item = &'a Workload;
    type IntoIter = std::slice::Iter<'a, Workload>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl Deref for SharedWorkload {
    type Target = Workload;

    fn deref(&self) -> &Workload {
        &self.all[self.index]
    }
}

impl std::fmt::Debug for SharedWorkload {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        Workload::fmt(self, f)
    }
}
