//! One page with everything in it. The data is JSON, and the script puts it in as text only.

mod cards;
mod grids;
mod place;
mod ties;

use indexmap::IndexSet;
use serde::Serialize;
use serde_json::Value as Json;

use super::shown::printable;
use super::whole::Report;
use super::{causes, changes, migration, snippet};
use crate::jobs::check::Cause;
use cards::Card;
use grids::Grid;

/// The files share one scope, and each uses only those before it.
const SCRIPT: &str = concat!(
    include_str!("script/elements.js"),
    include_str!("script/address.js"),
    include_str!("script/selection.js"),
    include_str!("script/findings.js"),
    include_str!("script/pools.js"),
    include_str!("script/panel.js"),
    include_str!("script/grid.js"),
    include_str!("script/clusters.js"),
    include_str!("script/results.js"),
    include_str!("script/banner.js"),
    include_str!("script/main.js"),
);

/// What the script reads.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PageData<'a> {
    is_all_clear: bool,
    unread_places: usize,
    /// The findings that would have withheld the all-clear.
    ignored: usize,
    /// From `validate`: how many of each thing it looked at, besides pools.
    validated: [(usize, &'static str); 4],
    clusters: Vec<Grid<'a>>,
    reasons: IndexSet<&'a str>,
    findings: Vec<Card>,
    base: Option<Base>,
    causes: Vec<PendingCause<'a>>,
    migration: Option<Move>,
    diff: Vec<String>,
}

#[derive(Serialize)]
struct Base {
    changes: Vec<String>,
    consequences: Vec<String>,
    /// The verdicts that the base has too. They are not listed, but a pod still leads to its own.
    findings: Vec<Card>,
}

#[derive(Serialize)]
struct PendingCause<'a> {
    /// The same for the causes of one pod.
    heading: String,
    kind: String,
    summary: &'a str,
    evidence: &'a [String],
    notes: &'a [String],
    remedy: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Move {
    is_written: bool,
    tables: [Vec<Vec<String>>; 2],
}

impl Report {
    /// The page of `--format html`. Its cells have reasons, and mark tight fits, if
    /// [`CheckOptions::reasons`](crate::CheckOptions) asked for them.
    pub fn to_html(&self) -> String {
        let mut data = serde_json::to_value(PageData::of(self)).unwrap_or_default();
        make_printable(&mut data);
        // No `<` is left to end the script element, or to start a comment in it.
        let data = data.to_string().replace('<', "\\u003c");
        include_str!("page.html")
            .replace("/* style */", include_str!("page.css"))
            .replace("/* script */", SCRIPT)
            .replace("/* data */", &data)
    }
}

impl<'a> PageData<'a> {
    fn of(report: &'a Report) -> Self {
        let mut reasons = IndexSet::new();
        let validated = report.validated;
        Self {
            is_all_clear: report.is_all_clear(),
            unread_places: report.unread_places(),
            ignored: report.told.excuses.len(),
            validated: [
                (validated.workloads, "workload"),
                (validated.values_files, "values file"),
                (validated.fragments, "other object"),
                (validated.documents, "document"),
            ],
            clusters: grids::of(report, &mut reasons),
            reasons,
            findings: cards::of(report.findings(), report),
            base: report.comparison.as_ref().map(|comparison| Base {
                changes: changes::changes(comparison),
                consequences: changes::consequences(comparison),
                findings: cards::of_the_base(report),
            }),
            causes: report.causes().iter().map(pending_cause).collect(),
            migration: report.migration().map(|moved| Move {
                is_written: moved.is_written(),
                tables: migration::rows(moved),
            }),
            diff: report.diff().lines().map(snippet::visible).collect(),
        }
    }
}

fn pending_cause(cause: &Cause) -> PendingCause<'_> {
    PendingCause {
        heading: causes::heading(cause),
        kind: cause.kind.to_string(),
        summary: &cause.summary,
        evidence: &cause.evidence,
        notes: &cause.notes,
        remedy: &cause.remedy,
    }
}

/// Done to all the data at once, so that no field can miss it. Text of several lines is a list.
fn make_printable(data: &mut Json) {
    match data {
        Json::String(text) => *text = printable(text).into_owned(),
        Json::Array(items) => items.iter_mut().for_each(make_printable),
        Json::Object(fields) => fields.values_mut().for_each(make_printable),
        Json::Null | Json::Bool(_) | Json::Number(_) => {}
    }
}
