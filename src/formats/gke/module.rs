//! The inputs of terraform-google-modules/kubernetes-engine.

use serde_json::{Value as Json, json};

use super::{NodeSettings, resources};
use crate::findings::Rule;
use crate::findings::wording::{closest, quote};
use crate::formats::decode::Layout;
use crate::formats::terraform::{Block, CommunityModule, writing};
use crate::formats::{Codec, Decoder, Detail, Writer, encode};
use crate::model::{Naming, Pool, Size, Trait};
use crate::platform::{Breach, Subject};
use crate::source::Value;
use crate::write::{Document, compact};

const TAINTS: &str = "node_pools_taints";
const LABELS: &str = "node_pools_labels";
/// The entry of those two maps that goes to every pool.
const ALL: &str = "all";

pub(in crate::formats) const MODULE: CommunityModule = CommunityModule {
    sources: &[
        "terraform-google-modules/kubernetes-engine/google",
        "terraform-google-modules/terraform-google-kubernetes-engine",
    ],
    declares: &[TAINTS, "node_pools_oauth_scopes", "node_pools_metadata", "google_container_cluster"],
};

const LAYOUT: Layout = Layout {
    provider: resources::LAYOUT.provider,
    name: "name",
    machine: "machine_type",
    min: "min_count",
    max: "max_count",
    desired: "node_count",
    ..Layout::NONE
};

pub(super) const SETTINGS: NodeSettings = NodeSettings {
    accelerators: "",
    accelerator_type: "accelerator_type",
    accelerator_count: "accelerator_count",
    spot: "spot",
    preemptible: "preemptible",
    image: "image_type",
    sandbox: "sandbox_enabled",
    arch_taint: "",
};

pub(in crate::formats) static CODEC: Codec = Codec {
    name: "gke-module",
    about: "the inputs of terraform-google-modules/kubernetes-engine",
    provider: LAYOUT.provider,
    syntax: resources::LAYOUT.syntax,
    detect: |document| {
        let has_its_pools = |block: &Block| block.has_any(&["ip_range_pods"]) && block.has_any(&["node_pools"]);
        Block::inputs(document)
            .is_some_and(|block| block.calls(&MODULE) || block.has_any(&[TAINTS, LABELS]) || has_its_pools(&block))
    },
    decode,
    writer: Some(Writer { pools: encode, taints: encode_taints, breaches, omits: &[Detail::MixedMachines] }),
};

fn decode(decoder: &mut Decoder, document: &Value) {
    let Some(block) = Block::inputs(document) else { return };
    let cluster = block.values.str_at("name");
    match block.submodule().filter(|_| block.calls(&MODULE) || !block.has_any(&[TAINTS, LABELS, "node_pools"])) {
        Some("gke-node-pool") => {
            let pool = resources::read_pool(decoder, block, block.values, block.address());
            return decoder.add(pool);
        }
        Some("gke-standard-cluster") => return resources::decode_cluster(decoder, block),
        Some(name) if name.contains("autopilot") => return block.add_cluster(decoder, cluster, true),
        Some(name) if !name.contains("-cluster") => return,
        _ => {}
    }
    let implicit = implicit_pools(block);
    let mut members = block.members(decoder, "node_pools");
    members.extend(implicit.iter().map(|object| (String::new(), object)));
    let windows = members.len();
    members.extend(block.members(decoder, "windows_node_pools"));
    let mut names = Vec::new();
    for (index, (address, object)) in members.iter().enumerate() {
        let mut pool = read_pool(decoder, block, object, address);
        pool.set(Trait::Windows, index >= windows);
        pool.cluster = cluster.map(str::to_owned);
        names.push((pool.naming == Naming::Exact).then(|| pool.name.clone()));
        decoder.add(pool);
    }
    if let Some(names) = names.into_iter().collect::<Option<Vec<_>>>() {
        report_unused(decoder, block, &names);
    }
    let keeps_default =
        !block.is_set("remove_default_node_pool") && decoder.count_at(block.values, "initial_node_count") > Some(0);
    if keeps_default {
        let pool = Pool::new("default-pool", LAYOUT.provider, block.span());
        decoder.add(Pool { cluster: cluster.map(str::to_owned), ..pool });
    }
    block.add_cluster(decoder, cluster, block.is_set("cluster_autoscaling.enabled"));
}

/// Without `node_pools`, the module makes one pool. In a tfvars file the list may just be elsewhere.
fn implicit_pools(block: Block) -> Vec<Value> {
    let named = |name: &str| Value::object([("name", Value::text(name, block.span()))], block.span());
    let keys = block.values.get(TAINTS).into_iter().flat_map(Value::fields).map(|(key, _)| key);
    let keys: Vec<&str> = keys.collect();
    match block.kind() {
        _ if block.values.get("node_pools").is_some() => Vec::new(),
        "variables" if keys == [ALL] => vec![named(ALL)],
        "variables" => keys.into_iter().filter(|key| *key != ALL).map(named).collect(),
        _ => vec![named("default-node-pool")],
    }
}

fn read_pool(decoder: &mut Decoder, block: Block, object: &Value, address: &str) -> Pool {
    let mut pool = block.pool(decoder, object, &LAYOUT, address);
    SETTINGS.read(decoder, &mut pool, object);
    pool.set(Trait::Sandbox, block.is_set("sandbox_enabled") && !object.has("sandbox_enabled"));
    for misplaced in ["taints", "taint", "node_taints"].into_iter().filter_map(|name| object.entry(name)) {
        let help = format!("put them in `{TAINTS}`, under the pool's name");
        decoder.refuse(
            Rule::MisplacedKey,
            &misplaced.key_span,
            "the module takes no taints inside `node_pools`",
            &help,
        );
    }
    let mut keys = vec![ALL.to_owned()];
    keys.extend((pool.naming == Naming::Exact && pool.name != ALL).then(|| pool.name.clone()));
    for variable in [TAINTS, LABELS].into_iter().filter_map(|name| Some((name, block.values.get(name)?))) {
        let (name, map) = variable;
        if !map.is_map() && map.as_unknown().is_none() {
            decoder.wrong_type(map, &format!("`{name}`"), "a map", "key it by pool name, or by `all`");
        }
        // With the pool's name unknown, so is its entry.
        let has_entries = map.fields().any(|(key, _)| key != ALL);
        let hidden = object
            .get("name")
            .filter(|name| name.as_unknown().is_some() && has_entries)
            .map(|name| name.with_known_part(None));
        let entries = if map.is_map() {
            keys.iter().filter_map(|key| map.get(key)).cloned().collect()
        } else {
            vec![map.with_known_part(None)]
        };
        for entry in entries.iter().chain(&hidden).filter(|entry| map.is_map() || entry.as_unknown().is_some()) {
            if name == TAINTS {
                decoder.taints(&mut pool, entry, CODEC.syntax)
            } else {
                decoder.labels(&mut pool, entry)
            }
        }
    }
    let own_name = object.get("name");
    for (key, value) in [("cluster_name", block.values.get("name")), ("node_pool", own_name)] {
        let switch =
            block.values.get(LABELS).and_then(|labels| labels.entry("default_values")?.value.get(key)?.scalar_text());
        match value.and_then(Value::as_str) {
            _ if switch.as_deref() == Some("false") || pool.labels.contains_key(key) => {}
            Some(text) => drop(pool.implied_labels.insert(key.to_owned(), text.to_owned())),
            None => drop(pool.unknown_labels.insert(key.to_owned(), Vec::new())),
        }
    }
    pool.size = match object.get("autoscaling").and_then(Value::scalar_text).as_deref() {
        Some("false") => Size { desired: pool.size.desired.or(Some(1)), ..Size::default() },
        _ => Size { min: pool.size.min.or(Some(1)), max: pool.size.max.or(Some(100)), desired: None },
    };
    if pool.machine_types.is_empty() && object.get("machine_type").is_none() {
        pool.machine_types.push("e2-medium".to_owned());
    }
    pool.may_not_exist |= decoder.lacks(&mut pool, object);
    pool
}

fn report_unused(decoder: &mut Decoder, block: Block, names: &[String]) {
    for (key, entry) in block.values.get(TAINTS).and_then(Value::entries).into_iter().flatten() {
        if &**key != ALL && !entry.value.is_empty() && !names.iter().any(|name| **name == **key) {
            let close = closest(key, names.iter().map(String::as_str));
            let help =
                close.map_or("use a name from `node_pools`, or `all`".to_owned(), |close| format!("write `{close}`"));
            let message = format!("no pool is named {}, so the module ignores these taints", quote(key));
            decoder.refuse(Rule::MisplacedKey, &entry.key_span, &message, &help);
        }
    }
}

fn breaches(pool: &Pool) -> Vec<Breach> {
    let message = || "the module gives the taints and labels of a pool named `all` to every pool".to_owned();
    (pool.name == ALL)
        .then(|| Breach::new(Subject::Name, &pool.name_span, message(), "rename the pool"))
        .into_iter()
        .collect()
}

fn taint_map(pools: &[Pool]) -> Json {
    pools
        .iter()
        .map(|pool| (if pool.is_bare() { ALL } else { pool.name() }, encode::taints(pool, CODEC.syntax)))
        .collect()
}

fn encode_taints(pools: &[Pool]) -> Document {
    writing::variables([(TAINTS, taint_map(pools))])
}

fn encode(pools: &[Pool]) -> Document {
    let object = |pool: &Pool| {
        let (size, accelerator) = (pool.size.filled(), super::accelerator(pool));
        compact(json!({
            "name": pool.name,
            "machine_type": pool.machine_types.first(),
            "image_type": super::image_type(pool),
            "min_count": size.map(|size| size.min),
            "max_count": size.map(|size| size.max),
            "spot": pool.is(Trait::Spot).then_some(true),
            "preemptible": pool.is(Trait::Preemptible).then_some(true),
            "accelerator_type": accelerator.map(|(model, _)| model),
            "accelerator_count": accelerator.map(|(_, count)| count),
        }))
    };
    let labels = pools.iter().map(|pool| (pool.name(), encode::labels(pool))).collect();
    writing::variables([
        ("node_pools", pools.iter().map(object).collect()),
        (LABELS, labels),
        (TAINTS, taint_map(pools)),
    ])
}
