//! One cause is one finding, in the reports that people read. Every such report folds here.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use indexmap::IndexMap;

use super::Length;
use crate::base::findings::wording::{count, list, verb_after};
use crate::base::findings::{Finding, FindingCause, Identity, ObjectName, Rule, Severity};

/// So many findings of one release are still read one by one.
const FEW: usize = 3;
const MOST_NOTES_OF_A_RULE: usize = 5;
const THEY_ARE: &str = "the pods are:\n";

/// What makes findings one.
#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    Cause {
        cause: &'a FindingCause,
        are_notes: bool,
    },
    /// Clusters that share a file have the very same finding.
    Repeat {
        rule: Rule,
        place: (&'a str, Option<(u32, u32)>),
        message: &'a str,
    },
}

/// A finding about pods.
#[derive(Clone, Copy)]
struct Member<'a> {
    finding: &'a Finding,
    identity: &'a Identity,
}

/// A cluster and a release.
type Owner<'a> = (Option<&'a str>, Option<&'a str>);

/// A finding as people read it, and those that it stands for.
pub(super) struct Folded<'a> {
    pub shown: Finding,
    pub parts: Vec<&'a Finding>,
}

pub(crate) fn by_cause(findings: &[Finding]) -> Vec<Finding> {
    by_cause_with(findings, Length::Usual)
}

pub(crate) fn by_cause_with(findings: &[Finding], length: Length) -> Vec<Finding> {
    let folded = with_parts(findings, length).into_iter().map(|folded| folded.shown).collect();
    if length == Length::All { folded } else { with_few_notes(folded) }
}

/// No note is left out of these.
pub(super) fn with_parts(findings: &[Finding], length: Length) -> Vec<Folded<'_>> {
    let mut groups: IndexMap<Key, Vec<&Finding>> = IndexMap::new();
    let stranded = stranded_pods(findings);
    let says_no_more = |finding: &Finding| {
        finding.rule == Rule::LostPool
            && Member::of(finding)
                .is_some_and(|own| own.pods().iter().all(|pod| stranded.contains(pod)))
    };
    for finding in findings.iter().filter(|finding| !says_no_more(finding)) {
        groups.entry(key(finding)).or_default().push(finding);
    }
    let mut folded = Vec::new();
    for (key, group) in groups {
        match key {
            Key::Cause { .. } => {
                let members = group.into_iter().filter_map(Member::of).collect();
                folded.extend(of_one_cause(members, length));
            }
            Key::Repeat { .. } => {
                folded.push(Folded { shown: in_all_clusters(&group), parts: group })
            }
        }
    }
    folded
}

/// Those that an error calls stranded. That one also says how to mend it.
fn stranded_pods(findings: &[Finding]) -> HashSet<(Owner<'_>, &ObjectName)> {
    let errors = findings.iter().filter(|each| each.rule == Rule::Unschedulable && each.is_error());
    errors.filter_map(Member::of).flat_map(|member| member.pods()).collect()
}

fn key(finding: &Finding) -> Key<'_> {
    match &finding.identity {
        Some(identity) if sentence(finding.rule, "", "").is_some() => Key::Cause {
            cause: &identity.cause,
            are_notes: finding.severity == Severity::Note && !identity.is_the_root,
        },
        _ => Key::Repeat {
            rule: finding.rule,
            place: finding.span.sort_key(),
            message: &finding.message,
        },
    }
}

/// The message of a summary. A rule that has none is not folded by cause.
fn sentence(rule: Rule, cause: &str, who: &str) -> Option<String> {
    let it_does = |verb| format!("{cause} {} {who}", verb_after(cause, verb));
    Some(match rule {
        Rule::Unschedulable | Rule::NoRoom => it_does("strand"),
        Rule::LostPool => it_does("leave") + " with no pool",
        Rule::DaemonsetGap | Rule::NearMiss => it_does("keep") + " off some pools",
        Rule::Unresolved => format!("{cause}, so {who} may or may not have a pool"),
        Rule::TightFit => format!("{cause}, so {who} may or may not fit"),
        Rule::NotPinned => format!("{who} can use a tainted pool, but may also land on {cause}"),
        Rule::Assumed => format!("{cause}; the result for {who} depends on that"),
        _ => return None,
    })
}

fn in_all_clusters(group: &[&Finding]) -> Finding {
    let clusters: BTreeSet<_> = group.iter().filter_map(|each| each.cluster.as_deref()).collect();
    if clusters.len() < 2 {
        return group[0].clone();
    }
    let help = format!("this applies to {}: {}", count(clusters.len(), "cluster"), list(&clusters));
    Finding { cluster: None, ..group[0].clone() }.with_help(help)
}

/// A summary speaks only for what it says. So a DaemonSet's gap does not go into one about stranded
/// pods, and is folded by itself.
fn of_one_cause(mut members: Vec<Member<'_>>, length: Length) -> Vec<Folded<'_>> {
    let mut folded = Vec::new();
    while let Some(lead) = members.iter().copied().min_by_key(|member| Reverse(member.weight())) {
        let main: Vec<Member> =
            members.iter().copied().filter(|each| each.finding.rule == lead.finding.rule).collect();
        let pods: HashSet<_> = main.iter().flat_map(Member::pods).collect();
        let (told, rest): (Vec<Member>, Vec<Member>) = members
            .iter()
            .partition(|each| each.finding.rule == lead.finding.rule || each.explains(&pods));
        let parts = told.iter().map(|member| member.finding);
        if are_many(&told, &main) {
            let shown = summary(lead, &told, &main, length);
            folded.push(Folded { shown, parts: parts.collect() });
        } else {
            folded.extend(parts.map(|part| Folded { shown: part.clone(), parts: vec![part] }));
        }
        members = rest;
    }
    folded
}

fn are_many(told: &[Member], main: &[Member]) -> bool {
    let effects = told.iter().filter(|member| !member.identity.is_the_root);
    main.len() > FEW || effects.map(Member::owner).collect::<HashSet<_>>().len() > 1
}

impl<'a> Member<'a> {
    fn of(finding: &'a Finding) -> Option<Self> {
        Some(Self { finding, identity: finding.identity.as_deref()? })
    }

    fn weight(&self) -> impl Ord + use<> {
        let finding = self.finding;
        (finding.severity, !self.identity.is_the_root, finding.rule == Rule::Unschedulable)
    }

    fn owner(&self) -> Owner<'a> {
        let cluster = self.finding.cluster.as_deref().map(String::as_str);
        (cluster, self.identity.subject.release.as_deref())
    }

    fn pods(&self) -> Vec<(Owner<'a>, &'a ObjectName)> {
        self.identity.subject.pods.iter().map(|pod| (self.owner(), pod)).collect()
    }

    /// Whether it only says how some of these pods came to be kept out.
    fn explains(&self, pods: &HashSet<(Owner, &ObjectName)>) -> bool {
        let is_about_them = self.pods().iter().any(|pod| pods.contains(pod));
        self.identity.is_the_root || (self.finding.rule == Rule::NearMiss && is_about_them)
    }

    /// `prod/hub/singleuser +2 (values.yaml:4)`
    fn example(&self) -> String {
        let (cluster, release) = self.owner();
        let pods = &self.identity.subject.pods;
        let namespace = pods.first().and_then(|pod| pod.namespace.as_deref());
        let name = pods.first().map(|pod| pod.name.as_str());
        let parts: Vec<&str> =
            [cluster, release.or(namespace), name].into_iter().flatten().collect();
        let mut text = parts.join("/");
        if pods.len() > 1 {
            text += &format!(" +{}", pods.len() - 1);
        }
        match (self.finding.file(), self.finding.line()) {
            (Some(file), Some(line)) => format!("{text} ({file}:{line})"),
            (Some(file), None) => format!("{text} ({file})"),
            (None, _) => text,
        }
    }
}

/// One finding for all of `told`. It has the rule of `lead`, and counts the pods of `main`, which
/// are those with that rule.
fn summary(lead: Member, told: &[Member], main: &[Member], length: Length) -> Finding {
    let root = told.iter().find(|member| member.identity.is_the_root);
    let phrase = &lead.identity.phrase;
    let cause = match root {
        Some(_) => format!("{phrase} is likely a typo: it"),
        None => phrase.clone(),
    };
    let message = sentence(lead.finding.rule, &cause, &who(main)).unwrap_or_default();
    let place = match (root, lead.identity.place.file()) {
        (Some(root), _) => &root.finding.span,
        (None, Some(_)) => &lead.identity.place,
        (None, None) => &lead.finding.span,
    };
    let mut finding =
        Finding::new(lead.finding.rule, place, message).with_severity(lead.finding.severity);
    if main.iter().all(|member| member.finding.cluster == lead.finding.cluster) {
        finding.cluster = lead.finding.cluster.clone();
    }
    for help in &root.unwrap_or(&lead).finding.help {
        finding = finding.with_help(help);
    }
    // One edit mends all that a typo strands, and an unknown is no fault.
    let are_faults =
        is_a_fault(lead.finding) && (root.is_none() || lead.finding.rule == Rule::DaemonsetGap);
    if length == Length::All || are_faults {
        finding.with_help(every_one(main))
    } else if finding.severity == Severity::Note {
        finding
    } else {
        finding.with_help(examples(main, told.len()))
    }
}

/// `24 pods in 8 releases on 2 clusters`
fn who(members: &[Member]) -> String {
    let owners: HashSet<Owner> = members.iter().map(Member::owner).collect();
    let releases = owners.iter().filter(|(_, release)| release.is_some()).count();
    let clusters: HashSet<&str> = owners.iter().filter_map(|(cluster, _)| *cluster).collect();
    let pods = members.iter().map(|member| member.identity.subject.pods.len()).sum();
    let mut text = count(pods, "pod");
    if releases > 0 {
        text += &format!(" in {}", count(releases, "release"));
    }
    if clusters.len() > 1 {
        text += &format!(" on {} clusters", clusters.len());
    }
    text
}

/// Whether it tells of something that is wrong, and not of something that is not known.
pub(crate) fn is_a_fault(finding: &Finding) -> bool {
    match (finding.severity, finding.rule) {
        (Severity::Error, _) => true,
        (Severity::Warning, rule) => !matches!(rule, Rule::Unread | Rule::Unresolved),
        // A DaemonSet that selects no pool.
        (Severity::Note, rule) => rule == Rule::Unschedulable || finding.is_a_root(),
    }
}

/// The findings that a summary stands for, a line each.
pub(super) fn listed_in(summary: &Finding) -> impl Iterator<Item = &str> {
    summary.help.iter().filter_map(|help| help.strip_prefix(THEY_ARE)).flat_map(str::lines)
}

/// A line for each place. Clusters and releases may share one.
fn every_one(main: &[Member]) -> String {
    let mut by_place: IndexMap<_, Vec<&Member>> = IndexMap::new();
    for member in main {
        let (file, line) = (member.finding.file(), member.finding.line());
        by_place
            .entry((file, line, file.is_none().then(|| member.owner())))
            .or_default()
            .push(member);
    }
    let line = |members: &Vec<&Member>| {
        let pools: BTreeSet<_> =
            members.iter().flat_map(|each| &each.identity.subject.pools).collect();
        let mut line = members[0].example();
        if members.len() > 1 {
            line += &format!(", and {} more from the same place", members.len() - 1);
        }
        if !pools.is_empty() {
            line += &format!(", off {}", list(pools));
        }
        line
    };
    format!("{THEY_ARE}{}", by_place.values().map(line).collect::<Vec<_>>().join("\n"))
}

/// Manifests come first, since each must be fixed in its own file.
fn examples(main: &[Member], findings: usize) -> String {
    let mut main = main.to_vec();
    main.sort_by_key(|member| member.identity.subject.release.is_some());
    let mut lines: Vec<String> = main.iter().take(FEW).map(Member::example).collect();
    if findings > lines.len() {
        let more = count(findings - lines.len(), "more finding");
        lines.push(format!("and {more} of this cause, which --format json lists"));
    }
    format!("among them:\n{}", lines.join("\n"))
}

/// Notes of one rule that differ in their cause are alike enough to be counted.
fn with_few_notes(findings: Vec<Finding>) -> Vec<Finding> {
    let (mut kept, mut seen) = (Vec::new(), HashMap::new());
    let mut left_out: IndexMap<Rule, usize> = IndexMap::new();
    for finding in findings {
        let is_routine = matches!(
            finding.rule,
            Rule::Assumed | Rule::TightFit | Rule::NotPinned | Rule::Skipped
        );
        if finding.severity == Severity::Note && is_routine {
            let number: &mut usize = seen.entry(finding.rule).or_default();
            *number += 1;
            if *number > MOST_NOTES_OF_A_RULE {
                *left_out.entry(finding.rule).or_default() += 1;
                continue;
            }
        }
        kept.push(finding);
    }
    for (rule, number) in left_out {
        let more = count(number, "more note");
        let message = format!("and {more} like these; --format json lists all");
        kept.push(Finding::unplaced(rule, message).with_severity(Severity::Note));
    }
    kept
}
