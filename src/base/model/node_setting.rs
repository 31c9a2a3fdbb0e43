//! What is set apart from the pools, and changes what their nodes offer.

use super::{Kubelet, Scope};

#[derive(Clone, Debug)]
pub(crate) struct NodeSetting {
    pub scope: Scope,
    pub setting: Setting,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Setting {
    /// One of Karpenter's. Without a name, it may be any of its kind.
    NodeClass { kind: &'static str, name: Option<String>, nodes: NodeConfig },
    /// The share of a machine's memory that Karpenter expects to lose.
    MemoryOverhead(f64),
    /// Whether the VPC CNI gives a node blocks of addresses, if the files tell.
    PrefixDelegation(Option<bool>),
    /// A config of NVIDIA's device plugin that shares GPUs.
    GpuConfig { name: String, sharing: GpuSharing },
    /// The config of the nodes that no label gives one.
    DefaultGpuConfig(String),
    /// An autoscaler tag for this resource, which may be put on any group. Without a name, it may
    /// be for any resource.
    ResourceTag(Option<String>),
}

/// What a pool or its node class sets on each node.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct NodeConfig {
    pub kubelet: Kubelet,
    pub gpu_sharing: Option<GpuSharing>,
}

/// Without `replicas`, the files do not tell how many times each GPU is offered.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct GpuSharing {
    pub replicas: Option<u32>,
    /// The shares are offered as `nvidia.com/gpu.shared`.
    pub is_renamed: bool,
    /// The node refuses a container that asks for more than one.
    pub is_one_each: bool,
}

impl NodeSetting {
    /// Whether it is surely deployed, and known for what it is.
    pub fn is_sure(&self) -> bool {
        self.scope.existence_doubt.is_none()
            && !matches!(self.setting, Setting::NodeClass { name: None, .. })
    }

    /// The others stand within something that is there for another reason.
    pub fn is_an_object_of_its_own(&self) -> bool {
        use Setting::{DefaultGpuConfig, GpuConfig, NodeClass};
        self.is_sure()
            && matches!(self.setting, NodeClass { .. } | GpuConfig { .. } | DefaultGpuConfig(_))
    }
}
