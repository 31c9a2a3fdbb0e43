//! The values that a template may read, each with the few states that it is tried in.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value as Json, json};

use super::lab::at;
use super::markers::{self, Purpose, REQUIRED, is_empty};
use super::subject::Subject;
use crate::base::findings::wording::squash;
use crate::helm::facts::Condition;

const CONTROLLERS: [&str; 3] = ["Deployment", "DaemonSet", "StatefulSet"];
const SWITCH_WORDS: [&str; 6] = ["enable", "disable", "create", "install", "use", "deploy"];
const MOST_LITERALS: usize = 8;

/// The knobs that are not in their first state, each with the state that it is in.
pub(super) type Case = BTreeMap<usize, usize>;

pub(super) struct Knob {
    /// In its own chart's values.
    pub path: Vec<String>,
    /// From the top chart's.
    pub dotted: String,
    pub kind: Kind,
    /// The first is the default, or the marker in the place of a default that places a pod.
    pub states: Vec<Json>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// With the state that is its marker.
    Placing(Purpose, usize),
    Switch,
    Number,
    /// A text that a template compares, or that has a default.
    Choice,
    /// A text that is empty by default.
    Text,
    Collection,
    /// A map whose entries a template goes through.
    Entries,
}

/// A condition on one knob, and whether it holds in each of the knob's states.
pub(super) struct Atom {
    pub condition: Condition,
    pub holds: Vec<bool>,
}

impl Knob {
    /// `number` goes into its markers.
    pub fn new(path: Vec<String>, default: &Json, number: usize, subject: &Subject) -> Self {
        let key = path.last().map_or("", String::as_str);
        let (kind, mut states) = match Purpose::of(key, default) {
            Some(purpose) => placing_states(purpose, default, number),
            None => other_states(&path, default, number, subject),
        };
        let mut seen = BTreeSet::new();
        states.retain(|state| seen.insert(state.to_string()));
        Self { dotted: subject.unit.dotted(&path), path, kind, states }
    }

    /// Gives up its marker, and starts from its default again.
    pub fn stop_marking(&mut self, default: &Json) {
        (self.kind, self.states) = (Kind::Collection, vec![default.clone(), Json::Null]);
    }

    pub fn key(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    pub fn purpose(&self) -> Option<Purpose> {
        if let Kind::Placing(purpose, _) = self.kind { Some(purpose) } else { None }
    }

    pub fn counts_replicas(&self) -> bool {
        squash(self.key()).contains("replica")
    }

    /// What a description can say of it, the plainest first.
    pub fn atoms(&self) -> Vec<Atom> {
        let path = || self.dotted.clone();
        let atom = |condition, test: &dyn Fn(&Json) -> bool| Atom {
            condition,
            holds: self.states.iter().map(test).collect(),
        };
        let below = |keys: &[&str]| {
            let is_there =
                |state: &Json| !is_empty(keys.iter().fold(state, |value, key| &value[key]));
            atom(Condition::Filled(format!("{}.{}", self.dotted, keys.join("."))), &is_there)
        };
        let equals = |text: &str| {
            let is_it =
                |state: &Json| state == text || text.parse().is_ok_and(|flag: bool| *state == flag);
            atom(Condition::Equals(path(), text.to_owned()), &is_it)
        };
        let filled = atom(Condition::Filled(path()), &is_true);
        let mut atoms = match self.kind {
            Kind::Switch if self.states[0].is_null() => {
                vec![atom(Condition::Enabled(path()), &is_true), equals("false")]
            }
            Kind::Number if self.counts_replicas() => {
                vec![atom(Condition::Replicas(path()), &|state| *state != 0)]
            }
            Kind::Switch | Kind::Number => vec![atom(Condition::Enabled(path()), &is_true)],
            Kind::Choice => [filled].into_iter().chain(self.choices().map(equals)).collect(),
            Kind::Placing(Purpose::Affinity, _)
                if !self.states[0].is_string() || self.states[0] == "" =>
            {
                vec![filled, below(&["nodeAffinity"]), below(&["nodeAffinity", REQUIRED])]
            }
            Kind::Placing(Purpose::NodeAffinity, _) => vec![filled, below(&[REQUIRED])],
            Kind::Placing(..) | Kind::Text | Kind::Collection | Kind::Entries => vec![filled],
        };
        if self.purpose().is_some() && self.states[0].is_null() {
            atoms.push(atom(Condition::Given(path()), &|state| !state.is_null()));
        }
        atoms
    }

    /// The texts that it was tried with, but for the empty one and the marker.
    pub fn choices(&self) -> impl Iterator<Item = &str> {
        let texts = self.states.iter().filter_map(Json::as_str);
        texts.filter(|text| !text.is_empty() && !text.contains(markers::WORD))
    }

    pub fn is_none_of_its_choices(&self) -> Vec<Condition> {
        let tried =
            Condition::Among(self.dotted.clone(), self.choices().map(str::to_owned).collect());
        vec![Condition::Filled(self.dotted.clone()), tried.opposite()]
    }

    /// For each state, the first that no atom tells from it.
    pub fn classes(&self) -> Vec<usize> {
        let atoms = self.atoms();
        let are_alike = |one: usize, other: usize| {
            atoms.iter().all(|atom| atom.holds[one] == atom.holds[other])
        };
        let first_like = |state| (0..state).find(|&other| are_alike(state, other)).unwrap_or(state);
        (0..self.states.len()).map(first_like).collect()
    }

    /// Holds if it is in none of the states that the description is sure of.
    pub fn is_moved(&self) -> Condition {
        match self.kind {
            Kind::Entries => Condition::OtherKeys(self.dotted.clone()),
            _ => Condition::Changed(self.dotted.clone()),
        }
    }
}

pub(super) fn is_true(value: &Json) -> bool {
    !is_empty(value) && *value != false && value.as_f64() != Some(0.0)
}

fn placing_states(purpose: Purpose, default: &Json, number: usize) -> (Kind, Vec<Json>) {
    let marker = purpose.marker(number);
    if is_empty(default) {
        let empty = if marker.is_array() {
            json!([])
        } else if marker.is_object() {
            json!({})
        } else {
            json!("")
        };
        let states =
            [default.clone(), marker].into_iter().chain(default.is_null().then_some(empty));
        (Kind::Placing(purpose, 1), states.chain(purpose.idle_values()).collect())
    } else if default.is_string() && !marker.is_string() {
        (Kind::Placing(purpose, 0), vec![marker.to_string().into(), json!("")])
    } else {
        // A map can only be emptied by a null, since Helm merges it.
        let empty = if marker.is_array() { json!([]) } else { Json::Null };
        (
            Kind::Placing(purpose, 0),
            [marker, empty].into_iter().chain(purpose.idle_values()).collect(),
        )
    }
}

fn other_states(
    path: &[String],
    default: &Json,
    number: usize,
    subject: &Subject,
) -> (Kind, Vec<Json>) {
    let actions = &subject.actions;
    let (key, mark) = (squash(path.last().map_or("", String::as_str)), markers::text(number));
    // Two entries, to show if each makes a pod.
    let names = [format!("{mark}a"), format!("{mark}b")];
    let entry = |name: String| {
        if actions.range_over_texts(path) { name.into() } else { json!({"name": name}) }
    };
    let first_word = path
        .last()
        .and_then(|key| key.split(|c: char| !c.is_lowercase()).next())
        .unwrap_or_default();
    let is_a_switch = SWITCH_WORDS.contains(&first_word) || key.ends_with("abled");
    let (kind, others) = match default {
        Json::Bool(flag) => (Kind::Switch, vec![json!(!flag)]),
        Json::Null if is_a_switch => (Kind::Switch, vec![json!(true), json!(false)]),
        Json::Number(_) | Json::Null if key.contains("replica") => {
            (Kind::Number, vec![json!(0), json!(1), json!(3)])
        }
        Json::Number(own) => {
            (Kind::Number, vec![json!(0), json!(own.as_i64().unwrap_or(1).saturating_add(7))])
        }
        Json::Array(items) if !items.is_empty() => {
            let mut copy = items[0].clone();
            if copy["name"].is_string() {
                copy["name"] = mark.into();
            }
            (Kind::Collection, vec![json!([]), [&items[..], &[copy]].concat().into()])
        }
        Json::Object(entries) if !entries.is_empty() => {
            let mut more = entries.clone();
            more.insert(mark, entries.values().next().cloned().unwrap_or_default());
            (Kind::Entries, vec![more.into()])
        }
        Json::Object(_) | Json::Null
            if actions.range_over_keys(path)
                || (default.is_object() && actions.range_over(path)) =>
        {
            (
                Kind::Collection,
                vec![names.map(|name| (name.clone(), entry(name))).into_iter().collect()],
            )
        }
        Json::Object(_) => (Kind::Collection, vec![json!({mark: "here"})]),
        Json::Null if actions.range_over(path) => (Kind::Collection, vec![names.map(entry).into()]),
        Json::Array(_) => (Kind::Collection, vec![names.map(entry).into()]),
        Json::String(_) | Json::Null => text_states(path, default, mark, subject),
    };
    let mut states = [vec![default.clone()], others].concat();
    // As in `has "worker" .Values.parts`.
    if let Some(items) = default.as_array() {
        for text in actions.literals_for(path).into_iter().take(MOST_LITERALS) {
            let others = items.iter().filter(|item| **item != text).cloned();
            states
                .push(others.chain((!items.contains(&text.into())).then(|| text.into())).collect());
        }
    }
    (kind, states)
}

fn text_states(
    path: &[String],
    default: &Json,
    mark: String,
    subject: &Subject,
) -> (Kind, Vec<Json>) {
    let maps = subject.actions.maps_keyed_by(path);
    let keys = maps
        .iter()
        .filter_map(|map| at(subject.defaults, map).as_object())
        .flat_map(|map| map.keys());
    let literals =
        subject.with_siblings.literals_for(path).into_iter().chain(keys.map(String::as_str));
    let mut literals: Vec<String> = literals.take(MOST_LITERALS).map(str::to_owned).collect();
    // A template may print a controller's kind as it is, or compare it in lowercase.
    let is_among =
        |text: &str, kinds: &[&str]| kinds.iter().any(|kind| kind.eq_ignore_ascii_case(text));
    let is_a_kind = default.as_str().is_some_and(|text| is_among(text, &CONTROLLERS));
    for kind in CONTROLLERS {
        if is_a_kind || literals.iter().any(|text| is_among(text, &[kind])) {
            literals.extend([kind.to_owned(), kind.to_lowercase()]);
        }
    }
    if is_empty(default) && literals.is_empty() {
        return (Kind::Text, vec![mark.into()]);
    }
    let emptied = (!is_empty(default)).then(String::new);
    (Kind::Choice, literals.into_iter().chain(emptied).chain([mark]).map(Json::from).collect())
}
