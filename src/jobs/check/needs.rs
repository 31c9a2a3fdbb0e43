//! Where there are no pools to judge against: what the pods need of them.

use std::collections::{BTreeMap, BTreeSet};

use super::Case;
use crate::base::findings::wording::{count, list, quote};
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::model::{Requirement, Workload};
use crate::intake::EXPORT;

pub(super) fn find(case: &Case) -> Option<Finding> {
    let mut by_labels: BTreeMap<String, Vec<(Option<&String>, &Workload)>> = BTreeMap::new();
    for group in &case.groups {
        for pod in &group.workloads {
            by_labels.entry(labels_of(pod)).or_default().push((group.name.as_ref(), pod));
        }
    }
    let pods: usize = by_labels.values().map(Vec::len).sum();
    if pods == 0 && !case.lacks_pool_files {
        return None;
    }
    let message = match pods {
        0 => "no file defines the cluster's pools".to_owned(),
        _ => format!(
            "there are no pools to judge {} against; this is what they need",
            count(pods, "workload")
        ),
    };
    let mut finding = Finding::unplaced(Rule::Unresolved, message);
    for (labels, pods) in &by_labels {
        let names = pods.iter().map(|(release, pod)| {
            release.map_or(quote(pod.id.base()), |release| {
                quote(format!("{release}/{}", pod.id.base()))
            })
        });
        let names: BTreeSet<String> = names.collect();
        finding = finding.with_help(format!(
            "a pool with {labels}, and {}:\n  for {}",
            taints_of(pods),
            list(names)
        ));
    }
    let severity = if case.lacks_pool_files { Severity::Warning } else { Severity::Note };
    Some(Finding { is_verdict: true, ..finding.with_help(EXPORT).with_severity(severity) })
}

fn labels_of(pod: &Workload) -> String {
    let all_of = |requirements: &[Requirement]| {
        requirements.iter().map(ToString::to_string).collect::<BTreeSet<_>>()
    };
    let mut needs = all_of(&pod.spec.selector);
    match pod.spec.affinity.as_deref() {
        None => {}
        Some([only]) => needs.extend(all_of(&only.labels)),
        Some(terms) => needs.extend([terms
            .iter()
            .map(|term| list(all_of(&term.labels)))
            .collect::<Vec<_>>()
            .join(" or ")]),
    }
    if needs.is_empty() { "any labels".to_owned() } else { Vec::from_iter(needs).join(", ") }
}

/// A taint that only some of the pods tolerate would keep the others out.
fn taints_of(pods: &[(Option<&String>, &Workload)]) -> String {
    let tolerated =
        pods.iter().filter(|(_, pod)| pod.spec.tolerations_doubt.is_none()).map(|(_, pod)| {
            let shown =
                pod.spec.tolerations.iter().filter(|toleration| !toleration.span.is_sensitive());
            shown.map(|toleration| toleration.value.to_string()).collect::<BTreeSet<_>>()
        });
    match tolerated.reduce(|shared, own| &shared & &own) {
        Some(shared) if shared.is_empty() => "no taint".to_owned(),
        Some(shared) => format!("no taint but {}", list(shared)),
        None => "taints that the files do not tell".to_owned(),
    }
}
