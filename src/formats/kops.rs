//! kOps InstanceGroups, and the Cluster whose kubelet settings they inherit.

use serde_json::{Value as Json, json};

use super::decode::{Layout, TaintSyntax};
use super::{Codec, Decoder, Detail, Writer, encode};
use crate::model::{Pool, Provider, Trait};
use crate::source::Value;

pub(crate) const API_VERSIONS: [&str; 3] = ["kops.k8s.io/v1alpha2", "kops.k8s.io/v1alpha3", "kops/v1alpha2"];
const CLUSTER_LABEL: &str = "kops.k8s.io/cluster";

pub(crate) const LAYOUT: Layout = Layout {
    provider: Some(Provider::Kops),
    name: "metadata.name",
    taints: "spec.taints",
    syntax: TaintSyntax::STRINGS,
    labels: "spec.nodeLabels",
    machine: "spec.machineType",
    min: "spec.minSize",
    max: "spec.maxSize",
    desired: "",
    other_taints: &["spec.kubelet.taints"],
};

pub(super) static CODEC: Codec = Codec {
    name: "kops",
    about: "InstanceGroups, in all three API versions",
    provider: LAYOUT.provider,
    syntax: LAYOUT.syntax,
    detect: |object| is_kind(object, "InstanceGroup"),
    decode,
    writer: Some(Writer {
        pools: |pools| encode::document_per_pool(pools, encode),
        taints: |pools| encode::taint_lists(pools, LAYOUT.syntax),
        breaches: encode::no_breaches,
        omits: &[Detail::Spot, Detail::Windows],
    }),
};

fn is_kind(object: &Value, kind: &str) -> bool {
    object.str_at("kind") == Some(kind)
        && object.str_at("apiVersion").is_some_and(|version| API_VERSIONS.contains(&version))
}

fn decode(decoder: &mut Decoder, object: &Value) {
    let mut pool = decoder.pool(object, &LAYOUT, "unnamed");
    let role = object.str_at("spec.role").unwrap_or_default();
    if role == "Bastion" {
        // A bastion runs no kubelet, so it is no pool.
        return decoder.decoded.fragments += 1;
    }
    pool.set(Trait::ControlPlane, matches!(role, "Master" | "ControlPlane"));
    pool.cluster = object.at("metadata.labels").and_then(|labels| labels.get(CLUSTER_LABEL)?.scalar_text());

    let clusters = decoder
        .siblings
        .by(|other| is_kind(other, "Cluster").then(|| other.str_at("metadata.name").unwrap_or_default().to_owned()));
    let cluster = pool.cluster.as_ref().map_or(clusters.values().next(), |name| clusters.get(name));
    let inherited = match (pool.is(Trait::ControlPlane), object.str_at("apiVersion")) {
        (false, _) => "spec.kubelet.taints",
        (true, Some("kops.k8s.io/v1alpha3")) => "spec.controlPlaneKubelet.taints",
        (true, _) => "spec.masterKubelet.taints",
    };
    let from_cluster = cluster.map_or(&[][..], |cluster| cluster.items_at(inherited));
    // kOps takes the union, so the same text twice is one taint.
    for taint in decoder.list_at(object, "spec.kubelet.taints").iter().chain(from_cluster) {
        if !pool.taints().any(|known| taint.as_str().and_then(|text| text.parse().ok()).as_ref() == Some(known)) {
            decoder.taint(&mut pool, taint, LAYOUT.syntax);
        }
    }
    let nvidia =
        [Some(object), cluster].into_iter().flatten().find_map(|each| each.at("spec.containerd.nvidiaGPU.enabled"));
    pool.set(Trait::NvidiaRuntime, nvidia.is_some_and(Value::is_true));
    read_hardware(decoder, &mut pool, object);
    decoder.add(pool);
}

fn read_hardware(decoder: &mut Decoder, pool: &mut Pool, object: &Value) {
    if object.at("spec.mixedInstancesPolicy.instances").is_some() {
        pool.machine_types.clear();
        decoder.machines(pool, object, "spec.mixedInstancesPolicy.instances");
    }
    pool.machine_types = pool.machine_types.iter().flat_map(|list| list.split(',')).map(str::to_owned).collect();
    let on_demand = object.at("spec.mixedInstancesPolicy.onDemandAboveBase").and_then(Value::as_integer);
    let on_gce = object.str_at("spec.gcpProvisioningModel") == Some("SPOT");
    pool.set(Trait::Spot, object.at("spec.maxPrice").is_some() || on_demand == Some(0) || on_gce);
    if let Some(accelerator) = object.items_at("spec.guestAccelerators").first() {
        pool.set(Trait::Gpu, true);
        pool.gpu.model = decoder.text_at(accelerator, "acceleratorType");
        pool.gpu.count = decoder.count_at(accelerator, "acceleratorCount");
    }
}

fn encode(pool: &Pool) -> Json {
    let size = pool.size.filled();
    let accelerator = |model| [json!({"acceleratorType": model, "acceleratorCount": pool.gpu.count.unwrap_or(1)})];
    json!({
        "apiVersion": API_VERSIONS[0],
        "kind": "InstanceGroup",
        "metadata": {"name": pool.name, "labels": {CLUSTER_LABEL: pool.cluster}},
        "spec": {
            "role": if pool.is(Trait::ControlPlane) { "Master" } else { "Node" },
            "machineType": pool.machine_types.first(),
            "mixedInstancesPolicy": {"instances": (pool.machine_types.len() > 1).then_some(&pool.machine_types)},
            "guestAccelerators": pool.gpu.model.as_ref().map(accelerator),
            "minSize": size.map(|size| size.min),
            "maxSize": size.map(|size| size.max),
            "nodeLabels": encode::labels(pool),
            "taints": encode::taints(pool, LAYOUT.syntax),
        },
    })
}
