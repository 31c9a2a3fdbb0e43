//! Kustomize overlays.

use pretty_assertions::assert_eq;

use crate::support::{Folder, verdicts};

const POOLS: (&str, &str) = (
    "pools.yaml",
    "version: 1\npools:\n- name: plain\n- {name: batch, labels: {tier: batch}, taints: ['tier=batch:NoSchedule']}\n",
);
const API: &str = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: api}\nspec:\n  template:\n    spec:\n      containers: [{name: c, image: x}]\n      nodeSelector: {tier: batch}\n";
const TOLERATE: &str = "patches:\n- target: {kind: Deployment}\n  patch: |\n    - op: add\n      path: /spec/template/spec/tolerations\n      value:\n      - {key: tier, value: other, effect: NoSchedule}\n";

fn overlay(top: &str) -> Folder {
    let top = format!("resources: [../base]\n{top}");
    Folder::with(&[
        POOLS,
        ("base/api.yaml", API),
        ("base/kustomization.yaml", "resources: [api.yaml]\n"),
        ("prod/kustomization.yaml", &top),
    ])
}

#[test]
fn a_search_judges_the_top_overlay_and_points_into_its_patch() {
    let folder = overlay(&format!("namePrefix: prod-\n{TOLERATE}"));
    let run = folder.report("check .");
    assert_eq!(verdicts(&run), ["prod-api stranded"]);
    assert_eq!(run.list("findings")[0]["file"], "prod/kustomization.yaml");
    assert_eq!(run.list("findings")[0]["line"], 9);
    folder.run("check . --fix").expect(0, &["edited prod/kustomization.yaml"]);
    let entry = "      - {key: tier, operator: Equal, value: batch, effect: NoSchedule}\n";
    assert!(folder.read("prod/kustomization.yaml").ends_with(&format!("{TOLERATE}{entry}")));
    assert_eq!(folder.read("base/api.yaml"), API);
}

#[test]
fn fix_edits_the_base_where_no_patch_sets_the_list() {
    let folder = overlay("namePrefix: prod-\n");
    folder.run("check . --fix").expect(0, &["edited"]);
    assert!(folder.read("base/api.yaml").contains("tolerations"));
}

#[test]
fn what_is_not_applied_makes_the_pods_unknown() {
    for top in [
        "components: ['https://example.invalid/c']\n",
        "transformers: [plugin.yaml]\n",
        "replacements:\n- targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.nodeSelector.tier]}]\n",
        "patches:\n- {target: {kind: Deployment}, patch: '[{op: remove, path: /spec/template/spec/tolerations/0}]'}\n",
    ] {
        let run = overlay(top).report("check .");
        assert_eq!(verdicts(run.expect(0, &["not read"])), ["api unknown"], "{top}");
    }
    let harmless = "replacements:\n- targets: [{select: {kind: Deployment}, fieldPaths: [metadata.labels.a]}]\n";
    assert_eq!(verdicts(&overlay(harmless).report("check .")), ["api stranded"]);
}

#[test]
fn patches_of_flux_are_applied_to_the_pods_that_a_search_found() {
    let flux = format!(
        "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nspec:\n  path: ./apps\n  {}",
        TOLERATE.replace('\n', "\n  ")
    );
    let folder = Folder::with(&[POOLS, ("apps/api.yaml", API), ("flux.yaml", &flux)]);
    assert_eq!(verdicts(&folder.report("check .")), ["api stranded"]);
    folder.write("flux.yaml", flux.replace("value: other", "value: batch"));
    assert_eq!(verdicts(&folder.report("check .")), ["api lands"]);
}

#[test]
fn cycles_and_blow_ups_end_at_a_limit() {
    let cycle = Folder::with(&[
        ("a/kustomization.yaml", "resources: [../b]"),
        ("b/kustomization.yaml", "resources: [../a]"),
    ]);
    cycle.run("validate .").expect(2, &["form a cycle"]);

    let doubling =
        Folder::with(&[("l30/kustomization.yaml", "resources: [api.yaml]"), ("l30/api.yaml", API)]);
    for level in 0..30 {
        doubling.write(
            &format!("l{level}/kustomization.yaml"),
            format!("resources: [../l{0}, ../l{0}]", level + 1),
        );
    }
    doubling.run("validate l0").expect(2, &["more than the limit of 2000000 steps"]);

    let unit =
        Folder::with(&[("terragrunt.hcl", "include \"self\" { path = \"terragrunt.hcl\" }\n")]);
    unit.run("validate .").expect(2, &["form a cycle"]);
}

#[test]
fn a_kustomization_that_does_not_parse_is_unread() {
    let folder = Folder::with(&[
        POOLS,
        ("app/api.yaml", &API.replace("tier: batch", "")),
        ("app/kustomization.yaml", "resources: [api.yaml\n"),
    ]);
    assert!(
        !folder
            .run("check .")
            .expect(0, &["app/kustomization.yaml"])
            .mentions("Every pod has a pool")
    );
}

/// A kustomization with every map that one can hold, none of which moves the pod. `HERE` marks a
/// place for one more field.
const EVERY_LEVEL: &str = r#"
HERE: 1
metadata: {name: a, HERE}
openapi: {version: v1.21.2, HERE}
labels: [{pairs: {a: b}, fields: [{path: metadata/labels, create: true, HERE}], HERE}]
patches:
- {path: add.yaml, target: {kind: Deployment, HERE}, options: {allowNameChange: false, HERE}, HERE}
patchesJson6902: [{path: add.yaml, target: {name: api, HERE}, HERE}]
replicas: [{name: api, count: 2, HERE}]
replacements:
- {source: {kind: Deployment, options: {delimiter: "-", HERE}, HERE}, HERE,
   targets: [{select: {name: api, HERE}, reject: [{name: b, HERE}], fieldPaths: [metadata.labels.c], options: {create: true, HERE}, HERE}]}
configMapGenerator: [{name: a, literals: [a=b], options: {immutable: true, HERE}, HERE}]
secretGenerator: [{name: a, type: Opaque, options: {immutable: true, HERE}, HERE}]
generatorOptions: {disableNameSuffixHash: true, HERE}
helmGlobals: {chartHome: charts, HERE}
images: [{name: x, newTag: "2", HERE}]
imageTags: [{name: x, newTag: "2", HERE}]
vars: [{name: A, objref: {kind: Deployment, name: api, apiVersion: apps/v1, HERE}, fieldref: {fieldpath: metadata.name, HERE}, HERE}]
sortOptions: {order: legacy, legacySortOptions: {orderFirst: [], HERE}, HERE}
"#;

#[test]
fn a_field_that_no_table_lists_takes_the_all_clear_away() {
    let check = |chosen: Option<usize>| {
        let mut top = String::new();
        for (place, piece) in EVERY_LEVEL.split("HERE").enumerate() {
            let is_chosen = chosen == Some(place);
            top += match (place, is_chosen) {
                (0, _) => "",
                (1, true) => "novel",
                (1, false) => "# ",
                (_, true) => "novel: 1",
                (_, false) => "",
            };
            top += piece;
        }
        let folder = overlay(&top.replace(", ,", ","));
        folder.write("base/api.yaml", API.replace("tier: batch", ""));
        folder.write("prod/add.yaml", "[{op: add, path: /spec/paused, value: false}]");
        folder.run("check .")
    };
    check(None).expect(0, &["Every pod has a pool"]);
    for place in 1..=EVERY_LEVEL.matches("HERE").count() {
        let run = check(Some(place));
        assert!(!run.expect(0, &["`novel`"]).mentions("Every pod has a pool"), "place {place}");
    }
    overlay("helmCharts: [{name: a, repo: b, novel: 1}]").run("check .").expect(0, &["`novel`"]);
}

#[test]
fn a_field_of_the_wrong_type_or_in_two_spellings_is_not_passed_over() {
    for top in ["patches: {path: a.yaml}\n", "components: ../c\n", "namespace: a\nNamespace: b\n"] {
        assert_eq!(verdicts(&overlay(top).report("check .")), ["api unknown"], "{top}");
    }
}

#[test]
fn a_replacement_gives_the_verdict_where_its_source_is_at_hand() {
    let top = |source: &str| {
        format!(
            "{TOLERATE}configMapGenerator: [{{name: plain, literals: [tier=batch]}}]\nsecretGenerator: [{{name: hidden, literals: [tier=batch]}}]\n\
             replacements:\n- source: {{name: {source}, fieldPath: data.tier}}\n  targets: [{{select: {{name: api}}, fieldPaths: ['spec.template.spec.tolerations.[key=tier].value']}}]\n"
        )
    };
    assert_eq!(verdicts(&overlay(&top("plain")).report("check .")), ["api lands"]);
    assert_eq!(verdicts(&overlay(&top("hidden")).report("check .")), ["api unknown"]);
}

const RELEASE: &str = "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: hub}\nspec:\n  chart: {spec: {chart: jupyterhub, version: 4.2.0}}\n  valuesFrom: [{kind: ConfigMap, name: values}]\n";

fn release_with(top: &str) -> Folder {
    let base = "resources: [hub.yaml]\nconfigMapGenerator: [{name: values, files: [values.yaml=old.yaml]}]\ngeneratorOptions: {disableNameSuffixHash: true}\n";
    Folder::with(&[
        POOLS,
        ("base/hub.yaml", RELEASE),
        ("base/old.yaml", "singleuser: {nodeSelector: {tier: batch}}\n"),
        ("base/kustomization.yaml", base),
        ("prod/values.env", "# The user pods\nvalues.yaml=singleuser: {nodeSelector: {}}\n"),
        ("prod/kustomization.yaml", &format!("resources: [../base]\n{top}")),
    ])
}

#[test]
fn a_release_takes_the_values_that_the_generators_leave_in_its_config_map() {
    for (generator, verdict) in [
        ("behavior: merge, literals: [other=1]", "stranded"),
        ("behavior: merge, literals: ['values.yaml=\"singleuser: {}\"']", "lands"),
        ("behavior: replace, envs: [values.env]", "lands"),
        ("namespace: elsewhere, literals: ['other=1']", "stranded"),
    ] {
        let folder = release_with(&format!("configMapGenerator: [{{name: values, {generator}}}]"));
        let all = verdicts(&folder.report("check ."));
        assert!(all.contains(&format!("singleuser {verdict}")), "{generator}: {all:?}");
    }
}

#[test]
fn a_doubt_reaches_a_release() {
    let folder = release_with("transformers: [plugin.yaml]");
    folder.write("api.yaml", API.replace("tier: batch", ""));
    let mut all = verdicts(folder.report("check .").expect(0, &["a Kustomize plugin"]));
    all.retain(|pod| !pod.ends_with(" unknown"));
    assert_eq!(all, ["api lands"]);
}

#[test]
fn a_configured_reference_follows_a_rename() {
    let folder = overlay(
        "- scaler.yaml\nnamePrefix: prod-\nconfigurations: [names.yaml]\nreplicas: [{name: api, count: 0}]",
    );
    folder.write(
        "prod/kustomization.yaml",
        folder.read("prod/kustomization.yaml").replace("[../base]", "\n- ../base"),
    );
    folder.write("prod/scaler.yaml", "{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: s}, spec: {scaleTargetRef: {name: api}}}");
    folder.write("prod/names.yaml", "nameReference: [{kind: Deployment, fieldSpecs: [{kind: ScaledObject, path: spec/scaleTargetRef/name}]}]");
    assert_eq!(verdicts(&folder.report("check .")), ["prod-api stranded"]);
}
