//! Tells by their words whether settings can move a pod.

use crate::base::source::Value;

/// Some lack their first letter, to match within a name such as `extraTolerations`.
const WORDS: [&str; 9] = [
    "olerations",
    "nodeSelector",
    "ffinity",
    "nodeName",
    "runtimeClassName",
    "aints",
    "requirements",
    "resources",
    "replicas",
];
/// To set one of these is to set all that places a pod.
const HOLDERS: [&str; 7] =
    ["spec", "template", "jobTemplate", "containers", "initContainers", "values", "valuesObject"];

pub(super) fn names_placement(text: &str) -> bool {
    WORDS.iter().any(|word| text.contains(word))
}

/// Whether a patch, a path or a plugin's settings name anything that decides where a pod runs.
pub(crate) fn bears_on_placement(settings: &Value) -> bool {
    let found = settings.search(&|part| {
        part.as_str().is_some_and(names_placement)
            || part.fields().any(|(key, _)| names_placement(key))
    });
    found.is_some()
}

/// Whether a write to the path, with dots or slashes, may move a pod.
pub(super) fn leads_to_placement(path: &str) -> bool {
    let last_key = path.rsplit(['.', '/']).find(|step| step.starts_with(char::is_alphabetic));
    names_placement(path) || last_key.is_some_and(|key| HOLDERS.contains(&key))
}

/// The same for a patch of either kind.
pub(super) fn may_move_pods(patch: &Value) -> bool {
    let mut paths = patch.items().iter().filter_map(|operation| operation.get("path")?.as_str());
    bears_on_placement(patch)
        || paths.any(leads_to_placement)
        || patch.at("spec.template").is_some_and(has_a_directive)
}

fn has_a_directive(patch: &Value) -> bool {
    patch.search(&|part| part.has("$patch")).is_some()
}
