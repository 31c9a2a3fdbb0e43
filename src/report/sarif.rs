//! SARIF 2.1.0, with all that GitHub's code scanning requires.

use std::collections::HashMap;

use serde::Serialize;
use url::Url;

use super::RepositoryPaths;
use super::ci::full_text;
use super::claims::{Claim, Claims};
use super::shown::json_text;
use super::whole::Report;
use crate::base::findings::{Finding, Rule};
use crate::base::source::Span;
use crate::languages::write::uri_path;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

#[derive(Serialize)]
struct Log {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run {
    tool: Tool,
    column_kind: &'static str,
    results: Vec<Alert>,
}

#[derive(Serialize)]
struct Tool {
    driver: Driver,
}

#[derive(Serialize)]
struct Driver {
    name: &'static str,
    version: &'static str,
    rules: Vec<Descriptor>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Descriptor {
    id: &'static str,
    short_description: Message,
    full_description: Message,
    help: Message,
    default_configuration: Configuration,
}

#[derive(Serialize)]
struct Configuration {
    level: String,
}

#[derive(Serialize)]
struct Message {
    text: String,
}

/// SARIF calls it a result.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Alert {
    rule_id: &'static str,
    level: String,
    message: Message,
    locations: [Location; 1],
    related_locations: Vec<RelatedLocation>,
    partial_fingerprints: Fingerprints,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Fingerprints {
    /// The only key that GitHub reads.
    primary_location_line_hash: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Location {
    physical_location: PhysicalLocation,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RelatedLocation {
    id: usize,
    physical_location: PhysicalLocation,
    message: Message,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PhysicalLocation {
    artifact_location: ArtifactLocation,
    region: Region,
}

#[derive(Serialize)]
struct ArtifactLocation {
    uri: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    start_line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    start_column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end_line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end_column: Option<usize>,
}

impl Report {
    /// The document of `--format sarif`.
    pub fn to_sarif(&self) -> String {
        let mut claims = Claims::default();
        let mut repeats: HashMap<u64, usize> = HashMap::new();
        let mut results = Vec::new();
        for finding in self.findings() {
            let finding = &self.paths.in_words_of(finding);
            let file = finding.file().map(|name| self.paths.of(name));
            let hash = hash_of(claims.of(finding).first(), file.as_deref());
            let repeat = repeats.entry(hash).and_modify(|seen| *seen += 1).or_insert(1);
            results.push(alert(finding, self, format!("{hash:016x}:{repeat}")));
        }
        let rules = Rule::ALL.iter().map(descriptor).collect();
        let driver = Driver { name: "taintconv", version: env!("CARGO_PKG_VERSION"), rules };
        let run = Run { tool: Tool { driver }, column_kind: "unicodeCodePoints", results };
        json_text(&Log { schema: SCHEMA, version: "2.1.0", runs: [run] })
    }
}

fn descriptor(rule: &Rule) -> Descriptor {
    Descriptor {
        id: rule.name(),
        short_description: Message { text: rule.summary().to_owned() },
        full_description: Message { text: rule.explanation().to_owned() },
        help: Message { text: rule.explanation().to_owned() },
        default_configuration: Configuration { level: rule.severity().to_string() },
    }
}

fn alert(finding: &Finding, report: &Report, fingerprint: String) -> Alert {
    let paths = &report.paths;
    let related = finding.related.iter().enumerate().map(|(id, (span, label))| RelatedLocation {
        id,
        physical_location: location(span, paths),
        message: plain_text(label),
    });
    let cluster = finding.cluster.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
    Alert {
        rule_id: finding.rule.name(),
        level: finding.severity.to_string(),
        message: plain_text(&(cluster + &full_text(finding, paths))),
        locations: [Location { physical_location: location(place_of(finding, report), paths) }],
        related_locations: related.collect(),
        partial_fingerprints: Fingerprints { primary_location_line_hash: fingerprint },
    }
}

/// GitHub refuses the whole file if one result has no location, so the nearest one stands in.
fn place_of<'a>(finding: &'a Finding, report: &'a Report) -> &'a Span {
    let related = finding.related.iter().map(|(span, _)| span);
    let clusters = report.clusters.iter();
    let own = clusters.filter(|checked| checked.cluster.as_ref() == finding.cluster.as_deref());
    let pools = own.flat_map(|checked| &checked.pools).map(|pool| &pool.span);
    let mut places = [&finding.span].into_iter().chain(related).chain(pools);
    places.find(|span| span.file().is_some()).unwrap_or(&report.first_file)
}

/// FNV-1a, since the standard library's hash may change between releases.
fn hash_of(claim: Option<&Claim>, file: Option<&str>) -> u64 {
    let bytes = serde_json::to_vec(&(claim, file)).unwrap_or_default();
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

/// In a SARIF message, brackets make a link and braces a placeholder.
fn plain_text(text: &str) -> Message {
    let text = text.replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}");
    Message { text }
}

fn location(span: &Span, paths: &RepositoryPaths) -> PhysicalLocation {
    let file = span.file().map_or_else(|| ".".to_owned(), |name| paths.with_slashes(name));
    let uri = match Url::from_file_path(&file) {
        Ok(absolute) => absolute.into(),
        Err(()) => uri_path(&file),
    };
    PhysicalLocation {
        artifact_location: ArtifactLocation { uri },
        region: Region {
            start_line: span.line().unwrap_or(1),
            start_column: span.column(),
            end_line: span.end().line(),
            end_column: span.end().column(),
        },
    }
}
