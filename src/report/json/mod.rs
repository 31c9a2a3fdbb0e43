//! The document of `--format json`. Its fields are kept for good; docs/reference/reports.md describes them.

mod change;
mod finding;
mod migration;
mod pool;
mod workload;

use serde::Serialize;

use super::shown::json_text;
use super::whole::Report;
use change::ChangeRow;
use finding::{CauseRow, FindingRow, RuledOutRow, UnreadRow};
use migration::MigrationRows;
use pool::PoolRow;
use workload::WorkloadRow;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    pools: Vec<PoolRow<'a>>,
    workloads: Vec<WorkloadRow<'a>>,
    findings: Vec<FindingRow<'a>>,
    unread: Vec<UnreadRow<'a>>,
    ruled_out: Vec<RuledOutRow<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<Vec<ChangeRow<'a>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    causes: Vec<CauseRow<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    migration: Option<MigrationRows<'a>>,
    all_clear: bool,
}

impl Report {
    /// The document of `--format json`.
    pub fn to_json(&self) -> String {
        let mut workloads = Vec::new();
        for checked in &self.clusters {
            workloads.extend(checked.placements.iter().map(|pod| WorkloadRow::new(pod, checked)));
        }
        json_text(&Document {
            version: 1,
            pools: self.pools().map(PoolRow::new).collect(),
            workloads,
            findings: self.findings().iter().map(FindingRow::new).collect(),
            unread: self.unread().iter().map(UnreadRow::new).collect(),
            ruled_out: self.ruled_out().iter().map(RuledOutRow::new).collect(),
            changes: self.comparison.as_ref().map(ChangeRow::all),
            causes: self.causes.iter().map(CauseRow::new).collect(),
            migration: self.migration().map(|migration| MigrationRows::new(migration, self.diff())),
            all_clear: self.is_all_clear(),
        })
    }
}
