//! Which cluster a file is for: by what it refers to, and failing that by its path. Where neither
//! tells, it has candidates, and `check` goes by what its pods ask for.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::draft::DraftCluster;
use super::paths::{best, parent, stages_in, stem};
use super::places::{PlaceKind, Places};
use crate::base::findings::wording::squash;
use crate::base::source::Value;
use crate::base::system::{shared_depth, shown};
use crate::intake::cluster_names::words_of;
use crate::intake::guess::{Guess, REFERENCES};

/// Clusters go by their positions. Several are in order, likeliest first.
pub(super) enum Owner {
    /// With how it was guessed, if it was.
    One(usize, Option<Guess>),
    /// There are none if the repository has no cluster.
    OneOf(Vec<usize>),
    /// It may be for none of them: its path names another stage, or a root was not understood.
    PerhapsOneOf(Vec<usize>),
}

/// What may tell one cluster from the others.
struct Marks {
    /// What the files call it.
    own_name: Option<String>,
    /// Its names, squashed.
    names: BTreeSet<String>,
    /// The words of those names, and of the paths of its sources.
    words: BTreeSet<String>,
    sources: Vec<PathBuf>,
    /// Those that its names and its sources have.
    stages: BTreeSet<String>,
}

pub(super) struct Owners<'a> {
    clusters: Vec<Marks>,
    /// How many clusters have each word.
    uses: HashMap<String, usize>,
    /// A root that was not understood may make further clusters.
    may_be_more: bool,
    places: &'a Places,
    /// Karpenter's node classes by name, each with a cluster that it refers to.
    node_classes: Vec<(String, String)>,
}

impl Marks {
    fn of(cluster: &DraftCluster) -> Self {
        let sources: Vec<PathBuf> = cluster
            .pools
            .iter()
            .chain(&cluster.var_files)
            .map(|entry| entry.path.clone())
            .collect();
        let names = || cluster.own_name.iter().chain([&cluster.name]);
        let all_names = names().cloned().chain(sources.iter().map(|path| shown(path)));
        Self {
            own_name: cluster.own_name.clone(),
            names: names().map(|name| squash(name)).collect(),
            words: all_names.flat_map(|name| words_of(&name)).collect(),
            stages: names().flat_map(stages_in).chain(sources.iter().flat_map(stages_in)).collect(),
            sources,
        }
    }

    fn is_of_none_of(&self, stages: &BTreeSet<String>) -> bool {
        !self.stages.is_empty() && !stages.is_empty() && self.stages.is_disjoint(stages)
    }
}

impl<'a> Owners<'a> {
    pub fn new(clusters: &[DraftCluster], may_be_more: bool, places: &'a Places) -> Self {
        let clusters: Vec<Marks> = clusters.iter().map(Marks::of).collect();
        let mut uses: HashMap<String, usize> = HashMap::new();
        for word in clusters.iter().flat_map(|cluster| &cluster.words) {
            *uses.entry(word.clone()).or_default() += 1;
        }
        let mut owners = Self { clusters, uses, may_be_more, places, node_classes: Vec::new() };
        if !owners.has_no_choice() {
            owners.node_classes = node_classes(places);
        }
        owners
    }

    fn has_no_choice(&self) -> bool {
        self.clusters.len() == 1 && !self.may_be_more
    }

    pub fn of(&self, path: &Path) -> Owner {
        let stages = stages_in(path);
        if self.has_no_choice() {
            let is_a_guess =
                self.clusters[0].is_of_none_of(&stages) && self.by_reference(path).is_none();
            return Owner::One(0, is_a_guess.then_some(Guess::OnlyCluster));
        }
        if let Some(index) = self.by_reference(path) {
            return Owner::One(index, None);
        }
        let ways = [
            (Guess::ClusterByRoot, self.by_root(path)),
            (Guess::ClusterByName, self.by_name(path)),
            (Guess::ClusterByFolder, self.by_folder(path)),
            (Guess::ClusterByWord, self.by_stage(&stages)),
        ];
        if let Some((guess, Some(index))) = ways.into_iter().find(|(_, index)| index.is_some()) {
            return Owner::One(index, Some(guess));
        }
        let all = self.likeliest_first(path);
        let mut candidates = all.clone();
        candidates.retain(|&index| !self.clusters[index].is_of_none_of(&stages));
        if candidates.is_empty() && !all.is_empty() {
            Owner::PerhapsOneOf(all)
        } else if self.may_be_more {
            Owner::PerhapsOneOf(candidates)
        } else {
            Owner::OneOf(candidates)
        }
    }

    /// For pools, which select nothing: one part of their path is made of one cluster's words.
    pub fn of_pools(&self, path: &Path) -> Owner {
        let owner = self.of(path);
        let parts = path.iter().map(|part| words_of(&stem(part.as_ref())));
        let has_them_alone = |cluster: &Marks, words: &[String]| {
            words.iter().all(|word| cluster.words.contains(word) && self.uses[word] == 1)
        };
        let mut telling = parts.filter(|words| words.len() > 1);
        match telling.find_map(|words| self.the_only(|cluster| has_them_alone(cluster, &words))) {
            Some(index) if !matches!(owner, Owner::One(..)) => {
                Owner::One(index, Some(Guess::ClusterByWord))
            }
            _ => owner,
        }
    }

    /// By the words that each shares with the path, the rarer the better. Production breaks a tie.
    fn likeliest_first(&self, path: &Path) -> Vec<usize> {
        let words: BTreeSet<String> = words_of(&shown(path)).into_iter().collect();
        let mut all: Vec<usize> = (0..self.clusters.len()).collect();
        all.sort_by_cached_key(|&index| {
            let cluster = &self.clusters[index];
            let shared = cluster.words.intersection(&words);
            let weight: usize = shared.map(|word| self.clusters.len() - self.uses[word]).sum();
            Reverse((weight, cluster.stages.contains("prod"), cluster.stages.is_empty()))
        });
        all
    }

    fn the_only(&self, test: impl Fn(&Marks) -> bool) -> Option<usize> {
        let mut passing = (0..self.clusters.len()).filter(|&index| test(&self.clusters[index]));
        passing.next().filter(|_| passing.next().is_none())
    }

    fn by_reference(&self, path: &Path) -> Option<usize> {
        let mut names = BTreeSet::new();
        for document in self.places.files.documents_at(&self.places.full(path)) {
            names.extend(references(&document));
            let class = document.name_at("spec.template.spec.nodeClassRef.name");
            let of_its_class =
                self.node_classes.iter().filter(|(name, _)| Some(name.as_str()) == class);
            names.extend(of_its_class.map(|(_, cluster)| cluster.clone()));
        }
        self.the_only(|cluster| cluster.own_name.as_ref().is_some_and(|name| names.contains(name)))
    }

    /// A root at the top, or just below it, may be around everything.
    fn by_root(&self, path: &Path) -> Option<usize> {
        self.the_only(|cluster| {
            cluster
                .sources
                .iter()
                .any(|source| path.starts_with(source) && source.iter().count() > 1)
        })
    }

    /// The part nearest the top decides: clusters/east/prod.yaml is east's, whatever `prod` is.
    fn by_name(&self, path: &Path) -> Option<usize> {
        let mut names = path.iter().map(|part| squash(&stem(part.as_ref())));
        names.find_map(|name| self.the_only(|cluster| cluster.names.contains(&name)))
    }

    fn by_folder(&self, path: &Path) -> Option<usize> {
        let sources = |index: usize| self.clusters[index].sources.iter();
        let nearest = best(0..self.clusters.len(), |&index| {
            sources(index).map(|source| shared_depth(source, path)).max()
        });
        let [only] = nearest[..] else { return None };
        sources(only)
            .any(|source| path.starts_with(parent(source)) && source.iter().count() > 2)
            .then_some(only)
    }

    /// Only one cluster is of the path's stage.
    fn by_stage(&self, stages: &BTreeSet<String>) -> Option<usize> {
        self.the_only(|cluster| !cluster.stages.is_disjoint(stages))
    }
}

fn node_classes(places: &Places) -> Vec<(String, String)> {
    let mut classes = Vec::new();
    for place in places.of_kind(PlaceKind::Input) {
        let path = places.full(&place.path);
        if !places.files.referenced(&path).is_ok_and(|source| source.text.contains("NodeClass")) {
            continue;
        }
        for object in places.files.documents_at(&path) {
            if object.kind().is_some_and(|kind| kind.ends_with("NodeClass")) {
                let name = object.name_at("metadata.name").unwrap_or_default();
                classes.extend(
                    references(&object).into_iter().map(|cluster| (name.to_owned(), cluster)),
                );
            }
        }
    }
    classes
}

/// The names of clusters in a document. Argo CD has one under `destination`. A job's own `cluster`
/// holds for its pod alone, and `check` follows that.
fn references(value: &Value) -> Vec<String> {
    if value.at("spec.containers").is_some() && !value.has("kind") {
        return Vec::new();
    }
    let own = REFERENCES.iter().filter_map(|key| value.entry(key)?.value.as_str());
    let own = own.chain(value.name_at("destination.name"));
    own.map(str::to_owned).chain(value.children().flat_map(references)).collect()
}
