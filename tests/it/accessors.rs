//! `str_at` and `items_at` take an unknown for an absence, so no reader of placement calls them.

use crate::support::repository;

const LOSSY: [&str; 2] = ["str_at", "items_at"];

/// These read what a chart says of itself.
const READ_NO_PLACEMENT: [&str; 3] = ["helm/catalog.rs", "helm/detect.rs", "helm/wrapper.rs"];

fn calls_one(line: &str) -> bool {
    let code = line.split("//").next().unwrap();
    let mut names = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    names.any(|name| LOSSY.contains(&name)) && !code.contains("pub fn ")
}

#[test]
fn no_reader_of_placement_takes_an_unknown_for_an_absence() {
    let source = repository().join("src");
    let mut calls = Vec::new();
    for entry in ignore::Walk::new(&source).flatten() {
        let file = entry.path().strip_prefix(&source).unwrap().to_str().unwrap().replace('\\', "/");
        let mut exceptions = READ_NO_PLACEMENT.iter();
        if !file.ends_with(".rs") || exceptions.any(|start| file.starts_with(start)) {
            continue;
        }
        for (index, line) in std::fs::read_to_string(entry.path()).unwrap().lines().enumerate() {
            if calls_one(line) {
                calls.push(format!("src/{file}:{}", index + 1));
            }
        }
    }
    assert!(calls.is_empty(), "use `Reader`, which gives a `Field`, or `members_at`: {calls:#?}");
}

#[test]
fn a_call_is_seen_in_either_form() {
    assert!(calls_one(r#"pod.items_at("tolerations")"#));
    assert!(calls_one(r#"Value::str_at(taint, "effect")"#));
    assert!(!calls_one(r#"pod.members_at("tolerations") // not items_at"#));
}
