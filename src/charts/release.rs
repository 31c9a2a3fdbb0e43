//! One Helm release: which charts it holds, and its values in their layers.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layers::{Layer, LayerKind, merge, merge_all};
use super::wrapper::Wrapper;
use super::{Chart, Part, detect, misplaced, pods, set};
use crate::findings::wording::{list, quote};
use crate::findings::{Finding, Rule, has_error};
use crate::model::{Version, Workload};
use crate::read::{self, Files, JsonnetOptions};
use crate::source::{Data, Source, Span, Value, ValuePath};

/// What one would give to `helm install`.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReleaseSpec {
    pub name: Option<String>,
    /// `NAME`, `NAME@VERSION` or a folder.
    pub chart: Option<String>,
    pub values: Vec<ValuesFile>,
    pub jsonnet: JsonnetOptions,
    pub set: Vec<String>,
    pub set_string: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct ValuesFile {
    pub path: PathBuf,
    /// The keys to nest its values under, for a file that was written for a subchart.
    pub under: ValuePath,
}

impl From<&PathBuf> for ValuesFile {
    fn from(path: &PathBuf) -> Self {
        Self { path: path.clone(), under: ValuePath::default() }
    }
}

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
    pub skipped: usize,
    pub findings: Vec<Finding>,
    pub kube_version: Option<Version>,
}

impl ReleaseSpec {
    pub fn is_empty(&self) -> bool {
        self.chart.is_none() && self.values.is_empty() && self.set.is_empty() && self.set_string.is_empty()
    }
}

impl Release {
    /// `expected` is the chart to take if none is named and the values show no wrapper around it.
    pub fn load(spec: &ReleaseSpec, expected: Option<&str>, files: &Files, kube_version: Option<Version>) -> Self {
        let mut release = Self { kube_version, ..Self::default() };
        for ValuesFile { path, under } in &spec.values {
            let loaded = files.source(path).and_then(|source| Ok((files.evaluate(&source, &spec.jsonnet)?, source)));
            match loaded {
                Ok((parsed, source)) => release.add_file(source, parsed, under),
                Err(finding) => release.findings.push(finding),
            }
        }
        let mut given = merge_all(release.layers.iter().map(|layer| &layer.values));
        for (text, typed) in
            spec.set.iter().map(|text| (text, true)).chain(spec.set_string.iter().map(|text| (text, false)))
        {
            for (path, value) in
                set::parse(text, typed).map_err(|finding| release.findings.push(finding)).unwrap_or_default()
            {
                release.layers.push(Layer::under(&path, &value, LayerKind::Set));
                given = path.set(&given, value);
            }
        }
        if !has_error(&release.findings) {
            match release.choose_parts(spec.chart.as_deref(), expected, &given, files) {
                Ok(()) => release.add_defaults(&given),
                Err(finding) => release.findings.push(finding),
            }
        }
        release
    }

    pub(super) fn of_lone_file(documents: &[Value], kube_version: Option<Version>) -> Option<Self> {
        let given = merge_all(documents.iter().filter(|document| document.is_map() && !document.has("kind")));
        let parts = Some(detect::plainly(&given)).filter(|parts| !parts.is_empty())?;
        let layers = vec![Layer { values: given.clone(), kind: LayerKind::File }];
        let mut release = Self { parts, layers, kube_version, ..Self::default() };
        release.add_defaults(&given);
        Some(release)
    }

    fn add_file(&mut self, source: Arc<Source>, parsed: read::Parsed, under: &ValuePath) {
        if parsed.documents.iter().any(read::is_encrypted) {
            self.skipped += 1;
            let message = format!("{} is encrypted with sops, so its values are left out", source.name);
            return self.findings.push(Finding::new(Rule::Skipped, &Span::whole(&source), message));
        }
        for values in parsed.documents {
            if values.is_map() {
                self.layers.push(Layer::under(under, &values, LayerKind::File));
            } else {
                let message = format!("Helm values are a map, and {} holds {}", source.name, values.kind_name());
                self.findings.push(Finding::new(Rule::Unreadable, &Span::whole(&source), message));
            }
        }
        self.findings.extend(parsed.warnings);
        if under.0.is_empty() && !source.is_generated() && !source.has_suffix("sonnet") {
            self.last_editable = Some(source.clone());
        }
        self.files.push(source);
    }

    fn choose_parts(
        &mut self,
        chart: Option<&str>,
        expected: Option<&str>,
        given: &Value,
        files: &Files,
    ) -> Result<(), Finding> {
        let top = ValuePath::default();
        let Some(chart) = chart else {
            let (detected, expected) =
                (detect::most_likely(given), expected.and_then(|name| detect::named(name, &top)));
            let is_wrapped = |part: &Part| detected.iter().any(|found| found.chart == part.chart);
            self.parts = expected.filter(|expected| !expected.iter().all(is_wrapped)).unwrap_or(detected);
            if self.parts.is_empty() {
                let finding = Finding::unplaced(Rule::NothingFound, "the values do not show which chart they are for");
                return Err(finding.with_help(
                    "name it with --chart jupyterhub, dask-gateway, daskhub or binderhub, or give its folder",
                ));
            }
            self.say_assumed();
            return Ok(());
        };
        let (name, version) = chart.split_once('@').map_or((chart, None), |(name, version)| (name, Some(version)));
        match detect::named(name, &top) {
            Some(parts) => {
                let bad_version =
                    || Finding::unplaced(Rule::Unreadable, format!("{} has no version such as 4.2.0", quote(chart)));
                let version = version.map(|text| Version::parse(text).ok_or_else(bad_version)).transpose()?;
                self.parts = parts;
                let pinned = self.parts.iter_mut().find(|part| part.prefix == top).zip(version);
                let all_pinned =
                    pinned.map(|(part, version)| part.version = version).is_some() && self.parts.len() == 1;
                if !all_pinned {
                    self.say_assumed();
                }
            }
            None if Path::new(chart).is_dir() => self.unwrap(Path::new(chart), files)?,
            None => {
                let message = format!("{} is neither a known chart nor a folder", quote(chart));
                let help =
                    "give jupyterhub, dask-gateway, daskhub or binderhub, or the folder of a chart that wraps one";
                return Err(Finding::unplaced(Rule::Unreadable, message).with_help(help));
            }
        }
        self.parts.clone().iter().try_for_each(|part| self.check_version(part))
    }

    fn unwrap(&mut self, folder: &Path, files: &Files) -> Result<(), Finding> {
        let wrapper = Wrapper::load(folder, files)?;
        if wrapper.parts.is_empty() {
            let message = format!("the chart in {} depends on none of the known charts", folder.display());
            let help = "check its pods as manifests: helm template CHART | taintconv check POOLS -";
            return Err(Finding::unplaced(Rule::NothingFound, message).with_help(help));
        }
        let others = wrapper.others.iter().map(String::as_str).chain(["its own templates"]);
        let message = format!("of the chart in {}, the pods of {} are not modelled", folder.display(), list(others));
        self.findings
            .push(Finding::unplaced(Rule::Skipped, message).with_help("pipe in `helm template` to have them checked"));
        self.parts = wrapper.parts;
        self.layers.splice(0..0, wrapper.layers);
        Ok(())
    }

    fn check_version(&mut self, part: &Part) -> Result<(), Finding> {
        let (name, version, oldest, latest) =
            (part.chart.name(), part.version, part.chart.oldest(), part.chart.latest());
        if version < oldest {
            let message = format!("{name} {version} is older than {oldest}, the first version that is modelled");
            return Err(
                Finding::unplaced(Rule::Unreadable, message).with_help("pipe in `helm template` to check its pods")
            );
        }
        if (version.0, version.1) > (latest.0, latest.1) {
            let message =
                format!("{name} {version} is newer than any version that is modelled; the rules of {latest} are used");
            self.findings.push(Finding::unplaced(Rule::Assumed, message));
        }
        Ok(())
    }

    fn say_assumed(&mut self) {
        let describe = |part: &Part| {
            let under = if part.prefix.0.is_empty() { String::new() } else { format!(" under `{}`", part.prefix) };
            format!("{} {}{under}", part.chart.name(), part.version)
        };
        let message = format!("assumed the chart {}", list(self.parts.iter().map(describe)));
        self.findings.push(
            Finding::unplaced(Rule::Assumed, message)
                .with_help("name another with --chart NAME@VERSION or --chart DIR"),
        );
    }

    fn add_defaults(&mut self, given: &Value) {
        let mut defaults: Vec<Layer> = Vec::new();
        // A parent's defaults beat its subchart's.
        let mut deepest_first: Vec<&Part> = self.parts.iter().collect();
        deepest_first.sort_by_key(|part| std::cmp::Reverse(part.prefix.0.len()));
        for part in deepest_first {
            defaults.push(Layer::under(&part.prefix, part.chart.defaults(), LayerKind::ChartDefaults));
            if part.chart == Chart::JupyterHub && part.version < Version(0, 10, 0) {
                let on = Value::new(Data::Bool(true), &Span::default());
                defaults.push(Layer::under(&part.prefix.join("proxy.https.enabled"), &on, LayerKind::ChartDefaults));
            }
        }
        self.layers.splice(0..0, defaults);
        let defaults = merge_all(self.layers.iter().filter(|layer| !layer.is_users()).map(|layer| &layer.values));
        self.values = Some(merge(&defaults, given));
    }

    /// The release's pods, and the faults in its values.
    pub fn pods(&self) -> (Vec<Workload>, Vec<Finding>) {
        let Some(values) = &self.values else { return Default::default() };
        let (mut workloads, mut findings) = (Vec::new(), misplaced::find(self));
        for part in self.parts.iter().filter(|part| part.is_enabled(values)) {
            let (more, faults) = pods::of_part(self, part, values);
            workloads.extend(more);
            findings.extend(faults);
        }
        (workloads, findings)
    }

    /// The user pod as it is before any profile overrides it.
    pub fn user_pod_without_profiles(&self) -> Option<Workload> {
        let mut bare = self.clone();
        let hub = self.parts.iter().find(|part| part.chart == Chart::JupyterHub)?;
        for list in ["singleuser.profileList", "hub.config.KubeSpawner.profile_list"] {
            bare.overlay(&hub.prefix.join(list), Value::list(Vec::new(), &Span::default()));
        }
        bare.pods().0.into_iter().find(|pod| pod.name == super::table::USER_POD)
    }

    pub fn is_set_by_user(&self, path: &ValuePath) -> bool {
        self.layers.iter().any(|layer| layer.is_users() && path.find(&layer.values).is_some())
    }

    /// The file in which an edit at `path` takes effect: the last that sets it, or else the last of all.
    pub fn file_in_effect(&self, path: &ValuePath) -> Result<Arc<Source>, &'static str> {
        let whole = path.outermost_list();
        match self
            .layers
            .iter()
            .rev()
            .filter(|layer| layer.is_users())
            .find_map(|layer| Some((layer, whole.find(&layer.values)?)))
        {
            Some((layer, _)) if layer.kind == LayerKind::Set => Err("--set gives this value"),
            Some((_, value)) => value.span.source().cloned().ok_or("the value is in no file"),
            None if whole != *path => Err("the list that holds it belongs to the chart"),
            None => self.last_editable.clone().ok_or("no file given with -f can be edited"),
        }
    }

    /// Changes the merged values, as one more layer would.
    pub fn overlay(&mut self, path: &ValuePath, value: Value) {
        self.values = self.values.as_ref().map(|values| path.set(values, value));
    }
}
