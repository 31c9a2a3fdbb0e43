//! What the cluster has said about scheduling a pod.

use crate::base::model::Event;
use crate::base::source::Value;
use crate::formats::Decoder;
use crate::languages::read;

/// The reasons of the scheduler, cluster-autoscaler and Karpenter.
const REASONS: [&str; 6] = [
    "FailedScheduling",
    "Scheduled",
    "TriggeredScaleUp",
    "NotTriggerScaleUp",
    "FailedScaleUp",
    "Nominated",
];

pub(super) fn is_one(object: &Value) -> bool {
    object.kind() == Some("Event") && (object.has("message") || object.has("note"))
}

pub(super) fn decode(decoder: &mut Decoder, object: &Value) {
    decoder.decoded.fragments += 1;
    let Some(message) = object.get("message").or(object.get("note")) else { return };
    let text = message.partial_text();
    if !object.mark_at("reason").is_some_and(|reason| REASONS.contains(&reason))
        && !read::events::is_about_scheduling(&text)
    {
        return;
    }
    let subject = object.get("involvedObject").or(object.get("regarding"));
    let field = |name: &str| Some(subject?.name_at(name)?.to_owned());
    let times =
        ["series.lastObservedTime", "lastTimestamp", "deprecatedLastTimestamp", "eventTime"];
    let time = times.iter().find_map(|path| object.mark_at(path)).unwrap_or_default().to_owned();
    add(
        decoder,
        Event {
            pod: field("name"),
            namespace: field("namespace"),
            time,
            text,
            span: message.span.clone(),
        },
    );
}

/// A Pod's `PodScheduled` condition holds the scheduler's last word.
pub(super) fn decode_conditions(decoder: &mut Decoder, pod: &Value) {
    let conditions = pod.members_at("status.conditions").iter();
    for condition in
        conditions.filter(|condition| condition.mark_at("type") == Some("PodScheduled"))
    {
        let is_scheduled = condition
            .get("status")
            .and_then(Value::scalar_text)
            .is_some_and(|status| status.eq_ignore_ascii_case("true"));
        let message = condition.get("message");
        let Some(text) =
            is_scheduled.then(|| Event::SCHEDULED.to_owned()).or(message.map(Value::partial_text))
        else {
            continue;
        };
        let field = |path: &str| pod.name_at(path).map(str::to_owned);
        let span = message.unwrap_or(condition).span.clone();
        add(
            decoder,
            Event {
                pod: field("metadata.name"),
                namespace: field("metadata.namespace"),
                time: Event::NOW.to_owned(),
                text,
                span,
            },
        );
    }
}

fn add(decoder: &mut Decoder, event: Event) {
    if decoder.spend(1 + event.text.len() / 256) {
        decoder.decoded.events.push(event);
    }
}
