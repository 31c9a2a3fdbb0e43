//! Bounds on decoding. A loop in a script, an alias or a `count` makes many pools from little text.

use super::Decoder;
use crate::base::model::Pool;
use crate::base::source::Span;
use crate::base::source::limits::{NODES, POOLS};

/// Looking through this many pools takes about as long as reading one setting.
const POOLS_PER_SETTING: usize = 500;

impl Decoder {
    /// Counts settings, and tells whether they may still be read.
    pub fn spend(&mut self, settings: usize) -> bool {
        self.reader.spend(settings) && !self.is_exhausted()
    }

    /// From here on nothing read is kept, so codecs may stop.
    pub fn is_exhausted(&self) -> bool {
        self.passed_limit().is_some()
    }

    fn passed_limit(&self) -> Option<(usize, &'static str)> {
        if self.decoded.pools.len() > POOLS {
            Some((POOLS, "pools"))
        } else if self.nodes.len() > NODES {
            Some((NODES, "nodes"))
        } else {
            self.reader.passed_limit()
        }
    }

    /// Past a limit, puts the refusal in place of the part that was read. Tells whether it did.
    pub fn refuse_if_exhausted(&mut self, place: &Span) -> bool {
        let Some(limit) = self.passed_limit() else { return false };
        self.reader.refuse_past(limit, place);
        (self.decoded, self.nodes) = Default::default();
        true
    }

    /// The position of the last pool so far that passes `test`, for a later command to change.
    pub fn earlier(&mut self, test: impl Fn(&Pool) -> bool) -> Option<usize> {
        self.spend(1 + self.decoded.pools.len() / POOLS_PER_SETTING);
        self.decoded.pools.iter().rposition(test)
    }

    pub fn change(&mut self, position: usize, change: impl FnOnce(&mut Self, &mut Pool)) {
        let mut pool = std::mem::take(&mut self.decoded.pools[position]);
        change(self, &mut pool);
        self.decoded.pools[position] = pool;
    }
}
