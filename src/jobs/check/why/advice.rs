//! Each cause in plain words, and what to do about it.

use crate::jobs::events::{CauseKind, Reason, Speaker};

pub(super) fn of(reason: &Reason) -> (&'static str, &'static str) {
    let says = |words: &str| reason.words.to_ascii_lowercase().contains(words);
    match reason.kind {
        CauseKind::Taint => (
            "The nodes have a taint that it does not tolerate.",
            "Add the toleration. `taintconv check POOLS POD` shows the lines.",
        ),
        CauseKind::Selector => (
            "No node has the labels that its selector or node affinity asks for.",
            "Compare them with `kubectl get nodes --show-labels`. A pool at size 0 needs autoscaler tags for its labels.",
        ),
        CauseKind::NodeCondition => (
            "Nodes that may suit it are cordoned, not ready or under pressure.",
            "Find them with `kubectl get nodes`, and uncordon or repair them. A new node clears by itself.",
        ),
        CauseKind::Ports => (
            "On the nodes that suit it, another pod holds its host port.",
            "Drop the `hostPort`, or run fewer such pods than there are nodes.",
        ),
        CauseKind::Resources if reason.speaker == Speaker::Autoscaler => (
            "It asks for more than even a new, empty node would offer.",
            "Lower its request, or use a larger machine. `taintconv check POOLS POD` gives the most that fits.",
        ),
        CauseKind::Resources => (
            "The nodes that suit it have too little room left for its request.",
            "Add a node, or lower the request. `taintconv check POOLS POD` tells whether an empty node would do.",
        ),
        CauseKind::Volume if says("affinity") || says("zone") => (
            "Its volume is in a zone or on a node where no node that suits it runs.",
            "Start a node in the volume's zone, which `kubectl describe pv` shows, or move the data.",
        ),
        CauseKind::Volume if says("max volume") || says("maxvolume") => (
            "The nodes that suit it can attach no more volumes.",
            "Add a node, or use a machine that takes more disks.",
        ),
        CauseKind::Volume => (
            "One of its volume claims is missing, is not bound, or is in use.",
            "`kubectl describe pvc` says why; often the storage class is missing or has no default.",
        ),
        CauseKind::TopologySpread => (
            "Its topology spread constraints rule out the nodes that suit it.",
            "Add nodes where it must spread to, give the nodes the topology label, or use `whenUnsatisfiable: ScheduleAnyway`.",
        ),
        CauseKind::PodAffinity => (
            "Affinity or anti-affinity between pods rules out the nodes that suit it.",
            "Add a node, or make the rule a preferred one.",
        ),
        CauseKind::MaxSize => (
            "It needs a new node, and a pool is at its maximum size or limit.",
            "If that is its pool, raise the maximum, or stop other pods there.",
        ),
        CauseKind::ScaleUpFailed => (
            "It needs a new node, and the cloud did not deliver one.",
            "Look at the cloud's quota and capacity, and at the pool's own events. The autoscaler tries again later.",
        ),
        CauseKind::Waiting => {
            ("It is only waiting for a scale-up.", "Nothing. A new node takes a few minutes.")
        }
        CauseKind::Other if says("exceeded quota") => (
            "The namespace's quota has no room for it.",
            "See `kubectl describe quota`; raise it, or lower the request.",
        ),
        CauseKind::Other if says("no nodes available") => {
            ("The cluster has no nodes.", "Add one, or find out why the autoscaler does not.")
        }
        CauseKind::Other => ("These words are not known here, and are shown as they are.", ""),
    }
}
