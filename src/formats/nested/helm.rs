//! Releases in Terraform: `helm_release`, and the add-ons of EKS.

use super::Counts;
use crate::base::model::{FoundLayer, FoundRelease};
use crate::base::source::{Block, Value};
use crate::formats::Decoder;
use crate::languages::read;

/// The layers of text, or of a map, that holds values.
pub(super) fn layers_of(values: &Value) -> Vec<FoundLayer> {
    let unreadable = || match values.as_unknown() {
        Some(_) => values.with_known_part(None),
        None => Value::unresolved("these values are not plain YAML", "", &values.span),
    };
    let documents = read::nested::documents(values).filter(|all| all.iter().all(Value::is_map));
    documents.unwrap_or_else(|| vec![unreadable()]).into_iter().map(FoundLayer::Values).collect()
}

/// An entry with a `name` and a `value`.
pub(super) fn set(entry: &Value, typed: bool) -> Option<FoundLayer> {
    let name = entry.get("name")?;
    Some(match name.as_str() {
        Some(path) => {
            FoundLayer::Set { path: path.to_owned(), value: entry.get("value")?.clone(), typed }
        }
        None => FoundLayer::Values(name.with_known_part(None)),
    })
}

/// Returns whether the block is one.
pub(in crate::formats) fn decode_release(decoder: &mut Decoder, block: &Block) -> bool {
    let Some(chart) = block.values.str_at("chart").filter(|_| block.is_resource("helm_release"))
    else {
        return false;
    };
    let listed = |name: &str| block.values.get(name).map_or(&[][..], Value::members);
    let mut layers: Vec<FoundLayer> =
        listed("values").iter().filter(|values| !values.is_empty()).flat_map(layers_of).collect();
    for entry in ["set", "set_list", "set_sensitive"].into_iter().flat_map(listed) {
        layers.extend(set(entry, entry.str_at("type") != Some("string")));
    }
    layers.extend(listed("postrender").iter().map(|program| {
        FoundLayer::Values(Value::unresolved(
            "a program changes what the chart renders",
            "",
            &program.span,
        ))
    }));
    let text = |name: &str| block.values.str_at(name).map(str::to_owned);
    decoder.decoded.releases.push(FoundRelease {
        name: text("name").unwrap_or_else(|| block.address.clone()),
        namespace: text("namespace"),
        chart: chart.to_owned(),
        version: text("version"),
        layers,
        span: block.span.clone(),
        ..FoundRelease::default()
    });
    true
}

/// The add-ons whose configuration places their pods, of `aws_eks_addon` or of the EKS module.
pub(in crate::formats) fn add_ons(decoder: &mut Decoder, block: &Block) {
    let own = block.values.str_at("addon_name").map(|name| (name, &block.values));
    let listed = ["addons", "cluster_addons", "eks_addons"]
        .into_iter()
        .filter_map(|name| block.values.get(name))
        .flat_map(Value::fields);
    for (key, add_on) in own.into_iter().chain(listed) {
        let layers = add_on
            .get("configuration_values")
            .filter(|values| !values.is_empty())
            .map(layers_of)
            .unwrap_or_default();
        let places_pods = |part: &Value| {
            ["tolerations", "nodeSelector", "affinity"].iter().any(|field| part.has(field))
        };
        let is_about_placement = layers.iter().any(|layer| matches!(layer, FoundLayer::Values(values) if values.search(&places_pods).is_some()));
        if !is_about_placement {
            continue;
        }
        let Ok(cluster) = decoder.owner_of(block) else { return };
        let (before, name) = (Counts::of(decoder), add_on.str_at("name").unwrap_or(key));
        let (chart, span) = (format!("eks-{name}"), add_on.span.clone());
        decoder.decoded.releases.push(FoundRelease {
            name: name.to_owned(),
            chart,
            layers,
            span,
            ..FoundRelease::default()
        });
        before.adopt_the_rest(decoder, block, cluster);
        decoder.followed.insert(block.address.clone());
    }
}
