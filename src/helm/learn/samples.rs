//! All that Helm has printed for one subject, by case.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value as Json;

use super::Refusal;
use super::driver::{Change, Driver};
use super::knobs::{Case, Kind, Knob};
use super::lab::{Lab, at};
use super::naming::origins;
use super::paths::paths_read;
use super::pieces::Pieces;
use super::printed::PrintedPod;
use super::subject::Subject;
use super::target::state_in;
use crate::base::model::WorkloadKind;

const MOST_CASES: usize = 12_000;

pub(super) struct Samples {
    pub knobs: Vec<Knob>,
    /// Each knob's [`Knob::classes`].
    pub classes: Vec<Vec<usize>>,
    /// The template has several pods of one kind, which only their names tell apart.
    pub goes_by_names: bool,
    /// Cases that move one of these do not count: it renames pods, or multiplies them.
    pub ignored: BTreeSet<usize>,
    /// Nothing for a case that fails.
    seen: BTreeMap<Case, Option<Vec<SeenPod>>>,
    /// For each knob and state that has been tried, whether some case with it has rendered.
    renders: BTreeMap<(usize, usize), bool>,
    driver: Driver,
}

pub(super) struct SeenPod {
    pub name: String,
    pub kind: WorkloadKind,
    pub is_a_hook: bool,
    pub is_only_on_removal: bool,
    pub pieces: Pieces,
}

/// Which of a template's pods one is.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct PodKey {
    pub kind: WorkloadKind,
    pub name: Option<String>,
}

impl PodKey {
    pub fn is_for(&self, kind: WorkloadKind, name: &str) -> bool {
        self.kind == kind && self.name.as_deref().is_none_or(|own| own == name)
    }
}

impl Samples {
    pub fn new(lab: &Lab, subject: &Subject) -> Result<Self, Refusal> {
        let paths = paths_read(subject.defaults, &subject.actions);
        let knobs = paths
            .into_iter()
            .enumerate()
            .map(|(number, (path, default))| Knob::new(path, default, number, subject));
        let knobs: Vec<Knob> = knobs.collect();
        Ok(Self {
            classes: knobs.iter().map(Knob::classes).collect(),
            knobs,
            goes_by_names: false,
            ignored: BTreeSet::new(),
            seen: BTreeMap::new(),
            renders: BTreeMap::new(),
            driver: Driver::new(lab, subject)?,
        })
    }

    /// For a template that needs more of some default than its marker has.
    pub fn start_from_the_defaults(&mut self, defaults: &Json) {
        for knob in self.knobs.iter_mut().filter(|knob| matches!(knob.kind, Kind::Placing(_, 0))) {
            knob.stop_marking(at(defaults, &knob.path));
        }
        self.classes = self.knobs.iter().map(Knob::classes).collect();
        self.seen.clear();
    }

    /// Has Helm render those that are new. Returns whether any was.
    pub fn take(&mut self, cases: impl IntoIterator<Item = Case>) -> bool {
        let new = BTreeSet::from_iter(cases.into_iter().filter(|case| !self.has(case)));
        let changes = Vec::from_iter(new.iter().map(|case| changes(&self.knobs, case)));
        let results = self.driver.render(&changes);
        let had_any = !new.is_empty();
        for (case, objects) in new.into_iter().zip(results) {
            for (&knob, &state) in &case {
                *self.renders.entry((knob, state)).or_default() |= objects.is_some();
            }
            let pods = objects.map(|objects| self.pods_among(&objects));
            self.seen.insert(case, pods);
        }
        had_any
    }

    /// What the case gives if the knob holds its marker as a text.
    pub fn with_markers_as_text(&mut self, cases: &[(usize, Case)]) -> Vec<Vec<SeenPod>> {
        let as_text = |(knob, case): &(usize, Case)| {
            Json::from(self.knobs[*knob].states[state_in(case, *knob)].to_string())
        };
        let texts: Vec<Json> = cases.iter().map(as_text).collect();
        let changes = cases.iter().zip(&texts).map(|((knob, case), text)| {
            [changes(&self.knobs, case), vec![(&self.knobs[*knob].path[..], text)]].concat()
        });
        let results = self.driver.render(&Vec::from_iter(changes));
        results
            .iter()
            .map(|objects| self.pods_among(objects.as_deref().unwrap_or_default()))
            .collect()
    }

    /// Whether some case places other pods, or places them otherwise, in a release with this `Name` or
    /// `Namespace`.
    pub fn differ_for(&mut self, field: &str, text: &str, cases: &[Case]) -> bool {
        let changes = Vec::from_iter(cases.iter().map(|case| changes(&self.knobs, case)));
        let results = self.driver.render_as(field, text, &changes);
        let mut pairs = cases
            .iter()
            .zip(results)
            .filter_map(|(case, objects)| Some((self.pods_in(case)?, objects?)));
        pairs.any(|(usual, objects)| {
            let pods = self.pods_among(&objects);
            pods.len() != usual.len() || origins(&pods) != origins(usual)
        })
    }

    fn pods_among(&self, objects: &[Json]) -> Vec<SeenPod> {
        let running =
            objects.iter().flat_map(PrintedPod::all_in).filter(|pod| !pod.has_no_replicas);
        let seen = |pod: PrintedPod| SeenPod {
            pieces: Pieces::of(pod.spec.as_ref(), &self.knobs),
            is_a_hook: pod.is_a_hook(),
            is_only_on_removal: pod.is_only_on_removal(),
            kind: pod.kind,
            name: pod.name,
        };
        running.map(seen).collect()
    }

    pub fn has(&self, case: &Case) -> bool {
        self.seen.contains_key(case)
    }

    pub fn has_given_up(&self) -> bool {
        self.driver.has_given_up() || self.seen.len() > MOST_CASES
    }

    /// Nothing, if the case fails or does not count.
    pub fn pods_in(&self, case: &Case) -> Option<&[SeenPod]> {
        self.seen.get(case)?.as_deref().filter(|_| self.counts(case))
    }

    fn counts(&self, case: &Case) -> bool {
        !self.ignored.iter().any(|knob| case.contains_key(knob))
    }

    /// The cases that render and count, each with its pods.
    pub fn counted(&self) -> impl Iterator<Item = (&Case, &[SeenPod])> {
        let counted = self.seen.iter().filter(|(case, _)| self.counts(case));
        counted.filter_map(|(case, pods)| Some((case, pods.as_deref()?)))
    }

    pub fn all_pods(&self) -> impl Iterator<Item = (&Case, &SeenPod)> {
        self.counted().flat_map(|(case, pods)| pods.iter().map(move |pod| (case, pod)))
    }

    pub fn sightings_of(&self, key: &PodKey) -> impl Iterator<Item = (&Case, &SeenPod)> {
        self.all_pods().filter(|(_, pod)| key.is_for(pod.kind, &pod.name))
    }

    pub fn key_of(&self, pod: &SeenPod) -> PodKey {
        PodKey { kind: pod.kind, name: self.goes_by_names.then(|| pod.name.clone()) }
    }

    pub fn always_fails(&self, knob: usize, state: usize) -> bool {
        self.renders.get(&(knob, state)) == Some(&false)
    }
}

fn changes<'k>(knobs: &'k [Knob], case: &Case) -> Vec<Change<'k>> {
    let differs_from_the_default = |(number, knob): &(usize, &Knob)| {
        case.contains_key(number) || matches!(knob.kind, Kind::Placing(_, 0))
    };
    let moved = knobs.iter().enumerate().filter(differs_from_the_default);
    moved.map(|(number, knob)| (&knob.path[..], &knob.states[state_in(case, number)])).collect()
}
