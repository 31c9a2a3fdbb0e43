//! The keys that templates read for something other than the described pods. A placement key that is
//! none of these, and reaches no pod, is read by nothing.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value as Json;

use super::lab::{Lab, Unit, at};
use super::markers::Purpose;
use super::paths::paths_read;
use super::subject::{Helpers, Makes, makes, prints_objects};
use super::text::Actions;
use crate::base::fields::is_free_form;
use crate::base::findings::wording::{closest, ends_with_any};

/// What stands under these has a form of its own, in which a placement key has no part.
const OF_ANOTHER_FORM: &str = "containers sidecars context probe resources secrets mounts ports hosts tls envs envfrom envvars \
    args command strategy lifecycle relabelings constraints aliases dnsconfig ranges ips families modes image \
    ingress egress route monitor networkpolicy budget pdb autoscaler autoscaling vpa hpa rbac volumes flags \
    headers service account rule rules namespaces paths list gates behavior";
const PLACEMENT_KEYS: [&str; 4] = ["tolerations", "nodeSelector", "affinity", "nodeAffinity"];

#[derive(Default)]
pub(super) struct Keys {
    /// For the pods of `helm test`.
    pub of_tests: BTreeSet<String>,
    pub passed_on: BTreeSet<String>,
    pub objects: BTreeSet<String>,
}

impl Keys {
    pub fn of(lab: &Lab) -> Self {
        let (helpers, mut keys) = (Helpers::of(lab), Self::default());
        for unit in &lab.units {
            let defaults = lab.defaults_of(unit);
            // A default or any other file may be a template too, and call any helper.
            let others = lab.other_texts_of(unit) + &defaults.to_string();
            let loose =
                Actions::of(lab.templates_of(unit).map(|(_, own)| &*own.text).chain([&*others]));
            let spelled = loose
                .paths
                .iter()
                .filter(|path| path.last().is_some_and(|key| is_a_placement_key(key)));
            keys.passed_on.extend(spelled.map(|path| unit.dotted(path)));
            for (path, source) in lab.templates_of(unit) {
                if prints_objects(path, source) {
                    keys.add_template(path, &helpers.reached_from(&source.text), unit, defaults);
                }
            }
        }
        keys.of_tests.retain(|path| {
            path.to_ascii_lowercase().contains("test") || !keys.passed_on.contains(path)
        });
        keys.passed_on.retain(|path| !keys.of_tests.contains(path) && !keys.objects.contains(path));
        let outer = keys.passed_on.clone();
        keys.passed_on.retain(|path| {
            !outer
                .iter()
                .any(|outer| path.strip_prefix(outer).is_some_and(|rest| rest.starts_with('.')))
        });
        keys
    }

    /// `texts` are the template's own, and those of its helpers.
    fn add_template(&mut self, file: &Path, texts: &[&str], unit: &Unit, defaults: &Json) {
        let actions = Actions::of(texts.iter().copied());
        let read = Vec::from_iter(paths_read(defaults, &actions).into_keys());
        let mut taken = taken_whole(unit, defaults, &actions, &read);
        match makes(file, texts) {
            Makes::Tests => self
                .of_tests
                .extend(taken.into_iter().filter(|path| is_a_placement_key(last_key(path)))),
            Makes::AnyObject => self.objects.append(&mut taken),
            Makes::Other => self.passed_on.append(&mut taken),
            Makes::Pods => {
                // A key that is only a guess has been tried with Helm, which showed if it is read.
                for path in &read {
                    if !has_a_default(defaults, path) && !actions.spell(path) {
                        taken.remove(&unit.dotted(path));
                    }
                }
                self.passed_on.append(&mut taken);
            }
        }
    }
}

fn has_a_default(defaults: &Json, path: &[String]) -> bool {
    path.split_last().is_some_and(|(key, above)| at(defaults, above).get(key).is_some())
}

/// The placement keys that the code reads, and the values in which it would pass one on.
fn taken_whole(
    unit: &Unit,
    defaults: &Json,
    actions: &Actions,
    read: &[Vec<String>],
) -> BTreeSet<String> {
    let paths = read.iter().chain(&actions.paths);
    // The maps on the way to each, too.
    let all = paths.flat_map(|path| (0..=path.len()).map(|length| &path[..length]));
    let mut all = BTreeSet::from_iter(all.map(<[String]>::to_vec));
    add_maps_named(defaults, actions, &mut Vec::new(), &mut all);
    all.retain(|path| is_taken_whole(path, at(defaults, path), actions));
    all.iter().map(|path| unit.dotted(path)).collect()
}

fn add_maps_named(
    value: &Json,
    actions: &Actions,
    path: &mut Vec<String>,
    found: &mut BTreeSet<Vec<String>>,
) {
    for (key, inner) in value.as_object().into_iter().flatten() {
        if inner.is_object() && actions.name(key) && !key.contains('.') {
            path.push(key.clone());
            found.insert(path.clone());
            add_maps_named(inner, actions, path, found);
            path.pop();
        }
    }
}

/// In doubt the answer is yes, since a key is misplaced only if surely nothing reads it.
fn is_taken_whole(path: &[String], default: &Json, actions: &Actions) -> bool {
    let Some(key) = path.last() else { return actions.print_all_values() };
    if is_a_placement_key(key) {
        return actions.spell(path) || actions.taking(path).next().is_some();
    }
    let is_handed_on = actions.print(path) || actions.hand_on(path);
    let is_taken = match default {
        Json::Array(items) => is_handed_on && items.iter().all(Json::is_object),
        // Helm has shown what a template does with a pod's own section.
        Json::Object(map) if map.keys().any(|key| is_a_placement_key(key)) => actions.print(path),
        Json::Object(_) | Json::Null => is_handed_on,
        _ => false,
    };
    is_taken && !is_of_another_form(path)
}

fn is_of_another_form(path: &[String]) -> bool {
    let endings = Vec::from_iter(OF_ANOTHER_FORM.split_whitespace());
    let is_about_pods = path.last().is_some_and(|key| ends_with_any(key, &["spec", "template"]));
    !is_about_pods && path.iter().any(|key| is_free_form(key) || ends_with_any(key, &endings))
}

fn is_a_placement_key(key: &str) -> bool {
    let is_placing = Purpose::named(key).is_some_and(Purpose::chooses_nodes);
    is_placing || closest(key, PLACEMENT_KEYS).is_some()
}

fn last_key(dotted: &str) -> &str {
    dotted.rsplit('.').next().unwrap_or_default()
}
