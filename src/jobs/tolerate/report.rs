//! What `tolerations` says beside its result: what it assumed, and what stays closed.

use super::plan::Planner;
use crate::base::findings::wording::{list, quote, quoted_list};
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::model::{Pool, Role, Toleration, Workload};
use crate::languages::write::shell_word;

pub(crate) fn roles(pools: &[Pool]) -> Vec<Finding> {
    let mut groups: indexmap::IndexMap<(Role, String), Vec<&str>> = indexmap::IndexMap::new();
    for pool in pools.iter().filter(|pool| pool.stated_roles.is_empty()) {
        pool.roles().into_iter().for_each(|role| groups.entry(role).or_default().push(&pool.name));
    }
    let note = |((role, evidence), names): ((Role, String), Vec<&str>)| {
        Finding::unplaced(
            Rule::Assumed,
            format!("the role of {} is {role}, {evidence}", quoted_list(names)),
        )
    };
    groups.into_iter().map(note).collect()
}

/// What may change the pods' tolerations, and so make the result too little or too much.
pub(crate) fn doubts(pods: &[Workload]) -> Vec<Finding> {
    let gaps = pods.iter().filter_map(|pod| pod.spec.tolerations_doubt.as_ref());
    gaps.map(|gap| Finding::from(&**gap)).collect()
}

pub(super) fn adopted(pool: &Pool) -> Finding {
    let message = format!("--onto opens {} to the role {}", pool.title(), list(&pool.stated_roles));
    Finding::unplaced(Rule::Assumed, message)
        .with_help(format!("choose another with --role {}=ROLE", shell_word(&pool.name)))
}

pub(super) fn no_setting(pod: &Workload, tolerations: &[Toleration]) -> Finding {
    let message =
        format!("{} cannot be given a toleration for {}", quote(&pod.id), list(tolerations));
    Finding::new(Rule::Unschedulable, &pod.span, message)
        .with_help(pod.no_slot.unwrap_or_default())
        .with_severity(Severity::Warning)
}

pub(super) fn closed(pool: &Pool, suggest_profile: bool) -> Finding {
    let name = shell_word(&pool.name);
    let finding = Finding::unplaced(
        Rule::ClosedPool,
        format!("{} stays closed; --onto {name} opens it", pool.title()),
    );
    if suggest_profile && pool.is_for_gpus() {
        finding.with_help(format!(
            "that would open its GPUs to every user; a profile is better: --for kubespawner --onto {name}"
        ))
    } else {
        finding
    }
}

/// Judges the pods as they are with the new values.
pub(super) fn outcome(pods: &[Workload], planner: &Planner, unchanged: bool) -> Vec<Finding> {
    let mut findings = Vec::new();
    let has_users = pods.iter().any(|pod| pod.role == Some(Role::User));
    for pool in planner
        .pools
        .iter()
        .filter(|pool| pool.taints.lasting().any(|taint| taint.value.effect().is_hard()))
    {
        if pods.iter().any(|pod| planner.can_use(pod, pool)) {
            continue;
        }
        findings.push(if pool.roles().is_empty() {
            no_role(pool)
        } else {
            closed(pool, has_users)
        });
    }
    let is_homeless = |pod: &&Workload| {
        !pod.slots.is_empty() && !planner.pools.iter().any(|pool| planner.can_use(pod, pool))
    };
    for role in Role::ALL {
        let names: Vec<_> = pods
            .iter()
            .filter(is_homeless)
            .filter(|pod| pod.role == Some(role))
            .map(|pod| &pod.id)
            .collect();
        if !names.is_empty() {
            let message = format!("none of these pools takes {}", quoted_list(names));
            let help = format!(
                "if the cluster has no other pool for them, give one the role: --role POOL={role}"
            );
            findings.push(
                Finding::unplaced(Rule::Unschedulable, message)
                    .with_help(help)
                    .with_severity(Severity::Note),
            );
        }
    }
    if unchanged && !findings.iter().any(|finding| finding.rule == Rule::NoRole) {
        findings.push(Finding::unplaced(
            Rule::Advice,
            "the chart's defaults and the given values already suffice; there is nothing to add",
        ));
    }
    findings
}

pub(crate) fn no_role(pool: &Pool) -> Finding {
    let flag = if pool.is_bare() {
        "--role ROLE".to_owned()
    } else {
        format!("--role {}=ROLE", shell_word(&pool.name))
    };
    let finding = Finding::new(
        Rule::NoRole,
        &pool.span,
        format!("{} is tainted and has no role, so it stays closed", pool.title()),
    )
    .with_help(format!(
        "pass {flag} (core, user, dask-scheduler or dask-worker), or --onto {}",
        shell_word(&pool.name)
    ))
    .with_help("or label the pool with hub.jupyter.org/node-purpose or k8s.dask.org/node-purpose");
    finding.with_help(if pool.is_for_gpus() {
        "for GPUs, a profile is better: --for kubespawner"
    } else {
        ""
    })
}
