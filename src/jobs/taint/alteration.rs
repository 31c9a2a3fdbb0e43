//! The candidates for replacing or removing a taint that a pool has.

use super::addition::follow;
use super::{Candidate, scripts, value_of};
use crate::base::findings::{Action, FileEdit};
use crate::base::model::{Pool, Spelling, Taint, TaintHome, TaintSyntax};
use crate::base::source::{Located, Span, ValuePath};
use crate::formats::{autoscaler, encode};
use crate::jobs::edit::{Outline, Shape};

pub(super) fn candidates(pool: &Pool, old: &Taint, new: Option<&Taint>) -> Vec<Candidate> {
    let Some(written) = pool.taints.written().find(|written| written.value == *old) else {
        return Vec::new();
    };
    let [key, value, _] = pool.taints.parts_of(written);
    let mut candidates =
        new.map(|new| replacements(written, key.clone(), value, new)).unwrap_or_default();
    if new.is_none_or(|new| pool.taints().any(|own| own == new)) {
        candidates.extend(removals(&written.span, key));
    }
    candidates.extend(in_place_of_defaults(pool, old, new).map(|edit| vec![edit]));
    candidates
}

fn removals(whole: &Span, key: Option<Span>) -> Vec<Candidate> {
    let places = [Some(whole.clone()), key, dynamic_block_of(whole)].into_iter().flatten();
    let mut edits: Vec<FileEdit> =
        places.map(|place| FileEdit::at(&place, Action::Remove)).collect();
    // `kubectl taint` is no command without a taint.
    if let Some(line) = line_of_only(whole) {
        edits.insert(0, FileEdit::at(&line, Action::Text(String::new())));
    }
    edits.into_iter().map(|edit| vec![edit]).collect()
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

/// The whole line, if it is a `kubectl taint` with just this taint and no comment.
fn line_of_only(taint: &Span) -> Option<Span> {
    let source = taint.source()?;
    let (_, start, line) = source.line_at(taint.range()?.start);
    let is_plain = line.trim_start().starts_with("kubectl taint ")
        && !line.contains(['#', '\\', ';', '&', '|']);
    let end =
        source.text[start..].find('\n').map_or(source.text.len(), |length| start + length + 1);
    (is_plain && line.matches(':').count() == 1).then(|| Span::new(source, start..end))
}

fn replacements(
    written: &Located<Taint>,
    key: Option<Span>,
    value: Option<Span>,
    new: &Taint,
) -> Vec<Candidate> {
    let (old, whole) = (&written.value, &written.span);
    let text = whole.text().unwrap_or_default().trim_matches(['"', '\'']);
    let set = |place: &Span, text: &str| FileEdit::at(place, Action::Set(value_of(text)));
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

    let of_keys = match key {
        Some(key) if old.key() != new.key() => vec![vec![set(&key, new.key())], vec![rename(&key)]],
        _ => vec![Vec::new()],
    };
    let of_values = match value {
        _ if old.value() == new.value() => vec![Vec::new()],
        Some(value) => {
            vec![vec![set(&value, new.value())], vec![FileEdit::at(&value, Action::Remove)]]
        }
        None => {
            let field = ValuePath::default().key("value");
            vec![vec![FileEdit::below(whole, field, Action::Set(value_of(new.value())))]]
        }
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
