//! Moves a cluster to another platform: its pools into a new file, and its pods onto them.
//!
//! Everything follows from the files as they are. The pools give the ladders of machines and the
//! names, the pods' sizes choose a rung, and each round translates what the last has left.

mod changes;
mod devices;
mod earlier_run;
mod edits;
mod growth;
mod hardware;
mod homes;
mod ladders;
mod leftovers;
mod names;
mod options;
mod plan;
mod pools;
mod proof;
mod references;
mod remarks;
mod result;
mod route;
mod settings;
mod sites;
mod sizes;
mod tolerations;
mod translate;
mod zones;

use std::collections::HashSet;
use std::path::PathBuf;

pub use options::MigrateOptions;
pub use result::{Migration, PodMove, PodOutcome, PoolMove};

use crate::base::findings::{Finding, Rule, Severity, has_error};
use crate::base::model::Pool;
use crate::intake::inventory::Inventory;
use crate::jobs::check::Case;
use crate::jobs::edit::Drafts;
use crate::languages::read::Files;
use edits::Round;
use homes::AllHomes;
use plan::Plan;
use pools::Written;
use proof::Proof;

/// One cluster as some state of its files gives it.
pub(crate) struct Reading {
    pub case: Case,
    /// Those that it opened.
    pub files: Files,
    /// It holds only the stated room and the version of Kubernetes.
    pub figures: Inventory,
}

/// A move whose pools are settled.
pub(crate) struct Move<'a> {
    plan: Plan,
    before: &'a Reading,
    homes: AllHomes,
    /// The identities of the files that other clusters read.
    shared: HashSet<PathBuf>,
    /// The new pools.
    pub text: String,
    /// Whether their file holds them already.
    pub is_repeated: bool,
    pools: Vec<Pool>,
    findings: Vec<Finding>,
}

/// What a move comes to.
pub(crate) struct Verified {
    pub migration: Migration,
    pub findings: Vec<Finding>,
    /// With the new pools and the edited pods.
    pub case: Case,
}

impl<'a> Move<'a> {
    pub fn plan(
        before: &'a Reading,
        shared: HashSet<PathBuf>,
        options: &MigrateOptions,
    ) -> Result<Self, Vec<Finding>> {
        let case = &before.case;
        let faults = faults_that_count(case);
        if case.way_out().lets_an_error_through(&faults) {
            return Err(faults);
        }
        let sites = sites::find(case, &sites::objects(case, &before.files));
        let mut plan = Plan::new(case, &sites, options)?;
        let homes = plan.homes(case);
        let (written, causes) = plan.grow(case, &homes, &before.figures)?;
        let Written { text, pools, mut findings } = written;
        findings.extend(plan.on_machines(&causes));
        findings.extend(plan.on_lost_devices());
        findings.extend(plan.on_default_sizes());
        findings.extend(plan.on_settings(case, &homes));
        findings.extend(plan.notes_on_keys());
        Ok(Self { plan, before, homes, shared, text, is_repeated: false, pools, findings })
    }

    /// Whether the text is that of the new pools, with whatever line ends.
    pub fn is_held_by(&self, text: &str) -> bool {
        self.text.lines().eq(text.lines())
    }

    /// Takes the cluster as the drafts give it. Either adds to the drafts, or is done.
    pub fn advance(&self, now: Reading, drafts: &mut Drafts) -> Option<Verified> {
        let Reading { mut case, files, figures } = now;
        let has_the_old_pools = are_alike(case.pools(), &self.plan.old);
        let objects = sites::objects(&case, &files);
        // Where two old machines have become one, a second run would take a pod to be from both.
        let homes_now = if has_the_old_pools { self.plan.homes(&case) } else { AllHomes::new() };
        let old_blocks = references::blocks_of(case.pools());
        case.move_to(self.pools.clone(), &figures);

        let sites = sites::find(&case, &objects);
        let mut round = Round::new(drafts, &self.shared);
        round.rewrite(&self.plan, &case, &sites, &self.homes);
        if round.edits.is_empty() {
            tolerations::plan(&mut round, &case, [&self.homes, &homes_now]);
        }
        let Round { edits, mut refusals, stuck, .. } = round;
        // What the drafts refuse now gets an override, or its refusal, in the next round.
        if has_the_old_pools && (drafts.add(&edits) || !drafts.refusals(&edits).is_empty()) {
            return None;
        }

        let (plan, old, is_repeated) = (&self.plan, &self.before.case, self.is_repeated);
        let proof = Proof { plan, old, new: &case, stuck: &stuck, is_repeated };
        let (pods, mut findings) = proof.run(&self.homes);
        findings.extend((!has_the_old_pools).then(changes_the_old_pools));
        findings.extend(self.new_faults(&case));
        if !has_error(&findings) {
            // No pod depends on those edits.
            refusals.iter_mut().for_each(|refusal| refusal.severity = Severity::Warning);
            findings.extend(self.plan.leftovers(&case, &objects, &stuck));
            findings.extend(references::left(&sites, &old_blocks));
        }
        findings.extend(refusals);
        findings.extend(self.plan.zones_to_provide(&sites));
        findings.extend(self.findings.iter().cloned());
        let migration =
            Migration { pools: self.plan.pool_moves(&self.pools), pods, is_written: false };
        Some(Verified { migration, findings, case })
    }

    /// The errors in the edited files, if those have more than they had.
    fn new_faults(&self, case: &Case) -> Vec<Finding> {
        let errors = |case: &Case| {
            Vec::from_iter(case.input_faults().iter().filter(|fault| fault.is_error()).cloned())
        };
        let mut after = errors(case);
        if after.len() <= errors(&self.before.case).len() {
            after.clear();
        }
        let help = "this is about the files as the move would leave them";
        after.into_iter().map(|fault| fault.with_help(help).binding()).collect()
    }
}

/// Those that leave the pools or the pods incomplete. A fault in one pod strands just that one.
fn faults_that_count(case: &Case) -> Vec<Finding> {
    let counts = |fault: &Finding| {
        let is_of_a_pool = fault.pool.is_some() && fault.rule != Rule::ProviderLimit;
        fault.is_error()
            && (fault.rule.stops_the_job() || fault.rule == Rule::Evaluation || is_of_a_pool)
    };
    let all = case.input_faults().iter().cloned().map(Finding::for_reading);
    let mut faults: Vec<Finding> = all.filter(counts).collect();
    let pools = case.pools();
    if faults.is_empty() && (pools.is_empty() || pools.iter().any(Pool::is_bare)) {
        let message = "`migrate` needs the cluster's whole pools, and the input gives none or only their taints";
        faults.push(Finding::unplaced(Rule::NothingFound, message).binding());
    }
    faults
}

fn are_alike(one: &[Pool], other: &[Pool]) -> bool {
    let is_alike = |(one, other): (&Pool, &Pool)| {
        (&one.name, &one.machines.types, &one.machines.gpu.model)
            == (&other.name, &other.machines.types, &other.machines.gpu.model)
            && one.labels().eq(other.labels())
            && one.taints().eq(other.taints())
    };
    one.len() == other.len() && one.iter().zip(other).all(is_alike)
}

fn changes_the_old_pools() -> Finding {
    let message = "a value that a pod selects by also makes one of the old pools, so editing it would change that pool";
    let finding = Finding::unplaced(Rule::NotCarried, message)
        .with_help("give the pod's selector a value of its own");
    finding.binding()
}
