//! Drafts as the text of a description.

use std::collections::BTreeSet;

use serde::ser::{Serialize, Serializer};
use serde_json::{Map, Value as Json, json};
use serde_saphyr::{FlowMap, FlowSeq};

use super::draft::Draft;
use super::formula::any_of;
use super::keys::Keys;
use super::markers::is_empty;
use super::pods::DraftPod;
use crate::base::model::WorkloadKind;
use crate::helm::facts::{Condition, Mark, Setting};
use crate::languages::write;

pub(crate) const HEADER: &str = "# Written by `taintconv learn`. To change it, run that again.";
/// A list or a map of up to so many characters goes on one line.
const LONGEST_INLINE: usize = 100;

/// One document for each run of versions that are described alike. `drafts` are newest first.
pub(super) fn text(drafts: &[Draft], repositories: &[String]) -> String {
    let mut documents = Vec::new();
    for run in drafts.chunk_by(|one, other| pods_and_defaults(one) == pods_and_defaults(other)) {
        let (newest, oldest) = (run[0].lab, run[run.len() - 1].lab);
        let mut document = fields([
            ("source", json!(newest.source.as_ref().filter(|_| documents.is_empty()))),
            ("repositories", json!(if documents.is_empty() { repositories } else { &[] })),
            ("oldest", oldest.version.to_string().into()),
            ("latest", newest.version.to_string().into()),
            (
                "heldTo",
                run.iter().map(|own| (&own.lab.written_version, own.lab.digest.as_str())).collect(),
            ),
        ]);
        document.extend(pods_and_defaults(&run[0]));
        document.extend(fields([
            ("objects", other_keys(run, |keys| &keys.objects)),
            ("otherSettings", other_keys(run, |keys| &keys.of_tests)),
            ("passedOn", other_keys(run, |keys| &keys.passed_on)),
        ]));
        documents.push(write::yaml_of(&Inline(&document.into())));
    }
    format!("{HEADER}\n{}", documents.join("---\n"))
}

fn pods_and_defaults(draft: &Draft) -> Map<String, Json> {
    let nested = draft.lab.units.iter().skip(1).map(|unit| unit.prefix.join("."));
    fields([
        ("nested", nested.collect()),
        ("leftOut", json!(draft.lab.left_out)),
        ("pods", draft.pods.iter().map(pod).collect()),
        ("morePods", json!(draft.more_pods)),
        ("defaults", draft.defaults()),
    ])
}

/// Those of any of the drafts, less what bears on a pod.
fn other_keys(drafts: &[Draft], of: fn(&Keys) -> &BTreeSet<String>) -> Json {
    let of_pods = drafts[0].paths();
    let all: BTreeSet<&str> =
        drafts.iter().flat_map(|draft| of(&draft.keys)).map(String::as_str).collect();
    all.difference(&of_pods).copied().collect()
}

fn pod(DraftPod { key, facts: pod, .. }: &DraftPod) -> Json {
    let (selectors, classes) = (as_fallbacks(&pod.selectors), as_fallbacks(&pod.runtime_class));
    let kind = Some(key.kind).filter(|kind| *kind != WorkloadKind::Deployment);
    fields([
        ("name", json!(pod.name)),
        ("kind", json!(kind.map(WorkloadKind::name))),
        ("when", json!(pod.when)),
        ("tolerations", settings(&pod.tolerations)),
        ("mergesSelectors", json!(selectors.is_none())),
        ("selectors", settings(selectors.as_ref().unwrap_or(&pod.selectors))),
        ("affinity", alone(settings(&pod.affinity))),
        ("runtimeClass", settings(classes.as_ref().unwrap_or(&pod.runtime_class))),
        ("resources", settings(&pod.resources)),
        ("initResources", settings(&pod.init_resources)),
        ("containers", alone(settings(&pod.containers))),
        ("initContainers", alone(settings(&pod.init_containers))),
        ("passing", json!(pod.passing)),
        ("onlyOnRemoval", json!(pod.only_on_removal)),
        ("gpuPools", json!(pod.gpu_pools)),
        ("unknown", json!(joined(&pod.unknown))),
    ])
    .into()
}

/// The same as a list of which the first that is not empty counts, if each only stands in for those
/// after it.
fn as_fallbacks(weakest_first: &[Setting]) -> Option<Vec<Setting>> {
    let mut fallbacks: Vec<Setting> = Vec::new();
    for setting in weakest_first.iter().rev() {
        let mut own = setting.clone();
        for stronger in &fallbacks {
            if stronger.value.is_some() || !stronger.when.is_empty() {
                return None;
            }
            let is_unused = Condition::Empty(stronger.path.clone());
            own.when.remove(own.when.iter().position(|condition| *condition == is_unused)?);
        }
        fallbacks.push(own);
    }
    Some(fallbacks)
}

/// A list of one path is written as that path.
fn alone(settings: Json) -> Json {
    if settings[0].is_string() && settings[1].is_null() { settings[0].clone() } else { settings }
}

fn settings(all: &[Setting]) -> Json {
    all.iter().map(setting).collect()
}

/// One that has nothing but a path is written as that path.
fn setting(setting: &Setting) -> Json {
    let all = fields([
        ("path", json!(setting.path)),
        ("value", json!(setting.value)),
        ("when", json!(setting.when)),
        ("takesText", json!(setting.takes_text)),
        ("isNodeAffinity", json!(setting.is_node_affinity)),
    ]);
    if all.len() == 1 && all.contains_key("path") { json!(setting.path) } else { all.into() }
}

/// Marks that differ only in the value that must have changed become one.
fn joined(marks: &[Mark]) -> Vec<Mark> {
    let is_a_move = |mark: &Mark| {
        matches!(mark.when.first(), Some(Condition::Changed(_) | Condition::OtherKeys(_)))
    };
    let mut marks = marks.to_vec();
    marks.sort_by_key(|mark| (mark.about, is_a_move(mark)));
    let are_alike = |one: &Mark, other: &Mark| {
        one.about == other.about
            && is_a_move(one)
            && is_a_move(other)
            && one.when[1..] == other.when[1..]
    };
    let join = |alike: &[Mark]| {
        let mut mark = alike[0].clone();
        if alike.len() > 1 {
            mark.when[0] = any_of(alike.iter().map(|own| own.when[0].clone()).collect());
        }
        mark
    };
    marks.chunk_by(are_alike).map(join).collect()
}

/// Without those that are empty or false.
fn fields<const N: usize>(all: [(&str, Json); N]) -> Map<String, Json> {
    let given = all.into_iter().filter(|(_, value)| !is_empty(value) && *value != false);
    given.map(|(name, value)| (name.to_owned(), value)).collect()
}

/// Writes the short lists and maps in it on one line each.
struct Inline<'a>(&'a Json);

impl Serialize for Inline<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_short = self.0.to_string().len() <= LONGEST_INLINE;
        match self.0 {
            Json::Array(items) if is_short => FlowSeq(items).serialize(serializer),
            Json::Object(fields) if is_short && !fields.contains_key("heldTo") => {
                FlowMap(fields).serialize(serializer)
            }
            Json::Array(items) => serializer.collect_seq(items.iter().map(Inline)),
            Json::Object(fields) => {
                serializer.collect_map(fields.iter().map(|(key, value)| (key, Inline(value))))
            }
            scalar => scalar.serialize(serializer),
        }
    }
}
