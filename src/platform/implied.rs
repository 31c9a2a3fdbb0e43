//! The labels and taints that a platform adds to a pool.

use std::collections::BTreeSet;

use super::facts::{Addition, Facts, Machines, facts};
use crate::findings::Finding;
use crate::model::syntax::matches_any;
use crate::model::{Naming, Pool, Provider, Record, Taint, Trait, UnsettledTaint};
use crate::source::Located;

/// Whether the taint reports a passing state of a node, and not the purpose of its pool.
pub(crate) fn is_condition(taint: &Taint) -> bool {
    matches_any(&facts(Provider::K8s).condition_taints, taint.key())
}

/// Whether an agent on the node removes the taint once it is ready.
pub(crate) fn is_startup(taint: &Taint) -> bool {
    matches_any(&facts(Provider::K8s).startup_taints, taint.key())
}

/// Whether a running node of the pool may have this label though no file says so.
pub(crate) fn is_set_at_run_time(pool: &Pool, key: &str) -> bool {
    let modelled = |facts: &Facts| facts.adds.iter().any(|addition| addition.labels.contains_key(key));
    let listed = |facts: &Facts| matches_any(&facts.runtime_labels, key);
    match pool.provider {
        _ if pool.is(Trait::Karpenter) && matches_any(&facts(Provider::K8s).karpenter_labels, key) => true,
        Some(_) => layers(pool).any(listed) && !layers(pool).any(modelled),
        // The file is for any platform, so any platform's labels may appear.
        None => Provider::ALL.into_iter().map(facts).any(|facts| listed(facts) || modelled(facts)),
    }
}

/// Whether the label is one that the pool's platform sets.
pub(crate) fn is_added(pool: &Pool, key: &str) -> bool {
    let sets = |facts: &Facts| {
        facts.pool_labels.iter().any(|label| label == key) || facts.adds.iter().any(|add| add.labels.contains_key(key))
    };
    layers(pool).any(sets) || is_set_at_run_time(pool, key)
}

/// The pool's machine types that `target` has. kOps and plain Kubernetes run on any cloud.
pub(crate) fn machines_for(pool: &Pool, target: Provider) -> Vec<&str> {
    let same_cloud = |machine: &&String| match (pool.provider, &facts(target).machines) {
        (Some(own), _) if own == target => true,
        (None | Some(Provider::Kops | Provider::K8s), Some(machines)) => machines.pattern.matches(machine),
        (_, machines) => machines.is_none(),
    };
    pool.machine_types.iter().filter(same_cloud).map(String::as_str).collect()
}

fn layers(pool: &Pool) -> impl Iterator<Item = &'static Facts> + use<> {
    let own = pool.provider.filter(|&provider| provider != Provider::K8s);
    own.into_iter().chain([Provider::K8s]).map(facts)
}

fn family_of(pool: &Pool, machine: &str) -> Option<&'static Machines> {
    let own = pool.provider.and_then(|provider| facts(provider).machines.as_ref());
    let mut clouds = Provider::CORE.into_iter().filter_map(|provider| facts(provider).machines.as_ref());
    own.or_else(|| clouds.find(|machines| machines.pattern.matches(machine)))
}

/// Reads a Node's traits back from the labels that the platform gave it.
pub(crate) fn infer_traits(pool: &mut Pool) {
    for addition in layers(pool).flat_map(|facts| &facts.adds) {
        let shown = |(key, template): (&String, &String)| {
            pool.label(key).is_some_and(|value| template.starts_with('{') || value == template)
        };
        if addition.labels.iter().any(shown) {
            pool.traits.extend(&addition.when);
        }
    }
    pool.set(Trait::Arm, pool.label(super::ARCH) == Some("arm64"));
    pool.machine_types = match pool.label(super::INSTANCE_TYPE) {
        Some(machine) => vec![machine.to_owned()],
        None => pool.label_choices.get(super::INSTANCE_TYPE).cloned().unwrap_or_default(),
    };
}

/// Fills in `implied_*`. Gives a finding for each unknown that decides whether a taint is added.
pub(crate) fn add_implied(pool: &mut Pool) -> Vec<Finding> {
    if pool.is_bare() {
        return Vec::new();
    }
    let families: Vec<_> = pool.machine_types.iter().filter_map(|name| Some((name, family_of(pool, name)?))).collect();
    let gpu = families.iter().any(|(name, family)| family.gpu.matches(name));
    let arm: BTreeSet<bool> = families.iter().map(|(name, family)| family.arm.matches(name)).collect();
    pool.set(Trait::Gpu, gpu);
    pool.set(Trait::Arm, arm.len() == 1 && arm.contains(&true));
    let arches = match pool.is(Trait::Arm) {
        true => vec!["arm64".to_owned()],
        // Every platform's default machine type is x86.
        false if pool.machine_types.is_empty() && pool.provider.is_some() => vec!["amd64".to_owned()],
        false => arm.iter().map(|&arm| if arm { "arm64" } else { "amd64" }.to_owned()).collect(),
    };

    let mut findings = Vec::new();
    for addition in layers(pool).flat_map(|facts| &facts.adds) {
        let doubt_about = |property: &Trait| pool.doubts.iter().find(|(doubted, _)| doubted == property);
        let ruled_out = addition.unless.iter().any(|&property| pool.is(property))
            || addition.when.iter().any(|property| !pool.is(*property) && doubt_about(property).is_none());
        if ruled_out {
            continue;
        }
        let open = addition.when.iter().chain(&addition.unless).filter(|&&property| !pool.is(property));
        let doubt = open.filter_map(doubt_about).map(|(_, unknown)| Finding::from(&**unknown)).next();
        add_labels(pool, addition, doubt.is_some(), &arches);
        let Some(taint) = addition.taint.as_ref().and_then(|text| text.parse::<Taint>().ok()) else { continue };
        match doubt {
            None => add_taint(pool, taint),
            Some(finding) => findings.extend(add_possible_taint(pool, &taint, finding)),
        }
    }
    if pool.record == Record::Export {
        let conditions = pool.taints.extract_if(.., |taint| is_condition(&taint.value));
        pool.implied_taints.extend(conditions);
    }
    if !pool.nodes.is_empty() {
        let is_pool_label = |key: &String| layers(pool).any(|facts| facts.pool_labels.contains(key));
        let added = pool.labels.keys().filter(|key| is_set_at_run_time(pool, key) || is_pool_label(key));
        for key in added.cloned().collect::<Vec<_>>() {
            pool.implied_labels.extend(pool.labels.remove_entry(&key).map(|(key, label)| (key, label.value)));
        }
    }
    findings
}

fn add_labels(pool: &mut Pool, addition: &Addition, doubtful: bool, arches: &[String]) {
    for (key, template) in &addition.labels {
        let values = match template.as_str() {
            _ if doubtful => Vec::new(),
            "{name}" => (pool.naming == Naming::Exact).then(|| pool.name.clone()).into_iter().collect(),
            "{machine}" => pool.machine_types.clone(),
            "{gpu}" => pool.gpu.model.iter().cloned().collect(),
            "{arch}" => arches.to_vec(),
            _ => vec![template.clone()],
        };
        if let Some(written) = pool.labels.get(key) {
            if pool.record == Record::Export && (values.is_empty() || values.contains(&written.value)) {
                pool.implied_labels.insert(key.clone(), written.value.clone());
                pool.labels.remove(key);
            }
            continue;
        }
        // A Node lists all its labels, so it has none that it does not show.
        if !pool.nodes.is_empty() || pool.label_choices.contains_key(key) || pool.unknown_labels.contains_key(key) {
            continue;
        }
        match &values[..] {
            [] => drop(pool.unknown_labels.insert(key.clone(), Vec::new())),
            [value] => drop(pool.implied_labels.entry(key.clone()).or_insert_with(|| value.clone())),
            _ => drop(pool.label_choices.insert(key.clone(), values)),
        }
    }
}

fn add_taint(pool: &mut Pool, taint: Taint) {
    match pool.taints.iter().position(|written| written.value.collides_with(&taint)) {
        Some(index) if pool.record == Record::Export && pool.taints[index].value == taint => {
            pool.implied_taints.push(pool.taints.remove(index));
        }
        None if pool.nodes.is_empty() => pool.implied_taints.push(Located::new(taint, &pool.span)),
        _ => {}
    }
}

fn add_possible_taint(pool: &mut Pool, taint: &Taint, why: Finding) -> Option<Finding> {
    if pool.taints().any(|written| written.collides_with(taint)) {
        return None;
    }
    pool.unresolved = true;
    pool.unsettled_taints.push(UnsettledTaint {
        key: Some(taint.key().to_owned()),
        value: Some(taint.value().to_owned()),
        effect: Some(taint.effect().to_string()),
        invalid: false,
        implied: true,
    });
    Some(why.with_related(&pool.span, format!("it decides whether {} gets the taint {taint}", pool.title())))
}
