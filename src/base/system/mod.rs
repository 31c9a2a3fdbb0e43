//! Where files come from. Nothing outside this module touches the disk.

pub(crate) mod base;
mod disk;
mod memory;
pub(crate) mod parallel;
mod path;
pub(crate) mod program;
mod scratch;
mod search;

use std::ffi::OsString;
use std::io;
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};

pub use disk::Disk;
pub(crate) use disk::{append, has_standard_input, read_at_most, stamp};
pub use memory::Memory;
pub(crate) use path::{
    below, file_name, folder_of, is_a_makefile, relative, shared_depth, shared_start, shown, tidy,
};
pub(crate) use scratch::Scratch;
pub(crate) use search::{Listing, is_an_ignore_file, repository_of, search};

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathKind {
    /// A regular file.
    File,
    /// A folder.
    Folder,
    /// A symbolic link. Only [`FileSystem::list`] gives it.
    Link,
    /// A device or a pipe.
    Other,
}

/// The files that a [`Workspace`](crate::Workspace) works on: the [`Disk`], [`Memory`], or a
/// source of your own, such as a git revision.
pub trait FileSystem: Send + Sync + RefUnwindSafe {
    /// What the path leads to, through any links. `None` if it leads nowhere.
    fn kind(&self, path: &Path) -> Option<PathKind>;

    /// A file's bytes. One of more than `limit` bytes fails with [`io::ErrorKind::FileTooLarge`].
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    /// The entries of a folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, PathKind)>>;

    /// One path for all the ways to write a path to the same place.
    fn identity(&self, path: &Path) -> PathBuf {
        tidy(path)
    }

    /// Replaces a file, whole or not at all. Only jobs that edit call it.
    fn write(&self, _path: &Path, _bytes: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    /// Makes a file that does not exist yet, with the folders above it.
    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if self.kind(path).is_some() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        self.write(path, bytes)
    }

    /// Runs `edit`, which reads the file and writes it, while no other edit of that file runs.
    fn exclusively(&self, _path: &Path, edit: &mut dyn FnMut()) {
        edit();
    }
}
