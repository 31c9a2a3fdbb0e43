//! A Helm release that another file declares: in Terraform, Flux or Argo CD.

use crate::base::source::{Gap, Located, Span, Value};

#[derive(Clone, Debug, Default)]
pub(crate) struct FoundRelease {
    pub name: String,
    pub namespace: Option<String>,
    pub cluster: Option<String>,
    /// Its name, or the path of its folder.
    pub chart: String,
    pub version: Option<String>,
    /// Argo CD takes a folder with no Chart.yaml for plain manifests.
    pub may_be_manifests: bool,
    /// Weakest first.
    pub layers: Vec<FoundLayer>,
    pub span: Span,
    /// What decides whether it is installed, if the files do not.
    pub existence_doubt: Option<Gap>,
}

#[derive(Clone, Debug)]
pub(crate) enum FoundLayer {
    /// A map, or an unknown that may set anything.
    Values(Value),
    /// A file of the chart's folder, or else of the repository.
    File(Located<String>),
    ConfigMap {
        name: Located<String>,
        key: String,
    },
    /// Its name. It is never in the files as plain text.
    Secret(Located<String>),
    /// As with Helm's `--set`, or if it is not `typed`, `--set-string`.
    Set {
        path: String,
        value: Value,
        typed: bool,
    },
}
