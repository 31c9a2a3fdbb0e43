//! The answers under tests/recorded that have no `case.json`. tests/cases.rs runs those that do.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use pretty_assertions::assert_eq;
use serde_json::{Value as Json, json};
use taintconv::{Inputs, Severity};

use crate::support::{Run, repository, run_in, spell, strings};

pub fn folders_with(file: &str, under: &str) -> Vec<PathBuf> {
    let found = ignore::Walk::new(repository().join(under))
        .flatten()
        .filter(|entry| entry.file_name() == file);
    let folders: Vec<PathBuf> =
        found.map(|entry| entry.path().parent().unwrap().to_owned()).collect();
    assert!(folders.len() > 5, "no {file} under {under}");
    folders
}

fn read(path: &Path) -> Json {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

fn sorted(mut texts: Vec<String>) -> Json {
    texts.sort();
    texts.into()
}

fn by_name(run: &Run, list: &str, value: impl Fn(&Json) -> Json) -> BTreeMap<String, Json> {
    run.list(list)
        .iter()
        .map(|item| (item["name"].as_str().unwrap().to_owned(), value(item)))
        .collect()
}

fn taints(pool: &Json) -> Json {
    sorted(pool["taints"].as_array().unwrap().iter().map(spell).collect())
}

fn fits(run: &Run) -> BTreeMap<String, Json> {
    by_name(run, "workloads", |workload| sorted(strings(&workload["pools"])))
}

#[test]
fn terraform_roots_give_the_pools_that_opentofu_planned() {
    for folder in folders_with("expected.json", "tests/recorded/terraform") {
        let run = run_in(&folder, &["pools", ".", "--format", "json"], b"", &[]);
        let pools = by_name(
            &run,
            "pools",
            |pool| json!({"labels": pool["labels"], "taints": taints(pool)}),
        );
        assert_eq!(json!(pools), read(&folder.join("expected.json")), "{}", folder.display());
    }
}

#[test]
fn workloads_land_where_the_scheduler_put_them() {
    for name in ["placement", "room"] {
        let folder = repository().join("tests/recorded").join(name);
        let run = run_in(
            &folder,
            &["check", "placement-nodes.json", "placement-workloads.json", "--format", "json"],
            b"",
            &[],
        );
        assert_eq!(json!(fits(&run)), read(&folder.join("placement-fits.json")), "{name}");
    }
}

/// Each recorded row, with the document that the API server was given.
pub fn validity_rows() -> Vec<(Json, Json)> {
    let text = ["taints", "tolerations"].map(|name| {
        std::fs::read_to_string(repository().join(format!("tests/recorded/validity/{name}.jsonl")))
            .unwrap()
    });
    let with_document = |line: &str| {
        let row: Json = serde_json::from_str(line).unwrap();
        let (kind, spec) = match row.get("taints") {
            Some(taints) => ("Node", json!({"taints": taints})),
            None => ("Pod", json!({"tolerations": [row["toleration"]]})),
        };
        (row, json!({"apiVersion": "v1", "kind": kind, "metadata": {"name": "x"}, "spec": spec}))
    };
    text.concat().lines().map(with_document).collect()
}

#[test]
fn validation_agrees_with_the_api_server() {
    let rows = validity_rows();
    assert_eq!(rows.len(), 1000);
    for (row, document) in rows {
        let inventory = Inputs::new().text("row.json", &document.to_string()).read();
        let is_valid =
            inventory.findings().iter().all(|finding| finding.severity() != Severity::Error);
        assert_eq!(is_valid, row["valid"], "{row}");
    }
}
