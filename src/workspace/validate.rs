//! The job that checks files for the tools that will read them.

use super::job::{Job, unjudged};
use super::{Scope, Workspace};
use crate::base::findings::Concern;
use crate::formats::terraform::endless_diff;
use crate::intake::member::Member;
use crate::jobs::check::Checked;
use crate::jobs::schema;
use crate::languages::read::Files;
use crate::report::{Report, Validated};

/// The options of [`Workspace::validate`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ValidateOptions {
    /// A JSON Schema to hold the files to as well: the name of a bundled one, or a file.
    pub schema: Option<String>,
}

impl Workspace {
    /// Checks that each file is right for the tool that will read it, as `taintconv validate` does.
    pub fn validate(&self, scope: impl Into<Scope>, options: &ValidateOptions) -> Report {
        let job = self.start(scope.into());
        let members = self.for_each(&job, |member| of_member(member, options, &job.files));
        finish(job, members)
    }
}

/// The result for one cluster.
pub(super) struct Validation {
    pub checked: Checked,
    counts: Validated,
    /// Has the files that it opened.
    pub files: Files,
}

pub(super) fn finish(job: Job, members: Vec<Validation>) -> Report {
    let mut total = Validated::default();
    let (mut clusters, mut read) = (Vec::new(), Vec::new());
    for Validation { checked, counts, files } in members {
        total += counts;
        clusters.push(checked);
        read.push(files);
    }
    Report { validated: total, ..job.finish(clusters, &read, Concern::Placement) }
}

pub(super) fn of_member(member: &Member, options: &ValidateOptions, files: &Files) -> Validation {
    let mut member = member.clone();
    member.inputs.keep_documents = options.schema.is_some();
    member.inputs.reading.tolerations = options.schema.as_deref() == Some("tolerations");
    let inventory = member.read(files);
    let mut findings = inventory.findings.clone();
    findings.extend(endless_diff::find(&inventory.pools));
    let mut counts = Validated {
        workloads: inventory.workloads.len(),
        values_files: inventory.values_files.len(),
        fragments: inventory.fragments,
        documents: inventory.documents.len(),
    };

    let releases = inventory.with_its_own_releases(&member.releases);
    for (_, release) in &releases.all {
        findings.extend(release.faults().into_iter().chain(release.findings.iter().cloned()));
        counts.values_files += release.files.len();
        counts.fragments += usize::from(release.files.is_empty());
    }
    if let Some(schema) = &options.schema {
        findings.extend(schema::check(schema, &inventory.documents, &inventory.files));
    }
    let has_other_things =
        counts.workloads + counts.values_files + counts.fragments + counts.documents > 0;
    // A commit that touches only unrelated files must pass the pre-commit hook.
    if !has_other_things && !member.inputs.skip_unrecognized {
        findings.extend(inventory.lack_of_pools());
    }

    let told =
        inventory.exit.pass(findings, inventory.ledger_with(&releases).unread(Concern::Placement));
    let files = inventory.files.clone();
    Validation { checked: unjudged(&member, inventory, told), counts, files }
}
