//! Finds the files of a folder that may be input.

use std::path::{Path, PathBuf};

use super::terraform;
use crate::findings::{Finding, Rule};
use crate::source::Span;

const EXTENSIONS: [&str; 4] = ["yaml", "yml", "json", "tfvars"];

#[derive(Default)]
pub(crate) struct Found {
    pub files: Vec<PathBuf>,
    /// Folders that hold Terraform files. Their other files are not input.
    pub modules: Vec<PathBuf>,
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
        match entry {
            Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_dir()) && terraform::is_module(entry.path()) => {
                found.modules.push(entry.into_path());
            }
            Ok(entry) if !entry.path().is_file() => {}
            Ok(entry) if found.modules.iter().any(|module| entry.path().parent() == Some(module)) => {}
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
