//! What the LimitRanges of its namespace do to a pod.

use crate::base::fields::Reader;
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::model::{
    Bound, ContainerRules, Containers, LimitRange, OutOfBounds, Reach, Workload,
};
use crate::base::source::Value;

/// Gives the pod the default requests, and reports it if admission then refuses it.
pub(super) fn apply(pod: &mut Workload, ranges: &[LimitRange]) -> Vec<Finding> {
    let (fields, is_whole) = match &pod.spec.needs.containers {
        Containers::Settled => return Vec::new(),
        Containers::All(fields) => (fields.clone(), true),
        Containers::Partly(container) => {
            let list = Value::list(vec![container.clone()], &container.span);
            (Value::object([("containers", list)], &container.span), false)
        }
    };
    let (mut sure, mut at_most) = (None::<ContainerRules>, None::<ContainerRules>);
    for range in ranges {
        match range.scope.reaches(pod) {
            Reach::No => continue,
            // A container that is only partly in sight may have defaults of its own.
            Reach::Yes if is_whole => sure.get_or_insert_default().relax_to(&range.containers),
            Reach::Yes | Reach::Maybe(_) => {}
        }
        at_most.get_or_insert_default().raise_requests_to(&range.containers);
    }
    let needs = &mut pod.spec.needs;
    // The faults in the containers were reported when they were first read.
    if let Some(rules) = at_most {
        let mut largest = Reader::default().pod_request_under(&fields, &rules);
        largest.raise_to(needs);
        largest.doubt = largest.doubt.or(rules.doubt);
        needs.at_most = Some(Box::new(largest));
    }
    let Some(rules) = sure else { return Vec::new() };
    let admitted = Reader::default().pod_request_under(&fields, &rules);
    needs.raise_to(&admitted);
    if needs.doubt.is_some() || rules.doubt.is_some() || pod.spec.refused {
        return Vec::new();
    }
    let findings: Vec<Finding> =
        admitted.out_of_bounds.iter().map(|breach| refusal(pod, breach)).collect();
    pod.spec.refused = !findings.is_empty();
    findings
}

fn refusal(pod: &Workload, breach: &OutOfBounds) -> Finding {
    let OutOfBounds { resource, amount, bound, kind } = breach;
    let (what, relation, help) = match kind {
        Bound::DefaultLimit => ("request", "above the default limit", "give the container a limit"),
        Bound::Max => ("request or limit", "above the maximum", "lower it, or raise `max`"),
        Bound::Min => ("request or limit", "below the minimum", "raise it, or lower `min`"),
    };
    let message = format!(
        "the {what} of {} for {resource} is {relation} of {} in the namespace's LimitRange, so the API server refuses the pods of `{}`",
        amount.value, bound.value, pod.id
    );
    let place = if amount.span.file().is_some() { &amount.span } else { &bound.span };
    let finding = Finding::new(Rule::InvalidValue, place, message)
        .with_related(&bound.span, "the LimitRange")
        .with_help(help);
    if pod.existence_doubt.is_some() { finding.with_severity(Severity::Note) } else { finding }
}
