//! The job that checks files for the tools that will read them.

use super::job::unjudged;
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
        let mut total = Validated::default();
        let (mut clusters, mut read) = (Vec::new(), Vec::new());
        for (cluster, counts, opened) in
            self.for_each(&job, |member| validate(member, options, &job.files))
        {
            total.workloads += counts.workloads;
            total.values_files += counts.values_files;
            total.fragments += counts.fragments;
            total.documents += counts.documents;
            clusters.push(cluster);
            read.push(opened);
        }
        Report { validated: total, ..job.finish(clusters, &read, Concern::Placement) }
    }
}

/// Also gives the files that it opened.
fn validate(
    member: &Member,
    options: &ValidateOptions,
    files: &Files,
) -> (Checked, Validated, Files) {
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
    let opened = inventory.files.clone();
    (unjudged(&member, inventory, told), counts, opened)
}
