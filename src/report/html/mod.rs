//! One page with everything in it. The data is JSON, and the script puts it in as text only.

use indexmap::IndexSet;
use serde_json::{Value as Json, json};

use super::shown::tally;
use super::whole::Report;
use super::{changes, fold, placement, text};
use crate::base::model::Pool;
use crate::jobs::check::Checked;
use crate::jobs::placement::Answer;

impl Report {
    /// The page of `--format html`. Its cells have reasons if
    /// [`CheckOptions::reasons`](crate::CheckOptions) asked for them.
    pub fn to_html(&self) -> String {
        render(self)
    }
}

fn render(report: &Report) -> String {
    let mut reasons = IndexSet::new();
    let clusters: Vec<Json> =
        report.clusters.iter().map(|checked| cluster(checked, &mut reasons)).collect();
    let findings = fold::by_cause(report.findings()).into_iter().map(|finding| {
        json!({"severity": finding.severity.to_string(), "text": text::render(&[finding], false).trim_end()})
    });
    let is_judged = report.placements().next().is_some();
    let data = json!({
        "summary": if is_judged { placement::summary(report) } else { tally(report.findings()) },
        "changes": report.comparison.as_ref().map(changes::lines),
        "clusters": clusters,
        "reasons": Vec::from_iter(reasons),
        "findings": findings.collect::<Json>(),
    });
    // No `<` is left to end the script element, or to start a comment in it.
    let data = data.to_string().replace('<', "\\u003c");
    let page = include_str!("page.html")
        .replace("/* style */", include_str!("page.css"))
        .replace("/* script */", include_str!("page.js"));
    page.replace("/* data */", &data)
}

/// Cells refer to their reasons by position, since most are repeats.
fn cluster<'a>(checked: &'a Checked, reasons: &mut IndexSet<&'a str>) -> Json {
    let pool = |pool: &Pool| json!({"name": pool.name(), "taints": pool.taints().chain(pool.implied_taints()).map(ToString::to_string).collect::<Json>()});
    let pods = checked.placements.iter().map(|pod| {
        let letter = |answer: &Answer| match answer {
            Answer::Yes => 'y',
            Answer::Maybe => '?',
            Answer::No => 'n',
        };
        json!({
            "name": pod.name(),
            "owner": pod.release.as_ref().or(pod.workload.namespace.as_ref()),
            "verdict": pod.verdict.to_string(),
            "answers": pod.answers.iter().map(letter).collect::<String>(),
            "reasons": pod.reasons.iter().map(|reason| reasons.insert_full(reason).0).collect::<Json>(),
        })
    });
    json!({"name": checked.cluster, "pools": checked.pools.iter().map(pool).collect::<Json>(), "pods": pods.collect::<Json>()})
}
