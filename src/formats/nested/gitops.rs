//! Flux's HelmRelease and Kustomization, Argo CD's Application, and k3s' HelmChart.

use super::helm::{layers_of, set};
use crate::base::model::{FoundLayer, FoundRelease};
use crate::base::source::{Located, Value};
use crate::formats::Decoder;
use crate::formats::without_short_placeholders;
use crate::languages::kustomize::bears_on_placement;

/// Whether it was read, if the object is of one of these kinds.
pub(super) fn decode(
    decoder: &mut Decoder,
    object: &Value,
    group: &str,
    kind: &str,
) -> Option<bool> {
    let releases = match (group, kind) {
        ("helm.toolkit.fluxcd.io", "HelmRelease") => {
            Vec::from_iter(flux_release(&without_short_placeholders(object)))
        }
        ("argoproj.io", "Application") => {
            application(decoder, &without_short_placeholders(object)).unwrap_or_default()
        }
        ("helm.cattle.io", "HelmChart") => Vec::from_iter(k3s_release(object)),
        ("kustomize.toolkit.fluxcd.io", "Kustomization") => {
            return Some(flux_kustomization(decoder, object));
        }
        _ => return None,
    };
    let is_read = !releases.is_empty();
    decoder.decoded.releases.extend(releases);
    Some(is_read)
}

fn release(
    object: &Value,
    chart: &str,
    version: Option<&Value>,
    layers: Vec<FoundLayer>,
) -> FoundRelease {
    let name = object.at("metadata.name");
    FoundRelease {
        name: name.and_then(Value::as_str).unwrap_or(chart).to_owned(),
        namespace: object.str_at("metadata.namespace").map(str::to_owned),
        chart: chart.to_owned(),
        version: version.and_then(Value::scalar_text),
        layers,
        span: name.unwrap_or(object).span.clone(),
        ..FoundRelease::default()
    }
}

fn located(text: &Value) -> Option<Located<String>> {
    Some(Located::new(text.as_str()?.to_owned(), &text.span))
}

fn file(path: &Value) -> FoundLayer {
    located(path).map_or_else(|| FoundLayer::Values(path.with_known_part(None)), FoundLayer::File)
}

fn flux_release(object: &Value) -> Option<FoundRelease> {
    let chart = object.str_at("spec.chart.spec.chart").or(object.str_at("spec.chartRef.name"))?;
    let mut layers: Vec<FoundLayer> =
        object.items_at("spec.chart.spec.valuesFiles").iter().map(file).collect();
    // One with a `targetPath` is a single value, as a rule a password.
    for source in
        object.items_at("spec.valuesFrom").iter().filter(|source| !source.has("targetPath"))
    {
        let name = located(source.get("name")?)?;
        layers.push(match source.str_at("kind") {
            Some("ConfigMap") => FoundLayer::ConfigMap {
                name,
                key: source.str_at("valuesKey").unwrap_or("values.yaml").to_owned(),
            },
            _ => FoundLayer::Secret(name),
        });
    }
    layers.extend(object.at("spec.values").into_iter().flat_map(layers_of));
    let patches = object.at("spec.postRenderers").filter(|patches| bears_on_placement(patches));
    layers.extend(patches.map(|patches| {
        FoundLayer::Values(Value::unresolved(
            "a post-renderer changes its placement",
            "",
            &patches.span,
        ))
    }));
    Some(release(object, chart, object.at("spec.chart.spec.version"), layers))
}

/// One that patches the placement of what it deploys is left unread.
fn flux_kustomization(decoder: &mut Decoder, object: &Value) -> bool {
    let Some(path) = object.at("spec.path").and_then(located) else { return false };
    match object
        .at("spec.patches")
        .filter(|patches| bears_on_placement(patches))
        .or(object.at("spec.components"))
    {
        Some(patches) => {
            decoder.decoded.patched_references.push((path, patches.span.clone()));
            false
        }
        None => {
            decoder.decoded.references.push(path);
            true
        }
    }
}

fn application(decoder: &mut Decoder, object: &Value) -> Option<Vec<FoundRelease>> {
    let mut releases = Vec::new();
    // A source with only a `ref` lends its files to the others.
    let sources = object.at("spec.source").into_iter().chain(object.items_at("spec.sources"));
    for source in sources.filter(|source| source.has("chart") || source.has("path")) {
        let patches = source.at("kustomize.patches").filter(|patches| bears_on_placement(patches));
        if let Some(changes) =
            source.get("plugin").or(source.at("kustomize.components")).or(patches)
        {
            let path = source.get("path").and_then(located);
            decoder
                .decoded
                .patched_references
                .extend(path.map(|path| (path, changes.span.clone())));
            return None;
        }
        let mut layers: Vec<FoundLayer> =
            source.items_at("helm.valueFiles").iter().map(file).collect();
        layers.extend(
            source
                .at("helm.valuesObject")
                .or(source.at("helm.values"))
                .into_iter()
                .flat_map(layers_of),
        );
        let parameters = source.items_at("helm.parameters").iter();
        layers.extend(
            parameters.filter_map(|entry| {
                set(entry, !entry.get("forceString").is_some_and(Value::is_true))
            }),
        );
        releases.push(match source.str_at("chart") {
            Some(chart) => release(object, chart, source.get("targetRevision"), layers),
            None => FoundRelease {
                may_be_manifests: true,
                ..release(object, &format!("./{}", source.str_at("path")?), None, layers)
            },
        });
    }
    Some(releases)
}

fn k3s_release(object: &Value) -> Option<FoundRelease> {
    let mut layers = object.at("spec.valuesContent").map(layers_of).unwrap_or_default();
    let settings = object.at("spec.set").into_iter().flat_map(Value::fields);
    layers.extend(settings.map(|(path, value)| FoundLayer::Set {
        path: path.to_owned(),
        value: value.clone(),
        typed: true,
    }));
    Some(release(object, object.str_at("spec.chart")?, object.at("spec.version"), layers))
}
