//! What only `check --all` lists.

use indexmap::{IndexMap, IndexSet};

use super::shown::{place, printable};
use super::table::wrapped;
use super::{Report, placement};
use crate::base::findings::wording::count;
use crate::jobs::check::{Placement, Verdict};
use crate::jobs::placement::Room;

/// The table of each cluster, under its name.
pub(crate) fn tables(report: &Report, width: usize) -> String {
    let with_pods = report.clusters().iter().filter(|cluster| !cluster.placements.is_empty());
    let table = |cluster| (cluster, placement::table(cluster, width));
    with_pods
        .map(table)
        .map(|(cluster, table)| {
            format!("Cluster {}\n{table}", printable(cluster.cluster().unwrap_or_default()))
        })
        .collect()
}

/// Every unread place, under its kind.
pub(crate) fn unread(report: &Report) -> String {
    let mut by_kind: IndexMap<&str, IndexSet<String>> = IndexMap::new();
    for unread in report.told.open_unread() {
        let name = unread.what().split_off(unread.kind.len());
        by_kind
            .entry(&unread.kind)
            .or_default()
            .insert(place(&unread.span).unwrap_or_default() + &name);
    }
    let sections =
        by_kind.iter().map(|(kind, places)| section(&format!("Not read: {kind}"), places));
    sections.collect()
}

/// The pods whose room was not judged, under the reason.
pub(crate) fn room(report: &Report) -> String {
    let mut by_reason: IndexMap<&str, Vec<String>> = IndexMap::new();
    for cluster in report.clusters() {
        let placed = cluster.placements.iter().filter(|pod| pod.verdict != Verdict::Stranded);
        for pod in placed.filter(|pod| pod.room == Room::NotJudged) {
            let parts = [cluster.cluster(), pod.release(), Some(pod.name())];
            let name = parts.into_iter().flatten().collect::<Vec<_>>().join("/");
            let at = place(&pod.workload.span).map(|place| format!(" ({place})"));
            by_reason.entry(why_not_judged(pod)).or_default().push(name + &at.unwrap_or_default());
        }
    }
    let sections = by_reason.iter().map(|(reason, pods)| {
        section(&format!("Room not judged for {}: {reason}", count(pods.len(), "pod")), pods)
    });
    sections.collect()
}

fn why_not_judged(pod: &Placement) -> &'static str {
    let needs = &pod.workload.spec.needs;
    match &needs.doubt {
        // Its message has not passed the exit, and may quote a secret.
        Some(_) => "the files do not give the request",
        None if pod.pools.is_empty() => "it is not certain that any pool takes the pod",
        None if needs.at_most.is_some() => {
            "the files give only a range for the request, or not the machine"
        }
        None => "the files do not give the machine type, or its capacity for a requested resource",
    }
}

fn section<'a>(heading: &str, lines: impl IntoIterator<Item = &'a String>) -> String {
    let lines: String = lines.into_iter().map(|line| format!("  {}\n", printable(line))).collect();
    wrapped(&format!("{}\n{lines}", printable(heading))) + "\n"
}
