//! Values for a chart: each pod gets a pool of its role, and no more.

use super::options::TolerationOptions;
use super::pin_guard::PinGuard;
use super::plan::Planner;
use super::{pin, report};
use crate::base::findings::{Action, Edit, Finding, Rule, Severity};
use crate::base::model::{Pool, Role, Toleration, Workload};
use crate::base::source::{Span, Value, ValuePath};
use crate::helm::{Chart, Release};
use crate::intake::inventory::Inventory;
use crate::jobs::placement::Admission;
use crate::languages::write::Generated;

pub(super) const DASK: &[Role] = &[Role::DaskScheduler, Role::DaskWorker];

/// `chart` is the one that was asked for, which may be a part of the release.
pub(super) fn values(
    inventory: &Inventory,
    chart: Option<Chart>,
    release: &Release,
    mut pools: Vec<Pool>,
    options: &TolerationOptions,
    findings: &mut Vec<Finding>,
) -> (Generated, Vec<Edit>) {
    let mut release = release.clone();
    if let Some(only) = chart.filter(|chart| chart.facts().subcharts.is_empty()) {
        release.keep_only(only);
    }
    let pods = release.pods();
    findings.extend(report::doubts(&pods));
    let served: Vec<Role> = Role::ALL
        .into_iter()
        .filter(|role| pods.iter().any(|pod| pod.role == Some(*role)))
        .collect();
    if release.parts.iter().all(|part| part.chart.has_no_roles()) {
        give_supporting_pods_a_pool(&mut pools, &options.onto);
    } else {
        findings.extend(report::roles(&pools));
        // The notebook of the dask chart is not what a pool is opened for.
        let is_a_hub = release.parts.iter().any(|part| !part.chart.is_supporting());
        let main = if is_a_hub && served.contains(&Role::User) { &[Role::User] } else { DASK };
        findings.extend(adopt_named_pools(&mut pools, &served, main, &options.onto));
    }

    let planner = Planner { pools: &pools, admission: Admission::default() };
    let mut edits = Vec::new();
    match open_pools(&mut release, &planner, &options.onto, &mut edits, findings) {
        Ok(()) => {
            if options.pin {
                let guard = PinGuard::new(inventory, &planner);
                pin_pods(&mut release, &guard, &options.onto, &mut edits, findings);
            }
            let mut outcome = report::outcome(&release.pods(), &planner, edits.is_empty());
            // A supporting chart is not meant to open every pool.
            outcome.retain(|finding| {
                finding.rule != Rule::NoRole
                    || release.parts.iter().any(|part| !part.chart.has_no_roles())
            });
            findings.extend(outcome);
        }
        Err(tie) => findings.push(tie),
    }
    (changed_values(&release, &edits, findings), edits)
}

/// The values to give Helm after the user's own. `release` has the edits in it.
pub(crate) fn changed_values(
    release: &Release,
    edits: &[Edit],
    findings: &mut Vec<Finding>,
) -> Generated {
    Generated::Data(vec![without_gaps(&block(release, edits), findings)])
}

/// It is an error if the block repeats a value that the files do not give.
pub(super) fn without_gaps(block: &Value, findings: &mut Vec<Finding>) -> serde_json::Value {
    if let Some(gap) = block.first_gap() {
        let finding = Finding::from(&**gap)
            .with_help("the new list would replace this one, so it must repeat this value");
        findings.push(finding.with_severity(Severity::Error).binding());
    }
    block.to_json()
}

/// The pods of a supporting chart go with the core pods. Where no pool is for those, any will do.
fn give_supporting_pods_a_pool(pools: &mut [Pool], onto: &[String]) {
    let has_a_core_pool = pools.iter().any(|pool| pool.roles().contains_key(&Role::Core));
    for pool in pools.iter_mut().filter(|pool| pool.is_named(onto) || !has_a_core_pool) {
        pool.stated_roles = [Role::Core].into_iter().collect();
    }
}

/// A pool that `--onto` names, and that has none of the chart's roles, gets its `main` ones.
pub(super) fn adopt_named_pools(
    pools: &mut [Pool],
    served: &[Role],
    main: &[Role],
    onto: &[String],
) -> Vec<Finding> {
    let mut notes = Vec::new();
    for pool in pools.iter_mut().filter(|pool| pool.is_named(onto)) {
        let roles = pool.roles();
        if !roles.keys().any(|role| served.contains(role))
            && (roles.is_empty() || onto.contains(&pool.name))
        {
            pool.stated_roles = main.iter().copied().collect();
            notes.push(report::adopted(pool));
        }
    }
    notes
}

/// The pools of the pod's role that its selector allows: those that `--onto` names, or else all.
fn candidates<'a>(planner: &Planner<'a>, pod: &Workload, onto: &[String]) -> (Vec<&'a Pool>, bool) {
    let mut pools = planner.selected(pod);
    if pod.role.is_none() && pod.is_daemon_set() {
        if pod.is_for_gpu_pools {
            // It selects by labels that an agent adds later.
            pools = planner.pools.iter().filter(|pool| pool.is_for_gpus()).collect();
        }
        return (pools, true);
    }
    pools.retain(|pool| pod.has_the_role_of(pool));
    let any_named = pools.iter().any(|pool| pool.is_named(onto));
    pools.retain(|pool| !any_named || pool.is_named(onto));
    (pools, any_named)
}

pub(super) fn wanted(
    planner: &Planner,
    pod: &Workload,
    onto: &[String],
) -> Result<Vec<Toleration>, Finding> {
    match candidates(planner, pod, onto) {
        (named, true) => Ok(planner.missing(pod, &named)),
        (of_role, false) => Ok(planner.missing(pod, planner.least(pod, &of_role)?.as_slice())),
    }
}

fn open_pools(
    release: &mut Release,
    planner: &Planner,
    onto: &[String],
    edits: &mut Vec<Edit>,
    findings: &mut Vec<Finding>,
) -> Result<(), Finding> {
    let mut pods = release.pods();
    for index in 0..pods.len() {
        let pod = &pods[index];
        let tolerations = wanted(planner, pod, onto)?;
        if tolerations.is_empty() || !is_needed_elsewhere(pod, &pods, planner) {
            continue;
        }
        match planner.slot(pod, &tolerations, &pods, |other| {
            wanted(planner, other, onto).unwrap_or_default()
        }) {
            Some(slot) => {
                let edit = planner.append(slot, &tolerations);
                release.overlay(&edit.path, edit.action.result());
                edits.push(edit);
                // Reading the values back, and not trusting the edit, is what proves it.
                pods = release.pods();
            }
            None => findings.push(report::no_setting(pod, &tolerations)),
        }
    }
    Ok(())
}

/// A DaemonSet such as Docker's needs only the pools of the pods that it serves. Where no value can
/// move those, opening a further pool to it would be of no use.
fn is_needed_elsewhere(pod: &Workload, all: &[Workload], planner: &Planner) -> bool {
    let served: Vec<&Workload> = all.iter().filter(|other| other.is_served_by(pod)).collect();
    if served.is_empty() || served.iter().any(|other| !other.slots.is_empty()) {
        return true;
    }
    let is_missed = |pool: &Pool| {
        served.iter().any(|other| planner.can_use(other, pool)) && !planner.can_use(pod, pool)
    };
    planner.selected(pod).into_iter().any(is_missed)
}

fn pin_pods(
    release: &mut Release,
    guard: &PinGuard,
    onto: &[String],
    edits: &mut Vec<Edit>,
    findings: &mut Vec<Finding>,
) {
    // A profile's selector is its author's choice of pool, and a DaemonSet follows the pods that it
    // serves.
    let is_pinnable = |pod: &Workload| !pod.is_daemon_set() && !pod.id.is_variant();
    for pod in release.pods().iter().filter(|pod| is_pinnable(pod)) {
        for (path, json) in pin_of(guard, pod, onto, findings) {
            let value = Value::from_json(&json, &Span::default());
            if let Some(other) = stranded_by(&path, &value, release, guard) {
                findings.push(pin::shared_with(pod, &other));
                continue;
            }
            if release.values.as_ref().and_then(|values| path.find(values)).map(Value::to_json)
                != Some(json)
            {
                release.overlay(&path, value.clone());
                edits.push(Edit { path, action: Action::Set(value) });
            }
        }
    }
}

/// A pod whose own selector is merged with this one, and would then have no pool.
fn stranded_by(
    path: &ValuePath,
    value: &Value,
    release: &Release,
    guard: &PinGuard,
) -> Option<Workload> {
    let mut pinned = release.clone();
    pinned.overlay(path, value.clone());
    let (before, after) = (release.pods(), pinned.pods());
    let selects_a_pool = |pod: &Workload| !guard.planner.selected(pod).is_empty();
    let lands = |pod: &Workload| !pod.is_daemon_set() && !guard.homes(pod).is_empty();
    let is_stranded = |(old, new): &(&Workload, &Workload)| {
        (selects_a_pool(old) && !selects_a_pool(new)) || (lands(old) && !lands(new))
    };
    before.iter().zip(&after).find(is_stranded).map(|(old, _)| old.clone())
}

/// The settings that keep the pod on those of its pools that it can use.
pub(super) fn pin_of(
    guard: &PinGuard,
    pod: &Workload,
    onto: &[String],
    findings: &mut Vec<Finding>,
) -> Vec<(ValuePath, serde_json::Value)> {
    let planner = guard.planner;
    let mut own = candidates(planner, pod, onto).0;
    own.retain(|pool| planner.can_use(pod, pool));
    if own.is_empty() {
        return Vec::new();
    }
    if let Some(refusal) = guard.refusal(pod, &own) {
        findings.push(refusal);
        return Vec::new();
    }
    let usable: Vec<Pool> =
        planner.pools.iter().filter(|pool| planner.can_use(pod, pool)).cloned().collect();
    let changes = pin::find(&own, &usable).and_then(|pin| pin.changes(pod));
    changes.map_err(|finding| findings.push(finding)).unwrap_or_default()
}

/// Helm replaces a list whole, so a change inside one, as in a profile, brings the whole list
/// along.
fn block(release: &Release, edits: &[Edit]) -> Value {
    let mut block = Value::object::<&str>([], &Span::default());
    for edit in edits {
        let keys = edit.path.outermost_list();
        if let Some(value) = release.values.as_ref().and_then(|values| keys.find(values)) {
            block = keys.set(&block, value.clone());
        }
    }
    block
}
