//! `migrate`. What it says of the pods is held to a `check` of the files that it leaves.

mod files;
mod pods;
mod pools;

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
