//! Where an object of a namespace stands, and whether a pod stands there too.

use super::Workload;
use crate::base::source::{Cause, Gap, Span, Unknown, Value};

/// Where an object that acts on the pods of its namespace is deployed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    /// For one that Terraform makes, its cluster.
    pub cluster: Option<String>,
    pub namespace: Option<String>,
    /// What hides a namespace that is written.
    pub namespace_gap: Option<Gap>,
    /// What decides whether it is made, if the files do not.
    pub existence_doubt: Option<Gap>,
    pub span: Span,
}

/// Whether an object acts on a pod.
#[derive(Clone, Debug)]
pub(crate) enum Reach {
    Yes,
    Maybe(Gap),
    No,
}

impl Reach {
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::No, _) | (_, Self::No) => Self::No,
            (Self::Maybe(gap), _) | (_, Self::Maybe(gap)) => Self::Maybe(gap),
            (Self::Yes, Self::Yes) => Self::Yes,
        }
    }

    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Yes, _) | (_, Self::Yes) => Self::Yes,
            (Self::Maybe(gap), _) | (_, Self::Maybe(gap)) => Self::Maybe(gap),
            (Self::No, Self::No) => Self::No,
        }
    }

    /// Whether two names, each of which may be unknown, are the same.
    pub fn of_equal_names(one: &Value, other: &Value) -> Self {
        match (one.as_unknown(), other.as_unknown()) {
            (Some(one), Some(other)) if one.is_the_same_as(other) => Self::Yes,
            (Some(_), None) if !one.may_be(&other.partial_text()) => Self::No,
            (None, Some(_)) if !other.may_be(&one.partial_text()) => Self::No,
            (Some(gap), _) | (_, Some(gap)) => Self::Maybe(gap.clone()),
            (None, None) => (one.partial_text() == other.partial_text()).into(),
        }
    }

    pub fn maybe(message: &str, remedy: &str, span: &Span) -> Self {
        Self::Maybe(Unknown::gap(Cause::Unresolved, message, remedy, span))
    }
}

impl From<bool> for Reach {
    fn from(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

impl Scope {
    pub fn reaches(&self, pod: &Workload) -> Reach {
        if self.cluster.is_some() && pod.cluster.is_some() && self.cluster != pod.cluster {
            return Reach::No;
        }
        let exists = self.existence_doubt.clone().map_or(Reach::Yes, Reach::Maybe);
        self.shares_the_namespace(pod).and(exists)
    }

    fn shares_the_namespace(&self, pod: &Workload) -> Reach {
        if let (Some(own), Some(other)) = (&self.namespace, &pod.namespace) {
            return (own == other).into();
        }
        match (&self.namespace_gap, &pod.namespace_gap) {
            (Some(own), Some(other)) if own.is_the_same_as(other) => return Reach::Yes,
            (Some(gap), _) | (_, Some(gap)) => return Reach::Maybe(gap.clone()),
            (None, None) => {}
        }
        match self.namespace.as_deref().or(pod.namespace.as_deref()) {
            None | Some("default") => Reach::Yes,
            Some(_) => Reach::maybe(
                "only one of this object and the pod names its namespace",
                "write the namespace in both",
                &self.span,
            ),
        }
    }
}
