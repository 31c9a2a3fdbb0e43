//! Which repository a document is judged in.

use std::path::{Path, PathBuf};

use crate::base::system::folder_of;
use crate::intake::FILE_NAME;
use crate::intake::fleet::Fleet;
use crate::languages::read::Files;

/// That of the nearest taintconv.yaml above it, or else a survey: of git's top, or of the editor's
/// folder. Paths keep the editor's spelling.
pub(super) fn fleet_of(document: &Path, editors: &[PathBuf], files: &Files) -> Option<Fleet> {
    let above = || folder_of(document).ancestors();
    if let Some(plan) = above().map(|up| up.join(FILE_NAME)).find(|plan| files.is_file(plan)) {
        return Some(Fleet::new(plan));
    }
    let by_git = above().find(|up| files.system().kind(&up.join(".git")).is_some());
    let by_the_editor = above().find(|up| editors.iter().any(|folder| folder == up));
    let mut tops = by_git.into_iter().chain(by_the_editor);
    tops.find(|top| !holds_everything(top, files)).map(Fleet::of_repository)
}

/// People keep their dotfiles in git, and start editors in their home folder.
fn holds_everything(folder: &Path, files: &Files) -> bool {
    let folder = files.identity(folder);
    let holds_the_home = |home: PathBuf| files.identity(&home).starts_with(&folder);
    folder.parent().is_none() || std::env::home_dir().is_some_and(holds_the_home)
}
