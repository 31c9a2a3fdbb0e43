//! A draft as the text of a taintconv.yaml.

use std::collections::BTreeMap;
use std::path::Path;

use super::draft::{Draft, DraftChart, DraftCluster, DraftPath, DraftRelease};
use crate::intake::EXPORT;
use crate::intake::guess::Guess;

const HEADER: &str = "\
# Written by `taintconv init`. Check that each release has its chart, and its values files in the
# order that you pass them to Helm. Remove each `guess` that is right, and correct the others.
version: 1
# Report any file that has pools or pods and is not listed below.
unlisted: unread
clusters:";

const UNDECIDED: &str = "\
# The files do not say which cluster these are for, so each is judged in the candidate that has its
# pools. Move them to their clusters.
undecided:";

pub(super) fn render(draft: &Draft) -> String {
    let mut lines = vec![HEADER.to_owned()];
    for cluster in &draft.clusters {
        add_cluster(cluster, &mut lines);
    }
    if !draft.undecided.is_empty() {
        lines.push(UNDECIDED.to_owned());
    }
    for entry in &draft.undecided {
        let names = entry.candidates.iter().map(|&index| scalar(&draft.clusters[index].name));
        lines.extend(flow_list("  - candidates", names));
        add_workloads(entry, &mut lines);
    }
    let mut by_reason: BTreeMap<&str, Vec<&Path>> = BTreeMap::new();
    for (path, reason) in &draft.left_out {
        by_reason.entry(reason).or_default().push(path);
    }
    lines.extend((!by_reason.is_empty()).then(|| "leaveOut:".to_owned()));
    for (reason, paths) in by_reason {
        lines.push(format!("  - reason: {}", scalar(reason)));
        add_list("    paths", paths.into_iter().map(path).collect(), &mut lines);
    }
    if !draft.unread.is_empty() {
        lines.push(
            "# These may hold pools or pods, and were not understood. `taintconv check` says why."
                .to_owned(),
        );
        add_list("unread", draft.unread.iter().map(|each| path(each)).collect(), &mut lines);
    }
    lines.join("\n") + "\n"
}

fn add_cluster(cluster: &DraftCluster, lines: &mut Vec<String>) {
    lines.push(format!("  - name: {}", scalar(&cluster.name)));
    if let Some(name) = cluster.own_name.as_ref().filter(|_| cluster.is_one_of_several) {
        lines.push(format!("    cluster: {}", scalar(name)));
    }
    let entries = |entries: &[DraftPath]| entries.iter().map(entry).collect();
    if cluster.pools.is_empty() {
        lines.push(format!("    # To judge these, {EXPORT}."));
        lines.push("    pools: []".to_owned());
    }
    add_list("    pools", entries(&cluster.pools[cluster.stated_pools..]), lines);
    if cluster.stated_pools == 0 {
        add_list("    varFiles", entries(&cluster.var_files), lines);
    }
    add_workloads(cluster, lines);
}

fn add_workloads(cluster: &DraftCluster, lines: &mut Vec<String>) {
    add_list("    manifests", cluster.manifests.iter().map(entry).collect(), lines);
    lines.extend((!cluster.releases.is_empty()).then(|| "    releases:".to_owned()));
    lines.extend(cluster.releases.iter().map(|each| format!("      - {}", release(each))));
}

/// `field` has its indentation.
fn add_list(field: &str, items: Vec<String>, lines: &mut Vec<String>) {
    match &items[..] {
        [] => {}
        [only] => lines.push(format!("{field}: [{only}]")),
        _ => {
            let indent = " ".repeat(field.len() - field.trim_start().len());
            lines.push(format!("{field}:"));
            lines.extend(items.iter().map(|item| format!("{indent}  - {item}")));
        }
    }
}

fn entry(entry: &DraftPath) -> String {
    match guesses(&entry.guesses) {
        Some(field) => format!("{{path: {}, {field}}}", path(&entry.path)),
        None => path(&entry.path),
    }
}

fn release(release: &DraftRelease) -> String {
    let mut fields = vec![format!("name: {}", scalar(&release.name))];
    fields.extend(release.chart.as_ref().map(|chart| match chart {
        // Without the dot, a folder with a known chart's name would be taken for that chart.
        DraftChart::Folder(folder) if crate::helm::Chart::named(&path(folder)).is_some() => {
            format!("chart: ./{}", path(folder))
        }
        DraftChart::Folder(folder) => format!("chart: {}", path(folder)),
        DraftChart::Known(name) => format!("chart: {}", scalar(name)),
    }));
    fields.extend(flow_list("values", release.values.iter().map(|file| path(file))));
    fields.extend(flow_list("unread", release.unread.iter().map(|file| path(file))));
    let pair = |(name, value): &(String, String)| format!("{}: {}", scalar(name), scalar(value));
    let variables: Vec<String> = release.variables.iter().map(pair).collect();
    fields
        .extend((!variables.is_empty()).then(|| format!("extVars: {{{}}}", variables.join(", "))));
    fields.extend(guesses(&release.guesses));
    format!("{{{}}}", fields.join(", "))
}

fn guesses(guesses: &[Guess]) -> Option<String> {
    flow_list("guess", guesses.iter().map(|guess| guess.name().to_owned()))
}

fn flow_list(field: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items: Vec<String> = items.collect();
    (!items.is_empty()).then(|| format!("{field}: [{}]", items.join(", ")))
}

fn path(path: &Path) -> String {
    let text = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    scalar(if text.is_empty() { "." } else { &text })
}

/// Text as it can stand in a flow collection.
fn scalar(text: &str) -> String {
    let is_plain = text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./@ ".contains(c));
    let as_yaml = crate::languages::write::yaml(&text.into());
    if is_plain && as_yaml.trim_end() == text {
        text.to_owned()
    } else {
        serde_json::Value::from(text).to_string()
    }
}
