//! YAML and JSON documents that no codec took.

use crate::base::findings::wording::quote;
use crate::base::findings::{Concern, RuledOut, Unread};
use crate::base::object_kind::{ObjectKind, is_a_definition};
use crate::base::signs::{self, Sign};
use crate::base::source::Value;
use crate::helm::is_schema;
use crate::helm::sources::RENDER_HELMFILE;

const HELM: &str =
    "pipe in the rendered chart: helm template CHART -f VALUES | taintconv check POOLS -";
pub(super) const LIVE_PODS: &str =
    "pipe in the pods that it makes: kubectl get pods -A -o json | taintconv check POOLS -";
pub(super) const LIVE_NODES: &str = "write its pools in taintconv's own (canonical) pool file, or pipe in `kubectl get nodes -o json`";

const OTHER_PODS: &str = "an object of an unknown kind that makes or places pods";

/// Kafka and OpenSearch call their own pods nodes.
pub(super) fn is_a_pools_kind(kind: &str) -> bool {
    signs::names_a_pool(kind) && !kind.starts_with("Kafka") && !kind.starts_with("OpenSearch")
}

pub(super) fn examine(document: &Value, among_pools: bool) -> Option<Unread> {
    let kind = document.kind().unwrap_or_default();
    if is_schema(document)
        || super::is_our_own(&document.span)
        || ObjectKind::of(document) == ObjectKind::NotAboutPods
    {
        return None;
    }
    if kind.is_empty() { plain(document, among_pools) } else { object(document, kind) }
}

/// For an object that may show a sign, and whose kind says that this means something else.
pub(crate) fn ruled_out_by_kind(object: &Value) -> Option<RuledOut> {
    let is_ruled_out = ObjectKind::of(object) == ObjectKind::NotAboutPods
        && (is_a_definition(object) || signs::in_value(object).is_some());
    is_ruled_out.then(|| RuledOut::new(&object.span, "an object of this kind places no pod"))
}

fn object(object: &Value, kind: &str) -> Option<Unread> {
    let known = ObjectKind::of(object);
    let by_kind = if is_a_pools_kind(kind) {
        Some(Concern::Pools)
    } else {
        known.leads_to_pods().then_some(Concern::Pods)
    };
    let by_kind = by_kind
        .map(|concern| Sign { concern, place: object.get("kind").unwrap_or(object).span.clone() });
    let sign =
        signs::in_value(object).into_iter().chain(by_kind).min_by_key(|sign| sign.concern)?;
    let (what, remedy) = match (known, sign.concern) {
        (ObjectKind::Deploys(what), _) if what.contains("release") => (what, HELM),
        (ObjectKind::Deploys(what), _) => (what, LIVE_PODS),
        (_, Concern::Pools) => {
            ("an object of an unknown kind that makes or taints pools", LIVE_NODES)
        }
        _ => (OTHER_PODS, LIVE_PODS),
    };
    let name =
        object.name_at("metadata.name").map(|name| format!(" {}", quote(name))).unwrap_or_default();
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
    if document.members_at("releases").iter().any(|release| release.has("chart")) {
        return Some(Unread::new(concern, "a helmfile", place, RENDER_HELMFILE));
    }
    if is_chart && document.mark_at("type") != Some("library") {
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
