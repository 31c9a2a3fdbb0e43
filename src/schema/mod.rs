//! JSON Schemas for editors, built from the layouts, syntax rules and provider facts that validation reads.

mod charts;
mod own;
mod parts;
mod providers;
mod validate;

use schemars::Schema;
use schemars::consts::meta_schemas;
use serde_json::{Value as Json, json};
pub(crate) use validate::check;

type Build = fn() -> Schema;

pub(crate) struct Entry {
    pub name: &'static str,
    pub about: &'static str,
    /// The file names that editors should use it for.
    pub files: &'static [&'static str],
    build: Build,
}

const fn entry(name: &'static str, about: &'static str, files: &'static [&'static str], build: Build) -> Entry {
    Entry { name, about, files, build }
}

pub(crate) const ALL: &[Entry] = &[
    entry("canonical", "taintconv's own pool file", &["pools.yaml", "*.pools.yaml"], own::canonical),
    entry("taintconv", "taintconv.yaml, the list of a repository's clusters", &["taintconv.yaml"], own::fleet),
    entry("taints", "a bare list of Kubernetes taints", &["*taints.yaml"], providers::bare_taints),
    entry("tolerations", "a bare list of Kubernetes tolerations", &["*tolerations.yaml"], parts::tolerations),
    entry("gke", "a GKE node pool, list or cluster", &["*.gke.yaml", "*.gke.json"], providers::gke),
    entry("eks", "an EKS node group", &["*.eks.yaml", "*.eks.json"], providers::eks),
    entry("aks", "an AKS agent pool, list or cluster", &["*.aks.yaml", "*.aks.json"], providers::aks),
    entry("kops", "a kOps InstanceGroup", &["*.kops.yaml"], providers::kops),
    entry("eksctl", "the node groups of an eksctl ClusterConfig", &["*eksctl.yaml"], providers::eksctl),
    entry("nebari", "the node groups of nebari-config.yaml", &["nebari-config.yaml"], providers::nebari),
    entry("gke-tfvars", "the variables of providers/gke", &["*gke*.tfvars.json"], providers::gke_variables),
    entry("eks-tfvars", "the variables of providers/eks", &["*eks*.tfvars.json"], providers::eks_variables),
    entry("aks-tfvars", "the variables of providers/aks", &["*aks*.tfvars.json"], providers::aks_variables),
    entry("jupyterhub", "the placement keys of the jupyterhub chart's values", &["*jupyterhub*.yaml"], || {
        charts::values("jupyterhub")
    }),
    entry("dask-gateway", "the placement keys of the dask-gateway chart's values", &["*dask-gateway*.yaml"], || {
        charts::values("dask-gateway")
    }),
    entry("daskhub", "the placement keys of the daskhub chart's values", &["*daskhub*.yaml"], || {
        charts::values("daskhub")
    }),
    entry("binderhub", "the placement keys of the binderhub chart's values", &["*binderhub*.yaml"], || {
        charts::values("binderhub")
    }),
];

pub(crate) fn named(name: &str) -> Option<&'static Entry> {
    ALL.iter()
        .find(|entry| entry.name == name.strip_suffix(".yaml").filter(|name| *name == "taintconv").unwrap_or(name))
}

impl Entry {
    pub fn file_name(&self) -> String {
        format!("{}.schema.json", self.name)
    }

    /// Draft-07, and self-contained: that is what editors take best.
    pub fn to_json(&self) -> Json {
        let head = json!({"$schema": meta_schemas::DRAFT07, "title": format!("taintconv: {}", self.about)});
        let (head, body) = (head.as_object().cloned(), (self.build)().as_object().cloned());
        head.into_iter().chain(body).flatten().collect()
    }
}
