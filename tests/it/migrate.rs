//! `migrate`. What it says of the pods is held to a `check` of the files that it leaves.

use std::collections::BTreeMap;
use std::sync::Arc;

use pretty_assertions::assert_eq;
use taintconv::{CheckOptions, FileSystem, Inputs, Memory, MigrateOptions, PodOutcome, Workspace};

use crate::support::{Folder, Run, strings};

const ON_GKE: &str = "
gcloud container node-pools create core --cluster c --machine-type e2-standard-2
gcloud container node-pools create user-pool --cluster c --machine-type n2-highmem-4 --node-taints team=user:NoSchedule
gcloud container node-pools create cheap --cluster c --machine-type n2-standard-8 --spot
gcloud container node-pools create gpu --cluster c --machine-type n1-standard-8 --accelerator type=nvidia-tesla-t4,count=1
gcloud container node-pools create arm --cluster c --machine-type t2a-standard-4
";

const ON_EKS: &str = "
apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig
metadata: {name: c, region: us-east-1}
managedNodeGroups:
  - {name: core, instanceType: m5.large}
  - name: user-pool
    instanceType: r5.xlarge
    labels: {node.kubernetes.io/instance-type: r5.xlarge}
    taints: [{key: team, value: user, effect: NoSchedule}]
  - {name: cheap, instanceType: m5.2xlarge, spot: true}
  - {name: gpu, instanceType: g4dn.2xlarge, labels: {k8s.amazonaws.com/accelerator: t4}}
  - {name: arm, instanceType: m6g.xlarge}
";

const ON_AKS: &str = "
az aks nodepool add -g g --cluster-name c --name core --node-vm-size Standard_D2s_v3
az aks nodepool add -g g --cluster-name c --name userpool --node-vm-size Standard_E4s_v3 --node-taints team=user:NoSchedule
az aks nodepool add -g g --cluster-name c --name cheap --node-vm-size Standard_D8s_v3 --priority Spot
az aks nodepool add -g g --cluster-name c --name gpu --node-vm-size Standard_NC8as_T4_v3
az aks nodepool add -g g --cluster-name c --name arm --node-vm-size Standard_D4ps_v5
";

const TEAM: &str = "tolerations: [{key: team, operator: Exists}]";

fn pod(name: &str, spec: &str) -> String {
    let spec: String = spec.lines().map(|line| format!("  {line}\n")).collect();
    format!("---\napiVersion: v1\nkind: Pod\nmetadata: {{name: {name}}}\nspec:\n{spec}")
}

fn asking(resources: &str) -> String {
    format!("containers: [{{name: a, resources: {{limits: {{{resources}}}}}}}]")
}

fn required(expression: &str) -> String {
    format!(
        "affinity:\n  nodeAffinity:\n    requiredDuringSchedulingIgnoredDuringExecution:\n      \
         nodeSelectorTerms:\n        - matchExpressions:\n            - {expression}"
    )
}

/// A cluster on the cloud, with a pod for each kind of label. Also gives its file of pools.
fn cluster_on(cloud: &str) -> (Folder, &'static str) {
    let (file, pools, [pool, machine, spot, gpu]) = match cloud {
        "gke" => (
            "pools.sh",
            ON_GKE,
            [
                "cloud.google.com/gke-nodepool",
                "n2-highmem-4",
                "cloud.google.com/gke-spot: 'true'",
                "cloud.google.com/gke-accelerator: nvidia-tesla-t4",
            ],
        ),
        "eks" => (
            "pools.yaml",
            ON_EKS,
            [
                "eks.amazonaws.com/nodegroup",
                "r5.xlarge",
                "eks.amazonaws.com/capacityType: SPOT",
                "k8s.amazonaws.com/accelerator: t4",
            ],
        ),
        _ => (
            "pools.sh",
            ON_AKS,
            [
                "agentpool",
                "Standard_E4s_v3",
                "kubernetes.azure.com/scalesetpriority: spot",
                "kubernetes.azure.com/accelerator: nvidia",
            ],
        ),
    };
    let (spot_key, spot_value) = spot.split_once(": ").unwrap();
    let for_spot = if cloud == "aks" {
        "tolerations: [{key: kubernetes.azure.com/scalesetpriority, value: spot}]"
    } else {
        ""
    };
    let pods = [
        pod("named", &format!("nodeSelector:\n  {pool}: core # stays")),
        pod(
            "sized",
            &format!("nodeSelector: {{node.kubernetes.io/instance-type: {machine}}}\n{TEAM}"),
        ),
        pod("spot", &format!("nodeSelector: {{{spot}}}\n{for_spot}")),
        pod(
            "steady",
            &required(&format!("{{key: {spot_key}, operator: NotIn, values: [{spot_value}]}}")),
        ),
        pod("gpu", &format!("nodeSelector: {{{gpu}}}\n{}", asking("nvidia.com/gpu: 1"))),
        pod("arm", "nodeSelector: {kubernetes.io/arch: arm64}"),
        pod(
            "either",
            &required(&format!("{{key: {pool}, operator: In, values: [core, cheap, gone]}}")),
        ),
        pod("anywhere", "hostNetwork: false"),
    ];
    (Folder::with(&[(file, pools), ("pods.yaml", &pods.concat())]), file)
}

fn migration(run: &Run, part: &str, fields: [&str; 2]) -> BTreeMap<String, String> {
    let text = |value: &serde_json::Value| {
        value.as_str().map_or_else(|| strings(value).join(","), str::to_owned)
    };
    let rows =
        run.json()["migration"][part].as_array().unwrap_or_else(|| panic!("{run:#?}")).clone();
    rows.iter().map(|row| (text(&row[fields[0]]), text(&row[fields[1]]))).collect()
}

/// Moves a cluster, and holds that `check` then finds each pod on the counterparts of its pools.
fn assert_carried(folder: &Folder, (old, pods): (&str, &str), to: &str, new: &str) -> Run {
    let before = folder.report(&format!("check {old} {pods}")).landings();
    let command = format!("migrate {old} {pods} --to {to} -o {new}");
    let run = folder.report(&command);
    let names = migration(run.expect(0, &[]), "pools", ["old_name", "new_name"]);
    let renamed = |pools: &String| {
        let mut new = Vec::from_iter(pools.split(',').map(|pool| names[pool].clone()));
        new.sort();
        new
    };
    let after = folder.report(&format!("check {new} {pods}")).landings();
    assert_eq!(before.len(), after.len());
    for (pod, pools) in &before {
        let mut now = Vec::from_iter(after[pod].split(','));
        now.sort();
        assert_eq!(renamed(pools), now, "{pod} from {old} to {to}");
    }
    let again = folder.report(&command);
    assert!(!again.expect(0, &[]).mentions("\"edited\""), "{}", again.stdout);
    assert_eq!(again.json()["migration"], run.json()["migration"]);
    run
}

#[test]
fn every_pod_follows_its_pools_in_all_six_directions() {
    let old_words = |cloud| match cloud {
        "gke" => ["google", "n2-"],
        "eks" => ["amazonaws", "r5."],
        _ => ["azure", "Standard_"],
    };
    let t4 = |cloud| match cloud {
        "gke" => "nvidia-tesla-t4",
        "eks" => "g4dn.",
        _ => "as_T4_v3",
    };
    for from in ["gke", "eks", "aks"] {
        for to in ["gke", "eks", "aks"].into_iter().filter(|to| *to != from) {
            let (folder, file) = cluster_on(from);
            let run = assert_carried(&folder, (file, "pods.yaml"), &format!("{to}-tf"), "new.tf");
            assert_eq!(run.faults(), [""; 0], "{from} to {to}");
            let text = folder.read("pods.yaml") + &folder.read("new.tf");
            assert!(old_words(from).iter().all(|word| !text.contains(word)), "{text}");
            assert!(text.contains(" # stays") && folder.read("new.tf").contains(t4(to)), "{text}");
        }
    }
}

#[test]
fn every_format_that_makes_pools_can_be_the_target_and_no_other() {
    for (to, file) in [
        ("gke", "new.yaml"),
        ("gcloud", "new.sh"),
        ("gke-module", "new.tfvars"),
        ("eks", "new.json"),
        ("eksctl", "new.yaml"),
        ("aws-cli", "new.sh"),
        ("eks-module", "new.tfvars"),
        ("eks-tf", "new.tf.json"),
        ("karpenter", "new.yaml"),
        ("aks", "new.yaml"),
        ("az", "new.sh"),
    ] {
        for from in ["gke", "eks"] {
            let (folder, old) = cluster_on(from);
            assert_carried(&folder, (old, "pods.yaml"), to, file);
        }
    }
    let (folder, _) = cluster_on("gke");
    folder.run("migrate pools.sh --to kubectl -o a.sh").expect(2, &["makes no pools"]);
}

fn eksctl(groups: &[&str]) -> String {
    let head = ON_EKS.split("  - ").next().unwrap();
    groups.iter().fold(head.to_owned(), |text, group| format!("{text}  - {{{group}}}\n"))
}

#[test]
fn names_are_valid_distinct_and_name_no_old_machine() {
    let pools = eksctl(&[
        "name: nb-staging-r5-4xlarge, instanceType: r5.4xlarge",
        "name: nb-r5-xlarge, instanceType: r5.xlarge",
        "name: nb-r6i-xlarge, instanceType: r6i.xlarge",
        "name: core-pool, instanceType: m5.large",
        "name: corepool, instanceType: m5.large",
        "name: 2024-GPU, instanceType: g4dn.xlarge",
    ]);
    let folder = Folder::with(&[("a.yaml", &pools)]);
    let run = folder.report("migrate a.yaml --to aks-tf -o new.tf");
    let names = migration(run.expect(0, &[]), "pools", ["old_name", "new_name"]);
    let expected = ["p2024gpu", "corepool2", "corepool", "nbe4", "nbe42", "nbstaginge16"];
    assert_eq!(Vec::from_iter(names.values()), expected);
    folder.run("validate --strict new.tf").expect(0, &["6 pools"]);
    let machines = migration(&run, "pools", ["old_name", "new_machines"]);
    assert_ne!(machines["nb-r5-xlarge"], machines["nb-r6i-xlarge"]);

    let flags = "--rename core-pool=system --machine m5.*=Standard_B4ms";
    std::fs::remove_file(folder.path("new.tf")).unwrap();
    folder.run(&format!("migrate a.yaml --to aks-tf -o new.tf {flags}")).expect(0, &[]);
    assert!(folder.read("new.tf").contains("\"system\"") && folder.read("new.tf").contains("B4ms"));
    folder.run("migrate a.yaml --to aks-tf -o b.tf --rename core-pool=a-b").expect(1, &["refuses"]);
    assert!(!folder.path("b.tf").exists());
}

#[test]
fn a_gpu_keeps_its_model_or_there_is_a_warning() {
    for (old, to, new, is_the_same) in [
        ("g4dn.xlarge", "gke-tf", "n1-highmem-4", true),
        ("g4dn.12xlarge", "aks-tf", "Standard_NC64as_T4_v3", true),
        ("g6.2xlarge", "gke-tf", "g2-standard-8", true),
        ("g5.xlarge", "gke-tf", "g2-standard-4", false),
        ("g6.xlarge", "aks-tf", "Standard_NV36ads_A10_v5", false),
    ] {
        let folder =
            Folder::with(&[("a.yaml", &eksctl(&[&format!("name: a, instanceType: {old}")]))]);
        let run = folder.report(&format!("migrate a.yaml --to {to} -o new.tf"));
        assert_eq!(migration(run.expect(0, &[]), "pools", ["old_name", "new_machines"])["a"], new);
        assert_eq!(run.mentions("weakened-pool"), !is_the_same, "{old}");
    }
}

/// Two files of pods. One pod fills an r5.xlarge, which an E4s_v5 has no room for.
fn squeezed() -> Folder {
    let on =
        |machine: &str| format!("nodeSelector: {{node.kubernetes.io/instance-type: {machine}}}");
    let pools = eksctl(&[
        "name: nb-r5-xlarge, instanceType: r5.xlarge",
        "name: nb-r5-2xlarge, instanceType: r5.2xlarge, spot: true",
    ]);
    let big = pod("big", &format!("{}\n{}", on("r5.xlarge"), asking("memory: 28Gi")))
        + &pod("named", "nodeSelector: {eks.amazonaws.com/nodegroup: nb-r5-xlarge}");
    let small = pod("small", &on("r5.xlarge")) + &pod("double", &on("r5.2xlarge"));
    Folder::with(&[("a.yaml", &pools), ("big.yaml", &big), ("small.yaml", &small)])
}

#[test]
fn a_pod_that_would_be_squeezed_out_gets_a_larger_machine() {
    let folder = squeezed();
    let run = assert_carried(&folder, ("a.yaml", "big.yaml small.yaml"), "aks-tf", "new.tf");
    let machines = migration(&run, "pools", ["old_name", "new_machines"]);
    assert_eq!(Vec::from_iter(machines.values()), ["Standard_E8s_v5", "Standard_E8as_v5"]);
    assert_eq!(migration(&run, "pods", ["name", "room"])["big"], "fits");

    let folder = squeezed();
    let before = folder.read("small.yaml");
    folder
        .run("migrate a.yaml big.yaml small.yaml --to aks-tf -o new.tf --machine r5.xlarge=Standard_D4s_v5")
        .expect(1, &["error[not-carried]: `big`", "too little memory", "+++ b/small.yaml"]);
    assert!(folder.read("small.yaml") == before && !folder.path("new.tf").exists());
}

#[test]
fn the_same_command_finishes_a_run_that_was_cut_short_after_any_of_its_files() {
    let command = "migrate a.yaml big.yaml small.yaml --to aks-tf -o new.tf";
    let (done, files) = (squeezed(), ["big.yaml", "small.yaml", "new.tf"]);
    done.run(command).expect(0, &[]);
    for written in 1..8 {
        let folder = squeezed();
        for (_, file) in files.iter().enumerate().filter(|(bit, _)| written >> bit & 1 == 1) {
            folder.write(file, done.read(file));
        }
        folder.run(command).expect(0, &[]);
        assert_eq!(files.map(|file| folder.read(file)), files.map(|file| done.read(file)));
    }
}

#[test]
fn a_dry_run_and_a_strict_one_with_a_warning_change_nothing() {
    let folder = squeezed();
    let before = folder.read("small.yaml") + &pod("lost", "nodeSelector: {a: b}");
    folder.write("small.yaml", &before);
    let command = "migrate a.yaml small.yaml --to aks-tf -o new.tf";
    folder.run(&format!("{command} --dry-run")).expect(0, &["+resource \"azurerm_", "Would move"]);
    folder.run(&format!("{command} --strict")).expect(1, &["No file was changed"]);
    assert!(folder.read("small.yaml") == before && !folder.path("new.tf").exists());
}

#[test]
fn the_output_replaces_no_input_and_is_none_for_the_next_run() {
    let folder = squeezed();
    for input in ["a.yaml", "./small.yaml"] {
        let before = folder.read(input);
        for inputs in ["a.yaml small.yaml", "."] {
            let run = folder.run(&format!("migrate {inputs} --to aks -o {input}"));
            run.expect(2, &["one of the inputs"]);
        }
        assert_eq!(folder.read(input), before);
    }
    for scope in [".", "--repo ."] {
        let folder = squeezed();
        let command = format!("migrate {scope} --to aks -o new.yaml");
        folder.run(&command).expect(0, &["edited big.yaml"]);
        assert!(!folder.run(&command).expect(0, &["Moved 2 pools and 4 pods"]).mentions("edited"));
    }
}

#[test]
fn a_zone_needs_a_flag() {
    let zoned = pod("db", "nodeSelector: {topology.gke.io/zone: us-central1-b}");
    let folder = Folder::with(&[("pools.sh", ON_GKE), ("a.yaml", &zoned)]);
    let command = "migrate pools.sh a.yaml --to eks-tf -o new.tf";
    folder.run(command).expect(1, &["error[not-carried]", "us-central1-b=NEW"]);
    folder.run(&format!("{command} --zone us-central1-b=eastus-1")).expect(1, &["EKS has no zone"]);
    assert!(folder.read("a.yaml") == zoned && !folder.path("new.tf").exists());
    for _ in 0..2 {
        let run = folder.run(&format!("{command} --zone us-central1-b=us-east-1a"));
        run.expect(0, &["pods select `us-east-1a`"]);
        assert_eq!(
            folder.read("a.yaml"),
            pod("db", "nodeSelector: {topology.kubernetes.io/zone: us-east-1a}")
        );
    }
}

#[test]
fn a_pod_that_was_stranded_or_unknown_is_reported_and_not_blamed() {
    let pods = pod("lost", "nodeSelector: {cloud.google.com/gke-nodepool: gone}")
        + &pod("open", "nodeSelector: {cloud.google.com/gke-os-distribution: cos}");
    let folder = Folder::with(&[("pools.sh", ON_GKE), ("a.yaml", &pods)]);
    let run = folder.report("migrate pools.sh a.yaml --to eks-tf -o new.tf");
    let outcomes = migration(run.expect(0, &["no label like"]), "pods", ["name", "outcome"]);
    assert_eq!(Vec::from_iter(outcomes.values()), ["stranded-before", "unknown-before"]);
    assert_eq!(run.json()["all_clear"], false);
}

#[test]
fn labels_and_taints_that_the_target_refuses_are_translated_with_their_selectors() {
    let pools = "
gcloud container node-pools create a --cluster c --machine-type n2-standard-4 \
  --node-labels node-role.kubernetes.io/batch=,size=n2-standard-4,tier=big-n2-standard-4
gcloud container node-pools create b --cluster c --machine-type n2-standard-8 --spot \
  --node-taints cloud.google.com/gke-spot=true:NoSchedule
";
    let pods = pod("role", "nodeSelector: {node-role.kubernetes.io/batch: ''}")
        + &pod("size", "nodeSelector: {size: n2-standard-4}")
        + &pod("family", "nodeSelector: {cloud.google.com/machine-family: n2}")
        + &pod("spot", "tolerations:\n  - key: cloud.google.com/gke-spot\n    value: \"true\"");
    for to in ["eks-tf", "aks-tf"] {
        let folder = Folder::with(&[("pools.sh", pools), ("a.yaml", &pods)]);
        let run = assert_carried(&folder, ("pools.sh", "a.yaml"), to, "new.tf");
        assert_eq!(run.faults(), ["stale-label@2"]);
        assert!(!folder.read("a.yaml").contains("google"), "{}", folder.read("a.yaml"));
        folder.run("validate --strict new.tf").expect(0, &[]);
    }
}

#[test]
fn profiles_preferences_and_nulls_are_rewritten_and_code_is_pointed_out() {
    let values = "
hub:
  extraConfig:
    sizes: |
      # Once n2-standard-8
      c.KubeSpawner.environment = {'MACHINE': 'n2-highmem-4'}
singleuser:
  nodeSelector: {cloud.google.com/gke-spot: 'true'}
  extraNodeAffinity:
    preferred:
      - weight: 1
        preference:
          matchExpressions:
            - key: cloud.google.com/gke-nodepool
              operator: In
              values:
                - user-pool # first
                - gpu
  profileList:
    - slug: a
      profile_options:
        size:
          choices:
            cheap: {kubespawner_override: {cpu_guarantee: 1}}
            gpu:
              kubespawner_override:
                extra_resource_limits: {nvidia.com/gpu: 1}
                node_selector:
                  cloud.google.com/gke-spot: null
                  cloud.google.com/gke-accelerator: nvidia-tesla-t4
";
    let folder = Folder::with(&[("pools.sh", ON_GKE), ("hub.yaml", values)]);
    let run = folder.report("migrate pools.sh -f hub.yaml --to aks-tf -o new.tf");
    assert_eq!(
        run.expect(0, &[]).faults().iter().filter(|each| each.starts_with("left")).count(),
        1
    );
    let text = folder.read("hub.yaml");
    assert!(!text.contains("google") && text.contains("- userpool # first"), "{text}");
    let after = folder.report("check new.tf -f hub.yaml").landings();
    assert_eq!(
        [&after["singleuser[a,size=cheap]"], &after["singleuser[a,size=gpu]"]],
        ["cheap", "gpu"]
    );
}

#[test]
fn terraform_and_a_helm_release_are_edited_where_they_stand() {
    let terraform = r#"resource "kubernetes_pod_v1" "a" {
  metadata {
    name = "a"
  }
  spec {
    node_selector = {
      "eks.amazonaws.com/capacityType" = "SPOT"
    }
  }
}

resource "helm_release" "hub" {
  name  = "hub"
  chart = "jupyterhub"
  values = [<<-EOT
    singleuser:
      nodeSelector:
        eks.amazonaws.com/nodegroup: cheap
  EOT
  ]
}
"#;
    let folder = Folder::with(&[("pools.yaml", ON_EKS), ("apps/main.tf", terraform)]);
    assert_carried(&folder, ("pools.yaml", "apps"), "aks-tf", "new.tf");
    assert!(!folder.read("apps/main.tf").contains("amazonaws"));
}

#[test]
fn a_value_that_also_makes_an_old_pool_is_left_alone() {
    let terraform = r#"
locals {
  machine = "n2-highmem-4"
}
resource "google_container_node_pool" "a" {
  name    = "a"
  cluster = "c"
  node_config { machine_type = local.machine }
}
resource "kubernetes_pod_v1" "a" {
  metadata { name = "a" }
  spec {
    node_selector = { "node.kubernetes.io/instance-type" = local.machine }
  }
}
"#;
    let folder = Folder::with(&[("old/main.tf", terraform)]);
    folder.run("migrate old --to eks-tf -o new.tf").expect(1, &["error[not-carried]"]);
    assert!(folder.read("old/main.tf") == terraform && !folder.path("new.tf").exists());
}

fn two_clusters(common: &str) -> Folder {
    let cluster = |name| {
        format!(
            "  - name: {name}\n    pools: [pools.yaml]\n    releases: [{{name: hub, chart: jupyterhub, values: [common.yaml, {name}.yaml]}}]\n"
        )
    };
    let plan = format!("version: 1\nclusters:\n{}{}", cluster("east"), cluster("west"));
    let own = "singleuser:\n  cpu: {guarantee: 1}\n";
    Folder::with(&[
        ("taintconv.yaml", &plan),
        ("pools.yaml", ON_EKS),
        ("common.yaml", common),
        ("east.yaml", own),
        ("west.yaml", own),
    ])
}

#[test]
fn a_file_that_another_cluster_reads_is_overridden_or_refused() {
    let command = "migrate --repo . --cluster east --to aks-tf -o new.tf";
    let common = "singleuser:\n  nodeSelector: {node.kubernetes.io/instance-type: m5.2xlarge}\n  extraTolerations: [{key: a}]\n";
    let folder = two_clusters(common);
    folder.run(command).expect(0, &["in east.yaml"]);
    assert_eq!(folder.read("common.yaml"), common);
    let after = folder.report("check new.tf -f common.yaml -f east.yaml --chart jupyterhub");
    assert_eq!(after.landings()["singleuser"], "cheap");
    folder.run("migrate --repo . --to aks-tf -o new.tf").expect(2, &["--cluster"]);
    folder
        .run("migrate --repo . --cluster east --to aks -o west.yaml")
        .expect(2, &["one of the inputs"]);

    let folder = two_clusters("singleuser:\n  nodeSelector: {eks.amazonaws.com/nodegroup: core}\n");
    let own = folder.read("east.yaml");
    folder.run(command).expect(
        1,
        &[
            "error[not-carried]",
            "common.yaml is left alone: another cluster reads it",
            "kubernetes.azure.com/agentpool",
        ],
    );
    assert!(folder.read("east.yaml") == own && !folder.path("new.tf").exists());
}

#[test]
fn a_sensitive_value_is_not_printed() {
    let terraform = r#"
variable "team" {
  default   = "hunter2"
  sensitive = true
}
resource "google_container_node_pool" "a" {
  name    = "a"
  cluster = "c"
  node_config {
    machine_type = "n2-highmem-4"
    labels       = { team = var.team }
  }
}
"#;
    let folder = Folder::with(&[("old/main.tf", terraform)]);
    for form in ["text", "json", "html"] {
        let run =
            folder.run(&format!("migrate old --to eks-tf -o new.tf --dry-run --format {form}"));
        assert!(!run.expect(0, &[]).mentions("hunter2"), "{run:?}");
    }
}

#[test]
fn the_library_moves_a_cluster_in_memory() {
    let memory = Memory::new();
    memory.insert("pools.yaml", ON_EKS);
    memory.insert(
        "a.yaml",
        pod("a", &format!("nodeSelector: {{eks.amazonaws.com/nodegroup: user-pool}}\n{TEAM}")),
    );
    let report = Workspace::with(Arc::new(memory.clone())).migrate(
        Inputs::new().path("pools.yaml").path("a.yaml"),
        &CheckOptions::default(),
        &MigrateOptions::new("aks-tf".parse().unwrap(), "new.tf"),
    );
    let migration = report.migration().unwrap();
    let pod = &migration.pods()[0];
    assert_eq!(
        (pod.outcome, &pod.new_pools[..]),
        (PodOutcome::Carried, &["userpool".to_owned()][..])
    );
    assert!(migration.is_written() && memory.kind("new.tf".as_ref()).is_some());
}

#[test]
fn two_machines_that_become_one_are_warned_of_and_leave_a_second_run_nothing() {
    let folder = squeezed();
    let command = "migrate a.yaml small.yaml --to aks-tf -o new.tf --machine r5.*=Standard_E8s_v5";
    folder.run(command).expect(0, &["warning[weakened-pool]", "can now land on"]);
    assert!(!folder.run(command).expect(0, &[]).mentions("edited"));
}

#[test]
fn a_module_that_another_cluster_of_the_root_calls_is_left_alone() {
    let module = r#"
variable "name" {}
resource "google_container_cluster" "a" {
  name = var.name
  node_pool {
    name = "main"
    node_config { machine_type = "n2-standard-4" }
  }
}
resource "kubernetes_pod_v1" "a" {
  metadata { name = "a" }
  spec {
    node_selector = { "cloud.google.com/gke-nodepool" = "main" }
  }
}
"#;
    let call =
        |name| format!("module \"{name}\" {{\n  source = \"./cluster\"\n  name = \"{name}\"\n}}\n");
    let folder = Folder::with(&[
        ("old/main.tf", &(call("east") + &call("west"))),
        ("old/cluster/main.tf", module),
    ]);
    folder
        .run("migrate old --cluster east --to eks-tf -o new.tf")
        .expect(1, &["another cluster reads it"]);
    assert_eq!(folder.read("old/cluster/main.tf"), module);

    folder.write("old/main.tf", call("east"));
    folder
        .run("migrate old --to eks-tf -o old/new.tf")
        .expect(0, &["among the old Terraform files"]);
    assert!(
        folder.read("old/cluster/main.tf").contains("\"eks.amazonaws.com/nodegroup\" = \"main\"")
    );
}

#[test]
fn a_pool_of_karpenter_gets_one_machine_and_pods_that_picked_another_are_named() {
    let pool = "
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: any}
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: main}
      requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [spot, on-demand]}]
";
    let command = "migrate k.yaml a.yaml --to gke-tf -o new.tf";
    let spot = pod("a", "nodeSelector: {karpenter.sh/capacity-type: spot}");
    let folder = Folder::with(&[("k.yaml", pool), ("a.yaml", &spot)]);
    folder.run(command).expect(1, &["error[not-carried]", "split the old pool"]);

    let large = pod(
        "a",
        &format!("nodeSelector: {{karpenter.sh/nodepool: any}}\n{}", asking("memory: 100Gi")),
    );
    folder.write(
        "a.yaml",
        large + &pod("b", "nodeSelector: {karpenter.k8s.aws/instance-family: r7i}"),
    );
    let run = folder.report(&format!("{command} --dry-run"));
    run.expect(0, &["is a guess", "it asked for `karpenter.k8s.aws/instance-family=r7i`"]);
    assert_eq!(migration(&run, "pods", ["name", "room"])["a"], "fits");
    folder.run(&format!("{command} --machine any=n2-highmem-16")).expect(0, &[]);
    assert!(folder.read("new.tf").contains("n2-highmem-16"));
}

#[test]
fn a_preference_for_an_old_zone_is_pointed_out_and_stops_nothing() {
    let spec = "affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: \
                {matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eastus-1]}]}}]}}";
    let folder = Folder::with(&[("pools.sh", ON_AKS), ("a.yaml", &pod("a", spec))]);
    let command = "migrate pools.sh a.yaml --to gke-tf -o new.tf";
    folder.run(command).expect(0, &["warning[left-by-hand]", "eastus-1=NEW"]);
    folder.run(&format!("{command} --zone eastus-1=us-east1-b")).expect(0, &[]);
    assert!(folder.read("a.yaml").contains("values: [us-east1-b]"));
}

#[test]
fn the_output_replaces_no_other_content() {
    let (folder, command) = (squeezed(), "migrate a.yaml small.yaml --to aks-tf -o new.tf");
    let before = folder.read("small.yaml");
    folder.write("new.tf", "# mine\n");
    folder.run(command).expect(2, &["holds something other", "name a new file"]);
    assert_eq!([folder.read("new.tf"), folder.read("small.yaml")], ["# mine\n", &before]);

    folder.write("new.tf", "\n");
    folder.run(command).expect(0, &["edited new.tf"]);
    let written = folder.read("new.tf");
    for (text, status) in [(written.replace('\n', "\r\n"), 0), (written + "# mine\n", 2)] {
        folder.write("new.tf", &text);
        folder.run(command).expect(status, &[]);
        assert_eq!(folder.read("new.tf"), text);
    }
}

#[test]
fn a_rerun_with_other_options_asks_for_the_old_files() {
    let command = "migrate pools.yaml pods.yaml --to aks-tf -o new.tf";
    for (flag, pod) in [
        ("--machine r5.xlarge=Standard_E4as_v5", "sized"),
        ("--machine g4dn.2xlarge=Standard_NC24ads_A100_v4", "gpu"),
        ("--rename core=system", "named"),
        ("--rename cheap=spare", "either"),
    ] {
        let (folder, _) = cluster_on("eks");
        let before = folder.read("pods.yaml");
        folder.run(command).expect(0, &[]);
        std::fs::remove_file(folder.path("new.tf")).unwrap();
        let rerun = format!("{command} {flag}");
        folder.run(&rerun).expect(1, &[&format!("error[not-carried]: `{pod}`"), "restore the"]);
        assert!(!folder.path("new.tf").exists());
        folder.write("pods.yaml", before);
        folder.run(&rerun).expect(0, &[]);
    }

    let lost = pod("lost", "nodeSelector: {cloud.google.com/gke-nodepool: gone}");
    let folder = Folder::with(&[("pools.sh", ON_GKE), ("a.yaml", &lost)]);
    for _ in 0..2 {
        folder.run("migrate pools.sh a.yaml --to eks-tf -o new.tf").expect(0, &["had no pool"]);
    }
}

#[test]
fn a_size_is_carried_or_else_assumed() {
    let pools = ON_GKE.replace("--spot", "--spot --total-min-nodes 2 --total-max-nodes=30");
    for to in ["gke-tf", "eks-tf", "aks-tf"] {
        let folder = Folder::with(&[("pools.sh", &pools)]);
        folder
            .run(&format!("migrate pools.sh --to {to} -o new.tf"))
            .expect(0, &["no size, so it is 1 to 10 nodes for `core`, and 0 to 10 nodes for"]);
        let read = folder.run("convert new.tf --to canonical --json").json();
        for (name, range) in [("core", [1, 10]), ("cheap", [2, 30]), ("gpu", [0, 10])] {
            let mut pools = read["pools"].as_array().unwrap().iter();
            let size = &pools.find(|pool| pool["name"] == name).unwrap()["size"];
            assert_eq!([&size["min"], &size["max"]], range, "{name} in {to}");
        }
    }
    let folder = Folder::with(&[("pools.sh", ON_GKE)]);
    assert!(!folder.run("convert pools.sh --to gke-tf").expect(0, &[]).mentions("node_count"));
    assert!(!folder.run("migrate pools.sh --to karpenter -o a.yaml").mentions("no size"));
}

#[test]
fn a_pod_that_asks_for_a_device_of_the_old_machines_is_not_carried() {
    let pools = eksctl(&["name: a, instanceType: inf2.xlarge"]);
    for (resource, flags, status) in [
        ("aws.amazon.com/neuron", "--to gke-tf", 1),
        ("vpc.amazonaws.com/efa", "--to aks-tf", 1),
        ("aws.amazon.com/neuroncore", "--to eks-tf --machine a=m5.xlarge", 1),
        ("aws.amazon.com/neuron", "--to eks-tf", 0),
        ("example.com/fuse", "--to gke-tf", 0),
    ] {
        let pods = pod("p", &asking(&format!("{resource}: 1")));
        let folder = Folder::with(&[("a.yaml", &pools), ("p.yaml", &pods)]);
        let run = folder.run(&format!("migrate a.yaml p.yaml -o new.tf {flags}"));
        assert_eq!(run.expect(status, &[]).mentions("cannot offer"), status == 1);
        assert_eq!(run.mentions("loses its Neuron chips"), flags != "--to eks-tf");
    }
}

#[test]
fn disks_and_shared_gpus_are_named_as_not_carried() {
    let sharing = "count=1,gpu-sharing-strategy=time-sharing --disk-size 500";
    let folder = Folder::with(&[
        ("pools.sh", &ON_GKE.replace("count=1", sharing)),
        (
            "a.yaml",
            &eksctl(&["name: a, instanceType: m5.large, volumeSize: 900, labels: {disk-type: b}"]),
        ),
        ("p.yaml", &pod("p", &asking("ephemeral-storage: 500Gi"))),
    ]);
    folder.run("migrate pools.sh --to eks-tf -o one.tf").expect(
        0,
        &[
            "note[left-out]: `--disk-size=500` of `gpu` is not carried",
            "warning[left-by-hand]: `gpu-sharing-strategy=time-sharing` of `gpu`",
        ],
    );
    folder
        .run("migrate a.yaml p.yaml --to gke-tf -o two.tf")
        .expect(0, &["warning[left-by-hand]: `volumeSize=900` of `a` is not carried"]);
}

#[test]
fn the_old_clouds_classes_and_annotations_are_pointed_out() {
    for (from, to, [storage, ingress, annotation]) in [
        ("eks", "gke", ["gp3", "alb", "service.beta.kubernetes.io/aws-load-balancer-type"]),
        ("gke", "aks", ["standard-rwo", "gce", "kubernetes.io/ingress.global-static-ip-name"]),
        ("aks", "eks", ["azurefile", "azure-application-gateway", "appgw.ingress.kubernetes.io/a"]),
    ] {
        let values = format!(
            "singleuser: {{storage: {{dynamic: {{storageClass: {storage}}}}}, extraEnv: {{A: {storage}}}}}
hub: {{db: {{pvc: {{storageClassName: nfs}}}}, extraEnv: {{B: {storage}}}}}
ingress: {{ingressClassName: {ingress}, annotations: {{{annotation}: b}}}}"
        );
        let (folder, pools) = cluster_on(from);
        folder.write("v.yaml", values);
        let command = format!("migrate {pools} -f v.yaml --chart jupyterhub -o new.tf --dry-run");
        let run = folder.run(&format!("{command} --to {to}-tf"));
        for word in [storage, ingress, annotation] {
            run.expect(0, &[&format!("warning[left-by-hand]: `{word}` still stands in 1 place")]);
        }
        assert!(!run.mentions("`nfs`"));
        assert!(!folder.run(&format!("{command} --to {from}-tf")).mentions("still stands"));
    }
}

#[test]
fn a_reference_to_an_old_pool_is_written_out_or_pointed_out() {
    let terraform = r#"
resource "google_container_node_pool" "a" {
  name    = "user-pool"
  cluster = "c"
  node_config { machine_type = "n2-highmem-4" }
}
locals {
  pool = google_container_node_pool.a.name
}
resource "kubernetes_pod_v1" "a" {
  metadata { name = "a" }
  spec {
    node_selector = { "cloud.google.com/gke-nodepool" = VALUE }
  }
}
"#;
    let with = |value| Folder::with(&[("old/main.tf", &terraform.replace("VALUE", value))]);
    let folder = with("google_container_node_pool.a.name");
    folder.run("migrate old --to aks-tf -o new.tf --strict").expect(0, &[]);
    let text = folder.read("old/main.tf");
    assert!(
        text.contains("/agentpool\" = \"userpool\" }") && text.contains("\"user-pool\""),
        "{text}"
    );

    with("local.pool")
        .run("migrate old --to eks-tf -o new.tf")
        .expect(0, &["warning[left-by-hand]", "from the Terraform of the old pools"]);
}

#[test]
fn a_profile_still_overrides_the_hubs_capacity_type() {
    let values = "
singleuser:
  nodeSelector: {eks.amazonaws.com/capacityType: ON_DEMAND}
  profileList:
    - slug: steady
    - slug: cheap
      kubespawner_override: {node_selector: {eks.amazonaws.com/capacityType: SPOT}}
    - slug: any
      kubespawner_override: {node_selector: {eks.amazonaws.com/capacityType: null}}
";
    let pools =
        eksctl(&["name: a, instanceType: m5.large", "name: b, instanceType: m5.large, spot: true"]);
    let folder = Folder::with(&[("a.yaml", &pools), ("v.yaml", values)]);
    let run = assert_carried(&folder, ("a.yaml", "-f v.yaml"), "gke-tf", "new.tf");
    let pools = migration(&run, "pods", ["name", "new_pools"]);
    let of = |slug| &pools[&format!("singleuser[{slug}]")];
    assert_eq!(["steady", "cheap", "any"].map(of), ["a", "b", "a,b"]);
    assert_eq!(folder.read("v.yaml").matches("cloud.google.com/gke-provisioning").count(), 3);
}

#[test]
fn a_pod_whose_selector_cannot_be_edited_gets_a_help_line() {
    let folder = two_clusters("singleuser:\n  nodeSelector: {eks.amazonaws.com/nodegroup: core}\n");
    let run = folder.run("migrate --repo . --cluster east --to aks-tf -o new.tf");
    run.expect(1, &["help: it could not be edited; write the new pools' label"]);
}

#[test]
fn an_n1_gets_the_old_pools_gpu_attached() {
    for (old, flags, texts) in [
        ("p3.2xlarge", "", ["n1-highmem-8", "\"nvidia-tesla-v100\""]),
        ("p3.2xlarge", "--machine a=n1-standard-8", ["n1-standard-8", "\"nvidia-tesla-v100\""]),
        ("g4dn.xlarge", "--machine a=n1-custom-4-16384", ["n1-custom", "\"nvidia-tesla-t4\""]),
        ("p2.xlarge", "--machine a=n1-standard-8", ["GPUs is not known", "\"nvidia-tesla-t4\""]),
        ("p3.2xlarge", "--machine a=n2-standard-8", ["its GPUs", "with --machine p3.2xlarge=TYPE"]),
    ] {
        let folder =
            Folder::with(&[("a.yaml", &eksctl(&[&format!("name: a, instanceType: {old}")]))]);
        let run =
            folder.run(format!("migrate a.yaml --to gke-tf -o a.tf --dry-run {flags}").trim());
        assert!(!run.expect(0, &texts).mentions("--match-machines"));
    }
}

#[test]
fn a_workload_of_zero_replicas_is_moved_too() {
    let pools = "version: 1\npools: [{name: user, provider: eks, machineTypes: [m5.large]}]";
    let pod = "kind: Deployment\nmetadata: {name: batch}\nspec:\n  replicas: 0\n  template:\n    spec:\n      nodeSelector: {eks.amazonaws.com/nodegroup: user}\n";
    let folder = Folder::with(&[("p.yaml", pools), ("m.yaml", pod)]);
    folder.run("migrate p.yaml m.yaml --to gke-tf -o new/main.tf").expect(0, &[]);
    assert!(folder.read("m.yaml").contains("{cloud.google.com/gke-nodepool: user}"));
}
