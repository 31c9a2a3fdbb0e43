//! What `check --base` says that applying a change will do, and `endless-diff`. The versions are
//! those on both sides of each boundary in the provider's source: see docs/reference/applying.md.

use pretty_assertions::assert_eq;
use serde_json::{Value as Json, json};

use crate::support::{Folder, Run};

const BLOCK: &str = "taint {\nkey = \"team\"\nvalue = \"a\"\neffect = \"NO_SCHEDULE\"\n}\n";
const OBJECT: &str = r#"{ key = "team", value = "a", effect = "NO_SCHEDULE" }"#;
const GKE_MODULE: &str = "terraform-google-modules/kubernetes-engine/google";
const ANYWHERE: &str = "tolerations: [{operator: Exists}]";
const ON_WORK: &str = "nodeSelector: {cloud.google.com/gke-nodepool: work}";
const ALL_CLEAR: &str = "Every pod has a pool";

fn pod(name: &str, spec: &str) -> String {
    format!(
        "---\n{{apiVersion: v1, kind: Pod, metadata: {{name: {name}}}, spec: {{containers: [{{name: c}}], {spec}}}}}\n"
    )
}

fn requires(provider: &str, version: &str) -> String {
    format!(
        "terraform {{\nrequired_providers {{\n{provider} = {{ version = \"{version}\" }}\n}}\n}}\n"
    )
}

fn lock(provider: &str, version: &str) -> String {
    format!(
        "provider \"registry.terraform.io/hashicorp/{provider}\" {{\nversion = \"{version}\"\n}}\n"
    )
}

fn resource(kind: &str, body: &str) -> String {
    format!("resource \"{kind}\" \"work\" {{\nname = \"work\"\n{body}\n}}\n")
}

/// With `§` where its taints go.
fn gke_pool(more: &str) -> String {
    resource("google_container_node_pool", &format!("node_config {{\n§\n}}\n{more}"))
}

fn gke_module(submodule: &str, version: &str) -> String {
    format!(
        "module \"gke\" {{\nsource = \"{GKE_MODULE}{submodule}\"\nversion = \"{version}\"\nnode_pools = [{{ name = \"work\" }}]\nnode_pools_taints = {{ work = [§] }}\n}}\n"
    )
}

/// The file's `§` is `old` at the base, and `new` now.
fn changed(name: &str, text: &str, [old, new]: [&str; 2], pods: &str) -> Folder {
    let folder = Folder::with(&[("pods.yaml", pods), (".base/pods.yaml", pods)]);
    folder.write(&format!(".base/{name}"), text.replace('§', old));
    folder.write(name, text.replace('§', new));
    folder
}

fn pool_change(folder: &Folder) -> Json {
    let run = folder.report("check . pods.yaml --base .base");
    let mut pools = run.list("changes").into_iter().filter(|change| change["type"] == "pool");
    pools.next().unwrap_or_else(|| panic!("{}", run.stdout))
}

fn outcome_in(name: &str, text: &str, change: [&str; 2]) -> Json {
    pool_change(&changed(name, text, change, &pod("any", ANYWHERE)))["applying"]["outcome"].clone()
}

fn outcome(text: &str, change: [&str; 2]) -> Json {
    outcome_in("main.tf", text, change)
}

fn compared(text: &str, change: [&str; 2], pods: &str) -> Run {
    changed("main.tf", text, change, pods).run("check . pods.yaml --base .base")
}

#[test]
fn google_goes_by_its_version_and_by_where_the_pool_is_written() {
    let separate = gke_pool("");
    let cluster = |body| resource("google_container_cluster", body);
    let inline = cluster("node_pool {\nname = \"work\"\nnode_config {\n§\n}\n}");
    let own = cluster("initial_node_count = 1\nnode_config {\n§\n}");
    for (text, version, on_adding, on_removing) in [
        (&separate, "4.85.0", "replaces-pool", "nothing"),
        (&separate, "5.0.0", "replaces-pool", "replaces-pool"),
        (&separate, "5.3.0", "replaces-pool", "replaces-pool"),
        (&separate, "5.4.0", "in-place", "in-place"),
        (&separate, "~> 4.63", "replaces-pool", "nothing"),
        (&separate, "~> 5.3.0", "replaces-pool", "replaces-pool"),
        (&separate, "~> 5.3", "depends", "depends"),
        (&separate, ">= 4.0, <= 5.3.0", "replaces-pool", "depends"),
        (&separate, ">= 5.4, != 6.0.0", "in-place", "in-place"),
        (&inline, "4.85.0", "replaces-cluster", "nothing"),
        (&inline, "5.3.0", "replaces-cluster", "replaces-cluster"),
        (&inline, "5.4.0", "in-place", "in-place"),
        (&own, "5.3.0", "replaces-cluster", "replaces-cluster"),
        (&own, "6.9.0", "nothing", "nothing"),
        (&own, "6.10.0", "in-place", "in-place"),
    ] {
        let text = requires("google", version) + text;
        assert_eq!(outcome(&text, ["", BLOCK]), on_adding, "{text}");
        assert_eq!(outcome(&text, [BLOCK, ""]), on_removing, "{text}");
    }
}

#[test]
fn only_what_is_left_out_plans_nothing() {
    let old = requires("google", "4.46.0") + &gke_pool("");
    assert_eq!(outcome(&old, [BLOCK, "taint = []"]), "replaces-pool");
    let two = BLOCK.to_owned() + &BLOCK.replace("team", "other");
    assert_eq!(outcome(&old, [&two, BLOCK]), "replaces-pool");
    let new = requires("google", "7.0.0") + &resource("google_container_node_pool", "§");
    assert_eq!(outcome(&new, [&format!("node_config {{\n{BLOCK}}}"), ""]), "nothing");
}

#[test]
fn new_machines_may_replace_what_the_taints_would_not() {
    let text = requires("google", "4.46.0") + &gke_pool("");
    let run = compared(&text, [BLOCK, "machine_type = \"n2-standard-8\""], &pod("job", ON_WORK));
    assert!(!run.expect(0, &["its machines change too"]).mentions("not-applied"));
}

#[test]
fn the_lock_file_settles_a_range_for_the_provider_that_the_resource_names() {
    let text = requires("google-beta", ">= 4") + &gke_pool("provider = google-beta.west");
    let folder = changed("main.tf", &text, ["", BLOCK], &pod("any", ANYWHERE));
    let says = "it depends on the version of google-beta, which no lock file gives. With >= 5.4.0, Terraform updates the pool in place. With >= 4.0.0, < 5.4.0, Terraform replaces the pool, so all its pods restart.";
    assert_eq!(pool_change(&folder)["applying"]["message"], says);

    folder.write(".terraform.lock.hcl", lock("google", "6.0.0") + &lock("google-beta", "5.1.0"));
    let wanted = json!({
        "outcome": "replaces-pool",
        "message": "Terraform replaces the pool, so all its pods restart (google-beta 5.1.0)",
        "provider": "google-beta",
        "versions": "5.1.0",
    });
    assert_eq!(pool_change(&folder)["applying"], wanted);
    let markdown = folder.run("check . pods.yaml --base .base --format markdown");
    markdown.expect(0, &["What applying it will do:\n  pool work: Terraform replaces the pool"]);
}

#[test]
fn a_local_module_is_held_to_its_callers_version() {
    let root = requires("google", "~> 4.0") + "module \"pools\" {\nsource = \"./pools\"\n}\n";
    let folder = changed("pools/main.tf", &gke_pool(""), ["", BLOCK], &pod("any", ANYWHERE));
    folder.write("main.tf", &root);
    folder.write(".base/main.tf", &root);
    assert_eq!(pool_change(&folder)["applying"]["outcome"], "replaces-pool");
}

#[test]
fn the_gke_module_demands_its_own_provider() {
    for (submodule, version, on_adding, on_removing) in [
        ("", "28.0.0", "replaces-pool", "nothing"),
        ("", "29.0.0", "depends", "depends"),
        ("", "~> 30.0", "in-place", "in-place"),
        ("", ">= 25", "depends", "depends"),
        ("//modules/private-cluster-update-variant", "12.4.0", "replaces-pool", "nothing"),
        ("//modules/private-cluster-update-variant", "13.0.0", "replaces-pool", "replaces-pool"),
        ("//modules/private-cluster-update-variant", "44.0.0", "replaces-pool", "replaces-pool"),
    ] {
        let text = gke_module(submodule, version);
        assert_eq!(outcome(&text, ["", OBJECT]), on_adding, "{text}");
        assert_eq!(outcome(&text, [OBJECT, ""]), on_removing, "{text}");
    }
    let lookalike = gke_module("", "28.0.0").replace(GKE_MODULE, "example/cluster/google");
    assert_eq!(outcome(&lookalike, ["", OBJECT]), Json::Null);
}

#[test]
fn ignore_changes_counts_if_it_covers_the_taints() {
    for (entries, wanted) in [
        ("all", "nothing"),
        ("[node_config]", "nothing"),
        ("[node_config[0]]", "nothing"),
        ("[node_count, node_config[0].taint]", "nothing"),
        ("[\"node_config.0.taint\"]", "nothing"),
        ("[node_config[0].labels, node_count]", "in-place"),
        ("[node_config[0].taint_config]", "in-place"),
    ] {
        let pool = gke_pool(&format!("lifecycle {{\nignore_changes = {entries}\n}}"));
        assert_eq!(
            outcome(&(requires("google", "7.0.0") + &pool), ["", BLOCK]),
            wanted,
            "{entries}"
        );
    }
    let json = r#"{"resource": {"aws_eks_node_group": {"work": {"node_group_name": "work",
        "taint": [§], "lifecycle": {"ignore_changes": ["taint"]}}}}}"#;
    let taint = r#"{"key": "team", "effect": "NO_SCHEDULE"}"#;
    assert_eq!(outcome_in("main.tf.json", json, ["", taint]), "nothing");
}

#[test]
fn a_taint_that_stays_withholds_the_all_clear_only_from_a_pod_that_depends_on_it() {
    let text = requires("google", "4.46.0") + &gke_pool("");
    let warning = "warning[not-applied]: the nodes of pool `work` keep team=a:NoSchedule";
    let run = compared(&text, [BLOCK, ""], &pod("job", ON_WORK));
    assert!(!run.expect(0, &[warning, "`job`", "taint = []"]).mentions(ALL_CLEAR));
    compared(&text, [BLOCK, ""], &pod("any", ANYWHERE)).expect(0, &[warning, ALL_CLEAR]);

    // `init` would install the newest.
    let run = compared(&gke_pool(""), [BLOCK, ""], &pod("job", ON_WORK));
    assert!(!run.expect(0, &["it depends", ALL_CLEAR]).mentions("not-applied"));
}

#[test]
fn azurerm_goes_by_its_version_and_rotates_the_default_pool() {
    let pool = resource("azurerm_kubernetes_cluster_node_pool", "node_taints = [§]");
    for (version, wanted) in [("3.89.0", "replaces-pool"), ("3.90.0", "in-place")] {
        let text = requires("azurerm", version) + &pool;
        assert_eq!(outcome(&text, ["", "\"a=b:NoSchedule\""]), wanted);
    }
    let cluster =
        resource("azurerm_kubernetes_cluster", "default_node_pool {\nname = \"system\"\n§\n}");
    let flag = "only_critical_addons_enabled = true";
    let with_name = format!("{flag}\ntemporary_name_for_rotation = \"spare\"");
    for (version, new, wanted) in [
        ("3.58.0", &*with_name, "replaces-cluster"),
        ("3.59.0", &with_name, "replaces-pool"),
        ("3.59.0", flag, "fails"),
    ] {
        assert_eq!(outcome(&(requires("azurerm", version) + &cluster), ["", new]), wanted);
    }
    let module = "module \"aks\" {\nsource = \"Azure/aks/azurerm\"\nversion = \"9.1.0\"\nnode_pools = { a = { name = \"work\", node_taints = [§] } }\n}\n";
    assert_eq!(outcome(module, ["", "\"a=b:NoSchedule\""]), "in-place");
}

#[test]
fn eks_updates_its_own_taints_and_not_the_kubelets() {
    let group = "resource \"aws_eks_node_group\" \"work\" {\nnode_group_name = \"work\"\n§\n}\n";
    assert_eq!(outcome(group, ["", BLOCK]), "in-place");
    let with_template = group
        .replace('§', "launch_template {\nid = aws_launch_template.work.id\n}")
        + &resource("aws_launch_template", "user_data = base64encode(\"kubelet §\")");
    let flag = "--register-with-taints=a=b:NoExecute";
    assert_eq!(outcome(&with_template, ["", flag]), "new-nodes");

    let module = |version: &str, groups: &str| {
        format!(
            "module \"eks\" {{\nsource = \"terraform-aws-modules/eks/aws\"\nversion = \"{version}\"\n{groups}\n}}\n"
        )
    };
    let own = "self_managed_node_groups = { work = { bootstrap_extra_args = \"--kubelet-extra-args '§'\" } }";
    assert_eq!(outcome(&module("18.31.2", own), ["", flag]), "new-nodes");
    assert_eq!(outcome(&module("~> 19.0", own), ["", flag]), "replaces-nodes");
    let managed = "eks_managed_node_groups = { work = { taints = [§] } }";
    assert_eq!(outcome(&module("~> 20.0", managed), ["", OBJECT]), "in-place");
}

#[test]
fn other_tools_are_told_of_where_a_source_says_what_they_do() {
    let object = "{key: a, value: b, effect: NoSchedule}";
    let create =
        "gcloud container node-pools create work --cluster=c --node-taints=x=y:NoSchedule§\n";
    let then_update = create.to_owned()
        + "gcloud container node-pools update work --cluster=c --node-labels=a=b\n";
    for (name, text, new, wanted) in [
        (
            "a.yaml",
            "{apiVersion: eksctl.io/v1alpha5, kind: ClusterConfig, metadata: {name: c}, managedNodeGroups: [{name: work, taints: [§]}]}",
            object,
            json!("by-hand"),
        ),
        (
            "a.yaml",
            "{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: work}, spec: {template: {spec: {taints: [§]}}}}",
            object,
            json!("replaces-nodes"),
        ),
        (
            "a.yaml",
            "{apiVersion: kops.k8s.io/v1alpha2, kind: InstanceGroup, metadata: {name: work}, spec: {role: Node, taints: [§]}}",
            "'a=b:NoSchedule'",
            json!("new-nodes"),
        ),
        ("a.sh", create, ",a=b:NoSchedule", json!("by-hand")),
        ("a.sh", &then_update, ",a=b:NoSchedule", Json::Null),
        ("a.yaml", "{version: 1, pools: [{name: work, taints: [§]}]}", object, Json::Null),
    ] {
        assert_eq!(outcome_in(name, text, ["", new]), wanted, "{text}");
    }
}

#[test]
fn a_new_no_execute_taint_evicts_the_pods_as_they_run_at_the_base() {
    let tolerates =
        |more| format!("tolerations: [{{key: team, operator: Exists, effect: NoExecute{more}}}]");
    let pods = pod("plain", "")
        + &pod("patient", &tolerates(", tolerationSeconds: 60"))
        + &pod("lasting", &tolerates(""))
        + &pod("away", "nodeSelector: {cloud.google.com/gke-nodepool: other}");
    let other = gke_pool("").replace("work", "other").replace('§', "");
    let block = BLOCK.replace("NO_SCHEDULE", "NO_EXECUTE");
    let evictions = |version| {
        let text = requires("google", version) + &gke_pool("") + &other;
        let folder = changed("main.tf", &text, ["", &block], &(pods.clone() + &pod("mended", "")));
        folder.write("pods.yaml", pods.clone() + &pod("mended", &tolerates("")));
        (pool_change(&folder)["evicts"].clone(), folder.run("check . pods.yaml --base .base"))
    };

    let (evicts, run) = evictions("7.0.0");
    let brief = |pod: &Json| json!([pod["name"], pod["seconds"], pod["unless_redeployed"]]);
    let found: Json = evicts.as_array().unwrap().iter().map(brief).collect();
    assert_eq!(found, json!([["plain", 0, false], ["patient", 60, false], ["mended", 0, true]]));
    run.expect(
        0,
        &["evicts plain at once\n", "evicts patient after 60 seconds", "mended at once, unless"],
    );
    // No running node gets the taint.
    assert_eq!(evictions("4.85.0").0, Json::Null);
}

fn endless_diffs(text: &str) -> Vec<String> {
    let run = Folder::with(&[("main.tf", text)]).report("validate . --strict");
    let own =
        run.expect(0, &[]).list("findings").into_iter().filter(|it| it["rule"] == "endless-diff");
    own.map(|finding| finding["message"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn gkes_own_taint_makes_every_plan_differ_only_beside_another_and_before_version_5() {
    let arm = format!("machine_type = \"t2a-standard-4\"\n{BLOCK}");
    let gpu = format!("guest_accelerator {{\ntype = \"nvidia-l4\"\ncount = 1\n}}\n{BLOCK}");
    let ignored = "lifecycle {\nignore_changes = [node_config[0].taint]\n}";
    for (provider, version, config, more, wanted) in [
        ("google", "4.85.0", &*arm, "", 1),
        ("google", "5.0.0", &arm, "", 0),
        ("google", ">= 4.0", &arm, "", 0),
        ("google", "4.85.0", &arm, ignored, 0),
        ("google", "4.85.0", "machine_type = \"t2a-standard-4\"", "", 0),
        ("google", "4.85.0", BLOCK, "", 0),
        ("google-beta", "4.48.0", &arm, "", 1),
        ("google-beta", "4.49.0", &arm, "", 0),
        ("google-beta", "4.85.0", &gpu, "", 1),
    ] {
        let pool = gke_pool(&format!("provider = {provider}\n{more}")).replace('§', config);
        let text = requires(provider, version) + &pool;
        assert_eq!(endless_diffs(&text).len(), wanted, "{text}");
    }
}

#[test]
fn a_spot_pool_on_aks_declares_the_taint_and_if_it_has_labels_the_label() {
    let spot = |more: &str| {
        resource("azurerm_kubernetes_cluster_node_pool", &format!("priority = \"Spot\"\n{more}"))
    };
    let key = "kubernetes.azure.com/scalesetpriority";
    let taint = format!("node_taints = [\"{key}=spot:NoSchedule\"]\n");
    let adds = format!("AKS adds the taint {key}=spot:NoSchedule to pool `work`, so");
    assert_eq!(endless_diffs(&spot("")), [format!("{adds} every plan shows a change")]);
    assert_eq!(
        endless_diffs(&(requires("azurerm", "3.89.0") + &spot(""))),
        [format!("{adds} with azurerm 3.89.0 every plan replaces the pool")]
    );
    let labelled = endless_diffs(&spot(&format!("{taint}node_labels = {{ a = \"b\" }}")));
    assert!(labelled[0].starts_with("AKS adds the label"), "{labelled:?}");
    for silent in [
        taint.clone(),
        format!("{taint}node_labels = {{ \"{key}\" = \"spot\" }}"),
        "lifecycle {\nignore_changes = [node_taints]\n}".to_owned(),
    ] {
        assert_eq!(endless_diffs(&spot(&silent)), [""; 0], "{silent}");
    }

    let folder = Folder::with(&[("main.tf", &spot("")), ("pod.yaml", &pod("any", ANYWHERE))]);
    folder.run("check . pod.yaml --strict").expect(0, &["note[endless-diff]", ALL_CLEAR]);
    assert!(!folder.run("pools .").mentions("endless-diff"));
}

#[test]
fn what_is_said_of_applying_holds_no_secret() {
    let variable = "variable \"team\" {\ndefault = \"hunter2\"\nsensitive = true\n}\n";
    let block = BLOCK.replace("\"a\"", "var.team").replace("NO_SCHEDULE", "NO_EXECUTE");
    for (version, change, said) in
        [("7.0.0", ["", &block], "evicts job"), ("4.85.0", [&block, ""], "not-applied")]
    {
        let text = requires("google", version) + variable + &gke_pool("");
        let run = compared(&text, change, &pod("job", ON_WORK));
        // The list of changes before it is a result, and so shows the pool as it is.
        let (_, rest) = run.stdout.split_once("What applying it will do").unwrap();
        assert!(rest.contains(said) && !rest.contains("hunter2"), "{rest}");
    }
}
