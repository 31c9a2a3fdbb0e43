//! `aws_autoscaling_group`, where its machines join a cluster.

use super::launch_template;
use crate::base::model::{Provider, Trait};
use crate::base::source::{Block, Value};
use crate::formats::decode::Layout;
use crate::formats::{Decoder, autoscaler};

pub(super) const GROUP: &str = "aws_autoscaling_group";
/// Adds a tag to the group that EKS made for a managed pool.
pub(super) const TAG: &str = "aws_autoscaling_group_tag";
const MIXED: &str = "mixed_instances_policy.launch_template";

const LAYOUT: Layout = Layout {
    provider: Some(Provider::Eks),
    name: "name",
    min: "min_size",
    max: "max_size",
    desired: "desired_capacity",
    ..Layout::NONE
};

pub(super) fn decode(decoder: &mut Decoder, block: &Block) {
    let values = &block.values;
    let tags: Vec<&Value> = ["tag", "tags"].iter().filter_map(|name| values.get(name)).collect();
    if block.is_resource(TAG) {
        for tag in tags.iter().flat_map(|list| autoscaler::tags(list)).filter(|tag| tag.is_taint) {
            autoscaler::read(decoder, &tag);
            decoder
                .reader
                .rule_out(tag.value, "a tag tells the autoscaler of a taint, and sets none");
        }
        return decoder.decoded.fragments += 1;
    }
    let specification = format!("{MIXED}.launch_template_specification.launch_template");
    let paths = [
        "launch_template.id",
        "launch_template.name",
        "launch_configuration",
        &format!("{specification}_id"),
        &format!("{specification}_name"),
    ];
    let references: Vec<Value> =
        paths.iter().filter_map(|path| decoder.reader.value_at(values, path)).collect();
    let references: Vec<&Value> = references.iter().collect();
    let user_data = launch_template::find(decoder, &references)
        .and_then(|template| launch_template::user_data(&template.values));
    if !tags.iter().any(|list| has_cluster_tag(list))
        && !user_data.as_ref().is_some_and(starts_a_kubelet)
    {
        return;
    }
    let mut pool = decoder.block_pool(block, values, &LAYOUT, &block.address);
    decoder.name_prefix(&mut pool, values, "name_prefix");
    pool.set(Trait::SelfManaged, true);
    for choice in decoder.pools_at(values, &format!("{MIXED}.override")) {
        decoder.machines(&mut pool, &choice, "instance_type");
    }
    let on_demand =
        "mixed_instances_policy.instances_distribution.on_demand_percentage_above_base_capacity";
    decoder.trait_at(&mut pool, Trait::Spot, values, on_demand, |share| share == "0");
    if references.is_empty() {
        launch_template::is_elsewhere(decoder, &mut pool, &block.span);
    }
    launch_template::follow(decoder, &mut pool, &references);
    autoscaler::check(decoder, &mut pool, &tags);
    decoder.add(pool);
}

/// The tags that Kubernetes and its autoscaler look for.
fn has_cluster_tag(tags: &Value) -> bool {
    let is_tag = |part: &Value| {
        ["kubernetes.io/cluster", "k8s.io/cluster-autoscaler"]
            .iter()
            .any(|tag| part.partial_text().starts_with(tag))
    };
    tags.search(&is_tag).is_some()
}

fn starts_a_kubelet(user_data: &Value) -> bool {
    let text = user_data.partial_text();
    ["/etc/eks/bootstrap.sh", "node.eks.aws", "[settings.kubernetes", "kubelet"]
        .iter()
        .any(|sign| text.contains(sign))
}
