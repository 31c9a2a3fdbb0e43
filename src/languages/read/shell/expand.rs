//! From a written word to the arguments that it becomes.

use std::ops::Range;

use super::braces;
use super::run::Shell;
use super::syntax::{Piece, Reference, Word, is_in_a_name};
use super::variables::ARGUMENTS;
use crate::base::findings::wording::quote;
use crate::base::source::limits::VALUES;
use crate::base::source::{GAP, Span, Value};

const BRACE_MARKS: [char; 3] = ['{', ',', '}'];

/// The arguments of one word, as they grow.
#[derive(Default)]
struct Fields {
    done: Vec<String>,
    open: Option<String>,
    /// The first unknown among its pieces.
    gap: Option<Value>,
}

impl Fields {
    fn append(&mut self, text: &str) {
        self.open.get_or_insert_default().push_str(text);
    }

    fn add(&mut self, value: &Value) {
        self.append(&value.partial_text());
        self.note(value);
    }

    fn add_split(&mut self, value: &Value) {
        for (index, part) in value.partial_text().split([' ', '\t', '\n']).enumerate() {
            if index > 0 {
                self.close();
            }
            if !part.is_empty() {
                self.append(part);
            }
        }
        self.note(value);
    }

    fn note(&mut self, value: &Value) {
        if self.gap.is_none() && value.as_unknown().is_some() {
            self.gap = Some(value.clone());
        }
    }

    fn close(&mut self) {
        self.done.extend(self.open.take());
    }

    fn value(&self, text: &str, span: &Span) -> Value {
        let known = Value::text(text, span);
        match &self.gap {
            Some(gap) if text.contains(GAP) => gap.with_known_part(Some(known)),
            _ => known,
        }
    }
}

impl<'a> Shell<'a> {
    /// The word as one text, as on the right of an assignment.
    pub fn expand_whole(&mut self, word: &'a Word) -> Value {
        let span = self.span(&word.range);
        let mut fields = Fields::default();
        for piece in &word.pieces {
            fields.add(&joined(&self.piece_values(piece, &span), &span));
        }
        fields.value(fields.open.as_deref().unwrap_or_default(), &span)
    }

    /// Arguments or elements, which will be taken by position. An unknown that may be any number of
    /// words has no known part, and one that is a single word has.
    pub fn expand_list(&mut self, words: &'a [Word]) -> Vec<Value> {
        let mut list = Vec::new();
        for word in words {
            let written = self.span(&word.range);
            let written = written.text().unwrap_or_default();
            for value in self.expand(word) {
                list.push(
                    if !value.partial_text().chars().all(|c| c == GAP)
                        || written.contains('@') && written.contains('"')
                    {
                        value
                    } else if written.contains('"') {
                        value.with_known_part(Some(Value::text(
                            value.partial_text(),
                            &self.span(&word.range),
                        )))
                    } else {
                        value.with_known_part(None)
                    },
                );
            }
        }
        list
    }

    pub fn expand(&mut self, word: &'a Word) -> Vec<Value> {
        let span = self.span(&word.range);
        let mut fields = Fields::default();
        let mut has_protected_marks = false;
        for piece in &word.pieces {
            let values = self.piece_values(piece, &span);
            if !matches!(piece, Piece::Text { quoted: false, .. }) {
                has_protected_marks |=
                    values.iter().any(|value| value.partial_text().contains(BRACE_MARKS));
            }
            let Piece::Variable(reference) = piece else {
                values.iter().for_each(|value| fields.add(value));
                continue;
            };
            let is_a_list = reference.name.ends_with("[@]") || reference.name == ARGUMENTS;
            let is_one_word = |value: &Value| {
                !value.is_empty() && !value.partial_text().contains([' ', '\t', '\n'])
            };
            let stays_whole = if reference.quoted {
                is_a_list || values.len() == 1
            } else {
                is_a_list && values.iter().all(is_one_word)
            };
            if word.pieces.len() == 1
                && stays_whole
                && (reference.quoted || self.variables.get("IFS").is_none())
            {
                // Each keeps the place where it was written.
                return values;
            }
            if reference.quoted && !is_a_list {
                fields.add(&joined(&values, &span));
                continue;
            }
            for (index, value) in values.iter().enumerate() {
                if index > 0 {
                    fields.close();
                }
                if reference.quoted {
                    fields.add(value);
                } else {
                    fields.add_split(&self.with_plain_separators(value, &span));
                }
            }
        }
        fields.close();

        let has_braces = word.pieces.iter().any(
            |piece| matches!(piece, Piece::Text { text, quoted: false } if text.contains('{')),
        );
        let mut texts = std::mem::take(&mut fields.done);
        if has_braces {
            let expanded: Vec<String> =
                texts.iter().flat_map(|text| braces::expand(text, &mut self.work)).collect();
            if expanded != texts && (has_protected_marks || texts.len() > 1) {
                return vec![self.opaque(&word.range)];
            }
            texts = expanded;
        }
        texts.iter().map(|text| fields.value(text, &span)).collect()
    }

    /// The value, if the script's own `IFS` splits it as white space would.
    fn with_plain_separators(&self, value: &Value, span: &Span) -> Value {
        let Some(separators) = self.variables.get("IFS") else { return value.clone() };
        let separators = joined(&separators, span);
        let is_plain = |own: &str| {
            value.partial_text().chars().all(|c| own.contains(c) == matches!(c, ' ' | '\t' | '\n'))
        };
        if separators.as_str().is_some_and(is_plain) {
            return value.clone();
        }
        Value::unresolved("`IFS` decides how this is split", "put it in quotes", span)
    }

    fn piece_values(&mut self, piece: &'a Piece, word: &Span) -> Vec<Value> {
        let values = match piece {
            Piece::Text { text, .. } => vec![Value::text(text.as_str(), word)],
            Piece::Variable(reference) => self.lookup(reference, word),
            Piece::Substitution(range, commands) => {
                self.apart(commands);
                vec![self.opaque(range)]
            }
            Piece::Opaque(range) => {
                self.doubt_what_it_sets(range);
                vec![self.opaque(range)]
            }
        };
        self.work += values.iter().map(Value::weight).sum::<usize>();
        if self.work > VALUES { Vec::new() } else { values }
    }

    fn opaque(&self, range: &Range<usize>) -> Value {
        let place = self.span(range);
        let message = format!(
            "{} is not known without running the script",
            quote(place.text().unwrap_or_default())
        );
        Value::unresolved(message, "write the value out", &place)
    }

    /// For arithmetic, and for an expansion that is not followed.
    pub fn doubt_what_it_sets(&mut self, range: &Range<usize>) {
        let place = self.span(range);
        let text = place.text().unwrap_or_default();
        let is_arithmetic =
            text.contains("((") && ["=", "++", "--"].iter().any(|operator| text.contains(operator));
        let mut names = text
            .split(|c| !is_in_a_name(c))
            .filter(|name| name.starts_with(|c: char| !c.is_ascii_digit()));
        let touched: Vec<&str> = if is_arithmetic {
            names.collect()
        } else {
            let is_assigned = |name: &&str| {
                [":=", "="].iter().any(|operator| text.starts_with(&format!("${{{name}{operator}")))
            };
            names.next().filter(is_assigned).into_iter().collect()
        };
        for name in touched {
            self.variables.doubt(name, "is set by an expression", &place);
        }
    }

    fn lookup(&mut self, reference: &Reference, span: &Span) -> Vec<Value> {
        let (name, index) = match reference.name.split_once('[') {
            Some((name, index)) => (name, index.trim_end_matches(']').to_owned()),
            None if matches!(&*reference.name, "@" | "*") => (ARGUMENTS, "@".to_owned()),
            None => match reference.name.parse::<usize>() {
                Ok(position @ 1..) => (ARGUMENTS, (position - 1).to_string()),
                _ => (&*reference.name, "0".to_owned()),
            },
        };
        if let Some(gap) = self.untraceable.get(name).or(self.untraceable.get("")) {
            return vec![gap.clone()];
        }
        let values = self.variables.get(name).map(|values| element(&values, &index, span));
        match (values, &reference.fallback) {
            (Some(values), None) => values,
            // What is unknown may be empty.
            (Some(values), _) if !values.iter().all(Value::is_empty) => values,
            (_, Some(fallback)) => {
                let value = Value::text(fallback.as_str(), span);
                if reference.assigns {
                    self.variables.set(name, Some([value.clone()].into()));
                }
                vec![value]
            }
            (None, None) => {
                let name = &reference.name;
                vec![Value::unresolved(
                    format!("`${name}` is not set in this file"),
                    format!("set it above the command: {name}=VALUE"),
                    span,
                )]
            }
        }
    }
}

/// An unknown may stand for any number of elements, so the positions from it on are unknown too.
fn element(values: &[Value], index: &str, span: &Span) -> Vec<Value> {
    match index.parse::<usize>() {
        Ok(index) => {
            let is_wholly_unknown =
                |value: &&Value| value.as_unknown().is_some() && value.known_part().is_none();
            values
                .iter()
                .take(index)
                .find(is_wholly_unknown)
                .or(values.get(index))
                .cloned()
                .into_iter()
                .collect()
        }
        Err(_) if matches!(index, "@" | "*") => values.to_vec(),
        Err(_) => vec![Value::unresolved("only a shell knows this index", "", span)],
    }
}

/// With spaces between. It has the place of the first unknown, or else of the first.
pub(super) fn joined(values: &[Value], span: &Span) -> Value {
    let text = values.iter().map(Value::partial_text).collect::<Vec<_>>().join(" ");
    let first = values.iter().find(|value| value.as_unknown().is_some()).or(values.first());
    first.map_or_else(|| Value::text("", span), |first| first.piece(&text))
}
