//! One cause is one finding, in the reports that people read.

use std::collections::{BTreeSet, HashMap};

use indexmap::IndexMap;

use crate::base::findings::wording::{count, list};
use crate::base::findings::{Finding, Rule, Severity};

/// So many findings of one release are still read one by one.
const FEW: usize = 3;
const MOST_NOTES_OF_A_RULE: usize = 5;

#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    /// A cause, and whether its findings are notes.
    Cause(&'a str, bool),
    /// Clusters that share a file have the very same finding.
    Text(Rule, (&'a str, Option<(u32, u32)>), &'a str),
}

pub(crate) fn by_cause(findings: &[Finding]) -> Vec<Finding> {
    let mut groups: IndexMap<Key, Vec<&Finding>> = IndexMap::new();
    for finding in findings {
        let key = match &finding.shared {
            Some(shared) => {
                Key::Cause(&shared.cause, finding.severity == Severity::Note && !shared.is_the_root)
            }
            None => Key::Text(finding.rule, finding.span.sort_key(), &finding.message),
        };
        groups.entry(key).or_default().push(finding);
    }
    let mut folded = Vec::new();
    for (key, group) in &groups {
        let owners: BTreeSet<_> = group
            .iter()
            .filter(|finding| !finding.is_a_root())
            .map(|finding| owner(finding))
            .collect();
        match key {
            Key::Cause(cause, _)
                if owners.len() > 1
                    || group.iter().filter(|finding| finding.rule == group[0].rule).count()
                        > FEW =>
            {
                folded.push(summary(cause, group))
            }
            Key::Text(..) if group.len() > 1 => folded.push(in_all_clusters(group)),
            _ => folded.extend(group.iter().copied().cloned()),
        }
    }
    with_few_notes(folded)
}

/// The cluster and the release.
fn owner(finding: &Finding) -> (Option<&str>, Option<&str>) {
    (
        finding.cluster.as_deref().map(String::as_str),
        finding.shared.as_ref().and_then(|shared| shared.release.as_deref()),
    )
}

fn clusters_of<'a>(group: &[&'a Finding]) -> BTreeSet<&'a str> {
    group.iter().filter_map(|finding| owner(finding).0).collect()
}

fn in_all_clusters(group: &[&Finding]) -> Finding {
    let clusters = clusters_of(group);
    if clusters.len() < 2 {
        return group[0].clone();
    }
    Finding { cluster: None, ..group[0].clone() }.with_help(format!(
        "this is so in {}: {}",
        count(clusters.len(), "cluster"),
        list(&clusters)
    ))
}

/// Takes the rule of the weightiest finding, and counts the pods of those with that rule.
fn summary(cause: &str, group: &[&Finding]) -> Finding {
    let weight = |finding: &&&Finding| {
        (finding.severity, !finding.is_a_root(), finding.rule == Rule::Unschedulable)
    };
    let lead = group.iter().rev().max_by_key(weight).unwrap_or(&group[0]);
    let main: Vec<&Finding> =
        group.iter().copied().filter(|finding| finding.rule == lead.rule).collect();
    let pods: usize =
        main.iter().flat_map(|finding| &finding.shared).map(|shared| shared.pods.len()).sum();
    let releases: BTreeSet<_> = main
        .iter()
        .map(|finding| owner(finding))
        .filter(|(_, release)| release.is_some())
        .collect();
    let clusters = clusters_of(&main);
    let mut who = count(pods, "pod");
    who.extend((!releases.is_empty()).then(|| format!(" in {}", count(releases.len(), "release"))));
    who.extend((clusters.len() > 1).then(|| format!(" on {} clusters", clusters.len())));
    let root = group.iter().find(|finding| finding.is_a_root());
    let subject =
        if root.is_some() { format!("{cause} is likely a typo: it") } else { cause.to_owned() };
    let message = match lead.rule {
        Rule::Unschedulable | Rule::NoRoom => format!("{subject} strands {who}"),
        Rule::DaemonsetGap | Rule::NearMiss => format!("{subject} keeps {who} off some pools"),
        Rule::Unresolved => format!("{cause}, so {who} may or may not have a pool"),
        Rule::TightFit => format!("{cause} is tight for {who}"),
        Rule::NotPinned => format!("{cause} also takes {who} that can use a tainted pool"),
        _ => format!("{cause}; the pass of {who} rests on that"),
    };
    let place = lead
        .shared
        .as_ref()
        .map(|shared| &shared.place)
        .filter(|place| place.file().is_some())
        .unwrap_or(&lead.span);
    let mut finding = Finding::new(lead.rule, place, message).with_severity(lead.severity);
    finding.cluster = lead.cluster.clone().filter(|_| clusters.len() == 1);
    for help in root.map_or(&lead.help, |root| &root.help) {
        finding = finding.with_help(help);
    }
    if lead.severity == Severity::Note {
        return finding;
    }
    let examples: Vec<String> = main.iter().take(FEW).map(|finding| example(finding)).collect();
    let others = group.len() - examples.len();
    let more = if others > 0 {
        format!("\nand {} of this cause, which --format json lists", count(others, "more finding"))
    } else {
        String::new()
    };
    finding.with_help(format!("among them:\n{}{more}", examples.join("\n")))
}

fn example(finding: &Finding) -> String {
    let (cluster, release) = owner(finding);
    let owner: String = cluster.into_iter().chain(release).map(|name| format!("{name}/")).collect();
    let pods = finding.shared.iter().flat_map(|shared| &shared.pods).collect::<Vec<_>>();
    let more = if pods.len() > 1 { format!(" +{}", pods.len() - 1) } else { String::new() };
    let line = finding.line().map(|line| format!(":{line}")).unwrap_or_default();
    let place = finding.file().map(|file| format!(" ({file}{line})")).unwrap_or_default();
    format!("{owner}{}{more}{place}", pods.first().map_or("", |pod| pod.as_str()))
}

/// Notes of one rule that differ in their cause are alike enough to be counted.
fn with_few_notes(mut findings: Vec<Finding>) -> Vec<Finding> {
    let mut seen: HashMap<Rule, usize> = HashMap::new();
    let mut left_out: IndexMap<Rule, usize> = IndexMap::new();
    findings.retain(|finding| {
        if finding.severity != Severity::Note
            || !matches!(
                finding.rule,
                Rule::Assumed | Rule::TightFit | Rule::NotPinned | Rule::Skipped
            )
        {
            return true;
        }
        let number = seen.entry(finding.rule).and_modify(|number| *number += 1).or_insert(1);
        let is_kept = *number <= MOST_NOTES_OF_A_RULE;
        *left_out.entry(finding.rule).or_default() += usize::from(!is_kept);
        is_kept
    });
    let note = |(rule, number)| {
        Finding::unplaced(
            rule,
            format!("and {} like these; --format json lists all", count(number, "more note")),
        )
        .with_severity(Severity::Note)
    };
    findings.extend(left_out.into_iter().filter(|(_, number)| *number > 0).map(note));
    findings
}
