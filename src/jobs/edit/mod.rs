//! Changes to a user's files. All edits to one file are merged, spliced into its text, and read
//! back. Only then are the files written: all of them, or none.

mod diff;
mod drafts;
mod guard;
mod hcl;
mod merge;
mod outline;
mod place;
mod removal;
mod rewrite;
mod splice;
mod text_edit;
mod words;
mod yaml;

pub(crate) use drafts::Drafts;
pub(crate) use guard::is_sealed;
pub(crate) use outline::{Node, Outline, Shape};
pub(crate) use rewrite::Proof;
pub use text_edit::TextEdit;

use crate::base::findings::{Edit, FileEdit, Start};
use crate::base::model::{Workload, Written};
use crate::base::source::ValuePath;

impl FileEdit {
    pub fn in_manifest(workload: &Workload, edit: Edit) -> Self {
        match workload.written.as_deref() {
            None => Self::starting(Start::Object(workload.span.clone()), edit),
            Some(Written::Manifest(object)) => Self::within(object, edit),
            Some(Written::Patch(last)) => Self::starting(
                Start::ListOf(last.clone()),
                Edit { path: ValuePath::default(), ..edit },
            ),
            Some(Written::Blocks(object)) => {
                let spec = ValuePath::default().join(workload.kind.spec_path());
                let place = spec.find(object).map(|spec| spec.span.clone()).unwrap_or_default();
                let path = ValuePath::default().key("toleration");
                Self::starting(Start::Blocks(place), Edit { path, ..edit })
            }
        }
    }
}
