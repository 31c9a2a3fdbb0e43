//! The workloads of one group against every pool, as the rules see them.

use super::offers::Offers;
use super::{Case, Group, Placement, Verdict, reasons};
use crate::base::findings::wording::{quoted_list, values_in};
use crate::base::findings::{FindingCause, Identity, ObjectName, Subject};
use crate::base::model::{Pool, SharedWorkload, Workload};
use crate::jobs::placement::{self, Answer, Fit, Measure, Room, Squeeze};

/// One workload against every pool.
pub(super) struct Judged<'a> {
    pub workload: &'a Workload,
    pub fits: Vec<Fit<'a>>,
    pub verdict: Verdict,
}

impl<'a> Judged<'a> {
    pub fn new(case: &'a Case, workload: &'a Workload) -> Self {
        let on = |(pool, offers): (&'a Pool, &'a Offers)| {
            let offers =
                if workload.is_daemon_set() { &offers.to_daemons } else { &offers.to_pods };
            placement::fit_with_room(workload, pool, offers, case.admission)
        };
        let fits: Vec<Fit> = case.pools.iter().zip(&case.offers).map(on).collect();
        let verdict = match fits.iter().map(Fit::answer).min() {
            _ if workload.spec.refused && workload.existence_doubt.is_none() => Verdict::Stranded,
            _ if workload.spec.refused => Verdict::Unknown,
            Some(Answer::Yes) => Verdict::Lands,
            Some(Answer::Maybe) => Verdict::Unknown,
            _ if case.other_places(workload).is_some() || workload.existence_doubt.is_some() => {
                Verdict::Unknown
            }
            _ => Verdict::Stranded,
        };
        Self { workload, fits, verdict }
    }

    /// A pod that is never created is on no pool, however well it would fit.
    pub fn answer(&self, pool: usize) -> Answer {
        if self.workload.spec.refused { Answer::No } else { self.fits[pool].answer() }
    }

    pub fn lands_on(&self, pool: usize) -> bool {
        self.answer(pool) == Answer::Yes
    }

    /// The roomiest of the pools that nothing else keeps the pod off.
    pub fn roomiest(&self) -> Option<(usize, Measure<'a>)> {
        let open = self
            .fits
            .iter()
            .enumerate()
            .filter(|(_, fit)| fit.is_selected() && fit.untolerated.is_empty());
        open.map(|(pool, fit)| (pool, fit.measure)).min_by(|a, b| a.1.compare(&b.1))
    }

    /// The pool to tell of, if the pod is stranded for its size. One that needs a GPU is not, while
    /// only a taint keeps it from the pool that has one.
    pub fn outgrown(&self) -> Option<(usize, Squeeze<'a>)> {
        let (pool, measure) = self
            .roomiest()
            .filter(|_| self.verdict == Verdict::Stranded && !self.workload.spec.refused)?;
        let has_its_pool = || self.fits.iter().any(|fit| fit.is_selected() && !fit.lacks_room());
        let squeeze =
            measure.squeeze.filter(|squeeze| squeeze.offered.high.0 > 0 || !has_its_pool())?;
        Some((pool, squeeze))
    }

    /// For a pod that a taint strands, the room that it would have with the toleration.
    fn room(&self) -> Room {
        let selected =
            || self.fits.iter().filter(|fit| fit.is_selected()).map(|fit| fit.measure.room).min();
        let is_kept_off = self.verdict == Verdict::Stranded && self.outgrown().is_none();
        if is_kept_off { selected() } else { self.roomiest().map(|(_, measure)| measure.room) }
            .unwrap_or_default()
    }

    fn placement(&self, workload: SharedWorkload, case: &Case, group: &Group) -> Placement {
        let pools = &case.pools;
        let reason =
            |(index, pool)| case.exit.secrets.without_secrets(&reasons::of(self, index, pool));
        Placement {
            reasons: pools.iter().enumerate().filter(|_| case.gives_reasons).map(reason).collect(),
            workload,
            release: group.name.clone(),
            verdict: self.verdict,
            room: self.room(),
            answers: (0..pools.len()).map(|pool| self.answer(pool)).collect(),
            pools: pools
                .iter()
                .enumerate()
                .filter(|(index, _)| self.lands_on(*index))
                .map(|(_, pool)| pool.name.clone())
                .collect(),
        }
    }
}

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
        pods.map(|(pod, workload)| pod.placement(workload, self.case, self.group))
    }

    /// `` `hub` and `proxy` of release `prod` ``
    pub fn names(&self, pods: &[&Workload]) -> String {
        let release = self
            .group
            .name
            .as_ref()
            .map(|name| format!(" of release `{name}`"))
            .unwrap_or_default();
        format!("{}{release}", quoted_list(pods.iter().map(|pod| &pod.id)))
    }

    pub fn subject(&self, pods: &[&Workload]) -> Subject {
        let pods = pods.iter().map(|pod| ObjectName {
            kind: pod.kind.name().to_owned(),
            namespace: pod.namespace.clone(),
            name: pod.id.to_string(),
        });
        Subject { release: self.group.name.clone(), pods: pods.collect(), pools: Vec::new() }
    }

    pub fn identity(&self, pods: &[&Workload], cause: FindingCause, phrase: &str) -> Identity {
        Identity::new(self.subject(pods), cause, phrase)
    }

    /// For a cause that is known only by the values in its phrase.
    pub fn shared(&self, phrase: String, pods: &[&Workload]) -> Identity {
        let cause = FindingCause::Written { word: None, values: values_in(&phrase) };
        self.identity(pods, cause, &phrase)
    }

    /// The pools that are not closed on purpose, each with its position.
    pub fn open_pools(&self) -> impl Iterator<Item = (usize, &Pool)> {
        self.case.pools.iter().enumerate().filter(|(_, pool)| !self.case.intent.is_closed(pool))
    }
}
