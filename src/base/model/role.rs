//! What a pool is for, by the conventions of JupyterHub and Dask.

use std::fmt;
use std::str::FromStr;

use crate::base::findings::UnknownName;

const HUB: &str = "hub.jupyter.org";
const DASK: &str = "k8s.dask.org";

/// The pods that a pool is meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// The hub, the proxy, the gateway and other services.
    Core,
    /// Users' servers, with their image pullers and placeholders.
    User,
    /// Dask schedulers.
    DaskScheduler,
    /// Dask workers.
    DaskWorker,
}

impl Role {
    pub(crate) const ALL: [Self; 4] =
        [Self::Core, Self::User, Self::DaskScheduler, Self::DaskWorker];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Core => "core",
            Self::User => "user",
            Self::DaskScheduler => "dask-scheduler",
            Self::DaskWorker => "dask-worker",
        }
    }

    pub(crate) fn of_label(key: &str, value: &str) -> Option<Self> {
        Self::of_convention(key.strip_suffix("node-purpose")?, value)
    }

    pub(crate) fn of_taint(key: &str, value: &str) -> Option<Self> {
        Self::of_convention(key.strip_suffix("dedicated")?, value)
    }

    fn of_convention(prefix: &str, value: &str) -> Option<Self> {
        match (prefix.strip_suffix(['/', '_'])?, value) {
            (HUB | DASK, "core") => Some(Self::Core),
            (HUB, "user") => Some(Self::User),
            (DASK, "scheduler") => Some(Self::DaskScheduler),
            (DASK, "worker") => Some(Self::DaskWorker),
            _ => None,
        }
    }
}

impl FromStr for Role {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::find("role", name, Self::ALL.map(|role| (role.name(), role)))
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
