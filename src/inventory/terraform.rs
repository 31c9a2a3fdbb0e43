//! Which Terraform modules among the inputs are roots.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::read::Files;
use crate::source::identity;
use crate::terraform;

pub(crate) fn is_module(folder: &Path) -> bool {
    folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .any(|entry| terraform::is_module_file(&entry.path()) && entry.path().is_file())
}

/// The modules that no other of them calls, directly or through others, each once.
pub(crate) fn roots(modules: Vec<PathBuf>, files: &Files) -> Vec<PathBuf> {
    let mut seen = HashSet::new();
    let mut modules: Vec<PathBuf> = modules.into_iter().filter(|folder| seen.insert(identity(folder))).collect();
    if modules.len() > 1 {
        let called: HashSet<PathBuf> = modules.iter().flat_map(|folder| descendants(folder, files)).collect();
        // Modules that only call each other leave no root. One is kept, to report the cycle.
        let keep_first = modules.iter().all(|folder| called.contains(&identity(folder)));
        modules.retain(|folder| keep_first || !called.contains(&identity(folder)));
        modules.truncate(if keep_first { 1 } else { usize::MAX });
    }
    modules
}

/// The nearest folder above that calls the module. By itself, a child module has no values for its variables.
pub(super) fn caller(folder: &Path, files: &Files) -> Option<PathBuf> {
    let above = folder.ancestors().skip(1).map(|path| if path.as_os_str().is_empty() { Path::new(".") } else { path });
    above
        .filter(|_| folder.is_relative())
        .find(|root| descendants(root, files).contains(&identity(folder)))
        .map(Path::to_owned)
}

fn descendants(folder: &Path, files: &Files) -> HashSet<PathBuf> {
    let mut found = HashSet::new();
    let mut waiting = vec![folder.to_owned()];
    while let Some(next) = waiting.pop() {
        waiting
            .extend(terraform::called_folders(&next, files).into_iter().filter(|called| found.insert(called.clone())));
    }
    found.remove(&identity(folder));
    found
}
