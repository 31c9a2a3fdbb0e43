//! Node pools.

use std::collections::{BTreeMap, BTreeSet};

use super::applier::Applier;
use super::{
    Definition, Destination, Giver, PoolLabels, PoolTaints, Provider, Role, Size, Taint, Trait,
    Traits,
};
use crate::base::findings::wording::quote;
use crate::base::model::{Amounts, Machines, Quantity};
use crate::base::source::{Cause, Gap, Located, Span, Value};

/// A group of nodes with the same taints and labels.
#[derive(Clone, Debug, Default)]
pub struct Pool {
    pub(crate) name: String,
    pub(crate) naming: Naming,
    /// What the platform makes a name from, if the config gives only that.
    pub(crate) name_prefix: Option<String>,
    pub(crate) provider: Option<Provider>,
    pub(crate) cluster: Option<String>,
    pub(crate) span: Span,
    pub(crate) name_span: Span,
    pub(crate) record: Record,
    pub(crate) applier: Applier,
    pub(crate) definition: Definition,
    /// Set if its definition only adds it to a cluster, which something else must make.
    pub(crate) joins: Option<Joins>,
    /// What decides whether the pool exists, if the files do not.
    pub(crate) existence_doubt: Option<Gap>,
    /// No deployer among the files is known to install it.
    pub(crate) may_be_undeployed: bool,
    /// For one that a deployer sends to a cluster.
    pub(crate) destination: Option<Destination>,
    /// Karpenter may give it no CPU or no memory at all.
    pub(crate) has_a_limit_of_zero: bool,

    pub(crate) taints: PoolTaints,
    pub(crate) labels: PoolLabels,
    pub(crate) traits: Traits,
    pub(crate) machines: Machines,
    pub(crate) size: Size,
    pub(crate) stated_roles: BTreeSet<Role>,
    /// The Nodes that the pool was made from, if it was.
    pub(crate) nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Naming {
    #[default]
    Exact,
    /// The platform will know the pool by a name that the files do not give.
    StandIn,
    /// The name gets this many generated characters appended.
    Prefix { suffix: usize },
    /// Not a pool at all, but a bare list of taints.
    Bare,
    /// A bare list that was typed as `key=value:Effect`.
    Typed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joins {
    /// One that it names, and whose pools may well all be written beside it.
    NamedCluster,
    /// One that is looked up or handed in, or that has the node already.
    RunningCluster,
}

/// Whether the input asks for a pool or reports one. A report includes what the platform added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Record {
    #[default]
    Config,
    Export,
    /// Guessed from the inputs of a module whose source is not at hand.
    Inferred,
    /// The platform defines it, and the config only switches it on.
    BuiltIn,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub name: String,
    pub labels: Value,
    pub allocatable: Option<Value>,
    /// Node conditions, which differ among the nodes of a pool.
    pub conditions: Vec<Located<Taint>>,
}

impl Pool {
    pub(crate) fn new(name: impl Into<String>, provider: Option<Provider>, span: &Span) -> Self {
        Self {
            name: name.into(),
            provider,
            span: span.clone(),
            name_span: span.clone(),
            ..Self::default()
        }
    }

    pub(crate) fn bare(provider: Option<Provider>, span: &Span) -> Self {
        Self { naming: Naming::Bare, ..Self::new("taints", provider, span) }
    }

    /// The pool's name, or its Terraform address if the files do not give the name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The platform, if the input tells.
    pub fn provider(&self) -> Option<Provider> {
        self.provider
    }

    /// The valid taints that the config asks for. There may be more unless [`Self::is_resolved`].
    pub fn taints(&self) -> impl Iterator<Item = &Taint> {
        self.taints.written().map(|taint| &taint.value)
    }

    /// The taints that the platform adds unasked.
    pub fn implied_taints(&self) -> impl Iterator<Item = &Taint> {
        self.taints.given_by(Giver::Platform).map(|taint| &taint.value)
    }

    /// The labels that the config asks for, in key order.
    pub fn labels(&self) -> impl Iterator<Item = (&str, &str)> {
        self.labels.written().map(|label| (label.key, label.value))
    }

    /// Whether the files give all of its taints and labels.
    pub fn is_resolved(&self) -> bool {
        let taints = self.taints.unsure().flat_map(|(_, taint)| &taint.gap);
        let mut gaps = taints.chain(self.labels.gaps()).chain(&self.existence_doubt);
        // What has the wrong type is given, though it cannot be used.
        gaps.all(|gap| gap.cause == Cause::Invalid)
    }

    pub(crate) fn is_bare(&self) -> bool {
        matches!(self.naming, Naming::Bare | Naming::Typed)
    }

    pub(crate) fn label(&self, key: &str) -> Option<&str> {
        self.labels.get(key)?.single()
    }

    pub(crate) fn is(&self, property: Trait) -> bool {
        self.traits.has(property)
    }

    pub(crate) fn set(&mut self, property: Trait, on: bool) {
        if on {
            self.traits.add(property);
        }
    }

    pub(crate) fn is_spot(&self) -> bool {
        self.is(Trait::Spot) || self.is(Trait::Preemptible)
    }

    /// Where autoscaling is off, a state gives 0 for the bounds, and the count tells.
    pub(crate) fn can_have_no_nodes(&self) -> bool {
        let has_a_size_of_zero = self.size.max == Some(0)
            && self.size.desired.is_none_or(|nodes| nodes == 0)
            && !self.size.is_partial;
        has_a_size_of_zero || self.has_a_limit_of_zero
    }

    /// By its hardware, or by a taint that says so.
    pub(crate) fn is_for_gpus(&self) -> bool {
        let mentions_gpu = |taint: &Taint| taint.key().ends_with("gpu") || taint.value() == "gpu";
        self.is(Trait::Gpu) || self.taints.lasting().any(|taint| mentions_gpu(&taint.value))
    }

    /// The pool's roles, each with its evidence. Stated roles replace those of labels and taints.
    pub(crate) fn roles(&self) -> BTreeMap<Role, String> {
        if !self.stated_roles.is_empty() {
            return self.stated_roles.iter().map(|&role| (role, "as stated".to_owned())).collect();
        }
        let by_taint = self.taints().filter_map(|taint| {
            Some((
                Role::of_taint(taint.key(), taint.value())?,
                format!("from the taint {}", taint.key()),
            ))
        });
        let by_label = self.labels().filter_map(|(key, value)| {
            Some((Role::of_label(key, value)?, format!("from the label {key}")))
        });
        by_taint.chain(by_label).collect()
    }

    /// How messages refer to it.
    pub(crate) fn title(&self) -> String {
        match self.naming {
            Naming::Bare | Naming::Typed => "the list of taints".to_owned(),
            _ if self.name_span.is_sensitive() => "a pool with a sensitive name".to_owned(),
            _ => format!("pool {}", quote(&self.name)),
        }
    }
}

impl Node {
    /// A running node's figures are the API server's, so one that does not parse is just left out.
    pub fn allocatable(&self) -> Option<Amounts> {
        let amount = |(name, value): (&str, &Value)| {
            Some((name.to_owned(), Quantity::parse(&value.scalar_text()?)?))
        };
        self.allocatable
            .as_ref()
            .filter(|map| map.is_map() && !map.is_empty())?
            .fields()
            .map(amount)
            .collect()
    }

    /// The most that any of the nodes offers of each resource.
    pub fn most_allocatable<'a>(nodes: impl IntoIterator<Item = &'a Self>) -> Amounts {
        let mut most = Amounts::new();
        for (resource, amount) in nodes.into_iter().filter_map(Self::allocatable).flatten() {
            let known = most.entry(resource).or_default();
            *known = amount.max(*known);
        }
        most
    }
}
