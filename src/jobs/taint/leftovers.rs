//! Text that still has a taint's old key, where no reader saw a taint or a toleration: Python, a
//! policy, a tag of its own, or a list that a later layer replaces.

use std::sync::Arc;

use crate::base::source::{Source, Span};

/// How far above the key a word may stand that shows what the key is.
const LINES_ABOVE: usize = 4;

/// `known` are the places that have been accounted for.
pub(crate) fn mentions(key: &str, file: &Arc<Source>, known: &[Span]) -> Vec<Span> {
    let is_of_a_key = |c: char| c.is_alphanumeric() || "-_./".contains(c);
    let mut places = Vec::new();
    for (at, _) in file.text.match_indices(key) {
        let (before, after) = (&file.text[..at], &file.text[at + key.len()..]);
        let stands_alone = (!before.ends_with(is_of_a_key) || before.ends_with("/taint/"))
            && !after.starts_with(is_of_a_key);
        let mut above = before.rsplit('\n').take(LINES_ABOVE);
        let is_a_comment = above
            .clone()
            .next()
            .is_some_and(|own| own.contains('#') || own.trim_start().starts_with("//"));
        let is_of_a_taint = above.any(|line| {
            let line = line.to_ascii_lowercase();
            line.contains("taint") || line.contains("toleration")
        });
        let place = Span::new(file, at..at + key.len());
        let is_known = |other: &Span| {
            other.contains(&place) || (other.file() == place.file() && other.line() == place.line())
        };
        if stands_alone && !is_a_comment && is_of_a_taint && !known.iter().any(is_known) {
            places.push(place);
        }
    }
    places
}
