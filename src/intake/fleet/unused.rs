//! Values files that lie beside those of the releases, and that no release uses.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::Member;
use crate::base::findings::Unread;
use crate::base::system::{folder_of, parallel, tidy};
use crate::helm::ValuesSource;
use crate::intake::inventory::Input;
use crate::intake::unread;
use crate::languages::read::Files;

/// Looks in the folders of the `chosen` clusters. A file may be used by any of `all`.
pub(super) fn find(chosen: &[Member], all: &[Member], files: &Files) -> Vec<Unread> {
    let inputs = all.iter().flat_map(|member| &member.inputs.items).filter_map(Input::as_path);
    let used: HashSet<&Path> = values_files(all).chain(inputs).collect();
    let releases = chosen.iter().flat_map(|member| &member.releases);
    let charts: BTreeSet<PathBuf> = releases
        .filter_map(|release| release.chart.as_ref())
        .map(|chart| tidy(Path::new(chart)))
        .collect();
    let folders: BTreeSet<&Path> =
        values_files(chosen).map(folder_of).chain(charts.iter().map(PathBuf::as_path)).collect();
    let folders: Vec<&Path> = folders.into_iter().collect();
    let unused_in = |folder: &&Path| -> Vec<Unread> {
        let paths = files.files_in(folder).into_iter().map(|path| tidy(&path));
        paths
            .filter(|path| may_hold_values(path, charts.contains(*folder)))
            .filter(|path| !used.contains(path.as_path()))
            .filter_map(|path| {
                let unread = unread::of_unused_values(&files.glance(&path).ok()?)?;
                (!is_a_link_to_one_of(&used, &path, files)).then_some(unread)
            })
            .collect()
    };
    parallel::for_each(&folders, &|_| (), unused_in).concat()
}

/// In a chart's folder only further values count, such as `prod-values.yaml`.
fn may_hold_values(path: &Path, is_in_a_chart: bool) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_data = [".yaml", ".yml", ".jsonnet"].iter().any(|ending| name.ends_with(ending));
    let is_the_charts = is_in_a_chart && (name == "values.yaml" || !name.contains("values"));
    is_data && !name.contains("schema") && !is_the_charts
}

fn is_a_link_to_one_of(used: &HashSet<&Path>, path: &Path, files: &Files) -> bool {
    let target = files.identity(path);
    used.iter()
        .any(|other| other.file_name() == target.file_name() && files.identity(other) == target)
}

fn values_files(members: &[Member]) -> impl Iterator<Item = &Path> {
    let layers =
        members.iter().flat_map(|member| &member.releases).flat_map(|release| &release.values);
    layers.filter_map(|layer| match &layer.source {
        ValuesSource::File(path) => Some(path.as_path()),
        ValuesSource::Text(_) => None,
    })
}
