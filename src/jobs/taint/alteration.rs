//! The candidates for replacing or removing a taint that a pool has.

use std::sync::Arc;

use super::addition::follow;
use super::ownership::is_only_for_taints;
use super::{Candidate, scripts, value_of};
use crate::base::findings::{Action, FileEdit, Start};
use crate::base::model::{Pool, Spelling, Taint, TaintHome, TaintSyntax};
use crate::base::source::{Located, Source, Span, ValuePath};
use crate::formats::{autoscaler, encode};
use crate::jobs::edit::{Outline, Shape};

pub(super) fn candidates(
    pool: &Pool,
    old: &Taint,
    new: Option<&Taint>,
    files: &[Arc<Source>],
) -> Vec<Candidate> {
    let Some(written) = pool.taints.written().find(|written| written.value == *old) else {
        return Vec::new();
    };
    let [key, value, _] = pool.taints.parts_of(written);
    // A key or a value is not edited where other things use it too.
    let is_its_own =
        |place: &Span| written.span.contains(place) || is_only_for_taints(place, files);
    let (key, value) = (key.filter(is_its_own), value.filter(is_its_own));
    let mut candidates =
        new.map(|new| replacements(written, key.as_ref(), value.as_ref(), new)).unwrap_or_default();
    if new.is_none_or(|new| pool.taints().any(|own| own == new)) {
        candidates
            .extend(removals(pool, &written.span, key.as_ref()).into_iter().map(|edit| vec![edit]));
    }
    candidates.extend(in_place_of_defaults(pool, old, new).map(|edit| vec![edit]));
    candidates
}

fn removals(pool: &Pool, whole: &Span, key: Option<&Span>) -> Vec<FileEdit> {
    if matches!(pool.definition.home, TaintHome::Kubectl { .. }) && !scripts::has_a_neighbour(whole)
    {
        return vec![scripts::without_the_command(whole)];
    }
    let mut edits = vec![FileEdit::at(whole, Action::Remove)];
    if let Some(key) = key
        && whole.text().is_none_or(|text| text.contains('\n') || !whole.contains(key))
    {
        let of_its_entry = FileEdit::at(key, Action::Remove);
        edits.push(FileEdit { start: Start::EntryWith(key.clone()), ..of_its_entry.clone() });
        edits.push(of_its_entry);
    }
    edits.extend(dynamic_block_of(whole).map(|block| FileEdit::at(&block, Action::Remove)));
    edits
}

/// For the `content` of a block that is made, or not, by a condition.
fn dynamic_block_of(content: &Span) -> Option<Span> {
    let outline = Outline::of(content.source()?);
    let [.., dynamic, own] = outline.around(content.range()?.start)[..] else { return None };
    let header = dynamic
        .key
        .as_ref()
        .filter(|_| own.shape == Shape::Block && own.name() == Some("content"))?;
    Some(Span::new(content.source()?, header.range.clone()))
}

fn replacements(
    written: &Located<Taint>,
    key: Option<&Span>,
    value: Option<&Span>,
    new: &Taint,
) -> Vec<Candidate> {
    let (old, whole) = (&written.value, &written.span);
    let text = whole.text().unwrap_or_default().trim_matches(['"', '\'']);
    let set = |place: &Span, text: &str| FileEdit::at(place, Action::set_text(text));
    let rename = |place: &Span| FileEdit::at(place, Action::Rename(new.key().to_owned()));
    let spellings =
        |taint: &Taint| [taint.with_equals(), taint.to_string(), taint.spelled(Spelling::Upper)];

    let as_one_text = spellings(old).into_iter().zip(spellings(new)).filter(|(old, _)| old == text);
    let mut candidates: Vec<Candidate> =
        as_one_text.map(|(_, new)| vec![set(whole, &new)]).collect();
    if text == scripts::word(old, TaintSyntax::UPPER) {
        let place = whole.within(text, 0..text.len());
        candidates
            .push(vec![FileEdit::at(&place, Action::Text(scripts::word(new, TaintSyntax::UPPER)))]);
    }
    let has_no_key = !text.contains(old.key()) && text.ends_with(&old.effect().to_string());
    if has_no_key {
        // The key is that of its entry in a map.
        candidates.push(vec![set(whole, &autoscaler::tag_value(new)), rename(whole)]);
    }

    let in_the_taint = |field: &str, text: &str| {
        let path = ValuePath::default().key(field);
        vec![vec![FileEdit::below(whole, path, Action::set_text(text))]]
    };
    let of_keys = match key {
        _ if old.key() == new.key() => vec![Vec::new()],
        Some(key) => vec![vec![set(key, new.key())], vec![rename(key)]],
        None => in_the_taint("key", new.key()),
    };
    let of_values = match value {
        _ if old.value() == new.value() => vec![Vec::new()],
        Some(value) if new.value().is_empty() => {
            vec![vec![set(value, "")], vec![FileEdit::at(value, Action::Remove)]]
        }
        Some(value) => vec![vec![set(value, new.value())]],
        None => in_the_taint("value", new.value()),
    };
    for of_key in &of_keys {
        candidates.extend(of_values.iter().map(|of_value| [&of_value[..], of_key].concat()));
    }
    candidates
}

/// For a taint that the tool gives to a pool with no list of its own.
fn in_place_of_defaults(pool: &Pool, old: &Taint, new: Option<&Taint>) -> Option<FileEdit> {
    let TaintHome::List(path, syntax) = pool.definition.home else { return None };
    let (holder, rest) = follow(pool.definition.settings.as_ref()?, path);
    let taints = pool.taints().filter_map(|own| if own == old { new } else { Some(own) });
    let list: Vec<_> = taints.map(|taint| encode::taint(taint, syntax)).collect();
    (!rest.0.is_empty()).then(|| FileEdit::below(&holder.span, rest, Action::Set(value_of(list))))
}
