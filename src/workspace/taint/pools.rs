//! The first half of a change of taints: the pools' own files. Each candidate edit is tried in
//! memory, and taken only if the pools then read as they should.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use crate::base::findings::wording::{list, quote};
use crate::base::findings::{Finding, Rule};
use crate::base::model::{Cluster, Pool, TaintHome};
use crate::base::source::Source;
use crate::intake::member::Member;
use crate::jobs::edit::Drafts;
use crate::jobs::taint::{Candidate, Step, Surroundings, TaintChange};
use crate::languages::read::Files;
use crate::workspace::editing::Editor;

/// One cluster's pools, as they are with the drafts so far.
#[derive(Clone)]
pub(super) struct ClusterPools {
    pub pools: Vec<Pool>,
    pub clusters: Vec<Cluster>,
    pub files: Vec<Arc<Source>>,
    identities: HashSet<PathBuf>,
    pub faults: Vec<Finding>,
}

impl ClusterPools {
    pub fn of(member: &Member, files: &Files) -> Self {
        let inventory = member.read(files);
        let opened = inventory.files.opened();
        let paths = opened.iter().filter_map(|source| source.path());
        Self {
            identities: paths.map(|path| files.identity(path)).collect(),
            pools: inventory.pools,
            clusters: inventory.clusters,
            faults: inventory.findings,
            files: opened,
        }
    }

    /// Those that a wrong edit would bring. Tags have steps of their own, and DNS has its own test.
    fn faults_that_count(&self) -> impl Iterator<Item = &Finding> {
        let counts = |fault: &&Finding| {
            fault.is_error() || matches!(fault.rule, Rule::AmbiguousValue | Rule::MisplacedKey)
        };
        self.faults.iter().filter(counts)
    }
}

pub(super) struct PoolEditor<'a, 'w> {
    pub editor: &'a mut Editor<'w>,
    pub change: &'a TaintChange,
    /// All of the repository's, since those that the run leaves out may share its files.
    pub members: &'a [Member],
    pub readings: Vec<ClusterPools>,
    /// For each member, the positions of the pools to change.
    pub targets: &'a [Vec<usize>],
}

/// Why a candidate is not taken.
enum Miss {
    NoEffect,
    Wrong,
    /// With the first new fault.
    Faulty(Box<Finding>),
    /// With the other pools that it changes.
    Shared(Vec<String>),
    Refused(Vec<Finding>),
}

impl Miss {
    /// How much it tells a user. Among equals, that of the likeliest candidate is shown.
    fn rank(&self) -> u8 {
        match self {
            Self::Shared(_) => 2,
            Self::Faulty(fault) if is_about_the_taint(fault) => 1,
            _ => 0,
        }
    }
}

impl PoolEditor<'_, '_> {
    /// Gives an error for each pool that cannot be changed.
    pub fn run(&mut self) -> Vec<Finding> {
        let mut refusals = Vec::new();
        for (member, pools) in self.targets.iter().enumerate() {
            for &pool in pools {
                while let Some(step) = self.change.next_step(&self.readings[member].pools[pool]) {
                    if let Err(mut refusal) = self.take(&step, member, pool) {
                        refusal.cluster = self.members[member].name.clone().map(Into::into);
                        refusals.push(refusal);
                        break;
                    }
                }
            }
        }
        refusals
    }

    fn take(&mut self, step: &Step, member: usize, position: usize) -> Result<(), Finding> {
        let reading = self.readings[member].clone();
        let pool = &reading.pools[position];
        let surroundings = Surroundings { pools: &reading.pools, files: &reading.files };
        let mut nearest: Option<(Miss, Candidate)> = None;
        for spellings in step.candidates(pool, &surroundings) {
            for candidate in spellings {
                let Err(miss) = self.attempt(&candidate, step, member, position) else {
                    return Ok(());
                };
                let is_a_dead_end = matches!(miss, Miss::NoEffect);
                if nearest.as_ref().is_none_or(|(best, _)| miss.rank() > best.rank()) {
                    nearest = Some((miss, candidate));
                }
                if is_a_dead_end {
                    break;
                }
            }
        }
        Err(refusal(step, pool, nearest))
    }

    fn attempt(
        &mut self,
        edits: &Candidate,
        step: &Step,
        own: usize,
        pool: usize,
    ) -> Result<(), Miss> {
        let mut trial = self.editor.clone();
        if !trial.drafts.add(edits) {
            let refusals = trial.drafts.refusals(edits);
            return Err(if refusals.is_empty() { Miss::NoEffect } else { Miss::Refused(refusals) });
        }
        let files = trial.preview_files();
        let after = ClusterPools::of(&self.members[own], &files);
        let before = &self.readings[own];
        if let Some(fault) = after.faults_that_count().nth(before.faults_that_count().count()) {
            let is_new =
                |fault: &&Finding| before.faults.iter().all(|old| old.message != fault.message);
            let fault = after.faults_that_count().find(is_new).unwrap_or(fault);
            return Err(Miss::Faulty(Box::new(fault.clone())));
        }
        match after.pools.get(pool).filter(|_| after.pools.len() == before.pools.len()) {
            Some(edited)
                if step.has_advanced(&before.pools[pool], edited)
                    && self.change.may_lead(&before.pools[pool], edited) => {}
            Some(edited) if edited.is_like(&before.pools[pool]) => return Err(Miss::NoEffect),
            _ => return Err(Miss::Wrong),
        }

        let mut readings = vec![(own, after)];
        for member in self.readers_of(edits, &trial.drafts).filter(|&member| member != own) {
            readings.push((member, ClusterPools::of(&self.members[member], &files)));
        }
        let changed: Vec<String> =
            readings.iter().flat_map(|(member, after)| self.strays(*member, after, own)).collect();
        if !changed.is_empty() {
            return Err(Miss::Shared(changed));
        }
        *self.editor = trial;
        readings.into_iter().for_each(|(member, after)| self.readings[member] = after);
        Ok(())
    }

    fn readers_of(&self, edits: &Candidate, drafts: &Drafts) -> impl Iterator<Item = usize> {
        let edited: Vec<PathBuf> =
            edits.iter().flat_map(|edit| &edit.file).map(|file| drafts.identity(file)).collect();
        let reads_one = move |member: &usize| {
            edited.iter().any(|file| self.readings[*member].identities.contains(file))
        };
        (0..self.members.len()).filter(reads_one)
    }

    /// The pools of a member that have changed, and should not have.
    fn strays(&self, member: usize, after: &ClusterPools, own: usize) -> Vec<String> {
        let before = &self.readings[member];
        let has_new_faults = after.faults_that_count().count() > before.faults_that_count().count();
        let cluster = self.members[member].name.as_ref().filter(|_| member != own);
        let mut strays = Vec::new();
        for (position, old) in before.pools.iter().enumerate() {
            let is_fine = after.pools.get(position).is_some_and(|new| {
                old.is_like(new)
                    || (self.targets[member].contains(&position) && self.change.may_lead(old, new))
            });
            if !is_fine || has_new_faults || after.pools.len() != before.pools.len() {
                let of = cluster.map(|name| format!(" of {}", quote(name))).unwrap_or_default();
                strays.push(format!("{}{of}", old.title()));
            }
        }
        strays
    }
}

fn refusal(step: &Step, pool: &Pool, nearest: Option<(Miss, Candidate)>) -> Finding {
    let what = format!("no edit would {} for {}", step.words(), pool.title());
    let plain =
        Finding::new(Rule::UnsafeEdit, &pool.span, format!("{what}, and change nothing else"));
    match nearest {
        Some((Miss::Refused(mut refusals), _)) => {
            let mut first = refusals.swap_remove(0);
            for help in refusals.iter().flat_map(Finding::help) {
                first = first.with_help(help);
            }
            first.with_related(&pool.span, format!("for {}", pool.title()))
        }
        Some((Miss::Shared(others), edits)) => {
            let by_hand = edits[0].refusal("");
            let message = format!("{what} alone: this is written for {} too", list(others));
            let finding = Finding::new(Rule::UnsafeEdit, &by_hand.span, message);
            let finding = by_hand.help().iter().fold(finding, Finding::with_help);
            finding.with_help(
                "give the pool a value of its own there, or name all of these with --onto and --cluster",
            )
        }
        Some((Miss::Faulty(fault), _)) if is_about_the_taint(&fault) => {
            Finding { message: format!("{what}: {}", fault.message), ..plain }
        }
        // A guess that led nowhere is no advice.
        Some(_) if step.old.is_none() && matches!(pool.definition.home, TaintHome::Unknown) => {
            plain.with_help(step.advice(pool))
        }
        Some((_, edits)) => {
            let first = edits[0].refusal("");
            let finding = Finding { span: first.span, ..plain }
                .with_related(&pool.span, format!("for {}", pool.title()));
            edits.iter().flat_map(|edit| edit.refusal("").help).fold(finding, Finding::with_help)
        }
        None => plain.with_help(step.advice(pool)),
    }
}

/// As opposed to a fault of one way to write it.
fn is_about_the_taint(fault: &Finding) -> bool {
    matches!(fault.rule, Rule::ProviderLimit | Rule::DuplicateTaint)
}
