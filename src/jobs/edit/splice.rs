//! New text for a stretch of old, and the lines around a place.

use std::ops::Range;

use crate::base::source::{Span, Step, Value, ValuePath};

#[derive(Clone, PartialEq)]
pub(super) struct Splice {
    pub range: Range<usize>,
    pub new: String,
}

impl Splice {
    pub fn insert(offset: usize, new: impl Into<String>) -> Self {
        Self::replace(offset..offset, new)
    }

    pub fn replace(range: Range<usize>, new: impl Into<String>) -> Self {
        Self { range, new: new.into() }
    }

    pub fn delete(range: Range<usize>) -> Self {
        Self::replace(range, "")
    }

    pub fn shifted(self, by: usize) -> Self {
        Self { range: self.range.start + by..self.range.end + by, ..self }
    }
}

/// Nothing, if two of them overlap.
pub(super) fn spliced(text: &str, splices: &mut Vec<Splice>) -> Option<String> {
    splices.sort_by_key(|splice| splice.range.start);
    // Workloads that share their spec through an anchor ask for the very same text.
    splices.dedup();
    let (mut result, mut done) = (String::new(), 0);
    for Splice { range, new } in splices {
        result.extend([text.get(done..range.start)?, new]);
        done = range.end;
    }
    Some(result + text.get(done..)?)
}

/// `value`, in as many maps as `steps` has keys.
pub(super) fn nested_in(steps: &[Step], value: &Value) -> serde_json::Value {
    ValuePath(steps.to_vec()).set(&Value::null(&Span::default()), value.clone()).to_json()
}

pub(super) fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind(['\r', '\n']).map_or(0, |end| end + 1)
}

/// Before the line break.
pub(super) fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find(['\r', '\n']).map_or(text.len(), |length| offset + length)
}

/// Past the line break.
pub(crate) fn next_line(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |length| offset + length + 1)
}

pub(super) fn starts_its_line(text: &str, offset: usize) -> bool {
    text[line_start(text, offset)..offset].trim().is_empty()
}

pub(crate) fn margin_of(text: &str, offset: usize) -> &str {
    let line = &text[line_start(text, offset)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// The kind that the first line has.
pub(crate) fn line_break(text: &str) -> &'static str {
    if text.split('\n').next().is_some_and(|line| line.ends_with('\r')) { "\r\n" } else { "\n" }
}

/// Where the comma stands that follows `offset`, with only spaces between.
pub(super) fn comma_after(text: &str, offset: usize) -> Option<usize> {
    let rest = text[offset..].trim_start_matches([' ', '\t']);
    rest.starts_with(',').then_some(text.len() - rest.len())
}

pub(super) fn past_spaces(text: &str, offset: usize) -> usize {
    text.len() - text[offset..].trim_start_matches(' ').len()
}

/// Whether no character of it needs quoting or escaping, in a script or in YAML.
pub(super) fn has_only_plain_characters(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./=:".contains(c))
}
