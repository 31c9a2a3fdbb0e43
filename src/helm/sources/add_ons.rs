//! The add-ons of EKS, from `aws_eks_addon` or from the EKS module. Their configuration is a chart's
//! values.

use super::Context;
use super::values::{self, label};
use crate::base::findings::RuledOut;
use crate::base::signs;
use crate::base::source::{Block, Value};
use crate::helm::Chart;
use crate::helm::spec::{ChartRef, HelmRelease, Layer, PublishedChart};

const LISTS: [&str; 3] = ["addons", "cluster_addons", "eks_addons"];

pub(super) fn has_some(block: &Block) -> bool {
    !block.is_variables() && add_ons(block).any(|(name, add_on)| has_pods_to_judge(name, add_on))
}

fn add_ons(block: &Block) -> impl Iterator<Item = (&str, &Value)> {
    let own =
        block.values.get("addon_name").and_then(Value::as_str).map(|name| (name, &block.values));
    let listed =
        LISTS.into_iter().filter_map(|name| block.values.get(name)).flat_map(Value::fields);
    own.into_iter().chain(listed.filter(|(_, add_on)| add_on.is_map()))
}

/// The others, such as the network plugin, tolerate every taint unless they are told otherwise.
fn has_pods_to_judge(name: &str, add_on: &Value) -> bool {
    Chart::named(&format!("eks-{name}")).is_some()
        || add_on.get("configuration_values").and_then(signs::in_value).is_some()
}

pub(super) fn releases(block: &Block, context: &mut Context) -> Option<()> {
    for (key, add_on) in add_ons(block).filter(|(name, add_on)| has_pods_to_judge(name, add_on)) {
        let name = label(add_on, "name").unwrap_or_else(|| key.to_owned());
        let configuration = add_on.get("configuration_values");
        let layers = configuration.map(|text| values::inline(text, context)).unwrap_or_default();
        if layers.iter().any(is_for_fargate) {
            let place = &configuration.unwrap_or(add_on).span;
            context
                .deployed
                .ledger
                .rule_out([RuledOut::new(place, "its pods run on Fargate, and on no pool")]);
            continue;
        }
        let chart = PublishedChart { name: format!("eks-{name}"), ..PublishedChart::default() };
        let place = if add_on.span.file().is_some() { &add_on.span } else { &block.span };
        let release = HelmRelease {
            name: Some(name),
            namespace: Some("kube-system".to_owned()),
            chart: Some(ChartRef::Published(chart)),
            layers,
            declared_at: Some(place.clone()),
            ..HelmRelease::new()
        };
        context.add_release(release, &[]);
    }
    Some(())
}

fn is_for_fargate(layer: &Layer) -> bool {
    let Layer::Inline(values) = layer else { return false };
    label(values, "computeType").is_some_and(|kind| kind.eq_ignore_ascii_case("fargate"))
}
