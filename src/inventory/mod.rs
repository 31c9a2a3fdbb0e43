//! From files, folders and typed taints to checked pools and workloads.

mod inputs;
mod load;
mod settle;
pub(crate) mod terraform;
pub(crate) mod walk;

pub(crate) use inputs::Input;
pub use inputs::Inputs;

use crate::findings::{Finding, Rule, Severity};
use crate::model::{Cluster, Pool, Version, Workload};
use crate::source::{Span, Value};

/// The pools and workloads that some [`Inputs`] hold, and every fault in them.
#[derive(Clone, Debug, Default)]
pub struct Inventory {
    pub(crate) pools: Vec<Pool>,
    pub(crate) workloads: Vec<Workload>,
    pub(crate) clusters: Vec<Cluster>,
    pub(crate) findings: Vec<Finding>,
    pub(crate) kube_version: Option<Version>,
    /// Helm values among the inputs. They were validated, but are not part of a release.
    pub(crate) values_files: Vec<Span>,
    /// Configs of platforms that deploy workloads by themselves, such as Nebari.
    pub(crate) platform_configs: Vec<Value>,
    /// Every YAML or JSON document, if [`Inputs::keep_documents`] asks for them.
    pub(crate) documents: Vec<Value>,
    /// Things that were checked but are neither pool nor workload.
    pub(crate) fragments: usize,
    /// Files and documents that were passed over.
    pub(crate) skipped: usize,
    /// How messages refer to the inputs.
    pub(crate) description: String,
}

impl Inventory {
    /// The pools, in the order of the input.
    pub fn pools(&self) -> &[Pool] {
        &self.pools
    }

    /// What `taintconv validate` reports.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The findings for a job that needs pools and only reads them: a wrong spelling does not stop it.
    pub(crate) fn findings_for_reading(&self) -> Vec<Finding> {
        let soften = |finding: &Finding| match finding.rule {
            Rule::EffectSpelling => finding.clone().with_severity(Severity::Warning),
            _ => finding.clone(),
        };
        self.findings.iter().map(soften).chain(self.lack_of_pools()).collect()
    }

    /// An error if there is no pool, unless another finding already says why.
    pub(crate) fn lack_of_pools(&self) -> Option<Finding> {
        let explained = |finding: &Finding| finding.rule.stops_the_job() || finding.rule == Rule::Evaluation;
        (self.pools.is_empty() && !self.findings.iter().any(explained)).then(|| {
            Finding::unplaced(Rule::NothingFound, format!("no pool or taint was found in {}", self.description))
                .with_help("`taintconv formats` lists what can be read")
        })
    }
}
