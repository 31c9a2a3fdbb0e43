//! The Helm releases that a job reads beside its inputs.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Inventory;
use crate::base::findings::Ledger;
use crate::base::source::Span;
use crate::base::system::parallel;
use crate::helm::{Chart, HelmRelease, Release};
use crate::intake::unread;
use crate::languages::read::Files;

/// Up to this many releases, starting a thread costs more than it saves.
const MOST_ON_ONE_THREAD: usize = 8;

/// The releases of one cluster, by their position, from one check to the next.
#[derive(Debug, Default)]
pub(crate) struct KeptReleases(Mutex<HashMap<usize, Arc<Kept>>>);

#[derive(Debug)]
struct Kept {
    release: Release,
    /// What it was read from.
    files: Files,
}

impl KeptReleases {
    /// Drops those that rest on the file with this identity.
    pub fn forget(&self, file: &Path) {
        self.all().retain(|_, kept| kept.files.look_at(file).is_none());
    }

    /// Drops those that the cluster's inputs declare. They come after the `listed` ones of its entry.
    pub fn forget_declared(&self, listed: usize) {
        self.all().retain(|position, _| *position < listed);
    }

    fn all(&self) -> MutexGuard<'_, HashMap<usize, Arc<Kept>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Releases, and the files that they were read from.
pub(crate) struct Releases {
    /// Each with its name.
    pub all: Vec<(Option<String>, Release)>,
    files: HashSet<PathBuf>,
}

impl Releases {
    /// Has Helm render each chart that is a folder.
    pub fn render(&mut self, files: &Files) {
        self.all = parallel::consume(std::mem::take(&mut self.all), |(name, mut release)| {
            release.render(files);
            (name, release)
        });
    }
}

impl Inventory {
    /// `expected` is the chart to take where none is named.
    pub(crate) fn releases(&self, specs: &[HelmRelease], expected: Option<Chart>) -> Releases {
        let files = self.files.for_new_job();
        let specs: Vec<(usize, &HelmRelease)> = specs.iter().enumerate().collect();
        let load = |(position, spec): &(usize, &HelmRelease)| {
            // Whatever ran out of budget has told of it.
            files.budget().check().ok()?;
            let mut release = self.release(*position, spec, expected, &files);
            release.trust_ignored_layers(|place| {
                self.exit.pass(Vec::new(), vec![place.clone()]).open_unread().count() == 0
            });
            Some((spec.name.clone(), release))
        };
        let loaded: Vec<_> = if specs.len() > MOST_ON_ONE_THREAD {
            parallel::map(&specs, load)
        } else {
            specs.iter().map(load).collect()
        };
        self.files.add_opened_by(&files);
        Releases { all: loaded.into_iter().flatten().collect(), files: files.used_paths() }
    }

    fn release(
        &self,
        position: usize,
        spec: &HelmRelease,
        expected: Option<Chart>,
        files: &Files,
    ) -> Release {
        let load =
            |files: &Files| Release::load(spec, expected, files, &self.jsonnet, self.kube_version);
        let Some(kept_releases) = &self.kept_releases else { return load(files) };
        let known = kept_releases.all().get(&position).cloned();
        let kept = known.unwrap_or_else(|| {
            let files = files.traced();
            let kept = Arc::new(Kept { release: load(&files), files });
            kept_releases.all().insert(position, kept.clone());
            kept
        });
        files.add_opened_by(&kept.files);
        kept.release.clone()
    }

    /// Those of `specs`, then those that the inputs declare.
    pub(crate) fn with_its_own_releases(&self, specs: &[HelmRelease]) -> Releases {
        self.releases(&[specs, &self.releases].concat(), None)
    }

    /// The ledger of the inputs and of the releases together. A file that a search could not use may
    /// be a release's own.
    pub(crate) fn ledger_with(&self, releases: &Releases) -> Ledger {
        let mut ledger = self.ledger.clone();
        for sign in self.ledger.signs().iter().filter(|sign| self.is_of(releases, &sign.span)) {
            ledger.count_as_judged(&sign.span);
        }
        for (_, release) in &releases.all {
            if !release.wrapper_name().is_some_and(|name| self.rendered_charts.contains(name)) {
                ledger.add_gaps(release.unread());
            }
            let values = release.layers.iter().filter(|layer| layer.is_users());
            if release.has_read_its_pools() {
                values.for_each(|layer| ledger.count_as_judged(&layer.values.span));
            } else if release.parts.is_empty() {
                ledger.add_gaps(values.filter_map(|layer| unread::of_its_pools(&layer.values)));
            }
            ledger.rule_out(release.ruled_out().iter().cloned());
        }
        ledger
    }

    pub(crate) fn is_of(&self, releases: &Releases, place: &Span) -> bool {
        let path = place.source().and_then(|source| source.path());
        !releases.files.is_empty()
            && path.is_some_and(|path| releases.files.contains(&self.files.identity(path)))
    }
}
