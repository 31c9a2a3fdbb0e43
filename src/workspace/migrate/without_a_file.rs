//! A file system in which one file does not exist.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use crate::base::system::{FileSystem, PathKind};
use crate::languages::read::Files;

pub(super) struct WithoutAFile {
    under: Files,
    /// The file's identity.
    hidden: PathBuf,
}

impl WithoutAFile {
    pub fn new(under: &Files, hidden: PathBuf) -> Self {
        Self { under: under.clone(), hidden }
    }

    fn is_hidden(&self, path: &Path) -> bool {
        self.identity(path) == self.hidden
    }
}

impl FileSystem for WithoutAFile {
    fn kind(&self, path: &Path) -> Option<PathKind> {
        self.under.system().kind(path).filter(|_| !self.is_hidden(path))
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        if self.is_hidden(path) {
            return Err(io::ErrorKind::NotFound.into());
        }
        self.under.system().read(path, limit)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, PathKind)>> {
        let mut entries = self.under.system().list(folder)?;
        entries.retain(|(name, _)| !self.is_hidden(&folder.join(name)));
        Ok(entries)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.under.identity(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.under.system().write(path, bytes)
    }

    fn exclusively(&self, path: &Path, edit: &mut dyn FnMut()) {
        self.under.system().exclusively(path, edit);
    }
}
