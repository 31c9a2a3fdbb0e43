//! The tolerations that the counterparts of a pod's pools call for.

use std::collections::HashMap;

use super::edits::Round;
use super::homes::{AllHomes, Homes, keyed};
use crate::base::findings::FileEdit;
use crate::base::model::{Pool, Toleration, Workload};
use crate::jobs::check::Case;

/// `case` has the new pools, and its selectors are translated. `homes` are the pods' old pools as
/// the files told them at first, and as they do now.
pub(super) fn plan(round: &mut Round, case: &Case, homes: [&AllHomes; 2]) {
    let (planner, pods) = (case.toleration_planner(), keyed(case));
    let mut wanted: HashMap<*const Workload, Vec<Toleration>> = HashMap::new();
    for (key, pod) in &pods {
        let own = homes.iter().filter_map(|homes| homes.get(key)).flat_map(Homes::possible);
        let pools: Vec<&Pool> = own.map(|pool| &case.pools()[pool]).collect();
        wanted.insert(pod.workload, planner.missing(&pod.workload.as_written(), &pools));
    }
    let wanted_by =
        |pod: &Workload| wanted.get(&std::ptr::from_ref(pod)).cloned().unwrap_or_default();
    // DaemonSets come last, since they follow the lists of the pods that they serve.
    let others_want_some = pods
        .iter()
        .any(|(_, pod)| !pod.workload.is_daemon_set() && can_be_helped(pod.workload, &wanted_by));
    let mut daemon_sets = Vec::new();
    let before = round.edits.len();
    for (_, pod) in pods.iter().filter(|(_, pod)| can_be_helped(pod.workload, &wanted_by)) {
        let tolerations = wanted_by(pod.workload);
        let Some(slot) = planner.slot(pod.workload, &tolerations, pod.related, wanted_by) else {
            continue;
        };
        let edit = FileEdit::for_pod(pod.workload, pod.release, planner.append(slot, &tolerations));
        if pod.workload.is_daemon_set() && others_want_some {
            daemon_sets.push((edit, pod.release));
        } else {
            round.add_tolerations(edit, pod.release);
        }
    }
    if round.edits.len() == before {
        daemon_sets.into_iter().for_each(|(edit, release)| round.add_tolerations(edit, release));
    }
}

fn can_be_helped(pod: &Workload, wanted_by: &impl Fn(&Workload) -> Vec<Toleration>) -> bool {
    !pod.slots.is_empty() && !wanted_by(pod).is_empty()
}
