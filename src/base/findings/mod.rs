//! Findings as data: what is wrong, where, and what to write instead.

mod finding;
mod fix;
mod identity;
mod ledger;
mod name;
mod places;
mod rule;
mod ruled_out;
mod secrets;
mod unread;
pub(crate) mod wording;

pub use finding::Finding;
pub(crate) use finding::{has_error, tidy};
pub(crate) use fix::{Action, Edit, FileEdit, Fix, Start};
pub(crate) use identity::{FindingCause, Identity, ObjectName, Subject};
pub(crate) use ledger::Ledger;
pub use name::UnknownName;
pub use rule::{Rule, Severity};
pub use ruled_out::RuledOut;
pub(crate) use secrets::{HIDDEN, Secrets};
pub(crate) use unread::Concern;
pub use unread::Unread;
