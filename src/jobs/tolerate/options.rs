//! What `tolerations` is asked for.

use std::str::FromStr;

use crate::base::findings::UnknownName;
use crate::base::model::Role;
use crate::helm::{Chart, HelmRelease};

/// What to write tolerations for. It parses from the names that `--for` takes. For `profiles`, see
/// [`Inventory::profiles`](crate::Inventory::profiles).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// A pod spec's `tolerations:` block.
    #[default]
    Pod,
    /// Values of the jupyterhub chart.
    JupyterHub,
    /// Values of the dask-gateway chart.
    DaskGateway,
    /// Values of the daskhub chart.
    DaskHub,
    /// Values of the binderhub chart.
    BinderHub,
    /// The `kubespawner_override` of a JupyterHub profile.
    KubeSpawner,
    /// `toleration` blocks for Terraform's kubernetes provider.
    Terraform,
    /// Values of [`TolerationOptions::chart`], or else of the chart that the release names or
    /// shows.
    Values,
    /// The scheduler and the workers of a DaskCluster of Dask's Kubernetes operator: of those among
    /// the inputs, or else of a new one.
    DaskCluster,
}

/// The options of [`Inventory::tolerations`](crate::Inventory::tolerations).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TolerationOptions {
    /// The pools to open, in place of the least that works. `*` matches any characters.
    pub onto: Vec<String>,
    /// Roles for pools by name. A role with no pool goes to every pool that has none.
    pub roles: Vec<(Option<String>, Role)>,
    /// Also write the selector or affinity that keeps the pods on their pools.
    pub pin: bool,
    /// Write JSON in place of YAML or HCL.
    pub json: bool,
    /// The values that the user has already. The result keeps what they hold, and adds only what
    /// they lack. [`Target::Pod`], [`Target::Terraform`] and [`Target::DaskCluster`] have no use
    /// for them.
    pub release: HelmRelease,
    /// For [`Target::Values`], any known chart.
    pub chart: Option<Chart>,
}

impl Target {
    pub(crate) const ALL: [(&str, Self); 9] = [
        ("pod", Self::Pod),
        ("jupyterhub", Self::JupyterHub),
        ("dask-gateway", Self::DaskGateway),
        ("daskhub", Self::DaskHub),
        ("binderhub", Self::BinderHub),
        ("kubespawner", Self::KubeSpawner),
        ("terraform", Self::Terraform),
        ("daskcluster", Self::DaskCluster),
        ("dask-cluster", Self::DaskCluster),
    ];

    /// The chart that has the target's name, if one has.
    pub(super) fn chart(self) -> Option<Chart> {
        let (name, _) = Self::ALL.into_iter().find(|(_, target)| *target == self)?;
        Chart::named(name)
    }
}

impl FromStr for Target {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::find("target", name, Self::ALL)
    }
}
