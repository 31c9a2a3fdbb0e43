//! `lost-pool`: the base is the evidence.

use pretty_assertions::assert_eq;

use crate::pull_requests::{committed, git};
use crate::support::{Folder, Run, run_in};

const POOLS: &str = "\
version: 1
pools:
- name: core
- name: batch
  labels: {role: batch}
  taints: ['use=batch:NoSchedule']
- name: gpu
  labels: {role: gpu}
  taints: ['use=gpu:NoSchedule']
";
const POD: &str = "\
apiVersion: v1
kind: Pod
metadata: {name: crunch}
spec:
  nodeSelector: {role: batch}
  tolerations: [{key: use, value: batch}]
";
const BATCH: &str = "- name: batch\n  labels: {role: batch}\n  taints: ['use=batch:NoSchedule']\n";
/// With this beside them, the pools are not all known.
const PROGRAM: (&str, &str) =
    ("infra/more.py", "pool = eks.NodeGroup(\"a\", labels=config.labels)\n");

type Edit<'a> = (&'a str, &'a str, &'a str);

fn check(folder: &Folder, more: &str) -> Run {
    let command = format!("check --repo . --format json --base {more}");
    let path = std::env::var("PATH").unwrap();
    run_in(&folder.path(""), &command.split(' ').collect::<Vec<_>>(), b"", &[("PATH", &path)])
}

/// `severity file:line` for each `lost-pool` after the edits.
fn losses(files: &[(&str, &str)], edits: &[Edit]) -> Vec<String> {
    let folder = committed(Folder::with(files));
    for (file, old, new) in edits {
        assert!(folder.read(file).contains(old), "{file} has no {old}");
        folder.write(file, folder.read(file).replacen(old, new, 1));
    }
    let findings = check(&folder, "HEAD").list("findings");
    let lost = findings.iter().filter(|finding| finding["rule"] == "lost-pool");
    let line = |finding: &serde_json::Value| {
        let [severity, file] = ["severity", "file"].map(|field| finding[field].as_str().unwrap());
        format!("{severity} {file}:{}", finding["line"])
    };
    lost.map(line).collect()
}

fn beside_unread_pools(edits: &[Edit]) -> Vec<String> {
    losses(&[("infra/pools.yaml", POOLS), ("app.yaml", POD), PROGRAM], edits)
}

#[test]
fn a_broken_pair_is_an_error_at_the_side_that_changed_though_pools_are_unread() {
    for (edit, place) in [
        (("infra/pools.yaml", "role: batch", "role: jobs"), "infra/pools.yaml:5"),
        (("infra/pools.yaml", "use=batch", "team=jobs"), "infra/pools.yaml:6"),
        (("app.yaml", "value: batch", "value: jobs"), "app.yaml:6"),
        (("app.yaml", "  tolerations: [{key: use, value: batch}]\n", ""), "app.yaml:3"),
        (("app.yaml", "role: batch", "role: bacth"), "app.yaml:5"),
        (("app.yaml", "role: batch", "roles: batch"), "app.yaml:5"),
        (("app.yaml", "role: batch", "role: gpu"), "app.yaml:5"),
        (("app.yaml", "{role: batch", "{kubernetes.io/arch: x86_64, role: batch"), "app.yaml:5"),
    ] {
        assert_eq!(beside_unread_pools(&[edit]), [format!("error {place}")], "{edit:?}");
    }
}

#[test]
fn any_other_loss_is_an_error_only_if_all_pools_are_known() {
    for (edit, place) in [
        (("app.yaml", "role: batch", "role: scratch"), "app.yaml:5"),
        (
            ("infra/pools.yaml", "['use=batch", "['old:NoSchedule', 'use=batch"),
            "infra/pools.yaml:6",
        ),
        (("infra/pools.yaml", BATCH, ""), "app.yaml:3"),
    ] {
        assert_eq!(beside_unread_pools(&[edit]), [format!("warning {place}")], "{edit:?}");
        let all_known = losses(&[("infra/pools.yaml", POOLS), ("app.yaml", POD)], &[edit]);
        assert_eq!(all_known, [format!("error {place}")], "{edit:?}");
    }
}

#[test]
fn a_program_that_sets_no_label_does_not_explain_a_new_selector() {
    let program = ("infra/more.py", "pool = eks.NodeGroup(\"a\")\n");
    let files = [("infra/pools.yaml", POOLS), ("app.yaml", POD), program];
    assert_eq!(
        losses(&files, &[("app.yaml", "role: batch", "role: scratch")]),
        ["error app.yaml:5"]
    );
}

#[test]
fn renaming_both_sides_moving_a_pod_and_phasing_a_pool_out_all_pass() {
    let twin = BATCH.replace("name: batch", "name: batch-b") + "- name: gpu";
    let changes: [&[Edit]; 4] = [
        &[
            ("infra/pools.yaml", "role: batch", "role: jobs"),
            ("app.yaml", "role: batch", "role: jobs"),
        ],
        &[("app.yaml", "role: batch", "role: gpu"), ("app.yaml", "value: batch", "value: gpu")],
        &[
            ("infra/pools.yaml", "['use=batch", "['old:NoSchedule', 'use=batch"),
            ("infra/pools.yaml", "- name: gpu", &twin),
        ],
        &[("infra/pools.yaml", "name: batch", "name: batch-b")],
    ];
    for edits in changes {
        assert_eq!(beside_unread_pools(edits), [""; 0], "{edits:?}");
    }
}

#[test]
fn a_daemon_set_loses_its_pool_too_but_may_outlast_it() {
    let daemon = "apiVersion: apps/v1\nkind: DaemonSet\nmetadata: {name: agent}\nspec:\n  template:\n    spec:\n      nodeSelector: {role: batch}\n      tolerations: [{operator: Exists}]\n";
    let files = [("pools.yaml", POOLS), ("agent.yaml", daemon)];
    assert_eq!(
        losses(&files, &[("pools.yaml", "role: batch", "role: jobs")]),
        ["error pools.yaml:5"]
    );
    assert_eq!(losses(&files, &[("pools.yaml", BATCH, "")]), ["note agent.yaml:3"]);
}

#[test]
fn what_is_unknown_about_a_chart_saves_no_pod_unless_the_change_brings_it() {
    let values =
        "worker:\n  nodeSelector: {role: batch}\n  tolerations: [{key: use, value: batch}]\n";
    let files = [("pools.yaml", POOLS), ("app/values.yaml", values)];
    let dropped = ("app/values.yaml", "  tolerations: [{key: use, value: batch}]\n", "");
    assert_eq!(losses(&files, &[dropped]), ["error app/values.yaml:null"]);
    assert_eq!(losses(&files, &[("app/values.yaml", "value: batch", "value: '${USE}'")]), [""; 0]);
}

#[test]
fn a_pod_that_may_be_for_either_cluster_can_move_but_not_lose_a_pair() {
    let of = |name: &str, more: &str| {
        format!(
            "apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\nmetadata: {{name: {name}}}\nmanagedNodeGroups:\n- name: batch\n  labels: {{role: batch}}\n{more}"
        )
    };
    let (east, west) = (of("east", ""), of("west", "- {name: scratch, labels: {role: scratch}}\n"));
    let other = POD.replace("crunch", "other");
    let files = [
        ("infra/east.yaml", &*east),
        ("infra/west.yaml", &west),
        ("app.yaml", POD),
        ("other.yaml", &other),
    ];
    let relabelled = ("infra/east.yaml", "role: batch", "role: jobs");
    assert_eq!(losses(&files, &[("app.yaml", "role: batch", "role: scratch")]), [""; 0]);
    assert_eq!(losses(&files, &[relabelled]), ["error infra/east.yaml:6"]);
    // The pod that follows is east's, so the one that stays may be west's.
    let followed = [relabelled, ("other.yaml", "role: batch", "role: jobs")];
    assert_eq!(losses(&files, &followed), ["warning infra/east.yaml:6"]);
}

#[test]
fn a_pod_that_is_ignored_as_stranded_stays_ignored() {
    let pod = POD.replace("spec:", "spec: # taintconv: ignore[unschedulable] parked");
    let files = [("pools.yaml", POOLS), ("app.yaml", &pod)];
    assert_eq!(losses(&files, &[("app.yaml", "role: batch", "role: parked")]), [""; 0]);
}

#[test]
fn the_base_is_where_the_branches_fork() {
    let folder = committed(Folder::with(&[("pools.yaml", POOLS), ("app.yaml", POD)]));
    let stranded = POD.replace("role: batch", "role: none");
    // The other branch makes the same mistake later, which does not make it old.
    git(&folder, "checkout -qb other");
    folder.write("app.yaml", &stranded);
    git(&folder, "commit -qam same");
    git(&folder, "checkout -q -");
    folder.write("app.yaml", &stranded);
    check(&folder, "other").expect(1, &["unschedulable"]);
}

#[test]
fn a_comparison_says_what_has_no_base() {
    let folder = committed(Folder::with(&[("pools.yaml", POOLS), ("app.yaml", POD)]));
    check(&folder, ".").expect(2, &["is the folder that is checked"]);
    folder.run("init");
    check(&folder, "HEAD").expect(0, &["the base has no taintconv.yaml"]);
    folder.write("old/pools.yaml", POOLS);
    let piped =
        folder.pipe("check pools.yaml - --base old", &POD.replace("role: batch", "role: none"));
    piped.expect(1, &["unschedulable", "what is piped in has no base"]);
}

#[test]
fn a_pod_or_a_cluster_that_is_renamed_along_with_the_mistake_is_still_followed() {
    let cluster = "apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\nmetadata: {name: east}\nmanagedNodeGroups:\n- name: batch\n  labels: {role: batch}\n";
    let files = [("east.yaml", cluster), ("app.yaml", POD), PROGRAM];
    for rename in [
        ("app.yaml", "name: crunch", "name: grind"),
        ("app.yaml", "name: crunch", "name: crunch, namespace: jobs"),
        ("east.yaml", "name: east", "name: east-2"),
    ] {
        let edits = [rename, ("east.yaml", "role: batch", "role: jobs")];
        assert_eq!(losses(&files, &edits), ["error east.yaml:6"], "{rename:?}");
    }
}

#[test]
fn a_pools_name_may_move_into_a_variable() {
    let code = "variable \"name\" {}\nresource \"google_container_node_pool\" \"a\" {\n name = \"batch\"\n}\n";
    let pod = POD.replace("role", "cloud.google.com/gke-nodepool");
    let hidden = ("tf/main.tf", "name = \"batch\"", "name = var.name");
    assert_eq!(losses(&[("tf/main.tf", code), ("app.yaml", &pod)], &[hidden]), [""; 0]);
}

#[test]
fn a_node_pool_is_lost_to_a_limit_of_zero_and_may_be_once_it_is_unlisted() {
    let pool = "apiVersion: karpenter.sh/v1\nkind: NodePool\nmetadata: {name: batch}\nspec:\n  limits: {cpu: 100}\n  template: {metadata: {labels: {role: batch}}}\n";
    let files = [
        ("pools.yaml", "version: 1\npools: [{name: core}]\n"),
        ("k8s/kustomization.yaml", "resources:\n- pool.yaml\n- app.yaml\n"),
        ("k8s/pool.yaml", pool),
        ("k8s/app.yaml", POD),
    ];
    assert_eq!(
        losses(&files, &[("k8s/pool.yaml", "cpu: 100", "cpu: '0'")]),
        ["error k8s/pool.yaml:3"]
    );
    let unlisted = ("k8s/kustomization.yaml", "- pool.yaml\n", "");
    assert_eq!(losses(&files, &[unlisted]), ["warning k8s/pool.yaml:3"]);
}

#[test]
fn a_change_that_breaks_a_file_of_pools_fails() {
    let (east, west) = (crate::survey::root("east"), crate::survey::root("west"));
    let files = [
        ("east/main.tf", &*east),
        ("west/main.tf", &west),
        ("app.yaml", &crate::survey::pod("a", "west")),
    ];
    let folder = committed(Folder::with(&files));
    folder.write("east/main.tf", east + "}");
    check(&folder, "HEAD").expect(1, &["a file with an error"]);
}

#[test]
fn a_change_that_breaks_a_manifest_or_a_values_file_fails_and_one_beside_them_does_not() {
    let values =
        "singleuser: {nodeSelector: {role: batch}, extraTolerations: [{key: use, value: batch}]}\n";
    let files = [
        ("pools.yaml", POOLS),
        ("app.yaml", POD),
        ("hub/values.yaml", values),
        ("site.yaml", "a: b\n"),
    ];
    for (file, status) in [("app.yaml", 1), ("hub/values.yaml", 1), ("site.yaml", 0)] {
        let folder = committed(Folder::with(&files));
        folder.write(file, folder.read(file) + "more: {a\n");
        check(&folder, "HEAD").expect(status, &[]);
    }
}

#[test]
fn a_helmfiles_release_is_followed_though_its_chart_comes_from_the_environment() {
    let helmfile = "releases:\n- name: worker\n  chart: '{{ env \"CHARTS\" }}/worker'\n  values:\n  - nodeSelector: {role: batch}\n    tolerations: [{key: use, value: batch}]\n";
    let files = [("pools.yaml", POOLS), ("helmfile.yaml.gotmpl", helmfile)];
    assert_eq!(
        losses(&files, &[("pools.yaml", "role: batch", "role: jobs")]),
        ["error pools.yaml:5"]
    );
}

#[test]
fn tolerations_may_move_into_the_values_that_the_stages_share() {
    let tolerations = "tolerations: [{key: use, value: batch}]\n";
    let stage = format!("ingress: a\nnodeSelector: {{role: batch}}\n{tolerations}");
    let files = [
        ("pools.yaml", POOLS),
        ("app/values.yaml", "# shared\n"),
        ("app/values-prod.yaml", &stage),
    ];
    let edits =
        [("app/values-prod.yaml", tolerations, ""), ("app/values.yaml", "# shared\n", tolerations)];
    assert_eq!(losses(&files, &edits), [""; 0]);
}

#[test]
fn values_that_hold_nothing_but_placement_are_a_release() {
    let values = "nodeSelector: {role: batch}\ntolerations: [{key: use, value: batch}]\n";
    let files = [("pools.yaml", POOLS), ("helm/worker/values.yaml", values)];
    assert_eq!(losses(&files, &[("pools.yaml", "use=batch", "use=jobs")]), ["error pools.yaml:6"]);
}

#[test]
fn a_pool_may_go_once_its_pod_is_suspended_or_is_for_another_cluster() {
    let job = "apiVersion: batch/v1\nkind: CronJob\nmetadata: {name: nightly}\nspec:\n  suspend: false\n  jobTemplate: {spec: {template: {spec: {nodeSelector: {role: batch}, tolerations: [{operator: Exists}]}}}}\n";
    let folder = committed(Folder::with(&[("pools.yaml", POOLS), ("job.yaml", job)]));
    folder.write("pools.yaml", POOLS.replace(BATCH, ""));
    check(&folder, "HEAD").expect(1, &["lost-pool"]);
    folder.write("job.yaml", job.replace("false", "true"));
    check(&folder, "HEAD").expect(0, &["it is suspended"]);

    let files = [("prod/pools.yaml", POOLS), ("staging/pools.yaml", POOLS), ("apps/app.yaml", POD)];
    let folder = committed(Folder::with(&files));
    folder.write("staging/pools.yaml", POOLS.replace(BATCH, ""));
    folder.write("apps/prod/app.yaml", POD);
    std::fs::remove_file(folder.path("apps/app.yaml")).unwrap();
    assert!(!check(&folder, "HEAD").expect(0, &[]).mentions("lost-pool"));
}
