//! Works out the new text for a change to a YAML or JSON document. Every other byte stays, and
//! each comment stays with what it is about. The caller verifies the result.

use std::ops::Range;

use serde_json::Value as Json;

use super::style::{Style, is_flow};
use crate::base::findings::Action;
use crate::base::source::{Span, Step, Value, ValuePath};
use crate::jobs::edit::merge::missing_from;
use crate::jobs::edit::splice::{Splice, line_end, line_start, margin_of, nested_in};

/// The splices, and what is then meant to stand at `path`.
pub(super) fn plan(
    text: &str,
    style: &Style,
    document: Option<&Value>,
    path: &ValuePath,
    action: &Action,
) -> Option<(Vec<Splice>, Value)> {
    let whole = match action {
        Action::Set(value) => value.clone(),
        Action::Append { kept, new } => {
            Value::list([kept.clone(), missing_from(kept, new)].concat(), &Span::default())
        }
        Action::Remove | Action::Rename(_) | Action::Text(_) => return None,
    };
    let Some(document) = document else {
        let separator = if text.is_empty() || text.ends_with('\n') { "" } else { style.line_end };
        let lines = style.block(&nested_in(&path.0, &whole), 0).join(style.line_end);
        return Some((
            vec![Splice::insert(text.len(), [separator, &lines, style.line_end].concat())],
            whole,
        ));
    };

    // The deepest node on the path that the document has, and the steps that it lacks.
    let (mut node, mut key, mut in_flow, mut rest) = (document, None, false, &path.0[..]);
    while let Some((step, child)) = rest.first().and_then(|step| Some((step, step.of(node)?))) {
        key = if let Step::Key(name) = step {
            node.entry(name).map(|entry| &entry.key_span)
        } else {
            None
        };
        (in_flow, node, rest) = (in_flow || is_flow(node), child, &rest[1..]);
    }
    let splicer = Splicer { text, style, in_flow };
    if let Action::Append { new, .. } = action
        && rest.is_empty()
        && !node.is_empty()
    {
        let new = missing_from(node.items(), new);
        let splices = if new.is_empty() {
            Vec::new()
        } else {
            splicer.extend(node, &new.iter().map(Value::to_json).collect())?
        };
        return Some((splices, Value::list([node.items(), &new].concat(), &node.span)));
    }
    if rest.iter().any(|step| matches!(step, Step::Index(_))) {
        return None;
    }
    let new = nested_in(rest, &whole);
    let splices = if !rest.is_empty() && !node.is_empty() {
        splicer.extend(node, &new)
    } else {
        splicer.replace(node, key, &new)
    };
    Some((splices?, whole))
}

struct Splicer<'a> {
    text: &'a str,
    style: &'a Style,
    /// The node stands inside `[ ]` or `{ }`.
    in_flow: bool,
}

impl Splicer<'_> {
    /// Adds the entries of `new` to a list or map that has some.
    fn extend(&self, node: &Value, new: &Json) -> Option<Vec<Splice>> {
        let range = node.span.range()?;
        if is_flow(node) {
            return Some(self.extend_flow(node, range, new));
        }
        let first = range.end - self.text[range.clone()].trim_start().len();
        let margin = if node.is_list() { self.margin_of_dash(first)? } else { self.column(first) };
        let lines = match new {
            Json::Array(items) if node.items().last().is_some_and(is_flow) => items
                .iter()
                .map(|item| format!("{}- {}", " ".repeat(margin), self.style.flow(item)))
                .collect(),
            _ => self.style.block(new, margin),
        };
        let end = self.past_deeper_comments(self.text[..range.end].trim_end().len(), margin);
        Some(vec![self.lines_after(end, &lines)])
    }

    /// A list's place may start at its first dash or past it, even past a comment that follows it.
    fn margin_of_dash(&self, first: usize) -> Option<usize> {
        let lines = self.text[..self.text.ceil_char_boundary(first + 1)].rsplit(['\r', '\n']);
        let mut leads =
            lines.map(|line| &line[..line.len() - line.trim_start_matches([' ', '-']).len()]);
        leads.find_map(|lead| lead.rfind('-'))
    }

    /// The end of the comment lines after `offset` that stand right of `margin`. They belong to the
    /// last entry, such as a setting of it that is commented out.
    fn past_deeper_comments(&self, offset: usize, margin: usize) -> usize {
        let (mut end, mut at) = (line_end(self.text, offset), line_end(self.text, offset));
        for line in self.text[end..].split_inclusive('\n') {
            let content = line.trim_start_matches(' ');
            if content.starts_with('#') && line.len() - content.len() > margin {
                end = line_end(self.text, at);
            } else if !content.trim().is_empty() {
                break;
            }
            at += line.len();
        }
        end
    }

    fn extend_flow(&self, node: &Value, range: Range<usize>, new: &Json) -> Vec<Splice> {
        let inside = |span: &Span| span.range().filter(|child| range.contains(&child.start));
        let last = node.children().last().and_then(|child| inside(&child.span));
        let end = last.map_or_else(
            || self.text[..range.end - 1].trim_end().trim_end_matches(',').len(),
            |last| last.end,
        );
        let first_key = node.entries().and_then(|entries| Some(&entries.first()?.1.key_span));
        let first = first_key.or(node.items().first().map(|item| &item.span)).and_then(inside);
        let on_its_own_line =
            first.filter(|first| self.text[range.start..first.start].contains('\n'));
        let entries = self.style.flow_entries(new);

        // A comment after the last entry is about that one, so the new ones go below it.
        let last_line = line_end(self.text, end);
        let rest = self.text[end..last_line].trim_start();
        if last_line < range.end && rest.trim_start_matches([',', ' ']).starts_with('#') {
            let margin = margin_of(self.text, on_its_own_line.map_or(end, |first| first.start));
            let has_comma = rest.starts_with(',');
            let lines =
                [format!("{margin}{}{}", entries.join(", "), if has_comma { "," } else { "" })];
            return vec![
                Splice::insert(end, if has_comma { "" } else { "," }),
                self.lines_after(last_line, &lines),
            ];
        }
        let separator = match on_its_own_line {
            Some(first) => format!(",{}{}", self.style.line_end, margin_of(self.text, first.start)),
            None => ", ".to_owned(),
        };
        vec![Splice::insert(
            end,
            entries.iter().flat_map(|entry| [separator.as_str(), entry]).collect::<String>(),
        )]
    }

    /// Puts `new` in the place of a scalar, a null or a collection.
    fn replace(&self, node: &Value, key: Option<&Span>, new: &Json) -> Option<Vec<Splice>> {
        let key = key.and_then(Span::range);
        let mut range = node.span.range()?;
        // A key with nothing after its colon lends its own place to the null.
        if key.as_ref() == Some(&range) {
            let colon = range.end + self.text[range.end..].find(':')? + 1;
            range = colon..colon;
        }
        if node.depth() > 0 && self.text[range.clone()].contains('#') {
            return self.fill_around_comments(node, range, new);
        }
        if let (Some(_), Some(new)) = (node.as_str(), new.as_str()) {
            return Some(vec![self.style.in_place_of(self.text, range, new)]);
        }
        let is_scalar = !new.is_array() && !new.is_object();
        Some(match key {
            _ if self.in_flow || self.style.is_json || is_scalar => {
                let space = if range.is_empty() { " " } else { "" };
                vec![Splice { range, new: [space, &self.style.flow(new)].concat() }]
            }
            None if self.column(range.start) == 0 => {
                vec![Splice { range, new: self.style.block(new, 0).join(self.style.line_end) }]
            }
            None => return None,
            Some(key) => {
                let lines =
                    self.style.block(new, self.column(key.start) + self.style.indent_of(new));
                let start = self.text[..range.start].trim_end_matches(' ').len();
                vec![Splice::delete(start..range.end), self.lines_after(range.end, &lines)]
            }
        })
    }

    /// For brackets that hold only comments. Anything else with a comment in it is left alone.
    fn fill_around_comments(
        &self,
        node: &Value,
        range: Range<usize>,
        new: &Json,
    ) -> Option<Vec<Splice>> {
        if !node.is_empty() || node.is_list() != new.is_array() {
            return None;
        }
        let last_comment = self.text[..range.end - 1].trim_end().len();
        let margin = format!("{}  ", margin_of(self.text, range.start));
        let lines: Vec<String> =
            self.style.flow_entries(new).iter().map(|entry| format!("{margin}{entry},")).collect();
        Some(vec![self.lines_after(last_comment, &lines)])
    }

    /// Whole lines, after the line that holds `offset`.
    fn lines_after(&self, offset: usize, lines: &[String]) -> Splice {
        Splice::insert(
            line_end(self.text, offset),
            lines.iter().flat_map(|line| [self.style.line_end, line]).collect::<String>(),
        )
    }

    fn column(&self, offset: usize) -> usize {
        offset - line_start(self.text, offset)
    }
}
