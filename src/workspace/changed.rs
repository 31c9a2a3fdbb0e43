//! `validate --changed`: the files of a commit, each read as its cluster reads it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::job::Job;
use super::validate::{self, ValidateOptions, Validation};
use super::{Scope, Workspace};
use crate::base::exit::Told;
use crate::base::findings::wording::count;
use crate::base::findings::{Finding, Rule, RuledOut, Severity};
use crate::base::source::Span;
use crate::base::system::tidy;
use crate::intake::FILE_NAME;
use crate::intake::file_kind::FileKind;
use crate::intake::fleet::Fleet;
use crate::intake::inventory::{Input, Inputs};
use crate::intake::member::Member;
use crate::languages::read::Files;
use crate::languages::terraform::is_variables_file;
use crate::report::Report;

/// The changed files that one taintconv.yaml, or none, is about.
struct Changed {
    identities: HashSet<PathBuf>,
    files: Files,
}

impl Workspace {
    /// Reports the faults in the files of `changed`, as `taintconv validate --changed` does. A file
    /// that the nearest taintconv.yaml leads to is read with its cluster's variables and values.
    pub fn validate_changed(&self, changed: &Inputs) -> Report {
        let mut by_plan: IndexMap<Option<PathBuf>, Vec<Input>> = IndexMap::new();
        for input in &changed.items {
            let plan = input.as_path().and_then(|path| self.plan_above(path));
            by_plan.entry(plan).or_default().push(input.clone());
        }
        let reports = by_plan
            .into_iter()
            .map(|(plan, items)| self.validate_under(plan, Inputs { items, ..changed.clone() }));
        reports.reduce(joined).unwrap_or_default()
    }

    /// The nearest one, as far up as the path is written and the repository reaches.
    fn plan_above(&self, file: &Path) -> Option<PathBuf> {
        for folder in tidy(file).ancestors().skip(1) {
            let plan = folder.join(FILE_NAME);
            if self.files.is_file(&plan) {
                return Some(plan);
            }
            if self.files.system().kind(&folder.join(".git")).is_some() {
                break;
            }
        }
        None
    }

    fn validate_under(&self, plan: Option<PathBuf>, inputs: Inputs) -> Report {
        let changed = Changed::of(&inputs, &self.files);
        let mut job = self.start(match &plan {
            Some(plan) => {
                let flags =
                    Inputs { items: Vec::new(), only_clusters: Vec::new(), ..inputs.clone() };
                let patterns = inputs.only_clusters.iter();
                Scope::Fleet(patterns.fold(Fleet::new(plan).settings(flags), Fleet::cluster))
            }
            None => Scope::Inputs(inputs.clone()),
        });
        let options = ValidateOptions::default();
        let of_member = |member: &Member| validate::of_member(member, &options, &job.files);
        let mut done: Vec<(Member, Validation)> =
            job.members.iter().cloned().zip(self.for_each(&job, of_member)).collect();
        if let Some(plan) = &plan {
            let mut read = HashSet::from([self.files.identity(plan)]);
            read.extend(done.iter().flat_map(|(_, cluster)| cluster.files.used_paths()));
            done.retain(|(_, cluster)| changed.has(plan) || changed.is_read_by(&cluster.files));
            let rest = in_no_cluster(inputs, &read, &job);
            if !rest.inputs.items.is_empty() {
                done.push((rest.clone(), of_member(&rest)));
            }
        }

        // The sweep tells of files that no cluster reads, and the changed ones have now been read.
        job.sweep = None;
        let mut elsewhere = changed.narrow(&mut job.told, |finding| finding.is_error());
        for (member, validation) in &mut done {
            let has_new_variables = changed.gives_variables_to(member, &validation.files);
            elsewhere += changed.narrow(&mut validation.checked.told, |finding| {
                may_follow_from_any_file(finding) || (has_new_variables && is_in_terraform(finding))
            });
        }
        let mut report = validate::finish(job, done.into_iter().map(|(_, each)| each).collect());
        // Ignore comments are checked last, in all files that were read.
        elsewhere += changed.narrow(&mut report.told, |finding| finding.rule != Rule::BadIgnore);
        if elsewhere > 0 {
            let message = format!("left out {} in other files", count(elsewhere, "finding"));
            let note = Finding::unplaced(Rule::Skipped, message);
            report.told.findings.push(note.with_help("without --changed, every file counts"));
        }
        report
    }
}

impl Changed {
    fn of(inputs: &Inputs, files: &Files) -> Self {
        let paths = inputs.items.iter().filter_map(Input::as_path);
        Self { identities: paths.map(|path| files.identity(path)).collect(), files: files.clone() }
    }

    /// A folder stands for all that is in it.
    fn has(&self, path: &Path) -> bool {
        self.files.identity(path).ancestors().any(|place| self.identities.contains(place))
    }

    fn holds(&self, place: &Span) -> bool {
        place.file().is_some_and(|name| self.has(Path::new(name)))
    }

    fn is_read_by(&self, reader: &Files) -> bool {
        reader.opened().iter().filter_map(|source| source.path()).any(|path| self.has(path))
    }

    /// Terraform loads some tfvars files unasked.
    fn gives_variables_to(&self, member: &Member, reader: &Files) -> bool {
        member.inputs.variables.files().any(|path| self.has(path))
            || reader.used_paths().iter().any(|path| is_variables_file(path) && self.has(path))
    }

    /// A fault with no file, as in what is piped in or typed, is in no other file either.
    fn is_touched_by(&self, finding: &Finding) -> bool {
        if finding.file().is_none_or(|name| name.starts_with('<')) {
            return finding.severity != Severity::Note;
        }
        let related = finding.related.iter().map(|(place, _)| place);
        let mut places = [&finding.span, finding.whole_place()].into_iter().chain(related);
        places.any(|place| self.holds(place))
    }

    /// Keeps what has a place in a changed file, and what `counts_anyway`. Gives the number of
    /// errors and warnings that it dropped.
    fn narrow(&self, told: &mut Told, counts_anyway: impl Fn(&Finding) -> bool) -> usize {
        told.unread.retain(|place| self.holds(&place.span));
        let is_elsewhere =
            |finding: &mut Finding| !self.is_touched_by(finding) && !counts_anyway(finding);
        let dropped = told.findings.extract_if(.., is_elsewhere);
        dropped.filter(|finding| finding.severity != Severity::Note).count()
    }
}

/// The changed files that are neither `read` nor left out by the plan, to be read by themselves.
fn in_no_cluster(mut inputs: Inputs, read: &HashSet<PathBuf>, job: &Job) -> Member {
    let left_out = job.told.ruled_out.iter().filter_map(RuledOut::file);
    let left_out: Vec<PathBuf> = left_out.map(|name| job.files.identity(name.as_ref())).collect();
    inputs.items.retain(|input| {
        input.as_path().map(|path| job.files.identity(path)).is_none_or(|file| {
            !read.contains(&file) && !left_out.iter().any(|place| file.starts_with(place))
        })
    });
    Member { ignores: job.exit.ignores.clone(), ..Member::of(inputs) }
}

/// Code that does not evaluate may lack something that a changed file used to define.
fn may_follow_from_any_file(finding: &Finding) -> bool {
    finding.rule == Rule::Evaluation || (finding.is_error() && finding.rule.stops_the_job())
}

fn is_in_terraform(finding: &Finding) -> bool {
    finding.file().is_some_and(|name| FileKind::of(name).is_terraform())
}

fn joined(mut report: Report, other: Report) -> Report {
    report.clusters.extend(other.clusters);
    report.told.append(other.told);
    report.validated += other.validated;
    report
}
