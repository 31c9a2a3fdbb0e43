//! The releases that a repository's values files and charts make up, beyond those that Flux, Argo CD,
//! Terraform or a helmfile declares.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::contents::Holds;
use super::draft::{DraftChart, DraftRelease};
use super::lists;
use super::paths::{best, name_of, parent, stem};
use super::places::{PlaceKind, Places};
use crate::base::source::Value;
use crate::base::system::shared_depth;
use crate::helm::Outline;
use crate::intake::file_kind::FileKind;
use crate::intake::guess::{BASES, Guess, PLAIN_FOLDERS, VALUES};

type Charts<'a> = Vec<(&'a Path, Outline)>;

/// `declared` has the identities of the files that the clusters' inputs read.
pub(super) fn find(places: &Places, declared: &HashSet<PathBuf>) -> Vec<DraftRelease> {
    let charts = top_charts(places);
    let mut releases = lists::releases(places, declared);
    releases.extend(by_convention(places, declared, &releases));
    for release in &mut releases {
        if release.chart.is_none() {
            settle_chart(release, &charts, places);
        }
    }
    releases.retain(|release| release.chart.is_some() || outline(&release.values, places).has_pods);
    let used: HashSet<PathBuf> =
        releases.iter().filter_map(DraftRelease::chart_folder).map(Path::to_owned).collect();
    for (folder, chart) in &charts {
        let is_included =
            charts.iter().any(|(_, other)| other.subchart_folders.contains(&places.full(folder)));
        let is_declared = declared.contains(&places.identity(&folder.join("Chart.yaml")));
        if chart.has_pods && !is_included && !is_declared && !used.contains(*folder) {
            releases.push(of_chart_alone(folder, chart, places));
        }
    }
    releases
}

/// Those that are not in another's `charts` folder.
fn top_charts(places: &Places) -> Charts<'_> {
    let is_a_subchart = |folder: &Path| {
        parent(folder).ends_with("charts") && places.charts.contains(parent(parent(folder)))
    };
    let tops = places.charts.iter().filter(|folder| !is_a_subchart(folder));
    tops.filter_map(|folder| {
        Some((folder.as_path(), Outline::of_chart(&places.full(folder), &places.files)?))
    })
    .collect()
}

fn outline(values: &[PathBuf], places: &Places) -> Outline {
    let documents = values.iter().flat_map(|path| places.files.documents_at(&places.full(path)));
    Outline::of_values(&documents.filter(Value::is_map).collect::<Vec<_>>())
}

/// A wrapper whose own values configure a known chart is the usual way to keep one hub.
fn of_chart_alone(folder: &Path, chart: &Outline, places: &Places) -> DraftRelease {
    let beside =
        places.files.files_in(&places.full(folder)).into_iter().map(|path| places.relative(&path));
    let is_unreadable_values = |path: &PathBuf| {
        stem(path).contains("values")
            && matches!(FileKind::of(path), FileKind::Template | FileKind::Jsonnet)
    };
    let is_configured = chart.has_a_known_chart()
        && places.files.is_file(&places.full(&folder.join("values.yaml")));
    DraftRelease {
        name: name_of(folder),
        chart: Some(DraftChart::Folder(folder.to_owned())),
        unread: beside.filter(is_unreadable_values).collect(),
        place: folder.to_owned(),
        guesses: if is_configured { Vec::new() } else { vec![Guess::ChartAlone] },
        ..DraftRelease::default()
    }
}

/// Where a list says which files of a folder are deployed, the others there are no releases.
fn by_convention(
    places: &Places,
    declared: &HashSet<PathBuf>,
    listed: &[DraftRelease],
) -> Vec<DraftRelease> {
    let with_a_list: BTreeSet<&Path> =
        listed.iter().flat_map(|release| &release.values).map(|path| parent(path)).collect();
    let mut by_folder: BTreeMap<&Path, Vec<&Path>> = BTreeMap::new();
    let mut namesakes: HashMap<Option<&OsStr>, usize> = HashMap::new();
    for place in places
        .all
        .iter()
        .filter(|place| matches!(place.kind, PlaceKind::Input | PlaceKind::BesideAnOverlay))
    {
        if places.is_among(place, declared) || places.contents(place).holds != Holds::Values {
            continue;
        }
        let folder = parent(&place.path);
        *namesakes.entry(place.path.file_name()).or_default() += 1;
        let is_a_charts_own = place.path.ends_with("values.yaml") && places.charts.contains(folder);
        let is_secret = place.path.iter().any(|part| part.to_string_lossy().contains("secret"));
        if !is_a_charts_own && !is_secret && !with_a_list.contains(folder) {
            by_folder.entry(folder).or_default().push(&place.path);
        }
    }
    let is_common_name = |path: &Path| namesakes[&path.file_name()] > 1;
    by_folder
        .iter()
        .flat_map(|(folder, paths)| of_folder(folder, paths, &is_common_name, places))
        .collect()
}

/// Each file of a folder is a release, on top of those that are named like a base.
fn of_folder(
    folder: &Path,
    paths: &[&Path],
    is_common_name: &dyn Fn(&Path) -> bool,
    places: &Places,
) -> Vec<DraftRelease> {
    let (bases, stages): (Vec<&Path>, Vec<&Path>) = paths.iter().partition(|path| is_a_base(path));
    let telling = folder.ancestors().find(|above| !PLAIN_FOLDERS.contains(&stem(above).as_str()));
    let home = name_of(telling.unwrap_or(folder));
    let needs_its_home = stages.iter().any(|stage| is_common_name(stage));
    let of_file = |path: &Path| outline(&[path.to_owned()], places);
    let mut releases = Vec::new();
    for &stage in &stages {
        let under = bases.iter().copied().filter(|base| of_file(base).is_like(&of_file(stage)));
        let values: Vec<PathBuf> = under.chain([stage]).map(Path::to_owned).collect();
        releases.push(DraftRelease {
            name: if needs_its_home { format!("{home}-{}", stem(stage)) } else { stem(stage) },
            guesses: Vec::from_iter((values.len() > 1).then_some(Guess::LayersByName)),
            values,
            place: stage.to_owned(),
            ..DraftRelease::default()
        });
    }
    for base in bases.into_iter().map(Path::to_owned) {
        if !releases.iter().any(|release| release.values.contains(&base)) {
            releases.push(DraftRelease {
                name: home.clone(),
                values: vec![base.clone()],
                place: base,
                ..DraftRelease::default()
            });
        }
    }
    releases
}

fn is_a_base(path: &Path) -> bool {
    let name = stem(path);
    matches!(name.as_str(), "values" | "config")
        || name.split(['-', '_']).any(|word| BASES.contains(&word))
}

/// Takes the chart in the repository that the values lie in, or else that reads the most of them.
fn settle_chart(release: &mut DraftRelease, charts: &Charts, places: &Places) {
    let (values, place) = (outline(&release.values, places), &release.place);
    let candidates = charts.iter().filter(|(folder, chart)| {
        chart.takes(&values) || (place.starts_with(folder) && chart.shared_keys(&values) > 0)
    });
    let score = |(folder, chart): &&(&Path, Outline)| {
        (place.starts_with(folder), chart.shared_keys(&values), shared_depth(folder, place))
    };
    if let [(folder, _)] = best(candidates, score)[..] {
        release.chart = Some(DraftChart::Folder(folder.to_path_buf()));
        release.guesses.push(Guess::ChartByKeys);
    } else if !values.has_a_known_chart() && !is_named_as_values(place) {
        release.guesses.push(Guess::ChartValues);
    }
}

fn is_named_as_values(path: &Path) -> bool {
    let path = path.to_string_lossy().to_ascii_lowercase();
    VALUES.iter().any(|word| path.contains(word))
}
