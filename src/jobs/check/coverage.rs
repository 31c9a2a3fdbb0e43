//! DaemonSets that miss a pool. No pod is ever Pending for it, so nothing else shows the gap.

use indexmap::IndexMap;

use super::remedy::{explain_taints, place_of, taints};
use super::{Judged, Verdict, View};

use crate::base::findings::wording::{count, list, quoted_list};
use crate::base::findings::{Finding, Rule, Severity, Shared};
use crate::formats::platform;
use crate::jobs::placement::Answer;

/// The positions of the pools that the DaemonSet should be on and is not.
pub(super) fn gaps(view: &View, daemon: &Judged) -> Vec<usize> {
    let workload = daemon.workload;
    if !workload.is_daemon_set() || workload.spec.refused {
        return Vec::new();
    }
    let is_needed = |pool: usize| match (workload.serves, workload.serves_role) {
        (Some(_), _) => {
            view.pods.iter().any(|pod| pod.workload.is_served_by(workload) && pod.lands_on(pool))
        }
        (None, Some(role)) => {
            let roles = view.case.pools[pool].roles();
            roles.is_empty() || roles.contains_key(&role)
        }
        (None, None) => !workload.is_for_gpu_pools || view.case.pools[pool].is_for_gpus(),
    };
    let is_missed = |pool: usize| {
        let fit = &daemon.fits[pool];
        let is_asked_about = |taint| view.case.added.iter().any(|added| added.taint == taint);
        let by_taint = fit.untolerated.iter().any(|taint| {
            !platform::is_condition(&taint.value) || is_asked_about(taint.value.clone())
        });
        (fit.is_selected() && by_taint)
            || (workload.provides.is_some() && fit.answer() == Answer::No)
    };
    view.open_pools()
        .map(|(index, _)| index)
        .filter(|&pool| is_missed(pool) && is_needed(pool))
        .collect()
}

/// The pools that one cause keeps some DaemonSets off.
#[derive(PartialEq, Eq, Hash)]
struct Gap {
    cause: String,
    pools: Vec<usize>,
    /// The pods that cannot work there, and what they lack.
    loss: Option<(&'static str, &'static str)>,
}

pub(super) fn find(view: &View) -> Vec<Finding> {
    let mut folded: IndexMap<_, Vec<&Judged>> = IndexMap::new();
    // One that runs nowhere and serves no other pod is `unschedulable`, and that says it all.
    for daemon in view
        .pods
        .iter()
        .filter(|pod| pod.verdict != Verdict::Stranded || pod.workload.serves.is_some())
    {
        let mut by_cause: IndexMap<String, Vec<usize>> = IndexMap::new();
        for pool in gaps(view, daemon) {
            let fit = &daemon.fits[pool];
            let cause = if fit.is_selected() {
                format!("the {}", taints(fit))
            } else {
                format!("its selector {}", list(&fit.unmet))
            };
            by_cause.entry(cause).or_default().push(pool);
        }
        for (cause, pools) in by_cause {
            // Each manifest is mended in its own place.
            let manifest = daemon.workload.role.is_none().then(|| daemon.workload.span.sort_key());
            folded
                .entry((
                    Gap {
                        cause,
                        pools,
                        loss: daemon.workload.serves.zip(daemon.workload.provides),
                    },
                    manifest,
                ))
                .or_default()
                .push(daemon);
        }
    }
    folded.iter().map(|((gap, _), daemons)| explain(view, gap, daemons)).collect()
}

fn explain(view: &View, gap: &Gap, daemons: &[&Judged]) -> Finding {
    let workloads: Vec<_> = daemons.iter().map(|daemon| daemon.workload).collect();
    let names = quoted_list(gap.pools.iter().map(|&pool| view.case.pools[pool].name()));
    let loss = gap
        .loss
        .map(|(served, thing)| format!(", so `{served}` has no {thing} there"))
        .unwrap_or_default();
    let (who, pools) = (view.names(&workloads), count(gap.pools.len(), "pool"));
    let first = gap.pools[0];
    let shared = Shared {
        place: daemons[0].fits[first]
            .untolerated
            .first()
            .map(|taint| taint.span.clone())
            .unwrap_or_default(),
        other_wording: format!(
            "{who} cannot run on {pools} ({names}) because of {}{loss}",
            gap.cause
        ),
        ..view.shared(&gap.cause, &workloads)
    };
    let message = format!("because of {}, {who} cannot run on {pools} ({names}){loss}", gap.cause);
    let finding =
        Finding::new(Rule::DaemonsetGap, &place_of(view, workloads[0]), message).sharing(shared);
    let finding =
        explain_taints(finding, view, &workloads, &daemons[0].fits[first], &view.case.pools[first]);
    if gap.loss.is_some() { finding.with_severity(Severity::Error) } else { finding }
}
