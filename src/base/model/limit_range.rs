//! What a LimitRange gives to the containers of its namespace, and what it allows them.

use super::{PlacedAmounts, Scope};
use crate::base::source::Gap;

#[derive(Clone, Debug, Default)]
pub(crate) struct LimitRange {
    pub scope: Scope,
    pub containers: ContainerRules,
}

/// As the API server stores them, with the defaults that follow from the bounds filled in.
#[derive(Clone, Debug, Default)]
pub(crate) struct ContainerRules {
    pub default_requests: PlacedAmounts,
    pub default_limits: PlacedAmounts,
    pub min: PlacedAmounts,
    pub max: PlacedAmounts,
    /// What hides some of them.
    pub doubt: Option<Gap>,
}

impl ContainerRules {
    /// Of several LimitRanges, any may be the one that gives a default. This keeps whichever
    /// figure asks less of the node and of the pod.
    pub fn relax_to(&mut self, other: &Self) {
        keep_least(&mut self.default_requests, &other.default_requests);
        keep_least(&mut self.min, &other.min);
        keep_most(&mut self.default_limits, &other.default_limits);
        keep_most(&mut self.max, &other.max);
        self.doubt = self.doubt.take().or_else(|| other.doubt.clone());
    }

    /// Keeps the larger of each default request.
    pub fn raise_requests_to(&mut self, other: &Self) {
        keep_most(&mut self.default_requests, &other.default_requests);
        self.doubt = self.doubt.take().or_else(|| other.doubt.clone());
    }
}

fn keep_least(own: &mut PlacedAmounts, other: &PlacedAmounts) {
    for (resource, amount) in other {
        if own.get(resource).is_none_or(|own| amount.value < own.value) {
            own.insert(resource.clone(), amount.clone());
        }
    }
}

fn keep_most(own: &mut PlacedAmounts, other: &PlacedAmounts) {
    for (resource, amount) in other {
        if own.get(resource).is_none_or(|own| amount.value > own.value) {
            own.insert(resource.clone(), amount.clone());
        }
    }
}
