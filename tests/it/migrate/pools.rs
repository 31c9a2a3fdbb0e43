//! What the new pools get: names, machines, GPUs and sizes.

use pretty_assertions::assert_eq;

use super::{ON_GKE, asking, assert_carried, eksctl, migration, pod, squeezed};
use crate::support::Folder;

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
fn two_machines_that_become_one_are_warned_of_and_leave_a_second_run_nothing() {
    let folder = squeezed();
    let command = "migrate a.yaml small.yaml --to aks-tf -o new.tf --machine r5.*=Standard_E8s_v5";
    folder.run(command).expect(0, &["warning[weakened-pool]", "can now land on"]);
    assert!(!folder.run(command).expect(0, &[]).mentions("edited"));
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
