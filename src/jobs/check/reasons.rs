//! Why one pool takes one pod or does not, in a sentence.

use super::remedy::taints;
use super::view::Judged;
use crate::base::findings::wording::list;
use crate::base::model::Pool;
use crate::jobs::placement::{Answer, Doubt, Room};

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
    let reasons = match fit.answer() {
        Answer::Maybe => vec![fit.doubt.map(wording)],
        Answer::Yes => vec![
            Some(
                "nothing in its selector rules the pool out, and it tolerates every taint"
                    .to_owned(),
            ),
            room.filter(|_| fit.measure.room == Room::Tight)
                .map(|room| format!("it is tight: {room}")),
        ],
        Answer::No => vec![
            (!fit.unmet.is_empty())
                .then(|| format!("the pool does not match {}", list(&fit.unmet))),
            (!fit.untolerated.is_empty())
                .then(|| format!("the pod does not tolerate the {}", taints(fit))),
            (fit.excluded || pool.can_have_no_nodes())
                .then(|| format!("the pool {}", exclusion(pool))),
            room.filter(|_| fit.lacks_room()),
        ],
    };
    reasons.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

pub(super) fn exclusion(pool: &Pool) -> &'static str {
    if pool.can_have_no_nodes() {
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
    }
}
