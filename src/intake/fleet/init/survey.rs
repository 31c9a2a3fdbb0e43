//! What each file of a repository holds, taken by itself.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{Cluster, stem};
use crate::base::findings::wording::{count, list};
use crate::base::findings::{Concern, Finding, Rule, Unread};
use crate::base::model::{Pool, Provider, Trait};
use crate::base::system::{folder_of, shown, tidy};
use crate::intake::fleet::FILE_NAME;
use crate::intake::inventory::{Inputs, Inventory, walk};
use crate::intake::unread::TemplateSources;
use crate::languages::kustomize::{Overlays, Use};
use crate::languages::read::{Files, is_script};
use crate::languages::terraform::is_variables_file;

/// Names of folders and files that are not deployed.
const FIXTURES: [&str; 17] = [
    "test",
    "tests",
    "testdata",
    "fixtures",
    "e2e",
    "example",
    "examples",
    "sample",
    "samples",
    "template",
    "templates",
    "docs",
    "vendor",
    "node_modules",
    "archive",
    "archived",
    "deprecated",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Holds {
    /// With the name of their cluster, if the file gives it.
    Pools(Option<String>),
    /// A script that adds them to a cluster that it does not name.
    PoolsForAny(Provider),
    /// Karpenter's, which need a cluster with other pools.
    AddedPools,
    /// Manifests, releases of Flux or Argo CD, or a top overlay.
    Workloads,
    Values,
    Nothing,
}

impl Holds {
    pub fn is_deployed(&self) -> bool {
        matches!(self, Self::Workloads | Self::AddedPools)
    }

    pub fn of(inventory: &Inventory) -> Self {
        let pools = || inventory.pools.iter().filter(|pool| !pool.is_bare());
        let is_for_any = |pool: &Pool| {
            pool.cluster.is_none() && pool.span.source().is_some_and(|source| is_script(source))
        };
        if let Some(provider) = pools()
            .find_map(Pool::provider)
            .filter(|_| inventory.clusters.is_empty() && pools().all(is_for_any))
        {
            Self::PoolsForAny(provider)
        } else if pools().any(|pool| !pool.is(Trait::Karpenter)) {
            Self::Pools(pools().find_map(|pool| pool.cluster.clone()))
        } else if let Some(name) =
            inventory.clusters.iter().find_map(|cluster| cluster.name.clone())
        {
            Self::Pools(Some(name))
        } else if pools().next().is_some() {
            Self::AddedPools
        } else if !inventory.values_files.is_empty() {
            Self::Values
        } else if !inventory.workloads.is_empty()
            || !inventory.releases.is_empty()
            || inventory.companions.bear_on_pods()
        {
            Self::Workloads
        } else {
            Self::Nothing
        }
    }
}

pub(super) struct File {
    pub path: PathBuf,
    pub holds: Holds,
    unread: Vec<Unread>,
}

/// All paths are tidy.
pub(super) struct Survey {
    pub folder: PathBuf,
    pub system: Files,
    pub files: Vec<File>,
    pub modules: Vec<PathBuf>,
    pub variable_files: Vec<PathBuf>,
    /// The folders with a Chart.yaml.
    pub charts: Vec<PathBuf>,
    /// Fixtures and templates.
    pub left_out: Vec<PathBuf>,
    pub findings: Vec<Finding>,
    /// What is unread in the roots that make no cluster.
    pub unread_in_roots: Vec<Unread>,
}

impl Survey {
    pub fn of(folder: &Path, files: &Files) -> Self {
        let found = walk::search(folder, files, true);
        let is_a_fixture = |path: &PathBuf| {
            let is_one = |part: &std::ffi::OsStr| {
                FIXTURES.contains(&stem(part.as_ref()).as_str())
                    || part.to_string_lossy().contains("{{")
            };
            path.strip_prefix(tidy(folder)).unwrap_or(path).iter().any(is_one)
        };
        let tidied = |paths: Vec<PathBuf>| {
            paths.iter().map(|path| tidy(path)).partition::<Vec<_>, _>(is_a_fixture)
        };
        let templates = TemplateSources::of(&found.module_files, files);
        let ((fixtures, paths), (example_modules, modules)) =
            (tidied(found.files), tidied(found.modules));
        let charts = paths
            .iter()
            .filter(|path| path.ends_with("Chart.yaml"))
            .map(|path| folder_of(path).to_owned())
            .collect();
        let mut survey = Self {
            folder: folder.to_owned(),
            system: files.clone(),
            files: Vec::new(),
            modules,
            variable_files: tidied(found.variable_files).1,
            charts,
            left_out: [fixtures, example_modules].concat(),
            findings: found.findings,
            unread_in_roots: Vec::new(),
        };
        let mut brought_along = HashSet::new();
        let mut overlays = Overlays::default();
        overlays.add(&paths, files);
        let is_input = |path: &PathBuf| {
            !is_variables_file(path)
                && !templates.includes(path)
                && !path.to_string_lossy().ends_with(FILE_NAME)
        };
        for path in paths.into_iter().filter(is_input) {
            // An overlay brings its bases and patches along.
            if overlays.use_of(&path, files) != Use::Part {
                let inventory = survey.read(Inputs::new().path(&path));
                let (holds, unread) =
                    (Holds::of(&inventory), inventory.unread_up_to(Concern::Placement));
                if holds == Holds::Workloads {
                    brought_along.extend(inventory.files.opened_paths());
                }
                survey.files.push(File { path, holds, unread });
            }
        }
        // The values of an Argo CD application are no release of their own.
        survey.files.retain(|file| {
            file.holds != Holds::Values || !brought_along.contains(&files.identity(&file.path))
        });
        survey.tell_of_fixtures();
        survey
    }

    pub fn read(&self, inputs: Inputs) -> Inventory {
        Inputs { skip_unrecognized: true, ..inputs }.read_with(&self.system)
    }

    /// Drops the files that a root reads, since they come along with it.
    pub fn forget(&mut self, identities: &HashSet<PathBuf>) {
        let is_read = |file: &mut File| {
            file.holds != Holds::Nothing && identities.contains(&self.system.identity(&file.path))
        };
        let read: Vec<File> = self.files.extract_if(.., is_read).collect();
        self.left_out.extend(read.into_iter().map(|file| file.path));
    }

    fn tell_of_fixtures(&mut self) {
        // A chart's own templates are told of by `check`.
        let outside_charts = self.left_out.iter().filter(|path| {
            !self.charts.iter().any(|chart| path.starts_with(chart.join("templates")))
        });
        let names: Vec<String> = outside_charts.map(|path| shown(path)).collect();
        if !names.is_empty() {
            let message = format!(
                "left out {} among fixtures and templates: {}",
                count(names.len(), "place"),
                list(&names)
            );
            self.findings.push(Finding::unplaced(Rule::Skipped, message));
        }
    }

    /// What is unread in the files that the draft does not lead to, since `check` will not see it.
    pub fn unread_beside(&self, clusters: &[Cluster]) -> Vec<Unread> {
        let entries =
            clusters.iter().flat_map(|cluster| cluster.pools.iter().chain(&cluster.manifests));
        let listed: Vec<&PathBuf> = entries.map(|entry| &entry.value).chain(&self.charts).collect();
        let is_beside = |file: &&File| {
            file.holds == Holds::Nothing && !listed.iter().any(|path| file.path.starts_with(path))
        };
        self.files
            .iter()
            .filter(is_beside)
            .flat_map(|file| &file.unread)
            .chain(&self.unread_in_roots)
            .cloned()
            .collect()
    }
}
