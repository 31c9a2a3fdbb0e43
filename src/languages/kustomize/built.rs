//! The result of a build.

use std::path::PathBuf;
use std::sync::Arc;

use crate::base::fields::Reader;
use crate::base::findings::{Finding, RuledOut, Unread};
use crate::base::model::{PodSpec, Workload};
use crate::base::source::{Gap, Source, Span, Value};

pub(crate) const BUILD: &str =
    "pipe in the result: kustomize build FOLDER | taintconv check POOLS -";

#[derive(Default)]
pub(crate) struct Built {
    pub objects: Vec<Value>,
    /// Those of `helmCharts`.
    pub charts: Vec<InflatedChart>,
    /// Where the names stand of the objects whose tolerations a patch has changed.
    pub patched: Vec<Span>,
    pub lost: Vec<LostTolerations>,
    /// Files that it names, and that are no YAML.
    pub broken: Vec<Arc<Source>>,
    pub unread: Vec<Unread>,
    pub ruled_out: Vec<RuledOut>,
    pub findings: Vec<Finding>,
}

/// An entry of `helmCharts`.
pub(crate) struct InflatedChart {
    pub release_name: String,
    pub namespace: Option<String>,
    pub chart: String,
    pub version: Option<String>,
    /// Without one, the chart lies in `home`.
    pub repository: Option<String>,
    pub home: PathBuf,
    /// Weakest first. Each is a map, or an unknown.
    pub values: Vec<Value>,
    /// Something that may change the objects that the chart makes.
    pub doubt: Option<Gap>,
    pub span: Span,
}

/// Entries of a list of tolerations that a later list has replaced.
pub(crate) struct LostTolerations {
    /// The whole object, as it is built.
    pub(super) object: Value,
    pub(super) entries: Vec<Value>,
    pub(super) replaced_by: Span,
}

impl LostTolerations {
    /// Lets the pod's findings point at the entries, if they were its own. Call it while the pod
    /// still has the place that it was read with.
    pub fn tell(&self, pod: &mut Workload) {
        let name = self.object.at("metadata.name").unwrap_or(&self.object);
        let has_the_new_list =
            pod.spec.tolerations.iter().any(|own| self.replaced_by.contains(&own.span));
        if name.span.sort_key() == pod.span.sort_key() || (pod.is_inferred && has_the_new_list) {
            let mut old = PodSpec::default();
            Reader::default().tolerations(&mut old, &self.entries);
            pod.lose(old.tolerations, &self.replaced_by);
        }
    }
}
