//! Well-known modules, which are read by their inputs and not by their source.

use crate::base::source::Block;

pub(crate) struct CommunityModule {
    /// Parts of its registry and Git addresses, in lowercase.
    pub sources: &'static [&'static str],
    /// Variables and resources that together mark a vendored copy, and not a wrapper.
    /// `a|b` is one that has had two names.
    pub declares: &'static [&'static str],
}

impl CommunityModule {
    pub fn is_at(&self, source: &str) -> bool {
        let source = source.to_ascii_lowercase();
        !source.starts_with('.') && self.sources.iter().any(|known| source.contains(known))
    }

    pub fn is_called_by(&self, block: &Block) -> bool {
        self.is_at(block.source())
    }
}
