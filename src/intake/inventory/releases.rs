//! The Helm releases that a job reads beside its inputs.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::Inventory;
use crate::base::findings::{Concern, Unread, has_error};
use crate::base::source::{Source, Span};
use crate::base::system::parallel;
use crate::helm::{Chart, HelmRelease, Release};
use crate::languages::read::Files;

/// Up to this many releases, starting a thread costs more than it saves.
const MOST_ON_ONE_THREAD: usize = 8;

/// One cluster's releases, kept from one check to the next for as long as their files stay the same.
#[derive(Debug, Default)]
pub(crate) struct KeptReleases(Mutex<HashMap<String, Arc<Kept>>>);

#[derive(Debug)]
struct Kept {
    release: Release,
    sources: Vec<Arc<Source>>,
}

/// Releases, and the files that they were read from.
pub(crate) struct Releases {
    /// Each with its name.
    pub all: Vec<(Option<String>, Release)>,
    files: HashSet<PathBuf>,
}

impl Inventory {
    /// `expected` is the chart to take where none is named.
    pub(crate) fn releases(&self, specs: &[HelmRelease], expected: Option<Chart>) -> Releases {
        let files = self.files.for_new_job();
        let load = |spec: &HelmRelease| (spec.name.clone(), self.release(spec, expected, &files));
        let all = if specs.len() > MOST_ON_ONE_THREAD {
            parallel::for_each(specs, &|_| (), load)
        } else {
            specs.iter().map(load).collect()
        };
        files.opened().iter().for_each(|source| self.files.count_as_opened(source));
        Releases { all, files: files.opened_paths() }
    }

    fn release(&self, spec: &HelmRelease, expected: Option<Chart>, files: &Files) -> Release {
        let load =
            |files: &Files| Release::load(spec, expected, files, &self.jsonnet, self.kube_version);
        let Some(kept) = self.kept_releases.as_ref().filter(|_| spec.found.is_none()) else {
            return load(files);
        };
        let lock = || kept.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = format!("{spec:?}");
        let is_unchanged = |source: &Arc<Source>| {
            source.path().is_some_and(|path| {
                files.referenced(path).is_ok_and(|now| Arc::ptr_eq(&now, source))
            })
        };
        let known = lock().get(&key).cloned();
        if let Some(known) = known.filter(|known| known.sources.iter().all(is_unchanged)) {
            return known.release.clone();
        }
        let own = files.for_new_job();
        let (release, sources) = (load(&own), own.opened());
        sources.iter().for_each(|source| files.count_as_opened(source));
        // An unreadable file is not among the sources, so nothing would show that it has been mended.
        if !has_error(&release.findings) {
            lock().insert(key, Arc::new(Kept { release: release.clone(), sources }));
        }
        release
    }

    /// Those of `specs`, then those that the inputs declare.
    pub(crate) fn with_its_own_releases(&self, specs: &[HelmRelease]) -> Releases {
        self.releases(&[specs, &self.releases].concat(), None)
    }

    /// What is unread in the inputs and in the releases together. A file that a search could not
    /// use may be a release's own.
    pub(crate) fn unread_with(&self, releases: &Releases, least: Concern) -> Vec<Unread> {
        let mut unread = self.unread.clone();
        for file in &self.values_files {
            let kind = "Helm values that are part of no release";
            unread.push(Unread::new(
                Concern::Pods,
                kind,
                file,
                "pass them with -f, or list them in taintconv.yaml",
            ));
        }
        unread.retain(|place| !self.is_of(releases, &place.span));
        for (_, release) in &releases.all {
            let is_rendered =
                release.wrapper_name().is_some_and(|name| self.rendered_charts.contains(name));
            if !is_rendered {
                unread.extend(release.unread());
            }
        }
        unread.retain(|place| place.concern <= least);
        unread
    }

    pub(crate) fn is_of(&self, releases: &Releases, place: &Span) -> bool {
        let path = place.source().and_then(|source| source.path());
        !releases.files.is_empty()
            && path.is_some_and(|path| releases.files.contains(&self.files.identity(path)))
    }
}
