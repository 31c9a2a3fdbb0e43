//! Results and findings as text for people, and as documents for programs.

pub(crate) mod brief;
pub(crate) mod causes;
pub(crate) mod changes;
pub(crate) mod ci;
mod claims;
mod comparison;
mod difference;
pub(crate) mod everything;
pub(crate) mod fold;
mod html;
mod json;
pub(crate) mod markdown;
pub(crate) mod migration;
pub(crate) mod placement;
pub(crate) mod pools;
mod repository_paths;
mod sarif;
mod shown;
mod snippet;
pub(crate) mod table;
pub(crate) mod text;
mod whole;

pub(crate) use repository_paths::RepositoryPaths;
pub(crate) use shown::{printable, printable_lines};
pub(crate) use table::LONGEST_LINE;
pub use whole::Report;
pub(crate) use whole::Validated;

/// How much a report for people shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Length {
    /// The short form, unless the usual one is short already.
    Brief,
    #[default]
    Usual,
    All,
}
