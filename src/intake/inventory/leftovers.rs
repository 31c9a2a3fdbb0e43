//! The files that a search passed by. They are looked at last, since a module or a Jsonnet file may
//! yet read them.

use std::path::PathBuf;

use super::walk;
use crate::base::findings::Unread;
use crate::intake::unread;
use crate::languages::read::Files;
use crate::languages::terraform::{is_module_file, is_variables_file};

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

    pub fn unread(&self, files: &Files) -> Vec<Unread> {
        let opened = if self.0.is_empty() { Default::default() } else { files.opened_paths() };
        let mut unread = Vec::new();
        for (why, path) in &self.0 {
            let is_readable = walk::may_hold_taints(path) || is_module_file(path);
            // Whether a tfvars file matters depends on the root, which has looked at it.
            let is_worth_a_look =
                !is_variables_file(path) && (is_readable || unread::may_be_a_program(path));
            if !is_worth_a_look || opened.contains(&files.identity(path)) {
                continue;
            }
            let Ok(source) = files.glance(path) else { continue };
            unread.extend(match why {
                Leftover::Template => unread::of_template(&source),
                Leftover::NearARoot if is_readable => unread::of_file_beside_a_root(&source),
                Leftover::NearARoot | Leftover::OtherKind => unread::of_program(&source),
            });
        }
        unread
    }
}
