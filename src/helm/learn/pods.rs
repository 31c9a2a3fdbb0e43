//! From what a study has found of a pod to its description.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::formula;
use super::knobs::{Kind, Knob};
use super::markers::{self, Purpose, is_empty};
use super::pieces::{Field, Origin};
use super::samples::{PodKey, SeenPod};
use super::study::{StudiedPod, Study};
use super::target::{Target, state_in};
use crate::base::model::WorkloadKind;
use crate::helm::facts::{Aspect, Condition, Mark, PodFacts, Setting};

const GPU_WORDS: [&str; 3] = ["gpu", "dcgm", "nvidia"];

pub(super) struct DraftPod {
    /// Its template, as Helm calls it.
    pub template: String,
    pub key: PodKey,
    /// The settings of each field are all that reach the pod, the weakest first.
    pub facts: PodFacts,
}

impl DraftPod {
    /// Nothing for a pod that was only seen in cases that do not count.
    pub fn new(study: &Study, pod: &StudiedPod) -> Option<Self> {
        let (samples, key) = (&study.samples, &pod.existence.pod);
        let seen = samples.pods_in(pod.existence.simplest_case(samples)?)?;
        let seen = seen.iter().find(|seen| key.is_for(seen.kind, &seen.name))?;
        let name = name_of(seen, study);
        let top_chart = study.subject.printed_as.split('/').next().unwrap_or_default();
        let facts = PodFacts {
            gpu_pools: key.kind == WorkloadKind::DaemonSet
                && GPU_WORDS.iter().any(|word| name.contains(word) || top_chart.contains(word)),
            name,
            when: study.subject.unit.switches.clone(),
            passing: seen.is_a_hook,
            only_on_removal: seen.is_only_on_removal,
            ..PodFacts::default()
        };
        let mut draft =
            Self { template: study.subject.printed_as.clone(), key: key.clone(), facts };
        let own = draft.conditions_of(&pod.existence, study);
        draft.facts.when.extend(own);
        let mut pieces = Vec::from_iter(&pod.pieces);
        pieces.sort_by_key(|target| (strength(target, study), target.piece.clone()));
        pieces.into_iter().for_each(|target| draft.add_piece(target, study));
        draft.mark_what_was_not_tried(study);
        draft.narrow_marks_to_its_switches(study);
        Some(draft)
    }

    fn conditions_of(&mut self, target: &Target, study: &Study) -> Vec<Condition> {
        let (knobs, aspect) =
            (&study.samples.knobs, target.origin().map_or(Aspect::Everything, Origin::aspect));
        let columns: Vec<&Knob> = target.deciding.iter().map(|&knob| &knobs[knob]).collect();
        let conditions = formula::conditions(&columns, &target.table(&study.samples));
        for &knob in &target.pinned {
            self.mark(aspect, vec![knobs[knob].is_moved()]);
        }
        // A template may compare in ways that take in a text which was not tried.
        for knob in columns.iter().filter(|knob| knob.kind == Kind::Choice) {
            if conditions.iter().any(|condition| compares(condition, &knob.dotted)) {
                self.mark(aspect, knob.is_none_of_its_choices());
            }
        }
        conditions
    }

    fn add_piece(&mut self, target: &Target, study: &Study) {
        let when = self.conditions_of(target, study);
        if target.simplest_case(&study.samples).is_none() {
            return;
        }
        let (field, mut setting) = match target.origin() {
            Some(Origin::Given(field, number)) => {
                let knob = &study.samples.knobs[*number];
                let takes_text = study.taking_text.contains(number);
                let is_node_affinity = knob.purpose() == Some(Purpose::NodeAffinity);
                let path = knob.dotted.clone();
                (*field, Setting { path, when, takes_text, is_node_affinity, ..Setting::default() })
            }
            Some(Origin::Fixed(field, text)) => {
                let value = Some(serde_json::from_str(text).unwrap_or_default());
                (*field, Setting { value, when, ..Setting::default() })
            }
            Some(Origin::Opaque(aspect)) => return self.mark(*aspect, when),
            None => return,
        };
        // The template's own tolerations, or labels, make one setting if they have the same conditions.
        let settings = field.settings_of(&mut self.facts);
        let last = settings.last_mut().filter(|last| last.when == setting.when);
        match (last.and_then(|last| last.value.as_mut()), &mut setting.value) {
            (Some(Json::Array(all)), Some(Json::Array(more))) => all.append(more),
            (Some(Json::Object(all)), Some(Json::Object(more))) if field == Field::Selector => {
                all.append(more)
            }
            _ => settings.push(setting),
        }
    }

    fn mark_what_was_not_tried(&mut self, study: &Study) {
        for (number, knob) in study.samples.knobs.iter().enumerate() {
            let never_renders = |state| study.samples.always_fails(number, state);
            let aspect = match knob.kind {
                Kind::Placing(purpose, marked) if never_renders(marked) => purpose.aspect(),
                // As a key, it may lead to an entry that only the user's values have.
                Kind::Choice if !study.subject.actions.maps_keyed_by(&knob.path).is_empty() => {
                    self.mark(Aspect::Everything, knob.is_none_of_its_choices());
                    continue;
                }
                Kind::Collection
                    if study.making_others.contains(&number) && is_empty(&knob.states[0]) =>
                {
                    continue;
                }
                _ if study.making_others.contains(&number) => Aspect::Everything,
                Kind::Collection | Kind::Text
                    if Purpose::named(knob.key()) == Some(Purpose::Containers) =>
                {
                    Aspect::Requests
                }
                _ => continue,
            };
            self.mark(aspect, vec![knob.is_moved()]);
        }
    }

    /// A pod that is switched off stays so, whatever else is set.
    fn narrow_marks_to_its_switches(&mut self, study: &Study) {
        let samples = &study.samples;
        let its_cases = Vec::from_iter(samples.sightings_of(&self.key).map(|(case, _)| case));
        let mut switches = study.subject.unit.switches.clone();
        for (number, knob) in samples.knobs.iter().enumerate() {
            let is_on = Condition::Enabled(knob.dotted.clone());
            if self.facts.when.contains(&is_on)
                && its_cases.iter().all(|case| knob.states[state_in(case, number)] == true)
            {
                switches.push(is_on);
            }
        }
        for mark in self.facts.unknown.iter_mut().filter(|mark| mark.about == Aspect::Everything) {
            mark.when.retain(|own| !switches.contains(own));
            mark.when.extend_from_slice(&switches);
        }
    }

    pub fn mark(&mut self, about: Aspect, when: Vec<Condition>) {
        let covers = |wider: &Mark, narrower: &Mark| {
            (wider.about == narrower.about || wider.about == Aspect::Everything)
                && wider.when.iter().all(|condition| narrower.when.contains(condition))
        };
        let mark = Mark { about, when };
        if !self.facts.unknown.iter().any(|known| covers(known, &mark)) {
            self.facts.unknown.retain(|known| !covers(&mark, known));
            self.facts.unknown.push(mark);
        }
    }
}

/// Orders a field's pieces: the template's own, then selectors by how many others they beat, and
/// lists from the shared ones to the pod's own.
fn strength(target: &Target, study: &Study) -> (bool, usize, bool, bool) {
    let Some(&Origin::Given(field, number)) = target.origin() else { return Default::default() };
    let mut beaten = BTreeSet::new();
    for (_, pod) in study.samples.sightings_of(&target.pod) {
        if field == Field::Selector && pod.pieces.strongest_selector == Some(number) {
            beaten.extend(
                pod.pieces
                    .origins()
                    .filter(|piece| matches!(piece, Origin::Given(Field::Selector, _))),
            );
        }
    }
    let is_global = study.samples.knobs[number].path.iter().any(|key| key == "global");
    (true, beaten.len(), !is_global, target.deciding.is_empty())
}

fn compares(condition: &Condition, path: &str) -> bool {
    match condition {
        Condition::Equals(own, _) => own == path,
        Condition::Not(other) => compares(other, path),
        Condition::AnyOf(others) => others.iter().any(|other| compares(other, path)),
        _ => false,
    }
}

/// Without the release's name and without what is random in it. It names its chart, if it would
/// otherwise be a mere `controller`.
fn name_of(pod: &SeenPod, study: &Study) -> String {
    let chart = &study.subject.unit.name;
    let alike = study.samples.all_pods().filter(|(_, other)| other.kind == pod.kind);
    let (same, others): (Vec<_>, Vec<_>) = alike.partition(|(_, other)| other.name == pod.name);
    let is_random = same.len() == 1 && !others.is_empty();
    let steady =
        pod.name.rsplit_once('-').filter(|_| is_random).map_or(&*pod.name, |(start, _)| start);
    let words = steady.split('-').filter(|word| *word != markers::WORD && !word.is_empty());
    let own = Vec::from_iter(words).join("-");
    if own.is_empty() {
        chart.clone()
    } else if own.contains('-') || own.contains(chart) {
        own
    } else {
        format!("{chart}-{own}")
    }
}
