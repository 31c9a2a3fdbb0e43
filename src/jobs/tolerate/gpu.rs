//! A toleration lets a pod onto a node with GPUs. Only a request gives it one.

use serde_json::{Value as Json, json};

use crate::base::findings::wording::quoted_list;
use crate::base::findings::{Finding, Rule};
use crate::base::model::{Node, Pool, Trait};
use crate::formats::platform::Machine;
use crate::languages::write::shell_word;

const NVIDIA: &str = "nvidia.com/gpu";
const AMD: &str = "amd.com/gpu";
pub(crate) const GPUS: [&str; 2] = [NVIDIA, AMD];

/// What the pool's GPUs are offered as. A taint is evidence only where the machines are not known.
pub(crate) fn gpu_resource(pool: &Pool) -> Option<&'static str> {
    let exported = Node::most_allocatable(&pool.nodes);
    for resource in GPUS {
        let stated = exported.get(resource).or(pool.machines.allocatable.get(resource));
        if stated.is_some_and(|count| count.0 > 0) {
            return Some(resource);
        }
    }
    let knows_its_machines = !exported.is_empty()
        || pool.machines.types.iter().any(|name| Machine::named(name).is_some());
    let has_gpus = pool.is(Trait::Gpu) || (pool.is_for_gpus() && !knows_its_machines);
    if !has_gpus || pool.machines.gpu.withheld.is_some() {
        return None;
    }
    let is_amd =
        pool.is(Trait::AmdGpu) || pool.taints.lasting().any(|taint| taint.value.key() == AMD);
    Some(if is_amd { AMD } else { NVIDIA })
}

/// The limits that ask for one GPU. Null unless all the pools have the same kind, since the pod
/// could not use the others.
pub(super) fn one_for(pools: &[&Pool], findings: &mut Vec<Finding>) -> Json {
    let with_gpus: Vec<&Pool> =
        pools.iter().copied().filter(|pool| gpu_resource(pool).is_some()).collect();
    let Some(first) = with_gpus.first() else { return Json::Null };
    let resource = gpu_resource(first);
    if pools.iter().all(|pool| gpu_resource(pool) == resource) {
        return json!({resource.unwrap_or(NVIDIA): "1"});
    }
    let names = quoted_list(with_gpus.iter().map(|pool| pool.name()));
    let message = format!("the profile asks for no GPU, so it gets none on {names}");
    let help =
        format!("--onto {} writes one with `extra_resource_limits`", shell_word(first.name()));
    findings.push(Finding::unplaced(Rule::Advice, message).with_help(help));
    Json::Null
}
