//! The jobs that edit the user's files.

use std::collections::HashSet;
use std::path::Path;

use super::editing::Editor;
use super::{Job, Scope, Workspace};
use crate::base::exit::{Exit, Told};
use crate::base::findings::{FileEdit, Finding, Severity};
use crate::base::output::Output;
use crate::base::source::Gap;
use crate::base::system::parallel;
use crate::jobs::check::{CheckOptions, FixPlan, Harm};
use crate::jobs::edit::{Drafts, Finished};
use crate::report::Report;

/// An edit of a shared file may call for another in a release that also reads it. Each round only
/// adds tolerations, so few are ever needed.
const MOST_ROUNDS: usize = 8;

const REPLACES_A_LIST: &str =
    "another release reads it too, and a new list here would replace that release's tolerations";

const BREAKS_THE_INPUT: &str =
    "with this run's edits, a release or overlay that reads it would have a new error";

const CHANGES_A_POOL: &str = "with this run's edits, a pool would have other taints";

const OPENS_TO_OTHERS: &str =
    "other pods take their tolerations from the same place, and would get the pool too";

const UNVERIFIED: &str = "the input is too large to verify the edit";

/// The options of [`Workspace::fix`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FixOptions {
    /// The pools to open. `*` matches any characters.
    pub onto: Vec<String>,
    /// Change nothing, and give [`Report::diff`].
    pub dry_run: bool,
}

/// One run of `--fix`. A dry run differs from a real one only in the last step.
struct Fixer<'a> {
    editor: Editor<'a>,
    onto: &'a [String],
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
        let scope = scope.into();
        let mut job = self.start(scope.clone());
        let mut fixer = Fixer { editor: Editor::new(self, scope, options), onto: &fixing.onto };
        let mut first = fixer.plan(&job);
        let last = fixer.draft(&mut first);

        let Finished { diff, findings } = fixer.editor.drafts.finish(fixing.dry_run);
        for (file, finding) in findings {
            job.told.append(fixer.exit_for(&file, &first).pass(vec![finding], Vec::new()));
        }
        job.told.append(fixer.remarks(&first, &last));
        Report { diff, ..self.judge(job, options) }
    }

    /// Puts the result of [`Inventory::tolerations`](crate::Inventory::tolerations) into the
    /// release's values files, as `--write` does. A dry run changes nothing, and its text is the
    /// diff.
    pub fn write_tolerations(&self, tolerations: &Output, dry_run: bool) -> Output {
        let mut drafts = Drafts::new(&self.files);
        drafts.add(&tolerations.edits);
        let mut findings = drafts.refusals(&tolerations.edits);
        let finished =
            if findings.is_empty() { drafts.finish(dry_run) } else { Finished::default() };
        findings.extend(finished.findings.into_values());
        Output {
            text: Some(finished.diff),
            ..Output::new(&tolerations.exit, findings, Vec::new(), String::new)
        }
    }
}

impl Fixer<'_> {
    /// One plan for each cluster.
    fn plan(&self, job: &Job) -> Vec<FixPlan> {
        let (cases, _) = self.editor.workspace.cases(job, self.editor.options);
        let is_in_a_fleet = job.members.len() > 1;
        parallel::consume(cases, |case| case.plan_fixes(self.onto, is_in_a_fleet))
    }

    /// Edits the drafts until a second run would have nothing to add. Gives that run's plans.
    fn draft(&mut self, first: &mut [FixPlan]) -> Vec<FixPlan> {
        let mut has_changed = self.add(first);
        let mut plans = first.to_vec();
        for _ in 0..MOST_ROUNDS {
            if !has_changed {
                break;
            }
            if self.withdraw_harmful().is_err() {
                self.editor.drafts.withdraw_all(UNVERIFIED);
            }
            plans = self.plan(&self.editor.preview().start(self.editor.scope.clone()));
            has_changed = self.add(&mut plans);
        }
        let mut in_vain: Vec<FileEdit> = plans.iter().flat_map(|plan| plan.edits.clone()).collect();
        in_vain.retain(|edit| has_changed || !edit.start.goes_by_path());
        self.editor.drafts.withdraw_in_vain(&in_vain);
        plans
    }

    /// Each edit learns which file it went into.
    fn add(&mut self, plans: &mut [FixPlan]) -> bool {
        let mut all = plans.iter().flat_map(|plan| plan.edits.clone()).collect();
        let has_changed = self.editor.add_where_best(&mut all);
        for (planned, made) in plans.iter_mut().flat_map(|plan| &mut plan.edits).zip(all) {
            *planned = made;
        }
        has_changed
    }

    /// Takes back the drafts that harm any cluster.
    fn withdraw_harmful(&mut self) -> Result<(), Gap> {
        let before = self.editor.before()?.to_vec();
        loop {
            let mut has_withdrawn = false;
            for (before, after) in before.iter().zip(self.editor.after()?) {
                let (sources, reason) = match after.harm_since(before) {
                    Some(Harm::LostToleration(sources)) => (sources, REPLACES_A_LIST),
                    Some(Harm::BrokenInput(sources)) => (sources, BREAKS_THE_INPUT),
                    Some(Harm::ChangedPool(sources)) => (sources, CHANGES_A_POOL),
                    None => {
                        let mut sources = after.needless_openings_since(before);
                        sources.retain(|source| self.editor.drafts.follows_a_value_in(source));
                        (sources, OPENS_TO_OTHERS)
                    }
                };
                for source in sources {
                    has_withdrawn |= self.editor.drafts.withdraw(source, reason);
                }
            }
            if !has_withdrawn {
                return Ok(());
            }
        }
    }

    /// The notes on what was done, and the questions and refusals that are left.
    fn remarks(&self, first: &[FixPlan], last: &[FixPlan]) -> Told {
        let mut told = Told::default();
        for plan in first {
            told.append(plan.exit.pass(notes_among(&plan.findings), Vec::new()));
        }
        for plan in last {
            let mut findings = self.editor.drafts.refusals(&plan.edits);
            let questions = plan.findings.iter().filter(|each| each.severity != Severity::Note);
            findings.extend(questions.cloned());
            told.append(plan.exit.pass(findings, Vec::new()));
        }
        told
    }

    /// The way out for a finding about a file, which is one cluster's if no other edits the file.
    fn exit_for(&self, file: &Path, plans: &[FixPlan]) -> Exit {
        let mut exit = Exit::default();
        let mut clusters = HashSet::new();
        for plan in plans {
            let mut sources = plan.edits.iter().flat_map(|edit| &edit.file);
            if sources.any(|source| self.editor.drafts.identity(source) == file) {
                exit.ignores.extend(plan.exit.ignores.iter().cloned());
                exit.secrets.append(&plan.exit.secrets);
                clusters.insert(&plan.exit.cluster);
            }
        }
        if let [only] = Vec::from_iter(clusters)[..] {
            exit.cluster = only.clone();
        }
        exit
    }
}

fn notes_among(findings: &[Finding]) -> Vec<Finding> {
    findings.iter().filter(|finding| finding.severity == Severity::Note).cloned().collect()
}
