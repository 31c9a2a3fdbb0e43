//! Releases of charts that are not modelled, and releases that an input declares.

use std::path::Path;
use std::sync::Arc;

use super::layers::{Layer, LayerKind, merge};
use super::part::Presence;
use super::wrapper::Wrapper;
use super::{Chart, HelmRelease, Release, set};
use crate::base::fields::{Dialect, Reader};
use crate::base::findings::Finding;
use crate::base::findings::wording::closest;
use crate::base::model::{FoundLayer, FoundRelease, Workload, WorkloadId};
use crate::base::source::{Span, Value, ValuePath};
use crate::formats::without_short_placeholders;
use crate::languages::read::Files;

pub(super) fn has_pods(values: &Value) -> bool {
    !Reader::default().inferred_pods(values, &Workload::default()).is_empty()
}

impl Release {
    /// Takes the maps of the values that have a pod's fields for the chart's pods. Returns whether
    /// that will do.
    pub(super) fn infer(&mut self, spec: &HelmRelease, given: &Value, files: &Files) -> bool {
        let chart = spec.chart.as_deref().map(|chart| chart.split('@').next().unwrap_or(chart));
        let is_too_old = chart.and_then(Chart::named).is_some_and(Chart::is_supporting);
        let is_a_slip = !is_too_old
            && chart.is_some_and(|chart| closest(chart, Chart::all().map(Chart::name)).is_some());
        let wrapper = chart
            .map(Path::new)
            .filter(|folder| files.is_folder(folder))
            .map(|folder| Wrapper::load(folder, files));
        let wrapper = wrapper.and_then(Result::ok).filter(|wrapper| wrapper.parts.is_empty());
        if spec.found.is_none()
            && wrapper.is_none()
            && (is_a_slip || !(is_too_old || has_pods(given)))
        {
            return false;
        }
        let file = self.files.last();
        let of_file = file.and_then(|file| Path::new(&file.name).file_stem()?.to_str());
        let name = spec
            .name
            .as_deref()
            .or(wrapper.as_ref().map(|wrapper| wrapper.rest.name.as_str()))
            .or(chart)
            .or(of_file)
            .unwrap_or("values");
        let span = spec
            .found
            .as_ref()
            .map(|found| found.span.clone())
            .or(file.map(Span::whole))
            .unwrap_or_default();
        self.inferred_as =
            Some(Workload { id: WorkloadId::new(name), span, ..Workload::default() });
        self.parts.clear();
        if let Some(wrapper) = wrapper {
            self.layers.splice(0..0, wrapper.layers);
            self.wrapper = Some(wrapper.rest);
        }
        self.add_defaults(given);
        true
    }

    /// The pods that the values show of a chart that is not modelled, or of such subcharts.
    pub(super) fn inferred_pods(&self, values: &Value) -> (Vec<Workload>, Vec<Finding>) {
        let mut reader = Reader::new(Dialect::Helm, self.kube_version);
        let mut shown = values.clone();
        let mut pods = Vec::new();
        for dependency in self.wrapper.iter().flat_map(|wrapper| &wrapper.dependencies) {
            let Some(own) = dependency.prefix.find(values) else { continue };
            shown = dependency.prefix.set(&shown, Value::null(&own.span));
            if matches!(dependency.switches.presence(values), Presence::No) {
                continue;
            }
            let owner = Workload {
                id: WorkloadId::new(&dependency.prefix.to_string()),
                span: dependency.span.clone(),
                ..Workload::default()
            };
            for mut pod in reader.inferred_pods(&without_short_placeholders(own), &owner) {
                pod.slots
                    .iter_mut()
                    .for_each(|slot| drop(slot.path.0.splice(0..0, dependency.prefix.0.clone())));
                pods.push(pod);
            }
        }
        if let Some(owner) = &self.inferred_as {
            pods.extend(reader.inferred_pods(&without_short_placeholders(&shown), owner));
        }
        (pods, reader.finish())
    }

    /// Gives the values with the layers over them.
    pub(super) fn add_found_layers(
        &mut self,
        found: &Arc<FoundRelease>,
        mut given: Value,
    ) -> Value {
        self.found = Some(found.clone());
        for layer in &found.layers {
            match layer {
                FoundLayer::Values(values) if values.is_map() => {
                    given = merge(&given, values);
                    self.layers.push(Layer { values: values.clone(), kind: LayerKind::File });
                }
                FoundLayer::Values(unknown) => {
                    self.doubt = unknown.as_unknown().cloned().or(self.doubt.take())
                }
                FoundLayer::Set { path, value, typed } => {
                    for (path, value) in assignments(path, value, *typed) {
                        self.layers.push(Layer::under(&path, &value, LayerKind::Set));
                        given = path.set(&given, value);
                    }
                }
                // The inventory has put their values in their place.
                FoundLayer::File(_) | FoundLayer::ConfigMap { .. } | FoundLayer::Secret(_) => {}
            }
        }
        given
    }
}

fn assignments(path: &str, value: &Value, typed: bool) -> Vec<(ValuePath, Value)> {
    let text = value.scalar_text();
    let parsed = set::parse(&format!("{path}={}", text.as_deref().unwrap_or_default()), typed)
        .unwrap_or_default();
    let in_place = |read: Value| match text {
        Some(_) => read.rewrite(&mut |part| {
            (part.depth() == 0).then(|| Value::new(part.data.clone(), &value.span))
        }),
        None => value.clone(),
    };
    parsed.into_iter().map(|(path, read)| (path, in_place(read))).collect()
}
