//! Where a cluster comes from and goes to, and so which keys name the platform that it leaves.

use std::collections::BTreeSet;

use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, Rule};
use crate::base::model::{Pool, Provider, Taint, Trait};
use crate::formats::platform::{self, Facts, Machine, Meaning, SpotLabel};
use crate::formats::{Format, Makes, Writer};

pub(super) const CLOUDS: [Provider; 3] = [Provider::Gke, Provider::Eks, Provider::Aks];

pub(super) struct Route {
    /// Karpenter counts as [`Provider::K8s`].
    sources: BTreeSet<Provider>,
    pub target: Provider,
    pub format: Format,
    pub writer: &'static Writer,
}

impl Route {
    pub fn new(pools: &[Pool], format: Format) -> Result<Self, Finding> {
        let writer = format.0.writer.as_ref().filter(|writer| writer.makes != Makes::Settings);
        let target = format.target(pools).filter(|target| CLOUDS.contains(target));
        let Some((writer, target)) = writer.zip(target) else {
            let message = format!("the format {} makes no pools of GKE, EKS or AKS", quote(format));
            let help = "choose one that does, such as gke-tf, eks-tf, eksctl or aks-tf; `taintconv convert` writes the others";
            return Err(Finding::unplaced(Rule::Unreadable, message).with_help(help));
        };
        let mut sources = BTreeSet::new();
        for pool in pools {
            sources.extend(pool.provider.filter(|own| *own != Provider::K8s));
            sources.extend(pool.is(Trait::Karpenter).then_some(Provider::K8s));
            if !pool.provider.is_some_and(Provider::is_a_cloud) {
                let known = pool.machines.types.iter().filter_map(|name| Machine::named(name));
                sources.extend(known.map(|machine| machine.cloud));
            }
        }
        if sources.is_empty() {
            sources.extend(CLOUDS);
        }
        Ok(Self { sources, target, format, writer })
    }

    /// Those of the target.
    pub fn facts(&self) -> &'static Facts {
        platform::facts(self.target)
    }

    pub fn refuses_label(&self, key: &str) -> bool {
        self.facts().refused_labels.iter().any(|refused| refused.covers(key))
    }

    pub fn title(&self) -> &'static str {
        &self.facts().title
    }

    pub fn changes_cloud(&self) -> bool {
        self.sources.iter().any(|source| source.is_a_cloud() && *source != self.target)
            || !self.sources.contains(&self.target)
    }

    pub fn leaves(&self, cloud: Provider) -> bool {
        cloud != self.target && self.sources.contains(&cloud)
    }

    /// The facts of the clouds that it leaves.
    pub fn left(&self) -> impl Iterator<Item = &'static Facts> {
        CLOUDS.into_iter().filter(|cloud| self.leaves(*cloud)).map(platform::facts)
    }

    fn is_to_karpenter(&self) -> bool {
        self.format.name() == "karpenter"
    }

    /// The facts of whatever gives the new nodes their pool's name and their capacity type.
    fn labeller(&self) -> &'static Facts {
        platform::facts(if self.is_to_karpenter() { Provider::K8s } else { self.target })
    }

    pub fn pool_label(&self) -> &'static str {
        &self.labeller().pool_labels[0]
    }

    pub fn spot_labels(&self) -> &'static [SpotLabel] {
        &self.labeller().spot_labels
    }

    pub fn gpu_label(&self) -> &'static str {
        &self.facts().gpu_labels[0]
    }

    pub fn spot_taint(&self) -> Option<Taint> {
        self.facts().spot_taint.as_ref()?.parse().ok()
    }

    /// Whether the key is of a platform or a tool that the old nodes have, and the new ones do not.
    pub fn is_old(&self, key: &str) -> bool {
        platform::owner(key).is_some_and(|owner| self.sources.contains(&owner)) && !self.gives(key)
    }

    /// Whether it is of one that only the new nodes have.
    pub fn is_new(&self, key: &str) -> bool {
        platform::owner(key).is_some_and(|owner| !self.sources.contains(&owner)) && self.gives(key)
    }

    pub fn gives(&self, key: &str) -> bool {
        if key.starts_with("alpha.eksctl.io/") {
            return self.writer.own_labels.contains(&key);
        }
        match (platform::owner(key), platform::meaning(key)) {
            (Some(Provider::K8s), _) => self.is_to_karpenter(),
            (_, Meaning::Pool | Meaning::Spot(_)) if self.is_to_karpenter() => false,
            (owner, _) => owner == Some(self.target),
        }
    }
}

/// The key without the part that names a platform.
pub(super) fn neutral(key: &str) -> String {
    match key.split_once('/') {
        Some(("node-role.kubernetes.io", role)) => format!("node-role/{role}"),
        Some((_, name)) => name.to_owned(),
        None => key.to_owned(),
    }
}
