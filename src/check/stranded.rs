//! Explains the workloads that do not land. Equal failures fold into one finding.

use indexmap::IndexMap;

use super::{Judged, Verdict, View, near_miss};
use crate::findings::wording::{closest, list, quote};
use crate::findings::{Finding, HIDDEN, Rule, Severity};
use crate::model::{Pool, Requirement, Test, Toleration, Workload};
use crate::placement::{Answer, Fit};
use crate::platform;
use crate::source::Span;
use crate::write;

pub(super) fn find(view: &View) -> Vec<Finding> {
    let mut stranded: IndexMap<_, Vec<&Judged>> = IndexMap::new();
    let mut unknown: IndexMap<_, Vec<&Workload>> = IndexMap::new();
    // A refused pod already has the finding that refuses it.
    for pod in view.pods.iter().filter(|pod| !pod.workload.spec.refused) {
        match pod.verdict {
            Verdict::Lands => {}
            Verdict::Unknown => {
                let doubt =
                    pod.fits.iter().filter(|fit| fit.answer() == Answer::Maybe).find_map(|fit| fit.doubt.as_deref());
                unknown.entry(doubt.or(view.case.more_pools).unwrap_or_default()).or_default().push(pod.workload);
            }
            Verdict::Stranded => {
                let nearest = nearest(view, pod);
                let fit = &pod.fits[nearest];
                let taints: Vec<_> = fit.untolerated.iter().map(|taint| &taint.value).collect();
                let labels: Vec<_> = fit.unmet.iter().map(ToString::to_string).collect();
                let is_note = pod.workload.is_daemon_set() && !pod.fits.iter().any(Fit::is_selected);
                // Each manifest is mended in its own place.
                let manifest = pod.workload.role.is_none().then(|| pod.workload.span.sort_key());
                stranded.entry((nearest, is_note, taints, labels, manifest)).or_default().push(pod);
            }
        }
    }
    let stranded = stranded.iter().map(|((nearest, is_note, ..), pods)| explain(view, pods, *nearest, *is_note));
    stranded.chain(unknown.iter().map(|(doubt, pods)| doubtful(view, pods, doubt))).collect()
}

/// The pool that the pod was most likely meant for.
fn nearest(view: &View, pod: &Judged) -> usize {
    let distance = |&index: &usize| {
        let (pool, fit) = (&view.case.pools[index], &pod.fits[index]);
        let has_role = pod.workload.role.is_some_and(|role| pool.roles().contains_key(&role));
        let is_near = fit.untolerated.iter().any(|taint| near_miss::culprit(pod.workload, &taint.value).is_some());
        let lacks_keys = fit.unmet.iter().filter(|requirement| pool.label(&requirement.key).is_none()).count();
        (
            view.case.intent.is_closed(pool),
            fit.unmet.len(),
            !has_role,
            !is_near,
            lacks_keys,
            pool.is_for_gpus(),
            fit.obstacles(),
        )
    };
    (0..pod.fits.len()).min_by_key(distance).unwrap_or_default()
}

fn explain(view: &View, pods: &[&Judged], nearest: usize, is_note: bool) -> Finding {
    let (first, pool) = (pods[0].workload, &view.case.pools[nearest]);
    let fit = &pods[0].fits[nearest];
    let workloads: Vec<&Workload> = pods.iter().map(|pod| pod.workload).collect();
    let mut reasons = Vec::new();
    if !fit.unmet.is_empty() {
        reasons.push(format!("does not match {}", list(&fit.unmet)));
    }
    if fit.excluded {
        reasons.push("is ruled out by `nodeName` or by an empty affinity term".to_owned());
    }
    if !fit.untolerated.is_empty() {
        reasons.push(format!("has the untolerated {}", taints(fit)));
    }
    let outcome = if first.is_daemon_set() && pods.len() == 1 { "would run on no node" } else { "can land on no pool" };
    let message =
        format!("{} {outcome}: the nearest, {}, {}", view.names(&workloads), quote(&pool.name), reasons.join(" and "));
    let place = fit.unmet.first().map(|requirement| &requirement.span).filter(|span| span.file().is_some());
    let mut finding =
        Finding::new(Rule::Unschedulable, &place.cloned().unwrap_or_else(|| place_of(view, first)), message);
    for requirement in &fit.unmet {
        finding = explain_label(finding, requirement, pool, &view.case.pools);
    }
    match is_note {
        true => finding.with_severity(Severity::Note),
        false => explain_taints(finding, view, &workloads, fit, pool),
    }
}

/// `taint a=b:NoSchedule`, or `taints ... and ...`.
pub(super) fn taints(fit: &Fit) -> String {
    let shown = fit
        .untolerated
        .iter()
        .map(|taint| if taint.span.is_sensitive() { HIDDEN.to_owned() } else { taint.value.to_string() });
    format!("taint{} {}", if fit.untolerated.len() == 1 { "" } else { "s" }, list(shown))
}

/// The pod's side of a finding: its manifest or profile, or else the values that bear on it.
pub(super) fn place_of(view: &View, pod: &Workload) -> Span {
    let own = pod.slots.last().into_iter().flat_map(|slot| &slot.entries).map(|entry| &entry.span);
    let terms = pod.spec.affinity.iter().flatten().flat_map(|term| &term.labels);
    let selectors = pod.spec.selector.iter().chain(terms).map(|requirement| &requirement.span);
    let written = [&pod.span].into_iter().chain(own).chain(selectors).find(|span| span.file().is_some()).cloned();
    written.or_else(|| Some(Span::whole(view.group.release.as_ref()?.files.last()?))).unwrap_or_default()
}

fn explain_label(finding: Finding, requirement: &Requirement, pool: &Pool, all: &[Pool]) -> Finding {
    let key = &requirement.key;
    let finding = match (pool.labels.get(key), pool.label(key)) {
        (Some(label), _) => finding.with_related(&label.span, format!("{} has this value", pool.title())),
        (None, Some(value)) => finding.with_related(&pool.span, format!("the platform gives this pool {key}={value}")),
        (None, None) if pool.label_choices.contains_key(key) => {
            finding.with_related(&pool.span, "this pool offers other values")
        }
        (None, None) => finding.with_related(&pool.span, format!("this pool has no label {key}")),
    };
    let written = all.iter().filter(|pool| !pool.labels.get(key).is_some_and(|label| label.span.is_sensitive()));
    let choices = all.iter().filter_map(|pool| pool.label_choices.get(key)).flatten().map(String::as_str);
    let values: std::collections::BTreeSet<&str> = written.filter_map(|pool| pool.label(key)).chain(choices).collect();
    let keys = all.iter().flat_map(|pool| pool.labels.keys().chain(pool.implied_labels.keys())).map(String::as_str);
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

/// Adds the pool's side, the list that replaced a toleration if one did, and the lines to add.
pub(super) fn explain_taints(mut finding: Finding, view: &View, pods: &[&Workload], fit: &Fit, pool: &Pool) -> Finding {
    for taint in &fit.untolerated {
        let is_written = pool.taints.iter().any(|written| written.value == taint.value) || !pool.nodes.is_empty();
        finding = finding.with_related(
            &taint.span,
            if is_written { "the taint" } else { "the platform adds the taint to this pool" },
        );
        if let Some(lost) = pods[0].lost.iter().find(|lost| lost.toleration.value.tolerates(&taint.value)) {
            let old = &lost.toleration.span;
            let origin = old
                .file()
                .zip(old.line())
                .map_or("the chart's defaults".to_owned(), |(file, line)| format!("{file}:{line}"));
            let label = format!("this list replaces the one from {origin}, which tolerates the taint");
            finding = finding.with_related(&lost.replaced_by, label.clone());
            if !finding.related.iter().any(|(_, known)| *known == label) {
                finding = finding.with_help(label);
            }
        }
    }
    let (conditions, lasting): (Vec<_>, Vec<_>) =
        fit.untolerated.iter().copied().partition(|taint| platform::is_condition(&taint.value));
    if !conditions.is_empty() {
        finding = finding.with_help(format!(
            "{} is a node condition: mend the node, and it goes away",
            list(conditions.iter().map(|taint| taint.value.key()))
        ));
    }
    if lasting.is_empty() || lasting.iter().any(|taint| taint.span.is_sensitive()) {
        return finding;
    }
    let tolerations: Vec<Toleration> = lasting.iter().map(|taint| Toleration::of(&taint.value)).collect();
    remedies(view, pods, &tolerations).into_iter().fold(finding, Finding::with_help)
}

fn remedies(view: &View, pods: &[&Workload], tolerations: &[Toleration]) -> Vec<String> {
    /// More places than this are a job for `--fix`.
    const MOST_PLACES: usize = 6;
    let wanted_by = |other: &Workload| {
        if pods.iter().any(|pod| pod.name == other.name) { tolerations.to_vec() } else { Vec::new() }
    };
    let (mut slots, mut impossible) = (Vec::new(), Vec::new());
    for pod in pods {
        let is_served =
            slots.iter().any(|chosen: &&crate::model::Slot| pod.slots.iter().any(|slot| slot.path == chosen.path));
        match pod.no_slot {
            _ if is_served || slots.len() == MOST_PLACES => {}
            Some(reason) if !impossible.contains(&reason) => impossible.push(reason),
            Some(_) => {}
            None if pod.role.is_none() => slots.extend(pod.slots.last()),
            None => slots.extend(view.case.planner().slot(pod, tolerations, &view.group.workloads, wanted_by)),
        }
    }
    let lines = |entries: Vec<serde_json::Value>| write::yaml(&entries.into());
    let new = || tolerations.iter().map(Toleration::to_json);
    let is_in_a_file = |slot: &crate::model::Slot| {
        view.group.release.as_ref().is_none_or(|release| release.is_set_by_user(&slot.path))
    };
    let (plain, repeating): (Vec<_>, Vec<_>) =
        slots.into_iter().partition(|slot| slot.entries.is_empty() || is_in_a_file(slot));
    let mut remedies: Vec<String> = impossible.into_iter().map(str::to_owned).collect();
    if !plain.is_empty() {
        remedies.push(format!(
            "add to {}:\n{}",
            list(plain.iter().map(|slot| format!("`{}`", slot.path))),
            lines(new().collect())
        ));
    }
    remedies.extend(repeating.iter().map(|slot| {
        let all = slot.entries.iter().map(crate::source::Value::to_json).chain(new()).collect();
        format!("set `{}` to this, which keeps the entries that it replaces:\n{}", slot.path, lines(all))
    }));
    remedies
}

fn doubtful(view: &View, pods: &[&Workload], doubt: &str) -> Finding {
    let spec = &pods[0].spec;
    let cause =
        [&spec.selector_doubt, &spec.tolerations_doubt].into_iter().flatten().find(|unknown| unknown.message == doubt);
    let place = cause.map_or_else(|| place_of(view, pods[0]), |unknown| unknown.span.clone());
    let help = match cause {
        Some(unknown) => unknown.remedy.as_str(),
        None if doubt.contains("the label") => {
            "if the nodes have it, declare it under `labels` in taintconv.yaml, or check against `kubectl get nodes -o json`"
        }
        None => "",
    };
    Finding::new(Rule::Unresolved, &place, format!("{} may or may not have a pool: {doubt}", view.names(pods)))
        .with_help(help)
}
