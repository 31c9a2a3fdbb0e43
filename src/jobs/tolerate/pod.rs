//! The tolerations of one pod, as a pod spec, a KubeSpawner override or Terraform blocks.

use serde_json::{Value as Json, json};

use super::options::{Target, TolerationOptions};
use super::profile::Profile;
use super::{gpu, pin, report};
use crate::base::fields::Reader;
use crate::base::findings::{Finding, Rule};
use crate::base::model::{PodSpec, Pool, Toleration};
use crate::helm::{Release, user_defaults};
use crate::languages::write::hcl::{self, Item};
use crate::languages::write::{Generated, compact};

/// For all the pools, or for those that `--onto` names.
pub(super) fn block(
    target: Target,
    release: Option<&Release>,
    pools: &[Pool],
    options: &TolerationOptions,
    findings: &mut Vec<Finding>,
) -> Generated {
    let opened: Vec<&Pool> = pools
        .iter()
        .filter(|pool| options.onto.is_empty() || pool.is_named(&options.onto))
        .collect();
    let mut tolerations =
        if target == Target::KubeSpawner { replaced_by_a_profile(release) } else { Vec::new() };
    opened.iter().for_each(|pool| tolerate(pool, &mut tolerations));
    if tolerations.is_empty() {
        findings.push(Finding::unplaced(
            Rule::Advice,
            "the pools have no lasting taints, so no toleration is needed",
        ));
    }
    let is_open = |pool: &&Pool| {
        pool.taints
            .lasting()
            .all(|taint| tolerations.iter().any(|each| each.tolerates(&taint.value)))
    };
    findings
        .extend(pools.iter().filter(|pool| !is_open(pool)).map(|pool| report::closed(pool, false)));

    let list: Json = tolerations.iter().map(Toleration::to_json).collect();
    let pin = options
        .pin
        .then(|| pin::find(&opened, pools).map_err(|finding| findings.push(finding)).ok())
        .flatten();
    let (mut selector, terms) = pin.map(|pin| (pin.selector(), pin.terms())).unwrap_or_default();
    if target == Target::Terraform {
        return terraform_blocks(&tolerations, selector, &terms);
    }
    let mut fields = match target {
        Target::KubeSpawner => compact(json!({
            "node_selector": selector,
            "node_affinity_required": terms,
            "extra_resource_limits": gpu::one_for(&opened, findings),
        })),
        _ => compact(json!({"nodeSelector": selector, "affinity": pin::affinity(&terms)})),
    };
    if let Some(user) = release.and_then(Release::user_pod_without_profiles)
        && target == Target::KubeSpawner
        && !options.onto.is_empty()
    {
        let mut profile = Profile::new(user, &selector, &terms);
        if options.pin {
            for (key, value) in profile.override_the_hubs(&opened) {
                selector[&key] = value;
                fields["node_selector"] = selector.clone();
            }
        }
        findings.extend(profile.kept_off(&opened, options.pin));
    }
    fields["tolerations"] = list;
    Generated::Data(vec![if target == Target::KubeSpawner {
        json!({"kubespawner_override": fields})
    } else {
        fields
    }])
}

/// Adds what the list lacks for the pool.
pub(crate) fn tolerate(pool: &Pool, tolerations: &mut Vec<Toleration>) {
    for taint in pool.taints.lasting() {
        if !tolerations.iter().any(|toleration| toleration.tolerates(&taint.value)) {
            tolerations.push(Toleration::of(&taint.value));
        }
    }
}

/// For the `spec` block of a pod in the kubernetes provider.
fn terraform_blocks(tolerations: &[Toleration], selector: Json, terms: &Json) -> Generated {
    let mut items = hcl::attributes(json!({"node_selector": selector}));
    if let Some(expression) = terms.pointer("/0/matchExpressions/0") {
        let outwards = [
            "node_selector_term",
            "required_during_scheduling_ignored_during_execution",
            "node_affinity",
            "affinity",
        ];
        let innermost = hcl::block("match_expressions", expression.clone());
        items.push(
            outwards
                .into_iter()
                .fold(innermost, |inner, kind| Item::Block(kind, Vec::new(), vec![inner])),
        );
    }
    items.extend(
        tolerations.iter().map(|toleration| hcl::block("toleration", toleration.to_json())),
    );
    Generated::Hcl(items)
}

/// A profile's `tolerations` replace the chart's, so they must be repeated.
fn replaced_by_a_profile(release: Option<&Release>) -> Vec<Toleration> {
    let mut spec = PodSpec::default();
    match release.and_then(Release::user_pod_without_profiles) {
        Some(pod) => spec = pod.spec,
        None => Reader::default().tolerations(&mut spec, user_defaults()),
    }
    spec.tolerations.into_iter().map(|toleration| toleration.value).collect()
}
