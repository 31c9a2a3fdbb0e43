//! YAML and JSON, read as Helm and kubectl read them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use granit_parser::{Event, Parser, ScalarStyle, ScanError, Tag};

use super::{Parsed, ReadError, check_size, paste, scalar};
use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, Rule};
use crate::base::source::limits::{FINDINGS, NESTING, PARSED_BYTES, VALUES};
use crate::base::source::{Data, Entries, Entry, GAP, Source, Span, Value};

pub(super) const RENDER_IT: &str =
    "render it first, and pipe the result in: helm template CHART | taintconv validate -";

pub(crate) fn parse(source: &Arc<Source>) -> Result<Parsed, ReadError> {
    check_size(source, PARSED_BYTES)?;
    parse_text(source, &source.text)
}

/// `text` is the source's text, or a copy with the same offsets.
pub(super) fn parse_text(source: &Arc<Source>, text: &str) -> Result<Parsed, ReadError> {
    build(source, text, false).map_err(|finding| match template(source) {
        Some(template) if finding.rule != Rule::Limit => ReadError::Template(template),
        _ => ReadError::Broken(finding),
    })
}

/// For a template, in which any line may not come out. Every entry of a map is kept, `<<` too, under
/// a key for [`key_as_written`]. An alias has its own place.
pub(super) fn parse_as_written(source: &Arc<Source>) -> Result<Vec<Value>, Finding> {
    build(source, &source.text, true).map(|parsed| parsed.documents)
}

pub(super) fn key_as_written(key: &str) -> &str {
    key.split('\0').next().unwrap_or(key)
}

fn build(source: &Arc<Source>, text: &str, is_as_written: bool) -> Result<Parsed, Finding> {
    let mut builder = Builder {
        source,
        is_as_written,
        open: Vec::new(),
        anchors: HashMap::new(),
        weight: 0,
        parsed: Parsed::default(),
    };
    Parser::new_from_str(text).try_for_each(|next| {
        let (event, span) = next.map_err(|error| syntax_error(source, &error))?;
        builder.take(event, Span::new(source, span.byte_range().unwrap_or_default()))
    })?;
    Ok(builder.parsed)
}

fn syntax_error(source: &Arc<Source>, error: &ScanError) -> Finding {
    let offset = error.marker().byte_offset().unwrap_or_default();
    let span = Span::new(source, offset..offset + 1);
    let info = error.info();
    if info.contains("recursion limit") || info.contains("nesting") {
        return too_deep(&span);
    }
    let line = source.line_at(offset).2;
    let help = if line.trim_start_matches(' ').starts_with('\t') && !source.has_suffix(".json") {
        "indent with spaces: YAML does not allow tabs there"
    } else if source.text.lines().any(|line| line.trim_start().starts_with("//")) {
        "JSON has no `//` comments; remove them"
    } else {
        paste::hint(line)
            .or(paste::hint(&source.text))
            .unwrap_or("check the indentation, quotes and brackets here and on the line above")
    };
    Finding::new(
        Rule::Unreadable,
        &span,
        format!("{} is not valid YAML or JSON: {info}", source.name),
    )
    .with_help(help)
}

fn too_deep(span: &Span) -> Finding {
    Finding::new(
        Rule::Limit,
        span,
        format!("values are nested deeper than the limit of {NESTING} levels"),
    )
}

/// Finds a template action where a key or a value should start. Inside text, as in Python for a
/// hub, it is only text.
fn template(source: &Arc<Source>) -> Option<Finding> {
    let opens_action = |&(at, opener): &(usize, &str)| {
        let before = source.text[..at].trim_end_matches([' ', '\t']);
        let closer = if opener == "{{" { "}}" } else { "%}" };
        (before.is_empty() || before.ends_with(['\n', ':', '-']))
            && source.line_at(at).2.contains(closer)
    };
    let mut openers =
        source.text.match_indices("{{").chain(source.text.match_indices("{%")).take(1000);
    let (at, _) = openers.find(opens_action)?;
    let message = format!("{} is a template, not yet YAML", source.name);
    let finding = Finding::new(Rule::Unreadable, &Span::new(source, at..at + 2), message);
    Some(finding.with_help(RENDER_IT))
}

struct Builder<'a> {
    source: &'a Arc<Source>,
    is_as_written: bool,
    open: Vec<Open>,
    anchors: HashMap<usize, Value>,
    weight: usize,
    parsed: Parsed,
}

/// A collection whose end has not come yet.
struct Open {
    start: Span,
    anchor: usize,
    tag: Option<String>,
    /// Where the last child ends. The parser ends a block at the next token, past any comments.
    end: usize,
    content: Content,
}

enum Content {
    List(Vec<Value>),
    Map { entries: Entries, key: Option<Value>, merged: HashSet<Arc<str>> },
}

impl Builder<'_> {
    fn take(&mut self, event: Event, span: Span) -> Result<(), Finding> {
        let end = span.range().map_or(0, |range| range.end);
        match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let is_key = matches!(
                    self.open.last(),
                    Some(Open { content: Content::Map { key: None, .. }, .. })
                );
                let is_text = tag
                    .as_ref()
                    .is_some_and(|tag| tag.is_custom() || tag.is_yaml_core_schema_tag("str"));
                if matches!(style, ScalarStyle::Plain { .. }) {
                    self.parsed.warnings.extend(glued(&value, &span));
                }
                let data = match style {
                    ScalarStyle::Plain { .. } if !is_key && !is_text => scalar::resolve(&value),
                    _ => Data::Text(value.as_ref().into()),
                };
                let value = Value { data, span };
                self.count(value.weight(), &value.span)?;
                self.add(tagged(value, local_tag(tag.as_deref())), anchor_id, end)
            }
            Event::Alias { anchor_id, .. } => {
                let inside = || {
                    Finding::new(
                        Rule::Unreadable,
                        &span,
                        "an alias refers to the value that it is part of",
                    )
                };
                let value = self.anchors.get(&anchor_id).ok_or_else(inside)?.clone();
                self.count(value.weight(), &span)?;
                if value.depth() + self.open.len() > NESTING {
                    return Err(too_deep(&span));
                }
                let value = match value.data {
                    _ if !self.is_as_written => value,
                    // An expression on the next line may give the anchor its value.
                    Data::Null(_) => Value::text(GAP.to_string(), &span),
                    data => Value { data, span },
                };
                self.add(value, 0, end)
            }
            Event::SequenceStart { anchor_id, tag, .. } => {
                self.start(Content::List(Vec::new()), span, anchor_id, tag.as_deref())
            }
            Event::MappingStart { anchor_id, tag, .. } => {
                let content =
                    Content::Map { entries: Entries::default(), key: None, merged: HashSet::new() };
                self.start(content, span, anchor_id, tag.as_deref())
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => self.finish(&span),
            _ => Ok(()),
        }
    }

    fn count(&mut self, weight: usize, span: &Span) -> Result<(), Finding> {
        self.weight += weight;
        if self.parsed.warnings.len() > FINDINGS {
            let message =
                format!("{} has more than the limit of {FINDINGS} faults", self.source.name);
            let example =
                self.parsed.warnings.last().map(|last| format!("the last is: {}", last.message));
            return Err(
                Finding::new(Rule::Limit, span, message).with_help(example.unwrap_or_default())
            );
        }
        if self.weight <= VALUES {
            return Ok(());
        }
        let message = format!(
            "{} holds more than the limit of {VALUES} values, aliases expanded",
            self.source.name
        );
        Err(Finding::new(Rule::Limit, span, message)
            .with_help("split it; a list of Nodes may be far longer as JSON"))
    }

    fn start(
        &mut self,
        content: Content,
        start: Span,
        anchor: usize,
        tag: Option<&Tag>,
    ) -> Result<(), Finding> {
        if self.open.len() == NESTING {
            return Err(too_deep(&start));
        }
        self.count(1, &start)?;
        let end = start.range().map_or(0, |range| range.end);
        self.open.push(Open { start, anchor, tag: local_tag(tag), end, content });
        Ok(())
    }

    fn finish(&mut self, closer: &Span) -> Result<(), Finding> {
        let Some(open) = self.open.pop() else { return Ok(()) };
        let bracket = closer.range().filter(|_| matches!(closer.text(), Some("]" | "}")));
        let end = bracket.map_or(open.end, |bracket| bracket.end);
        let span = Span::new(self.source, open.start.range().map_or(0, |range| range.start)..end);
        let value = match open.content {
            Content::List(items) => Value::list(items, &span),
            Content::Map { mut entries, .. } => {
                // Most maps have fewer entries than the least that is allocated.
                entries.shrink_to_fit();
                Value::map(entries, &span)
            }
        };
        self.add(tagged(value, open.tag), open.anchor, end)
    }

    fn add(&mut self, value: Value, anchor: usize, end: usize) -> Result<(), Finding> {
        if anchor != 0 {
            self.anchors.insert(anchor, value.clone());
        }
        let Some(parent) = self.open.last_mut() else {
            self.parsed.documents.extend((!value.is_null()).then_some(value));
            return Ok(());
        };
        if value.span.text() != Some("") {
            parent.end = parent.end.max(end);
        }
        match &mut parent.content {
            Content::List(items) => items.push(value),
            Content::Map { entries, key, merged } => match key.take() {
                None => *key = Some(value),
                Some(Value { data: Data::Text(name), span }) if self.is_as_written => {
                    let is_absent = value.span.text() == Some("");
                    let value =
                        if is_absent { Value { span: span.clone(), ..value } } else { value };
                    let numbered = format!("{name}\0{}", entries.len());
                    entries.insert(numbered.into(), Entry { key_span: span, value });
                }
                Some(key) => self.parsed.warnings.extend(insert(entries, merged, key, value)?),
            },
        }
        Ok(())
    }
}

/// Gives a warning for a repeated key. As in Helm, the last one wins, and `<<` overrides the keys
/// above it.
fn insert(
    entries: &mut Entries,
    merged: &mut HashSet<Arc<str>>,
    key: Value,
    mut value: Value,
) -> Result<Option<Finding>, Finding> {
    let Data::Text(name) = key.data else {
        return Err(Finding::new(
            Rule::Unreadable,
            &key.span,
            "a key must be text, not a list or a map",
        ));
    };
    if key.span.text() == Some("<<") {
        let maps = if value.is_list() { value.items() } else { std::slice::from_ref(&value) };
        for map in maps.iter().rev() {
            let not_a_map =
                || Finding::new(Rule::Unreadable, &key.span, "`<<` takes a map or a list of maps");
            let inherited = map.entries().ok_or_else(not_a_map)?;
            merged.extend(inherited.keys().cloned());
            entries.extend(inherited.clone());
        }
        return Ok(None);
    }
    if value.span.text() == Some("") {
        value.span = key.span.clone();
    }
    let earlier = entries.insert(name.clone(), Entry { key_span: key.span.clone(), value });
    let lost = earlier.filter(|_| !merged.remove(&name));
    Ok(lost.map(|earlier| repeated(&name, &key.span, &earlier.key_span)))
}

pub(super) fn repeated(key: &str, place: &Span, earlier: &Span) -> Finding {
    let message = format!("the key {} is repeated; the last one is used", quote(key));
    Finding::new(Rule::AmbiguousValue, place, message)
        .with_related(earlier, "this one is lost")
        .with_help("merge the two: some tools refuse the file, and the others drop the first")
}

/// To YAML a non-breaking space is a letter, so `key: value` or `- item` with one in it is still
/// valid, as mere text.
fn glued(plain: &str, span: &Span) -> Option<Finding> {
    (plain.contains(":\u{a0}") || plain.starts_with("-\u{a0}")).then(|| {
        Finding::new(
            Rule::AmbiguousValue,
            span,
            "a non-breaking space makes this one piece of text",
        )
        .with_help("replace it with a plain space, or put the text in quotes")
    })
}

fn local_tag(tag: Option<&Tag>) -> Option<String> {
    tag.filter(|tag| tag.handle() == "!" && !tag.suffix().is_empty())
        .map(|tag| format!("!{}", tag.suffix()))
}

/// `!Ref x` becomes `{"!Ref": x}`, so that it is not mistaken for the text `x`.
fn tagged(value: Value, tag: Option<String>) -> Value {
    let Some(tag) = tag else { return value };
    let span = value.span.clone();
    Value::object([(tag, value)], &span)
}
