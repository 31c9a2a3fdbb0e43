//! What can be told from a Helm template without rendering it.

use std::ops::Range;

use crate::base::model::WorkloadKind;

/// Where the template names a kind of object that makes pods, if it does.
pub(crate) fn makes_pods(text: &str) -> Option<Range<usize>> {
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        // Only at the margin is it the object's own kind, and not that of a reference.
        let kind = line.strip_prefix("kind:").map(|kind| kind.trim().trim_matches(['"', '\'']));
        let is_workload =
            kind.is_some_and(|kind| WorkloadKind::named(kind).is_some() || kind.starts_with("{{"));
        if is_workload || line.trim() == "containers:" {
            return Some(start..start + line.trim_end().len());
        }
        start += line.len();
    }
    None
}

/// The path in `{{ if .Values.PATH }}`, if that one test encloses all of the template.
pub(super) fn switch(text: &str) -> Option<&str> {
    let is_filler = |text: &str| {
        text.lines()
            .map(str::trim)
            .all(|line| line.is_empty() || line == "---" || line.starts_with('#'))
    };
    let mut pieces = text.split("{{");
    let before = pieces.next()?;
    let mut actions = pieces.filter_map(|piece| {
        let (action, after) = piece.split_once("}}")?;
        Some((action.trim_matches(['-', ' ']), after))
    });
    let path = actions.next()?.0.strip_prefix("if .Values.")?;
    if !is_filler(before) || path.contains([' ', '|']) {
        return None;
    }

    let mut depth = 1;
    while let Some((action, after)) = actions.next() {
        match action.split(' ').next() {
            Some("if" | "range" | "with" | "define" | "block") => depth += 1,
            Some("else") if depth == 1 => return None,
            Some("end") if depth == 1 => {
                return (is_filler(after) && actions.next().is_none()).then_some(path);
            }
            Some("end") => depth -= 1,
            _ => {}
        }
    }
    None
}
