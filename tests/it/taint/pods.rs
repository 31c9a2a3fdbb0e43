//! Which tolerations are added, changed or kept, and where they are written.

use pretty_assertions::assert_eq;

use super::{ADD, POOLS, TAINT, gke_pools, workload};
use crate::support::Folder;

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
fn pods_that_cannot_be_judged_are_named() {
    let pod = workload("Deployment", "web", "      tolerations: {{ extra }}\n");
    let folder = Folder::with(&[("p.yaml", POOLS), ("m.yaml.j2", &pod)]);
    folder.run(&format!("{ADD} p.yaml m.yaml.j2 --strict")).expect(1, &["No file was changed"]);
    assert_eq!(folder.read("p.yaml"), POOLS);
    let run = folder.run(&format!("{ADD} p.yaml m.yaml.j2"));
    run.expect(0, &["left-by-hand", "do not tell whether the taint keeps `web` off"]);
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
fn a_pod_that_may_be_for_either_of_two_clusters_can_still_use_the_one_that_is_changed() {
    let cluster = |name: &str| {
        format!(
            "apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\nmetadata: {{name: {name}}}\nmanagedNodeGroups:\n\
             - name: core\n- name: user\n  labels: {{pool: user}}\n  taints: [{{key: course, effect: NoSchedule}}]\n"
        )
    };
    let spec =
        "      nodeSelector: {pool: user}\n      tolerations: [{key: course, operator: Exists}]\n";
    for change in ["rename course class", "add team=geo:NoSchedule --onto user"] {
        for chosen in ["east", "west"] {
            let folder = Folder::with(&[
                ("infra/east.yaml", &cluster("east")),
                ("infra/west.yaml", &cluster("west")),
                ("k8s/job.yaml", &workload("Job", "grade", spec)),
            ]);
            folder.run(&format!("taint {change} --repo . --cluster {chosen}")).expect(0, &[]);
            assert_ne!(folder.read(&format!("infra/{chosen}.yaml")), cluster(chosen));
            for name in ["east", "west"] {
                let report = folder.report(&format!("check infra/{name}.yaml k8s"));
                assert_eq!(report.landings()["grade"], "user", "{change} in {chosen}: {name}");
            }
        }
    }
}
