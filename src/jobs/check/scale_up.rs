//! Pools at size zero that the autoscaler will never start for their pods.

use super::view::View;
use crate::base::findings::{Finding, FindingCause, Identity, Rule, Subject};
use crate::base::model::Workload;
use crate::formats::autoscaler;
use crate::jobs::placement;
use crate::jobs::placement::Answer;

pub(super) fn find(view: &View) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (index, pool) in view.open_pools() {
        for label in pool
            .labels
            .written()
            .filter(|label| pool.labels.untagged.iter().any(|key| key == label.key))
        {
            let mut as_seen = pool.clone();
            as_seen.labels.remove(label.key);
            let pods =
                view.pods.iter().filter(|pod| pod.lands_on(index) && !pod.workload.is_daemon_set());
            let needs_it = |pod: &&Workload| {
                placement::fit(pod, &as_seen, view.case.admission).answer() == Answer::No
            };
            let pods: Vec<&Workload> = pods.map(|pod| pod.workload).filter(needs_it).collect();
            if pods.is_empty() {
                continue;
            }
            let message = format!(
                "{} scales from zero, and no tag tells the autoscaler of this label, so it starts no node for {}",
                pool.title(),
                view.names(&pods)
            );
            let help = format!(
                "add the tag {}: \"{}\"",
                autoscaler::tag_name("label", label.key, false),
                label.value
            );
            let subject = Subject { pools: vec![pool.name.clone()], ..view.subject(&pods) };
            let cause = FindingCause::UntaggedLabel(label.key.to_owned());
            let finding = Finding::new(Rule::AutoscalerTag, label.span, message).with_help(help);
            findings.push(finding.sharing(Identity::new(subject, cause, "")));
        }
    }
    findings
}
