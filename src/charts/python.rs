//! Python in the values is never run. A pod is in doubt only if the code names a setting that places it.

use super::Chart;
use super::pods::Builder;
use super::table::{BUILD_POD, USER_POD};
use crate::model::Workload;
use crate::source::Value;

#[derive(Clone, Copy, PartialEq)]
enum Changes {
    Tolerations,
    Selector,
    Both,
}

/// A name in the code, the pods that it reaches by the start of their names, and what it may change.
fn names(chart: Chart) -> &'static [(&'static str, &'static str, Changes)] {
    match chart {
        Chart::JupyterHub => &[
            ("tolerations", USER_POD, Changes::Tolerations),
            ("node_selector", USER_POD, Changes::Selector),
            ("nodeSelector", USER_POD, Changes::Selector),
            ("node_affinity_required", USER_POD, Changes::Selector),
            ("node_affinity", USER_POD, Changes::Selector),
            ("extra_pod_config", USER_POD, Changes::Both),
        ],
        Chart::DaskGateway => &[
            ("scheduler_extra_pod_config", "dask-scheduler", Changes::Both),
            ("worker_extra_pod_config", "dask-worker", Changes::Both),
        ],
        Chart::BinderHub | Chart::BinderHubService => &[
            ("tolerations", BUILD_POD, Changes::Tolerations),
            ("node_selector", BUILD_POD, Changes::Selector),
            ("build_node_selector", BUILD_POD, Changes::Selector),
        ],
    }
}

fn snippets(chart: Chart, values: &Value) -> Vec<&Value> {
    let config = match chart {
        Chart::JupyterHub => "hub.extraConfig",
        Chart::DaskGateway => "gateway.extraConfig",
        Chart::BinderHub | Chart::BinderHubService => "extraConfig",
    };
    let inline = values.at(config).into_iter().flat_map(|config| config.children().chain([config]));
    let is_config = |file: &&Value| file.str_at("mountPath").is_some_and(|path| path.contains("jupyterhub_config.d/"));
    let files = values.at("hub.extraFiles").into_iter().flat_map(Value::children).filter(is_config);
    inline.chain(files.filter_map(|file| file.get("stringData"))).collect()
}

pub(super) fn cast_doubt(builder: &mut Builder, workloads: &mut [Workload]) {
    for snippet in snippets(builder.part.chart, builder.values) {
        let code = snippet.as_str().unwrap_or_default();
        for &(name, pods, changes) in names(builder.part.chart).iter().filter(|(name, ..)| code.contains(name)) {
            let Some(line) = code.lines().find(|line| mentions(line, name)) else { continue };
            let at = line.trim().find(name).unwrap_or_default();
            let span = snippet.span.within(line.trim(), at..at + name.len());
            let remedy = "the code is not run; move the setting into plain values to have it checked";
            let unknown = Value::unresolved(format!("Python in the values names `{name}`"), remedy, &span);
            for spec in workloads.iter_mut().filter(|pod| pod.name.starts_with(pods)).map(|pod| &mut pod.spec) {
                if changes != Changes::Selector {
                    spec.tolerations_doubt = unknown.as_unknown().cloned();
                }
                if changes != Changes::Tolerations {
                    spec.selector_doubt = unknown.as_unknown().cloned();
                }
            }
        }
    }
}

/// As a whole word, and not in a comment.
fn mentions(line: &str, name: &str) -> bool {
    let is_outside_strings = |&(at, _): &(usize, &str)| line[..at].matches(['"', '\'']).count().is_multiple_of(2);
    let code = line.match_indices('#').find(is_outside_strings).map_or(line, |(at, _)| &line[..at]);
    code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
}
