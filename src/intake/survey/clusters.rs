//! The clusters that a repository's Terraform roots and pool files make.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::contents::{Contents, Holds};
use super::draft::{DraftCluster, DraftPath};
use super::paths::{best, name_of, parent, stem};
use super::places::{Place, PlaceKind, Places};
use crate::base::system::{parallel, shared_depth};
use crate::intake::guess::Guess;
use crate::languages::terraform::{declared_variables, is_loaded_unasked, is_unit_file};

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
    for (root, var_files) in roots.iter().zip(variable_files(&roots, places)) {
        clusters.add_root(root, &var_files, places);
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
    fn add_root(&mut self, root: &'a Place, var_files: &[&Path], places: &Places) {
        let with_variables =
            parallel::for_each(var_files, &|_| (), |file| places.read(&root.path, Some(file)));
        let mut readings: Vec<(Option<&Path>, &Contents)> =
            var_files.iter().copied().map(Some).zip(&with_variables).collect();
        if readings.is_empty() {
            readings.push((None, places.contents(root)));
        }
        let (mut makes_one, mut joins_with) = (false, None);
        for (var_file, contents) in readings {
            match contents.holds {
                Holds::Pools => {
                    self.add_reading(&root.path, var_file, contents);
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

    fn add_reading(&mut self, root: &Path, var_file: Option<&Path>, contents: &Contents) {
        for cluster in of_each_name(root, contents) {
            // A root that only adds pools to a cluster names it.
            let is_it = |other: &&mut DraftCluster| {
                cluster.own_name.is_some()
                    && other.may_be(&cluster)
                    && other.var_files.is_empty()
                    && !(other.is_declared && cluster.is_declared)
            };
            if var_file.is_none()
                && let Some(same) = self.all.iter_mut().find(is_it)
            {
                same.absorb(cluster);
                continue;
            }
            let of_variables = var_file.filter(|_| !cluster.is_one_of_several).map(stem);
            let as_entry = |file: &Path| {
                DraftPath::new(file, (!file.starts_with(root)).then_some(Guess::RootByVariables))
            };
            self.all.push(DraftCluster {
                name: of_variables.or(cluster.own_name.clone()).unwrap_or_else(|| name_of(root)),
                var_files: Vec::from_iter(var_file.map(as_entry)),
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
        let sizes =
            parallel::for_each(&inputs, &|_| (), |place| places.contents(place).opened.len());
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

impl DraftCluster {
    /// One name on two clouds is two clusters.
    fn may_be(&self, other: &Self) -> bool {
        let clouds = [self, other].map(|cluster| cluster.provider.filter(|own| own.is_a_cloud()));
        self.own_name == other.own_name && !matches!(clouds, [Some(a), Some(b)] if a != b)
    }

    fn absorb(&mut self, other: Self) {
        self.pools.extend(other.pools);
        self.is_declared |= other.is_declared;
        self.is_one_of_several |= other.is_one_of_several;
        self.provider = self.provider.or(other.provider);
    }
}

/// A cluster for each name in one source, or one with none.
fn of_each_name(source: &Path, contents: &Contents) -> Vec<DraftCluster> {
    let named = |own_name: Option<String>| DraftCluster {
        own_name,
        is_one_of_several: contents.cluster_names.len() > 1 || !contents.has_pools,
        is_declared: contents.declares_a_cluster,
        provider: contents.provider,
        pools: vec![DraftPath::new(source, [])],
        ..DraftCluster::default()
    };
    if contents.cluster_names.is_empty() {
        return vec![named(None)];
    }
    contents.cluster_names.iter().cloned().map(Some).map(named).collect()
}

/// For each root, the tfvars files that one would name with it. A file belongs to the root that
/// declares the most of its variables, and of those to the nearest.
fn variable_files<'a>(roots: &[&Place], places: &'a Places) -> Vec<Vec<&'a Path>> {
    let files = &places.files;
    let mut of_root = vec![Vec::new(); roots.len()];
    let mut named = places
        .of_kind(PlaceKind::Variables)
        .filter(|place| !is_loaded_unasked(&place.path))
        .peekable();
    if named.peek().is_none() {
        return of_root;
    }
    let declared_by = |root: &&Place| {
        let folder = places.full(&root.path);
        // Terragrunt says itself which files a unit gets.
        let is_a_unit = files.files_in(&folder).iter().any(|path| is_unit_file(path));
        if is_a_unit { Vec::new() } else { declared_variables(&folder, files) }
    };
    let declared: Vec<Vec<String>> = roots.iter().map(declared_by).collect();
    for Place { path, .. } in named {
        let Some(body) =
            files.glance(&places.full(path)).ok().and_then(|source| files.parse_hcl(&source).ok())
        else {
            continue;
        };
        let taken = |root: usize| {
            declared[root].iter().filter(|name| body.attributes.contains_key(name.as_str())).count()
        };
        let may_be_its = |&root: &usize| {
            taken(root) * 2 > body.attributes.len()
                || (taken(root) > 0 && path.starts_with(&roots[root].path))
        };
        let score = |&root: &usize| {
            (parent(path) == roots[root].path, taken(root), shared_depth(path, &roots[root].path))
        };
        for root in best((0..roots.len()).filter(may_be_its), score) {
            of_root[root].push(path.as_path());
        }
    }
    of_root
}

/// Clusters of one name get the first part of their paths that differs.
fn name_apart(clusters: &mut [DraftCluster]) {
    let source = |cluster: &DraftCluster| {
        cluster.var_files.first().unwrap_or(&cluster.pools[0]).path.clone()
    };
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
