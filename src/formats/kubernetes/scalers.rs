//! What may raise a workload from zero replicas.

use super::scope::scope_of;
use crate::base::fields::Field;
use crate::base::model::{Reach, Scaler, Scope};
use crate::base::object_kind::DASK_OPERATOR;
use crate::base::source::Value;
use crate::formats::Decoder;

const KEDA_PAUSED: &str = "autoscaling.keda.sh/paused";
const KEDA_PAUSED_AT: &str = "autoscaling.keda.sh/paused-replicas";
/// How the labels and annotations start by which a workload asks a controller to scale it.
const SCALING_MARKS: [&str; 4] = ["sablier.enable", "osiris.", "downscaler/", "zeroscaler"];

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Hpa,
    Keda,
    KedaHttp,
    /// It runs the template of the Deployment that it names.
    Rollout,
    /// It scales the workers of the DaskCluster that it names.
    Dask,
    /// It has a target as an HPA has, and we do not know what it does at zero.
    Other,
}

/// Its sort, and its reference to the target.
fn recognize(object: &Value) -> Option<(Sort, &Value)> {
    let spec = &object.entry("spec")?.value;
    let group = object.api_version().unwrap_or_default().split('/').next()?;
    let (sort, field) = match (group, object.kind()?) {
        ("autoscaling" | "", "HorizontalPodAutoscaler") => (Sort::Hpa, "scaleTargetRef"),
        ("keda.sh" | "keda.k8s.io", "ScaledObject") => (Sort::Keda, "scaleTargetRef"),
        ("http.keda.sh", "HTTPScaledObject") => (Sort::KedaHttp, "scaleTargetRef"),
        ("argoproj.io", "Rollout") if spec.has("workloadRef") => (Sort::Rollout, "workloadRef"),
        (DASK_OPERATOR, "DaskAutoscaler") => (Sort::Dask, "cluster"),
        ("flagger.app", "Canary") => (Sort::Other, "targetRef"),
        // One with a template has pods of its own, which must be read.
        _ if spec.has("scaleTargetRef") && !spec.has("template") => (Sort::Other, "scaleTargetRef"),
        _ => return None,
    };
    Some((sort, spec.get(field)?))
}

pub(super) fn is_one(object: &Value) -> bool {
    recognize(object).is_some()
}

pub(super) fn decode(decoder: &mut Decoder, object: &Value) {
    let Some((sort, reference)) = recognize(object) else { return };
    decoder.decoded.fragments += 1;
    let name = ["name", "deployment", "deploymentName"].iter().find_map(|key| reference.get(key));
    let Some(name) = name.or((sort == Sort::Dask).then_some(reference)) else { return };
    let kind = match reference.get("kind") {
        _ if sort == Sort::Dask => Some("DaskCluster".to_owned()),
        Some(kind) => kind.as_str().map(str::to_owned),
        None => matches!(sort, Sort::Keda | Sort::KedaHttp).then(|| "Deployment".to_owned()),
    };
    decoder.decoded.companions.scalers.push(Scaler {
        scope: scope_of(object),
        kind,
        target: name.clone(),
        wakes: wakes(sort, object),
        follows_renames: sort == Sort::Hpa,
    });
}

fn wakes(sort: Sort, object: &Value) -> Reach {
    match sort {
        // It takes zero replicas for an order to stand by, unless its own minimum is zero.
        Sort::Hpa => match is_positive(object.at("spec.minReplicas")) {
            Field::Known(false) => Reach::Yes,
            Field::Known(true) | Field::Absent => Reach::No,
            Field::Unknown(gap) | Field::Invalid(gap) => Reach::Maybe(gap),
        },
        Sort::Keda => keda_wakes(object),
        Sort::KedaHttp => unless_zero(object.at("spec.replicas.max")),
        Sort::Dask => unless_zero(object.at("spec.maximum")),
        // A Rollout of zero replicas may have a scaler in turn.
        Sort::Rollout => unless_zero(object.at("spec.replicas")).or(may_wake(object)),
        Sort::Other => may_wake(object),
    }
}

fn keda_wakes(object: &Value) -> Reach {
    let annotation = |name| object.at("metadata.annotations")?.get(name);
    if let Some(count) = annotation(KEDA_PAUSED_AT) {
        return unless_zero(Some(count));
    }
    let runs = match annotation(KEDA_PAUSED) {
        Some(paused) => match paused.as_unknown() {
            Some(gap) => Reach::Maybe(gap.clone()),
            None => (paused.partial_text() != "true").into(),
        },
        None => Reach::Yes,
    };
    runs.and(unless_zero(object.at("spec.maxReplicaCount")))
}

fn is_positive(count: Option<&Value>) -> Field<bool> {
    match count {
        None => Field::Absent,
        Some(count) => match count.as_unknown() {
            Some(gap) => Field::Unknown(gap.clone()),
            None => Field::Known(count.partial_text() != "0"),
        },
    }
}

fn unless_zero(count: Option<&Value>) -> Reach {
    match is_positive(count).or_gap() {
        Ok(is_positive) => is_positive.unwrap_or(true).into(),
        Err(gap) => Reach::Maybe(gap),
    }
}

fn may_wake(place: &Value) -> Reach {
    let message = "it has zero replicas, and this may scale it up";
    Reach::maybe(message, "check what runs: kubectl get pods -A -o json", &place.span)
}

/// Whether the workload's own labels or annotations hand it to a controller that scales it.
pub(super) fn asks_to_be_scaled(object: &Value) -> Reach {
    let marks = ["metadata.labels", "metadata.annotations"].map(|path| object.at(path));
    let mut marks = marks.into_iter().flatten().flat_map(Value::fields);
    match marks.find(|(key, _)| SCALING_MARKS.iter().any(|start| key.starts_with(start))) {
        Some((_, mark)) => may_wake(mark),
        None => Reach::No,
    }
}

/// Notes the `kubectl scale` commands of a pod, such as a CronJob that starts workloads each
/// morning. Any word of such a command may be the target.
pub(super) fn decode_commands(decoder: &mut Decoder, object: &Value, pod_spec: &Value) {
    for container in pod_spec.members_at("containers") {
        let words = ["command", "args"].iter().flat_map(|name| container.members_at(name));
        let script = words.map(Value::partial_text).collect::<Vec<_>>().join(" ");
        for command in script.split(['\n', ';', '&']).filter(|command| scales_up(command)) {
            let words = command.split([' ', '/', '"', '\'']).skip_while(|word| *word != "scale");
            for word in words.skip(1).filter(|word| !word.is_empty() && !word.starts_with('-')) {
                if !decoder.spend(1) {
                    return;
                }
                decoder.decoded.companions.scalers.push(Scaler {
                    // The command may name any namespace.
                    scope: Scope { namespace: None, ..scope_of(object) },
                    kind: None,
                    target: Value::text(word, &container.span),
                    wakes: may_wake(container),
                    follows_renames: false,
                });
            }
        }
    }
}

fn scales_up(command: &str) -> bool {
    let count =
        command.split_once("--replicas").map(|(_, rest)| rest.trim_start_matches(['=', ' ']));
    command.contains("scale ") && count.is_some_and(|count| !count.starts_with('0'))
}
