//! A release that has been read: its values in their layers, and the pods that they make.

use std::sync::{Arc, OnceLock};

use super::layers::{LayerKind, LayerValues, merge, merge_all};
use super::own_pools::OwnPools;
use super::render::Rendered;
use super::stack::{Hidden, Stack};
use super::wrapper::Rest;
use super::{Chart, HelmRelease, Part, between, detect, inferred, misplaced, pods, shelf};
use crate::base::fields::{Dialect, Reader, StrayFields};
use crate::base::findings::{Finding, RuledOut, Unread, has_error};
use crate::base::model::{Setting, Version, Workload, Workloads};
use crate::base::source::{Source, Span, Value, ValuePath};
use crate::languages::read::{Files, JsonnetOptions};

/// What building the pods of one release counts for in the job's budget, besides its values.
const STEPS: usize = 100;

#[derive(Clone, Debug, Default)]
pub(crate) struct Release {
    /// What was asked for.
    pub spec: Arc<HelmRelease>,
    pub parts: Vec<Part>,
    /// Weakest first.
    pub layers: Vec<LayerValues>,
    /// The layers merged.
    pub values: Option<Value>,
    /// The values files that were read, in order.
    pub files: Vec<Arc<Source>>,
    /// Those of them that an edit can go into.
    pub(super) editable: Vec<Arc<Source>>,
    pub(super) hidden: Vec<Hidden>,
    pub(super) unread_files: Vec<Unread>,
    pub(super) wrapper: Option<Rest>,
    pub(super) strays: misplaced::Strays,
    /// It is no whole release, but one values file that is validated by itself.
    pub(super) is_one_of_its_files: bool,
    /// For a chart that is not modelled: the name and the place that its inferred pods go by.
    pub(super) inferred_as: Option<Workload>,
    pub(super) rendered: Option<Rendered>,
    pub(super) is_refused_by_helm: bool,
    pub own_pools: OwnPools,
    /// Worked out on first use, and shared by clones.
    pub(super) built: Arc<OnceLock<Built>>,
    pub skipped: usize,
    pub findings: Vec<Finding>,
    pub kube_version: Option<Version>,
}

/// What a chart, or a part of one, makes of the values.
#[derive(Clone, Debug, Default)]
pub(super) struct Made {
    pub pods: Vec<Workload>,
    pub faults: Vec<Finding>,
    pub ruled_out: Vec<RuledOut>,
}

impl Made {
    pub fn by(mut reader: Reader, pods: Vec<Workload>) -> Self {
        Self { pods, ruled_out: std::mem::take(&mut reader.ruled_out), faults: reader.finish() }
    }

    fn append(&mut self, mut other: Self) {
        self.pods.append(&mut other.pods);
        self.faults.append(&mut other.faults);
        self.ruled_out.append(&mut other.ruled_out);
    }
}

#[derive(Debug)]
pub(super) struct Built {
    pods: Workloads,
    faults: Vec<Finding>,
    unread: Vec<Unread>,
    ruled_out: Vec<RuledOut>,
    /// Finding these takes a search of all the values.
    pub node_settings: OnceLock<Vec<Setting>>,
}

impl Release {
    /// `expected` is the chart to take if none is named and the values show no wrapper around it.
    pub fn load(
        spec: &HelmRelease,
        expected: Option<Chart>,
        files: &Files,
        jsonnet: &JsonnetOptions,
        kube_version: Option<Version>,
    ) -> Self {
        let stack = Stack::read(spec, files, jsonnet);
        let given = stack.given();
        let mut release = Self::of(Arc::new(spec.clone()), stack, kube_version);
        let place = release.place().unwrap_or_default();
        if let Err(refusal) = files.budget().spend(STEPS + given.weight(), &place) {
            release.findings.push(Finding::from(&*refusal));
        }
        if !has_error(&release.findings) {
            match release.choose_parts(expected, &given, files) {
                Ok(()) => release.add_defaults(&given),
                Err(fault) if shelf::is_about_a_description(&fault) => release.findings.push(fault),
                Err(_) if expected.is_none() && release.infer(&given, files) => {}
                Err(finding) => release.findings.push(finding),
            }
        }
        release.read_own_pools(files);
        // Builds the pods here, where releases are loaded in parallel, and not on first use.
        let pods = release.built().pods.len();
        if pods > 0
            && let Err(refusal) = files.budget().count_pods(pods, &place)
        {
            release.findings.push(Finding::from(&*refusal));
        }
        release
    }

    fn of(spec: Arc<HelmRelease>, stack: Stack, kube_version: Option<Version>) -> Self {
        let Stack { layers, files, editable, hidden, skipped, findings, .. } = stack;
        Self {
            spec,
            layers,
            files,
            editable,
            hidden,
            skipped,
            findings,
            kube_version,
            ..Self::default()
        }
    }

    pub(super) fn of_lone_file(documents: &[Value], kube_version: Option<Version>) -> Option<Self> {
        let given = merge_all(
            documents.iter().filter(|document| document.is_map() && !document.has("kind")),
        );
        let layers = vec![LayerValues { values: given.clone(), kind: LayerKind::File }];
        let mut release =
            Self { parts: detect::plainly(&given), layers, kube_version, ..Self::default() };
        if release.parts.is_empty() {
            // These describe releases, and are no values themselves.
            if detect::is_schema(&given)
                || given.has("releases")
                || given.has("apiVersion")
                || !inferred::has_pods(&given)
            {
                return None;
            }
            release.inferred_as = Some(Workload::default());
        }
        release.add_defaults(&given);
        Some(release)
    }

    /// Of that chart, with just these values.
    pub(super) fn of_chart(chart: Chart, given: &Value) -> Self {
        let layers = vec![LayerValues { values: given.clone(), kind: LayerKind::File }];
        let parts = Part::all_of(chart, &ValuePath::default());
        let mut release = Self { parts, layers, ..Self::default() };
        release.add_defaults(given);
        release
    }

    pub(super) fn reader(&self) -> Reader {
        let mut reader = Reader::new(Dialect::Helm, self.kube_version);
        // Helm 4 has the server apply the objects, which refuses a field that it does not know.
        if self.spec.helm_version.is_some_and(|version| version.0 < 4) {
            reader.stray_fields = StrayFields::Dropped;
        }
        reader
    }

    pub(super) fn add_defaults(&mut self, given: &Value) {
        // A parent's defaults beat its subchart's.
        let mut deepest_first: Vec<&Part> = self.parts.iter().collect();
        deepest_first.sort_by_key(|part| std::cmp::Reverse(part.prefix.0.len()));
        let defaults: Vec<LayerValues> =
            deepest_first.into_iter().flat_map(Part::defaults).collect();
        self.layers.splice(0..0, defaults);
        let defaults = merge_all(
            self.layers.iter().filter(|layer| !layer.is_users()).map(|layer| &layer.values),
        );
        self.values = Some(merge(&defaults, given));
        self.strays = misplaced::find(self);
    }

    /// Where to point for a pod that none of the values is about.
    pub fn place(&self) -> Option<Span> {
        self.spec.declared_at.clone().or_else(|| self.files.last().map(Span::whole))
    }

    pub fn pods(&self) -> Workloads {
        self.built().pods.clone()
    }

    /// The faults in its values.
    pub fn faults(&self) -> Vec<Finding> {
        [&self.built().faults[..], &self.strays.misplaced, &self.own_pools.faults].concat()
    }

    pub fn unread(&self) -> Vec<Unread> {
        self.built().unread.clone()
    }

    pub fn ruled_out(&self) -> &[RuledOut] {
        &self.built().ruled_out
    }

    /// Takes the user's word for the hidden layers whose places `is_ignored`.
    pub fn trust_ignored_layers(&mut self, is_ignored: impl Fn(&Unread) -> bool) {
        let trusted =
            self.hidden.extract_if(.., |layer| layer.unread.as_ref().is_some_and(&is_ignored));
        let places: Vec<Unread> = trusted.filter_map(|layer| layer.unread).collect();
        if !places.is_empty() {
            self.unread_files.extend(places);
            self.built = Arc::default();
        }
    }

    pub(super) fn built(&self) -> &Built {
        self.built.get_or_init(|| {
            let Made { pods, faults, ruled_out } = self.build();
            let (unread, node_settings) = (self.find_unread(&pods), OnceLock::new());
            Built { unread, pods: pods.into(), faults, ruled_out, node_settings }
        })
    }

    fn build(&self) -> Made {
        let mut made = Made::default();
        let Some(values) = &self.values else { return made };
        for part in &self.parts {
            if !self.has_rendered(&part.prefix) || !part.chart.is_supporting() {
                let mut own = pods::of_part(self, part, values);
                between::doubt_what_differs(self, part, &mut own.pods);
                made.append(own);
            }
        }
        made.append(self.inferred_pods(values));
        let first_rendered = made.pods.len();
        made.append(self.rendered.as_ref().map(|own| own.made.clone()).unwrap_or_default());
        made.ruled_out.extend(self.layers.iter().flat_map(|layer| layer.replaced_in(values)));
        for (index, pod) in made.pods.iter_mut().enumerate() {
            let is_open =
                |hidden: &&Hidden| index < first_rendered || !hidden.acts_through_templates();
            for hidden in self.hidden.iter().rev().filter(is_open) {
                if !hidden.is_only_locked {
                    pod.spec.doubt_all(&hidden.gap);
                }
                pod.existence_doubt.get_or_insert_with(|| hidden.gap.clone());
            }
            pod.existence_doubt = pod.existence_doubt.take().or(self.spec.existence_doubt.clone());
            pod.tie = self.spec.tie;
            pod.destination = pod.destination.take().or(self.spec.destination.clone());
            pod.namespace = pod.namespace.take().or(self.spec.namespace.clone());
        }
        made
    }

    /// Whether Helm has rendered the chart or the subchart whose values stand there.
    pub(super) fn has_rendered(&self, prefix: &ValuePath) -> bool {
        self.rendered.as_ref().is_some_and(|rendered| rendered.covers(prefix))
    }

    /// The user pod as it is before any profile overrides it.
    pub fn user_pod_without_profiles(&self) -> Option<Workload> {
        let mut bare = self.clone();
        let hub = self.parts.iter().find(|part| part.chart.facts().has_kubespawner())?;
        let user_pod = hub.chart.facts().pods.iter().find(|pod| pod.kubespawner)?;
        for list in ["singleuser.profileList", "hub.config.KubeSpawner.profile_list"] {
            bare.overlay(&hub.prefix.join(list), Value::list(Vec::new(), &Span::default()));
        }
        bare.pods().iter().find(|pod| pod.id.base() == user_pod.name).cloned()
    }

    pub fn is_set_by_user(&self, path: &ValuePath) -> bool {
        self.layers.iter().any(|layer| layer.is_users() && path.find(&layer.values).is_some())
    }

    pub fn keep_only(&mut self, chart: Chart) {
        self.parts.retain(|part| part.chart == chart);
        self.built = Arc::default();
    }

    /// Changes the merged values, as one more layer would.
    pub fn overlay(&mut self, path: &ValuePath, value: Value) {
        self.values = self.values.as_ref().map(|values| path.set(values, value));
        self.built = Arc::default();
    }
}
