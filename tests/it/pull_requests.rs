//! `--base`, `--release`, and the reports that people read.

use std::process::Command;

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::support::{Folder, Run, run_in};

const POOLS: &str = "version: 1\npools:\n- name: core\n- name: user\n  labels: {role: user}\n  taints: ['hub.jupyter.org/dedicated=user:NoSchedule']\n";
const VALUES: &str = "singleuser:\n  nodeSelector: {role: user}\n";

/// Eight hubs on two clusters, and one old fault in a ninth.
fn fleet() -> Folder {
    let list = "version: 1\ndefaults: {pools: [pools.yaml], releaseDefaults: {chart: jupyterhub@4.2.0, values: ['{cluster}/{release}.yaml']}}\nclusters:\n- each: [east, west]\n  releases: [{each: '{cluster}/{release}.yaml'}]\n";
    let folder = Folder::with(&[
        ("taintconv.yaml", list),
        ("pools.yaml", POOLS),
        ("west/old.yaml", "hub:\n  nodeSelector: {role: gone}\n"),
    ]);
    for hub in ["east/a", "east/b", "east/c", "east/d", "west/a", "west/b", "west/c", "west/d"] {
        folder.write(&format!("{hub}.yaml"), VALUES);
    }
    folder
}

pub fn git(folder: &Folder, arguments: &str) -> String {
    let identity =
        ["-c", "user.name=a", "-c", "user.email=a@example.invalid", "-c", "commit.gpgsign=false"];
    let output = Command::new("git")
        .args(identity)
        .args(arguments.split(' '))
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

pub fn committed(folder: Folder) -> Folder {
    for arguments in ["init -q", "add .", "commit -qm first"] {
        git(&folder, arguments);
    }
    folder
}

fn with_git(folder: &Folder, below: &str, command: &str) -> Run {
    let path = std::env::var("PATH").unwrap();
    run_in(&folder.path(below), &command.split(' ').collect::<Vec<_>>(), b"", &[("PATH", &path)])
}

#[test]
fn one_mistyped_taint_is_one_finding_that_names_the_typo_first() {
    let folder = fleet();
    folder.write("pools.yaml", POOLS.replace("=user", "=usr"));
    let run = folder.run("check");
    let first = "error[unschedulable]: the taint hub.jupyter.org/dedicated=usr:NoSchedule is likely a typo: it strands 24 pods in 8 releases on 2 clusters\n --> pools.yaml:6";
    assert!(run.expect(1, &["write `user` for `usr`"]).stdout.starts_with(first), "{}", run.stdout);
    assert_eq!(run.stdout.matches("error[").count(), 2);
    assert!(folder.report("check").faults().len() > 10);

    folder.run("check --fix").expect(1, &["--fix would spread the likely typo"]);
    assert_eq!(folder.read("east/a.yaml"), VALUES);
    folder.run("check --fix --onto user");
    assert!(folder.read("east/a.yaml").contains("usr"));
}

#[test]
fn a_toleration_that_is_written_once_is_not_taken_for_the_truth() {
    let values = format!("{VALUES}  extraTolerations: [{{key: course, value: stast}}]\n");
    let folder = Folder::with(&[
        ("pools.yaml", &POOLS.replace("hub.jupyter.org/dedicated=user", "course=stats")),
        ("values.yaml", &values),
    ]);
    assert!(
        !folder
            .run("check pools.yaml -f values.yaml")
            .expect(1, &["nearly matches"])
            .mentions("likely a typo")
    );
}

#[test]
fn against_a_revision_only_the_new_findings_count_whatever_lines_moved() {
    let folder = committed(fleet());
    folder.write("west/old.yaml", format!("# Moved down.\n\n{}", folder.read("west/old.yaml")));
    let run = with_git(&folder, "", "check --base HEAD --strict");
    assert!(!run.expect(0, &["The change moves no pod"]).mentions("Every pod has a pool"));

    folder.write("east/new.yaml", "hub:\n  nodeSelector: {role: gone}\n");
    folder.write("pools.yaml", POOLS.replace("name: core", "{name: core, labels: {a: b}}"));
    let state = git(&folder, "status --porcelain");
    let run = with_git(&folder, "east", "check ../taintconv.yaml --base HEAD --json");
    let findings = run.expect(1, &[]).list("findings");
    let told = |finding: &serde_json::Value| json!([finding["rule"], finding["file"]]);
    assert_eq!(
        findings.iter().map(told).collect::<Vec<_>>(),
        [json!(["unschedulable", "../east/new.yaml"]), json!(["not-pinned", null])]
    );
    let changes = run.list("changes");
    assert_eq!(
        (&changes[0]["before"]["labels"], &changes[0]["after"]["labels"]),
        (&json!({}), &json!({"a": "b"}))
    );
    let hub = changes.iter().find(|change| change["name"] == "hub").unwrap();
    assert_eq!(
        (&hub["release"], &hub["before"], &hub["after"]["verdict"]),
        (&json!("new"), &json!(null), &json!("stranded"))
    );
    assert_eq!(git(&folder, "status --porcelain"), state);
}

#[test]
fn a_deleted_file_is_there_in_the_base_and_a_closed_pool_is_named() {
    let folder = committed(fleet());
    std::fs::remove_file(folder.path("east/d.yaml")).unwrap();
    folder.write("pools.yaml", POOLS.replace("=user", "=nobody"));
    let said = [
        "east/d/hub: gone",
        "pools east/user and west/user: newly closed",
        "lands -> stranded; lost user",
    ];
    with_git(&folder, "", "check --base HEAD").expect(1, &said);
}

#[test]
fn a_missing_revision_gets_a_clear_message() {
    let folder = committed(fleet());
    with_git(&folder, "", "check --base nonsense").expect(2, &["neither a folder nor a commit"]);
    with_git(&folder, "", "check --base=--output=x").expect(2, &["neither a folder nor a commit"]);
    for (format, mark) in [("html", "<html"), ("sarif", "\"runs\""), ("text", "error[")] {
        folder.write("report", "all was well");
        let run =
            with_git(&folder, "", &format!("check --base nonsense --format {format} -o report"));
        assert!(run.expect(2, &[]).stderr.starts_with("error[unreadable]: --base"), "{run:?}");
        let report = folder.read("report");
        assert!(
            report.contains(mark) && report.contains("neither a folder nor a commit"),
            "{report}"
        );
    }
    git(&folder, "commit -qm second --allow-empty");
    git(&folder, &format!("clone -q --depth 1 file://{} shallow", folder.path("").display()));
    with_git(&folder, "shallow", "check --base HEAD~1")
        .expect(2, &["this clone is shallow", "fetch-depth: 0"]);
}

#[test]
fn a_folder_stands_for_the_working_directory_or_for_that_of_the_inputs() {
    let stranded = VALUES.replace("role: user", "role: none");
    let folder = Folder::with(&[("pools.yaml", POOLS), ("values.yaml", &stranded)]);
    for (name, values) in [("old", VALUES), ("same", &stranded)] {
        folder.write(&format!("{name}/pools.yaml"), POOLS);
        folder.write(&format!("{name}/values.yaml"), values);
    }
    folder.run("check pools.yaml -f values.yaml --base old").expect(1, &["singleuser"]);
    folder.run("check pools.yaml -f values.yaml --base same").expect(0, &[]);
    folder
        .run("check same/pools.yaml -f same/values.yaml --base old")
        .expect(1, &["lands -> stranded"]);
    folder.pipe("check - -f values.yaml --base same", POOLS).expect(0, &[]);
}

#[test]
fn a_fault_that_stops_the_job_is_never_old() {
    let folder = Folder::with(&[("pools.yaml", "a: ["), ("old/pools.yaml", "a: [")]);
    folder.run("check pools.yaml --chart jupyterhub --base old").expect(2, &["unreadable"]);
}

#[test]
fn release_picks_releases_as_cluster_picks_clusters() {
    let folder = fleet();
    let pods = folder.report("check --release a").expect(0, &[]).list("workloads");
    assert!(pods.len() == 14 && pods.iter().all(|pod| pod["release"] == "a"));
    folder.run("check --release old").expect(1, &["WORKLOAD"]);
    folder.run("check --release z*").expect(2, &["no release `z*`"]);
}

#[test]
fn no_line_is_too_long_and_tables_fit_the_terminal() {
    let folder = fleet();
    let long = format!("{}.example.org/{}", "a".repeat(60), "b".repeat(60));
    folder.write(
        "east/a.yaml",
        format!("hub:\n  nodeSelector:\n    {long}: x\n    {long}c: w\n    {long}d: z\n"),
    );
    let longest = |text: &str| text.lines().map(|line| line.chars().count()).max().unwrap();
    let report = folder.run("check --cluster east").stdout;
    assert!((150..=200).contains(&longest(&report)), "{report}");
    for command in [&["check", "--cluster", "east"][..], &["pools"]] {
        let run = run_in(&folder.path(""), command, b"", &[("COLUMNS", "60")]);
        assert!(longest(run.stdout.split("\n\n").next().unwrap()) <= 60, "{}", run.stdout);
    }
}

#[test]
fn a_stored_ignore_may_mention_the_message_with_the_pods_first() {
    let folder = fleet();
    let ignore = "ignore: [{rule: unschedulable, reason: known, mentions: 'of release `old` can land on no pool: the nearest, `user`'}]\n";
    folder.write("taintconv.yaml", folder.read("taintconv.yaml") + ignore);
    folder.run("check").expect(0, &[]);
}

#[test]
fn sarif_has_a_place_for_each_result_and_fingerprints_that_outlast_moved_lines() {
    let folder = fleet();
    let results = || {
        folder.run("check --format sarif").json()["runs"][0]["results"].as_array().unwrap().clone()
    };
    let before = results();
    assert!(before.iter().all(|result| {
        result["locations"][0]["physicalLocation"]["region"]["startLine"].is_u64()
    }));
    folder.write("west/old.yaml", format!("\n\n{}", folder.read("west/old.yaml")));
    let prints = |results: &[serde_json::Value]| {
        results
            .iter()
            .map(|result| result["partialFingerprints"].to_string())
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert_ne!(before, results());
    assert_eq!((prints(&before).len(), prints(&before)), (before.len(), prints(&results())));
}

#[test]
fn a_colon_for_the_equals_sign_is_named() {
    Folder::with(&[]).run("validate team:geo:NoSchedule").expect(1, &["`team=geo`"]);
}

const GPU_POOL: &str = "version: 1\npools:\n- {name: core}\n- {name: gpu, labels: {a: gpu}, taints: ['gpu:NoSchedule']}\n";

fn manifest(kind: &str, namespace: &str, spec: &str) -> String {
    format!(
        "kind: {kind}\nmetadata: {{name: web, namespace: {namespace}}}\nspec:\n  template:\n    spec: {{{spec}}}\n"
    )
}

/// The rules of the errors and warnings that the edit makes new.
fn new_rules(files: &[(&str, &str)], edited: &[(&str, &str)]) -> Vec<String> {
    let folder = committed(Folder::with(files));
    edited.iter().for_each(|(name, text)| folder.write(name, text));
    let faults = with_git(&folder, "", "check . --base HEAD --json").faults();
    faults.iter().map(|fault| fault.split('@').next().unwrap().to_owned()).collect()
}

#[test]
fn a_fault_in_one_namespace_does_not_answer_for_that_in_another() {
    let invalid = "tolerations: [{key: a, effect: Never}]";
    let pods = |staging, prod| {
        [manifest("Deployment", "staging", staging), manifest("Deployment", "prod", prod)]
            .join("---\n")
    };
    let before = [("pools.yaml", GPU_POOL), ("pods.yaml", &pods(invalid, ""))];
    assert_eq!(new_rules(&before, &[("pods.yaml", &pods("", invalid))]), ["invalid-toleration"]);
    let moved = [("pods.yaml", ""), ("moved.yaml", &format!("\n\n{}", pods(invalid, "")))];
    assert_eq!(new_rules(&before, &moved), [""; 0]);
}

#[test]
fn a_second_overlay_on_a_stranded_base_is_a_new_finding() {
    let overlay = |name: &str| format!("resources: [../base]\nnamespace: {name}\n");
    let before = [
        ("pools.yaml", GPU_POOL),
        ("base/web.yaml", &manifest("Deployment", "x", "nodeSelector: {a: gpu}")),
        ("base/kustomization.yaml", "resources: [web.yaml]\n"),
        ("one/kustomization.yaml", &overlay("one")),
    ];
    assert_eq!(
        new_rules(&before, &[("two/kustomization.yaml", &overlay("two"))]),
        ["unschedulable"]
    );
}

#[test]
fn an_old_gap_stays_old_when_its_pool_is_renamed() {
    let before = [("pools.yaml", GPU_POOL), ("agent.yaml", &manifest("DaemonSet", "x", ""))];
    let renamed = GPU_POOL.replace("name: gpu", "name: large");
    assert_eq!(new_rules(&before, &[("pools.yaml", &renamed)]), [""; 0]);
}

#[test]
fn a_fingerprint_follows_its_namespace_and_not_its_position() {
    let print_of = |namespaces: &[&str]| {
        let pods: Vec<String> = namespaces
            .iter()
            .map(|name| manifest("Deployment", name, "nodeSelector: {a: gpu}"))
            .collect();
        let folder = Folder::with(&[("pools.yaml", GPU_POOL), ("pods.yaml", &pods.join("---\n"))]);
        let log = folder.run("check . --format sarif").json();
        log["runs"][0]["results"][namespaces.len() - 1]["partialFingerprints"].to_string()
    };
    assert_eq!(print_of(&["prod"]), print_of(&["staging", "prod"]));
    assert_ne!(print_of(&["prod"]), print_of(&["staging"]));
}

#[test]
fn a_gap_is_not_folded_into_the_pods_that_its_taint_strands() {
    let mut pods: Vec<String> = ["a", "b", "c", "d"]
        .map(|namespace| manifest("Deployment", namespace, "nodeSelector: {a: gpu}"))
        .into();
    pods.push(manifest("DaemonSet", "logs", ""));
    let folder = Folder::with(&[("pools.yaml", GPU_POOL), ("pods.yaml", &pods.join("---\n"))]);
    for form in ["text", "markdown", "html"] {
        let said = ["strands 4 pods", "b/web (pods.yaml:8)", "warning[daemonset-gap]"];
        folder.run(&format!("check . --format {form}")).expect(1, &said);
    }
}
