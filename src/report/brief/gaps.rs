//! What is not known: a line for each cause of unknown pods, and for each kind of unread place.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use crate::base::findings::wording::count;
use crate::base::findings::{Concern, Finding, FindingCause, Rule, Unread};
use crate::base::source::Span;
use crate::jobs::check::{UNREAD_POOLS, Verdict};
use crate::report::fold::is_a_fault;
use crate::report::shown::{place, printable};
use crate::report::table::wrapped;
use crate::report::{Report, table};

/// An `unresolved` finding, and how many pods it leaves unknown.
struct Doubt<'a> {
    finding: &'a Finding,
    cause: &'a str,
    pods: usize,
    /// The place of the pool that is in doubt, if one is.
    pool: Option<&'a Span>,
}

struct Line {
    /// How many pods would be decided if this were known.
    pods: usize,
    amount: String,
    what: String,
    place: String,
    step: Option<String>,
}

pub(super) fn render(report: &Report) -> String {
    let doubts = doubts(report);
    let (unknown, unread) = (causes(&doubts), kinds(report, &doubts));
    let mut text = String::new();
    // Of equals, the last counts as the greatest.
    let steps = unread.iter().chain(&unknown).filter(|line| line.step.is_some()).rev();
    if let Some(best) = steps.max_by_key(|line| line.pods) {
        let gain = match best.pods {
            0 => String::new(),
            pods => format!(", which may decide {}", count(pods, "pod")),
        };
        let step = format!("Next step{gain}: {}", best.step.as_deref().unwrap_or_default());
        let matter = format!("{} ({})", best.what, best.place);
        text = wrapped(&format!("{}\n = for: {}", printable(&step), printable(&matter)));
    }
    for (heading, lines) in [("Not decided:", unknown), ("Not read:", unread)] {
        let row = |line: Line| {
            vec![format!("  {}", line.amount), format!("{} ({})", line.what, line.place)]
        };
        let rows: Vec<Vec<String>> = lines.into_iter().map(row).collect();
        if !rows.is_empty() {
            text += &format!("{heading}\n{}", table::render(&rows));
        }
    }
    if text.is_empty() { text } else { text + "\n" }
}

fn doubts<'a>(report: &'a Report) -> Vec<Doubt<'a>> {
    let is_a_doubt = |finding: &&Finding| finding.rule == Rule::Unresolved && !is_a_fault(finding);
    let all: Vec<&Finding> = report.findings().iter().filter(is_a_doubt).collect();
    let mut of_pools = HashMap::new();
    for finding in all.iter().filter(|finding| finding.identity.is_none()) {
        if let Some(pool) = &finding.pool {
            of_pools.entry((&finding.cluster, pool.as_str())).or_insert(*finding);
        }
    }
    let doubt = |finding: &'a Finding| {
        let name = finding.cluster.as_deref().map(String::as_str);
        let cluster = report.clusters().iter().find(|cluster| cluster.cluster() == name);
        let Some(identity) = &finding.identity else {
            // The one verdict that names no pods is that on a cluster with no pools.
            if finding.is_verdict && finding.file().is_none() {
                let pods = cluster.map_or(0, |cluster| cluster.pods_with(Verdict::Unknown));
                return Doubt {
                    finding,
                    cause: "no file defines the cluster's pools",
                    pods,
                    pool: None,
                };
            }
            return Doubt { finding, cause: &finding.message, pods: 0, pool: None };
        };
        let pods = identity.subject.pods.len();
        let (FindingCause::UnknownTaint { pool } | FindingCause::UnknownPool(pool)) =
            &identity.cause
        else {
            return Doubt { finding, cause: &identity.phrase, pods, pool: None };
        };
        let place = cluster.and_then(|cluster| cluster.pools.iter().find(|own| own.name == *pool));
        // What hides the pool's setting is the thing to mend.
        let root = of_pools.get(&(&finding.cluster, pool.as_str()));
        Doubt {
            finding: root.unwrap_or(&finding),
            cause: root.map_or(&identity.phrase, |root| &root.message),
            pods,
            pool: place.map(|pool| &pool.span),
        }
    };
    all.into_iter().map(doubt).collect()
}

/// The words of a cause without the names and paths in it, which causes of one kind share.
fn wording(cause: &str) -> String {
    let words = cause.split('`').step_by(2).flat_map(str::split_whitespace);
    words.filter(|word| !word.contains(['/', '.'])).collect::<Vec<_>>().join(" ")
}

fn causes(doubts: &[Doubt]) -> Vec<Line> {
    let mut by_kind: IndexMap<String, Vec<&Doubt>> = IndexMap::new();
    for doubt in doubts {
        by_kind.entry(wording(doubt.cause)).or_default().push(doubt);
    }
    let mut lines: Vec<Line> = by_kind.values().filter_map(|doubts| cause(doubts)).collect();
    lines.sort_by_key(|line| Reverse(line.pods));
    lines
}

fn cause(doubts: &[&Doubt]) -> Option<Line> {
    let main = doubts.iter().min_by_key(|doubt| Reverse(doubt.pods))?;
    let (finding, pods) = (main.finding, doubts.iter().map(|doubt| doubt.pods).sum());
    let others = doubts.iter().map(|doubt| doubt.cause).collect::<HashSet<_>>().len() - 1;
    let cluster = finding.cluster.as_ref().map(|name| format!("cluster {name}"));
    let places: HashSet<_> = doubts.iter().map(|doubt| doubt.finding.span.sort_key()).collect();
    Some(Line {
        pods,
        amount: match (pods, finding.file()) {
            (0, Some(_)) => count(places.len(), "value"),
            (0, None) => count(doubts.len(), "cluster"),
            _ => count(pods, "pod"),
        },
        what: match others {
            0 => main.cause.to_owned(),
            _ => format!("{}, and {others} like it", main.cause),
        },
        place: place(&finding.span).or(cluster).unwrap_or_else(|| "no one place".to_owned()),
        step: finding.help.last().cloned(),
    })
}

fn kinds(report: &Report, doubts: &[Doubt]) -> Vec<Line> {
    let mut by_kind: IndexMap<&str, Vec<&Unread>> = IndexMap::new();
    for unread in report.told.open_unread() {
        by_kind.entry(&unread.kind).or_default().push(unread);
    }
    let mut lines: Vec<_> = by_kind.values().filter_map(|places| kind(places, doubts)).collect();
    lines.sort_by_key(|(line, with_pods)| Reverse((line.pods, *with_pods)));
    lines.into_iter().map(|(line, _)| line).collect()
}

/// With the number of its places that hide pods, which are not even counted as unknown.
fn kind(places: &[&Unread], doubts: &[Doubt]) -> Option<(Line, usize)> {
    let main = places.iter().min_by_key(|unread| unread.concern)?;
    let of_pools = || places.iter().filter(|unread| unread.concern == Concern::Pools);
    let clusters: HashSet<_> = of_pools().map(|unread| &unread.cluster).collect();
    let lines: HashSet<_> = places.iter().map(|unread| (unread.file(), unread.line())).collect();
    let files_of_pools: HashSet<_> = of_pools().filter_map(|unread| unread.file()).collect();
    let is_behind = |doubt: &&Doubt| {
        let finding = doubt.finding;
        if doubt.cause == UNREAD_POOLS {
            return clusters.contains(&finding.cluster) || clusters.contains(&None);
        }
        let is_there = |line| finding.file().is_some() && lines.contains(&(finding.file(), line));
        is_there(None)
            || is_there(finding.line())
            || doubt.pool.and_then(Span::file).is_some_and(|file| files_of_pools.contains(file))
    };
    // Clusters may share a place.
    let distinct: HashMap<_, _> =
        places.iter().map(|each| ((each.span.sort_key(), each.what()), each.concern)).collect();
    let line = Line {
        pods: doubts.iter().filter(is_behind).map(|doubt| doubt.pods).sum(),
        amount: count(distinct.len(), "place"),
        what: main.kind.clone(),
        place: place(&main.span).unwrap_or_else(|| "no one place".to_owned()),
        step: Some(main.remedy.clone()).filter(|remedy| !remedy.is_empty()),
    };
    Some((line, distinct.values().filter(|concern| **concern != Concern::Pools).count()))
}
