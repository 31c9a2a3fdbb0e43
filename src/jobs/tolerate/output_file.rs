//! The result is a fragment, so it must not take the place of a file that it was made from.

use std::path::Path;

use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, Rule};
use crate::base::system::shown;
use crate::helm::HelmRelease;
use crate::intake::inventory::Inventory;

impl Inventory {
    /// An error if the file holds the pools or the given values. Any other that a search found may be
    /// what an earlier run wrote.
    pub(crate) fn refuse_as_output(&self, file: &Path, release: &HelmRelease) -> Option<Finding> {
        let of_pools = self.pools.iter().filter_map(|pool| pool.span.source()?.path());
        let output = self.files.identity(file);
        release.values_files().chain(of_pools).find(|path| self.files.identity(path) == output)?;
        let message = format!(
            "-o names {}, which this run reads, and would replace all that it holds",
            quote(shown(file))
        );
        let help =
            "name another file, or pass --write in place of -o to add the result to your values";
        Some(Finding::unplaced(Rule::Unreadable, message).with_help(help))
    }
}
