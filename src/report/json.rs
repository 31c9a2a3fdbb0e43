//! The document of `--format json`. Its fields are kept for good; docs/reports.md describes them.

use serde_json::{Value as Json, json};

use super::Report;
use crate::base::findings::{Finding, RuledOut, Unread};
use crate::base::model::{Giver, Pool, Provider, Record, Taint, UnsureTaint};
use crate::base::source::Span;
use crate::jobs::check::{Cause, Checked, Placement};
use crate::jobs::placement::Answer;

pub(super) fn document(report: &Report) -> Json {
    let mut document = json!({"version": 1});
    document["pools"] = report.pools().map(pool).collect();
    let workloads = report
        .clusters
        .iter()
        .flat_map(|checked| checked.placements.iter().map(|each| workload(checked, each)));
    document["workloads"] = workloads.collect();
    document["findings"] = report.findings().iter().map(finding).collect();
    document["unread"] = report.unread().iter().map(unread).collect();
    document["ruled_out"] = report.ruled_out().iter().map(ruled_out).collect();
    if let Some(comparison) = &report.comparison {
        document["changes"] = super::changes::json(comparison);
    }
    if !report.causes.is_empty() {
        document["causes"] = report.causes.iter().map(cause).collect();
    }
    document
}

fn cause(cause: &Cause) -> Json {
    json!({
        "cause": cause.kind.to_string(),
        "pod": cause.pod,
        "summary": cause.summary,
        "remedy": cause.remedy,
        "evidence": cause.evidence,
        "notes": cause.notes,
        "file": cause.span.file(),
        "line": cause.span.line(),
    })
}

fn unread(place: &Unread) -> Json {
    json!({"file": place.file(), "line": place.line(), "what": place.what(), "cluster": place.cluster.as_deref(), "ignored": place.is_ignored()})
}

fn ruled_out(place: &RuledOut) -> Json {
    json!({"file": place.file(), "line": place.line(), "end_line": place.end_line(), "reason": place.reason(), "cluster": place.cluster.as_deref()})
}

fn pool(pool: &Pool) -> Json {
    let unsure = pool
        .taints
        .unsure()
        .filter(|(giver, _)| *giver == Giver::Config)
        .map(|(_, taint)| unsure_taint(taint));
    json!({
        "name": pool.name,
        "cluster": pool.cluster,
        "provider": pool.provider.map(Provider::name),
        "resolved": pool.is_resolved(),
        "inferred": pool.record == Record::Inferred,
        "file": pool.span.file(),
        "line": pool.span.line(),
        "labels": pool.labels().collect::<Json>(),
        "taints": pool.taints().map(taint).chain(unsure).collect::<Json>(),
        "implied_labels": pool.labels.implied().collect::<Json>(),
        "implied_taints": pool.implied_taints().map(taint).collect::<Json>(),
        "startup_taints": pool.taints.given_by(Giver::Startup).map(|each| taint(&each.value)).collect::<Json>(),
        "label_choices": pool.labels.choices().collect::<Json>(),
        "roles": pool.roles().into_keys().map(|role| role.name()).collect::<Json>(),
        "machine_types": pool.machines.types,
        "size": {"min": pool.size.min, "max": pool.size.max, "desired": pool.size.desired},
        "spot": pool.is_spot(),
    })
}

fn workload(checked: &Checked, placement: &Placement) -> Json {
    let possible = checked
        .pools
        .iter()
        .zip(&placement.answers)
        .filter(|(_, answer)| **answer == Answer::Maybe);
    let needs = &placement.workload.spec.needs;
    let requests =
        needs.amounts.iter().map(|(resource, amount)| (resource, amount.value.to_string()));
    json!({
        "name": placement.name(),
        "kind": placement.workload.kind.name(),
        "namespace": placement.workload.namespace,
        "release": placement.release,
        "cluster": checked.cluster,
        "inferred": placement.workload.is_inferred,
        "verdict": placement.verdict.to_string(),
        "room": placement.room.to_string(),
        "requests": needs.doubt.is_none().then(|| requests.collect::<Json>()),
        "pools": placement.pools,
        "possible_pools": possible.map(|(pool, _)| pool.name()).collect::<Json>(),
    })
}

fn taint(taint: &Taint) -> Json {
    parts(Some(taint.key()), Some(taint.value()), Some(&taint.effect().to_string()))
}

fn parts(key: Option<&str>, value: Option<&str>, effect: Option<&str>) -> Json {
    let mut taint = json!({"key": key});
    if let Some(value) = value.filter(|value| !value.is_empty()) {
        taint["value"] = value.into();
    }
    taint["effect"] = effect.into();
    taint
}

fn unsure_taint(taint: &UnsureTaint) -> Json {
    let mut written = parts(taint.key.as_deref(), taint.value.as_deref(), taint.effect.as_deref());
    let named = [("key", &taint.key), ("value", &taint.value), ("effect", &taint.effect)];
    let unknown: Vec<&str> =
        named.into_iter().filter(|(_, part)| part.is_none()).map(|(name, _)| name).collect();
    if !unknown.is_empty() {
        written["unknown"] = unknown.into();
    }
    if taint.invalid.is_some() {
        written["invalid"] = true.into();
    }
    written
}

fn finding(finding: &Finding) -> Json {
    let place = |span: &Span, message: &str| json!({"message": message, "file": span.file(), "line": span.line(), "column": span.column()});
    json!({
        "rule": finding.rule.name(),
        "severity": finding.severity.to_string(),
        "message": finding.message,
        "file": finding.file(),
        "line": finding.line(),
        "column": finding.column(),
        "end_line": finding.end().map(|(line, _)| line),
        "end_column": finding.end().map(|(_, column)| column),
        "output_path": super::output_path(&finding.span),
        "cluster": finding.cluster.as_deref(),
        "help": finding.help,
        "related": finding.related.iter().map(|(span, label)| place(span, label)).collect::<Json>(),
    })
}
