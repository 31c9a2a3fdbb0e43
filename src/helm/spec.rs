//! A release as it is asked for: a chart and its layers. The command line, taintconv.yaml and every
//! source under `sources` give this one type.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::findings::{Start, Unread};
use crate::base::model::{Destination, Tie, Version};
use crate::base::source::{Gap, Source, Span, Value, ValuePath};

/// A Helm release: a chart and its values, as one would give them to `helm install`.
#[derive(Clone, Debug, Default)]
pub struct HelmRelease {
    pub(crate) name: Option<String>,
    /// What Helm calls it, if that is not its `name`.
    pub(crate) installed_as: Option<String>,
    pub(crate) namespace: Option<String>,
    pub(crate) chart: Option<ChartRef>,
    /// Weakest first.
    pub(crate) layers: Vec<Layer>,
    /// For `std.extVar`, over those of the inputs.
    pub(crate) external_variables: Vec<(String, String)>,
    /// That of the Helm that installs it.
    pub(crate) helm_version: Option<Version>,
    /// Where an input declares it, if one does.
    pub(crate) declared_at: Option<Span>,
    /// Where its first values would go, if it is declared with none.
    pub(crate) values_home: Option<(Start, ValuePath)>,
    /// What decides whether it is installed, if the files do not.
    pub(crate) existence_doubt: Option<Gap>,
    pub(crate) destination: Option<Destination>,
    pub(crate) tie: Tie,
}

#[derive(Clone, Debug)]
pub(crate) enum ChartRef {
    /// `NAME`, `NAME@VERSION` or a folder, as a user has typed it.
    Typed(String),
    Published(PublishedChart),
    Folder(PathBuf),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PublishedChart {
    pub name: String,
    /// One version, or a range.
    pub version: Option<String>,
    /// Its address, or what a tool's config calls it.
    pub repository: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Layer {
    File(ValuesFile),
    /// What a library user gives in place of a file.
    Text(Arc<Source>),
    /// A map that stands inside another object.
    Inline(Value),
    /// One value, put in as `--set` would.
    Assignment(ValuePath, Value),
    /// The text of `--set` or `--set-string`. Helm applies these after all files.
    Flag(String, Typing),
    /// Something that may set any value, or change what the chart renders.
    Gap(Gap),
    /// Values that are not at hand. They may be any, but change only what the templates let them.
    HiddenValues(Gap),
    /// A gap that users can ignore as an unread place, if they know that it places no pods.
    Sealed(Gap, Unread),
}

#[derive(Clone, Debug)]
pub(crate) struct ValuesFile {
    pub path: PathBuf,
    /// The keys to nest its values under, for a file that was written for a subchart.
    pub under: ValuePath,
    /// Where an input names it. If such a file cannot be read, that is a gap and no error.
    pub named_at: Option<Span>,
}

/// In the order in which Helm applies them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Typing {
    /// `true`, `null` and integers are what they look like, as with `--set`.
    Guessed,
    /// As with `--set-string`.
    Text,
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
        self.chart = Some(ChartRef::Typed(chart.into()));
        self
    }

    /// Adds a values file. A later one wins.
    #[must_use]
    pub fn values_file(self, path: impl Into<PathBuf>) -> Self {
        self.layer(Layer::file(path.into(), None))
    }

    /// Adds values from memory. Findings call them `name`.
    #[must_use]
    pub fn values_text(self, name: &str, text: &str) -> Self {
        self.layer(Layer::Text(Source::given(name, text)))
    }

    /// Sets values as `--set` does: `PATH=VALUE`.
    #[must_use]
    pub fn set(self, setting: impl Into<String>) -> Self {
        self.layer(Layer::Flag(setting.into(), Typing::Guessed))
    }

    /// Sets values as `--set-string` does.
    #[must_use]
    pub fn set_string(self, setting: impl Into<String>) -> Self {
        self.layer(Layer::Flag(setting.into(), Typing::Text))
    }

    fn layer(mut self, layer: Layer) -> Self {
        self.layers.push(layer);
        self
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.chart.is_none() && self.layers.is_empty()
    }

    pub(crate) fn values_files(&self) -> impl Iterator<Item = &Path> {
        self.layers.iter().filter_map(|layer| match layer {
            Layer::File(file) => Some(file.path.as_path()),
            _ => None,
        })
    }

    pub(crate) fn chart_folder(&self) -> Option<&Path> {
        match &self.chart {
            Some(ChartRef::Folder(folder)) => Some(folder),
            _ => None,
        }
    }
}

impl Layer {
    pub fn file(path: PathBuf, named_at: Option<&Span>) -> Self {
        Self::File(ValuesFile { path, under: ValuePath::default(), named_at: named_at.cloned() })
    }
}
