//! The finding about a loss. It stands where the change is.

use super::loss::{Cause, Loss};
use super::pairs::Placed;
use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, FindingCause, Identity, Rule, Severity};
use crate::base::model::{Pool, Requirement, Taint, TaintPart, Workload};
use crate::base::source::{Located, Span};
use crate::jobs::check::reasons::spelled;
use crate::jobs::check::view::{names_of, subject_of};

const ONE_SIDE: &str = "undo the change, or change the pool and the pod to match";

struct Telling {
    /// The start of the sentence.
    phrase: String,
    /// The cause as a noun, for a summary of many findings.
    noun: String,
    cause: FindingCause,
    place: Span,
    /// The side that has not changed.
    other_side: (Span, &'static str),
    help: &'static str,
}

/// Losses with the same key are one finding.
pub(super) fn key(loss: &Loss) -> (String, String, Option<(u32, u32)>) {
    let Telling { phrase, place, .. } = tell(loss);
    let (file, range) = place.sort_key();
    (phrase, file.to_owned(), range)
}

pub(super) fn finding(loss: &Loss, pods: &[Placed], severity: Severity) -> Finding {
    let Telling { phrase, noun, cause, place, other_side, help } = tell(loss);
    let workloads: Vec<&Workload> = pods.iter().map(Placed::pod).collect();
    let release = pods[0].placement.release();
    let outcome = match severity {
        Severity::Warning => "only a pool in another cluster, or out of sight, can take",
        _ => "no pool is left for",
    };
    let message = format!("{phrase}, so {outcome} {}", names_of(&workloads, release));
    let places = [&place, &workloads[0].span, &loss.pool.span];
    let place = places.into_iter().find(|span| span.file().is_some()).unwrap_or(&place);
    let identity = Identity::new(subject_of(&workloads, release), cause, noun);
    let finding = Finding::new(Rule::LostPool, place, message)
        .pointing_at(changed_part(loss, workloads[0]).unwrap_or_else(|| place.clone()))
        .with_related(&other_side.0, other_side.1)
        .with_help(help)
        .with_severity(severity)
        .sharing(identity);
    Finding { is_verdict: true, ..finding }
}

/// Of a taint that has changed, the one part in which it no longer matches the pod's toleration.
fn changed_part(loss: &Loss, pod: &Workload) -> Option<Span> {
    let Cause::Taint(taint, _) = &loss.cause else { return None };
    let parts = pod.spec.tolerations.iter().filter_map(|each| each.value.misses_only(&taint.value));
    // Any toleration of another taint may differ in just its key.
    let part = parts.min_by_key(|part| *part == TaintPart::Key)?;
    Some(loss.pool.taints.place_of(taint, part)).filter(|place| place.file().is_some())
}

fn tell(Loss { pool, cause, .. }: &Loss) -> Telling {
    let title = pool.title();
    match cause {
        Cause::Label(requirement) => Telling {
            phrase: format!("{title} no longer matches the selector {requirement}"),
            noun: format!("the loss of the label {requirement}"),
            place: label_of(pool, requirement),
            other_side: (requirement.span.clone(), "the selector has not changed"),
            ..about_a_selector(pool, requirement)
        },
        Cause::NearMiss(requirement) => Telling {
            phrase: format!("the selector is now {requirement}, which {title} only nearly matches"),
            ..about_a_selector(pool, requirement)
        },
        Cause::Selector(requirement) => Telling {
            help: "undo the change, or give a pool this label",
            ..about_a_selector(pool, requirement)
        },
        Cause::Unwelcome(requirement, taint) => Telling {
            phrase: format!(
                "the selector is now {requirement}, and {title} has the untolerated taint {}",
                spelled(taint)
            ),
            place: requirement.span.clone(),
            other_side: (taint.span.clone(), "the taint"),
            help: "undo the change, or add a toleration for this taint",
            ..about_a_taint(pool, taint)
        },
        Cause::Taint(taint, toleration) => Telling {
            other_side: (toleration.clone(), "the toleration has not changed"),
            ..about_a_taint(pool, taint)
        },
        Cause::NewTaint(taint) => Telling {
            help: "add a toleration for it first, or give the pods another pool",
            ..about_a_taint(pool, taint)
        },
        Cause::Toleration(taint, instead) => Telling {
            phrase: format!("the taint {} of {title} is no longer tolerated", spelled(taint)),
            place: instead.as_ref().map(|toleration| toleration.span.clone()).unwrap_or_default(),
            other_side: (taint.span.clone(), "the taint has not changed"),
            ..about_a_taint(pool, taint)
        },
        Cause::NoNodes => {
            about_the_pool(pool, format!("{title} can no longer have nodes"), &pool.span)
        }
        Cause::Undeployed => {
            about_the_pool(pool, format!("{title} may no longer be deployed"), &pool.span)
        }
        // Its place is in the base, so the finding goes to the pod.
        Cause::Gone => about_the_pool(pool, format!("{title} is gone"), &Span::default()),
    }
}

fn about_a_selector(pool: &Pool, requirement: &Requirement) -> Telling {
    Telling {
        phrase: format!(
            "the selector is now {requirement}, which no longer means {}",
            quote(&pool.name)
        ),
        noun: format!("the selector {requirement}"),
        cause: FindingCause::Selector(vec![requirement.to_string()]),
        place: requirement.span.clone(),
        other_side: (label_of(pool, requirement), "the pool that it had"),
        help: ONE_SIDE,
    }
}

fn about_a_taint(pool: &Pool, taint: &Located<Taint>) -> Telling {
    Telling {
        phrase: format!("{} now has the untolerated taint {}", pool.title(), spelled(taint)),
        noun: format!("the taint {}", spelled(taint)),
        cause: FindingCause::Taints(vec![spelled(taint)]),
        place: taint.span.clone(),
        other_side: Default::default(),
        help: ONE_SIDE,
    }
}

fn about_the_pool(pool: &Pool, phrase: String, place: &Span) -> Telling {
    Telling {
        phrase,
        noun: format!("the loss of {}", pool.title()),
        cause: FindingCause::ExcludedPool(pool.name.clone()),
        place: place.clone(),
        other_side: Default::default(),
        help: "move the pods to another pool first, or remove them too",
    }
}

/// The pool's own place, if no line of it sets that label.
fn label_of(pool: &Pool, requirement: &Requirement) -> Span {
    let label = pool.labels.get(&requirement.key).map(|label| &label.span);
    label.filter(|span| span.file().is_some()).unwrap_or(&pool.span).clone()
}
