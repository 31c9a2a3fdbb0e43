//! Pools and pods inside other things.

mod provider;

use crate::base::fields::Dialect;
use crate::base::model::{CompanionCount, Destination, Workload, WorkloadId, Written};
use crate::base::object_kind::ObjectKind;
use crate::base::source::{Block, Budget, Document, Value};
use crate::formats::kubernetes::QUEUE_LABEL;
use crate::formats::without_short_placeholders;
use crate::formats::{Declaration, Decoder};
use crate::languages::read;

/// Reads the pods in a custom resource. Returns whether there were any.
pub(super) fn decode_object(decoder: &mut Decoder, object: &Value) -> bool {
    let is_of_a_group = object.api_version().is_some_and(|version| version.contains('/'));
    let Some(kind) =
        object.kind().filter(|_| is_of_a_group && ObjectKind::of(object).shows_its_own_pods())
    else {
        return false;
    };
    decoder.reader.dialect = Dialect::Data;
    let name = object.at("metadata.name").or(object.at("metadata.generateName"));
    let owner = Workload {
        id: WorkloadId::new(name.and_then(Value::as_str).unwrap_or(kind)),
        namespace: object.at("metadata.namespace").and_then(Value::scalar_text),
        // Those of its pods are not at hand, so these can only show that it may be reached.
        labels: match object.at("metadata.labels") {
            Some(own) if own.has(QUEUE_LABEL) => vec![own.clone(), Value::null(&object.span)],
            _ => Vec::new(),
        },
        span: name.unwrap_or(object).span.clone(),
        ..Workload::default()
    };
    let pods = decoder.reader.inferred_pods(&without_short_placeholders(object), &owner);
    let has_pods = !pods.is_empty();
    decoder.decoded.partly_read.extend(has_pods.then(|| object.clone()));
    decoder.decoded.workloads.extend(pods);
    has_pods
}

pub(super) fn set_aside(decoder: &mut Decoder, document: Document) {
    decoder.decoded.declarations.push(Declaration {
        document,
        cluster: None,
        existence_doubt: None,
    });
}

/// One whose cluster the files do not tell stays unread.
pub(super) fn set_aside_block(decoder: &mut Decoder, mut block: Block) {
    block.connects_to = connection_of(&block, decoder);
    let Ok(cluster) = decoder.owner_of(&block) else { return };
    let before = Counts::of(decoder);
    set_aside(decoder, Document::Terraform(Box::new(block.clone())));
    before.adopt_the_rest(decoder, &block, cluster);
    decoder.followed.insert(block.address);
}

/// A root that makes a cluster often looks that same one up again.
fn connection_of(block: &Block, decoder: &Decoder) -> Option<String> {
    let has_its_own = !decoder.decoded.clusters.is_empty() || !decoder.decoded.pools.is_empty();
    block.connects_to.clone().filter(|_| !has_its_own)
}

/// Whether the resource makes objects in a cluster.
pub(super) fn is_in_a_cluster(block: &Block) -> bool {
    let kind = block.resource_type().unwrap_or_default();
    matches!(kind, "helm_release" | "kubernetes_manifest" | "kubectl_manifest")
        || provider::kind_of(kind).is_some()
}

/// The Kubernetes objects of such a resource, if their shape is known.
pub(super) fn objects(block: &Block, budget: &Budget) -> Option<Vec<Value>> {
    let objects = match block.resource_type()? {
        "kubectl_manifest" => read::nested::documents(block.values.get("yaml_body")?, budget)?,
        "kubernetes_manifest" => vec![provider::with_text_where_due(block.values.get("manifest")?)],
        kind => vec![provider::manifest(provider::kind_of(kind)?, block)],
    };
    objects.iter().all(|object| object.kind().is_some()).then_some(objects)
}

fn written_as(pod: &Workload, block: &Block, objects: &[Value]) -> Option<Written> {
    let names_it = |part: &Value| part.span.sort_key() == pod.span.sort_key();
    let named = objects.iter().find(|object| object.search(&names_it).is_some());
    let object = named.or(objects.first().filter(|_| objects.len() == 1))?.clone();
    let has_blocks = block.resource_type().and_then(provider::kind_of).is_some();
    Some(if has_blocks { Written::Blocks(object) } else { Written::Manifest(object) })
}

/// How many things had been read before a Terraform block's objects were.
pub(super) struct Counts {
    pools: usize,
    workloads: usize,
    declarations: usize,
    companions: CompanionCount,
}

impl Counts {
    pub fn of(decoder: &Decoder) -> Self {
        let decoded = &decoder.decoded;
        Self {
            pools: decoded.pools.len(),
            workloads: decoded.workloads.len(),
            declarations: decoded.declarations.len(),
            companions: decoded.companions.count(),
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
        let destination = connection_of(block, decoder).map(Destination::Named);
        let has_pods = decoder.decoded.workloads.len() > self.workloads;
        let objects =
            has_pods.then(|| objects(block, &decoder.budget)).flatten().unwrap_or_default();
        let decoded = &mut decoder.decoded;
        for pool in decoded.pools.iter_mut().skip(self.pools) {
            (pool.cluster, pool.existence_doubt) =
                (cluster.clone(), doubt.cloned().or(pool.existence_doubt.take()));
        }
        for pod in decoded.workloads.iter_mut().skip(self.workloads) {
            (pod.cluster, pod.existence_doubt) = (cluster.clone(), doubt.cloned());
            pod.destination = pod.destination.take().or(destination.clone());
            pod.written = written_as(pod, block, &objects).map(Box::new);
        }
        for scope in decoded.companions.scopes_since(self.companions) {
            (scope.cluster, scope.existence_doubt) = (cluster.clone(), doubt.cloned());
        }
        for each in decoded.declarations.iter_mut().skip(self.declarations) {
            (each.cluster, each.existence_doubt) = (cluster.clone(), doubt.cloned());
        }
    }
}
