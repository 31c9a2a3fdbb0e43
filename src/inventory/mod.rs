//! From files, folders and typed taints to checked pools and workloads.

mod inputs;
mod load;
mod settle;
pub(crate) mod terraform;
pub(crate) mod walk;

use std::sync::OnceLock;

pub(crate) use inputs::Input;
pub use inputs::Inputs;

use crate::findings::{Finding, Rule, Secrets};
use crate::model::{Cluster, Pool, Version, Workload};
use crate::source::{Span, Value};

/// The pools and workloads that some [`Inputs`] hold, and every fault in them.
#[derive(Clone, Debug, Default)]
pub struct Inventory {
    pub(crate) pools: Vec<Pool>,
    pub(crate) workloads: Vec<Workload>,
    pub(crate) clusters: Vec<Cluster>,
    pub(crate) findings: Vec<Finding>,
    /// `findings`, less those that a comment ignores. Only library users ask for them.
    unignored: OnceLock<Vec<Finding>>,
    /// Every job takes these out of its own findings.
    pub(crate) secrets: Secrets,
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

    /// The faults in the input, less those that a comment in it ignores.
    pub fn findings(&self) -> &[Finding] {
        self.unignored.get_or_init(|| {
            let mut findings = self.findings.clone();
            crate::ignore::apply(&mut findings, &[]);
            findings
        })
    }

    /// The findings for a job that needs pools and only reads them.
    pub(crate) fn findings_for_reading(&self) -> Vec<Finding> {
        self.findings.iter().cloned().map(Finding::for_reading).chain(self.lack_of_pools()).collect()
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
