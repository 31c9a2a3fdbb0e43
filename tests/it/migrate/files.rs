//! What a run must leave alone, and what a second run does.

use pretty_assertions::assert_eq;

use super::{ON_GKE, cluster_on, pod, squeezed, two_clusters};
use crate::support::Folder;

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
