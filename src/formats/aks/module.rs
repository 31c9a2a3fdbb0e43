//! The inputs of Azure/terraform-azurerm-aks.

use super::resources::{self, LAYOUT, TRAITS};
use crate::base::fields::Field;
use crate::base::model::{Naming, Pool};
use crate::base::source::{Block, Value};
use crate::formats::decode::Layout;
use crate::formats::terraform::CommunityModule;
use crate::formats::{Codec, Decoder, Decoding, Reads};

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
    reads: Reads::Terraform(Decoding { detect: is_call, decode }),
    writer: None,
};

fn is_call(block: &Block) -> bool {
    let mut pools = block.values.get("node_pools").into_iter().flat_map(Value::fields);
    let has_its_pools =
        pools.any(|(_, pool)| pool.has("vm_size") && pool.has("name") && pool.has("node_taints"));
    let inputs = [DEFAULT_POOL.name, DEFAULT_POOL.machine, DEFAULT_POOL.labels, "agents_taints"];
    MODULE.is_called_by(block)
        || block.has_input(&inputs)
        || (block.resource_type().is_none() && has_its_pools)
}

fn decode(decoder: &mut Decoder, block: &Block) {
    let cluster = block.values.name_at("cluster_name");
    if block.is_module() || block.values.fields().any(|(name, _)| name.starts_with("agents_")) {
        let has_name = block.values.get(DEFAULT_POOL.name).is_some();
        let mut pool = decoder.block_pool(
            block,
            &block.values,
            &DEFAULT_POOL,
            if has_name { &block.address } else { "nodepool" },
        );
        if !has_name {
            pool.naming = Naming::Exact;
        }
        if block.values.get(DEFAULT_POOL.machine).is_none() {
            pool.machines.types.push("Standard_D2s_v3".to_owned());
        }
        resources::default_pool_taints(decoder, &mut pool, &block.values, "agents_taints");
        decoder.add(Pool { cluster: cluster.map(str::to_owned), ..pool });
    }
    for (key, ref object) in decoder.members(block, "node_pools") {
        let mut pool = decoder.block_pool(block, object, &LAYOUT, &key);
        super::read_traits(decoder, &mut pool, object, TRAITS);
        // Unless told otherwise, the module appends four random characters to the name.
        if !matches!(decoder.reader.flag_at(object, "create_before_destroy"), Field::Known(false))
            && pool.naming == Naming::Exact
        {
            pool.naming = Naming::Prefix { suffix: 4 };
        }
        decoder.add(Pool { cluster: cluster.map(str::to_owned), ..pool });
    }
    let provisions_pools = resources::provisions_pools(decoder, block);
    decoder.add_cluster(block, cluster, provisions_pools);
}
