//! Each cluster's pods against its pools, and how that differs from a base.

use std::collections::HashMap;

use indexmap::IndexSet;
use serde::Serialize;

use crate::base::model::Pool;
use crate::jobs::check::{Checked, Placement, Verdict};
use crate::jobs::placement::{Answer, Room};
use crate::report::comparison::{pod_ids, pool_id};
use crate::report::difference::{Answers, Comparison, Difference, Id, PodState, PoolState};
use crate::report::shown::place;
use crate::report::{Report, pools};

#[derive(Serialize)]
pub(super) struct Grid<'a> {
    name: Option<&'a str>,
    pools: Vec<Column<'a>>,
    pods: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Column<'a> {
    name: &'a str,
    place: Option<String>,
    provider: Option<String>,
    size: String,
    machines: String,
    roles: String,
    taints: Vec<String>,
    labels: Vec<String>,
    /// `new` or `changed`, since the base.
    change: Option<&'static str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Row<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    release: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    namespace: Option<&'a str>,
    verdict: String,
    /// On even the roomiest of its pools.
    is_tight: bool,
    /// One letter for each pool.
    answers: String,
    /// Positions among the page's reasons, since most are repeats.
    reasons: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<Before>,
}

/// A pod at the base, if it has changed. One that is new had neither.
#[derive(Serialize)]
struct Before {
    verdict: Option<String>,
    answers: Option<String>,
}

/// A comparison, for looking things up in.
struct Changes<'a> {
    pools: HashMap<&'a Id, &'a Difference<PoolState>>,
    pods: HashMap<&'a Id, &'a Difference<PodState>>,
    answers: HashMap<&'a Id, &'a Difference<Answers>>,
}

pub(super) fn of<'a>(report: &'a Report, reasons: &mut IndexSet<&'a str>) -> Vec<Grid<'a>> {
    let mut grids: Vec<Grid> = report.clusters.iter().map(|each| grid(each, reasons)).collect();
    if let Some(comparison) = &report.comparison {
        Changes::of(comparison).mark(&mut grids, report);
    }
    grids
}

fn grid<'a>(checked: &'a Checked, reasons: &mut IndexSet<&'a str>) -> Grid<'a> {
    Grid {
        name: checked.cluster(),
        pools: checked.pools.iter().map(column).collect(),
        pods: checked.placements.iter().map(|pod| row(pod, reasons)).collect(),
    }
}

fn column(pool: &Pool) -> Column<'_> {
    Column {
        name: pool.name(),
        place: place(&pool.span),
        provider: pool.provider.map(|provider| provider.to_string()),
        size: pools::size(pool.size),
        machines: pools::machines(pool),
        roles: pools::roles(pool),
        taints: pools::taints(pool),
        labels: pools::labels(pool),
        change: None,
    }
}

fn row<'a>(pod: &'a Placement, reasons: &mut IndexSet<&'a str>) -> Row<'a> {
    Row {
        name: pod.name(),
        release: pod.release(),
        namespace: pod.workload.namespace.as_deref(),
        verdict: pod.verdict.to_string(),
        is_tight: pod.room == Room::Tight && pod.verdict == Verdict::Lands,
        answers: (0..pod.answers.len()).map(|pool| cell(pod, pool)).collect(),
        reasons: pod.reasons.iter().map(|reason| reasons.insert_full(reason).0).collect(),
        before: None,
    }
}

/// The answer's letter; or `t` for a tight fit, and `x` for a pool that the pod selects in vain.
fn cell(pod: &Placement, pool: usize) -> char {
    match (pod.answers[pool], pod.nuances.get(pool)) {
        (Answer::Yes, Some(nuance)) if nuance.room == Room::Tight => 't',
        (Answer::No, Some(nuance)) if nuance.is_selected => 'x',
        (answer, _) => letter(answer),
    }
}

fn letter(answer: Answer) -> char {
    match answer {
        Answer::Yes => 'y',
        Answer::Maybe => '?',
        Answer::No => 'n',
    }
}

impl<'a> Changes<'a> {
    fn of(comparison: &'a Comparison) -> Self {
        Self {
            pools: by_id(&comparison.pools),
            pods: by_id(&comparison.workloads),
            answers: by_id(&comparison.answers),
        }
    }

    fn mark(&self, grids: &mut [Grid], report: &Report) {
        let mut ids = pod_ids(report);
        for (grid, checked) in grids.iter_mut().zip(&report.clusters) {
            for (index, column) in grid.pools.iter_mut().enumerate() {
                let change = self.pools.get(&pool_id(checked, index));
                column.change =
                    change.map(|it| if it.before.is_some() { "changed" } else { "new" });
            }
            for (row, id) in grid.pods.iter_mut().zip(&mut ids) {
                row.before = self.before(&id, &checked.pools);
            }
        }
    }

    fn before(&self, id: &Id, pools: &[Pool]) -> Option<Before> {
        let (pod, answers) = (self.pods.get(id), self.answers.get(id));
        if pod.is_none() && answers.is_none() {
            return None;
        }
        let letters = |old: &Answers| {
            pools.iter().map(|pool| letter(*old.get(pool.name()).unwrap_or(&Answer::No))).collect()
        };
        Some(Before {
            verdict: pod.and_then(|it| it.before.as_ref()).map(|old| old.verdict.to_string()),
            answers: answers.and_then(|it| it.before.as_ref()).map(letters),
        })
    }
}

fn by_id<State>(changes: &[Difference<State>]) -> HashMap<&Id, &Difference<State>> {
    changes.iter().map(|change| (&change.id, change)).collect()
}
