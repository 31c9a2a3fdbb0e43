//! Why one pool takes one pod or does not, in a sentence.

use super::judged::Judged;
use crate::base::findings::wording::list;
use crate::base::findings::{FindingCause, HIDDEN};
use crate::base::model::{Pool, Taint};
use crate::base::source::Located;
use crate::jobs::placement::{Answer, Doubt, Fit, Room};

pub(super) fn of(pod: &Judged, index: usize, pool: &Pool) -> String {
    let fit = &pod.fits[index];
    if pod.workload.spec.refused {
        return "the pod is never created, because of a fault in its settings".to_owned();
    }
    let room = fit.measure.squeeze.map(|squeeze| {
        let [asked, most] =
            [squeeze.asked, squeeze.offered.high].map(|amount| amount.roughly(squeeze.resource));
        format!("the pod asks for {asked} of {}, and a node has at most {most}", squeeze.resource)
    });
    let mut reasons = Vec::new();
    match fit.answer() {
        Answer::Maybe => reasons.extend(fit.doubt.map(wording)),
        Answer::Yes => {
            let takes_it =
                "nothing in its selector rules the pool out, and it tolerates every taint";
            reasons.push(takes_it.to_owned());
            if fit.measure.room == Room::Tight {
                reasons.extend(room.map(|room| format!("it is tight: {room}")));
            }
        }
        Answer::No => {
            if !fit.unmet.is_empty() {
                reasons.push(format!("the pool does not match {}", list(&fit.unmet)));
            }
            if !fit.untolerated.is_empty() {
                reasons.push(format!("the pod does not tolerate the {}", taints(fit)));
            }
            if fit.excluded || pool.can_have_no_nodes() {
                reasons.push(format!("the pool {}", exclusion(pool)));
            }
            if fit.lacks_room() {
                reasons.extend(room);
            }
        }
    }
    reasons.join("; ")
}

/// `taint a=b:NoSchedule`, or `taints ... and ...`.
pub(super) fn taints(fit: &Fit) -> String {
    let noun = if fit.untolerated.len() == 1 { "taint" } else { "taints" };
    format!("{noun} {}", list(fit.untolerated.iter().copied().map(spelled)))
}

pub(super) fn spelled(taint: &Located<Taint>) -> String {
    if taint.span.is_sensitive() { HIDDEN.to_owned() } else { taint.value.to_string() }
}

/// What keeps a pod off the pool: its selector, or else the taints. Their order does not matter.
pub(super) fn obstacle(fit: &Fit, pool: &Pool) -> FindingCause {
    let mut unmet: Vec<String> = fit.unmet.iter().map(ToString::to_string).collect();
    let mut taints: Vec<String> = fit.untolerated.iter().copied().map(spelled).collect();
    unmet.sort();
    taints.sort();
    if !unmet.is_empty() {
        FindingCause::Selector(unmet)
    } else if !taints.is_empty() {
        FindingCause::Taints(taints)
    } else {
        FindingCause::ExcludedPool(pool.name.clone())
    }
}

pub(super) fn exclusion(pool: &Pool) -> &'static str {
    if pool.has_a_limit_of_zero {
        "has a limit of 0"
    } else if pool.can_have_no_nodes() {
        "has a maximum size of 0"
    } else {
        "is ruled out by `nodeName` or by an empty affinity term"
    }
}

pub(super) fn wording(doubt: Doubt) -> String {
    match doubt {
        Doubt::Setting(gap) => gap.message.clone(),
        Doubt::NullInSelector(key) => format!("the null on `{key}` may stay in the selector"),
        Doubt::NodeName => {
            "it asks for a node by name, and the files do not give node names".to_owned()
        }
        Doubt::Taint(pool) => format!("a taint of {} is unknown or invalid", pool.title()),
        Doubt::Label(pool, key) => {
            format!("the files do not give the label `{key}` of {}", pool.title())
        }
        Doubt::Existence(pool) => format!("the files do not tell whether {} exists", pool.title()),
        Doubt::Machine(pool) => format!(
            "no known machine type meets both the requirements of {} and the pod's selector",
            pool.title()
        ),
    }
}
