//! The pre-commit hook that validates the changed files, run as .pre-commit-hooks.yaml has it.

use crate::support::{Folder, Run, repository};

const ROOT: &str = r#"
variable "taints" {}
resource "azurerm_kubernetes_cluster_node_pool" "a" {
  name        = local.name
  node_taints = var.taints
}
"#;
const PLAN: &str = "version: 1\nclusters:\n- {name: prod, pools: [tf], varFiles: [prod.tfvars]}\n";
const BAD_POOL: &str = "nodegroupName: a\ntaints: [{key: a b, effect: NO_SCHEDULE}]\n";

/// A Terraform root that needs the variables which its plan gives. `below` ends in a slash.
fn planned_root(below: &str) -> Folder {
    let folder = Folder::with(&[]);
    for (name, text) in [
        ("taintconv.yaml", PLAN),
        ("prod.tfvars", "taints = [\"a=b:NoSchedule\"]\n"),
        ("tf/pools.tf", ROOT),
        ("tf/locals.tf", "locals {\n  name = \"user\"\n}\n"),
        ("tf/dns.tf", "resource \"azurerm_dns_zone\" \"a\" {}\n"),
    ] {
        folder.write(&format!("{below}{name}"), text);
    }
    folder
}

fn hook(folder: &Folder, files: &str) -> Run {
    let hooks = std::fs::read_to_string(repository().join(".pre-commit-hooks.yaml")).unwrap();
    let entry = hooks.lines().find_map(|line| line.strip_prefix("  entry: taintconv ")).unwrap();
    folder.run(&format!("{entry} {files}"))
}

#[test]
fn a_root_gets_its_variables_from_the_nearest_plan() {
    for below in ["", "infra/"] {
        let folder = planned_root(below);
        folder.run(&format!("validate --strict {below}tf/dns.tf")).expect(1, &["has no value"]);
        for file in ["tf/dns.tf", "tf/pools.tf", "prod.tfvars", "taintconv.yaml"] {
            hook(&folder, &format!("{below}{file}")).expect(0, &["1 pool, 1 taint"]);
        }
    }
}

#[test]
fn a_fault_stops_only_the_commits_that_touch_it() {
    let folder = planned_root("");
    folder.write("prod.tfvars", "taints = [\"a b:NoSchedule\"]\n");
    hook(&folder, "prod.tfvars").expect(1, &["invalid-key", "--> prod.tfvars:1"]);
    hook(&folder, "tf/dns.tf").expect(0, &["left out 1 finding in other files"]);
    hook(&folder, "tf/dns.tf prod.tfvars").expect(1, &["1 error"]);
}

#[test]
fn what_a_changed_file_takes_from_another_counts() {
    let folder = planned_root("");
    folder.write("prod.tfvars", "");
    hook(&folder, "prod.tfvars").expect(1, &["`var.taints` has no value"]);

    folder.write("tf/terraform.tfvars", "");
    hook(&folder, "tf/terraform.tfvars").expect(1, &["`var.taints` has no value"]);

    let folder = planned_root("");
    folder.write("tf/locals.tf", "");
    hook(&folder, "tf/locals.tf").expect(1, &["--> tf/pools.tf"]);

    let folder = planned_root("");
    folder.write("taintconv.yaml", PLAN.replace("prod.tfvars", "gone.tfvars"));
    hook(&folder, "taintconv.yaml").expect(2, &["gone.tfvars"]);
}

#[test]
fn a_file_of_no_cluster_is_read_by_itself_unless_the_plan_excuses_it() {
    let folder = planned_root("");
    folder.write("old/pool.yaml", BAD_POOL);
    folder.write("notes.yaml", "a: b\n");
    hook(&folder, "notes.yaml").expect(0, &["1 skipped"]);
    hook(&folder, "old/pool.yaml tf/dns.tf").expect(1, &["invalid-key"]);
    for excuse in [
        "leaveOut: [{paths: [old], reason: retired}]",
        "ignore: [{rule: invalid-key, reason: legacy}]",
    ] {
        folder.write("taintconv.yaml", format!("{PLAN}{excuse}\n"));
        hook(&folder, "old/pool.yaml").expect(0, &[]);
    }
}

#[test]
fn with_no_plan_an_unrelated_file_of_a_root_passes_too() {
    let folder = planned_root("");
    std::fs::remove_file(folder.path("taintconv.yaml")).unwrap();
    hook(&folder, "tf/dns.tf").expect(0, &[]);
    hook(&folder, "tf/pools.tf").expect(1, &["`var.taints` has no value"]);
    hook(&folder, "--var-file prod.tfvars tf/pools.tf").expect(0, &["1 taint"]);
}

#[test]
fn a_file_that_does_not_parse_fails() {
    let folder = planned_root("");
    folder.write("tf/dns.tf", "resource {{{");
    assert_ne!(hook(&folder, "tf/dns.tf").status, 0);
}
