//! A taint's key or value may come from a variable that also names a cluster or a bucket. Reading
//! the pools back would not show that, so such a place is never edited.

use std::sync::Arc;

use super::terraform::is_terraform;
use crate::base::source::{Source, Span};
use crate::jobs::edit::{Node, Outline, Shape};

/// Whether what is written at `place` serves taints alone. `files` are all that its cluster reads.
pub(super) fn is_only_for_taints(place: &Span, files: &[Arc<Source>]) -> bool {
    let Some((source, range)) = place.source().zip(place.range()) else { return true };
    let outline = Outline::of(source);
    let around = outline.around(range.start);
    let header = |node: &Node| node.key.as_ref().map_or("", |key| &source.text[key.range.clone()]);
    let speaks_of_taints = |node: &&Node| {
        let is_a_script =
            node.shape == Shape::Scalar && says_taint(&source.text[node.range.clone()]);
        says_taint(header(node)) || node.child("effect").is_some() || is_a_script
    };
    if around.iter().any(speaks_of_taints) || says_taint(source.line_at(range.start).2) {
        return true;
    }
    let name = match around[..] {
        [.., variable, own] if own.name() == Some("default") => header(variable).split('"').nth(1),
        [.., list, own] if own.key.is_none() => list.name(),
        [.., own] if own.range.contains(&range.start) => own.name(),
        _ => None,
    };
    name.is_some_and(|name| uses_of(name, files) == 1)
}

fn says_taint(text: &str) -> bool {
    text.to_ascii_lowercase().contains("taint")
}

/// As in `var.NAME`, `each.value.NAME` and `lookup(x, "NAME")`.
fn uses_of(name: &str, files: &[Arc<Source>]) -> usize {
    let is_of_a_name = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
    let in_file = |file: &Arc<Source>| {
        let is_a_use = |(at, _): &(usize, &str)| {
            let (before, after) = (&file.text[..*at], &file.text[at + name.len()..]);
            !after.starts_with(is_of_a_name)
                && [".", "[\"", ", \""].iter().any(|lead| before.ends_with(lead))
        };
        file.text.match_indices(name).filter(is_a_use).count()
    };
    files.iter().filter(|file| is_terraform(file)).map(in_file).sum()
}
