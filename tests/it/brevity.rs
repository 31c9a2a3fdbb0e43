//! A healthy repository's report is short, and hides nothing that is wrong.

use pretty_assertions::assert_eq;

use crate::support::{Folder, Run};

const POOLS: &str = "version: 1\npools:\n- name: plain\n- {name: batch, labels: {tier: batch}, taints: ['tier=batch:NoSchedule']}\n";

fn workload(kind: &str, name: &str, settings: &str) -> String {
    format!(
        "apiVersion: apps/v1\nkind: {kind}\nmetadata: {{name: {name}}}\nspec: {{template: {{spec: {{containers: [{{name: a}}], {settings}}}}}}}\n"
    )
}

/// Forty clusters, each with a pod that lands.
fn fleet() -> Folder {
    let folder = Folder::with(&[]);
    let mut plan = "version: 1\nclusters:\n".to_owned();
    for number in 0..40 {
        plan += &format!("- {{name: c{number}, pools: [pools.yaml], manifests: [c{number}]}}\n");
        folder.write(&format!("c{number}/web.yaml"), workload("Deployment", "web", ""));
    }
    folder.write("pools.yaml", POOLS);
    folder.write("taintconv.yaml", plan);
    folder
}

fn lines(run: &Run) -> usize {
    run.stdout.lines().count() + run.stderr.lines().count()
}

#[test]
fn healthy_clusters_fold_into_a_line_and_all_unfolds_them() {
    let folder = fleet();
    for command in ["check", "check --format markdown"] {
        let run = folder.run(command);
        run.expect(0, &["40 clusters where every pod that was read lands", "Every pod has a pool"]);
        assert!(lines(&run) <= 12, "{}", run.stdout);
        folder.run(&format!("{command} --all")).expect(0, &["c17", "c39"]);
    }
    for form in ["json", "sarif"] {
        let output = |more: &str| folder.run(&format!("check --format {form}{more}")).stdout;
        assert_eq!(output(""), output(" --all"));
    }
}

#[test]
fn every_fault_keeps_its_place_and_an_error_its_source_line() {
    let folder = fleet();
    let mut places = Vec::new();
    for number in 0..12 {
        let file = format!("c{number}/agent.yaml");
        folder.write(&file, workload("DaemonSet", &format!("agent{number}"), ""));
        places.push(format!("{file}:3"));
    }
    for number in 20..26 {
        let file = format!("c{number}/job.yaml");
        folder.write(&file, workload("Deployment", "job", "nodeSelector: {tier: batch}"));
        places.push(format!("{file}:3"));
    }
    folder.write("c30/idle.yaml", workload("DaemonSet", "idle", "nodeSelector: {tier: none}"));
    places.extend(["c30/idle.yaml:4", "off batch", "| - {name: batch, labels:"].map(str::to_owned));
    let places: Vec<&str> = places.iter().map(String::as_str).collect();
    for command in ["check", "check --format markdown", "check --all"] {
        folder.run(command).expect(1, &places);
    }
    folder.run("check").expect(1, &["18 clusters with errors or warnings", "c25 (1 stranded)"]);
}

#[test]
fn the_step_that_decides_the_most_pods_comes_first() {
    let folder = fleet();
    for number in 0..3 {
        folder.write(
            &format!("c{number}/a.yaml"),
            workload("Deployment", "a", "nodeSelector: {tier: '${TIER}'}"),
        );
    }
    folder.write(
        "c5/b.yaml",
        workload("Deployment", "b", "nodeSelector: {kubernetes.io/hostname: b}"),
    );
    for number in 6..16 {
        folder.write(
            &format!("c{number}/db.yaml"),
            "apiVersion: rabbitmq.com/v1beta1\nkind: RabbitmqCluster\nmetadata: {name: db}\n",
        );
    }
    let run = folder.run("check");
    let start: Vec<&str> = run.stdout.lines().take(7).map(str::trim).collect();
    assert_eq!(
        start,
        [
            "Next step, which may decide 3 pods: read the rendered file",
            "= for: `${TIER}` is filled in later (c0/a.yaml:4)",
            "Not decided:",
            "3 pods  `${TIER}` is filled in later (c0/a.yaml:4)",
            "1 pod   the files do not give the label `kubernetes.io/hostname` of pool `plain` (c5/b.yaml:3)",
            "Not read:",
            "10 places  an object of an unknown kind that makes or places pods (c6/db.yaml:2)",
        ]
    );
    folder.run("check --strict").expect(1, &["Next step"]);
    folder.run("check --all").expect(0, &["c15/db.yaml:2: RabbitmqCluster `db`"]);
}

#[test]
fn one_cluster_and_named_files_get_the_usual_report() {
    let folder = fleet();
    for command in ["check --cluster c3", "check pools.yaml c3"] {
        assert!(!folder.run(command).expect(0, &["WORKLOAD"]).mentions("--all"));
    }
}

#[test]
fn all_lists_the_pods_whose_room_was_not_judged() {
    let pod = workload("Deployment", "web", "")
        .replace("{name: a}", "{name: a, resources: {requests: {cpu: 1}}}");
    let folder = Folder::with(&[("pools.yaml", POOLS), ("web.yaml", &pod)]);
    let listed = "Room not judged for 1 pod: the files do not give the machine";
    assert!(!folder.run("check .").expect(0, &["1 not judged"]).mentions(listed));
    folder.run("check . --all").expect(0, &[listed, "  web (web.yaml:3)"]);
}

/// The text at the place of each finding of the rule that lies in `file`.
fn marked(folder: &Folder, command: &str, rule: &str, file: &str) -> Vec<String> {
    let (text, findings) = (folder.read(file), folder.report(command).list("findings"));
    let word = |finding: &serde_json::Value| {
        let [line, column] =
            ["line", "column"].map(|field| finding[field].as_u64().unwrap() as usize - 1);
        let rest = text.lines().nth(line).unwrap()[column..].trim_start_matches('"');
        rest.split(['"', ':', '=', ',', '}']).next().unwrap().to_owned()
    };
    findings.iter().filter(|each| each["rule"] == rule && each["file"] == file).map(word).collect()
}

#[test]
fn a_finding_about_one_part_of_a_taint_points_at_that_part() {
    let yaml = "apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\nmetadata: {name: a}\nmanagedNodeGroups:\n- name: core\n- name: user\n  taints:\n  - key: KEY\n    value: VALUE\n    effect: NoSchedule\n";
    let hcl = "locals { purpose = \"VALUE\" }\nresource \"aws_eks_node_group\" \"a\" {\n node_group_name = \"user\"\n taint {\n  key = \"KEY\"\n  value = local.purpose\n  effect = \"NO_SCHEDULE\"\n }\n}\n";
    let command = "gcloud container node-pools create user --node-taints=a=b:PreferNoSchedule,KEY=VALUE:NoSchedule\n";
    for (file, text) in [("a.yaml", yaml), ("a.tf", hcl), ("a.sh", command)] {
        for (key, value, slip) in [
            ("hub.jupyter.org/dedicated", "users", "users"),
            ("hub.jupyter.org/dedicatd", "user", "hub.jupyter.org/dedicatd"),
        ] {
            let folder = Folder::with(&[(file, &text.replace("KEY", key).replace("VALUE", value))]);
            let check = format!("check {file} --chart jupyterhub");
            assert_eq!(marked(&folder, &check, "near-miss", file), [slip], "{file}");
        }
    }
    let folder =
        Folder::with(&[("a.yaml", &yaml.replace("KEY", "kubernetes.io/a").replace("VALUE", "b"))]);
    assert_eq!(marked(&folder, "validate a.yaml", "provider-limit", "a.yaml"), ["kubernetes.io/a"]);
}

#[test]
fn an_ignore_on_the_taint_still_covers_a_finding_about_its_value() {
    let root = "locals { purpose = \"users\" }\nresource \"aws_eks_node_group\" \"a\" {\n node_group_name = \"user\"\n # taintconv: ignore[near-miss] meant\n taint {\n  key = \"hub.jupyter.org/dedicated\"\n  value = local.purpose\n  effect = \"NO_SCHEDULE\"\n }\n}\n";
    let folder = Folder::with(&[("a.tf", root)]);
    assert!(!folder.run("check a.tf --chart jupyterhub").expect(1, &[]).mentions("[near-miss]"));
}
