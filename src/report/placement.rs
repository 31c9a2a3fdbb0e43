//! The table and the last lines that `taintconv check` prints.

use indexmap::IndexMap;

use super::{table, tally};
use crate::check::{Checked, Placement, Verdict};
use crate::findings::wording::count;
use crate::findings::{Finding, has_error};
use crate::placement::Answer;

/// A column per pool fits only this many characters of pool names. Past it, each row names its pools.
const WIDEST_MATRIX: usize = 64;
const MOST_NAMED_POOLS: usize = 3;

pub(crate) fn table(checked: &Checked) -> String {
    let is_matrix = checked.pools.iter().map(|pool| pool.name.len() + 2).sum::<usize>() <= WIDEST_MATRIX;
    let columns =
        if is_matrix { checked.pools.iter().map(|pool| pool.name.clone()).collect() } else { vec!["POOLS".to_owned()] };
    let mut rows = vec![[vec!["WORKLOAD".to_owned(), "VERDICT".to_owned()], columns].concat()];
    // The profiles of a release that are placed alike share a row.
    let mut alike: IndexMap<_, Vec<&Placement>> = IndexMap::new();
    for (index, placement) in checked.placements.iter().enumerate() {
        let alone = (!placement.name().ends_with(']')).then_some(index);
        let family = placement.name().split('[').next();
        alike.entry((alone, &placement.release, family, &placement.answers)).or_default().push(placement);
    }
    for group in alike.values() {
        let first = group[0];
        let release = first
            .release
            .as_ref()
            .or(first.workload.namespace.as_ref())
            .map(|name| format!("{name}/"))
            .unwrap_or_default();
        let more = if group.len() > 1 { format!(" +{}", group.len() - 1) } else { String::new() };
        let cells = if is_matrix {
            first.answers.iter().map(|answer| cell(*answer).to_owned()).collect()
        } else {
            vec![pool_names(checked, first)]
        };
        rows.push([vec![format!("{release}{}{more}", first.name()), first.verdict.to_string()], cells].concat());
    }
    if checked.placements.is_empty() { String::new() } else { table::render(&rows) + "\n" }
}

fn cell(answer: Answer) -> &'static str {
    match answer {
        Answer::Yes => "yes",
        Answer::Maybe => "?",
        Answer::No => "-",
    }
}

fn pool_names(checked: &Checked, placement: &Placement) -> String {
    let possible = checked.pools.iter().zip(&placement.answers).filter(|(_, answer)| **answer != Answer::No);
    let mut names: Vec<String> = possible
        .map(|(pool, answer)| format!("{}{}", pool.name, if *answer == Answer::Maybe { "?" } else { "" }))
        .collect();
    let more = names.split_off(names.len().min(MOST_NAMED_POOLS)).len();
    match more {
        _ if names.is_empty() => "-".to_owned(),
        0 => names.join(", "),
        _ => format!("{} +{more}", names.join(", ")),
    }
}

fn number(clusters: &[Checked], verdict: Verdict) -> usize {
    clusters.iter().flat_map(|checked| &checked.placements).filter(|placement| placement.verdict == verdict).count()
}

pub(crate) fn cluster_table(clusters: &[Checked]) -> String {
    let row = |checked: &Checked| {
        let [lands, stranded, unknown] = [Verdict::Lands, Verdict::Stranded, Verdict::Unknown]
            .map(|verdict| number(std::slice::from_ref(checked), verdict).to_string());
        vec![
            checked.cluster.clone().unwrap_or_default(),
            checked.pools.len().to_string(),
            lands,
            stranded,
            unknown,
            tally(&checked.findings),
        ]
    };
    let headings = ["CLUSTER", "POOLS", "LAND", "STRANDED", "UNKNOWN", "FINDINGS"].map(str::to_owned).to_vec();
    table::render(&[headings].into_iter().chain(clusters.iter().map(row)).collect::<Vec<_>>()) + "\n"
}

pub(crate) fn summary(clusters: &[Checked], findings: &[Finding]) -> String {
    let [lands, stranded, unknown] =
        [Verdict::Lands, Verdict::Stranded, Verdict::Unknown].map(|verdict| number(clusters, verdict));
    let all_land = lands > 0 && stranded + unknown == 0 && !has_error(findings);
    let relief = if all_land {
        "Every pod has a pool. If one is Pending, taints and selectors are not why: look at resources, volumes and quota.\n"
    } else {
        ""
    };
    let skipped: usize = clusters.iter().map(|checked| checked.skipped).sum();
    let workloads = count(lands + stranded + unknown, "workload");
    format!(
        "{relief}{workloads}: {lands} landed, {stranded} stranded, {unknown} unknown; {skipped} skipped; {}\n",
        tally(findings)
    )
}
