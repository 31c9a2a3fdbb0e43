//! The findings, folded by cause. Each keeps its parts, so that the page can narrow it to some pods.

use std::cmp::Reverse;
use std::collections::HashSet;

use serde::Serialize;

use super::place::Place;
use super::ties::{Tie, Ties, have_one_cause};
use crate::base::findings::Finding;
use crate::report::fold::{self, Folded};
use crate::report::{Length, Report, snippet, text};

#[derive(Serialize)]
pub(super) struct Card {
    rule: &'static str,
    message: String,
    /// The lines that the text report has for it.
    text: Vec<String>,
    /// The weightiest first.
    parts: Vec<Part>,
    /// The findings that name the likely root of these, such as a mistyped taint.
    roots: Vec<Part>,
}

/// One finding, as the JSON report has it.
#[derive(Serialize)]
struct Part {
    severity: String,
    message: String,
    places: Vec<Place>,
    /// Each as its lines.
    help: Vec<Vec<String>>,
    #[serde(flatten)]
    tie: Tie,
}

pub(super) fn of(findings: &[Finding], report: &Report) -> Vec<Card> {
    let roots: Vec<&Finding> = findings.iter().filter(|finding| finding.is_a_root()).collect();
    let mut ties = Ties::new(report, findings);
    let folded = fold::with_parts(findings, Length::Usual);
    folded.into_iter().map(|folded| card(folded, &roots, &mut ties)).collect()
}

/// The verdicts and errors that a comparison has left out of the report.
pub(super) fn of_the_base(report: &Report) -> Vec<Card> {
    fn key(finding: &Finding) -> impl Eq + std::hash::Hash {
        (&finding.cluster, finding.span.sort_key(), &finding.message)
    }
    let new: HashSet<_> = report.findings().iter().map(key).collect();
    let all = report.clusters.iter().flat_map(|cluster| cluster.findings());
    let weighty = all.filter(|each| each.is_verdict || each.is_error() || each.is_a_root());
    let old: Vec<Finding> = weighty.filter(|each| !new.contains(&key(each))).cloned().collect();
    of(&old, report)
}

fn card(Folded { shown, mut parts }: Folded, roots: &[&Finding], ties: &mut Ties) -> Card {
    let mut own_roots: Vec<&Finding> = Vec::new();
    if !parts.iter().all(|part| part.is_a_root()) {
        parts.retain(|part| !part.is_a_root());
        own_roots
            .extend(roots.iter().filter(|root| parts.iter().any(|it| have_one_cause(root, it))));
    }
    parts.sort_by_key(|part| (Reverse(part.severity), part.rule != shown.rule));
    let text = text::render(std::slice::from_ref(&shown), false);
    Card {
        rule: shown.rule.name(),
        message: shown.message,
        text: lines(text.trim_end()),
        parts: parts.into_iter().map(|each| part(each, ties)).collect(),
        roots: own_roots.into_iter().map(|each| part(each, ties)).collect(),
    }
}

fn part(finding: &Finding, ties: &mut Ties) -> Part {
    let is_terse = snippet::is_terse(finding);
    let own = Place::of(&finding.span, None, is_terse);
    let related = finding.related.iter();
    let related = related.filter_map(|(span, label)| Place::of(span, Some(label), is_terse));
    Part {
        severity: finding.severity.to_string(),
        message: finding.message.clone(),
        places: own.into_iter().chain(related).collect(),
        help: finding.help.iter().map(|help| lines(help)).collect(),
        tie: ties.of(finding),
    }
}

fn lines(text: &str) -> Vec<String> {
    text.lines().map(str::to_owned).collect()
}
