//! Reads and parses each file once, however many clusters and releases share it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::hcl::{self, Body};
use super::{JsonnetOptions, Parsed, ReadError};
use crate::findings::Finding;
use crate::source::Source;

/// Safe to share between threads.
#[derive(Default)]
pub(crate) struct Files {
    sources: Memo<Result<Arc<Source>, Finding>>,
    parsed: Memo<Result<Parsed, ReadError>>,
    bodies: Memo<Result<Arc<Body>, Finding>>,
}

impl Files {
    /// A file that the user named. `-` is standard input.
    pub fn source(&self, path: &Path) -> Result<Arc<Source>, Finding> {
        self.sources.get(path, || Ok(if path == Path::new("-") { Source::stdin() } else { Source::open(path) }?))
    }

    /// A file that was found, or that another file refers to.
    pub fn referenced(&self, path: &Path) -> Result<Arc<Source>, Finding> {
        self.sources.get(path, || Ok(Source::open_regular(path)?))
    }

    /// Every file that has been read so far, in path order.
    pub fn sources(&self) -> Vec<Arc<Source>> {
        let cells = self.sources.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut sources: Vec<Arc<Source>> = cells.values().filter_map(|cell| cell.get()?.clone().ok()).collect();
        sources.sort_by(|a, b| a.name.cmp(&b.name));
        sources
    }

    /// After files were edited. Standard input and pipes cannot be read twice, so they stay.
    pub fn forget_all_but_streams(self) -> Self {
        let mut cells = self.sources.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        cells.retain(|path, _| !path.is_file());
        Self { sources: Memo(Mutex::new(cells)), ..Self::default() }
    }

    /// Like [`Self::parse`], but Jsonnet is evaluated.
    pub fn evaluate(&self, source: &Arc<Source>, options: &JsonnetOptions) -> Result<Parsed, ReadError> {
        if source.has_suffix(".jsonnet") || source.has_suffix(".libsonnet") {
            return super::jsonnet::evaluate(source, options, self);
        }
        self.parse(source)
    }

    pub fn parse_hcl(&self, source: &Arc<Source>) -> Result<Arc<Body>, Finding> {
        let parse = || hcl::parse(source).map(Arc::new);
        source.path().map_or_else(parse, |path| self.bodies.get(path, parse))
    }

    pub fn parse(&self, source: &Arc<Source>) -> Result<Parsed, ReadError> {
        match source.path() {
            Some(path) => self.parsed.get(path, || super::parse(source)),
            None => super::parse(source),
        }
    }
}

struct Memo<T>(Mutex<HashMap<PathBuf, Arc<OnceLock<T>>>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Memo<T> {
    fn get(&self, path: &Path, make: impl FnOnce() -> T) -> T {
        // The lock is let go before `make` runs, so different files are read side by side.
        let cell = self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(path.to_owned()).or_default().clone();
        cell.get_or_init(make).clone()
    }
}
