//! The pods that the JupyterHub, BinderHub and Dask charts make, worked out from values alone.

mod choose;
mod detect;
mod layers;
mod misplaced;
pub(crate) mod nebari;
mod pods;
mod profiles;
mod python;
mod release;
mod set;
mod spawner;
mod table;
mod wrapper;

pub(crate) use release::{Release, ReleaseSpec, ValuesFile};
pub(crate) use table::{BUILD_POD, Chart, user_defaults};

use crate::findings::Finding;
use crate::model::Version;
use crate::source::{Value, ValuePath};

/// A known chart within a release, which may be a wrapper around several.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub chart: Chart,
    pub version: Version,
    pub prefix: ValuePath,
    /// For it and each chart above it, the paths of Helm's `condition`.
    pub conditions: Vec<Vec<ValuePath>>,
}

impl Part {
    fn new(chart: Chart, prefix: ValuePath) -> Self {
        Self { chart, version: chart.latest(), prefix, conditions: Vec::new() }
    }

    /// The first path of a condition that holds a boolean decides.
    fn is_enabled(&self, values: &Value) -> bool {
        let flag =
            |path: &ValuePath| path.find(values).filter(|flag| matches!(flag.data, crate::source::Data::Bool(_)));
        self.conditions.iter().all(|paths| paths.iter().find_map(flag).is_none_or(Value::is_true))
    }
}

/// Whether `--chart` with this text means a chart by name, and not a folder.
pub(crate) fn is_known_name(chart: &str) -> bool {
    detect::named(chart.split('@').next().unwrap_or_default(), &ValuePath::default()).is_some()
}

/// Every path at which the chart, or daskhub, reads a placement setting.
pub(crate) fn setting_paths(name: &str) -> Vec<ValuePath> {
    let parts = detect::named(name, &ValuePath::default()).unwrap_or_default();
    parts
        .iter()
        .flat_map(|part| misplaced::known_paths(part).into_iter().map(|(path, _)| part.prefix.join(&path)))
        .collect()
}

/// The faults of one values file taken by itself, or nothing if it is not plainly for a known chart.
pub(crate) fn validate_values(documents: &[Value], kube_version: Option<Version>) -> Option<Vec<Finding>> {
    let release = Release::of_lone_file(documents, kube_version)?;
    Some(release.pods().1)
}
