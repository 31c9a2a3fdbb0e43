//! Compares the verdicts with what a team says it wants.

use std::collections::BTreeSet;

use super::{Case, Group, Judged, Verdict, View};
use crate::base::findings::wording::{quote, quoted_list};
use crate::base::findings::{Finding, FindingCause, Identity, Rule, Severity, Subject};
use crate::base::model::syntax::matches_glob;
use crate::base::model::{Pool, Workload};
use crate::base::source::Span;
use crate::base::system::shown;
use crate::intake::intent::{Expectation, Intent};
use crate::intake::inventory::Inventory;
use crate::intake::member::{Member, StoredTfvars};
use crate::jobs::tfvars::TfvarsOptions;
use crate::languages::write::shell_word;

impl Intent {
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
            if !case.pods().any(|(release, pod)| expectation.is_about(release, pod)) {
                findings.push(stale(&expectation.span, "workload", &expectation.workload));
            }
        }
        for stated in &self.largest {
            if !case.pods().any(|(release, pod)| stated.is_about(release, pod)) {
                findings.push(stale(&stated.workload.span, "workload", &stated.workload.value));
            }
        }
        findings
    }

    pub(super) fn give_stated_sizes(&self, group: &mut Group) {
        for stated in &self.largest {
            let is_meant = |pod: &Workload| stated.is_about(group.name.as_deref(), pod);
            // Changing the pods would copy them.
            if group.workloads.iter().any(is_meant) {
                let pods = group.workloads.make_mut().iter_mut();
                pods.filter(|pod| is_meant(pod)).for_each(|pod| stated.apply_to(pod));
            }
        }
    }

    /// Drops the statements about pods that the run leaves out.
    pub(super) fn narrowed_to(&self, case: &Case) -> Self {
        let mut own = self.clone();
        own.expectations
            .retain(|each| case.pods().any(|(release, pod)| each.is_about(release, pod)));
        own.largest.retain(|each| case.pods().any(|(release, pod)| each.is_about(release, pod)));
        own
    }
}

/// The generated tfvars files that are not what the pools give.
pub(super) fn stale_tfvars(member: &Member, inventory: &Inventory) -> Vec<Finding> {
    // With only some of the pools, any file would seem stale.
    if !member.inputs.only_pools.is_empty() {
        return Vec::new();
    }
    member.tfvars.iter().flat_map(|stored| stored.faults(member, inventory)).collect()
}

impl StoredTfvars {
    /// With these, [`Inventory::tfvars`] gives the file's text.
    pub fn options(&self) -> TfvarsOptions {
        let mut options = TfvarsOptions::default();
        options.convert.json = self.file.extension().is_some_and(|ending| ending == "json");
        options
    }

    /// That it is out of date, or why it cannot be made.
    pub fn faults(&self, member: &Member, inventory: &Inventory) -> Vec<Finding> {
        let options = TfvarsOptions { stored: Some(self.file.clone()), ..self.options() };
        let mut errors = inventory.tfvars(self.provider, &options).told.findings;
        errors.retain(Finding::is_error);
        for error in errors.iter_mut().filter(|error| error.rule == Rule::StaleFile) {
            error.help = [format!("write it anew: {}", self.command(member))].into();
        }
        errors
    }

    fn command(&self, member: &Member) -> String {
        let [repository, file] =
            [&self.repository, &self.file].map(|path| shell_word(&shown(path)));
        let cluster = shell_word(member.name.as_deref().unwrap_or_default());
        let provider = self.provider.name();
        format!(
            "taintconv tfvars --repo {repository} --cluster {cluster} --provider {provider} -o {file}"
        )
    }
}

pub(super) fn find(view: &View) -> Vec<Finding> {
    let mut findings = Vec::new();
    for expectation in &view.case.intent.expectations {
        findings.extend(against_expectation(view, expectation));
    }
    for pattern in &view.case.intent.closed {
        for (index, pool) in view.case.pools.iter().enumerate() {
            if matches_glob(&pattern.value, &pool.name) {
                findings.extend(on_closed_pool(view, index, &pattern.span));
            }
        }
    }
    findings
}

fn landed<'a>(view: &View<'a>) -> impl Iterator<Item = &'a Judged<'a>> {
    view.pods.iter().filter(|pod| pod.verdict == Verdict::Lands)
}

fn against_expectation(view: &View, expectation: &Expectation) -> Vec<Finding> {
    let (mut absent, mut straying, mut others) = (Vec::new(), Vec::new(), BTreeSet::new());
    let release = view.group.name.as_deref();
    for pod in landed(view).filter(|pod| expectation.is_about(release, pod.workload)) {
        let usable = view.case.pools.iter().enumerate().filter(|(index, _)| pod.lands_on(*index));
        let (own, other): (Vec<&Pool>, Vec<&Pool>) =
            usable.map(|(_, pool)| pool).partition(|pool| pool.is_named(&expectation.pools));
        if own.is_empty() {
            absent.push(pod.workload);
        } else if !other.is_empty() {
            straying.push(pod.workload);
            others.extend(other.iter().map(|pool| pool.name.clone()));
        }
    }
    let cause = FindingCause::Expectation(expectation.pools.clone());
    let mut findings = Vec::new();
    if !absent.is_empty() {
        let message =
            format!("{} cannot land on {}", view.names(&absent), quoted_list(&expectation.pools));
        let finding = Finding::new(Rule::WrongPool, &expectation.span, message);
        findings.push(finding.sharing(view.identity(&absent, cause.clone(), "")));
    }
    if !straying.is_empty() {
        let message =
            format!("{} may also land on {}", view.names(&straying), quoted_list(&others));
        let subject = Subject { pools: others.into_iter().collect(), ..view.subject(&straying) };
        let finding = Finding::new(Rule::WrongPool, &expectation.span, message)
            .with_help("add a selector; `taintconv tolerations --pin` writes one")
            .with_severity(Severity::Warning);
        findings.push(finding.sharing(Identity::new(subject, cause, "")));
    }
    findings
}

fn on_closed_pool(view: &View, index: usize, place: &Span) -> Option<Finding> {
    let pool = &view.case.pools[index];
    let inside = landed(view).filter(|pod| pod.lands_on(index) && !pod.workload.is_daemon_set());
    let inside: Vec<&Workload> = inside.map(|pod| pod.workload).collect();
    if inside.is_empty() {
        return None;
    }
    let message = format!(
        "{} is meant to be closed, and {} can land on it",
        pool.title(),
        view.names(&inside)
    );
    let identity = view.identity(&inside, FindingCause::ClosedPool(pool.name.clone()), "");
    Some(
        Finding::new(Rule::WrongPool, place, message)
            .with_severity(Severity::Warning)
            .sharing(identity),
    )
}
