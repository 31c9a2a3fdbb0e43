//! One Helm release: its values in their layers, and the pods that they make.

use std::sync::{Arc, OnceLock};

use super::layers::{Layer, LayerKind, merge, merge_all};
use super::other_charts::has_pods;
use super::wrapper::Rest;
use super::{Chart, HelmRelease, Part, ValuesLayer, ValuesSource, detect, misplaced, pods, set};
use crate::base::findings::{Concern, Finding, Rule, Unread, has_error};
use crate::base::model::{FoundRelease, Version, Workload, Workloads};
use crate::base::source::{Gap, LoadFault, Source, Span, Value, ValuePath};
use crate::languages::read::{self, Files, JsonnetOptions};

#[derive(Clone, Debug, Default)]
pub(crate) struct Release {
    pub parts: Vec<Part>,
    /// Weakest first.
    pub layers: Vec<Layer>,
    /// The layers merged.
    pub values: Option<Value>,
    /// The `-f` files that were read, in order.
    pub files: Vec<Arc<Source>>,
    /// Where a setting goes that no file has yet.
    last_editable: Option<Arc<Source>>,
    /// Those that sops has encrypted. An edit would break their signature.
    encrypted: Vec<Arc<Source>>,
    pub(super) unread_files: Vec<Unread>,
    pub(super) wrapper: Option<Rest>,
    pub(super) strays: misplaced::Strays,
    /// It is no whole release, but one values file that is validated by itself.
    pub(super) is_one_of_its_files: bool,
    /// For a chart that is not modelled: the name and the place that its inferred pods go by.
    pub(super) inferred_as: Option<Workload>,
    pub(super) found: Option<Arc<FoundRelease>>,
    /// Values that are not at hand, and may set anything.
    pub(super) doubt: Option<Gap>,
    /// What Helm itself makes, less the pods of the hubs' charts, and the faults in that.
    pub(super) rendered: Option<(Vec<Workload>, Vec<Finding>)>,
    pub(super) helm_version: Option<Version>,
    /// Worked out on first use, and shared by clones.
    pub(super) built: Arc<OnceLock<Built>>,
    pub skipped: usize,
    pub findings: Vec<Finding>,
    pub kube_version: Option<Version>,
}

#[derive(Debug)]
pub(super) struct Built {
    pods: Workloads,
    faults: Vec<Finding>,
    unread: Vec<Unread>,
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
        let mut release = Self { kube_version, helm_version: spec.helm_version, ..Self::default() };
        let mut jsonnet = jsonnet.clone();
        jsonnet.variables.extend(spec.external_variables.iter().cloned());
        for layer in &spec.values {
            if let Err(finding) = release.add_layer(layer, files, &jsonnet) {
                release.findings.push(finding);
            }
        }

        let mut given = merge_all(release.layers.iter().map(|layer| &layer.values));
        if let Some(found) = &spec.found {
            given = release.add_found_layers(found, given);
        }
        for (text, typed) in spec
            .set
            .iter()
            .map(|text| (text, true))
            .chain(spec.set_string.iter().map(|text| (text, false)))
        {
            for (path, value) in set::parse(text, typed)
                .map_err(|finding| release.findings.push(finding))
                .unwrap_or_default()
            {
                release.layers.push(Layer::under(&path, &value, LayerKind::Set));
                given = path.set(&given, value);
            }
        }
        if !has_error(&release.findings) {
            match release.choose_parts(spec.chart.as_deref(), expected, &given, files) {
                Ok(()) => release.add_defaults(&given),
                Err(_) if expected.is_none() && release.infer(spec, &given, files) => {}
                Err(finding) => release.findings.push(finding),
            }
        }
        // Builds the pods here, where releases are loaded in parallel, and not on first use.
        release.built();
        release
    }

    pub(super) fn of_lone_file(documents: &[Value], kube_version: Option<Version>) -> Option<Self> {
        let given = merge_all(
            documents.iter().filter(|document| document.is_map() && !document.has("kind")),
        );
        let layers = vec![Layer { values: given.clone(), kind: LayerKind::File }];
        let mut release =
            Self { parts: detect::plainly(&given), layers, kube_version, ..Self::default() };
        if release.parts.is_empty() {
            // These describe releases, and are no values themselves.
            if detect::is_schema(&given)
                || given.has("releases")
                || given.has("apiVersion")
                || !has_pods(&given)
            {
                return None;
            }
            release.inferred_as = Some(Workload::default());
        }
        release.add_defaults(&given);
        Some(release)
    }

    fn add_layer(
        &mut self,
        layer: &ValuesLayer,
        files: &Files,
        jsonnet: &JsonnetOptions,
    ) -> Result<(), Finding> {
        let source = match &layer.source {
            ValuesSource::Text(source) => {
                files.count_as_opened(source);
                source.clone()
            }
            ValuesSource::File(path) => match files.source(path) {
                Err(error) if error.fault == LoadFault::Locked => {
                    let (what, place) =
                        ("a values file that git-crypt has locked", Span::file_named(&error.name));
                    self.unread_files.push(Unread::new(
                        Concern::Placement,
                        what,
                        &place,
                        "run `git-crypt unlock`",
                    ));
                    self.skipped += 1;
                    return Ok(());
                }
                loaded => loaded?,
            },
        };
        let mut parsed = files.evaluate(&source, jsonnet)?.into_data();
        let is_encrypted = parsed.documents.iter().any(read::sops::is_encrypted);
        if is_encrypted {
            parsed.documents = parsed.documents.iter().map(read::sops::readable_part).collect();
            let message =
                format!("{} is encrypted with sops, so only its keys are read", source.name);
            self.findings.push(Finding::new(Rule::Skipped, &Span::whole(&source), message));
            self.encrypted.push(source.clone());
        }
        let under = &layer.under;
        for values in parsed.documents {
            if values.is_map() {
                self.layers.push(Layer::under(under, &values, LayerKind::File));
            } else {
                let message = format!(
                    "Helm values are a map, and {} holds {}",
                    source.name,
                    values.kind_name()
                );
                self.findings.push(Finding::new(Rule::Unreadable, &Span::whole(&source), message));
            }
        }
        self.findings.extend(parsed.warnings);
        if under.0.is_empty()
            && !is_encrypted
            && !source.is_generated()
            && !source.has_suffix("sonnet")
        {
            self.last_editable = Some(source.clone());
        }
        self.files.push(source);
        Ok(())
    }

    pub(super) fn add_defaults(&mut self, given: &Value) {
        let mut defaults: Vec<Layer> = Vec::new();
        // A parent's defaults beat its subchart's.
        let mut deepest_first: Vec<&Part> = self.parts.iter().collect();
        deepest_first.sort_by_key(|part| std::cmp::Reverse(part.prefix.0.len()));
        for part in deepest_first {
            defaults.push(Layer::under(
                &part.prefix,
                part.chart.defaults(),
                LayerKind::ChartDefaults,
            ));
            for (_, older) in part
                .chart
                .facts()
                .defaults_before
                .iter()
                .rev()
                .filter(|(until, _)| part.version < **until)
            {
                let older = Value::from_json(older, &Span::default());
                defaults.push(Layer::under(&part.prefix, &older, LayerKind::ChartDefaults));
            }
        }
        self.layers.splice(0..0, defaults);
        let defaults = merge_all(
            self.layers.iter().filter(|layer| !layer.is_users()).map(|layer| &layer.values),
        );
        self.values = Some(merge(&defaults, given));
        if self.inferred_as.is_none() {
            self.strays = misplaced::find(self);
        }
    }

    /// Where to point for a pod that none of the values is about.
    pub fn place(&self) -> Option<Span> {
        self.files.last().map(Span::whole).or_else(|| Some(self.found.as_ref()?.span.clone()))
    }

    pub fn pods(&self) -> Workloads {
        self.built().pods.clone()
    }

    /// The faults in its values.
    pub fn faults(&self) -> Vec<Finding> {
        [&self.built().faults[..], &self.strays.misplaced].concat()
    }

    pub fn unread(&self) -> Vec<Unread> {
        self.built().unread.clone()
    }

    fn built(&self) -> &Built {
        self.built.get_or_init(|| {
            let (pods, faults) = self.build();
            Built { pods: pods.into(), faults, unread: self.find_unread() }
        })
    }

    fn build(&self) -> (Vec<Workload>, Vec<Finding>) {
        let (mut workloads, mut findings) = (Vec::new(), Vec::new());
        let Some(values) = &self.values else { return (workloads, findings) };
        for part in
            self.parts.iter().filter(|part| self.rendered.is_none() || !part.chart.is_supporting())
        {
            let (more, faults) = pods::of_part(self, part, values);
            workloads.extend(more);
            findings.extend(faults);
        }
        let (more, faults) = self.rendered.clone().unwrap_or_else(|| self.inferred_pods(values));
        workloads.extend(more);
        findings.extend(faults);
        for pod in &mut workloads {
            self.doubt.iter().for_each(|gap| pod.spec.doubt_all(gap));
            pod.existence_doubt =
                pod.existence_doubt.take().or_else(|| self.found.as_ref()?.existence_doubt.clone());
        }
        (workloads, findings)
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

    /// The file in which an edit at `path` takes effect: the last that sets it, or else the last of
    /// all.
    pub fn file_in_effect(&self, path: &ValuePath) -> Result<Arc<Source>, &'static str> {
        if self.found.is_some() {
            return Err("the release's values stand inside another object");
        }
        let whole = path.outermost_list();
        match self
            .layers
            .iter()
            .rev()
            .filter(|layer| layer.is_users())
            .find_map(|layer| Some((layer, whole.find(&layer.values)?)))
        {
            Some((layer, _)) if layer.kind == LayerKind::Set => Err("--set gives this value"),
            Some((_, value)) => match value.span.source() {
                Some(source) if self.encrypted.iter().any(|known| Arc::ptr_eq(known, source)) => {
                    Err("the value is in a file that sops has encrypted")
                }
                source => source.cloned().ok_or("the value is in no file"),
            },
            None if whole != *path => Err("the list that holds it belongs to the chart"),
            None => self.last_editable.clone().ok_or("no file given with -f can be edited"),
        }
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
