//! Files in memory, by themselves or laid over other files.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, io};

use super::{FileSystem, PathKind, tidy};

type Contents = BTreeMap<PathBuf, Vec<u8>>;

/// Files in memory. Clones share their files, so one can be kept to change or read them later.
#[derive(Clone, Default)]
pub struct Memory {
    files: Arc<Mutex<Contents>>,
    under: Option<Arc<dyn FileSystem>>,
}

impl Memory {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// An overlay, as for an editor's unsaved text. A file that is not in memory is read from
    /// `under`, which is never written to.
    pub fn over(under: impl FileSystem + 'static) -> Self {
        Self { under: Some(Arc::new(under)), ..Self::default() }
    }

    /// Adds a file, or replaces it.
    pub fn insert(&self, path: impl AsRef<Path>, content: impl Into<Vec<u8>>) {
        self.files().insert(self.identity(path.as_ref()), content.into());
    }

    /// Takes a file out of memory, and gives what it held.
    pub fn remove(&self, path: impl AsRef<Path>) -> Option<Vec<u8>> {
        self.files().remove(&self.identity(path.as_ref()))
    }

    fn files(&self) -> MutexGuard<'_, Contents> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A folder exists in memory if a file lies below it. `folder` is its identity.
    fn entries_in_memory(&self, folder: &Path) -> BTreeMap<OsString, PathKind> {
        let prefix = if folder == Path::new(".") { Path::new("") } else { folder };
        let mut entries = BTreeMap::new();
        for (path, _) in self.files().range::<Path, _>((Bound::Excluded(prefix), Bound::Unbounded))
        {
            let Ok(below) = path.strip_prefix(prefix) else { break };
            let mut names = below.iter();
            if let Some(name) =
                names.next().filter(|_| below.is_relative() && !below.starts_with(".."))
            {
                let kind = if names.next().is_some() { PathKind::Folder } else { PathKind::File };
                entries.insert(name.to_owned(), kind);
            }
        }
        entries
    }
}

impl FileSystem for Memory {
    fn kind(&self, path: &Path) -> Option<PathKind> {
        let below = self.under.as_ref().and_then(|under| under.kind(path));
        // The usual case, which spares following the path's links.
        if below == Some(PathKind::File) {
            return below;
        }
        let identity = self.identity(path);
        if self.files().contains_key(&identity) {
            Some(PathKind::File)
        } else if !self.entries_in_memory(&identity).is_empty() {
            Some(PathKind::Folder)
        } else {
            below
        }
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let own = self.files().get(&self.identity(path)).cloned();
        match (own, &self.under) {
            (Some(bytes), _) if bytes.len() > limit => Err(io::ErrorKind::FileTooLarge.into()),
            (Some(bytes), _) => Ok(bytes),
            (None, Some(under)) => under.read(path, limit),
            (None, None) => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, PathKind)>> {
        let own = self.entries_in_memory(&self.identity(folder));
        let below = match &self.under {
            Some(under) => under.list(folder),
            None => Err(io::ErrorKind::NotFound.into()),
        };
        if own.is_empty() {
            return below;
        }
        let all: BTreeMap<_, _> = below.unwrap_or_default().into_iter().chain(own).collect();
        Ok(all.into_iter().collect())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.under.as_ref().map_or_else(|| tidy(path), |under| under.identity(path))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.insert(path, bytes);
        Ok(())
    }
}

/// Names only, since the files may hold secrets.
impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.files().keys()).finish()
    }
}
