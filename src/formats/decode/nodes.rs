//! Nodes, and the pools that they form.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use indexmap::IndexMap;

use super::Decoder;
use crate::base::model::{Giver, LabelValue, Node, OtherLabels, Pool, Provider, Record, Taint};
use crate::base::source::{Data, Value};
use crate::formats::platform;

/// Nodes wait here until all are known.
#[derive(Default)]
pub(super) struct Nodes {
    /// Each with the pool that it would be by itself, less the labels.
    waiting: Vec<(Pool, Node)>,
    /// Nodes repeat each other's labels, so a sound one is checked once.
    sound_labels: foldhash::HashSet<(Arc<str>, Arc<str>)>,
}

impl Decoder {
    pub fn add_node(&mut self, mut pool: Pool, node: Node) {
        let labels = &node.labels;
        self.needed(labels);
        if let Err(gap) = self.reader.map(labels, "the labels").or_gap() {
            pool.labels.others = OtherLabels::Hidden(gap);
        }
        for (key, entry) in labels.entries().into_iter().flatten() {
            let label = match &entry.value.data {
                Data::Text(value) => Some((key.clone(), value.clone())),
                _ => None,
            };
            if label.as_ref().is_some_and(|label| self.nodes.sound_labels.contains(label)) {
                continue;
            }
            if !self.spend(1) {
                return;
            }
            self.needed(&entry.value);
            let is_faulty = self.reader.fails(|reader| {
                if let Err(gap) = reader.label(key, &entry.key_span, &entry.value) {
                    pool.labels.write(key, LabelValue::Hidden(gap), &entry.value.span);
                }
            });
            if !is_faulty {
                self.nodes.sound_labels.extend(label);
            }
        }

        self.nodes.waiting.push((pool, node));
    }
}

impl Nodes {
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    /// Nodes with the same pool label and the same taints are one pool. Any other node is a pool by
    /// itself.
    pub fn into_pools(self) -> Vec<Pool> {
        let mut groups: IndexMap<_, Pool> = IndexMap::new();
        for (index, (mut pool, node)) in self.waiting.into_iter().enumerate() {
            let member = membership(&node).map(|(provider, name)| (provider, name.to_owned()));
            let taints: BTreeSet<Taint> = pool.taints().cloned().collect();
            let is_unsure =
                pool.taints.unsure().next().is_some() || pool.labels.gaps().next().is_some();
            let alone = (member.is_none() || is_unsure).then_some(index);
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
}

/// The platform and the pool name that a node's labels give.
fn membership(node: &Node) -> Option<(Provider, &str)> {
    Provider::ALL.into_iter().rev().find_map(|provider| {
        let name = platform::facts(provider)
            .pool_labels
            .iter()
            .find_map(|label| node.labels.get(label)?.as_str())?;
        Some((provider, name))
    })
}

/// Where taints split a pool, its largest part keeps the name. Each other part goes by the name of
/// its first node.
fn rename_minorities(pools: &mut [Pool]) {
    let mut largest: HashMap<String, (usize, usize)> = HashMap::new();
    for (index, pool) in pools.iter().enumerate() {
        let best = largest.entry(pool.name.clone()).or_insert((index, 0));
        if pool.nodes.len() > best.1 {
            *best = (index, pool.nodes.len());
        }
    }
    for (_, pool) in
        pools.iter_mut().enumerate().filter(|(index, pool)| largest[&pool.name].0 != *index)
    {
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
        let distinct: BTreeSet<&str> =
            values.iter().map(|value| value.as_str().unwrap_or_default()).collect();
        if pool.labels.get(key).is_some() {
            continue;
        } else if distinct.len() == 1 && values.len() == pool.nodes.len() {
            let text = values[0].scalar_text().unwrap_or_default();
            pool.labels.write(key, LabelValue::One(text), &values[0].span);
        } else {
            pool.labels
                .imply(key, LabelValue::OneOf(distinct.into_iter().map(str::to_owned).collect()));
        }
    }
    for condition in &pool.nodes[0].conditions {
        if pool
            .nodes
            .iter()
            .all(|node| node.conditions.iter().any(|own| own.value == condition.value))
        {
            pool.taints.add(Giver::Platform, condition.clone());
        }
    }
    pool.record = Record::Export;
    pool.size.desired = u32::try_from(pool.nodes.len()).ok();
    platform::infer_traits(pool);
}
