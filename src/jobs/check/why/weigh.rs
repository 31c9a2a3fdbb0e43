//! Which of a pod's reasons are its causes, by its events and the files together.

use super::by_files::{ByFiles, Landing};
use super::cause::{Cause, quotes};
use crate::jobs::events::{CauseKind, Reason, Story, Trouble};
use crate::jobs::placement::Room;

const AMBIGUITY: &str = "A wrong selector and a missing toleration both give this message. To tell which it is, also pass the pod and its pools or Nodes.";
const UNTESTED: &str = "The scheduler never tests the labels of a node that is cordoned or not ready, so such nodes may not match the pod either. To tell, also pass the pod and its pools or Nodes.";
const SKIPPED: &str =
    "An autoscaler skips such a pool without testing the pod on it, so that may not be its pool.";
const DEVICE_BEHIND_A_TAINT: &str = "The nodes that have the device may be the tainted ones.";
const SIZE_OR_REQUIREMENTS: &str =
    "A request that is too large and requirements that are too narrow both give this message.";
const PEER_ELSEWHERE: &str = "A node that fails an earlier filter is never tested for affinity, so it may be the only one that the rule allows.";
const CUT_OFF: &str = "The message is cut off, and its end may name another cause.";
const USER_SCHEDULER: &str = "JupyterHub gives its user pods to its own user-scheduler, which stops working when it is too old for the cluster. Read its log; upgrade the chart, or set `scheduling.userScheduler.enabled: false`.";

/// The likeliest first.
pub(super) fn causes(story: &Story, by_files: Option<ByFiles>) -> Vec<Cause> {
    let mut by_size = None;
    let (kinds, note) = match by_files {
        Some(ByFiles::Stranded(own)) if outweighs(own.trouble.kind(), story) => {
            by_size = Some(own.trouble).filter(|own| own.kind() == CauseKind::Resources);
            (vec![own.trouble.kind()], Some(own.why))
        }
        Some(ByFiles::Lands(landing)) => despite_landing(story, landing),
        _ => by_events(story),
    };
    let mut causes: Vec<Cause> = kinds.iter().filter_map(|kind| Cause::of(story, *kind)).collect();
    if let Some(first) = causes.first_mut() {
        if let Some(trouble) = by_size {
            first.advise([trouble]);
        }
        first.notes.extend(note);
        first.notes.extend(asides(story, &kinds));
    }
    causes
}

/// Whether the cause that the files show goes before the likeliest by the events. A full or sick
/// pool that could never take the pod is not its trouble.
fn outweighs(by_files: CauseKind, story: &Story) -> bool {
    story.reasons.iter().any(|reason| reason.trouble.read_as(by_files).is_some())
        && match story.likeliest().kind() {
            CauseKind::Waiting => false,
            CauseKind::NodeCondition | CauseKind::MaxSize | CauseKind::ScaleUpFailed => true,
            likeliest => is_placement(likeliest) || by_files == likeliest,
        }
}

fn despite_landing(story: &Story, landing: Landing) -> (Vec<CauseKind>, Option<String>) {
    use CauseKind::{Resources, Selector};
    let Landing { pools, room, of_room } = landing;
    let (kinds, note) = match (story.likeliest().trouble, story.likeliest().kind()) {
        (Trouble::FarFromItsPeer, _) => return by_events(story),
        (Trouble::NoLargeMachine, _) if room == Room::Tight => (vec![Resources], of_room),
        (Trouble::NoLargeMachine, _) => (vec![Selector, Resources], of_room),
        (_, Resources) => (vec![Resources], of_room),
        (_, kind) if is_placement(kind) => {
            let note = format!(
                "According to the files it lands on {pools}. Either that pool has no nodes now and does not scale up, or the cluster has drifted from the files."
            );
            (vec![kind], note)
        }
        (_, kind) => return (vec![kind], None),
    };
    (kinds, Some(note))
}

/// The scheduler gives only the first filter that a node fails, so it never says whether a tainted
/// or cordoned node would have suited.
fn by_events(story: &Story) -> (Vec<CauseKind>, Option<String>) {
    use CauseKind::{NodeCondition, PodAffinity, Ports, Resources, Selector, Taint};
    let count = |test: &dyn Fn(&Reason) -> bool| {
        let counts = story.reasons.iter().filter(|reason| test(reason)).map(Reason::count);
        counts.fold(0, usize::saturating_add)
    };
    let tainted = count(&|reason| reason.trouble == Trouble::Taint);
    let unselected = count(&|reason| reason.kind() == Selector);
    let likeliest = story.likeliest();
    let (kinds, note) = match likeliest.kind() {
        Selector if likeliest.trouble == Trouble::NoLargeMachine => {
            let mut kinds = vec![Selector, Resources];
            kinds.extend((tainted > 0).then_some(Taint));
            (kinds, SIZE_OR_REQUIREMENTS)
        }
        PodAffinity if likeliest.trouble == Trouble::FarFromItsPeer => {
            let mut kinds = vec![PodAffinity, Resources, Ports, NodeCondition];
            kinds.retain(|kind| story.reasons.iter().any(|reason| reason.kind() == *kind));
            if kinds.len() == 1 {
                return (kinds, None);
            }
            (kinds, PEER_ELSEWHERE)
        }
        Selector if tainted > 0 => (vec![Selector, Taint], AMBIGUITY),
        NodeCondition if unselected > 0 || tainted > 0 => {
            let mut kinds = Vec::from_iter((unselected > 0).then_some(Selector));
            kinds.extend((tainted > 0).then_some(Taint));
            // A large cluster always has a node or two on their way in or out.
            let is_rare = count(&|reason| reason.kind() == NodeCondition) <= unselected / 10;
            kinds.insert(usize::from(is_rare), NodeCondition);
            (kinds, UNTESTED)
        }
        Resources if tainted > 0 && is_a_device(likeliest.trouble) => {
            (vec![Resources, Taint], DEVICE_BEHIND_A_TAINT)
        }
        kind => match story.reasons.iter().find(|reason| is_a_tested_groups(reason)) {
            Some(tested) if is_an_untested_groups(likeliest.trouble) => {
                (vec![kind, tested.kind()], SKIPPED)
            }
            _ => return (vec![kind], None),
        },
    };
    (kinds, Some(note.to_owned()))
}

/// What else the story holds, beside the reasons of these kinds.
fn asides(story: &Story, kinds: &[CauseKind]) -> Vec<String> {
    let others = story
        .reasons
        .iter()
        .filter(|reason| kinds.iter().all(|kind| reason.trouble.read_as(*kind).is_none()));
    let (elsewhere, further): (Vec<&Reason>, Vec<_>) =
        others.partition(|reason| is_placement(reason.kind()));
    let mut notes = Vec::new();
    for (title, reasons) in
        [("Other pools reject it, as expected", elsewhere), ("Also said", further)]
    {
        if !reasons.is_empty() {
            notes.push(format!("{title}: {}.", quotes(&reasons).join("; ").trim_end_matches('.')));
        }
    }
    notes.extend(story.failure.map(|event| format!("A scale-up has failed: {}", event.text)));
    if story.reasons.iter().any(|reason| reason.trouble == Trouble::CutOff) {
        notes.push(CUT_OFF.to_owned());
    }
    if awaits_the_user_scheduler(story) {
        notes.push(USER_SCHEDULER.to_owned());
    }
    notes
}

fn awaits_the_user_scheduler(story: &Story) -> bool {
    let (reason, name) = (story.likeliest(), story.pod.name.unwrap_or_default());
    reason.trouble == Trouble::Unseen
        && match reason.words.strip_prefix("schedulerName: ") {
            Some(scheduler) => scheduler.ends_with("user-scheduler"),
            None => name.starts_with("jupyter-") || name.contains("user-placeholder"),
        }
}

fn is_placement(kind: CauseKind) -> bool {
    matches!(kind, CauseKind::Taint | CauseKind::Selector)
}

/// Whether an autoscaler found a group whose taints and labels suit the pod, and still refused it.
fn is_a_tested_groups(reason: &Reason) -> bool {
    !reason.is_the_schedulers()
        && reason.trouble != Trouble::ClaimUnbound
        && (CauseKind::Ports..=CauseKind::PodAffinity).contains(&reason.kind())
}

fn is_an_untested_groups(trouble: Trouble) -> bool {
    matches!(trouble, Trouble::GroupLimit | Trouble::NodePoolLimit | Trouble::Backoff)
}

fn is_a_device(trouble: Trouble) -> bool {
    matches!(trouble, Trouble::NoDevice | Trouble::NoDeviceOnNewNode)
}
