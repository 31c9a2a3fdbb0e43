//! Messages about scheduling in plain text: `kubectl describe`, `kubectl get events`, JupyterHub's
//! spawn log, or one line by itself.

use std::ops::Range;
use std::sync::Arc;

use super::offset_lines;
use crate::base::findings::{Finding, Rule};
use crate::base::model::Event;
use crate::base::source::limits::EVENTS;
use crate::base::source::{Source, Span, Value};

/// How the messages of the scheduler, cluster-autoscaler and Karpenter start.
const OPENINGS: [&str; 13] = [
    "no nodes available to schedule",
    "No nodes are available",
    "pod has unbound",
    "pod didn't trigger scale-up",
    "pod triggered scale-up",
    "Pod didn't trigger scale-up",
    "Pod triggered scale-up",
    "Node scale up in",
    "Failed to schedule pod",
    "Pod should schedule on",
    Event::SCHEDULED,
    "Error creating: pods",
    "pod didn’t trigger scale-up",
];
/// It follows `0/5`.
const COUNTED: &str = " nodes are available";
/// A line with one of these is kept even if its words are new.
const REASONS: [&str; 3] = ["FailedScheduling", "NotTriggerScaleUp", "FailedScaleUp"];

pub(crate) fn is_about_scheduling(text: &str) -> bool {
    opening(text).is_some()
}

fn opening(line: &str) -> Option<usize> {
    let counted = line
        .find(COUNTED)
        .map(|at| line[..at].trim_end_matches(|c: char| c.is_ascii_digit() || c == '/').len());
    let counted = counted.filter(|&at| line[at..].starts_with("0/"));
    OPENINGS.iter().filter_map(|words| line.find(words)).chain(counted).min()
}

/// Where the message starts. In a table, it is the last column.
fn message_start(line: &str) -> Option<usize> {
    // Text from a web page may have non-breaking spaces, which are longer in bytes.
    if line.contains('\u{a0}') {
        let plain = line.replace('\u{a0}', " ");
        return Some(line.char_indices().nth(plain[..message_start(&plain)?].chars().count())?.0);
    }
    let after_reason = || {
        let at = REASONS.iter().find_map(|reason| Some(line.find(reason)? + reason.len()))?;
        let rest = &line[at..];
        let column = rest.trim_end().rsplit("  ").next()?.trim_start_matches([' ', ':', '\t']);
        Some(at + rest.trim_end().len() - column.len()).filter(|_| column.contains(' '))
    };
    opening(line).or_else(after_reason)
}

/// An Event for each message in the `range` of the text. `pod` is whom they are about, if the
/// lines do not say.
pub(super) fn parse(
    source: &Arc<Source>,
    text: &str,
    range: Range<usize>,
    pod: Option<&Value>,
) -> Result<Vec<Value>, Finding> {
    let mut events = Vec::new();
    let mut lines = offset_lines(&text[range.clone()])
        .map(|(start, line)| (range.start + start, line))
        .peekable();
    while let Some((start, mut line)) = lines.next() {
        let Some(at) = message_start(line).filter(|_| !line.trim_start().starts_with('#')) else {
            continue;
        };
        // People wrap a long message by hand, and leave its list open.
        let goes_on = |line: &str, next: &str| {
            line.trim_end().ends_with([',', ';'])
                && !line.ends_with("\",")
                && !next.trim().is_empty()
                && message_start(next).is_none()
        };
        while let Some((next_start, next)) = lines.next_if(|(_, next)| goes_on(line, next)) {
            line = &text[start..next_start + next.len()];
        }
        if events.len() == EVENTS {
            let message = format!("{} has more than the limit of {EVENTS} events", source.name);
            return Err(Finding::new(Rule::Limit, &Span::whole(source), message)
                .with_help("give only those of one pod"));
        }
        let message = unquoted(&line[..at], &line[at..]);
        let span = Span::new(source, start + at..start + at + message.len());
        let in_the_line = line[..at]
            .split_whitespace()
            .find_map(|word| word.strip_prefix("pod/").or(word.strip_prefix("Pod/")));
        let name = in_the_line.map(|name| Value::text(name, &span)).or(pod.cloned());
        let message = message.split_whitespace().collect::<Vec<_>>().join(" ");
        events
            .push(event(Value::text(message.replace("\\\"", "\"").replace('’', "'"), &span), name));
    }
    Ok(events)
}

pub(super) fn event(message: Value, pod: Option<Value>) -> Value {
    let span = &message.span.clone();
    let fields = [
        ("kind", Value::text("Event", span)),
        ("reason", Value::text(REASONS[0], span)),
        ("message", message),
    ];
    let subject = pod.map(|name| ("involvedObject", Value::object([("name", name)], span)));
    Value::object(fields.into_iter().chain(subject), span)
}

/// In a line of JSON or of a log, the message ends with the quotes that it stands in.
fn unquoted<'a>(before: &str, rest: &'a str) -> &'a str {
    let is_quoted = before.matches('"').count() % 2 == 1;
    let end = rest
        .match_indices('"')
        .map(|(at, _)| at)
        .find(|&at| is_quoted && !rest[..at].ends_with('\\'));
    rest[..end.unwrap_or(rest.len())].trim_end()
}
