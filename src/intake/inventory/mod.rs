//! From files, folders and typed taints to checked pools and workloads.

mod batch;
mod chart_pools;
mod deployments;
mod gather;
mod helmfiles;
mod inputs;
mod leftovers;
mod load;
mod overlays;
mod releases;
mod roots;
mod routes;
mod source;
mod templates;
pub(crate) mod terraform;
pub(crate) mod walk;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

pub(crate) use inputs::Input;
pub use inputs::Inputs;
pub(crate) use releases::KeptReleases;

use crate::base::exit::{Exit, Told};
use crate::base::findings::{Concern, Finding, Ledger, Rule, Unread};
use crate::base::model::{Cluster, Companions, Event, Pool, StatedRoom, Version, Workload};
use crate::base::output::Output;
use crate::base::source::{Span, Value};
use crate::helm::HelmRelease;
use crate::helm::sources::ObjectName;
use crate::intake::intent::Intent;
use crate::languages::read::{Files, JsonnetOptions};

/// The pools and workloads that some [`Inputs`] hold, and every fault in them.
#[derive(Clone, Debug, Default)]
pub struct Inventory {
    pub(crate) pools: Vec<Pool>,
    pub(crate) workloads: Vec<Workload>,
    pub(crate) clusters: Vec<Cluster>,
    pub(crate) companions: Companions,
    pub(crate) events: Vec<Event>,
    /// Those that Terraform, Flux or Argo CD declare among the inputs.
    pub(crate) releases: Vec<HelmRelease>,
    /// Those that taintconv.yaml lists.
    pub(crate) listed_releases: Vec<HelmRelease>,
    pub(crate) intent: Intent,
    pub(crate) stated_room: StatedRoom,
    /// Patterns for the namespaces whose pods a Fargate profile may take.
    pub(crate) fargate_namespaces: Vec<String>,
    pub(crate) findings: Vec<Finding>,
    pub(crate) ledger: Ledger,
    /// The objects that a release would draw on, and that are not among the inputs.
    pub(crate) missing_objects: Vec<ObjectName>,
    /// The objects among the inputs that no codec took.
    pub(crate) spare_objects: Vec<ObjectName>,
    /// The identities of the manifests and kustomizations that Flux or Argo CD deploys.
    pub(crate) deployed_files: Vec<PathBuf>,
    /// The findings and the unread places past the exit. Only library users ask for them.
    told: OnceLock<Told>,
    pub(crate) exit: Exit,
    /// For the jobs that read Helm values too.
    pub(crate) files: Files,
    pub(crate) jsonnet: JsonnetOptions,
    pub(crate) kept_releases: Option<Arc<KeptReleases>>,
    pub(crate) kube_version: Option<Version>,
    /// Helm values among the inputs. They were validated, but are not part of a release.
    pub(crate) values_files: Vec<Span>,
    /// The names of the charts whose output, from `helm template`, is among the inputs.
    pub(crate) rendered_charts: BTreeSet<String>,
    /// Configs of platforms that deploy workloads by themselves, such as Nebari.
    pub(crate) platform_configs: Vec<Value>,
    /// Every YAML or JSON document, if [`Inputs::keep_documents`] asks for them.
    pub(crate) documents: Vec<Value>,
    /// Things that were checked but are neither pool nor workload.
    pub(crate) fragments: usize,
    /// Files and documents that were passed over.
    pub(crate) skipped: usize,
    /// taintconv.yaml says that no file defines the pools.
    pub(crate) lacks_pool_files: bool,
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
        &self.told().findings
    }

    /// The places that may define or place pools or pods, and were not understood.
    pub fn unread(&self) -> &[Unread] {
        &self.told().unread
    }

    fn told(&self) -> &Told {
        self.told.get_or_init(|| {
            let unread = self.ledger.unread(Concern::Placement);
            self.exit.pass(self.findings.clone(), unread).with_unread_findings()
        })
    }

    /// Runs a generator, unless the input has an error. `make` adds to the findings, and gives
    /// what writes the text.
    pub(crate) fn generate<W: FnOnce() -> String>(
        &self,
        more_faults: Vec<Finding>,
        more_unread: Vec<Unread>,
        make: impl FnOnce(&mut Vec<Finding>) -> W,
    ) -> Output {
        let mut findings = [self.findings_for_reading(), more_faults].concat();
        let unread = [self.ledger.unread(Concern::Pools), more_unread].concat();
        if self.exit.lets_an_error_through(&findings) {
            return Output::new(&self.exit, findings, unread, String::new);
        }
        let write = make(&mut findings);
        Output::new(&self.exit, findings, unread, write)
    }

    /// The findings for a job that needs pools and only reads them.
    pub(crate) fn findings_for_reading(&self) -> Vec<Finding> {
        self.findings
            .iter()
            .cloned()
            .map(Finding::for_reading)
            .chain(self.lack_of_pools())
            .collect()
    }

    /// Whether a part of the input failed to be read or evaluated.
    pub(crate) fn is_incomplete(&self) -> bool {
        self.findings
            .iter()
            .any(|finding| finding.rule.stops_the_job() || finding.rule == Rule::Evaluation)
    }

    /// An error if there is no pool, unless another finding already says why.
    pub(crate) fn lack_of_pools(&self) -> Option<Finding> {
        (self.pools.is_empty() && !self.is_incomplete() && !self.lacks_pool_files).then(|| {
            Finding::unplaced(
                Rule::NothingFound,
                format!("no pool or taint was found in {}", self.description),
            )
            .with_help("`taintconv formats` lists what can be read")
            .with_help(if self.events.is_empty() {
                ""
            } else {
                "`taintconv why` reads a pod's events without the pools"
            })
        })
    }
}
