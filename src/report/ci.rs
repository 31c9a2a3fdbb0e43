//! Findings as GitHub's workflow commands.

use std::cmp::Reverse;
use std::collections::HashMap;

use indexmap::IndexMap;

use super::RepositoryPaths;
use super::fold::{self, is_a_fault};
use super::shown::printable;
use crate::base::findings::wording::{count, list};
use crate::base::findings::{Finding, Severity};

/// GitHub makes annotations of a step's first ten commands of each level. The rest reach only the log.
const MOST_OF_A_LEVEL: usize = 10;

/// Each line once, with its level. Clusters that share a file have the very same lines.
type Commands = IndexMap<String, Severity>;

pub(super) fn full_text(finding: &Finding, paths: &RepositoryPaths) -> String {
    let related = finding.related.iter().filter_map(|(span, label)| {
        Some(format!("{}:{}: {label}", paths.with_slashes(span.file()?), span.line()?))
    });
    let help = finding.help.iter().map(|help| format!("help: {}", help.trim_end()));
    [finding.message.clone()].into_iter().chain(related).chain(help).collect::<Vec<_>>().join("\n")
}

/// One line per finding. Line ends in the text are escaped, so input cannot start a command of its
/// own.
pub(crate) fn github(findings: &[Finding], paths: &RepositoryPaths) -> String {
    let mut commands = commands_for(findings, paths);
    if word_of_the_cap(&commands).is_some() {
        // Ten effects of one cause would crowd out its own line, which is the one in the diff, and
        // all other causes.
        let mut by_cause = commands_for(&one_for_each_cause(findings), paths);
        by_cause.extend(commands);
        by_cause.sort_by(|_, one, _, other| other.cmp(one));
        commands = by_cause;
    }
    word_of_the_cap(&commands).into_iter().chain(commands.into_keys()).collect()
}

/// Where folding only adds a list of clusters, the finding stays as it was, so it is printed once.
fn one_for_each_cause(findings: &[Finding]) -> Vec<Finding> {
    let mut folded = fold::by_cause(findings);
    folded.retain(|finding| finding.severity != Severity::Note);
    for finding in &mut folded {
        let is_the_same = |other: &&Finding| {
            other.message == finding.message && other.span.sort_key() == finding.span.sort_key()
        };
        if let Some(unfolded) = findings.iter().find(is_the_same) {
            *finding = unfolded.clone();
        }
    }
    folded
}

fn commands_for(findings: &[Finding], paths: &RepositoryPaths) -> Commands {
    weightiest_first(findings)
        .map(|finding| (command(&paths.in_words_of(finding), paths), finding.severity))
        .collect()
}

/// Within a level, a likely root leads, faults go before unknowns, and each place gets one
/// annotation before any gets a second.
fn weightiest_first(findings: &[Finding]) -> impl Iterator<Item = &Finding> {
    let mut seen: HashMap<_, usize> = HashMap::new();
    let mut ranked = Vec::new();
    for finding in findings {
        let at_its_place = seen.entry((finding.severity, finding.span.sort_key())).or_default();
        let weight = (finding.severity, finding.is_a_root(), is_a_fault(finding));
        ranked.push(((Reverse(weight), *at_its_place), finding));
        *at_its_place += 1;
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, finding)| finding)
}

/// It goes first, so that the cap keeps it. As a notice, it takes the place of no error or warning.
fn word_of_the_cap(commands: &Commands) -> Option<String> {
    let [errors, warnings, notes] = [Severity::Error, Severity::Warning, Severity::Note]
        .map(|level| commands.values().filter(|own| **own == level).count());
    if errors.max(warnings).max(notes) <= MOST_OF_A_LEVEL {
        return None;
    }
    let hidden = [(errors, "more error"), (warnings, "more warning"), (notes + 1, "more note")]
        .into_iter()
        .filter(|(number, _)| *number > MOST_OF_A_LEVEL)
        .map(|(number, noun)| count(number - MOST_OF_A_LEVEL, noun));
    Some(format!(
        "::notice title=Some findings have no annotation::GitHub shows only {MOST_OF_A_LEVEL} \
         annotations of each level. See this step's log for {}.\n",
        list(hidden)
    ))
}

fn command(finding: &Finding, paths: &RepositoryPaths) -> String {
    let level = match finding.severity {
        Severity::Note => "notice".to_owned(),
        other => other.to_string(),
    };
    let file = finding.file().map(|file| paths.with_slashes(file));
    let mut properties = Vec::new();
    properties.extend(file.map(|file| format!("file={}", as_property(&file))));
    properties.extend(finding.line().map(|line| format!("line={line}")));
    properties.extend(finding.column().map(|column| format!("col={column}")));
    properties.push(format!("title={}", finding.rule));
    format!("::{level} {}::{}\n", properties.join(","), as_data(&full_text(finding, paths)))
}

fn as_data(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}

fn as_property(text: &str) -> String {
    as_data(text).replace(':', "%3A").replace(',', "%2C")
}
