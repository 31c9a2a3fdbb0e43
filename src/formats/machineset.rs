//! OpenShift's MachineSet.

use super::decode::{Layout, TaintSyntax, set_trait};
use super::placeholders::without_placeholders;
use super::{Codec, Decoder, Decoding, Reads};
use crate::base::fields::Field;
use crate::base::model::{Provider, Trait};
use crate::base::source::Value;

const PROVIDER_SPEC: &str = "spec.template.spec.providerSpec.value";

const LAYOUT: Layout = Layout {
    provider: Some(Provider::Openshift),
    name: "metadata.name",
    taints: "spec.template.spec.taints",
    // Those under `spec.template.metadata` are the Machine's own, and do not reach the Node.
    labels: "spec.template.spec.metadata.labels",
    desired: "spec.replicas",
    ..Layout::NONE
};

pub(super) static CODEC: Codec = Codec {
    name: "machineset",
    about: "OpenShift's MachineSet",
    provider: LAYOUT.provider,
    syntax: TaintSyntax::KUBE,
    reads: Reads::Data(Decoding {
        detect: |object| {
            object.kind() == Some("MachineSet")
                && object
                    .api_version()
                    .is_some_and(|version| version.starts_with("machine.openshift.io/"))
        },
        decode,
    }),
    writer: None,
};

fn decode(decoder: &mut Decoder, object: &Value) {
    let object = &without_placeholders(object);
    let mut pool = decoder.pool(object, &LAYOUT, "unnamed");
    let machine_labels = object.at("spec.template.metadata.labels");
    let system = machine_labels.and_then(|labels| labels.get("machine.openshift.io/os-id"));
    set_trait(
        &mut pool,
        Trait::Windows,
        system
            .map_or(Field::Absent, |name| decoder.reader.scalar(name, "the os-id"))
            .map(|name| name == "Windows"),
    );
    decoder.stray_labels(&mut pool, machine_labels, LAYOUT.labels);
    if let Some(cloud) = object.at(PROVIDER_SPEC) {
        ["instanceType", "vmSize", "machineType"]
            .iter()
            .for_each(|field| decoder.machines(&mut pool, cloud, field));
        decoder.trait_from_flag(&mut pool, Trait::Spot, cloud, "preemptible");
        decoder
            .trait_at(&mut pool, Trait::Spot, cloud, "provisioningModel", |model| model == "Spot");
        for options in ["spotMarketOptions", "spotVMOptions"] {
            set_trait(&mut pool, Trait::Spot, decoder.reader.find(cloud, options).map(|_| true));
        }
        set_trait(
            &mut pool,
            Trait::Gpu,
            decoder.reader.list_at(cloud, "gpus").map(|gpus| !gpus.is_empty()),
        );
    }
    decoder.add(pool);
}
