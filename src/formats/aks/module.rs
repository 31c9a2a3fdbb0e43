//! The inputs of Azure/terraform-azurerm-aks.

use super::resources::{self, LAYOUT, TRAITS};
use crate::formats::decode::Layout;
use crate::formats::terraform::{Block, CommunityModule};
use crate::formats::{Codec, Decoder};
use crate::model::{Naming, Pool};
use crate::source::Value;

pub(in crate::formats) const MODULE: CommunityModule = CommunityModule {
    sources: &["azure/aks/azurerm", "azure/terraform-azurerm-aks"],
    declares: &["agents_pool_name", "agents_size", "agents_labels", "azurerm_kubernetes_cluster"],
};

const DEFAULT_POOL: Layout = Layout {
    name: "agents_pool_name",
    taints: "",
    labels: "agents_labels",
    machine: "agents_size",
    min: "agents_min_count",
    max: "agents_max_count",
    desired: "agents_count",
    ..LAYOUT
};

pub(in crate::formats) static CODEC: Codec = Codec {
    name: "aks-module",
    about: "the inputs of Azure/terraform-azurerm-aks",
    provider: LAYOUT.provider,
    syntax: LAYOUT.syntax,
    detect: |document| {
        let has_its_pools = |block: &Block| {
            let mut pools = block.values.get("node_pools").into_iter().flat_map(Value::fields);
            pools.any(|(_, pool)| pool.has("vm_size") && pool.has("name") && pool.has("node_taints"))
        };
        let inputs = [DEFAULT_POOL.name, DEFAULT_POOL.machine, DEFAULT_POOL.labels, "agents_taints"];
        Block::inputs(document)
            .is_some_and(|block| block.calls(&MODULE) || block.has_any(&inputs) || has_its_pools(&block))
    },
    decode,
    writer: None,
};

fn decode(decoder: &mut Decoder, document: &Value) {
    let Some(block) = Block::inputs(document) else { return };
    let cluster = block.values.str_at("cluster_name");
    if block.kind() == "module" || block.values.fields().any(|(name, _)| name.starts_with("agents_")) {
        let has_name = block.values.get(DEFAULT_POOL.name).is_some();
        let mut pool =
            block.pool(decoder, block.values, &DEFAULT_POOL, if has_name { block.address() } else { "nodepool" });
        if !has_name {
            pool.naming = Naming::Exact;
        }
        if block.values.get(DEFAULT_POOL.machine).is_none() {
            pool.machine_types.push("Standard_D2s_v3".to_owned());
        }
        resources::default_pool_taints(decoder, &mut pool, block.values, "agents_taints");
        decoder.add(Pool { cluster: cluster.map(str::to_owned), ..pool });
    }
    for (key, object) in block.members(decoder, "node_pools") {
        let mut pool = block.pool(decoder, object, &LAYOUT, &key);
        super::read_traits(decoder, &mut pool, object, TRAITS);
        pool.may_not_exist |= decoder.lacks(&mut pool, object);
        // Unless told otherwise, the module appends four random characters to the name.
        if object.get("create_before_destroy").and_then(Value::scalar_text).as_deref() != Some("false")
            && pool.naming == Naming::Exact
        {
            pool.naming = Naming::Prefix { suffix: 4 };
        }
        decoder.add(Pool { cluster: cluster.map(str::to_owned), ..pool });
    }
    block.add_cluster(decoder, cluster, false);
}
