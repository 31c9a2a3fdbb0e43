//! What a finding has in common with those of other releases and clusters.

use crate::base::source::Span;

/// Reports for people fold the findings of one cause into one. `--base` compares by it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shared {
    /// The subject of a sentence, such as `the taint a=b:NoSchedule`.
    pub cause: String,
    /// Where the cause is written, if that is not the finding's own place.
    pub place: Span,
    pub release: Option<String>,
    /// The pods that it is about.
    pub pods: Vec<String>,
    pub is_the_root: bool,
    /// The message with the pods first. Stored `ignore` entries may mention any part of that.
    pub other_wording: String,
}
