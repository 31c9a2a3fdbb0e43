//! One function for each job, from request to report. Every front end calls these.

mod changed;
mod charts;
mod editing;
mod fix;
mod job;
mod migrate;
mod one_cluster;
mod starter;
mod taint;
mod validate;
mod without_a_base;

use std::fmt;
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::findings::wording::quote;
use crate::base::findings::{Concern, Finding, Rule};
use crate::base::model::syntax::matches_glob;
use crate::base::output::Output;
use crate::base::system::{FileSystem, PathKind, folder_of, parallel, shared_start, tidy};
use crate::intake::fleet::Fleet;
use crate::intake::inventory::{Input, Inputs, Inventory};
use crate::intake::member::Member;
use crate::intake::survey::{Stated, Survey};
use crate::jobs::check::{Case, CheckOptions, Checked, Placement, settle};
use crate::languages::read::Files;
use crate::report::Report;

pub use fix::FixOptions;
use job::{Job, unjudged};
pub(crate) use one_cluster::the_release;
pub use starter::StarterOptions;
pub use taint::TaintOptions;
pub use validate::ValidateOptions;

type Progress = dyn Fn(usize, usize) + Send + Sync + RefUnwindSafe;

/// A file system, and what has been read from it.
///
/// Each file is read once, however many jobs use it: after one changes, call [`Self::forget`].
/// Clones share what was read.
#[derive(Clone, Default)]
pub struct Workspace {
    pub(crate) files: Files,
    progress: Option<Arc<Progress>>,
}

/// What a job is about. Both kinds convert into it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Scope {
    /// One cluster's files.
    Inputs(Inputs),
    /// The clusters of a repository.
    Fleet(Fleet),
}

impl Workspace {
    /// Works on the disk.
    pub fn new() -> Self {
        Self::default()
    }

    /// Works on other files, such as [`Memory`](crate::Memory).
    pub fn with(system: Arc<dyn FileSystem>) -> Self {
        Self { files: Files::new(system), progress: None }
    }

    /// Has `listener` told how many clusters are done, and how many there are.
    #[must_use]
    pub fn on_progress(
        self,
        listener: impl Fn(usize, usize) + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        Self { progress: Some(Arc::new(listener)), ..self }
    }

    /// Drops what is known of a file that has changed, come or gone.
    pub fn forget(&self, path: impl AsRef<Path>) {
        self.files.forget(path.as_ref());
    }

    /// Reads one cluster's files. The inventory converts them, and writes tfvars and tolerations.
    pub fn read(&self, inputs: &Inputs) -> Inventory {
        inputs.read_with(&self.files.with_new_budget())
    }

    /// Lists the pools, as `taintconv pools` does.
    pub fn pools(&self, scope: impl Into<Scope>) -> Report {
        let mut job = self.start(scope.into());
        let results = self.for_each(&job, |member| {
            let inventory = member.read(&job.files);
            let told = inventory
                .exit
                .pass(inventory.findings_for_reading(), inventory.ledger.unread(Concern::Pools));
            let read = inventory.files.clone();
            (unjudged(member, inventory, told), read)
        });
        let (clusters, read): (Vec<_>, Vec<_>) = results.into_iter().unzip();
        // A values file holds no pools.
        job.told.unread.clear();
        job.finish(clusters, &read, Concern::Pools)
    }

    /// Judges each workload against the pools, as `taintconv check` does.
    pub fn check(&self, scope: impl Into<Scope>, options: &CheckOptions) -> Report {
        self.judge(self.start(scope.into()), options)
    }

    /// As [`Self::check`], but with only the findings that are new since `base`, and with what has
    /// changed, as `taintconv check --base` does. `base` has the earlier files under the same paths.
    pub fn check_against(
        &self,
        base: &Self,
        scope: impl Into<Scope>,
        options: &CheckOptions,
    ) -> Report {
        let scope = scope.into();
        let today = || self.check(scope.clone(), options);
        let earlier =
            || base.check(scope.clone(), &CheckOptions { reasons: false, ..options.clone() });
        let (after, before) = if without_a_base::has_a_pipe(&scope, options, &self.files) {
            // A pipe can be read only once.
            let after = today();
            self.files.share_streams_with(&base.files);
            (after, earlier())
        } else {
            parallel::both(today, earlier)
        };
        let mut report = after.since(&before);
        report.told.findings.extend(without_a_base::notes(
            &scope,
            options,
            &self.files,
            &base.files,
        ));
        report
    }

    /// Names the cause of each Pending pod, as `taintconv why` does. Pools, pods and releases beside
    /// the events settle what those leave open.
    pub fn why(&self, inputs: &Inputs, options: &CheckOptions) -> Report {
        one_cluster::explain(&Member::default(), &self.read(inputs), options)
    }

    /// Drafts a taintconv.yaml for a folder, as `taintconv init` does.
    pub fn init(&self, folder: impl AsRef<Path>) -> Output {
        let files = self.files.with_new_budget().within(folder.as_ref());
        let survey = Survey::of(folder.as_ref(), &Stated::default(), &Inputs::new(), &files);
        job::refusal(&files).map_or_else(|| survey.into_output(), Output::failure)
    }

    fn start(&self, scope: Scope) -> Job {
        Job::new(scope, &self.files)
    }

    fn judge(&self, mut job: Job, options: &CheckOptions) -> Report {
        let (cases, read) = self.cases(&job, options);
        let mut clusters = parallel::consume(cases, Case::judge);
        let strays = options.only_releases.iter().filter(|pattern| {
            let mut names =
                clusters.iter().flat_map(Checked::placements).filter_map(Placement::release);
            !names.any(|name| matches_glob(pattern, name))
        });
        let refusal = |pattern| {
            Finding::unplaced(
                Rule::NothingFound,
                format!("there is no release {} with pods to judge", quote(pattern)),
            )
        };
        job.told.findings.extend(strays.map(refusal));
        clusters.retain(|cluster| options.only_releases.is_empty() || !cluster.is_idle);
        Checked::tell_of_idle(&mut clusters);
        let least = if options.only_releases.is_empty() { Concern::Pods } else { Concern::Pools };
        job.finish(clusters, &read, least)
    }

    /// A case for each member, with the pods that are likeliest to be its own. Also gives the files
    /// that each member opened.
    fn cases(&self, job: &Job, options: &CheckOptions) -> (Vec<Case>, Vec<Files>) {
        let gather = |member: &Member| member.gather(&job.files, options);
        let (mut cases, read): (Vec<_>, Vec<_>) = self.for_each(job, gather).into_iter().unzip();
        cases.extend(parallel::map(&job.others, |member| gather(member).0));
        settle(&mut cases);
        cases.truncate(job.members.len());
        (cases, read)
    }

    fn for_each<T: Send>(&self, job: &Job, work: impl Fn(&Member) -> T + Sync) -> Vec<T> {
        let tell =
            |done| self.progress.iter().for_each(|listener| listener(done, job.members.len()));
        parallel::for_each(&job.members, &tell, work)
    }
}

impl Scope {
    /// The deepest folder that holds all that it names.
    pub(crate) fn folder(&self, system: &dyn FileSystem) -> PathBuf {
        let paths: Vec<&Path> = match self {
            Self::Fleet(fleet) => vec![fleet.folder()],
            Self::Inputs(inputs) => inputs.items.iter().filter_map(Input::as_path).collect(),
        };
        let folder = |path: &Path| match system.kind(path)? {
            PathKind::Folder => Some(tidy(path)),
            PathKind::File => Some(tidy(folder_of(path))),
            _ => None,
        };
        tidy(&shared_start(paths.into_iter().filter_map(folder)).unwrap_or_default())
    }
}

impl From<Inputs> for Scope {
    fn from(inputs: Inputs) -> Self {
        Self::Inputs(inputs)
    }
}

impl From<Fleet> for Scope {
    fn from(fleet: Fleet) -> Self {
        Self::Fleet(fleet)
    }
}

impl fmt::Debug for Workspace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace").finish_non_exhaustive()
    }
}
