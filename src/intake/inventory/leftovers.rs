//! The files that a search passed by. They are looked at last, since a module or a Jsonnet file may
//! yet read them.

use std::path::PathBuf;

use crate::base::findings::Unread;
use crate::intake::file_kind::FileKind;
use crate::intake::unread;
use crate::languages::read::Files;

/// Why a file was passed by.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Leftover {
    /// Terraform's `templatefile` fills it in.
    Template,
    /// It is in a Terraform root's folder, or below one that was named.
    NearARoot,
    /// No reader takes its kind.
    OtherKind,
}

#[derive(Default)]
pub(super) struct Leftovers(Vec<(Leftover, PathBuf)>);

impl Leftovers {
    pub fn add(&mut self, why: Leftover, paths: impl IntoIterator<Item = PathBuf>) {
        self.0.extend(paths.into_iter().map(|path| (why, path)));
    }

    pub fn signs(&self, files: &Files) -> Vec<Unread> {
        let opened = if self.0.is_empty() { Default::default() } else { files.used_paths() };
        let mut signs = Vec::new();
        for (why, path) in &self.0 {
            let kind = FileKind::of(path);
            // Whether a tfvars file matters depends on the root, which has looked at it.
            let is_of_no_interest =
                matches!(kind, FileKind::TerraformVariables | FileKind::NotDeployed);
            if is_of_no_interest || opened.contains(&files.identity(path)) {
                continue;
            }
            let Ok(source) = files.glance(path) else { continue };
            signs.extend(match why {
                Leftover::Template => unread::of_template(&source),
                Leftover::NearARoot if kind.is_read() || kind == FileKind::TerraformCode => {
                    unread::of_file_beside_a_root(&source)
                }
                Leftover::NearARoot | Leftover::OtherKind => unread::of_program(&source),
            });
        }
        signs
    }
}
