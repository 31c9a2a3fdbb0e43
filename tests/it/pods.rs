//! Which pods the objects and values of a cluster make, and what those pods get from others.

use pretty_assertions::assert_eq;

use crate::support::{Folder, Run, verdicts};

const POOLS: &str = "
version: 1
pools:
  - {name: core, labels: {pool: core}, allocatable: {cpu: 4, memory: 16Gi}}
  - {name: gpu, labels: {pool: gpu}, taints: ['dedicated=gpu:NoSchedule']}
";
/// No pool takes a pod with this.
const NO_POOL: &str = "nodeSelector: {pool: gone}";
const ON_CORE: &str = "nodeSelector: {pool: core}";
const REQUIRES_GPU: &str = "{requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: \
                            [{matchExpressions: [{key: pool, operator: In, values: [gpu]}]}]}}";

fn object(version: &str, kind: &str, metadata: &str, spec: &str) -> String {
    format!(
        "---\napiVersion: {version}\nkind: {kind}\nmetadata: {{{metadata}}}\nspec: {{{spec}}}\n"
    )
}

fn template(fields: &str) -> String {
    format!("template: {{spec: {{containers: [{{name: c, image: i}}], {fields}}}}}")
}

fn idle(metadata: &str) -> String {
    object("apps/v1", "Deployment", metadata, &format!("replicas: 0, {}", template(NO_POOL)))
}

fn keda(metadata: &str, spec: &str) -> String {
    object("keda.sh/v1alpha1", "ScaledObject", metadata, spec)
}

fn check(files: &[(&str, &str)]) -> Run {
    Folder::with(&[&[("pools.yaml", POOLS)], files].concat()).report("check .")
}

fn of_values(values: &str) -> Vec<String> {
    let folder = Folder::with(&[("pools.yaml", POOLS), ("app.yaml", values)]);
    verdicts(&folder.report("check pools.yaml -f app.yaml"))
}

fn of_resource(version: &str, spec: &str) -> Vec<String> {
    verdicts(&check(&[("thing.yaml", &object(version, "Thing", "name: thing", spec))]))
}

#[test]
fn zero_replicas_count_only_if_a_scaler_raises_them() {
    let target = "scaleTargetRef: {kind: Deployment, name: web}";
    let hpa = |minimum: &str| {
        object(
            "autoscaling/v2",
            "HorizontalPodAutoscaler",
            "name: s",
            &format!("{target}, {minimum}"),
        )
    };
    let paused = |annotation: &str| {
        keda(&format!("name: s, annotations: {{autoscaling.keda.sh/{annotation}}}"), target)
    };
    let command = |line: &str| {
        let pod = format!("template: {{spec: {{containers: [{{image: i, args: ['{line}']}}]}}}}");
        object("batch/v1", "Job", "name: job", &pod)
    };
    let reference = "workloadRef: {kind: Deployment, name: web}";
    let rows = [
        (keda("name: s", "scaleTargetRef: {name: web}"), Some("stranded")),
        (keda("name: s", "scaleTargetRef: {name: other}"), None),
        (keda("name: s", "scaleTargetRef: {kind: StatefulSet, name: web}"), None),
        (keda("name: s", "scaleTargetRef: {name: '${APP}'}"), Some("unknown")),
        (keda("name: s", "scaleTargetRef: {name: 'api-${ENV}'}"), None),
        (keda("name: s, namespace: default", target), Some("stranded")),
        (keda("name: s, namespace: shop", target), Some("unknown")),
        (paused("paused: 'true'"), None),
        (paused("paused-replicas: '0'"), None),
        (paused("paused-replicas: '2'"), Some("stranded")),
        // The controller reports "scaling is disabled since the replica count of the target is zero".
        (hpa("maxReplicas: 3"), None),
        (hpa("minReplicas: 2"), None),
        (hpa("minReplicas: 0"), Some("stranded")),
        (object("http.keda.sh/v1alpha1", "HTTPScaledObject", "name: s", target), Some("stranded")),
        (object("argoproj.io/v1alpha1", "Rollout", "name: s", reference), Some("stranded")),
        (object("example.org/v1", "Waker", "name: s", target), Some("unknown")),
        (command("kubectl scale deployment/web --replicas=2"), Some("unknown")),
        (command("kubectl scale deployment/web --replicas=0"), None),
    ];
    for (scaler, verdict) in rows {
        let run = check(&[("a.yaml", &idle("name: web")), ("b.yaml", &scaler)]);
        assert_eq!(run.landings().get("web").map(String::as_str), verdict, "{scaler}");
    }
}

#[test]
fn a_scaler_wakes_only_in_its_own_namespace() {
    let pods = idle("name: web, namespace: prod") + &idle("name: web, namespace: staging");
    let scaler = keda("name: s, namespace: prod", "scaleTargetRef: {name: web}");
    let run = check(&[("a.yaml", &scaler), ("b.yaml", &pods)]);
    assert_eq!(verdicts(&run), ["web stranded"]);
    assert_eq!(run.list("workloads")[0]["namespace"], "prod");
}

#[test]
fn a_scaler_is_found_under_the_names_that_kustomize_gives() {
    let with = |scaler: &str| {
        verdicts(&check(&[
            ("base/kustomization.yaml", "resources: [web.yaml]"),
            ("base/web.yaml", &idle("name: web")),
            ("prod/kustomization.yaml", "namePrefix: prod-\nresources: [../base, scaler.yaml]"),
            ("prod/scaler.yaml", scaler),
        ]))
    };
    let spec = "minReplicas: 0, scaleTargetRef: {kind: Deployment, name: web}";
    let hpa = object("autoscaling/v2", "HorizontalPodAutoscaler", "name: s", spec);
    assert_eq!(with(&hpa), ["prod-web stranded"]);
    assert_eq!(with(&keda("name: s", "scaleTargetRef: {name: prod-web}")), ["prod-web stranded"]);
    // Kustomize follows this reference only if it is configured to.
    assert_eq!(with(&keda("name: s", "scaleTargetRef: {name: web}")), ["prod-web unknown"]);
}

#[test]
fn a_custom_resource_of_zero_replicas_is_woken_like_any_workload() {
    let spec = format!("replicas: 0, {}", template(NO_POOL));
    let rollout = object("argoproj.io/v1alpha1", "Rollout", "name: web", &spec);
    let scaler = keda("name: s", "scaleTargetRef: {kind: Rollout, name: web}");
    assert_eq!(verdicts(&check(&[("a.yaml", &rollout), ("b.yaml", &scaler)])), ["web stranded"]);
    assert_eq!(verdicts(&check(&[("a.yaml", &rollout)])), [""; 0]);
}

#[test]
fn rays_groups_start_if_its_autoscaler_runs_or_they_have_a_minimum() {
    let with = |cluster: &str, group: &str| {
        let spec =
            format!("{cluster} workerGroupSpecs: [{{replicas: 0, {group} {}}}]", template(NO_POOL));
        of_resource("ray.io/v1", &spec)
    };
    let autoscaler = "enableInTreeAutoscaling: true,";
    assert_eq!(with(autoscaler, ""), ["thing stranded"]);
    assert_eq!(with("", "minReplicas: 1,"), ["thing stranded"]);
    assert_eq!(with(autoscaler, "maxReplicas: 0,"), [""; 0]);
    assert_eq!(with("", "maxReplicas: 5,"), [""; 0]);
}

#[test]
fn in_values_a_scaler_stands_beside_the_replicas() {
    let rows = [
        ("", None),
        ("maxReplicas: 4", Some("stranded")),
        ("autoscaling: {enabled: true}", Some("stranded")),
        ("autoscaling: {enabled: false, maxReplicas: 4}", None),
        ("autoscaling: {vpa: {enabled: true}, hpa: {enabled: false}}", None),
        ("autoscaling: {hpa: {enabled: true}}", Some("stranded")),
        ("autoscaling: {enabled: false}, keda: {enabled: true}", Some("stranded")),
        ("keda: {pollingInterval: 5}", Some("unknown")),
        ("keda: {enabled: true}, enabled: false", None),
    ];
    for (beside, verdict) in rows {
        let values = format!("web: {{{ON_CORE}}}\njob: {{replicaCount: 0, {NO_POOL}, {beside}}}");
        let found = of_values(&values);
        let job = found.iter().find_map(|line| line.strip_prefix("app/job "));
        assert_eq!(job, verdict, "{beside}");
    }
}

#[test]
fn the_zero_replicas_of_a_chart_do_not_hide_its_other_pods() {
    assert_eq!(
        of_values(&format!("replicaCount: 0\n{ON_CORE}\nworker: {{{NO_POOL}}}")),
        ["app stranded"]
    );
    assert_eq!(of_values(&format!("a: {{enabled: '${{ON}}', {NO_POOL}}}")), ["app unknown"]);
}

#[test]
fn a_pod_may_stand_under_any_key() {
    for key in ["data", "metadata", "status", "env", "tags", "userData", "volumes"] {
        let values = format!("web: {{{ON_CORE}}}\n{key}: {{{NO_POOL}}}");
        assert_eq!(of_values(&values), ["app/web lands".to_owned(), format!("app/{key} stranded")]);
    }
    assert_eq!(of_resource("example.org/v1", &format!("data: {{{NO_POOL}}}")), ["thing stranded"]);
    let reporting = object("example.org/v1", "Thing", "name: thing", &template(ON_CORE))
        + &format!("status: {{last: {{{NO_POOL}}}}}");
    assert_eq!(verdicts(&check(&[("a.yaml", &reporting)])), ["thing lands"]);
}

#[test]
fn each_form_of_a_placement_counts() {
    let rows = [
        (format!("nodeAffinity: {REQUIRES_GPU}"), "stranded"),
        ("nodeAffinityPreset: {type: hard, key: pool, values: [gpu]}".to_owned(), "stranded"),
        ("nodeAffinityPreset: {type: soft, key: pool, values: [gpu]}".to_owned(), "lands"),
        ("nodeSelector: {enabled: true, key: pool, value: gpu}".to_owned(), "stranded"),
        ("nodeSelector: {enabled: true, key: pool, value: core}".to_owned(), "lands"),
        ("nodeSelector: {enabled: false, key: pool, value: gpu}".to_owned(), "lands"),
        ("nodeSelector: {enabled: true, labels: {pool: gpu}}".to_owned(), "stranded"),
        ("nodeSelector: {enabled: true, size: large}".to_owned(), "unknown"),
        ("nodeSelector: |\n  pool: gpu".to_owned(), "stranded"),
        ("nodeSelector: pool=core".to_owned(), "lands"),
        ("nodeSelector: {matchLabels: {pool: gpu}}".to_owned(), "unknown"),
        (format!("affinity: {{enabled: false, nodeAffinity: {REQUIRES_GPU}}}"), "lands"),
        (format!("affinity: {{enabled: true, nodeAffinity: {REQUIRES_GPU}}}"), "stranded"),
        (format!("affinity: |\n  nodeAffinity: {REQUIRES_GPU}"), "unknown"),
    ];
    for (form, verdict) in rows {
        let values = format!("tolerations: [{{key: other, operator: Exists}}]\n{form}\n");
        assert_eq!(of_values(&values), [format!("app {verdict}")], "{form}");
    }
}

#[test]
fn operators_that_nest_or_share_a_placement_are_read_so() {
    let tolerant = "tolerations: [{key: dedicated, operator: Exists}]";
    let other = "tolerations: [{key: other, operator: Exists}]";
    let nested = |list| format!("affinity: {{nodeAffinity: {REQUIRES_GPU}, {list}}}");
    assert_eq!(of_resource("postgresql.cnpg.io/v1", &nested(tolerant)), ["thing lands"]);
    assert_eq!(of_resource("postgresql.cnpg.io/v1", &nested(other)), ["thing stranded"]);
    let shared = format!(
        "placement: {{all: {{{tolerant}}}, mon: {{nodeAffinity: {REQUIRES_GPU}, {other}}}}}"
    );
    assert_eq!(
        of_resource("ceph.rook.io/v1", &shared),
        ["thing/placement.all lands", "thing/placement.mon lands"]
    );
}

fn limit_range(metadata: &str, item: &str) -> String {
    object("v1", "LimitRange", metadata, &format!("limits: [{{type: Container, {item}}}]"))
}

fn sized(metadata: &str, containers: &str) -> String {
    object("v1", "Pod", metadata, &format!("{ON_CORE}, {containers}"))
}

/// Each answer is that of kube-apiserver 1.34.3.
#[test]
fn a_limit_range_fills_in_requests_and_refuses_as_admission_does() {
    let bare = "containers: [{name: a, image: i}]";
    let with = |resources: &str| {
        format!("containers: [{{name: a, image: i, resources: {{{resources}}}}}]")
    };
    let rows = [
        ("defaultRequest: {cpu: 1}", bare.to_owned(), Some("1")),
        ("default: {cpu: 2}", bare.to_owned(), Some("2")),
        ("max: {cpu: 3}, min: {cpu: 1}", bare.to_owned(), Some("3")),
        ("min: {cpu: 1}", bare.to_owned(), Some("1")),
        (
            "default: {cpu: 2}",
            "containers: [{name: a, image: i}, {name: b, image: i}]".to_owned(),
            Some("4"),
        ),
        ("default: {cpu: 2}", with("limits: {cpu: 1}"), Some("1")),
        ("default: {cpu: 2}", with("requests: {cpu: 1}"), Some("1")),
        (
            "default: {cpu: 2}",
            with("requests: {cpu: 1}") + ", initContainers: [{name: b, image: i}]",
            Some("2"),
        ),
        ("default: {cpu: 2}", with("requests: {cpu: 3}, limits: {cpu: 3}"), Some("3")),
        ("default: {cpu: 2}", with("requests: {cpu: 3}"), None),
        ("max: {cpu: 2}", with("requests: {cpu: 1}, limits: {cpu: 3}"), None),
        ("min: {cpu: 2}", with("requests: {cpu: 1}"), None),
    ];
    for (item, containers, cpu) in rows {
        let range = limit_range("name: r, namespace: shop", item);
        let run = check(&[
            ("a.yaml", &sized("name: p, namespace: shop", &containers)),
            ("b.yaml", &range),
        ]);
        let pod = &run.list("workloads")[0];
        let admitted = pod["requests"]["cpu"].as_str().filter(|_| pod["verdict"] == "lands");
        assert_eq!(admitted, cpu, "{item} with {containers}");
        assert_eq!(run.faults().is_empty(), cpu.is_some(), "{item} with {containers}");
    }
}

#[test]
fn a_limit_range_acts_only_where_it_surely_stands() {
    let rows = [
        (", namespace: shop", ", namespace: shop", "6", "too-large"),
        ("", "", "6", "too-large"),
        (", namespace: '${NS}'", ", namespace: '${NS}'", "6", "too-large"),
        (", namespace: shop", ", namespace: other", "6", "fits"),
        (", namespace: shop", "", "6", "not-judged"),
        (", namespace: shop", "", "1", "fits"),
        (", namespace: '${NS}'", ", namespace: shop", "6", "not-judged"),
        ("", "", "'${CPU}'", "not-judged"),
    ];
    for (of_range, of_pod, cpu, room) in rows {
        let range = limit_range(&format!("name: r{of_range}"), &format!("default: {{cpu: {cpu}}}"));
        let pod = sized(&format!("name: p{of_pod}"), "containers: [{image: i}]");
        let run = check(&[("a.yaml", &pod), ("b.yaml", &range)]);
        assert_eq!(run.list("workloads")[0]["room"], room, "{range}{pod}");
    }
}

#[test]
fn a_limit_range_sizes_a_charts_pods_and_not_those_that_already_run() {
    let range = limit_range("name: r", "defaultRequest: {cpu: 6}");
    let running = sized("name: p", "containers: [{image: i}]") + "status: {phase: Running}\n";
    let values = format!("autoDiscovery: {{clusterName: main}}\n{ON_CORE}");
    let folder = Folder::with(&[
        ("pools.yaml", POOLS),
        ("a.yaml", &(range + &running)),
        ("v.yaml", &values),
    ]);
    let run = folder.report("check pools.yaml a.yaml -f v.yaml --chart cluster-autoscaler");
    assert_eq!(verdicts(&run), ["p lands", "cluster-autoscaler stranded"]);
}

#[test]
fn terraform_makes_limit_ranges_and_scalers_too() {
    let root = |more: &str| {
        let text = format!(
            r#"
variable "name" {{}}
resource "kubernetes_deployment_v1" "web" {{
  metadata {{
    name      = var.name
    namespace = "shop"
  }}
  spec {{
    replicas = 0
    template {{
      spec {{
        node_selector = {{ pool = "core" }}
        container {{ image = "i" }}
      }}
    }}
  }}
}}
resource "kubernetes_limit_range_v1" "defaults" {{
  metadata {{ namespace = "shop" }}
  spec {{
    limit {{
      type            = "Container"
      default_request = {{ cpu = "6" }}
    }}
  }}
}}
{more}"#
        );
        verdicts(
            &Folder::with(&[("pools.yaml", POOLS), ("main.tf", &text)])
                .report("check . pools.yaml"),
        )
    };
    let scaler = r#"
resource "kubernetes_horizontal_pod_autoscaler_v2" "web" {
  metadata { namespace = "shop" }
  spec {
    min_replicas = 0
    scale_target_ref {
      kind = "Deployment"
      name = var.name
    }
  }
}"#;
    assert_eq!(root(scaler), ["kubernetes_deployment_v1.web stranded"]);
    assert_eq!(root(""), [""; 0]);
}

#[test]
fn a_daemon_set_takes_its_room_once_in_each_namespace() {
    let agent =
        "template: {spec: {containers: [{name: a, image: i, resources: {requests: {cpu: 2}}}]}}";
    let web = sized("name: web", "containers: [{image: i, resources: {requests: {cpu: 1500m}}}]");
    let room = |[one, other]: [&str; 2]| {
        let run = check(&[
            ("web.yaml", &web),
            ("base/kustomization.yaml", "resources: [agent.yaml]"),
            ("base/agent.yaml", &object("apps/v1", "DaemonSet", "name: agent", agent)),
            ("a/kustomization.yaml", &format!("resources: [../base]\n{one}")),
            ("b/kustomization.yaml", &format!("resources: [../base]\n{other}")),
        ]);
        run.list("workloads").into_iter().find(|pod| pod["name"] == "web").unwrap()["room"].clone()
    };
    let larger = "patches: [{target: {name: agent}, patch: '[{op: replace, value: 3, \
                  path: /spec/template/spec/containers/0/resources/requests/cpu}]'}]";
    assert_eq!(room(["", ""]), "fits");
    assert_eq!(room(["namespace: x", "namespace: x"]), "fits");
    assert_eq!(room(["", larger]), "tight");
    assert_eq!(room(["namespace: x", "namespace: y"]), "too-large");
    assert_eq!(room(["namePrefix: x-", ""]), "too-large");
}

#[test]
fn an_unknown_in_a_volume_or_a_sidecar_is_not_taken_for_absent() {
    let with = |claim: &str, bound_to: &str, terms: &str| {
        let volumes = format!("volumes: [{{persistentVolumeClaim: {{claimName: '{claim}'}}}}]");
        let affinity = format!("nodeAffinity: {{required: {{nodeSelectorTerms: {terms}}}}}");
        let objects = object("v1", "Pod", "name: p", &volumes)
            + &object(
                "v1",
                "PersistentVolumeClaim",
                "name: data",
                &format!("volumeName: '{bound_to}'"),
            )
            + &object("v1", "PersistentVolume", "name: disk", &affinity);
        verdicts(&check(&[("a.yaml", &objects)])).concat()
    };
    let terms = "[{matchExpressions: [{key: pool, operator: In, values: [gone]}]}]";
    assert_eq!(with("data", "disk", terms), "p stranded");
    assert_eq!(with("other-${N}", "disk", terms), "p lands");
    assert_eq!(with("${CLAIM}", "disk", terms), "p unknown");
    assert_eq!(with("data", "${VOLUME}", terms), "p unknown");
    assert_eq!(with("data", "disk", "'${TERMS}'"), "p unknown");
    assert_eq!(with("data", "disk", &terms.replace("gone", "'${ZONE}'")), "p unknown");

    let asks = "image: i, resources: {requests: {cpu: 3}}";
    let containers =
        format!("containers: [{{{asks}}}], initContainers: [{{{asks}, restartPolicy: '${{P}}'}}]");
    let run = check(&[("a.yaml", &sized("name: p", &containers))]);
    assert_eq!(run.list("workloads")[0]["room"], "not-judged");
}

#[test]
fn each_pod_that_is_passed_over_is_ruled_out_with_its_lines() {
    let pod = "  template:\n    spec:\n      nodeSelector:\n        pool: gone\n";
    let head = |version: &str, kind: &str| {
        format!("apiVersion: {version}\nkind: {kind}\nmetadata: {{name: a}}\n")
    };
    let thing = head("example.org/v1", "Thing");
    let preferred = "spec:\n  affinity:\n    nodeAffinity:\n      preferredDuringSchedulingIgnoredDuringExecution:\n      - pool: gone\n";
    let rows = [
        (
            format!("{}spec:\n  replicas: 0\n{pod}", head("apps/v1", "Deployment")),
            "nothing scales it",
        ),
        (
            format!(
                "{}template:\n  spec:\n    nodeSelector:\n      pool: gone\n",
                head("v1", "PodTemplate")
            ),
            "PodTemplate",
        ),
        (format!("{thing}spec:\n  replicas: 0\n{pod}"), "nothing scales it"),
        (format!("{thing}spec:\n  enabled: false\n{pod}"), "`enabled` is false"),
        (format!("{thing}status:\n{pod}"), "status"),
        (format!("{}{preferred}", head("v1", "Pod")), "preferred"),
        ("tolerations:\n- key: gone\n".to_owned(), "no pod"),
    ];
    for (text, reason) in rows {
        let line = text.lines().position(|line| line.contains("gone")).unwrap() as u64 + 1;
        let places = check(&[("a.yaml", &text)]).list("ruled_out");
        let covers = |place: &serde_json::Value| {
            (place["line"].as_u64()..=place["end_line"].as_u64()).contains(&Some(line))
                && place["reason"].as_str().unwrap().contains(reason)
        };
        assert!(places.iter().any(covers), "{text}{places:#?}");
    }
}
