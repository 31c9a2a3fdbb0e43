//! Everything that the survey takes on less than proof: each guess by its name, and the words that
//! it goes by.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use crate::base::findings::wording::{count, list};
use crate::base::findings::{Finding, Rule};
use crate::base::model::Tie;
use crate::base::source::{Cause, Gap, Span, Unknown};
use crate::base::system::shown;

/// Names of folders and files that are not deployed.
pub(super) const FIXTURES: [&str; 16] = [
    "test",
    "tests",
    "testdata",
    "fixtures",
    "e2e",
    "example",
    "examples",
    "sample",
    "samples",
    "docs",
    "vendor",
    "node_modules",
    "archive",
    "archived",
    "deprecated",
    "disabled",
];
/// Beside one of these, `test` is a stage too, and no fixture.
pub(super) const STAGES: [&str; 3] = ["prod", "staging", "dev"];
/// These are stages too, where a path is not taken for a fixture.
pub(super) const RARER_STAGES: [&str; 3] = ["test", "uat", "sandbox"];
/// Fixtures' names that are also those of services, and the folders in which they are that.
pub(super) const ALSO_SERVICES: [&str; 2] = ["docs", "archive"];
pub(super) const SERVICE_FOLDERS: [&str; 6] =
    ["apps", "applications", "services", "base", "k8s", "manifests"];
/// Other spellings of the stages.
pub(super) const STAGE_SPELLINGS: [(&str, &str); 5] = [
    ("production", "prod"),
    ("prd", "prod"),
    ("stage", "staging"),
    ("stg", "staging"),
    ("development", "dev"),
];
/// Names of folders and files that are filled in before they are deployed.
pub(super) const TEMPLATES: [&str; 2] = ["template", "templates"];
/// The folder of Terraform modules that are only ever called.
pub(super) const LIBRARY: &str = "modules";
/// The folders that have a folder for each cluster, as Flux and Argo CD lay repositories out.
pub(super) const FLEETS: [&str; 2] = ["clusters", "cluster"];
/// Words in the names of files and folders that their neighbours build on.
pub(super) const BASES: [&str; 6] = ["common", "base", "shared", "default", "defaults", "global"];
/// Words that name no one release among several.
pub(super) const GENERAL_NAMES: [&str; 6] = ["values", "config", "hub", "jhub", "dask", "main"];
/// Words in a path that mark a file as Helm's values.
pub(super) const VALUES: [&str; 3] = ["values", "helm", "chart"];
/// Folders that do not name the release whose values they hold.
pub(super) const PLAIN_FOLDERS: [&str; 6] =
    ["config", "values", "helm", "env", "envs", "environments"];
/// Words in a path that tell no cluster from another.
pub(super) const PLAIN_WORDS: [&str; 8] =
    ["cluster", "clusters", "k8s", "terraform", "infra", "config", "values", "pools"];
/// Keys whose value is the name of a cluster.
pub(super) const REFERENCES: [&str; 5] =
    ["cluster", "karpenter.sh/discovery", "clusterName", "cluster_name", "aws:eks:cluster-name"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Guess {
    ClusterByName,
    ClusterByRoot,
    ClusterByFolder,
    ClusterByWord,
    ClusterByCloud,
    OnlyCluster,
    NoOtherPools,
    RootByVariables,
    LayersByName,
    SeparateRelease,
    ChartByKeys,
    ChartValues,
    ChartAlone,
    Deployed,
    Candidate,
    KnownCluster,
}

/// What may be so if a guess is wrong. No pod is called stranded that this could save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Risk {
    /// The files leave no other reading, so the verdicts stand.
    Slight,
    /// The path names its cluster. Only a pod that selects a pool of another belies that.
    PoolOfAnother,
    AnotherCluster,
    MorePools,
    NotDeployed,
}

/// Each guess, its name in taintconv.yaml, and what it takes to be so. The names are stored in
/// users' files.
pub(crate) const GUESSES: [(Guess, &str, &str); 16] = [
    (Guess::ClusterByName, "cluster-by-name", "the cluster, by its name in the path"),
    (Guess::ClusterByRoot, "cluster-by-root", "the cluster, by the Terraform root around the file"),
    (Guess::ClusterByFolder, "cluster-by-folder", "the cluster, by the pools beside the file"),
    (Guess::ClusterByWord, "cluster-by-word", "the cluster, by a word in the path"),
    (Guess::ClusterByCloud, "cluster-by-cloud", "the cluster of a script, by its cloud"),
    (Guess::OnlyCluster, "only-cluster", "that a file of another stage is for the only cluster"),
    (Guess::NoOtherPools, "no-other-pools", "that the cluster has only Karpenter's pools"),
    (
        Guess::RootByVariables,
        "root-by-variables",
        "the root of a tfvars file, by the variables that it sets",
    ),
    (
        Guess::LayersByName,
        "layers-by-name",
        "which values or tfvars files go together, by their names",
    ),
    (
        Guess::SeparateRelease,
        "separate-release",
        "that a values file is not passed along with others of its chart",
    ),
    (Guess::ChartByKeys, "chart-by-keys", "the chart, by the keys of the values"),
    (Guess::ChartValues, "chart-values", "that a file is the values of some chart"),
    (Guess::ChartAlone, "chart-alone", "that a chart is installed with no further values"),
    (Guess::Deployed, "deployed", "that a file is deployed as it stands"),
    (Guess::Candidate, "candidate", "the cluster, among those that it may be"),
    (
        Guess::KnownCluster,
        "known-cluster",
        "that a file is for one of the clusters that were found",
    ),
];

impl Guess {
    pub fn named(name: &str) -> Option<Self> {
        GUESSES.iter().find(|(_, own, _)| *own == name).map(|(guess, ..)| *guess)
    }

    pub fn name(self) -> &'static str {
        GUESSES[self as usize].1
    }

    pub fn claim(self) -> &'static str {
        GUESSES[self as usize].2
    }

    /// Why what stands at `path` may not be deployed, if that is this guess's risk.
    pub fn doubt_at(self, path: &Path) -> Option<Gap> {
        let (message, place) =
            (format!("it is only a guess {}", self.claim()), Span::file_named(&shown(path)));
        (self.risk() == Risk::NotDeployed)
            .then(|| Unknown::gap(Cause::Unresolved, message, CONFIRM, &place))
    }

    pub fn tie(self) -> Tie {
        match self.risk() {
            Risk::PoolOfAnother => Tie::ByName,
            Risk::AnotherCluster => Tie::ByGuess,
            Risk::Slight | Risk::MorePools | Risk::NotDeployed => Tie::Stated,
        }
    }

    pub fn risk(self) -> Risk {
        match self {
            Self::ClusterByName | Self::ClusterByRoot => Risk::PoolOfAnother,
            Self::ClusterByFolder
            | Self::ClusterByWord
            | Self::Candidate
            | Self::RootByVariables => Risk::AnotherCluster,
            Self::NoOtherPools => Risk::MorePools,
            Self::OnlyCluster
            | Self::KnownCluster
            | Self::SeparateRelease
            | Self::ChartValues
            | Self::ChartAlone
            | Self::Deployed => Risk::NotDeployed,
            Self::ClusterByCloud | Self::LayersByName | Self::ChartByKeys => Risk::Slight,
        }
    }
}

const CONFIRM: &str = "if the guess is right, list the path under `confirm` in taintconv.yaml; if not, correct it there";

/// One finding for each kind of guess, so that a big repository gets a few.
pub(super) fn findings<'a>(all: impl Iterator<Item = &'a (Guess, PathBuf)>) -> Vec<Finding> {
    let mut by_kind: IndexMap<Guess, Vec<String>> = IndexMap::new();
    for (guess, path) in all {
        by_kind.entry(*guess).or_default().push(shown(path));
    }
    let mut findings = Vec::new();
    for (guess, mut paths) in by_kind {
        paths.sort();
        paths.dedup();
        let message = format!(
            "guessed {}, at {}: {}",
            guess.claim(),
            count(paths.len(), "place"),
            list(&paths)
        );
        let finding = Finding::new(Rule::Guess, &Span::file_named(&paths[0]), message)
            .with_help(CONFIRM)
            .with_help("`taintconv init -o -` shows all the clusters, releases and guesses");
        findings.push(Finding { is_verdict: true, ..finding });
    }
    findings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_guess_has_its_own_row() {
        for (guess, name, _) in GUESSES {
            assert_eq!((guess.name(), Guess::named(name)), (name, Some(guess)));
        }
    }
}
