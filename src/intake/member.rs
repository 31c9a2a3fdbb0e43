//! One cluster of a job: what to read, and what its operators say about it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::cluster_names::ClusterNames;
use super::guess::{Guess, Risk};
use super::intent::Intent;
use super::inventory::{Input, Inputs, Inventory};
use crate::base::findings::Rule;
use crate::base::findings::wording::quote;
use crate::base::ignore::Ignore;
use crate::base::model::syntax::matches_glob;
use crate::base::model::{Pool, Provider, StatedRoom, Tie, Trait};
use crate::base::source::{Cause, Located, Span, Unknown, Value};
use crate::base::system::{below, tidy};
use crate::formats::Decoder;
use crate::helm::HelmRelease;
use crate::languages::read::Files;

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
    pub tfvars: Vec<StoredTfvars>,
    /// Its entry says that no file defines its pools.
    pub lacks_pool_files: bool,
    /// Files of Nodes that only supply figures for `room`.
    pub node_exports: Vec<PathBuf>,
    /// Those that taintconv.yaml has not confirmed, each with the path that it is about.
    pub guesses: Vec<(Guess, PathBuf)>,
    /// Where its values files lie, or were plainly meant to.
    pub folders_of_values: Vec<PathBuf>,
    /// Some pools of the repository are unread or in no cluster, and may be its own.
    pub may_own_stray_pools: bool,
    /// As far as the entry tells. Its files may give more.
    pub names: ClusterNames,
    /// For an entry of `undecided`, which is no cluster: those that its workloads may be for.
    pub candidates: Vec<String>,
}

/// A file that `taintconv tfvars` makes from the cluster's pools.
#[derive(Clone)]
pub(crate) struct StoredTfvars {
    pub file: PathBuf,
    pub provider: Provider,
    /// The folder of the taintconv.yaml that says so.
    pub repository: PathBuf,
}

impl Member {
    pub fn of(inputs: Inputs) -> Self {
        Self { inputs, ..Self::default() }
    }

    pub fn is_named(&self, pattern: &str) -> bool {
        self.name.iter().chain(&self.candidates).any(|name| matches_glob(pattern, name))
    }

    /// Whether the verdicts on its pods depend on the pools of other entries.
    pub fn depends_on_others(&self) -> bool {
        !self.candidates.is_empty()
            || self.guesses.iter().any(|(guess, _)| guess.tie() != Tie::Stated)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.inputs.items.iter().filter_map(Input::as_path)
    }

    pub fn has_risk(&self, risk: Risk) -> bool {
        self.guesses.iter().any(|(guess, _)| guess.risk() == risk)
    }

    pub fn read(&self, files: &Files) -> Inventory {
        self.read_with_its_names(files).0
    }

    pub fn read_with_its_names(&self, files: &Files) -> (Inventory, ClusterNames) {
        let mut inventory = self.read_under_its_own_names(files);
        let mut names = self.names.clone();
        let of_pools = inventory.pools.iter().flat_map(|pool| &pool.cluster);
        for name in of_pools.chain(inventory.clusters.iter().flat_map(|cluster| &cluster.name)) {
            names.add_name(name);
        }
        if self.name.is_some() {
            // The entry says that these are one cluster, whatever each file calls it.
            inventory.pools.iter_mut().for_each(|pool| pool.cluster = self.name.clone());
            inventory.clusters.iter_mut().for_each(|cluster| cluster.name = self.name.clone());
        }
        (inventory, names)
    }

    /// For the jobs that write the pools out again.
    pub fn read_under_its_own_names(&self, files: &Files) -> Inventory {
        let mut inventory = self.inputs.read_with(files);
        inventory.exit.ignores = self.ignores.clone();
        inventory.exit.cluster = self.name.clone().map(Into::into);
        inventory.stated_room = self.room.clone();
        inventory.listed_releases = self.releases.clone();
        inventory.intent = self.intent.clone();
        // A root may make a cluster whose pools are made elsewhere, or on demand.
        let has_only_the_cluster = inventory.pools.is_empty()
            && !inventory.clusters.is_empty()
            && !self.inputs.only_clusters.is_empty();
        inventory.lacks_pool_files = self.lacks_pool_files || has_only_the_cluster;
        self.add_node_figures(&mut inventory, files);
        self.add_labels(&mut inventory);
        if self.inputs.is_part_of_a_survey {
            doubt_rival_pools(&mut inventory.pools);
        }
        if !self.guesses.is_empty() {
            self.mark_guessed(&mut inventory);
        }
        inventory
    }

    fn add_node_figures(&self, inventory: &mut Inventory, files: &Files) {
        for path in &self.node_exports {
            let export = Inputs::new().path(path).read_with(files);
            inventory.stated_room.learn_from(&export.pools);
            let faults = export.findings_for_reading().into_iter();
            inventory.findings.extend(faults.filter(|finding| finding.rule.stops_the_job()));
        }
    }

    fn add_labels(&self, inventory: &mut Inventory) {
        let mut decoder = Decoder::default();
        for (pattern, labels) in &self.labels {
            let mut pools = inventory
                .pools
                .iter_mut()
                .filter(|pool| matches_glob(&pattern.value, &pool.name))
                .peekable();
            if pools.peek().is_none() {
                let (message, help) =
                    ("no pool of this cluster has this name", "correct it, or remove the entry");
                decoder.reader.refuse(Rule::WrongPool, &pattern.span, message, help);
            }
            for pool in pools {
                decoder.labels(pool, labels);
            }
        }
        inventory.findings.extend(decoder.finish().findings);
    }

    fn mark_guessed(&self, inventory: &mut Inventory) {
        for pod in &mut inventory.workloads {
            pod.tie = self.tie_at(&pod.span);
        }
        for release in &mut inventory.releases {
            let place = release.declared_at.clone().unwrap_or_default();
            release.tie = self.tie_at(&place);
        }
    }

    /// An input may bring along files from anywhere. So a place that lies in none of them is as
    /// unsure as the least sure.
    fn tie_at(&self, place: &Span) -> Tie {
        let tie_of = |input: &Path| {
            let own = self.guesses.iter().filter(|(_, path)| path == input);
            own.map(|(guess, _)| guess.tie()).max().unwrap_or_default()
        };
        let around = self.paths().filter(|input| lies_in(place, input)).map(tie_of).min();
        let tie = around.or_else(|| self.paths().map(tie_of).max()).unwrap_or_default();
        tie.max(self.tie_of_all())
    }

    /// With guessed variables its pools may be other than they seem, for every pod.
    pub fn tie_of_all(&self) -> Tie {
        let is_guessed = self.guesses.iter().any(|(guess, _)| *guess == Guess::RootByVariables);
        if is_guessed { Tie::ByGuess } else { Tie::Stated }
    }
}

/// A cluster has one NodePool of each name. Where the files have several that differ, as the overlays
/// of two stages do, they do not say which.
fn doubt_rival_pools(pools: &mut [Pool]) {
    let mut by_name: HashMap<_, Vec<&mut Pool>> = HashMap::new();
    for pool in pools.iter_mut().filter(|pool| pool.is(Trait::Karpenter)) {
        by_name.entry((pool.name.clone(), pool.destination.clone())).or_default().push(pool);
    }
    for ((name, _), namesakes) in by_name {
        if namesakes.iter().all(|pool| are_alike(pool, namesakes[0])) {
            continue;
        }
        for pool in namesakes {
            let message = format!("several NodePools are named {}, and they differ", quote(&name));
            let remedy = "list the one that this cluster has under its `pools` in taintconv.yaml";
            let gap = Unknown::gap(Cause::Unresolved, message, remedy, &pool.span);
            pool.existence_doubt.get_or_insert(gap);
        }
    }
}

fn are_alike(one: &Pool, other: &Pool) -> bool {
    let taints =
        [one, other].map(|pool| Vec::from_iter(pool.taints.lasting().map(|taint| &taint.value)));
    let labels = [one, other]
        .map(|pool| Vec::from_iter(pool.labels.iter().map(|(key, label)| (key, label.single()))));
    taints[0] == taints[1] && labels[0] == labels[1]
}

fn lies_in(place: &Span, input: &Path) -> bool {
    let file = place.source().and_then(|source| source.path());
    file.is_some_and(|file| below(input, &tidy(file)).is_some())
}
