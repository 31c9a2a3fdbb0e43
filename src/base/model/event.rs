//! What a cluster has said about scheduling a pod.

use crate::base::source::Span;

#[derive(Clone, Debug)]
pub(crate) struct Event {
    /// A bare message does not tell.
    pub pod: Option<String>,
    pub namespace: Option<String>,
    /// Text that sorts by time. Empty where only the order of the input tells.
    pub time: String,
    pub text: String,
    pub span: Span,
}

impl Event {
    /// How the scheduler starts to say that a pod has its node.
    pub const SCHEDULED: &str = "Successfully assigned";
    /// Sorts after every time.
    pub const NOW: &str = "now";
}
