//! The result is a fragment, so it must not take the place of a file that it was made from.

use std::collections::HashSet;
use std::path::Path;

use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, Rule};
use crate::base::output::Output;
use crate::base::source::limits::FILE_BYTES;
use crate::base::system::shown;
use crate::helm::HelmRelease;
use crate::intake::inventory::Inventory;

impl Inventory {
    /// An error if the run that gave `output` has read the file.
    pub(crate) fn refuse_as_output(
        &self,
        file: &Path,
        release: &HelmRelease,
        output: &Output,
    ) -> Option<Finding> {
        let result = output.text()?;
        let present = self.files.open_regular(file, FILE_BYTES).ok()?;
        let is_it = |path: &Path| self.files.identity(path) == self.files.identity(file);
        let is_values = release.values_files().any(is_it);
        let is_read = self.files.known_paths().iter().any(|path| is_it(path));
        // The search of a folder also finds what an earlier run wrote.
        let is_an_earlier_result =
            is_a_pods_block(&present.text) || keys_of(&present.text).is_subset(&keys_of(result));
        if !is_values && (!is_read || is_an_earlier_result) {
            return None;
        }
        let message = format!(
            "-o names {}, which this run reads, and would replace all that it holds",
            quote(shown(file))
        );
        let help =
            "name another file, or pass --write in place of -o to add the result to your values";
        Some(
            Finding::unplaced(Rule::Unreadable, message)
                .with_help(help)
                .with_help("if an earlier run wrote it, delete it"),
        )
    }
}

fn is_a_pods_block(text: &str) -> bool {
    let fields = ["tolerations:", "nodeSelector:", "affinity:", "kubespawner_override:"];
    text.lines().all(|line| line.starts_with(' ') || fields.iter().any(|own| line.starts_with(own)))
        && !text.starts_with(' ')
}

/// The keys of YAML, JSON or HCL, and the sign of a comment.
fn keys_of(text: &str) -> HashSet<&str> {
    let pieces =
        text.split_inclusive([':', '=', '#']).filter(|each| each.ends_with([':', '=', '#']));
    pieces.filter_map(|piece| piece.split_whitespace().rfind(|word| *word != "=")).collect()
}
