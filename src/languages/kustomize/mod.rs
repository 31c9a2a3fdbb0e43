//! What `kustomize build` makes, as far as placement and room go. Each value keeps its place in the
//! base or the patch that gives it.

mod build;
mod generators;
mod json_patch;
mod merge;
mod object;
mod overlays;
mod patches;

use std::path::{Path, PathBuf};

pub(crate) use build::{Built, build, build_inline};
pub(crate) use generators::InflatedChart;
pub(crate) use overlays::{Overlays, Use};

use crate::base::source::Value;
use crate::languages::read::Files;

pub(crate) const BUILD: &str =
    "pipe in the result: kustomize build FOLDER | taintconv check POOLS -";
const FILE_NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];
/// The fields that name objects, and other kustomizations.
const INCLUDES: [&str; 3] = ["resources", "bases", "components"];

pub(crate) fn has_its_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| FILE_NAMES.iter().any(|known| name == *known))
}

fn file_in(folder: &Path, files: &Files) -> Option<PathBuf> {
    FILE_NAMES.iter().map(|name| folder.join(name)).find(|path| files.is_file(path))
}

/// Flux has a kind of the same name, which teams keep in files of the same name.
fn read(path: &Path, files: &Files) -> Option<Value> {
    let is_one = |document: &Value| {
        document.is_map()
            && document
                .str_at("apiVersion")
                .is_none_or(|group| group.starts_with("kustomize.config.k8s.io"))
    };
    files.documents_at(path).into_iter().next().filter(is_one)
}

/// Whether a patch, a path or a plugin's settings name anything that decides where a pod runs.
pub(crate) fn bears_on_placement(settings: &Value) -> bool {
    const WORDS: [&str; 9] = [
        "olerations",
        "nodeSelector",
        "ffinity",
        "nodeName",
        "runtimeClassName",
        "aints",
        "requirements",
        "resources",
        "replicas",
    ];
    let has_a_word = |text: &str| WORDS.iter().any(|word| text.contains(word));
    settings
        .search(&|part| {
            part.as_str().is_some_and(has_a_word) || part.fields().any(|(key, _)| has_a_word(key))
        })
        .is_some()
}
