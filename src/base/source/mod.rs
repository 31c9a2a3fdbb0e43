//! Input text, places in it, and the one value tree that every reader produces.

mod budget;
mod document;
mod encoding;
mod file;

pub(crate) mod limits;
mod path;
mod sensitive;
mod span;
mod unknown;
mod value;

pub(crate) use budget::{Allowance, Budget};
pub(crate) use document::{Block, BlockKind, Document, Lifecycle, Pin, ShellCommand};
pub(crate) use file::{LoadError, LoadFault, Origin, Source};

pub(crate) use path::{Step, ValuePath};
pub(crate) use span::{Located, Span};
pub(crate) use unknown::{Cause, GAP, Gap, StandsFor, Unknown};
pub(crate) use value::{Data, Entries, Entry, Flavor, Value, number_text};
