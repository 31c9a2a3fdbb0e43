//! Quick fixes: a finding's own edits, and the comment that ignores it.

use std::collections::HashMap;
use std::path::Path;

use gen_lsp_types::{CodeAction, CodeActionKind, CodeActionParams, TextEdit, Uri, WorkspaceEdit};

use super::diagnostics::{by_file, diagnostic};
use super::project::Project;
use super::protocol::{path_of, range_in, range_of, share_a_line};
use crate::base::findings::wording::{list, quote};
use crate::base::findings::{Finding, Fix};
use crate::base::source::Source;
use crate::base::system::{file_name, tidy};
use crate::jobs::edit::{is_sealed, line_break};

/// A line that many releases share has a fix for each, and those are a job for `check --fix`.
const MOST_FINDINGS: usize = 8;

struct QuickFix {
    title: String,
    changes: HashMap<Uri, Vec<TextEdit>>,
}

pub(super) fn at(project: &Project, request: &CodeActionParams) -> Vec<CodeAction> {
    let uri = path_of(&request.text_document.uri.0).map(|path| project.uri_of(&path));
    let mut findings = uri.and_then(|uri| by_file(project).remove(&uri)).unwrap_or_default();
    findings.retain(|finding| share_a_line(range_of(&finding.span), request.range));
    findings.truncate(MOST_FINDINGS);
    let mut actions: Vec<CodeAction> = Vec::new();
    for make in [fixing, ignoring] {
        for finding in &findings {
            let Some(QuickFix { title, changes }) = make(finding, project) else { continue };
            let edit = Some(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() });
            if actions.iter().all(|action| action.edit != edit) {
                actions.push(CodeAction {
                    title,
                    kind: Some(CodeActionKind::QuickFix),
                    diagnostics: Some(vec![diagnostic(finding, &finding.span, project)]),
                    edit,
                    ..CodeAction::default()
                });
            }
        }
    }
    actions
}

fn fixing(finding: &Finding, project: &Project) -> Option<QuickFix> {
    let mut changes = HashMap::new();
    for edit in finding.edits() {
        let path = tidy(Path::new(&edit.file));
        let range = range_in(&*project.files().referenced(&path).ok()?, &edit.range);
        changes.insert(Uri(project.uri_of(&path)), vec![TextEdit { range, new_text: edit.text }]);
    }
    let title = match finding.fix.as_deref()? {
        Fix::Replace(place, text) => match place.file().filter(|own| finding.file() != Some(own)) {
            Some(other) => format!("Write {} in {}", quote(text), file_name(Path::new(other))),
            None => format!("Write {}", quote(text)),
        },
        Fix::Set(edits) => {
            // An edit beside an existing entry has no path.
            let paths = edits.iter().map(|each| &each.edit.path).filter(|path| !path.0.is_empty());
            match list(paths.map(quote)).as_str() {
                "" => "Add the toleration".to_owned(),
                paths => format!("Add the toleration to {paths}"),
            }
        }
    };
    (!changes.is_empty()).then_some(QuickFix { title, changes })
}

fn ignoring(finding: &Finding, project: &Project) -> Option<QuickFix> {
    let source = finding.span.source()?;
    let can_be_ignored = !finding.rule.stops_the_job() && !finding.is_binding;
    let takes_a_comment =
        finding.line().is_some() && !source.has_suffix(".json") && !is_sealed(source);
    if !can_be_ignored || !takes_a_comment {
        return None;
    }
    let (start, line) = first_line_of_command(source, finding.span.range()?.start);
    let margin = &line[..line.len() - line.trim_start().len()];
    let line_end = line_break(&source.text);
    let edit = TextEdit {
        range: range_in(source, &(start..start)),
        new_text: format!("{margin}# taintconv: ignore[{}]{line_end}", finding.rule),
    };
    let uri = Uri(project.uri_of(&tidy(source.path()?)));
    Some(QuickFix {
        title: format!("Ignore {} here", finding.rule),
        changes: [(uri, vec![edit])].into(),
    })
}

/// Where it starts, and its text. A comment between continued lines would cut a command in two.
fn first_line_of_command(source: &Source, offset: usize) -> (usize, &str) {
    let (_, mut start, mut line) = source.line_at(offset);
    while start > 0 {
        let (_, above, text) = source.line_at(start - 1);
        if !text.ends_with('\\') {
            break;
        }
        (start, line) = (above, text);
    }
    (start, line)
}
