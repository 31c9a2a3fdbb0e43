//! The forms of a report, and ignore comments.

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::support::{Folder, run_in, validated};

const HOSTILE: &str =
    "nodegroupName: a\ntaints: [{key: \"a\\n::error::b\\e[31m%\", effect: NO_SCHEDULE}]\n";

#[test]
fn github_annotations_escape_the_users_text() {
    let run = Folder::with(&[("a,b:c.yaml", HOSTILE)]).run("validate a,b:c.yaml --format github");
    assert!(
        run.stdout.starts_with("::error file=a%2Cb%3Ac.yaml,line=2,col=16,title=invalid-key::")
            && run.stdout.contains("%25"),
        "{}",
        run.stdout
    );
    assert_eq!(run.stdout.lines().count(), 1);
}

#[test]
fn sarif_has_the_rule_the_level_and_the_place() {
    let log = Folder::with(&[("é.yaml", HOSTILE)]).run("validate é.yaml --format sarif").json();
    let result = &log["runs"][0]["results"][0];
    assert_eq!(
        [&log["version"], &result["ruleId"], &result["level"]],
        ["2.1.0", "invalid-key", "error"]
    );
    assert_eq!(
        result["locations"][0]["physicalLocation"],
        json!({"artifactLocation": {"uri": "%C3%A9.yaml"}, "region": {"startLine": 2, "startColumn": 16, "endLine": 2, "endColumn": 38}})
    );
}

#[test]
fn control_characters_never_reach_the_terminal_and_colour_comes_only_on_request() {
    let folder = Folder::with(&[
        ("a.yaml", &HOSTILE.replace("Name: a", "Name: \"\\e[2J\"")),
        ("b.txt", "a\x1b[2J=b:NoSchedule\n"),
    ]);
    for command in
        ["validate a.yaml b.txt", "pools a.yaml b.txt", "validate a.yaml --format github"]
    {
        assert!(!folder.run(command).expect(1, &[]).mentions("\x1b"), "{command}");
    }
    let is_coloured = |environment| {
        run_in(&folder.path(""), &["validate", "a.yaml"], b"", environment).mentions("\x1b[1m")
    };
    assert!(
        is_coloured(&[("CLICOLOR_FORCE", "1")])
            && !is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")])
    );
}

#[test]
fn a_finding_shows_no_secret_from_its_line_or_its_neighbours() {
    for values in [
        "hub: {cookieSecret: hunter2, config: {}, tolerations: [{key: a, effect: Never}]}",
        "hub:\n  cookieSecret: hunter2\n  tolerations: [{key: a, effect: Never}]\n  config: {x: hunter2}",
    ] {
        assert!(
            !Folder::with(&[("v.yaml", values)])
                .run("validate v.yaml")
                .expect(1, &["Never"])
                .mentions("hunter2")
        );
    }
}

#[test]
fn an_ignore_comment_covers_its_line_or_the_block_below() {
    let faults = |text: &str| validated("a.yaml", &format!("nodegroupName: a\n{text}")).faults();
    let bad = "- {key: a b, effect: NO_SCHEDULE}";
    assert_eq!(
        faults(&format!("taints:\n{bad} # taintconv: ignore[invalid-key] legacy\n{bad}")),
        ["invalid-key@4"]
    );
    assert_eq!(
        faults(&format!(
            "# taintconv: ignore[wrong-type, invalid-key] legacy\ntaints:\n{bad}\nlabels: {{c d: e}}"
        )),
        ["invalid-key@5"]
    );
    assert_eq!(
        faults(&format!("taints:\n{bad} # taintconv: ignore[invalid-kye]")),
        ["invalid-key@3", "bad-ignore@3"]
    );
    let module = format!(
        "// taintconv: ignore[invalid-key] legacy\n{}",
        crate::terraform::pool("[\"a b:NoSchedule\"]")
    );
    validated("main.tf", &module).expect(0, &["1 finding ignored"]);
}

#[test]
fn no_finding_shows_a_sensitive_value_whatever_it_became() {
    let root = r#"
variable "secret" {
  sensitive = true
  default   = "Hunter2"
}
resource "google_container_node_pool" "a" {
  name = var.secret
  node_config {
    machine_type = "m-${var.secret}"
    labels       = { (var.secret) = "x" }
    taint {
      key    = "k"
      value  = "v"
      effect = "NO_SCHEDULE"
    }
  }
}"#;
    let pod = "{kind: Pod, metadata: {name: p}, spec: {nodeSelector: {hunter: x}}}";
    let folder = Folder::with(&[("main.tf", root), ("pod.yaml", pod)]);
    for command in [
        "check . pod.yaml",
        "convert . --to aks",
        "tolerations . --for jupyterhub",
        "tolerations . --onto x",
    ] {
        let run = folder.run(&format!("{command} --format github"));
        let lines =
            run.stdout.lines().chain(run.stderr.lines()).filter(|line| line.starts_with("::"));
        let findings = lines.collect::<String>().to_lowercase();
        assert!(
            findings.contains("(sensitive)") && !findings.contains("hunter2"),
            "{command}: {findings}"
        );
    }
}

#[test]
fn no_result_holds_a_raw_control_character() {
    let pools = r#"{"version": 1, "pools": [{"name": "a\u001b[1m\u009b\u007f\r'b", "gpu": {"model": "\u001b"}, "taints": ["k=v:NoSchedule"]}]}"#;
    let folder = Folder::with(&[("pools.json", pools)]);
    let formats = taintconv::Format::all().filter(|format| format.is_writable());
    let converts = formats.flat_map(|to| {
        ["", " --taints-only", " --json"]
            .map(|flag| format!("convert --to {to} --allow-lossy{flag}"))
    });
    for command in converts
        .chain(["pools", "pools --json", "check --chart jupyterhub --json"].map(str::to_owned))
    {
        let run = folder.run(&format!("{command} pools.json"));
        assert!(
            !(run.stdout + &run.stderr).contains(|c: char| c.is_control() && c != '\n'),
            "{command}"
        );
    }
    #[cfg(unix)]
    {
        let script = format!(
            "kubectl() {{ printf %s \"$4\"; }}; {}",
            folder.run("convert pools.json --to kubectl").stdout
        );
        let name =
            std::process::Command::new("bash").args(["-c", &script]).output().unwrap().stdout;
        assert_eq!(name, "a\u{1b}[1m\u{9b}\u{7f}\r'b".as_bytes());
    }
}

const TWO_POOLS: (&str, &str) = ("pools.yaml", "version: 1\npools: [{name: a}, {name: b}]\n");

#[test]
fn a_workload_has_its_place_and_all_that_places_it() {
    let pod = "kind: Pod
metadata:
  name: p
spec:
  nodeSelector: {disk: ssd}
  tolerations:
    - {key: a, value: b, effect: NoExecute, tolerationSeconds: 5}
    - {operator: Exists}
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions: [{key: zone, operator: NotIn, values: [one, two]}]
";
    let report = Folder::with(&[TWO_POOLS, ("pod.yaml", pod)]).report("check pools.yaml pod.yaml");
    let workload = &report.list("workloads")[0];
    let expected = json!({
        "file": "pod.yaml",
        "line": 3,
        "tolerations": [
            {"key": "a", "operator": "Equal", "value": "b", "effect": "NoExecute", "seconds": 5},
            {"operator": "Exists"},
        ],
        "node_selector": [{"key": "disk", "operator": "In", "values": ["ssd"]}],
        "required_affinity": [
            {"labels": [{"key": "zone", "operator": "NotIn", "values": ["one", "two"]}], "fields": []},
        ],
        "in_doubt": [],
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&workload[field], value, "{field}");
    }
}

#[test]
fn a_workloads_settings_hide_what_is_sensitive_and_mark_what_is_unknown() {
    let root = r#"
variable "secret" {
  sensitive = true
  default   = "hunter2"
}
variable "unset" {}
resource "kubernetes_pod_v1" "p" {
  metadata {
    name = "p"
  }
  spec {
    node_selector = { team = "x${var.secret}" }
    toleration {
      key   = "team"
      value = var.secret
    }
    toleration {
      key = var.unset
    }
  }
}"#;
    let report = Folder::with(&[TWO_POOLS, ("main.tf", root)]).report("check main.tf pools.yaml");
    let workload = &report.list("workloads")[0];
    assert_eq!(
        workload["tolerations"],
        json!([{"key": "team", "operator": "Equal", "value": "(sensitive)"}])
    );
    assert_eq!(workload["in_doubt"], json!(["tolerations"]));
    assert!(!report.mentions("hunter2"));
}

#[test]
fn all_clear_is_what_the_text_says() {
    for (kind, spec, expected) in [
        ("Deployment", "{}", true),
        ("Deployment", "{nodeSelector: {a: b}}", false),
        // A gap is only a warning, and the run passes.
        ("DaemonSet", "{}", false),
    ] {
        let folder = Folder::with(&[
            ("pools.yaml", "version: 1\npools: [{name: a}, {name: b, taints: ['t:NoSchedule']}]\n"),
            (
                "pod.yaml",
                &format!(
                    "kind: {kind}\nmetadata: {{name: p}}\nspec: {{template: {{spec: {spec}}}}}\n"
                ),
            ),
        ]);
        assert_eq!(folder.run("check .").mentions("Every pod has a pool"), expected);
        assert_eq!(folder.report("check .").json()["all_clear"], expected);
        assert_eq!(folder.report("validate .").json()["all_clear"], false);
    }
}

#[test]
fn wide_characters_keep_a_tables_columns_in_line() {
    let pools =
        "version: 1\npools: [{name: 計算機械}, {name: abcdefgh}, {name: \"abcdefge\\u0301\"}]\n";
    let table = Folder::with(&[("pools.yaml", pools)]).run("pools pools.yaml").stdout;
    // Each name takes eight columns, so the same two spaces follow it.
    for name in ["計算機械", "abcdefgh", "abcdefge\u{301}"] {
        assert!(table.contains(&format!("\n{name}  -")), "{table}");
    }
}

#[test]
fn a_place_that_clusters_share_is_ruled_out_once() {
    let idle = "kind: Deployment\nmetadata: {name: idle}\nspec:\n  replicas: 0\n  template: {spec: {nodeSelector: {a: b}}}\n";
    let fleet = "version: 1\nclusters:\n- {name: east, pools: [pools.yaml], manifests: [both.yaml, own.yaml]}\n- {name: west, pools: [pools.yaml], manifests: [both.yaml]}\n";
    let folder = Folder::with(&[
        TWO_POOLS,
        ("both.yaml", idle),
        ("own.yaml", &idle.replace("idle", "other")),
        ("taintconv.yaml", fleet),
    ]);
    let places = folder.report("check").list("ruled_out");
    let places: Vec<_> =
        places.iter().map(|place| json!([place["file"], place["cluster"]])).collect();
    assert_eq!(places, [json!(["both.yaml", null]), json!(["own.yaml", "east"])]);
}
