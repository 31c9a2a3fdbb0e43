//! What the jobs that edit share: the drafts, and the clusters as they would be with them.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;

use super::{Scope, Workspace};
use crate::base::findings::FileEdit;
use crate::base::source::{Gap, Source};
use crate::base::system::parallel;
use crate::intake::member::Member;
use crate::jobs::check::{Case, CheckOptions, Snapshot, settle};
use crate::jobs::edit::Drafts;
use crate::languages::read::Files;

/// Each try reads every cluster again.
const MOST_SHARED_ENTRIES: usize = 12;

#[derive(Clone)]
pub(super) struct Editor<'a> {
    pub workspace: &'a Workspace,
    pub scope: Scope,
    pub options: &'a CheckOptions,
    pub drafts: Drafts,
}

impl<'a> Editor<'a> {
    pub fn new(workspace: &'a Workspace, scope: Scope, options: &'a CheckOptions) -> Self {
        Self { workspace, scope, options, drafts: Drafts::new(&workspace.files) }
    }

    /// The files as they would be, were the drafts written now.
    pub fn preview(&self) -> Workspace {
        let preview = Workspace::with(self.drafts.preview());
        self.workspace.files.share_streams_with(&preview.files);
        preview
    }

    /// The same, for members to be read from.
    pub fn preview_files(&self) -> Files {
        let files = self.preview().files.with_new_budget();
        match &self.scope {
            Scope::Fleet(fleet) => files.within(fleet.folder()),
            Scope::Inputs(_) => files,
        }
    }

    fn whole_scope(&self) -> Scope {
        match &self.scope {
            Scope::Fleet(fleet) => fleet.with_all_clusters().into(),
            other => other.clone(),
        }
    }

    /// In the order of the snapshots, and for each whether the run is about it.
    pub fn all_members(&self) -> (Vec<Member>, Vec<bool>) {
        let all = self.workspace.start(self.whole_scope()).members;
        let chosen = self.workspace.start(self.scope.clone()).members;
        let is_chosen =
            all.iter().map(|member| chosen.iter().any(|own| own.name == member.name)).collect();
        (all, is_chosen)
    }

    /// With the drafts in place, and each pod in the case of its likeliest cluster.
    pub fn cases_of(&self, members: &[Member], options: &CheckOptions) -> Vec<Case> {
        let files = self.preview_files();
        let mut cases =
            parallel::for_each(members, &|_| (), |member| member.gather(&files, options).0);
        settle(&mut cases);
        cases
    }

    /// For all clusters and releases, since those that the run leaves out may share its files.
    pub fn snapshots_of(&self, workspace: &Workspace) -> Result<Vec<Snapshot>, Gap> {
        let job = workspace.start(self.whole_scope());
        let options =
            CheckOptions { only_releases: Vec::new(), render: false, ..self.options.clone() };
        let snapshots = workspace.for_each(&job, |member| {
            let inventory = member.read(&job.files);
            let case = member.case(&inventory, &options);
            case.into_snapshot(inventory.files.opened())
        });
        job.files.budget().check().map(|()| snapshots)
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
        let [one, other] = trials.map(|trial| trial.snapshots_of(&trial.preview()).ok());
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
