//! The description of one version of a chart, while it is being worked out.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use super::formula::any_of;
use super::keys::Keys;
use super::knobs::{Kind, Knob};
use super::lab::{Lab, at, keys_of, put};
use super::markers::is_empty;
use super::pods::DraftPod;
use super::study::Study;
use crate::base::findings::wording::{count, quoted_list};
use crate::base::findings::{Finding, Rule};
use crate::helm::facts::{Aspect, Condition, Mark, MorePods, PodFacts};

/// If more values than this may bring unseen pods, any values are taken to.
const MOST_TRIGGERS: usize = 12;

pub(super) struct Draft<'a> {
    pub lab: &'a Lab,
    pub pods: Vec<DraftPod>,
    pub more_pods: Vec<MorePods>,
    pub keys: Keys,
    /// On how many sets of values it has been compared with Helm.
    pub trials: usize,
}

impl<'a> Draft<'a> {
    pub fn new(lab: &'a Lab, studies: &[Study]) -> Self {
        let mut draft =
            Self { lab, pods: Vec::new(), more_pods: Vec::new(), keys: Keys::of(lab), trials: 0 };
        for study in studies {
            let mut hiding = hiding_pods(study);
            for pod in &study.pods {
                match DraftPod::new(study, pod) {
                    Some(pod) => draft.add_pod(pod),
                    None => hiding.extend(&pod.existence.pinned),
                }
            }
            let moved =
                Vec::from_iter(hiding.iter().map(|&knob| study.samples.knobs[knob].is_moved()));
            let mut when = study.subject.unit.switches.clone();
            if study.is_settled && moved.is_empty() {
                continue;
            }
            when.extend((study.is_settled && moved.len() <= MOST_TRIGGERS).then(|| any_of(moved)));
            draft.add_more_pods(&study.subject.printed_as, when);
        }
        draft
    }

    /// Two pods of one kind get different names.
    fn add_pod(&mut self, mut pod: DraftPod) {
        let is_taken = |name: &str| {
            self.pods.iter().any(|other| other.facts.name == name && other.key.kind == pod.key.kind)
        };
        let (mut name, mut number) = (pod.facts.name.clone(), 1);
        while is_taken(&name) {
            number += 1;
            name = format!("{}-{number}", pod.facts.name);
        }
        pod.facts.name = name;
        self.pods.push(pod);
    }

    fn facts(&self) -> impl Iterator<Item = &PodFacts> {
        self.pods.iter().map(|pod| &pod.facts)
    }

    pub fn add_more_pods(&mut self, printed_as: &str, when: Vec<Condition>) {
        let more = MorePods { template: within_its_chart(printed_as).to_owned(), when };
        if !self.more_pods.contains(&more) {
            self.more_pods.push(more);
        }
    }

    /// Every path that bears on a pod.
    pub fn paths(&self) -> BTreeSet<&str> {
        let of_more_pods =
            self.more_pods.iter().flat_map(|more| &more.when).flat_map(Condition::paths);
        self.facts().flat_map(PodFacts::paths).chain(of_more_pods).collect()
    }

    /// Those of the chart's defaults that the description looks at.
    pub fn defaults(&self) -> Json {
        let mut defaults = json!({});
        let paths = self.paths();
        for dotted in &paths {
            let path = keys_of(dotted);
            let value = at(&self.lab.defaults, &path);
            if !is_empty(value) && at(&defaults, &path).is_null() {
                put(
                    &mut defaults,
                    self.owner_of(&path).as_slice(),
                    self.without_ballast(value, dotted),
                );
            }
        }
        defaults
    }

    /// Helm has handed each global down. It belongs to the topmost chart that has it so.
    fn owner_of(&self, path: &[String]) -> Vec<String> {
        let Some(start) = path.iter().position(|key| key == "global") else { return path.to_vec() };
        let is_of_a_chart = self.lab.units.iter().any(|unit| unit.prefix == path[..start]);
        let above = (0..start)
            .filter(|_| is_of_a_chart)
            .map(|depth| [&path[..depth], &path[start..]].concat());
        let is_the_same =
            |other: &Vec<String>| at(&self.lab.defaults, other) == at(&self.lab.defaults, path);
        above.into_iter().find(is_the_same).unwrap_or_else(|| path.to_vec())
    }

    /// Of an affinity to other pods, only that it is there counts.
    fn without_ballast(&self, value: &Json, dotted: &str) -> Json {
        let is_an_affinity =
            self.facts().flat_map(|pod| &pod.affinity).any(|own| own.path == dotted);
        let mut conditions = self.facts().flat_map(|pod| &pod.unknown).flat_map(|mark| &mark.when);
        let mut value = value.clone();
        if is_an_affinity && !conditions.any(|own| own.paths().contains(&dotted)) {
            for (key, inner) in value.as_object_mut().into_iter().flatten() {
                if key.starts_with("pod") {
                    *inner = json!({});
                }
            }
        }
        value
    }

    /// What there is to tell the user.
    pub fn notes(&self) -> Vec<Finding> {
        let names = |test: &dyn Fn(&PodFacts) -> bool| {
            BTreeSet::from_iter(self.facts().filter(|pod| test(pod)).map(|pod| pod.name.as_str()))
        };
        let note = |message: String| Finding::unplaced(Rule::Advice, message);
        let (chart, version) = (&self.lab.name, &self.lab.written_version);
        let mut notes = vec![note(format!(
            "{chart} {version} has {}, and was compared with Helm on {} of values",
            count(self.pods.len(), "pod"),
            count(self.trials, "set")
        ))];
        // A value that is none of the chart's own choices is most likely a slip.
        let is_for_a_slip = |own: &Condition| matches!(own, Condition::Not(not) if matches!(**not, Condition::Among(..)));
        let matters =
            |mark: &Mark| mark.about != Aspect::Requests && !mark.when.iter().any(is_for_a_slip);
        let marked = names(&|pod| pod.unknown.iter().any(matters));
        if !marked.is_empty() {
            let message =
                format!("with some values, the placement of {} stays unknown", quoted_list(marked));
            notes.push(note(message).with_help(
                "`unknown` in the description says with which; pass --render to check those",
            ));
        }
        let closed = names(&|pod| {
            let may_open =
                |mark: &Mark| matches!(mark.about, Aspect::Everything | Aspect::Tolerations);
            pod.tolerations.iter().all(|own| own.value.is_some())
                && !pod.unknown.iter().any(may_open)
        });
        if !closed.is_empty() {
            notes.push(note(format!("no key reaches the tolerations of {}", quoted_list(closed))));
        }
        if !self.more_pods.is_empty() {
            let templates = quoted_list(self.more_pods.iter().map(|more| &more.template));
            let message =
                format!("with some values, {templates} may make pods that are not described");
            notes.push(note(message).with_help(
                "`morePods` in the description says with which; `check` then names them as unread",
            ));
        }
        notes
    }
}

/// What Helm calls a template, without the name of the top chart.
pub(super) fn within_its_chart(printed_as: &str) -> &str {
    printed_as.split_once('/').map_or(printed_as, |(_, within)| within)
}

/// The knobs that may bring pods which the study has not seen.
fn hiding_pods(study: &Study) -> BTreeSet<usize> {
    let may_hide = |(number, knob): &(usize, &Knob)| {
        let fails = |state: usize| study.samples.always_fails(*number, state);
        let is_untried = match knob.kind {
            // A marker is no version or address, and its failure tells nothing.
            Kind::Text | Kind::Choice => (0..knob.states.len())
                .any(|state| knob.choices().any(|text| knob.states[state] == text) && fails(state)),
            _ => (1..knob.states.len()).all(fails),
        };
        study.subject.gate.branch_on(&knob.path) && (is_untried || study.pods.is_empty())
    };
    let knobs = study.samples.knobs.iter().enumerate().filter(may_hide).map(|(number, _)| number);
    knobs.chain(study.making_others.iter().copied()).collect()
}
