//! No finding and no diff shows a secret.

use crate::support::{Folder, Run};

const POOLS: (&str, &str) = (
    "pools.yaml",
    "version: 1\npools:\n- {name: core}\n- {name: user, labels: {a: b}, taints: ['course=stats:NoSchedule']}\n",
);

#[track_caller]
fn assert_hidden(run: &Run, shown: &str) {
    assert!(run.mentions(shown) && !run.mentions("CANARY"), "{}{}", run.stdout, run.stderr);
}

#[test]
fn a_repeated_key_and_another_assignment_of_set_show_no_value() {
    let folder = Folder::with(&[
        POOLS,
        ("v.yaml", "singleuser:\n  extraEnv:\n    DSN: CANARY1\n    DSN: CANARY2\n"),
    ]);
    assert_hidden(&folder.run("check pools.yaml -f v.yaml"), "`DSN` is repeated");
    assert_hidden(
        &folder.run(
            "check pools.yaml --chart jupyterhub --set hub.db.url=CANARY,hub.nodeSelector.a=1",
        ),
        "--set-string",
    );
}

#[test]
fn a_diff_shows_no_value_that_shares_a_line_with_the_edit() {
    for (name, values) in [
        ("v.yaml", "singleuser:\n  nodeSelector: {a: b}\n  cmd: CANARY"),
        ("v.yaml", "singleuser: {nodeSelector: {a: b}, cmd: CANARY}\n"),
        (
            "v.yaml",
            "singleuser: {\n  nodeSelector: {a: b},\n  extraTolerations: [], cmd: CANARY\n}\n",
        ),
        ("v.json", r#"{"singleuser": {"nodeSelector": {"a": "b"}, "cmd": "CANARY"}}"#),
        (
            "v.json",
            "{\n\"singleuser\": {\n\"nodeSelector\": {\"a\": \"b\"},\n\"cmd\": \"CANARY\"\n}\n}\n",
        ),
    ] {
        let run = Folder::with(&[POOLS, (name, values)])
            .run(&format!("check pools.yaml -f {name} --fix --dry-run"));
        let diff = run.stdout.split("WORKLOAD").next().unwrap();
        assert!(diff.contains("course") && !diff.contains("CANARY"), "{diff}");
    }
}

#[test]
fn text_from_outside_the_repository_or_from_git_is_sensitive() {
    let pool = |taint: &str| format!("{{version: 1, pools: [{{name: 'a', taints: [{taint}]}}]}}");
    for path in ["../secret", ".git/config"] {
        let folder =
            Folder::with(&[("secret", "CANARY ${"), ("repository/.git/config", "CANARY ${")]);
        for (name, text, shown) in [
            ("main.tf", crate::terraform::pool(&format!("[file(\"{path}\")]")), "sensitive"),
            (
                "main.tf",
                crate::terraform::pool(&format!("[upper(substr(file(\"{path}\"), 0, 6))]")),
                "sensitive",
            ),
            (
                "main.tf",
                crate::terraform::pool(&format!("[templatefile(\"{path}\", {{}})]")),
                "outside the repository",
            ),
            ("a.jsonnet", pool(&format!("importstr '{path}'")), "sensitive"),
            ("a.jsonnet", format!("error importstr '{path}'"), "outside the repository"),
            ("a.jsonnet", format!("import '{path}'"), "outside the repository"),
        ] {
            folder.write(&format!("repository/{name}"), text);
            assert_hidden(&folder.run(&format!("validate repository/{name}")), shown);
        }
    }
}

/// A root whose pool `user` has the label `a` and the taint `k`, with these expressions for values.
fn root_with(label: &str, taint: &str) -> String {
    format!(
        r#"variable "secret" {{
  sensitive = true
  default   = "CANARY"
}}
resource "aws_eks_node_group" "core" {{
  node_group_name = "core"
}}
resource "aws_eks_node_group" "user" {{
  node_group_name = "user"
  labels          = {{ a = {label} }}
  taint {{
    key    = "k"
    value  = {taint}
    effect = "NO_SCHEDULE"
  }}
}}
"#
    )
}

#[test]
fn a_sensitive_value_gets_into_no_diff_and_no_plain_file() {
    let (values, pod) = (
        "singleuser:\n  nodeSelector: {a: b}\n",
        "kind: Pod\nmetadata: {name: p}\nspec:\n  nodeSelector: {a: b}\n",
    );
    let write = "tolerations r/tf --onto user -f r/v.yaml --write";
    for (root, command) in [
        (root_with("\"b\"", "var.secret"), "check r/tf r/pod.yaml -f r/v.yaml --fix"),
        (root_with("\"b\"", "file(\"../../outside\")"), "check r/tf r/pod.yaml --fix"),
        (root_with("\"b\"", "var.secret"), write),
    ] {
        let folder = Folder::with(&[
            ("outside", "CANARY"),
            ("r/.git/HEAD", ""),
            ("r/tf/main.tf", &root),
            ("r/v.yaml", values),
            ("r/pod.yaml", pod),
        ]);
        for flag in [" --dry-run", ""] {
            let run = folder.run(&format!("{command}{flag}"));
            assert_hidden(run.expect(1, &["operator: Exists"]), "a sensitive value");
        }
        assert_eq!([folder.read("r/v.yaml"), folder.read("r/pod.yaml")], [values, pod]);
    }
}

#[test]
fn a_pin_does_not_copy_a_sensitive_label() {
    let root = root_with("var.secret", "\"v\"");
    let folder = Folder::with(&[("main.tf", &root), ("v.yaml", "singleuser:\n  cmd: a\n")]);
    for flag in [" --dry-run", ""] {
        let run =
            folder.run(&format!("tolerations main.tf --onto user -f v.yaml --pin --write{flag}"));
        assert_hidden(&run, "a sensitive value");
    }
    assert!(!folder.read("v.yaml").contains("CANARY"));
}
