//! What `migrate` gives.

use std::fmt;

use crate::jobs::placement::Room;

/// What became of a cluster's pools and pods.
#[derive(Clone, Debug, Default)]
pub struct Migration {
    pub(crate) pools: Vec<PoolMove>,
    pub(crate) pods: Vec<PodMove>,
    pub(crate) is_written: bool,
}

/// An old pool and its counterpart.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PoolMove {
    /// Its name in the input.
    pub old_name: String,
    /// Empty if the input gives none.
    pub old_machines: Vec<String>,
    /// Its name in the written file.
    pub new_name: String,
    /// Its machine types there.
    pub new_machines: Vec<String>,
    /// The size of a new node, such as `8 CPUs, 32Gi, 1 T4`, if the catalogue has the machine.
    pub new_size: Option<String>,
}

/// Where one pod could run before the move, and where it can after it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PodMove {
    /// Such as `hub` or `singleuser[gpu]`.
    pub name: String,
    /// The name of its release, if that has one.
    pub release: Option<String>,
    /// Its namespace, if the files give one.
    pub namespace: Option<String>,
    /// The old pools that take it, by the settings that are in sight.
    pub old_pools: Vec<String>,
    /// The new pools that do.
    pub new_pools: Vec<String>,
    /// How it fared.
    pub outcome: PodOutcome,
    /// The least that it has on the counterparts of its old pools.
    pub room: Room,
}

/// How a pod fared in a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PodOutcome {
    /// It lands on the counterpart of each of its old pools.
    Carried,
    /// It does not, so no file is changed.
    NotCarried,
    /// No old pool took it.
    StrandedBefore,
    /// The files did not tell whether an old pool took it.
    UnknownBefore,
}

impl Migration {
    /// The pools, in the order of the input.
    pub fn pools(&self) -> &[PoolMove] {
        &self.pools
    }

    /// Every pod of the cluster.
    pub fn pods(&self) -> &[PodMove] {
        &self.pods
    }

    /// Whether the files now hold the move. False after a dry run or an error.
    pub fn is_written(&self) -> bool {
        self.is_written
    }
}

impl fmt::Display for PodOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Carried => "carried",
            Self::NotCarried => "not-carried",
            Self::StrandedBefore => "stranded-before",
            Self::UnknownBefore => "unknown-before",
        })
    }
}
