//! The google provider's resources, and the variables of our own module over them.

use serde_json::{Value as Json, json};

use super::NodeSettings;
use crate::formats::decode::{Layout, TaintSyntax, ValueRule};
use crate::formats::terraform::{Block, cluster_name, writing};
use crate::formats::{Codec, Decoder, Detail, Writer, encode};
use crate::model::{FullSize, Naming, Pool, Provider, Trait};
use crate::source::Value;
use crate::write::Document;
use crate::write::hcl::{self, Item};

pub(crate) const OWN_VARIABLE: &str = "gke_node_pools";
const POOL: &str = "google_container_node_pool";
const CLUSTER: &str = "google_container_cluster";

pub(super) const LAYOUT: Layout = Layout {
    provider: Some(Provider::Gke),
    name: "name",
    taints: "node_config.taint",
    syntax: TaintSyntax { value: ValueRule::Required, ..TaintSyntax::UPPER },
    labels: "node_config.labels",
    machine: "node_config.machine_type",
    min: "autoscaling.min_node_count",
    max: "autoscaling.max_node_count",
    desired: "node_count",
    other_taints: &["node_pool.node_config.taint"],
};

const SETTINGS: NodeSettings = NodeSettings {
    accelerators: "node_config.guest_accelerator",
    accelerator_type: "type",
    accelerator_count: "count",
    spot: "node_config.spot",
    preemptible: "node_config.preemptible",
    image: "node_config.image_type",
    sandbox: "node_config.sandbox_config.sandbox_type",
    arch_taint: "node_config.taint_config.architecture_taint_behavior",
};

/// A value of `var.gke_node_pools` in providers/gke.
pub(crate) const OWN_LAYOUT: Layout = Layout {
    provider: LAYOUT.provider,
    taints: "taints",
    syntax: TaintSyntax::UPPER,
    labels: "labels",
    machine: "machine_type",
    min: "min_size",
    max: "max_size",
    ..Layout::NONE
};

pub(in crate::formats) static CODEC: Codec = Codec {
    name: "gke-tf",
    about: "google_container_node_pool and google_container_cluster; the tfvars of providers/gke",
    provider: LAYOUT.provider,
    syntax: LAYOUT.syntax,
    detect: |document| {
        [POOL, CLUSTER].iter().any(|kind| Block::resource(document, kind).is_some())
            || Block::inputs(document).is_some_and(|block| block.has_any(&[OWN_VARIABLE]))
    },
    decode,
    writer: Some(Writer {
        pools: |pools| writing::resources(POOL, &[("cluster", "string")], pools, encode),
        taints: |pools| writing::fragments(pools, |pool| writing::taint_blocks(pool, LAYOUT.syntax)),
        breaches: encode::no_breaches,
        omits: &[Detail::MixedMachines],
    }),
};

fn decode(decoder: &mut Decoder, document: &Value) {
    if let Some(block) = Block::resource(document, POOL) {
        let pool = read_pool(decoder, block, block.values, block.address());
        decoder.add(Pool { cluster: cluster_name(block.values.get("cluster")), ..pool });
    } else if let Some(block) = Block::resource(document, CLUSTER) {
        decode_cluster(decoder, block);
    } else if let Some(block) = Block::inputs(document) {
        for (name, object) in block.members(decoder, OWN_VARIABLE) {
            let mut pool = block.keyed_pool(decoder, object, &OWN_LAYOUT, &name);
            super::module::SETTINGS.read(decoder, &mut pool, object);
            decoder.add(pool);
        }
    }
}

/// Also for the submodules of the community module, whose inputs mirror the resource.
pub(super) fn read_pool(decoder: &mut Decoder, block: Block, object: &Value, stand_in: &str) -> Pool {
    let mut pool = block.pool(decoder, object, &LAYOUT, stand_in);
    SETTINGS.read(decoder, &mut pool, object);
    decoder.trait_at(&mut pool, Trait::Sandbox, object, "node_config.sandbox_config.type", |kind| kind == "GVISOR");
    let total = decoder
        .size(object, ["autoscaling.total_min_node_count", "autoscaling.total_max_node_count", "initial_node_count"]);
    if total.max.is_some_and(|max| max > 0) {
        (pool.size.min, pool.size.max) = (total.min, total.max);
    }
    pool.size.desired = pool.size.desired.or(total.desired);
    decoder.zones(&mut pool, object, "node_locations");
    pool
}

pub(super) fn decode_cluster(decoder: &mut Decoder, block: Block) {
    let name = block.values.str_at("name");
    let inline = block.members(decoder, "node_pool");
    // A state lists every pool under its cluster too.
    let separate = decoder.siblings.by(|other| Block::resource(other, POOL)?.values.str_at("name").map(str::to_owned));
    let removes_default =
        block.values.get("remove_default_node_pool").filter(|flag| flag.scalar_text().as_deref() != Some("false"));
    for (address, object) in &inline {
        let is_removed = object.str_at("name") == Some("default-pool") && block.is_set("remove_default_node_pool");
        if !is_removed && !object.str_at("name").is_some_and(|name| separate.contains_key(name)) {
            let pool = read_pool(decoder, block, object, address);
            decoder.add(Pool { cluster: name.map(str::to_owned), ..pool });
        }
    }
    let is_autopilot = block.is_set("enable_autopilot");
    if inline.is_empty() && !is_autopilot && removes_default.is_none_or(|flag| flag.as_unknown().is_some()) {
        let mut pool = read_pool(decoder, block, block.values, "");
        (pool.name, pool.naming, pool.cluster) = ("default-pool".to_owned(), Naming::Exact, name.map(str::to_owned));
        pool.may_not_exist |= removes_default.is_some_and(|flag| decoder.lacks(&mut pool, flag));
        decoder.add(pool);
    }
    decoder.terraform = true;
    let provisioning = decoder.find(block.values, "cluster_autoscaling.enabled").and_then(Value::scalar_text);
    block.add_cluster(decoder, name, is_autopilot || provisioning.as_deref() == Some("true"));
}

fn encode(pool: &Pool) -> Vec<Item> {
    let size = pool.size.filled();
    let scaling = size.filter(FullSize::scales);
    let mut body = hcl::attributes(json!({
        "name": pool.name,
        if scaling.is_some() { "initial_node_count" } else { "node_count" }: size.map(|size| size.desired),
    }));
    body.extend(scaling.map(|FullSize { min, max, .. }| {
        hcl::block("autoscaling", json!({"min_node_count": min, "max_node_count": max}))
    }));
    let mut config = hcl::attributes(json!({
        "machine_type": pool.machine_types.first(),
        "image_type": super::image_type(pool),
        "spot": pool.is(Trait::Spot).then_some(true),
        "preemptible": pool.is(Trait::Preemptible).then_some(true),
        "labels": encode::labels(pool),
    }));
    config.extend(
        super::accelerator(pool)
            .map(|(model, count)| hcl::block("guest_accelerator", json!({"type": model, "count": count}))),
    );
    config.extend(writing::taint_blocks(pool, LAYOUT.syntax));
    body.extend((!config.is_empty()).then(|| Item::Block("node_config", Vec::new(), config)));
    body
}

pub(crate) fn own_variables(pools: &[Pool]) -> Document {
    let object = |pool: &Pool| -> Json {
        let (size, accelerator) = (pool.size.filled(), super::accelerator(pool));
        json!({
            "machine_type": pool.machine_types.first(),
            "image_type": super::image_type(pool),
            "min_size": size.map(|size| size.min),
            "max_size": size.map(|size| size.max),
            "spot": pool.is_spot().then_some(true),
            "accelerator_type": accelerator.map(|(model, _)| model),
            "accelerator_count": accelerator.map(|(_, count)| count),
            "labels": encode::labels(pool),
            "taints": encode::taints(pool, OWN_LAYOUT.syntax),
        })
    };
    writing::variables([(OWN_VARIABLE, writing::by_name(pools, object))])
}
