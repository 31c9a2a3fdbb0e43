//! `changes[]`

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::report::difference::{Comparison, Difference, PodState, PoolState};

#[derive(Serialize)]
pub(super) struct ChangeRow<'a> {
    #[serde(rename = "type")]
    kind: &'static str,
    name: &'a str,
    cluster: Option<&'a str>,
    release: Option<&'a str>,
    namespace: Option<&'a str>,
    before: Option<Side<'a>>,
    after: Option<Side<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Side<'a> {
    Pool { taints: &'a BTreeSet<String>, labels: BTreeMap<&'a str, &'a str> },
    Workload { verdict: String, pools: &'a BTreeSet<String> },
}

impl<'a> ChangeRow<'a> {
    pub fn all(comparison: &'a Comparison) -> Vec<Self> {
        let pools = comparison.pools.iter().map(|pool| Self::new("pool", pool, Side::of_pool));
        let pods = comparison.workloads.iter().map(|pod| Self::new("workload", pod, Side::of_pod));
        pools.chain(pods).collect()
    }

    fn new<State>(
        kind: &'static str,
        Difference { id, before, after }: &'a Difference<State>,
        side: fn(&'a State) -> Side<'a>,
    ) -> Self {
        Self {
            kind,
            name: &id.name,
            cluster: id.cluster.as_deref(),
            release: id.release.as_deref(),
            namespace: id.namespace.as_deref(),
            before: before.as_ref().map(side),
            after: after.as_ref().map(side),
        }
    }
}

impl<'a> Side<'a> {
    fn of_pool(state: &'a PoolState) -> Self {
        let labels = state.labels.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        Self::Pool { taints: &state.taints, labels: labels.collect() }
    }

    fn of_pod(state: &'a PodState) -> Self {
        Self::Workload { verdict: state.verdict.to_string(), pools: &state.pools }
    }
}
