//! `changes[]`

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::base::model::applier::Versions;
use crate::jobs::applying::{Eviction, Forecast, Stay};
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
    #[serde(skip_serializing_if = "Option::is_none")]
    applying: Option<ApplyingRow>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    evicts: Vec<EvictionRow<'a>>,
}

#[derive(Serialize)]
struct ApplyingRow {
    outcome: &'static str,
    message: String,
    provider: Option<String>,
    versions: Option<String>,
}

#[derive(Serialize)]
struct EvictionRow<'a> {
    name: &'a str,
    release: Option<&'a str>,
    namespace: Option<&'a str>,
    taint: &'a str,
    seconds: Option<i64>,
    unless_redeployed: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Side<'a> {
    Pool { taints: &'a BTreeSet<String>, labels: BTreeMap<&'a str, &'a str> },
    Workload { verdict: String, pools: &'a BTreeSet<String> },
}

impl<'a> ChangeRow<'a> {
    pub fn all(comparison: &'a Comparison) -> Vec<Self> {
        let pools = comparison.pools.iter().map(|pool| {
            let row = Self::new("pool", pool, Side::of_pool);
            let Some(consequence) = comparison.consequences.get(&pool.id) else { return row };
            Self {
                applying: consequence.forecast.as_ref().map(ApplyingRow::new),
                evicts: consequence.evictions.iter().map(EvictionRow::new).collect(),
                ..row
            }
        });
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
            applying: None,
            evicts: Vec::new(),
        }
    }
}

impl ApplyingRow {
    fn new(forecast: &Forecast) -> Self {
        let provider = forecast.provider.as_ref();
        Self {
            outcome: forecast.name(),
            message: forecast.to_string(),
            provider: provider.map(|provider| provider.name.clone()),
            versions: provider
                .filter(|it| it.versions != Versions::ALL)
                .map(|it| it.versions.to_string()),
        }
    }
}

impl<'a> EvictionRow<'a> {
    fn new(eviction: &'a Eviction) -> Self {
        Self {
            name: eviction.pod.name(),
            release: eviction.pod.release(),
            namespace: eviction.pod.workload.namespace.as_deref(),
            taint: &eviction.taint,
            seconds: match eviction.stay {
                Stay::Seconds(seconds) => Some(seconds),
                Stay::Unknown => None,
            },
            unless_redeployed: eviction.is_spared_if_redeployed,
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
