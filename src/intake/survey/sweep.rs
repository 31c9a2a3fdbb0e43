//! What the clusters of a plan leave: every place that none of them read, if it shows a sign.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::contents::Holds;
use super::paths::parent;
use super::places::{Place, PlaceKind, Places};
use crate::base::findings::{Concern, Ledger, RuledOut, Unread};
use crate::base::signs;
use crate::base::source::Span;
use crate::base::system::{parallel, shown};
use crate::helm::Outline;
use crate::intake::member::Member;

const LIST_IT: &str =
    "list it under a cluster in taintconv.yaml, or under `leaveOut` with a reason";

#[derive(Clone)]
pub(crate) struct Sweep {
    places: Arc<Places>,
    /// The paths under `unread` in the plan, from the top of the repository.
    listed: Vec<PathBuf>,
    /// Otherwise only the listed places are looked at.
    is_whole: bool,
}

impl Sweep {
    pub fn new(places: Arc<Places>, listed: &[PathBuf], is_whole: bool) -> Self {
        let listed = listed.iter().map(|path| places.relative(path)).collect();
        Self { places, listed, is_whole }
    }

    pub fn of_listed_places(self) -> Self {
        Self { is_whole: false, ..self }
    }

    /// What is unread at the listed places, as far as can be told before the members are read.
    pub fn listed(&self, members: &[Member]) -> Vec<Unread> {
        if self.listed.is_empty() {
            return Vec::new();
        }
        let inputs: Vec<PathBuf> =
            members.iter().flat_map(Member::paths).map(|path| self.places.relative(path)).collect();
        let is_open = |place: &&Place| self.is_listed(place) && !inputs.contains(&place.path);
        let open = self.places.all.iter().filter(is_open).collect();
        left(&self.places, open, HashSet::new())
            .into_iter()
            .flat_map(|(_, unread)| unread)
            .collect()
    }

    /// `opened` has the identities of all files that the members read.
    pub fn ledger(&self, opened: &HashSet<PathBuf>) -> Ledger {
        let places = &*self.places;
        let open: Vec<&Place> =
            places.all.iter().filter(|place| self.is_whole || self.is_listed(place)).collect();
        let mut ledger = Ledger::default();
        for part in open.iter().filter(|place| {
            place.kind == PlaceKind::PartOfAnOverlay && !places.is_among(place, opened)
        }) {
            if let Ok(source) = places.files.glance(&places.full(&part.path))
                && signs::in_text(&source.text).is_some()
            {
                ledger.rule_out([RuledOut::new(
                    &Span::whole(&source),
                    "it is part of no overlay that is built",
                )]);
            }
        }
        ledger.add_signs(
            left(places, open, opened.clone()).into_iter().flat_map(|(_, unread)| unread),
        );
        ledger
    }

    fn is_listed(&self, place: &Place) -> bool {
        self.listed.iter().any(|path| {
            place.path == *path || (place.kind != PlaceKind::Root && place.path.starts_with(path))
        })
    }
}

/// Those of the `candidates` that are not among the `opened`, each with what is unread there.
pub(super) fn left<'a>(
    places: &Places,
    candidates: Vec<&'a Place>,
    mut opened: HashSet<PathBuf>,
) -> Vec<(&'a Place, Vec<Unread>)> {
    let open: Vec<&Place> =
        candidates.into_iter().filter(|place| !is_accounted_for(place, &opened, places)).collect();
    let sizes = parallel::for_each(&open, &|_| (), |place| places.contents(place).opened.len());
    let mut by_size: Vec<(usize, &Place)> = sizes.into_iter().zip(open).collect();
    // A place speaks for the files that it brings along.
    by_size.sort_by_key(|(size, place)| (place.kind != PlaceKind::Root, std::cmp::Reverse(*size)));
    let mut found = Vec::new();
    for (_, place) in by_size {
        if place.kind == PlaceKind::Root || !places.is_among(place, &opened) {
            let unread = unread_at(place, places);
            if place.kind == PlaceKind::Root || !unread.is_empty() {
                opened.extend(places.contents(place).opened.iter().cloned());
            }
            found.extend((!unread.is_empty()).then_some((place, unread)));
        }
    }
    found.sort_by_key(|(place, _)| &place.path);
    found
}

/// Whoever reads a chart accounts for its templates and subcharts.
fn is_accounted_for(place: &Place, opened: &HashSet<PathBuf>, places: &Places) -> bool {
    let is_in_a_read_chart = |above: &Path| {
        (above.ends_with("templates") || above.ends_with("charts"))
            && places.charts.contains(parent(above))
            && opened.contains(&places.identity(&parent(above).join("Chart.yaml")))
    };
    places.is_among(place, opened) || place.path.ancestors().any(is_in_a_read_chart)
}

fn unread_at(place: &Place, places: &Places) -> Vec<Unread> {
    if place.path.ends_with("Chart.yaml") {
        let path = places.full(&place.path);
        let has_pods = Outline::of_chart(&places.full(parent(&place.path)), &places.files)
            .is_none_or(|chart| chart.has_pods);
        let unread = Unread::new(
            Concern::Pods,
            "a chart that no release installs",
            &Span::file_named(&shown(&path)),
            LIST_IT,
        );
        return Vec::from_iter(has_pods.then_some(unread));
    }
    let contents = places.contents(place);
    let (concern, what) = match contents.holds {
        Holds::Pools | Holds::PoolsForAny(_) | Holds::AddedPools => {
            (Concern::Pools, "pools that are in no cluster")
        }
        Holds::Workloads => (Concern::Pods, "workloads that are in no cluster"),
        Holds::Values | Holds::Nothing => return contents.unread.clone(),
    };
    vec![Unread::new(concern, what, &contents.place, LIST_IT)]
}
