//! One yes-or-no question about a pod, and the search for the few knobs that decide it.
//!
//! Two cases that agree in the knobs found so far, and yet give different answers, show that one is
//! missing. Going from one case to the other, a knob at a time, finds it.

use std::collections::{BTreeMap, BTreeSet};

use super::formula::Table;
use super::knobs::{Case, Kind};
use super::pieces::{Origin, Piece};
use super::samples::{PodKey, Samples, SeenPod};

/// Beyond this many combinations, a further knob is pinned.
const MOST_ROWS: usize = 1000;
/// A piece is tried in this many of the cases that make its pod.
const MOST_CONTEXTS: usize = 2;

pub(super) struct Target {
    pub pod: PodKey,
    /// Without one, the question is whether the pod is made.
    pub piece: Option<Piece>,
    pub deciding: BTreeSet<usize>,
    /// Knobs that bear on it in a way that cannot be described. It is known only while they stay put.
    pub pinned: BTreeSet<usize>,
}

impl Target {
    pub fn new(pod: PodKey, piece: Option<Piece>) -> Self {
        Self { pod, piece, deciding: BTreeSet::new(), pinned: BTreeSet::new() }
    }

    pub fn origin(&self) -> Option<&Origin> {
        self.piece.as_ref().map(|piece| &piece.origin)
    }

    /// Nothing, if the case does not tell.
    fn answer(&self, case: &Case, samples: &Samples) -> Option<bool> {
        self.answer_by(case, samples.pods_in(case)?, samples)
    }

    fn answer_by(&self, case: &Case, pods: &[SeenPod], samples: &Samples) -> Option<bool> {
        if self.pinned.iter().any(|knob| case.contains_key(knob))
            || self.marker(samples).is_some_and(|(knob, marked)| state_in(case, knob) != marked)
        {
            return None;
        }
        let pod = pods.iter().find(|pod| self.pod.is_for(pod.kind, &pod.name));
        match &self.piece {
            None => Some(pod.is_some()),
            Some(piece) => Some(pod?.pieces.all.contains(piece)),
        }
    }

    /// The knob and the state without which its piece cannot be seen.
    fn marker(&self, samples: &Samples) -> Option<(usize, usize)> {
        let Some(&Origin::Given(_, knob)) = self.origin() else { return None };
        let Kind::Placing(_, marked) = samples.knobs[knob].kind else { return None };
        Some((knob, marked))
    }

    fn row_of(&self, case: &Case, samples: &Samples) -> Vec<usize> {
        self.deciding.iter().map(|&knob| samples.classes[knob][state_in(case, knob)]).collect()
    }

    /// Each with its answer, the simplest first.
    fn answered<'s>(&self, samples: &'s Samples) -> Vec<(&'s Case, bool)> {
        let answer = |(case, pods)| Some((case, self.answer_by(case, pods, samples)?));
        let mut all = Vec::from_iter(samples.counted().filter_map(answer));
        all.sort_by_key(|(case, _)| case.len());
        all
    }

    pub fn table(&self, samples: &Samples) -> Table {
        self.answered(samples)
            .into_iter()
            .map(|(case, answer)| (self.row_of(case, samples), answer))
            .collect()
    }

    /// The simplest case for each row that has this answer.
    pub fn examples<'s>(&self, wanted: bool, samples: &'s Samples) -> Vec<&'s Case> {
        let mut rows = BTreeSet::new();
        let alike = self.answered(samples).into_iter().filter(|(_, answer)| *answer == wanted);
        alike.map(|(case, _)| case).filter(|case| rows.insert(self.row_of(case, samples))).collect()
    }

    /// Of those in which the answer is yes.
    pub fn simplest_case<'s>(&self, samples: &'s Samples) -> Option<&'s Case> {
        self.examples(true, samples).first().copied()
    }

    /// Learns what the samples show, and gives the cases to try next. `existence` is the target of
    /// a piece's pod.
    pub fn advance(&mut self, existence: Option<&Self>, samples: &Samples) -> Vec<Case> {
        self.pinned.extend(existence.iter().flat_map(|own| &own.pinned));
        self.deciding.retain(|knob| !self.pinned.contains(knob));
        while let Some((from, to)) = self.contradiction(samples) {
            let steps = steps_between(from, to, existence);
            if steps.iter().any(|(_, case)| !samples.has(case)) {
                return steps.into_iter().map(|(_, case)| case).collect();
            }
            let first = self.answer(from, samples);
            let turning = steps.into_iter().find(|(_, case)| self.answer(case, samples) != first);
            for knob in turning.map(|(knobs, _)| knobs).unwrap_or_default() {
                self.take(knob, samples);
            }
        }
        self.all_rows(existence, samples)
    }

    /// The closest two cases of one row that differ in their answers.
    fn contradiction<'s>(&self, samples: &'s Samples) -> Option<(&'s Case, &'s Case)> {
        let mut rows: BTreeMap<Vec<usize>, [Vec<&Case>; 2]> = BTreeMap::new();
        for (case, answer) in self.answered(samples) {
            rows.entry(self.row_of(case, samples)).or_default()[usize::from(answer)].push(case);
        }
        let pairs = rows.values().filter_map(|[no, yes]| Some((*no.first()?, *yes.first()?)));
        let (no, yes) = pairs.min_by_key(|(no, yes)| differing(no, yes).count())?;
        Some(if no.len() <= yes.len() { (no, yes) } else { (yes, no) })
    }

    fn take(&mut self, knob: usize, samples: &Samples) {
        let states = |knob: &usize| samples.knobs[*knob].states.len();
        let is_too_much =
            self.deciding.iter().map(states).product::<usize>() * states(&knob) > MOST_ROWS;
        // What looks like the template's own may have been made of such a value.
        let may_be_its_source = matches!(self.origin(), Some(Origin::Fixed(..)))
            && matches!(samples.knobs[knob].kind, Kind::Text | Kind::Collection | Kind::Entries);
        // If it decides already, then states that no atom tells apart have different answers.
        if self.deciding.remove(&knob) || is_too_much || may_be_its_source {
            self.pinned.insert(knob);
        } else {
            self.deciding.insert(knob);
        }
    }

    fn all_rows(&self, existence: Option<&Self>, samples: &Samples) -> Vec<Case> {
        let mut contexts = match existence {
            Some(existence) => {
                existence.examples(true, samples).into_iter().take(MOST_CONTEXTS).cloned().collect()
            }
            None => vec![Case::new()],
        };
        if let Some((knob, marked)) = self.marker(samples) {
            contexts.iter_mut().for_each(|case| set(case, knob, marked));
        }
        for &knob in &self.deciding {
            let states = (0..samples.knobs[knob].states.len())
                .filter(|&state| !samples.always_fails(knob, state));
            let states = Vec::from_iter(states);
            contexts = contexts
                .iter()
                .flat_map(|case| states.iter().map(|&state| with(case, knob, state)))
                .collect();
        }
        contexts
    }
}

pub(super) fn state_in(case: &Case, knob: usize) -> usize {
    case.get(&knob).copied().unwrap_or(0)
}

pub(super) fn set(case: &mut Case, knob: usize, state: usize) {
    if state == 0 {
        case.remove(&knob)
    } else {
        case.insert(knob, state)
    };
}

pub(super) fn with(case: &Case, knob: usize, state: usize) -> Case {
    let mut changed = case.clone();
    set(&mut changed, knob, state);
    changed
}

fn differing(one: &Case, other: &Case) -> impl Iterator<Item = usize> {
    let knobs = BTreeSet::from_iter(one.keys().chain(other.keys()).copied());
    knobs.into_iter().filter(|&knob| state_in(one, knob) != state_in(other, knob))
}

/// Each step with the knobs that it moves. Those that make the pod move last and together, so that
/// it is there all the way.
fn steps_between(from: &Case, to: &Case, existence: Option<&Target>) -> Vec<(Vec<usize>, Case)> {
    let (together, singly): (Vec<usize>, Vec<usize>) = differing(from, to)
        .partition(|knob| existence.is_some_and(|own| own.deciding.contains(knob)));
    let mut steps = Vec::new();
    let mut case = from.clone();
    for knobs in singly.into_iter().map(|knob| vec![knob]).chain([together]) {
        knobs.iter().for_each(|&knob| set(&mut case, knob, state_in(to, knob)));
        steps.push((knobs, case.clone()));
    }
    steps
}
