//! `taint`: one change to pools and tolerations, made whole or not at all.

mod guards;
mod pods;
mod pools;

use super::editing::Editor;
use super::{Scope, Workspace};
use crate::base::exit::{Exit, Told};
use crate::base::findings::{Finding, Rule, Severity, has_error};
use crate::base::model::Pool;
use crate::base::system::parallel;
use crate::intake::member::Member;
use crate::jobs::check::{CheckOptions, Verdict};
use crate::jobs::taint::{TaintChange, lone_tags};
use crate::report::Report;
use pools::{ClusterPools, PoolEditor};

/// The options of [`Workspace::taint`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TaintOptions {
    /// The pools to change. `*` matches any characters. A new taint needs one; for the other changes,
    /// none means all.
    pub onto: Vec<String>,
    /// Change nothing if there is a warning. Each is then an error.
    pub strict: bool,
    /// Change nothing, and give [`Report::diff`].
    pub dry_run: bool,
}

/// One run. Its lists have an entry for each member.
struct Run<'a> {
    editor: Editor<'a>,
    change: &'a TaintChange,
    onto: &'a [String],
    /// All of the repository's.
    members: Vec<Member>,
    is_chosen: Vec<bool>,
    /// The positions of the pools to change.
    targets: Vec<Vec<usize>>,
}

impl Workspace {
    /// Changes a taint in the pools' own files, and the tolerations with it, as `taintconv taint`
    /// does. The report has what the change brings, as with
    /// [`Self::check_against`]. If it has an error, no file was changed.
    pub fn taint(
        &self,
        scope: impl Into<Scope>,
        change: &TaintChange,
        options: &CheckOptions,
        editing: &TaintOptions,
    ) -> Report {
        let editor = Editor::new(self, scope.into(), options).proving_by_clusters();
        let before = self.check(editor.scope.clone(), options);
        let members = editor.members().to_vec();
        let is_chosen = members.iter().map(|member| editor.is_chosen(member)).collect();
        let mut run =
            Run { editor, change, onto: &editing.onto, members, is_chosen, targets: Vec::new() };
        let exit = Exit { secrets: before.told.secrets.clone(), ..Exit::default() };
        let mut findings = run.draft(&before);
        let mut report = Report::default();
        if !has_error(&findings) {
            let after = run.editor.preview().check(run.editor.scope.clone(), options);
            findings.extend(stale_files(&after));
            report = what_it_brings(after, &before);
        }
        report.told.findings.splice(0..0, exit.pass(findings, Vec::new()).findings);
        for finding in &mut report.told.findings {
            if editing.strict && finding.severity == Severity::Warning {
                finding.severity = Severity::Error;
            }
        }
        if !has_error(report.findings()) {
            let finished = run.editor.drafts.finish(editing.dry_run);
            report.diff = exit.secrets.without_secrets(&finished.diff);
            let notes = finished.findings.into_values().collect();
            report.told.findings.splice(0..0, exit.pass(notes, Vec::new()).findings);
        }
        if has_error(report.findings()) {
            let mut findings = report.told.findings;
            findings.retain(|finding| finding.is_error() || finding.rule == Rule::Edited);
            return Report::new(Vec::new(), Told { findings, ..Told::default() });
        }
        report
    }
}

/// Generated tfvars that lag behind the pools would keep the change from being applied.
fn stale_files(after: &Report) -> impl Iterator<Item = Finding> {
    let stale = after.findings().iter().filter(|finding| finding.rule == Rule::StaleFile);
    stale.map(|finding| finding.clone().with_severity(Severity::Warning))
}

fn what_it_brings(after: Report, before: &Report) -> Report {
    // A pod that was stranded already may now be so for one more reason.
    let strands_more = stranded(&after) > stranded(before);
    let is_old = |finding: &Finding| finding.rule == Rule::Unschedulable && !strands_more;
    let mut report = after.since(before);
    report
        .told
        .findings
        .retain(|finding| !guards::is_beside_the_point(finding) && !is_old(finding));
    report
}

/// The pods that land nowhere.
fn stranded(report: &Report) -> usize {
    report.placements().filter(|pod| pod.verdict() == Verdict::Stranded).count()
}

impl Run<'_> {
    /// Puts the whole change into the drafts, unless a finding is an error.
    fn draft(&mut self, before: &Report) -> Vec<Finding> {
        let files = self.editor.preview_files();
        let old = parallel::map(&self.members, |member| ClusterPools::of(member, &files));
        self.targets = self.targets_among(&old);
        let mut findings = self.faults_before(before, &old);
        if has_error(&findings) {
            return findings;
        }
        let mut pools = PoolEditor {
            editor: &mut self.editor,
            change: self.change,
            members: &self.members,
            readings: old.clone(),
            targets: &self.targets,
        };
        findings.extend(pools.run());
        let new = pools.readings;
        self.editor.newly_tainted = self.clusters_with_the_new_taint(&new);
        findings.extend(self.faults_of_pools(&old, &new));
        if !has_error(&findings) {
            findings.extend(self.draft_lone_tags(&new));
            findings.extend(self.editor.regenerate_tfvars(&self.members));
            findings.extend(self.draft_tolerations(before));
        }
        if !has_error(&findings) {
            findings.extend(self.faults_of_pods());
            findings.extend(self.what_is_left(before, &new));
        }
        findings
    }

    fn clusters_with_the_new_taint(&self, readings: &[ClusterPools]) -> Vec<String> {
        let mut names = Vec::new();
        for ((member, reading), targets) in self.members.iter().zip(readings).zip(&self.targets) {
            let pools = targets.iter().filter_map(|&position| reading.pools.get(position));
            if pools.flat_map(Pool::taints).any(|taint| self.change.brings(taint)) {
                names.extend(member.name.clone());
            }
        }
        names
    }

    fn draft_lone_tags(&mut self, readings: &[ClusterPools]) -> Vec<Finding> {
        let pools: Vec<_> = readings.iter().flat_map(|reading| &reading.pools).collect();
        let files = self.of_the_chosen(readings).flat_map(|reading| &reading.files);
        let edits: Vec<_> = files.flat_map(|file| lone_tags(self.change, file, &pools)).collect();
        self.editor.drafts.add(&edits);
        self.editor.drafts.refusals(&edits)
    }

    /// Of a list with an entry for each member, those that the run is about.
    fn of_the_chosen<'t, T>(&self, all: &'t [T]) -> impl Iterator<Item = &'t T> {
        all.iter().zip(&self.is_chosen).filter(|(_, is_chosen)| **is_chosen).map(|(each, _)| each)
    }

    /// For a pool of a chosen member.
    fn is_target(&self, pool: &Pool) -> bool {
        self.onto.is_empty() || pool.is_named(self.onto)
    }

    fn targets_among(&self, readings: &[ClusterPools]) -> Vec<Vec<usize>> {
        let mut targets = Vec::new();
        for (reading, is_chosen) in readings.iter().zip(&self.is_chosen) {
            let pools = reading.pools.iter().enumerate();
            let named = pools.filter(|(_, pool)| *is_chosen && self.is_target(pool));
            targets.push(named.map(|(position, _)| position).collect());
        }
        targets
    }
}
