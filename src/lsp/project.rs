//! The open documents, the checks that they are part of, and what a change does to those.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::clusters::Open;
use super::home::fleet_of;
use super::lone::LoneCheck;
use super::protocol::{file_of, path_of, uri_of};
use super::repository::Repository;
use super::watch::{Change, WatchedDisk};
use crate::base::source::Span;
use crate::base::source::limits::FILE_BYTES;
use crate::base::system::{FileSystem, Memory, folder_of, is_an_ignore_file};
use crate::intake::FILE_NAME;
use crate::intake::fleet::Fleet;
use crate::jobs::check::Checked;
use crate::languages::read::Files;
use crate::workspace::Workspace;

const BETWEEN_KEYSTROKES: Duration = Duration::from_millis(100);

pub(super) struct Document {
    /// As the editor spells it.
    pub uri: String,
    pub version: Option<i64>,
    pub text: String,
    pub identity: PathBuf,
}

pub(super) struct Project {
    disk: WatchedDisk,
    /// The documents' texts, over the disk.
    pub unsaved: Memory,
    workspace: Workspace,
    editors_folders: Vec<PathBuf>,
    pub documents: BTreeMap<PathBuf, Document>,
    /// By the path that their taintconv.yaml has, or would have.
    pub repositories: BTreeMap<PathBuf, Repository>,
    /// By the identities of the documents that no repository speaks for.
    pub lone: BTreeMap<PathBuf, LoneCheck>,
    /// The files that the open documents' checks have read, and their folders.
    urgent: Option<Vec<PathBuf>>,
    staleness: Staleness,
    /// When the last refresh began, and when it ended.
    refreshed: Range<Instant>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Staleness {
    #[default]
    Fresh,
    Texts,
    /// The documents may be of other repositories too.
    Homes,
}

impl Default for Project {
    fn default() -> Self {
        let disk = WatchedDisk::default();
        let unsaved = Memory::over(disk.clone());
        Self {
            workspace: Workspace::with(Arc::new(unsaved.clone())),
            disk,
            unsaved,
            editors_folders: Vec::new(),
            documents: BTreeMap::new(),
            repositories: BTreeMap::new(),
            lone: BTreeMap::new(),
            urgent: None,
            staleness: Staleness::Fresh,
            refreshed: Instant::now()..Instant::now(),
        }
    }
}

impl Project {
    pub fn files(&self) -> &Files {
        &self.workspace.files
    }

    pub fn text_of(&self, uri: &str) -> Option<&str> {
        Some(&self.documents.get(&path_of(uri)?)?.text)
    }

    /// The identity of the file that a place is in.
    pub fn identity_of(&self, span: &Span) -> Option<PathBuf> {
        file_of(span).map(|path| self.files().identity(&path))
    }

    /// The open document at the path, or else one that a link makes the same file.
    pub fn document_at(&self, path: &Path) -> Option<&Document> {
        self.documents.get(path).or_else(|| {
            let identity = self.files().identity(path);
            self.documents.values().find(|document| document.identity == identity)
        })
    }

    pub fn uri_of(&self, path: &Path) -> String {
        self.document_at(path).map_or_else(|| uri_of(path), |document| document.uri.clone())
    }

    /// The clusters that the file is part of.
    pub fn clusters_of(&self, path: &Path) -> Vec<&Checked> {
        let file = self.files().identity(path);
        let of_fleets = self.repositories.values().flat_map(|own| own.clusters.of_file(&file));
        let lone = self.lone.values().filter(|check| check.files.look_at(&file).is_some());
        of_fleets.chain(lone.flat_map(|check| &check.cluster)).collect()
    }

    pub fn change_folders(&mut self, added: Vec<PathBuf>, removed: &[PathBuf]) {
        self.editors_folders.retain(|folder| !removed.contains(folder));
        self.editors_folders.extend(added);
        self.staleness = Staleness::Homes;
    }

    /// For a document that is opened, or has changed.
    pub fn set_text(&mut self, uri: &str, version: Option<i64>, text: String) {
        let Some(path) = path_of(uri) else { return };
        let before = self.bytes_of(&path);
        self.unsaved.insert(&path, text.as_str());
        self.note_text(&path, before.as_deref(), Some(text.as_bytes()));
        let identity = self.files().identity(&path);
        let document = Document { uri: uri.to_owned(), version, text, identity };
        if self.documents.insert(path, document).is_none() {
            self.note_other_documents();
        }
    }

    pub fn close(&mut self, uri: &str) {
        let Some(path) = path_of(uri).filter(|path| self.documents.remove(path).is_some()) else {
            return;
        };
        let before = self.unsaved.remove(&path);
        self.note_text(&path, before.as_deref(), self.bytes_of(&path).as_deref());
        self.note_other_documents();
    }

    /// Opening or closing one may change its text too, and is no keystroke that more will follow.
    fn note_other_documents(&mut self) {
        self.staleness = Staleness::Homes;
        self.after_a_pause_of(Duration::MAX);
    }

    fn bytes_of(&self, path: &Path) -> Option<Vec<u8>> {
        if self.files().is_file(path) { self.unsaved.read(path, FILE_BYTES).ok() } else { None }
    }

    fn note_text(&mut self, path: &Path, before: Option<&[u8]>, after: Option<&[u8]>) {
        self.staleness = self.staleness.max(Staleness::Texts);
        if before.is_none() || after.is_none() {
            self.start_over();
        } else if before != after {
            self.forget(path);
        }
    }

    /// For a file that has another text.
    fn forget(&mut self, path: &Path) {
        let file = self.files().identity(path);
        let leads_elsewhere = file != self.disk.identity(path);
        if leads_elsewhere || is_an_ignore_file(path) {
            return self.start_over();
        }
        self.staleness = self.staleness.max(Staleness::Texts);
        self.files().forget_text(path);
        self.lone.retain(|own, check| *own != file && check.files.look_at(&file).is_none());
        self.repositories.values_mut().for_each(|repository| repository.forget(&file));
    }

    /// A file that has come or gone may change what any search or pattern finds.
    fn start_over(&mut self) {
        self.disk.forget_all();
        self.workspace = Workspace::with(Arc::new(self.unsaved.clone()));
        self.repositories.clear();
        self.lone.clear();
        self.staleness = Staleness::Homes;
    }

    /// Sees all changes on disk, and waits for no pause.
    pub fn catch_up(&mut self) {
        self.note_changes(self.disk.all_changes());
        self.after_a_pause_of(Duration::MAX);
    }

    /// For a path that the editor's watcher names.
    pub fn look_at(&mut self, path: &Path) {
        self.note_changes(self.disk.changes_at(path));
    }

    /// The work of an idle moment.
    pub fn look_around(&mut self) {
        if self.documents.is_empty() {
            return;
        }
        let urgent = self.urgent.take().unwrap_or_else(|| self.paths_of_open_checks());
        self.note_changes(self.disk.next_changes(&urgent));
        self.urgent = Some(urgent);
        self.after_a_pause_of(self.refreshed.end.elapsed());
    }

    fn paths_of_open_checks(&self) -> Vec<PathBuf> {
        let of_fleets = self.repositories.values().flat_map(|own| own.clusters.files_of_the_open());
        let readers = of_fleets.chain(self.lone.values().map(|check| &check.files));
        let files = readers.flat_map(Files::looks).map(|(file, _)| file);
        let all = files.flat_map(|file| [folder_of(&file).to_owned(), file]);
        Vec::from_iter(all.chain(self.repositories.keys().cloned()).collect::<BTreeSet<_>>())
    }

    fn note_changes(&mut self, changes: Vec<Change>) {
        for change in changes {
            match change {
                Change::Layout => return self.start_over(),
                // The editor's text hides the disk's.
                Change::Edited(path) if self.document_at(&path).is_some() => {}
                Change::Edited(path) => {
                    self.forget(&path);
                    self.after_a_pause_of(Duration::MAX);
                }
            }
        }
    }

    fn after_a_pause_of(&mut self, pause: Duration) {
        for repository in self.repositories.values_mut() {
            if repository.after_a_pause_of(pause) {
                self.staleness = self.staleness.max(Staleness::Texts);
            }
        }
    }

    /// Whether a refresh is needed, and the last one took longer than a keystroke does.
    pub fn is_behind_the_typing(&self) -> bool {
        self.staleness != Staleness::Fresh
            && self.refreshed.end - self.refreshed.start > BETWEEN_KEYSTROKES
    }

    /// Repeats the checks that a change has touched. Returns whether anything had changed.
    pub fn refresh(&mut self) -> bool {
        let began = Instant::now();
        match std::mem::take(&mut self.staleness) {
            Staleness::Fresh => return false,
            Staleness::Texts => {}
            Staleness::Homes => self.find_repositories(),
        }
        let open: Open = self.documents.values().map(|own| own.identity.clone()).collect();
        for repository in self.repositories.values_mut() {
            repository.refresh(&self.workspace.files, &open);
        }
        let mut known = std::mem::take(&mut self.lone);
        for (path, Document { identity, text, .. }) in &self.documents {
            let is_spoken_for = self.repositories.values().any(|own| own.speaks_for(identity));
            if !is_spoken_for && !path.ends_with(FILE_NAME) {
                let check = known.remove(identity);
                let check = check.unwrap_or_else(|| LoneCheck::of(path, text, &self.workspace));
                self.lone.insert(identity.clone(), check);
            }
        }
        (self.urgent, self.refreshed) = (None, began..Instant::now());
        true
    }

    fn find_repositories(&mut self) {
        let homes = self.documents.keys();
        let fleets: Vec<Fleet> =
            homes.filter_map(|path| fleet_of(path, &self.editors_folders, self.files())).collect();
        self.repositories.retain(|path, _| fleets.iter().any(|fleet| fleet.path() == path));
        for fleet in fleets {
            let path = fleet.path().to_owned();
            self.repositories.entry(path).or_insert_with(|| Repository::new(fleet));
        }
    }
}
