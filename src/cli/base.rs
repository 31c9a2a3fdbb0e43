//! `check --base`: the two sets of files to compare.

use std::path::Path;
use std::sync::Arc;

use crate::base::system::base::{Rearranged, at_revision, is_also_a_revision};
use crate::base::system::{Disk, FileSystem, PathKind};
use crate::workspace::{Scope, Workspace};

/// The files of today, and those of the base.
pub(super) fn workspaces(base: &str, scope: &Scope) -> Result<(Workspace, Workspace), String> {
    let inputs = scope.folder(&Disk);
    let other = Path::new(base);
    let of_git = || Ok((Workspace::new(), Workspace::with(Arc::new(at_revision(&inputs, base)?))));
    if Disk.kind(other) != Some(PathKind::Folder) {
        return of_git();
    }
    // The folder is a copy of the working directory, or else of the folder that holds the inputs.
    let is_of_all = inputs.is_relative() && Disk.kind(&other.join(&inputs)).is_some();
    let original = if is_of_all { Path::new(".") } else { &inputs };
    let is_inside = |folder: &Path| Disk.identity(other).starts_with(Disk.identity(folder));
    if is_inside(Path::new(".")) && is_also_a_revision(base) {
        return of_git();
    }
    if Disk.identity(other) == Disk.identity(original) {
        return Err(format!(
            "{base} is the folder that is checked; name a commit, or an earlier copy"
        ));
    }
    let today = if is_inside(original) {
        Workspace::with(Arc::new(Rearranged::without(other)))
    } else {
        Workspace::new()
    };
    Ok((today, Workspace::with(Arc::new(Rearranged::swapping(original, other)))))
}
