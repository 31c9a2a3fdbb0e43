//! Nodes, and the pools that they form.

use std::collections::{BTreeSet, HashMap};

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use crate::formats::decode::{Layout, TaintSyntax};
use crate::formats::{Decoder, encode};
use crate::model::{Node, Pool, Provider, Record, Taint, Trait};
use crate::platform::{self, INSTANCE_TYPE};
use crate::source::{Data, Located, Value};

const LAYOUT: Layout =
    Layout { provider: Some(Provider::K8s), name: "metadata.name", taints: "spec.taints", ..Layout::NONE };
const CORDON: &str = "node.kubernetes.io/unschedulable:NoSchedule";

/// A Node that has not joined its pool yet.
pub(crate) struct LoneNode {
    /// The pool that it would be by itself, less the labels.
    pool: Pool,
    node: Node,
}

pub(super) fn decode(decoder: &mut Decoder, object: &Value) {
    let mut pool = decoder.pool(object, &LAYOUT, "node");
    let labels = decoder.find(object, "metadata.labels").cloned().unwrap_or_else(|| Value::null(&object.span));
    if !labels.is_map() && !labels.is_null() {
        decoder.wrong_type(&labels, "the labels", "a map", "write each label as `key: value`");
    }
    for (key, entry) in labels.entries().into_iter().flatten() {
        // Nodes repeat each other's labels, so a sound one is checked once.
        let label = match &entry.value.data {
            Data::Text(value) => Some((key.clone(), value.clone())),
            _ => None,
        };
        if label.as_ref().is_some_and(|label| decoder.sound_labels.contains(label)) {
            continue;
        }
        if !decoder.spend(1) {
            return;
        }
        if !decoder.fails(|decoder| drop(decoder.label_text(key, &entry.key_span, &entry.value))) {
            decoder.sound_labels.extend(label);
        }
    }
    let mut conditions: Vec<_> = pool.taints.extract_if(.., |taint| platform::is_condition(&taint.value)).collect();
    if let Some(cordoned) = object.at("spec.unschedulable").filter(|flag| flag.is_true())
        && let Ok(taint) = CORDON.parse::<Taint>()
        && !conditions.iter().any(|condition| condition.value == taint)
    {
        conditions.push(Located::new(taint, &cordoned.span));
    }
    let node = Node { name: pool.name.clone(), labels, conditions };
    decoder.nodes.push(LoneNode { pool, node });
}

/// The platform and the pool name that a node's labels give.
fn membership(node: &Node) -> Option<(Provider, &str)> {
    Provider::ALL.into_iter().rev().find_map(|provider| {
        let name = platform::facts(provider).pool_labels.iter().find_map(|label| node.labels.get(label)?.as_str())?;
        Some((provider, name))
    })
}

/// Nodes with the same pool label and the same taints are one pool. Any other node is a pool by itself.
pub(crate) fn group_nodes(nodes: Vec<LoneNode>) -> Vec<Pool> {
    let mut groups: IndexMap<_, Pool> = IndexMap::new();
    for (index, LoneNode { mut pool, node }) in nodes.into_iter().enumerate() {
        let member = membership(&node).map(|(provider, name)| (provider, name.to_owned()));
        let taints: BTreeSet<Taint> = pool.taints().cloned().collect();
        let alone = (member.is_none() || !pool.unsettled_taints.is_empty()).then_some(index);
        if let Some((provider, name)) = &member {
            (pool.provider, pool.name) = (Some(*provider), name.clone());
        }
        groups.entry((member, taints, alone)).or_insert(pool).nodes.push(node);
    }
    let mut pools: Vec<Pool> = groups.into_values().collect();
    rename_minorities(&mut pools);
    pools.iter_mut().for_each(summarize);
    pools
}

/// Where taints split a pool, its largest part keeps the name. Each other part goes by the name of its first node.
fn rename_minorities(pools: &mut [Pool]) {
    let mut largest: HashMap<String, (usize, usize)> = HashMap::new();
    for (index, pool) in pools.iter().enumerate() {
        let best = largest.entry(pool.name.clone()).or_insert((index, 0));
        if pool.nodes.len() > best.1 {
            *best = (index, pool.nodes.len());
        }
    }
    for (_, pool) in pools.iter_mut().enumerate().filter(|(index, pool)| largest[&pool.name].0 != *index) {
        pool.name = pool.nodes[0].name.clone();
    }
}

/// What all nodes share is the pool's; labels that differ among them are choices.
fn summarize(pool: &mut Pool) {
    let mut labels: IndexMap<&str, Vec<&Value>, foldhash::fast::RandomState> = IndexMap::default();
    for (key, value) in pool.nodes.iter().flat_map(|node| node.labels.fields()) {
        labels.entry(key).or_default().push(value);
    }
    for (key, values) in labels {
        let distinct: BTreeSet<&str> = values.iter().map(|value| value.as_str().unwrap_or_default()).collect();
        if distinct.len() == 1 && values.len() == pool.nodes.len() {
            let text = values[0].scalar_text().unwrap_or_default();
            pool.labels.insert(key.to_owned(), Located::new(text, &values[0].span));
        } else {
            pool.label_choices.insert(key.to_owned(), distinct.into_iter().map(str::to_owned).collect());
        }
    }
    let on_every_node =
        |taint: &&Located<Taint>| pool.nodes.iter().all(|node| node.conditions.iter().any(|c| c.value == taint.value));
    pool.implied_taints = pool.nodes[0].conditions.iter().filter(on_every_node).cloned().collect();
    pool.record = Record::Export;
    pool.size.desired = u32::try_from(pool.nodes.len()).ok();
    platform::infer_traits(pool);
}

pub(super) fn encode(pool: &Pool) -> Json {
    let machine = pool.machine_types.first().map(|machine| (INSTANCE_TYPE, machine.as_str()));
    let os = pool.is(Trait::Windows).then_some(("kubernetes.io/os", "windows"));
    let labels: Json = machine.into_iter().chain(os).chain(pool.labels()).collect();
    json!({
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": pool.name, "labels": labels},
        "spec": {"taints": encode::taints(pool, TaintSyntax::KUBE)},
    })
}
