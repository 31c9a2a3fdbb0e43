//! How Terraform applies the pools of one block.

use std::collections::HashSet;

use super::{CommunityModule, demands};
use crate::base::model::applier::{Applier, PinnedProvider, Route, Versions};
use crate::base::model::{Pool, Provider, Trait, Version};
use crate::base::source::{Block, Value};
use crate::formats::{aks, eks, gke};

/// The GKE module's update variants have had the taints among their keepers since this version.
const KEEPS_TAINTS: Versions = Versions::from(Version(13, 0, 0));
/// Inputs of the EKS module that decide whether a group follows its launch template.
const ROLLING_INPUTS: [&str; 4] = [
    "instance_refresh",
    "launch_template_version",
    "launch_template_id",
    "update_launch_template_default_version",
];

type Place<'a> = (&'a str, Option<(u32, u32)>);

/// A codec has set the route already where one block makes pools in several ways.
pub(in crate::formats) fn note(block: &Block, pools: &mut [Pool]) {
    match pools.first().and_then(Pool::provider) {
        Some(Provider::Gke) if is_known(block, &gke::module::MODULE) => {
            pools.iter_mut().for_each(|pool| note_gke(block, &mut pool.applier));
        }
        Some(Provider::Aks) if is_known(block, &aks::module::MODULE) => {
            pools.iter_mut().for_each(|pool| note_aks(block, &mut pool.applier));
        }
        Some(Provider::Eks) if is_known(block, &eks::module::MODULE) => note_eks(block, pools),
        _ => pools.iter_mut().for_each(|pool| pool.applier = Applier::default()),
    }
}

/// A plan or a state is not applied, and a module that only looks like a known one may do anything.
fn is_known(block: &Block, module: &CommunityModule) -> bool {
    if block.is_module() {
        return module.is_called_by(block) || block.source().starts_with('.');
    }
    block.lifecycle.is_some() || block.is_variables()
}

fn note_gke(block: &Block, applier: &mut Applier) {
    let submodule = block.submodule().unwrap_or_default();
    let versions = module_versions(block, &gke::module::MODULE);
    let route = match applier.route {
        Some(Route::GkeInlinePool) if block.is_module() => Route::GkeModuleInlinePool,
        Some(route) => route,
        None if submodule.ends_with("update-variant")
            && KEEPS_TAINTS.has_the_newest_of(versions) =>
        {
            Route::GkeUpdateVariant
        }
        None => Route::GkePool,
    };
    let is_beta = submodule.starts_with("beta-") || submodule.starts_with("safer-");
    let provider = if is_beta { "google-beta" } else { "google" };
    let holder = match route {
        Route::GkeInlinePool => format!("node_pool.{}.node_config.0", applier.position),
        _ => "node_config.0".to_owned(),
    };
    applier.route = Some(route);
    applier.provider = Some(block_provider(block, provider, demands::of(demands::GKE, versions)));
    note_lifecycle(block, applier, &format!("{holder}.taint"), &format!("{holder}.labels"));
}

fn note_aks(block: &Block, applier: &mut Applier) {
    let demanded = demands::of(demands::AKS, module_versions(block, &aks::module::MODULE));
    applier.provider = Some(block_provider(block, "azurerm", demanded));
    let taints = match applier.route.get_or_insert(Route::AksPool) {
        Route::AksPool => "node_taints",
        _ => "default_node_pool.0.only_critical_addons_enabled",
    };
    note_lifecycle(block, applier, taints, "node_labels");
}

fn note_eks(block: &Block, pools: &mut [Pool]) {
    let mut arguments = HashSet::new();
    collect_taint_objects(&block.values, &mut arguments);
    let oldest = module_versions(block, &eks::module::MODULE).from;
    let is_tuned = block.values.search(&|part| ROLLING_INPUTS.iter().any(|name| part.has(name)));
    for pool in pools {
        let is_managed = !pool.is(Trait::SelfManaged);
        let rolls_from = Version(if is_managed { 18 } else { 19 }, 0, 0);
        let at_boot =
            pool.taints.written().filter(|taint| !arguments.contains(&taint.span.sort_key()));
        pool.applier.boot_taints = at_boot.map(|taint| taint.value.clone()).collect();
        pool.applier.rolls_nodes = oldest >= rolls_from && is_tuned.is_none();
        pool.applier.route = Some(if is_managed { Route::EksGroup } else { Route::Kubelet });
        note_lifecycle(block, &mut pool.applier, "taint", "labels");
    }
}

/// The API takes a taint as an object. In user data it is text.
fn collect_taint_objects<'a>(value: &'a Value, places: &mut HashSet<Place<'a>>) {
    if value.has("effect") {
        places.insert(value.span.sort_key());
    }
    for part in value.children().chain(value.known_part()) {
        collect_taint_objects(part, places);
    }
}

fn module_versions(block: &Block, module: &CommunityModule) -> Versions {
    // A branch or a commit is no version, though it may start like one.
    let is_a_version = |text: &&str| !text.contains(|c: char| c.is_alphabetic() && c != 'v');
    let version = block.version().filter(|_| module.is_called_by(block));
    let version = version.and_then(|text| text.split('&').next()).filter(is_a_version);
    version.map_or(Versions::ALL, Versions::parse)
}

/// `usual` is the provider of a block that names none.
pub(in crate::formats) fn block_provider(
    block: &Block,
    usual: &str,
    demanded: Versions,
) -> PinnedProvider {
    let Some(lifecycle) = &block.lifecycle else {
        return PinnedProvider::new(usual, &[], demanded);
    };
    PinnedProvider::new(lifecycle.provider.as_deref().unwrap_or(usual), &lifecycle.pins, demanded)
}

/// `taints` and `labels` are the paths of the pool's arguments.
fn note_lifecycle(block: &Block, applier: &mut Applier, taints: &str, labels: &str) {
    let Some(lifecycle) = &block.lifecycle else { return };
    applier.is_whole = true;
    applier.ignores_taints = lifecycle.ignoring(taints).cloned();
    applier.ignores_labels = lifecycle.ignoring(labels).is_some();
}
