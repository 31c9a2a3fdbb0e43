//! Releases in the config of a team's own deployment tool: maps with a list of values files, and
//! often a name and a chart.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::contents::Holds;
use super::draft::{DraftChart, DraftRelease};
use super::jsonnet_values::Field;
use super::paths::{best, parent};
use super::places::{Place, PlaceKind, Places};
use crate::base::source::Value;
use crate::base::system::{parallel, shared_depth, tidy};
use crate::helm;
use crate::intake::file_kind::FileKind;
use crate::intake::guess::GENERAL_NAMES;

/// `declared` has the identities of the files that the clusters' inputs read.
pub(super) fn releases(places: &Places, declared: &HashSet<PathBuf>) -> Vec<DraftRelease> {
    let mut lists: Vec<&Place> = places.of_kind(PlaceKind::Input).collect();
    lists.retain(|place| places.contents(place).holds == Holds::Nothing);
    let mut of_each = parallel::map(&lists, |place| {
        let mut listed = Vec::new();
        for document in places.files.documents_at(&places.full(&place.path)) {
            search(&document, "", &place.path, places, &mut listed);
        }
        listed
    });
    // Code that deploys one entry follows the list itself, and may switch the others off.
    of_each.retain(|listed| !listed.iter().any(|release| is_declared(release, places, declared)));
    of_each.into_iter().flatten().collect()
}

fn is_declared(release: &DraftRelease, places: &Places, declared: &HashSet<PathBuf>) -> bool {
    let mut files = release.values.iter().chain(&release.unread);
    files.all(|path| declared.contains(&places.identity(path)))
}

/// `key` is the one that `value` stands under.
fn search(
    value: &Value,
    key: &str,
    file: &Path,
    places: &Places,
    releases: &mut Vec<DraftRelease>,
) {
    let lists = value.fields().filter(|(name, _)| name.to_ascii_lowercase().contains("values"));
    let items = lists.flat_map(|(_, list)| list.items()).filter_map(Value::as_str);
    let paths: Vec<PathBuf> = items.map(|item| tidy(&parent(file).join(item))).collect();
    if !paths.iter().any(|path| places.files.is_file(&places.full(path))) {
        let first = releases.len();
        value.items().iter().for_each(|item| search(item, key, file, places, releases));
        value.fields().for_each(|(key, field)| search(field, key, file, places, releases));
        // The top of a file such as clusters/east/cluster.yaml describes a cluster.
        let is_of_a_cluster = key.is_empty() && file.to_string_lossy().contains("cluster");
        for release in &mut releases[first..] {
            release.fields.splice(
                0..0,
                Field::all_of(value, &[if is_of_a_cluster { "cluster" } else { key }]),
            );
        }
        return;
    }
    let name = value.name_at("name").unwrap_or(key);
    let (values, unread) = paths.into_iter().partition(|path| can_be_a_layer(path, places));
    releases.push(DraftRelease {
        name: if name.is_empty() { super::paths::name_of(parent(file)) } else { name.to_owned() },
        chart: chart(value, name, file, places),
        values,
        unread,
        place: file.to_owned(),
        fields: Field::all_of(value, &[key, "release"]),
        ..DraftRelease::default()
    });
}

fn can_be_a_layer(path: &Path, places: &Places) -> bool {
    matches!(FileKind::of(path), FileKind::Data | FileKind::Jsonnet) && places.can_evaluate(path)
}

fn chart(entry: &Value, name: &str, file: &Path, places: &Places) -> Option<DraftChart> {
    let mut named =
        entry.fields().filter(|(field, _)| field.to_ascii_lowercase().ends_with("chart"));
    let stated = named.find_map(|(_, chart)| chart.as_str());
    let written = stated.unwrap_or(name);
    let last_part =
        written.trim_end_matches('/').rsplit('/').next().filter(|part| !part.is_empty())?;
    let on_disk = best(places.charts.iter().filter(|chart| chart.ends_with(last_part)), |chart| {
        shared_depth(chart, file)
    });
    if let Some(folder) = on_disk.first() {
        return Some(DraftChart::Folder(folder.to_path_buf()));
    }
    let version = entry.name_at("version").map(|version| format!("@{version}")).unwrap_or_default();
    // A release that is only called `dask` may be of any of Dask's charts.
    let is_telling = stated.is_some() || !GENERAL_NAMES.contains(&name);
    (is_telling && helm::is_known_name(last_part))
        .then(|| DraftChart::Known(format!("{last_part}{version}")))
}
