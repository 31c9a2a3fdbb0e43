//! What Flux, Argo CD and Terragrunt do to the files on their way to a cluster.

use pretty_assertions::assert_eq;

use crate::support::{Folder, Run, verdicts};

const POOLS: (&str, &str) = (
    "pools.yaml",
    "version: 1\npools:\n- {name: web, labels: {tier: web}}\n- {name: batch, labels: {tier: batch}}\n",
);

fn report(files: &[(&str, &str)]) -> Run {
    Folder::with(&[&[POOLS], files].concat()).report("check --repo .")
}

fn release(rest: &str) -> String {
    format!(
        "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {{name: hub}}\nspec:\n  chart: {{spec: {{chart: jupyterhub}}}}\n{rest}"
    )
}

/// As Flux's documentation of `valuesFrom` says.
#[test]
fn a_target_path_wins_over_inline_values() {
    let release = release(
        "  values: {hub: {nodeSelector: {tier: web}}}\n  valuesFrom: [{kind: ConfigMap, name: a, valuesKey: tier, targetPath: hub.nodeSelector.tier}]\n",
    );
    let map = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {tier: batch}}";
    assert_eq!(report(&[("hub.yaml", &release), ("a.yaml", map)]).landings()["hub"], "batch");
}

#[test]
fn generated_values_reach_a_release_only_under_the_name_that_it_asks_for() {
    let release = release("  valuesFrom: [{kind: ConfigMap, name: a}]\n");
    let reference = "nameReference: [{kind: ConfigMap, fieldSpecs: [{kind: HelmRelease, path: spec/valuesFrom/name}]}]";
    for (more, wanted) in [
        ("", "unknown"),
        ("generatorOptions: {disableNameSuffixHash: true}", "batch"),
        ("configurations: [names.yaml]", "batch"),
    ] {
        let overlay = format!(
            "resources: [hub.yaml]\nconfigMapGenerator: [{{name: a, files: [values.yaml]}}]\n{more}"
        );
        let run = report(&[
            ("app/kustomization.yaml", &overlay),
            ("app/hub.yaml", &release),
            ("app/names.yaml", reference),
            ("app/values.yaml", "hub: {nodeSelector: {tier: batch}}"),
        ]);
        assert_eq!(run.landings()["hub"], wanted, "{more}");
    }
}

#[test]
fn an_applications_namespace_is_that_of_the_objects_that_name_none() {
    let application = |name: &str| {
        format!(
            "---\n{{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {{name: {name}}}, spec: {{source: {{path: {name}}}, destination: {{namespace: {name}}}}}}}\n"
        )
    };
    let pod = |name: &str| {
        format!(
            "{{apiVersion: v1, kind: Pod, metadata: {{name: {name}}}, spec: {{containers: [{{name: c, resources: {{limits: {{memory: 2Gi}}}}}}]}}}}"
        )
    };
    let range = "{apiVersion: v1, kind: LimitRange, metadata: {name: a}, spec: {limits: [{type: Container, max: {memory: 1Gi}}]}}";
    let run = report(&[
        ("argo/all.yaml", &(application("api") + &application("web"))),
        ("api/pod.yaml", &pod("api")),
        ("web/pod.yaml", &pod("web")),
        ("web/range.yaml", range),
    ]);
    assert_eq!(verdicts(&run), ["api lands", "web stranded"]);
}

#[test]
fn a_units_data_files_replace_the_modules() {
    let module = "resource \"aws_eks_node_group\" \"a\" {\n node_group_name = trimspace(file(\"${path.module}/name.txt\"))\n}\n";
    let folder = Folder::with(&[
        ("module/main.tf", module),
        ("module/name.txt", "theirs"),
        ("prod/terragrunt.hcl", "terraform { source = \"../module\" }"),
    ]);
    assert_eq!(folder.report("pools prod").taints(), ["theirs:"]);
    folder.write("prod/name.txt", "own");
    assert_eq!(folder.report("pools prod").taints(), ["own:"]);
}

#[test]
fn an_operators_resource_that_shows_no_pod_is_unread() {
    let database = "{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: db}}";
    assert_eq!(report(&[("db.yaml", database)]).list("unread")[0]["file"], "db.yaml");
}

#[test]
fn a_setting_that_counts_is_not_ruled_out() {
    let helmfile = "releases:\n- name: a\n  chart: ingress-nginx/ingress-nginx\n  values: [{controller: {nodeSelector: {tier: web}, tolerations: [{key: a, value: b}]}}]\n  set: [{name: 'controller.tolerations[0].value', value: c}]\n";
    let run = report(&[("helmfile.yaml", helmfile)]);
    assert_eq!(run.landings()["ingress-nginx-controller"], "web");
    assert_eq!(run.json()["ruled_out"], serde_json::json!([]));
}
