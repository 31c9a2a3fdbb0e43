//! YAML and JSON documents that no codec took.

use super::signs::{self, Sign};
use crate::base::findings::wording::quote;
use crate::base::findings::{Concern, Unread};
use crate::base::source::Value;
use crate::helm::is_schema;

const HELM: &str =
    "pipe in the rendered chart: helm template CHART -f VALUES | taintconv check POOLS -";
pub(super) const LIVE_PODS: &str =
    "pipe in the pods that it makes: kubectl get pods -A -o json | taintconv check POOLS -";
pub(super) const LIVE_NODES: &str =
    "list its pools in a canonical pool file, or pipe in `kubectl get nodes -o json`";

/// Kinds whose selectors and tolerations place no pod.
const NOT_ABOUT_PODS: [&str; 9] = [
    "CiliumBGPPeeringPolicy",
    "CiliumBGPClusterConfig",
    "CustomResourceDefinition",
    "CompositeResourceDefinition",
    "PersistentVolume",
    "CiliumClusterwideNetworkPolicy",
    "CiliumL2AnnouncementPolicy",
    "L2Advertisement",
    "BGPAdvertisement",
];

/// Objects that make pods though they need show none: a part of the API group, the kinds, and what
/// to call them.
const DEPLOYERS: [(&str, &[&str], &str); 9] = [
    ("fluxcd.io", &["HelmRelease"], "a Flux release"),
    ("fluxcd.io", &["Kustomization"], "a Flux kustomization"),
    ("argoproj.io", &["Application", "ApplicationSet"], "an Argo CD application"),
    ("helm.cattle.io", &["HelmChart", "HelmChartConfig"], "a k3s Helm release"),
    ("helm.crossplane.io", &["Release"], "a Crossplane Helm release"),
    ("argoproj.io", &["Workflow", "CronWorkflow", "WorkflowTemplate"], OTHER_PODS),
    ("sparkoperator", &["SparkApplication", "ScheduledSparkApplication"], OTHER_PODS),
    ("monitoring.coreos.com", &["Prometheus", "Alertmanager"], OTHER_PODS),
    ("actions.summerwind.dev", &["RunnerDeployment", "RunnerSet"], OTHER_PODS),
];

const OTHER_PODS: &str = "an object of an unknown kind that makes or places pods";

/// Kafka and OpenSearch call their own pods nodes.
pub(super) fn is_a_pools_kind(kind: &str) -> bool {
    signs::names_a_pool(kind) && !kind.starts_with("Kafka") && !kind.starts_with("OpenSearch")
}

pub(super) fn examine(document: &Value, among_pools: bool) -> Option<Unread> {
    let kind = document.str_at("kind").unwrap_or_default();
    if is_schema(document) || super::is_our_own(&document.span) || NOT_ABOUT_PODS.contains(&kind) {
        return None;
    }
    if kind.is_empty() { plain(document, among_pools) } else { object(document, kind) }
}

fn object(object: &Value, kind: &str) -> Option<Unread> {
    let group = object.str_at("apiVersion").unwrap_or_default();

    let deployer =
        DEPLOYERS.iter().find(|(part, kinds, _)| group.contains(part) && kinds.contains(&kind));
    let by_kind =
        if is_a_pools_kind(kind) { Some(Concern::Pools) } else { deployer.map(|_| Concern::Pods) };
    let by_kind = by_kind
        .map(|concern| Sign { concern, place: object.get("kind").unwrap_or(object).span.clone() });
    let sign =
        signs::in_value(object).into_iter().chain(by_kind).min_by_key(|sign| sign.concern)?;
    let (what, remedy) = match (deployer, sign.concern) {
        (Some((.., what)), _) if what.contains("release") => (*what, HELM),
        (Some((.., what)), _) => (*what, LIVE_PODS),
        (None, Concern::Pools) => {
            ("an object of an unknown kind that makes or taints pools", LIVE_NODES)
        }
        (None, _) => (OTHER_PODS, LIVE_PODS),
    };
    let name =
        object.str_at("metadata.name").map(|name| format!(" {}", quote(name))).unwrap_or_default();
    Some(Unread::new(sign.concern, what, &sign.place, remedy).named(format!("{kind}{name}")))
}

/// A document with no `kind`.
fn plain(document: &Value, among_pools: bool) -> Option<Unread> {
    let sign = signs::in_value(document);
    let concern = sign.as_ref().map_or(Concern::Pods, |sign| sign.concern);
    let first_key = document.entries().and_then(|entries| Some(&entries.first()?.1.key_span));
    let place =
        &sign.as_ref().map(|sign| &sign.place).or(first_key).unwrap_or(&document.span).clone();
    let is_chart = ["apiVersion", "name", "version"].iter().all(|key| document.has(key));
    if document.items_at("releases").iter().any(|release| release.has("chart")) {
        let remedy = "pipe in the rendered releases: helmfile template | taintconv check POOLS -";
        return Some(Unread::new(concern, "a helmfile", place, remedy));
    }
    if is_chart && document.str_at("type") != Some("library") {
        return Some(Unread::new(
            concern,
            "a Helm chart",
            place,
            format!("name its folder with --chart, or {HELM}"),
        ));
    }
    if among_pools && concern != Concern::Pools && document.has("name") {
        let remedy = "if it is a pool, name its format with --from FORMAT";
        return Some(Unread::new(
            Concern::Pools,
            "a document among pools that is in no known format",
            place,
            remedy,
        ));
    }
    Some(match sign?.concern {
        Concern::Pools => Unread::new(concern, "taints in no known format", place, LIVE_NODES),
        _ => Unread::new(
            concern,
            "pod settings in no known format, such as another chart's values",
            place,
            HELM,
        ),
    })
}
