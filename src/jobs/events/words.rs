//! The words of kube-scheduler, cluster-autoscaler and Karpenter.

use std::fmt;

use crate::base::model::{Effect, Event, Taint};
use crate::formats::platform;

/// Why a pod is Pending.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum CauseKind {
    // In the order of the scheduler's filters, so a later one has passed the earlier ones.
    /// A taint that it does not tolerate.
    Taint,
    /// Its node selector or node affinity.
    Selector,
    /// Nodes that are cordoned, not ready or under pressure.
    NodeCondition,
    /// A host port that is taken.
    Ports,
    /// Too little CPU, memory or another resource.
    Resources,
    /// A volume that is not bound, or is out of the nodes' reach.
    Volume,
    /// Its topology spread constraints.
    TopologySpread,
    /// Its affinity or anti-affinity to other pods, or theirs to it.
    PodAffinity,
    /// Anything else, such as words that are not known.
    Other,
    /// The pool is at its maximum size.
    MaxSize,
    /// The cloud did not deliver a node.
    ScaleUpFailed,
    /// A node is on its way.
    Waiting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Speaker {
    /// It speaks of the nodes that exist.
    Scheduler,
    /// It speaks of the nodes that it could add. Karpenter is one too.
    Autoscaler,
}

/// One of a message's reasons.
#[derive(Clone, Debug)]
pub(crate) struct Reason<'a> {
    pub kind: CauseKind,
    pub speaker: Speaker,
    pub words: &'a str,
    pub event: &'a Event,
}

/// In lowercase. The first entry with a phrase in the reason counts.
const PHRASES: [(CauseKind, &[&str]); 11] = [
    (
        CauseKind::ScaleUpFailed,
        &[
            "in backoff",
            "not ready for scale-up",
            "node scale up in",
            "insufficientcapacity",
            "insufficient capacity",
            "failed adding",
        ],
    ),
    (
        CauseKind::MaxSize,
        &[
            "max node group size",
            "max limit reached",
            "max cluster",
            "max total nodes",
            "exceed limits",
            "limits have been exhausted",
        ],
    ),
    (CauseKind::Other, &["exceeded quota"]),
    (
        CauseKind::NodeCondition,
        &[
            "were unschedulable",
            "nodeunschedulable",
            "were not ready",
            "nodenotready",
            "pressure",
            "out of disk",
            "unavailable network",
            "unknown condition",
        ],
    ),
    (CauseKind::Taint, &["taint", "not tolerate"]),
    (CauseKind::PodAffinity, &["pod affinity", "anti-affinity", "interpodaffinity"]),
    (CauseKind::TopologySpread, &["topology spread", "unsatisfiable topology"]),
    (CauseKind::Volume, &["volume", "no available disk"]),
    (CauseKind::Ports, &["free ports", "podfitshostports"]),
    (
        CauseKind::Resources,
        &["insufficient", "too many pods", "enough resources", "the required resources"],
    ),
    (
        CauseKind::Selector,
        &[
            "selector",
            "node affinity",
            "nodeaffinity",
            "node name",
            "hostname",
            "incompatible requirements",
            "no instance type",
        ],
    ),
];

pub(super) fn speaker(text: &str) -> Speaker {
    let lower = text.to_ascii_lowercase();
    let openings = [
        "pod didn't trigger",
        "pod triggered",
        "node scale up",
        "failed to schedule pod",
        "pod should schedule on",
    ];
    if openings.iter().any(|words| lower.starts_with(words)) {
        Speaker::Autoscaler
    } else {
        Speaker::Scheduler
    }
}

pub(super) fn reasons(event: &Event) -> Vec<Reason<'_>> {
    let (text, speaker) = (event.text.trim(), speaker(&event.text));
    let reason = |kind, words| Reason { kind, speaker, words, event };
    let lower = text.to_ascii_lowercase();
    let listed = if lower.starts_with("pod triggered")
        || lower.starts_with("pod should schedule on")
    {
        return vec![reason(CauseKind::Waiting, text)];
    } else if lower.starts_with("failed to schedule pod") {
        text.split("; ").collect()
    } else if lower.contains("nodes are available") || lower.starts_with("pod didn't trigger") {
        // What follows is about evicting other pods, and repeats the counts.
        let end =
            ["preemption:", "no new claims"].iter().filter_map(|words| lower.find(words)).min();
        split_list(text[..end.unwrap_or(text.len())].split_once(':').map_or("", |(_, list)| list))
    } else {
        vec![text]
    };
    let listed = listed.into_iter().map(|words| words.trim_matches([' ', '.', ',']));
    listed.filter(|words| !words.is_empty()).map(|words| reason(kind_of(words), words)).collect()
}

/// Reasons start with their count, and may hold commas themselves. The oldest end with it.
fn split_list(list: &str) -> Vec<&str> {
    let starts_a_reason = |&at: &usize| {
        list[at + 2..].starts_with(|c: char| c.is_ascii_digit()) || list[..at].ends_with(')')
    };
    let cuts: Vec<usize> =
        list.match_indices(", ").map(|(at, _)| at).filter(starts_a_reason).collect();
    let starts = [0].into_iter().chain(cuts.iter().map(|at| at + 2));
    starts
        .zip(cuts.iter().copied().chain([list.len()]))
        .map(|(start, end)| &list[start..end])
        .collect()
}

fn kind_of(reason: &str) -> CauseKind {
    // Names of pools, labels and taints are the user's, and may hold any of the phrases.
    let lower = own_words(reason).to_ascii_lowercase();
    let found =
        PHRASES.iter().find(|(_, phrases)| phrases.iter().any(|phrase| lower.contains(phrase)));
    match found.map_or(CauseKind::Other, |(kind, _)| *kind) {
        CauseKind::Taint if names_a_condition(reason) => CauseKind::NodeCondition,
        CauseKind::Selector
            if lower.contains("satisfied resources") && !lower.contains("(no instance type") =>
        {
            CauseKind::Resources
        }
        kind => kind,
    }
}

/// The reason less what stands in quotes or braces, or follows Karpenter's words for a taint or a
/// label.
fn own_words(reason: &str) -> String {
    let ends = ["did not tolerate", "incompatible requirements"]
        .iter()
        .filter_map(|words| Some(reason.find(words)? + words.len()));
    let mut depth = 0usize;
    let mut is_quoted = false;
    let is_own = |c: &char| {
        match c {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            '"' => is_quoted = !is_quoted,
            _ => return depth == 0 && !is_quoted,
        }
        false
    };
    reason[..ends.min().unwrap_or(reason.len())].chars().filter(is_own).collect()
}

fn names_a_condition(reason: &str) -> bool {
    let key = reason.split_once('{').and_then(|(_, rest)| rest.split([':', '}']).next());
    key.and_then(|key| Taint::new(key, "", Effect::NoSchedule).ok())
        .is_some_and(|taint| platform::is_condition(&taint))
}

impl fmt::Display for CauseKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Taint => "taint",
            Self::Selector => "selector",
            Self::NodeCondition => "node-condition",
            Self::Ports => "ports",
            Self::Resources => "resources",
            Self::Volume => "volume",
            Self::TopologySpread => "topology-spread",
            Self::PodAffinity => "pod-affinity",
            Self::Other => "other",
            Self::MaxSize => "max-size",
            Self::ScaleUpFailed => "scale-up-failed",
            Self::Waiting => "waiting",
        })
    }
}
