//! Findings as the diagnostics of each file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use gen_lsp_types::{
    Code, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, Message,
    PublishDiagnosticsParams, Uri,
};

use super::project::Project;
use super::protocol::{file_of, range_of};
use crate::base::findings::{Finding, Severity, Unread};
use crate::base::source::Span;
use crate::report::fold;

/// What the editor has been told of each file.
#[derive(Default)]
pub(super) struct Published(BTreeMap<PathBuf, FileState>);

#[derive(Clone, Default, PartialEq)]
struct FileState {
    /// Of its text, if it is open.
    version: Option<i32>,
    diagnostics: Vec<Diagnostic>,
}

impl Published {
    /// A notification for each file of which the editor knows something else.
    pub fn update(&mut self, project: &Project) -> Vec<PublishDiagnosticsParams> {
        let mut now: BTreeMap<PathBuf, FileState> = BTreeMap::new();
        for (path, open) in &project.documents {
            let version = open.version.and_then(|version| version.try_into().ok());
            now.insert(path.clone(), FileState { version, diagnostics: Vec::new() });
        }
        for (path, findings) in by_file(project) {
            let at_one_place = findings.chunk_by(|a, b| a.span.sort_key() == b.span.sort_key());
            now.entry(path).or_default().diagnostics =
                at_one_place.flat_map(|findings| at_one(findings, project)).collect();
        }
        let mut news = Vec::new();
        for (path, state) in &now {
            if self.0.get(path) != Some(state) {
                news.push(state.clone().into_notification(project.uri_of(path)));
            }
        }
        for (path, old) in &self.0 {
            if !now.contains_key(path) && !old.diagnostics.is_empty() {
                news.push(FileState::default().into_notification(project.uri_of(path)));
            }
        }
        self.0 = now;
        news
    }
}

impl FileState {
    fn into_notification(self, uri: String) -> PublishDiagnosticsParams {
        PublishDiagnosticsParams {
            uri: Uri(uri),
            version: self.version,
            diagnostics: self.diagnostics,
        }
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
fn at_one(findings: &[Finding], project: &Project) -> Vec<Diagnostic> {
    fold::by_cause(findings)
        .iter()
        .map(|finding| diagnostic(finding, &findings[0].span, project))
        .collect()
}

pub(super) fn diagnostic(finding: &Finding, place: &Span, project: &Project) -> Diagnostic {
    let mut related = finding.related.to_vec();
    if finding.span.sort_key() != place.sort_key() {
        related.push((finding.span.clone(), "the cause".to_owned()));
    }
    let related = related.into_iter().filter_map(|(span, message)| {
        Some(DiagnosticRelatedInformation { location: location(&span, project)?, message })
    });
    let cluster = finding.cluster.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
    let help: String =
        finding.help.iter().map(|help| format!("\nhelp: {}", help.trim_end())).collect();
    Diagnostic {
        range: range_of(place),
        severity: Some(match finding.severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            Severity::Note => DiagnosticSeverity::Information,
        }),
        code: Some(Code::String(finding.rule.name().to_owned())),
        source: Some("taintconv".to_owned()),
        message: Message::String(format!("{cluster}{}{help}", finding.message)),
        related_information: Some(related.collect()),
        ..Diagnostic::default()
    }
}

pub(super) fn location(span: &Span, project: &Project) -> Option<Location> {
    Some(Location { uri: Uri(project.uri_of(&file_of(span)?)), range: range_of(span) })
}
