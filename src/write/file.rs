//! Replaces a file by renaming a finished copy over it, so that a failure leaves the old one whole.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::findings::{Finding, Rule};
use crate::source::{Span, folder_of};

const MOST_LINKS: usize = 40;

pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), Finding> {
    replace(path, bytes).map_err(|error| {
        let name = path.display().to_string();
        Finding::new(Rule::Unreadable, &Span::file_named(&name), format!("cannot write {name}: {}", error.kind()))
            .with_help("nothing was changed; check that the folder exists, is writable and has room")
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe, such as /dev/stdout, must not be renamed over.
        return fs::write(path, bytes);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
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
            // Only root may give a file away. For anyone else the copy stays theirs, as with any editor.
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
