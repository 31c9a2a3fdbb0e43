//! The table and the last lines that `taintconv check` prints.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};

use super::shown::tally;
use super::table;
use super::whole::Report;
use crate::base::findings::Rule;
use crate::base::findings::wording::count;
use crate::base::ignore::Excuse;
use crate::jobs::check::{Checked, Placement, Verdict};
use crate::jobs::placement::{Answer, Room};

const MOST_NAMED_POOLS: usize = 3;

const MOST_NAMED_PODS: usize = 8;
/// Even on a wide terminal, the names of a row go on in the next line past this.
const WIDEST_TABLE: usize = 99;
/// What the pools' columns must leave for a row's names and its verdict.
const ROOM_BESIDE_POOLS: usize = 40;

pub(crate) fn table(checked: &Checked, width: usize) -> String {
    let matrix = checked.pools.iter().map(|pool| table::width(&pool.name) + 2).sum::<usize>();
    // If a column for each pool leaves too little room, each row names its pools.
    let is_matrix = matrix + ROOM_BESIDE_POOLS <= width.min(WIDEST_TABLE);
    let columns = if is_matrix {
        checked.pools.iter().map(|pool| pool.name.clone()).collect()
    } else {
        vec!["POOLS".to_owned()]
    };
    let mut rows = vec![[vec!["WORKLOAD".to_owned(), "VERDICT".to_owned()], columns].concat()];
    for group in placed_alike(checked) {
        let first = group[0];
        let cells = if is_matrix {
            first.answers.iter().map(|answer| cell(*answer).to_owned()).collect()
        } else {
            vec![pool_names(checked, first)]
        };
        rows.push([vec![names(&group), first.verdict.to_string()], cells].concat());
    }
    if checked.placements.is_empty() {
        return String::new();
    }
    table::render_within(&rows, width.min(WIDEST_TABLE)) + "\n"
}

pub(super) fn placed_alike(checked: &Checked) -> Vec<Vec<&Placement>> {
    let mut alike: IndexMap<_, Vec<&Placement>> = IndexMap::new();
    for placement in &checked.placements {
        alike.entry((placement.verdict as u8, &placement.answers)).or_default().push(placement);
    }
    alike.into_values().collect()
}

/// `prod: hub, proxy, singleuser[small] +3`, or for several releases, `hub, proxy in 9 releases`.
pub(crate) fn names(pods: &[&Placement]) -> String {
    let releases: BTreeSet<Option<&str>> = pods.iter().map(|pod| pod.release()).collect();
    let mut by_base: IndexMap<String, IndexSet<String>> = IndexMap::new();
    for pod in pods {
        let namespace = pod
            .workload
            .namespace
            .as_ref()
            .filter(|_| pod.release.is_none())
            .map(|name| format!("{name}/"))
            .unwrap_or_default();
        by_base
            .entry(format!("{namespace}{}", pod.workload.id.base()))
            .or_default()
            .insert(format!("{namespace}{}", pod.name()));
    }
    let with_variants = |names: &IndexSet<String>| {
        if names.len() > 1 {
            format!("{} +{}", names[0], names.len() - 1)
        } else {
            names[0].clone()
        }
    };
    let mut names: Vec<String> = by_base.values().map(with_variants).collect();
    if names.len() > MOST_NAMED_PODS {
        let more = names.split_off(MOST_NAMED_PODS - 1).len();
        names.push(format!("and {more} more"));
    }
    let names = names.join(", ");
    match Vec::from_iter(releases.iter().flatten())[..] {
        [] => names,
        [only] if releases.len() == 1 => format!("{only}: {names}"),
        ref several => format!("{names} in {}", count(several.len(), "release")),
    }
}

fn cell(answer: Answer) -> &'static str {
    match answer {
        Answer::Yes => "yes",
        Answer::Maybe => "?",
        Answer::No => "-",
    }
}

pub(crate) fn pool_names(checked: &Checked, placement: &Placement) -> String {
    let possible =
        checked.pools.iter().zip(&placement.answers).filter(|(_, answer)| **answer != Answer::No);
    let mut names: Vec<String> = possible
        .map(|(pool, answer)| {
            format!("{}{}", pool.name, if *answer == Answer::Maybe { "?" } else { "" })
        })
        .collect();
    let more = names.split_off(names.len().min(MOST_NAMED_POOLS)).len();
    match more {
        _ if names.is_empty() => "-".to_owned(),
        0 => names.join(", "),
        _ => format!("{} +{more}", names.join(", ")),
    }
}

fn number(clusters: &[Checked], verdict: Verdict) -> usize {
    clusters
        .iter()
        .flat_map(|checked| &checked.placements)
        .filter(|placement| placement.verdict == verdict)
        .count()
}

pub(crate) fn cluster_table(clusters: &[Checked], width: usize) -> String {
    table::render_within(&cluster_rows(clusters), width) + "\n"
}

pub(super) fn cluster_rows(clusters: &[Checked]) -> Vec<Vec<String>> {
    let row = |checked: &Checked| {
        let [lands, stranded, unknown] = [Verdict::Lands, Verdict::Stranded, Verdict::Unknown]
            .map(|verdict| number(std::slice::from_ref(checked), verdict).to_string());
        vec![
            checked.cluster.clone().unwrap_or_default(),
            checked.pools.len().to_string(),
            lands,
            stranded,
            unknown,
            checked.told.open_unread().count().to_string(),
            tally(checked.findings()),
        ]
    };
    let headings = ["CLUSTER", "POOLS", "LAND", "STRANDED", "UNKNOWN", "UNREAD", "FINDINGS"]
        .map(str::to_owned)
        .to_vec();
    [headings].into_iter().chain(clusters.iter().map(row)).collect()
}

pub(crate) fn summary(report: &Report) -> String {
    let old = report.comparison.as_ref().map(|comparison| {
        format!(
            "Left out: {} that the base already had.\n",
            count(comparison.old_findings, "finding")
        )
    });
    old.unwrap_or_default() + &totals(report)
}

pub(crate) fn totals(report: &Report) -> String {
    let [lands, stranded, unknown] = [Verdict::Lands, Verdict::Stranded, Verdict::Unknown]
        .map(|verdict| number(&report.clusters, verdict));
    let opening = if report.is_all_clear() {
        all_clear(report)
    } else {
        not_judged(report, lands + stranded, unknown)
    };
    let (room, workloads) = (room(report), count(lands + stranded + unknown, "workload"));
    let (skipped, findings) = (report.skipped(), tally(report.findings()));
    format!(
        "{opening}{room}{workloads}: {lands} landed, {stranded} stranded, {unknown} unknown; {skipped} skipped; {findings}\n"
    )
}

/// Empty if all that have a pool surely fit.
fn room(report: &Report) -> String {
    let placed = || {
        report
            .placements()
            .filter(|pod| pod.verdict != Verdict::Stranded || pod.room == Room::TooLarge)
    };
    let [fits, tight, too_large, not_judged] =
        [Room::Fits, Room::Tight, Room::TooLarge, Room::NotJudged]
            .map(|room| placed().filter(|pod| pod.room == room).count());
    if tight + too_large + not_judged == 0 {
        return String::new();
    }
    format!("Room: {fits} fit, {tight} tight, {too_large} too large, {not_judged} not judged.\n")
}

fn all_clear(report: &Report) -> String {
    let exceptions = match report.told.excuses.len() {
        0 => String::new(),
        ignored => format!(", apart from {} ignored with a reason", count(ignored, "finding")),
    };
    format!(
        "Every pod has a pool{exceptions}. If one is Pending, `taintconv why` reads its events.\n"
    )
}

/// Empty if nothing was left out.
fn not_judged(report: &Report, judged: usize, unknown: usize) -> String {
    let unexplained = report.told.excuses.iter().filter(|excuse| **excuse == Excuse::WithoutReason);
    let parts = [
        (unknown, "workload", "that the files do not decide"),
        (report.unread_places(), "place", "not read"),
        (unexplained.count(), "finding", "ignored with no reason"),
    ];
    let present = parts.into_iter().filter(|(number, ..)| *number > 0);
    let left_out: Vec<String> =
        present.map(|(number, noun, why)| format!("{} {why}", count(number, noun))).collect();
    let guesses = report.findings().iter().filter(|finding| finding.rule == Rule::Guess).count();
    let unconfirmed = match guesses {
        0 => String::new(),
        _ => format!(
            "Not confirmed: {} of guess about what is deployed where. `taintconv init -o -` shows them.\n",
            count(guesses, "kind")
        ),
    };
    if left_out.is_empty() {
        return unconfirmed;
    }
    let (workloads, pools) = (count(judged, "workload"), count(report.pools().count(), "pool"));
    format!(
        "Judged: {workloads} against {pools}. Not judged: {}.\n{unconfirmed}",
        left_out.join("; ")
    )
}
