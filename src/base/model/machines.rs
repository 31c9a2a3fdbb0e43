//! What a pool's nodes run on.

use crate::base::model::{Amounts, Quantity};
use crate::base::source::Gap;

#[derive(Clone, Debug, Default)]
pub(crate) struct Machines {
    /// None means the platform's default, unless there is a gap.
    pub types: Vec<String>,
    pub types_gap: Option<Gap>,
    pub gpu: Gpu,
    /// What Karpenter may choose from, as it was written.
    pub requirements: Vec<NodeRequirement>,
    pub class: Option<NodeClass>,
    /// What one node offers to pods, as far as that is stated.
    pub allocatable: Amounts,
    pub kubelet: Kubelet,
}

/// The settings that decide how much of a machine is left for pods.
#[derive(Clone, Debug, Default)]
pub(crate) struct Kubelet {
    pub max_pods: Option<u32>,
    /// These three replace the platform's own.
    pub kube_reserved: Amounts,
    pub system_reserved: Amounts,
    pub eviction_memory: Option<Quantity>,
    /// The reservations may be set in a way that is not read.
    pub is_customized: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Gpu {
    pub model: Option<String>,
    pub count: Option<u32>,
    /// Why the nodes offer none of the machine's GPUs, and the remedy.
    pub withheld: Option<&'static str>,
    /// What hides the model or the count.
    pub gap: Option<Gap>,
}

#[derive(Clone, Debug)]
pub(crate) struct NodeRequirement {
    pub key: String,
    pub operator: String,
    pub values: Vec<String>,
    pub min_values: Option<u32>,
}

/// The object that holds the cloud's settings for a Karpenter pool.
#[derive(Clone, Debug)]
pub(crate) struct NodeClass {
    pub group: String,
    pub kind: String,
    pub name: String,
}

impl NodeRequirement {
    pub fn among(key: &str, values: Vec<String>) -> Self {
        Self { key: key.to_owned(), operator: "In".to_owned(), values, min_values: None }
    }
}
