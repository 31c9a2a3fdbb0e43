//! The contents of charts/NAME.yaml, after its [signature](super::Chart::signature).
//! Every path in one is dotted, and relative to the chart.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::sizes::Maker;
use crate::base::model::{Role, Version, WorkloadKind};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Facts {
    /// See [`Chart::is_supporting`](super::Chart::is_supporting). It must be the first field of the file.
    #[serde(rename = "supporting")]
    pub _supporting: bool,
    /// The oldest version that the file describes.
    pub oldest: Version,
    /// The newest version that the file was checked against.
    pub latest: Version,
    /// Other known charts that it depends on, each under its own name.
    pub subcharts: Vec<String>,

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
    /// A selector for all pods, whose entries win over the pod's own.
    pub shared_selector: Option<Setting>,
    /// Fields of a pod spec that it has whatever the values say.
    pub fixed: Option<serde_json::Value>,
    /// For a DaemonSet: it is needed only on pools with GPUs.
    pub gpu_pools: bool,
    /// A Kubernetes `affinity`.
    pub affinity: Option<String>,
    pub purpose: Option<Purpose>,
    /// A map whose `required` holds more node selector terms.
    pub extra_terms: Option<String>,
    /// A map that is pasted at the end of the pod spec, and so replaces fields.
    pub extra_spec: Option<Setting>,
    /// The `resources` of each of its containers.
    pub resources: Vec<String>,
    /// Lists of further containers, and of init containers.
    pub containers: Option<String>,
    pub init_containers: Option<String>,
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
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Condition {
    Enabled(String),
    Disabled(String),
    /// As Helm's `condition`: the first of these that is set decides.
    FirstOf(Vec<String>),
    /// Older versions have no such switch.
    EnabledSince(String, Version),
    /// The value is not 0.
    Replicas(String),
    /// The list or map is not empty.
    Filled(String),
    Equals(String, String),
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

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Versions {
    pub since: Version,
    /// The first version without it.
    pub until: Option<Version>,
}

/// Written as a path, or as a map with `path`.
#[derive(Debug, Deserialize)]
#[serde(from = "WrittenSetting")]
pub(crate) struct Setting {
    pub path: String,
    pub versions: Versions,
    /// `tolerations` and `--fix` leave it alone.
    pub read_only: bool,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, rename_all_fields = "camelCase")]
enum WrittenSetting {
    Path(String),
    Full {
        path: String,
        #[serde(default)]
        since: Version,
        until: Option<Version>,
        #[serde(default)]
        read_only: bool,
    },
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

impl Versions {
    pub fn include(self, version: Version) -> bool {
        version >= self.since && !self.ended_by(version)
    }

    pub fn ended_by(self, version: Version) -> bool {
        self.until.is_some_and(|until| version >= until)
    }
}

impl From<WrittenSetting> for Setting {
    fn from(written: WrittenSetting) -> Self {
        match written {
            WrittenSetting::Path(path) => {
                Self { path, versions: Versions::default(), read_only: false }
            }
            WrittenSetting::Full { path, since, until, read_only } => {
                Self { path, versions: Versions { since, until }, read_only }
            }
        }
    }
}

impl Facts {
    /// Every path at which a version of the chart reads a placement setting, or a later one does,
    /// with the version that brought it.
    pub fn setting_paths(&self, version: Version) -> Vec<(String, Version)> {
        let mut paths = Vec::new();
        for pod in &self.pods {
            for setting in pod.tolerations.iter().rev().chain(&pod.selectors) {
                if !setting.versions.ended_by(version) {
                    paths.push((setting.path.clone(), setting.versions.since));
                }
            }
            let purpose = pod.purpose.iter().map(|purpose| &purpose.path);
            let affinities = pod.extra_terms.iter().chain(purpose).chain(&pod.affinity);
            paths.extend(affinities.map(|path| (path.clone(), Version::default())));
            if let Some(Setting { path, versions, .. }) = &pod.extra_spec {
                paths.extend(
                    ["tolerations", "nodeSelector", "affinity"]
                        .map(|field| (format!("{path}.{field}"), versions.since)),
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
