//! A whole repository with no set-up, and the few lines that correct the survey.

use std::path::Path;
use std::process::{Command, Stdio};

use pretty_assertions::assert_eq;
use serde_json::Value as Json;

use crate::cases::folders_with;
use crate::support::{BINARY, Folder, run_in, verdicts};

const ALL_CLEAR: &str = "Every pod has a pool";
const POOLS: &str = "version: 1\npools:\n- name: plain\n- {name: batch, labels: {tier: batch}, taints: ['tier=batch:NoSchedule']}\n";

fn pod(name: &str, tier: &str) -> String {
    format!(
        "apiVersion: v1\nkind: Pod\nmetadata: {{name: {name}}}\nspec:\n  nodeSelector: {{tier: {tier}}}\n  tolerations: [{{key: tier, operator: Exists}}]\n"
    )
}

/// A root with one cluster, and one pool whose label `tier` is the cluster's name.
fn root(name: &str) -> String {
    format!(
        "resource \"aws_eks_node_group\" \"a\" {{\n cluster_name = \"{name}\"\n node_group_name = \"{name}-work\"\n labels = {{ tier = \"{name}\" }}\n taint {{\n  key = \"tier\"\n  effect = \"NO_SCHEDULE\"\n }}\n}}\n"
    )
}

fn two_clusters() -> Folder {
    Folder::with(&[
        ("tf/east/main.tf", &root("east")),
        ("tf/west/main.tf", &root("west")),
        ("apps/east/api.yaml", &pod("api", "east")),
        ("apps/west/web.yaml", &pod("web", "west")),
    ])
}

#[test]
fn a_bare_command_surveys_unless_something_is_piped() {
    let folder = Folder::with(&[("pools.yaml", POOLS), ("k8s/api.yaml", &pod("api", "batch"))]);
    let mut bare = Command::new(BINARY);
    let output = bare.arg("check").current_dir(folder.path("")).stdin(Stdio::null()).output();
    let output = output.unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains(ALL_CLEAR));
    folder.pipe("check", "").expect(2, &["is empty", "--repo ."]);
}

/// What a report says, with `prefix` taken off its paths.
fn answer(folder: &Path, repository: &str, prefix: &str) -> (i32, Vec<String>) {
    let run = run_in(folder, &["check", "--repo", repository, "--format", "json"], b"", &[]);
    let report: Json = serde_json::from_str(&run.stdout.replace(prefix, "")).unwrap();
    let fields = ["cluster", "name", "verdict", "pools", "rule", "severity", "file", "line"];
    let lists = ["workloads", "findings", "unread", "ruled_out"];
    let entries = lists.iter().flat_map(|list| report[list].as_array().unwrap());
    let mut lines: Vec<String> =
        entries.map(|entry| fields.map(|field| entry[field].to_string()).join(" ")).collect();
    lines.sort();
    (run.status, lines)
}

#[test]
fn no_answer_depends_on_the_path_on_git_or_on_init() {
    let cases = ["tests/cases/intake", "tests/cases/repos"];
    for case in cases.iter().flat_map(|under| folders_with("case.json", under)) {
        let outer = Folder::with(&[]);
        for file in ignore::Walk::new(&case).flatten().filter(|entry| entry.path().is_file()) {
            let name = file.path().strip_prefix(&case).unwrap().display();
            outer.write(&format!("my-repo/{name}"), std::fs::read(file.path()).unwrap());
        }
        let (top, name) = (outer.path("my-repo"), case.display());
        std::fs::remove_file(top.join("case.json")).unwrap();
        let absolute = format!("{}/", top.display());
        let plain = answer(&top, ".", &absolute);
        assert_eq!(answer(&outer.path(""), "my-repo/", "my-repo/"), plain, "{name}");
        assert_eq!(answer(Path::new("/"), &absolute, &absolute), plain, "{name}");
        outer.write("my-repo/.git/HEAD", "ref: refs/heads/main\n");
        assert_eq!(answer(&top, ".", &absolute), plain, "{name}, with .git");
        outer.run("init --repo my-repo");
        assert_eq!(answer(&top, ".", &absolute), plain, "{name}, after init");
    }
}

#[test]
fn a_guess_withholds_the_all_clear_until_it_is_confirmed() {
    let folder = two_clusters();
    let run = folder.run("check --repo . --strict");
    assert!(!run.expect(0, &["Not confirmed: 1 kind of guess", "2 landed"]).mentions(ALL_CLEAR));
    folder.write("taintconv.yaml", "version: 1\nconfirm: [apps]\n");
    folder.run("check --repo . --strict").expect(0, &[ALL_CLEAR]);
}

#[test]
fn a_few_lines_correct_the_survey_and_leave_the_rest_to_it() {
    let folder = two_clusters();
    folder.write("misc/job.yaml", pod("job", "west"));
    folder.write("attic/old.yaml", pod("old", "gone"));
    assert_eq!(
        verdicts(&folder.report("check --repo .")),
        ["api lands", "web lands", "old unknown", "job unknown"]
    );
    folder.write(
        "taintconv.yaml",
        "version: 1\nunlisted: survey\nclusters: [{name: west, manifests: [misc]}]\nleaveOut: [{paths: [attic], reason: Gone.}]\n",
    );
    assert_eq!(verdicts(&folder.report("check")), ["api lands", "web lands", "job lands"]);
    folder.write(
        "taintconv.yaml",
        "version: 1\nunlisted: survey\nclusters: [{name: wset, manifests: [misc]}]\n",
    );
    folder.run("check").expect(1, &["the survey found no cluster `wset`", "`east`, `west`"]);
}

#[test]
fn the_commands_about_one_cluster_take_it_from_the_survey() {
    let folder = two_clusters();
    folder.run("tolerations --repo .").expect(2, &["`east` and `west`", "--cluster NAME"]);
    folder.run("tolerations --repo . --cluster west").expect(0, &["key: tier"]);
    folder.run("convert --repo . --cluster west --to canonical").expect(0, &["west-work"]);
    folder.run("tfvars --repo . --cluster east --provider eks").expect(0, &["east-work"]);
    let event = "0/1 nodes are available: 1 node(s) had untolerated taint {tier: }.";
    folder.pipe("why --repo . --cluster west", event).expect(0, &["west-work"]);
}

#[test]
fn one_name_on_two_clouds_is_two_clusters() {
    let folder = Folder::with(&[
        ("gcp/up.sh", "gcloud container node-pools create a --cluster hub\n"),
        ("azure/up.sh", "az aks nodepool add --name b --cluster-name hub\n"),
    ]);
    folder.run("init -o -").expect(0, &["name: azure-hub", "name: gcp-hub"]);
}

#[test]
fn a_file_that_is_only_guessed_to_be_values_fails_no_run() {
    let values = "worker: {nodeSelector: {tier: none}}\n";
    let folder = Folder::with(&[("pools.yaml", POOLS), ("ci/jobs.yaml", values)]);
    folder.run("check --repo .").expect(0, &["1 unknown", "note[guess]"]);
    folder.write("app/values.yaml", values);
    folder.run("check --repo .").expect(1, &["1 stranded"]);
}

#[test]
fn unread_pools_save_only_the_pods_that_they_may_be_for() {
    let folder = two_clusters();
    folder.write("apps/east/api.yaml", pod("api", "none"));
    folder.write("apps/west/web.yaml", pod("web", "none"));
    let with = |name: &str, text: &str| {
        folder.write(name, text);
        let all = verdicts(&folder.report("check --repo ."));
        std::fs::remove_file(folder.path(name)).unwrap();
        all
    };
    let (controller, program) = ("taints = node.spec.taints\n", "pool = eks.NodeGroup(\"a\")\n");
    assert_eq!(with("tools/main.py", controller), ["api stranded", "web stranded"]);
    assert_eq!(with("tools/main.py", program), ["api unknown", "web unknown"]);
    assert_eq!(with("apps/east/main.py", program), ["api unknown", "web stranded"]);
}

#[test]
fn a_chart_with_a_path_is_found_whatever_its_repository() {
    let release =
        "resource \"helm_release\" \"a\" {\n repository = \"./gone\"\n chart = \"../hub\"\n}\n";
    let folder = Folder::with(&[
        ("pools.yaml", POOLS),
        ("tf/main.tf", release),
        ("hub/Chart.yaml", "apiVersion: v2\nname: hub\nversion: 1.0.0\n"),
        ("hub/taintconv-chart.yaml", "pods: [{name: web}]\n"),
    ]);
    assert_eq!(verdicts(&folder.report("check pools.yaml tf")), ["web lands"]);
}
