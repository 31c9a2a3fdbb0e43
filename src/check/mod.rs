//! Does every pod have a pool? The verdicts, and the findings that explain them.

mod coverage;
mod fix;
mod intent;
mod near_miss;
mod notes;
mod remedy;
mod result;
mod stranded;
mod view;
mod what_if;

use std::collections::BTreeSet;
use std::path::PathBuf;

pub(crate) use intent::{Expectation, Intent};
pub use result::{Checked, Placement, Verdict};
use view::{Judged, View};
pub(crate) use what_if::AddedTaint;

use crate::charts::{Release, ReleaseSpec};
use crate::findings::wording::{list, quoted_list};
use crate::findings::{self, Finding, Rule, Secrets};
use crate::inventory::Inventory;
use crate::model::{Pool, Provider, Workload};
use crate::placement::Admission;
use crate::read::Files;
use crate::source::limits::PAIRS;
use crate::tolerate::Planner;

/// The options of [`Inventory::check`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The values files of a Helm release, weakest first.
    pub values: Vec<PathBuf>,
    /// Its chart: `NAME`, `NAME@VERSION` or a folder. Without one, the values tell.
    pub chart: Option<String>,
}

/// Workloads that are deployed together: the manifests, or one release.
pub(crate) struct Group {
    pub name: Option<String>,
    pub release: Option<Release>,
    pub workloads: Vec<Workload>,
}

/// One cluster, ready to be judged.
pub(crate) struct Case {
    pub pools: Vec<Pool>,
    pub groups: Vec<Group>,
    pub findings: Vec<Finding>,
    pub admission: Admission,
    pub intent: Intent,
    pub added: Vec<AddedTaint>,
    pub skipped: usize,
    pub secrets: Secrets,
    /// Why there may be pools beyond those that were read.
    pub more_pools: Option<&'static str>,
}

impl Inventory {
    /// Judges each workload against the pools, as `taintconv check` does.
    pub fn check(&self, options: &CheckOptions) -> Checked {
        let spec = ReleaseSpec {
            values: options.values.iter().map(Into::into).collect(),
            chart: options.chart.clone(),
            ..ReleaseSpec::default()
        };
        let mut case = Case::new(self, std::slice::from_ref(&spec), &Files::default());
        case.findings.extend(self.several_clusters());
        let mut checked = case.judge();
        crate::ignore::apply(&mut checked.findings, &[]);
        checked
    }

    /// An error if the pools plainly belong to more than one cluster.
    pub(crate) fn several_clusters(&self) -> Option<Finding> {
        let named = self.clusters.iter().flat_map(|cluster| &cluster.name);
        let names: BTreeSet<&String> = self.pools.iter().flat_map(|pool| &pool.cluster).chain(named).collect();
        let is_cloud =
            |provider: &Provider| matches!(provider, Provider::Gke | Provider::Eks | Provider::Aks | Provider::Doks);
        let clouds: BTreeSet<Provider> = self.pools.iter().filter_map(|pool| pool.provider).filter(is_cloud).collect();
        let evidence = match () {
            () if names.len() > 1 => quoted_list(names),
            () if clouds.len() > 1 => format!("pools on {}", list(clouds)),
            () if self.clusters.iter().filter(|cluster| !cluster.may_be_partial).count() > 1 && names.is_empty() => {
                format!("{} are declared", self.clusters.len())
            }
            () => return None,
        };
        let message = format!("`check` judges one cluster at a time, and the input holds several: {evidence}");
        Some(
            Finding::unplaced(Rule::SeveralClusters, message)
                .with_help("name one cluster's files, or list them all with `taintconv init`"),
        )
    }
}

impl Case {
    pub fn new(inventory: &Inventory, specs: &[ReleaseSpec], files: &Files) -> Self {
        let mut findings = inventory.findings.clone();
        findings.extend(inventory.lack_of_pools());
        let mut skipped = inventory.skipped + inventory.values_files.len();
        for file in &inventory.values_files {
            let message = format!(
                "{} holds Helm values, whose pods are judged only as part of a release",
                file.file().unwrap_or_default()
            );
            findings.push(Finding::new(Rule::Skipped, file, message).with_help("pass it with -f"));
        }
        let mut groups = vec![Group { name: None, release: None, workloads: inventory.workloads.clone() }];
        for spec in specs.iter().filter(|spec| !spec.is_empty()) {
            let mut release = Release::load(spec, None, files, inventory.kube_version);
            let (workloads, faults) = release.pods();
            findings.extend(release.findings.drain(..).chain(faults));
            skipped += release.skipped;
            groups.push(Group { name: spec.name.clone(), release: Some(release), workloads });
        }
        for config in &inventory.platform_configs {
            let (workloads, faults) = crate::charts::nebari::pods(config, &inventory.pools);
            findings.extend(faults);
            groups.push(Group { name: None, release: None, workloads });
        }
        let workloads: usize = groups.iter().map(|group| group.workloads.len()).sum();
        if workloads.saturating_mul(inventory.pools.len()) > PAIRS {
            let (inputs, pools) = (&inventory.description, inventory.pools.len());
            let message = format!(
                "{workloads} workloads and the {pools} pools of {inputs} make more than the limit of {PAIRS} pairs"
            );
            findings.push(Finding::unplaced(Rule::Limit, message).with_help("check fewer workloads at a time"));
            groups.clear();
        }
        let is_incomplete = |finding: &Finding| finding.rule.stops_the_job() || finding.rule == Rule::Evaluation;
        let more_pools = match inventory.clusters.iter().any(|cluster| cluster.provisions_pools) {
            true => Some("the cluster makes further pools on demand"),
            false => inventory.findings.iter().any(is_incomplete).then_some("some input could not be read"),
        };
        let (admission, intent, added) = Default::default();
        let (pools, secrets) = (inventory.pools.clone(), inventory.secrets.clone());
        Self { pools, groups, findings, admission, intent, added, skipped, secrets, more_pools }
    }

    fn planner(&self) -> Planner<'_> {
        Planner { pools: &self.pools, admission: self.admission }
    }

    pub fn judge(mut self) -> Checked {
        let mut findings = std::mem::take(&mut self.findings);
        let mut placements = Vec::new();
        if !self.pools.is_empty() && !findings.iter().any(|finding| finding.rule == Rule::SeveralClusters) {
            findings.extend(what_if::apply(&mut self));
            for group in &self.groups {
                let pods: Vec<Judged> = group.workloads.iter().map(|workload| Judged::new(&self, workload)).collect();
                let view = View { case: &self, group, pods: &pods };
                let rules = [stranded::find, coverage::find, near_miss::find, intent::find, notes::find];
                findings.extend(rules.into_iter().flat_map(|rule| rule(&view)));
                placements.extend(pods.iter().map(|pod| pod.placement(&self.pools, group)));
            }
            findings.extend(self.intent.unmatched(&self));
            if placements.is_empty() && !findings.iter().any(|finding| finding.rule.stops_the_job()) {
                let help = "add manifests as inputs, or a release with -f VALUES or --chart NAME";
                findings.push(Finding::unplaced(Rule::NothingFound, "there is no workload to check").with_help(help));
            }
        }
        self.secrets.hide(&mut findings);
        findings::tidy(&mut findings);
        Checked { cluster: None, pools: self.pools, placements, findings, skipped: self.skipped }
    }
}
