//! The clusters of one plan. All are read, to know whose a file is. Only those of the open documents
//! are judged.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use crate::base::system::parallel;
use crate::intake::member::Member;
use crate::jobs::check::{Case, Checked, KeptMember, settle};
use crate::languages::read::{Files, Look};

/// The identities of the open documents.
pub(super) type Open = BTreeSet<PathBuf>;

#[derive(Default)]
pub(super) struct Clusters {
    all: Vec<Cluster>,
    /// As at the last judging.
    open: Open,
}

struct Cluster {
    kept: KeptMember,
    /// It reads an open document.
    is_open: bool,
    /// Other entries may have sent it pods or pools.
    has_guests: bool,
    checked: Option<Checked>,
}

impl Cluster {
    fn new(member: Member) -> Self {
        Self { kept: KeptMember::new(member), is_open: false, has_guests: false, checked: None }
    }

    fn look_at(&self, file: &Path) -> Option<Look> {
        self.kept.files()?.look_at(file)
    }

    /// Whether one of its verdicts rests on the pools of another.
    fn has_other_candidates(&self) -> bool {
        let mut pods = self.checked.iter().flat_map(Checked::placements);
        pods.any(|pod| pod.workload.candidates.is_some())
    }
}

impl Clusters {
    pub fn of(members: Vec<Member>) -> Self {
        Self { all: members.into_iter().map(Cluster::new).collect(), open: Open::new() }
    }

    /// Whether the same entries still have the same prospect of pools that were not read.
    pub fn have_the_strays_of(&self, members: &[Member]) -> bool {
        let own = self.all.iter().map(|cluster| cluster.kept.member().may_own_stray_pools);
        own.eq(members.iter().map(|member| member.may_own_stray_pools))
    }

    pub fn forget(&mut self, file: &Path) {
        self.all.iter_mut().for_each(|cluster| cluster.kept.forget(file));
    }

    /// Reads those that a change has touched, and drops the verdicts that may differ now.
    pub fn gather(&mut self, files: &Files) {
        let stale: Vec<&mut Cluster> =
            self.all.iter_mut().filter(|cluster| cluster.kept.files().is_none()).collect();
        if stale.is_empty() {
            return;
        }
        parallel::consume(stale, |cluster| {
            cluster.checked = None;
            if files.budget().check().is_ok() {
                cluster.kept.gather(files);
            }
        });
        let has_senders = self.has_senders();
        for cluster in &mut self.all {
            if has_senders || cluster.has_guests || cluster.has_other_candidates() {
                cluster.checked = None;
            }
        }
    }

    fn has_senders(&self) -> bool {
        self.all.iter().any(|cluster| cluster.kept.may_send())
    }

    /// If the plan's own file is open, any cluster may have a finding there.
    pub fn judge(&mut self, open: &Open, is_the_plan_open: bool) {
        for cluster in &mut self.all {
            cluster.is_open = open.iter().any(|file| cluster.look_at(file).is_some());
        }
        let has_an_open_sender = self.all.iter().any(|own| own.is_open && own.kept.may_send());
        let is_wanted =
            |cluster: &Cluster| cluster.is_open || is_the_plan_open || has_an_open_sender;
        for cluster in &mut self.all {
            if !is_wanted(cluster) || self.open != *open {
                cluster.checked = None;
            }
        }
        self.open.clone_from(open);

        let is_due = |cluster: &Cluster| is_wanted(cluster) && cluster.checked.is_none();
        let cases = self.settled(is_due);
        let due = self.all.iter_mut().zip(cases).filter(|(cluster, _)| is_due(cluster)).collect();
        parallel::consume(due, |(cluster, case): (&mut Cluster, Case)| {
            cluster.has_guests = cluster.kept.has_guests(&case);
            let matters = cluster.is_open || is_the_plan_open || cluster.has_guests;
            cluster.checked =
                Some(if matters { cluster.kept.judge(case) } else { Checked::default() });
        });
    }

    /// A case for each cluster, unless none is due. Only those that are due are fit to be judged.
    fn settled(&self, is_due: impl Fn(&Cluster) -> bool) -> Vec<Case> {
        let mut due = self.all.iter().filter(|cluster| is_due(cluster)).peekable();
        if due.peek().is_none() {
            return Vec::new();
        }
        let needs_the_others =
            self.has_senders() || due.any(|cluster| cluster.kept.member().depends_on_others());
        let case_of = |cluster: &Cluster| {
            if is_due(cluster) || cluster.kept.may_send() {
                cluster.kept.case()
            } else if needs_the_others {
                cluster.kept.case_of_a_bystander()
            } else {
                Case::default()
            }
        };
        let mut cases: Vec<Case> = self.all.iter().map(case_of).collect();
        settle(&mut cases);
        cases
    }

    /// The identities of the files that any of them uses.
    pub fn used_paths(&self) -> HashSet<PathBuf> {
        self.all
            .iter()
            .flat_map(|cluster| cluster.kept.files())
            .flat_map(Files::used_paths)
            .collect()
    }

    /// The closest look that any of them has taken at the file.
    pub fn look_at(&self, file: &Path) -> Option<Look> {
        self.all.iter().filter_map(|cluster| cluster.look_at(file)).max()
    }

    pub fn files_of_the_open(&self) -> impl Iterator<Item = &Files> {
        self.all.iter().filter(|cluster| cluster.is_open).flat_map(|cluster| cluster.kept.files())
    }

    /// Those that read the file, and those that its pods or pools may have gone to.
    pub fn of_file<'a>(&'a self, file: &Path) -> Vec<&'a Checked> {
        let reads_it = |cluster: &Cluster| cluster.look_at(file).is_some();
        let may_be_sent = self.all.iter().any(|own| own.kept.may_send() && reads_it(own));
        let own = self.all.iter().filter(|own| reads_it(own) || (may_be_sent && own.has_guests));
        own.flat_map(|cluster| &cluster.checked).collect()
    }

    /// Each that was judged, and whether it reads an open document.
    pub fn judged(&self) -> impl Iterator<Item = (&Checked, bool)> {
        self.all.iter().filter_map(|cluster| Some((cluster.checked.as_ref()?, cluster.is_open)))
    }
}
