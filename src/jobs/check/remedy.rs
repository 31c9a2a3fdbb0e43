//! Where a finding about an untolerated taint points, and the lines that would fix it.

use indexmap::IndexMap;

use super::View;
use crate::base::findings::wording::{list, quoted_list};
use crate::base::findings::{FileEdit, Finding};
use crate::base::model::{Pool, Slot, Toleration, Workload, Written};
use crate::base::source::{Span, Value};
use crate::formats::platform;
use crate::jobs::placement::Fit;
use crate::languages::write::{self, Generated};

/// The pod's side of a finding: its manifest or profile, or else the values that bear on it.
pub(super) fn place_of(view: &View, pod: &Workload) -> Span {
    let own = pod.slots.last().into_iter().flat_map(|slot| &slot.entries).map(|entry| &entry.span);
    let selectors = pod.spec.requirements().map(|requirement| &requirement.span);
    let written = [&pod.span]
        .into_iter()
        .chain(own)
        .chain(selectors)
        .find(|span| span.file().is_some())
        .cloned();
    written.or_else(|| view.group.release.as_ref()?.place()).unwrap_or_default()
}

/// Adds the pool's side, the list that replaced a toleration if one did, and the lines to add.
pub(super) fn explain_taints(
    mut finding: Finding,
    view: &View,
    pods: &[&Workload],
    fit: &Fit,
    pool: &Pool,
) -> Finding {
    for taint in &fit.untolerated {
        let is_written = pool.taints.written().any(|written| written.value == taint.value)
            || !pool.nodes.is_empty();
        finding = finding.with_related(
            &taint.span,
            if is_written { "the taint" } else { "the platform adds the taint to this pool" },
        );
        if let Some(lost) =
            pods[0].lost.iter().find(|lost| lost.toleration.value.tolerates(&taint.value))
        {
            let old = &lost.toleration.span;
            let origin = old
                .file()
                .zip(old.line())
                .map_or("the chart's defaults".to_owned(), |(file, line)| format!("{file}:{line}"));
            let label =
                format!("this list replaces the one from {origin}, which tolerates the taint");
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
            "{} is a node condition: fix the node, and it goes away",
            list(conditions.iter().map(|taint| taint.value.key()))
        ));
    }
    if lasting.is_empty() || lasting.iter().any(|taint| taint.span.is_sensitive()) {
        return finding;
    }
    let tolerations: Vec<Toleration> =
        lasting.iter().map(|taint| Toleration::of(&taint.value)).collect();
    with_remedies(finding, view, pods, &tolerations)
}

/// Adds the lines to write as help, and as edits.
fn with_remedies(
    finding: Finding,
    view: &View,
    pods: &[&Workload],
    tolerations: &[Toleration],
) -> Finding {
    /// More places than this are a job for `--fix`.
    const MOST_PLACES: usize = 6;
    let wanted_by = |other: &Workload| {
        if pods.iter().any(|pod| pod.id == other.id) { tolerations.to_vec() } else { Vec::new() }
    };
    let (mut slots, mut impossible) = (Vec::new(), IndexMap::<&str, Vec<_>>::new());
    for pod in pods {
        let is_served = slots
            .iter()
            .any(|chosen: &&Slot| pod.slots.iter().any(|slot| slot.path == chosen.path));
        match pod.no_slot {
            _ if is_served || slots.len() == MOST_PLACES => {}
            Some(reason) => impossible.entry(reason).or_default().push(&pod.id),
            None if pod.is_a_manifest() => slots.extend(pod.slots.last()),
            None => slots.extend(view.case.planner().slot(
                pod,
                tolerations,
                &view.group.workloads,
                wanted_by,
            )),
        }
    }
    let edits = slots.iter().map(|slot| edit_of(view, pods[0], slot, tolerations));
    let finding = finding.with_edits(edits.collect());

    if matches!(pods[0].written.as_deref(), Some(Written::Blocks(_))) && !slots.is_empty() {
        let blocks = tolerations.iter().map(|each| write::hcl::block("toleration", each.to_json()));
        let text = Generated::Hcl(blocks.collect()).render(false);
        return finding.with_help(format!("add to the pod's `spec` block:\n{text}"));
    }
    let lines = |entries: Vec<serde_json::Value>| write::yaml(&entries.into());
    let new = || tolerations.iter().map(Toleration::to_json);
    let (repeating, plain): (Vec<_>, Vec<_>) =
        slots.into_iter().partition(|slot| is_shown_whole(view, slot));
    let mut remedies = Vec::new();
    for (reason, ids) in impossible {
        let is_for_all = ids.len() == pods.len();
        remedies.push(if is_for_all {
            reason.to_owned()
        } else {
            format!("for {}: {reason}", quoted_list(ids))
        });
    }
    if !plain.is_empty() {
        remedies.push(format!(
            "add to {}:\n{}",
            list(plain.iter().map(|slot| format!("`{}`", slot.path))),
            lines(new().collect())
        ));
    }
    remedies.extend(repeating.iter().map(|slot| {
        let all = slot.entries.iter().map(Value::to_json).chain(new()).collect();
        format!(
            "set `{}` to this, which keeps the entries that it replaces:\n{}",
            slot.path,
            lines(all)
        )
    }));
    remedies.into_iter().fold(finding, Finding::with_help)
}

fn edit_of(view: &View, pod: &Workload, slot: &Slot, tolerations: &[Toleration]) -> FileEdit {
    let edit = view.case.planner().append(slot, tolerations);
    FileEdit::for_pod(pod, view.group.release.as_ref(), edit)
}

/// A list that no file of the user's has yet must repeat the entries that it replaces. The help
/// shows those, unless one is sensitive.
fn is_shown_whole(view: &View, slot: &Slot) -> bool {
    let is_in_a_file =
        view.group.release.as_ref().is_none_or(|release| release.is_set_by_user(&slot.path));
    let mut entries = slot.entries.iter();
    let is_sensitive =
        entries.any(|entry| entry.search(&|part| part.span.is_sensitive()).is_some());
    !slot.entries.is_empty() && !is_in_a_file && !is_sensitive
}
