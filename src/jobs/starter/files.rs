//! The files of a starter, before the parts that follow from its pools are filled in.

use crate::base::model::Provider;
use crate::helm::Chart;
use crate::intake::FILE_NAME;

pub(crate) const POOLS: &str = "pools.yaml";
pub(crate) const TFVARS: &str = "terraform/pools.auto.tfvars";
pub(crate) const HUB_VALUES: &str = "helm/jupyterhub.yaml";
pub(crate) const GATEWAY_VALUES: &str = "helm/dask-gateway.yaml";

/// What a cloud's starter has of its own.
struct Cloud {
    pools: &'static str,
    main: &'static str,
    variables: &'static str,
    provider: &'static str,
    example: &'static str,
}

macro_rules! cloud {
    ($name:literal) => {
        Cloud {
            pools: include_str!(concat!("templates/", $name, "/pools.yaml")),
            provider: include_str!(concat!("templates/", $name, "/provider.tf")),
            main: include_str!(concat!("../../../providers/", $name, "/main.tf")),
            variables: include_str!(concat!("../../../providers/", $name, "/variables.tf")),
            example: include_str!(concat!("../../../providers/", $name, "/example.tfvars")),
        }
    };
}

/// Each with its path in the starter. Nothing, if there is no module for the provider.
pub(crate) fn blank_files(provider: Provider) -> Option<Vec<(&'static str, String)>> {
    let cloud = match provider {
        Provider::Gke => cloud!("gke"),
        Provider::Eks => cloud!("eks"),
        Provider::Aks => cloud!("aks"),
        _ => return None,
    };
    let example = "# The cluster that gets the pools. Put your own in place of this example.\n";
    let files = [
        (FILE_NAME, include_str!("templates/plan.yaml").to_owned()),
        (POOLS, [include_str!("templates/pools-head.yaml"), cloud.pools].concat()),
        ("terraform/main.tf", cloud.main.to_owned()),
        ("terraform/variables.tf", cloud.variables.to_owned()),
        ("terraform/provider.tf", cloud.provider.to_owned()),
        ("terraform/cluster.auto.tfvars", [example, cloud.example].concat()),
        (TFVARS, String::new()),
        (HUB_VALUES, include_str!("templates/jupyterhub.yaml").to_owned()),
        (GATEWAY_VALUES, include_str!("templates/dask-gateway.yaml").to_owned()),
    ];
    Some(files.map(|(path, text)| (path, filled_in(&text, provider))).into())
}

/// `<provider>` stands for its name, and `<CHART>` for the newest version that is modelled.
fn filled_in(template: &str, provider: Provider) -> String {
    let mut text = template.replace("<provider>", provider.name());
    for chart in ["jupyterhub", "dask-gateway"].into_iter().filter_map(Chart::named) {
        text = text.replace(&format!("<{chart}>"), &chart.facts().latest.to_string());
    }
    text
}
