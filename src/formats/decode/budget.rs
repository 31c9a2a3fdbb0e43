//! Bounds on decoding. A loop in a script, an alias or a `count` makes many pools from little text.

use super::{Decoded, Decoder};
use crate::findings::{Finding, Rule};
use crate::model::Pool;
use crate::source::Span;
use crate::source::limits::{FINDINGS, NODES, POOLS, SETTINGS};

/// Looking through this many pools takes about as long as reading one setting.
const POOLS_PER_SETTING: usize = 500;
/// Of input that is refused, these still show what is wrong with it.
const FINDINGS_KEPT: usize = 100;

impl Decoder {
    /// Counts settings, and tells whether they may still be read.
    pub fn spend(&mut self, settings: usize) -> bool {
        self.spent += settings;
        !self.is_exhausted()
    }

    /// From here on nothing read is kept, so codecs may stop.
    pub fn is_exhausted(&self) -> bool {
        self.passed_limit().is_some()
    }

    fn passed_limit(&self) -> Option<(usize, &'static str)> {
        let counts = [
            (self.decoded.pools.len(), POOLS, "pools"),
            (self.nodes.len(), NODES, "nodes"),
            (self.spent, SETTINGS, "taints, labels and other settings"),
            (self.decoded.findings.len(), FINDINGS, "faults"),
        ];
        counts.into_iter().find(|(number, limit, _)| number > limit).map(|(_, limit, what)| (limit, what))
    }

    /// Past a limit, puts the refusal in place of the part that was read. Tells whether it did.
    pub fn refuse_if_exhausted(&mut self, place: &Span) -> bool {
        let Some((limit, what)) = self.passed_limit() else { return false };
        let mut findings = std::mem::take(&mut self.decoded.findings);
        findings.truncate(FINDINGS_KEPT);
        let place = place.source().map(Span::whole).unwrap_or_default();
        let name = place.file().unwrap_or("the input");
        findings.push(Finding::new(Rule::Limit, &place, format!("{name} makes more than the limit of {limit} {what}")));
        self.decoded = Decoded { findings, ..Decoded::default() };
        (self.nodes, self.spent) = Default::default();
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
