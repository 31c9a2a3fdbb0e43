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

const TYPED: &str = "variable \"effect\" {\n type = string\n default = \"NO_EXECUTE\"\n}\n";
const POD: &str = "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: c}], tolerations: [{key: tier, operator: Exists}]}}";

/// `terraform` stands inside that block, and `rest` after it.
fn unit_with(terraform: &str, rest: &str) -> Folder {
    let module = format!("{TYPED}{}", GROUP.split_once('\n').unwrap().1);
    let unit = format!("terraform {{\n source = \"../module\"\n{terraform}\n}}\n{rest}\n");
    Folder::with(&[("module/main.tf", &module), ("live/terragrunt.hcl", &unit), ("web.yaml", POD)])
}

#[test]
fn a_field_that_no_table_lists_takes_the_all_clear_away() {
    let terraform = r#"HERE
        extra_arguments "a" { HERE
          commands = ["apply"] }
        before_hook "a" { HERE
          commands = ["apply"]
          execute = ["echo"] }
        after_hook "a" { HERE
          commands = ["apply"]
          execute = ["./tell"] }
        error_hook "a" { HERE
          commands = ["apply"] }"#;
    let rest = r#"HERE
        include "root" { HERE
          path = "../root.hcl" }
        generate "a" { HERE
          path = "provider.tf"
          if_exists = "skip"
          contents = "" }
        dependency "a" { HERE
          config_path = "../a" }
        dependencies { HERE
          paths = [] }
        exclude { HERE
          if = false
          actions = ["all"] }
        feature "a" { HERE
          default = 1 }
        remote_state { HERE
          backend = "local" }
        engine { HERE
          source = "a" }
        catalog { HERE
          urls = [] }
        errors { HERE
          retry "a" { HERE
            max_attempts = 1 }
          ignore "a" { HERE
            message = "a" } }"#;
    let all = [terraform, rest, "HERE"].join("|").replace(" }", "\n}");
    let check = |chosen: usize, field: &str| {
        let fill =
            |(place, piece)| format!("{}\n{piece}", if place == chosen { field } else { "" });
        let text: String =
            all.replace("HERE", "\nHERE").split("HERE").enumerate().map(fill).collect();
        let parts: Vec<&str> = text.split('|').collect();
        let folder = unit_with(parts[0], parts[1]);
        folder.write("root.hcl", parts[2]);
        folder.run("check live web.yaml")
    };
    check(0, "").expect(0, &["Every pod has a pool"]);
    for place in 1..=all.matches("HERE").count() {
        for field in ["novel = 1", "novel {}"] {
            let run = check(place, field);
            assert!(!run.expect(0, &["`novel`"]).mentions("Every pod has a pool"), "place {place}");
        }
    }
}

#[test]
fn an_argument_that_may_or_may_not_count_leaves_only_its_variable_unknown() {
    for (block, is_resolved) in [
        ("commands = [\"plan\"]\narguments = [\"-var\", \"effect=NO_SCHEDULE\"]", false),
        ("commands = [\"plan\"]\narguments = [\"-var\", \"other=1\"]", true),
        ("commands = [get_env(\"A\")]\nenv_vars = { TF_VAR_effect = \"NO_SCHEDULE\" }", false),
        ("commands = [\"apply\"]\narguments = [get_env(\"A\")]", false),
        ("commands = [\"apply\"]\narguments = [\"-lock-timeout=${get_env(\"A\")}\"]", true),
        ("commands = [\"apply\"]\narguments = [\"-var=other=${get_env(\"A\")}\"]", true),
        ("commands = [\"apply\"]\nenv_vars = jsondecode(get_env(\"A\"))", false),
        ("commands = [\"apply\"]\noptional_var_files = [get_env(\"A\")]", false),
    ] {
        let folder = unit_with(&format!("extra_arguments \"a\" {{\n{block}\n}}"), "");
        assert_eq!(
            folder.report("pools live").list("pools")[0]["resolved"],
            is_resolved,
            "{block}"
        );
    }
}

#[test]
fn what_may_keep_a_unit_from_running_as_written_withholds_the_all_clear() {
    let hook = |words: &str| {
        format!("before_hook \"a\" {{\ncommands = [\"apply\"]\nexecute = [{words}]\n}}")
    };
    let target =
        "extra_arguments \"a\" {\ncommands = [\"apply\"]\narguments = [\"-target=a.b\"]\n}";
    for (terraform, rest, strict_status) in [
        (hook("\"./prepare\"").as_str(), "", 0),
        (hook("\"cp\", \"a\", \"terraform.tfvars\"").as_str(), "", 1),
        (target, "", 1),
        ("exclude_from_copy = [\"*.tf\"]", "", 1),
        ("", "exclude {\nif = true\nactions = [\"all\"]\n}", 1),
        ("", "exclude {\nif = feature.off.value\nactions = [\"apply\"]\n}", 0),
    ] {
        let run = unit_with(terraform, rest).run("check live web.yaml --strict");
        run.expect(strict_status, &["live/terragrunt.hcl"]);
        assert!(!run.mentions("Every pod has a pool"), "{terraform}{rest}");
    }
}

#[test]
fn a_remote_module_takes_the_units_tfvars_and_arguments_too() {
    let groups = |effect: &str| {
        format!("{{ work = {{ taints = {{ a = {{ key = \"tier\", effect = \"{effect}\" }} }} }} }}")
    };
    let unit = format!(
        "terraform {{ source = \"tfr:///terraform-aws-modules/eks/aws?version=20.0.0\" }}\ninputs = {{ eks_managed_node_groups = jsonencode({}) }}\n",
        groups("NO_EXECUTE")
    );
    let folder = Folder::with(&[("terragrunt.hcl", &unit)]);
    assert_eq!(folder.report("pools .").taints(), ["work: tier:NoExecute"]);
    folder
        .write("terraform.tfvars", format!("eks_managed_node_groups = {}", groups("NO_SCHEDULE")));
    assert_eq!(folder.report("pools .").taints(), ["work: tier:NoSchedule"]);
}

#[test]
fn no_answer_depends_on_git_or_on_how_the_path_is_typed() {
    let unit = "terraform { source = \"${get_repo_root()}/aws//group\" }\ninputs = { effect = \"NO_SCHEDULE\" }\n";
    let folder = Folder::with(&[("aws/group/main.tf", GROUP), ("env/prod/terragrunt.hcl", unit)]);
    let top = folder.path("").canonicalize().unwrap().display().to_string();
    for has_git in [false, true] {
        if has_git {
            folder.write(".git/HEAD", "");
        }
        for start in ["", "./", "env/../", &format!("{top}/")] {
            let taints = folder.report(&format!("pools {start}env/prod")).taints();
            assert_eq!(taints, ["work: tier:NoSchedule"], "{start}");
            folder
                .run(&format!("pools {start}aws/group"))
                .expect(0, &["a Terragrunt file that sets"]);
        }
    }
}

#[test]
fn hcl_in_a_comment_is_not_taken_for_code() {
    let unit =
        "/*\nterraform {\n source = \"../group\"\n}\n*/\ninputs = { effect = \"NO_SCHEDULE\" }\n";
    let module = format!("# templatefile(\"../pools.yaml\", {{}})\n{GROUP}");
    let pools = "version: 1\npools: [{name: more}]\n";
    let folder =
        Folder::with(&[("group/main.tf", &module), ("old.hcl", unit), ("pools.yaml", pools)]);
    let run = folder.report("pools .");
    assert_eq!(run.taints().len(), 2);
    assert!(!run.mentions("a Terragrunt file that sets"));
}
