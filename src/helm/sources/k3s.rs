//! The HelmChart of k3s and RKE2, with its HelmChartConfig. The tables follow the types in
//! k3s-io/helm-controller, pkg/apis/helm.cattle.io/v1.

use super::Context;
use super::values::{self, LIVE_PODS, entries, label, unusable};
use crate::base::fields::FieldTable;
use crate::base::model::Destination;
use crate::base::source::Value;
use crate::helm::spec::{ChartRef, HelmRelease, Layer, PublishedChart, Typing};

const HELM_CHART: FieldTable = FieldTable { nested: &[("spec", &SPEC)], ..FieldTable::OBJECT };

/// A HelmChartConfig has some of these.
const SPEC: FieldTable = FieldTable {
    applied: &["chart", "version", "repo", "targetNamespace", "set", "values", "valuesContent"],
    harmless: &[
        "authPassCredentials",
        "authSecret",
        "backOffLimit",
        "bootstrap",
        "createNamespace",
        "dockerRegistrySecret",
        "driver",
        "failurePolicy",
        "forceConflicts",
        "helmVersion",
        "insecureSkipTLSVerify",
        "jobImage",
        "plainHTTP",
        "podSecurityContext",
        "repoCA",
        "repoCAConfigMap",
        "securityContext",
        "serverSide",
        "takeOwnership",
        "timeout",
    ],
    gaps: &[("chartContent", "holds a packed chart, which replaces the named one")],
    nested: &[("valuesSecrets", &SECRET)],
};

const SECRET: FieldTable =
    FieldTable { applied: &["name"], harmless: &["keys", "ignoreUpdates"], ..FieldTable::EMPTY };

pub(super) fn chart(object: &Value, context: &mut Context) -> Option<()> {
    let (chart, namespace) = (label(object, "spec.chart")?, label(object, "metadata.namespace"));
    let mut release = HelmRelease {
        namespace: label(object, "spec.targetNamespace").or(namespace.clone()),
        destination: Some(Destination::Local),
        chart: Some(ChartRef::Published(PublishedChart {
            name: chart.rsplit('/').next()?.to_owned(),
            version: label(object, "spec.version"),
            repository: label(object, "spec.repo").or(Some(chart.clone())),
        })),
        layers: layers(object, context),
        ..values::release_named_after(object, &chart)
    };
    let mut gaps = HELM_CHART.gaps_in(object, LIVE_PODS);
    let name = label(object, "metadata.name").unwrap_or_default();
    if let Some(config) =
        context.object("HelmChartConfig", &name, namespace.as_deref(), &object.span)
    {
        release.layers.extend(layers(&config, context));
        gaps.extend(HELM_CHART.gaps_in(&config, LIVE_PODS));
        context.deployed.ledger.count_as_judged(&config.span);
    }
    if let Some(settings) = object.at("spec.set") {
        if !settings.is_map() {
            gaps.push(unusable(settings, "`set`"));
        }
        for (path, value) in settings.fields() {
            release.layers.extend(values::assignment(
                &Value::text(path, &value.span),
                value,
                typing_of(value),
            ));
        }
    }
    context.add_release(release, &gaps);
    Some(())
}

fn layers(object: &Value, context: &Context) -> Vec<Layer> {
    let mut layers = Vec::new();
    for own in ["spec.valuesContent", "spec.values"].iter().filter_map(|path| object.at(path)) {
        layers.extend(values::inline(own, context));
    }
    for secret in entries(object, "spec.valuesSecrets") {
        layers.push(values::secret(secret.get("name").unwrap_or(secret)));
    }
    layers
}

/// The controller passes text with `--set-string`, unless it is one of these words.
fn typing_of(value: &Value) -> Typing {
    match value.as_str().map(str::to_ascii_lowercase).as_deref() {
        None | Some("true" | "false" | "null") => Typing::Guessed,
        Some(_) => Typing::Text,
    }
}
