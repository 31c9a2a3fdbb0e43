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
    folder.run("check . --fix").expect(1, &["a Kustomize patch sets its tolerations"]);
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
fn patches_of_flux_make_the_pods_that_a_search_found_unknown() {
    let flux = format!(
        "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nspec:\n  path: ./apps\n  {}",
        TOLERATE.replace('\n', "\n  ")
    );
    let folder = Folder::with(&[POOLS, ("apps/api.yaml", API), ("flux.yaml", &flux)]);
    assert_eq!(verdicts(&folder.report("check .")), ["api unknown"]);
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
