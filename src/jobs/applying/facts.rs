//! What each tool does with a change of a pool's taints. docs/reference/applying.md shows the same table.

use super::outcome::{Inaction, Outcome};
use crate::base::model::Version;
use crate::base::model::applier::{LeftOut, Route, Versions};

struct Fact {
    routes: &'static [Route],
    /// Of the route's provider. google and google-beta agree.
    versions: Versions,
    /// It holds only if the config now leaves this out.
    if_left_out: Option<LeftOut>,
    outcome: Outcome,
}

const fn fact(routes: &'static [Route], versions: Versions, outcome: Outcome) -> Fact {
    Fact { routes, versions, if_left_out: None, outcome }
}

const GKE_RESOURCES: &[Route] = &[Route::GkePool, Route::GkeInlinePool, Route::GkeDefaultPool];
const ROTATING: Route = Route::AksDefaultPool { can_rotate: true };
const NOT_ROTATING: Route = Route::AksDefaultPool { can_rotate: false };

/// The first row that applies is the one that holds.
const FACTS: &[Fact] = &[
    // google, node_config.go: `node_config` is Computed in 4.85.0 and in 7.45.0.
    Fact {
        if_left_out: Some(LeftOut::NodeConfig),
        ..fact(GKE_RESOURCES, Versions::ALL, Outcome::Nothing(Inaction::NoNodeConfig))
    },
    // The same file: `taint` is Computed in 4.85.0, and not in 5.0.0.
    Fact {
        if_left_out: Some(LeftOut::Taints),
        ..fact(
            GKE_RESOURCES,
            Versions::below(Version(5, 0, 0)),
            Outcome::Nothing(Inaction::NoTaint),
        )
    },
    // The same file: `taint` is ForceNew in 5.3.0, and not in 5.4.0.
    fact(&[Route::GkePool], Versions::below(Version(5, 4, 0)), Outcome::ReplacesPool),
    fact(GKE_RESOURCES, Versions::below(Version(5, 4, 0)), Outcome::ReplacesCluster),
    // resource_container_cluster.go: calls `nodePoolNodeConfigUpdate` in 6.10.0, and not in 6.9.0.
    fact(
        &[Route::GkeDefaultPool],
        Versions::below(Version(6, 10, 0)),
        Outcome::Nothing(Inaction::NotSent),
    ),
    // resource_container_node_pool.go in 5.4.0: `nodePoolUpdate`, which the cluster calls too.
    fact(GKE_RESOURCES, Versions::ALL, Outcome::InPlace),
    // The GKE module, modules/*-update-variant/cluster.tf: the keepers of `random_id.name`.
    fact(&[Route::GkeUpdateVariant], Versions::ALL, Outcome::SucceedsPool),
    // The GKE module, modules/gke-standard-cluster/main.tf: `ignore_changes` has `node_pool`.
    fact(&[Route::GkeModuleInlinePool], Versions::ALL, Outcome::Nothing(Inaction::ModuleIgnores)),
    // aws, internal/service/eks/node_group.go: `taint` goes to UpdateNodegroupConfig.
    fact(&[Route::EksGroup], Versions::ALL, Outcome::InPlace),
    // azurerm, kubernetes_cluster_node_pool_resource.go: `node_taints` is ForceNew from 2.14.0
    // to 3.89.0, and not in 3.90.0. Older versions are not told apart.
    fact(&[Route::AksPool], Versions::below(Version(3, 90, 0)), Outcome::ReplacesPool),
    fact(&[Route::AksPool], Versions::ALL, Outcome::InPlace),
    // kubernetes_nodepool.go: `only_critical_addons_enabled` is ForceNew in 3.58.0. In 3.59.0 it is
    // among the `cycleNodePoolProperties` of kubernetes_cluster_resource.go.
    fact(&[ROTATING, NOT_ROTATING], Versions::below(Version(3, 59, 0)), Outcome::ReplacesCluster),
    fact(&[ROTATING], Versions::ALL, Outcome::RotatesPool),
    fact(&[NOT_ROTATING], Versions::ALL, Outcome::NeedsRotationName),
    // The kubelet's config/v1beta1/types.go: `registerWithTaints` counts when a Node registers.
    fact(&[Route::Kubelet], Versions::ALL, Outcome::NewNodesOnly),
    // The EKS module: a managed group follows its template's default version from 18.0.0, and a
    // self-managed one has an `instance_refresh` from 19.0.0.
    fact(&[Route::RolledKubelet], Versions::ALL, Outcome::RollsNodes),
    // eksctl's manual, "Nodegroup immutability".
    fact(&[Route::Eksctl], Versions::ALL, Outcome::NeedsNewGroup),
    // Karpenter, pkg/apis/v1/nodepool.go and nodeclaim/disruption/drift.go: the template's hash.
    fact(&[Route::Karpenter], Versions::ALL, Outcome::Drifts),
    // kOps, docs/operations/rolling-update.md.
    fact(&[Route::Kops], Versions::ALL, Outcome::NeedsRollingUpdate),
    fact(&[Route::CreateCommand], Versions::ALL, Outcome::NeedsUpdateCommand),
];

/// Splits `allowed` by what those versions do, oldest first.
pub(super) fn outcomes(
    route: Route,
    left_out: LeftOut,
    allowed: Versions,
) -> Vec<(Versions, Outcome)> {
    let applies = |fact: &&Fact| {
        fact.routes.contains(&route) && fact.if_left_out.is_none_or(|part| part == left_out)
    };
    // Every row starts at the oldest version, so each takes the front of what is left.
    let (mut rest, mut found) = (allowed, Vec::new());
    for fact in FACTS.iter().filter(applies) {
        if let Some(taken) = rest.shared_with(fact.versions) {
            found.push((taken, fact.outcome));
            rest.from = taken.below;
        }
    }
    found
}
