//! What all jobs over a scope share: its clusters, one budget, and the way to a report.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Scope;
use crate::base::exit::{Exit, Told};
use crate::base::findings::{Concern, Finding};
use crate::base::ignore;
use crate::base::source::{Source, Span};
use crate::intake::fleet::Roster;
use crate::intake::inventory::Inventory;
use crate::intake::member::Member;
use crate::intake::survey::Sweep;
use crate::jobs::check::Checked;
use crate::languages::read::Files;
use crate::report::{Report, RepositoryPaths};

pub(super) struct Job {
    pub members: Vec<Member>,
    /// Those that were not chosen, and bear on the verdicts.
    pub others: Vec<Member>,
    pub files: Files,
    /// What concerns no one cluster.
    pub told: Told,
    pub sweep: Option<Sweep>,
    pub exit: Exit,
    paths: RepositoryPaths,
}

impl Job {
    pub fn new(scope: Scope, files: &Files) -> Self {
        let mut files = files.with_new_budget();
        let paths = RepositoryPaths::new(&files, &scope.folder(files.system()));
        let Roster { members, others, told, sweep, exit, .. } = match scope {
            Scope::Inputs(inputs) => {
                Roster { members: vec![Member::of(inputs)], ..Roster::default() }
            }
            Scope::Fleet(fleet) => {
                files = files.within(fleet.folder());
                fleet.roster(&files)
            }
        };
        Self { members, others, files, told, sweep, exit, paths }
    }

    /// `read` has the files that each cluster opened. Of all others, the report names those that
    /// may hold what `least` stands for.
    pub fn finish(mut self, mut clusters: Vec<Checked>, read: &[Files], least: Concern) -> Report {
        let mut skipped = 0;
        for undecided in clusters.extract_if(.., |checked| checked.is_no_cluster) {
            self.told.append(undecided.told);
            skipped += undecided.skipped;
        }
        if let Some(first) = clusters.first_mut() {
            first.skipped += skipped;
        }
        let readers = || read.iter().chain([&self.files]);
        let all = readers().flat_map(Files::opened);
        let by_name: BTreeMap<String, Arc<Source>> =
            all.map(|source| (source.name.clone(), source)).collect();
        if let Some(sweep) = &self.sweep {
            let ledger = sweep.ledger(&readers().flat_map(Files::used_paths).collect());
            self.told.append(self.exit.pass(Vec::new(), ledger.unread(least)));
            self.told.ruled_out.extend(ledger.ruled_out().iter().cloned());
        }
        if let Some(refusal) = refusal(&self.files) {
            let told = Exit::default().pass(vec![refusal], Vec::new());
            return Report { paths: self.paths, ..Report::new(Vec::new(), told) };
        }
        let faults = by_name.values().flat_map(ignore::faults).collect();
        let mut report = Report { paths: self.paths, ..Report::new(clusters, self.told) };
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

/// Once the budget has run out, all else that the job found may be a mere consequence.
pub(super) fn refusal(files: &Files) -> Option<Finding> {
    let gap = files.budget().check().err()?;
    Some(Finding::from(&*gap).binding())
}

pub(super) fn unjudged(member: &Member, inventory: Inventory, told: Told) -> Checked {
    Checked {
        cluster: member.name.clone(),
        pools: inventory.pools,
        told,
        skipped: inventory.skipped,
        is_no_cluster: !member.candidates.is_empty(),
        ..Checked::default()
    }
}
