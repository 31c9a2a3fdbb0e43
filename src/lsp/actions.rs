//! Quick fixes: a finding's own edits, and the comment that ignores it.

use std::path::Path;

use serde_json::{Map, Value as Json, json};

use super::diagnostics::{by_file, diagnostic};
use super::project::Project;
use super::protocol::{InRange, Stretch, path_of};
use crate::base::findings::wording::{list, quote};
use crate::base::findings::{Finding, Fix};
use crate::base::system::tidy;
use crate::jobs::edit::is_sealed;

/// A line that many releases share has a fix for each, and those are a job for `check --fix`.
const MOST_FINDINGS: usize = 8;

pub(super) fn at(project: &Project, request: &InRange) -> Vec<Json> {
    let findings = path_of(&request.text_document.uri)
        .and_then(|path| by_file(project).remove(&path))
        .unwrap_or_default();
    let here = findings
        .iter()
        .filter(|finding| Stretch::of_place(&finding.span).shares_a_line_with(request.range));
    let mut actions: Vec<Json> = Vec::new();
    for make in [mending, ignoring] {
        for finding in here.clone().take(MOST_FINDINGS) {
            let Some((title, changes)) = make(finding, project) else { continue };
            if actions.iter().all(|action| action["edit"]["changes"] != changes) {
                let diagnostics = [diagnostic(finding, &finding.span, project)];
                actions.push(json!({"title": title, "kind": "quickfix", "diagnostics": diagnostics, "edit": {"changes": changes}}));
            }
        }
    }
    actions
}

fn mending(finding: &Finding, project: &Project) -> Option<(String, Json)> {
    let mut changes = Map::new();
    for edit in finding.edits() {
        let path = tidy(Path::new(&edit.file));
        let range = Stretch::of(&*project.files().referenced(&path).ok()?, &edit.range);
        changes.insert(project.uri_of(&path), json!([{"range": range, "newText": edit.text}]));
    }
    let title = match finding.fix.as_deref()? {
        Fix::Replace(_, text) => format!("Write {}", quote(text)),
        Fix::Set(all) => format!(
            "Add the toleration to {}",
            list(all.iter().map(|change| quote(&change.edit.path)))
        ),
    };
    (!changes.is_empty()).then(|| (title, changes.into()))
}

fn ignoring(finding: &Finding, project: &Project) -> Option<(String, Json)> {
    let can_be_ignored =
        !finding.rule.stops_the_job() && !finding.is_binding && finding.line().is_some();
    let source =
        finding.span.source().filter(|source| can_be_ignored && !source.has_suffix(".json"))?;
    if is_sealed(source) {
        return None;
    }
    let (_, mut start, mut line) = source.line_at(finding.span.range()?.start);
    // A comment would cut a command in two, so it goes above the command's first line.
    while let Some((_, above, text)) = start
        .checked_sub(1)
        .map(|end| source.line_at(end))
        .filter(|(.., text)| text.ends_with('\\'))
    {
        (start, line) = (above, text);
    }
    let (margin, line_end) = (
        &line[..line.len() - line.trim_start().len()],
        if source.text.contains("\r\n") { "\r\n" } else { "\n" },
    );
    let edit = json!({"range": Stretch::of(source, &(start..start)), "newText": format!("{margin}# taintconv: ignore[{}]{line_end}", finding.rule)});
    Some((
        format!("Ignore {} here", finding.rule),
        json!({project.uri_of(&tidy(source.path()?)): [edit]}),
    ))
}
