//! What all writers share.

use serde_json::{Value as Json, json};

use super::decode::{Shape, TaintSyntax, ValueRule};
use crate::base::model::{Pool, Provider, Taint};
use crate::formats::platform::Breach;
use crate::formats::{Holds, Part};
use crate::languages::write::{Generated, compact};

pub(crate) struct Writer {
    pub pools: fn(&[Pool]) -> Generated,
    /// Only the taints, in the format's own shape.
    pub taints: fn(&[Pool]) -> Generated,
    /// What the format refuses beyond the limits of its provider.
    pub breaches: fn(&Pool) -> Vec<Breach>,
    pub holds: Holds,
    pub makes: Makes,
    /// The machine type of a pool that names none.
    pub default_machine: Option<&'static str>,
    /// The labels that the tool gives each pool's nodes by itself.
    pub own_labels: &'static [&'static str],
}

/// What the written text makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Makes {
    /// Through the platform's pool API, whose limits and labels then apply.
    Pools,
    /// Nodes that join by themselves.
    Nodes,
    /// No machines at all: it sets taints and labels on those that something else makes.
    Settings,
}

pub(super) fn holds_nothing(_: Part, _: Option<Provider>) -> bool {
    false
}

pub(super) fn no_breaches(_: &Pool) -> Vec<Breach> {
    Vec::new()
}

pub(crate) fn taint(taint: &Taint, syntax: TaintSyntax) -> Json {
    let with_value = !taint.value().is_empty() || syntax.value == ValueRule::Required;
    if syntax.shape != Shape::Objects {
        return if with_value { taint.with_equals() } else { taint.to_string() }.into();
    }
    let [key, value, effect] = syntax.fields;
    compact(json!({
        key: taint.key(),
        value: with_value.then_some(taint.value()),
        effect: taint.effect().spelled(syntax.spelling),
    }))
}

pub(crate) fn taints(pool: &Pool, syntax: TaintSyntax) -> Json {
    pool.taints().map(|each| taint(each, syntax)).collect()
}

pub(crate) fn labels(pool: &Pool) -> Json {
    pool.labels().collect()
}

/// A bare list for a bare list, and otherwise each pool's list under its name.
pub(crate) fn taints_by_pool(pools: &[Pool], syntax: TaintSyntax) -> Json {
    match pools {
        [pool] if pool.is_bare() => taints(pool, syntax),
        _ => taints_by_name(pools, syntax),
    }
}

pub(crate) fn taints_by_name(pools: &[Pool], syntax: TaintSyntax) -> Json {
    pools.iter().map(|pool| (pool.name(), taints(pool, syntax))).collect()
}

pub(super) fn taint_lists(pools: &[Pool], syntax: TaintSyntax) -> Generated {
    Generated::Data(vec![taints_by_pool(pools, syntax)])
}

pub(super) fn document_per_pool(pools: &[Pool], object: impl Fn(&Pool) -> Json) -> Generated {
    Generated::Data(pools.iter().map(|pool| compact(object(pool))).collect())
}
