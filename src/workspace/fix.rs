//! The jobs that edit the user's files.

use super::{Scope, Workspace};
use crate::base::output::Output;
use crate::jobs::check::CheckOptions;
use crate::jobs::edit;
use crate::report::Report;

/// The options of [`Workspace::fix`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FixOptions {
    /// The pools to open. `*` matches any characters.
    pub onto: Vec<String>,
    /// Change nothing, and give [`Report::diff`].
    pub dry_run: bool,
}

impl Workspace {
    /// Adds the missing tolerations to the values files and manifests, and then checks, as
    /// `taintconv check --fix` does.
    pub fn fix(
        &self,
        scope: impl Into<Scope>,
        options: &CheckOptions,
        fixing: &FixOptions,
    ) -> Report {
        let mut job = self.start(scope.into());
        let mut diff = String::new();
        // One cluster at a time, since the next may share a file that this one changes.
        for member in &job.members {
            let inventory = member.read(&job.files);
            let (changes, questions) =
                member.case(&inventory, options).plan_fixes(&fixing.onto, job.members.len() > 1);
            let (more, notes) = edit::apply(&changes, fixing.dry_run, &job.files);
            diff.push_str(&more);
            job.told.append(inventory.exit.pass([questions, notes].concat(), Vec::new()));
        }
        Report { diff, ..self.judge(job, options) }
    }

    /// Puts the result of [`Inventory::tolerations`] into the release's values files, as `--write`
    /// does. A dry run changes nothing, and its text is the diff.
    pub fn write_tolerations(&self, tolerations: &Output, dry_run: bool) -> Output {
        let (diff, notes) = edit::apply(&tolerations.changes, dry_run, &self.files);
        // One file may be refused while another is written, so the diff stands beside errors.
        Output {
            text: Some(diff),
            ..Output::new(&tolerations.exit, notes, Vec::new(), String::new)
        }
    }
}
