//! Terragrunt units, and the surroundings of Terraform roots.

use pretty_assertions::assert_eq;

use crate::support::Folder;

const GROUP: &str = "variable \"effect\" { default = \"NO_EXECUTE\" }\nresource \"aws_eks_node_group\" \"a\" {\n cluster_name = \"one\"\n node_group_name = \"work\"\n taint {\n  key = \"tier\"\n  effect = var.effect\n }\n}\n";

#[test]
fn a_unit_runs_nothing_and_its_module_is_no_root() {
    let unit = |inputs: &str| {
        let text =
            format!("terraform {{ source = \"../module\" }}\ninputs = {{ effect = {inputs} }}\n");
        Folder::with(&[("module/main.tf", GROUP), ("live/terragrunt.hcl", &text)])
    };
    assert_eq!(unit("\"NO_SCHEDULE\"").report("pools .").taints(), ["work: tier:NoSchedule"]);
    assert_eq!(
        unit("\"NoSchedule\"").report("validate .").list("findings")[0]["file"],
        "live/terragrunt.hcl"
    );
    for hidden in
        ["run_cmd(\"touch\", \"ran\")", "dependency.a.outputs.effect", "get_env(\"HOME\")"]
    {
        let folder = unit(hidden);
        assert_eq!(folder.report("pools live").list("pools")[0]["resolved"], false, "{hidden}");
        assert!(!folder.path("live/ran").exists());
    }
}

#[test]
fn the_workspace_is_unknown_until_it_is_named() {
    let folder = Folder::with(&[("main.tf", &GROUP.replace("\"tier\"", "terraform.workspace"))]);
    folder.run("pools .").expect(0, &["--workspace NAME"]);
    assert_eq!(folder.report("pools . --workspace prod").taints(), ["work: prod:NoExecute"]);
}

#[test]
fn a_locked_tfvars_file_makes_the_variables_unknown_and_fails_no_search() {
    let folder = Folder::with(&[
        ("tf/main.tf", GROUP),
        ("tf/terraform.tfvars", "\0GITCRYPT\0abc"),
        ("tf/secret.tf", "\0GITCRYPT\0abc"),
    ]);
    assert_eq!(
        folder.report("validate .").expect(0, &["git-crypt unlock"]).list("pools")[0]["resolved"],
        false
    );
    assert_eq!(
        folder.report("pools tf --var effect=NO_SCHEDULE").taints(),
        ["work: tier:NoSchedule"]
    );
}

#[test]
fn a_file_that_units_include_is_no_unit_though_terraform_lies_beside_it() {
    let (declaration, group) = GROUP.split_once('\n').unwrap();
    let shared = "generate \"variables\" {\n path = \"shared.tf\"\n if_exists = \"overwrite\"\n contents = file(\"variables.tf\")\n}\n";
    let unit =
        "include { path = find_in_parent_folders() }\nterraform { source = \"../../module\" }\n";
    let folder = Folder::with(&[
        ("env/terragrunt.hcl", shared),
        ("env/variables.tf", declaration),
        ("env/prod/terragrunt.hcl", unit),
        ("module/main.tf", group),
    ]);
    assert_eq!(folder.report("validate .").expect(0, &[]).taints(), ["work: tier:NoExecute"]);
}
