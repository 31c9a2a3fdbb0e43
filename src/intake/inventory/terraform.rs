//! Which Terraform modules among the inputs are roots.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::languages::read::Files;
use crate::languages::terraform;

/// Whether the folder is a Terraform module, or a Terragrunt unit with no units below it.
pub(super) fn is_root_by_itself(folder: &Path, files: &Files) -> bool {
    let own = files.files_in(folder);
    let is_the_only_unit = || {
        files.search(folder).files.iter().filter(|path| terraform::is_unit_file(path)).count() <= 1
    };
    own.iter().any(|path| terraform::is_module_file(path) && files.is_file(path))
        || (own.iter().any(|path| terraform::is_unit_file(path)) && is_the_only_unit())
}

/// The modules that no other of them calls, directly or through others, each once.
pub(crate) fn roots(modules: Vec<PathBuf>, files: &Files) -> Vec<PathBuf> {
    let mut seen = HashSet::new();
    let mut modules: Vec<PathBuf> =
        modules.into_iter().filter(|folder| seen.insert(files.identity(folder))).collect();
    modules = modules
        .iter()
        .filter(|folder| !is_only_included(folder, &modules, files))
        .cloned()
        .collect();
    if modules.len() > 1 {
        let called: HashSet<PathBuf> =
            modules.iter().flat_map(|folder| descendants(folder, files)).collect();
        if modules.iter().all(|folder| called.contains(&files.identity(folder))) {
            // Modules that only call each other leave no root. One is kept, to report the cycle.
            modules.truncate(1);
        } else {
            modules.retain(|folder| !called.contains(&files.identity(folder)));
        }
    }
    modules
}

/// The nearest folder above that calls the module. By itself, a child module has no values for its
/// variables.
pub(super) fn caller(folder: &Path, files: &Files) -> Option<PathBuf> {
    let above = folder
        .ancestors()
        .skip(1)
        .map(|path| if path.as_os_str().is_empty() { Path::new(".") } else { path });
    let top = files.top_of(folder).filter(|_| folder.is_absolute());
    let is_ours = |root: &&Path| {
        folder.is_relative()
            || top.as_ref().is_some_and(|top| files.identity(root).starts_with(top))
    };
    above
        .take_while(is_ours)
        .find(|root| descendants(root, files).contains(&files.identity(folder)))
        .map(Path::to_owned)
}

fn descendants(folder: &Path, files: &Files) -> HashSet<PathBuf> {
    let mut found = HashSet::new();
    let mut waiting = vec![folder.to_owned()];
    while let Some(next) = waiting.pop() {
        waiting.extend(
            terraform::called_folders(&next, files)
                .into_iter()
                .filter(|called| found.insert(called.clone())),
        );
    }
    found.remove(&files.identity(folder));
    found
}

/// A terragrunt.hcl with units below it and no module of its own holds what those units include.
fn is_only_included(folder: &Path, all: &[PathBuf], files: &Files) -> bool {
    let is_a_unit = |folder: &Path| files.is_file(&folder.join(terraform::UNIT_FILE));
    is_a_unit(folder)
        && all.iter().any(|other| other != folder && other.starts_with(folder) && is_a_unit(other))
        && !terraform::makes_anything(folder, files)
}
