//! The releases that a repository's values files and charts make up.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::survey::{Holds, Survey};
use super::{best, shared_depth, stem};
use crate::base::source::Value;
use crate::base::system::{folder_of, tidy};
use crate::helm::{self, Outline};

/// Words in the names of files that the others in their folder build on.
const BASES: [&str; 5] = ["common", "base", "shared", "default", "defaults"];

pub(super) struct Release {
    pub name: String,
    /// A folder, or else what a list of releases calls it.
    pub chart: Option<Result<PathBuf, String>>,
    pub values: Vec<PathBuf>,
    /// The file that tells its cluster.
    pub place: PathBuf,
    pub guesses: Vec<&'static str>,
}

pub(super) fn find(survey: &Survey) -> Vec<Release> {
    let is_a_subchart = |folder: &&PathBuf| {
        folder_of(folder).ends_with("charts")
            && survey.charts.iter().any(|other| other == folder_of(folder_of(folder)))
    };
    let charts: Vec<(&PathBuf, Outline)> = survey
        .charts
        .iter()
        .filter(|folder| !is_a_subchart(folder))
        .filter_map(|folder| Some((folder, Outline::of_chart(folder, &survey.system)?)))
        .collect();
    let mut releases = Vec::new();
    for file in survey.files.iter().filter(|file| file.holds == Holds::Nothing) {
        survey
            .system
            .documents_at(&file.path)
            .iter()
            .for_each(|document| listed(document, "", &file.path, survey, &mut releases));
    }
    let used: BTreeSet<PathBuf> =
        releases.iter().flat_map(|release| release.values.clone()).collect();
    let is_a_charts_own = |path: &Path| {
        path.ends_with("values.yaml") && survey.charts.iter().any(|chart| chart == folder_of(path))
    };
    let mut by_folder: BTreeMap<&Path, Vec<&PathBuf>> = BTreeMap::new();
    for file in survey
        .files
        .iter()
        .filter(|file| file.holds == Holds::Values && !is_a_charts_own(&file.path))
    {
        // Where a list says which files are deployed, `check` tells of the others beside them.
        if !used.iter().any(|path| folder_of(path) == folder_of(&file.path)) {
            by_folder.entry(folder_of(&file.path)).or_default().push(&file.path);
        }
    }
    releases
        .extend(by_folder.iter().flat_map(|(folder, paths)| by_convention(folder, paths, survey)));
    for release in releases.iter_mut().filter(|release| release.chart.is_none()) {
        release.chart = chart_for(release, &charts, survey).map(Ok);
        release.guesses.extend(release.chart.is_some().then_some("the chart, by the values' keys"));
    }
    releases.retain_mut(|release| {
        if release.chart.is_some() {
            return true;
        }
        let outline = Outline::of_values(&layers(release, survey));
        release
            .guesses
            .extend((!outline.has_a_known_chart()).then_some("that these are a chart's values"));
        outline.has_pods
    });
    for (folder, _) in charts.iter().filter(|(_, outline)| outline.has_pods) {
        let is_included = charts.iter().any(|(_, other)| other.subchart_folders.contains(folder));
        if !is_included
            && !releases.iter().any(|release| release.chart == Some(Ok((*folder).clone())))
        {
            let (name, place) = (super::name_of(folder, &survey.system), (*folder).clone());
            let guesses = vec!["no values file was found for it"];
            releases.push(Release {
                name,
                chart: Some(Ok(place.clone())),
                values: Vec::new(),
                place,
                guesses,
            });
        }
    }
    releases
}

fn layers(release: &Release, survey: &Survey) -> Vec<Value> {
    release
        .values
        .iter()
        .flat_map(|path| survey.system.documents_at(path))
        .filter(Value::is_map)
        .collect()
}

/// Deployment tools list releases as maps with a list of values files, and often a name and a chart.
fn listed(value: &Value, key: &str, file: &Path, survey: &Survey, releases: &mut Vec<Release>) {
    let beside = |path: &Value| {
        Some(tidy(&folder_of(file).join(path.as_str()?))).filter(|path| survey.system.is_file(path))
    };
    let lists = value.fields().filter(|(name, _)| name.to_ascii_lowercase().contains("values"));
    let values: Vec<PathBuf> =
        lists.flat_map(|(_, list)| list.items()).filter_map(beside).collect();
    if values.is_empty() {
        value.items().iter().for_each(|item| listed(item, key, file, survey, releases));
        return value.fields().for_each(|(key, field)| listed(field, key, file, survey, releases));
    }
    let name = value.str_at("name").unwrap_or(key);
    let written = value.fields().find_map(|(field, chart)| {
        chart.as_str().filter(|_| field.to_ascii_lowercase().ends_with("chart"))
    });
    let last_part =
        written.unwrap_or(name).trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    let on_disk = best(survey.charts.iter().filter(|chart| chart.ends_with(last_part)), |chart| {
        shared_depth(chart, file)
    });
    let chart = match on_disk.first() {
        Some(folder) => Some(Ok((*folder).clone())),
        None => helm::is_known_name(last_part).then(|| {
            Err(value
                .str_at("version")
                .map_or(last_part.to_owned(), |version| format!("{last_part}@{version}")))
        }),
    };
    // Templates are `check`'s to tell of, and cannot be layers.
    let is_plain = |path: &PathBuf| {
        path.extension()
            .is_some_and(|ending| ["yaml", "yml", "json"].iter().any(|plain| ending == *plain))
    };
    let values = values.into_iter().filter(is_plain).collect();
    releases.push(Release {
        name: name.to_owned(),
        chart,
        values,
        place: file.to_owned(),
        guesses: Vec::new(),
    });
}

/// Each file of a folder is a release, on top of those that are named like a base.
fn by_convention(folder: &Path, paths: &[&PathBuf], survey: &Survey) -> Vec<Release> {
    let is_base = |path: &&PathBuf| {
        let name = stem(path);
        matches!(name.as_str(), "values" | "config")
            || name.split(['-', '_']).any(|word| BASES.contains(&word))
    };
    let is_secret =
        |path: &&PathBuf| path.iter().any(|part| part.to_string_lossy().contains("secret"));
    let (bases, stages): (Vec<&PathBuf>, Vec<&PathBuf>) =
        paths.iter().copied().filter(|path| !is_secret(path)).partition(is_base);
    let full = survey.system.identity(folder);
    let home = full
        .ancestors()
        .map(stem)
        .find(|name| !["", "config", "values", "helm", "env"].contains(&name.as_str()))
        .unwrap_or_else(|| "main".to_owned());
    let is_shared_out = survey.files.iter().any(|other| {
        other.holds == Holds::Values
            && folder_of(&other.path) != folder
            && stages.iter().any(|stage| stage.file_name() == other.path.file_name())
    });
    let outline = |path: &PathBuf| Outline::of_values(&survey.system.documents_at(path));
    let of_stage = |stage: &&PathBuf| {
        let under = bases.iter().filter(|base| outline(base).is_like(&outline(stage)));
        let values: Vec<PathBuf> = under.chain([stage]).map(|path| (*path).clone()).collect();
        let guesses = Vec::from_iter((values.len() > 1).then_some("the layers, by their names"));
        let name = if is_shared_out { format!("{home}-{}", stem(stage)) } else { stem(stage) };
        Release { name, chart: None, values, place: (*stage).clone(), guesses }
    };
    let mut releases: Vec<Release> = stages.iter().map(of_stage).collect();
    let unused: Vec<&PathBuf> = bases
        .iter()
        .copied()
        .filter(|base| !releases.iter().any(|release| release.values.contains(base)))
        .collect();
    releases.extend(unused.into_iter().map(|base| Release {
        name: home.clone(),
        chart: None,
        values: vec![base.clone()],
        place: base.clone(),
        guesses: Vec::new(),
    }));
    releases
}

/// The chart in the repository that the values lie in, or else that reads the most of them.
fn chart_for(
    release: &Release,
    charts: &[(&PathBuf, Outline)],
    survey: &Survey,
) -> Option<PathBuf> {
    let values = Outline::of_values(&layers(release, survey));
    let candidates = charts.iter().filter(|(folder, chart)| {
        chart.takes(&values)
            || (release.place.starts_with(folder) && chart.shared_keys(&values) > 0)
    });
    let score = |(folder, chart): &&(&PathBuf, Outline)| {
        (
            release.place.starts_with(folder),
            chart.shared_keys(&values),
            shared_depth(folder, &release.place),
        )
    };
    match best(candidates, score)[..] {
        [(folder, _)] => Some((*folder).clone()),
        _ => None,
    }
}
