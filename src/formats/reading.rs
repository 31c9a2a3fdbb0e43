//! How to take the documents of one input.

use super::Format;
use crate::base::model::Provider;
use crate::base::source::Document;

/// What the user said about the format of the input.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reading {
    pub from: Option<Format>,
    /// A bare list holds tolerations, though it could be taints.
    pub tolerations: bool,
    /// The file was not asked for by name, so a shape that is no format's own is passed over.
    pub in_bulk: bool,
    /// The `X` of `X-to-Y`.
    pub provider: Option<Provider>,
    /// Tells which documents go to [`Decoded::declarations`](super::Decoded).
    pub is_a_declaration: Option<fn(&Document) -> bool>,
}

impl Reading {
    pub(super) fn sets_aside(&self, document: &Document) -> bool {
        self.from.is_none() && self.is_a_declaration.is_some_and(|is_one| is_one(document))
    }
}
