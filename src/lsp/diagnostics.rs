//! Findings as the diagnostics of each file.

use std::collections::BTreeMap;

use gen_lsp_types::{
    Code, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, Message,
    PublishDiagnosticsParams, Uri,
};

use super::project::Project;
use super::protocol::{file_of, range_of};
use super::shown;
use crate::base::findings::{Finding, Severity};
use crate::base::source::Span;
use crate::report::fold;

/// What the editor has been told of each file, by its URI.
#[derive(Default)]
pub(super) struct Published(BTreeMap<String, FileState>);

#[derive(Clone, Default, PartialEq)]
struct FileState {
    /// Of its text, if it is open. An editor moves or drops the diagnostics of a text that is edited,
    /// so those are sent again.
    version: Option<i32>,
    diagnostics: Vec<Diagnostic>,
}

impl Published {
    /// A notification for each file of which the editor knows something else.
    pub fn update(&mut self, project: &Project) -> Vec<PublishDiagnosticsParams> {
        let mut now: BTreeMap<String, FileState> = BTreeMap::new();
        for open in project.documents.values() {
            let version = open.version.and_then(|version| version.try_into().ok());
            now.insert(open.uri.clone(), FileState { version, diagnostics: Vec::new() });
        }
        for (uri, findings) in by_file(project) {
            let at_one_place = findings.chunk_by(|a, b| a.span.range() == b.span.range());
            now.entry(uri).or_default().diagnostics =
                at_one_place.flat_map(|findings| at_one(findings, project)).collect();
        }
        let mut news = Vec::new();
        // A file that is opened or closed may go by another spelling of its URI from then on, so the
        // old one is cleared first.
        for (uri, old) in &self.0 {
            if !now.contains_key(uri) && !old.diagnostics.is_empty() {
                news.push(FileState::default().into_notification(uri.clone()));
            }
        }
        for (uri, state) in &now {
            if self.0.get(uri) != Some(state) {
                news.push(state.clone().into_notification(uri.clone()));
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

/// By URI, each in the order of their places.
pub(super) fn by_file(project: &Project) -> BTreeMap<String, Vec<Finding>> {
    let mut by_file: BTreeMap<String, Vec<Finding>> = BTreeMap::new();
    for finding in shown::findings(project) {
        if let Some(path) = file_of(&finding.span) {
            by_file.entry(project.uri_of(&path)).or_default().push(finding);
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
