//! `taint`: one change to pools and tolerations, made whole or not at all.

mod guards;
mod pods;
mod pools;

use super::editing::Editor;
use super::{FixOptions, Scope, Workspace};
use crate::base::exit::{Exit, Told};
use crate::base::findings::{Finding, Rule, Severity, has_error};
use crate::base::system::parallel;
use crate::intake::member::Member;
use crate::jobs::check::{CheckOptions, Verdict};
use crate::jobs::taint::TaintChange;
use crate::report::Report;
use pools::{PoolEditor, Reading};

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
    /// does. `editing.onto` names the pools. The report has what the change brings, as with
    /// [`Self::check_against`]. If it has an error, no file was changed.
    pub fn taint(
        &self,
        scope: impl Into<Scope>,
        change: &TaintChange,
        options: &CheckOptions,
        editing: &FixOptions,
    ) -> Report {
        let editor = Editor::new(self, scope.into(), options).with_templates();
        let before = self.check(editor.scope.clone(), options);
        let members = editor.members().to_vec();
        let is_chosen = members.iter().map(|member| editor.is_chosen(member)).collect();
        let mut run =
            Run { editor, change, onto: &editing.onto, members, is_chosen, targets: Vec::new() };
        let exit = Exit { secrets: before.told.secrets.clone(), ..Exit::default() };
        let refused = |findings| Report::new(Vec::new(), exit.pass(findings, Vec::new()));

        let mut findings = run.draft(&before);
        if has_error(&findings) {
            return refused(findings.into_iter().filter(Finding::is_error).collect());
        }
        let after = run.editor.preview().check(run.editor.scope.clone(), options);
        let stale_files: Vec<Finding> =
            after.findings().iter().filter(|each| each.rule == Rule::StaleFile).cloned().collect();
        let mut report = after.since(&before);
        let strands_more = stranded(&report) > stranded(&before);
        // A pod that was stranded already may now be so for one more reason.
        let is_old = |finding: &Finding| finding.rule == Rule::Unschedulable && !strands_more;
        report
            .told
            .findings
            .retain(|finding| !guards::is_beside_the_point(finding) && !is_old(finding));
        if has_error(report.findings()) {
            return refused(report.told.findings.into_iter().filter(Finding::is_error).collect());
        }
        // Generated tfvars that lag behind the pools would keep the change from being applied.
        findings
            .extend(stale_files.into_iter().map(|stale| stale.with_severity(Severity::Warning)));
        let mut told = Told::default();
        for outcome in run.editor.drafts.finish(editing.dry_run) {
            if outcome.finding.is_error() {
                return refused(vec![outcome.finding]);
            }
            report.diff.push_str(&exit.secrets.without_secrets(&outcome.diff));
            told.append(exit.pass(vec![outcome.finding], Vec::new()));
        }
        told.append(exit.pass(findings, Vec::new()));
        report.told.findings.splice(0..0, told.findings);
        report
    }
}

/// The pods that land nowhere.
fn stranded(report: &Report) -> usize {
    report.placements().filter(|pod| pod.verdict() == Verdict::Stranded).count()
}

impl Run<'_> {
    /// Puts the whole change into the drafts, unless a finding is an error.
    fn draft(&mut self, before: &Report) -> Vec<Finding> {
        let files = self.editor.preview_files();
        let old = parallel::for_each(&self.members, &|_| (), |member| Reading::of(member, &files));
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
        findings.extend(self.faults_of_pools(&old, &new));
        if !has_error(&findings) {
            findings.extend(self.editor.regenerate_tfvars(&self.members));
            findings.extend(self.draft_tolerations(before));
        }
        if !has_error(&findings) {
            findings.extend(self.faults_of_pods());
            findings.extend(self.what_is_left(before, &new));
        }
        findings
    }

    fn targets_among(&self, readings: &[Reading]) -> Vec<Vec<usize>> {
        let mut targets = Vec::new();
        for (reading, is_chosen) in readings.iter().zip(&self.is_chosen) {
            let pools = reading.pools.iter().enumerate();
            let named = pools.filter(|(_, pool)| {
                *is_chosen && (self.onto.is_empty() || pool.is_named(self.onto))
            });
            targets.push(named.map(|(position, _)| position).collect());
        }
        targets
    }
}
