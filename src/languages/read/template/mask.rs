//! A template as plain YAML of the same length, for the editor to find its places in.

use std::ops::Range;

use super::marks;
use super::syntax::Syntax;
use crate::base::source::Source;

pub(crate) struct Masked {
    /// An expression within a line is a word of `x`s. A line of nothing but marks is blank.
    pub text: String,
    pub marks: Vec<Range<usize>>,
}

/// `text` is that of `source`, perhaps edited. Nothing, if some mark is not closed.
pub(crate) fn masked(source: &Source, text: &str) -> Option<Masked> {
    let marks = marks::find(text, Syntax::of(source)).ok()?;
    let marks: Vec<Range<usize>> = marks.into_iter().map(|mark| mark.range).collect();
    let mut bytes = text.as_bytes().to_vec();
    for mark in &marks {
        let in_its_lines = bytes[mark.clone()].iter_mut().filter(|byte| !b"\r\n".contains(byte));
        in_its_lines.for_each(|byte| *byte = 0);
    }
    for line in bytes.split_mut(|byte| *byte == b'\n') {
        let has_only_marks = line.iter().all(|byte| *byte == 0 || byte.is_ascii_whitespace());
        let filler = if has_only_marks { b' ' } else { b'x' };
        line.iter_mut().filter(|byte| **byte == 0).for_each(|byte| *byte = filler);
    }
    Some(Masked { text: String::from_utf8(bytes).ok()?, marks })
}
