//! The clusters that a repository's Terraform roots and pool files make.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::survey::{Holds, Survey};
use super::{Cluster, Entry, best, shared_depth, stem};
use crate::base::findings::Concern;
use crate::base::model::Pool;
use crate::base::system::folder_of;
use crate::intake::inventory::{Inputs, Inventory, terraform::roots};
use crate::languages::terraform::{declared_variables, is_loaded_unasked, is_unit_file};

/// Also gives the sources that belong to some other's cluster, each with whether it holds pools.
pub(super) fn find(survey: &mut Survey) -> (Vec<Cluster>, Vec<(PathBuf, bool)>) {
    let (mut clusters, mut joiners) = (Vec::new(), Vec::new());
    let mut roots = roots(survey.modules.clone(), &survey.system);
    // A module that nothing calls is a library.
    if !roots.iter().all(|root| is_in_a_library(root)) {
        roots.retain(|root| !is_in_a_library(root));
    }
    for (root, var_files) in roots.iter().zip(variable_files(&roots, survey)) {
        let before = clusters.len();
        let mut holds = Holds::Nothing;
        for var_file in if var_files.is_empty() {
            vec![None]
        } else {
            var_files.into_iter().map(Some).collect()
        } {
            let inventory =
                survey.read(var_file.iter().fold(Inputs::new().path(root), Inputs::var_file));
            holds = Holds::of(&inventory);
            match holds {
                Holds::Pools(_) => add_root(root, var_file, &inventory, survey, &mut clusters),
                Holds::Nothing => {
                    survey.unread_in_roots.extend(inventory.unread_up_to(Concern::Pools));
                    continue;
                }
                _ => {}
            }
            survey.forget(&inventory.files.opened_paths());
        }
        if clusters.len() == before && holds.is_deployed() {
            joiners.push((root.clone(), holds == Holds::AddedPools));
        }
    }
    for file in &survey.files {
        match &file.holds {
            Holds::Pools(name) => add_file(&file.path, name.clone(), survey, &mut clusters),
            Holds::PoolsForAny(provider) => {
                let guess = Some("the cluster, which this script does not name");
                let mut of_its_cloud = clusters
                    .iter_mut()
                    .filter(|cluster| cluster.provider == Some(*provider))
                    .peekable();
                if of_its_cloud.peek().is_some() {
                    of_its_cloud.for_each(|cluster| {
                        cluster.pools.push(Entry { value: file.path.clone(), guess })
                    });
                } else {
                    add_file(&file.path, None, survey, &mut clusters);
                }
            }
            Holds::AddedPools => joiners.push((file.path.clone(), true)),
            _ => {}
        }
    }
    if clusters.is_empty() && joiners.iter().any(|(_, has_pools)| *has_pools) {
        let pools = joiners.extract_if(.., |(_, has_pools)| *has_pools);
        let pools = pools
            .map(|(value, _)| Entry {
                value,
                guess: Some("no file defines the cluster's other pools"),
            })
            .collect();
        clusters.push(Cluster {
            name: super::name_of(&survey.folder, &survey.system),
            pools,
            ..Cluster::default()
        });
    }
    name_apart(&mut clusters);
    (clusters, joiners)
}

fn is_in_a_library(root: &Path) -> bool {
    root.iter().any(|part| part == "modules")
}

/// For each root, the tfvars files that one would name with it. A file belongs to the root that
/// declares the most of its variables, and of those to the nearest.
fn variable_files(roots: &[PathBuf], survey: &Survey) -> Vec<Vec<PathBuf>> {
    let files = &survey.system;
    let declared: Vec<Vec<String>> =
        roots.iter().map(|root| declared_variables(root, files)).collect();
    let mut of_root = vec![Vec::new(); roots.len()];
    for path in survey.variable_files.iter().filter(|path| !is_loaded_unasked(path)) {
        let Some(body) = files.glance(path).ok().and_then(|source| files.parse_hcl(&source).ok())
        else {
            continue;
        };
        let taken = |root: &usize| {
            declared[*root]
                .iter()
                .filter(|name| body.attributes.contains_key(name.as_str()))
                .count()
        };
        let may_be_its = |root: &usize| {
            let is_a_unit = files.files_in(&roots[*root]).iter().any(|path| is_unit_file(path));
            !is_a_unit
                && (taken(root) * 2 > body.attributes.len()
                    || (taken(root) > 0 && path.starts_with(&roots[*root])))
        };
        let candidates = (0..roots.len()).filter(may_be_its);
        for root in best(candidates, |root| {
            (folder_of(path) == roots[*root], taken(root), shared_depth(path, &roots[*root]))
        }) {
            of_root[root].push(path.clone());
        }
    }
    of_root
}

fn add_root(
    root: &Path,
    var_file: Option<PathBuf>,
    inventory: &Inventory,
    survey: &Survey,
    clusters: &mut Vec<Cluster>,
) {
    let declared = inventory.clusters.iter().flat_map(|cluster| &cluster.name);
    let names: BTreeSet<&String> =
        inventory.pools.iter().flat_map(|pool| &pool.cluster).chain(declared).collect();
    let is_one_of_several = names.len() > 1 || inventory.pools.is_empty();
    for own_name in
        if names.is_empty() { vec![None] } else { names.into_iter().cloned().map(Some).collect() }
    {
        let pools = vec![Entry { value: root.to_owned(), guess: None }];
        // A root that only adds pools to a cluster names it.
        let is_it = |other: &&mut Cluster| {
            own_name.is_some() && other.own_name == own_name && other.var_files.is_empty()
        };
        let only_adds = |cluster: &Cluster| {
            inventory.clusters.is_empty() || !declares_a_cluster(cluster, survey)
        };
        if let Some(same) =
            clusters.iter_mut().find(is_it).filter(|same| var_file.is_none() && only_adds(same))
        {
            same.pools.extend(pools);
            continue;
        }
        let of_variables = var_file.as_deref().map(stem).filter(|_| !is_one_of_several);
        let guess = var_file
            .as_ref()
            .is_some_and(|path| !path.starts_with(root))
            .then_some("this root declares its variables");
        clusters.push(Cluster {
            name: of_variables
                .or(own_name.clone())
                .unwrap_or_else(|| super::name_of(root, &survey.system)),
            own_name,
            is_one_of_several,
            provider: inventory.pools.iter().find_map(Pool::provider),
            pools,
            var_files: var_file.iter().map(|path| Entry { value: path.clone(), guess }).collect(),
            ..Cluster::default()
        });
    }
}

fn declares_a_cluster(cluster: &Cluster, survey: &Survey) -> bool {
    let inputs =
        cluster.pools.iter().fold(Inputs::new(), |inputs, entry| inputs.path(&entry.value));
    !survey.read(inputs).clusters.is_empty()
}

/// Files are of one cluster if they name the same, or name none and share a folder.
fn add_file(path: &Path, own_name: Option<String>, survey: &Survey, clusters: &mut Vec<Cluster>) {
    let is_it = |other: &&mut Cluster| {
        other.own_name == own_name
            && (own_name.is_some()
                || other.pools.iter().any(|entry| folder_of(&entry.value) == folder_of(path)))
    };
    let entry = Entry { value: path.to_owned(), guess: None };
    match clusters.iter_mut().find(is_it) {
        Some(same) => same.pools.push(Entry {
            guess: own_name.is_none().then_some("it lies beside the other"),
            ..entry
        }),
        None => {
            let name =
                own_name.clone().unwrap_or_else(|| super::name_of(folder_of(path), &survey.system));
            clusters.push(Cluster { name, own_name, pools: vec![entry], ..Cluster::default() });
        }
    }
}

/// Clusters of one name get the first part of their paths that differs.
fn name_apart(clusters: &mut [Cluster]) {
    let source =
        |cluster: &Cluster| cluster.var_files.first().unwrap_or(&cluster.pools[0]).value.clone();
    let known: Vec<(String, PathBuf)> =
        clusters.iter().map(|cluster| (cluster.name.clone(), source(cluster))).collect();
    let mut taken = BTreeSet::new();
    for (index, (cluster, (name, own))) in clusters.iter_mut().zip(&known).enumerate() {
        let namesakes = known.iter().filter(|(other, path)| other == name && path != own);
        if let Some(part) = namesakes
            .map(|(_, path)| shared_depth(own, path))
            .max()
            .and_then(|depth| own.iter().nth(depth))
        {
            cluster.name = format!("{}-{name}", stem(part.as_ref()));
        }
        if !taken.insert(cluster.name.clone()) {
            cluster.name = format!("{}-{}", cluster.name, index + 1);
        }
    }
}
