//! The `node_groups` variable of Nebari's three Terraform stages.

use serde_json::{Value as Json, json};

use crate::base::model::{Pool, Provider, Trait};
use crate::formats::decode::{TaintSyntax, ValueRule};
use crate::formats::platform::Breach;
use crate::formats::terraform::writing;
use crate::formats::{aks, eks, encode, gke};
use crate::languages::write::Generated;

const OBJECTS: TaintSyntax = TaintSyntax { value: ValueRule::Required, ..TaintSyntax::UPPER };

/// The stages take a taint without a value well; it is the config that mishandles one.
pub(crate) fn breaches(pool: &Pool) -> Vec<Breach> {
    super::traps::breaches(pool)
        .into_iter()
        .filter(|breach| matches!(breach.subject, crate::formats::platform::Subject::Label(_)))
        .collect()
}

pub(crate) fn variables(pools: &[Pool]) -> Generated {
    let cloud = super::cloud_for(pools);
    let group = |pool: &Pool| {
        let machine = super::machine(pool, cloud);
        let (min, max) = pool.size.filled().map_or((0, 1), |size| (size.min, size.max));
        match cloud.provider {
            Provider::Aks => {
                json!({"instance": machine, "min_nodes": min, "max_nodes": max, "node_taints": encode::taints(pool, aks::WRITTEN)})
            }
            Provider::Eks => json!({
                "name": pool.name, "instance_type": machine, "gpu": pool.is(Trait::Gpu), "min_size": min, "desired_size": min,
                "max_size": max.max(1), "single_subnet": false, "permissions_boundary": null, "spot": pool.is_spot(),
                "ami_type": eks::ami_type(pool).unwrap_or("AL2023_x86_64_STANDARD"), "launch_template": null,
                "node_taints": encode::taints(pool, OBJECTS),
            }),
            _ => json!({
                "name": pool.name, "instance_type": machine, "min_size": min, "max_size": max, "labels": encode::labels(pool),
                "preemptible": pool.is_spot(),
                "guest_accelerators": gke::accelerator(pool).map(|(name, count)| json!({"name": name, "count": count})).as_slice(),
                "node_taints": encode::taints(pool, OBJECTS),
            }),
        }
    };
    let groups: Json = match cloud.provider {
        Provider::Aks => pools.iter().map(|pool| (pool.name(), group(pool))).collect(),
        _ => pools.iter().map(group).collect(),
    };
    writing::variables([("node_groups", groups)])
}
