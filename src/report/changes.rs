//! What `check --base` says that a change does.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;

use super::difference::{Comparison, Difference, PodState, PoolState};
use super::placement;
use super::shown::printable;
use super::table::wrapped;
use super::whole::Report;
use crate::base::findings::wording::{count, list};
use crate::jobs::applying::{Eviction, Stay};
use crate::jobs::check::Placement;

const MOST_LINES: usize = 25;
const MOST_NAMES: usize = 3;

pub(crate) fn render(report: &Report) -> String {
    let Some(comparison) = report.comparison.as_ref().filter(|it| !changes(it).is_empty()) else {
        return "The change moves no pod, and alters no pool's taints or labels.\n\n".to_owned();
    };
    section("What the change does", &changes(comparison))
        + &section("What applying it will do", &consequences(comparison))
}

fn section(heading: &str, lines: &[String]) -> String {
    if lines.is_empty() {
        return String::new();
    }
    let lines: String = lines.iter().map(|line| format!("  {}\n", printable(line))).collect();
    format!("{heading}:\n{}\n", wrapped(&lines))
}

/// Those that change alike share a line.
pub(super) fn changes(comparison: &Comparison) -> Vec<String> {
    let mut lines = grouped(&comparison.pools, "pool", of_pool);
    for (pools, how) in [
        (&comparison.closed, "newly closed, since no pod can land there"),
        (&comparison.opened, "newly opened"),
    ] {
        lines.extend((!pools.is_empty()).then(|| format!("{}: {how}", some_of(pools, "pool"))));
    }
    lines.extend(grouped(&comparison.workloads, "pod", of_pod));
    shortened(lines)
}

pub(super) fn consequences(comparison: &Comparison) -> Vec<String> {
    let mut alike: IndexMap<String, Vec<String>> = IndexMap::new();
    // These come first, so that no list of evictions can crowd out a pool's replacement.
    for (pool, consequence) in &comparison.consequences {
        if let Some(forecast) = &consequence.forecast {
            alike.entry(forecast.to_string()).or_default().push(pool.to_string());
        }
    }
    for (pool, consequence) in &comparison.consequences {
        for what in of_evictions(&consequence.evictions) {
            alike.entry(what).or_default().push(pool.to_string());
        }
    }
    let lines = alike.iter().map(|(what, pools)| format!("{}: {what}", some_of(pools, "pool")));
    shortened(lines.collect())
}

fn of_evictions(evictions: &[Eviction]) -> Vec<String> {
    let mut alike: BTreeMap<_, Vec<&Placement>> = BTreeMap::new();
    for eviction in evictions {
        let key = (eviction.is_spared_if_redeployed, eviction.stay, &eviction.taint);
        alike.entry(key).or_default().push(&eviction.pod);
    }
    let mut lines = Vec::new();
    for ((is_spared, stay, taint), pods) in alike {
        let pods = placement::names(&pods);
        let what = match stay {
            Stay::Seconds(0) => format!("evicts {pods} at once"),
            Stay::Seconds(seconds) => format!("evicts {pods} after {seconds} seconds"),
            Stay::Unknown => format!("may evict {pods}, whose tolerations the files do not give"),
        };
        let unless = if is_spared { ", unless the new toleration is deployed first" } else { "" };
        lines.push(format!("{taint} {what}{unless}"));
    }
    lines
}

fn shortened(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > MOST_LINES {
        let more = lines.split_off(MOST_LINES - 1).len();
        lines.push(format!("and {more} more; --format json lists all under `changes`"));
    }
    lines
}

fn grouped<State>(
    changes: &[Difference<State>],
    noun: &str,
    describe: fn(&Difference<State>) -> String,
) -> Vec<String> {
    let mut alike: IndexMap<String, Vec<String>> = IndexMap::new();
    for change in changes {
        alike.entry(describe(change)).or_default().push(change.id.to_string());
    }
    alike.sort_by_cached_key(|what, _| !what.contains("stranded"));
    alike.iter().map(|(what, names)| format!("{}: {what}", some_of(names, noun))).collect()
}

fn some_of(names: &[String], noun: &str) -> String {
    match names {
        [only] => format!("{noun} {only}"),
        _ if names.len() <= MOST_NAMES => format!("{noun}s {}", list(names)),
        _ => format!("{}, such as {}", count(names.len(), noun), names[0]),
    }
}

fn of_pool(change: &Difference<PoolState>) -> String {
    match (&change.before, &change.after) {
        (None, _) => "new".to_owned(),
        (_, None) => "gone".to_owned(),
        (Some(before), Some(after)) => losses_and_gains(&settings(before), &settings(after)),
    }
}

fn settings(state: &PoolState) -> BTreeSet<String> {
    let taints = state.taints.iter().map(|taint| format!("the taint {taint}"));
    let labels = state.labels.iter().map(|(key, value)| format!("the label {key}={value}"));
    taints.chain(labels).collect()
}

fn of_pod(change: &Difference<PodState>) -> String {
    match (&change.before, &change.after) {
        (_, None) => "gone".to_owned(),
        (None, Some(after)) if after.pools.is_empty() => format!("new, and {}", after.verdict),
        (None, Some(after)) => format!("new, on {}", list(&after.pools)),
        (Some(before), Some(after)) if before.verdict == after.verdict => {
            losses_and_gains(&before.pools, &after.pools)
        }
        (Some(before), Some(after)) => {
            let moves = Some(losses_and_gains(&before.pools, &after.pools))
                .filter(|moves| !moves.is_empty());
            format!(
                "{} -> {}{}",
                before.verdict,
                after.verdict,
                moves.map(|moves| format!("; {moves}")).unwrap_or_default()
            )
        }
    }
}

fn losses_and_gains(before: &BTreeSet<String>, after: &BTreeSet<String>) -> String {
    let parts = [("lost", before - after), ("gained", after - before)];
    parts
        .iter()
        .filter(|(_, some)| !some.is_empty())
        .map(|(verb, some)| format!("{verb} {}", list(some)))
        .collect::<Vec<_>>()
        .join("; ")
}
