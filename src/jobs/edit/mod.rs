//! Changes to a user's files. All edits to one file are merged, spliced into its text, and read
//! back. Only then is the file written, once.

mod diff;
mod drafts;
mod guard;
mod merge;
mod rewrite;
mod splice;
mod style;
mod text_edit;

pub(crate) use drafts::Drafts;
pub(crate) use guard::is_sealed;
pub use text_edit::TextEdit;

use crate::base::findings::{Edit, FileEdit};
use crate::base::model::Workload;
use crate::helm::Release;

impl FileEdit {
    pub fn in_release(release: &Release, edit: Edit) -> Self {
        Self { file: release.file_in_effect(&edit.path), edit, object: None }
    }

    pub fn in_manifest(workload: &Workload, edit: Edit) -> Self {
        Self {
            file: workload.span.source().cloned().ok_or("the workload is in no file"),
            edit,
            object: Some(workload.span.clone()),
        }
    }
}
