//! One repository: its plan, stated or surveyed, and when that is worked out again.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::clusters::{Clusters, Open};
use crate::base::exit::Told;
use crate::base::findings::{Concern, Finding};
use crate::intake::fleet::{Fleet, Roster};
use crate::languages::read::{Files, Look};

/// Any edit may change what a survey finds, but a survey takes too long for each keystroke.
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);

pub(super) struct Repository {
    pub fleet: Fleet,
    pub clusters: Clusters,
    /// What concerns no one cluster.
    pub told: Told,
    /// The budget ran out. As on the command line, this is then the whole result.
    pub refusal: Option<Finding>,
    plan: Plan,
    standing: Standing,
}

/// What the plan rests on.
#[derive(Default)]
struct Plan {
    /// All that it and its survey have looked at.
    files: Files,
    /// The identities of the files that state it: taintconv.yaml, and the lists that `each` names.
    stated_in: HashSet<PathBuf>,
    /// Its statement has changed since its clusters were read.
    is_restated: bool,
    /// Empty if there was no survey.
    surveyed: String,
    time_taken: Duration,
}

/// How far the plan can be trusted, most first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Current,
    /// It serves until the typing pauses.
    InDoubt,
    /// It is worked out again at once. If it comes out the same, the clusters are kept.
    Due,
}

impl Repository {
    pub fn new(fleet: Fleet) -> Self {
        let (clusters, told) = Default::default();
        let plan = Plan { is_restated: true, ..Plan::default() };
        Self { fleet, clusters, told, refusal: None, plan, standing: Standing::Due }
    }

    /// Takes note that the file with this identity has another text.
    pub fn forget(&mut self, file: &Path) {
        let states_it = self.is_stated_in(file);
        self.plan.is_restated |= states_it;
        let standing = if (states_it && self.plan.surveyed.is_empty()) || self.is_refused_at(file) {
            Standing::Due
        } else if self.refusal.is_some()
            || self.plan.files.look_at(file).or(self.clusters.look_at(file)).is_some()
        {
            Standing::InDoubt
        } else {
            Standing::Current
        };
        self.standing = self.standing.max(standing);
        self.clusters.forget(file);
    }

    /// Has a plan that is in doubt worked out at the next refresh, if the pause has been long enough.
    /// A slow survey waits for a longer one. Returns whether it will be.
    pub fn after_a_pause_of(&mut self, pause: Duration) -> bool {
        if self.standing == Standing::InDoubt && pause >= SHORTEST_PAUSE.max(self.plan.time_taken) {
            self.standing = Standing::Due;
        }
        self.standing == Standing::Due
    }

    pub fn refresh(&mut self, files: &Files, open: &Open) {
        let files = files.with_new_budget().within(self.fleet.folder());
        if self.standing == Standing::Due {
            self.make_the_plan(&files);
        } else if self.refusal.is_some() {
            return;
        }
        self.clusters.gather(&files);
        if let Err(gap) = files.budget().check() {
            (self.clusters, self.told) = Default::default();
            self.refusal = Some(Finding::from(&*gap).binding());
        }
        self.clusters.judge(open, open.iter().any(|file| self.is_stated_in(file)));
    }

    fn make_the_plan(&mut self, files: &Files) {
        let (started, own) = (Instant::now(), files.traced());
        self.standing = Standing::Current;
        let was_refused = self.refusal.take().is_some();
        let Roster { members, mut told, sweep, exit, surveyed, .. } = self.fleet.roster(&own);
        let is_the_same = !self.plan.is_restated
            && !was_refused
            && surveyed == self.plan.surveyed
            && self.clusters.have_the_strays_of(&members);
        if !is_the_same {
            self.clusters = Clusters::of(members);
        }
        if let Some(sweep) = sweep {
            self.clusters.gather(files);
            let unread = sweep.ledger(&self.clusters.used_paths()).unread(Concern::Pods);
            told.append(exit.pass(Vec::new(), unread));
        }
        self.told = told;
        let opened = own.opened();
        let stated_in = opened.iter().filter_map(|source| source.path()).chain([self.fleet.path()]);
        self.plan = Plan {
            stated_in: stated_in.map(|path| files.identity(path)).collect(),
            is_restated: false,
            files: own,
            surveyed,
            time_taken: started.elapsed(),
        };
    }

    pub fn is_stated_in(&self, file: &Path) -> bool {
        self.plan.stated_in.contains(file)
    }

    fn is_refused_at(&self, file: &Path) -> bool {
        let place = self.refusal.as_ref().and_then(|refusal| refusal.span.file());
        place.is_some_and(|name| self.plan.files.identity(Path::new(name)) == file)
    }

    /// Whether `check` has its say on the file, so that it is not checked by itself. Of a file with an
    /// error, `check` only says to look closer.
    pub fn speaks_for(&self, file: &Path) -> bool {
        let is_it = |name: &str| self.plan.files.identity(Path::new(name)) == file;
        let mut unread = self.told.open_unread().filter(|place| !place.is_broken());
        self.clusters.look_at(file) == Some(Look::Input)
            || self.is_refused_at(file)
            || unread.any(|place| place.file().is_some_and(is_it))
    }
}
