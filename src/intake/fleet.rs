//! A repository's clusters: those of its taintconv.yaml, or else those that a survey finds.

use std::path::{Path, PathBuf};

use super::FILE_NAME;
use super::guess;
use super::inventory::Inputs;
use super::member::Member;
use super::plan::{self, Plan, unused};
use super::survey::Sweep;
use crate::base::exit::{Exit, Told};
use crate::base::findings::wording::{quote, quoted_list};
use crate::base::findings::{Finding, Rule, has_error};
use crate::base::system::{folder_of, tidy};
use crate::languages::read::Files;

/// The clusters of a repository.
#[derive(Clone, Debug)]
pub struct Fleet {
    path: PathBuf,
    /// Without the file, the folder is surveyed.
    file_is_optional: bool,
    patterns: Vec<String>,
    settings: Inputs,
}

/// The clusters of one job, and what concerns no one of them.
#[derive(Default)]
pub(crate) struct Roster {
    pub members: Vec<Member>,
    /// The entries that were not chosen, if the verdicts on the chosen ones depend on them.
    pub others: Vec<Member>,
    pub told: Told,
    /// For what the members leave, once they have been read.
    pub sweep: Option<Sweep>,
    pub exit: Exit,
    /// The text of the survey, if there was one.
    pub surveyed: String,
}

impl Fleet {
    /// All clusters of a taintconv.yaml.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            file_is_optional: false,
            patterns: Vec::new(),
            settings: Inputs::new(),
        }
    }

    /// All clusters of the folder's taintconv.yaml, or else of a survey, as with `--repo`.
    pub fn of_repository(folder: impl AsRef<Path>) -> Self {
        Self { file_is_optional: true, ..Self::new(tidy(&folder.as_ref().join(FILE_NAME))) }
    }

    /// Keeps only the clusters that match one of the patterns given so. `*` matches any characters.
    #[must_use]
    pub fn cluster(mut self, pattern: impl Into<String>) -> Self {
        self.patterns.push(pattern.into());
        self
    }

    pub(crate) fn chooses(&self, member: &Member) -> bool {
        self.patterns.is_empty() || self.patterns.iter().any(|pattern| member.is_named(pattern))
    }

    pub(crate) fn chooses_clusters(&self) -> bool {
        !self.patterns.is_empty()
    }

    /// Reads every cluster with the variables and other settings of `inputs`. Its files are not
    /// used.
    #[must_use]
    pub fn settings(self, inputs: Inputs) -> Self {
        Self { settings: inputs, ..self }
    }

    pub(crate) fn with_all_clusters(&self) -> Self {
        Self { patterns: Vec::new(), ..self.clone() }
    }

    pub(crate) fn flags(&self) -> &Inputs {
        &self.settings
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn folder(&self) -> &Path {
        folder_of(&self.path)
    }

    /// The chosen clusters whose entries are sound.
    pub(crate) fn roster(&self, files: &Files) -> Roster {
        let is_stated = !self.file_is_optional || files.system().kind(&self.path).is_some();
        let mut plan = if is_stated {
            plan::of_file(&self.path, &self.settings, files)
        } else {
            plan::of_survey(self.folder(), &self.settings, files)
        };
        let exit = Exit {
            ignores: plan
                .ignores
                .iter()
                .chain(plan.members.iter().flat_map(|member| &member.ignores))
                .cloned()
                .collect(),
            unread_is_a_note: self.settings.skip_unrecognized,
            ..Exit::default()
        };
        tell_of_stray_pools(&mut plan, &exit);
        let (members, mut others) = self.choose(&mut plan);
        if !members.iter().any(Member::depends_on_others) {
            others.clear();
        }

        let mut unread = plan.unread;
        // A cluster that was left out, for a fault or by name, may use any file.
        let is_sound = !has_error(&plan.faults);
        let sweep = plan.sweep.filter(|_| is_sound).map(|sweep| {
            if members.len() == plan.members.len() { sweep } else { sweep.of_listed_places() }
        });
        if is_sound && !plan.accounts_for_all {
            unread.extend(unused::find(&members, &plan.members, files));
        }
        // A cluster whose entry has a fault is left out, so the fault must be seen.
        let faults = plan.faults.into_iter().map(Finding::binding);
        let guesses = guess::findings(members.iter().flat_map(|member| &member.guesses));
        let mut told = exit.pass(faults.chain(plan.notes).chain(guesses).collect(), unread);
        told.ruled_out.extend(plan.left_out.ruled_out());
        Roster { members, others, told, sweep, exit, surveyed: plan.surveyed }
    }

    /// The chosen ones, and the others.
    fn choose(&self, plan: &mut Plan) -> (Vec<Member>, Vec<Member>) {
        let is_stray =
            |pattern: &&String| !plan.members.iter().any(|member| member.is_named(pattern));
        if let Some(stray) = self.patterns.iter().find(is_stray)
            && plan.faults.is_empty()
        {
            let names = quoted_list(plan.members.iter().flat_map(|member| &member.name));
            let message =
                format!("{} has no cluster {}; it has {names}", plan.description, quote(stray));
            plan.faults.push(Finding::unplaced(Rule::NothingFound, message));
            return Default::default();
        }
        plan.members.iter().cloned().partition(|member| self.chooses(member))
    }
}

/// Tells each member whether some pools that are unread, or in no cluster, may be its own.
fn tell_of_stray_pools(plan: &mut Plan, exit: &Exit) {
    let owners = plan.sweep.as_ref().map(|sweep| sweep.owners_of_stray_pools(&plan.members, exit));
    let owners = owners.unwrap_or_default();
    for member in &mut plan.members {
        member.may_own_stray_pools = member.name.as_ref().is_some_and(|name| owners.contains(name));
    }
}

/// Whether a file's name says that it states a plan.
pub(crate) fn is_a_plan(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().ends_with(FILE_NAME))
}
