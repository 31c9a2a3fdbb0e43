//! What one would give to `helm install`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::model::{FoundRelease, Version};
use crate::base::source::{Source, ValuePath};

/// A Helm release: a chart and its values, as one would give them to `helm install`.
#[derive(Clone, Debug, Default)]
pub struct HelmRelease {
    pub(crate) name: Option<String>,
    pub(crate) chart: Option<String>,
    pub(crate) values: Vec<ValuesLayer>,
    /// For `std.extVar`, over those of the inputs.
    pub(crate) external_variables: Vec<(String, String)>,
    pub(crate) set: Vec<String>,
    pub(crate) set_string: Vec<String>,
    /// That of the Helm that installs it.
    pub(crate) helm_version: Option<Version>,
    /// For one that an input declares: what it says.
    pub(crate) found: Option<Arc<FoundRelease>>,
}

#[derive(Clone, Debug)]
pub(crate) struct ValuesLayer {
    pub source: ValuesSource,
    /// The keys to nest its values under, for a file that was written for a subchart.
    pub under: ValuePath,
}

#[derive(Clone, Debug)]
pub(crate) enum ValuesSource {
    File(PathBuf),
    Text(Arc<Source>),
}

impl HelmRelease {
    /// No chart and no values yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The name by which reports tell it from other releases.
    #[must_use]
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// `NAME`, `NAME@VERSION` or a folder. Without one, the values tell the chart.
    #[must_use]
    pub fn chart(mut self, chart: impl Into<String>) -> Self {
        self.chart = Some(chart.into());
        self
    }

    /// Adds a values file. A later one wins.
    #[must_use]
    pub fn values_file(self, path: impl Into<PathBuf>) -> Self {
        self.layer(ValuesSource::File(path.into()))
    }

    /// Adds values from memory. Findings call them `name`.
    #[must_use]
    pub fn values_text(self, name: &str, text: &str) -> Self {
        self.layer(ValuesSource::Text(Source::given(name, text)))
    }

    /// Sets values as `--set` does: `PATH=VALUE`.
    #[must_use]
    pub fn set(mut self, setting: impl Into<String>) -> Self {
        self.set.push(setting.into());
        self
    }

    /// Sets values as `--set-string` does.
    #[must_use]
    pub fn set_string(mut self, setting: impl Into<String>) -> Self {
        self.set_string.push(setting.into());
        self
    }

    /// `folder` is its chart's, if that is on disk.
    pub(crate) fn of_found(found: FoundRelease, folder: Option<&Path>) -> Self {
        let name = found.chart.rsplit('/').next().unwrap_or_default();
        let version =
            found.version.as_deref().and_then(Version::parse).map(|version| format!("@{version}"));
        let chart = match folder {
            Some(folder) => Path::new(".").join(folder).display().to_string(),
            None => name.to_owned() + &version.unwrap_or_default(),
        };
        Self {
            name: Some(found.name.clone()),
            chart: Some(chart),
            found: Some(Arc::new(found)),
            ..Self::default()
        }
    }

    fn layer(mut self, source: ValuesSource) -> Self {
        self.values.push(ValuesLayer { source, under: ValuePath::default() });
        self
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.chart.is_none()
            && self.values.is_empty()
            && self.set.is_empty()
            && self.set_string.is_empty()
    }
}
