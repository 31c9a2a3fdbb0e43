//! What the events about a Pending pod mean.

mod story;
mod words;

pub(crate) use story::Story;
pub use words::CauseKind;
pub(crate) use words::{Reason, Speaker};
