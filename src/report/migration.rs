//! The tables and the last line that `taintconv migrate` prints.

use indexmap::{IndexMap, IndexSet};

use super::shown::tally;
use super::table;
use super::whole::Report;
use crate::base::findings::has_error;
use crate::base::findings::wording::{count, list};
use crate::jobs::migrate::{Migration, PodMove, PodOutcome};
use crate::jobs::placement::Room;

const WIDEST_TABLE: usize = 120;
const MOST_NAMED: usize = 8;

pub(crate) fn tables(migration: &Migration, width: usize) -> String {
    let filled = rows(migration).into_iter().filter(|rows| rows.len() > 1);
    filled.map(|rows| table::render_within(&rows, width.min(WIDEST_TABLE)) + "\n").collect()
}

/// Those of the pools and those of the pods, each with the headings first.
pub(super) fn rows(migration: &Migration) -> [Vec<Vec<String>>; 2] {
    let mut pools = vec![headings(["OLD POOL", "OLD MACHINE", "NEW POOL", "NEW MACHINE"])];
    for pool in migration.pools() {
        let size = pool.new_size.as_ref().map(|size| format!(" ({size})")).unwrap_or_default();
        let (old, new) = (cell(&pool.old_machines), cell(&pool.new_machines) + &size);
        pools.push(vec![pool.old_name.clone(), old, pool.new_name.clone(), new]);
    }
    let mut alike: IndexMap<_, Vec<&PodMove>> = IndexMap::new();
    for pod in migration.pods() {
        alike.entry((&pod.old_pools, &pod.new_pools, outcome(pod))).or_default().push(pod);
    }
    let mut pods = vec![headings(["WORKLOAD", "OLD POOLS", "NEW POOLS", "OUTCOME"])];
    for ((old, new, outcome), group) in alike {
        pods.push(vec![names(&group), cell(old), cell(new), outcome]);
    }
    [pools, pods]
}

fn headings(words: [&str; 4]) -> Vec<String> {
    words.map(str::to_owned).into()
}

fn outcome(pod: &PodMove) -> String {
    match (pod.outcome, pod.room) {
        (PodOutcome::Carried, Room::Fits) => "fits".to_owned(),
        (PodOutcome::Carried, Room::Tight) => "tight".to_owned(),
        (PodOutcome::Carried, _) => "room not judged".to_owned(),
        (other, _) => other.to_string().replace('-', " "),
    }
}

fn cell(names: &[String]) -> String {
    if names.is_empty() { "-".to_owned() } else { few(names.to_vec()) }
}

fn few(mut names: Vec<String>) -> String {
    if names.len() > MOST_NAMED {
        let more = names.split_off(MOST_NAMED - 1).len();
        names.push(format!("and {more} more"));
    }
    names.join(", ")
}

/// `prod: hub, singleuser[small] +3`, or for several releases, `hub, proxy in 9 releases`.
fn names(pods: &[&PodMove]) -> String {
    let mut by_base: IndexMap<&str, IndexSet<&str>> = IndexMap::new();
    for pod in pods {
        by_base
            .entry(pod.name.split('[').next().unwrap_or_default())
            .or_default()
            .insert(&pod.name);
    }
    let with_variants = |names: &IndexSet<&str>| match names.len() {
        1 => names[0].to_owned(),
        all => format!("{} +{}", names[0], all - 1),
    };
    let names = few(by_base.values().map(with_variants).collect());
    let releases: IndexSet<&str> = pods.iter().filter_map(|pod| pod.release.as_deref()).collect();
    match releases.len() {
        _ if pods.iter().any(|pod| pod.release.is_none()) => names,
        1 => format!("{}: {names}", releases[0]),
        all => format!("{names} in {}", count(all, "release")),
    }
}

pub(crate) fn summary(report: &Report) -> String {
    let tally = tally(report.findings());
    let Some(migration) = report.migration() else {
        return format!("No file was changed: {tally}\n");
    };
    let number = |outcome| migration.pods().iter().filter(|pod| pod.outcome == outcome).count();
    let others = [
        (PodOutcome::NotCarried, "not carried"),
        (PodOutcome::StrandedBefore, "stranded before"),
        (PodOutcome::UnknownBefore, "unknown before"),
    ];
    let others = others.into_iter().filter(|(outcome, _)| number(*outcome) > 0);
    let others = list(others.map(|(outcome, words)| format!("{} {words}", number(outcome))));
    let others = if others.is_empty() { others } else { format!(" ({others})") };
    let pools = count(migration.pools().len(), "pool");
    let what = format!("{pools} and {}{others}", count(number(PodOutcome::Carried), "pod"));
    if migration.is_written() {
        format!("Moved {what}: {tally}\n")
    } else if has_error(report.findings()) {
        format!("No file was changed. Could move {what}: {tally}\n")
    } else {
        format!("No file was changed. Would move {what}: {tally}\n")
    }
}
