//! The edits to the pools' own files: code, tags, scripts and user data.

use pretty_assertions::assert_eq;

use super::{ADD, TAINT, gke_pools, workload};
use crate::support::Folder;

#[test]
fn a_module_that_another_cluster_shares_is_not_edited_for_one() {
    let plan =
        "version: 1\nclusters:\n  - {name: prod, pools: [tf]}\n  - {name: lab, pools: [tf]}\n";
    let folder = Folder::with(&[("taintconv.yaml", plan), ("tf/main.tf", &gke_pools(""))]);
    folder.run(ADD).expect(2, &["several clusters", "--cluster"]);
    folder.run(&format!("{ADD} --cluster prod")).expect(1, &["pool `user` of `lab` too"]);
    assert_eq!(folder.read("tf/main.tf"), gke_pools(""));
    folder.run(&format!("{ADD} --cluster *")).expect(0, &[]);
    assert_eq!(folder.read("tf/main.tf").matches("taint {").count(), 1);
}

#[test]
fn a_group_that_scales_from_zero_gets_its_tag_and_keeps_it_in_step() {
    let config = "apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig
metadata: {name: hub}
managedNodeGroups:
  - {name: core, minSize: 0}
nodeGroups:
  - name: user
    minSize: 0
    maxSize: 2
    taints:
      old: \"yes:NoSchedule\" # the map form
    tags:
      k8s.io/cluster-autoscaler/node-template/taint/old: \"yes:NoSchedule\"
  - {name: user-big, minSize: 0, maxSize: 2}
";
    let folder = Folder::with(&[("c.yaml", config)]);
    let tags = || folder.read("c.yaml").matches("node-template/taint/").count();
    folder.run(&format!("{ADD}* c.yaml")).expect(0, &[]);
    assert_eq!(tags(), 3);
    folder.run("taint rename team crew=bio c.yaml").expect(0, &[]);
    assert_eq!(folder.read("c.yaml").matches("taint/crew: \"bio:NoSchedule\"").count(), 2);
    folder.run("validate c.yaml --strict").expect(0, &[]);
    folder.run("taint remove crew c.yaml").expect(0, &[]);
    assert_eq!(tags(), 1);
    folder.run("taint add a:PreferNoSchedule --onto core c.yaml").expect(0, &[]);
    assert_eq!(tags(), 1, "EKS tells the autoscaler of a managed group's taints");
}

#[test]
fn flags_are_edited_in_their_own_layout() {
    let create = "gcloud container node-pools create";
    let script = format!(
        "{create} core --cluster hub\n{create} user \\\n    --cluster=hub \\\n    --num-nodes=1 # small\necho done\n"
    );
    let folder = Folder::with(&[("up.sh", &script)]);
    folder.run(&format!("{ADD} up.sh")).expect(0, &[]);
    let with_it = script.replace("=1 #", "=1 \\\n    --node-taints=team=geo:NoSchedule #");
    assert_eq!(folder.read("up.sh"), with_it);
    folder.run("taint remove team up.sh").expect(0, &[]);
    assert_eq!(folder.read("up.sh"), script);
}

#[test]
fn a_taint_that_the_platform_gives_stays() {
    let pool = "resource \"azurerm_kubernetes_cluster_node_pool\" \"a\" {\n  name = \"a\"\n  priority = \"Spot\"\n}\n";
    let pod = workload("Pod", "p", "").replace(
        "  template:\n    spec:\n      containers: []",
        "  tolerations: [{key: kubernetes.azure.com/scalesetpriority, operator: Exists}]",
    );
    let folder = Folder::with(&[("main.tf", pool), ("m.yaml", &pod)]);
    let key = "kubernetes.azure.com/scalesetpriority";
    folder.run(&format!("taint remove {key} . m.yaml")).expect(0, &["by itself, so it stays"]);
    folder.run(&format!("taint rename {key} spot . m.yaml")).expect(1, &["by itself, so it stays"]);
    assert_eq!(folder.read("m.yaml"), pod);
}

#[test]
fn a_taint_that_a_launch_template_repeats_is_changed_in_both() {
    let text = "resource \"aws_launch_template\" \"user\" {
  user_data = base64encode(\"/etc/eks/bootstrap.sh hub --kubelet-extra-args '--node-labels=a=b --register-with-taints=team=geo:NoSchedule'\")
}

resource \"aws_eks_node_group\" \"user\" {
  node_group_name = \"user\"
  launch_template {
    id = aws_launch_template.user.id
  }
".to_owned() + TAINT + "}\n";
    let folder = Folder::with(&[("main.tf", &text)]);
    folder.run("taint rename team crew .").expect(0, &[]);
    assert_eq!(folder.read("main.tf"), text.replace("team", "crew"));
    folder.run("taint remove crew .").expect(0, &[]);
    assert!(
        folder.read("main.tf").contains("'--node-labels=a=b'")
            && !folder.read("main.tf").contains("crew")
    );
}

#[test]
fn a_variable_that_other_things_use_too_is_not_renamed() {
    let pools = gke_pools(&TAINT.replace("\"geo\"", "var.group"));
    let variable = "variable \"group\" {\n  default = \"geo\"\n}\n";
    let bucket =
        "resource \"google_storage_bucket\" \"data\" {\n  name = \"${var.group}-data\"\n}\n";
    for (rest, wanted) in [
        (bucket, format!("{}{variable}{bucket}", pools.replace("var.group", "\"bio\""))),
        ("", format!("{pools}{}", variable.replace("geo", "bio"))),
    ] {
        let folder = Folder::with(&[("main.tf", &format!("{pools}{variable}{rest}"))]);
        assert_eq!(folder.report("taint rename team=geo team=bio .").faults(), [""; 0]);
        assert_eq!(folder.read("main.tf"), wanted);
    }
}

#[test]
fn a_list_under_an_anchor_is_edited_if_all_its_users_are_meant() {
    let pools = "version: 1\npools:\n  - {name: core}\n  - {name: user-a, taints: &same [\"old:NoSchedule\"]}\n  - {name: user-b, taints: *same}\n";
    let values = "hub:\n  tolerations: &same [{key: old, operator: Exists}]\nproxy:\n  chp: {tolerations: *same}\n";
    let folder = Folder::with(&[("p.yaml", pools), ("v.yaml", values)]);
    folder.run("taint rename old new p.yaml -f v.yaml --chart jupyterhub").expect(0, &[]);
    assert_eq!(folder.read("v.yaml"), values.replace("key: old", "key: new"));
    folder.run(&format!("{ADD}-* p.yaml")).expect(0, &[]);
    assert_eq!(
        folder.read("p.yaml"),
        pools.replace("\"old:NoSchedule\"", "\"new:NoSchedule\", \"team=geo:NoSchedule\"")
    );
}

#[test]
fn groups_that_merge_one_anchor_get_one_taint_and_one_tag() {
    let config = "apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\nnodeGroups:\n  - {name: core}\n  - &user\n    name: user-a\n    minSize: 0\n    taints: {old: \"yes:NoSchedule\"}\n    tags: {owner: us}\n  - <<: *user\n    name: user-b\n";
    let folder = Folder::with(&[("c.yaml", config)]);
    folder.run(&format!("{ADD}-a c.yaml")).expect(1, &["for pool `user-b` too"]);
    folder.run(&format!("{ADD}-* c.yaml")).expect(0, &[]);
    assert_eq!(folder.read("c.yaml").matches("team: \"geo:NoSchedule\"").count(), 2);
}

#[test]
fn an_edit_to_code_that_other_variables_may_use_is_pointed_out() {
    let folder = Folder::with(&[("tf/main.tf", &gke_pools("")), ("prod.tfvars", "")]);
    folder
        .run(&format!("{ADD} tf --var-file prod.tfvars"))
        .expect(0, &["whichever file of variables"]);
}

#[test]
fn a_script_is_left_valid_or_left_alone() {
    let (label, taint) =
        ("kubectl label nodes n1 pool=user\n", "kubectl taint nodes n1 team=geo:NoSchedule");
    for script in [
        format!("{label}if true; then\n  {taint}\nfi\n"),
        format!("{label}kubectl get node n1 &&\n{taint}\necho done\n"),
        format!("{label}{taint} || exit 1\n"),
    ] {
        let folder = Folder::with(&[("up.sh", &script)]);
        folder.run("taint remove team up.sh").expect(1, &["the whole command must go"]);
        assert_eq!(folder.read("up.sh"), script);
    }
}

#[test]
fn one_line_that_ends_in_crlf_does_not_change_how_the_others_are_edited() {
    let script = "kubectl label nodes n1 pool=user\necho done\n# pasted\r\n";
    let with_taint = script.replace("echo", "kubectl taint nodes n1 team=geo:NoSchedule\necho");
    let folder = Folder::with(&[("up.sh", &with_taint)]);
    folder.run("taint remove team up.sh").expect(0, &[]);
    assert_eq!(folder.read("up.sh"), script);

    folder.run("taint add CriticalAddonsOnly=true:NoSchedule --onto * up.sh").expect(0, &[]);
    let edited = folder.read("up.sh");
    assert!(edited.contains(" CriticalAddonsOnly=true:NoSchedule\n"), "{edited:?}");
}

#[test]
fn user_data_is_edited_in_its_own_language() {
    let module = |settings: &str| {
        format!(
            "module \"eks\" {{\n  source = \"terraform-aws-modules/eks/aws\"\n  version = \"~> 20.0\"\n  eks_managed_node_groups = {{ core = {{}} }}\n  self_managed_node_groups = {{\n    user = {{\n{settings}\n    }}\n  }}\n}}\n"
        )
    };
    let nodeadm = "ami_type = \"AL2023_x86_64_STANDARD\"\ncloudinit_pre_nodeadm = [{\ncontent_type = \"application/node.eks.aws\"\ncontent = <<EOT\nkind: NodeConfig\nspec:\n  kubelet:\n    flags:\n      - --node-labels=pool=user\n@EOT\n}]";
    // Each with the taint `old`, and with nothing in its place.
    for (settings, with_it, without) in [
        (
            "ami_type = \"BOTTLEROCKET_x86_64\"\nbootstrap_extra_args = <<EOT\n[settings.kubernetes.node-taints]\n@EOT",
            "\"old\" = \"yes:NoSchedule\"\n",
            "",
        ),
        (
            "bootstrap_extra_args = \"@--use-max-pods false\"",
            "--kubelet-extra-args --register-with-taints=old=yes:NoSchedule ",
            "",
        ),
        (nodeadm, "      - --register-with-taints=old=yes:NoSchedule\n", ""),
        (
            nodeadm,
            "    config:\n      registerWithTaints:\n        - {key: old, value: \"yes\", effect: NoSchedule}\n",
            "    config:\n      registerWithTaints: []\n",
        ),
    ] {
        let folder = Folder::with(&[("main.tf", &module(&settings.replace('@', with_it)))]);
        folder.run("taint rename old new .").expect(0, &[]);
        folder.run(&format!("{ADD} .")).expect(0, &[]);
        assert_eq!(
            folder.report("pools .").taints()[1],
            "user: new=yes:NoSchedule team=geo:NoSchedule"
        );
        folder.run("taint remove team .").expect(0, &[]);
        folder.run("taint remove new .").expect(0, &[]);
        assert_eq!(folder.read("main.tf"), module(&settings.replace('@', without)));
    }
}

#[test]
fn tags_of_their_own_follow_the_taint() {
    const TAG: &str = "k8s.io/cluster-autoscaler/node-template/taint/team";
    let group = format!(
        "resource \"aws_eks_node_group\" \"user\" {{\n  node_group_name = \"user\"\n{TAINT}}}\n"
    );
    let terraform = format!(
        "{group}\nresource \"aws_autoscaling_group_tag\" \"user\" {{\n  tag {{\n    key = \"{TAG}\"\n    value = \"geo:NoSchedule\"\n  }}\n}}\n"
    );
    let kops = format!(
        "apiVersion: kops.k8s.io/v1alpha2\nkind: InstanceGroup\nmetadata: {{name: user}}\nspec:\n  taints: [\"team=geo:NoSchedule\"]\n  cloudLabels:\n    {TAG}: geo:NoSchedule\n"
    );
    for (name, text) in [("main.tf", terraform), ("ig.yaml", kops)] {
        let folder = Folder::with(&[(name, &text)]);
        folder.run(&format!("taint rename team crew=bio {name}")).expect(0, &[]);
        assert_eq!(folder.read(name), text.replace("team", "crew").replace("geo", "bio"));
        folder.run(&format!("taint remove crew {name}")).expect(0, &[]);
        assert!(!folder.read(name).contains("crew") && !folder.read(name).contains("group_tag"));
    }
}
