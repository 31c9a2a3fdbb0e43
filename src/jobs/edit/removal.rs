//! Takes an entry out of a list, a map or a block. Its comments stay, on lines of their own.

use std::ops::Range;

use super::outline::{Node, Shape};
use super::splice::{
    Splice, comma_after, line_break, line_end, line_start, margin_of, next_line, past_spaces,
    starts_its_line,
};

pub(super) struct Remover<'a> {
    pub text: &'a str,
    pub comments: Vec<Range<usize>>,
}

impl Remover<'_> {
    /// From between brackets, or from a body of HCL.
    pub fn bracketed(&self, parent: &Node, node: &Node) -> Option<Vec<Splice>> {
        let (text, entry) = (self.text, node.entry());
        let is_a_collection = matches!(parent.shape, Shape::List | Shape::Map);
        let inside = parent.range.start + 1..parent.range.end.saturating_sub(1);
        let is_all = text
            .get(inside.clone())
            .is_some_and(|all| all.trim_matches([' ', '\t', '\r', '\n', ',']).len() == entry.len());
        if is_a_collection && is_all && self.comments_in(&inside).next().is_none() {
            return Some(vec![Splice::delete(inside)]);
        }
        let comma = comma_after(text, entry.end);
        let end = comma.map_or(entry.end, |comma| comma + 1);
        let before = parent.children.iter().rfind(|other| other.range.end <= entry.start);
        // With the last entry goes the comma before it, unless the list ends in one.
        let comma_before =
            before.and_then(|other| comma_after(text, other.range.end)).filter(|_| comma.is_none());

        if starts_its_line(text, entry.start) && self.ends_its_line(end) {
            let mut splices = vec![self.lines(entry.start..end, node.shape == Shape::Block)];
            splices.extend(comma_before.map(|at| Splice::delete(at..at + 1)));
            return Some(splices);
        }
        let range = comma_before.map_or(entry.start..past_spaces(text, end), |at| at..end);
        let mut new = String::new();
        for comment in self.comments_in(&range) {
            new += &format!(" {comment}{}{}", line_break(text), margin_of(text, entry.start));
        }
        Some(vec![Splice::replace(range, new)])
    }

    /// From a list or a map in YAML's block style.
    pub fn indented(&self, parent: &Node, node: &Node, is_the_last: bool) -> Option<Vec<Splice>> {
        let (text, entry) = (self.text, node.entry());
        let start =
            if parent.shape == Shape::List { self.dash_before(entry.start)? } else { entry.start };
        if !starts_its_line(text, start) {
            // The first key of a list's entry leaves its dash to the next key.
            let next = parent.children.iter().find(|other| other.entry().start > start)?;
            let range = start..next.entry().start;
            let margin = " ".repeat(start - line_start(text, start));
            let lines = self.comments_in(&range).flat_map(|own| [own, line_break(text), &margin]);
            return Some(vec![Splice::replace(range.clone(), lines.collect::<String>())]);
        }
        let end = text[..entry.end].trim_end().len();
        let mut splices = vec![self.lines(start..end, false)];
        if is_the_last {
            // With nothing after it, the key would be null.
            let empty = if parent.shape == Shape::List { "[]" } else { "{}" };
            splices.push(match &parent.key {
                Some(key) => {
                    let colon = key.range.end + text[key.range.end..].find(':')?;
                    Splice::insert(colon + 1, format!(" {empty}"))
                }
                None => {
                    Splice::insert(splices[0].range.end, format!("{empty}{}", line_break(text)))
                }
            });
        }
        Some(splices)
    }

    fn dash_before(&self, offset: usize) -> Option<usize> {
        let is_code = |at: &usize| !self.comments.iter().any(|comment| comment.contains(at));
        let mut dashes = self.text[..offset].rmatch_indices('-').map(|(at, _)| at);
        dashes.find(|at| is_code(at) && self.text[at + 1..].starts_with(char::is_whitespace))
    }

    /// The whole lines of `range`. A block takes the blank line above it along.
    fn lines(&self, range: Range<usize>, is_a_block: bool) -> Splice {
        let text = self.text;
        let mut whole = line_start(text, range.start)..next_line(text, range.end);
        let margin = margin_of(text, range.start);
        let kept: String =
            self.comments_in(&whole).flat_map(|own| [margin, own, line_break(text)]).collect();
        let above = next_line(text, text[..whole.start].trim_end().len());
        let below = text[whole.end..line_end(text, whole.end)].trim();
        if is_a_block && kept.is_empty() && matches!(below, "" | "}") {
            whole.start = above.min(whole.start);
        }
        Splice::replace(whole, kept)
    }

    fn ends_its_line(&self, offset: usize) -> bool {
        let rest = self.text[offset..line_end(self.text, offset)].trim_start();
        rest.is_empty() || rest.starts_with('#') || rest.starts_with("//")
    }

    fn comments_in(&self, range: &Range<usize>) -> impl Iterator<Item = &str> {
        let range = range.clone();
        let inside = self.comments.iter().filter(move |comment| range.contains(&comment.start));
        inside.map(|comment| self.text[comment.clone()].trim_end())
    }
}
