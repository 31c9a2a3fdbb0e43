//! An edit that starts at a place: finds what is written there, in whichever language.

use std::ops::Range;

use super::guard::Refusal;
use super::outline::{Language, Node, Outline, Shape};
use super::rewrite::{COMPUTED, Proof};
use super::splice::Splice;
use super::{hcl, words, yaml};
use crate::base::findings::{Action, Edit, Start};
use crate::base::source::ValuePath;

const ONE_BY_ONE: Refusal = "a patch adds the tolerations one by one, and this one needs its own";

pub(super) fn plan(
    text: &str,
    language: Language,
    outline: &Outline,
    place: Range<usize>,
    start: &Start,
    edit: &Edit,
    proof: Proof,
) -> Result<Vec<Splice>, Refusal> {
    let in_words = || {
        let is_within = text.get(place.clone()).is_some() && edit.path.0.is_empty();
        let splice = is_within.then(|| words::plan(text, place.clone(), &edit.action)).flatten();
        splice.map(|splice| vec![splice]).ok_or(COMPUTED)
    };
    if matches!(edit.action, Action::Text(_)) {
        return in_words();
    }
    let around = outline.around(place.start);
    let string = around
        .last()
        .filter(|node| node.shape == Shape::Scalar && node.range.contains(&place.start));
    let is_a_part = |node: &&&Node| node.range != place;
    if let Some(lines) = string.filter(is_a_part).and_then(|node| node.inner_lines(text, language))
        && lines.contains(&place.start)
    {
        return in_inner_yaml(text, lines, &place, start, edit, proof);
    }
    let is_in_a_list = matches!(around[..], [.., holder, _] if holder.shape == Shape::List);
    // A value's place may leave out its quotes.
    let place_or_string = match string {
        Some(node) if node.range == (place.start.saturating_sub(1)..place.end + 1) => {
            node.range.clone()
        }
        Some(node) if node.range != place => match in_words()? {
            // An argument that loses its one flag leaves its list.
            splices if is_in_a_list && empties(&splices[0], text, node) => node.range.clone(),
            splices => return Ok(splices),
        },
        _ => place.clone(),
    };
    let is_of_an_entry = matches!(start, Start::ListOf(_));
    let wants_a_list =
        edit.path.0.is_empty() && matches!(edit.action, Action::Append { .. }) && !is_of_an_entry;
    let is_wanted = |node: &Node| (node.shape == Shape::List) == wants_a_list;
    // YAML takes a script for one piece of text, if it takes it at all.
    let is_a_script =
        language == Language::Yaml && around.get(1).is_some_and(|top| top.shape == Shape::Scalar);
    let Some(mut trail) = outline.trail_to(&place_or_string, is_wanted).filter(|_| !is_a_script)
    else {
        let has_only_words = is_a_script || outline.root.children.is_empty();
        let is_one_word = text
            .get(place.clone())
            .is_some_and(|word| !word.contains([' ', '\n']) || word.starts_with(['\'', '"']));
        return if has_only_words && is_one_word { in_words() } else { Err(COMPUTED) };
    };
    let is_of_a_field = matches!(start, Start::EntryWith(_));
    if is_of_a_field {
        trail.pop();
        trail
            .last()
            .filter(|entry| entry.child("name").or(entry.child("key")).is_some())
            .ok_or(COMPUTED)?;
    }
    if let [.., holder, entry] = trail[..]
        && is_of_a_field
        && entry.shape == Shape::Block
        && matches!(edit.action, Action::Append { .. })
    {
        let path = ValuePath::of_keys(entry.name().into_iter());
        return hcl::in_blocks(text, holder, &Edit { path, ..edit.clone() }).ok_or(COMPUTED);
    }
    if is_of_an_entry || (is_of_a_field && wants_a_list) {
        trail.pop();
        trail.last().filter(|holder| holder.shape == Shape::List).ok_or(ONE_BY_ONE)?;
    }
    match language {
        Language::Yaml => yaml::at_node(text, &trail, &edit.path, &edit.action, proof),
        Language::Hcl => hcl::at_node(text, &trail, edit).ok_or(COMPUTED),
    }
}

/// For a place among the `lines` of a heredoc or a block scalar.
fn in_inner_yaml(
    text: &str,
    lines: Range<usize>,
    place: &Range<usize>,
    start: &Start,
    edit: &Edit,
    proof: Proof,
) -> Result<Vec<Splice>, Refusal> {
    let inner = &text[lines.clone()];
    let outline = Outline::in_language(inner, Language::Yaml);
    let place = place.start - lines.start..place.end - lines.start;
    let splices = plan(inner, Language::Yaml, &outline, place, start, edit, proof)?;
    if splices.iter().any(|splice| splice.new.contains("${") || splice.new.contains("%{")) {
        return Err("the new text would be taken for a template there");
    }
    Ok(splices.into_iter().map(|splice| splice.shifted(lines.start)).collect())
}

fn empties(splice: &Splice, text: &str, string: &Node) -> bool {
    let around = [
        text.get(string.range.start..splice.range.start),
        text.get(splice.range.end..string.range.end),
    ];
    splice.new.is_empty()
        && around.into_iter().flatten().all(|rest| rest.trim_matches(['"', '\'', ' ']).is_empty())
}
