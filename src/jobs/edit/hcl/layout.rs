//! The margins and the columns that `tofu fmt` demands. They are restored after an edit, wherever
//! the file had them before it.

use std::collections::HashSet;
use std::ops::Range;

use crate::languages::read::hcl;

/// A line in the three cells that are lined up. A heredoc belongs to the line that opens it.
#[derive(Clone, PartialEq)]
struct Line {
    margin: String,
    /// With the spaces after it.
    lead: String,
    /// From the `=` on, with the spaces before a comment. Empty if the value spans lines.
    assignment: String,
    comment: String,
    end: String,
    opened_brackets: isize,
}

pub(in crate::jobs::edit) fn restored(before: &str, after: &str) -> String {
    let (old, mut lines) = (lines_of(before), lines_of(after));
    let mut indented = old.clone();
    indent(&mut indented);
    if indented == old {
        indent(&mut lines);
    }
    let mut aligned = old.clone();
    align(&mut aligned, &HashSet::new());
    let ragged =
        old.iter().zip(&aligned).filter(|(old, new)| old != new).map(|(old, _)| &*old.lead);
    align(&mut lines, &ragged.collect());
    let cells = |line: Line| [line.margin, line.lead, line.assignment, line.comment, line.end];
    lines.into_iter().flat_map(cells).collect()
}

fn lines_of(text: &str) -> Vec<Line> {
    let opaque = hcl::opaque(text);
    let mut code = text.as_bytes().to_vec();
    for range in &opaque.strings {
        code[range.clone()].fill(b'"');
    }
    for range in &opaque.comments {
        let mark = if text[range.clone()].starts_with("/*") { b'"' } else { b'#' };
        code[range.clone()].fill(mark);
    }
    let (mut lines, mut start) = (Vec::new(), 0);
    for line in code.split_inclusive(|byte| *byte == b'\n') {
        lines.push(Line::of(&text[start..start + line.len()], line));
        start += line.len();
    }
    lines
}

impl Line {
    /// `code` is `text` with its strings and comments blotted out.
    fn of(text: &str, code: &[u8]) -> Self {
        let end = text.trim_end_matches(['\r', '\n']).len();
        let start = end - text[..end].trim_start_matches([' ', '\t']).len();
        let comment = code.iter().position(|byte| *byte == b'#').filter(|at| *at > start);
        let comment = comment.unwrap_or(end);
        let assigns = |at: &usize| {
            code[*at] == b'='
                && !b"=!<>".contains(&code[at - 1])
                && !matches!(code.get(at + 1), Some(b'=' | b'>'))
        };
        let equals = (start + 1..comment).find(assigns);
        let equals = equals.filter(|at| opened_brackets(&code[*at..]) == 0).unwrap_or(comment);
        let cell = |range: Range<usize>| text[range].to_owned();
        Self {
            margin: cell(0..start),
            lead: cell(start..equals),
            assignment: cell(equals..comment),
            comment: cell(comment..end),
            end: cell(end..text.len()),
            opened_brackets: opened_brackets(code),
        }
    }

    fn code_width(&self) -> usize {
        format!("{}{}{}", self.margin, self.lead, self.assignment).trim_end().chars().count()
    }
}

fn opened_brackets(code: &[u8]) -> isize {
    let step = |byte: &u8| isize::from(b"([{".contains(byte)) - isize::from(b")]}".contains(byte));
    code.iter().map(step).sum()
}

/// A line that opens brackets adds one level, however many they are.
fn indent(lines: &mut [Line]) {
    let mut levels: Vec<isize> = Vec::new();
    for line in lines.iter_mut().filter(|line| !line.lead.is_empty()) {
        let mut closed = -line.opened_brackets;
        while closed > 0
            && let Some(open) = levels.pop()
        {
            levels.extend((open > closed).then_some(open - closed));
            closed -= open;
        }
        line.margin = "  ".repeat(levels.len());
        levels.extend((line.opened_brackets > 0).then_some(line.opened_brackets));
    }
}

/// A run in which a line has one of the `ragged` leads is left as its author had it.
fn align(lines: &mut [Line], ragged: &HashSet<&str>) {
    let is_tidy = |run: &&mut [Line]| !run.iter().any(|line| ragged.contains(&*line.lead));
    let assigns = |line: &Line| !line.assignment.is_empty();
    for run in lines.chunk_by_mut(|a, b| assigns(a) && assigns(b)).filter(is_tidy) {
        let width = |line: &Line| line.margin.len() + line.lead.trim_end().chars().count();
        let widest = run.iter().map(width).max().unwrap_or_default();
        for line in run.iter_mut().filter(|line| assigns(line)) {
            let spaces = widest - width(line) + 1;
            pad(&mut line.lead, spaces);
        }
    }
    let has_a_comment = |line: &Line| !line.comment.is_empty();
    for run in lines.chunk_by_mut(|a, b| has_a_comment(a) && has_a_comment(b)).filter(is_tidy) {
        let widest = run.iter().map(Line::code_width).max().unwrap_or_default();
        for line in run.iter_mut().filter(|line| has_a_comment(line)) {
            let spaces = widest - line.code_width() + 1;
            pad(if assigns(line) { &mut line.assignment } else { &mut line.lead }, spaces);
        }
    }
}

fn pad(cell: &mut String, spaces: usize) {
    *cell = format!("{}{}", cell.trim_end(), " ".repeat(spaces));
}
