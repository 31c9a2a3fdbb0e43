//! One function for each job, from request to report. Every front end calls these.

mod fix;

use std::collections::BTreeMap;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::path::Path;
use std::sync::Arc;

use crate::base::exit::{Exit, Told};
use crate::base::findings::wording::quote;
use crate::base::findings::{Concern, Finding, Rule};
use crate::base::ignore;
use crate::base::model::syntax::matches_glob;
use crate::base::output::Output;
use crate::base::source::{Source, Span};
use crate::base::system::{FileSystem, parallel};
use crate::intake::fleet::{self, Fleet, Member};
use crate::intake::inventory::{Inputs, Inventory};
use crate::jobs::check::{CheckOptions, Checked, Placement};
use crate::jobs::schema;
use crate::languages::read::Files;
use crate::report::{Report, Validated};

pub use fix::FixOptions;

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
    /// The clusters of a taintconv.yaml.
    Fleet(Fleet),
}

/// The options of [`Workspace::validate`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ValidateOptions {
    /// A JSON Schema to hold the files to as well: the name of a bundled one, or a file.
    pub schema: Option<String>,
}

/// The clusters of one job, and what there is to say that concerns no one of them.
struct Job {
    members: Vec<Member>,
    files: Files,
    told: Told,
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
        inputs.read_with(&self.files)
    }

    /// Lists the pools, as `taintconv pools` does.
    pub fn pools(&self, scope: impl Into<Scope>) -> Report {
        let job = self.start(scope.into());
        let clusters = self.for_each(&job, |member| {
            let inventory = member.read(&job.files);
            let told = inventory
                .exit
                .pass(inventory.findings_for_reading(), inventory.unread_up_to(Concern::Pools));
            unjudged(member, inventory, told)
        });
        // A values file holds no pools.
        Report::new(clusters, Told { unread: Vec::new(), ..job.told })
    }

    /// Checks that each file is right for the tool that will read it, as `taintconv validate` does.
    pub fn validate(&self, scope: impl Into<Scope>, options: &ValidateOptions) -> Report {
        let job = self.start(scope.into());
        let mut total = Validated::default();
        let (mut clusters, mut sources) = (Vec::new(), Vec::new());
        for (cluster, counts, opened) in
            self.for_each(&job, |member| validate(member, options, &job.files))
        {
            total.workloads += counts.workloads;
            total.values_files += counts.values_files;
            total.fragments += counts.fragments;
            total.documents += counts.documents;
            clusters.push(cluster);
            sources.extend(opened);
        }
        Report { validated: total, ..job.finish(clusters, sources) }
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
        let after = self.check(scope.clone(), options);
        self.files.share_streams_with(&base.files);
        after.since(
            &base.check(scope, &CheckOptions { reasons: false, render: false, ..options.clone() }),
        )
    }

    /// Names the cause of each Pending pod, as `taintconv why` does. Pools, pods and releases beside
    /// the events settle what those leave open.
    pub fn why(&self, inputs: &Inputs, options: &CheckOptions) -> Report {
        let (checked, causes) = Member::default().case(&self.read(inputs), options).explain();
        Report { causes, ..Report::new(vec![checked], Told::default()) }
    }

    /// Drafts a taintconv.yaml for a folder, as `taintconv init` does.
    pub fn init(&self, folder: impl AsRef<Path>) -> Output {
        fleet::init::draft(folder.as_ref(), &self.files)
    }

    fn start(&self, scope: Scope) -> Job {
        let files = self.files.for_new_job();
        let (members, told) = match scope {
            Scope::Inputs(inputs) => {
                (vec![Member { inputs, ..Member::default() }], Told::default())
            }
            Scope::Fleet(fleet) => fleet.members(&files),
        };
        Job { members, files, told }
    }

    fn judge(&self, mut job: Job, options: &CheckOptions) -> Report {
        let results = self.for_each(&job, |member| {
            let inventory = member.read(&job.files);
            (member.case(&inventory, options).judge(), inventory.files.opened())
        });
        let (mut clusters, sources): (Vec<_>, Vec<_>) = results.into_iter().unzip();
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
        job.finish(clusters, sources.concat())
    }

    fn for_each<T: Send>(&self, job: &Job, work: impl Fn(&Member) -> T + Sync) -> Vec<T> {
        let tell =
            |done| self.progress.iter().for_each(|listener| listener(done, job.members.len()));
        parallel::for_each(&job.members, &tell, work)
    }
}

impl Job {
    /// Adds the faults of the ignore comments in `sources`, each file's once.
    fn finish(self, clusters: Vec<Checked>, sources: Vec<Arc<Source>>) -> Report {
        let all = sources.into_iter().chain(self.files.opened());
        let by_name: BTreeMap<String, Arc<Source>> =
            all.map(|source| (source.name.clone(), source)).collect();
        let faults = by_name.values().flat_map(ignore::faults).collect();
        let mut report = Report::new(clusters, self.told);
        report.first_file = self
            .files
            .opened()
            .first()
            .or(by_name.values().next())
            .map(Span::whole)
            .unwrap_or_default();
        report.told.append(Exit::default().pass(faults, Vec::new()));
        report
    }
}

fn unjudged(member: &Member, inventory: Inventory, told: Told) -> Checked {
    Checked {
        cluster: member.name.clone(),
        pools: inventory.pools,
        placements: Vec::new(),
        told,
        skipped: inventory.skipped,
        is_idle: false,
    }
}

/// Also gives the files that it opened.
fn validate(
    member: &Member,
    options: &ValidateOptions,
    files: &Files,
) -> (Checked, Validated, Vec<Arc<Source>>) {
    let mut member = member.clone();
    member.inputs.keep_documents = options.schema.is_some();
    member.inputs.reading.tolerations = options.schema.as_deref() == Some("tolerations");
    let inventory = member.read(files);
    let mut findings = inventory.findings.clone();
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

    let told = inventory.exit.pass(findings, inventory.unread_with(&releases, Concern::Placement));
    let opened = inventory.files.opened();
    (unjudged(&member, inventory, told), counts, opened)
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
