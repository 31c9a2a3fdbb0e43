//! One page with everything in it. The data is JSON, and the script puts it in as text only.

use indexmap::IndexSet;
use serde::Serialize;

use super::shown::tally;
use super::whole::Report;
use super::{changes, fold, placement, text};
use crate::base::findings::Finding;
use crate::base::model::Pool;
use crate::jobs::check::{Checked, Placement};
use crate::jobs::placement::Answer;

/// What page.js reads.
#[derive(Serialize)]
struct PageData<'a> {
    summary: String,
    changes: Option<Vec<String>>,
    clusters: Vec<Grid<'a>>,
    reasons: IndexSet<&'a str>,
    findings: Vec<FindingText>,
}

#[derive(Serialize)]
struct Grid<'a> {
    name: Option<&'a str>,
    pools: Vec<Column<'a>>,
    pods: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Column<'a> {
    name: &'a str,
    taints: Vec<String>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    owner: Option<&'a str>,
    verdict: String,
    /// One letter for each pool.
    answers: String,
    /// Positions among the page's reasons, since most are repeats.
    reasons: Vec<usize>,
}

#[derive(Serialize)]
struct FindingText {
    severity: String,
    text: String,
}

impl Report {
    /// The page of `--format html`. Its cells have reasons if
    /// [`CheckOptions::reasons`](crate::CheckOptions) asked for them.
    pub fn to_html(&self) -> String {
        render(self)
    }
}

fn render(report: &Report) -> String {
    let mut reasons = IndexSet::new();
    let clusters = report.clusters.iter().map(|checked| grid(checked, &mut reasons)).collect();
    let is_judged = report.placements().next().is_some();
    let data = PageData {
        summary: if is_judged { placement::summary(report) } else { tally(report.findings()) },
        changes: report.comparison.as_ref().map(changes::lines),
        clusters,
        reasons,
        findings: fold::by_cause(report.findings()).into_iter().map(finding_text).collect(),
    };
    // No `<` is left to end the script element, or to start a comment in it.
    let data = serde_json::to_string(&data).unwrap_or_default().replace('<', "\\u003c");
    let page = include_str!("page.html")
        .replace("/* style */", include_str!("page.css"))
        .replace("/* script */", include_str!("page.js"));
    page.replace("/* data */", &data)
}

fn grid<'a>(checked: &'a Checked, reasons: &mut IndexSet<&'a str>) -> Grid<'a> {
    Grid {
        name: checked.cluster.as_deref(),
        pools: checked.pools.iter().map(column).collect(),
        pods: checked.placements.iter().map(|pod| row(pod, reasons)).collect(),
    }
}

fn column(pool: &Pool) -> Column<'_> {
    let taints = pool.taints().chain(pool.implied_taints());
    Column { name: pool.name(), taints: taints.map(ToString::to_string).collect() }
}

fn row<'a>(pod: &'a Placement, reasons: &mut IndexSet<&'a str>) -> Row<'a> {
    Row {
        name: pod.name(),
        owner: pod.release.as_deref().or(pod.workload.namespace.as_deref()),
        verdict: pod.verdict.to_string(),
        answers: pod.answers.iter().map(letter).collect(),
        reasons: pod.reasons.iter().map(|reason| reasons.insert_full(reason).0).collect(),
    }
}

fn letter(answer: &Answer) -> char {
    match answer {
        Answer::Yes => 'y',
        Answer::Maybe => '?',
        Answer::No => 'n',
    }
}

fn finding_text(finding: Finding) -> FindingText {
    let severity = finding.severity.to_string();
    FindingText { severity, text: text::render(&[finding], false).trim_end().to_owned() }
}
