//! What a team says it wants, beyond that each pod lands somewhere.

use crate::base::model::syntax::matches_glob;
use crate::base::model::{Pool, Workload};
use crate::base::source::{Located, Span};

#[derive(Clone, Debug, Default)]
pub(crate) struct Intent {
    /// Patterns for the pools that are closed on purpose.
    pub closed: Vec<Located<String>>,
    pub expectations: Vec<Expectation>,
}

/// These workloads belong on these pools. Each name is a pattern.
#[derive(Clone, Debug)]
pub(crate) struct Expectation {
    pub workload: String,
    pub release: Option<String>,
    pub pools: Vec<String>,
    pub span: Span,
}

impl Expectation {
    pub fn is_about(&self, release: Option<&str>, pod: &Workload) -> bool {
        let is_in_release = self
            .release
            .as_ref()
            .is_none_or(|pattern| release.is_some_and(|name| matches_glob(pattern, name)));
        // `singleuser` covers each `singleuser[profile]`.
        let names = [pod.id.as_str(), pod.id.base()];
        is_in_release && names.iter().any(|name| matches_glob(&self.workload, name))
    }
}

impl Intent {
    pub fn is_closed(&self, pool: &Pool) -> bool {
        self.closed.iter().any(|pattern| matches_glob(&pattern.value, &pool.name))
    }
}
