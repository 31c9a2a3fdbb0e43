//! The cause of a Pending pod: from its events, and from the files where those settle it.

mod advice;

use indexmap::IndexSet;

use super::judged::Judged;
use super::reasons::taints;
use super::{Case, Checked, Verdict};
use crate::base::findings::wording::{list, quote, quoted_list};
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::model::Workload;
use crate::base::source::Span;
use crate::formats::platform;
use crate::jobs::events::{CauseKind, Reason, Story};
use crate::jobs::placement::Answer;

/// A reason why a pod is Pending.
#[derive(Clone, Debug)]
pub struct Cause {
    pub(crate) kind: CauseKind,
    pub(crate) pod: Option<String>,
    pub(crate) summary: String,
    pub(crate) remedy: String,
    /// The cluster's own words.
    pub(crate) evidence: Vec<String>,
    /// What else bears on it.
    pub(crate) notes: Vec<String>,
    pub(crate) span: Span,
}

impl Cause {
    /// What sort of cause it is.
    pub fn kind(&self) -> CauseKind {
        self.kind
    }

    /// The pod's name, if the input gives it.
    pub fn pod(&self) -> Option<&str> {
        self.pod.as_deref()
    }

    /// What is wrong, in a sentence.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// What to do about it. It may be empty.
    pub fn remedy(&self) -> &str {
        &self.remedy
    }

    fn of(story: &Story, kind: CauseKind) -> Option<Self> {
        let own = || story.reasons.iter().filter(|reason| reason.kind == kind);
        let first = own().next()?;
        let (summary, remedy) = advice::of(first);
        let mut evidence: Vec<String> = own().map(|reason| reason.words.to_owned()).collect();
        evidence.dedup();
        Some(Self {
            kind,
            pod: story.pod.map(str::to_owned),
            summary: summary.to_owned(),
            remedy: remedy.to_owned(),
            evidence,
            notes: Vec::new(),
            span: first.event.span.clone(),
        })
    }

    fn without_reason(
        kind: CauseKind,
        pod: Option<&str>,
        summary: String,
        remedy: &str,
        span: &Span,
    ) -> Self {
        Self {
            kind,
            pod: pod.map(str::to_owned),
            summary,
            remedy: remedy.to_owned(),
            evidence: Vec::new(),
            notes: Vec::new(),
            span: span.clone(),
        }
    }
}

/// What the files say of a pod.
enum ByFiles {
    Lands(String),
    Stranded(CauseKind, String),
}

impl ByFiles {
    fn cause(&self) -> Option<CauseKind> {
        match self {
            Self::Lands(_) => None,
            Self::Stranded(kind, _) => Some(*kind),
        }
    }
}

impl Case {
    /// The causes of all Pending pods, each pod's likeliest first.
    pub fn explain(mut self) -> (Checked, Vec<Cause>) {
        let stories = Story::all(&self.events);
        let workloads = self.workloads();
        let (scheduled, pending): (Vec<&Story>, Vec<_>) =
            stories.iter().partition(|story| story.scheduled.is_some());
        let mut causes: Vec<Cause> =
            pending.iter().flat_map(|story| self.causes_of(story, &workloads)).collect();
        if causes.is_empty() {
            let remedy = "If it is still Pending, its later events name an image or a volume that is not ready.";
            let told = |story: &&Story| {
                Some(Cause::without_reason(
                    CauseKind::Other,
                    story.pod,
                    "It has a node, so scheduling is not the cause.".to_owned(),
                    remedy,
                    &story.scheduled?.span,
                ))
            };
            causes.extend(scheduled.iter().filter_map(told));
        }
        if causes.is_empty() {
            causes.extend(workloads.iter().filter_map(|pod| match self.by_files(pod)? {
                ByFiles::Stranded(kind, why) => Some(Cause::without_reason(
                    kind,
                    Some(pod.id.as_str()),
                    why,
                    "`taintconv check` with the same inputs shows what to change.",
                    &pod.span,
                )),
                ByFiles::Lands(_) => None,
            }));
        }
        // The events are enough, so a lack of pools is no fault here.
        self.findings
            .retain(|finding| finding.rule != Rule::NothingFound || finding.span.file().is_some());
        self.findings.retain(|finding| finding.severity != Severity::Note);
        if causes.is_empty() && !self.findings.iter().any(|finding| finding.rule.stops_the_job()) {
            let finding = Finding::unplaced(
                Rule::NothingFound,
                "the input has no event about scheduling, and no pod that the files strand",
            );
            self.findings.push(
                finding.with_help("pipe in `kubectl describe pod NAME`, or `kubectl get events`"),
            );
        }
        (self.unjudged(), causes)
    }

    fn workloads(&self) -> Vec<&Workload> {
        self.groups.iter().flat_map(|group| &group.workloads).collect()
    }

    fn causes_of(&self, story: &Story, workloads: &[&Workload]) -> Vec<Cause> {
        let Some(likeliest) = story.reasons.first().map(|reason| reason.kind) else {
            return Vec::new();
        };
        let by_files = self.by_files_of(story, workloads);
        let (kinds, note) = match by_files {
            Some(ByFiles::Stranded(kind, why))
                if story.reasons.iter().any(|reason| reason.kind == kind)
                    && outweighs(kind, likeliest) =>
            {
                (vec![kind], Some(why))
            }
            Some(ByFiles::Lands(pools)) if is_placement(likeliest) => (
                vec![likeliest],
                Some(format!(
                    "By the files it lands on {pools}. Either that has no nodes now and does not scale up, or the cluster has drifted from the files."
                )),
            ),
            Some(ByFiles::Lands(pools)) if likeliest == CauseKind::Resources => {
                (vec![likeliest], Some(format!("By the files, an empty node of {pools} takes it.")))
            }
            _ if story.is_ambiguous() => {
                (vec![CauseKind::Selector, CauseKind::Taint], Some(AMBIGUITY.to_owned()))
            }
            _ => (vec![likeliest], None),
        };
        let mut causes: Vec<Cause> =
            kinds.iter().filter_map(|kind| Cause::of(story, *kind)).collect();
        let others = story.reasons.iter().filter(|reason| !kinds.contains(&reason.kind));
        let (elsewhere, further): (Vec<&Reason>, Vec<_>) =
            others.partition(|reason| is_placement(reason.kind));
        if let Some(first) = causes.first_mut() {
            first.notes.extend(note);
            if !elsewhere.is_empty() {
                first.notes.push(format!("Other pools, doing their job: {}.", joined(&elsewhere)));
            }
            if !further.is_empty() {
                first.notes.push(format!("Also said: {}.", joined(&further)));
            }
        }
        causes
    }

    /// Nothing, unless all that the events may be about agree.
    fn by_files_of(&self, story: &Story, workloads: &[&Workload]) -> Option<ByFiles> {
        let mut all = story.subjects(workloads).into_iter().map(|pod| self.by_files(pod));
        let first = all.next()??;
        all.all(|other| other.is_some_and(|other| other.cause() == first.cause())).then_some(first)
    }

    fn by_files(&self, workload: &Workload) -> Option<ByFiles> {
        let pod = Judged::new(self, workload);
        let pools = || self.pools.iter().zip(&pod.fits);
        if pod.verdict == Verdict::Lands {
            return Some(ByFiles::Lands(quoted_list(
                pools().filter(|(_, fit)| fit.answer() == Answer::Yes).map(|(pool, _)| pool.name()),
            )));
        }
        if pod.verdict == Verdict::Unknown || self.pools.is_empty() || workload.spec.refused {
            return None;
        }
        if let Some((pool, squeeze)) = pod.outgrown() {
            let [asked, most] = [squeeze.asked, squeeze.offered.high]
                .map(|amount| amount.roughly(squeeze.resource));
            let why = format!(
                "Its request for {} is {asked}, and an empty node of {} has at most {most}.",
                squeeze.resource,
                self.pools[pool].title()
            );
            return Some(ByFiles::Stranded(CauseKind::Resources, why));
        }
        let selected = pools().filter(|(_, fit)| fit.is_selected() && !fit.untolerated.is_empty());
        Some(match selected.min_by_key(|(_, fit)| fit.obstacles()) {
            Some((pool, fit)) => {
                let is_sick =
                    fit.untolerated.iter().all(|taint| platform::is_condition(&taint.value));
                let why = format!(
                    "It selects {}, and does not tolerate its {}.",
                    pool.title(),
                    taints(fit)
                );
                ByFiles::Stranded(
                    if is_sick { CauseKind::NodeCondition } else { CauseKind::Taint },
                    why,
                )
            }
            None => {
                let (pool, fit) = pools().min_by_key(|(_, fit)| fit.unmet.len())?;
                let of_a_volume =
                    workload.spec.volume_terms.iter().flatten().flat_map(|term| &term.labels);
                let is_volume = fit.unmet.first().is_some_and(|unmet| {
                    of_a_volume.into_iter().any(|own| std::ptr::eq(own, *unmet))
                });
                if fit.unmet.is_empty() && pool.can_have_no_nodes() {
                    let why = format!("The maximum size of {} is 0.", pool.title());
                    ByFiles::Stranded(CauseKind::MaxSize, why)
                } else {
                    let kind = if is_volume { CauseKind::Volume } else { CauseKind::Selector };
                    ByFiles::Stranded(kind, format!("No pool matches {}.", list(&fit.unmet)))
                }
            }
        })
    }

    /// For `check`: the events that say that a pod did not land, where the files do not.
    pub(super) fn contradictions(&self) -> Vec<Finding> {
        let workloads = if self.events.is_empty() { Vec::new() } else { self.workloads() };
        Story::all(&self.events)
            .iter()
            .filter_map(|story| self.contradiction(story, &workloads))
            .collect()
    }

    fn contradiction(&self, story: &Story, workloads: &[&Workload]) -> Option<Finding> {
        let reason = story.reasons.first()?;
        let pod = story.pod.map_or("a pod".to_owned(), quote);
        let message = match (self.by_files_of(story, workloads), reason.kind) {
            (Some(ByFiles::Stranded(..)), _) => return None,
            (_, CauseKind::Waiting) => {
                let message = format!("{pod} is waiting for a scale-up");
                return Some(
                    Finding::new(Rule::Pending, &reason.event.span, message)
                        .with_severity(Severity::Note),
                );
            }
            (Some(ByFiles::Lands(pools)), kind @ (CauseKind::Taint | CauseKind::Selector)) => {
                format!(
                    "the cluster has drifted from the files: by them {pod} lands on {pools}, and the cluster refuses it for a {kind}"
                )
            }
            (_, kind) => {
                format!("the cluster did not schedule {pod}; the cause is {}", quote(kind))
            }
        };
        let finding = Finding::new(Rule::Pending, &reason.event.span, message)
            .with_help("`taintconv why` with the same inputs explains it");
        Some(Finding { is_verdict: true, ..finding })
    }
}

fn is_placement(kind: CauseKind) -> bool {
    matches!(kind, CauseKind::Taint | CauseKind::Selector)
}

/// Whether the cause that the files show goes before the likeliest by the events. A full or sick
/// pool that could never take the pod is not its trouble.
fn outweighs(by_files: CauseKind, likeliest: CauseKind) -> bool {
    match likeliest {
        CauseKind::Waiting => false,
        CauseKind::NodeCondition | CauseKind::MaxSize | CauseKind::ScaleUpFailed => true,
        _ => is_placement(likeliest) || by_files == likeliest,
    }
}

const AMBIGUITY: &str = "A wrong selector and a missing toleration give this very message. To settle it, give the pod and its pools or Nodes too.";

fn joined(reasons: &[&Reason]) -> String {
    let words: IndexSet<&str> = reasons.iter().map(|reason| reason.words).collect();
    Vec::from_iter(words).join("; ")
}
