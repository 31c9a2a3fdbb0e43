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

pub(crate) use drafts::{Drafts, Finished};
pub(crate) use guard::is_sealed;
pub(crate) use outline::{Node, Outline, Shape};
pub(crate) use rewrite::Proof;
pub(crate) use splice::{line_break, margin_of, next_line};
pub use text_edit::TextEdit;

use crate::base::findings::{Edit, FileEdit, Start};
use crate::base::model::{Workload, Written};
use crate::base::source::ValuePath;
use crate::helm::Release;

impl FileEdit {
    /// In the values of the pod's release, or in its manifest if it has none.
    pub fn for_pod(pod: &Workload, release: Option<&Release>, edit: Edit) -> Self {
        match release {
            Some(release) => Self::in_release(release, edit),
            None => Self::in_manifest(pod, edit),
        }
    }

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
