//! The changes that must not be made.

use std::collections::BTreeSet;

use super::Run;
use super::pools::ClusterPools;
use crate::base::exit::Exit;
use crate::base::findings::wording::{closest, quote, quoted_list};
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::model::{Cluster, Pool, Record, Taint, Trait};
use crate::formats::platform;
use crate::jobs::check::Shift;
use crate::jobs::taint::{TaintChange, TaintPattern};
use crate::languages::terraform::{Given, is_module_file};
use crate::report::Report;
use crate::workspace::Scope;

/// Pools may be edited with no pod in sight, and DNS has a test of its own here.
pub(super) fn is_beside_the_point(finding: &Finding) -> bool {
    matches!(finding.rule, Rule::NothingFound | Rule::NoUntaintedPool)
}

impl Run<'_> {
    pub(super) fn target_pools<'a>(
        &'a self,
        readings: &'a [ClusterPools],
    ) -> impl Iterator<Item = &'a Pool> {
        let lists = self.targets.iter().zip(readings);
        lists
            .flat_map(|(targets, reading)| targets.iter().map(|&position| &reading.pools[position]))
    }

    /// What is wrong with the input or with the request.
    pub(super) fn faults_before(&self, before: &Report, readings: &[ClusterPools]) -> Vec<Finding> {
        let has_pools = before.pools().next().is_some();
        let stops = |fault: &&Finding| {
            fault.is_error()
                && fault.rule.stops_the_job()
                && !(has_pools && is_beside_the_point(fault))
        };
        let mut faults: Vec<Finding> = before.findings().iter().filter(stops).cloned().collect();
        if faults.is_empty() {
            let pools: Vec<Pool> = before.pools().cloned().collect();
            faults = Pool::unmatched(&pools, self.onto, "--onto");
        }
        if !faults.is_empty() {
            return faults;
        }
        match self.change {
            TaintChange::Add(taint) => self.faults_of_adding(taint, readings),
            TaintChange::Rename(old, new) if new.effect.is_some() && new.effect != old.effect => {
                let finding = Finding::unplaced(
                    Rule::UnsafeEdit,
                    "a taint keeps its effect when it is renamed",
                );
                vec![finding.with_help(
                    "leave the effect out, or add the new taint and then remove the old",
                )]
            }
            TaintChange::Rename(old, _) | TaintChange::Remove(old) => {
                self.lack_of(old, readings).into_iter().collect()
            }
        }
    }

    fn faults_of_adding(&self, taint: &Taint, readings: &[ClusterPools]) -> Vec<Finding> {
        if self.onto.is_empty() {
            let finding = Finding::unplaced(Rule::AmbiguousPool, "a new taint needs a pool");
            return vec![finding.with_help("name it with --onto POOL")];
        }
        let has_a_target = |(_, targets): &(_, &Vec<usize>)| !targets.is_empty();
        let members = self.members.iter().zip(&self.targets).filter(has_a_target);
        let clusters: BTreeSet<&String> = members.flat_map(|(member, _)| &member.name).collect();
        let is_unchosen =
            matches!(&self.editor.scope, Scope::Fleet(fleet) if !fleet.chooses_clusters());
        if clusters.len() > 1 && is_unchosen {
            let message =
                format!("--onto names pools of several clusters: {}", quoted_list(clusters));
            let finding = Finding::unplaced(Rule::SeveralClusters, message);
            return vec![
                finding.with_help("choose with --cluster NAME, or all with --cluster '*'"),
            ];
        }
        let mut faults = Vec::new();
        for pool in self.target_pools(readings) {
            if pool.record == Record::BuiltIn {
                let message =
                    format!("the platform defines {}, so no file can taint it", pool.title());
                faults.push(Finding::new(Rule::ProviderLimit, &pool.span, message));
            }
            if let Some(rival) = pool
                .taints
                .written()
                .find(|own| own.value.collides_with(taint) && own.value != *taint)
            {
                let message = format!(
                    "{} has the taint {}, and a key can have each effect only once",
                    pool.title(),
                    rival.value
                );
                let help = format!(
                    "to change its value: taintconv taint rename {0} {0}={1}",
                    taint.key(),
                    taint.value()
                );
                faults
                    .push(Finding::new(Rule::DuplicateTaint, &rival.span, message).with_help(help));
            }
        }
        faults
    }

    /// No error if no pool has the taint, since an earlier run may have got that far.
    fn lack_of(&self, old: &TaintPattern, readings: &[ClusterPools]) -> Option<Finding> {
        let taints = || self.target_pools(readings).flat_map(Pool::taints);
        if taints().any(|taint| old.matches(taint) || self.change.brings(taint)) {
            return None;
        }
        // With no new taint in sight, renaming tolerations would strand their pods.
        let is_renaming = matches!(self.change, TaintChange::Rename(..));
        let severity = if is_renaming { Severity::Error } else { Severity::Warning };
        if let Some(given) = self.given_by_the_platform(readings) {
            return is_renaming.then(|| given.with_severity(severity));
        }
        let help = match closest(&old.key, taints().map(Taint::key)) {
            Some(close) if close != old.key => format!("did you mean {}?", quote(close)),
            _ => "`taintconv pools` lists the taints".to_owned(),
        };
        let whose = if self.onto.is_empty() { "no pool" } else { "no such pool" };
        let finding =
            Finding::unplaced(Rule::NothingFound, format!("{whose} has the taint {}", quote(old)));
        Some(finding.with_help(help).with_severity(severity))
    }

    /// Other files of variables, which this run does not see, may make other clusters of the same code.
    fn code_for_other_variables(&self) -> Option<Finding> {
        let Scope::Inputs(inputs) = &self.editor.scope else { return None };
        let has_a_file = inputs.variables.given.iter().any(|given| matches!(given, Given::File(_)));
        let code = self.editor.drafts.files().find(|file| has_a_file && is_module_file(file))?;
        let name = code.file_name()?.to_string_lossy();
        let message =
            format!("the edit to {} holds whichever file of variables is used", quote(name));
        let finding = Finding::unplaced(Rule::LeftByHand, message);
        Some(finding.with_help("with --repo and --cluster, the other clusters are looked at too"))
    }

    fn given_by_the_platform(&self, readings: &[ClusterPools]) -> Option<Finding> {
        let old = self.change.old()?;
        let is_given_it = |pool: &&Pool| pool.implied_taints().any(|taint| old.matches(taint));
        let pool = self.target_pools(readings).find(is_given_it)?;
        let message = format!(
            "the platform gives {} the taint {} by itself, so it stays",
            pool.title(),
            quote(old)
        );
        Some(Finding::new(Rule::LeftByHand, &pool.span, message))
    }

    pub(super) fn faults_of_pools(
        &self,
        old: &[ClusterPools],
        new: &[ClusterPools],
    ) -> Vec<Finding> {
        let mut faults = Vec::from_iter(self.given_by_the_platform(new));
        faults.extend(self.code_for_other_variables());
        for ((member, old), new) in self.members.iter().zip(old).zip(new) {
            let exit = Exit {
                ignores: member.ignores.clone(),
                cluster: member.name.clone().map(Into::into),
                ..Exit::default()
            };
            faults.extend(
                exit.pass(no_pool_for_dns(old, new).into_iter().collect(), Vec::new()).findings,
            );
        }
        faults
    }

    /// No pod may lose a pool, but to a new taint. Nothing at all may change in the clusters that
    /// the run leaves out.
    pub(super) fn faults_of_pods(&self) -> Vec<Finding> {
        let (before, after) = match (self.editor.before(), self.editor.after()) {
            (Ok(before), Ok(after)) => (before, after),
            (Err(refusal), _) | (_, Err(refusal)) => return vec![Finding::from(&*refusal)],
        };
        let mut faults = Vec::new();
        for (member, (before, after)) in before.iter().zip(&after).enumerate() {
            let (is_chosen, name) = (self.is_chosen[member], &self.members[member].name);
            let may_lose = |pool: usize| {
                matches!(self.change, TaintChange::Add(_)) && self.targets[member].contains(&pool)
            };
            let shifts = after.shifts_since(before).into_iter();
            let mut wrong = shifts
                .filter(|each| if each.is_a_gain { !is_chosen } else { !may_lose(each.pool) });
            if let Some(first) = wrong.next() {
                let fault = self.wrong_shift(&first, &after.pools[first.pool]);
                faults.push(Finding { cluster: name.clone().map(Into::into), ..fault });
            }
            faults.extend(after.new_errors_since(before).cloned());
        }
        faults
    }

    fn wrong_shift(&self, wrong: &Shift, pool: &Pool) -> Finding {
        let (pod, verb) = (quote(&wrong.pod.id), if wrong.is_a_gain { "gain" } else { "lose" });
        let effect = format!("to {} would have {pod} {verb} {}", self.change, pool.title());
        match wrong.pod.spec.tolerations_doubt.as_ref().filter(|_| !wrong.is_a_gain) {
            Some(gap) => {
                let message = format!("{effect}, unless this changes too: {}", gap.message);
                Finding::new(Rule::UnsafeEdit, &gap.span, message)
            }
            None => Finding::new(Rule::UnsafeEdit, &wrong.pod.span, effect).with_help(
                "give the pod tolerations of its own, in a file that no other cluster reads",
            ),
        }
    }
}

/// An error, unless the input may be just a part of a cluster.
fn no_pool_for_dns(old: &ClusterPools, new: &ClusterPools) -> Option<Finding> {
    let last = old.pools.iter().position(platform::has_room_for_dns)?;
    let is_provided_for = !new.clusters.iter().all(Cluster::needs_a_pool_for_dns);
    if is_provided_for || new.pools.iter().any(platform::has_room_for_dns) {
        return None;
    }
    let pool = &old.pools[last];
    let only_adds = |pool: &Pool| pool.joins.is_some() || pool.is(Trait::Karpenter);
    let may_be_a_part =
        new.clusters.is_empty() && (new.pools.len() == 1 || new.pools.iter().all(only_adds));
    let message = format!("{} is the last that the cluster's DNS pods can run on", pool.title());
    let finding = Finding::new(Rule::NoUntaintedPool, &pool.span, message)
        .with_help("leave one pool untainted, or taint it only with CriticalAddonsOnly")
        .with_help("if DNS runs on a pool that is not among the inputs, ignore this rule here");
    Some(finding.with_severity(if may_be_a_part { Severity::Warning } else { Severity::Error }))
}
