//! Edits among the words of a script, or of a string that holds flags.

use std::ops::Range;

use super::splice::{
    Splice, has_only_plain_characters, line_end, line_start, next_line, past_spaces,
};
use crate::base::findings::Action;

const EXTRA_ARGUMENTS: &str = "--kubelet-extra-args";
const QUOTES: [char; 2] = ['"', '\''];

pub(super) fn plan(text: &str, place: Range<usize>, action: &Action) -> Option<Splice> {
    match action {
        Action::Text(new) => Some(Splice::replace(place, new)),
        Action::Set(value) => replace(text, place, &value.scalar_text()?),
        Action::Rename(key) => {
            Some(Splice::replace(key_of_setting(text, &place)?, format!("\"{key}\"")))
        }
        Action::Remove if key_of_setting(text, &place).is_some() => removed_setting(text, place),
        Action::Remove => Some(Splice::delete(removed(text, place))),
        Action::Append { .. } => None,
    }
}

/// Nothing tells how to quote here, so only text that needs no quotes is written.
fn replace(text: &str, place: Range<usize>, new: &str) -> Option<Splice> {
    let inside = without_quotes(text, place);
    (has_only_plain_characters(new) && has_only_plain_characters(&text[inside.clone()]))
        .then(|| Splice::replace(inside, new))
}

fn without_quotes(text: &str, place: Range<usize>) -> Range<usize> {
    let written = &text[place.clone()];
    let is_quoted = written.len() > 1
        && QUOTES.iter().any(|quote| written.starts_with(*quote) && written.ends_with(*quote));
    if is_quoted { place.start + 1..place.end - 1 } else { place }
}

/// For the value of a line such as TOML's `"key" = "value"`.
fn key_of_setting(text: &str, value: &Range<usize>) -> Option<Range<usize>> {
    let start = line_start(text, value.start);
    let (key, before) = text[start..value.start].split_once('=')?;
    let is_one =
        (key.ends_with([' ', '"', '\'']) && !key.trim().contains(' ')) && !before.contains('=');
    let margin = key.len() - key.trim_start().len();
    is_one.then(|| start + margin..start + key.trim_end().len())
}

/// Its line goes with it, unless that has further values or a comment.
fn removed_setting(text: &str, place: Range<usize>) -> Option<Splice> {
    let (start, end) = (line_start(text, place.start), line_end(text, place.end));
    let (_, before) = text[start..place.start].split_once('=')?;
    let is_bare = |rest: &str| rest.trim_matches([' ', '"', '\'', '[', ']']).is_empty();
    (is_bare(before) && is_bare(&text[place.end..end]))
        .then(|| Splice::delete(start..next_line(text, end)))
}

/// A piece of a list goes with its comma. The only value of a flag takes the flag along.
fn removed(text: &str, place: Range<usize>) -> Range<usize> {
    let (before, after) = (&text[..place.start], &text[place.end..]);
    if after.starts_with(',') {
        return place.start..past_spaces(text, place.end + 1);
    }
    if before.ends_with(',') {
        return place.start - 1..place.end;
    }
    let is_quoted =
        QUOTES.iter().any(|quote| before.ends_with(*quote) && after.starts_with(*quote));
    let mut word = if is_quoted { place.start - 1..place.end + 1 } else { place };
    let is_joined = text[..word.start].ends_with('=');
    let earlier = text[..word.start - usize::from(is_joined)].trim_end_matches(is_a_gap);
    let is_of_a_name = |c: char| c.is_ascii_alphanumeric() || c == '-';
    let flag = earlier.trim_end_matches(is_of_a_name).len();
    let is_a_variable = is_joined && !text[flag..].starts_with('-');
    if is_a_variable {
        return without_quotes(text, word);
    }
    if text[flag..].starts_with("--") && (is_joined || !has_a_further_value(&text[word.end..])) {
        word.start = flag;
        // Left alone, this would take the next word for its value.
        let outer = text[..flag]
            .strip_suffix([' ', '='])
            .and_then(|rest| rest.strip_suffix(EXTRA_ARGUMENTS));
        word.start = outer.map_or(flag, str::len);
    }
    with_its_gap(text, word)
}

/// What stands between the words of one command.
fn is_a_gap(character: char) -> bool {
    character.is_whitespace() || character == '\\'
}

fn has_a_further_value(rest: &str) -> bool {
    let next = rest.trim_start_matches(is_a_gap);
    let gap = &rest[..rest.len() - next.len()];
    let is_one_command = gap.matches('\n').count() == gap.matches('\\').count();
    let word = next.split(is_a_gap).next().unwrap_or_default();
    !gap.is_empty() && is_one_command && !word.starts_with('-') && word.contains(['=', ':'])
}

/// The word with the space before it, or with the line that it has to itself.
fn with_its_gap(text: &str, word: Range<usize>) -> Range<usize> {
    let before = &text[..word.start];
    let rest_of_line = text[word.end..line_end(text, word.end)].trim();
    if before[line_start(text, word.start)..].trim().is_empty() {
        let above = before.trim_end();
        return match (rest_of_line, above.strip_suffix('\\')) {
            ("\\", _) | ("", None) => line_start(text, word.start)..next_line(text, word.end),
            (_, Some(command)) if !rest_of_line.starts_with('-') => {
                command.trim_end().len()..word.end
            }
            _ => word.start..past_spaces(text, word.end),
        };
    }
    match before.trim_end_matches(' ').len() {
        start if start < word.start => start..word.end,
        _ => word.start..past_spaces(text, word.end),
    }
}
