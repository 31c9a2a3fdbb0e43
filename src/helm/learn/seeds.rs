//! Values such as a user might write, with no markers in them.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value as Json, json};

use super::knobs::{Case, Kind, Knob};
use super::lab::{keys_of, put};
use super::markers::{Purpose, REQUIRED};
use super::pieces::Origin;
use super::study::{StudiedPod, Study};
use super::target::{Target, state_in};
use crate::helm::facts::Condition;

/// Random values in which `wanted` is made, and each other pod perhaps.
pub(super) fn values(studies: &[Study], wanted: (&Study, &StudiedPod), random: &mut Rng) -> Json {
    let mut values = json!({});
    // Some faults show only where many keys are set, and others only where few are.
    let (density, mut tried) = (random.choice([30, 60, 90]).unwrap_or_default(), BTreeSet::new());
    for study in studies {
        for (number, knob) in study.samples.knobs.iter().enumerate() {
            if !tried.contains(&knob.dotted)
                && let Some(state) = state_for(study, number, density, random)
                && studies.iter().all(|other| takes(other, knob, state))
            {
                set(&mut values, knob, state, random);
                tried.insert(&knob.dotted);
            }
        }
        for path in study.subject.unit.switches.iter().flat_map(Condition::paths) {
            if random.u8(..10) == 0 {
                put(&mut values, &keys_of(path), random.bool().into());
            }
        }
    }
    for study in studies {
        if let Some(pod) = random.choice(&study.pods).filter(|_| random.u8(..100) < density) {
            switch_on(&mut values, study, pod, random);
        }
    }
    switch_on(&mut values, wanted.0, wanted.1, random);
    values
}

/// Nothing, to leave it at its default. `density` is how many in a hundred placing keys are set.
fn state_for(study: &Study, number: usize, density: u8, random: &mut Rng) -> Option<usize> {
    let knob = &study.samples.knobs[number];
    let targets = || study.pods.iter().flat_map(StudiedPod::targets);
    let decides = targets().any(|target| target.deciding.contains(&number));
    let is_its_piece =
        |target: &Target| matches!(target.origin(), Some(Origin::Given(_, own)) if *own == number);
    let in_a_hundred = match knob.kind {
        // It would only make the pod unknown, and so test nothing.
        _ if targets().any(|target| target.pinned.contains(&number)) => 0,
        // It was only a guess that the template reads it.
        Kind::Placing(..) if knob.states[0].is_null() && !targets().any(is_its_piece) => 0,
        Kind::Placing(_, marked) if random.u8(..100) < density => return Some(marked),
        Kind::Placing(..) => 30,
        Kind::Switch | Kind::Number if decides => 15,
        Kind::Switch => 2,
        _ => 0,
    };
    (random.u8(..100) < in_a_hundred).then(|| random.usize(..knob.states.len()))
}

/// Several templates may read one key, and it takes only one of them to fail.
fn takes(study: &Study, knob: &Knob, state: usize) -> bool {
    let same = study.samples.knobs.iter().position(|own| own.dotted == knob.dotted);
    same.is_none_or(|number| study.is_safe(number, state))
}

fn switch_on(values: &mut Json, study: &Study, pod: &StudiedPod, random: &mut Rng) {
    let simplest = pod.existence.examples(true, &study.samples);
    let case: Case = random
        .choice(&simplest[..simplest.len().min(3)])
        .map(|case| (*case).clone())
        .unwrap_or_default();
    for &number in &pod.existence.deciding {
        set(values, &study.samples.knobs[number], state_in(&case, number), random);
    }
    for path in
        study.subject.unit.switches.iter().filter_map(|switch| switch.paths().first().copied())
    {
        put(values, &keys_of(path), true.into());
    }
}

fn set(values: &mut Json, knob: &Knob, state: usize, random: &mut Rng) {
    let value = match knob.kind {
        Kind::Placing(purpose, marked) if marked == state => {
            let value = ordinary(purpose, random);
            if knob.states[state].is_string() && !value.is_string() {
                value.to_string().into()
            } else {
                value
            }
        }
        _ => knob.states[state].clone(),
    };
    // Users set a subchart's globals at the top.
    let is_global = knob.path.first().is_some_and(|key| key == "global");
    put(values, &if is_global { knob.path.clone() } else { keys_of(&knob.dotted) }, value);
}

fn ordinary(purpose: Purpose, random: &mut Rng) -> Json {
    let mut word = |start: &str| format!("{start}{}", random.u8(..4));
    let (key, other, value) = (word("example.com/key"), word("tier"), word("value"));
    let is_plain = random.bool();
    match purpose {
        Purpose::Tolerations if is_plain => {
            json!([{"key": key, "operator": "Equal", "value": value, "effect": "NoSchedule"}])
        }
        Purpose::Tolerations => json!([
            {"key": key, "operator": "Exists"},
            {"key": other, "value": value, "effect": "NoExecute", "tolerationSeconds": 60},
        ]),
        Purpose::Selector if is_plain => json!({key: value}),
        Purpose::Selector => json!({key: value, other: "true"}),
        Purpose::Affinity => json!({"nodeAffinity": ordinary(Purpose::NodeAffinity, random)}),
        Purpose::NodeAffinity => {
            let first =
                json!({"matchExpressions": [{"key": key, "operator": "In", "values": [value]}]});
            let second = json!({"matchExpressions": [{"key": other, "operator": "DoesNotExist"}]});
            json!({REQUIRED: {"nodeSelectorTerms": if is_plain { vec![first] } else { vec![first, second] }}})
        }
        Purpose::Resources => {
            let amounts = json!({"cpu": format!("{}m", random.u16(100..900)), "memory": format!("{}Mi", random.u16(100..900))});
            json!({"requests": amounts, "limits": {"cpu": "64", "memory": "64Gi", "example.com/device": u8::from(is_plain)}})
        }
        Purpose::Containers => {
            json!([{"name": other, "image": "image", "resources": ordinary(Purpose::Resources, random)}])
        }
        Purpose::RuntimeClass => value.into(),
    }
}
