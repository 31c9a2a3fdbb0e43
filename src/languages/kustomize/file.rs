//! Finds and reads the file of a kustomization.

use std::path::{Path, PathBuf};

use super::fields::{self, KUSTOMIZATION};
use crate::base::source::Value;
use crate::languages::read::Files;

const FILE_NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

pub(crate) fn has_its_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| FILE_NAMES.iter().any(|known| name == *known))
}

pub(super) fn in_folder(folder: &Path, files: &Files) -> Option<PathBuf> {
    FILE_NAMES.iter().map(|name| folder.join(name)).find(|path| files.is_file(path))
}

/// Each field comes under the name that its table has.
pub(super) fn read(path: &Path, files: &Files) -> Option<Value> {
    let document = files.documents_at(path).into_iter().next().filter(Value::is_map)?;
    let kustomization = fields::respelled(&document, &KUSTOMIZATION);
    // Flux has a kind of the same name, which teams keep in files of the same name.
    let version = fields::text(&kustomization, "apiVersion");
    version.is_none_or(|it| it.starts_with("kustomize.config.k8s.io")).then_some(kustomization)
}
