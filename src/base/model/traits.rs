//! The properties of a pool that the platform acts on. Each is there, not there, or in doubt.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::base::source::Gap;

/// A property of a pool on which the platform's own labels and taints depend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Trait {
    Gpu,
    /// Its GPUs are AMD's, and not NVIDIA's.
    AmdGpu,
    Tpu,
    Arm,
    Windows,
    Spot,
    Preemptible,
    Sandbox,
    ControlPlane,
    /// kOps' role for nodes that run only the API server.
    ApiServer,
    /// GKE makes its nodes through a queue of provisioning requests.
    Queued,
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

/// A trait with a gap is one that the pool may or may not have.
#[derive(Clone, Debug, Default)]
pub(crate) struct Traits(BTreeMap<Trait, Option<Gap>>);

impl Traits {
    pub fn has(&self, property: Trait) -> bool {
        matches!(self.0.get(&property), Some(None))
    }

    pub fn doubt_about(&self, property: Trait) -> Option<&Gap> {
        self.0.get(&property)?.as_ref()
    }

    pub fn add(&mut self, property: Trait) {
        self.0.insert(property, None);
    }

    /// A trait that the pool surely has stays sure.
    pub fn doubt(&mut self, property: Trait, gap: &Gap) {
        self.0.entry(property).or_insert_with(|| Some(gap.clone()));
    }

    /// Those that the pool surely has.
    pub fn iter(&self) -> impl Iterator<Item = Trait> {
        self.0.iter().filter(|(_, doubt)| doubt.is_none()).map(|(property, _)| *property)
    }

    pub fn retain(&mut self, keep: impl Fn(Trait) -> bool) {
        self.0.retain(|property, _| keep(*property));
    }
}
