//! The text of the draft. Each guess has a comment.

use std::path::Path;

use super::releases::Release;
use super::{Cluster, Entry};
use crate::base::system::tidy;
use crate::jobs::check::EXPORT;

const HEADER: &str = "\
# A draft by `taintconv init`. Check each guess, and that each release has its chart and its values
# files in the order that you pass them to Helm.
version: 1
clusters:
";

pub(super) fn render(clusters: &[Cluster], base: &Path) -> String {
    let path = |path: &Path| {
        scalar(
            &tidy(path.strip_prefix(tidy(base)).unwrap_or(path))
                .to_string_lossy()
                .replace('\\', "/"),
        )
    };
    let mut lines = Vec::new();
    for cluster in clusters {
        lines.push(format!("  - name: {}", scalar(&cluster.name)));
        if let Some(name) = cluster.own_name.as_ref().filter(|_| cluster.is_one_of_several) {
            lines.push(format!("    cluster: {}", scalar(name)));
        }
        if cluster.pools.is_empty() {
            lines.push(format!("    # To judge these, {EXPORT}."));
            lines.push("    pools: []".to_owned());
            lines.extend(cluster.stray_pools.iter().map(|file| {
                format!("    # No cluster was found for the pools in {}.", path(file))
            }));
        }
        for (field, entries) in [
            ("pools", &cluster.pools),
            ("varFiles", &cluster.var_files),
            ("manifests", &cluster.manifests),
        ] {
            match &entries[..] {
                [] => {}
                [only] => lines.push(format!(
                    "    {field}: [{}]{}",
                    path(&only.value),
                    comment(only.guess)
                )),
                _ => {
                    lines.push(format!("    {field}:"));
                    lines.extend(entries.iter().map(|entry| {
                        format!("      - {}{}", path(&entry.value), comment(entry.guess))
                    }));
                }
            }
        }
        lines.extend((!cluster.releases.is_empty()).then(|| "    releases:".to_owned()));
        for Entry { value: release, guess } in &cluster.releases {
            let guesses =
                guess.iter().chain(&release.guesses).copied().collect::<Vec<_>>().join("; ");
            let guess = (!guesses.is_empty()).then_some(guesses.as_str());
            lines.push(format!("      - {}{}", release_line(release, &path), comment(guess)));
        }
    }
    format!("{HEADER}{}\n", lines.join("\n"))
}

fn release_line(release: &Release, path: &dyn Fn(&Path) -> String) -> String {
    let mut fields = vec![format!("name: {}", scalar(&release.name))];
    fields.extend(release.chart.as_ref().map(|chart| match chart {
        // Without the dot, a folder with a known chart's name would be taken for that chart.
        Ok(folder) if crate::helm::is_known_name(&path(folder)) => {
            format!("chart: ./{}", path(folder))
        }
        Ok(folder) => format!("chart: {}", path(folder)),
        Err(name) => format!("chart: {}", scalar(name)),
    }));
    if !release.values.is_empty() {
        fields.push(format!(
            "values: [{}]",
            release.values.iter().map(|file| path(file)).collect::<Vec<_>>().join(", ")
        ));
    }
    format!("{{{}}}", fields.join(", "))
}

fn comment(guess: Option<&str>) -> String {
    guess.map(|reason| format!("  # Guess: {reason}.")).unwrap_or_default()
}

/// Text as it can stand in a flow collection.
fn scalar(text: &str) -> String {
    let is_plain = text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./@".contains(c));
    let as_yaml = crate::languages::write::yaml(&text.into());
    if is_plain && as_yaml.trim_end() == text {
        text.to_owned()
    } else {
        serde_json::Value::from(text).to_string()
    }
}
