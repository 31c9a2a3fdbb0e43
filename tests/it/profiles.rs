//! `tolerations --for profiles`, and the GPU of `--for kubespawner`.

use pretty_assertions::assert_eq;
use serde_json::{Value as Json, json};

use crate::support::Folder;

/// Exact figures, so that each share can be worked out by hand.
const POOLS: &str = "
version: 1
pools:
  - {name: core, labels: {hub.jupyter.org/node-purpose: core}, allocatable: {cpu: 2, memory: 4Gi}}
  - name: gpu
    labels: {hub.jupyter.org/node-purpose: user, size: gpu}
    taints: ['nvidia.com/gpu=present:NoSchedule']
    allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 4}
  - name: user
    labels: {hub.jupyter.org/node-purpose: user, size: plain}
    taints: ['hub.jupyter.org/dedicated=user:NoSchedule', 'course=stats:NoExecute']
    allocatable: {cpu: 4, memory: 16Gi}
";

const AGENT: &str = "{kind: DaemonSet, apiVersion: apps/v1, metadata: {name: agent}, spec: {template: {spec: {
  tolerations: [{operator: Exists}], containers: [{name: a, image: a, resources: {requests: {cpu: 800m, memory: 2Gi}}}]}}}}";

fn profiles(folder: &Folder, arguments: &str) -> Vec<Json> {
    let run = folder.run(&format!("tolerations {arguments} --for profiles --json"));
    run.expect(0, &[]).json()["singleuser"]["profileList"].as_array().unwrap().clone()
}

fn slugs(profiles: &[Json]) -> Vec<&str> {
    profiles.iter().map(|profile| profile["slug"].as_str().unwrap()).collect()
}

fn settings(profiles: &[Json], name: &str) -> Json {
    profiles.iter().map(|profile| profile["kubespawner_override"][name].clone()).collect()
}

#[test]
fn each_user_pool_is_cut_into_equal_shares_with_whole_gpus() {
    let all = profiles(&Folder::with(&[("p.yaml", POOLS)]), "p.yaml");
    assert_eq!(
        slugs(&all),
        [
            "user-eighth",
            "user-quarter",
            "user-half",
            "user-whole",
            "gpu-quarter",
            "gpu-half",
            "gpu-whole"
        ]
    );
    assert_eq!(settings(&all, "cpu_guarantee"), json!([0.5, 1, 2, 4, 2, 4, 8]));
    assert_eq!(
        settings(&all, "mem_guarantee"),
        json!(["2048M", "4096M", "8192M", "16384M", "8192M", "16384M", "32768M"])
    );
    assert_eq!(
        settings(&all[3..], "extra_resource_limits"),
        json!([null, {"nvidia.com/gpu": "1"}, {"nvidia.com/gpu": "2"}, {"nvidia.com/gpu": "4"}])
    );
    assert_eq!(settings(&all[3..5], "node_selector"), json!([{"size": "plain"}, {"size": "gpu"}]));
}

#[test]
fn daemon_sets_pullers_and_sidecars_come_out_of_the_node() {
    let values = "{prePuller: {hook: {enabled: false}, resources: {requests: {memory: 1Gi}}},
      singleuser: {extraContainers: [{name: s, image: s, resources: {requests: {cpu: 100m, memory: 64Mi}}}]}}";
    let folder = Folder::with(&[("p.yaml", POOLS), ("agent.yaml", AGENT), ("v.yaml", values)]);
    let all = profiles(&folder, "p.yaml agent.yaml -f v.yaml --onto user");
    // 3.2 CPUs and 13Gi are left.
    assert_eq!(settings(&all, "cpu_guarantee"), json!([0.3, 0.7, 1.5, 3.1]));
    assert_eq!(settings(&all, "mem_guarantee"), json!(["1600M", "3264M", "6592M", "13248M"]));
}

#[test]
fn taintconv_yaml_gives_the_other_releases_the_reserve_and_the_closed_pools() {
    let plan = "{version: 1, clusters: [{name: c, pools: [p.yaml], room: {reserve: {memory: 1Gi}},
      closed: [{pool: gpu, reason: old}], releases: [{name: hub, chart: jupyterhub},
      {name: metrics, chart: kube-prometheus-stack, values: [m.yaml]}]}]}";
    let metrics = "prometheus-node-exporter: {tolerations: [{operator: Exists}], resources: {requests: {memory: 3Gi}}}";
    let folder = Folder::with(&[("p.yaml", POOLS), ("taintconv.yaml", plan), ("m.yaml", metrics)]);
    let all = profiles(&folder, "--repo . --release hub");
    assert_eq!(settings(&all, "mem_guarantee"), json!(["1536M", "3072M", "6144M", "12288M"]));
}

#[test]
fn on_machines_of_each_cloud_all_of_a_share_surely_fit_at_once() {
    let machines = [
        ("gke", "e2-standard-2"),
        ("gke", "n2-highmem-64"),
        ("gke", "a2-highgpu-8g"),
        ("gke", "t2a-standard-4"),
        ("eks", "r5.xlarge, m5.large"),
        ("eks", "g4dn.12xlarge"),
        ("eks", "g4ad.8xlarge"),
        ("aks", "Standard_E8s_v5"),
        ("aks", "Standard_NC24ads_A100_v4"),
    ];
    for (cloud, machine) in machines {
        let pools = format!(
            "{{version: 1, pools: [{{name: core, provider: {cloud}, roles: [core]}}, {{name: user, provider: {cloud},
              roles: [user], spot: true, machineTypes: [{machine}], taints: ['a=b:NoSchedule']}}]}}"
        );
        let folder =
            Folder::with(&[("p.yaml", &pools), ("agent.yaml", &AGENT.replace("800m", "90m"))]);
        folder
            .run("tolerations p.yaml agent.yaml --for profiles --strict -o v.json")
            .expect(0, &[]);
        let run = folder.report("check p.yaml agent.yaml -f v.json --strict");
        assert_eq!(run.expect(0, &[]).json()["all_clear"], true, "{machine}");
        let users = run.list("workloads").into_iter().filter(|pod| pod["kind"] == "Pod");
        let users: Vec<Json> = users.collect();
        assert!(!users.is_empty(), "{machine}");

        // One pod with as many containers as there are shares asks for what they all do.
        let together = |pod: &Json| {
            let name = pod["name"].as_str().unwrap();
            let shares = [("eighth", 8), ("quarter", 4), ("half", 2), ("whole", 1)];
            let (slug, copies) = shares.into_iter().find(|(slug, _)| name.contains(slug)).unwrap();
            assert_eq!(pod["pools"], json!(["user"]), "{machine}");
            let container =
                json!({"name": "c", "image": "i", "resources": {"limits": pod["requests"]}});
            json!({"kind": "Pod", "metadata": {"name": slug}, "spec": {
                "tolerations": [{"operator": "Exists"}], "containers": vec![container; copies]}})
        };
        folder.write("all.json", users.iter().map(together).collect::<Json>().to_string());
        let smallest = pools.replace("r5.xlarge, ", "");
        folder.write("p.yaml", smallest);
        let run = folder.report("check p.yaml agent.yaml all.json --pool user");
        assert!(
            run.list("workloads").iter().all(|pod| pod["room"] == "fits"),
            "{machine}: {run:?}"
        );
    }
}

#[test]
fn write_keeps_the_profiles_and_tolerations_that_are_there_and_is_done_after_one_run() {
    let values = "jupyterhub:
  singleuser:
    memory: {limit: 1G}
    extraTolerations: [{key: mine, operator: Exists}]
    profileList:
      # Ours.
      - {display_name: Tiny, slug: tiny}
      - {display_name: Half, slug: user-half}
";
    let folder = Folder::with(&[("p.yaml", POOLS), ("v.yaml", values)]);
    let command = "tolerations p.yaml -f v.yaml --for profiles --write";
    folder.run(&format!("{command} --dry-run")).expect(0, &["+", "user-whole"]);
    assert_eq!(folder.read("v.yaml"), values);
    folder.run(command).expect(0, &["edited", "already have `user-half`"]);
    let written = folder.read("v.yaml");
    assert!(written.starts_with(values), "{written}");
    assert_eq!(written.matches("mine").count(), 1 + 6);
    let landings = folder.report("check p.yaml -f v.yaml --strict").expect(0, &[]).landings();
    let pods =
        ["singleuser[tiny]", "singleuser[user-whole]", "singleuser[gpu-half]", "hook-image-puller"];
    assert_eq!(pods.map(|pod| &landings[pod]), ["core", "user", "gpu", "core,gpu,user"]);
    folder.run(command).expect(0, &[]);
    assert_eq!(folder.read("v.yaml"), written);
}

#[test]
fn the_profiles_go_into_the_list_that_kubespawner_reads() {
    let values = "hub: {config: {KubeSpawner: {profile_list: [{display_name: a}]}}}";
    let folder = Folder::with(&[("p.yaml", POOLS), ("v.yaml", values)]);
    folder
        .run("tolerations p.yaml -f v.yaml --for profiles --write")
        .expect(0, &["KubeSpawner.profile_list"]);
    assert_eq!(folder.report("check p.yaml -f v.yaml").landings()["singleuser[user-half]"], "user");
    let as_a_map = "hub: {config: {KubeSpawner: {profile_list: {a: {display_name: a}}}}}";
    folder.write("v.yaml", as_a_map);
    folder.run("tolerations p.yaml -f v.yaml --for profiles --write").expect(1, &["no plain list"]);
    assert_eq!(folder.read("v.yaml"), as_a_map);
}

#[test]
fn the_hubs_selector_rules_out_other_hubs_pools_and_no_other_machine() {
    let pool = |name: &str, hub: &str, machine: &str| json!({"name": name, "provider": "eks", "roles": ["user"], "labels": {"hub": hub}, "machineTypes": [machine]});
    let pools = [
        pool("small", "a", "r5.xlarge"),
        pool("large", "a", "r5.4xlarge"),
        pool("theirs", "b", "r5.xlarge"),
    ];
    let folder = Folder::with(&[
        ("p.json", &json!({"version": 1, "pools": pools}).to_string()),
        (
            "v.yaml",
            "singleuser: {nodeSelector: {hub: a, node.kubernetes.io/instance-type: r5.xlarge}}",
        ),
    ]);
    let landings = |flags: &str| {
        folder
            .run(&format!("tolerations p.json -f v.yaml --for profiles -o more.yaml{flags}"))
            .expect(0, &[]);
        let mut all =
            folder.report("check p.json -f v.yaml -f more.yaml --strict").expect(0, &[]).landings();
        all.retain(|name, _| name.contains("whole"));
        Vec::from_iter(all.into_values())
    };
    assert_eq!(landings(""), ["large", "small"]);
    assert_eq!(landings(" --onto theirs"), ["theirs"]);
}

#[test]
fn a_pool_that_cannot_be_sized_or_reached_is_named() {
    let unsized_pool = format!("{POOLS}  - {{name: odd, roles: [user]}}\n");
    let folder = Folder::with(&[("p.yaml", &unsized_pool)]);
    folder
        .run("tolerations p.yaml --for profiles")
        .expect(0, &["warning[left-out]: pool `odd` gets no profile"]);
    let run = folder.run("tolerations p.yaml --for profiles --onto odd");
    assert_eq!(run.expect(2, &["no pool to write profiles for"]).stdout, "");
    folder.write(
        "v.yaml",
        "singleuser: {extraPodConfig: {tolerations: [{key: nvidia.com/gpu, operator: Exists}]}}",
    );
    folder
        .run("tolerations p.yaml -f v.yaml --for profiles")
        .expect(0, &["pool `user` gets no profile", "gpu-whole"]);
    folder
        .run("tolerations p.yaml --chart dask-gateway --for profiles")
        .expect(2, &["no JupyterHub"]);
}

#[test]
fn a_share_that_an_init_container_outgrows_is_left_out() {
    let values =
        "singleuser: {initContainers: [{name: i, image: i, resources: {requests: {memory: 5Gi}}}]}";
    let folder = Folder::with(&[("p.yaml", POOLS), ("v.yaml", values)]);
    assert_eq!(
        slugs(&profiles(&folder, "p.yaml -f v.yaml --onto user")),
        ["user-half", "user-whole"]
    );
}

#[test]
fn pools_with_no_role_get_profiles_unless_a_taint_closes_them() {
    let pools = "{version: 1, pools: [{name: a, provider: gke, machineTypes: [n2-standard-4]},
      {name: b, provider: gke, machineTypes: [n2-standard-4], taints: ['db:NoSchedule']},
      {name: c, provider: gke, machineTypes: [g2-standard-4]}]}";
    let all = profiles(&Folder::with(&[("p.yaml", pools)]), "p.yaml");
    assert_eq!(slugs(&all), ["a-eighth", "a-quarter", "a-half", "a-whole", "c-whole"]);
}

#[test]
fn an_override_for_gpu_pools_asks_for_their_kind_of_gpu() {
    let pools = "{version: 1, pools: [{name: plain, machineTypes: [m5.large], taints: ['for=gpu:NoSchedule']},
      {name: nvidia, machineTypes: [g4dn.xlarge]}, {name: amd, machineTypes: [g4ad.xlarge]},
      {name: tainted, taints: ['nvidia.com/gpu:NoSchedule']}]}";
    let folder = Folder::with(&[("p.yaml", pools)]);
    let limits = |pool: &str| {
        let run = folder.run(&format!("tolerations p.yaml --for kubespawner --json --onto {pool}"));
        run.json()["kubespawner_override"]["extra_resource_limits"].clone()
    };
    assert_eq!(
        ["plain", "nvidia", "amd", "tainted", "*"].map(limits),
        [
            Json::Null,
            json!({"nvidia.com/gpu": "1"}),
            json!({"amd.com/gpu": "1"}),
            json!({"nvidia.com/gpu": "1"}),
            Json::Null
        ]
    );
    folder
        .run("tolerations p.yaml --for kubespawner")
        .expect(0, &["asks for no GPU", "--onto nvidia"]);
}

#[test]
fn write_gives_no_other_hub_the_profiles() {
    let plan = "{version: 1, clusters: [{name: c, pools: [p.yaml], releaseDefaults: {chart: jupyterhub, values: [common.yaml]},
      releases: [{name: prod, values: [prod.yaml]}, {name: staging}]}]}";
    let (common, prod) =
        ("singleuser: {profileList: [{display_name: a}]}\n", "cull: {enabled: true}\n");
    let folder = Folder::with(&[
        ("p.yaml", POOLS),
        ("taintconv.yaml", plan),
        ("common.yaml", common),
        ("prod.yaml", prod),
    ]);
    let command = "tolerations --repo . --release prod --for profiles --write";
    folder.run(command).expect(1, &["another release reads too", "user-whole"]);
    assert_eq!([folder.read("common.yaml"), folder.read("prod.yaml")], [common, prod]);
    folder.write("prod.yaml", common);
    folder.run(command).expect(0, &["edited"]);
    assert_eq!(folder.read("common.yaml"), common);
}

#[test]
fn a_sensitive_label_is_not_written_into_a_profile() {
    let root = r#"variable "team" {
  default   = "hush-hush-team"
  sensitive = true
}
resource "google_container_node_pool" "user" {
  name    = "user"
  cluster = "c"
  node_config {
    machine_type = "n2-standard-4"
    labels       = { team = var.team }
  }
}
"#;
    let values = "singleuser:\n  defaultUrl: /lab\n";
    let folder = Folder::with(&[("main.tf", root), ("v.yaml", values)]);
    let run = folder.run("tolerations main.tf -f v.yaml --for profiles --write");
    assert!(!run.expect(1, &["sensitive"]).mentions("hush-hush"));
    assert_eq!(folder.read("v.yaml"), values);
}
