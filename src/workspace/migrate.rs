//! `migrate`

use std::path::Path;
use std::sync::Arc;

use super::editing::Editor;
use super::job::{self, Job};
use super::{Scope, Workspace};
use crate::base::exit::Exit;
use crate::base::findings::wording::quote;
use crate::base::findings::{Concern, Finding, Rule, Secrets, Severity, has_error};
use crate::base::source::limits::FILE_BYTES;
use crate::base::system::{folder_of, shown};
use crate::intake::inventory::Inventory;
use crate::intake::member::Member;
use crate::jobs::check::{CheckOptions, Checked, settle};
use crate::jobs::migrate::{MigrateOptions, Migration, Move, Reading, Verified};
use crate::languages::terraform::is_module_file;
use crate::report::Report;

mod readers;
mod without_a_file;

use without_a_file::WithoutAFile;

/// A round uncovers a weaker layer, or overrides one more entry of a list.
const MOST_ROUNDS: usize = 24;
const START_OVER: &str = "to redo a move with other options, delete the file that it wrote and restore those that it edited";

/// The one cluster of a scope.
struct Chosen {
    job: Job,
    name: Option<String>,
    reading: Reading,
}

impl Workspace {
    /// Writes one cluster's pools for another platform, and edits its values and manifests so that
    /// each pod lands on the counterparts of its old pools, as `taintconv migrate` does. All the
    /// files are written, or none. [`Report::migration`] has the proof.
    pub fn migrate(
        &self,
        scope: impl Into<Scope>,
        options: &CheckOptions,
        moving: &MigrateOptions,
    ) -> Report {
        let scope = scope.into();
        let output = self.files.identity(&moving.output);
        let is_read = self.files.is_file(&moving.output)
            && self.readers(&scope, options, None).anyone.contains(&output);
        if !is_read {
            return self.move_cluster(scope, options, moving, None);
        }
        // A search finds what an earlier run wrote. That is no input if this run would write it too.
        let earlier = self.files.open_regular(&moving.output, FILE_BYTES);
        let without = Self::with(Arc::new(WithoutAFile::new(&self.files, output)));
        self.files.share_streams_with(&without.files);
        let text = earlier.map(|source| source.text.clone()).unwrap_or_default();
        let report = without.move_cluster(scope, options, moving, Some(&text));
        without.files.known_paths().iter().for_each(|path| self.forget(path));
        report
    }

    /// `earlier` is what the output holds, if a reader of the scope would take it for an input.
    fn move_cluster(
        &self,
        scope: Scope,
        options: &CheckOptions,
        moving: &MigrateOptions,
        earlier: Option<&str>,
    ) -> Report {
        let Chosen { job, name, reading } = self.choose(&scope, options);
        let exit = reading.case.way_out().clone();
        if has_error(&job.told.findings) && earlier.is_none() {
            return job.finish(Vec::new(), &[reading.files], Concern::Pools);
        }
        let shared = self.readers(&scope, options, name.as_deref()).other_clusters;
        let mut planned = match (Move::plan(&reading, shared, moving), earlier) {
            (Ok(planned), None) => planned,
            (Ok(planned), Some(text)) if planned.is_held_by(text) => planned,
            (_, Some(_)) => return refusal(&exit, vec![replaces_an_input(moving)]),
            (Err(faults), None) => return refusal(&exit, faults),
        };

        let present = self.files.open_regular(&moving.output, FILE_BYTES).ok();
        let present = present.filter(|source| !source.text.trim().is_empty());
        if present.as_ref().is_some_and(|source| !planned.is_held_by(&source.text)) {
            return refusal(&exit, vec![replaces_other_content(moving)]);
        }
        planned.is_repeated = earlier.is_some() || present.is_some();

        let mut editor = Editor::new(self, scope, options).proving_by_clusters();
        let Verified { mut migration, mut findings, case } = match editor.verify(&planned) {
            Ok(verified) => verified,
            Err(fault) => return refusal(&exit, vec![fault]),
        };
        if !planned.is_repeated {
            findings.extend(editor.drafts.create(&moving.output, planned.text.clone()).err());
        }
        if matches!(&editor.scope, Scope::Fleet(fleet) if self.files.is_file(fleet.path())) {
            findings.push(plan_is_out_of_date(moving));
        }
        findings.extend(joins_an_old_root(moving, &reading));
        let mut checked = case.judge();
        checked.told = exit.pass(findings, std::mem::take(&mut checked.told.unread));
        hide_secrets(&mut migration, &mut checked, &planned.text, &exit.secrets);
        let mut report =
            job.finish(vec![checked], std::slice::from_ref(&reading.files), Concern::Pods);

        let has_a_warning = report.findings().iter().any(|each| each.severity == Severity::Warning);
        let is_refused = has_error(report.findings()) || (moving.strict && has_a_warning);
        let finished = editor.drafts.finish(moving.dry_run || is_refused);
        report.diff = exit.secrets.without_secrets(&finished.diff);
        if !is_refused {
            for finding in finished.findings.into_values() {
                report.told.append(exit.pass(vec![finding], Vec::new()));
            }
        }
        migration.is_written = !moving.dry_run && !is_refused && !has_error(report.findings());
        Report { migration: Some(migration), ..report }
    }

    fn choose(&self, scope: &Scope, options: &CheckOptions) -> Chosen {
        let mut job = self.start(scope.clone());
        job.members.iter_mut().for_each(|member| member.inputs.counts_dormant_pods = true);
        let (undecided, clusters): (Vec<Member>, _) = std::mem::take(&mut job.members)
            .into_iter()
            .partition(|each| !each.candidates.is_empty());
        job.members = clusters;
        let member = job.the_only_member();
        let (case, files) = member.gather(&job.files, options);
        let others = undecided.iter().chain(&job.others);
        let mut cases = vec![case];
        cases.extend(others.map(|other| other.gather(&job.files, options).0));
        settle(&mut cases);

        let mut figures = Inventory::default();
        (figures.stated_room, figures.kube_version) = (member.room, member.inputs.kube_version);
        let reading = Reading { case: cases.swap_remove(0), files, figures };
        Chosen { job, name: member.name, reading }
    }
}

impl Editor<'_> {
    /// Edits the drafts until a second run would have nothing to add.
    fn verify(&mut self, planned: &Move) -> Result<Verified, Finding> {
        for _ in 0..MOST_ROUNDS {
            let Chosen { job, reading, .. } = self.preview().choose(&self.scope, self.options);
            let verified = planned.advance(reading, &mut self.drafts);
            if let Some(refusal) = job::refusal(&job.files) {
                return Err(refusal);
            }
            if let Some(verified) = verified {
                return Ok(verified);
            }
        }
        let message = "the edits do not come to an end, so a second run would undo the first";
        Err(Finding::unplaced(Rule::NotCarried, message)
            .with_help("give no pool the name, the machine or the zone that another one leaves"))
    }
}

fn refusal(exit: &Exit, faults: Vec<Finding>) -> Report {
    let binding = |fault: Finding| Finding { is_binding: fault.is_error(), ..fault };
    Report::new(Vec::new(), exit.pass(faults.into_iter().map(binding).collect(), Vec::new()))
}

fn replaces_an_input(moving: &MigrateOptions) -> Finding {
    let message = format!("-o names {}, which is one of the inputs", quote(shown(&moving.output)));
    Finding::unplaced(Rule::Unreadable, message).with_help("name a new file").with_help(START_OVER)
}

fn replaces_other_content(moving: &MigrateOptions) -> Finding {
    let file = quote(shown(&moving.output));
    let message = format!("-o names {file}, which holds something other than these pools");
    Finding::unplaced(Rule::Unreadable, message)
        .with_help("name a new file; if the move is done and you have edited this one since, run `taintconv check` on it")
        .with_help(START_OVER)
}

/// Terraform takes all the files of a folder for one module.
fn joins_an_old_root(moving: &MigrateOptions, reading: &Reading) -> Option<Finding> {
    let folder = |path: &Path| reading.files.identity(folder_of(path));
    let opened = reading.files.opened();
    let mut modules =
        opened.iter().filter_map(|each| each.path()).filter(|path| is_module_file(path));
    let joins = is_module_file(&moving.output)
        && modules.any(|path| folder(path) == folder(&moving.output));
    let message = format!("{} lies among the old Terraform files", quote(shown(&moving.output)));
    let help = "one plan would make the pools of both platforms; give it a folder of its own";
    joins.then(|| Finding::unplaced(Rule::LeftByHand, message).with_help(help))
}

fn plan_is_out_of_date(moving: &MigrateOptions) -> Finding {
    let message = "taintconv.yaml still gives this cluster its old pools";
    let help = format!(
        "list {} under its `pools`, and mend what the entry says of pools, machines and the provider",
        quote(shown(&moving.output))
    );
    Finding::unplaced(Rule::LeftByHand, message).with_help(help).with_severity(Severity::Note)
}

/// What was read back from the new text no longer knows which of its values are sensitive.
fn hide_secrets(migration: &mut Migration, checked: &mut Checked, text: &str, secrets: &Secrets) {
    if secrets.appear_in(text) {
        *checked = Checked { told: std::mem::take(&mut checked.told), ..Checked::default() };
    }
    let of_pools = migration.pools.iter_mut().flat_map(|pool| {
        let machines = pool.old_machines.iter_mut().chain(&mut pool.new_machines);
        machines.chain([&mut pool.old_name, &mut pool.new_name])
    });
    let of_pods = migration
        .pods
        .iter_mut()
        .flat_map(|pod| pod.old_pools.iter_mut().chain(&mut pod.new_pools).chain([&mut pod.name]));
    of_pools.chain(of_pods).for_each(|text| *text = secrets.without_secrets(text));
}
