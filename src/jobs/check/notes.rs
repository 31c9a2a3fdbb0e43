//! What is worth knowing about workloads that land: what a pass rests on, and who may stray.

use indexmap::IndexMap;

use super::{Verdict, View};
use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, FindingCause, Rule};
use crate::base::model::Workload;
use crate::formats::platform::ZONE;
use crate::jobs::placement::Assumption;

pub(super) fn find(view: &View) -> Vec<Finding> {
    let mut assumed: IndexMap<&Assumption, Vec<&Workload>> = IndexMap::new();
    let mut straying: IndexMap<(&str, &str), Vec<&Workload>> = IndexMap::new();
    for pod in view.pods.iter().filter(|pod| pod.verdict == Verdict::Lands) {
        let landings = || (0..pod.fits.len()).filter(|&pool| pod.lands_on(pool));
        let surest = landings()
            .map(|pool| &pod.fits[pool].assumptions)
            .min_by_key(|assumptions| assumptions.len());
        surest
            .into_iter()
            .flatten()
            .for_each(|assumption| assumed.entry(assumption).or_default().push(pod.workload));

        let pools = || landings().map(|pool| &view.case.pools[pool]);
        let dedicated = pools().find(|pool| pod.workload.has_the_key_to(pool));
        let elsewhere = pools().find(|pool| !pool.taints().any(|taint| taint.effect().is_hard()));
        if let Some((dedicated, elsewhere)) =
            dedicated.zip(elsewhere).filter(|_| !pod.workload.is_daemon_set())
        {
            straying.entry((dedicated.name(), elsewhere.name())).or_default().push(pod.workload);
        }
    }
    let mut notes = Vec::new();
    notes.extend(assumed.iter().map(|(assumption, pods)| rests_on(view, assumption, pods)));
    notes.extend(straying.iter().map(|((own, other), pods)| may_stray(view, own, other, pods)));
    notes
}

fn rests_on(view: &View, assumption: &Assumption, pods: &[&Workload]) -> Finding {
    let (cause, reason) = match assumption {
        Assumption::Label(key) => {
            (FindingCause::AssumedLabel(key.clone()), format!("the platform adds the label {key}"))
        }
        Assumption::Toleration(key) => (
            FindingCause::AssumedToleration(key.clone()),
            format!("the platform's admission adds a toleration for {key}"),
        ),
        Assumption::Size(pool) => (
            FindingCause::AssumedSize(pool.clone()),
            format!("the maximum size of {pool} is taken to be above 0"),
        ),
        Assumption::Zone => (
            FindingCause::AssumedLabel(ZONE.to_owned()),
            "Karpenter is assumed to have a subnet in the zone that a pod selects".to_owned(),
        ),
        Assumption::Steering(key) => (
            FindingCause::AssumedLabel(key.clone()),
            format!(
                "an admission policy may set the selector {key}, and its value is assumed to match a pool"
            ),
        ),
        Assumption::Removal(key) => (
            FindingCause::AssumedRemoval(key.clone()),
            format!("an agent removes the start-up taint {key}"),
        ),
    };
    let message = format!("{reason}; the result for {} depends on that", view.names(pods));
    Finding::unplaced(Rule::Assumed, message).sharing(view.identity(pods, cause, &reason))
}

fn may_stray(view: &View, dedicated: &str, elsewhere: &str, pods: &[&Workload]) -> Finding {
    let cause = FindingCause::UntaintedPool(elsewhere.to_owned());
    let (who, dedicated, elsewhere) = (view.names(pods), quote(dedicated), quote(elsewhere));
    let message =
        format!("{who} can use the tainted pool {dedicated}, but may also land on {elsewhere}");
    let identity = view.identity(pods, cause, &format!("the untainted pool {elsewhere}"));
    Finding::unplaced(Rule::NotPinned, message).sharing(identity)
}
