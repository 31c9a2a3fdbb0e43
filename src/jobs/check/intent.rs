//! What a team says it wants, beyond that each pod lands somewhere.

use super::{Case, Verdict, View};
use crate::base::findings::wording::{quote, quoted_list};
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::model::syntax::matches_glob;
use crate::base::model::{Pool, Workload};
use crate::base::source::{Located, Span};

#[derive(Clone, Debug, Default)]
pub(crate) struct Intent {
    /// Patterns for the pools that are closed on purpose.
    pub closed: Vec<Located<String>>,
    pub expectations: Vec<Expectation>,
}

/// These workloads belong on these pools. Each name is a pattern.
#[derive(Clone, Debug)]
pub(crate) struct Expectation {
    pub workload: String,
    pub release: Option<String>,
    pub pools: Vec<String>,
    pub span: Span,
}

impl Expectation {
    pub fn is_about(&self, release: Option<&str>, pod: &Workload) -> bool {
        let is_in_release = self
            .release
            .as_ref()
            .is_none_or(|pattern| release.is_some_and(|name| matches_glob(pattern, name)));
        // `singleuser` covers each `singleuser[profile]`.
        let names = [pod.id.as_str(), pod.id.base()];
        is_in_release && names.iter().any(|name| matches_glob(&self.workload, name))
    }
}

impl Intent {
    pub fn is_closed(&self, pool: &Pool) -> bool {
        self.closed.iter().any(|pattern| matches_glob(&pattern.value, &pool.name))
    }

    /// A statement that names nothing checks nothing, so it is reported.
    pub(super) fn unmatched(&self, case: &Case) -> Vec<Finding> {
        let names_no_pool =
            |pattern: &&String| !case.pools.iter().any(|pool| matches_glob(pattern, &pool.name));
        let stale = |span: &Span, what: &str, name: &str| {
            Finding::new(
                Rule::WrongPool,
                span,
                format!("no {what} of this cluster is named {}", quote(name)),
            )
            .with_help("correct the name, or remove the entry")
        };
        let closed = self.closed.iter().filter(|pattern| names_no_pool(&&pattern.value));
        let mut findings: Vec<Finding> = closed
            .map(|pattern| {
                stale(&pattern.span, "pool", &pattern.value).with_severity(Severity::Warning)
            })
            .collect();
        for expectation in &self.expectations {
            findings.extend(
                expectation
                    .pools
                    .iter()
                    .filter(names_no_pool)
                    .map(|name| stale(&expectation.span, "pool", name)),
            );
            if !case.groups.iter().any(|group| {
                group.workloads.iter().any(|pod| expectation.is_about(group.name.as_deref(), pod))
            }) {
                findings.push(stale(&expectation.span, "workload", &expectation.workload));
            }
        }
        findings
    }
}

pub(super) fn find(view: &View) -> Vec<Finding> {
    let (intent, pools) = (&view.case.intent, &view.case.pools);
    let landed = || view.pods.iter().filter(|pod| pod.verdict == Verdict::Lands);
    let mut findings = Vec::new();
    for expectation in &intent.expectations {
        let (mut absent, mut straying, mut others) =
            (Vec::new(), Vec::new(), std::collections::BTreeSet::new());
        for pod in
            landed().filter(|pod| expectation.is_about(view.group.name.as_deref(), pod.workload))
        {
            let usable = pools
                .iter()
                .enumerate()
                .filter(|(index, _)| pod.lands_on(*index))
                .map(|(_, pool)| pool);
            let (own, other): (Vec<&Pool>, Vec<&Pool>) =
                usable.partition(|pool| pool.is_named(&expectation.pools));
            if own.is_empty() {
                absent.push(pod.workload);
            } else if !other.is_empty() {
                straying.push(pod.workload);
                others.extend(other.iter().map(|pool| pool.name()));
            }
        }
        let finding = |message| Finding::new(Rule::WrongPool, &expectation.span, message);
        if !absent.is_empty() {
            findings.push(finding(format!(
                "{} cannot land on {}",
                view.names(&absent),
                quoted_list(&expectation.pools)
            )));
        }
        if !straying.is_empty() {
            let finding = finding(format!(
                "{} may also land on {}",
                view.names(&straying),
                quoted_list(others)
            ));
            findings.push(
                finding
                    .with_help("add a selector; `taintconv tolerations --pin` writes one")
                    .with_severity(Severity::Warning),
            );
        }
    }
    for pattern in &intent.closed {
        for (index, pool) in
            pools.iter().enumerate().filter(|(_, pool)| matches_glob(&pattern.value, &pool.name))
        {
            let inside: Vec<_> = landed()
                .filter(|pod| pod.lands_on(index) && !pod.workload.is_daemon_set())
                .map(|pod| pod.workload)
                .collect();
            if !inside.is_empty() {
                let message = format!(
                    "{} is meant to be closed, and {} can land on it",
                    pool.title(),
                    view.names(&inside)
                );
                findings.push(
                    Finding::new(Rule::WrongPool, &pattern.span, message)
                        .with_severity(Severity::Warning),
                );
            }
        }
    }
    findings
}
