//! The objects that may change a pod's tolerations or selector at admission.

mod changes;
mod gatekeeper;
mod kyverno;

use super::scope::scope_of;
use crate::base::fields::Reader;
use crate::base::findings::wording::quote;
use crate::base::model::{Change, Changes, Mutation, Requirement, Scope, Target, Test};
use crate::base::source::{Cause, Span, Unknown, Value};
use crate::formats::{Decoder, without_short_placeholders};
use crate::languages::read;

const DEFAULT_TOLERATIONS: &str = "scheduler.alpha.kubernetes.io/defaultTolerations";
const NAMESPACE_SELECTORS: [&str; 2] =
    ["scheduler.alpha.kubernetes.io/node-selector", "openshift.io/node-selector"];
pub(crate) const QUEUE_LABEL: &str = "kueue.x-k8s.io/queue-name";
const WORDS: [&str; 4] = ["tolerations", "nodeSelector", "nodeAffinity", "nodeLabels"];

type Read = fn(&mut Decoder, &Value);

fn reader_of(object: &Value) -> Option<Read> {
    let group = object.api_version()?.split('/').next()?;
    let read: Read = match (group, object.kind()?) {
        ("v1", "Namespace") => return has_annotations(object).then_some(namespace),
        ("kyverno.io", "ClusterPolicy" | "Policy") => {
            let mut rules = object.members_at("spec.rules").iter();
            let places = rules.any(|rule| rule.get("mutate").is_some_and(speaks_of_placement));
            return places.then_some(kyverno::read);
        }
        ("mutations.gatekeeper.sh", "Assign" | "ModifySet") => gatekeeper::read,
        ("kueue.x-k8s.io", "ResourceFlavor") => flavor,
        ("admissionregistration.k8s.io", "MutatingAdmissionPolicy")
        | ("policies.kyverno.io", "MutatingPolicy") => expressions,
        _ => return None,
    };
    object.get("spec").is_some_and(speaks_of_placement).then_some(read)
}

pub(super) fn is_one(object: &Value) -> bool {
    reader_of(object).is_some()
}

pub(super) fn decode(decoder: &mut Decoder, object: &Value) {
    let Some(read) = reader_of(object) else { return };
    let before = decoder.decoded.companions.mutations.len();
    read(decoder, &without_short_placeholders(object));
    decoder.decoded.fragments += 1;
    let reason = if decoder.decoded.companions.mutations.len() == before {
        "it changes nothing that keeps a pod off a node"
    } else {
        "it places no pod of its own, and only casts doubt on those that it may reach"
    };
    decoder.reader.rule_out(object, reason);
}

fn mentions(value: &Value, word: &str) -> bool {
    let has_it = |part: &Value| {
        part.fields().any(|(key, _)| key.contains(word)) || part.partial_text().contains(word)
    };
    value.search(&has_it).is_some()
}

fn speaks_of_placement(value: &Value) -> bool {
    WORDS.iter().any(|word| mentions(value, word))
}

/// One that may reach every pod. `place` is where the change is written.
fn mutation(object: &Value, changes: Changes, place: &Span) -> Mutation {
    let name = object.name_at("metadata.name").map(|name| format!(" {}", quote(name)));
    let what = match (
        changes.tolerations.is_empty(),
        changes.selector.is_empty() && !changes.sets_affinity,
    ) {
        (false, true) => "tolerations",
        (true, _) => "a selector",
        (false, false) => "tolerations and a selector",
    };
    let (kind, name) = (object.kind().unwrap_or_default(), name.unwrap_or_default());
    let message = format!("the {kind}{name} may give pods {what} at admission");
    let remedy = "check what runs: kubectl get pods -A -o json | taintconv check POOLS -";
    Mutation {
        scope: scope_of(object),
        is_namespaced: false,
        targets: vec![Target::default()],
        exceptions: Vec::new(),
        changes,
        gap: Unknown::gap(Cause::Unresolved, message, remedy, place),
    }
}

fn add(decoder: &mut Decoder, mutation: Mutation) {
    if !mutation.changes.is_empty() && decoder.spend(1) {
        decoder.decoded.companions.mutations.push(mutation);
    }
}

fn anything(place: &Span) -> Value {
    Value::unresolved("a policy computes this", "", place)
}

fn annotation<'a>(namespace: &'a Value, key: &str) -> Option<&'a Value> {
    let entry = namespace.at("metadata.annotations")?.entry(key)?;
    Some(&entry.value).filter(|value| !value.is_empty())
}

fn has_annotations(namespace: &Value) -> bool {
    let mut keys = NAMESPACE_SELECTORS.iter().chain([&DEFAULT_TOLERATIONS]);
    keys.any(|key| annotation(namespace, key).is_some())
}

/// The annotations count only where their admission plugins are on, which no file tells.
fn namespace(decoder: &mut Decoder, object: &Value) {
    let mut found = Vec::new();
    if let Some(text) = annotation(object, DEFAULT_TOLERATIONS) {
        let list = read::nested::documents(text, &decoder.budget).and_then(|mut all| all.pop());
        let list = list.filter(Value::is_list).unwrap_or_else(|| anything(&text.span));
        found.push((text, Changes { tolerations: vec![Change::Adds(list)], ..Changes::default() }));
    }
    for text in NAMESPACE_SELECTORS.iter().filter_map(|key| annotation(object, key)) {
        let pairs = text.as_str().unwrap_or_default().split(',').map(|pair| {
            let (key, value) = pair.split_once('=')?;
            Some((key.trim(), Value::text(value.trim(), &text.span)))
        });
        let labels =
            pairs.collect::<Option<Vec<_>>>().map(|pairs| Value::object(pairs, &text.span));
        let selector = vec![Change::Adds(labels.unwrap_or_else(|| anything(&text.span)))];
        found.push((text, Changes { selector, ..Changes::default() }));
    }
    for (text, changes) in found {
        let scope = Scope {
            namespace: object.at("metadata.name").and_then(Value::scalar_text),
            namespace_gap: object.gap_at("metadata.name").cloned(),
            ..scope_of(object)
        };
        let targets = vec![Target { kinds: vec!["Pod".to_owned()], ..Target::default() }];
        let general = mutation(object, changes, &text.span);
        add(decoder, Mutation { scope, is_namespaced: true, targets, ..general });
    }
}

/// Kueue gives the jobs of its queues the tolerations and the labels of the flavor that it picks.
fn flavor(decoder: &mut Decoder, object: &Value) {
    let added = |path| {
        let given = object.at(path).filter(|value| !value.is_empty());
        Vec::from_iter(given.cloned().map(Change::Adds))
    };
    let changes = Changes {
        tolerations: added("spec.tolerations"),
        selector: added("spec.nodeLabels"),
        sets_affinity: false,
    };
    let place = &object.at("metadata.name").unwrap_or(object).span;
    let queued =
        Requirement { key: QUEUE_LABEL.to_owned(), test: Test::Exists, span: place.clone() };
    let targets = vec![Target { labels: vec![queued], is_opt_in: true, ..Target::default() }];
    add(decoder, Mutation { targets, ..mutation(object, changes, place) });
}

/// A policy in CEL, of which only the words are read.
fn expressions(decoder: &mut Decoder, object: &Value) {
    let Some(written) = object.at("spec.mutations") else { return };
    let mut changes = Changes::default();
    changes::by_its_words(&mut changes, written, Change::Adds);
    add(decoder, mutation(object, changes, &object.at("metadata.name").unwrap_or(object).span));
}

/// The entries of a list, if all are known. Otherwise none, which leaves nothing out.
fn texts(target: &mut Target, list: Option<&Value>) -> Vec<String> {
    let members = list.map(Value::members).unwrap_or_default();
    let known: Option<Vec<String>> = members.iter().map(Value::scalar_text).collect();
    target.is_narrower |= known.is_none();
    known.unwrap_or_default()
}

/// What is plain in a label selector. Anything else only narrows the target.
fn requirements(target: &mut Target, selector: Option<&Value>) -> Vec<Requirement> {
    let Some(selector) = selector else { return Vec::new() };
    let is_plain = |text: &str| !text.contains(['*', '?']);
    let labels =
        selector.get("matchLabels").into_iter().flat_map(Value::fields).map(|(key, value)| {
            let text = value.scalar_text().filter(|text| is_plain(key) && is_plain(text))?;
            Some(Requirement::equals(key, &text, &value.span))
        });
    let expressions = selector.members_at("matchExpressions").iter();
    let all: Vec<Option<Requirement>> = labels
        .chain(expressions.map(|item| Reader::default().requirement(item).ignoring_gap()))
        .collect();
    target.is_narrower |= selector.has_a_gap() || all.iter().any(Option::is_none);
    all.into_iter().flatten().collect()
}

/// Of a namespace's labels, only the one that holds its name is known.
fn read_namespace_selector(target: &mut Target, selector: Option<&Value>) {
    let mut tests = requirements(target, selector);
    let number = tests.len();
    tests.retain(|each| each.key == "kubernetes.io/metadata.name");
    target.is_narrower |= tests.len() < number;
    target.namespace_tests = tests;
}
