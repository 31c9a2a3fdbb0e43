//! `--fix`: the edits that give a stranded pod its pool, or close a DaemonSet's gap, where the pool
//! is plain.

use super::typo::{Suspects, Typo};
use super::{Case, Group, Judged, Verdict, View, coverage};
use crate::base::exit::Exit;
use crate::base::findings::wording::quote;
use crate::base::findings::{Action, Edit, FileEdit, Finding, Rule, Severity};
use crate::base::model::{Pool, Requirement, Role, Toleration, Workload};
use crate::jobs::tolerate::{ambiguous, with_roles};

/// What `--fix` would do for one cluster.
#[derive(Clone)]
pub(crate) struct FixPlan {
    pub edits: Vec<FileEdit>,
    /// Notes on the edits, and questions about what is not plain.
    pub findings: Vec<Finding>,
    pub exit: Exit,
}

impl Case {
    /// Changes only the case in memory.
    pub fn plan_fixes(mut self, onto: &[String], is_in_a_fleet: bool) -> FixPlan {
        let mut plan = FixPlan {
            edits: Vec::new(),
            findings: Pool::unmatched(&self.pools, onto, "--onto"),
            exit: self.exit.clone(),
        };
        // A fault in the input may be the very reason why a pod seems stranded.
        let is_stopped = self.findings.iter().any(|finding| finding.rule.stops_the_job());
        if is_stopped || !plan.findings.is_empty() {
            return plan;
        }
        super::what_if::apply(&mut self);
        self.pools = with_roles(&self.pools, &[]);
        let held_back = if onto.is_empty() {
            self.hold_back_typos(is_in_a_fleet, &mut plan.findings)
        } else {
            Vec::new()
        };
        // An edit for the pool of a cluster that the files do not name may be for the wrong one.
        self.groups.retain(|group| !group.is_shared_out);
        for mut group in std::mem::take(&mut self.groups) {
            for index in group.daemon_sets_last() {
                match self.edit_for(&group, index, onto) {
                    Ok(Some(edit)) if !adds_any_of(&edit, &held_back) => {
                        plan.edits.push(apply_in_memory(&mut group, index, edit));
                    }
                    Ok(_) => {}
                    Err(question) => plan.findings.push(question),
                }
            }
        }
        plan
    }

    /// The tolerations not to write: a likely typo is not spread over several releases or files,
    /// or over a fleet.
    fn hold_back_typos(&self, is_in_a_fleet: bool, findings: &mut Vec<Finding>) -> Vec<Toleration> {
        let mut held_back = Vec::new();
        for typo in self.typos() {
            if is_in_a_fleet || typo.owners.len() > 1 {
                let message = format!(
                    "--fix would spread the likely typo in {}, so it leaves those pods alone",
                    typo.taint.value
                );
                let finding = Finding::unplaced(Rule::AmbiguousPool, message)
                    .with_help("if the taint is meant, name its pool with --onto POOL");
                findings.push(finding.with_severity(Severity::Warning));
                held_back.push(Toleration::of(&typo.taint.value));
            } else {
                let note = typo.finding().with_severity(Severity::Note);
                findings.push(note.with_help("--fix tolerates the taint as it is written"));
            }
        }
        held_back
    }

    fn typos(&self) -> Vec<Typo> {
        let mut suspects = Suspects::default();
        for group in &self.groups {
            let pods = group.judged(self);
            suspects.look_at(&View { case: self, group, pods: &pods });
        }
        suspects.into_typos()
    }

    fn edit_for(
        &self,
        group: &Group,
        index: usize,
        onto: &[String],
    ) -> Result<Option<Edit>, Finding> {
        let workload = &group.workloads[index];
        if !workload.is_daemon_set() && Judged::new(self, workload).verdict != Verdict::Stranded {
            return Ok(None);
        }
        let related = group.related_to(workload);
        let pods: Vec<Judged> = related.iter().map(|each| Judged::new(self, each)).collect();
        let view = View { case: self, group, pods: &pods };
        let wanted_by = |pod: &Workload| {
            let judged = pods.iter().find(|judged| std::ptr::eq(judged.workload, pod));
            judged.map_or(Ok(Vec::new()), |judged| wanted(&view, judged, onto))
        };
        let tolerations = wanted_by(workload)?;
        if tolerations.is_empty() {
            return Ok(None);
        }
        let slot = self
            .planner()
            .slot(workload, &tolerations, related, |pod| wanted_by(pod).unwrap_or_default());
        Ok(slot.map(|slot| self.planner().append(slot, &tolerations)))
    }
}

impl Group {
    /// The positions of its pods in the order of planning: DaemonSets follow the pods that they serve.
    pub fn daemon_sets_last(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.workloads.len()).collect();
        order.sort_by_key(|&index| self.workloads[index].is_daemon_set());
        order
    }

    /// The pods that may share a list of tolerations with one of its pods, that one included.
    pub fn related_to<'a>(&'a self, pod: &'a Workload) -> &'a [Workload] {
        if self.release.is_some() { &self.workloads } else { std::slice::from_ref(pod) }
    }
}

fn adds_any_of(edit: &Edit, tolerations: &[Toleration]) -> bool {
    let Action::Append { new, .. } = &edit.action else { return false };
    new.iter().any(|entry| tolerations.iter().any(|each| each.to_json() == entry.to_json()))
}

/// The other pods of a release may share the list, so they are planned for with the edit made.
pub(super) fn apply_in_memory(group: &mut Group, index: usize, edit: Edit) -> FileEdit {
    let Some(release) = &mut group.release else {
        return FileEdit::in_manifest(&group.workloads[index], edit);
    };
    let in_file = FileEdit::in_release(release, edit);
    release.overlay(&in_file.edit.path, in_file.edit.action.result());
    // The group may have only some of the release's pods, and those have their RuntimeClass in them.
    let edited = release.pods();
    let mut rest = edited.iter();
    for pod in group.workloads.make_mut() {
        if let Some(new) = rest.find(|new| new.id == pod.id) {
            let needs = std::mem::take(&mut pod.spec.needs);
            *pod = Workload { candidates: pod.candidates.take(), ..new.clone() };
            pod.spec.needs = needs;
        }
    }
    in_file
}

/// The tolerations that the pod should get. The error asks which pool is meant.
fn wanted(view: &View, pod: &Judged, onto: &[String]) -> Result<Vec<Toleration>, Finding> {
    let (workload, planner) = (pod.workload, view.case.planner());
    let is_stranded = pod.verdict == Verdict::Stranded;
    if pod.outgrown().is_some() && onto.is_empty() {
        return Ok(Vec::new());
    }
    let selected = view
        .open_pools()
        .filter(|(index, _)| pod.fits[*index].is_selected() && !pod.fits[*index].lacks_room());
    let selected: Vec<&Pool> = selected.map(|(_, pool)| pool).collect();
    let mut gaps: Vec<&Pool> =
        coverage::gaps(view, pod).into_iter().map(|index| &view.case.pools[index]).collect();
    let can_be_helped =
        !workload.spec.refused && !workload.slots.is_empty() && !selected.is_empty();
    if !can_be_helped || (!is_stranded && gaps.is_empty()) {
        return Ok(Vec::new());
    }

    // Such a DaemonSet belongs wherever the pods that it serves are.
    if workload.serves.is_some() && workload.is_daemon_set() {
        if !onto.is_empty() && !is_stranded {
            gaps.retain(|pool| pool.is_named(onto));
        }
        let mut served = view.pods.iter().filter(|other| other.workload.is_served_by(workload));
        // If no setting can move those, it goes where it asks to be.
        if !is_stranded || !served.all(|other| other.workload.slots.is_empty()) {
            return Ok(planner.missing(workload, &gaps));
        }
    }

    let candidates = if is_stranded { selected } else { gaps };
    let asked_for = asked_for(view, workload, &candidates, onto);
    if !asked_for.is_empty() {
        return Ok(planner.missing(workload, &asked_for));
    }

    let mut plain = those(&candidates, |pool| workload.has_the_role_of(pool));
    if plain.is_empty() && !workload.spec.requirements().all(Requirement::is_generic) {
        plain = candidates;
    }
    if plain.is_empty() {
        return Err(no_plain_pool(workload, is_stranded));
    }
    if is_stranded {
        return Ok(planner.missing(workload, planner.least(workload, &plain)?.as_slice()));
    }
    let for_the_first = planner.missing(workload, &plain[..1]);
    if plain.iter().any(|pool| planner.missing(workload, &[pool]) != for_the_first) {
        return Err(ambiguous(&plain).with_severity(Severity::Warning));
    }
    Ok(for_the_first)
}

/// The candidates that `--onto` names for this pod, or else those that taintconv.yaml expects it
/// on.
fn asked_for<'a>(
    view: &View,
    workload: &Workload,
    candidates: &[&'a Pool],
    onto: &[String],
) -> Vec<&'a Pool> {
    // `--onto gpu` must not move the hub, if the hub has a core pool to go to.
    let has_own_pool = candidates.iter().any(|pool| workload.has_the_role_of(pool));
    let could_be_meant = |pool: &Pool| {
        let is_for_anyone = pool.roles().is_empty() && workload.role != Some(Role::Core);
        !has_own_pool || workload.has_the_role_of(pool) || is_for_anyone
    };
    let named = those(candidates, |pool| pool.is_named(onto) && could_be_meant(pool));
    let mut expectations = view.case.intent.expectations.iter();
    match expectations.find(|each| each.is_about(view.group.name.as_deref(), workload)) {
        Some(expectation) if named.is_empty() => {
            those(candidates, |pool| pool.is_named(&expectation.pools))
        }
        _ => named,
    }
}

fn those<'a>(pools: &[&'a Pool], test: impl Fn(&Pool) -> bool) -> Vec<&'a Pool> {
    pools.iter().copied().filter(|pool| test(pool)).collect()
}

fn no_plain_pool(workload: &Workload, is_stranded: bool) -> Finding {
    let message = format!(
        "--fix leaves {} alone: neither a selector nor a role says which pool it is meant for",
        quote(&workload.id)
    );
    let severity = if is_stranded { Severity::Error } else { Severity::Warning };
    Finding::unplaced(Rule::AmbiguousPool, message)
        .with_help("name the pool with --onto POOL")
        .with_severity(severity)
}
