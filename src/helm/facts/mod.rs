//! A chart's description: a document of charts/NAME.yaml, of a `taintconv-chart.yaml`, or of what
//! `learn` writes. Every path in one is dotted, and relative to the chart.

mod condition;
mod setting;

use std::collections::BTreeMap;

pub(crate) use condition::{Aspect, Condition, Mark, MorePods};
use serde::Deserialize;
pub(crate) use setting::Setting;
use setting::{Versions, one_or_several};

use super::sizes::Maker;
use crate::base::model::{Role, Version, WorkloadKind};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Facts {
    /// See [`Chart::is_supporting`](super::Chart::is_supporting). It must be the first field of the file.
    #[serde(rename = "supporting")]
    pub _supporting: bool,
    /// Where the chart's own files are kept. It is only for the reader.
    #[serde(rename = "source")]
    pub _source: Option<String>,
    /// The addresses under which the chart is published.
    pub repositories: Vec<String>,
    /// The oldest version that this describes.
    pub oldest: Version,
    /// The newest version that it was checked against.
    pub latest: Version,
    /// The versions that `learn` compared it with, each with the digest of its templates.
    pub held_to: BTreeMap<String, String>,
    /// Other known charts that it depends on, each under its own name.
    pub subcharts: Vec<String>,
    /// Where the values of the subcharts stand whose pods it has among its own, parents first.
    pub nested: Vec<String>,
    /// The same for the subcharts that it leaves out.
    pub left_out: Vec<String>,

    /// The top-level keys that hold its pods' settings.
    pub sections: Vec<String>,
    /// Those of them that many other charts have too, and that are therefore no evidence.
    pub common_sections: Vec<String>,
    /// More of its top-level keys.
    pub other_keys: Vec<String>,
    /// Keys, at any depth, under which the user's or another program's settings stand.
    pub free_form: Vec<String>,
    /// Placement settings that reach a pod in a way that `pods` does not describe.
    pub other_settings: Vec<String>,
    /// Settings that a template reads for something other than these pods, such as a config file.
    pub passed_on: Vec<String>,
    /// Lists or maps of further objects, which the chart prints as they are.
    pub objects: Vec<String>,
    /// From this version on, the chart fails to render if a list of tolerations is null.
    pub null_list_fails_since: Option<Version>,
    /// Those of its default values that bear on placement.
    pub defaults: serde_json::Map<String, serde_json::Value>,
    /// How the defaults differed before each version.
    pub defaults_before: BTreeMap<Version, serde_json::Value>,
    pub pods: Vec<PodFacts>,
    pub python: Python,
    /// Settings that bring in more than the values show, each with what that is.
    pub unread: BTreeMap<String, String>,
    pub more_pods: Vec<MorePods>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct PodFacts {
    pub name: String,
    /// A Deployment, if left out.
    pub kind: Option<WorkloadKind>,
    /// Core, if left out.
    #[serde(deserialize_with = "role")]
    pub role: Option<Role>,
    /// The pod exists if all of these hold.
    pub when: Vec<Condition>,
    /// Concatenated in this order, which runs from the most widely shared list to the pod's own.
    pub tolerations: Vec<Setting>,
    /// The versions in which it has the two `hub.jupyter.org` user tolerations whatever the values
    /// say.
    pub user_tolerations: Option<Versions>,
    /// What to tell the user if it has no list that can be written to.
    pub no_tolerations: Option<String>,
    /// The first that is not empty counts.
    pub selectors: Vec<Setting>,
    /// All its selectors count, and of two entries with one key the later.
    pub merges_selectors: bool,
    /// A selector for all pods, whose entries win over the pod's own.
    pub shared_selector: Option<Setting>,
    /// Fields of a pod spec that it has whatever the values say.
    pub fixed: Option<serde_json::Value>,
    /// For a DaemonSet: it is needed only on pools with GPUs.
    pub gpu_pools: bool,
    /// For a Job: it runs only when the release is deleted or rolled back.
    pub only_on_removal: bool,
    /// Each is a Kubernetes `affinity`. The first that requires some nodes counts.
    #[serde(deserialize_with = "one_or_several")]
    pub affinity: Vec<Setting>,
    /// The first that is not empty counts.
    pub runtime_class: Vec<Setting>,
    pub purpose: Option<Purpose>,
    /// A map whose `required` holds more node selector terms.
    pub extra_terms: Option<String>,
    /// A map that is pasted at the end of the pod spec, and so replaces fields.
    pub extra_spec: Option<Setting>,
    /// The `resources` of each of its containers.
    pub resources: Vec<Setting>,
    /// Those of each of its init containers.
    pub init_resources: Vec<Setting>,
    /// Lists of further containers, and of init containers.
    #[serde(deserialize_with = "one_or_several")]
    pub containers: Vec<Setting>,
    #[serde(deserialize_with = "one_or_several")]
    pub init_containers: Vec<Setting>,
    /// The size of its main container, where `resources` gives none.
    pub size: Option<SizeFacts>,
    /// Further pods like it, each with some settings of its own.
    pub groups: Option<Groups>,
    /// It is gone again before the other pods start.
    pub passing: bool,
    /// KubeSpawner makes it, so its settings and profiles apply.
    pub kubespawner: bool,
    /// The pod that needs this one on its node.
    pub serves: Option<String>,
    /// What the served pod cannot work without, and gets from this one.
    pub provides: Option<String>,
    pub unknown: Vec<Mark>,
}

/// Each pair is the path of a request and of a limit.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SizeFacts {
    pub maker: Maker,
    #[serde(default)]
    pub cpu: [String; 2],
    pub memory: [String; 2],
    #[serde(default)]
    pub extra: [String; 2],
    #[serde(default)]
    pub container: String,
}

/// Each entry of the list `at` makes a pod, from the map `over` with the entry merged into it. As in
/// Helm's `merge`, an empty field changes nothing.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Groups {
    pub at: String,
    pub over: String,
}

/// A map with `matchNodePurpose`, and the value of `hub.jupyter.org/node-purpose` that it asks for.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Purpose {
    pub path: String,
    pub value: String,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Python {
    /// A snippet, or a map of them.
    pub at: String,
    /// A map of files, of which those mounted in `jupyterhub_config.d` are run.
    pub files: String,
    pub settings: Vec<PythonSetting>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PythonSetting {
    pub name: String,
    pub pod: String,
    pub changes: Changes,
    /// The values that an assignment to it would throw away.
    #[serde(default)]
    pub replaces: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Changes {
    Tolerations,
    Selector,
    Size,
    /// It is a map of pod spec fields.
    Spec,
}

impl PodFacts {
    /// All that it may get from the values or the template.
    pub fn settings(&self) -> impl Iterator<Item = &Setting> {
        let placing = [&self.tolerations, &self.selectors, &self.affinity, &self.runtime_class];
        let sizing =
            [&self.resources, &self.init_resources, &self.containers, &self.init_containers];
        placing.into_iter().chain(sizing).flatten()
    }

    /// Every path that bears on it.
    pub fn paths(&self) -> Vec<&str> {
        let of_settings = self.settings().flat_map(|setting| &setting.when);
        let of_marks = self.unknown.iter().flat_map(|mark| &mark.when);
        let conditions = self.when.iter().chain(of_settings).chain(of_marks);
        let own = self.settings().map(|setting| setting.path.as_str());
        own.filter(|path| !path.is_empty()).chain(conditions.flat_map(Condition::paths)).collect()
    }
}

impl Facts {
    pub fn is_learned(&self) -> bool {
        !self.held_to.is_empty()
    }

    /// Every path at which a version of the chart reads a placement setting, or a later one does,
    /// with the version that brought it.
    pub fn setting_paths(&self, version: Version) -> Vec<(String, Version)> {
        let mut paths = Vec::new();
        for pod in &self.pods {
            let is_read = |setting: &&Setting| {
                setting.value.is_none() && !setting.versions().ended_by(version)
            };
            let with_version = |setting: &Setting| (setting.path.clone(), setting.since);
            paths.extend(
                pod.tolerations
                    .iter()
                    .rev()
                    .chain(&pod.selectors)
                    .filter(is_read)
                    .map(with_version),
            );
            let purpose = pod.purpose.iter().map(|purpose| &purpose.path);
            let terms = pod.extra_terms.iter().chain(purpose);
            paths.extend(terms.map(|path| (path.clone(), Version::default())));
            paths.extend(pod.affinity.iter().filter(is_read).map(with_version));
            if let Some(Setting { path, since, .. }) = &pod.extra_spec {
                paths.extend(
                    ["tolerations", "nodeSelector", "affinity"]
                        .map(|field| (format!("{path}.{field}"), *since)),
                );
            }
        }
        paths.extend(self.other_settings.iter().map(|path| (path.clone(), Version::default())));
        paths
    }

    pub fn telling_sections(&self) -> impl Iterator<Item = &String> {
        self.sections.iter().filter(|section| !self.common_sections.contains(section))
    }

    pub fn has_kubespawner(&self) -> bool {
        self.pods.iter().any(|pod| pod.kubespawner)
    }
}

fn role<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Role>, D::Error> {
    String::deserialize(deserializer)?.parse().map(Some).map_err(serde::de::Error::custom)
}
