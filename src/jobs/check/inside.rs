//! A case's pods one pool at a time, for a job that moves them to other pools.

use super::{Case, Group, Judged, Verdict, offers};
use crate::base::exit::Exit;
use crate::base::findings::Finding;
use crate::base::model::{Pool, Workload};
use crate::helm::Release;
use crate::intake::inventory::Inventory;
use crate::jobs::placement::{self, Fit, Offer};
use crate::jobs::tolerate::Planner;

/// A pod, and what it is deployed with.
#[derive(Clone, Copy)]
pub(crate) struct Deployed<'a> {
    pub workload: &'a Workload,
    pub release_name: Option<&'a str>,
    pub release: Option<&'a Release>,
    /// The pods that may share a list of tolerations with it, itself included.
    pub related: &'a [Workload],
}

impl Case {
    /// In the order of [`Checked::placements`](super::Checked::placements).
    pub fn deployed(&self) -> Vec<Deployed<'_>> {
        let mut pods = Vec::new();
        for group in &self.groups {
            pods.extend(group.workloads.iter().map(|workload| Deployed {
                workload,
                release_name: group.name.as_deref(),
                release: group.release.as_ref(),
                related: group.related_to(workload),
            }));
        }
        pods
    }

    pub fn own_releases(&self) -> impl Iterator<Item = &Release> {
        self.groups.iter().flat_map(|group| &group.release)
    }

    pub fn input_faults(&self) -> &[Finding] {
        &self.findings
    }

    pub fn way_out(&self) -> &Exit {
        &self.exit
    }

    pub fn toleration_planner(&self) -> Planner<'_> {
        self.planner()
    }

    pub fn verdict_on(&self, pod: &Workload) -> Verdict {
        Judged::new(self, pod).verdict
    }

    pub fn fit_on<'a>(&'a self, pod: &'a Workload, pool: usize) -> Fit<'a> {
        placement::fit_with_room(pod, &self.pools[pool], self.offers[pool].to(pod), self.admission)
    }

    /// What is left for the pod on an empty node, for each of the pool's machines.
    pub fn offers_to(&self, pod: &Workload, pool: usize) -> &[Offer] {
        self.offers[pool].to(pod)
    }

    /// The same before any DaemonSet has taken its part.
    pub fn whole_offers(&self, pool: usize) -> &[Offer] {
        &self.offers[pool].to_daemons
    }

    /// `figures` gives the room that is stated, and the version of Kubernetes.
    pub fn move_to(&mut self, pools: Vec<Pool>, figures: &Inventory) {
        self.pools = pools;
        self.offers = offers::of_pools(self, figures);
    }

    /// Just the pods that `change` gives, which is asked in the order of [`Self::deployed`].
    pub fn with_pods(&self, mut change: impl FnMut(&Workload) -> Option<Workload>) -> Self {
        let mut case = self.without_its_inputs();
        for group in &self.groups {
            case.groups.push(Group {
                name: group.name.clone(),
                release: None,
                workloads: Vec::from_iter(group.workloads.iter().filter_map(&mut change)).into(),
                is_shared_out: group.is_shared_out,
            });
        }
        case
    }
}
