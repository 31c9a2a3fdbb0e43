//! What Nebari accepts and then gets wrong.

use super::Cloud;
use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::model::{Pool, Provider, Taint, Trait};
use crate::base::source::{Located, Span, Value};
use crate::formats::platform::{Breach, Subject};

pub(super) fn find(cloud: &Cloud, pools: &[Pool], config: &Value) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut warn = |span: &Span, message: String, help: &str| {
        findings.push(
            Finding::new(Rule::ProviderLimit, span, message)
                .with_help(help)
                .with_severity(Severity::Warning),
        );
    };
    for breach in pools.iter().flat_map(valueless) {
        warn(&breach.span, breach.message, &breach.help);
    }
    let first =
        pools.iter().min_by_key(|pool| &pool.name).filter(|_| cloud.provider == Provider::Aks);
    if let Some(first) = first.filter(|first| first.taints().next().is_some()) {
        let message = format!(
            "on Azure, Nebari makes the first group by name, {}, the default pool, and drops its taints",
            quote(&first.name)
        );
        warn(&first.span, message, "rename it so that an untainted group sorts first");
    }
    let tolerated = |taint: &Taint| {
        let mut by_group = pools
            .iter()
            .filter(|pool| matches!(pool.name(), "user" | "worker"))
            .flat_map(Pool::taints);
        let by_hand =
            |part: &Value| part.entry("key").is_some_and(|key| key.value.may_be(taint.key()));
        by_group.any(|known| known == taint)
            || ["profiles", "jupyterhub"]
                .iter()
                .filter_map(|name| config.get(name))
                .any(|part| part.search(&by_hand).is_some())
    };
    for pool in pools {
        for taint in pool.taints.written().filter(|taint| taint.value.effect().is_hard()) {
            if !tolerated(&taint.value) {
                let message = format!(
                    "Nebari makes tolerations only for the groups `user` and `worker`, so no pod tolerates {}",
                    taint.value
                );
                warn(&taint.span, message, "add a toleration to the profile that uses this group");
            }
            let is_passed = matches!(taint.value.key(), "CriticalAddonsOnly" | "nvidia.com/gpu")
                || taint.value.to_string() == super::DEFAULT_TAINT;
            if cloud.provider == Provider::Eks && pool.is(Trait::Gpu) && !is_passed {
                let message = format!(
                    "Nebari's NVIDIA DaemonSet does not tolerate {}, so these nodes will offer no GPUs",
                    taint.value
                );
                warn(&taint.span, message, "use the key nvidia.com/gpu, or Nebari's default taint");
            }
        }
    }
    findings
}

fn valueless(pool: &Pool) -> Vec<Breach> {
    let outcome = match pool.provider {
        Some(Provider::Aks) => {
            "on Azure it gives the nodes the value `None`, which its own tolerations do not match"
        }
        Some(Provider::Gke) => "on GCP it passes a null that Terraform refuses",
        _ => return Vec::new(),
    };
    let breach = |taint: &Located<Taint>| {
        let message = format!("Nebari mishandles {}, which has no value: {outcome}", taint.value);
        Breach::new(
            Subject::Taint(taint.value.clone()),
            &taint.span,
            message,
            "give it a value, such as `true`",
        )
    };
    pool.taints.written().filter(|taint| taint.value.value().is_empty()).map(breach).collect()
}

pub(super) fn breaches(pool: &Pool) -> Vec<Breach> {
    let mut breaches = valueless(pool);
    if pool.provider != Some(Provider::Gke) {
        breaches.extend(pool.labels.written().map(|label| {
            let message = format!(
                "Nebari takes labels only on GCP, so it has no place for {}",
                quote(label.key)
            );
            Breach::of_label(label, message, "")
        }));
    }
    breaches
}
