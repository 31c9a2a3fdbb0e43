//! For a plan that skips what it does not list: the values that it was plainly meant to lead to.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use crate::base::findings::{Concern, Unread};
use crate::base::source::Span;
use crate::base::system::{file_name, parallel, tidy};
use crate::helm::HelmRelease;
use crate::intake::file_kind::FileKind;
use crate::intake::member::Member;
use crate::intake::unread;
use crate::languages::read::Files;

/// Each entry of `values` that stands alone, and whether it gave a file to any release that it is
/// for. Beside other entries, a pattern may be for a file that is optional.
#[derive(Default)]
pub(super) struct LonePatterns(BTreeMap<Option<(u32, u32)>, (Span, bool)>);

impl LonePatterns {
    pub fn note(&mut self, place: &Span, has_matched: bool) {
        self.0.entry(place.sort_key().1).or_insert_with(|| (place.clone(), false)).1 |= has_matched;
    }

    pub fn unread(&self) -> impl Iterator<Item = Unread> {
        let remedy = "correct the pattern, or remove it if the release has no values";
        let misses = self.0.values().filter(|(_, has_matched)| !has_matched);
        misses.map(move |(place, _)| {
            Unread::new(
                Concern::Pods,
                "a release's only values, which match no file",
                place,
                remedy,
            )
        })
    }
}

/// The values files in the folders of the `chosen` clusters that no release of `all` uses.
pub(crate) fn find(chosen: &[Member], all: &[Member], files: &Files) -> Vec<Unread> {
    let values = all.iter().flat_map(|member| &member.releases).flat_map(HelmRelease::values_files);
    let used: HashSet<&Path> = values.chain(all.iter().flat_map(Member::paths)).collect();
    let charts: BTreeSet<&Path> = chosen
        .iter()
        .flat_map(|member| &member.releases)
        .filter_map(HelmRelease::chart_folder)
        .collect();
    let of_values =
        chosen.iter().flat_map(|member| &member.folders_of_values).map(PathBuf::as_path);
    let folders = Vec::from_iter(of_values.chain(charts.iter().copied()).collect::<BTreeSet<_>>());
    let unused_in = |folder: &&Path| -> Vec<Unread> {
        let paths = files.files_in(folder).into_iter().map(|path| tidy(&path));
        paths
            .filter(|path| {
                may_hold_values(path, charts.contains(folder)) && !used.contains(path.as_path())
            })
            .filter_map(|path| {
                let unread = unread::of_unused_values(&files.glance(&path).ok()?)?;
                (!is_a_link_to_one_of(&used, &path, files)).then_some(unread)
            })
            .collect()
    };
    parallel::map(&folders, unused_in).concat()
}

/// In a chart's folder only further values count, such as `prod-values.yaml`.
fn may_hold_values(path: &Path, is_in_a_chart: bool) -> bool {
    let name = file_name(path);
    let is_data = match FileKind::of(path) {
        FileKind::Data => !name.ends_with(".json"),
        kind => matches!(kind, FileKind::Jsonnet | FileKind::Template),
    };
    let is_the_charts = is_in_a_chart && (name == "values.yaml" || !name.contains("values"));
    is_data && !name.contains("schema") && !is_the_charts
}

fn is_a_link_to_one_of(used: &HashSet<&Path>, path: &Path, files: &Files) -> bool {
    let target = files.identity(path);
    used.iter()
        .any(|other| other.file_name() == target.file_name() && files.identity(other) == target)
}
