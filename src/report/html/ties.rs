//! The clusters, pods and pools that a finding is about, by its subject and cause and never by its
//! words.

use std::collections::{BTreeSet, HashMap};

use serde::Serialize;

use crate::base::findings::{Finding, FindingCause, Identity, ObjectName, Rule};
use crate::base::model::Pool;
use crate::jobs::check::{Checked, Placement};
use crate::report::Report;
use crate::report::claims::Claims;

/// Positions in the report. With no cluster, a finding is about all the input.
#[derive(Default, Serialize)]
pub(super) struct Tie {
    /// Only a finding about unread places has several, and it has no pods or pools.
    clusters: BTreeSet<usize>,
    pods: BTreeSet<usize>,
    pools: BTreeSet<usize>,
}

pub(super) struct Ties<'a> {
    report: &'a Report,
    findings: &'a [Finding],
    /// By the position of the cluster, the release and the name.
    pods: HashMap<(usize, Option<&'a str>, ObjectName), Vec<usize>>,
    claims: Claims,
}

impl<'a> Ties<'a> {
    pub fn new(report: &'a Report, findings: &'a [Finding]) -> Self {
        let mut pods: HashMap<_, Vec<usize>> = HashMap::new();
        for (cluster, checked) in report.clusters.iter().enumerate() {
            for (position, pod) in checked.placements.iter().enumerate() {
                let key = (cluster, pod.release(), name_in_findings(pod, checked));
                pods.entry(key).or_default().push(position);
            }
        }
        Self { report, findings, pods, claims: Claims::default() }
    }

    pub fn of(&mut self, finding: &Finding) -> Tie {
        if finding.rule == Rule::Unread {
            return Tie { clusters: self.clusters_that_miss(finding), ..Tie::default() };
        }
        let Some(cluster) = self.cluster_named(finding.cluster.as_deref()) else {
            return Tie::default();
        };
        let pods = match &finding.identity {
            Some(_) if finding.is_a_root() => {
                let effects = self.findings.iter().filter(|each| have_one_cause(finding, each));
                let identities = effects.filter_map(|each| each.identity.as_deref());
                identities.flat_map(|identity| self.pods_named(cluster, identity)).collect()
            }
            Some(identity) => self.pods_named(cluster, identity),
            None => self.pods_at_its_place(cluster, finding),
        };
        let checked = &self.report.clusters[cluster];
        let pools = checked.pools.iter().enumerate();
        let pools = pools.filter(|(_, pool)| is_about(finding, pool, checked));
        Tie { clusters: [cluster].into(), pods, pools: pools.map(|(index, _)| index).collect() }
    }

    fn cluster_named(&self, name: Option<&String>) -> Option<usize> {
        self.report.clusters.iter().position(|checked| checked.cluster.as_ref() == name)
    }

    /// One finding stands for all the unread places of a kind, and has the place of the first.
    fn clusters_that_miss(&self, finding: &Finding) -> BTreeSet<usize> {
        let places = || self.report.told.open_unread();
        let first = places().find(|place| place.span.sort_key() == finding.span.sort_key());
        let alike = places().filter(|place| first.is_some_and(|first| first.kind == place.kind));
        alike.filter_map(|place| self.cluster_named(place.cluster.as_deref())).collect()
    }

    fn pods_named(&self, cluster: usize, identity: &Identity) -> BTreeSet<usize> {
        let release = identity.subject.release.as_deref();
        let mut pods = BTreeSet::new();
        for name in &identity.subject.pods {
            pods.extend(self.pods.get(&(cluster, release, name.clone())).into_iter().flatten());
        }
        pods
    }

    /// A fault in a file has no subject. It is about the manifest that it stands in. An error in
    /// other settings is about the pods that are never created, if it is about any.
    fn pods_at_its_place(&mut self, cluster: usize, finding: &Finding) -> BTreeSet<usize> {
        let pods = &self.report.clusters[cluster].placements;
        let matching = |test: &dyn Fn(&Placement) -> bool| -> BTreeSet<usize> {
            (0..pods.len()).filter(|&position| test(&pods[position])).collect()
        };
        if pods.is_empty() || finding.pool.is_some() || finding.file().is_none() {
            return BTreeSet::new();
        }
        let is_in_its_file = |pod: &Placement| pod.workload.span.file() == finding.file();
        if let Some(object) = self.claims.object_around(finding.whole_place()) {
            // An overlay may have given the object another namespace.
            let own = matching(&|pod| {
                is_in_its_file(pod)
                    && pod.name() == object.name
                    && pod.workload.kind.name() == object.kind
                    && (object.namespace.is_none() || object.namespace == pod.workload.namespace)
            });
            if !own.is_empty() {
                return own;
            }
        }
        if !finding.is_error() {
            return BTreeSet::new();
        }
        let nearest = matching(&|pod| pod.workload.spec.refused && is_in_its_file(pod));
        if nearest.is_empty() { matching(&|pod| pod.workload.spec.refused) } else { nearest }
    }
}

/// Whether both are in one cluster, and have the same cause.
pub(super) fn have_one_cause(one: &Finding, other: &Finding) -> bool {
    let identities = one.identity.as_ref().zip(other.identity.as_ref());
    one.cluster == other.cluster && identities.is_some_and(|(one, other)| one.cause == other.cause)
}

/// A subject has passed the exit, which hides secrets.
fn name_in_findings(pod: &Placement, checked: &Checked) -> ObjectName {
    let shown = |text: &str| checked.told.secrets.without_secrets(text);
    ObjectName {
        kind: pod.workload.kind.name().to_owned(),
        namespace: pod.workload.namespace.as_deref().map(shown),
        name: shown(pod.name()),
    }
}

fn is_about(finding: &Finding, pool: &Pool, checked: &Checked) -> bool {
    let Some(identity) = &finding.identity else {
        return finding.pool.as_deref() == Some(&pool.name);
    };
    let name = checked.told.secrets.without_secrets(pool.name());
    if !identity.subject.pools.is_empty() {
        return identity.subject.pools.contains(&name);
    }
    match &identity.cause {
        FindingCause::Taints(taints) => {
            pool.taints.lasting().any(|taint| taints.contains(&taint.value.to_string()))
        }
        FindingCause::ExcludedPool(own)
        | FindingCause::UntaintedPool(own)
        | FindingCause::ClosedPool(own)
        | FindingCause::UnknownPool(own)
        | FindingCause::Room { pool: own, .. }
        | FindingCause::UnknownTaint { pool: own }
        | FindingCause::UnknownLabel { pool: own, .. } => *own == name,
        _ => false,
    }
}
