//! Finds the files of a folder that may be input.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::templates;
use crate::base::findings::{Finding, Rule};
use crate::base::source::Span;
use crate::base::system::{folder_of, is_a_makefile, shown};
use crate::helm::sources::is_a_helmfiles_template;
use crate::intake::file_kind::FileKind;
use crate::intake::left_out::LeftOut;
use crate::languages::read;
use crate::languages::read::Files;
use crate::languages::terraform::{is_module_file, is_unit_file, is_variables_file};

#[derive(Default)]
pub(crate) struct Found {
    pub files: Vec<PathBuf>,
    /// Folders that hold Terraform files.
    pub modules: Vec<PathBuf>,
    pub module_files: Vec<PathBuf>,
    /// The other files of those folders, if the search is not recursive.
    pub beside_modules: Vec<PathBuf>,
    /// All tfvars files, whether or not they are among `files`.
    pub variable_files: Vec<PathBuf>,
    /// Files of kinds that are not read.
    pub other_files: Vec<PathBuf>,
    pub findings: Vec<Finding>,
}

pub(crate) fn search(
    folder: &Path,
    files: &Files,
    is_recursive: bool,
    left_out: &LeftOut,
) -> Found {
    let listing = files.search(folder);
    let mut found = Found::default();
    let (module_files, others): (Vec<_>, Vec<_>) = listing
        .files
        .iter()
        .filter(|path| !left_out.covers(path))
        .cloned()
        .partition(|path| is_module_file(path));
    let units = others.iter().filter(|path| is_unit_file(path));
    let modules: BTreeSet<PathBuf> =
        module_files.iter().chain(units).map(|path| folder_of(path).to_owned()).collect();
    let with_code: BTreeSet<&Path> = module_files.iter().map(|path| folder_of(path)).collect();
    for path in others {
        if is_variables_file(&path) {
            found.variable_files.push(path.clone());
            // It is read with its module, or not at all.
            if path.ancestors().any(|above| modules.contains(above)) {
                continue;
            }
        }
        if is_unit_file(&path) {
            continue;
        }
        if with_code.contains(folder_of(&path)) && !is_recursive {
            found.beside_modules.push(path);
        } else if FileKind::of(&path).is_read()
            || is_a_script(&path, files)
            || templates::is_worth_reading(&path, files)
            || is_a_helmfiles_template(&path, files)
        {
            found.files.push(path);
        } else {
            found.other_files.push(path);
        }
    }
    found.modules = modules.into_iter().collect();
    found.module_files = module_files;
    for (folder, error) in &listing.failures {
        let place = Span::file_named(&shown(folder));
        found.findings.push(Finding::new(
            Rule::Unreadable,
            &place,
            format!("cannot search the folder: {error}"),
        ));
    }
    found
}

/// A Makefile, or a file with no ending whose first line names a shell. Of those, only one that
/// runs a tool for pools is worth reading.
fn is_a_script(path: &Path, files: &Files) -> bool {
    let is_makefile = is_a_makefile(path) && FileKind::of(path) != FileKind::NotDeployed;
    let names_a_shell = |text: &str| {
        text.starts_with("#!")
            && text
                .lines()
                .next()
                .is_some_and(|line| line.split_whitespace().any(|word| word.ends_with("sh")))
    };
    (is_makefile || path.extension().is_none())
        && files.glance(path).is_ok_and(|source| {
            (is_makefile || names_a_shell(&source.text)) && read::names_a_tool(&source.text)
        })
}

pub(crate) fn speaks_of_taints(text: &str) -> bool {
    let words = [
        "taints",
        "Taints",
        "taint:",
        "tolerations",
        "Tolerations",
        "nodeSelector",
        "node_selector",
    ];
    words.iter().any(|word| text.contains(word))
}
