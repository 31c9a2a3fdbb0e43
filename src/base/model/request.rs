//! What a pod asks of its node, as the scheduler adds it up.

use std::collections::BTreeMap;

use super::Quantity;
use crate::base::source::{Gap, Located};

#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    /// Each stands where the largest part of it is written.
    pub amounts: BTreeMap<String, Located<Quantity>>,
    /// Something that may change them.
    pub doubt: Option<Gap>,
    /// The API server refuses a pod with one of these.
    pub excesses: Vec<Excess>,
}

/// A request that is above its limit.
#[derive(Clone, Debug)]
pub(crate) struct Excess {
    pub resource: String,
    pub request: Located<Quantity>,
    pub limit: Located<Quantity>,
}

impl Request {
    /// For containers that run at the same time.
    pub fn add(&mut self, other: &Self) {
        self.combine(other, Quantity::plus);
    }

    /// For containers that run one after the other.
    pub fn raise_to(&mut self, other: &Self) {
        self.combine(other, Quantity::max);
    }

    fn combine(&mut self, other: &Self, operation: fn(Quantity, Quantity) -> Quantity) {
        for (resource, new) in &other.amounts {
            let own = self
                .amounts
                .entry(resource.clone())
                .or_insert_with(|| Located::new(Quantity(0), &new.span));
            if new.value > own.value {
                own.span = new.span.clone();
            }
            own.value = operation(own.value, new.value);
        }
        self.doubt = self.doubt.take().or_else(|| other.doubt.clone());
    }
}
