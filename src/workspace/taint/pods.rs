//! The second half of a change of taints: the tolerations.

use indexmap::{IndexMap, IndexSet};

use super::Run;
use super::pools::ClusterPools;
use crate::base::findings::wording::{count, list, quote};
use crate::base::findings::{Concern, FileEdit, Finding, Rule, Severity, Unread, has_error};
use crate::base::model::Pool;
use crate::jobs::check::{Case, Kept, Outdated, Snapshot};
use crate::jobs::taint::{self, TaintChange};
use crate::report::Report;

/// An edit of a shared list may call for another in a release that also reads it.
const MOST_ROUNDS: usize = 8;
const MOST_LEFTOVERS: usize = 10;

impl Run<'_> {
    pub(super) fn draft_tolerations(&mut self, before: &Report) -> Vec<Finding> {
        let mut findings = Vec::new();
        if self.change.old().is_some() {
            let (edits, notes) = self.outdated(before);
            findings = notes;
            findings.extend((!edits.is_empty()).then(|| self.order_of_work()));
            if self.editor.drafts.add(&edits) {
                let in_vain = self.outdated(before).0;
                self.editor.drafts.withdraw_in_vain(&in_vain);
            }
            findings.extend(self.editor.drafts.refusals(&edits));
        }
        if has_error(&findings) {
            return findings;
        }
        for round in 1.. {
            let (mut edits, remarks) = self.grants();
            if round > MOST_ROUNDS || !self.editor.add_where_best(&mut edits) {
                if self.editor.drafts.refusals(&edits).is_empty() {
                    self.editor.drafts.withdraw_in_vain(&edits);
                }
                findings.extend(self.editor.drafts.refusals(&edits).into_iter().chain(remarks));
                break;
            }
        }
        findings
    }

    fn order_of_work(&self) -> Finding {
        let message = "the edited pods no longer tolerate the old taint, so deploy them only once no node has it";
        let finding = Finding::unplaced(Rule::Advice, message);
        match self.change {
            TaintChange::Rename(..) => finding.with_help(
                "until then new pods cannot land on the changed pools; for no such gap, `taint add` the new key, deploy and apply, and then `taint remove` the old",
            ),
            _ => finding,
        }
    }

    /// A patch such as `path: /spec/tolerations/1/value` would then hit another one.
    fn patches_by_position(&self) -> bool {
        let has_a_number = |text: &str| {
            let mut rests = text.split("olerations").skip(1);
            rests.any(|rest| {
                rest.strip_prefix(['/', '.'])
                    .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
            })
        };
        let mut files =
            self.editor.before().into_iter().flatten().flat_map(|cluster| &cluster.files);
        matches!(self.change, TaintChange::Remove(_)) && files.any(|file| has_a_number(&file.text))
    }

    /// The tolerations that pods still lack, with the drafts so far.
    fn grants(&self) -> (Vec<FileEdit>, Vec<Finding>) {
        let (mut edits, mut remarks) = (Vec::new(), Vec::new());
        for case in self.editor.chosen_cases() {
            let cluster = case.name().map(|name| name.to_owned().into());
            let needs = case.plan_grants(self.change, &|pool| self.is_target(pool));
            edits.extend(needs.edits);
            remarks.extend(
                needs.findings.into_iter().map(|own| Finding { cluster: cluster.clone(), ..own }),
            );
        }
        (edits, remarks)
    }

    /// The edits for the old taint's tolerations that no cluster has a use for, and notes on those
    /// that are kept.
    fn outdated(&self, before: &Report) -> (Vec<FileEdit>, Vec<Finding>) {
        let cases = self.editor.cases_of(&Vec::from_iter(&self.members));
        let is_patched = self.patches_by_position();
        let mut by_place: IndexMap<_, Vec<(Outdated, bool)>> = IndexMap::new();
        for (case, is_chosen) in cases.iter().zip(&self.is_chosen) {
            for mut outdated in case.outdated_tolerations(self.change) {
                let toleration = &outdated.toleration.value;
                if outdated.may_be_elsewhere {
                    let mut clusters = cases.iter().filter(|other| !other.pools().is_empty());
                    let there = clusters.find_map(|other| other.reason_to_keep(toleration));
                    outdated.kept = outdated.kept.or(there);
                }
                let mut strays = before.told.open_unread().filter(|place| place.cluster.is_none());
                if strays.any(|place| place.may_taint_with(&toleration.key)) {
                    outdated.kept.get_or_insert(Kept::ForAnUnreadPool);
                }
                outdated.kept = outdated.kept.or(is_patched.then_some(Kept::ForAPatch));
                let place = &outdated.toleration.span;
                let file = place.source().map(|file| self.editor.drafts.identity(file));
                by_place
                    .entry((file, place.sort_key().1))
                    .or_default()
                    .push((outdated, *is_chosen));
            }
        }
        let (mut edits, mut notes) = (Vec::new(), Vec::new());
        for users in by_place.values().filter(|users| users.iter().any(|(_, is_chosen)| *is_chosen))
        {
            let first = &users[0].0;
            let reason = match users.iter().filter_map(|(each, _)| each.kept).min() {
                None => {
                    edits.extend(first.edits(self.change));
                    continue;
                }
                Some(Kept::InUse | Kept::OfAChart) => continue,
                Some(Kept::ForAnUnknownTaint) => {
                    "a taint that the files do not give may have its key"
                }
                Some(Kept::ForAPatch) => "a patch finds some toleration by its position",
                Some(Kept::ForAnUnreadPool) => "a pool that was not read may have the taint",
            };
            let message = format!("this toleration stays as it is, since {reason}");
            let finding = Finding::new(Rule::LeftByHand, &first.toleration.span, message);
            notes.push(finding.with_severity(Severity::Note));
        }
        (edits, notes)
    }

    /// What the change may bear on, and has not reached.
    pub(super) fn what_is_left(&self, before: &Report, readings: &[ClusterPools]) -> Vec<Finding> {
        let mut findings = Vec::new();
        let mut unread: Vec<&Unread> = before.told.open_unread().collect();
        let Some(old) = self.change.old() else {
            unread.retain(|place| place.concern != Concern::Pools);
            return unread_pods(&unread).into_iter().collect();
        };
        let (Ok(after), cases) = (self.editor.after(), self.editor.chosen_cases()) else {
            return findings;
        };
        let mut known: Vec<_> = cases.iter().flat_map(Case::known_places).collect();
        known.extend(
            after
                .iter()
                .flat_map(Snapshot::pods)
                .flat_map(|pod| &pod.spec.tolerations)
                .map(|each| each.span.clone()),
        );
        let mut leftovers = IndexMap::new();
        // The drafts have replaced some files, so those that were read come first.
        let files = self.of_the_chosen(&after).flat_map(|snapshot| &snapshot.files);
        let keeps_the_key =
            matches!(self.change, TaintChange::Rename(_, new) if new.key == old.key);
        if !keeps_the_key {
            for file in files.chain(unread.iter().filter_map(|place| place.span.source())) {
                leftovers
                    .entry(&file.name)
                    .or_insert_with(|| taint::mentions(&old.key, file, &known));
            }
        }
        for place in leftovers.values().flatten().take(MOST_LEFTOVERS) {
            let message = format!("this still has the key {}, and was not edited", quote(&old.key));
            findings.push(Finding::new(Rule::LeftByHand, place, message));
        }
        findings.extend(self.unsure_pools(readings, &old.key));
        findings
    }

    fn unsure_pools(&self, readings: &[ClusterPools], key: &str) -> Vec<Finding> {
        let finding = |pool: &Pool| {
            let message = format!(
                "{} may have the taint too, among those that the files do not give",
                pool.title()
            );
            Finding::new(Rule::LeftByHand, &pool.span, message)
        };
        self.target_pools(readings)
            .filter(|pool| pool.taints.may_hide_the_key(key))
            .map(finding)
            .collect()
    }
}

fn unread_pods(places: &[&Unread]) -> Option<Finding> {
    let files: IndexSet<&str> = places.iter().filter_map(|place| place.file()).collect();
    let message = format!(
        "the taint may keep out pods that were not read, at {}: {}",
        count(places.len(), "place"),
        list(files)
    );
    let finding = Finding::unplaced(Rule::LeftByHand, message);
    (!places.is_empty()).then(|| finding.with_help("`taintconv check --all` lists them"))
}
