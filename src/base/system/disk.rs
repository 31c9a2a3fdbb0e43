//! The real file system.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{FileSystem, PathKind, folder_of};

const MOST_LINKS: usize = 40;
#[cfg(unix)]
const BYTES_WORTH_A_THREAD: usize = 1 << 20;

/// The real file system. Relative paths start at the working directory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl FileSystem for Disk {
    fn kind(&self, path: &Path) -> Option<PathKind> {
        Some(kind_of(path.metadata().ok()?.file_type()))
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let file = fs::File::open(path)?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        if size > limit as u64 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        #[cfg(unix)]
        if size as usize >= BYTES_WORTH_A_THREAD
            && let Some(bytes) = read_in_halves(&file, size as usize)
        {
            return Ok(bytes);
        }
        read_at_most(file, size as usize, limit)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, PathKind)>> {
        let mut entries = Vec::new();
        for entry in folder.read_dir()? {
            let entry = entry?;
            entries.push((entry.file_name(), kind_of(entry.file_type()?)));
        }
        Ok(entries)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        // A file that does not exist yet is known by its folder.
        path.canonicalize().unwrap_or_else(|_| match path.file_name() {
            Some(name) => self.identity(folder_of(path)).join(name),
            None => path.to_owned(),
        })
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        replace(path, bytes)
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(folder_of(path))?;
        fs::File::create_new(path)?.write_all(bytes)
    }

    /// The lock is on the folder, since the file itself is replaced. It is let go when the process
    /// ends. Where folders cannot be locked, the edit goes ahead without.
    fn exclusively(&self, path: &Path, edit: &mut dyn FnMut()) {
        let _lock = fs::File::open(folder_of(&self.identity(path)))
            .and_then(|folder| folder.lock().map(|()| folder));
        edit();
    }
}

pub(crate) fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::OpenOptions::new().append(true).create(true).open(path)?.write_all(bytes)
}

/// Changes when the file does, or when the folder gains or loses an entry.
pub(crate) fn stamp(path: &Path) -> Option<(std::time::SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

fn kind_of(kind: fs::FileType) -> PathKind {
    if kind.is_file() {
        PathKind::File
    } else if kind.is_dir() {
        PathKind::Folder
    } else if kind.is_symlink() {
        PathKind::Link
    } else {
        PathKind::Other
    }
}

/// Reading a large file is mostly the kernel filling fresh pages, and two cores can share that.
/// Gives nothing if the file is not `size` long after all. The file's position does not move.
#[cfg(unix)]
fn read_in_halves(file: &fs::File, size: usize) -> Option<Vec<u8>> {
    use std::os::unix::fs::FileExt;
    let mut bytes = vec![0; size];
    let (front, back) = bytes.split_at_mut(size / 2);
    std::thread::scope(|scope| {
        let read_back = || file.read_exact_at(back, (size / 2) as u64);
        let helper = std::thread::Builder::new().spawn_scoped(scope, read_back).ok()?;
        file.read_exact_at(front, 0).ok()?;
        helper.join().ok()?.ok()
    })?;
    (file.read_at(&mut [0], size as u64).ok()? == 0).then_some(bytes)
}

/// A pipe does not tell its size, so the limit is applied while reading too.
pub(crate) fn read_at_most(
    reader: impl Read,
    expected: usize,
    limit: usize,
) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected + 1);
    reader.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}

/// Renames a finished copy over the file, so that a failure leaves the old one whole.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe, such as /dev/stdout, must not be renamed over.
        return fs::write(path, bytes);
    }
    if old.is_some() {
        // A rename needs only the folder's permission, so ask whether this user may write the file.
        fs::OpenOptions::new().write(true).open(path)?;
    }
    let target = follow_links(path)?;
    let mut builder = tempfile::Builder::new();
    builder.prefix(".taintconv-");
    #[cfg(unix)]
    if old.is_none() {
        // The umask narrows this, as for any new file.
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let mut copy = builder.tempfile_in(folder_of(&target))?;
    copy.write_all(bytes)?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away. For anyone else the copy stays theirs, as with any
            // editor.
            let _ = fchown(copy.as_file(), Some(old.uid()), Some(old.gid()));
        }
        copy.as_file().set_permissions(old.permissions())?;
    }
    copy.as_file().sync_all()?;
    copy.persist(&target).map(drop).map_err(|failure| failure.error)
}

/// The file that a chain of symbolic links ends at, whether or not it exists yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(next) => path = path.parent().unwrap_or(Path::new("")).join(next),
            Err(_) => return Ok(path),
        }
    }
    Err(io::ErrorKind::InvalidInput.into())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_read_in_halves_only_if_it_has_the_size_that_was_expected() {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(b"seven b").unwrap();
        assert_eq!(read_in_halves(&file, 7).unwrap(), b"seven b");
        assert_eq!((read_in_halves(&file, 6), read_in_halves(&file, 8)), (None, None));
    }
}

/// Whether something may come in there: it is neither a terminal nor the null device, which CI jobs
/// and hooks get.
pub(crate) fn has_standard_input() -> bool {
    !std::io::IsTerminal::is_terminal(&io::stdin()) && !standard_input_is_null()
}

#[cfg(unix)]
fn standard_input_is_null() -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, MetadataExt};

    let own = io::stdin()
        .as_fd()
        .try_clone_to_owned()
        .and_then(|descriptor| fs::File::from(descriptor).metadata());
    let (Ok(own), Ok(null)) = (own, fs::metadata("/dev/null")) else { return false };
    own.file_type().is_char_device() && own.rdev() == null.rdev()
}

#[cfg(not(unix))]
fn standard_input_is_null() -> bool {
    false
}
