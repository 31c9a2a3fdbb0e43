//! A pool's taints against a pod's tolerations, including those that the cluster gives it.

use super::fit::{Admission, Assumption, Doubt, Fit};
use crate::base::model::{
    Effect, Node, Operator, Pool, Taint, Test, Toleration, Trait, UnsureTaint, Workload,
};
use crate::base::source::{Gap, Value};
use crate::formats::platform;

pub(super) fn add_to<'a>(
    fit: &mut Fit<'a>,
    workload: &'a Workload,
    pool: &'a Pool,
    node: Option<&'a Node>,
    admission: Admission,
) {
    let spec = &workload.spec;
    let own_conditions = node.into_iter().flat_map(|node| &node.conditions);
    let conditions = own_conditions
        .filter(|condition| !pool.implied_taints().any(|shared| *shared == condition.value));
    for located in pool.taints.lasting().chain(conditions) {
        let taint = &located.value;
        // With `nodeName` a pod skips the scheduler, and the kubelet minds only NoExecute.
        let is_barrier = match spec.node_name {
            Some(_) if !workload.is_daemon_set() => taint.effect() == Effect::NoExecute,
            _ => taint.effect().is_hard(),
        };
        if !is_barrier || tolerated_by_default(workload, taint) {
            continue;
        }
        if platform::is_startup(taint) && node.is_none() && !pool.is(Trait::Karpenter) {
            fit.assumptions.push(Assumption::Removal(taint.key().to_owned()));
        } else if tolerated_at_admission(workload, pool, taint, admission) {
            if !spec.tolerates(taint) {
                fit.assumptions.push(Assumption::Toleration(taint.key().to_owned()));
            }
        } else {
            let is_tolerated = spec.tolerates(taint);
            let may_turn_it = |gap: &&Gap| {
                gap.addition().is_none_or(|added| !is_tolerated && may_tolerate(added, taint))
            };
            if let Some(unknown) = spec.tolerations_doubt.as_ref().filter(may_turn_it) {
                fit.doubt.get_or_insert(Doubt::Setting(unknown));
            } else if !is_tolerated {
                fit.untolerated.push(located);
            }
        }
    }
    if !pool.taints.unsure().all(|(_, taint)| is_surely_harmless(workload, taint)) {
        fit.doubt.get_or_insert(Doubt::Taint(pool));
    }
}

/// `added` is a list of tolerations, of which any part may be unknown.
fn may_tolerate(added: &Value, taint: &Taint) -> bool {
    added.members().iter().any(|toleration| {
        let allows = |field: &str, text: &str| {
            toleration.get(field).is_none_or(|own| own.is_empty() || own.may_be(text))
        };
        let compares = toleration.get("operator").is_none_or(|own| own.as_str() == Some("Equal"));
        let has_the_value = match toleration.get("value") {
            Some(value) => value.may_be(taint.value()),
            None => taint.value().is_empty(),
        };
        allows("key", taint.key())
            && allows("effect", &taint.effect().to_string())
            && (!compares || has_the_value)
    })
}

/// What the DaemonSet controller and the DefaultTolerationSeconds plugin add.
fn tolerated_by_default(workload: &Workload, taint: &Taint) -> bool {
    let Some(condition) = taint.key().strip_prefix("node.kubernetes.io/") else { return false };
    match (condition, taint.effect()) {
        // The plugin leaves alone a pod that already has a toleration for this key, even one that
        // does not match.
        ("not-ready" | "unreachable", Effect::NoExecute) => {
            let speaks_of_it =
                |toleration: &Toleration| toleration.covers(taint.key(), Effect::NoExecute);
            workload.is_daemon_set()
                || !workload
                    .spec
                    .tolerations
                    .iter()
                    .any(|toleration| speaks_of_it(&toleration.value))
        }
        (
            "disk-pressure" | "memory-pressure" | "pid-pressure" | "unschedulable",
            Effect::NoSchedule,
        ) => workload.is_daemon_set(),
        ("network-unavailable", Effect::NoSchedule) => {
            workload.is_daemon_set() && workload.spec.host_network
        }
        _ => false,
    }
}

/// What a platform's admission adds. The DaemonSet controller picks nodes before admission sees a
/// pod.
fn tolerated_at_admission(
    workload: &Workload,
    pool: &Pool,
    taint: &Taint,
    admission: Admission,
) -> bool {
    let (spec, facts) = (&workload.spec, pool.provider.map(platform::facts));
    if taint.effect() != Effect::NoSchedule {
        return false;
    }
    let mut rules = facts.into_iter().flat_map(|facts| &facts.tolerates_selected);
    if let Some(rule) = rules.find(|rule| rule.taint == taint.key()) {
        let mut on_label = spec.requirements().filter(|requirement| requirement.key == rule.label);
        return on_label.any(
            |requirement| matches!(&requirement.test, Test::In(values) if values.iter().all(|v| v == taint.value())),
        );
    }
    let is_on = admission
        .extended_resources
        .unwrap_or(facts.is_some_and(|facts| facts.tolerates_extended_resources));
    is_on
        && !workload.is_daemon_set()
        && spec.extended_resources.iter().any(|resource| resource == taint.key())
}

/// Whether the pod gets past the taint whatever its unknown parts are.
fn is_surely_harmless(workload: &Workload, taint: &UnsureTaint) -> bool {
    let effect = taint.effect.as_deref().and_then(Effect::parse).map(|(effect, _)| effect);
    let covers = |toleration: &Toleration, effect| {
        let key_matches = toleration.key.is_empty() || taint.key.as_ref() == Some(&toleration.key);
        let value_matches = match &toleration.operator {
            Operator::Equal(value) => taint.value.as_ref() == Some(value),
            operator => *operator == Operator::Exists,
        };
        key_matches && value_matches && toleration.effect.is_none_or(|own| own == effect)
    };
    let mut possible = Effect::ALL
        .into_iter()
        .filter(|each| each.is_hard() && effect.is_none_or(|known| known == *each));
    let spec = &workload.spec;
    possible.all(|effect| {
        spec.tolerations_doubt.as_ref().is_none_or(|gap| gap.addition().is_some())
            && spec.tolerations.iter().any(|each| covers(&each.value, effect))
    })
}
