//! Findings as the diagnostics of each file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::{Value as Json, json};

use super::project::Project;
use super::protocol::{Stretch, file_of};
use crate::base::findings::{Finding, Severity, Unread};
use crate::base::source::Span;
use crate::report::fold;

/// What the editor has been told of each file, with the version of its text.
#[derive(Default)]
pub(super) struct Published(BTreeMap<PathBuf, (Option<i64>, Vec<Json>)>);

impl Published {
    /// The parameters of a notification for each file of which the editor knows something else.
    pub fn update(&mut self, project: &Project) -> Vec<Json> {
        let mut now: BTreeMap<_, _> = project
            .documents
            .iter()
            .map(|(path, open)| (path.clone(), (open.version, Vec::new())))
            .collect();
        for (path, findings) in by_file(project) {
            let at_one_place = findings.chunk_by(|a, b| a.span.sort_key() == b.span.sort_key());
            now.entry(path).or_default().1 =
                at_one_place.flat_map(|findings| at_one(findings, project)).collect();
        }
        let nothing = (None, Vec::new());
        let cleared = self
            .0
            .iter()
            .filter(|(path, (_, old))| !now.contains_key(*path) && !old.is_empty())
            .map(|(path, _)| (path, &nothing));
        let news =
            now.iter().filter(|(path, state)| self.0.get(*path) != Some(state)).chain(cleared);
        let notifications = news.map(|(path, (version, diagnostics))| {
            let mut parameters = json!({"uri": project.uri_of(path), "diagnostics": diagnostics});
            version.iter().for_each(|version| parameters["version"] = (*version).into());
            parameters
        });
        let notifications = notifications.collect();
        self.0 = now;
        notifications
    }
}

/// Those that an editor shows, in the order of their places. A note needs a line to stand on.
pub(super) fn by_file(project: &Project) -> BTreeMap<PathBuf, Vec<Finding>> {
    let mut by_file: BTreeMap<PathBuf, Vec<Finding>> = BTreeMap::new();
    for told in project.told() {
        let shown = told
            .findings
            .iter()
            .filter(|finding| finding.severity != Severity::Note || finding.line().is_some());
        for finding in shown.cloned().chain(told.open_unread().map(Unread::to_finding)) {
            if let Some(path) = file_of(&finding.span) {
                by_file.entry(path).or_default().push(finding);
            }
        }
    }
    by_file.values_mut().for_each(|findings| {
        findings.sort_by_key(|finding| finding.span.range().map(|range| (range.start, range.end)))
    });
    by_file
}

/// A line that many releases share gets one diagnostic for each cause.
fn at_one(findings: &[Finding], project: &Project) -> Vec<Json> {
    fold::by_cause(findings)
        .iter()
        .map(|finding| diagnostic(finding, &findings[0].span, project))
        .collect()
}

pub(super) fn diagnostic(finding: &Finding, place: &Span, project: &Project) -> Json {
    let moved =
        Some((&finding.span, "the cause")).filter(|(span, _)| span.sort_key() != place.sort_key());
    let related = finding.related.iter().map(|(span, label)| (span, label.as_str())).chain(moved);
    let related = related.filter_map(|(span, label)| {
        Some(json!({"location": location(span, project)?, "message": label}))
    });
    let cluster = finding.cluster.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
    let help: String =
        finding.help.iter().map(|help| format!("\nhelp: {}", help.trim_end())).collect();
    json!({
        "range": Stretch::of_place(place),
        "severity": match finding.severity { Severity::Error => 1, Severity::Warning => 2, Severity::Note => 3 },
        "code": finding.rule.name(),
        "source": "taintconv",
        "message": format!("{cluster}{}{help}", finding.message),
        "relatedInformation": related.collect::<Json>(),
    })
}

pub(super) fn location(span: &Span, project: &Project) -> Option<Json> {
    Some(json!({"uri": project.uri_of(&file_of(span)?), "range": Stretch::of_place(span)}))
}
