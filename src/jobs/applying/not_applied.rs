//! `not-applied`: the files change, and the nodes keep the taints that they have.

use super::Side;
use super::outcome::Inaction;
use crate::base::findings::wording::{list, quoted_list};
use crate::base::findings::{Finding, Rule};
use crate::base::model::Pool;
use crate::jobs::check::{Checked, Placement};
use crate::jobs::placement::{self, Answer};

/// A pool whose change will not reach its nodes.
pub(super) struct Stuck<'a> {
    old: &'a Pool,
    new: Side<'a>,
    why: Inaction,
    /// Today's pool, with the taints of the base.
    real: Pool,
}

impl<'a> Stuck<'a> {
    pub fn new(old: &'a Pool, new: Side<'a>, why: Inaction) -> Self {
        Self { old, new, why, real: Pool { taints: old.taints.clone(), ..new.pool().clone() } }
    }

    fn keeps_off(&self, pod: &Placement) -> bool {
        let admission = self.new.cluster.grounds.admission;
        pod.answers[self.new.index] == Answer::Yes
            && placement::fit(&pod.workload, &self.real, admission).answer() != Answer::Yes
    }

    fn finding(&self, dependents: &[&str]) -> Finding {
        let pool = self.new.pool();
        let kept: Vec<_> =
            self.old.taints().filter(|it| pool.taints().all(|new| new != *it)).collect();
        let missed: Vec<_> =
            pool.taints().filter(|it| self.old.taints().all(|old| old != *it)).collect();
        let nodes = match (kept.is_empty(), missed.is_empty()) {
            (false, true) => format!("keep {}", list(kept)),
            (true, false) => format!("do not get {}", list(missed)),
            (false, false) => format!("keep {} and do not get {}", list(kept), list(missed)),
            (true, true) => "keep their taints".to_owned(),
        };
        let mut message = format!("the nodes of {} {nodes}: {}", pool.title(), self.why.reason());
        if !dependents.is_empty() {
            message += &format!(". That keeps {} off the pool", quoted_list(dependents));
        }
        let mut finding = Finding::new(Rule::NotApplied, &pool.span, message);
        if let Some(entry) = &pool.applier.ignores_taints {
            finding = finding.with_related(entry, "ignored here");
        } else if let Some(provider) = &pool.applier.provider {
            finding = finding.with_related(&provider.span, "the provider's version");
        }
        Finding { is_verdict: !dependents.is_empty(), ..finding.with_help(self.why.remedy()) }
    }
}

/// `stuck` are all such pools of the cluster, since a pod may count on several.
pub(super) fn findings(before: &Checked, cluster: &Checked, stuck: &[Stuck]) -> Vec<Finding> {
    let has_another_pool = |pod: &Placement| {
        let mut open = (0..cluster.pools.len()).filter(|&index| pod.answers[index] == Answer::Yes);
        open.any(|index| !stuck.iter().any(|pool| pool.new.index == index && pool.keeps_off(pod)))
    };
    let mut findings = Vec::new();
    for pool in stuck {
        let kept_off = cluster.placements.iter().filter(|pod| pool.keeps_off(pod));
        let dependents =
            kept_off.filter(|pod| pod.workload.is_daemon_set() || !has_another_pool(pod));
        findings.push(pool.finding(&dependents.map(Placement::name).collect::<Vec<_>>()));
    }
    // Only the base knows that a taint which is gone was a secret.
    before.told.secrets.hide(&mut findings);
    let mut told = cluster.grounds.exit.pass(findings, Vec::new());
    told.findings.retain(|finding| finding.rule == Rule::NotApplied);
    told.findings
}
