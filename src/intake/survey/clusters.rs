//! The clusters that a repository's Terraform roots and pool files make.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::contents::{Contents, Holds};
use super::draft::{DraftCluster, DraftPath};
use super::paths::{name_of, parent, stages_in, stem};
use super::places::{Place, PlaceKind, Places};
use super::variable_files::{self, Run};
use crate::base::model::Provider;
use crate::base::system::{parallel, shared_depth};
use crate::intake::guess::Guess;

#[derive(Default)]
pub(super) struct Clusters<'a> {
    pub all: Vec<DraftCluster>,
    /// What is deployed to a cluster that some other place makes.
    pub joiners: Vec<(&'a Place, Holds)>,
    /// The identities of the files that the roots and the joiners read.
    pub opened: HashSet<PathBuf>,
    /// A root that was not understood may make further clusters.
    pub may_be_more: bool,
}

pub(super) fn find(places: &Places) -> Clusters<'_> {
    let mut clusters = Clusters::default();
    let roots: Vec<&Place> = places.of_kind(PlaceKind::Root).collect();
    for (root, runs) in roots.iter().zip(variable_files::runs(&roots, places)) {
        clusters.add_root(root, &runs, places);
    }
    let mut scripts = Vec::new();
    for place in clusters.whole_inputs(places) {
        let contents = places.contents(place);
        match contents.holds {
            Holds::Pools => clusters.add_file(&place.path, contents),
            Holds::PoolsForAny(provider) => scripts.push((place, provider)),
            holds => clusters.joiners.push((place, holds)),
        }
    }
    let of_clouds = clusters.all.len();
    for (script, provider) in scripts {
        let mut of_its_cloud = clusters.all[..of_clouds]
            .iter_mut()
            .filter(|cluster| cluster.provider == Some(provider))
            .peekable();
        if of_its_cloud.peek().is_none() {
            clusters.add_file(&script.path, places.contents(script));
        } else {
            of_its_cloud.for_each(|cluster| {
                cluster.pools.push(DraftPath::new(&script.path, [Guess::ClusterByCloud]))
            });
        }
    }
    name_apart(&mut clusters.all);
    clusters
}

impl<'a> Clusters<'a> {
    fn add_root(&mut self, root: &'a Place, runs: &[Run], places: &Places) {
        let with_variables = parallel::map(runs, |run| places.read(&root.path, &run.files));
        let mut readings: Vec<(Option<&Run>, &Contents)> =
            runs.iter().map(Some).zip(&with_variables).collect();
        let may_run_alone = runs.iter().any(|run| run.replaces_loaded_values);
        if runs.is_empty()
            || (may_run_alone && is_a_further_one(places.contents(root), &with_variables))
        {
            readings.push((None, places.contents(root)));
        }
        let (mut makes_one, mut joins_with) = (false, None);
        for (run, contents) in readings {
            match contents.holds {
                Holds::Pools => {
                    self.add_reading(&root.path, run, contents);
                    makes_one = true;
                }
                Holds::Values | Holds::Nothing => {
                    self.may_be_more |= contents.may_hide_pools();
                    continue;
                }
                holds => joins_with = Some(holds),
            }
            self.opened.extend(contents.opened.iter().cloned());
        }
        if let Some(holds) = joins_with
            && !makes_one
        {
            self.joiners.push((root, holds));
        }
    }

    fn add_reading(&mut self, root: &Path, run: Option<&Run>, contents: &Contents) {
        for cluster in of_each_name(root, contents) {
            // A root that only adds pools to a cluster names it.
            let is_it = |other: &&mut DraftCluster| {
                cluster.own_name.is_some()
                    && other.may_be(&cluster)
                    && other.var_files.is_empty()
                    && !(other.is_declared && cluster.is_declared)
            };
            if run.is_none()
                && let Some(same) = self.all.iter_mut().find(is_it)
            {
                same.absorb(cluster);
                continue;
            }
            let of_variables =
                run.filter(|_| !cluster.is_one_of_several).map(|run| run.name.clone());
            self.all.push(DraftCluster {
                name: of_variables.or(cluster.own_name.clone()).unwrap_or_else(|| name_of(root)),
                var_files: run.map(|run| entries_of(run, root)).unwrap_or_default(),
                ..cluster
            });
        }
    }

    /// Files are of one cluster if they name the same, or name none and share a folder.
    fn add_file(&mut self, path: &Path, contents: &Contents) {
        for mut cluster in of_each_name(path, contents) {
            let is_beside = |entry: &DraftPath| parent(&entry.path) == parent(path);
            let is_it = |other: &&mut DraftCluster| {
                other.may_be(&cluster)
                    && (other.own_name.is_some() || other.pools.iter().any(is_beside))
            };
            if let Some(same) = self.all.iter_mut().find(is_it) {
                if cluster.own_name.is_none() {
                    cluster.pools[0].guesses.push(Guess::ClusterByFolder);
                }
                same.absorb(cluster);
            } else {
                let name = cluster.own_name.clone().unwrap_or_else(|| name_of(parent(path)));
                self.all.push(DraftCluster { name, ..cluster });
            }
        }
    }

    /// The files with pools or pods that no root and no other such file brings along, in the order
    /// of their paths.
    fn whole_inputs(&mut self, places: &'a Places) -> Vec<&'a Place> {
        let is_open = |place: &&Place| {
            matches!(place.kind, PlaceKind::Input | PlaceKind::BesideAnOverlay)
                && !places.is_among(place, &self.opened)
        };
        let mut inputs: Vec<&Place> = places.all.iter().filter(is_open).collect();
        let sizes = parallel::map(&inputs, |place| places.contents(place).opened.len());
        let mut by_size: Vec<(usize, &Place)> = sizes.into_iter().zip(inputs.drain(..)).collect();
        // A file that brings another along opens all that the other does.
        by_size.sort_by_key(|(size, _)| std::cmp::Reverse(*size));
        for (_, place) in by_size {
            let contents = places.contents(place);
            if contents.holds.is_an_input() && !places.is_among(place, &self.opened) {
                self.opened.extend(contents.opened.iter().cloned());
                inputs.push(place);
            }
        }
        inputs.sort_by_key(|place| &place.path);
        inputs
    }
}

/// Whether a reading of a root makes a cluster that none of the `others` does.
fn is_a_further_one(reading: &Contents, others: &[Contents]) -> bool {
    !reading.cluster_names.is_empty()
        && others.iter().all(|other| other.cluster_names.is_disjoint(&reading.cluster_names))
}

fn entries_of(run: &Run, root: &Path) -> Vec<DraftPath> {
    let as_entry = |file: &&Path| {
        let of_root = (!file.starts_with(root)).then_some(Guess::RootByVariables);
        let of_layers = (run.files.len() > 1).then_some(Guess::LayersByName);
        DraftPath::new(file, of_root.into_iter().chain(of_layers))
    };
    run.files.iter().map(as_entry).collect()
}

impl DraftCluster {
    /// One name is two clusters if they are on two clouds or of two stages, or if both make the
    /// cluster with the same pool.
    fn may_be(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|cluster| stages_in(&cluster.pools[0].path));
        let are_of_two_stages = !own.is_empty() && !others.is_empty() && own.is_disjoint(&others);
        let are_rivals = self.is_declared
            && other.is_declared
            && !self.pool_names.is_disjoint(&other.pool_names);
        self.own_name == other.own_name
            && Provider::may_be_one_cloud(self.provider, other.provider)
            && !are_of_two_stages
            && !are_rivals
    }

    fn absorb(&mut self, other: Self) {
        self.pools.extend(other.pools);
        self.pool_names.extend(other.pool_names);
        self.is_declared |= other.is_declared;
        self.is_one_of_several |= other.is_one_of_several;
        self.provider = self.provider.or(other.provider);
    }
}

/// A cluster for each name in one source, or one with none.
fn of_each_name(source: &Path, contents: &Contents) -> Vec<DraftCluster> {
    let named = |own_name: Option<String>| DraftCluster {
        own_name,
        is_one_of_several: contents.cluster_names.len() > 1 || contents.pool_names.is_empty(),
        is_declared: contents.declares_a_cluster,
        provider: contents.provider,
        pool_names: contents.pool_names.clone(),
        pools: vec![DraftPath::new(source, [])],
        ..DraftCluster::default()
    };
    if contents.cluster_names.is_empty() {
        return vec![named(None)];
    }
    contents.cluster_names.iter().cloned().map(Some).map(named).collect()
}

/// Clusters of one name get the first part of their paths that differs.
fn name_apart(clusters: &mut [DraftCluster]) {
    let source =
        |cluster: &DraftCluster| cluster.var_files.last().unwrap_or(&cluster.pools[0]).path.clone();
    let known: Vec<(String, PathBuf)> =
        clusters.iter().map(|cluster| (cluster.name.clone(), source(cluster))).collect();
    let mut taken = BTreeSet::new();
    for (index, (cluster, (name, own))) in clusters.iter_mut().zip(&known).enumerate() {
        let namesakes = known.iter().filter(|(other, path)| other == name && path != own);
        let depth = namesakes.map(|(_, path)| shared_depth(own, path)).max();
        if let Some(part) = depth.and_then(|depth| own.iter().nth(depth)) {
            cluster.name = format!("{}-{name}", stem(part.as_ref()));
        }
        if !taken.insert(cluster.name.clone()) {
            cluster.name = format!("{}-{}", cluster.name, index + 1);
        }
    }
}
