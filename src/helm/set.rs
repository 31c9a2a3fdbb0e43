//! The syntax of Helm's `--set`: `a.b=1,c[0].d=x,e={p,q}`, with `\` before a literal `.` or `,`.

use std::str::Chars;

use super::spec::Typing;
use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, Rule};
use crate::base::source::limits::NESTING;
use crate::base::source::{Data, Origin, Source, Span, Step, Value, ValuePath};

/// Helm's own bound on a list index.
const LARGEST_INDEX: usize = 65_536;

pub(super) fn parse(text: &str, typing: Typing) -> Result<Vec<(ValuePath, Value)>, Finding> {
    let mut input = text.chars();
    let mut assignments = Vec::new();
    while !input.as_str().is_empty() {
        let start = input.as_str();
        let path = path(&mut input).ok_or_else(|| {
            let message = format!(
                "cannot read assignment {} of --set {}",
                assignments.len() + 1,
                quote(text.split('=').next().unwrap_or(text))
            );
            Finding::new(Rule::Unreadable, &Span::default(), message)
                .with_help("write PATH=VALUE, as for Helm")
        })?;
        let target = &start[..start.len() - input.as_str().len()];
        // Each value has a source of its own, so that a finding shows no other, which may be a secret.
        let scalar = |text: String| {
            let source = Source::new("--set", Origin::Argument, [target, &text].concat());
            let span = Span::new(&source, target.len()..source.text.len());
            Value::new(
                if typing == Typing::Guessed { resolve(&text) } else { Data::Text(text.into()) },
                &span,
            )
        };
        let value = if skip(&mut input, '{') {
            let mut items = Vec::new();
            loop {
                let (item, end) = until(&mut input, &[',', '}']);
                items.push(scalar(item));
                if end != Some(',') {
                    break;
                }
            }
            skip(&mut input, ',');
            Value::list(items, &scalar(String::new()).span)
        } else {
            scalar(until(&mut input, &[',']).0)
        };
        assignments.push((path, value));
    }
    Ok(assignments)
}

fn path(input: &mut Chars) -> Option<ValuePath> {
    let mut steps = Vec::new();
    while steps.len() < NESTING {
        let (key, mut end) = until(input, &['.', '[', '=', ',']);
        steps.push(Step::Key(Some(key).filter(|key| !key.is_empty())?));
        while end == Some('[') && steps.len() < NESTING {
            steps.push(Step::Index(
                until(input, &[']']).0.parse().ok().filter(|&index| index <= LARGEST_INDEX)?,
            ));
            end = input.next();
        }
        match end? {
            '=' => return Some(ValuePath(steps)),
            '.' => {}
            _ => return None,
        }
    }
    None
}

fn skip(input: &mut Chars, wanted: char) -> bool {
    input.as_str().starts_with(wanted) && input.next().is_some()
}

fn until(input: &mut Chars, ends: &[char]) -> (String, Option<char>) {
    let mut text = String::new();
    while let Some(character) = input.next() {
        match character {
            '\\' => text.extend(input.next()),
            end if ends.contains(&end) => return (text, Some(end)),
            other => text.push(other),
        }
    }
    (text, None)
}

fn resolve(text: &str) -> Data {
    match (text.to_ascii_lowercase().as_str(), text.parse::<i64>()) {
        ("true", _) => Data::Bool(true),
        ("false", _) => Data::Bool(false),
        ("null", _) => Data::Null(None),
        (_, Ok(number)) if text == "0" || !text.starts_with('0') => Data::Number(number as f64),
        _ => Data::Text(text.into()),
    }
}
