//! Pools, pods and releases inside other things.

mod gitops;
mod helm;
mod provider;

use crate::base::fields::Dialect;
use crate::base::model::{Workload, WorkloadId};
use crate::base::source::{Block, Value};
use crate::formats::Decoder;
use crate::formats::without_short_placeholders;
use crate::languages::read;

pub(super) use helm::{add_ons, decode_release};

/// Kinds whose selectors and tolerations place no pod of their own.
const NO_PODS: [&str; 24] = [
    "CustomResourceDefinition",
    "CompositeResourceDefinition",
    "Composition",
    "ConfigMap",
    "Secret",
    "StorageClass",
    "Kustomization",
    "Component",
    "ApplicationSet",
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
    "L2Advertisement",
    "BGPAdvertisement",
    "HelmChartConfig",
    "Release",
];
/// The same for all kinds of an API group that ends so.
const GROUPS_WITH_NO_PODS: [&str; 7] = [
    "kyverno.io",
    "gatekeeper.sh",
    "cilium.io",
    "projectcalico.org",
    "networking.k8s.io",
    "config.k8s.io",
    "cluster.x-k8s.io",
];

/// Reads a GitOps object, or the pods in a custom resource. Returns whether there were any.
pub(super) fn decode_object(decoder: &mut Decoder, object: &Value) -> bool {
    let Some(((group, _), kind)) = object
        .str_at("apiVersion")
        .and_then(|version| version.split_once('/'))
        .zip(object.str_at("kind"))
    else {
        return false;
    };
    decoder.reader.dialect = Dialect::Data;
    if let Some(is_read) = gitops::decode(decoder, object, group, kind) {
        return is_read;
    }
    if NO_PODS.contains(&kind) || GROUPS_WITH_NO_PODS.iter().any(|ending| group.ends_with(ending)) {
        return false;
    }
    let name = object.at("metadata.name").or(object.at("metadata.generateName"));
    let owner = Workload {
        id: WorkloadId::new(name.and_then(Value::as_str).unwrap_or(kind)),
        namespace: object.str_at("metadata.namespace").map(str::to_owned),
        span: name.unwrap_or(object).span.clone(),
        ..Workload::default()
    };
    let pods = decoder.reader.inferred_pods(&without_short_placeholders(object), &owner);
    let has_pods = !pods.is_empty();
    decoder.decoded.partly_read.extend(has_pods.then(|| object.clone()));
    decoder.decoded.workloads.extend(pods);
    has_pods
}

/// Whether the resource makes objects in a cluster.
pub(super) fn is_in_a_cluster(block: &Block) -> bool {
    let kind = block.resource_type().unwrap_or_default();
    matches!(kind, "helm_release" | "kubernetes_manifest" | "kubectl_manifest")
        || provider::kind_of(kind).is_some()
}

/// The Kubernetes objects of such a resource, if their shape is known.
pub(super) fn objects(block: &Block) -> Option<Vec<Value>> {
    let objects = match block.resource_type()? {
        "kubectl_manifest" => read::nested::documents(block.values.get("yaml_body")?)?,
        "kubernetes_manifest" => vec![provider::with_text_where_due(block.values.get("manifest")?)],
        kind => vec![provider::manifest(provider::kind_of(kind)?, block)],
    };
    objects.iter().all(|object| object.str_at("kind").is_some()).then_some(objects)
}

/// How many things had been read before a Terraform block's objects were.
pub(super) struct Counts {
    pools: usize,
    workloads: usize,
    releases: usize,
}

impl Counts {
    pub fn of(decoder: &Decoder) -> Self {
        let decoded = &decoder.decoded;
        Self {
            pools: decoded.pools.len(),
            workloads: decoded.workloads.len(),
            releases: decoded.releases.len(),
        }
    }

    /// Gives those since then what the block says of them.
    pub fn adopt_the_rest(self, decoder: &mut Decoder, block: &Block, cluster: Option<String>) {
        let doubt = block.existence_doubt.as_ref().and_then(Value::as_unknown);
        if let Some(gap) =
            block.existence_doubt.as_ref().filter(|_| decoder.decoded.pools.len() > self.pools)
        {
            decoder.needed(gap);
        }
        let decoded = &mut decoder.decoded;
        for pool in decoded.pools.iter_mut().skip(self.pools) {
            (pool.cluster, pool.existence_doubt) =
                (cluster.clone(), doubt.cloned().or(pool.existence_doubt.take()));
        }
        for pod in decoded.workloads.iter_mut().skip(self.workloads) {
            (pod.cluster, pod.existence_doubt) = (cluster.clone(), doubt.cloned());
            pod.slots.clear();
            pod.no_slot = Some(
                "add the toleration in Terraform; `taintconv tolerations --for terraform` writes the blocks",
            );
        }
        for release in decoded.releases.iter_mut().skip(self.releases) {
            (release.cluster, release.existence_doubt) = (cluster.clone(), doubt.cloned());
        }
    }
}
