//! Which cluster a file is for: by what it refers to, and failing that by its path.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::survey::Survey;
use super::{Cluster, best, shared_depth, stem};
use crate::base::findings::wording::squash;
use crate::base::source::Value;
use crate::languages::read::Files;

/// Keys whose value is the name of a cluster.
const REFERENCES: [&str; 5] =
    ["cluster", "karpenter.sh/discovery", "clusterName", "cluster_name", "aws:eks:cluster-name"];

struct Known {
    /// What the files call it.
    own_name: Option<String>,
    /// Its names, squashed.
    names: BTreeSet<String>,
    /// The words of those names, and of the paths of its sources, that no other cluster has.
    words: BTreeSet<String>,
    sources: Vec<PathBuf>,
}

pub(super) struct Owners {
    clusters: Vec<Known>,
    /// A root that was not understood may make further ones.
    may_be_more: bool,
    files: Files,
    /// Karpenter's node classes by name, each with a cluster that it refers to.
    node_classes: Vec<(String, String)>,
}

/// The position of a cluster, and the reason if it is a guess.
type Owner = (usize, Option<&'static str>);

impl Owners {
    pub fn new(clusters: &[Cluster], survey: &Survey) -> Self {
        let known = |cluster: &Cluster| {
            let sources: Vec<PathBuf> = cluster
                .pools
                .iter()
                .chain(&cluster.var_files)
                .map(|entry| entry.value.clone())
                .collect();
            let names = || cluster.own_name.iter().chain([&cluster.name]);
            let own_parts = sources.iter().map(|path| stem(path));
            let words =
                names().cloned().chain(own_parts).flat_map(|name| words_of(&name)).collect();
            Known {
                own_name: cluster.own_name.clone(),
                names: names().map(|name| squash(name)).collect(),
                words,
                sources,
            }
        };
        let mut clusters: Vec<Known> = clusters.iter().map(known).collect();
        let all: Vec<String> = clusters.iter().flat_map(|cluster| cluster.words.clone()).collect();
        for cluster in &mut clusters {
            cluster.words.retain(|word| all.iter().filter(|other| *other == word).count() == 1);
        }
        let mut owners = Self {
            clusters,
            may_be_more: !survey.unread_in_roots.is_empty(),
            files: survey.system.clone(),
            node_classes: Vec::new(),
        };
        for file in survey.files.iter().filter(|_| owners.clusters.len() > 1 || owners.may_be_more)
        {
            for class in survey.system.documents_at(&file.path).iter().filter(|object| {
                object.str_at("kind").is_some_and(|kind| kind.ends_with("NodeClass"))
            }) {
                let name = class.str_at("metadata.name").unwrap_or_default();
                owners.node_classes.extend(
                    references(class).into_iter().map(|cluster| (name.to_owned(), cluster)),
                );
            }
        }
        owners
    }

    pub fn of(&self, path: &Path) -> Option<Owner> {
        if self.clusters.len() == 1 && !self.may_be_more {
            return Some((0, None));
        }
        let only = |found: Vec<usize>| if let [only] = found[..] { Some(only) } else { None };
        let those = |test: &dyn Fn(&Known) -> bool| {
            (0..self.clusters.len())
                .filter(|&index| test(&self.clusters[index]))
                .collect::<Vec<_>>()
        };
        let referred = self.referred_to(path);
        if let Some(index) = only(those(&|cluster| {
            cluster.own_name.as_ref().is_some_and(|name| referred.contains(name))
        })) {
            return Some((index, None));
        }
        let is_around = |source: &PathBuf| path.starts_with(source) && source.iter().count() > 1;
        if let Some(index) = only(those(&|cluster| cluster.sources.iter().any(is_around))) {
            return Some((index, Some("the cluster, by the root around it")));
        }
        // The part nearest the top decides: clusters/east/prod.yaml is east's, whatever `prod` is.
        let parts: Vec<String> = path.iter().map(|part| stem(part.as_ref())).collect();
        let by_name = parts
            .iter()
            .find_map(|part| only(those(&|cluster| cluster.names.contains(&squash(part)))));
        let by_folder = || {
            let depth = |index: &usize| {
                self.clusters[*index].sources.iter().map(|source| shared_depth(source, path)).max()
            };
            let is_beside = |index: &usize| {
                self.clusters[*index].sources.iter().any(|source| {
                    path.starts_with(source.parent().unwrap_or(source)) && source.iter().count() > 2
                })
            };
            only(best(0..self.clusters.len(), depth)).filter(is_beside)
        };
        let by_word = || {
            let shares = |cluster: &Known, part: &String| {
                words_of(part).iter().all(|word| cluster.words.contains(word))
                    && !words_of(part).is_empty()
            };
            parts.iter().find_map(|part| only(those(&|cluster| shares(cluster, part))))
        };
        let named = by_name.map(|index| (index, Some("the cluster, by the path")));
        named
            .or_else(|| Some((by_folder()?, Some("the cluster, by the pools beside it"))))
            .or_else(|| Some((by_word()?, Some("the cluster, by a word in the path"))))
    }

    fn referred_to(&self, path: &Path) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for document in self.files.documents_at(path) {
            names.extend(references(&document));
            let class = document.str_at("spec.template.spec.nodeClassRef.name");
            names.extend(
                self.node_classes
                    .iter()
                    .filter(|(name, _)| Some(name.as_str()) == class)
                    .map(|(_, cluster)| cluster.clone()),
            );
        }
        names
    }
}

/// The names of clusters in a document. Argo CD has one under `destination`.
fn references(value: &Value) -> Vec<String> {
    let own = REFERENCES
        .iter()
        .filter_map(|key| value.entry(key)?.value.as_str())
        .chain(value.str_at("destination.name"));
    own.map(str::to_owned).chain(value.children().flat_map(references)).collect()
}

/// The usual short and long names of a stage are one word.
fn words_of(name: &str) -> Vec<String> {
    let same = |word: &str| match word {
        "production" | "prd" => "prod".to_owned(),
        "stage" | "stg" => "staging".to_owned(),
        "development" => "dev".to_owned(),
        other => other.to_owned(),
    };
    let is_telling = |word: &&str| {
        word.len() > 2
            && !["cluster", "clusters", "k8s", "terraform", "infra", "config", "values", "pools"]
                .contains(word)
    };
    name.to_ascii_lowercase()
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(is_telling)
        .map(same)
        .collect()
}
