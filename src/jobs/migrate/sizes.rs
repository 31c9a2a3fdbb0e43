//! A size for the pools whose files give none, since the new ones would otherwise never grow.

use super::plan::Plan;
use crate::base::findings::wording::quoted_list;
use crate::base::findings::{Finding, Rule};
use crate::base::model::{Pool, Role, Size, Trait};
use crate::formats::Part;

const MOST_NODES: u32 = 10;

impl Plan {
    /// `None` if the pool keeps its own, or if the target sizes its pools by itself.
    pub fn default_size(&self, pool: &Pool) -> Option<Size> {
        let own = pool.size;
        let lacks_one = own.filled().is_none() || (own.is_partial && own.max.is_none());
        if !lacks_one || !(self.route.writer.holds)(Part::Size, Some(self.route.target)) {
            return None;
        }
        let min = own.min.or(own.desired).unwrap_or(u32::from(runs_the_clusters_own_pods(pool)));
        let max = MOST_NODES.max(own.desired.unwrap_or(min)).max(min);
        Some(Size { min: Some(min), max: Some(max), desired: own.desired, is_partial: false })
    }

    pub fn on_default_sizes(&self) -> Option<Finding> {
        let mut ranges: indexmap::IndexMap<_, Vec<&str>> = indexmap::IndexMap::new();
        for (index, pool) in self.old.iter().enumerate() {
            if let Some(size) = self.default_size(pool).and_then(Size::filled) {
                ranges.entry((size.min, size.max)).or_default().push(self.name(index));
            }
        }
        let parts = ranges
            .iter()
            .map(|((min, max), names)| format!("{min} to {max} nodes for {}", quoted_list(names)));
        let message =
            format!("the files give no size, so it is {}", Vec::from_iter(parts).join(", and "));
        let finding = Finding::unplaced(Rule::Assumed, message);
        (!ranges.is_empty()).then(|| finding.with_help("set your own in the new file"))
    }
}

/// Such a pool keeps a node, for the DNS and the autoscaler.
fn runs_the_clusters_own_pods(pool: &Pool) -> bool {
    let roles = pool.roles();
    let is_plain = roles.is_empty()
        && pool.taints.lasting().next().is_none()
        && !pool.is_spot()
        && !pool.is_for_gpus();
    is_plain || roles.contains_key(&Role::Core) || pool.is(Trait::System)
}
