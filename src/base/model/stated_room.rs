//! The figures for room that a team gives, or that its Nodes show.

use std::collections::BTreeMap;

use super::quantity::{CPU, MEMORY};
use super::{Amounts, Node, Pool};
use crate::base::source::Value;

/// What a team says about the room on its nodes.
#[derive(Clone, Debug, Default)]
pub(crate) struct StatedRoom {
    /// By machine type.
    pub allocatable: BTreeMap<String, Amounts>,
    /// What the DaemonSets that are not among the inputs take on each node.
    pub reserve: Option<Amounts>,
}

impl StatedRoom {
    /// Takes the figures of the pools' Nodes for the machine types that have none.
    pub fn learn_from(&mut self, pools: &[Pool]) {
        let mut by_machine: BTreeMap<&str, Vec<&Node>> = BTreeMap::new();
        for node in pools.iter().flat_map(|pool| &pool.nodes) {
            if let Some(machine) =
                node.labels.get("node.kubernetes.io/instance-type").and_then(Value::as_str)
            {
                by_machine.entry(machine).or_default().push(node);
            }
        }
        for (machine, nodes) in by_machine {
            let mut figures = Node::most_allocatable(nodes);
            // The others depend on the pool's disk, its GPUs and its network.
            figures.retain(|resource, _| resource == CPU || resource == MEMORY);
            self.allocatable.entry(machine.to_owned()).or_insert(figures);
        }
    }
}
