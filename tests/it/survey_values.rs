//! Which loose values files the survey takes for one release.

use pretty_assertions::assert_eq;

use crate::support::Folder;
use crate::survey::{POOLS, SELECTS, verdicts_of};

const TOLERATES: &str = "singleuser: {extraTolerations: [{key: tier, value: batch}]}\n";

#[test]
fn values_build_on_a_base_in_a_folder_near_them() {
    for (base, own) in [
        ("hub/base/values.yaml", "hub/prod/values.yaml"),
        ("helm/common.yaml", "helm/envs/prod.yaml"),
        ("envs/shared/hub.yaml", "envs/prod/values.yaml"),
    ] {
        let files = [("pools.yaml", POOLS), (base, TOLERATES), (own, SELECTS)];
        assert_eq!(verdicts_of("singleuser", &files), ["main/prod lands"], "{own}");
    }
    let files = [
        ("pools.yaml", POOLS),
        ("hub/values.yaml", SELECTS),
        ("hub/prod/values.yaml", "hub: {nodeSelector: {tier: none}}\n"),
    ];
    assert_eq!(verdicts_of("hub", &files), ["main/prod stranded"]);
}

#[test]
fn a_file_of_secrets_that_places_pods_goes_over_the_values_that_it_fits() {
    for (secrets, staging) in [("hub/secrets.yaml", "lands"), ("secrets/hub/prod.yaml", "stranded")]
    {
        let files = [
            ("pools.yaml", POOLS),
            ("hub/prod.yaml", SELECTS),
            ("hub/staging.yaml", SELECTS),
            (secrets, TOLERATES),
        ];
        let expected = ["main/prod lands".to_owned(), format!("main/staging {staging}")];
        assert_eq!(verdicts_of("singleuser", &files), expected);
    }
}

#[test]
fn values_that_may_go_together_strand_no_pod_and_get_no_edit() {
    for (one, other) in [
        ("hub/hub.yaml", "hub/hub-prod.yaml"),
        ("helm/hub/values.yaml", "envs/prod/hub/values.yaml"),
        ("hub/access.yaml", "hub/placement.yaml"),
    ] {
        let folder = Folder::with(&[("pools.yaml", POOLS), (one, TOLERATES), (other, SELECTS)]);
        folder.run("check --repo . --fix").expect(0, &["0 stranded, 3 unknown", "Not confirmed"]);
        assert_eq!(folder.read(other), SELECTS);
    }
    for (one, other) in [("hub/dev.yaml", "hub/prod.yaml"), ("a/values.yaml", "b/values.yaml")] {
        let folder = Folder::with(&[("pools.yaml", POOLS), (one, TOLERATES), (other, SELECTS)]);
        folder.run("check --repo .").expect(1, &["3 stranded"]);
    }
}

#[test]
fn a_stage_whose_values_place_no_pod_is_still_a_release() {
    let files = [
        ("pools.yaml", POOLS),
        ("hub/values.yaml", SELECTS),
        ("hub/values-prod.yaml", "ingress: {enabled: true}\n"),
        ("hub/values-staging.yaml", TOLERATES),
    ];
    assert_eq!(
        verdicts_of("singleuser", &files),
        ["main/values-prod stranded", "main/values-staging lands"]
    );
}
