//! SARIF 2.1.0, with all that GitHub's code scanning requires.

use std::collections::HashMap;

use serde_json::{Value as Json, json};

use super::Report;
use super::ci::full_text;
use crate::base::findings::{Finding, Rule};
use crate::base::source::Span;

pub(super) fn document(report: &Report) -> Json {
    let mut repeats: HashMap<u64, usize> = HashMap::new();
    let mut result = |finding: &Finding| {
        let related = finding.related.iter().enumerate().map(|(id, (span, label))| {
            json!({"id": id, "physicalLocation": location(span), "message": {"text": plain_text(label)}})
        });
        let hash = fingerprint(finding);
        let fingerprint = format!(
            "{hash:016x}:{}",
            repeats.entry(hash).and_modify(|seen| *seen += 1).or_insert(1)
        );
        let cluster = finding.cluster.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        json!({
            "ruleId": finding.rule.name(),
            "level": finding.severity.to_string(),
            "message": {"text": plain_text(&(cluster + &full_text(finding)))},
            "locations": [{"physicalLocation": location(place_of(finding, report))}],
            "relatedLocations": related.collect::<Json>(),
            // The only key that GitHub reads.
            "partialFingerprints": {"primaryLocationLineHash": fingerprint},
        })
    };
    let driver = json!({"name": "taintconv", "version": env!("CARGO_PKG_VERSION"), "rules": Rule::ALL.iter().map(rule).collect::<Json>()});
    json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": report.findings().iter().map(&mut result).collect::<Json>()}],
    })
}

fn rule(rule: &Rule) -> Json {
    json!({
        "id": rule.name(),
        "shortDescription": {"text": rule.summary()},
        "fullDescription": {"text": rule.explanation()},
        "help": {"text": rule.explanation()},
        "defaultConfiguration": {"level": rule.severity().to_string()},
    })
}

/// GitHub refuses the whole file if one result has no location, so the nearest one stands in.
fn place_of<'a>(finding: &'a Finding, report: &'a Report) -> &'a Span {
    let related = finding.related.iter().map(|(span, _)| span);
    let cluster = report
        .clusters
        .iter()
        .filter(|checked| checked.cluster.as_ref() == finding.cluster.as_deref());
    let pools = cluster.flat_map(|checked| &checked.pools).map(|pool| &pool.span);
    [&finding.span]
        .into_iter()
        .chain(related)
        .chain(pools)
        .find(|span| span.file().is_some())
        .unwrap_or(&report.first_file)
}

/// FNV-1a, since the standard library's hash may change between releases.
fn fingerprint(finding: &Finding) -> u64 {
    let claim = finding.claims().into_iter().next().unwrap_or_default();
    let bytes = claim.bytes().chain(finding.file().unwrap_or_default().bytes());
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

/// In a SARIF message, brackets make a link and braces a placeholder.
fn plain_text(text: &str) -> String {
    text.replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}")
}

fn location(span: &Span) -> Json {
    let file = span.file().unwrap_or(".").replace(std::path::MAIN_SEPARATOR, "/");
    let scheme = if file.starts_with('/') { "file://" } else { "" };
    let region = json!({"startLine": span.line().unwrap_or(1), "startColumn": span.column(), "endLine": span.end().line(), "endColumn": span.end().column()});
    crate::languages::write::compact(
        json!({"artifactLocation": {"uri": format!("{scheme}{}", crate::languages::write::uri_path(&file))}, "region": region}),
    )
}
