//! What can become of a pool whose taints are changed, and the words for it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    InPlace,
    ReplacesPool,
    /// A pool of another name is made first.
    SucceedsPool,
    RotatesPool,
    ReplacesCluster,
    NeedsRotationName,
    Nothing(Inaction),
    /// The taints alone would not replace the pool.
    GoesByMachines,
    NewNodesOnly,
    RollsNodes,
    Drifts,
    NeedsNewGroup,
    NeedsRollingUpdate,
    NeedsUpdateCommand,
}

/// Why Terraform leaves the nodes as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Inaction {
    NoTaint,
    NoNodeConfig,
    NotSent,
    Ignored,
    ModuleIgnores,
}

impl Outcome {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::InPlace => "in-place",
            Self::ReplacesPool | Self::SucceedsPool | Self::RotatesPool => "replaces-pool",
            Self::ReplacesCluster => "replaces-cluster",
            Self::RollsNodes | Self::Drifts => "replaces-nodes",
            Self::NewNodesOnly | Self::NeedsRollingUpdate => "new-nodes",
            Self::NeedsNewGroup | Self::NeedsUpdateCommand => "by-hand",
            Self::NeedsRotationName => "fails",
            Self::Nothing(_) => "nothing",
            Self::GoesByMachines => "depends",
        }
    }

    pub(super) fn words(self) -> &'static str {
        match self {
            Self::InPlace => "Terraform updates the pool in place",
            Self::ReplacesPool => "Terraform replaces the pool, so all its pods restart",
            Self::SucceedsPool => {
                "the module replaces the pool with one of a new name, so all its pods restart"
            }
            Self::RotatesPool => {
                "Terraform replaces the pool by way of a temporary one, and drains no node"
            }
            Self::ReplacesCluster => "Terraform destroys and replaces the whole cluster",
            Self::NeedsRotationName => {
                "the apply fails, since replacing the default pool needs `temporary_name_for_rotation`"
            }
            Self::Nothing(Inaction::NotSent) => "Terraform plans an update, and never sends it",
            Self::Nothing(_) => "Terraform plans nothing, so the nodes keep their taints",
            Self::GoesByMachines => {
                "its machines change too, and that decides whether Terraform replaces the pool"
            }
            Self::NewNodesOnly => {
                "the kubelet sets taints when a node joins, so running nodes keep theirs until they are replaced"
            }
            Self::RollsNodes => "the new launch template replaces the nodes, a few at a time",
            Self::Drifts => {
                "Karpenter replaces the nodes as drifted, within the disruption budgets"
            }
            Self::NeedsNewGroup => {
                "eksctl does not change a node group that exists; make one of a new name, and delete the old"
            }
            Self::NeedsRollingUpdate => {
                "after `kops update cluster` only new nodes have it; `kops rolling-update cluster` replaces the others"
            }
            Self::NeedsUpdateCommand => {
                "the command only creates a pool; one that exists needs the matching update command"
            }
        }
    }
}

impl Inaction {
    pub(super) fn reason(self) -> &'static str {
        match self {
            Self::NoTaint => {
                "before version 5, the provider leaves the taints of a pool with no `taint` block as they are"
            }
            Self::NoNodeConfig => "the provider leaves a pool with no `node_config` block as it is",
            Self::NotSent => {
                "before version 6.10, the provider does not send the taints of a cluster's own `node_config`"
            }
            Self::Ignored => "`ignore_changes` covers them",
            Self::ModuleIgnores => "the module ignores all changes to `node_pool`",
        }
    }

    pub(super) fn remedy(self) -> &'static str {
        match self {
            Self::NoTaint => {
                "move to version 5.4 or later of the provider first, or replace the pool: with `taint = []` in a resource, or with `apply -replace`"
            }
            Self::NoNodeConfig => "keep the `node_config` block, with no taint in it",
            Self::NotSent => "move to version 6.10 or later of the provider",
            Self::Ignored => {
                "take the entry out of `ignore_changes` for one apply, or make the same change with the cloud's own command"
            }
            Self::ModuleIgnores => {
                "make the same change with `gcloud container node-pools update`, or move the pool to the submodule gke-node-pool"
            }
        }
    }
}
