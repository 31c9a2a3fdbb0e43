//! The edits to pods, and what is left to do by hand.

use pretty_assertions::assert_eq;

use super::{
    ON_AKS, ON_EKS, ON_GKE, assert_carried, cluster_on, eksctl, migration, pod, two_clusters,
};
use crate::support::Folder;

#[test]
fn a_zone_needs_a_flag() {
    let zoned = pod("db", "nodeSelector: {topology.gke.io/zone: us-central1-b}");
    let folder = Folder::with(&[("pools.sh", ON_GKE), ("a.yaml", &zoned)]);
    let command = "migrate pools.sh a.yaml --to eks-tf -o new.tf";
    folder.run(command).expect(1, &["error[not-carried]", "us-central1-b=NEW"]);
    folder.run(&format!("{command} --zone us-central1-b=eastus-1")).expect(1, &["EKS has no zone"]);
    assert!(folder.read("a.yaml") == zoned && !folder.path("new.tf").exists());
    for _ in 0..2 {
        let run = folder.run(&format!("{command} --zone us-central1-b=us-east-1a"));
        run.expect(0, &["pods select `us-east-1a`"]);
        assert_eq!(
            folder.read("a.yaml"),
            pod("db", "nodeSelector: {topology.kubernetes.io/zone: us-east-1a}")
        );
    }
}

#[test]
fn a_pod_that_was_stranded_or_unknown_is_reported_and_not_blamed() {
    let pods = pod("lost", "nodeSelector: {cloud.google.com/gke-nodepool: gone}")
        + &pod("open", "nodeSelector: {cloud.google.com/gke-os-distribution: cos}");
    let folder = Folder::with(&[("pools.sh", ON_GKE), ("a.yaml", &pods)]);
    let run = folder.report("migrate pools.sh a.yaml --to eks-tf -o new.tf");
    let outcomes = migration(run.expect(0, &["no label like"]), "pods", ["name", "outcome"]);
    assert_eq!(Vec::from_iter(outcomes.values()), ["stranded-before", "unknown-before"]);
    assert_eq!(run.json()["all_clear"], false);
}

#[test]
fn labels_and_taints_that_the_target_refuses_are_translated_with_their_selectors() {
    let pools = "
gcloud container node-pools create a --cluster c --machine-type n2-standard-4 \
  --node-labels node-role.kubernetes.io/batch=,size=n2-standard-4,tier=big-n2-standard-4
gcloud container node-pools create b --cluster c --machine-type n2-standard-8 --spot \
  --node-taints cloud.google.com/gke-spot=true:NoSchedule
";
    let pods = pod("role", "nodeSelector: {node-role.kubernetes.io/batch: ''}")
        + &pod("size", "nodeSelector: {size: n2-standard-4}")
        + &pod("family", "nodeSelector: {cloud.google.com/machine-family: n2}")
        + &pod("spot", "tolerations:\n  - key: cloud.google.com/gke-spot\n    value: \"true\"");
    for to in ["eks-tf", "aks-tf"] {
        let folder = Folder::with(&[("pools.sh", pools), ("a.yaml", &pods)]);
        let run = assert_carried(&folder, ("pools.sh", "a.yaml"), to, "new.tf");
        assert_eq!(run.faults(), ["stale-label@2"]);
        assert!(!folder.read("a.yaml").contains("google"), "{}", folder.read("a.yaml"));
        folder.run("validate --strict new.tf").expect(0, &[]);
    }
}

#[test]
fn profiles_preferences_and_nulls_are_rewritten_and_code_is_pointed_out() {
    let values = "
hub:
  extraConfig:
    sizes: |
      # Once n2-standard-8
      c.KubeSpawner.environment = {'MACHINE': 'n2-highmem-4'}
singleuser:
  nodeSelector: {cloud.google.com/gke-spot: 'true'}
  extraNodeAffinity:
    preferred:
      - weight: 1
        preference:
          matchExpressions:
            - key: cloud.google.com/gke-nodepool
              operator: In
              values:
                - user-pool # first
                - gpu
  profileList:
    - slug: a
      profile_options:
        size:
          choices:
            cheap: {kubespawner_override: {cpu_guarantee: 1}}
            gpu:
              kubespawner_override:
                extra_resource_limits: {nvidia.com/gpu: 1}
                node_selector:
                  cloud.google.com/gke-spot: null
                  cloud.google.com/gke-accelerator: nvidia-tesla-t4
";
    let folder = Folder::with(&[("pools.sh", ON_GKE), ("hub.yaml", values)]);
    let run = folder.report("migrate pools.sh -f hub.yaml --to aks-tf -o new.tf");
    assert_eq!(
        run.expect(0, &[]).faults().iter().filter(|each| each.starts_with("left")).count(),
        1
    );
    let text = folder.read("hub.yaml");
    assert!(!text.contains("google") && text.contains("- userpool # first"), "{text}");
    let after = folder.report("check new.tf -f hub.yaml").landings();
    assert_eq!(
        [&after["singleuser[a,size=cheap]"], &after["singleuser[a,size=gpu]"]],
        ["cheap", "gpu"]
    );
}

#[test]
fn terraform_and_a_helm_release_are_edited_where_they_stand() {
    let terraform = r#"resource "kubernetes_pod_v1" "a" {
  metadata {
    name = "a"
  }
  spec {
    node_selector = {
      "eks.amazonaws.com/capacityType" = "SPOT"
    }
  }
}

resource "helm_release" "hub" {
  name  = "hub"
  chart = "jupyterhub"
  values = [<<-EOT
    singleuser:
      nodeSelector:
        eks.amazonaws.com/nodegroup: cheap
  EOT
  ]
}
"#;
    let folder = Folder::with(&[("pools.yaml", ON_EKS), ("apps/main.tf", terraform)]);
    assert_carried(&folder, ("pools.yaml", "apps"), "aks-tf", "new.tf");
    assert!(!folder.read("apps/main.tf").contains("amazonaws"));
}

#[test]
fn a_preference_for_an_old_zone_is_pointed_out_and_stops_nothing() {
    let spec = "affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: \
                {matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eastus-1]}]}}]}}";
    let folder = Folder::with(&[("pools.sh", ON_AKS), ("a.yaml", &pod("a", spec))]);
    let command = "migrate pools.sh a.yaml --to gke-tf -o new.tf";
    folder.run(command).expect(0, &["warning[left-by-hand]", "eastus-1=NEW"]);
    folder.run(&format!("{command} --zone eastus-1=us-east1-b")).expect(0, &[]);
    assert!(folder.read("a.yaml").contains("values: [us-east1-b]"));
}

#[test]
fn the_old_clouds_classes_and_annotations_are_pointed_out() {
    for (from, to, [storage, ingress, annotation]) in [
        ("eks", "gke", ["gp3", "alb", "service.beta.kubernetes.io/aws-load-balancer-type"]),
        ("gke", "aks", ["standard-rwo", "gce", "kubernetes.io/ingress.global-static-ip-name"]),
        ("aks", "eks", ["azurefile", "azure-application-gateway", "appgw.ingress.kubernetes.io/a"]),
    ] {
        let values = format!(
            "singleuser: {{storage: {{dynamic: {{storageClass: {storage}}}}}, extraEnv: {{A: {storage}}}}}
hub: {{db: {{pvc: {{storageClassName: nfs}}}}, extraEnv: {{B: {storage}}}}}
ingress: {{ingressClassName: {ingress}, annotations: {{{annotation}: b}}}}"
        );
        let (folder, pools) = cluster_on(from);
        folder.write("v.yaml", values);
        let command = format!("migrate {pools} -f v.yaml --chart jupyterhub -o new.tf --dry-run");
        let run = folder.run(&format!("{command} --to {to}-tf"));
        for word in [storage, ingress, annotation] {
            run.expect(0, &[&format!("warning[left-by-hand]: `{word}` still stands in 1 place")]);
        }
        assert!(!run.mentions("`nfs`"));
        assert!(!folder.run(&format!("{command} --to {from}-tf")).mentions("still stands"));
    }
}

#[test]
fn a_reference_to_an_old_pool_is_written_out_or_pointed_out() {
    let terraform = r#"
resource "google_container_node_pool" "a" {
  name    = "user-pool"
  cluster = "c"
  node_config { machine_type = "n2-highmem-4" }
}
locals {
  pool = google_container_node_pool.a.name
}
resource "kubernetes_pod_v1" "a" {
  metadata { name = "a" }
  spec {
    node_selector = { "cloud.google.com/gke-nodepool" = VALUE }
  }
}
"#;
    let with = |value| Folder::with(&[("old/main.tf", &terraform.replace("VALUE", value))]);
    let folder = with("google_container_node_pool.a.name");
    folder.run("migrate old --to aks-tf -o new.tf --strict").expect(0, &[]);
    let text = folder.read("old/main.tf");
    assert!(
        text.contains("/agentpool\" = \"userpool\" }") && text.contains("\"user-pool\""),
        "{text}"
    );

    with("local.pool")
        .run("migrate old --to eks-tf -o new.tf")
        .expect(0, &["warning[left-by-hand]", "from the Terraform of the old pools"]);
}

#[test]
fn a_profile_still_overrides_the_hubs_capacity_type() {
    let values = "
singleuser:
  nodeSelector: {eks.amazonaws.com/capacityType: ON_DEMAND}
  profileList:
    - slug: steady
    - slug: cheap
      kubespawner_override: {node_selector: {eks.amazonaws.com/capacityType: SPOT}}
    - slug: any
      kubespawner_override: {node_selector: {eks.amazonaws.com/capacityType: null}}
";
    let pools =
        eksctl(&["name: a, instanceType: m5.large", "name: b, instanceType: m5.large, spot: true"]);
    let folder = Folder::with(&[("a.yaml", &pools), ("v.yaml", values)]);
    let run = assert_carried(&folder, ("a.yaml", "-f v.yaml"), "gke-tf", "new.tf");
    let pools = migration(&run, "pods", ["name", "new_pools"]);
    let of = |slug| &pools[&format!("singleuser[{slug}]")];
    assert_eq!(["steady", "cheap", "any"].map(of), ["a", "b", "a,b"]);
    assert_eq!(folder.read("v.yaml").matches("cloud.google.com/gke-provisioning").count(), 3);
}

#[test]
fn a_pod_whose_selector_cannot_be_edited_gets_a_help_line() {
    let folder = two_clusters("singleuser:\n  nodeSelector: {eks.amazonaws.com/nodegroup: core}\n");
    let run = folder.run("migrate --repo . --cluster east --to aks-tf -o new.tf");
    run.expect(1, &["help: it could not be edited; write the new pools' label"]);
}

#[test]
fn a_workload_of_zero_replicas_is_moved_too() {
    let pools = "version: 1\npools: [{name: user, provider: eks, machineTypes: [m5.large]}]";
    let pod = "kind: Deployment\nmetadata: {name: batch}\nspec:\n  replicas: 0\n  template:\n    spec:\n      nodeSelector: {eks.amazonaws.com/nodegroup: user}\n";
    let folder = Folder::with(&[("p.yaml", pools), ("m.yaml", pod)]);
    folder.run("migrate p.yaml m.yaml --to gke-tf -o new/main.tf").expect(0, &[]);
    assert!(folder.read("m.yaml").contains("{cloud.google.com/gke-nodepool: user}"));
}
