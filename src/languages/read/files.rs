//! A job's view of the files. Each is read and parsed once, however many clusters share it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::hcl::{self, Body};
use super::{Parsed, ReadError, yaml};
use crate::base::findings::Finding;
use crate::base::signs::Sign;
use crate::base::source::limits::{CODE_BYTES, FILE_BYTES};
use crate::base::source::{Budget, Document, LoadError, LoadFault, Source, Span, Value};
use crate::base::system::{self, Disk, FileSystem, Listing, PathKind};

/// Cheap to clone, and safe to share between threads.
#[derive(Clone)]
pub(crate) struct Files {
    system: Arc<dyn FileSystem>,
    cache: Arc<Cache>,
    /// What this job has read, by name. The cache may hold the files of earlier jobs too.
    opened: Arc<Mutex<BTreeMap<String, Opened>>>,
    /// The identity of the folder that the job is about, if it has one.
    home: Option<Arc<Path>>,
    budget: Arc<Budget>,
    /// By identity, every file that this job or any part of it has asked for, found or not.
    trace: Option<Arc<Mutex<HashMap<PathBuf, Look>>>>,
}

/// How a job has asked for a file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Look {
    Glance,
    Input,
}

#[derive(Clone)]
struct Opened {
    source: Arc<Source>,
    /// Code has looked something up in it, which judges none of its pods.
    is_only_consulted: bool,
}

#[derive(Default)]
struct Cache {
    sources: Memo<Result<Arc<Source>, LoadError>>,
    /// Nothing, for a moment, if the budget of the job that parsed it ran out.
    parsed: Memo<Option<Result<Parsed<Document>, ReadError>>>,
    bodies: Memo<Result<Arc<Body>, Finding>>,
    listings: Memo<Arc<Listing>>,
    identities: Memo<PathBuf>,
    signs: Memo<Option<Sign<Range<usize>>>>,
    /// What other programs have printed, by a hash of all that they were given.
    outputs: Memo<Result<Arc<str>, String>>,
}

impl Files {
    pub fn new(system: Arc<dyn FileSystem>) -> Self {
        let (cache, opened, budget) = Default::default();
        Self { system, cache, opened, home: None, trace: None, budget }
    }

    /// The same file system, for a result that should not keep all that was read alive.
    pub fn without_cache(&self) -> Self {
        Self::new(self.system.clone())
    }

    /// For the start of a job: earlier ones on the same cache have spent nothing of it.
    pub fn with_new_budget(&self) -> Self {
        Self { budget: Arc::default(), ..self.for_new_job() }
    }

    pub fn budget(&self) -> &Arc<Budget> {
        &self.budget
    }

    /// Shares the cache and the budget, and has opened nothing yet.
    pub fn for_new_job(&self) -> Self {
        Self { opened: Arc::default(), ..self.clone() }
    }

    /// The same, for a job whose result is kept until one of its files changes.
    pub fn traced(&self) -> Self {
        Self { trace: Some(Arc::default()), ..self.for_new_job() }
    }

    /// The same, for one that builds on what `earlier` has read.
    pub fn traced_after(&self, earlier: &Self) -> Self {
        let files = Self { home: earlier.home.clone(), ..self.traced() };
        files.add_opened_by(earlier);
        files
    }

    /// Whether and how a traced job has asked for the file with this identity.
    pub fn look_at(&self, identity: &Path) -> Option<Look> {
        lock(self.trace.as_ref()?).get(identity).copied()
    }

    pub fn looks(&self) -> Vec<(PathBuf, Look)> {
        self.trace.iter().flat_map(|trace| lock(trace).clone()).collect()
    }

    fn note(&self, identity: impl FnOnce() -> PathBuf, look: Look) {
        if let Some(trace) = &self.trace {
            let identity = identity();
            lock(trace).entry(identity).and_modify(|old| *old = look.max(*old)).or_insert(look);
        }
    }

    /// The same files, for a job about the repository in `folder`.
    pub fn within(&self, folder: &Path) -> Self {
        Self { home: Some(self.identity(folder).into()), ..self.clone() }
    }

    /// The identities of the folders around `folder` that may be the top of its repository,
    /// likeliest first: the job's own, git's, and the working directory.
    pub fn tops_of(&self, folder: &Path) -> Vec<PathBuf> {
        let real = self.identity(folder);
        let by_git = system::repository_of(self.system(), folder);
        let working = by_git.is_none().then(|| self.identity(Path::new(".")));
        let all = self.home.as_deref().map(Path::to_owned).into_iter().chain(by_git).chain(working);
        let mut tops: Vec<PathBuf> =
            all.filter(|top| system::below(top, &real).is_some()).collect();
        tops.dedup();
        tops
    }

    /// The top of the repository that holds `folder`: git's, or else the likeliest.
    pub fn top_of(&self, folder: &Path) -> Option<PathBuf> {
        system::repository_of(self.system(), folder)
            .or_else(|| self.tops_of(folder).into_iter().next())
    }

    /// Drops what is known of a file that has changed, come or gone.
    pub fn forget(&self, path: &Path) {
        self.forget_text(path);
        self.cache.listings.forget(|_| true);
        self.cache.identities.forget(|_| true);
    }

    /// The same for a file that is still there, so that no search need be repeated.
    pub fn forget_text(&self, path: &Path) {
        // They differ if a link now leads elsewhere.
        let (was, is) = (self.identity(path), self.system.identity(path));
        let is_changed = |known: &Path| {
            let identity = self.identity(known);
            identity == was || identity == is
        };
        self.cache.sources.forget(is_changed);
        self.cache.parsed.forget(is_changed);
        self.cache.bodies.forget(is_changed);
        self.cache.signs.forget(is_changed);
        if was != is {
            self.cache.identities.forget(|_| true);
        }
    }

    /// Every path that any job has asked for, whether or not it was there.
    pub fn known_paths(&self) -> Vec<PathBuf> {
        lock(&self.cache.sources.0).keys().cloned().collect()
    }

    /// Standard input and pipes can be read only once, so `other` gets what they held.
    pub fn share_streams_with(&self, other: &Self) {
        for (path, cell) in
            lock(&self.cache.sources.0).iter().filter(|(path, _)| !self.is_file(path))
        {
            if cell.get().is_some_and(Result::is_ok) {
                lock(&other.cache.sources.0).insert(path.clone(), cell.clone());
            }
        }
    }

    pub fn system(&self) -> &dyn FileSystem {
        &*self.system
    }

    pub fn identity(&self, path: &Path) -> PathBuf {
        self.cache.identities.get(path, || self.system.identity(path))
    }

    /// The path without `name/..`, unless a link makes that another place.
    pub fn shortest(&self, path: &Path) -> PathBuf {
        let short = system::tidy(path);
        if self.identity(&short) == self.identity(path) { short } else { path.to_owned() }
    }

    /// Whether a file that code in `folder` asks for is none of the repository's: it lies outside, or
    /// in `.git`. Without a repository, the job's folder, the working directory and `folder` stand
    /// in for one.
    pub fn is_private(&self, path: &Path, folder: &Path) -> bool {
        let real = self.identity(path);
        let mut homes = self.tops_of(folder);
        if system::repository_of(self.system(), folder).is_none() {
            homes.extend([self.identity(Path::new(".")), self.identity(folder)]);
        }
        let mut ways_down = homes.iter().filter_map(|home| system::below(home, &real));
        !ways_down.any(|way| way.iter().all(|part| part != ".git"))
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.system.kind(path) == Some(PathKind::File)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.system.kind(path) == Some(PathKind::Folder)
    }

    /// All that a folder holds but its subfolders, in name order. Nothing, if it cannot be listed.
    pub fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for (name, kind) in self.system.list(folder).unwrap_or_default() {
            let path = folder.join(name);
            if kind != PathKind::Folder && !(kind == PathKind::Link && self.is_folder(&path)) {
                paths.push(path);
            }
        }
        paths.sort();
        paths
    }

    /// The files at any depth below a folder, less the hidden and the ignored ones.
    pub fn search(&self, folder: &Path) -> Arc<Listing> {
        self.cache.listings.get(folder, || Arc::new(system::search(self.system(), folder)))
    }

    /// A file that the user named. It may be a pipe, and `-` is standard input.
    pub fn source(&self, path: &Path) -> Result<Arc<Source>, LoadError> {
        if path == Path::new("-") {
            return self.load(path, Source::stdin);
        }
        self.load(path, || Source::open(self.system(), path, FILE_BYTES))
    }

    /// A file that was found, or that another file refers to.
    pub fn referenced(&self, path: &Path) -> Result<Arc<Source>, LoadError> {
        self.load(path, || self.open_regular(path, FILE_BYTES))
    }

    /// A program or a template that is only looked through. It is not kept, nor counted as read.
    pub fn glance(&self, path: &Path) -> Result<Arc<Source>, LoadError> {
        self.open_regular(path, CODE_BYTES)
    }

    /// Passes the cache by. A device or a pipe is refused, since it could block for ever.
    pub fn open_regular(&self, path: &Path, limit: usize) -> Result<Arc<Source>, LoadError> {
        self.note(|| self.identity(path), Look::Glance);
        if self.system.kind(path).is_some_and(|kind| kind != PathKind::File) {
            let fault = LoadFault::Other("it is not a regular file".to_owned());
            return Err(LoadError { name: system::shown(path), fault });
        }
        Source::open(self.system(), path, limit)
    }

    fn load(
        &self,
        path: &Path,
        read: impl FnOnce() -> Result<Arc<Source>, LoadError>,
    ) -> Result<Arc<Source>, LoadError> {
        self.note(|| self.identity(path), Look::Input);
        self.cache.sources.get(path, read).inspect(|source| self.count_as_opened(source))
    }

    /// For text that the caller gave, which is input like any file.
    pub fn count_as_opened(&self, source: &Arc<Source>) {
        let opened = Opened { source: source.clone(), is_only_consulted: false };
        if lock(&self.opened).insert(source.name.clone(), opened).is_none() {
            self.budget.allow_for(source);
        }
    }

    /// For an opened file that code has only looked something up in.
    pub fn mark_as_only_consulted(&self, name: &str) {
        if let Some(opened) = lock(&self.opened).get_mut(name) {
            opened.is_only_consulted = true;
        }
    }

    /// Adds what a part of this job has opened. A file that either of them uses is used.
    pub fn add_opened_by(&self, part: &Self) {
        if self.trace.as_ref().map(Arc::as_ptr) != part.trace.as_ref().map(Arc::as_ptr) {
            part.looks().into_iter().for_each(|(identity, look)| self.note(|| identity, look));
        }
        let added: Vec<Opened> = lock(&part.opened).values().cloned().collect();
        let mut all = lock(&self.opened);
        for opened in added {
            let is_only_consulted = opened.is_only_consulted;
            all.entry(opened.source.name.clone()).or_insert(opened).is_only_consulted &=
                is_only_consulted;
        }
    }

    /// Every file that this job has read so far, in name order.
    pub fn opened(&self) -> Vec<Arc<Source>> {
        lock(&self.opened).values().map(|opened| opened.source.clone()).collect()
    }

    /// The identities of the opened files, less those that were only consulted.
    pub fn used_paths(&self) -> HashSet<PathBuf> {
        lock(&self.opened)
            .values()
            .filter(|opened| !opened.is_only_consulted)
            .filter_map(|opened| opened.source.path())
            .map(|path| self.identity(path))
            .collect()
    }

    /// Runs a program once for all who would give it the same input, of which `key` is a hash.
    pub fn output_once(
        &self,
        key: u64,
        run: impl FnOnce() -> Result<Arc<str>, String>,
    ) -> Result<Arc<str>, String> {
        self.cache.outputs.get(Path::new(&key.to_string()), run)
    }

    /// Searches a chart's template once for all the releases of that chart.
    pub fn sign_once(
        &self,
        template: &Path,
        search: impl FnOnce() -> Option<Sign<Range<usize>>>,
    ) -> Option<Sign<Range<usize>>> {
        self.cache.signs.get(template, search)
    }

    pub fn parse_hcl(&self, source: &Arc<Source>) -> Result<Arc<Body>, Finding> {
        let parse = || hcl::parse(source).map(Arc::new);
        source.path().map_or_else(parse, |path| self.cache.bodies.get(path, parse))
    }

    /// For a file that can only be YAML or JSON.
    pub fn parse(&self, source: &Arc<Source>) -> Result<Parsed, ReadError> {
        let parsed = self.parse_with_unknowns(source)?;
        let is_a_template = parsed.documents.iter().any(Value::has_a_gap);
        if is_a_template { yaml::parse(source) } else { Ok(parsed) }
    }

    /// For one that may also be a template of either.
    pub fn parse_with_unknowns(&self, source: &Arc<Source>) -> Result<Parsed, ReadError> {
        self.documents(source).map(Parsed::into_data)
    }

    /// Those of a YAML or JSON file or of its template, or none if it cannot be read.
    pub fn documents_at(&self, path: &Path) -> Vec<Value> {
        self.referenced(path)
            .ok()
            .and_then(|source| self.parse_with_unknowns(&source).ok())
            .unwrap_or_default()
            .documents
    }

    /// A refusal by the budget is never kept as the file's result: the next job has another.
    pub(super) fn documents(&self, source: &Arc<Source>) -> Result<Parsed<Document>, ReadError> {
        let parse = || {
            let parsed = super::parse(source, &self.budget);
            self.budget.check().is_ok().then_some(parsed)
        };
        let parsed = loop {
            self.budget.check()?;
            let path = source.path();
            match path.map_or_else(parse, |path| self.cache.parsed.get(path, parse)) {
                Some(parsed) => break parsed?,
                None => self.cache.parsed.forget(|known| Some(known) == path),
            }
        };
        let values = parsed.documents.iter().filter_map(Document::as_data).map(Value::weight).sum();
        self.budget.expand(source.text.len(), values, &Span::whole(source))?;
        Ok(parsed)
    }
}

impl Default for Files {
    fn default() -> Self {
        Self::new(Arc::new(Disk))
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(lock(&self.opened).keys()).finish()
    }
}

/// Each guarded value is changed in one step, so a thread that panicked left it sound.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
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
        let cell = lock(&self.0).entry(path.to_owned()).or_default().clone();
        cell.get_or_init(make).clone()
    }

    fn forget(&self, is_changed: impl Fn(&Path) -> bool) {
        lock(&self.0).retain(|path, _| !is_changed(path));
    }
}
