//! `convert`, `X-to-Y` and `tfvars`.

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::support::{Folder, POOLS};

const GPU_EXPORT: &str = "
name: gpu-pool
status: RUNNING
config:
  machineType: n1-standard-8
  accelerators: [{acceleratorType: nvidia-tesla-t4, acceleratorCount: '1'}]
  taints: [{key: nvidia.com/gpu, value: present, effect: NO_SCHEDULE}, {key: drain, effect: NO_EXECUTE}]
";

#[test]
fn every_shorthand_spells_a_typed_taint_as_its_target_does() {
    let folder = Folder::with(&[]);
    for from in ["gke", "eks", "aks", "kops", "k8s"] {
        for (to, effect) in [
            ("gke", "NO_EXECUTE"),
            ("eks", "NO_EXECUTE"),
            ("aks", "NoExecute"),
            ("kops", "NoExecute"),
            ("k8s", "NoExecute"),
        ] {
            assert_eq!(
                folder.run(&format!("{from}-to-{to} a=b:NO_EXECUTE,c:NoExecute")).stdout,
                format!("a=b:{effect}\nc:{effect}\n")
            );
        }
    }
    folder.run("k8s-to-gke a=b:NoSchedule").expect(0, &["--to gcloud"]);
    folder.run("k8s-to-eks a=b:NoSchedule").expect(0, &["--to aws-cli"]);
}

#[test]
fn a_shorthand_reads_what_another_wrote_and_refuses_another_provider() {
    let folder = Folder::with(&[("pool.yaml", GPU_EXPORT)]);
    let taints = folder.run("gke-to-k8s pool.yaml").stdout;
    assert_eq!(
        folder.pipe("k8s-to-eks --json", &taints).json(),
        json!({"gpu-pool": [{"key": "drain", "effect": "NO_EXECUTE"}]})
    );
    folder.run("eks-to-k8s pool.yaml").expect(2, &["is for gke, not for eks"]);
}

#[test]
fn what_the_platform_adds_is_copied_only_on_request() {
    let folder = Folder::with(&[("pool.yaml", GPU_EXPORT)]);
    let plain = folder.run("gke-to-kops pool.yaml --json");
    assert_eq!(
        plain.expect(0, &["--with-implied"]).json(),
        json!({"gpu-pool": ["drain:NoExecute"]})
    );
    assert_eq!(
        folder.run("gke-to-kops pool.yaml --json --with-implied").json(),
        json!({"gpu-pool": ["drain:NoExecute", "nvidia.com/gpu=present:NoSchedule"]})
    );
}

#[test]
fn a_name_that_the_target_refuses_fails_with_the_rename_to_use() {
    let folder = Folder::with(&[("pool.yaml", GPU_EXPORT)]);
    assert_eq!(
        folder
            .run("convert pool.yaml --to aks")
            .expect(1, &["lossy-conversion", "--rename gpu-pool=gpupool"])
            .stdout,
        ""
    );
    let renamed = folder.run("convert pool.yaml --to aks --rename gpu-pool=gpupool --json");
    let pool = renamed.expect(0, &["left-out", "n1-standard-8", "loses its GPUs"]).json();
    assert_eq!(
        pool,
        json!({"name": "gpupool", "properties": {"mode": "User", "nodeTaints": ["drain=:NoExecute"]}})
    );
    folder.run("convert pool.yaml --to aks --rename gpu=x").expect(2, &["no such pool"]);
}

#[test]
fn allow_lossy_leaves_out_only_what_the_target_refuses() {
    let folder = Folder::with(&[]);
    folder.run("convert --to az a:NoSchedule b=c:NoSchedule").expect(1, &["lossy-conversion"]);
    assert_eq!(
        folder
            .run("convert --to az a:NoSchedule b=c:NoSchedule --allow-lossy")
            .expect(0, &["warning"])
            .stdout,
        "--node-taints b=c:NoSchedule\n"
    );
}

#[test]
fn a_wrong_spelling_stops_validate_and_only_warns_a_reader() {
    let folder =
        Folder::with(&[("pool.yaml", "nodegroupName: a\ntaints: [{key: a, effect: NoSchedule}]")]);
    folder.run("validate pool.yaml").expect(1, &["error[effect-spelling]", "write `NO_SCHEDULE`"]);
    folder
        .run("eks-to-k8s pool.yaml")
        .expect(0, &["warning[effect-spelling]", "effect: NoSchedule"]);
    assert_eq!(folder.run("eks-to-k8s pool.yaml --strict").expect(1, &[]).stdout, "");
}

#[test]
fn an_unknown_taint_is_never_written_as_none() {
    let module = "variable \"t\" {}\nresource \"azurerm_kubernetes_cluster_node_pool\" \"a\" {\n name = \"a\"\n node_taints = var.t\n}\n";
    assert_eq!(
        Folder::with(&[("main.tf", module)])
            .run("aks-to-k8s main.tf")
            .expect(1, &["error[unresolved]"])
            .stdout,
        ""
    );
}

#[test]
fn an_ambiguous_input_names_the_candidates() {
    let folder = Folder::with(&[("pool.yaml", "name: a\ntaints: [{key: a, effect: NO_SCHEDULE}]")]);
    folder.run("pools pool.yaml").expect(2, &["`gke` and `eks`", "--from"]);
    assert_eq!(folder.report("pools pool.yaml --from eks").taints(), ["a: a:NoSchedule"]);
}

#[test]
fn a_later_version_of_our_own_file_is_refused() {
    Folder::with(&[("p.yaml", "version: 2\npools: [{name: a}]")])
        .run("pools p.yaml")
        .expect(2, &["version 2", "upgrade taintconv"]);
}

#[test]
fn names_stay_text_in_shell_commands() {
    let folder = Folder::with(&[(
        "p.yaml",
        "version: 1\npools: [{name: \"a'; rm $x\", taints: ['k:NoSchedule']}]",
    )]);
    assert_eq!(
        folder.run("convert p.yaml --to kubectl").stdout,
        "kubectl taint nodes --overwrite 'a'\\''; rm $x' k:NoSchedule\n"
    );
}

#[test]
fn tfvars_read_back_whole_alone_and_through_our_modules() {
    let folder = Folder::with(&[("pools.yaml", POOLS)]);
    let mut original = folder.report("pools pools.yaml").taints();
    original.sort();
    for provider in ["gke", "eks", "aks"] {
        for file in ["a.tfvars", "a.tfvars.json"] {
            folder
                .run(&format!("tfvars pools.yaml --provider {provider} -o {file}"))
                .expect(0, &[]);
            let module = crate::support::repository().join("providers").join(provider);
            let through_module = crate::support::run_in(
                &folder.path(""),
                &["pools", module.to_str().unwrap(), "--var-file", file, "--json"],
                b"",
                &[],
            );
            assert_eq!(
                (through_module.taints(), through_module.faults()),
                (original.clone(), vec![])
            );
            assert_eq!(folder.report(&format!("pools {file}")).taints(), original);
        }
    }
}

#[test]
fn tfvars_has_other_shapes() {
    let folder = Folder::with(&[("pools.yaml", POOLS)]);
    let only =
        folder.run("tfvars pools.yaml --provider gke --variable taints --pool user --json").json();
    assert_eq!(
        only,
        json!({"taints": {"user": [{"key": "course", "value": "stats", "effect": "NO_SCHEDULE"}]}})
    );
    let nebari =
        folder.run("tfvars pools.yaml --provider aks --module nebari --pool dask --json").json();
    let group = json!({"instance": "Standard_D4_v3", "min_nodes": 0, "max_nodes": 1, "node_taints": ["k8s.dask.org/dedicated=worker:NoSchedule"]});
    assert_eq!(nebari, json!({"node_groups": {"dask": group}}));
    folder
        .run("tfvars pools.yaml --provider eks --module community")
        .expect(0, &["eks_managed_node_groups"]);
    folder.run("tfvars pools.yaml --provider aks --module community").expect(2, &["gke and eks"]);
}

#[test]
fn tfvars_check_tells_a_stale_file_and_writes_nothing() {
    let folder = Folder::with(&[("pools.yaml", POOLS)]);
    let check = || folder.run("tfvars pools.yaml --provider eks -o a.tfvars --check");
    check().expect(1, &["stale-file", "does not exist"]);
    folder.run("tfvars pools.yaml --provider eks -o a.tfvars");
    let written = folder.read("a.tfvars");
    check().expect(0, &[]);
    folder.write("pools.yaml", POOLS.replace("infra", "platform"));
    check().expect(1, &["stale-file", "infra"]);
    assert_eq!(folder.read("a.tfvars"), written);
}

#[test]
fn a_rename_may_name_its_pool_by_a_pattern() {
    let folder =
        Folder::with(&[("pools.yaml", "version: 1\npools: [{name: user-2026}, {name: core}]")]);
    folder
        .run("convert pools.yaml --to canonical --rename user-*=user")
        .expect(0, &["name: user\n", "name: core\n"]);
    folder
        .run("convert pools.yaml --to canonical --rename *=user")
        .expect(1, &["two pools would have the name"]);
}

#[test]
fn a_label_that_names_what_the_pool_has_left_is_pointed_out_and_kept() {
    let with_label = |label: &str| {
        let pool = format!(
            "apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\nmetadata: {{name: a}}\n\
             managedNodeGroups: [{{name: user, instanceType: r5.xlarge, labels: {{{label}}}}}]\n"
        );
        Folder::with(&[("a.yaml", &pool)])
    };
    for (label, command, is_stale) in [
        ("node.kubernetes.io/instance-type: r5.xlarge", "convert --to aks-tf", true),
        ("node.kubernetes.io/instance-type: r5.xlarge", "tfvars --provider gke", true),
        ("node.kubernetes.io/instance-type: r5.xlarge", "convert --to eks-tf", false),
        ("node.kubernetes.io/instance-type: r5.xlarge", "convert --to asg-tags", false),
        ("node.kubernetes.io/instance-type: r5.xlarge", "eks-to-gke", false),
        ("size: r5.xlarge", "convert --to eks-tf --machine r5.*=r6i.xlarge", true),
        ("size: r5.xlarge", "convert --to asg-tags --machine r5.*=r6i.xlarge", true),
        ("size: nb-r5-xlarge", "convert --to gke-tf --match-machines", true),
        ("size: xlarge", "convert --to gke-tf --match-machines", false),
        ("k8s.amazonaws.com/accelerator: t4", "convert --to gke-tf", true),
        ("k8s.amazonaws.com/accelerator: t4", "tfvars --provider eks", false),
        ("topology.kubernetes.io/zone: us-east-1a", "convert --to aks-tf", true),
    ] {
        let run = with_label(label).run(&format!("{command} a.yaml"));
        assert_eq!(
            run.expect(0, &[]).mentions("warning[stale-label]"),
            is_stale,
            "{label} {command}"
        );
        assert!(!is_stale || run.stdout.contains(label.split(": ").last().unwrap()), "{run:?}");
    }
    let on_gke = "name: a\nconfig: {machineType: n2-standard-4, labels: {size: n2-standard-4}}\n";
    Folder::with(&[]).pipe("convert --from gke --to asg-tags", on_gke).expect(0, &["stale-label"]);
}

#[test]
fn a_match_with_another_model_of_gpu_says_so() {
    let pools = "
gcloud container node-pools create a --cluster c --machine-type n1-standard-8 --accelerator type=nvidia-tesla-t4
gcloud container node-pools create b --cluster c --machine-type g2-standard-8
";
    let run = Folder::with(&[("p.sh", pools)]).run("convert p.sh --to eks-tf --match-machines");
    run.expect(
        0,
        &["note[assumed]: pool `a`: its GPUs change from `nvidia-tesla-t4` to `nvidia-l4`"],
    );
    assert!(!run.mentions("`b`: its GPUs change"));
}
