//! Who reads which file, so that a move edits only those of its own cluster.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use crate::intake::inventory::Inputs;
use crate::intake::member::Member;
use crate::jobs::check::{Case, CheckOptions};
use crate::languages::read::Files;
use crate::workspace::{Scope, Workspace};

/// The identities of files.
#[derive(Default)]
pub(super) struct Readers {
    pub anyone: HashSet<PathBuf>,
    pub other_clusters: HashSet<PathBuf>,
}

impl Workspace {
    /// Of all clusters, chosen or not. `own` is the name of the one that moves.
    pub(super) fn readers(
        &self,
        scope: &Scope,
        options: &CheckOptions,
        own: Option<&str>,
    ) -> Readers {
        let mut readers = Readers::default();
        let job = match scope {
            Scope::Fleet(fleet) => {
                readers.anyone.insert(self.files.identity(fleet.path()));
                self.start(fleet.with_all_clusters().into())
            }
            Scope::Inputs(inputs) => {
                readers.other_clusters = self.of_unchosen_clusters(inputs, options);
                self.start(scope.clone())
            }
        };
        let (cases, read) = self.cases(&job, options);
        for ((member, case), files) in job.members.iter().zip(&cases).zip(&read) {
            let opened = files.opened();
            readers
                .anyone
                .extend(opened.iter().filter_map(|each| Some(files.identity(each.path()?))));
            if member.name.iter().chain(&member.candidates).any(|name| Some(name.as_str()) != own) {
                readers.other_clusters.extend(files.used_paths());
                // A pod may have come to that cluster from the files of this one.
                readers.other_clusters.extend(pods_by_file(case, files).into_keys());
            }
        }
        readers
    }

    /// For a Terraform root with several clusters: the files that place more pods than the chosen one has.
    fn of_unchosen_clusters(&self, inputs: &Inputs, options: &CheckOptions) -> HashSet<PathBuf> {
        if inputs.only_clusters.is_empty() {
            return HashSet::new();
        }
        let whole = Inputs { only_clusters: Vec::new(), ..inputs.clone() };
        let [own, mut all] = [inputs.clone(), whole].map(|inputs| {
            let (case, files) = Member::of(inputs).gather(&self.files.with_new_budget(), options);
            pods_by_file(&case, &files)
        });
        all.retain(|file, pods| own.get(file) != Some(pods));
        all.into_keys().collect()
    }
}

/// How many pods each file has a say in.
fn pods_by_file(case: &Case, files: &Files) -> HashMap<PathBuf, usize> {
    let mut counts = HashMap::new();
    for pod in case.deployed() {
        let spec = &pod.workload.spec;
        let tolerations = spec.tolerations.iter().map(|each| &each.span);
        let places = spec.requirements().map(|each| &each.span).chain(tolerations);
        let sources = places.chain([&pod.workload.span]).filter_map(|place| place.source());
        let sources = sources.chain(pod.release.into_iter().flat_map(|release| &release.files));
        for path in sources.filter_map(|source| source.path()).collect::<HashSet<_>>() {
            *counts.entry(files.identity(path)).or_default() += 1;
        }
    }
    counts
}
