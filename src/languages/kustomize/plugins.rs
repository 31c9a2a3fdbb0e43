//! The entries of `transformers`. Kustomize's built-in plugins are applied, and no other is run.

use std::path::Path;

use super::builder::{Builder, Stack};
use super::field_spec::FieldSpec;
use super::fields::{self, PLUGIN, is_set, listed, text};
use super::transformers::{add_affixes, move_to};
use super::words::names_placement;
use crate::base::source::Value;

impl Builder<'_> {
    pub fn plugins(&mut self, entry: &Value, folder: &Path, stack: &mut Stack) {
        let plugins = self.inline_or_file(entry, folder);
        if !plugins.is_some_and(|all| all.iter().all(|each| self.plugin(each, folder, stack))) {
            self.not_applied("a Kustomize plugin", &entry.span, stack, &|_| true);
        }
    }

    /// Returns whether it was applied.
    fn plugin(&mut self, written: &Value, folder: &Path, stack: &mut Stack) -> bool {
        let plugin = &fields::respelled(written, &PLUGIN);
        let specs = FieldSpec::all_at(plugin, "fieldSpecs");
        if text(plugin, "apiVersion").as_deref() != Some("builtin")
            || !self.spend(stack.objects.len() * (1 + specs.len()), &plugin.span)
        {
            return false;
        }
        match text(plugin, "kind").unwrap_or_default().as_str() {
            "PatchTransformer" | "PatchJson6902Transformer" => self.patch(plugin, folder, stack),
            "PatchStrategicMergeTransformer" => {
                for patch in listed(plugin, "paths").chain(plugin.get("patches")) {
                    self.patch(patch, folder, stack);
                }
            }
            "LabelTransformer" => self.add_pairs(plugin.get("labels"), &specs, stack),
            "AnnotationsTransformer" => self.add_pairs(plugin.get("annotations"), &specs, stack),
            "ReplicaCountTransformer" => {
                if let Some(replica) = plugin.get("replica") {
                    self.scale(replica, &specs, stack);
                }
            }
            "ReplacementTransformer" => {
                for entry in listed(plugin, "replacements") {
                    self.replacement(entry, folder, stack);
                }
            }
            "NamespaceTransformer" => {
                set_namespace(plugin, stack);
                self.doubt_placement_among(&specs, stack);
            }
            "PrefixSuffixTransformer" | "PrefixTransformer" | "SuffixTransformer" => {
                set_affixes(plugin, &specs, stack);
                self.doubt_placement_among(&specs, stack);
            }
            "ImageTagTransformer" => self.doubt_placement_among(&specs, stack),
            _ => return false,
        }
        self.hold_to(&PLUGIN, plugin, stack);
        true
    }

    fn doubt_placement_among(&mut self, specs: &[FieldSpec], stack: &mut Stack) {
        for spec in specs.iter().filter(|spec| names_placement(&spec.path)) {
            self.not_written(spec, stack);
        }
    }
}

fn set_namespace(plugin: &Value, stack: &mut Stack) {
    let Some(namespace) = text(plugin, "metadata.namespace") else { return };
    for object in &mut stack.objects {
        if !is_set(plugin, "unsetOnly") || text(&object.value, "metadata.namespace").is_none() {
            move_to(object, &namespace);
        }
    }
}

fn set_affixes(plugin: &Value, specs: &[FieldSpec], stack: &mut Stack) {
    let (prefix, suffix) = (text(plugin, "prefix"), text(plugin, "suffix"));
    for object in &mut stack.objects {
        if specs.iter().any(|spec| spec.path == "metadata/name" && spec.is_for(object)) {
            add_affixes(object, prefix.as_deref(), suffix.as_deref());
        }
    }
}
