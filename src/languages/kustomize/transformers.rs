//! The fields of a kustomization that change its objects.

use std::path::Path;

use super::builder::{Builder, Stack};
use super::field_spec::{FieldSpec, add_new};
use super::fields::{is_set, listed, text};
use super::object::Object;
use super::words::names_placement;
use crate::base::source::{Entries, Value};

const SCALED: [&str; 4] = ["Deployment", "StatefulSet", "ReplicaSet", "ReplicationController"];
const WITH_MATCH_LABELS: [&str; 4] = ["Deployment", "StatefulSet", "ReplicaSet", "DaemonSet"];
/// What it takes to rebuild an object with one field changed, in steps.
const COST_OF_A_WRITE: usize = 20;

impl Builder<'_> {
    /// In Kustomize's own order, which decides the names that a target sees.
    pub fn transform(&mut self, kustomization: &Value, folder: &Path, stack: &mut Stack) {
        for entry in
            listed(kustomization, "patchesStrategicMerge").chain(listed(kustomization, "patches"))
        {
            self.patch(entry, folder, stack);
        }
        if !self.spend(stack.objects.len(), &kustomization.span) {
            return;
        }
        self.rename(kustomization, stack);
        self.label(kustomization, stack);
        for entry in listed(kustomization, "patchesJson6902") {
            self.patch(entry, folder, stack);
        }
        for entry in listed(kustomization, "replicas") {
            let mut specs = FieldSpec::for_kinds(&SCALED, "spec/replicas");
            specs.extend(stack.configuration.replicas.iter().cloned());
            self.scale(entry, &specs, stack);
        }
        for entry in listed(kustomization, "replacements") {
            self.replacement(entry, folder, stack);
        }
        for entry in listed(kustomization, "transformers") {
            self.plugins(entry, folder, stack);
        }
        for spec in stack.configuration.not_applied.clone() {
            self.not_written(&spec, stack);
        }
    }

    fn rename(&mut self, kustomization: &Value, stack: &mut Stack) {
        let [namespace, prefix, suffix] =
            ["namespace", "namePrefix", "nameSuffix"].map(|field| text(kustomization, field));
        let writes = [&namespace, &prefix, &suffix].into_iter().flatten().count();
        if !self
            .spend_of_the_job(writes * stack.objects.len() * COST_OF_A_WRITE, &kustomization.span)
        {
            return;
        }
        if let Some(namespace) = &namespace {
            stack.charts.iter_mut().for_each(|chart| chart.namespace = Some(namespace.clone()));
        }
        for object in &mut stack.objects {
            if let Some(namespace) = &namespace {
                move_to(object, namespace);
            }
            add_affixes(object, prefix.as_deref(), suffix.as_deref());
        }
    }

    fn label(&mut self, kustomization: &Value, stack: &mut Stack) {
        for entry in listed(kustomization, "labels") {
            let mut specs = FieldSpec::all_at(entry, "fields");
            add_new(&mut specs, stack.configuration.labels.iter().cloned());
            if is_set(entry, "includeSelectors") {
                add_new(&mut specs, of_common_labels(stack));
            } else if is_set(entry, "includeTemplates") {
                add_new(&mut specs, FieldSpec::in_templates("metadata/labels"));
                add_new(&mut specs, stack.configuration.template_labels.iter().cloned());
            }
            add_new(&mut specs, [FieldSpec::built_in("metadata/labels")]);
            self.add_pairs(entry.get("pairs"), &specs, stack);
        }
        if let Some(pairs) = kustomization.get("commonLabels") {
            self.add_pairs(Some(pairs), &of_common_labels(stack), stack);
        }
        if let Some(pairs) = kustomization.get("commonAnnotations") {
            let mut specs = FieldSpec::in_templates("metadata/annotations");
            specs.push(FieldSpec::built_in("metadata/annotations"));
            specs.extend(stack.configuration.annotations.iter().cloned());
            self.add_pairs(Some(pairs), &specs, stack);
        }
    }

    /// Sets labels or annotations in the map at each of `specs`.
    pub fn add_pairs(&mut self, pairs: Option<&Value>, specs: &[FieldSpec], stack: &mut Stack) {
        let Some((pairs, entries)) = pairs.and_then(|pairs| Some((pairs, pairs.entries()?))) else {
            return;
        };
        for spec in specs {
            let reached = stack.objects.iter().filter(|object| spec.is_for(object)).count();
            let cost = stack.objects.len() / 4 + reached * (COST_OF_A_WRITE + pairs.weight());
            if entries.is_empty() || !self.spend_of_the_job(1 + cost, &pairs.span) {
                return;
            }
            for object in &mut stack.objects {
                spec.write(object, &pairs.span, &|old| with_pairs(old, entries, pairs));
            }
            if names_placement(&spec.path) {
                stack.doubt_charts("a Kustomize label for a chart's objects", &spec.span);
            }
        }
    }

    pub fn scale(&mut self, entry: &Value, specs: &[FieldSpec], stack: &mut Stack) {
        let name = text(entry, "name").unwrap_or_default();
        let count =
            entry.get("count").cloned().unwrap_or_else(|| Value::from_json(&0.into(), &entry.span));
        if !self.spend(stack.objects.len() + specs.len(), &entry.span) {
            return;
        }
        for object in stack.objects.iter_mut().filter(|object| object.has_had_the_name(&name)) {
            if self.spend_of_the_job(specs.len() + COST_OF_A_WRITE, &entry.span) {
                specs.iter().for_each(|spec| spec.write(object, &entry.span, &|_| count.clone()));
            }
        }
    }

    /// For a place to which something is written that is not worked out.
    pub fn not_written(&mut self, spec: &FieldSpec, stack: &mut Stack) {
        let what = "a name, an image or a variable that Kustomize writes into a pod's placement";
        self.not_applied(what, &spec.span, stack, &|object| spec.is_for(object));
    }
}

/// Those that a patch or a replacement may look at. Kustomize's others reach no placement.
fn of_common_labels(stack: &Stack) -> Vec<FieldSpec> {
    let mut specs = FieldSpec::in_templates("metadata/labels");
    specs.extend(FieldSpec::for_kinds(&WITH_MATCH_LABELS, "spec/selector/matchLabels"));
    specs.push(FieldSpec::built_in("metadata/labels"));
    specs.extend(stack.configuration.common_labels.iter().cloned());
    specs
}

fn with_pairs(old: &Value, new: &Entries, place: &Value) -> Value {
    match old.entries() {
        Some(entries) => {
            Value::map(entries.clone().into_iter().chain(new.clone()).collect(), &old.span)
        }
        None if old.is_null() => place.clone(),
        None => old.clone(),
    }
}

fn keeps_its_name(object: &Object) -> bool {
    matches!(object.kind(), "Namespace" | "CustomResourceDefinition" | "APIService")
}

/// Kustomize gives no namespace to the kinds that it knows to have none.
pub(super) fn move_to(object: &mut Object, namespace: &str) {
    let has_none = matches!(object.kind(), "Node" | "PersistentVolume" | "RuntimeClass");
    if !keeps_its_name(object) && !has_none {
        object.set_metadata("namespace", namespace);
    }
}

pub(super) fn add_affixes(object: &mut Object, prefix: Option<&str>, suffix: Option<&str>) {
    if keeps_its_name(object) {
        return;
    }
    if let Some(prefix) = prefix {
        object.set_metadata("name", &format!("{prefix}{}", object.present_name().name));
    }
    if let Some(suffix) = suffix {
        object.set_metadata("name", &format!("{}{suffix}", object.present_name().name));
    }
}
