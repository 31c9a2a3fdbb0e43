//! What the jobs that edit share: the drafts, and the clusters as they would be with them.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;

use super::{Scope, Workspace};
use crate::base::findings::FileEdit;
use crate::base::source::{Gap, Source};
use crate::base::system::parallel;
use crate::intake::member::Member;
use crate::jobs::check::{Case, CheckOptions, Snapshot, settle};
use crate::jobs::edit::{Drafts, Proof};
use crate::languages::read::Files;

/// Each try reads every cluster again.
const MOST_SHARED_ENTRIES: usize = 12;

#[derive(Clone)]
pub(super) struct Editor<'a> {
    pub workspace: &'a Workspace,
    pub scope: Scope,
    pub options: &'a CheckOptions,
    pub drafts: Drafts,
    /// The names of the clusters that the drafts give a taint.
    pub newly_tainted: Vec<String>,
    // A survey and a reading of all clusters are costly, so clones share them.
    members: Arc<OnceLock<Vec<Member>>>,
    before: Arc<OnceLock<Result<Vec<Snapshot>, Gap>>>,
}

impl<'a> Editor<'a> {
    pub fn new(workspace: &'a Workspace, scope: Scope, options: &'a CheckOptions) -> Self {
        let drafts = Drafts::new(&workspace.files);
        let (newly_tainted, members, before) = Default::default();
        Self { workspace, scope, options, drafts, newly_tainted, members, before }
    }

    /// For a job that makes all its edits or none, and reads every cluster back.
    pub fn proving_by_clusters(mut self) -> Self {
        self.drafts.proof = Proof::ByClusters;
        self
    }

    /// The files as they would be, were the drafts written now.
    pub fn preview(&self) -> Workspace {
        let preview = Workspace::with(self.drafts.preview());
        self.workspace.files.share_streams_with(&preview.files);
        preview
    }

    /// The same, for members to be read from.
    pub fn preview_files(&self) -> Files {
        self.files_of(&self.preview())
    }

    fn files_of(&self, workspace: &Workspace) -> Files {
        let files = workspace.files.with_new_budget();
        match &self.scope {
            Scope::Fleet(fleet) => files.within(fleet.folder()),
            Scope::Inputs(_) => files,
        }
    }

    /// All of the repository's, since those that the run leaves out may share its files.
    pub fn members(&self) -> &[Member] {
        self.members.get_or_init(|| {
            let mut members = match &self.scope {
                Scope::Fleet(fleet) => {
                    self.workspace.start(fleet.with_all_clusters().into()).members
                }
                other => self.workspace.start(other.clone()).members,
            };
            for member in &mut members {
                member.inputs.counts_dormant_pods = self.drafts.proof == Proof::ByClusters;
            }
            members
        })
    }

    /// Whether the run is about it.
    pub fn is_chosen(&self, member: &Member) -> bool {
        !matches!(&self.scope, Scope::Fleet(fleet) if !fleet.chooses(member))
    }

    /// For each member, with no draft.
    pub fn before(&self) -> Result<&[Snapshot], Gap> {
        let all = || self.snapshots(&self.files_of(self.workspace), |_| None);
        self.before.get_or_init(all).as_deref().map_err(Clone::clone)
    }

    /// For each member, with the drafts in place.
    pub fn after(&self) -> Result<Vec<Snapshot>, Gap> {
        let (before, edited): (_, HashSet<_>) = (self.before()?, self.drafts.files().collect());
        let is_edited = |file: &Arc<Source>| edited.contains(&self.drafts.identity(file));
        let unchanged =
            |member: usize| Some(&before[member]).filter(|old| !old.files.iter().any(is_edited));
        self.snapshots(&self.preview_files(), |member| unchanged(member).cloned())
    }

    fn snapshots(
        &self,
        files: &Files,
        known: impl Fn(usize) -> Option<Snapshot> + Sync,
    ) -> Result<Vec<Snapshot>, Gap> {
        let options =
            CheckOptions { only_releases: Vec::new(), render: false, ..self.options.clone() };
        let members: Vec<_> = self.members().iter().enumerate().collect();
        let snapshots = parallel::map(&members, |(position, member)| {
            known(*position).unwrap_or_else(|| {
                let inventory = member.read(files);
                member.case(&inventory, &options).into_snapshot(inventory.files.opened())
            })
        });
        files.budget().check().map(|()| snapshots)
    }

    /// With the drafts in place, and each pod in the case of its likeliest cluster.
    pub fn cases_of(&self, members: &[&Member]) -> Vec<Case> {
        let (files, options) =
            (self.preview_files(), CheckOptions { render: false, ..self.options.clone() });
        let mut cases = parallel::map(members, |member| member.gather(&files, &options).0);
        for case in &mut cases {
            if self.newly_tainted.iter().any(|name| case.name() == Some(name)) {
                case.note_a_new_taint();
            }
        }
        settle(&mut cases);
        cases
    }

    /// Those of the chosen members.
    pub fn chosen_cases(&self) -> Vec<Case> {
        let (mut members, others): (Vec<_>, Vec<_>) =
            self.members().iter().partition(|member| self.is_chosen(member));
        let chosen = members.len();
        if members.iter().any(|member| member.depends_on_others()) {
            members.extend(others);
        }
        let mut cases = self.cases_of(&members);
        cases.truncate(chosen);
        cases
    }

    /// Adds edits of tolerations to the drafts, each in the best of the files that would do. An
    /// entry goes into a shared file only if that opens no pool to another pod. Returns whether any
    /// text changed.
    pub fn add_where_best(&mut self, edits: &mut Vec<FileEdit>) -> bool {
        let narrowest: Vec<FileEdit> = edits.iter().map(in_its_last_file).collect();
        if let Some([usual, narrow]) = self.outcomes(edits, &narrowest)
            && Snapshot::opens_more(&usual, &narrow)
            && !Snapshot::opens_more(&narrow, &usual)
        {
            *edits = narrowest;
        }
        for alike in self.alike(edits).iter().take(MOST_SHARED_ENTRIES) {
            let shared = self.in_a_shared_file(edits, alike);
            if let Some([apart, together]) = self.outcomes(edits, &shared)
                && Snapshot::are_alike(&apart, &together)
            {
                *edits = shared;
            }
        }
        self.drafts.add(&*edits)
    }

    /// Nothing, if both go into the same files or the second cannot be made.
    fn outcomes(&self, one: &[FileEdit], other: &[FileEdit]) -> Option<[Vec<Snapshot>; 2]> {
        if one.iter().zip(other).all(|(one, other)| name_of(one) == name_of(other)) {
            return None;
        }
        let mut trials = [self.clone(), self.clone()];
        trials[0].drafts.add(one);
        trials[1].drafts.add(other);
        if trials[1].drafts.refusals(other).len() > trials[0].drafts.refusals(one).len() {
            return None;
        }
        let [one, other] = trials.map(|trial| trial.after().ok());
        Some([one?, other?])
    }

    /// The positions of the edits that write the same at the same path, in several files.
    fn alike(&self, edits: &[FileEdit]) -> Vec<Vec<usize>> {
        let mut by_content: IndexMap<_, Vec<usize>> = IndexMap::new();
        for (index, each) in edits.iter().enumerate() {
            if each.files_in_effect.len() > 1 {
                let content = (&each.edit.path, each.edit.action.result().to_json().to_string());
                by_content.entry(content).or_default().push(index);
            }
        }
        by_content.into_values().filter(|group| group.len() > 1).collect()
    }

    /// The edits, with each of `alike` in the file that stands in for most files. Of those that
    /// stand in for as many it is the strongest, which the fewest other releases read.
    fn in_a_shared_file(&self, edits: &[FileEdit], alike: &[usize]) -> Vec<FileEdit> {
        let mut targets: IndexMap<_, HashSet<_>> = IndexMap::new();
        for edit in alike.iter().map(|&index| &edits[index]) {
            for file in &edit.files_in_effect {
                targets.entry(self.drafts.identity(file)).or_default().insert(name_of(edit));
            }
        }
        let reach = |file: &&Arc<Source>| targets[&self.drafts.identity(file)].len();
        let mut moved = edits.to_vec();
        for &index in alike {
            let best = edits[index].files_in_effect.iter().max_by_key(reach);
            if let Some(file) = best.filter(|file| reach(file) > 1) {
                moved[index].file = Ok(file.clone());
            }
        }
        moved
    }
}

fn name_of(edit: &FileEdit) -> Option<&str> {
    edit.file.as_ref().ok().map(|file| file.name.as_str())
}

fn in_its_last_file(edit: &FileEdit) -> FileEdit {
    match edit.files_in_effect.last() {
        Some(last) => FileEdit { file: Ok(last.clone()), ..edit.clone() },
        None => edit.clone(),
    }
}
