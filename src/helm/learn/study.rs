//! The experiments on one template: each knob by itself, then all combinations of those that matter,
//! then random cases, until those show nothing new.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::knobs::{Case, Knob};
use super::lab::Lab;
use super::naming::{Naming, has_twins, may_multiply};
use super::pieces::{Field, Origin};
use super::samples::{PodKey, Samples, SeenPod};
use super::subject::Subject;
use super::target::{Target, with};
use super::{Refusal, cases};

const MOST_ROUNDS: usize = 8;
/// Of one template. Pods with random names would each count as a new one.
const MOST_PODS: usize = 40;

pub(super) struct Study<'a> {
    pub subject: &'a Subject<'a>,
    pub samples: Samples,
    pub pods: Vec<StudiedPod>,
    /// The knobs that bring other pods than these.
    pub making_others: Vec<usize>,
    /// The knobs that the template also takes as a text of YAML.
    pub taking_text: BTreeSet<usize>,
    /// The last random cases showed nothing new. Otherwise none of its pods is described.
    pub is_settled: bool,
    /// The cases around which each knob has been moved by itself.
    screened: Vec<Case>,
    /// The knobs and states that failed there.
    failing: BTreeSet<(usize, usize)>,
}

pub(super) struct StudiedPod {
    pub existence: Target,
    pub pieces: Vec<Target>,
}

impl StudiedPod {
    pub fn targets(&self) -> impl Iterator<Item = &Target> {
        self.pieces.iter().chain([&self.existence])
    }
}

impl<'a> Study<'a> {
    pub fn run(lab: &Lab, subject: &'a Subject<'a>) -> Result<Self, Refusal> {
        let mut study = Self {
            subject,
            samples: Samples::new(lab, subject)?,
            pods: Vec::new(),
            making_others: Vec::new(),
            taking_text: BTreeSet::new(),
            is_settled: false,
            screened: Vec::new(),
            failing: BTreeSet::new(),
        };
        if !study.renders_unchanged() {
            study.samples.start_from_the_defaults(subject.defaults);
            if !study.renders_unchanged() {
                return Ok(study);
            }
        }
        let mut random = Rng::with_seed(1);
        study.screen(Case::new());
        study.samples.take(cases::of_the_gate(&study, &mut random));
        for _ in 0..MOST_ROUNDS {
            study.explain_the_samples();
            let known = study.knowledge();
            study.samples.take(cases::to_challenge(&study, &mut random));
            study.explain_the_samples();
            if study.knowledge() == known {
                study.is_settled = !study.has_given_up() && !study.depends_on_the_release();
                break;
            }
        }
        if !study.is_settled {
            study.pods.clear();
        }
        study.try_texts();
        Ok(study)
    }

    fn renders_unchanged(&mut self) -> bool {
        self.samples.take([Case::new()]);
        self.samples.pods_in(&Case::new()).is_some()
    }

    fn has_given_up(&self) -> bool {
        self.samples.has_given_up() || self.pods.len() > MOST_PODS
    }

    /// It grows with all that is learned.
    fn knowledge(&self) -> usize {
        let targets = self.pods.iter().flat_map(StudiedPod::targets);
        targets.map(|target| 1 + target.deciding.len() + 2 * target.pinned.len()).sum()
    }

    /// Moves each knob by itself.
    fn screen(&mut self, around: Case) {
        let knobs = self.samples.knobs.iter().enumerate();
        let moves = knobs
            .flat_map(|(number, knob)| (0..knob.states.len()).map(move |state| (number, state)));
        let moves =
            Vec::from_iter(moves.filter(|(knob, state)| !self.samples.always_fails(*knob, *state)));
        self.samples.take(moves.iter().map(|&(knob, state)| with(&around, knob, state)));
        for (knob, state) in moves {
            let moved = with(&around, knob, state);
            let Some((before, after)) =
                self.samples.pods_in(&around).zip(self.samples.pods_in(&moved))
            else {
                self.failing.insert((knob, state));
                continue;
            };
            match Naming::of(&self.samples.knobs[knob], before, after) {
                Naming::Same => continue,
                Naming::Renames => {}
                Naming::MakesOthers => self.making_others.push(knob),
            }
            self.samples.ignored.insert(knob);
        }
        self.screened.push(around);
    }

    /// A description has no words for a release's name and namespace.
    fn depends_on_the_release(&mut self) -> bool {
        let cases = self.screened.clone();
        ["Name", "Namespace"].into_iter().any(|field| {
            let texts = self.subject.actions.literals_for_the_release(field);
            texts.into_iter().any(|text| self.samples.differ_for(field, text, &cases))
        })
    }

    fn explain_the_samples(&mut self) {
        while !self.has_given_up() {
            self.add_targets();
            let mut wanted = Vec::new();
            for pod in &mut self.pods {
                wanted.extend(pod.existence.advance(None, &self.samples));
            }
            if self.samples.take(wanted) {
                continue;
            }
            if let Some(case) = self.case_to_screen() {
                self.screen(case);
                continue;
            }
            let mut wanted = Vec::new();
            for StudiedPod { existence, pieces } in &mut self.pods {
                wanted.extend(
                    pieces
                        .iter_mut()
                        .flat_map(|piece| piece.advance(Some(existence), &self.samples)),
                );
            }
            if !self.samples.take(wanted) {
                break;
            }
        }
    }

    /// The simplest that makes a pod which no screening has had.
    fn case_to_screen(&self) -> Option<Case> {
        let has = |case: &Case, key: &PodKey| {
            self.samples
                .pods_in(case)
                .into_iter()
                .flatten()
                .any(|pod| key.is_for(pod.kind, &pod.name))
        };
        let mut unscreened = self
            .pods
            .iter()
            .filter(|pod| !self.screened.iter().any(|case| has(case, &pod.existence.pod)));
        unscreened.find_map(|pod| pod.existence.simplest_case(&self.samples).cloned())
    }

    /// One for each pod and each piece that has been seen.
    fn add_targets(&mut self) {
        let knobs = &self.samples.knobs;
        let needs_names = |(case, pods): (&Case, &[SeenPod])| {
            has_twins(pods) && case.keys().all(|&knob| !may_multiply(&knobs[knob]))
        };
        if !self.samples.goes_by_names && self.samples.counted().any(needs_names) {
            self.samples.goes_by_names = true;
            self.pods.clear();
            std::mem::take(&mut self.screened).into_iter().for_each(|case| self.screen(case));
        }
        for (_, seen) in self.samples.all_pods() {
            let key = self.samples.key_of(seen);
            let index = self
                .pods
                .iter()
                .position(|pod| pod.existence.pod == key)
                .unwrap_or(self.pods.len());
            if index == self.pods.len() {
                self.pods.push(StudiedPod {
                    existence: Target::new(key.clone(), None),
                    pieces: Vec::new(),
                });
            }
            let known = &mut self.pods[index].pieces;
            for piece in &seen.pieces.all {
                if !known.iter().any(|target| target.piece.as_ref() == Some(piece)) {
                    known.push(Target::new(key.clone(), Some(piece.clone())));
                }
            }
        }
    }

    /// Whether a case with it is likely to render, and to count.
    pub fn is_safe(&self, knob: usize, state: usize) -> bool {
        !self.failing.contains(&(knob, state)) && !self.samples.ignored.contains(&knob)
    }

    pub fn is_in_the_gate(&self, knob: &Knob) -> bool {
        self.subject.gate.taking(&knob.path).next().is_some()
    }

    fn try_texts(&mut self) {
        let mut tried: Vec<(usize, Case)> = Vec::new();
        let mut targets = Vec::new();
        for target in self.pods.iter().flat_map(|pod| &pod.pieces) {
            if let Some(&Origin::Given(field, knob)) = target.origin()
                && field != Field::RuntimeClass
                && let Some(case) = target.simplest_case(&self.samples)
            {
                tried.push((knob, case.clone()));
                targets.push(target);
            }
        }
        let results = self.samples.with_markers_as_text(&tried);
        for (((knob, _), target), pods) in tried.iter().zip(targets).zip(results) {
            let has_it = |pod: &SeenPod| {
                target.piece.as_ref().is_some_and(|piece| pod.pieces.all.contains(piece))
            };
            if pods.iter().any(has_it)
                || self.samples.knobs[*knob].states[0].as_str().is_some_and(|own| !own.is_empty())
            {
                self.taking_text.insert(*knob);
            }
        }
    }
}
