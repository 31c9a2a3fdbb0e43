//! What the clusters of a plan leave: every place that none of them read, if it shows a sign.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::paths::{best, parent};
use super::places::{Place, PlaceKind, Places};
use super::variable_files;
use crate::base::exit::Exit;
use crate::base::findings::{Concern, Ledger, RuledOut, Unread};
use crate::base::signs;
use crate::base::source::Span;
use crate::base::system::{parallel, shared_depth, shown};
use crate::helm::Outline;
use crate::intake::file_kind::FileKind;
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

    /// The names of the members that may have pools at a listed place, as far as can be told before
    /// they are read.
    pub fn owners_of_stray_pools(&self, members: &[Member], exit: &Exit) -> HashSet<String> {
        if self.listed.is_empty() {
            return HashSet::new();
        }
        let places = &*self.places;
        let inputs: Vec<PathBuf> =
            members.iter().flat_map(Member::paths).map(|path| places.relative(path)).collect();
        let is_open = |place: &&Place| self.is_listed(place) && !inputs.contains(&place.path);
        let mut owners = HashSet::new();
        for (place, unread) in
            left(places, places.all.iter().filter(is_open).collect(), HashSet::new())
        {
            if exit.pass(Vec::new(), unread).open_unread().any(may_add_a_pool) {
                let near = self.members_near(&place.path, members);
                owners.extend(near.into_iter().filter_map(|member| member.name.clone()));
            }
        }
        owners
    }

    /// All of them, unless some have a source in the place's own corner of the repository.
    fn members_near<'a>(&self, path: &Path, members: &'a [Member]) -> Vec<&'a Member> {
        best(members.iter().filter(|member| !member.lacks_pool_files), |member| {
            let sources = member.paths().chain(member.inputs.variables.files());
            let depths = sources.map(|source| shared_depth(&self.places.relative(source), path));
            depths.filter(|depth| *depth > 1).max()
        })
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

/// A program that has taints and no word of pools, such as a controller, makes none.
fn may_add_a_pool(unread: &Unread) -> bool {
    let is_only_about_taints = unread.span.source().is_some_and(|source| {
        FileKind::of(&source.name) == FileKind::Program && !signs::speaks_of_pools(&source.text)
    });
    unread.concern == Concern::Pools && !is_only_about_taints
}

/// Those of the `candidates` that are not among the `opened`, each with what is unread there.
pub(super) fn left<'a>(
    places: &Places,
    candidates: Vec<&'a Place>,
    mut opened: HashSet<PathBuf>,
) -> Vec<(&'a Place, Vec<Unread>)> {
    let open: Vec<&Place> =
        candidates.into_iter().filter(|place| !is_accounted_for(place, &opened, places)).collect();
    let sizes = parallel::map(&open, |place| places.contents(place).opened.len());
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

/// Whoever reads a chart accounts for its templates, subcharts and default values.
fn is_accounted_for(place: &Place, opened: &HashSet<PathBuf>, places: &Places) -> bool {
    let is_in_a_read_chart = |above: &Path| {
        ["templates", "charts", "values.yaml"].iter().any(|part| above.ends_with(part))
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
    if place.kind == PlaceKind::Variables
        && contents.unread.is_empty()
        && variable_files::may_make_a_cluster(&place.path, places)
    {
        let file = Span::file_named(&shown(&places.full(&place.path)));
        return vec![Unread::new(
            Concern::Pods,
            "a tfvars file that no cluster uses",
            &file,
            LIST_IT,
        )];
    }
    let mut unread = Vec::new();
    if contents.holds.is_an_input() {
        for (concern, first) in &contents.firsts {
            let what = match concern {
                Concern::Pools => "pools that are in no cluster",
                Concern::Placement | Concern::Pods => "workloads that are in no cluster",
            };
            unread.push(Unread::new(*concern, what, first, LIST_IT));
        }
    }
    unread.extend(contents.unread.iter().cloned());
    unread
}
