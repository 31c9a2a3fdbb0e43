//! The dask chart, the objects of Dask's Kubernetes operator, and stated largest requests.

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::support::Folder;

/// Every pool is tainted, so only a role can tell which one a pod is meant for.
const POOLS: (&str, &str) = (
    "p.yaml",
    "
version: 1
pools:
  - {name: user, labels: {hub.jupyter.org/node-purpose: user}, taints: ['for=users:NoSchedule']}
  - {name: schedulers, labels: {k8s.dask.org/node-purpose: scheduler}, taints: ['for=schedulers:NoSchedule']}
  - {name: workers, labels: {k8s.dask.org/node-purpose: worker}, taints: ['for=workers:NoSchedule'], machineTypes: [r5.xlarge]}
  - {name: big, labels: {size: big}, taints: ['for=big:NoSchedule']}
",
);

const CLUSTER: &str = "apiVersion: kubernetes.dask.org/v1
kind: DaskCluster
metadata:
  name: one
spec:
  worker:
    replicas: 2
    spec:
      tolerations:
        - {key: mine, operator: Exists} # Kept.
      containers: [{name: worker, image: dask}]
  scheduler:
    spec:
      containers: [{name: scheduler, image: dask}]
";

fn pools_of<const N: usize>(folder: &Folder, arguments: &str, pods: [&str; N]) -> [String; N] {
    let landings = folder.report(&format!("check p.yaml {arguments}")).landings();
    pods.map(|pod| landings.get(pod).cloned().unwrap_or_default())
}

#[test]
fn each_pod_of_the_dask_chart_gets_the_pool_of_its_role() {
    let pods = ["dask-scheduler", "dask-worker", "dask-jupyter"];
    for command in [
        "tolerations p.yaml --for dask -f v.yaml --write",
        "check p.yaml --chart dask -f v.yaml --fix",
    ] {
        let folder = Folder::with(&[POOLS, ("v.yaml", "worker:\n  replicas: 2\n")]);
        folder.run(command).expect(0, &["edited"]);
        assert_eq!(
            pools_of(&folder, "--chart dask -f v.yaml", pods),
            ["schedulers", "workers", "user"]
        );
    }
    let folder = Folder::with(&[POOLS]);
    folder.run("tolerations p.yaml --for dask --onto big -o v.yaml").expect(0, &[]);
    assert_eq!(pools_of(&folder, "--chart dask -f v.yaml", pods), ["big", "big", "user"]);
}

#[test]
fn a_further_group_of_workers_gets_its_own_list_only_for_its_own_pool() {
    let values = "worker:
  tolerations: [{key: mine, operator: Exists}]
additional_worker_groups:
  - name: same
  - name: large
    nodeSelector: {size: big}
";
    let folder = Folder::with(&[POOLS, ("v.yaml", values)]);
    folder.run("check p.yaml -f v.yaml --fix").expect(0, &["Every pod has a pool"]);
    let pods = ["dask-worker", "dask-worker[same]", "dask-worker[large]"];
    assert_eq!(pools_of(&folder, "-f v.yaml", pods), ["workers", "workers", "big"]);
    // The group's new list replaces the shared one, so it repeats it.
    assert_eq!(folder.read("v.yaml").matches("mine").count(), 2);
}

#[test]
fn a_teams_own_chart_or_key_named_dask_is_not_taken_for_the_chart() {
    let folder = Folder::with(&[
        POOLS,
        ("dask/Chart.yaml", "{apiVersion: v2, name: dask, version: 1.0.0}"),
        ("dask/values.yaml", "runner: {tolerations: [{key: for, value: big}]}"),
        ("v.yaml", "dask: {worker: {pod: {tolerations: [{key: for, value: big}]}}}"),
    ]);
    for arguments in ["--chart dask", "-f v.yaml", "--chart task -f v.yaml"] {
        let landings =
            folder.report(&format!("check p.yaml {arguments}")).expect(0, &[]).landings();
        assert_eq!(Vec::from_iter(landings.into_values()), ["big"], "{arguments}");
    }
}

#[test]
fn a_new_dask_cluster_gets_a_patch_under_either_name() {
    let folder = Folder::with(&[POOLS]);
    let spec = |purpose: &str| {
        json!({"spec": {
            "tolerations": [{"key": "for", "operator": "Equal", "value": format!("{purpose}s"), "effect": "NoSchedule"}],
            "nodeSelector": {"k8s.dask.org/node-purpose": purpose},
        }})
    };
    for target in ["daskcluster", "dask-cluster"] {
        assert_eq!(
            folder.run(&format!("tolerations p.yaml --for {target} --pin --json")).json(),
            json!({"spec": {"scheduler": spec("scheduler"), "worker": spec("worker")}})
        );
    }
    folder.run("tolerations p.yaml --for daskcluster --write").expect(2, &["needs a DaskCluster"]);
    folder.run("tolerations p.yaml --for daskcluster -f p.yaml").expect(2, &["has no values"]);
    folder.run("tolerations p.yaml --for dask --write").expect(2, &["needs a file"]);
}

#[test]
fn a_dask_cluster_among_the_inputs_keeps_what_it_has() {
    let folder = Folder::with(&[POOLS, ("c.yaml", CLUSTER)]);
    let patch = folder.run("tolerations p.yaml c.yaml --for daskcluster --json").json();
    assert_eq!(patch["metadata"], json!({"name": "one"}));
    let keys = [0, 1].map(|index| &patch["spec"]["worker"]["spec"]["tolerations"][index]["key"]);
    assert_eq!(keys, ["mine", "for"]);

    let command = "tolerations p.yaml c.yaml --for daskcluster --pin --write";
    folder.run(command).expect(0, &["edited"]);
    let written = folder.read("c.yaml");
    assert!(written.contains("# Kept.") && written.contains("node-purpose: worker"), "{written}");
    assert_eq!(
        pools_of(&folder, "c.yaml", ["one/scheduler", "one/worker"]),
        ["schedulers", "workers"]
    );
    assert!(!folder.run(command).expect(0, &[]).mentions("edited"));
    assert_eq!(folder.read("c.yaml"), written);
}

#[test]
fn fix_goes_by_the_roles_in_each_of_the_operators_kinds() {
    let pod = "{spec: {containers: [{name: c, image: dask}]}}";
    let others = format!(
        "apiVersion: kubernetes.dask.org/v1\nkind: DaskWorkerGroup\nmetadata: {{name: more}}\nspec: {{cluster: one, worker: {pod}}}
---
apiVersion: kubernetes.dask.org/v1\nkind: DaskJob\nmetadata: {{name: job}}\nspec: {{cluster: {{spec: {{worker: {pod}, scheduler: {pod}}}}}}}\n"
    );
    let folder = Folder::with(&[POOLS, ("c.yaml", CLUSTER), ("d.yaml", &others)]);
    // Each object is mended in its own place, so none shares a finding.
    assert_eq!(folder.report("check p.yaml c.yaml d.yaml").faults().len(), 5);
    folder.run("check p.yaml c.yaml d.yaml --fix").expect(0, &[]);
    let pods =
        ["one/scheduler", "one/worker", "more", "job/cluster.scheduler", "job/cluster.worker"];
    assert_eq!(
        pools_of(&folder, "c.yaml d.yaml", pods),
        ["schedulers", "workers", "workers", "schedulers", "workers"]
    );

    folder.write("c.yaml", CLUSTER.replace("kubernetes.dask.org", "example.org"));
    folder.run("check p.yaml c.yaml --fix").expect(1, &["neither a selector nor a role"]);
}

#[test]
fn workers_of_zero_replicas_count_if_an_autoscaler_names_their_cluster() {
    let folder = Folder::with(&[POOLS, ("c.yaml", &CLUSTER.replace("replicas: 2", "replicas: 0"))]);
    for (cluster, most, verdict) in [("one", 9, "stranded"), ("one", 0, ""), ("two", 9, "")] {
        let scaler = json!({"apiVersion": "kubernetes.dask.org/v1", "kind": "DaskAutoscaler",
            "metadata": {"name": "a"}, "spec": {"cluster": cluster, "minimum": 0, "maximum": most}});
        folder.write("a.json", scaler.to_string());
        assert_eq!(pools_of(&folder, "c.yaml a.json", ["one/worker"]), [verdict], "{scaler}");
    }
}

fn gateway(python: &str, largest: &str) -> Folder {
    let values = json!({"gateway": {"extraConfig": python, "backend": {"worker": {"memory": {"request": "40G"}}}}});
    let plan = format!(
        "version: 1\nclusters:\n- name: c\n  pools: [p.yaml]\n  releases: [{{name: g, chart: dask-gateway, values: [v.json]}}, {{name: h, chart: jupyterhub}}]\n  largest: [{largest}]\n"
    );
    let pools = "{version: 1, pools: [{name: all, machineTypes: [r5.xlarge]}]}";
    Folder::with(&[("p.yaml", pools), ("v.json", &values.to_string()), ("taintconv.yaml", &plan)])
}

#[test]
fn a_stated_largest_request_settles_the_room_of_a_pod_that_python_sizes() {
    let picks = "return {'worker_memory': options.memory}";
    let stated = |requests: &str| format!("{{workload: dask-worker, requests: {{{requests}}}}}");
    let room = |python: &str, largest: &str| {
        let pods = gateway(python, largest).report("check").list("workloads");
        pods.iter().find(|pod| pod["name"] == "dask-worker").unwrap()["room"].clone()
    };
    assert_eq!(room(picks, ""), "not-judged");
    assert_eq!(room(picks, &stated("cpu: 2, memory: 16Gi")), "fits");
    assert_eq!(room(picks, &stated("cpu: 5, memory: 16Gi")), "too-large");
    assert_eq!(room(picks, &stated("cpu: 2, memory: 16Gi, nvidia.com/gpu: 1")), "too-large");
    // With no Python, the 40G of the values is what the pod asks for.
    assert_eq!(room("", &stated("cpu: 2, memory: 16Gi")), "too-large");
    let run = gateway(picks, &stated("cpu: 2, memory: 33Gi")).report("check");
    assert_eq!(run.placed_faults(), ["no-room@taintconv.yaml:6"]);
}

#[test]
fn a_largest_request_that_would_check_nothing_is_refused() {
    let picks = "worker_memory";
    for (entry, message) in [
        (
            "{workload: dask-wroker, requests: {cpu: 1, memory: 1Gi}}",
            "no workload of this cluster is named",
        ),
        ("{workload: dask-worker, requests: {memory: 1Gi}}", "both `cpu` and `memory`"),
        ("{workload: dask-worker, requests: {cpu: 1, memory: $MOST}}", "both `cpu` and `memory`"),
        ("{workload: dask-worker, requests: {cpu: 1, memory: 1GB}}", "is not a quantity"),
    ] {
        let run = gateway(picks, entry).run("check");
        assert!(run.status != 0 && run.mentions(message), "{entry}: {run:?}");
    }
    let folder = gateway(picks, "{workload: dask-worker, requests: {cpu: 1, memory: 1Gi}}");
    folder.run("check --release h").expect(0, &[]);
}

#[test]
fn a_pin_of_the_workers_strands_no_group_that_inherits_it() {
    let values = "additional_worker_groups:
  - {name: large, nodeSelector: {size: big}, tolerations: [{key: for, value: big}]}
";
    let folder = Folder::with(&[POOLS, ("v.yaml", values)]);
    let run = folder.run("tolerations p.yaml --for dask -f v.yaml --pin --write");
    run.expect(0, &["--pin leaves `dask-worker` alone", "scheduler.nodeSelector"]);
    let pods = ["dask-worker", "dask-worker[large]"];
    assert_eq!(pools_of(&folder, "-f v.yaml", pods), ["workers", "big"]);
}

#[test]
fn a_pin_strands_no_worker_that_had_a_pool() {
    let pools =
        format!("{}  - {{name: gpu, machineTypes: [g5.4xlarge], labels: {{a: b}}}}\n", POOLS.1);
    for request in ["nvidia.com/gpu: 1", "memory: 50Gi"] {
        let resources = format!("resources: {{limits: {{{request}}}}}");
        let cluster = CLUSTER.replace("name: worker,", &format!("name: worker, {resources},"));
        let values = format!("worker: {{{resources}}}\n");
        let folder = Folder::with(&[("p.yaml", &pools), ("d.yaml", &cluster), ("v.yaml", &values)]);
        for target in ["d.yaml --for daskcluster", "-f v.yaml --for dask"] {
            let command = format!("tolerations p.yaml {target} --pin");
            folder.run(&format!("{command} --write")).expect(1, &["would strand", "--onto gpu"]);
            folder.run(&format!("{command} --onto gpu")).expect(0, &["a: b"]);
        }
        assert_eq!([folder.read("d.yaml"), folder.read("v.yaml")], [cluster, values]);
    }
}
