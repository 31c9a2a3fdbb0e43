//! Paths as Terragrunt has them, and as findings name them.

use std::path::{Path, PathBuf};

use crate::base::system::{relative, tidy};
use crate::languages::read::Files;

/// How Terragrunt's functions name a place. Files in memory have no top, so they get one.
pub(in crate::languages::terraform) fn absolute(path: &Path, files: &Files) -> PathBuf {
    tidy(&Path::new("/").join(files.identity(path)))
}

/// `path` as seen from `folder`, and in the same terms, so that findings name it as they do others.
pub(in crate::languages::terraform) fn located(
    folder: &Path,
    path: &str,
    files: &Files,
) -> PathBuf {
    let start = absolute(folder, files);
    files.shortest(&folder.join(relative(&start, &tidy(&start.join(path)))))
}
