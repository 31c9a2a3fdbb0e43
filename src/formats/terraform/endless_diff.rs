//! `endless-diff`: what a platform adds to a pool, and the pinned provider takes for drift.

use crate::base::findings::{Finding, Rule};
use crate::base::model::applier::{PinnedProvider, Route, Versions};
use crate::base::model::{Pool, Version};

const SPOT_KEY: &str = "kubernetes.azure.com/scalesetpriority";
const GOOGLE_3_AND_4: Versions = Versions::between(Version(3, 0, 0), Version(5, 0, 0));

/// The provider, the key of GKE's taint, and the versions that compare it with the config. Version 2
/// hid one taint too many, and 5 tracks only the keys that it wrote. See `taint` in node_config.go,
/// and `containerNodePoolTaintSuppress` in the beta provider, which also hides the sandbox's taint.
const GKE_TAINTS: [(&str, &str, Versions); 4] = [
    ("google", "nvidia.com/gpu", GOOGLE_3_AND_4),
    ("google-beta", "nvidia.com/gpu", GOOGLE_3_AND_4),
    ("google", "kubernetes.io/arch", GOOGLE_3_AND_4),
    ("google-beta", "kubernetes.io/arch", Versions::between(Version(3, 0, 0), Version(4, 49, 0))),
];

/// Here alone `node_taints` is computed, so that a pool which leaves it out does not differ.
const AZURERM_COMPUTES: Versions = Versions::between(Version(2, 87, 0), Version(2, 88, 0));
const AZURERM_REPLACES: Versions = Versions::between(Version(2, 14, 0), Version(3, 90, 0));

/// Goes by the newest version that the files allow.
pub(crate) fn find(pools: &[Pool]) -> Vec<Finding> {
    pools.iter().filter(|pool| pool.applier.is_whole).filter_map(of_pool).collect()
}

fn of_pool(pool: &Pool) -> Option<Finding> {
    let provider = pool.applier.provider.as_ref()?;
    let finding = match pool.applier.route? {
        Route::AksPool => of_aks_pool(pool, provider),
        Route::GkePool | Route::GkeUpdateVariant => of_gke_pool(pool, provider, "the pool"),
        Route::GkeInlinePool | Route::GkeDefaultPool => {
            of_gke_pool(pool, provider, "the whole cluster")
        }
        _ => None,
    }?;
    let finding = finding.with_related(&provider.span, "the provider's version");
    Some(Finding { pool: Some(pool.name.clone().into()), ..finding })
}

fn of_gke_pool(pool: &Pool, provider: &PinnedProvider, replaced: &str) -> Option<Finding> {
    // With no taint of the config's, the provider takes whatever GKE reports.
    if pool.applier.ignores_taints.is_some() || pool.taints().next().is_none() {
        return None;
    }
    let taint = pool.implied_taints().find(|taint| {
        GKE_TAINTS.iter().any(|(name, key, versions)| {
            *name == provider.name
                && *key == taint.key()
                && versions.has_the_newest_of(provider.versions)
        })
    })?;
    let message = format!(
        "GKE adds the taint {taint} to {}, so with {provider} every plan replaces {replaced}",
        pool.title()
    );
    let help = "move to version 5 or later of the provider, or put the pool's `taint` under `ignore_changes`";
    Some(Finding::new(Rule::EndlessDiff, &pool.span, message).with_help(help))
}

fn of_aks_pool(pool: &Pool, provider: &PinnedProvider) -> Option<Finding> {
    let taint = pool.implied_taints().find(|taint| taint.key() == SPOT_KEY);
    let is_computed =
        AZURERM_COMPUTES.has_the_newest_of(provider.versions) && pool.taints().next().is_none();
    let may_be_declared = pool.taints.unsure().next().is_some();
    let taint =
        taint.filter(|_| pool.applier.ignores_taints.is_none() && !is_computed && !may_be_declared);
    // `node_labels` is computed, so only a pool that sets some can differ.
    let lacks_label = pool.is_spot()
        && !pool.applier.ignores_labels
        && pool.labels.gaps().next().is_none()
        && pool.labels().next().is_some()
        && pool.labels().all(|(key, _)| key != SPOT_KEY);
    let what = match (taint, lacks_label) {
        (Some(taint), true) => format!("the taint {taint} and its label"),
        (Some(taint), false) => format!("the taint {taint}"),
        (None, true) => format!("the label {SPOT_KEY}=spot"),
        (None, false) => return None,
    };
    let result = if taint.is_some() && AZURERM_REPLACES.has_the_newest_of(provider.versions) {
        format!("with {provider} every plan replaces the pool")
    } else {
        "every plan shows a change".to_owned()
    };
    let message = format!("AKS adds {what} to {}, so {result}", pool.title());
    let mut finding = Finding::new(Rule::EndlessDiff, &pool.span, message);
    if let Some(taint) = taint {
        finding = finding.with_help(format!("add \"{taint}\" to `node_taints`"));
    }
    if lacks_label {
        finding = finding.with_help(format!("add \"{SPOT_KEY}\" = \"spot\" to `node_labels`"));
    }
    Some(finding)
}
