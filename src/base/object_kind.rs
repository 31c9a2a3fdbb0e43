//! What is known of the kinds of Kubernetes object that no codec reads.

use super::model::Role;
use super::source::{Value, ValuePath};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ObjectKind {
    /// Its selectors and tolerations choose nodes for something other than pods.
    NotAboutPods,
    /// It is no pod, though it may hold or change the settings of others.
    NoPodOfItsOwn,
    /// It installs further objects. This is what to call it.
    Deploys(&'static str),
    /// It makes pods, even if it shows none.
    MakesPods,
    Other,
}

/// The API group of Dask's Kubernetes operator.
pub(crate) const DASK_OPERATOR: &str = "kubernetes.dask.org";

const ANY_GROUP: &str = "";
const ANY_KIND: &[&str] = &[];

/// A part of the API group, and the kinds. The first row that matches counts.
const KINDS: [(&str, &[&str], ObjectKind); 27] = [
    (
        ANY_GROUP,
        &[
            "CustomResourceDefinition",
            "CompositeResourceDefinition",
            "PersistentVolume",
            "CiliumBGPPeeringPolicy",
            "CiliumBGPClusterConfig",
            "CiliumClusterwideNetworkPolicy",
            "CiliumL2AnnouncementPolicy",
            "L2Advertisement",
            "BGPAdvertisement",
        ],
        ObjectKind::NotAboutPods,
    ),
    ("fluxcd.io", &["HelmRelease"], ObjectKind::Deploys("a Flux release")),
    ("fluxcd.io", &["Kustomization"], ObjectKind::Deploys("a Flux kustomization")),
    (
        "argoproj.io",
        &["Application", "ApplicationSet"],
        ObjectKind::Deploys("an Argo CD application"),
    ),
    (
        "helm.cattle.io",
        &["HelmChart", "HelmChartConfig"],
        ObjectKind::Deploys("a k3s Helm release"),
    ),
    ("helm.crossplane.io", &["Release"], ObjectKind::Deploys("a Crossplane Helm release")),
    ("argoproj.io", &["Workflow", "CronWorkflow", "WorkflowTemplate"], ObjectKind::MakesPods),
    ("sparkoperator", &["SparkApplication", "ScheduledSparkApplication"], ObjectKind::MakesPods),
    ("monitoring.coreos.com", &["Prometheus", "Alertmanager"], ObjectKind::MakesPods),
    ("actions.summerwind.dev", &["RunnerDeployment", "RunnerSet"], ObjectKind::MakesPods),
    ("postgresql.cnpg.io", &["Cluster", "Pooler"], ObjectKind::MakesPods),
    ("acid.zalan.do", &["postgresql"], ObjectKind::MakesPods),
    ("crunchydata.com", &["PostgresCluster"], ObjectKind::MakesPods),
    ("rabbitmq.com", &["RabbitmqCluster"], ObjectKind::MakesPods),
    ("k8s.elastic.co", &["Elasticsearch", "Kibana", "Logstash"], ObjectKind::MakesPods),
    ("kafka.strimzi.io", &["Kafka", "KafkaConnect", "KafkaNodePool"], ObjectKind::MakesPods),
    (DASK_OPERATOR, &["DaskCluster", "DaskWorkerGroup", "DaskJob"], ObjectKind::MakesPods),
    ("serving.knative.dev", &["Service"], ObjectKind::MakesPods),
    (
        ANY_GROUP,
        &[
            "Composition",
            "ConfigMap",
            "Secret",
            "StorageClass",
            "Kustomization",
            "Component",
            "Release",
            "Placement",
            "ClusterResourcePlacement",
            "PropagationPolicy",
            "ClusterPropagationPolicy",
            "OverridePolicy",
            "ResourceFlavor",
            "Assign",
            "ModifySet",
            "MutatingAdmissionPolicy",
            "MachineConfigPool",
            "NodeFeatureRule",
        ],
        ObjectKind::NoPodOfItsOwn,
    ),
    ("kyverno.io", ANY_KIND, ObjectKind::NoPodOfItsOwn),
    ("gatekeeper.sh", ANY_KIND, ObjectKind::NoPodOfItsOwn),
    ("cilium.io", ANY_KIND, ObjectKind::NoPodOfItsOwn),
    ("projectcalico.org", ANY_KIND, ObjectKind::NoPodOfItsOwn),
    ("networking.k8s.io", ANY_KIND, ObjectKind::NoPodOfItsOwn),
    ("config.k8s.io", ANY_KIND, ObjectKind::NoPodOfItsOwn),
    ("cluster.x-k8s.io", ANY_KIND, ObjectKind::NoPodOfItsOwn),
    ("toolkit.fluxcd.io", ANY_KIND, ObjectKind::NoPodOfItsOwn),
];

impl ObjectKind {
    pub fn of(object: &Value) -> Self {
        let text = |key| object.get(key).and_then(Value::as_str).unwrap_or_default();
        Self::named(text("apiVersion"), text("kind"))
    }

    /// `group` is any text that holds the API group.
    pub fn named(group: &str, kind: &str) -> Self {
        for (part, kinds, found) in KINDS {
            if (kinds.is_empty() || kinds.contains(&kind)) && group.contains(part) {
                return found;
            }
        }
        Self::Other
    }

    /// Whether a map in it that has a pod's fields is a pod.
    pub fn shows_its_own_pods(self) -> bool {
        matches!(self, Self::MakesPods | Self::Other)
    }

    pub fn leads_to_pods(self) -> bool {
        matches!(self, Self::Deploys(_) | Self::MakesPods)
    }
}

/// The role of the pod whose spec stands at `path` in the object, if its kind tells.
pub(crate) fn role_at(object: &Value, path: &ValuePath) -> Option<Role> {
    if object.api_version()?.split('/').next() != Some(DASK_OPERATOR) {
        return None;
    }
    match Vec::from_iter(path.keys())[..] {
        [.., "scheduler", "spec"] => Some(Role::DaskScheduler),
        [.., "worker", "spec"] => Some(Role::DaskWorker),
        _ => None,
    }
}

/// Its schema can fill megabytes and holds no setting, so work on every value skips it.
pub(crate) fn is_a_definition(object: &Value) -> bool {
    object.kind() == Some("CustomResourceDefinition")
}
