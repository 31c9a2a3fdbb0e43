//! A repository's clusters, as taintconv.yaml lists them.

pub(crate) mod file;
mod glob;
pub(crate) mod init;
mod shorthand;
mod unused;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::findings::wording::{quote, quoted_list};
use crate::base::findings::{Finding, Rule};
use crate::base::ignore::Ignore;
use crate::base::model::syntax::matches_glob;
use crate::formats::Decoder;
use crate::helm::HelmRelease;
use crate::intake::inventory::{Inputs, Inventory, KeptReleases};
use crate::jobs::check::{Case, CheckOptions, Intent};

use crate::base::exit::{Exit, Told};
use crate::base::model::StatedRoom;
use crate::base::source::{Located, Value};
use crate::languages::read::Files;

pub(crate) const FILE_NAME: &str = "taintconv.yaml";

/// The clusters that a taintconv.yaml lists.
#[derive(Clone, Debug)]
pub struct Fleet {
    pub(crate) path: PathBuf,
    patterns: Vec<String>,
    settings: Inputs,
}

impl Fleet {
    /// All clusters of the file.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), patterns: Vec::new(), settings: Inputs::new() }
    }

    /// Keeps only the clusters that match one of the patterns given so. `*` matches any characters.
    #[must_use]
    pub fn cluster(mut self, pattern: impl Into<String>) -> Self {
        self.patterns.push(pattern.into());
        self
    }

    /// Reads every cluster with the variables and other settings of `inputs`. Its files are not
    /// used.
    #[must_use]
    pub fn settings(self, inputs: Inputs) -> Self {
        Self { settings: inputs, ..self }
    }

    /// The chosen clusters whose entries are sound, the faults in the file, and the values files that
    /// it leaves out.
    pub(crate) fn members(&self, files: &Files) -> (Vec<Member>, Told) {
        let (mut members, mut faults) = file::load(&self.path, &self.settings, files);
        let stray = self
            .patterns
            .iter()
            .find(|pattern| !members.iter().any(|member| member.is_named(pattern)));
        if let Some(stray) = stray
            && faults.is_empty()
        {
            let names = quoted_list(members.iter().flat_map(|member| &member.name));
            let message =
                format!("{} has no cluster {}; it has {names}", self.path.display(), quote(stray));
            faults.push(Finding::unplaced(Rule::NothingFound, message));
            members.clear();
        }
        let is_chosen = |member: &&Member| {
            self.patterns.is_empty() || self.patterns.iter().any(|pattern| member.is_named(pattern))
        };
        let chosen: Vec<Member> = members.iter().filter(is_chosen).cloned().collect();
        // A cluster that was left out for a fault may use any file.
        let unused =
            if faults.is_empty() { unused::find(&chosen, &members, files) } else { Vec::new() };
        let mut exit = Exit::default();
        exit.ignores.extend(members.iter().flat_map(|member| member.ignores.clone()));
        // A cluster whose entry has a fault is left out, so the fault must be seen.
        let faults =
            faults.into_iter().map(|fault| Finding { is_binding: true, ..fault }).collect();
        (chosen, exit.pass(faults, unused))
    }
}

/// One cluster: what to read, and what its operators say about it.
#[derive(Clone, Default)]
pub(crate) struct Member {
    pub name: Option<String>,
    pub inputs: Inputs,
    pub releases: Vec<HelmRelease>,
    pub extended_resource_toleration: Option<bool>,
    pub intent: Intent,
    /// Maps of labels that the files cannot show, each for the pools that match a pattern.
    pub labels: Vec<(Located<String>, Value)>,
    pub ignores: Vec<Ignore>,
    pub room: StatedRoom,
    /// For a front end that checks it again and again.
    pub kept_releases: Option<Arc<KeptReleases>>,
    /// Its entry says that no file defines its pools.
    pub lacks_pool_files: bool,
    /// Files of Nodes that only supply figures for `room`.
    pub node_exports: Vec<PathBuf>,
}

/// The fleet file that the arguments stand for: the only one, or with none, the one in the working
/// directory.
pub(crate) fn find(arguments: &[PathBuf], files: &Files) -> Option<PathBuf> {
    let is_fleet_file = |path: &Path| {
        path.file_name().is_some_and(|name| name.to_string_lossy().ends_with(FILE_NAME))
    };
    match arguments {
        [] => Some(PathBuf::from(FILE_NAME)).filter(|path| files.is_file(path)),
        [only] if is_fleet_file(only) => Some(only.clone()),
        _ => None,
    }
}

impl Member {
    fn is_named(&self, pattern: &str) -> bool {
        self.name.as_ref().is_some_and(|name| matches_glob(pattern, name))
    }

    pub fn read(&self, files: &Files) -> Inventory {
        let mut inventory = self.inputs.read_with(files);
        inventory.exit.ignores = self.ignores.clone();
        inventory.exit.cluster = self.name.clone().map(Into::into);
        inventory.stated_room = self.room.clone();
        inventory.kept_releases = self.kept_releases.clone();
        // A root may make a cluster whose pools are made elsewhere, or on demand.
        let has_only_the_cluster = inventory.pools.is_empty()
            && !inventory.clusters.is_empty()
            && !self.inputs.only_clusters.is_empty();
        inventory.lacks_pool_files = self.lacks_pool_files || has_only_the_cluster;
        for path in &self.node_exports {
            let export = Inputs::new().path(path).read_with(files);
            inventory.stated_room.learn_from(&export.pools);
            inventory.findings.extend(
                export
                    .findings_for_reading()
                    .into_iter()
                    .filter(|finding| finding.rule.stops_the_job()),
            );
        }
        let mut decoder = Decoder::default();
        for (pattern, labels) in &self.labels {
            let mut pools = inventory
                .pools
                .iter_mut()
                .filter(|pool| matches_glob(&pattern.value, &pool.name))
                .peekable();
            if pools.peek().is_none() {
                decoder.reader.refuse(
                    Rule::WrongPool,
                    &pattern.span,
                    "no pool of this cluster has this name",
                    "correct it, or remove the entry",
                );
            }
            for pool in pools {
                decoder.labels(pool, labels);
            }
        }
        inventory.findings.extend(decoder.finish().findings);
        if self.name.is_some() {
            // The entry says that these are one cluster, whatever each file calls it.
            inventory.pools.iter_mut().for_each(|pool| pool.cluster = self.name.clone());
            inventory.clusters.iter_mut().for_each(|cluster| cluster.name = self.name.clone());
        }
        inventory
    }

    /// `options` go over what the entry says.
    pub fn case(&self, inventory: &Inventory, options: &CheckOptions) -> Case {
        let options = CheckOptions {
            releases: [&self.releases[..], &options.releases].concat(),
            extended_resource_toleration: options
                .extended_resource_toleration
                .or(self.extended_resource_toleration),
            ..options.clone()
        };
        Case::new(inventory, &options, self.intent.clone())
    }
}
