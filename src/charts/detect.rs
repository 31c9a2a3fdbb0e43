//! Tells from the keys of some values which charts they are for.

use super::{Chart, Part};
use crate::source::{Value, ValuePath};

/// How deep a wrapper of a wrapper is looked into.
const WRAPPER_DEPTH: usize = 2;

/// Paths that few other charts have.
fn signature(chart: Chart) -> &'static [&'static str] {
    match chart {
        Chart::JupyterHub => &[
            "singleuser",
            "prePuller",
            "hub.config",
            "hub.extraConfig",
            "proxy.chp",
            "proxy.secretToken",
            "scheduling.corePods",
            "scheduling.userPods",
            "scheduling.userScheduler",
            "scheduling.userPlaceholder",
        ],
        Chart::DaskGateway => &["gateway.backend.worker", "gateway.backend.scheduler", "gateway.auth.jupyterhub"],
        Chart::BinderHubService => {
            &["dockerApi", "buildPodsRegistryCredentials", "config.BinderHub.enable_api_only_mode"]
        }
        Chart::BinderHub => &["config.BinderHub", "config.KubernetesBuildExecutor", "imageBuilderType", "imageCleaner"],
    }
}

/// The top-level keys under which the chart has its pods' settings.
pub(super) fn sections(chart: Chart) -> &'static [&'static str] {
    match chart {
        Chart::JupyterHub => &["hub", "proxy", "singleuser", "scheduling", "prePuller"],
        Chart::DaskGateway => &["gateway", "controller", "traefik"],
        Chart::BinderHubService => &["dockerApi"],
        Chart::BinderHub => &["dind", "pink", "imageCleaner"],
    }
}

/// The parts of a chart known by name, or of daskhub.
pub(super) fn named(name: &str, prefix: &ValuePath) -> Option<Vec<Part>> {
    let below = |chart: Chart| Part::new(chart, prefix.key(chart.name()));
    match Chart::ALL.into_iter().find(|chart| chart.name() == name) {
        Some(Chart::BinderHub) => Some(vec![below(Chart::JupyterHub), Part::new(Chart::BinderHub, prefix.clone())]),
        Some(chart) => Some(vec![Part::new(chart, prefix.clone())]),
        None => (name == "daskhub").then(|| vec![below(Chart::JupyterHub), below(Chart::DaskGateway)]),
    }
}

/// Only a signature counts, since the file may be for any chart at all.
pub(super) fn plainly(values: &Value) -> Vec<Part> {
    search(values, &ValuePath::default(), WRAPPER_DEPTH)
}

/// For values that the user says are a known chart's, a section's name is evidence enough.
pub(super) fn most_likely(values: &Value) -> Vec<Part> {
    let parts = plainly(values);
    let has_section = |chart: &Chart| sections(*chart).iter().any(|section| values.has(section));
    match Chart::ALL.into_iter().find(has_section) {
        Some(chart) if parts.is_empty() => named(chart.name(), &ValuePath::default()).unwrap_or_default(),
        _ => parts,
    }
}

fn search(values: &Value, prefix: &ValuePath, depth: usize) -> Vec<Part> {
    let is_signed = |chart: Chart| signature(chart).iter().any(|path| values.at(path).is_some());
    if is_signed(Chart::BinderHub) && !is_signed(Chart::BinderHubService) {
        return named(Chart::BinderHub.name(), prefix).unwrap_or_default();
    }
    let mut parts = Vec::new();
    for (key, inner) in values.fields().filter(|(_, inner)| depth > 0 && inner.is_map()) {
        let has_own_keys = |chart: &Chart| {
            sections(*chart).iter().chain(signature(*chart)).any(|path| inner.at(path).is_some())
                || (*chart == Chart::BinderHubService && inner.has("config"))
        };
        let mut found = match Chart::ALL.into_iter().filter(has_own_keys).find(|chart| chart.name() == key) {
            Some(chart) => named(chart.name(), &prefix.key(key)).unwrap_or_default(),
            None => search(inner, &prefix.key(key), depth - 1),
        };
        // The wrapper is not at hand, and this is the usual condition.
        found.iter_mut().for_each(|part| part.conditions.push(vec![prefix.key(key).key("enabled")]));
        parts.append(&mut found);
    }
    if parts.is_empty() {
        parts.extend(
            Chart::ALL.into_iter().find(|&chart| is_signed(chart)).map(|chart| Part::new(chart, prefix.clone())),
        );
    }
    parts
}
