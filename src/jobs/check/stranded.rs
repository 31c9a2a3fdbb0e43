//! Explains the workloads that do not land. Equal failures fold into one finding.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::reasons::{exclusion, obstacle, taints, wording};
use super::remedy::{explain_taints, place_of};
use super::{Judged, Verdict, View, near_miss};
use crate::base::findings::wording::{closest, list, quote, verb_after};
use crate::base::findings::{Finding, FindingCause, Identity, Rule, Severity};
use crate::base::model::{Giver, LabelValue, Pool, Requirement, Test, Workload};
use crate::jobs::placement::{Answer, Doubt, Fit};

pub(super) fn find(view: &View) -> Vec<Finding> {
    let mut stranded: IndexMap<_, Vec<&Judged>> = IndexMap::new();
    let mut unknown: IndexMap<String, (Option<Doubt>, Vec<&Workload>)> = IndexMap::new();
    // A refused pod already has the finding that refuses it.
    for pod in view.pods.iter().filter(|pod| !pod.workload.spec.refused) {
        match pod.verdict {
            Verdict::Lands => {}
            Verdict::Stranded if pod.outgrown().is_some() => {}
            Verdict::Unknown => {
                let doubt = pod
                    .fits
                    .iter()
                    .filter(|fit| fit.answer() == Answer::Maybe)
                    .find_map(|fit| fit.doubt);
                let doubt = doubt.or(pod.workload.existence_doubt.as_ref().map(Doubt::Setting));
                let reason = doubt.map_or_else(
                    || view.case.other_places(pod.workload).unwrap_or_default().to_owned(),
                    wording,
                );
                unknown.entry(reason).or_insert((doubt, Vec::new())).1.push(pod.workload);
            }
            Verdict::Stranded => {
                let nearest = nearest(view, pod);
                let fit = &pod.fits[nearest];
                let taints: Vec<_> = fit.untolerated.iter().map(|taint| &taint.value).collect();
                let labels: Vec<_> = fit.unmet.iter().map(ToString::to_string).collect();
                let is_note =
                    pod.workload.is_daemon_set() && !pod.fits.iter().any(Fit::is_selected);
                // Each manifest is fixed in its own place.
                let manifest = pod.workload.is_a_manifest().then(|| pod.workload.span.sort_key());
                stranded.entry((nearest, is_note, taints, labels, manifest)).or_default().push(pod);
            }
        }
    }
    let stranded = stranded
        .iter()
        .map(|((nearest, is_note, ..), pods)| explain(view, pods, *nearest, *is_note));
    stranded
        .chain(unknown.iter().map(|(reason, (doubt, pods))| doubtful(view, pods, *doubt, reason)))
        .collect()
}

/// The pool that the pod was most likely meant for.
fn nearest(view: &View, pod: &Judged) -> usize {
    let distance = |&index: &usize| {
        let (pool, fit) = (&view.case.pools[index], &pod.fits[index]);
        let has_role = pod.workload.has_the_role_of(pool);
        let is_near = fit
            .untolerated
            .iter()
            .any(|taint| near_miss::culprit(pod.workload, &taint.value).is_some());
        let lacks_keys =
            fit.unmet.iter().filter(|requirement| pool.label(&requirement.key).is_none()).count();
        (
            fit.lacks_room() && fit.untolerated.is_empty(),
            view.case.intent.is_closed(pool),
            fit.unmet.len(),
            !has_role,
            !is_near,
            lacks_keys,
            fit.unmet.iter().map(|requirement| edits_to_match(requirement, pool)).sum::<usize>(),
            pool.is_for_gpus(),
            fit.obstacles(),
        )
    };
    (0..pod.fits.len()).min_by_key(distance).unwrap_or_default()
}

/// How far the pool's value is from one that the requirement lists. Past a few letters, one value
/// is as far as another.
fn edits_to_match(requirement: &Requirement, pool: &Pool) -> usize {
    const FAR: usize = 4;
    match (&requirement.test, pool.labels.get(&requirement.key).map(|label| &label.value)) {
        (Test::In(wanted), Some(LabelValue::One(value))) => {
            wanted.iter().map(|each| strsim::osa_distance(each, value)).fold(FAR, usize::min)
        }
        _ => FAR,
    }
}

fn explain(view: &View, pods: &[&Judged], nearest: usize, is_note: bool) -> Finding {
    let (first, pool) = (pods[0].workload, &view.case.pools[nearest]);
    let fit = &pods[0].fits[nearest];
    let workloads: Vec<&Workload> = pods.iter().map(|pod| pod.workload).collect();
    let mut reasons = Vec::new();
    if !fit.unmet.is_empty() {
        reasons.push(format!("does not match {}", list(&fit.unmet)));
    }
    if pool.can_have_no_nodes() || fit.excluded {
        reasons.push(exclusion(pool).to_owned());
    }
    if !fit.untolerated.is_empty() {
        reasons.push(format!("has the untolerated {}", taints(fit)));
    }
    let outcome = if first.is_daemon_set() && pods.len() == 1 {
        "would run on no node"
    } else {
        "can land on no pool"
    };
    let (who, nearest_pool) = (view.names(&workloads), quote(&pool.name));
    let other_wording =
        format!("{who} {outcome}: the nearest, {nearest_pool}, {}", reasons.join(" and "));
    let (cause, effect) = match (&fit.unmet[..], &fit.untolerated[..]) {
        ([], []) => (pool.title(), exclusion(pool).to_owned()),
        ([], _) => {
            let cause = format!("the {}", taints(fit));
            let effect =
                format!("{} the nearest pool, {nearest_pool}", verb_after(&cause, "close"));
            (cause, effect)
        }
        (unmet, []) => (
            format!("the selector {}", list(unmet)),
            format!("does not match the nearest pool, {nearest_pool}"),
        ),
        (unmet, _) => (
            format!("the selector {}", list(unmet)),
            format!(
                "does not match the nearest pool, {nearest_pool}, which also has the untolerated {}",
                taints(fit)
            ),
        ),
    };
    let message = format!("{cause} {effect}, so {who} {outcome}");
    let taint_place =
        fit.untolerated.first().filter(|_| fit.unmet.is_empty()).map(|taint| taint.span.clone());
    let identity = Identity {
        place: taint_place.unwrap_or_default(),
        other_wording,
        ..view.identity(&workloads, obstacle(fit, pool), &cause)
    };
    let place =
        fit.unmet.first().map(|requirement| &requirement.span).filter(|span| span.file().is_some());
    let mut finding = Finding::new(
        Rule::Unschedulable,
        &place.cloned().unwrap_or_else(|| place_of(view, first)),
        message,
    )
    .sharing(identity);
    for requirement in &fit.unmet {
        finding = explain_label(finding, requirement, pool, &view.case.pools);
    }
    if is_note {
        finding.with_severity(Severity::Note)
    } else {
        explain_taints(finding, view, &workloads, fit, pool)
    }
}

fn explain_label(
    finding: Finding,
    requirement: &Requirement,
    pool: &Pool,
    all: &[Pool],
) -> Finding {
    let key = &requirement.key;
    let finding = match pool.labels.get(key).map(|label| (label, &label.value)) {
        Some((label, LabelValue::One(_))) if label.giver == Giver::Config => {
            finding.with_related(&label.span, format!("{} has this value", pool.title()))
        }
        Some((_, LabelValue::One(value))) => {
            finding.with_related(&pool.span, format!("the platform gives this pool {key}={value}"))
        }
        Some((_, LabelValue::OneOf(_))) => {
            finding.with_related(&pool.span, "this pool offers other values")
        }
        _ => finding.with_related(&pool.span, format!("this pool has no label {key}")),
    };
    let lacking = all.iter().filter(|pool| pool.labels.get(key).is_none());
    if let Some(stray) =
        lacking.flat_map(|pool| &pool.labels.strays).find(|stray| stray.key == *key)
    {
        let finding = finding.with_related(&stray.span, "nodes do not inherit this label");
        return finding.with_help(format!("labels for the nodes go under `{}`", stray.home));
    }
    let mut values: BTreeSet<&str> = BTreeSet::new();
    for label in all
        .iter()
        .filter_map(|pool| pool.labels.get(key))
        .filter(|label| !label.span.is_sensitive())
    {
        match &label.value {
            LabelValue::One(value) => values.extend([value.as_str()]),
            LabelValue::OneOf(choices) => values.extend(choices.iter().map(String::as_str)),
            LabelValue::Open(_) | LabelValue::Hidden(_) => {}
        }
    }
    let keys =
        all.iter().flat_map(|pool| pool.labels().chain(pool.labels.implied())).map(|(key, _)| key);
    if let Test::In(wanted) = &requirement.test
        && let [wanted] = &wanted[..]
        && !values.contains(wanted.as_str())
        && let Some(LabelValue::One(own)) = pool.labels.get(key).map(|label| &label.value)
        && values.contains(own.as_str())
        && closest(wanted, [own.as_str()]).is_some()
    {
        let help = format!(
            "did you mean {}? The values of {key} among the pools are {}",
            quote(own),
            list(values)
        );
        return finding.with_help(help).with_replacement_inside(wanted, own);
    }
    finding.with_help(match &requirement.test {
        Test::In(_) if values.is_empty() => match closest(key, keys) {
            Some(close) => format!("no pool has the label {key}; did you mean {close}?"),
            None => format!("no pool has the label {key}; add it to a pool, or drop it from the selector"),
        },
        Test::In(wanted) if !wanted.iter().any(|value| values.contains(value.as_str())) => {
            format!("the values of {key} among the pools are {}", list(values))
        }
        _ => "no one pool has all the labels that the pod asks for; change the selector, or a pool's labels".to_owned(),
    })
}

fn cause_of(doubt: Option<Doubt>, reason: &str) -> FindingCause {
    match doubt {
        None | Some(Doubt::Setting(_) | Doubt::Machine(_)) => {
            FindingCause::Unknown(reason.to_owned())
        }
        Some(Doubt::NullInSelector(key)) => FindingCause::NullInSelector(key.to_owned()),
        Some(Doubt::NodeName) => FindingCause::NodeName,
        Some(Doubt::Taint(pool)) => FindingCause::UnknownTaint { pool: pool.name.clone() },
        Some(Doubt::Label(pool, key)) => {
            FindingCause::UnknownLabel { pool: pool.name.clone(), key: key.to_owned() }
        }
        Some(Doubt::Existence(pool)) => FindingCause::UnknownPool(pool.name.clone()),
    }
}

fn doubtful(view: &View, pods: &[&Workload], doubt: Option<Doubt>, reason: &str) -> Finding {
    let (place, help) = match doubt {
        Some(Doubt::Setting(gap)) => (gap.span.clone(), gap.remedy.as_str()),
        Some(Doubt::Label(..)) => (
            place_of(view, pods[0]),
            "if the nodes have the label, declare it under `labels` in taintconv.yaml, or check against `kubectl get nodes -o json`",
        ),
        Some(Doubt::Machine(pool)) => (
            pool.span.clone(),
            "check that one of the pool's machine families or types has the architecture and the size that the pod asks for",
        ),
        _ => (place_of(view, pods[0]), ""),
    };
    let who = view.names(pods);
    let identity = Identity {
        other_wording: format!("{who} may or may not have a pool: {reason}"),
        ..view.identity(pods, cause_of(doubt, reason), reason)
    };
    Finding::new(Rule::Unresolved, &place, format!("{reason}, so {who} may or may not have a pool"))
        .with_help(help)
        .sharing(identity)
}
