//! Plain text that holds only taints: `key=value:Effect`, separated by line ends, spaces or commas.

use std::sync::Arc;

use super::offset_lines;
use crate::base::model::{Effect, TaintParts};
use crate::base::source::limits::SETTINGS;
use crate::base::source::{Source, Span, Value};

/// Whether `word` is a taint or a plain attempt at one.
pub(crate) fn looks_like_taint(word: &str) -> bool {
    let parts = TaintParts::split(word);
    let has_effect = parts.effect.is_some_and(|effect| Effect::suggest(effect).is_some());
    let is_structure = word.starts_with(['[', '{', '"', '\'']) || word.starts_with("--");
    !is_structure
        && (has_effect
            || (parts.value.is_some() && parts.effect.is_some_and(|effect| !effect.contains('/'))))
}

/// Gives the list, or nothing if any word is not a taint.
pub(super) fn parse(source: &Arc<Source>, text: &str) -> Option<Value> {
    let mut taints = Vec::new();
    'lines: for (mut offset, line) in offset_lines(text) {
        for word in line.split([' ', '\t', ',', '\r']).take_while(|word| !word.starts_with('#')) {
            if taints.len() > SETTINGS {
                // The codec refuses that many, so the rest is not needed.
                break 'lines;
            } else if looks_like_taint(word) {
                taints.push(Value::text(word, &Span::new(source, offset..offset + word.len())));
            } else if !word.is_empty() {
                return None;
            }
            offset += word.len() + 1;
        }
    }
    let span = taints.first()?.span.clone();
    Some(Value::list(taints, &span))
}
