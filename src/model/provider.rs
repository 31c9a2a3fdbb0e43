//! The platforms that run node pools.

use std::fmt;
use std::str::FromStr;

use crate::findings::UnknownName;

/// A platform that runs node pools.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Provider {
    /// Kubernetes itself, with no known platform under it.
    K8s,
    /// Google Kubernetes Engine.
    Gke,
    /// Amazon Elastic Kubernetes Service.
    Eks,
    /// Azure Kubernetes Service.
    Aks,
    /// kOps.
    Kops,
    /// DigitalOcean Kubernetes.
    Doks,
    /// OpenShift.
    Openshift,
    /// Cluster API, and kubeadm by itself.
    Capi,
}

impl Provider {
    pub(crate) const ALL: [Self; 8] =
        [Self::K8s, Self::Gke, Self::Eks, Self::Aks, Self::Kops, Self::Doks, Self::Openshift, Self::Capi];
    /// Those with a format of their own name, and so with `X-to-Y` shorthands.
    pub(crate) const CORE: [Self; 5] = [Self::Gke, Self::Eks, Self::Aks, Self::Kops, Self::K8s];

    /// The lowercase name, such as `gke`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::K8s => "k8s",
            Self::Gke => "gke",
            Self::Eks => "eks",
            Self::Aks => "aks",
            Self::Kops => "kops",
            Self::Doks => "doks",
            Self::Openshift => "openshift",
            Self::Capi => "capi",
        }
    }
}

impl FromStr for Provider {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::find("provider", name, Self::ALL.map(|provider| (provider.name(), provider)))
    }
}

impl fmt::Display for Provider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
