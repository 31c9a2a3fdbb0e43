//! Which findings the editor is shown: all of a cluster that an open document is part of, and of the
//! rest only those in the open documents.

use super::project::Project;
use super::protocol::file_of;
use super::repository::Repository;
use crate::base::exit::Told;
use crate::base::findings::{Finding, Severity, Unread};
use crate::base::ignore;
use crate::base::source::Span;

pub(super) fn findings(project: &Project) -> Vec<Finding> {
    let mut shown = Vec::new();
    for repository in project.repositories.values() {
        shown.extend(of_repository(repository, project));
    }
    shown.extend(project.lone.values().flat_map(|check| placed(&check.told)));
    // A document that is checked by itself has the faults of its ignore comments already.
    for (path, document) in &project.documents {
        if !project.lone.contains_key(&document.identity) {
            shown.extend(project.files().referenced(path).iter().flat_map(ignore::faults));
        }
    }
    shown
}

fn of_repository(repository: &Repository, project: &Project) -> Vec<Finding> {
    let is_open = |span: &Span| file_of(span).is_some_and(|at| project.document_at(&at).is_some());
    // A fault in the plan leaves a cluster out, so it is shown whatever is open.
    let is_in_the_plan =
        |span: &Span| file_of(span).is_some_and(|at| at == repository.fleet.path());
    let mut shown = Vec::from_iter(repository.refusal.clone());
    shown.extend(
        placed(&repository.told).filter(|own| is_open(&own.span) || is_in_the_plan(&own.span)),
    );
    for (checked, reads_a_document) in repository.clusters.judged() {
        let is_whole = reads_a_document || checked.pools.iter().any(|pool| is_open(&pool.span));
        shown.extend(placed(&checked.told).filter(|own| is_whole || is_open(&own.span)));
        let causes = checked.told.findings.iter().filter_map(at_its_cause);
        shown.extend(causes.filter(|own| is_open(&own.span)));
    }
    shown
}

/// Whoever edits a taint must see there that it strands a pod, though the pod's file is closed.
fn at_its_cause(finding: &Finding) -> Option<Finding> {
    let place = &finding.identity.as_ref()?.place;
    if !finding.is_error() || place.line().is_none() || place.file() == finding.file() {
        return None;
    }
    let moved = Finding { span: place.clone(), related: Default::default(), ..finding.clone() };
    // An ignore comment counts only at the finding's own place.
    Some(moved.with_related(&finding.span, "the pod").binding())
}

/// A note needs a line to stand on. Unread places are not grouped, as they are in a report.
fn placed(told: &Told) -> impl Iterator<Item = Finding> {
    let has_a_place = |own: &&Finding| own.severity != Severity::Note || own.line().is_some();
    let findings = told.findings.iter().filter(has_a_place).cloned();
    findings.chain(told.open_unread().map(Unread::to_finding))
}
