//! How each format is read, and the faults that are its own.

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::support::{Folder, pools_of, spell, validated, verdicts};

#[track_caller]
fn reads(name: &str, text: &str, taints: &[&str], faults: &[&str]) {
    let run = validated(name, text);
    assert_eq!(
        (run.taints(), run.faults()),
        (
            taints.iter().map(ToString::to_string).collect(),
            faults.iter().map(ToString::to_string).collect()
        )
    );
}

#[test]
fn every_fault_of_a_file_is_reported_and_the_taints_are_still_listed() {
    let node = "kind: Node\nmetadata: {name: a}\nspec:\n  taints:\n  - {key: a b, effect: NoSchedule}\n  - {key: a, value: a/b, efect: NoSchedule}\n";
    reads(
        "n.yaml",
        node,
        &["a: a b:NoSchedule a=a/b:"],
        &["invalid-key@5", "invalid-effect@6", "invalid-value@6", "misplaced-key@6"],
    );
}

#[test]
fn taints_under_the_wrong_key_are_not_taken_for_no_taints() {
    reads(
        "p.yaml",
        "name: a\nconfig: {machineType: e2-small}\ntaints: [{key: a, effect: NO_SCHEDULE}]",
        &["a:"],
        &["misplaced-key@3"],
    );
    reads(
        "p.yaml",
        "nodegroupName: a\ntaint: [{key: a, effect: NO_SCHEDULE}]",
        &["a:"],
        &["misplaced-key@2"],
    );
    let deployment = "kind: Deployment\nmetadata: {name: a}\nspec:\n  tolerations: [{key: a}]\n  template:\n    spec:\n      nodeselector: {a: b}\n";
    reads("d.yaml", deployment, &[], &["misplaced-key@4", "misplaced-key@7"]);
}

#[test]
fn provider_limits_are_errors_only_where_the_provider_states_them() {
    let long = format!("{}.org/a", "a".repeat(60));
    validated(
        "p.yaml",
        &format!("nodegroupName: a\ntaints: [{{key: {long}, effect: NO_SCHEDULE}}]"),
    )
    .expect(1, &["provider-limit"]);
    validated("p.yaml", "nodegroupName: a\nlabels: {a: ''}").expect(1, &["provider-limit"]);
    validated("p.yaml", "name: user-pool\nvmSize: Standard_D2s_v5").expect(1, &["provider-limit"]);
    validated("p.yaml", "name: a\nmode: System\nnodeTaints: ['a=b:NoSchedule']")
        .expect(0, &["provider-limit"]);
    validated("p.yaml", "name: User\nconfig: {machineType: e2-small}")
        .expect(0, &["provider-limit"]);
}

#[test]
fn a_taint_of_the_platform_is_implied_in_an_export_and_asked_for_in_a_config() {
    let spot = "kubernetes.azure.com/scalesetpriority=spot:NoSchedule";
    let fields = json!({"vmSize": "Standard_D2s_v5", "scaleSetPriority": "Spot", "nodeTaints": [spot], "name": "a"});
    let export = pools_of("p.json", &fields.to_string());
    assert_eq!(
        (export.taints(), spell(&export.list("pools")[0]["implied_taints"][0])),
        (vec!["a:".to_owned()], spot.to_owned())
    );
    let config = pools_of("p.json", &json!({"name": "c/a", "properties": fields}).to_string());
    assert_eq!(
        (config.taints(), &config.list("pools")[0]["implied_taints"]),
        (vec![format!("a: {spot}")], &json!([]))
    );
}

fn node(name: &str, zone: &str, taints: serde_json::Value) -> serde_json::Value {
    let labels = json!({"cloud.google.com/gke-nodepool": "user", "kubernetes.io/os": "linux", "zone": zone, "team": "geo"});
    json!({"kind": "Node", "metadata": {"name": name, "labels": labels}, "spec": {"taints": taints}, "status": {"images": "x".repeat(600)}})
}

#[test]
fn nodes_that_share_a_pool_label_and_taints_are_one_pool() {
    let (own, cordon) = (
        json!({"key": "a", "effect": "NoSchedule"}),
        json!({"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}),
    );
    let items = [
        node("n1", "a", json!([own])),
        node("n2", "b", json!([own, cordon])),
        node("n3", "a", json!([])),
    ];
    let run = pools_of("nodes.json", &json!({"kind": "List", "items": items}).to_string());
    assert_eq!(run.taints(), ["user: a:NoSchedule", "n3:"]);
    let pool = &run.list("pools")[0];
    assert_eq!(
        [&pool["provider"], &pool["labels"], &pool["label_choices"]],
        [&json!("gke"), &json!({"team": "geo"}), &json!({"zone": ["a", "b"]})]
    );
}

#[test]
fn a_large_node_list_gives_the_same_pools_and_places_as_the_general_reader() {
    let mut items: Vec<_> = (0..1500)
        .map(|index| node(&format!("n{index}"), "a", json!([{"key": "a", "effect": "NoSchedule"}])))
        .collect();
    // Skipped in a Node, but a label like any other.
    items.iter_mut().for_each(|item| item["metadata"]["labels"]["status"] = json!("ready"));
    items.push(node("bad", "é", json!([{"key": "a", "effect": "NO_SCHEDULE"}])));
    let text = format!("{:#}", json!({"kind": "List", "items": items}));
    assert!(text.len() > 1 << 20);
    // With a comment at its end it is no longer JSON, which keeps it off the fast path and moves no
    // line.
    let (fast, general) =
        (validated("nodes.json", &text), validated("nodes.json", &format!("{text}\n#")));
    assert_eq!(fast.faults().len(), 2);
    assert_eq!(fast.json(), general.json());
}

#[test]
fn arm_templates_take_parameter_defaults_and_leave_the_rest_unknown() {
    let pool = |name, taint| json!({"type": "Microsoft.ContainerService/managedClusters/agentPools", "name": name, "properties": {"nodeTaints": [taint]}});
    let resources = [pool("c/a", "[parameters('t')]"), pool("c/b", "[concat('a', 'b')]")];
    let template = json!({"contentVersion": "1", "parameters": {"t": {"defaultValue": "a=b:NoSchedule"}}, "resources": resources});
    reads("t.json", &template.to_string(), &["a: a=b:NoSchedule", "b: ?=?:?"], &["unresolved@1"]);
}

#[test]
fn kops_groups_inherit_the_clusters_kubelet_taints() {
    let text = "apiVersion: kops.k8s.io/v1alpha3\nkind: Cluster\nmetadata: {name: c}\nspec: {kubelet: {taints: ['all:NoSchedule']}}\n---\n\
                apiVersion: kops.k8s.io/v1alpha3\nkind: InstanceGroup\nmetadata: {name: a}\nspec: {taints: ['a:NoExecute'], kubelet: {taints: ['a:NoExecute']}}";
    reads("k.yaml", text, &["a: a:NoExecute all:NoSchedule"], &[]);
}

#[test]
fn autoscaler_tags_are_held_against_the_taints() {
    let text = "apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\nnodeGroups:\n- name: base\n- name: a\n  minSize: 0\n  taints:\n    \
                a: 'b:NoSchedule'\n    c: NoExecute\n  tags:\n    k8s.io/cluster-autoscaler/node-template/taint/a: 'x:NoSchedule'\n";
    reads(
        "c.yaml",
        text,
        &["base:", "a: a=b:NoSchedule c:NoExecute"],
        &["autoscaler-tag@9", "autoscaler-tag@11"],
    );
    reads(
        "t.json",
        r#"{"k8s.io_cluster-autoscaler_node-template_taint_a.org_b~2c": "v:NoSchedule"}"#,
        &["tags: a.org/b_c=v:NoSchedule"],
        &[],
    );
    reads(
        "t.json",
        r#"{"Tags": [{"ResourceId": "g", "Key": "k8s.io/cluster-autoscaler/node-template/taint/a", "Value": ":NoExecute"}]}"#,
        &["g: a:NoExecute"],
        &[],
    );
}

#[test]
fn karpenter_keeps_its_two_lists_apart() {
    let text = "apiVersion: karpenter.sh/v1\nkind: NodePool\nmetadata: {name: a}\nspec:\n template:\n  spec:\n   taints:\n   \
                - {key: node.cilium.io/agent-not-ready, effect: NoExecute}\n   - {key: a, value: '', effect: NoSchedule}\n   startupTaints:\n   - {key: a, effect: NoSchedule}";
    reads(
        "k.yaml",
        text,
        &["a: node.cilium.io/agent-not-ready:NoExecute a:NoSchedule"],
        &["startup-taint@8", "invalid-value@9", "duplicate-taint@11"],
    );
}

#[test]
fn cloudformation_takes_short_tags_defaults_and_conditions() {
    let text = "Parameters:\n  Team: {Type: String, Default: geo}\n  Other: {Type: String}\nConditions:\n  IsBio: !Equals [!Ref Team, bio]\nResources:\n  \
                Group:\n    Type: AWS::EKS::Nodegroup\n    Properties:\n      NodegroupName: !Sub '${Team}-nodes'\n      Taints:\n      \
                - {Key: team, Value: !Ref Team, Effect: NO_SCHEDULE}\n      - {Key: gpu, Value: true, Effect: NO_SCHEDULE}\n      \
                - !If [IsBio, {Key: bio, Effect: NO_SCHEDULE}, !Ref 'AWS::NoValue']\n      - {Key: other, Value: {Ref: Other}, Effect: NO_EXECUTE}\n";
    reads(
        "s.yaml",
        text,
        &["geo-nodes: team=geo:NoSchedule gpu=true:NoSchedule other=?:NoExecute"],
        &["unresolved@15"],
    );
}

#[test]
fn cluster_api_joins_a_deployment_to_its_bootstrap_config() {
    let deployment = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: MachineDeployment\nmetadata: {name: md}\nspec:\n  replicas: ${COUNT}\n  template:\n    spec:\n      \
                      bootstrap: {configRef: {kind: KubeadmConfigTemplate, name: b}}\n      taints: [{key: native, effect: NoSchedule, propagation: Always}]\n";
    let bootstrap = "apiVersion: bootstrap.cluster.x-k8s.io/v1beta2\nkind: KubeadmConfigTemplate\nmetadata: {name: b}\n\
                     spec: {template: {spec: {joinConfiguration: {nodeRegistration: {taints: [{key: joined, effect: NoExecute}]}}}}}";
    reads(
        "c.yaml",
        &format!("{deployment}---\n{bootstrap}"),
        &["md: native:NoSchedule joined:NoExecute"],
        &[],
    );
    reads("c.yaml", deployment, &["md: native:NoSchedule ?=?:?"], &["unresolved@8"]);
    for (taints, implied) in [("{}", 1), ("{taints: []}", 0)] {
        let run = pools_of(
            "k.yaml",
            &format!(
                "apiVersion: kubeadm.k8s.io/v1beta4\nkind: InitConfiguration\nnodeRegistration: {taints}"
            ),
        );
        assert_eq!(run.list("pools")[0]["implied_taints"].as_array().unwrap().len(), implied);
    }
}

#[test]
fn machineset_and_config_connector_have_their_own_paths() {
    let set = "apiVersion: machine.openshift.io/v1beta1\nkind: MachineSet\nmetadata: {name: a}\nspec:\n  template:\n    metadata: {labels: {machine: x}}\n    \
               spec: {metadata: {labels: {node: x}}, taints: [{key: a, effect: NoSchedule}]}";
    reads("m.yaml", set, &["a: a:NoSchedule"], &[]);
    assert_eq!(pools_of("m.yaml", set).list("pools")[0]["labels"], json!({"node": "x"}));
    let pool = "kind: ContainerNodePool\nmetadata: {name: a}\nspec:\n  resourceID: real\n  nodeConfig:\n    taint: [{key: a, value: '', effect: NO_SCHEDULE}]";
    reads("c.yaml", pool, &["real: a:NoSchedule"], &[]);
    reads("c.yaml", &pool.replace("taint:", "taints:"), &["real:"], &["misplaced-key@6"]);
}

#[test]
fn nebari_warns_of_its_traps_and_reads_the_newer_schema() {
    let azure = "project_name: p\nprovider: azure\nazure:\n  node_groups:\n    general: {}\n    compute: {}\n    user: {taints: ['gpu:NoSchedule']}\n    worker: {}\n";
    let taints = [
        "general:",
        "compute: dedicated=nebari:NoSchedule",
        "user: gpu:NoSchedule",
        "worker: dedicated=nebari:NoSchedule",
    ];
    reads("n.yaml", azure, &taints, &["provider-limit@6", "provider-limit@7"]);
    reads(
        "n.yaml",
        "cluster:\n  aws:\n    node_groups:\n      user: {}\n      a: {taints: [{key: a, effect: NO_SCHEDULE}]}",
        &["user:", "a: a:NoSchedule"],
        &[],
    );
}

#[test]
fn scripts_are_read_with_variables_arrays_loops_and_removals() {
    let script = r#"#!/bin/bash
TEAM="geo"; FLAGS=(--cluster demo --spot
  --node-taints "team=${TEAM}:NoSchedule,id=$(whoami):NoExecute")
gcloud beta container node-pools create "${FLAGS[@]}" "${NAME:-first}" 2>&1 | tee log
echo gcloud container node-pools create printed --node-taints a=b:NoSchedule
for n in a{1..2}; do kubectl taint node/$n x=y:NoSchedule gone:NoExecute; done
kubectl taint nodes a1 gone-
if [ -n "$1" ]; then TEAM=bio; fi
az aks nodepool add -n late --node-taints team=$TEAM:NoSchedule --labels a=b c=d
aws eks create-nodegroup --nodegroup-name g --taints key=a,value=b,effect=NO_SCHEDULE key=c,effect=NO_EXECUTE
aws eks update-nodegroup-config --nodegroup-name g --taints 'addOrUpdateTaints=[{key=a,value=new,effect=NO_SCHEDULE}],removeTaints=[{key=c}]'
"#;
    let taints = [
        "first: team=geo:NoSchedule id=?:NoExecute",
        "a1: x=y:NoSchedule",
        "a2: x=y:NoSchedule gone:NoExecute",
        "late: team=?:NoSchedule",
        "g: a=new:NoSchedule",
    ];
    reads("make.sh", script, &taints, &["unresolved@3", "unresolved@8"]);
}

#[test]
fn what_a_command_would_refuse_or_drop_is_a_fault() {
    for (command, fault) in [
        ("$ gcloud container node-pools create a --node-taints=a:NoSchedule", "invalid-value@1"),
        ("gcloud container node-pools create a --node-taints=a=b:NO_SCHEDULE", "effect-spelling@1"),
        (
            "gcloud container node-pools create a --node-taints=a=b:NoSchedule,a=b:NoExecute",
            "provider-limit@1",
        ),
        ("az aks nodepool add -n a --node-taints a=:NoSchedule", "provider-limit@1"),
        (
            "aws eks create-nodegroup --nodegroup-name a --taints key=a,effect=NO_SCHEDULE,key=b,effect=NO_SCHEDULE",
            "provider-limit@1",
        ),
        (
            "kubelet --register-with-taints=a:NoSchedule --node-labels=node-role.kubernetes.io/a=",
            "provider-limit@1",
        ),
    ] {
        assert_eq!(
            Folder::with(&[]).pipe("validate --json", command).faults(),
            [fault],
            "{command}"
        );
    }
}

#[test]
fn commands_are_found_in_makefiles_manuals_and_user_data() {
    reads(
        "Makefile",
        "T ?= a=b:NoSchedule\npool:\n\t@gcloud container node-pools create p \\\n\t  --node-taints=$(T)\n",
        &["p: a=b:NoSchedule"],
        &[],
    );
    reads(
        "README.md",
        "Don't forget:\n\n```sh\n$ oc adm taint nodes n a=b:NoSchedule\n```\n",
        &["n: a=b:NoSchedule"],
        &[],
    );
    let user_data = "#!/bin/sh\ncat <<EOF >/etc/env\nARGS=--register-with-taints=a=b:NoSchedule,c:NoSchedule-\nEOF\n/etc/eks/bootstrap.sh c --kubelet-extra-args '--register-with-taints=a=b:NoSchedule'";
    reads("user-data", user_data, &["kubelet: a=b:NoSchedule"], &[]);
    reads(
        "k.yaml",
        "kind: KubeletConfiguration\nregisterWithTaints: [{key: a, effect: NoSchedule}]",
        &["kubelet: a:NoSchedule"],
        &[],
    );
}

#[test]
fn a_described_daemonset_that_shows_no_tolerations_is_unknown() {
    let daemon = "Name:           logs\nNode-Selector:  <none>\nDesired Number of Nodes Scheduled: 0\nPod Template:\n  Labels:  app=logs\n  Node-Selectors:  <none>\n";
    let folder = Folder::with(&[
        ("node.txt", "$ kubectl describe node a\nName:    a\nTaints:  a=b:NoSchedule\n"),
        ("old.txt", daemon),
    ]);
    folder.write("new.txt", format!("{daemon}  Tolerations:     op=Exists\n"));
    assert_eq!(folder.report("check node.txt old.txt").landings()["logs"], "unknown");
    assert_eq!(folder.report("check node.txt new.txt").landings()["logs"], "a");
}

#[cfg(feature = "jsonnet")]
#[test]
fn jsonnet_takes_external_variables_and_names_the_path_of_a_fault() {
    let folder = Folder::with(&[
        ("p.jsonnet", "{ version: 1, pools: [{ name: 'a', taints: [std.extVar('t')] }] }"),
        ("bad.jsonnet", "{\n a: }"),
    ]);
    assert_eq!(
        folder.report("pools p.jsonnet --ext-str t=a:NoSchedule").taints(),
        ["a: a:NoSchedule"]
    );
    folder.run("pools p.jsonnet").expect(1, &["--ext-str t=VALUE"]);
    folder
        .run("validate p.jsonnet --ext-str t=a:No")
        .expect(1, &["invalid-effect", "`pools[0].taints[0]`"]);
    assert_eq!(folder.report("pools bad.jsonnet").faults(), ["unreadable@2"]);
}

#[test]
fn dollar_quotes_are_quotes_and_an_escape_in_them_is_unknown() {
    let script = r"kubectl taint node n $'a=b:NoSchedule' c=$'\x64\'':NoExecute";
    assert_eq!(pools_of("taint.sh", script).taints(), ["n: a=b:NoSchedule c=?:NoExecute"]);
}

/// The taints of `batch`, and the rules of the faults.
fn module_group(version: &str, groups: &str, settings: &str) -> (String, Vec<String>) {
    let text = format!(
        "variable \"x\" {{}}\nmodule \"eks\" {{\n source = \"terraform-aws-modules/eks/aws\"\n \
         version = \"{version}\"\n workers_group_defaults = {{ pre_userdata = \"true\" }}\n \
         {groups} = {{ plain = {{}}, batch = {{ {settings} }} }}\n}}\n"
    );
    let run = validated("main.tf", &text);
    let pool = run.list("pools").into_iter().find(|pool| pool["name"] == "batch").unwrap();
    let rules =
        run.faults().iter().map(|fault| fault.split('@').next().unwrap().to_owned()).collect();
    (pool["taints"].as_array().unwrap().iter().map(spell).collect(), rules)
}

#[test]
fn a_kubelet_flag_counts_only_where_the_modules_user_data_has_a_place_for_it() {
    let flag = "\"--register-with-taints=a=b:NoSchedule\"";
    let arguments = format!("kubelet_extra_args = {flag}");
    let variable = format!("bootstrap_env = {{ KUBELET_EXTRA_ARGS = {flag} }}");
    let own = "create_launch_template = true";
    let rows = [
        (format!("{own}, {arguments}"), "a=b:NoSchedule", None),
        (format!("{own}, ami_id = \"ami-1\", {arguments}"), "a=b:NoSchedule", None),
        (arguments.clone(), "", Some("misplaced-key")),
        (format!("{own}, ami_id = \"ami-1\", {variable}"), "", Some("misplaced-key")),
        (format!("{own}, ami_id = var.x, {variable}"), "a=b:NoSchedule", Some("unresolved")),
        (
            format!("create_launch_template = var.x, {arguments}"),
            "a=b:NoSchedule",
            Some("unresolved"),
        ),
    ];
    for (settings, taints, fault) in rows {
        let expected = (taints.to_owned(), Vec::from_iter(fault.map(str::to_owned)));
        assert_eq!(module_group("17.24.0", "node_groups", &settings), expected, "{settings}");
    }
    let by_ami = format!("ami_type = var.x, bootstrap_extra_args = {flag}");
    assert_eq!(module_group("20.0", "self_managed_node_groups", &by_ami).1, ["unresolved"]);
}

#[test]
fn a_name_that_a_command_gives_goes_by_its_variable() {
    let script = "#!/bin/sh\nA=$(kubectl get nodes | head -1)\nkubectl taint node $A a=b:NoSchedule\n\
                  A=\"$(kubectl get nodes | tail -1)\"\nkubectl taint node \"$A\" c=d:NoSchedule\n\
                  kubectl taint node \"$(hostname -f | tr A-Z a-z)\" e=f:NoSchedule\n\
                  for n in $(kubectl get nodes); do kubectl taint node $n i=j:NoSchedule; done\n\
                  POOL=$(cat name | head -1)\naz aks nodepool add -n \"$POOL\" --node-taints g=h:NoSchedule\n";
    assert_eq!(
        pools_of("a.sh", script).taints(),
        [
            "$A: a=b:NoSchedule",
            "$A: c=d:NoSchedule",
            "$(hostname ...): e=f:NoSchedule",
            "$n: i=j:NoSchedule",
            "$POOL: g=h:NoSchedule"
        ]
    );
}

/// In each text, `@` stands for a setting. With the first value the pod has the first verdict.
/// With an unknown there, it has none.
#[test]
fn an_unknown_setting_of_a_pool_is_not_taken_for_an_absent_one() {
    let machines = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: JoinConfiguration\nnodeRegistration:\n  kubeletExtraArgs: ";
    let listed = format!("{machines}[{{name: '@', value: 'a=b:NoSchedule'}}]");
    let whole = format!("{machines}'@'");
    let tainted = "\n---\nversion: 1\npools: [{name: p, taints: ['a=b:NoSchedule']}]";
    let kops = format!(
        "apiVersion: kops.k8s.io/v1alpha2\nkind: InstanceGroup\nmetadata: {{name: g}}\nspec: {{role: '@'}}{tainted}"
    );
    let connector = format!(
        "apiVersion: container.cnrm.cloud.google.com/v1beta1\nkind: ContainerCluster\nspec: {{enableAutopilot: '@'}}{tainted}"
    );
    let aks = "name: c\nsku: {name: '@'}\nagentPoolProfiles: [{name: p, nodeTaints: ['a=b:NoSchedule']}]\nkind: Base";
    let eks = "#!/bin/sh\naws eks create-nodegroup --nodegroup-name g --taints key=a,value=b,effect=NO_SCHEDULE\n\
               aws eks update-nodegroup-config --nodegroup-name g --taints '{\"removeTaints\": [{\"key\": \"a\", \"effect\": \"'@'\"}]}'";
    let kubectl = "#!/bin/sh\nkubectl taint node n a=b:NoSchedule\nkubectl taint node n @-";
    let rows = [
        ("a.yaml", listed.as_str(), "register-with-taints", "stranded"),
        ("a.yaml", &whole, "", "lands"),
        ("a.yaml", &kops, "Bastion", "stranded"),
        ("a.yaml", &connector, "", "stranded"),
        ("a.yaml", aks, "Base", "stranded"),
        ("a.sh", eks, "NO_EXECUTE", "stranded"),
        ("a.sh", kubectl, "a", "lands"),
    ];
    for (name, text, value, verdict) in rows {
        let with = |value: &str| {
            let pod = "{kind: Pod, metadata: {name: p}, spec: {}}";
            let folder = Folder::with(&[(name, &text.replace('@', value)), ("pod.yaml", pod)]);
            verdicts(&folder.report("check .")).concat()
        };
        assert_eq!(
            [with(value), with("${X}")],
            [format!("p {verdict}"), "p unknown".to_owned()],
            "{text}"
        );
    }
}

#[test]
fn an_unknown_is_no_ground_for_a_fault() {
    let capi = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: MachineDeployment\nmetadata: {name: m}\n\
                spec: {template: {spec: {taints: [{key: a, effect: NoSchedule, propagation: '${P}'}]}}}";
    let eksctl = "apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\n\
                  nodeGroups: [{name: g, taints: [{key: a, effect: NoSchedule}]}]\n";
    let profiles = format!("{eksctl}fargateProfiles: '${{P}}'");
    let add_on = format!("{eksctl}addons: [{{name: coredns, configurationValues: '${{V}}'}}]");
    for text in [capi, &profiles, &add_on] {
        let run = Folder::with(&[("a.yaml", text)]).report("validate .");
        assert_eq!((run.list("pools").len(), run.faults()), (1, vec![]), "{text}");
    }
}

#[test]
fn a_node_class_of_an_unknown_kind_may_be_of_any_cloud() {
    let with = |reference: &str| {
        let pool = format!(
            "apiVersion: karpenter.sh/v1\nkind: NodePool\nmetadata: {{name: p}}\n\
             spec: {{template: {{spec: {{nodeClassRef: {{name: c, {reference}}}}}}}}}\n---\n\
             {{kind: Pod, metadata: {{name: p}}, spec: {{nodeSelector: {{kubernetes.azure.com/priority: spot}}}}}}"
        );
        verdicts(&Folder::with(&[("a.yaml", &pool)]).report("check .")).concat()
    };
    assert_eq!(with("kind: EC2NodeClass"), "p stranded");
    assert_eq!(with("kind: '${K}', group: karpenter.azure.com"), "p lands");
    assert_eq!(with("kind: '${K}'"), "p unknown");
}
