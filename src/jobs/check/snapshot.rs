//! A cluster's pods before and after some edits, to prove that an edit for one release or overlay
//! harms no other.

use std::sync::Arc;

use super::Case;
use super::offers::Offers;
use crate::base::findings::Finding;
use crate::base::model::{Pool, Taint, Workload, Workloads};
use crate::base::source::Source;
use crate::jobs::placement::{self, Admission, Answer};

#[derive(Clone)]
pub(crate) struct Snapshot {
    /// The manifests, and then each release.
    groups: Vec<Workloads>,
    /// For each pool.
    offers: Vec<Offers>,
    pub pools: Vec<Pool>,
    /// The errors in the input.
    pub errors: Vec<Finding>,
    admission: Admission,
    /// All that the cluster reads.
    pub files: Vec<Arc<Source>>,
}

/// A pod gains or loses a pool.
pub(crate) struct Shift<'a> {
    pub pod: &'a Workload,
    /// Its position.
    pub pool: usize,
    pub is_a_gain: bool,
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
            errors: self.findings.into_iter().filter(Finding::is_error).collect(),
            pools: self.pools,
            offers: self.offers,
            admission: self.admission,
            groups: self.groups.into_iter().map(|group| group.workloads).collect(),
            files,
        }
    }
}

impl Snapshot {
    pub fn harm_since(&self, earlier: &Self) -> Option<Harm<'_>> {
        let has_fewer_pods = self.pods().count() < earlier.pods().count();
        if has_fewer_pods || self.errors.len() > earlier.errors.len() {
            return Some(Harm::BrokenInput(self.files.iter().collect()));
        }
        if self.taints() != earlier.taints() {
            return Some(Harm::ChangedPool(self.files.iter().collect()));
        }
        let mut files = Vec::new();
        for (old, new) in earlier.pods().zip(self.pods()) {
            if old.id == new.id && has_a_further_toleration(old, new) {
                let replacing = new.lost.iter().map(|lost| &lost.replaced_by);
                let places = new.spec.tolerations.iter().map(|each| &each.span).chain(replacing);
                files.extend(places.filter_map(|place| place.source()));
            }
        }
        (!files.is_empty()).then_some(Harm::LostToleration(files))
    }

    /// Whether some pod can use a pool in the `one` clusters that it cannot in the `other`.
    pub fn opens_more(one: &[Self], other: &[Self]) -> bool {
        one.iter().zip(other).any(|(one, other)| one.opens_more_than(other))
    }

    /// Whether every pod fares the same in both.
    pub fn are_alike(one: &[Self], other: &[Self]) -> bool {
        one.iter().zip(other).all(|(one, other)| other.harm_since(one).is_none())
            && !Self::opens_more(one, other)
            && !Self::opens_more(other, one)
    }

    fn opens_more_than(&self, other: &Self) -> bool {
        let answer = |pod, pool| placement::fit(pod, pool, self.admission).answer();
        let mut pairs = self.pods().zip(other.pods());
        pairs.any(|(own, theirs)| {
            // Where the pools are not in sight, any further toleration may open one.
            has_a_further_toleration(own, theirs)
                && (self.pools.is_empty()
                    || self.pools.iter().any(|pool| answer(own, pool) < answer(theirs, pool)))
        })
    }

    /// Each pool that a pod can newly use, or no longer can.
    pub fn shifts_since(&self, earlier: &Self) -> Vec<Shift<'_>> {
        let answer = |pod, pool| placement::fit(pod, pool, self.admission).answer();
        let mut shifts = Vec::new();
        for (old, pod) in earlier.pods().zip(self.pods()) {
            for (pool, (was, is)) in earlier.pools.iter().zip(&self.pools).enumerate() {
                let (before, after) = (answer(old, was), answer(pod, is));
                if after > before || (before == Answer::No && after != Answer::No) {
                    shifts.push(Shift { pod, pool, is_a_gain: after < before });
                }
            }
        }
        shifts
    }

    /// The files that open a pool to a pod which needed none. The pods of a release go together,
    /// and a DaemonSet may need every pool.
    pub fn needless_openings_since(&self, earlier: &Self) -> Vec<&Arc<Source>> {
        let mut files = Vec::new();
        for (index, (old, new)) in earlier.groups.iter().zip(&self.groups).enumerate() {
            let is_a_release = index > 0;
            if is_a_release && old.iter().any(|pod| earlier.open_pools(pod) == 0) {
                continue;
            }
            for (old, new) in old.iter().zip(new).filter(|(old, _)| !old.is_daemon_set()) {
                if (1..self.open_pools(new)).contains(&earlier.open_pools(old)) {
                    files.extend(new.spec.tolerations.iter().filter_map(|each| each.span.source()));
                }
            }
        }
        files
    }

    fn open_pools(&self, pod: &Workload) -> usize {
        let fits = self.pools.iter().zip(&self.offers).map(|(pool, offers)| {
            placement::fit_with_room(pod, pool, offers.to(pod), self.admission)
        });
        fits.filter(|fit| fit.answer() != Answer::No).count()
    }

    pub fn new_errors_since(&self, earlier: &Self) -> impl Iterator<Item = &Finding> {
        let has_more = self.errors.len() > earlier.errors.len();
        let is_new = move |error: &&Finding| {
            has_more && earlier.errors.iter().all(|old| old.message != error.message)
        };
        self.errors.iter().filter(is_new)
    }

    fn taints(&self) -> Vec<Vec<&Taint>> {
        self.pools.iter().map(|pool| pool.taints().collect()).collect()
    }

    pub fn pods(&self) -> impl Iterator<Item = &Workload> {
        self.groups.iter().flatten()
    }
}

fn has_a_further_toleration(pod: &Workload, other: &Workload) -> bool {
    let mut own = pod.spec.tolerations.iter();
    own.any(|own| other.spec.tolerations.iter().all(|theirs| theirs.value != own.value))
}
