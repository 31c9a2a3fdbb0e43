//! The tolerations that a change of taints calls for. The case has the pools as they will be.

use super::fix::apply_in_memory;
use super::view::names_of;
use super::{Case, Group, Judged};
use crate::base::findings::wording::quoted_list;
use crate::base::findings::{FileEdit, Finding, Rule, Severity};
use crate::base::model::{Giver, Pool, Taint, Toleration, Workload};
use crate::base::source::{Located, Span};
use crate::jobs::placement::{self, Answer};
use crate::jobs::taint::TaintChange;
use crate::languages::write;

/// What a cluster's pods need.
#[derive(Default)]
pub(crate) struct Needs {
    pub edits: Vec<FileEdit>,
    pub findings: Vec<Finding>,
}

impl Case {
    pub fn pools(&self) -> &[Pool] {
        &self.pools
    }

    /// The tolerations to add, for the pools that pass `is_target`. Changes only the case in memory.
    pub fn plan_grants(mut self, change: &TaintChange, is_target: &dyn Fn(&Pool) -> bool) -> Needs {
        let mut needs = Needs::default();
        for mut group in std::mem::take(&mut self.groups) {
            for index in group.daemon_sets_last() {
                let pod = &group.workloads[index];
                let wanted_by = |pod: &Workload| self.grants(pod, change, is_target);
                let tolerations = wanted_by(pod);
                if tolerations.is_empty() {
                    continue;
                }
                match self.planner().slot(pod, &tolerations, group.related_to(pod), wanted_by) {
                    Some(slot) => {
                        let edit = self.planner().append(slot, &tolerations);
                        needs.edits.push(apply_in_memory(&mut group, index, edit));
                    }
                    None => needs.findings.push(no_setting(&group, pod)),
                }
            }
            if let TaintChange::Add(taint) = change {
                needs.findings.extend(self.account(&group, taint, is_target));
            }
        }
        needs
    }

    fn grants(
        &self,
        pod: &Workload,
        change: &TaintChange,
        is_target: &dyn Fn(&Pool) -> bool,
    ) -> Vec<Toleration> {
        let mut wanted = Vec::new();
        for pool in self.pools.iter().filter(|pool| is_target(pool) && !pod.spec.refused) {
            for taint in pool.taints().filter(|taint| change.brings(taint)) {
                let toleration = match change {
                    TaintChange::Add(_) => (self.is_newly_put_off(pod, pool, taint)
                        && self.is_meant_for(pod, pool))
                    .then(|| Toleration::of(taint)),
                    _ => self.in_place_of_the_old(pod, pool, taint, change),
                };
                wanted.extend(toleration.filter(|new| !wanted.contains(new)));
            }
        }
        wanted
    }

    /// Whether nothing but this taint is against the pod there.
    fn is_newly_put_off(&self, pod: &Workload, pool: &Pool, taint: &Taint) -> bool {
        let Some(index) = self.pools.iter().position(|own| std::ptr::eq(own, pool)) else {
            return false;
        };
        let fit = self.fit_on(pod, index);
        if taint.effect().is_hard() {
            return fit.obstacles() == 1 && fit.untolerated.iter().any(|own| own.value == *taint);
        }
        // The DaemonSet controller takes no notice of a preference.
        fit.answer() == Answer::Yes && !pod.is_daemon_set() && !pod.spec.tolerates(taint)
    }

    fn is_meant_for(&self, pod: &Workload, pool: &Pool) -> bool {
        if pod.is_daemon_set() {
            return !pod.is_for_gpu_pools || pool.is_for_gpus();
        }
        let selects_it = pod.spec.requirements().any(|each| {
            each.is_positive() && !each.is_generic() && !each.key.starts_with("topology.")
        });
        let has_no_other =
            || Judged::new(self, pod).fits.iter().all(|fit| fit.answer() != Answer::Yes);
        pod.has_the_role_of(pool) || selects_it || has_no_other()
    }

    /// For a pod that got past the old taint by a toleration that could not be renamed, or by one
    /// that the platform gave it.
    fn in_place_of_the_old(
        &self,
        pod: &Workload,
        pool: &Pool,
        taint: &Taint,
        change: &TaintChange,
    ) -> Option<Toleration> {
        let TaintChange::Rename(old, new) = change else { return None };
        let fit = placement::fit(pod, pool, self.admission);
        let is_barred = fit.untolerated.iter().any(|own| own.value == *taint);
        let is_put_off = is_barred || (!taint.effect().is_hard() && !pod.spec.tolerates(taint));
        if !fit.is_selected() || !is_put_off {
            return None;
        }
        let named = pod.spec.tolerations.iter().filter(|each| old.is_named_by(&each.value));
        let mut renamed = named.map(|each| new.put_on_toleration(&each.value));
        if let Some(own) = renamed.find(|renamed| renamed.tolerates(taint)) {
            return Some(own);
        }
        let (mut earlier, as_it_was) = (pool.clone(), old.put_on(taint));
        earlier.taints.remove(Giver::Config, |own| own == taint);
        earlier.taints.add(Giver::Config, Located::new(as_it_was, &Span::default()));
        let could_use_it = placement::fit(pod, &earlier, self.admission).answer() == Answer::Yes;
        (is_barred && could_use_it).then(|| Toleration::of(taint))
    }

    /// The pods that the new taint keeps out, and those for which the files do not tell.
    fn account(
        &self,
        group: &Group,
        taint: &Taint,
        is_target: &dyn Fn(&Pool) -> bool,
    ) -> Vec<Finding> {
        let pools: Vec<&Pool> = self.pools.iter().filter(|pool| is_target(pool)).collect();
        let (mut kept_out, mut let_in, mut unjudged) = (Vec::new(), Vec::new(), Vec::new());
        let mut findings = Vec::new();
        for pod in group.workloads.iter().filter(|_| taint.effect().is_hard()) {
            let is_in_doubt = |pool: &&Pool| {
                placement::fit(pod, pool, self.admission).answer() == Answer::Maybe
                    && !pod.spec.tolerates(taint)
            };
            let is_kept_out = pools.iter().any(|pool| self.is_newly_put_off(pod, pool, taint));
            if is_kept_out
                && self.grants(pod, &TaintChange::Add(taint.clone()), is_target).is_empty()
            {
                kept_out.push(pod);
            } else if pools.iter().any(is_in_doubt) {
                let fits = Judged::new(self, pod).fits;
                let has_no_other = fits
                    .iter()
                    .zip(&self.pools)
                    .all(|(fit, pool)| is_target(pool) || fit.answer() == Answer::No);
                if pod.spec.has_default_tolerations && has_no_other {
                    findings.push(no_known_key(group, pod, taint));
                } else {
                    unjudged.push(pod);
                }
            } else if !pod.is_daemon_set()
                && pools.iter().any(|pool| self.planner().can_use(pod, pool))
            {
                let_in.push(pod);
            }
        }
        let (there, release) =
            (quoted_list(pools.iter().map(|pool| pool.name())), group.name.as_deref());
        if !let_in.is_empty() {
            let message = format!("the taint lets {} onto {there}", names_of(&let_in, release));
            findings.push(Finding::unplaced(Rule::Advice, message));
        }
        if !kept_out.is_empty() {
            let message = format!("the taint keeps {} off {there}", names_of(&kept_out, release));
            findings.push(Finding::unplaced(Rule::KeptOut, message));
        }
        if !unjudged.is_empty() {
            let who = names_of(&unjudged, release);
            let message =
                format!("the files do not tell whether the taint keeps {who} off {there}");
            findings.push(
                Finding::unplaced(Rule::LeftByHand, message)
                    .with_help("`taintconv check` says what is unknown of each"),
            );
        }
        findings
    }
}

/// If the pod is then stranded, that has its own error.
fn no_setting(group: &Group, pod: &Workload) -> Finding {
    let message =
        format!("no setting gives {} the toleration", names_of(&[pod], group.name.as_deref()));
    let finding =
        Finding::new(Rule::LeftByHand, &pod.span, message).with_severity(Severity::Warning);
    finding.with_help(pod.no_slot.unwrap_or_default())
}

/// A list of tolerations would replace the chart's own, which are not at hand.
fn no_known_key(group: &Group, pod: &Workload, taint: &Taint) -> Finding {
    let who = names_of(&[pod], group.name.as_deref());
    let message = format!(
        "{who} has no other pool, and its chart is not known, so neither is the key for its tolerations"
    );
    let place = pod.spec.requirements().next().map_or(&pod.span, |first| &first.span);
    let lines = write::yaml(&serde_json::json!({"tolerations": [Toleration::of(taint).to_json()]}));
    Finding::new(Rule::UnsafeEdit, place, message)
        .with_help(format!("most charts take this beside the selector:\n{lines}"))
}
