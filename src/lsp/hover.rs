//! Hover: where a pod lands, and which pods a taint keeps out.

use std::collections::BTreeSet;

use gen_lsp_types::{Contents, Hover, MarkupContent, MarkupKind, TextDocumentPositionParams};

use super::cursor::{Cursor, taints_of};
use super::project::Project;
use crate::base::findings::wording::count;
use crate::base::model::Taint;
use crate::jobs::check::{Checked, Placement};
use crate::jobs::placement::Answer;
use crate::report::markdown::code;
use crate::report::placement::{names, pool_names};

const MOST_LINES: usize = 10;

pub(super) fn at(project: &Project, request: &TextDocumentPositionParams) -> Option<Hover> {
    let cursor = Cursor::of(project, request)?;
    let mut lines = Vec::new();
    for checked in cursor.clusters() {
        let cluster = checked.cluster().map(|name| format!("{}: ", code(name))).unwrap_or_default();
        let written_here = taints_of(checked).filter(|(pool, taint)| {
            cursor.is_on(&taint.span) && pool.taints().any(|own| *own == taint.value)
        });
        let taints: BTreeSet<&Taint> = written_here.map(|(_, taint)| &taint.value).collect();
        let of_taints = taints.into_iter().map(|taint| who_is_kept_out(taint, checked));
        lines.extend(
            of_taints
                .chain(where_they_land(&cursor, checked))
                .map(|line| format!("{cluster}{line}")),
        );
    }
    if lines.len() > MOST_LINES {
        let more = lines.split_off(MOST_LINES).len();
        lines.push(format!("And {more} more."));
    }
    if lines.is_empty() {
        return None;
    }
    let text = MarkupContent { kind: MarkupKind::Markdown, value: lines.join("\n\n") };
    Some(Hover { contents: Contents::MarkupContent(text), range: None })
}

fn who_is_kept_out(taint: &Taint, checked: &Checked) -> String {
    let shown = code(&taint.to_string());
    if !taint.effect().is_hard() {
        return format!("{shown} keeps no pod out; the scheduler only avoids the pool.");
    }
    if checked.placements.is_empty() {
        return format!(
            "{shown} keeps out every pod that does not tolerate it. No pod of its cluster was found."
        );
    }
    let has_it: Vec<&str> = taints_of(checked)
        .filter(|(_, own)| own.value == *taint)
        .map(|(pool, _)| pool.name())
        .collect();
    let gets_past = |pod: &&Placement| {
        pod.workload.spec.tolerations.iter().any(|each| each.value.tolerates(taint))
            || pod.pools.iter().any(|pool| has_it.contains(&pool.as_str()))
    };
    let (past, out): (Vec<&Placement>, Vec<&Placement>) =
        checked.placements.iter().partition(gets_past);
    format!("{shown} keeps out {}, and lets in {}.", counted(&out), counted(&past))
}

fn counted(pods: &[&Placement]) -> String {
    if pods.is_empty() {
        "no pod".to_owned()
    } else {
        format!("{} ({})", count(pods.len(), "pod"), code(&names(pods)))
    }
}

fn where_they_land(cursor: &Cursor, checked: &Checked) -> Vec<String> {
    let mut pods: Vec<&Placement> =
        checked.placements.iter().filter(|pod| cursor.is_on_a_setting_of(&pod.workload)).collect();
    pods.sort_by_key(|pod| &pod.answers);
    let line = |alike: &[&Placement]| {
        let has_pools = alike[0].answers.iter().any(|answer| *answer != Answer::No);
        let pools = if has_pools {
            format!(" on {}", code(&pool_names(checked, alike[0])))
        } else {
            String::new()
        };
        format!("{}: {}{pools}.", code(&names(alike)), alike[0].verdict)
    };
    pods.chunk_by(|a, b| a.answers == b.answers).map(line).collect()
}
