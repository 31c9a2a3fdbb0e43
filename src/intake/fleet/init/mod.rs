//! Drafts taintconv.yaml from what a folder holds.

mod clusters;
mod owners;
mod releases;
mod survey;
mod text;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use survey::{Holds, Survey};

use crate::base::exit::Exit;
use crate::base::findings::wording::{count, list};
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::model::Provider;
use crate::base::output::Output;
use crate::base::system::{shared_depth, shared_start, shown, tidy};
use crate::jobs::check::EXPORT;
use crate::languages::read::Files;

/// The entry for what no cluster could be found for.
const UNASSIGNED: &str = "unassigned";

/// Something in the draft, and why it is there if that is a guess.
struct Entry<T> {
    value: T,
    guess: Option<&'static str>,
}

#[derive(Default)]
struct Cluster {
    name: String,
    /// What the files call it, if they name it.
    own_name: Option<String>,
    /// Its Terraform root makes others too, or no pools, so the entry must name it.
    is_one_of_several: bool,
    /// That of its Terraform root.
    provider: Option<Provider>,
    pools: Vec<Entry<PathBuf>>,
    /// Those that no cluster was found for. Nothing is judged against them.
    stray_pools: Vec<PathBuf>,
    var_files: Vec<Entry<PathBuf>>,
    manifests: Vec<Entry<PathBuf>>,
    releases: Vec<Entry<releases::Release>>,
}

/// Paths in the draft are relative to `folder`.
pub(crate) fn draft(folder: &Path, files: &Files) -> Output {
    let mut survey = Survey::of(folder, files);
    let mut findings = survey.findings.clone();
    let (mut clusters, joiners) = clusters::find(&mut survey);
    let owners = owners::Owners::new(&clusters, &survey);
    let mut unassigned = Cluster { name: UNASSIGNED.to_owned(), ..Cluster::default() };
    let mut homeless = Vec::new();
    let deployed = survey
        .files
        .iter()
        .filter(|file| file.holds == Holds::Workloads)
        .map(|file| (file.path.clone(), false));
    for (path, has_pools) in joiners.into_iter().chain(deployed) {
        let (cluster, guess) = owners
            .of(&path)
            .map_or((&mut unassigned, None), |(index, guess)| (&mut clusters[index], guess));
        homeless.extend((cluster.pools.is_empty()).then(|| shown(&path)));
        match (has_pools, cluster.pools.is_empty()) {
            (true, true) => cluster.stray_pools.push(path),
            (true, false) => cluster.pools.push(Entry { value: path, guess }),
            (false, _) => cluster.manifests.push(Entry { value: path, guess }),
        }
    }
    for release in releases::find(&survey) {
        let (cluster, guess) = owners
            .of(&release.place)
            .map_or((&mut unassigned, None), |(index, guess)| (&mut clusters[index], guess));
        homeless.extend((cluster.pools.is_empty()).then(|| shown(&release.place)));
        cluster.releases.push(Entry { value: release, guess });
    }
    if !homeless.is_empty() && clusters.is_empty() {
        unassigned.name = name_of(folder, files);
        findings.push(
            Finding::unplaced(
                Rule::Advice,
                "no file defines pools, so `check` lists what the pods need of them",
            )
            .with_help(EXPORT),
        );
    } else if !homeless.is_empty() {
        homeless.dedup();
        let message = format!(
            "nothing tells the cluster of {}: {}",
            count(homeless.len(), "file"),
            list(&homeless)
        );
        let help = format!(
            "move them from `{UNASSIGNED}` to their clusters; until then they are not judged"
        );
        findings.push(
            Finding::unplaced(Rule::Skipped, message)
                .with_help(help)
                .with_severity(Severity::Warning),
        );
    }
    clusters.extend((!homeless.is_empty()).then_some(unassigned));
    if clusters.is_empty() {
        let message = format!("no pools and no workloads were found under {}", folder.display());
        findings.push(Finding::unplaced(Rule::NothingFound, message));
    }
    clusters.iter_mut().for_each(|cluster| fold_into_folders(cluster, &survey));
    Output::new(&Exit::default(), findings, survey.unread_beside(&clusters), || {
        text::render(&clusters, folder)
    })
}

/// Names a folder in place of its manifests, where nothing else in it has an entry of its own. The
/// search of that folder then finds what is added to it later, and what is unread in it.
fn fold_into_folders(cluster: &mut Cluster, survey: &Survey) {
    let own: HashSet<&PathBuf> =
        cluster.manifests.iter().chain(&cluster.pools).map(|entry| &entry.value).collect();
    let with_entries = survey.files.iter().filter(|file| {
        file.holds != Holds::Nothing && !(file.holds.is_deployed() && own.contains(&file.path))
    });
    let others = with_entries
        .map(|file| &file.path)
        .chain(&survey.modules)
        .chain(&survey.charts)
        .chain(&survey.left_out);
    let barred: HashSet<&Path> = others.flat_map(|path| path.ancestors()).collect();
    let highest = |path: &Path| {
        let folders = path
            .ancestors()
            .skip(1)
            .take_while(|folder| !barred.contains(folder) && tidy(folder) != tidy(&survey.folder));
        folders.last().unwrap_or(path).to_owned()
    };
    let mut seen = HashSet::new();
    for entry in &mut cluster.manifests {
        entry.value = highest(&entry.value);
    }
    for index in 0..cluster.pools.len() {
        let folder = highest(&cluster.pools[index].value);
        let inside = cluster
            .pools
            .iter()
            .map(|entry| entry.value.clone())
            .filter(|path| path.starts_with(&folder));
        cluster.pools[index].value = shared_start(inside).unwrap_or(folder);
    }
    cluster.pools.retain(|entry| seen.insert(entry.value.clone()));
    cluster.manifests.retain(|entry| seen.insert(entry.value.clone()));
}

/// The file's name up to its first dot.
fn stem(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .split('.')
        .next()
        .unwrap_or_default()
        .to_owned()
}

/// All the items for which `score` is highest.
fn best<T, S: Ord>(items: impl IntoIterator<Item = T>, score: impl Fn(&T) -> S) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    let highest = items.iter().map(&score).max();
    items.retain(|item| Some(score(item)) == highest);
    items
}

/// What to call a cluster that only its folder names.
fn name_of(folder: &Path, files: &Files) -> String {
    Some(stem(&files.identity(folder)))
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| "main".to_owned())
}
