//! What to read, and how.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Inventory;
use super::load::Loader;
use crate::base::model::Version;
use crate::base::source::{Gap, Source};
use crate::formats::{Format, Reading};
use crate::intake::file_kind::FileKind;
use crate::intake::left_out::LeftOut;
use crate::languages::read::{Files, JsonnetOptions, looks_like_taint};
use crate::languages::terraform::{Given, Variables};

/// Files, folders and text to read pools and workloads from. Formats are detected by content.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    pub(crate) items: Vec<Input>,
    pub(crate) reading: Reading,
    pub(crate) skip_unrecognized: bool,
    pub(crate) is_recursive: bool,
    pub(crate) kube_version: Option<Version>,
    pub(crate) variables: Variables,
    pub(crate) jsonnet: JsonnetOptions,
    /// For a schema to look at. A file in no known format is then no fault.
    pub(crate) keep_documents: bool,
    /// Patterns for the only pools to keep.
    pub(crate) only_pools: Vec<String>,
    /// The same for clusters, of an input that holds several.
    pub(crate) only_clusters: Vec<String>,
    /// The items that may not be deployed, each with why.
    pub(crate) doubted: Vec<(PathBuf, Gap)>,
    /// What a search is to pass over.
    pub(crate) left_out: LeftOut,
    /// The whole repository is accounted for elsewhere, so the files that a search passes by need no look.
    pub(crate) is_part_of_a_survey: bool,
    /// Workloads of zero replicas count, as they must for an edit: someone may scale them up.
    pub(crate) counts_dormant_pods: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Input {
    Path(PathBuf),
    Text(Arc<Source>),
    Typed(String),
}

impl Inputs {
    /// No inputs yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or a folder to search.
    #[must_use]
    pub fn path(mut self, path: impl Into<PathBuf>) -> Self {
        self.items.push(Input::Path(path.into()));
        self
    }

    /// Adds text. Findings call it `name`.
    #[must_use]
    pub fn text(mut self, name: &str, text: &str) -> Self {
        self.items.push(Input::Text(Source::given(name, text)));
        self
    }

    /// Reads everything as this format, in place of detection.
    #[must_use]
    pub fn format(mut self, format: Format) -> Self {
        self.reading.from = Some(format);
        self
    }

    /// Gives Terraform root modules a tfvars file. A later one wins.
    #[must_use]
    pub fn var_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.variables.given.push(Given::File(path.into()));
        self
    }

    /// Gives a variable of Terraform root modules a value, as `--var` does. A later one wins.
    #[must_use]
    pub fn var(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.variables.given.push(Given::Value(name.into(), value.into()));
        self
    }

    /// Says what `terraform.workspace` is.
    #[must_use]
    pub fn workspace(mut self, name: impl Into<String>) -> Self {
        self.variables.workspace = Some(name.into());
        self
    }

    /// Gives Jsonnet an external variable.
    #[must_use]
    pub fn ext_str(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.jsonnet.variables.push((name.into(), value.into()));
        self
    }

    /// Adds a folder to look for Jsonnet imports in.
    #[must_use]
    pub fn jpath(mut self, folder: impl Into<PathBuf>) -> Self {
        self.jsonnet.search_path.push(folder.into());
        self
    }

    /// Keeps only the pools that match one of the patterns given so. `*` matches any characters.
    #[must_use]
    pub fn pool(mut self, pattern: impl Into<String>) -> Self {
        self.only_pools.push(pattern.into());
        self
    }

    /// Of an input that holds several clusters, keeps only those that match one of the patterns given
    /// so.
    #[must_use]
    pub fn cluster(mut self, pattern: impl Into<String>) -> Self {
        self.only_clusters.push(pattern.into());
        self
    }

    /// The cluster's Kubernetes version, such as 1 and 35.
    #[must_use]
    pub fn kube_version(mut self, major: u32, minor: u32) -> Self {
        self.kube_version = Version::parse(&format!("{major}.{minor}"));
        self
    }

    /// Searches below and beside a Terraform root too.
    #[must_use]
    pub fn recursive(mut self) -> Self {
        self.is_recursive = true;
        self
    }

    /// Passes over named files in no known format, and makes `unread` a note.
    #[must_use]
    pub fn skip_unrecognized(mut self) -> Self {
        self.skip_unrecognized = true;
        self
    }

    /// Reads and validates the inputs. A fault, even a missing file, becomes a finding.
    pub fn read(&self) -> Inventory {
        self.read_with(&Files::default())
    }

    pub(crate) fn read_with(&self, files: &Files) -> Inventory {
        Loader::new(self, files).run()
    }
}

impl Input {
    /// A command-line argument is a typed taint if it looks like one and no file has that name.
    pub fn from_argument(argument: PathBuf, files: &Files) -> Self {
        let is_taint = |text: &&str| {
            let kind = FileKind::of(text);
            let is_file_name =
                kind == FileKind::Data || kind.is_terraform() || text.ends_with(".txt");
            (looks_like_taint(text) || text.contains('=')) && !is_file_name
        };
        match argument.to_str().filter(is_taint) {
            Some(text) if files.system().kind(&argument).is_none() => Self::Typed(text.to_owned()),
            _ => Self::Path(argument),
        }
    }

    pub fn as_path(&self) -> Option<&Path> {
        match self {
            Self::Path(path) => Some(path),
            _ => None,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Path(path) if path.as_os_str() == "-" => "standard input".to_owned(),
            Self::Path(path) => path.display().to_string(),
            Self::Text(source) => source.name.clone(),
            Self::Typed(text) => text.clone(),
        }
    }
}
