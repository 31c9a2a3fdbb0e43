//! Finds the files of a folder that may be input.

use std::path::{Path, PathBuf};

use super::terraform;
use crate::findings::{Finding, Rule};
use crate::source::Span;
use crate::terraform::is_variables_file;

const EXTENSIONS: [&str; 7] = ["yaml", "yml", "json", "tfvars", "jsonnet", "sh", "bash"];

#[derive(Default)]
pub(crate) struct Found {
    pub files: Vec<PathBuf>,
    /// Folders that hold Terraform files. Their other files are not input.
    pub modules: Vec<PathBuf>,
    /// All tfvars files, whether or not they are among `files`.
    pub variable_files: Vec<PathBuf>,
    /// Names of the files of other kinds.
    pub other_files: Vec<String>,
    pub findings: Vec<Finding>,
}

/// Leaves out hidden and ignored paths. Links to folders are not followed, so they cannot form a loop.
pub(crate) fn search(folder: &Path) -> Found {
    let mut found = Found::default();
    let walker =
        ignore::WalkBuilder::new(folder).require_git(false).git_global(false).sort_by_file_name(Ord::cmp).build();
    for entry in walker {
        found
            .variable_files
            .extend(entry.iter().map(|entry| entry.path().to_owned()).filter(|path| is_variables_file(path)));
        match entry {
            Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_dir()) && terraform::is_module(entry.path()) => {
                found.modules.push(entry.into_path());
            }
            Ok(entry) if !entry.path().is_file() => {}
            Ok(entry) if found.modules.iter().any(|module| entry.path().parent() == Some(module)) => {}
            // It is not a module's only input, and means little without its module.
            Ok(entry)
                if is_variables_file(entry.path())
                    && found.modules.iter().any(|module| entry.path().starts_with(module)) => {}
            Ok(entry) if may_hold_taints(entry.path()) => found.files.push(entry.into_path()),
            Ok(entry) => {
                found.other_files.push(entry.path().strip_prefix(".").unwrap_or(entry.path()).display().to_string())
            }
            Err(error) => {
                let place = Span::file_named(&folder.display().to_string());
                found.findings.push(Finding::new(
                    Rule::Unreadable,
                    &place,
                    format!("cannot search the folder: {error}"),
                ));
            }
        }
    }
    found
}

pub(super) fn may_hold_taints(path: &Path) -> bool {
    path.extension().is_some_and(|extension| EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

pub(super) fn speaks_of_taints(text: &str) -> bool {
    let words = ["taints", "Taints", "taint:", "tolerations", "Tolerations", "nodeSelector", "node_selector"];
    words.iter().any(|word| text.contains(word))
}
