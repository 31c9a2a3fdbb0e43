//! What `migrate` adds to the document.

use serde::Serialize;

use crate::jobs::migrate::{Migration, PodMove, PoolMove};

#[derive(Serialize)]
pub(super) struct MigrationRows<'a> {
    written: bool,
    pools: Vec<PoolRow<'a>>,
    pods: Vec<PodRow<'a>>,
    #[serde(skip_serializing_if = "str::is_empty")]
    diff: &'a str,
}

#[derive(Serialize)]
struct PoolRow<'a> {
    old_name: &'a str,
    old_machines: &'a [String],
    new_name: &'a str,
    new_machines: &'a [String],
}

#[derive(Serialize)]
struct PodRow<'a> {
    name: &'a str,
    release: Option<&'a str>,
    namespace: Option<&'a str>,
    old_pools: &'a [String],
    new_pools: &'a [String],
    outcome: String,
    room: String,
}

impl<'a> MigrationRows<'a> {
    pub fn new(migration: &'a Migration, diff: &'a str) -> Self {
        Self {
            written: migration.is_written(),
            pools: migration.pools().iter().map(PoolRow::new).collect(),
            pods: migration.pods().iter().map(PodRow::new).collect(),
            diff,
        }
    }
}

impl<'a> PoolRow<'a> {
    fn new(pool: &'a PoolMove) -> Self {
        Self {
            old_name: &pool.old_name,
            old_machines: &pool.old_machines,
            new_name: &pool.new_name,
            new_machines: &pool.new_machines,
        }
    }
}

impl<'a> PodRow<'a> {
    fn new(pod: &'a PodMove) -> Self {
        Self {
            name: &pod.name,
            release: pod.release.as_deref(),
            namespace: pod.namespace.as_deref(),
            old_pools: &pod.old_pools,
            new_pools: &pod.new_pools,
            outcome: pod.outcome.to_string(),
            room: pod.room.to_string(),
        }
    }
}
