//! The azurerm provider's resources, and the variables of our own module over them.

use serde_json::{Value as Json, json};

use crate::base::findings::Rule;
use crate::base::model::applier::Route;
use crate::base::model::{FullSize, Pool, Provider, Trait};
use crate::base::source::{Block, Value};
use crate::formats::decode::{Layout, TaintSyntax};
use crate::formats::terraform::{cluster_name, writing};
use crate::formats::{Codec, Decoder, Decoding, Makes, Reads, Writer, encode};
use crate::languages::write::Generated;
use crate::languages::write::hcl::{self, Item};

pub(crate) const OWN_VARIABLE: &str = "aks_node_pools";
const POOL: &str = "azurerm_kubernetes_cluster_node_pool";
const CLUSTER: &str = "azurerm_kubernetes_cluster";
const CRITICAL_ONLY: &str = "only_critical_addons_enabled";

pub(super) const LAYOUT: Layout = Layout {
    provider: Some(Provider::Aks),
    name: "name",
    taints: "node_taints",
    syntax: TaintSyntax::STRINGS,
    labels: "node_labels",
    machine: "vm_size",
    min: "min_count",
    max: "max_count",
    desired: "node_count",
    other_taints: &[],
};
pub(super) const TRAITS: [&str; 3] = ["priority", "mode", "os_type"];

/// A value of `var.aks_node_pools` in providers/aks.
pub(crate) const OWN_LAYOUT: Layout = Layout {
    name: "",
    taints: "taints",
    labels: "labels",
    min: "min_size",
    max: "max_size",
    desired: "",
    ..LAYOUT
};

pub(in crate::formats) static CODEC: Codec = Codec {
    name: "aks-tf",
    about: "azurerm_kubernetes_cluster_node_pool and azurerm_kubernetes_cluster; the tfvars of providers/aks",
    provider: LAYOUT.provider,
    syntax: LAYOUT.syntax,
    reads: Reads::Terraform(Decoding {
        detect: |block| {
            block.is_resource(POOL)
                || block.is_resource(CLUSTER)
                || block.has_input(&[OWN_VARIABLE])
        },
        decode,
    }),
    writer: Some(Writer {
        pools: |pools| {
            writing::resources(POOL, &[("kubernetes_cluster_id", "string")], pools, encode)
        },
        taints: |pools| {
            writing::fragments(pools, |pool| {
                vec![Item::Attribute(
                    "node_taints".to_owned(),
                    encode::taints(pool, super::WRITTEN),
                )]
            })
        },
        breaches: encode::no_breaches,
        holds: super::holds,
        makes: Makes::Pools,
        default_machine: None,
        own_labels: &[],
    }),
};

fn decode(decoder: &mut Decoder, block: &Block) {
    if block.is_resource(POOL) {
        let mut pool = decoder.block_pool(block, &block.values, &LAYOUT, &block.address);
        super::read_traits(decoder, &mut pool, &block.values, TRAITS);
        pool.cluster = cluster_name(block.values.get("kubernetes_cluster_id"));
        decoder.add(pool);
    } else if block.is_resource(CLUSTER) {
        decode_cluster(decoder, block);
    } else {
        for (name, object) in decoder.members(block, OWN_VARIABLE) {
            let mut pool = decoder.keyed_pool(block, &object, &OWN_LAYOUT, &name);
            super::read_traits(decoder, &mut pool, &object, TRAITS);
            decoder.add(pool);
        }
    }
}

fn decode_cluster(decoder: &mut Decoder, block: &Block) {
    let name = block.values.name_at("name");
    let default = block
        .values
        .get("default_node_pool")
        .and_then(|blocks| if blocks.is_list() { blocks.items().first() } else { Some(blocks) });
    if let Some(object) = default {
        let layout = Layout { taints: "", ..LAYOUT };
        let mut pool = decoder.block_pool(
            block,
            object,
            &layout,
            &format!("{}.default_node_pool", &block.address),
        );
        default_pool_taints(decoder, &mut pool, object, "node_taints");
        decoder.add(Pool { cluster: name.map(str::to_owned), ..pool });
    }
    let provisions_pools = provisions_pools(decoder, block);
    decoder.add_cluster(block, name, provisions_pools);
}

pub(super) fn provisions_pools(decoder: &mut Decoder, block: &Block) -> bool {
    decoder
        .reader
        .text_at(&block.values, "node_provisioning_profile.mode")
        .map(|mode| mode == "Auto")
        .may_be_on()
}

/// The default pool is a system pool, and the one taint that it can have comes from a flag.
pub(super) fn default_pool_taints(
    decoder: &mut Decoder,
    pool: &mut Pool,
    object: &Value,
    refused: &str,
) {
    pool.set(Trait::System, true);
    let can_rotate = object.get("temporary_name_for_rotation").is_some();
    pool.applier.route = Some(Route::AksDefaultPool { can_rotate });
    if let Some(entry) = object
        .entry(refused)
        .filter(|entry| !entry.value.is_empty() && entry.value.as_unknown().is_none())
    {
        let help = format!(
            "set `{CRITICAL_ONLY} = true` for CriticalAddonsOnly, and put other taints on a separate pool"
        );
        decoder.reader.refuse(
            Rule::MisplacedKey,
            &entry.key_span,
            &format!("the default pool takes no `{refused}`"),
            &help,
        );
    }
    let Some(flag) = object.get(CRITICAL_ONLY) else { return };
    let taint = match decoder.reader.flag_at(object, CRITICAL_ONLY).or_gap() {
        Ok(Some(true)) => Value::text("CriticalAddonsOnly=true:NoSchedule", &flag.span),
        Ok(_) => return,
        Err(gap) => Value::from(gap).with_known_part(None),
    };
    decoder.taint(pool, &taint, TaintSyntax::STRINGS);
}

/// The fields that the resource and our module name alike.
fn shared_fields(pool: &Pool) -> Json {
    json!({
        "vm_size": pool.machines.types.first(),
        "mode": pool.is(Trait::System).then_some("System"),
        "os_type": pool.is(Trait::Windows).then_some("Windows"),
        "priority": pool.is_spot().then_some("Spot"),
    })
}

fn encode(pool: &Pool) -> Vec<Item> {
    let size = pool.size.filled();
    let scaling = size.filter(FullSize::scales);
    let rest = json!({
        "eviction_policy": pool.is_spot().then_some("Delete"),
        "node_count": size.map(|size| size.desired),
        "auto_scaling_enabled": scaling.map(|_| true),
        "min_count": scaling.map(|size| size.min),
        "max_count": scaling.map(|size| size.max),
        "node_labels": encode::labels(pool),
        "node_taints": encode::taints(pool, super::WRITTEN),
    });
    [json!({"name": pool.name}), shared_fields(pool), rest]
        .into_iter()
        .flat_map(hcl::attributes)
        .collect()
}

pub(crate) fn own_variables(pools: &[Pool]) -> Generated {
    let object = |pool: &Pool| {
        let (mut fields, size) = (shared_fields(pool), pool.size.filled());
        fields["min_size"] = size.map(|size| size.min).into();
        fields["max_size"] = size.map(|size| size.max).into();
        fields["labels"] = encode::labels(pool);
        fields["taints"] = encode::taints(pool, super::WRITTEN);
        fields
    };
    writing::variables([(OWN_VARIABLE, writing::by_name(pools, object))])
}
