//! Looks through what no codec took for signs of pools and pods, and says how to get it read.
//!
//! Nothing here understands its input. A sign is enough to withhold the all-clear, so each test is
//! narrow enough that prose, schemas and empty lists pass it by.

mod blocks;
mod commands;
mod data;
mod files;
mod imports;
mod template_sources;
pub(crate) mod variables;

pub(crate) use blocks::{INTEREST, of_claimed_block};

pub(crate) use data::ruled_out_by_kind;
pub(crate) use files::{
    is_template, of_file_beside_a_root, of_locked_file, of_program, of_template, of_unused_values,
    of_unused_variables,
};
pub(crate) use imports::of_import;
pub(crate) use template_sources::TemplateSources;

use crate::base::findings::{Concern, Unread};
use crate::base::source::{Document, Span, Value};

/// `among_pools` says that other documents of the same file are pools.
pub(crate) fn of_document(document: &Document, among_pools: bool) -> Option<Unread> {
    match document {
        Document::Data(value) | Document::Described(value) | Document::Typed(value) => {
            data::examine(value, among_pools)
        }
        Document::Command(command) => commands::examine(command),
        Document::Terraform(block) => blocks::examine(block),
    }
}

/// For a document whose pods were read.
pub(crate) fn of_its_pools(document: &Value) -> Option<Unread> {
    data::examine(document, false).filter(|unread| unread.concern == Concern::Pools)
}

/// taintconv.yaml, and the facts that come with a copy of one of our Terraform modules, speak of
/// taints and define none.
fn is_our_own(place: &Span) -> bool {
    place.source().is_some_and(|source| {
        source.has_suffix("taintconv.yaml")
            || source.has_suffix(crate::helm::OWN_DESCRIPTION)
            || (source.has_suffix("provider.yaml") && source.text.contains("\npoolLabels:"))
    })
}
