//! What a team says it wants, beyond that each pod lands somewhere.

use crate::base::model::syntax::matches_glob;
use crate::base::model::{Containers, PlacedAmounts, Pool, Workload};
use crate::base::source::{Located, Span};

#[derive(Clone, Debug, Default)]
pub(crate) struct Intent {
    /// Patterns for the pools that are closed on purpose.
    pub closed: Vec<Located<String>>,
    pub expectations: Vec<Expectation>,
    pub largest: Vec<LargestRequest>,
}

/// These workloads belong on these pools. Each name is a pattern.
#[derive(Clone, Debug)]
pub(crate) struct Expectation {
    pub workload: String,
    pub release: Option<String>,
    pub pools: Vec<String>,
    pub span: Span,
}

/// The most that these workloads ask for, where the files cannot show it. Each name is a pattern.
#[derive(Clone, Debug)]
pub(crate) struct LargestRequest {
    pub workload: Located<String>,
    pub release: Option<String>,
    pub amounts: PlacedAmounts,
}

impl Expectation {
    pub fn is_about(&self, release: Option<&str>, pod: &Workload) -> bool {
        covers_release(self.release.as_deref(), release) && covers_pod(&self.workload, pod)
    }
}

impl LargestRequest {
    pub fn is_about(&self, release: Option<&str>, pod: &Workload) -> bool {
        covers_release(self.release.as_deref(), release) && covers_pod(&self.workload.value, pod)
    }

    /// It settles a size that is in doubt. One that the files do give can only grow.
    pub fn apply_to(&self, pod: &mut Workload) {
        let needs = &mut pod.spec.needs;
        let was_in_doubt = needs.doubt.take().is_some();
        for (resource, stated) in &self.amounts {
            let written = needs.amounts.get(resource);
            if was_in_doubt || written.is_none_or(|written| written.value < stated.value) {
                needs.amounts.insert(resource.clone(), stated.clone());
            }
        }
        if was_in_doubt {
            // The containers in sight are not those that a LimitRange will meet.
            needs.containers = Containers::Settled;
        }
    }
}

fn covers_release(pattern: Option<&str>, release: Option<&str>) -> bool {
    pattern.is_none_or(|pattern| release.is_some_and(|name| matches_glob(pattern, name)))
}

/// `singleuser` covers each `singleuser[profile]`.
fn covers_pod(pattern: &str, pod: &Workload) -> bool {
    [pod.id.as_str(), pod.id.base()].iter().any(|name| matches_glob(pattern, name))
}

impl Intent {
    pub fn is_closed(&self, pool: &Pool) -> bool {
        self.closed.iter().any(|pattern| matches_glob(&pattern.value, &pool.name))
    }
}
