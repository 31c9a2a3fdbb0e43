//! The `helmCharts` of a kustomization, whose fields Kustomize's own table covers.

use super::values::unusable;
use crate::base::system::tidy;
use crate::helm::spec::{ChartRef, HelmRelease, Layer, PublishedChart};
use crate::languages::kustomize::InflatedChart;
use crate::languages::read::Files;

pub(crate) fn release(inflated: InflatedChart, files: &Files) -> HelmRelease {
    let folder = tidy(&inflated.home.join(&inflated.chart));
    let is_on_disk =
        files.is_file(&folder.join("Chart.yaml")) && !files.is_private(&folder, &inflated.home);
    let chart = if inflated.repository.is_none() && is_on_disk {
        ChartRef::Folder(folder)
    } else {
        ChartRef::Published(PublishedChart {
            name: inflated.chart,
            version: inflated.version,
            repository: inflated.repository,
        })
    };
    let mut layers = Vec::new();
    for values in inflated.values {
        layers.push(if values.is_map() {
            Layer::Inline(values)
        } else {
            Layer::Gap(unusable(&values, "values"))
        });
    }
    layers.extend(inflated.doubt.map(Layer::Gap));
    HelmRelease {
        name: Some(inflated.release_name),
        namespace: inflated.namespace,
        chart: Some(chart),
        layers,
        declared_at: Some(inflated.span),
        ..HelmRelease::new()
    }
}
