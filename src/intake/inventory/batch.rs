//! What one file, overlay or Terraform root gave. It joins the inventory only once all inputs are
//! read, since another may yet say how it is deployed.

use std::path::PathBuf;

use super::{Inventory, gather};
use crate::base::findings::{Concern, Ledger, Unread};
use crate::base::model::{Destination, Joins};
use crate::base::source::Gap;
use crate::formats::Decoded;
use crate::helm::{HelmRelease, Layer};

#[derive(Default)]
pub(super) struct Batch {
    /// The identity of its file or kustomization, if it is that as it stands.
    pub file: Option<PathBuf>,
    /// The folder of its Terraform root.
    pub root: Option<PathBuf>,
    pub decoded: Decoded,
    /// Some document of it was in a known format.
    pub is_recognized: bool,
    /// Those that its objects declare.
    pub releases: Vec<HelmRelease>,
    /// The charts that Kustomize renders among its objects.
    pub inflated: Vec<HelmRelease>,
    /// Where deployers send it, if any does. Nothing stands for a place that is not known.
    pub destinations: Vec<Option<Destination>>,
    pub ledger: Ledger,
    /// The namespace of its objects that name none.
    pub default_namespace: Option<String>,
    /// Whatever may change its objects on their way to the cluster.
    pub gaps: Vec<Gap>,
    /// What decides whether it is deployed, if the files do not.
    pub existence_doubt: Option<Gap>,
    /// A reason to doubt that it is deployed, which holds unless some input deploys it.
    pub seems_unused: Option<Gap>,
}

impl Batch {
    pub fn add_to(mut self, inventory: &mut Inventory) {
        self.send();
        self.cast_doubts();
        self.fill_in_namespaces();
        self.ledger.rule_out(std::mem::take(&mut self.decoded.ruled_out));
        inventory.ledger.append(self.ledger);
        inventory.releases.append(&mut self.releases);
        if self.is_recognized {
            gather::add(inventory, self.decoded);
        } else {
            inventory.findings.append(&mut self.decoded.findings);
            inventory.companions.append(&mut self.decoded.companions);
        }
    }

    /// Gives each pod and release once for each destination.
    fn send(&mut self) {
        if self.destinations.is_empty() {
            self.releases.splice(0..0, std::mem::take(&mut self.inflated));
            return;
        }
        // A deployer cannot make a real node, so the cluster has others.
        for pool in self.decoded.pools.iter_mut().filter(|pool| !pool.nodes.is_empty()) {
            pool.joins = Some(Joins::RunningCluster);
        }
        if let [only] = &self.destinations[..] {
            self.decoded.pools.iter_mut().for_each(|pool| pool.destination.clone_from(only));
        }
        let pods = std::mem::take(&mut self.decoded.workloads);
        let is_local = |release: &mut HelmRelease| release.destination == Some(Destination::Local);
        self.inflated.extend(self.releases.extract_if(.., is_local));
        for destination in &self.destinations {
            for mut pod in pods.iter().cloned() {
                // A pod's own object may name its cluster.
                pod.destination = pod.destination.or(destination.clone());
                self.decoded.workloads.push(pod);
            }
            for release in self.inflated.iter().cloned() {
                self.releases.push(HelmRelease { destination: destination.clone(), ..release });
            }
        }
    }

    fn fill_in_namespaces(&mut self) {
        let Some(default) = &self.default_namespace else { return };
        let Decoded { workloads, companions, .. } = &mut self.decoded;
        let pods = workloads.iter_mut().map(|pod| (&mut pod.namespace, &pod.namespace_gap));
        let scopes = companions.scopes().map(|scope| (&mut scope.namespace, &scope.namespace_gap));
        for (namespace, gap) in pods.chain(scopes) {
            if gap.is_none() {
                namespace.get_or_insert_with(|| default.clone());
            }
        }
    }

    fn cast_doubts(&mut self) {
        let decoded = &mut self.decoded;
        let concern = if decoded.pools.is_empty() { Concern::Pods } else { Concern::Pools };
        for gap in &self.gaps {
            let unread =
                Unread::new(concern, "a change that Flux or Argo CD makes", &gap.span, &gap.remedy);
            self.ledger.add_gaps([unread.named(&gap.message)]);
            decoded.workloads.iter_mut().for_each(|pod| pod.spec.doubt_all(gap));
            decoded.pools.iter_mut().for_each(|pool| pool.existence_doubt = Some(gap.clone()));
            self.releases
                .iter_mut()
                .for_each(|release| release.layers.push(Layer::Gap(gap.clone())));
        }
        let Some(doubt) = self.existence_doubt.as_ref().or(self.gaps.first()) else { return };
        decoded.pools.iter_mut().for_each(|pool| pool.may_be_undeployed = true);
        let pods = decoded.workloads.iter_mut().map(|pod| &mut pod.existence_doubt);
        let releases = self.releases.iter_mut().map(|release| &mut release.existence_doubt);
        let scopes = decoded.companions.scopes().map(|scope| &mut scope.existence_doubt);
        for own in pods.chain(releases).chain(scopes) {
            own.get_or_insert_with(|| doubt.clone());
        }
    }
}
