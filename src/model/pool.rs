//! Node pools.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Deserialize;

use super::{Provider, Role, Size, Taint, Test};
use crate::findings::wording::quote;
use crate::source::{Located, Span, Unknown, Value};

/// A group of nodes with the same taints and labels.
#[derive(Clone, Debug, Default)]
pub struct Pool {
    pub(crate) name: String,
    pub(crate) naming: Naming,
    pub(crate) provider: Option<Provider>,
    pub(crate) cluster: Option<String>,
    pub(crate) span: Span,
    pub(crate) name_span: Span,
    pub(crate) record: Record,

    pub(crate) taints: Vec<Located<Taint>>,
    pub(crate) implied_taints: Vec<Located<Taint>>,
    /// Karpenter's, which pods need not tolerate.
    pub(crate) startup_taints: Vec<Taint>,
    pub(crate) unsettled_taints: Vec<UnsettledTaint>,

    pub(crate) labels: BTreeMap<String, Located<String>>,
    pub(crate) implied_labels: BTreeMap<String, String>,
    pub(crate) label_choices: BTreeMap<String, Vec<String>>,
    /// Labels whose value the files do not give, each with the tests that it is known to pass.
    pub(crate) unknown_labels: BTreeMap<String, Vec<Test>>,
    /// Any label at all may be set.
    pub(crate) labels_unknown: bool,
    /// The Nodes that the pool was made from, if it was.
    pub(crate) nodes: Vec<Node>,

    pub(crate) size: Size,
    pub(crate) machine_types: Vec<String>,
    pub(crate) gpu: Gpu,
    pub(crate) traits: BTreeSet<Trait>,
    /// Traits that the pool may or may not have.
    pub(crate) doubts: Vec<(Trait, Arc<Unknown>)>,
    pub(crate) stated_roles: BTreeSet<Role>,

    /// A taint or label is unknown, or whether the pool exists.
    pub(crate) unresolved: bool,
    pub(crate) may_not_exist: bool,
    /// Guessed from the inputs of a module whose source is not at hand.
    pub(crate) inferred: bool,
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

/// Whether the input asks for a pool or reports one. A report includes what the platform added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Record {
    #[default]
    Config,
    Export,
}

/// A taint that is no [`Taint`]: a part is unknown (`None`), or Kubernetes would refuse it as written.
#[derive(Clone, Debug, Default)]
pub(crate) struct UnsettledTaint {
    pub key: Option<String>,
    pub value: Option<String>,
    pub effect: Option<String>,
    pub invalid: bool,
    /// The platform may add it, depending on something unknown.
    pub implied: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub name: String,
    pub labels: Value,
    /// Node conditions, which differ among the nodes of a pool.
    pub conditions: Vec<Located<Taint>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Gpu {
    pub model: Option<String>,
    pub count: Option<u32>,
}

/// A property of a pool on which the platform's own labels and taints depend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Trait {
    Gpu,
    Arm,
    Windows,
    Spot,
    Preemptible,
    Sandbox,
    ControlPlane,
    /// An AKS system pool.
    System,
    /// Its nodes join by themselves, not through the platform's pool API.
    SelfManaged,
    /// GKE's Arm taint is switched off.
    NoArchTaint,
    /// GKE's GPU taint is not added, because the cluster has only GPU pools.
    NoGpuTaint,
    /// kOps sets up the NVIDIA runtime.
    NvidiaRuntime,
    /// Karpenter picks its machines to suit the pods.
    Karpenter,
    /// It is made through CloudFormation, whose schema allows longer keys than the API's model.
    CloudFormation,
}

impl Pool {
    pub(crate) fn new(name: impl Into<String>, provider: Option<Provider>, span: &Span) -> Self {
        Self { name: name.into(), provider, span: span.clone(), name_span: span.clone(), ..Self::default() }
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
        self.taints.iter().map(|taint| &taint.value)
    }

    /// The taints that the platform adds unasked.
    pub fn implied_taints(&self) -> impl Iterator<Item = &Taint> {
        self.implied_taints.iter().map(|taint| &taint.value)
    }

    /// The labels that the config asks for, in key order.
    pub fn labels(&self) -> impl Iterator<Item = (&str, &str)> {
        self.labels.iter().map(|(key, label)| (key.as_str(), label.value.as_str()))
    }

    /// Whether the files give all of its taints and labels.
    pub fn is_resolved(&self) -> bool {
        !self.unresolved
    }

    pub(crate) fn is_bare(&self) -> bool {
        matches!(self.naming, Naming::Bare | Naming::Typed)
    }

    pub(crate) fn all_taints(&self) -> impl Iterator<Item = &Located<Taint>> {
        self.taints.iter().chain(&self.implied_taints)
    }

    pub(crate) fn label(&self, key: &str) -> Option<&str> {
        self.labels.get(key).map(|label| &label.value).or_else(|| self.implied_labels.get(key)).map(String::as_str)
    }

    pub(crate) fn is(&self, property: Trait) -> bool {
        self.traits.contains(&property)
    }

    pub(crate) fn set(&mut self, property: Trait, on: bool) {
        if on {
            self.traits.insert(property);
        }
    }

    pub(crate) fn is_spot(&self) -> bool {
        self.is(Trait::Spot) || self.is(Trait::Preemptible)
    }

    /// By its hardware, or by a taint that says so.
    pub(crate) fn is_for_gpus(&self) -> bool {
        let mentions_gpu = |taint: &Taint| taint.key().ends_with("gpu") || taint.value() == "gpu";
        self.is(Trait::Gpu) || self.all_taints().any(|taint| mentions_gpu(&taint.value))
    }

    /// The pool's roles, each with its evidence. Stated roles replace those of labels and taints.
    pub(crate) fn roles(&self) -> BTreeMap<Role, String> {
        if !self.stated_roles.is_empty() {
            return self.stated_roles.iter().map(|&role| (role, "as stated".to_owned())).collect();
        }
        let by_taint = self.taints().filter_map(|taint| {
            Some((Role::of_taint(taint.key(), taint.value())?, format!("from the taint {}", taint.key())))
        });
        let by_label = self
            .labels()
            .filter_map(|(key, value)| Some((Role::of_label(key, value)?, format!("from the label {key}"))));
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
