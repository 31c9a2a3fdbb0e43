//! The short report on a repository: its faults, a line for each thing that is not known, and the
//! step that would tell the most.

mod clusters;
mod gaps;

use indexmap::{IndexMap, IndexSet};

use super::fold::{self, is_a_fault};
use super::shown::printable;
use super::table::wrapped;
use super::{Report, placement, text};
use crate::base::findings::wording::list;
use crate::base::findings::{Finding, Rule};

/// A report of up to so many lines is printed as it is.
pub(crate) const SHORT_ENOUGH: usize = 30;
/// Warnings are drawn for as long as the report stays within this.
const MOST_LINES: usize = 40;
const ALL: &str = "Pass --all to list every pod, unread place and note, each with what to do.\n";

/// All but the last lines, which [`placement::summary`] gives.
pub(crate) fn body(report: &Report, colour: bool) -> String {
    let faults: Vec<Finding> =
        report.findings().iter().filter(|each| is_a_fault(each)).cloned().collect();
    let (errors, warnings): (Vec<Finding>, Vec<Finding>) =
        fold::by_cause(&faults).into_iter().partition(Finding::is_error);
    let rest = [gaps::render(report), clusters::render(report)].concat() + ALL;
    let with = |warnings: String| {
        let findings = text::render(&errors, colour) + &warnings;
        let gap = if findings.is_empty() || findings.ends_with("\n\n") { "" } else { "\n" };
        format!("{findings}{gap}{rest}")
    };
    let drawn = with(text::render(&warnings, colour));
    if drawn.lines().count() + placement::summary(report).lines().count() <= MOST_LINES {
        return drawn;
    }
    with(in_lines(&warnings))
}

/// A line for each message, with all the places that have it. Faults in files that differ only in the
/// names that they quote share one.
fn in_lines(findings: &[Finding]) -> String {
    let mut alike: IndexMap<(Rule, String), Vec<&Finding>> = IndexMap::new();
    for finding in findings {
        let words = match finding.identity {
            Some(_) => finding.message.clone(),
            None if finding.line().is_none() => finding.message.clone(),
            None => finding.message.split('`').step_by(2).collect(),
        };
        alike.entry((finding.rule, words)).or_default().push(finding);
    }
    let mut text = String::new();
    for group in alike.values() {
        text.extend([&*printable(&line_for(group)), "\n"]);
        for member in group.iter().flat_map(|each| fold::listed_in(each)) {
            text.extend(["    ", &*printable(member), "\n"]);
        }
    }
    wrapped(&text)
}

fn line_for(group: &[&Finding]) -> String {
    let first = group[0];
    let mut line = format!("{}[{}]: ", first.severity, first.rule);
    let clusters: IndexSet<&str> =
        group.iter().filter_map(|each| Some(each.cluster.as_ref()?.as_str())).collect();
    if !clusters.is_empty() {
        line += &format!("{}: ", list(clusters));
    }
    line += &first.message;
    let others = group.iter().map(|each| &each.message).collect::<IndexSet<_>>().len() - 1;
    if others > 0 {
        line += &format!(", and {others} like it");
    }
    let mut by_file: IndexMap<&str, IndexSet<String>> = IndexMap::new();
    for (file, finding) in group.iter().filter_map(|each| Some((each.file()?, each))) {
        by_file.entry(file).or_default().extend(finding.line().map(|line| line.to_string()));
    }
    let place = |(file, lines): (&str, IndexSet<String>)| match Vec::from_iter(lines).join(",") {
        lines if lines.is_empty() => file.to_owned(),
        lines => format!("{file}:{lines}"),
    };
    if !by_file.is_empty() {
        line += &format!(" ({})", by_file.into_iter().map(place).collect::<Vec<_>>().join(", "));
    }
    line
}
