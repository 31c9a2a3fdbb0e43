//! A folder of manifests that Flux or Argo CD deploys.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::post_build::{Used, Variables};
use crate::base::findings::wording::quote;
use crate::base::findings::{Concern, Unread};
use crate::base::model::Destination;
use crate::base::source::{Gap, Span, Value};
use crate::base::system::{folder_of, tidy};
use crate::languages::kustomize::{self, Built};
use crate::languages::read::Files;

pub(crate) struct FolderDeployment {
    pub folder: PathBuf,
    /// The manifests and the kustomization files that are deployed.
    pub contents: Vec<PathBuf>,
    /// The manifests in the folder that the deployer passes over.
    pub passed_over: Vec<PathBuf>,
    /// The fields of a kustomization that the deployer applies on top.
    pub changes: Vec<(&'static str, Value)>,
    /// What Flux fills in after those.
    pub variables: Option<Variables>,
    /// The namespace of the objects that name none.
    pub default_namespace: Option<String>,
    /// Whatever may change the objects in a way that is not worked out.
    pub gaps: Vec<Gap>,
    /// What decides whether the objects reach this cluster, if the files do not.
    pub existence_doubt: Option<Gap>,
    /// Nothing, if it is not known.
    pub destination: Option<Destination>,
    /// The namespace and the name of the object that deploys it.
    pub deployer: Option<String>,
    pub span: Span,
}

impl FolderDeployment {
    pub(super) fn new(folder: PathBuf, contents: Vec<PathBuf>, span: &Span) -> Self {
        Self {
            folder,
            contents,
            passed_over: Vec::new(),
            changes: Vec::new(),
            variables: None,
            deployer: None,
            default_namespace: None,
            gaps: Vec::new(),
            existence_doubt: None,
            destination: None,
            span: span.clone(),
        }
    }

    /// Takes a field of the deployer's object as one of a kustomization, if it is set.
    pub(super) fn apply(&mut self, field: &'static str, value: Option<&Value>) {
        match value.filter(|value| !value.is_empty()) {
            // A name or a namespace that is filled in later decides no verdict.
            Some(value) if value.as_unknown().is_some() && field.starts_with("name") => {}
            Some(value) => match value.as_unknown() {
                Some(gap) => self.gaps.push(gap.clone()),
                None => self.changes.push((field, value.clone())),
            },
            None => {}
        }
    }

    /// Whether the objects reach the cluster just as their files have them.
    pub fn is_plain(&self) -> bool {
        self.changes.is_empty()
            && self.variables.is_none()
            && self.gaps.is_empty()
            && self.existence_doubt.is_none()
    }

    /// Two deployments of a folder give the same objects if they have the same, and the same variables.
    pub fn fingerprint(&self) -> String {
        let changes = format!("{} {:?}", self.kustomization().to_json(), self.default_namespace);
        let doubts = self.gaps.iter().chain(&self.existence_doubt);
        doubts.fold(changes, |text, gap| text + &gap.message)
    }

    pub fn fingerprint_of_variables(&self) -> Option<String> {
        self.variables.as_ref().map(Variables::fingerprint)
    }

    pub fn build(&self, files: &Files) -> (Built, Used) {
        let mut built = kustomize::build_inline(&self.kustomization(), &self.folder, files);
        let used =
            self.variables.as_ref().map(|all| all.fill_in(&mut built.objects, files.budget()));
        (built, used.unwrap_or_default())
    }

    /// The kustomization that the deployer makes up. Its paths start at the folder.
    fn kustomization(&self) -> Value {
        let resources = self.contents.iter().map(|path| {
            let named = if kustomize::has_its_name(path) { folder_of(path) } else { path };
            let inside = tidy(named.strip_prefix(&self.folder).unwrap_or(named));
            Value::text(inside.to_string_lossy().into_owned(), &self.span)
        });
        let resources = ("resources", Value::list(resources.collect(), &self.span));
        Value::object([resources].into_iter().chain(self.changes.iter().cloned()), &self.span)
    }
}

/// What Flux takes from a folder: its kustomization, or else its YAML files at any depth, where a
/// folder with a kustomization counts as that alone.
pub(super) fn folder_contents(folder: &Path, files: &Files) -> Vec<PathBuf> {
    let all: Vec<PathBuf> = files.search(folder).files.iter().map(|path| tidy(path)).collect();
    let built: HashSet<&Path> = all
        .iter()
        .filter(|path| is_a_kustomization(path, files))
        .map(|path| folder_of(path))
        .collect();
    let mut contents = Vec::new();
    for path in &all {
        let above = folder_of(path)
            .ancestors()
            .map(|up| if up.as_os_str().is_empty() { Path::new(".") } else { up });
        let is_taken = match above.filter(|up| built.contains(up)).last() {
            Some(outermost) => outermost == folder_of(path) && kustomize::has_its_name(path),
            None => has_ending(path, &["yaml", "yml"]),
        };
        if is_taken {
            contents.push(path.clone());
        }
    }
    contents
}

/// Flux has a kind of the same name, which teams keep in files of the same name.
pub(crate) fn is_a_kustomization(path: &Path, files: &Files) -> bool {
    let is_fluxs =
        |document: &Value| document.api_version().is_some_and(|group| group.contains("fluxcd.io"));
    kustomize::has_its_name(path) && !files.documents_at(path).first().is_some_and(is_fluxs)
}

pub(super) fn kustomization_in(folder: &Path, files: &Files) -> Option<PathBuf> {
    files.files_in(folder).into_iter().find(|path| is_a_kustomization(path, files))
}

/// Every repository has a top, so finding this path here does not show that this one is meant.
pub(super) fn is_the_top(path: &str) -> bool {
    path.trim_matches(['.', '/']).is_empty()
}

pub(super) fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|ending| own == *ending))
}

pub(super) fn from_elsewhere(path: &str, place: &Span) -> Unread {
    let what = "a folder that Flux or Argo CD deploys from elsewhere";
    Unread::new(
        Concern::Pods,
        what,
        place,
        "check out the repository that has it, and pass the folder as an input",
    )
    .named(quote(path))
}
