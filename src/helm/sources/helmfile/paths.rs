//! The files that a helmfile names.

use std::path::{Path, PathBuf};

use globset::GlobBuilder;

use super::state::Visit;
use crate::base::source::Value;
use crate::base::system::tidy;
use crate::helm::sources::values::{WILDCARDS, label, split_pattern};

impl Visit<'_, '_> {
    /// The files that a path or a pattern names, in order. Nothing, if they cannot be had. There are
    /// none if the first of `holders` that has a `missingFileHandler` lets them be missing.
    pub(super) fn files_named(
        &mut self,
        name: &Value,
        folder: &Path,
        holders: &[&Value],
    ) -> Option<Vec<PathBuf>> {
        let path = name.as_str().filter(|path| !path.contains("://") && !path.contains("::"))?;
        let found = if path.contains(WILDCARDS) {
            self.matching(path, folder, name)?
        } else {
            Vec::from_iter(self.context.in_folder(folder, path))
        };
        let handler = holders.iter().find_map(|holder| label(holder, "missingFileHandler"));
        // One that lies outside the repository may well be there.
        let is_ours = || !self.context.files.is_private(&tidy(&folder.join(path)), folder);
        if found.is_empty() && (handler.is_none_or(|handler| handler == "Error") || !is_ours()) {
            self.lacking += 1;
            return None;
        }
        Some(found)
    }

    fn matching(&self, pattern: &str, folder: &Path, name: &Value) -> Option<Vec<PathBuf>> {
        let (start, rest) = split_pattern(pattern);
        let matcher =
            GlobBuilder::new(rest).literal_separator(true).build().ok()?.compile_matcher();
        let Some(top) = self.context.in_folder(folder, start) else { return Some(Vec::new()) };
        let mut found = self.context.files_below(&top, &name.span)?;
        found.retain(|path| matcher.is_match(path.strip_prefix(&top).unwrap_or(path)));
        found.sort_by(|one, other| one.as_os_str().cmp(other.as_os_str()));
        Some(found)
    }
}
