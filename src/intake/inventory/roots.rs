//! Reads Terraform roots and Terragrunt units.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use super::load::{Chosen, Loader};
use super::terraform;
use crate::base::findings::{self, Concern, RuledOut, Unread};
use crate::base::source::Span;
use crate::intake::unread::INTEREST;
use crate::intake::unread::variables::{Neighbourhood, Surroundings};
use crate::languages::terraform::{Evaluated, Given, Root, Variables, evaluate};

impl Loader<'_> {
    /// Returns whether any of the modules is a root.
    pub fn roots(&mut self, modules: Vec<PathBuf>) -> bool {
        let roots = terraform::roots(modules, &self.files);
        let neighbourhood = Neighbourhood::new(self.searched.clone(), self.files.clone());
        for root in &roots {
            self.root(root, roots.len() > 1, &neighbourhood);
        }
        !roots.is_empty()
    }

    fn root(&mut self, folder: &Path, is_one_of_several: bool, neighbourhood: &Neighbourhood) {
        let (files, variables) = (self.files.for_new_job(), &self.inputs.variables);
        let surroundings = LazyCell::new(|| Surroundings::of(folder, neighbourhood));
        let mut evaluated = evaluate(Root::Folder(folder), variables, INTEREST, &files);
        if evaluated.variables.lacks_some
            && !evaluated.variables.is_a_units
            && surroundings.has_generated_files()
        {
            let variables = Variables { some_are_generated: true, ..variables.clone() };
            evaluated = evaluate(Root::Folder(folder), &variables, INTEREST, &files);
        }
        evaluated.consulted.iter().for_each(|name| files.mark_as_only_consulted(name));
        self.files.add_opened_by(&files);
        if is_one_of_several {
            // `--var` may be meant for another of the roots.
            evaluated.findings.retain(|finding| finding.span.source().is_some());
        }
        let used = std::mem::take(&mut evaluated.variables);
        let reason = "the variable is given another value";
        self.inventory.ledger.rule_out(used.replaced.iter().map(|old| RuledOut::new(old, reason)));
        let is_unfollowed = evaluated.unfollowed.is_some();
        self.terraform(evaluated);
        let mut is_about_a_cluster = is_unfollowed || used.leave_a_block_out;
        if let Some(batch) = self.batches.last_mut() {
            batch.root = Some(folder.to_owned());
            let (decoded, unread) = (&batch.decoded, batch.ledger.signs());
            is_about_a_cluster |= decoded.pools.len() + decoded.workloads.len() + unread.len() > 0;
        }
        // Whoever names a tfvars file has chosen among them, and the others are for other clusters.
        let has_chosen = variables.given.iter().any(|given| matches!(given, Given::File(_)));
        if is_about_a_cluster && !has_chosen && !used.defaulted.is_empty() {
            self.inventory.ledger.add_gaps(surroundings.unread(&used));
        }
    }

    /// Returns whether there was anything in it, good or bad.
    pub fn terraform(&mut self, evaluated: Evaluated) -> bool {
        let is_broken = findings::has_error(&evaluated.findings);
        self.inventory.findings.extend(evaluated.findings);
        if let Some(gap) = evaluated.unfollowed {
            let remedy = "pipe in the plan: terragrunt show -json PLAN | taintconv validate -";
            let unread = Unread::new(
                Concern::Pools,
                "a Terragrunt unit that cannot be followed",
                &gap.span,
                remedy,
            );
            self.inventory.ledger.add_gaps([unread.named(&gap.message)]);
        }
        self.blocks(evaluated.blocks, &Span::default(), Chosen::ByName) || is_broken
    }
}
