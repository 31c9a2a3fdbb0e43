//! `taint add`, `rename` and `remove`: who gets a toleration, and what is refused.

use pretty_assertions::assert_eq;

use crate::support::Folder;

const POOLS: &str = "version: 1
pools:
  - name: core
    labels: {hub.jupyter.org/node-purpose: core}
  - name: user
    labels: {hub.jupyter.org/node-purpose: user, pool: user}
";
const ADD: &str = "taint add team=geo:NoSchedule --onto user";

fn workload(kind: &str, name: &str, spec: &str) -> String {
    format!(
        "---\nkind: {kind}\nmetadata: {{name: {name}}}\nspec:\n  template:\n    spec:\n      containers: []\n{spec}"
    )
}

fn gke_pools(user: &str) -> String {
    let pool = |name: &str, rest: &str| {
        format!(
            "resource \"google_container_node_pool\" \"{name}\" {{\n  name = \"{name}\"\n  node_config {{\n    labels = {{ pool = \"{name}\" }}\n{rest}  }}\n}}\n"
        )
    };
    pool("core", "") + &pool("user", user)
}

#[test]
fn daemon_sets_and_the_pods_that_are_meant_for_the_pool_get_the_toleration() {
    let pods = [
        workload("DaemonSet", "logs", ""),
        workload(
            "DaemonSet",
            "core-only",
            "      nodeSelector: {hub.jupyter.org/node-purpose: core}\n",
        ),
        workload("Deployment", "pinned", "      nodeSelector: {pool: user}\n"),
        workload("Deployment", "anywhere", "      nodeSelector: {kubernetes.io/os: linux}\n"),
    ];
    let folder =
        Folder::with(&[("p.yaml", POOLS), ("m.yaml", &pods.concat()), ("v.yaml", "hub: {}\n")]);
    let inputs = "p.yaml m.yaml -f v.yaml --chart jupyterhub";
    let run = folder.run(&format!("{ADD} {inputs}"));
    run.expect(0, &["gained the taint team=geo", "keeps `anywhere` off `user`", "keeps `hub`"]);
    let landings = folder.report(&format!("check {inputs}")).landings();
    for (pod, pools) in [
        ("logs", "core,user"),
        ("core-only", "core"),
        ("pinned", "user"),
        ("anywhere", "core"),
        ("hub", "core"),
        ("singleuser", "core,user"),
        ("continuous-image-puller", "core,user"),
    ] {
        assert_eq!(landings[pod], pools, "{pod}");
    }
    assert_eq!(folder.read("m.yaml").matches("key: team").count(), 2);
    folder.run(&format!("{ADD} {inputs}")).expect(0, &["nothing to change"]);
}

#[test]
fn a_dry_run_shows_the_diff_and_writes_nothing() {
    let folder = Folder::with(&[("p.yaml", POOLS)]);
    folder.run(&format!("{ADD} p.yaml --dry-run")).expect(0, &["+      - \"team=geo:NoSchedule\""]);
    assert_eq!(folder.read("p.yaml"), POOLS);
}

#[test]
fn pods_that_cannot_be_judged_are_named() {
    let pod = workload("Deployment", "web", "      tolerations: {{ extra }}\n");
    let folder = Folder::with(&[("p.yaml", POOLS), ("m.yaml.j2", &pod)]);
    folder.run(&format!("{ADD} p.yaml m.yaml.j2 --strict")).expect(1, &["No file was changed"]);
    assert_eq!(folder.read("p.yaml"), POOLS);
    let run = folder.run(&format!("{ADD} p.yaml m.yaml.j2"));
    run.expect(0, &["left-by-hand", "do not tell whether the taint keeps `web` off"]);
}

#[test]
fn the_last_pool_for_dns_is_not_tainted() {
    let folder = Folder::with(&[("p.yaml", POOLS)]);
    folder.run(&format!("{ADD} p.yaml")).expect(0, &[]);
    let before = folder.read("p.yaml");
    let run = folder.run("taint add a=b:NoSchedule --onto core p.yaml");
    run.expect(1, &["no-untainted-pool", "No file was changed"]);
    assert_eq!(folder.read("p.yaml"), before);
    folder.run("taint add CriticalAddonsOnly=true:NoSchedule --onto core p.yaml").expect(0, &[]);
}

#[test]
fn a_request_that_cannot_be_meant_is_refused() {
    let folder = Folder::with(&[("p.yaml", POOLS)]);
    folder.run(&format!("{ADD} p.yaml")).expect(0, &[]);
    for (command, status, message) in [
        ("add a=b:NoSchedule --onto usr", 2, "did you mean `user`?"),
        ("add a=b:NoSchedule", 2, "--onto"),
        ("add a=b --onto user", 2, "does not end in :NoSchedule"),
        ("add team=bio:NoSchedule --onto user", 1, "taint rename team team=bio"),
        ("rename taem crew", 2, "no pool has the taint `taem`"),
        ("rename team crew:NoExecute", 1, "keeps its effect"),
        ("rename team a/b/c", 2, "the key `a/b/c`"),
    ] {
        folder.run(&format!("taint {command} p.yaml")).expect(status, &[message]);
    }
    assert_eq!(folder.report("pools p.yaml").taints(), ["core:", "user: team=geo:NoSchedule"]);
}

#[test]
fn where_no_edit_exists_nothing_changes_and_the_lines_are_shown() {
    let shared = "resource \"google_container_node_pool\" \"all\" {\n  for_each = toset([\"core\", \"user\"])\n  name = each.key\n  node_config {\n    labels = { pool = each.key }\n  }\n}\n";
    let anchored = "version: 1\npools:\n  - {name: core}\n  - {name: old, taints: &same [\"a:NoSchedule\"]}\n  - {name: user, taints: *same}\n";
    let mut pools = vec![
        ("main.tf", shared, "for pool `core` too"),
        ("p.yaml", anchored, "for pool `old` too"),
    ];
    if cfg!(feature = "jsonnet") {
        pools.push((
            "p.jsonnet",
            "{version: 1, pools: [{name: 'core'}, {name: 'user'}]}",
            "Jsonnet",
        ));
    }
    for (name, text, reason) in pools {
        let daemon = workload("DaemonSet", "logs", "");
        let folder = Folder::with(&[(name, text), ("m.yaml", &daemon)]);
        let run = folder.run(&format!("{ADD} {name} m.yaml"));
        run.expect(1, &["unsafe-edit", reason, "geo", "No file was changed"]);
        assert_eq!((folder.read(name), folder.read("m.yaml")), (text.to_owned(), daemon));
    }
}

#[test]
fn a_sealed_manifest_keeps_the_pool_from_being_edited() {
    let sealed = workload(
        "DaemonSet",
        "logs",
        "sops:\n  mac: ENC[AES256_GCM,data:c2Vj,iv:aXY=,tag:dGFn,type:str]\n  version: 3.9.0\n",
    );
    let folder = Folder::with(&[("p.yaml", POOLS), ("m.yaml", &sealed)]);
    folder.run(&format!("{ADD} p.yaml m.yaml")).expect(1, &["sops", "key: team"]);
    assert_eq!(folder.read("p.yaml"), POOLS);
}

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
fn a_charts_own_toleration_is_replaced_by_one_in_the_values_and_never_removed() {
    let pools = format!("{POOLS}    taints: [\"hub.jupyter.org/dedicated=user:NoSchedule\"]\n");
    let values = "singleuser:\n  nodeSelector: {pool: user}\n";
    let folder = Folder::with(&[("p.yaml", &pools), ("v.yaml", values)]);
    let landings = || folder.report("check p.yaml -f v.yaml").landings();
    let before = landings();
    folder.run("taint rename hub.jupyter.org/dedicated for p.yaml -f v.yaml").expect(0, &[]);
    assert_eq!(landings(), before);
    assert!(folder.read("v.yaml").contains("key: for"));

    let folder = Folder::with(&[("p.yaml", &pools), ("v.yaml", values)]);
    folder.run("taint remove hub.jupyter.org/dedicated p.yaml -f v.yaml").expect(0, &[]);
    assert_eq!(folder.read("v.yaml"), values);
}

#[test]
fn a_toleration_stays_while_some_pool_has_its_taint() {
    let pools = format!(
        "{POOLS}    taints: [\"team=geo:NoSchedule\"]\n  - {{name: gpu, taints: [\"team=bio:NoSchedule\"]}}\n"
    );
    let tolerations = "      tolerations:\n        - {key: team, value: geo} # geo\n        - {key: team, operator: Exists}\n        - operator: Exists\n";
    let pod = workload("Deployment", "web", tolerations);
    let folder = Folder::with(&[("p.yaml", &pools), ("m.yaml", &pod)]);
    folder.run("taint remove team --onto user p.yaml m.yaml").expect(0, &[]);
    assert_eq!(folder.read("m.yaml"), pod.replace("- {key: team, value: geo} ", ""));

    let pod = workload("Deployment", "web", "      tolerations: [{key: team, operator: Exists}]\n");
    let folder = Folder::with(&[("p.yaml", &pools), ("m.yaml", &pod)]);
    folder.run("taint rename team=geo crew p.yaml m.yaml").expect(0, &[]);
    assert!(
        folder
            .read("m.yaml")
            .contains("[{key: team, operator: Exists}, {key: crew, operator: Exists}]")
    );
}

#[test]
fn text_that_still_has_the_old_key_is_pointed_out() {
    let pools = format!("{POOLS}    taints: [\"team=geo:NoSchedule\"]\n");
    let values = "singleuser: {}\nnotes: |\n  tolerations = [{'key': 'team'}]\n";
    let folder = Folder::with(&[("p.yaml", &pools), ("v.yaml", values)]);
    let run = folder.report("taint rename team crew p.yaml -f v.yaml --chart jupyterhub");
    assert_eq!(run.placed_faults(), ["left-by-hand@v.yaml:3"]);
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
fn a_starter_stays_whole() {
    let folder = Folder::with(&[]);
    folder.run("new . --provider aks").expect(0, &[]);
    folder.run("taint add team=geo:NoSchedule --onto user").expect(0, &["tfvars"]);
    folder.run("check --strict").expect(0, &["Every pod has a pool"]);
}

const TAINT: &str = "    taint {\n      key    = \"team\"\n      value  = \"geo\"\n      effect = \"NO_SCHEDULE\"\n    }\n";

#[test]
fn values_inside_other_objects_get_their_tolerations() {
    let flux = "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: hub}\nspec:\n  chart:\n    spec: {chart: jupyterhub, version: 4.2.0, sourceRef: {kind: HelmRepository, name: hub}}\n";
    let argo = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: hub}\nspec:\n  source:\n    repoURL: https://hub.jupyter.org/helm-chart/\n    chart: jupyterhub\n    targetRevision: 4.2.0\n    helm:\n";
    let terraform =
        "resource \"helm_release\" \"hub\" {\n  chart   = \"jupyterhub\"\n  version = \"4.2.0\"\n";
    let values = "singleuser: # mine\n@  nodeSelector: {pool: user}\n";
    let at = |margin: usize| " ".repeat(margin) + &values.replace('@', &" ".repeat(margin));
    let object = "{ singleuser = { nodeSelector = { pool = \"user\" } } }";
    for (name, text) in [
        ("hub.yaml", format!("{flux}  values:\n{}", at(4))),
        (
            "hub.yaml",
            format!(
                "{flux}  valuesFrom: [{{kind: ConfigMap, name: hub}}]\n---\napiVersion: v1\nkind: ConfigMap\nmetadata: {{name: hub}}\ndata:\n  values.yaml: |\n{}",
                at(4)
            ),
        ),
        ("hub.yaml", format!("{argo}      valuesObject:\n{}", at(8))),
        ("hub.yaml", format!("{argo}      values: |\n{}      releaseName: hub\n", at(8))),
        (
            "hub.yaml",
            format!(
                "{argo}      parameters: [{{name: singleuser.nodeSelector.pool, value: user}}] # mine\n"
            ),
        ),
        ("hub.tf", format!("{terraform}  values = [<<-EOT\n{}  EOT\n  ]\n}}\n", at(4))),
        ("hub.tf", format!("{terraform}  values = [<<EOT\n{}EOT\n  ]\n}}\n", at(0))),
        ("hub.tf", format!("{terraform}  values = [yamlencode({object})] # mine\n}}\n")),
        (
            "hub.tf",
            format!(
                "locals {{\n  hub = {object} # mine\n}}\n{terraform}  values = [jsonencode(merge(local.hub, {{}}))]\n}}\n"
            ),
        ),
        (
            "hub.tf",
            format!(
                "{terraform}  values = [templatefile(\"v.tftpl\", {{ pool = \"user\" }})] # mine\n}}\n"
            ),
        ),
        (
            "hub.tf",
            format!(
                "{terraform}  set {{\n    name  = \"singleuser.nodeSelector.pool\" # mine\n    value = \"user\"\n  }}\n}}\n"
            ),
        ),
    ] {
        let template = "singleuser:\n  nodeSelector:\n    pool: ${pool}\n";
        let mut files = vec![("main.tf", gke_pools(TAINT)), (name, text.clone())];
        files.extend(text.contains("tftpl").then(|| ("v.tftpl", template.to_owned())));
        let folder = Folder::with(&[]);
        files.iter().for_each(|(name, text)| folder.write(name, text));
        let all = || files.iter().map(|(name, _)| folder.read(name)).collect::<String>();
        let inputs = if name == "hub.tf" { "." } else { ". hub.yaml" };

        let fixed = folder.report(&format!("check {inputs} --fix"));
        assert_eq!(fixed.landings()["singleuser"], "user", "{}\n{}", all(), fixed.stdout);
        folder.run(&format!("taint rename team crew {inputs}")).expect(0, &[]);
        assert_eq!(
            (all().matches("crew").count(), all().matches("team").count()),
            (2, 0),
            "{}",
            all()
        );
        folder.run(&format!("taint remove crew {inputs}")).expect(0, &[]);
        assert!(!all().contains("crew") && all().contains("# mine"), "{}", all());
    }
}

#[test]
fn a_value_that_other_pods_use_too_is_not_fixed_for_one() {
    let release = |name: &str, selector: &str| {
        format!(
            "resource \"helm_release\" \"{name}\" {{\n  chart = \"jupyterhub\"\n  values = [yamlencode({{ singleuser = {{ nodeSelector = {{ {selector} }}, extraTolerations = local.all }} }})]\n}}\n"
        )
    };
    let text = format!(
        "locals {{\n  all = []\n}}\n{}{}",
        release("pinned", "pool = \"user\""),
        release("free", "")
    );
    let folder = Folder::with(&[("main.tf", &gke_pools(TAINT)), ("hubs.tf", &text)]);
    folder.run("check . --fix").expect(1, &["unsafe-edit", "would get the pool too"]);
    assert_eq!(folder.read("hubs.tf"), text);
}

#[test]
fn a_patch_that_sets_the_tolerations_gets_the_new_one() {
    let list = "      tolerations:\n        - {key: own, operator: Exists}\n";
    let patch = workload("DaemonSet", "logs", list).replace("---\n", "apiVersion: apps/v1\n");
    let inline = format!("  - patch: |\n      {}\n", patch.trim_end().replace('\n', "\n      "));
    for (entry, holder) in
        [("  - path: patch.yaml\n", "app/patch.yaml"), (&inline, "app/kustomization.yaml")]
    {
        let base = workload("DaemonSet", "logs", "").replace("---\n", "apiVersion: apps/v1\n");
        let kustomization = format!("resources: [logs.yaml]\npatches:\n{entry}");
        let folder = Folder::with(&[
            ("p.yaml", POOLS),
            ("app/logs.yaml", &base),
            ("app/patch.yaml", &patch),
            ("app/kustomization.yaml", &kustomization),
        ]);
        folder.run(&format!("{ADD} p.yaml app")).expect(0, &[]);
        assert_eq!(folder.report("check p.yaml app").landings()["logs"], "core,user");
        assert!(folder.read(holder).contains("key: team") && folder.read("app/logs.yaml") == base);
    }
}

#[test]
fn a_template_is_edited_only_where_no_mark_is_near() {
    let pools = format!("{POOLS}    taints: [\"old=yes:NoSchedule\"]\n");
    let own = "      tolerations:\n        - key: old\n          operator: Exists\n";
    let clear = format!(
        "{own}      priorityClassName: {{{{ class }}}}\n{{% if a %}}\n      hostPID: true\n{{% endif %}}\n"
    );
    let text = workload("DaemonSet", "logs", &clear);
    let folder = Folder::with(&[("p.yaml", &pools), ("m.yaml.j2", &text)]);
    for change in ["rename old new", "add team=geo:NoSchedule --onto user", "remove team"] {
        folder.run(&format!("taint {change} p.yaml m.yaml.j2")).expect(0, &["m.yaml.j2"]);
    }
    assert_eq!(folder.read("m.yaml.j2"), text.replace("key: old", "key: new"));

    let continued = workload("DaemonSet", "logs", &format!("{own}        {{{{ more }}}}\n"));
    let folder = Folder::with(&[("p.yaml", &pools), ("m.yaml.j2", &continued)]);
    folder.run("taint remove old p.yaml m.yaml.j2").expect(1, &["it is a template"]);
    assert_eq!((folder.read("p.yaml"), folder.read("m.yaml.j2")), (pools, continued));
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
fn a_release_with_no_values_but_its_own_charts_gets_the_toleration_there() {
    let chart = "apiVersion: v2\nname: hub\nversion: 1.0.0\ndependencies: [{name: jupyterhub, version: 4.2.0}]\n";
    let values = "jupyterhub:\n  singleuser:\n    nodeSelector: {pool: user}\n";
    let folder =
        Folder::with(&[("p.yaml", POOLS), ("hub/Chart.yaml", chart), ("hub/values.yaml", values)]);
    folder.run(&format!("{ADD} p.yaml --chart hub")).expect(0, &[]);
    assert!(
        folder
            .read("hub/values.yaml")
            .starts_with(&format!("{values}    extraTolerations:\n      - key: team"))
    );
}

#[test]
fn tolerations_that_are_set_field_by_field_get_further_fields() {
    let fields = [
        ("nodeSelector.pool", "user"),
        ("extraTolerations[0].key", "own"),
        ("extraTolerations[0].operator", "Exists"),
    ];
    let each = |form: &str| -> String {
        fields
            .iter()
            .map(|(name, value)| {
                form.replace("NAME", &format!("singleuser.{name}")).replace("VALUE", value)
            })
            .collect()
    };
    let terraform = "resource \"helm_release\" \"hub\" {\n  chart = \"jupyterhub\"\n";
    let argo = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: hub}\nspec:\n  source:\n    chart: jupyterhub\n    helm:\n      parameters:\n";
    for (name, text) in [
        (
            "hub.tf",
            format!(
                "{terraform}{}}}\n",
                each("\n  set {\n    name  = \"NAME\"\n    value = \"VALUE\"\n  }\n")
            ),
        ),
        (
            "hub.tf",
            format!(
                "{terraform}  set = [\n{}  ]\n}}\n",
                each("    { name = \"NAME\", value = \"VALUE\" },\n")
            ),
        ),
        ("hub.yaml", format!("{argo}{}", each("        - name: NAME\n          value: VALUE\n"))),
    ] {
        let folder = Folder::with(&[("main.tf", &gke_pools("")), (name, &text)]);
        let inputs = if name == "hub.tf" { "." } else { ". hub.yaml" };
        for change in ["add team=true:NoSchedule --onto user", "rename team crew"] {
            folder.run(&format!("taint {change} {inputs}")).expect(0, &[]);
            assert_eq!(folder.report(&format!("check {inputs}")).landings()["singleuser"], "user");
        }
        assert!(folder.read(name).contains("extraTolerations[1].effect"));
        folder.run(&format!("taint remove own {inputs}")).expect(1, &["new numbers"]);
        folder.run(&format!("taint remove crew {inputs}")).expect(0, &[]);
        assert_eq!(folder.read(name), text);
    }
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
fn a_toleration_stays_if_a_patch_counts_on_its_position() {
    let pools = format!("{POOLS}    taints: [\"team=geo:NoSchedule\"]\n");
    let tolerations = "      tolerations: [{key: team, operator: Exists}, {key: a, value: b}, {key: c, value: d}]\n";
    let base = workload("Deployment", "web", tolerations).replace("---\n", "apiVersion: apps/v1\n");
    let kustomization = "resources: [web.yaml]\npatches:\n  - target: {kind: Deployment}\n    patch: |\n      - {op: replace, path: /spec/template/spec/tolerations/1/value, value: x}\n";
    let folder = Folder::with(&[
        ("p.yaml", &pools),
        ("app/web.yaml", &base),
        ("app/kustomization.yaml", kustomization),
    ]);
    folder.run("taint remove team p.yaml app").expect(0, &["by its position"]);
    assert_eq!(folder.read("app/web.yaml"), base);
}

#[test]
fn a_workload_of_zero_replicas_gets_its_toleration() {
    let pod = workload("Deployment", "batch", "      nodeSelector: {pool: user}\n  replicas: 0\n");
    let folder = Folder::with(&[("p.yaml", POOLS), ("m.yaml", &pod)]);
    folder.run(&format!("{ADD} p.yaml m.yaml")).expect(0, &[]);
    assert!(folder.read("m.yaml").contains("key: team"));
}

#[test]
fn a_pod_of_an_unknown_chart_that_has_no_other_pool_stops_the_change() {
    let folder =
        Folder::with(&[("p.yaml", POOLS), ("v.yaml", "master:\n  nodeSelector: {pool: user}\n")]);
    folder
        .run(&format!("{ADD} p.yaml -f v.yaml"))
        .expect(1, &["v.yaml:2", "beside the selector", "key: team"]);
    assert_eq!(folder.read("p.yaml"), POOLS);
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

fn two_releases(arts: &str, law: &str, common: &str) -> Folder {
    let plan = "version: 1\nclusters:\n  - name: prod\n    pools: [main.tf]\n    releases:\n      - {name: arts, chart: jupyterhub, values: [common.yaml, arts.yaml]}\n      - {name: law, chart: jupyterhub, values: [common.yaml, law.yaml]}\n";
    let files = [("arts.yaml", arts), ("law.yaml", law), ("common.yaml", common)];
    Folder::with(
        &[&files[..], &[("taintconv.yaml", plan), ("main.tf", &gke_pools(TAINT))]].concat(),
    )
}

#[test]
fn an_entry_goes_into_the_shared_file_only_if_that_opens_nothing_to_others() {
    let (pinned, free) = ("singleuser:\n  nodeSelector: {pool: user}\n", "hub: {}\n");
    let with_a_list = "singleuser:\n  extraTolerations: [{key: own, operator: Exists}]\n";
    for (law, common, holder) in [
        (pinned, free, "common.yaml"),
        (pinned, with_a_list, "common.yaml"),
        (free, free, "arts.yaml"),
        (free, with_a_list, "arts.yaml"),
    ] {
        let folder = two_releases(pinned, law, common);
        folder.run("check --fix").expect(0, &[]);
        let holders = ["common.yaml", "arts.yaml", "law.yaml"].into_iter();
        let holders: Vec<_> = holders.filter(|name| folder.read(name).contains("team")).collect();
        assert_eq!(holders, [holder], "{law}{common}");
        assert_eq!(folder.read(holder).contains("own"), common == with_a_list);
    }
}

#[test]
fn if_one_file_cannot_be_written_the_others_get_their_text_back() {
    use std::path::Path;
    use taintconv::{FileSystem, Inputs, Memory, PathKind, TaintChange, TaintOptions, Workspace};

    struct OneIsReadOnly(Memory);
    impl FileSystem for OneIsReadOnly {
        fn kind(&self, path: &Path) -> Option<PathKind> {
            self.0.kind(path)
        }
        fn read(&self, path: &Path, limit: usize) -> std::io::Result<Vec<u8>> {
            self.0.read(path, limit)
        }
        fn list(&self, folder: &Path) -> std::io::Result<Vec<(std::ffi::OsString, PathKind)>> {
            self.0.list(folder)
        }
        fn write(&self, path: &Path, bytes: &[u8]) -> std::io::Result<()> {
            if path.ends_with("m.yaml") {
                return Err(std::io::ErrorKind::PermissionDenied.into());
            }
            self.0.write(path, bytes)
        }
    }
    let memory = Memory::new();
    memory.insert("p.yaml", POOLS);
    memory.insert("m.yaml", workload("DaemonSet", "logs", ""));
    let mut editing = TaintOptions::default();
    editing.onto.push("user".to_owned());
    let report = Workspace::with(std::sync::Arc::new(OneIsReadOnly(memory.clone()))).taint(
        Inputs::new().path("p.yaml").path("m.yaml"),
        &TaintChange::Add("team=geo:NoSchedule".parse().unwrap()),
        &Default::default(),
        &editing,
    );
    assert!(
        report.findings()[0].message().contains("cannot write m.yaml"),
        "{:?}",
        report.findings()
    );
    assert_eq!(memory.read("p.yaml".as_ref(), usize::MAX).unwrap(), POOLS.as_bytes());
}
