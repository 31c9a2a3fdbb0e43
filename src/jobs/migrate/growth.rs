//! Takes larger machines until the new platform's reservations squeeze no pod out.

use super::homes::{AllHomes, Homes};
use super::plan::Plan;
use super::pools::Written;
use crate::base::findings::Finding;
use crate::base::model::{Operator, PodSpec, Requirement, Test, Toleration, Workload};
use crate::base::source::{Located, Span};
use crate::intake::inventory::Inventory;
use crate::jobs::check::Case;
use crate::jobs::placement::{Measure, Room};

/// Why a ladder is not on its first rung.
pub(super) struct Squeezed {
    pub pod: String,
    pub resource: String,
}

impl Plan {
    /// Also gives, for each ladder, the first pod that had it climb.
    pub fn grow(
        &mut self,
        old: &Case,
        homes: &AllHomes,
        figures: &Inventory,
    ) -> Result<(Written, Vec<Option<Squeezed>>), Vec<Finding>> {
        let mut causes: Vec<Option<Squeezed>> = self.ladders.iter().map(|_| None).collect();
        loop {
            let written = self.write()?;
            let mut each = homes.values();
            let mut new = old.with_pods(|pod| self.pinned_daemon_set(pod, each.next()?));
            new.move_to(written.pools.clone(), figures);

            let mut climbs = vec![false; self.ladders.len()];
            for (pod, homes) in old.deployed().iter().zip(homes.values()) {
                for pool in homes.possible() {
                    let (position, ladder) = (self.ladder_of[pool], self.ladder(pool));
                    if ladder.step + 1 < ladder.rungs.len()
                        && let Some(resource) = shortage(old, &new, pod.workload, homes, pool)
                    {
                        climbs[position] = true;
                        let pod = pod.workload.id.to_string();
                        causes[position].get_or_insert(Squeezed { pod, resource });
                    }
                }
            }
            if !climbs.contains(&true) {
                return Ok((written, causes));
            }
            for (ladder, climbs) in self.ladders.iter_mut().zip(climbs) {
                ladder.step += usize::from(climbs);
            }
        }
    }

    /// A DaemonSet as it will be once it is edited: on the counterparts of its pools.
    fn pinned_daemon_set(&self, pod: &Workload, homes: &Homes) -> Option<Workload> {
        if !pod.is_daemon_set() {
            return None;
        }
        let names = homes.possible().map(|pool| self.name(pool).to_owned()).collect();
        let (key, span) = (self.route.pool_label().to_owned(), Span::default());
        let any = Toleration {
            key: String::new(),
            operator: Operator::Exists,
            effect: None,
            seconds: None,
        };
        let spec = PodSpec {
            tolerations: vec![Located::new(any, &span)],
            selector: vec![Requirement { key, test: Test::In(names), span }],
            affinity: None,
            ..pod.spec.clone()
        };
        Some(Workload { spec, ..pod.clone() })
    }
}

/// The resource that the pod is less sure of on the new pool than it was on the old one.
pub(super) fn shortage(
    old: &Case,
    new: &Case,
    pod: &Workload,
    homes: &Homes,
    pool: usize,
) -> Option<String> {
    let measures = new.offers_to(pod, pool).iter().map(|offer| offer.measure(&pod.spec.needs));
    let measure = measures.min_by(Measure::compare)?;
    let resource = measure.squeeze?.resource;
    // No size of machine brings a resource that the nodes have none of.
    let can_be_helped = measure.squeeze?.offered.high.0 > 0;
    let whole = |case: &Case| {
        let ranges = case.whole_offers(pool).iter().filter_map(|offer| offer.ranges.get(resource));
        ranges.map(|range| (range.low, range.high)).max()
    };
    let is_no_tighter = measure.room == Room::Tight
        && homes.rooms[pool] == Room::Tight
        && whole(old).zip(whole(new)).is_some_and(|(old, new)| new.0 >= old.0 && new.1 >= old.1);
    (can_be_helped && !is_no_tighter).then(|| resource.to_owned())
}
