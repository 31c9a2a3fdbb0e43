//! Signs of taints, tolerations, selectors and pods, in values and in text of any language.

use std::ops::Range;

use crate::base::findings::Concern;
use crate::base::findings::wording::{ends_with_any, squash};
use crate::base::model::WorkloadKind;
use crate::base::object_kind::ObjectKind;
use crate::base::source::{Span, Value};

/// How the names of settings end, in lowercase and without separators.
const PLACEMENT_ENDINGS: [&str; 5] =
    ["tolerations", "toleration", "nodeselector", "nodeaffinity", "nodeselectorterms"];

/// The same for settings of a pod's size.
const SIZE_ENDINGS: [&str; 5] = ["requests", "limits", "guarantee", "memory", "cpu"];

/// How the names of the kinds, classes and resource types of pools end, in the same form.
const POOL_ENDINGS: [&str; 11] = [
    "nodepool",
    "nodegroup",
    "agentpool",
    "machinepool",
    "machinedeployment",
    "instancegroup",
    "nodegroupcapacity",
    "managedcluster",
    "managedclusters",
    "kubernetescluster",
    "computeclass",
];

/// The same for what a program calls to make pods.
const POD_ENDINGS: [&str; 5] = ["deployment", "statefulset", "daemonset", "cronjob", "helmchart"];

const EMPTY_VALUES: [&str; 8] = ["[]", "{}", "null", "None", "nil", "\"\"", "''", "~"];

#[derive(Clone, Debug)]
pub(crate) struct Sign<Place> {
    pub concern: Concern,
    pub place: Place,
}

/// The weightiest, and of those the first.
fn weightiest<Place>(signs: impl IntoIterator<Item = Sign<Place>>) -> Option<Sign<Place>> {
    signs.into_iter().min_by_key(|sign| sign.concern)
}

pub(crate) fn names_a_pool(name: &str) -> bool {
    ends_with_any(name, &POOL_ENDINGS)
}

/// Whether any name in the text has one in it, as `node_pools` has.
pub(crate) fn speaks_of_pools(text: &str) -> bool {
    let has_one = |word: &str| {
        let word = squash(word);
        POOL_ENDINGS.iter().any(|ending| word.contains(ending))
    };
    text.lines().any(|line| words(line).any(|word| has_one(&line[word])))
}

fn concern_of_setting(name: &str) -> Option<Concern> {
    if ends_with_any(name, &["taints", "taint"]) {
        return Some(Concern::Pools);
    }
    ends_with_any(name, &PLACEMENT_ENDINGS).then_some(Concern::Placement)
}

/// Whether what stands under the key places a pod, or says how much room it needs.
pub(crate) fn bears_on_a_pod(key: &str) -> bool {
    concern_of_setting(key).is_some() || ends_with_any(key, &SIZE_ENDINGS)
}

/// Whether such a key stands anywhere in the value.
pub(crate) fn holds_a_setting(value: &Value) -> bool {
    value.search(&|part| part.fields().any(|(key, _)| bears_on_a_pod(key))).is_some()
}

/// Looks at keys, and at text that holds a document or flags of its own.
pub(crate) fn in_value(value: &Value) -> Option<Sign<Span>> {
    let value = value.known_part().unwrap_or(value);
    if let Some(text) = value.as_str() {
        return in_embedded_text(text, &value.span);
    }
    let own = value.entries().into_iter().flatten().filter_map(|(key, entry)| {
        Some(Sign { concern: concern_of_entry(key, &entry.value)?, place: entry.key_span.clone() })
    });
    weightiest(own.chain(value.children().filter_map(in_value)))
}

/// The values of all keys that are signs, such as `tolerations` and `containers`, at any depth.
pub(crate) fn settings_in(value: &Value) -> Vec<&Value> {
    let own = value.fields().filter(|(key, setting)| concern_of_entry(key, setting).is_some());
    own.map(|(_, setting)| setting).chain(value.children().flat_map(settings_in)).collect()
}

fn concern_of_entry(key: &str, value: &Value) -> Option<Concern> {
    let holds_settings =
        !value.is_empty() && (value.is_list() || value.is_map() || value.as_unknown().is_some());
    match (concern_of_setting(key), value.as_str()) {
        (Some(Concern::Pools), _) => may_hold_taints(value).then_some(Concern::Pools),
        (Some(concern), Some(text)) => text.contains([':', '=', '{', '$']).then_some(concern),
        (Some(concern), None) => holds_settings.then_some(concern),
        // A JSON patch has `path: /spec/tolerations`, and Helm's `set` has `name:
        // a.tolerations[0].key`.
        (None, Some(path))
            if matches!(key, "path" | "name")
                && path.contains(['/', '.', '['])
                && !path.contains(' ') =>
        {
            path.split(['/', '.', '['])
                .filter(|step| !step.contains('-'))
                .find_map(concern_of_setting)
        }
        (None, _) => (key == "containers" && !value.items().is_empty()).then_some(Concern::Pods),
    }
}

/// `removeTaints: true` is a setting about taints, and holds none.
fn may_hold_taints(value: &Value) -> bool {
    let is_part_of_one = |part: &Value| {
        let names_an_effect = |text: &str| {
            ["schedule", "execute", "{{", "${"]
                .iter()
                .any(|word| text.to_ascii_lowercase().contains(word))
        };
        part.has("effect")
            || part.has("key")
            || part.as_unknown().is_some()
            || part.as_str().is_some_and(names_an_effect)
    };
    value.search(&is_part_of_one).is_some()
}

fn in_embedded_text(text: &str, span: &Span) -> Option<Sign<Span>> {
    let is_more_than_a_sentence =
        text.trim().contains('\n') || text.starts_with(['{', '[']) || text.contains("--");
    if !is_more_than_a_sentence {
        return None;
    }
    let sign = in_text(text)?;
    Some(Sign { concern: sign.concern, place: span.within(text, sign.place) })
}

/// Where the text of a template names a kind of object that makes pods, or a chart to install.
pub(crate) fn makes_pods(text: &str) -> Option<Range<usize>> {
    let (mut start, mut group) = (0, "");
    for line in text.split_inclusive('\n') {
        // Only at the margin is it the object's own kind, and not that of a reference.
        group = line.strip_prefix("apiVersion:").unwrap_or(group);
        let kind = line.strip_prefix("kind:").map(|kind| kind.trim().trim_matches(['"', '\'']));
        let leads_to_pods = kind.is_some_and(|kind| {
            WorkloadKind::named(kind).is_some()
                || kind.starts_with("{{")
                || ObjectKind::named(group, kind).leads_to_pods()
        });
        let is_a_helmfile = line.trim_end() == "releases:" && text.contains(" chart:");
        if leads_to_pods || is_a_helmfile || line.trim() == "containers:" {
            return Some(start..start + line.trim_end().len());
        }
        start += line.len();
    }
    None
}

/// Looks for a setting that is given a value, as in `taints = [...]`, and for what makes a pool or
/// a pod. Comment lines do not count.
pub(crate) fn in_text(text: &str) -> Option<Sign<Range<usize>>> {
    let is_about_kubernetes = ["kubernetes", "k8s"].iter().any(|word| text.contains(word));
    let mut best = makes_pods(text).map(|place| Sign { concern: Concern::Pods, place });
    if !may_have_one_of_the_words(text) && !is_about_kubernetes {
        return best;
    }
    let mut line_start = 0;
    for line in text.split_inclusive('\n') {
        let is_comment = ["#", "//", "/*", "*", "{#", "{{/*"]
            .iter()
            .any(|mark| line.trim_start().starts_with(mark));
        for word in words(line).filter(|_| !is_comment) {
            let (before, after) = (&line[..word.start], &line[word.end..]);
            let Some(concern) = concern_of_word(before, &line[word.clone()], after) else {
                continue;
            };
            if concern != Concern::Pods || is_about_kubernetes {
                let place = line_start + word.start..line_start + word.end;
                best = weightiest(best.into_iter().chain([Sign { concern, place }]));
            }
        }
        line_start += line.len();
    }
    best
}

/// Rules out most texts quickly. Every name of a setting or a pool holds one of these.
fn may_have_one_of_the_words(text: &str) -> bool {
    const PARTS: [&str; 9] = [
        "taint",
        "toleration",
        "selector",
        "affinity",
        "pool",
        "group",
        "cluster",
        "machine",
        "compute",
    ];
    let lowercase = text.to_ascii_lowercase();
    PARTS.iter().any(|part| memchr::memmem::find(lowercase.as_bytes(), part.as_bytes()).is_some())
}

/// The stretches of letters, digits, `_` and `-` that are long enough to be one of our words.
fn words(line: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let pieces =
        line.as_bytes().split(|byte| !byte.is_ascii_alphanumeric() && !b"_-".contains(byte));
    let ranges = pieces.map(move |piece| {
        let range = start..start + piece.len();
        start = range.end + 1;
        range
    });
    ranges.filter(|range| range.len() >= "taint".len())
}

fn concern_of_word(before: &str, word: &str, after: &str) -> Option<Concern> {
    let is_called = after.starts_with('(');
    let is_declared = before.trim_end_matches([' ', '"', '\'']).ends_with("kind:")
        || before.trim() == "resource \""
        || before.ends_with("ContainerService/");
    let is_flag = word.starts_with("--");
    let is_in_a_patch_path = before.ends_with("/spec/");
    // In `example.org/spot-taint=true`, the word is part of a key.
    let is_in_a_key = before.ends_with('/') && !is_in_a_patch_path;
    let is_set = is_flag || is_in_a_patch_path || (is_given_a_value(after) && !is_in_a_key);
    if (is_called || is_declared) && names_a_pool(word) {
        return Some(Concern::Pools);
    }
    if is_called && ends_with_any(word, &POD_ENDINGS) {
        return Some(Concern::Pods);
    }
    if is_set { concern_of_setting(word) } else { None }
}

/// Whether the text after a name sets it to something that is not plainly empty.
fn is_given_a_value(after: &str) -> bool {
    let after = after.trim_start_matches(['"', '\'', '\\', ']']);
    if after.starts_with(['(', '{']) || after.starts_with(" {") || after.starts_with("[0]") {
        return true;
    }
    let operators = [":=", "+=", "+:", ":", "="];
    let Some(value) =
        operators.iter().find_map(|operator| after.trim_start().strip_prefix(operator))
    else {
        return false;
    };
    !value.starts_with('=')
        && !EMPTY_VALUES.iter().any(|empty| value.trim_start().starts_with(empty))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_are_signs_and_talk_about_them_is_not() {
        let cases = [
            ("properties: { nodeTaints: [ 'a=b:NoSchedule' ] }", Some(Concern::Pools)),
            ("pool = gcp.container.NodePool(\"gpu\")", Some(Concern::Pools)),
            ("resource \"ovh_cloud_project_kube_nodepool\" \"a\" {", Some(Concern::Pools)),
            ("  taint {", Some(Concern::Pools)),
            (
                "doctl kubernetes cluster node-pool create c --taint a=b:NoSchedule",
                Some(Concern::Pools),
            ),
            ("spec[\"node_selector\"] = wanted", Some(Concern::Placement)),
            ("{\"tolerations\":[{\"operator\":\"Exists\"}]}", Some(Concern::Placement)),
            ("- path: /spec/template/spec/tolerations/-", Some(Concern::Placement)),
            ("new k8s.apps.v1.Deployment(\"web\")", Some(Concern::Pods)),
            ("start_deployment(site)", None),
            ("tolerations: []\nnodeSelector: {}\ntaints = None", None),
            ("# taints: [a]\n// tolerations: [b]", None),
            ("Add tolerations for the taints of the pool.", None),
            ("uncertainty = 3; constraint = 4; if taints == old", None),
        ];
        for (text, concern) in cases {
            assert_eq!(in_text(text).map(|sign| sign.concern), concern, "{text}");
        }
    }
}
