//! A result with a hole in it is no result. The model says where the holes are, so that ignoring
//! a finding about one does not let it through.

use std::sync::Arc;

use super::ConvertOptions;
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::model::{Giver, Pool};
use crate::base::source::{Gap, Span};

const HELP: &str = "the output would lack it; --allow-lossy writes what is known";

/// Makes an error that cannot be ignored of each thing that the output needs and cannot have.
pub(super) fn refuse(pools: &[Pool], options: &ConvertOptions, findings: &mut Vec<Finding>) {
    let mut holes: Vec<Finding> = Vec::new();
    for pool in pools {
        holes.extend(needed_gaps(pool, options).into_iter().map(|gap| Finding::from(&**gap)));
        let invalid = pool.taints.unsure().filter_map(|(_, taint)| taint.invalid.as_ref());
        holes.extend(invalid.map(|span| invalid_taint(pool, span)));
    }
    let mut missing: indexmap::IndexMap<_, Finding> =
        holes.into_iter().map(|hole| (identity(&hole), hole)).collect();
    for finding in findings.iter_mut() {
        if missing.shift_remove(&identity(finding)).is_some() || leaves_no_trace(finding) {
            bind(finding);
        }
    }
    for mut hole in missing.into_values() {
        bind(&mut hole);
        findings.push(hole);
    }
}

/// Whether the error is about something that never reached the model: a module that fails, a key
/// that no tool reads, or the second of two taints.
fn leaves_no_trace(finding: &Finding) -> bool {
    let is_of_a_pool =
        finding.pool.is_some() && matches!(finding.rule, Rule::MisplacedKey | Rule::DuplicateTaint);
    finding.is_error() && (is_of_a_pool || finding.rule == Rule::Evaluation)
}

fn needed_gaps<'a>(pool: &'a Pool, options: &ConvertOptions) -> Vec<&'a Gap> {
    let is_machine_type =
        |gap: &Gap| pool.machines.types_gap.as_ref().is_some_and(|known| Arc::ptr_eq(known, gap));
    let mut gaps: Vec<&Gap> = pool.existence_doubt.iter().collect();
    for (giver, taint) in pool.taints.unsure() {
        let Some(gap) = &taint.gap else { continue };
        // A machine type that is not known is left out with a note, and so is what follows from it.
        let is_of_the_pool = !options.taints_only && !is_machine_type(gap);
        if giver == Giver::Config || options.with_implied || is_of_the_pool {
            gaps.push(gap);
        }
    }
    if !options.taints_only {
        gaps.extend(pool.labels.gaps().filter(|gap| !is_machine_type(gap)));
    }
    gaps
}

fn invalid_taint(pool: &Pool, span: &Span) -> Finding {
    Finding::new(
        Rule::LossyConversion,
        span,
        format!("this taint of {} is not valid", pool.title()),
    )
}

fn identity(finding: &Finding) -> (String, Option<(u32, u32)>, String) {
    let (file, range) = finding.span.sort_key();
    (file.to_owned(), range, finding.message.clone())
}

fn bind(finding: &mut Finding) {
    finding.severity = Severity::Error;
    finding.is_binding = true;
    *finding = finding.clone().with_help(HELP);
}
