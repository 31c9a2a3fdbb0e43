//! eksctl's ClusterConfig. It spells effects as Kubernetes does, though EKS does not.

use serde_json::json;

use super::auto_mode::{self, ByDefault};
use crate::base::findings::wording::quote;
use crate::base::model::{Cluster, LabelValue, Naming, Pool, Provider, TaintHome, Trait, Version};
use crate::base::source::Value;
use crate::formats::decode::{Layout, TaintSyntax};
use crate::formats::eks::{bootstrap, launch_template};
use crate::formats::platform::{Breach, Subject};
use crate::formats::{Codec, Decoder, Decoding, Makes, Reads, Writer, autoscaler, encode, kubelet};
use crate::languages::write::{Generated, compact};

const GROUP_LABEL: &str = "alpha.eksctl.io/nodegroup-name";
const CLUSTER_LABEL: &str = "alpha.eksctl.io/cluster-name";
const API_VERSION: &str = "eksctl.io/v1alpha5";

pub(crate) const LAYOUT: Layout = Layout {
    provider: Some(Provider::Eks),
    name: "name",
    taints: "taints",
    syntax: TaintSyntax::KUBE,
    labels: "labels",
    machine: "instanceType",
    min: "minSize",
    max: "maxSize",
    desired: "desiredCapacity",
    other_taints: &["kubeletExtraConfig.registerWithTaints"],
};

pub(in crate::formats) static CODEC: Codec = Codec {
    name: "eksctl",
    about: "a ClusterConfig, with managed and unmanaged groups",
    provider: LAYOUT.provider,
    syntax: LAYOUT.syntax,
    reads: Reads::Data(Decoding {
        detect: |document| {
            document.api_version().is_some_and(|version| version.starts_with("eksctl.io/"))
        },
        decode,
    }),
    writer: Some(Writer {
        pools: encode,
        taints: |pools| encode::taint_lists(pools, LAYOUT.syntax),
        breaches,
        holds: super::holds,
        makes: Makes::Pools,
        default_machine: Some("m5.large"),
        own_labels: &[GROUP_LABEL, CLUSTER_LABEL],
    }),
};

fn decode(decoder: &mut Decoder, document: &Value) {
    let name = document.name_at("metadata.name");
    for (field, managed) in [("nodeGroups", false), ("managedNodeGroups", true)] {
        for group in decoder.pools_at(document, field) {
            let mut pool = read_group(decoder, &group, managed);
            let own_name = (pool.naming == Naming::Exact).then(|| pool.name.clone());
            pool.labels.imply(GROUP_LABEL, LabelValue::among(own_name.into_iter().collect()));
            pool.labels.imply(
                CLUSTER_LABEL,
                LabelValue::among(name.map(str::to_owned).into_iter().collect()),
            );
            decoder.add(Pool { cluster: name.map(str::to_owned), ..pool });
        }
    }
    for profile in document.get("fargateProfiles").into_iter().flat_map(Value::members) {
        super::read_fargate_selectors(decoder, profile.get("selectors"));
    }
    let is_tolerant_dns = |addon: &Value| {
        addon.get("name").is_some_and(|name| name.may_be("coredns"))
            && addon.get("configurationValues").is_some_and(|values| {
                values.as_unknown().is_some() || values.partial_text().contains("olerations")
            })
    };
    decoder.decoded.clusters.push(Cluster {
        name: name.map(str::to_owned),
        span: document.at("metadata.name").unwrap_or(document).span.clone(),
        version: Version::at(document, &["metadata.version"]),
        dns_provided_for: !document.members_at("fargateProfiles").is_empty()
            || document.members_at("addons").iter().any(is_tolerant_dns),
        may_be_partial: true,
        ..Cluster::default()
    });
    let config = document.get("autoModeConfig");
    auto_mode::read(decoder, config, ["enabled", "nodePools"], ByDefault::Both);
}

fn read_group(decoder: &mut Decoder, group: &Value, managed: bool) -> Pool {
    let map_form = group.get("taints").filter(|taints| taints.is_map());
    let layout = if map_form.is_some() { Layout { taints: "", ..LAYOUT } } else { LAYOUT };
    let mut pool = decoder.pool(group, &layout, "unnamed");
    pool.definition.home = TaintHome::List(LAYOUT.taints, LAYOUT.syntax);
    if let Some(map) = map_form {
        if managed {
            let help =
                "write `- {key: K, value: V, effect: E}`; only `nodeGroups` take the map form";
            decoder.reader.wrong_type(map, "a managed group's `taints`", "a list", help);
        }
        for (key, entry) in map.entries().into_iter().flatten() {
            decoder.keyed_taint(&mut pool, (key, &entry.key_span), &entry.value, LAYOUT.syntax);
        }
    }
    pool.set(Trait::SelfManaged, !managed);
    pool.set(Trait::CloudFormation, true);
    for path in ["instanceTypes", "instancesDistribution.instanceTypes"]
        .into_iter()
        .filter(|path| group.at(path).is_some_and(|types| !types.is_empty()))
    {
        pool.machines.types.clear();
        decoder.machines(&mut pool, group, path);
    }
    if group.has("instanceSelector") && pool.machines.types.iter().all(|machine| machine == "mixed")
    {
        pool.machines.types.clear();
        decoder.trait_at(
            &mut pool,
            Trait::Arm,
            group,
            "instanceSelector.cpuArchitecture",
            |arch| arch == "arm64",
        );
        decoder.trait_at(&mut pool, Trait::Gpu, group, "instanceSelector.gpus", |gpus| gpus != "0");
    }
    if let Some(template) = group.get("launchTemplate") {
        launch_template::hide_machine(&mut pool, &template.span);
    }
    decoder.trait_from_flag(&mut pool, Trait::Spot, group, "spot");
    decoder.trait_at(
        &mut pool,
        Trait::Spot,
        group,
        "instancesDistribution.onDemandPercentageAboveBaseCapacity",
        |share| share == "0",
    );
    decoder.trait_at(&mut pool, Trait::Windows, group, "amiFamily", |family| {
        family.starts_with("Windows")
    });
    decoder.zones(&mut pool, group, "availabilityZones");
    kubelet::check_labels(decoder, &pool);
    decoder.max_pods(&mut pool, group, "maxPodsPerNode");
    decoder.kubelet_config(&mut pool, group, "kubeletExtraConfig");
    bootstrap::read_eksctl_settings(decoder, &mut pool, group);
    let tags = group.get("tags");
    if decoder.reader.flag_at(group, "propagateASGTags").may_be_on() {
        // eksctl then writes the missing tags by itself.
        autoscaler::check_written(decoder, &mut pool, tags.as_slice());
    } else {
        autoscaler::check(decoder, &mut pool, tags.as_slice());
    }
    pool
}

fn breaches(pool: &Pool) -> Vec<Breach> {
    let message = format!(
        "eksctl refuses the name {}: a name has letters, digits and `-`",
        quote(&pool.name)
    );
    let name = (pool.name.contains('_') && pool.naming == Naming::Exact)
        .then(|| Breach::new(Subject::Name, &pool.name_span, message, ""));
    name.into_iter().chain(kubelet::label_breaches(pool)).collect()
}

fn encode(pools: &[Pool]) -> Generated {
    let group = |pool: &Pool| {
        let size = super::size(pool);
        json!({
            "name": pool.name,
            "instanceType": pool.machines.types.first().filter(|_| pool.machines.types.len() == 1),
            "instanceTypes": (pool.machines.types.len() > 1).then_some(&pool.machines.types),
            "amiFamily": pool.is(Trait::Windows).then_some("WindowsServer2022CoreContainer"),
            "spot": pool.is_spot().then_some(true),
            "minSize": size.map(|size| size.min),
            "maxSize": size.map(|size| size.max),
            "desiredCapacity": size.map(|size| size.desired),
            "labels": encode::labels(pool),
            "taints": encode::taints(pool, LAYOUT.syntax),
        })
    };
    Generated::Data(vec![compact(json!({
        "apiVersion": API_VERSION,
        "kind": "ClusterConfig",
        "metadata": {"name": pools.iter().find_map(|pool| pool.cluster.as_ref())},
        "managedNodeGroups": pools.iter().map(group).collect::<Vec<_>>(),
    }))])
}
