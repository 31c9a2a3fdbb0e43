//! Cases that move many knobs at once, to find what no single move shows.

use fastrand::Rng;

use super::knobs::{Case, Kind, is_true};
use super::study::{StudiedPod, Study};
use super::target::{set, with};

const MOST_OF_THE_GATE: usize = 200;
const RANDOM: usize = 60;

/// The combinations of the knobs that may decide whether a pod is made, or a sample of them.
pub(super) fn of_the_gate(study: &Study, random: &mut Rng) -> Vec<Case> {
    let mut cases = vec![Case::new()];
    for (number, knob) in study.samples.knobs.iter().enumerate() {
        if study.is_in_the_gate(knob) && knob.purpose().is_none() {
            let states = [vec![0], other_states(study, number)].concat();
            let each_way = |case| states.iter().map(move |&state| with(case, number, state));
            cases = cases.iter().flat_map(each_way).collect();
            random.shuffle(&mut cases);
            cases.truncate(MOST_OF_THE_GATE);
        }
    }
    cases
}

/// Cases that may contradict what has been learned so far.
pub(super) fn to_challenge(study: &Study, random: &mut Rng) -> Vec<Case> {
    let random = (0..RANDOM).map(|_| at_random(study, random));
    study.pods.iter().flat_map(|pod| with_all_markers(study, pod)).chain(random).collect()
}

/// A knob that switches one key off may switch another on, which shows only if that one is marked.
fn with_all_markers(study: &Study, pod: &StudiedPod) -> Vec<Case> {
    let Some(simplest) = pod.existence.simplest_case(&study.samples) else {
        return Vec::new();
    };
    let mut marked = simplest.clone();
    for (number, knob) in study.samples.knobs.iter().enumerate() {
        if let Kind::Placing(_, state) = knob.kind
            && study.is_safe(number, state)
        {
            set(&mut marked, number, state);
        }
    }
    let deciding = pod.pieces.iter().flat_map(|piece| &piece.deciding);
    let moves = deciding
        .flat_map(|&knob| other_states(study, knob).into_iter().map(move |state| (knob, state)));
    moves.map(|(knob, state)| with(&marked, knob, state)).collect()
}

/// It starts from a case that makes some pod, or now and then from one that does not.
fn at_random(study: &Study, random: &mut Rng) -> Case {
    let existence = random.choice(&study.pods).map(|pod| &pod.existence);
    let starts = existence.map(|own| own.examples(random.u8(..4) > 0, &study.samples));
    let mut case = starts.and_then(|starts| random.choice(starts)).cloned().unwrap_or_default();
    for (number, knob) in study.samples.knobs.iter().enumerate() {
        if existence
            .is_some_and(|own| own.deciding.contains(&number) || own.pinned.contains(&number))
        {
            continue;
        }
        let is_in_the_gate = study.is_in_the_gate(knob);
        let in_a_hundred = match knob.kind {
            Kind::Switch if is_in_the_gate && !is_true(&knob.states[0]) => 70,
            Kind::Placing(..) => 60,
            Kind::Switch => 25,
            _ if is_in_the_gate => 30,
            Kind::Choice if knob.choices().count() > 1 => 20,
            _ => 3,
        };
        if random.u8(..100) < in_a_hundred {
            set(&mut case, number, random.choice(other_states(study, number)).unwrap_or(0));
        }
    }
    case
}

/// Those after the first that are likely to render.
fn other_states(study: &Study, knob: usize) -> Vec<usize> {
    let states = 1..study.samples.knobs[knob].states.len();
    states.filter(|&state| study.is_safe(knob, state)).collect()
}
