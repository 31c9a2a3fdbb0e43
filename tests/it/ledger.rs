//! Nothing is dropped. Change any taint, toleration, selector or request of any fixture: the report
//! changes, or its file is unread, or the ledger says why it does not count.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fastrand::Rng;
use regex_lite::Regex;
use serde_json::Value as Json;
use taintconv::{CheckOptions, Disk, Fleet, Memory, Workspace};

use crate::cases::folders_with;
use crate::support::repository;

/// Of a file with more, the seed chooses so many.
const MOST_IN_A_FILE: usize = 8;

/// Each setting, and the words below it that say what it is. The last letter of a word is changed.
const SETTINGS: [(&str, &str); 4] = [
    (
        r"(?i)taints?\b",
        r#"\b(?:key|value)"? *[:=] *["']?([a-z][\w./-]*\w)["']? *(?:[,}]|$)|([a-z]+):No"#,
    ),
    (r"(?i)tolerations?\b", r#"\b(?:key|value)"? *[:=] *["']?([a-z][\w./-]*\w)["']? *(?:[,}]|$)"#),
    (r"(?i)node_?selector\b", r#"\w"? *[:=] +["']?([a-z][\w-]*\w)["']? *(?:[,}]|$)"#),
    (r"\b(requests|guarantee)\b", r#"(?:^|[:=]) *["']?(\d+)(?:m|[MG]i?)?["']? *(?:[,}]|$)"#),
];

/// From the end of a setting's name to the end of its value, by brackets or else by indentation.
fn value_after(text: &str, name: Range<usize>) -> Range<usize> {
    let rest = &text[name.end..];
    let value = rest.trim_start_matches(['"', ':', '=', ' ']);
    if value.starts_with(['[', '{']) {
        let mut depth = 0;
        let length = value.find(|c| {
            depth += i32::from("[{".contains(c)) - i32::from("]}".contains(c));
            depth == 0
        });
        let start = text.len() - value.len();
        return start..start + length.map_or(0, |length| length + 1);
    }
    let column = text[..name.start].rsplit('\n').next().unwrap();
    let column = column.len() - column.trim_start_matches([' ', '-']).len();
    let mut lines = rest.split_inclusive('\n');
    let first = lines.next().unwrap_or_default();
    if !value.starts_with('\n') {
        return name.end..name.end + first.find([',', '}']).unwrap_or(first.len());
    }
    let is_below = |line: &&str| line.len() - line.trim_start_matches([' ', '-']).len() > column;
    name.end..name.end + first.len() + lines.take_while(is_below).map(str::len).sum::<usize>()
}

/// The position of the last character of each word.
fn places(text: &str) -> Vec<usize> {
    let mut found = Vec::new();
    for (setting, word) in SETTINGS {
        let word = Regex::new(&format!("(?m){word}")).unwrap();
        for name in Regex::new(setting).unwrap().find_iter(text) {
            let value = value_after(text, name.range());
            for groups in word.captures_iter(&text[value.clone()]) {
                found.push(value.start + groups.iter().skip(1).flatten().next().unwrap().end() - 1);
            }
        }
    }
    found.retain(|&at| is_a_setting(text[..=at].rsplit('\n').next().unwrap()));
    found.sort_unstable();
    found.dedup();
    found
}

/// Not a comment, a schema's type, a reference to a loop's item, or a default in a script.
fn is_a_setting(line_so_far: &str) -> bool {
    !["#", "type: ", "\"type\": ", ".value.", ":-"].iter().any(|mark| line_so_far.contains(mark))
}

/// The length stays, so that no place in the report moves.
fn changed_at(text: &str, at: usize) -> String {
    let new = match text.as_bytes()[at] {
        b'7' => "3",
        b'0'..=b'9' => "7",
        b'q' => "z",
        _ => "q",
    };
    [&text[..at], new, &text[at + 1..]].concat()
}

fn report(folder: &Path, file: &Path, text: &str) -> Json {
    let memory = Memory::over(Disk);
    memory.insert(file, text);
    // What a case expects is no part of its repository.
    memory.insert(folder.join("case.json"), "{}");
    // Otherwise each check would search the whole of our own repository.
    memory.insert(folder.join(".git"), "");
    let workspace = Workspace::with(Arc::new(memory));
    let report = workspace.check(Fleet::of_repository(folder), &CheckOptions::default());
    serde_json::from_str(&report.to_json()).unwrap()
}

/// The file is unread or ruled out, or an error says what is wrong with the line.
fn accounts_for(report: &Json, file: &Path, line: usize) -> bool {
    let of_file = |list: &str| {
        let is_about_it =
            |entry: &&Json| entry["file"].as_str().is_some_and(|path| file.starts_with(path));
        report[list].as_array().unwrap().iter().filter(is_about_it).collect::<Vec<_>>()
    };
    let covers_the_line = |entry: &&Json| {
        let [first, last] = ["line", "end_line"].map(|field| entry[field].as_u64());
        first.is_none_or(|first| (first..=last.unwrap_or(first)).contains(&(line as u64)))
    };
    !of_file("unread").is_empty()
        || of_file("ruled_out").iter().any(covers_the_line)
        || of_file("findings").iter().any(|each| each["severity"] != "note" && each["line"] == line)
        || of_file("workloads").iter().any(|pod| pod["verdict"] == "unknown")
}

fn files_of(folder: &Path) -> Vec<PathBuf> {
    let walk = ignore::WalkBuilder::new(folder).sort_by_file_name(Ord::cmp).build();
    let paths = walk.flatten().map(ignore::DirEntry::into_path);
    // Prose and pasted output are read only when they are named.
    let is_deployed = |path: &PathBuf| {
        !path.ends_with("case.json")
            && path.extension().is_none_or(|ending| ending != "md" && ending != "txt")
    };
    paths.filter(|path| path.is_file()).filter(is_deployed).collect()
}

#[test]
fn a_changed_setting_changes_the_report_or_is_accounted_for() {
    let mut folders = [
        folders_with("case.json", "tests/cases"),
        folders_with("case.json", "tests/recorded"),
        folders_with("expected.json", "tests/recorded/terraform"),
    ]
    .concat();
    folders.push(repository().join("docs/examples/terraform"));
    folders.sort();
    let (mut rng, mut tried, mut dropped) = (Rng::with_seed(18), 0, Vec::new());
    for folder in &folders {
        for file in files_of(folder) {
            let Ok(text) = std::fs::read_to_string(&file) else { continue };
            let places = rng.choose_multiple(places(&text), MOST_IN_A_FILE);
            if places.is_empty() {
                continue;
            }
            let before = report(folder, &file, &text);
            for at in places {
                tried += 1;
                let line = text[..at].lines().count();
                let after = report(folder, &file, &changed_at(&text, at));
                if after == before && !accounts_for(&after, &file, line) {
                    dropped.push(format!("{}:{line}", file.display()));
                }
            }
        }
    }
    assert!(dropped.is_empty(), "{} of {tried}:\n{}", dropped.len(), dropped.join("\n"));
    assert!(tried > 400, "only {tried} places");
}
