//! The names that programs depend on. Lines may be added to tests/interface.txt, and never changed
//! or removed.

use std::collections::BTreeSet;

use pretty_assertions::assert_eq;
use serde_json::Value as Json;
use taintconv::Rule;

use crate::support::{Folder, repository, run_in};

fn first_words(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| line.split_whitespace().next())
}

/// The lines of `--help` that list a command: they are indented, and come before the examples.
fn command_lines(help: &str) -> impl Iterator<Item = &str> {
    help.lines().take_while(|line| *line != "Examples:").filter(|line| line.starts_with("  "))
}

fn fields(prefix: &str, value: &Json, found: &mut BTreeSet<String>) {
    value.as_array().into_iter().flatten().for_each(|item| fields(prefix, item, found));
    for (name, inner) in value.as_object().into_iter().flatten() {
        found.insert(format!("json {prefix}{name}"));
        if !name.contains("label") {
            fields(&format!("{prefix}{name}."), inner, found);
        }
    }
}

#[test]
fn commands_flags_rules_formats_and_json_fields_are_as_pinned() {
    let folder = Folder::with(&[
        (
            "main.tf",
            &crate::terraform::pool(
                "[\"a=b:NoSchedule\", \"c=${data.a.b.c}:NoSchedule\", \"a b:NoSchedule\"]\n priority = \"Spot\"",
            ),
        ),
        ("pod.yaml", "{kind: Pod, metadata: {name: p}}"),
        ("aks.bicep", "nodeTaints: ['a=b:NoSchedule']"),
    ]);
    let mut found = BTreeSet::new();
    let help = folder.run("--help").stdout;
    for command in command_lines(&help).flat_map(first_words) {
        found.insert(format!("command {command}"));
        let subcommand = if command == "taint" { " rename" } else { "" };
        let help = folder.run(&format!("{command}{subcommand} -h")).stdout;
        let flags = help.lines().flat_map(|line| {
            line.split([' ', ','])
                .filter(|word| !word.is_empty())
                .take_while(|word| word.starts_with('-') && word.len() > 1)
        });
        found.extend(
            flags
                .filter(|flag| !matches!(*flag, "-h" | "--help"))
                .map(|flag| format!("command {command} {flag}")),
        );
    }
    for (kind, command, headings) in
        [("rule", "explain", 0), ("format", "formats", 1), ("schema", "schema", 0)]
    {
        found.extend(
            first_words(&folder.run(command).stdout)
                .skip(headings)
                .map(|name| format!("{kind} {name}")),
        );
    }
    fields("", &folder.report("check . pod.yaml").json(), &mut found);
    let (path, found) = (
        repository().join("tests/interface.txt"),
        found.into_iter().map(|line| line + "\n").collect::<String>(),
    );
    if std::env::var_os("UPDATE_EXPECTED").is_some() {
        let old = std::fs::read_to_string(&path).unwrap_or_default();
        std::fs::write(
            &path,
            old.lines()
                .chain(found.lines())
                .map(|line| format!("{line}\n"))
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect::<String>(),
        )
        .unwrap();
    }
    assert_eq!(found, std::fs::read_to_string(path).unwrap());
}

#[test]
fn help_is_one_screen_and_shells_get_their_files() {
    let folder = Folder::with(&[]);
    let help = folder.run("--help");
    assert!(
        help.expect(0, &["gke-to-k8s", "Examples:"]).stdout.lines().count() <= 30
            && help.stdout.lines().all(|line| line.len() <= 80),
        "{}",
        help.stdout
    );
    folder.run("completions fish").expect(0, &["kops-to-aks", "var-file"]);
    folder.run("man").expect(0, &[".TH taintconv", "TAINTCONV CHECK", r"add\-taint"]);
    folder.run("convert --to gek").expect(2, &["did you mean `gke`?"]);
}

/// The man page has a section for each command that clap knows, in a group or not.
#[test]
fn every_command_is_in_one_group_of_the_help_with_its_own_summary() {
    let folder = Folder::with(&[]);
    let (help, man) = (folder.run("--help").stdout, folder.run("man").stdout);
    let sections = man.lines().filter_map(|line| line.strip_prefix(".SH \"TAINTCONV "));
    let mut known = Vec::from_iter(sections.map(|name| name.trim_end_matches('"').to_lowercase()));
    let mut listed = Vec::new();
    for line in command_lines(&help) {
        let (name, summary) = line.trim().split_once(' ').unwrap();
        let own_help = folder.run(&format!("{name} --help")).stdout;
        assert_eq!(own_help.lines().next(), Some(summary.trim()));
        listed.push(name);
    }
    known.sort();
    listed.sort();
    assert_eq!(listed, known);
    assert!(help.contains("\nConvert:\n  gke-to-k8s ") && help.contains("\nCheck:\n  check "));

    assert_eq!(folder.run("-h").stdout, help);
    let bare = run_in(&folder.path(""), &[], b"", &[]);
    assert_eq!((bare.status, bare.stderr), (2, help));
}

/// A variant that is renamed no longer compiles here, and a new rule must be added.
#[test]
fn every_rule_keeps_its_variant_and_its_name() {
    let pinned = [
        (Rule::Unreadable, "unreadable"),
        (Rule::Limit, "limit"),
        (Rule::NothingFound, "nothing-found"),
        (Rule::SeveralClusters, "several-clusters"),
        (Rule::Evaluation, "evaluation"),
        (Rule::InvalidKey, "invalid-key"),
        (Rule::InvalidValue, "invalid-value"),
        (Rule::InvalidEffect, "invalid-effect"),
        (Rule::EffectSpelling, "effect-spelling"),
        (Rule::DuplicateTaint, "duplicate-taint"),
        (Rule::WrongType, "wrong-type"),
        (Rule::MisplacedKey, "misplaced-key"),
        (Rule::ProviderLimit, "provider-limit"),
        (Rule::InvalidToleration, "invalid-toleration"),
        (Rule::LossyConversion, "lossy-conversion"),
        (Rule::Schema, "schema"),
        (Rule::StaleFile, "stale-file"),
        (Rule::AutoscalerTag, "autoscaler-tag"),
        (Rule::StartupTaint, "startup-taint"),
        (Rule::NoUntaintedPool, "no-untainted-pool"),
        (Rule::Unresolved, "unresolved"),
        (Rule::AmbiguousValue, "ambiguous-value"),
        (Rule::BadIgnore, "bad-ignore"),
        (Rule::Unschedulable, "unschedulable"),
        (Rule::DaemonsetGap, "daemonset-gap"),
        (Rule::NearMiss, "near-miss"),
        (Rule::WrongPool, "wrong-pool"),
        (Rule::WhatIf, "what-if"),
        (Rule::UnsafeEdit, "unsafe-edit"),
        (Rule::Edited, "edited"),
        (Rule::NotPinned, "not-pinned"),
        (Rule::NoRole, "no-role"),
        (Rule::AmbiguousPool, "ambiguous-pool"),
        (Rule::ClosedPool, "closed-pool"),
        (Rule::LeftOut, "left-out"),
        (Rule::Assumed, "assumed"),
        (Rule::Skipped, "skipped"),
        (Rule::Advice, "advice"),
        (Rule::Unread, "unread"),
        (Rule::WeakenedPool, "weakened-pool"),
        (Rule::NoRoom, "no-room"),
        (Rule::TightFit, "tight-fit"),
        (Rule::Pending, "pending"),
        (Rule::Guess, "guess"),
        (Rule::LostPool, "lost-pool"),
        (Rule::EndlessDiff, "endless-diff"),
        (Rule::NotApplied, "not-applied"),
        (Rule::StaleLabel, "stale-label"),
        (Rule::NotCarried, "not-carried"),
        (Rule::KeptOut, "kept-out"),
        (Rule::LeftByHand, "left-by-hand"),
        (Rule::OldScheduler, "old-scheduler"),
    ];
    for (rule, name) in pinned {
        assert_eq!((rule.name(), name.parse()), (name, Ok(rule)));
    }
    let listed = Folder::with(&[]).run("explain").stdout;
    assert_eq!(first_words(&listed).collect::<Vec<_>>(), pinned.map(|(_, name)| name));
}
