//! `pools[]`

use indexmap::IndexMap;
use serde::Serialize;

use crate::base::model::{Giver, Pool, Provider, Record, Taint, UnsureTaint};

#[derive(Serialize)]
pub(super) struct PoolRow<'a> {
    name: &'a str,
    cluster: Option<&'a str>,
    provider: Option<&'static str>,
    resolved: bool,
    inferred: bool,
    file: Option<&'a str>,
    line: Option<usize>,
    labels: IndexMap<&'a str, &'a str>,
    taints: Vec<TaintRow<'a>>,
    implied_labels: IndexMap<&'a str, &'a str>,
    implied_taints: Vec<TaintRow<'a>>,
    startup_taints: Vec<TaintRow<'a>>,
    label_choices: IndexMap<&'a str, &'a [String]>,
    roles: Vec<&'static str>,
    machine_types: &'a [String],
    size: SizeRow,
    spot: bool,
}

#[derive(Serialize)]
struct SizeRow {
    min: Option<u32>,
    max: Option<u32>,
    desired: Option<u32>,
}

#[derive(Serialize)]
struct TaintRow<'a> {
    key: Option<&'a str>,
    #[serde(skip_serializing_if = "str::is_empty")]
    value: &'a str,
    effect: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unknown: Vec<&'static str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    invalid: bool,
}

impl<'a> PoolRow<'a> {
    pub fn new(pool: &'a Pool) -> Self {
        let unsure = pool.taints.unsure().filter(|(giver, _)| *giver == Giver::Config);
        let unsure = unsure.map(|(_, taint)| TaintRow::unsure(taint));
        let at_startup = pool.taints.given_by(Giver::Startup);
        Self {
            name: &pool.name,
            cluster: pool.cluster.as_deref(),
            provider: pool.provider.map(Provider::name),
            resolved: pool.is_resolved(),
            inferred: pool.record == Record::Inferred,
            file: pool.span.file(),
            line: pool.span.line(),
            labels: pool.labels().collect(),
            taints: pool.taints().map(TaintRow::known).chain(unsure).collect(),
            implied_labels: pool.labels.implied().collect(),
            implied_taints: pool.implied_taints().map(TaintRow::known).collect(),
            startup_taints: at_startup.map(|taint| TaintRow::known(&taint.value)).collect(),
            label_choices: pool.labels.choices().collect(),
            roles: pool.roles().into_keys().map(|role| role.name()).collect(),
            machine_types: &pool.machines.types,
            size: SizeRow { min: pool.size.min, max: pool.size.max, desired: pool.size.desired },
            spot: pool.is_spot(),
        }
    }
}

impl<'a> TaintRow<'a> {
    fn known(taint: &'a Taint) -> Self {
        Self {
            key: Some(taint.key()),
            value: taint.value(),
            effect: Some(taint.effect().to_string()),
            unknown: Vec::new(),
            invalid: false,
        }
    }

    fn unsure(taint: &'a UnsureTaint) -> Self {
        let parts = [("key", &taint.key), ("value", &taint.value), ("effect", &taint.effect)];
        let unknown = parts.into_iter().filter(|(_, part)| part.is_none());
        Self {
            key: taint.key.as_deref(),
            value: taint.value.as_deref().unwrap_or_default(),
            effect: taint.effect.clone(),
            unknown: unknown.map(|(name, _)| name).collect(),
            invalid: taint.invalid.is_some(),
        }
    }
}
