//! The workloads of one group against every pool, as the rules see them.

use super::judged::Judged;
use super::result::Nuance;
use super::{Case, Group, Placement, reasons};
use crate::base::findings::wording::quoted_list;
use crate::base::findings::{FindingCause, Identity, ObjectName, Subject};
use crate::base::model::{Pool, SharedWorkload, Tie, Workload};

/// What each rule looks at.
pub(super) struct View<'a> {
    pub case: &'a Case,
    pub group: &'a Group,
    pub pods: &'a [Judged<'a>],
}

impl View<'_> {
    /// For a view of the whole group.
    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        let pods = self.pods.iter().zip(self.group.workloads.each_shared());
        pods.map(|(pod, workload)| self.placement(pod, workload))
    }

    fn placement(&self, pod: &Judged, workload: SharedWorkload) -> Placement {
        let (mut answers, mut pools, mut reasons) = (Vec::new(), Vec::new(), Vec::new());
        let mut nuances = Vec::new();
        for (index, pool) in self.case.pools.iter().enumerate() {
            answers.push(pod.answer(index));
            if pod.lands_on(index) {
                pools.push(pool.name.clone());
            }
            if self.case.gives_reasons {
                reasons
                    .push(self.case.exit.secrets.without_secrets(&reasons::of(pod, index, pool)));
                let fit = &pod.fits[index];
                nuances.push(Nuance { is_selected: fit.is_selected(), room: fit.measure.room });
            }
        }
        let release = self.group.name.clone();
        let candidates = match (&workload.candidates, self.case.name()) {
            (Some(candidates), _) => candidates.names.clone(),
            (None, Some(own)) if workload.tie != Tie::Stated => vec![own.to_owned()],
            (None, _) => Vec::new(),
        };
        Placement {
            workload,
            release,
            candidates,
            verdict: pod.verdict,
            room: pod.room(),
            answers,
            pools,
            reasons,
            nuances,
        }
    }

    pub fn names(&self, pods: &[&Workload]) -> String {
        names_of(pods, self.group.name.as_deref())
    }

    pub fn subject(&self, pods: &[&Workload]) -> Subject {
        subject_of(pods, self.group.name.as_deref())
    }

    pub fn identity(&self, pods: &[&Workload], cause: FindingCause, phrase: &str) -> Identity {
        Identity::new(self.subject(pods), cause, phrase)
    }

    /// The pools that are not closed on purpose, each with its position.
    pub fn open_pools(&self) -> impl Iterator<Item = (usize, &Pool)> {
        self.case.pools.iter().enumerate().filter(|(_, pool)| !self.case.intent.is_closed(pool))
    }
}

/// `` `hub` and `proxy` of release `prod` ``
pub(super) fn names_of(pods: &[&Workload], release: Option<&str>) -> String {
    let release = release.map(|name| format!(" of release `{name}`")).unwrap_or_default();
    format!("{}{release}", quoted_list(pods.iter().map(|pod| &pod.id)))
}

pub(super) fn subject_of(pods: &[&Workload], release: Option<&str>) -> Subject {
    let pods = pods.iter().map(|pod| ObjectName {
        kind: pod.kind.name().to_owned(),
        namespace: pod.namespace.clone(),
        name: pod.id.to_string(),
    });
    Subject { release: release.map(str::to_owned), pods: pods.collect(), pools: Vec::new() }
}
