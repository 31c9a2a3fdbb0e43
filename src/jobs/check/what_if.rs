//! `--add-taint`: what a taint, or a node condition, would strand or evict.

use indexmap::IndexMap;

use super::Case;
use crate::base::findings::wording::quoted_list;
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::model::syntax::matches_glob;
use crate::base::model::{Effect, Giver, Pool, Taint, TaintError, Workload};
use crate::base::source::{Located, Origin, Source, Span};
use crate::formats::platform;
use crate::jobs::placement::{self, Admission, Answer};

/// What the DefaultTolerationSeconds plugin gives for `not-ready` and `unreachable`.
const DEFAULT_SECONDS: i64 = 300;

/// A taint to judge the cluster with, as if it had it.
///
/// It parses from `TAINT[@POOL]`. A node condition, such as `not-ready`, stands for the taints that
/// Kubernetes gives it.
#[derive(Clone, Debug)]
pub struct WhatIf(pub(super) Vec<AddedTaint>);

#[derive(Clone, Debug)]
pub(super) struct AddedTaint {
    pub taint: Taint,
    /// A pattern. With none, every pool gets the taint.
    pool: Option<String>,
}

impl std::str::FromStr for WhatIf {
    type Err = TaintError;

    fn from_str(text: &str) -> Result<Self, TaintError> {
        let (taint, pool) = text
            .split_once('@')
            .map_or((text, None), |(taint, pool)| (taint, Some(pool.to_owned())));
        let name = taint.strip_prefix("node.kubernetes.io/").unwrap_or(taint);
        let condition = |effect| {
            Taint::new(format!("node.kubernetes.io/{name}"), "", effect)
                .ok()
                .filter(platform::is_condition)
        };
        let mut taints: Vec<Taint> = condition(Effect::NoSchedule).into_iter().collect();
        if taints.is_empty() {
            taints.push(taint.parse()?);
        }
        if matches!(name, "not-ready" | "unreachable" | "out-of-service") {
            taints.extend(condition(Effect::NoExecute));
        }
        Ok(Self(taints.into_iter().map(|taint| AddedTaint { taint, pool: pool.clone() }).collect()))
    }
}

impl AddedTaint {
    fn reaches(&self, pool: &Pool) -> bool {
        self.pool.as_ref().is_none_or(|pattern| matches_glob(pattern, &pool.name))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fate {
    KeptOff,
    /// After so many seconds.
    Evicted(i64),
}

/// Puts the taints on the pools, and says who notices. The usual rules then judge the cluster as it
/// would be.
pub(super) fn apply(case: &mut Case) -> Vec<Finding> {
    let mut findings = Pool::unmatched(
        &case.pools,
        case.added.iter().flat_map(|added| &added.pool),
        "--add-taint",
    );
    let before = if case.added.is_empty() { Vec::new() } else { case.pools.clone() };
    for added in &case.added {
        let text = added.taint.to_string();
        let span =
            Span::new(&Source::new("--add-taint", Origin::Argument, text.as_str()), 0..text.len());
        let mut fates: IndexMap<Fate, Vec<&str>> = IndexMap::new();
        for workload in case.groups.iter().flat_map(|group| &group.workloads) {
            let is_there = |pool: &&Pool| {
                added.reaches(pool)
                    && placement::fit(workload, pool, case.admission).answer() != Answer::No
            };
            if let Some(fate) = before
                .iter()
                .filter(is_there)
                .find_map(|pool| fate(workload, pool, &added.taint, case.admission))
            {
                fates.entry(fate).or_default().push(workload.id.as_str());
            }
        }
        let target =
            added.pool.as_ref().map_or("every pool".to_owned(), |pool| format!("`{pool}`"));
        findings.extend(fates.is_empty().then(|| {
            Finding::unplaced(Rule::WhatIf, format!("{text} on {target} would move no workload"))
        }));
        findings.extend(fates.iter().map(|(fate, names)| {
            let (what, severity) = match (fate, quoted_list(names)) {
                (Fate::KeptOff, names) => {
                    (format!("keep new pods of {names} off it; running ones stay"), Severity::Note)
                }
                (Fate::Evicted(..=0), names) => {
                    (format!("evict {names} at once"), Severity::Warning)
                }
                (Fate::Evicted(seconds), names) => {
                    (format!("evict {names} after {seconds} seconds"), Severity::Warning)
                }
            };
            Finding::unplaced(Rule::WhatIf, format!("{text} on {target} would {what}"))
                .with_severity(severity)
        }));
        for pool in case.pools.iter_mut().filter(|pool| added.reaches(pool)) {
            add(pool, Located::new(added.taint.clone(), &span));
        }
    }
    let lasts = case.added.iter().any(|added| !platform::is_condition(&added.taint));
    let has_room = |pools: &[Pool]| pools.iter().any(platform::has_room_for_dns);
    if lasts && has_room(&before) && !has_room(&case.pools) {
        findings.extend(case.needs_a_pool_for_dns.as_ref().map(platform::no_untainted_pool));
    }
    findings
}

fn add(pool: &mut Pool, taint: Located<Taint>) {
    pool.taints.remove_lasting(|old| old.collides_with(&taint.value));
    pool.taints.add(Giver::Config, taint);
}

fn fate(workload: &Workload, pool: &Pool, taint: &Taint, admission: Admission) -> Option<Fate> {
    if taint.effect() == Effect::NoExecute {
        return seconds_until_eviction(workload, pool, taint, admission).map(Fate::Evicted);
    }
    is_kept_off(workload, pool, taint, admission).then_some(Fate::KeptOff)
}

fn is_kept_off(workload: &Workload, pool: &Pool, taint: &Taint, admission: Admission) -> bool {
    let mut tainted = pool.clone();
    add(&mut tainted, Located::new(taint.clone(), &Span::default()));
    placement::fit(workload, &tainted, admission).answer() == Answer::No
}

/// How long a pod that runs on the pool stays once it has this `NoExecute` taint. Nothing if it
/// stays for good.
pub(super) fn seconds_until_eviction(
    workload: &Workload,
    pool: &Pool,
    taint: &Taint,
    admission: Admission,
) -> Option<i64> {
    let is_default =
        matches!(taint.key(), "node.kubernetes.io/not-ready" | "node.kubernetes.io/unreachable");
    // The eviction controller goes by the first toleration that matches.
    match workload.spec.tolerations.iter().find(|toleration| toleration.value.tolerates(taint)) {
        _ if is_kept_off(workload, pool, taint, admission) => Some(0),
        _ if is_default && workload.is_daemon_set() => None,
        Some(toleration) => toleration.value.seconds,
        None => is_default.then_some(DEFAULT_SECONDS),
    }
}
