//! How a file is laid out, so that what is added looks as if its author had typed it.

use std::ops::Range;

use serde_json::Value as Json;

use crate::base::source::Value;
use crate::jobs::edit::splice::{Splice, has_only_plain_characters, line_break};
use crate::languages::write;

pub(super) struct Style {
    pub line_end: &'static str,
    pub is_json: bool,
    indent: usize,
    /// How far a list's dashes stand right of its key.
    list_indent: usize,
}

/// Whether the collection is written in brackets.
pub(super) fn is_flow(value: &Value) -> bool {
    let (open, close) = if value.is_list() { ('[', ']') } else { ('{', '}') };
    value.depth() > 0
        && value.span.text().is_some_and(|text| text.starts_with(open) && text.ends_with(close))
}

impl Style {
    pub fn of(text: &str, document: Option<&Value>) -> Self {
        let line_end = line_break(text);
        let opens_with_quote = |body: &str| {
            body.trim_start_matches(['{', '[', ' ', '\t', '\r', '\n']).starts_with('"')
        };
        let is_json = document.is_some_and(|document| {
            is_flow(document) && (document.is_empty() || opens_with_quote(text))
        });
        let lines: Vec<&str> = text
            .split(['\r', '\n'])
            .filter(|line| !line.trim().is_empty() && !line.trim().starts_with('#'))
            .collect();
        let margin = |line: &str| line.len() - line.trim_start_matches([' ', '-']).len();
        let step = |is_list: bool| {
            let mut pairs = lines.windows(2).filter(|pair| {
                pair[0].trim_end().ends_with(':')
                    && pair[1].trim_start().starts_with("- ") == is_list
            });
            pairs.find_map(|pair| {
                (pair[1].len() - pair[1].trim_start().len())
                    .checked_sub(margin(pair[0]))
                    .filter(|step| is_list || *step > 0)
            })
        };
        let indent = step(false).unwrap_or(2);
        Self { line_end, is_json, indent, list_indent: step(true).unwrap_or(indent) }
    }

    pub fn indent_of(&self, value: &Json) -> usize {
        if value.is_array() { self.list_indent } else { self.indent }
    }

    fn scalar(&self, value: &Json) -> String {
        let plain = write::yaml(value).trim_end().to_owned();
        let is_safe_in_brackets =
            !self.is_json && !plain.contains([',', ':', '[', ']', '{', '}', '\n']);
        if is_safe_in_brackets { plain } else { value.to_string() }
    }

    /// `new` for the text at `range`, in the same quotes.
    pub fn in_place_of(&self, text: &str, range: Range<usize>, new: &str) -> Splice {
        let is_plain = has_only_plain_characters(new);
        let new = match text[range.clone()].chars().next() {
            Some('"') => Json::from(new).to_string(),
            Some('\'') if is_plain => format!("'{new}'"),
            _ if is_plain => write::yaml(&new.into()).trim_end().to_owned(),
            _ => self.scalar(&new.into()),
        };
        Splice::replace(range, new)
    }

    pub fn flow(&self, value: &Json) -> String {
        match value {
            Json::Array(_) => format!("[{}]", self.flow_entries(value).join(", ")),
            Json::Object(_) => format!("{{{}}}", self.flow_entries(value).join(", ")),
            scalar => self.scalar(scalar),
        }
    }

    pub fn flow_entries(&self, collection: &Json) -> Vec<String> {
        let items = collection.as_array().into_iter().flatten().map(|item| self.flow(item));
        let pair = |(key, value): (&String, &Json)| {
            format!("{}: {}", self.scalar(&key.as_str().into()), self.flow(value))
        };
        items.chain(collection.as_object().into_iter().flatten().map(pair)).collect()
    }

    /// The lines of a list or map in block style, each starting at `margin`.
    pub fn block(&self, collection: &Json, margin: usize) -> Vec<String> {
        let is_nested = |value: &Json| {
            value.as_array().is_some_and(|items| !items.is_empty())
                || value.as_object().is_some_and(|map| !map.is_empty())
        };
        let (mut lines, spaces) = (Vec::new(), " ".repeat(margin));
        for item in collection.as_array().into_iter().flatten() {
            let mut inner =
                if is_nested(item) { self.block(item, margin + 2) } else { vec![self.flow(item)] };
            inner[0] = format!("{spaces}- {}", inner[0].trim_start());
            lines.extend(inner);
        }
        for (key, value) in collection.as_object().into_iter().flatten() {
            let key = self.scalar(&key.as_str().into());
            if is_nested(value) {
                lines.push(format!("{spaces}{key}:"));
                lines.extend(self.block(value, margin + self.indent_of(value)));
            } else {
                lines.push(format!("{spaces}{key}: {}", self.flow(value)));
            }
        }
        lines
    }
}
