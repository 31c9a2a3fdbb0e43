//! The fields of a kustomization that change its objects.

use std::path::Path;

use super::build::{Builder, Stack};
use super::object::{Object, Target};
use super::{BUILD, bears_on_placement, json_patch, merge};
use crate::base::findings::{Concern, Unread};
use crate::base::source::{Cause, Span, Unknown, Value, ValuePath};
use crate::languages::read;

/// Built-in transformers that leave placement alone, unless their settings say otherwise.
const HARMLESS: [&str; 5] = [
    "LabelTransformer",
    "AnnotationsTransformer",
    "ImageTagTransformer",
    "PrefixSuffixTransformer",
    "NamespaceTransformer",
];

impl Builder<'_> {
    /// In Kustomize's own order, which decides the names that a target sees.
    pub fn transform(&mut self, kustomization: &Value, folder: &Path, stack: &mut Stack) {
        for entry in ["patchesStrategicMerge", "patches"]
            .iter()
            .flat_map(|field| kustomization.items_at(field))
        {
            self.patch(entry, folder, stack);
        }
        self.spend(stack.objects.len(), &kustomization.span);
        for object in &mut stack.objects {
            rename(object, kustomization);
            label(object, kustomization);
        }
        for entry in kustomization.items_at("patchesJson6902") {
            self.patch(entry, folder, stack);
        }
        for entry in kustomization.items_at("replicas") {
            self.spend(stack.objects.len(), &entry.span);
            scale(&mut stack.objects, entry);
        }
        for entry in kustomization.items_at("replacements") {
            self.replacement(entry, folder, stack);
        }
        for entry in kustomization.items_at("transformers") {
            let is_harmless = |plugin: &Value| {
                HARMLESS.contains(&plugin.str_at("kind").unwrap_or_default())
                    && !bears_on_placement(plugin)
            };
            if !self
                .inline_or_file(entry, folder)
                .is_some_and(|plugins| plugins.iter().all(is_harmless))
            {
                self.not_applied("a Kustomize plugin", &entry.span, None, stack);
            }
        }
    }

    /// `text` is a path, or the documents themselves.
    fn inline_or_file(&mut self, text: &Value, folder: &Path) -> Option<Vec<Value>> {
        if text.as_str()?.contains(['\n', '{']) {
            read::nested::documents(text)
        } else {
            self.documents(text, folder)
        }
    }

    fn patch(&mut self, entry: &Value, folder: &Path, stack: &mut Stack) {
        let patches = match entry.get("patch") {
            Some(inline) => read::nested::documents(inline),
            None => self.inline_or_file(entry.get("path").unwrap_or(entry), folder),
        };
        let target = entry.get("target").map(Target::parse);
        let (Some(patches), None | Some(Some(_))) = (patches, &target) else {
            return self.not_applied(
                "a Kustomize patch that cannot be read",
                &entry.span,
                target.flatten().as_ref(),
                stack,
            );
        };
        let target = target.flatten();
        for patch in &patches {
            if !self.spend(stack.objects.len(), &entry.span) {
                return;
            }
            let is_for = |object: &Object| {
                target
                    .as_ref()
                    .map_or_else(|| object.is_named_by(patch), |target| target.selects(object))
            };
            let has_an_object = stack.objects.iter().any(is_for);
            let mut has_failed = patch.is_list() && target.is_none();
            stack
                .objects
                .retain_mut(|object| !is_for(object) || apply(object, patch, &mut has_failed));
            if !bears_on_placement(patch) {
                continue;
            }
            if has_failed {
                self.not_applied(
                    "a Kustomize patch that fails",
                    &entry.span,
                    target.as_ref(),
                    stack,
                );
            } else if !stack.charts.is_empty() && (target.is_some() || !has_an_object) {
                doubt_charts(stack, "a Kustomize patch of a chart's objects", &entry.span);
            } else if !has_an_object && target.is_none() {
                let kind = "a Kustomize patch whose object is not at hand";
                self.built.unread.push(Unread::new(Concern::Placement, kind, &patch.span, BUILD));
            }
        }
    }

    fn replacement(&mut self, entry: &Value, folder: &Path, stack: &mut Stack) {
        const WHAT: &str = "a Kustomize replacement";
        let Some(written) = entry
            .get("path")
            .map_or(Some(vec![entry.clone()]), |path| self.documents(path, folder))
        else {
            return self.not_applied(WHAT, &entry.span, None, stack);
        };
        let all = written.iter().flat_map(|each| {
            if each.is_list() { each.items() } else { std::slice::from_ref(each) }
        });
        for target in all.flat_map(|each| each.items_at("targets")) {
            let is_a_whole_pod = |path: &Value| {
                path.as_str()
                    .is_some_and(|path| path.ends_with("spec") || path.ends_with("template"))
            };
            if target
                .items_at("fieldPaths")
                .iter()
                .any(|path| bears_on_placement(path) || is_a_whole_pod(path))
            {
                self.not_applied(
                    WHAT,
                    &target.span,
                    target.get("select").and_then(Target::parse).as_ref(),
                    stack,
                );
            }
        }
    }

    /// Puts the objects that it may reach in doubt.
    pub fn not_applied(
        &mut self,
        what: &str,
        place: &Span,
        target: Option<&Target>,
        stack: &mut Stack,
    ) {
        self.spend(stack.objects.len(), place);
        let gap = Unknown::gap(
            Cause::Unresolved,
            format!("{what} may change its placement"),
            BUILD,
            place,
        );
        for object in stack
            .objects
            .iter_mut()
            .filter(|object| target.is_none_or(|target| target.selects(object)))
        {
            object.doubt = Some(gap.clone());
        }
        doubt_charts(stack, what, place);
        self.built.unread.push(Unread::new(Concern::Placement, what, place, BUILD));
    }
}

fn doubt_charts(stack: &mut Stack, what: &str, place: &Span) {
    let message = format!("{what} may change its placement");
    for chart in &mut stack.charts {
        chart.doubt = Some(Unknown::gap(Cause::Unresolved, &message, BUILD, place));
    }
}

/// Returns whether the object is still there.
fn apply(object: &mut Object, patch: &Value, has_failed: &mut bool) -> bool {
    let patched = if patch.is_list() {
        json_patch::apply(&object.value, patch.items())
    } else {
        merge::apply(&object.value, patch)
    };
    let Some(patched) = patched else {
        *has_failed |= patch.is_list();
        return patch.is_list();
    };
    let names_them = |part: &Value| {
        part.has("tolerations")
            || part.has("$patch")
            || part.as_str().is_some_and(|path| path.contains("/tolerations"))
    };
    object.has_patched_tolerations |= patch.search(&names_them).is_some();
    object.replace(patched);
    true
}

fn rename(object: &mut Object, kustomization: &Value) {
    if matches!(object.kind(), "Namespace" | "CustomResourceDefinition" | "APIService") {
        return;
    }
    let [namespace, prefix, suffix] = ["namespace", "namePrefix", "nameSuffix"]
        .map(|field| kustomization.get(field).and_then(Value::scalar_text).unwrap_or_default());
    if !namespace.is_empty() {
        object.set_metadata("namespace", &namespace);
    }
    if !prefix.is_empty() {
        object.set_metadata("name", &(prefix + &object.name()));
    }
    if !suffix.is_empty() {
        object.set_metadata("name", &(object.name() + &suffix));
    }
}

/// Only the object's own labels and annotations, by which the targets of later patches select it.
fn label(object: &mut Object, kustomization: &Value) {
    let labels = kustomization
        .items_at("labels")
        .iter()
        .filter_map(|entry| entry.get("pairs"))
        .chain(kustomization.get("commonLabels"));
    let all = labels
        .map(|pairs| ("labels", pairs))
        .chain(kustomization.get("commonAnnotations").map(|pairs| ("annotations", pairs)));
    for (field, pairs) in all {
        for (key, value) in pairs.fields() {
            object.value = ValuePath::of_keys(["metadata", field, key].into_iter())
                .set(&object.value, value.clone());
        }
    }
}

fn scale(objects: &mut [Object], entry: &Value) {
    let Some((name, count)) = entry.str_at("name").zip(entry.get("count")) else { return };
    for object in objects.iter_mut().filter(|object| object.has_had_the_name(name)) {
        if matches!(
            object.kind(),
            "Deployment" | "StatefulSet" | "ReplicaSet" | "ReplicationController"
        ) {
            object.value =
                ValuePath::default().join("spec.replicas").set(&object.value, count.clone());
        }
    }
}
