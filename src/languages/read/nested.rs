//! YAML that stands inside a string: in a heredoc, a template, a block scalar or a ConfigMap.

use std::collections::HashMap;

use super::{offset_lines, yaml};
use crate::base::source::{Budget, Data, Entry, GAP, Origin, Source, Span, Value};

/// The documents of `text`, each value at its line in the file that a person would edit. A map or
/// a list is its own document. Nothing, if a gap hides the shape of the text or it is no YAML.
/// Nothing too, if the job's budget refuses its aliases.
pub(crate) fn documents(text: &Value, budget: &Budget) -> Option<Vec<Value>> {
    if text.is_map() || text.is_list() {
        return Some(vec![text.clone()]);
    }
    let known = text.known_part().unwrap_or(text);
    let written = known.as_str()?;
    if written.lines().any(|line| line.trim().trim_start_matches("- ").starts_with(GAP)) {
        return None;
    }
    let copy = Source::new("", Origin::Builtin, written);
    let parsed = yaml::parse(&copy).ok()?;
    let values = parsed.documents.iter().map(Value::weight).sum();
    budget.expand(written.len(), values, &text.span).ok()?;
    // The text of a whole file has no range of its own.
    let host = match (known.span.source(), known.span.range()) {
        (Some(file), None) if !known.span.is_sensitive() => Span::new(file, 0..file.text.len()),
        _ => known.span.clone(),
    };
    let lines = host_lines(written, &host);
    let mut placer = Placer { copy: &copy, host: &host, lines, whole: text, done: HashMap::new() };
    Some(
        parsed
            .documents
            .iter()
            .filter(|document| !document.is_null())
            .map(|document| placer.place(document))
            .collect(),
    )
}

/// For each line of `text`, where in `host` it starts past its indentation, and how much of it
/// stands there letter for letter. A line that a template has filled in is known by its key.
fn host_lines(text: &str, host: &Span) -> Vec<Option<(usize, usize)>> {
    let key = |line: &str| line.split(':').next().unwrap_or_default().to_owned();
    let start = host.range().map_or(0, |range| range.start);
    let mut by_key: HashMap<String, Vec<(usize, &str)>> = HashMap::new();
    for (offset, line) in offset_lines(host.text().unwrap_or_default()) {
        let plain = line.trim_start();
        by_key
            .entry(key(plain))
            .or_default()
            .push((start + offset + line.len() - plain.len(), plain));
    }
    let mut reached = 0;
    let find = |line: &str| {
        let line = line.trim_start();
        let candidates = by_key.get(&key(line)).filter(|_| !line.is_empty())?;
        // A loop goes back to its start.
        let next = candidates.partition_point(|(offset, _)| *offset < reached);
        let (offset, written) = candidates.get(next).or(candidates.last())?;
        reached = offset + 1;
        let same = line.char_indices().zip(written.chars()).find(|((_, a), b)| a != b);
        Some((*offset, same.map_or(line.len().min(written.len()), |((at, _), _)| at)))
    };
    text.lines().map(find).collect()
}

struct Placer<'a> {
    copy: &'a Source,
    host: &'a Span,
    lines: Vec<Option<(usize, usize)>>,
    whole: &'a Value,
    /// Collections by their address in the copy, so that aliases go on sharing them.
    done: HashMap<usize, Data>,
}

impl Placer<'_> {
    fn span(&self, in_copy: &Span) -> Span {
        let placed = || {
            let range = in_copy.range()?;
            let (number, start, line) = self.copy.line_at(range.start);
            let (offset, same) = (*self.lines.get(number - 1)?)?;
            let column = range.start.checked_sub(start + line.len() - line.trim_start().len())?;
            let part = if column < same { column..same.min(column + range.len()) } else { 0..same };
            Some(Span::new(self.host.source()?, offset + part.start..offset + part.end))
        };
        placed().filter(|_| !self.host.is_sensitive()).unwrap_or_else(|| self.host.clone())
    }

    fn place(&mut self, value: &Value) -> Value {
        let span = self.span(&value.span);
        if let Some(data) = value.address().and_then(|address| self.done.get(&address)) {
            return Value::new(data.clone(), &span);
        }
        let placed = self.place_parts(value, &span);
        if let Some(address) = value.address() {
            self.done.insert(address, placed.data.clone());
        }
        placed
    }

    fn place_parts(&mut self, value: &Value, span: &Span) -> Value {
        let hidden = |known| Value { span: span.clone(), ..self.whole.with_known_part(known) };
        match &value.data {
            Data::List(_) => {
                Value::list(value.items().iter().map(|item| self.place(item)).collect(), span)
            }
            Data::Map(_) if value.fields().any(|(key, _)| key.contains(GAP)) => hidden(None),
            Data::Map(_) => {
                let entries = value.entries().into_iter().flatten();
                let placed = entries.map(|(key, entry)| {
                    (
                        key.clone(),
                        Entry {
                            key_span: self.span(&entry.key_span),
                            value: self.place(&entry.value),
                        },
                    )
                });
                Value::map(placed.collect(), span)
            }
            Data::Text(text) if text.contains(GAP) => hidden(Some(Value::text(text.clone(), span))),
            data => Value::new(data.clone(), span),
        }
    }
}
