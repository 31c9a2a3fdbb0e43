//! Findings that a team has chosen to live with: `# taintconv: ignore[rule] reason`, and `ignore` in taintconv.yaml.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::findings::wording::{closest, count, quote};
use crate::findings::{Finding, Rule};
use crate::model::syntax::matches_glob;
use crate::source::{Source, Span};

const MARKER: &str = "taintconv:";

/// An entry of taintconv.yaml.
#[derive(Clone, Debug)]
pub(crate) struct Ignore {
    pub rule: Rule,
    /// A pattern for the finding's file.
    pub file: Option<String>,
    /// Text that its message must hold.
    pub mentions: Option<String>,
}

impl Ignore {
    fn covers(&self, finding: &Finding) -> bool {
        finding.rule == self.rule
            && self.file.as_ref().is_none_or(|pattern| finding.file().is_some_and(|file| matches_glob(pattern, file)))
            && self.mentions.as_ref().is_none_or(|text| finding.message.contains(text))
    }
}

/// Drops the findings that a comment at any of their places, or an entry, covers. A note counts them.
pub(crate) fn apply(findings: &mut Vec<Finding>, entries: &[Ignore]) {
    let mut comments: HashMap<String, Vec<(Rule, RangeInclusive<usize>)>> = HashMap::new();
    let before = findings.len();
    findings.retain(|finding| {
        let mut places = [&finding.span].into_iter().chain(finding.related.iter().map(|(span, _)| span));
        let is_commented = places.any(|span| {
            let Some((source, line)) = span.source().zip(span.line()) else { return false };
            let ignores = comments.entry(source.name.clone()).or_insert_with(|| read(source).0);
            ignores.iter().any(|(rule, lines)| *rule == finding.rule && lines.contains(&line))
        });
        // Input that was not read cannot be declared fine.
        finding.rule.stops_the_job() || !(is_commented || entries.iter().any(|entry| entry.covers(finding)))
    });
    if findings.len() < before {
        findings.push(Finding::unplaced(
            Rule::Skipped,
            format!("{} ignored on request", count(before - findings.len(), "finding")),
        ));
    }
}

/// The comments in the source that are meant for us and name no rule.
pub(crate) fn faults(source: &Arc<Source>) -> Vec<Finding> {
    if source.has_suffix(".json") { Vec::new() } else { read(source).1 }
}

fn read(source: &Arc<Source>) -> (Vec<(Rule, RangeInclusive<usize>)>, Vec<Finding>) {
    let (mut ignores, mut faults) = (Vec::new(), Vec::new());
    for (at, _) in source.text.match_indices(MARKER) {
        let (number, start, line) = source.line_at(at);
        let before = line[..at - start].trim_end();
        let Some(code) = before.strip_suffix('#').or(before.strip_suffix("//")) else { continue };
        let Some(rest) = line[at - start + MARKER.len()..].trim_start().strip_prefix("ignore") else { continue };
        if code.matches('"').count() % 2 == 1 {
            continue;
        }
        let span = Span::new(source, at..start + line.len());
        let names = rest.strip_prefix('[').and_then(|rest| rest.split_once(']')).map_or("", |(names, _)| names);
        for name in names.split(',').map(str::trim) {
            match Rule::named(name) {
                Some(rule) => ignores.push((rule, reach(source, number, start, code.trim().is_empty()))),
                None => faults.push(unknown_rule(name, &span)),
            }
        }
    }
    (ignores, faults)
}

pub(crate) fn unknown_rule(name: &str, span: &Span) -> Finding {
    let message = if name.is_empty() {
        "this ignores nothing, since it names no rule".to_owned()
    } else {
        format!("{} is no rule, so nothing is ignored", quote(name))
    };
    let help = match closest(name, Rule::ALL.iter().map(|rule| rule.name())) {
        Some(close) => format!("did you mean `{close}`?"),
        None => "write ignore[RULE] and a reason; `taintconv explain` lists the rules".to_owned(),
    };
    Finding::new(Rule::BadIgnore, span, message).with_help(help)
}

/// The comment's own line, or the next one if it stands alone, and all that is indented under that line.
fn reach(source: &Source, number: usize, start: usize, stands_alone: bool) -> RangeInclusive<usize> {
    let margin = |line: &str| line.len() - line.trim_start().len();
    let is_code = |line: &str| !line.trim().is_empty() && !line.trim_start().starts_with(['#', '/']);
    let mut lines =
        (number..).zip(source.text[start..].lines()).skip(usize::from(stands_alone)).filter(|(_, line)| is_code(line));
    let Some((first, head)) = lines.next() else { return number..=number };
    // A YAML list may stand at the margin of its key.
    let is_under = |line: &str| {
        margin(line) > margin(head)
            || (margin(line) == margin(head)
                && line.trim_start().starts_with("- ")
                && !head.trim_start().starts_with("- "))
    };
    number..=lines.take_while(|(_, line)| is_under(line)).last().map_or(first, |(last, _)| last)
}
