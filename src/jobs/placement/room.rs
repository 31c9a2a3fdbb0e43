//! A pod's request against what an empty node offers.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;

use crate::base::model::quantity::{CPU, MEMORY, PODS};
use crate::base::model::{Amounts, PodSpec, Quantity, Request, Requirement};
use crate::formats::platform::{Machine, Range};

/// Whether a workload fits on an empty node of a pool that takes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Room {
    /// It does.
    Fits,
    /// It is so near the node's size that an estimate cannot tell.
    Tight,
    /// The files do not give the request or the machine.
    #[default]
    NotJudged,
    /// It does not.
    TooLarge,
}

/// What one node offers to a pod.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Offer {
    pub machine: Option<Machine>,
    pub ranges: BTreeMap<String, Range>,
    /// It has none of an extended resource or of huge pages that `ranges` lacks.
    pub is_complete: bool,
    /// The most that it can have of what `ranges` lacks.
    pub ceilings: Amounts,
    /// Its pool's limits rule the machine out, so it takes no pod.
    pub is_over_limits: bool,
    /// A label that the pool requires and the catalogue does not know. It may rule the machine out.
    pub untested_label: Option<String>,
    /// For a resource, why the bottom of its range is as low as it is.
    pub caveats: BTreeMap<&'static str, Caveat>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Caveat {
    /// Karpenter expects a new node to have this much.
    Reckoned(Quantity),
    /// The machine's network bounds the pods.
    Addresses,
    SharedGpus,
}

/// The resource that a pod is nearest to running out of, or is furthest over.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Squeeze<'a> {
    pub resource: &'a str,
    pub asked: Quantity,
    pub offered: Range,
    pub offer: &'a Offer,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Measure<'a> {
    pub room: Room,
    /// For a pod that is tight or too large, or whose machine has an untested label.
    pub squeeze: Option<Squeeze<'a>>,
}

impl Squeeze<'_> {
    /// How many times the room the pod asks for.
    pub fn ratio(&self) -> f64 {
        self.asked.0 as f64 / self.offered.high.0 as f64
    }
}

impl Offer {
    pub fn exactly(amounts: Amounts) -> Self {
        let ranges =
            amounts.into_iter().map(|(resource, amount)| (resource, Range::exactly(amount)));
        Self { ranges: ranges.collect(), is_complete: true, ..Self::default() }
    }

    fn of(&self, resource: &str) -> Option<Range> {
        let is_on_every_node = matches!(resource, CPU | MEMORY | "ephemeral-storage");
        let unlisted = match resource {
            PODS => Some(Range::exactly(Quantity::MAX)),
            _ => (self.is_complete && !is_on_every_node).then(Range::default),
        };
        self.ranges.get(resource).copied().or(unlisted)
    }

    /// Takes off what another pod uses. What it only may use comes off the low end alone.
    pub fn take(&mut self, resource: &str, amount: Quantity, is_sure: bool) {
        if let Some(range) = self.ranges.get_mut(resource) {
            range.low = range.low.less(amount);
            range.high = if is_sure { range.high.less(amount) } else { range.high };
        }
    }

    pub fn measure<'a>(&'a self, request: &'a Request) -> Measure<'a> {
        let least = self.measure_amounts(request);
        match &request.at_most {
            Some(most)
                if least.room < Room::NotJudged
                    && self.measure_amounts(most).room != least.room =>
            {
                Measure::default()
            }
            _ => least,
        }
    }

    fn measure_amounts<'a>(&'a self, request: &'a Request) -> Measure<'a> {
        let measure = |(resource, asked): (&'a str, Quantity)| {
            // Whatever the pod asks for, it needs a place among the node's pods.
            if request.doubt.is_some() && resource != PODS {
                return Measure::default();
            }
            let exceeded = self.ceilings.get(resource).filter(|&&ceiling| asked > ceiling);
            let offered =
                self.of(resource).or(exceeded.map(|&high| Range { high, ..Range::default() }));
            let Some(offered) = offered.filter(|range| !range.is_open() || asked <= range.low)
            else {
                return Measure::default();
            };
            let room = if asked > offered.high.as_scheduled(resource) {
                Room::TooLarge
            } else if self.untested_label.is_some() && resource != PODS {
                Room::NotJudged
            } else if asked > offered.low.as_scheduled(resource) {
                Room::Tight
            } else {
                return Measure { room: Room::Fits, squeeze: None };
            };
            Measure { room, squeeze: Some(Squeeze { resource, asked, offered, offer: self }) }
        };
        let unseen = request.doubt.as_ref().map(|_| Measure::default());
        scheduled(request).map(measure).chain(unseen).max_by(Measure::compare).unwrap_or_default()
    }

    /// Whether the pod's selector and affinity allow this machine, of a pool that has several.
    pub fn suits(&self, spec: &PodSpec) -> bool {
        let Some(machine) = &self.machine else { return true };
        let allows = |requirement: &Requirement| {
            machine
                .label(&requirement.key)
                .is_none_or(|value| requirement.test.accepts(value.as_deref()))
        };
        spec.selector.iter().all(allows)
            && spec
                .affinity
                .as_ref()
                .is_none_or(|terms| terms.iter().any(|term| term.labels.iter().all(allows)))
    }
}

impl<'a> Measure<'a> {
    /// A pool takes a pod if one of its machines does.
    pub fn on_the_best(offers: &'a [Offer], spec: &'a PodSpec) -> Self {
        let mut best: Option<Self> = None;
        for measure in
            offers.iter().filter(|offer| offer.suits(spec)).map(|offer| offer.measure(&spec.needs))
        {
            if measure.room == Room::Fits {
                return measure;
            }
            best =
                Some(best.map_or(measure, |best| std::cmp::min_by(best, measure, Self::compare)));
        }
        best.unwrap_or_default()
    }

    /// The roomier one is the lesser.
    pub fn compare(&self, other: &Self) -> Ordering {
        let ratio = |measure: &Self| measure.squeeze.map_or(0.0, |squeeze| squeeze.ratio());
        self.room.cmp(&other.room).then(ratio(self).total_cmp(&ratio(other)))
    }
}

/// The amounts as the scheduler counts them, with the pod's own place among the node's `pods`.
pub(crate) fn scheduled(request: &Request) -> impl Iterator<Item = (&str, Quantity)> {
    let amounts = request
        .amounts
        .iter()
        .map(|(resource, amount)| (resource.as_str(), amount.value.as_scheduled(resource)));
    amounts.filter(|(_, amount)| amount.0 > 0).chain([(PODS, Quantity::whole(1))])
}

impl fmt::Display for Room {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Fits => "fits",
            Self::Tight => "tight",
            Self::NotJudged => "not-judged",
            Self::TooLarge => "too-large",
        })
    }
}
