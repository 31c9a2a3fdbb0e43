//! Go templates whose data is at hand, as a helmfile's and an ApplicationSet's are. What can be worked
//! out is, and the rest stays a mark, so that it is unknown or in doubt as in any template.

mod expression;
mod functions;
mod nodes;
mod run;

use std::ops::Range;
use std::sync::Arc;

use super::skeleton::{Skeleton, Step};
use super::{ReadError, unreadable};
use crate::base::findings::wording::quote;
use crate::base::source::{Budget, GAP, Source, Span, Value};
use nodes::Trimming;
use run::Run;

/// What a template is run with.
pub(crate) struct Renderer<'a> {
    /// Its `.` and `$`.
    pub data: Value,
    /// Whether a key that a map lacks is null. Otherwise the real program fails, so it is unknown.
    pub is_lenient: bool,
    pub budget: &'a Budget,
}

pub(crate) struct Rendered {
    /// As [`super::parse`] gives them.
    pub documents: Vec<Value>,
    pub has_missed_a_key: bool,
}

impl Renderer<'_> {
    /// Of the part of a file that `range` covers.
    pub fn documents(
        &self,
        source: &Arc<Source>,
        range: Range<usize>,
    ) -> Result<Rendered, ReadError> {
        let length = range.len();
        let nodes = nodes::parse(&source.text, range, Trimming::WithinLines)
            .map_err(|offset| unreadable(&Span::new(source, offset..offset + 2)))?;
        let whole = Span::whole(source);
        let run = Run::of(&nodes, &source.text, self, &whole)?;
        let skeleton =
            Skeleton::of_steps(source, run.steps, &|_| None).map_err(|place| unreadable(&place))?;
        let documents = super::read(source, &skeleton, true)?.documents;
        self.budget.expand(length, documents.iter().map(Value::weight).sum(), &whole)?;
        Ok(Rendered { documents, has_missed_a_key: run.has_missed_a_key })
    }

    /// A text that is a template itself. Any other value stays as it is.
    pub fn text(&self, value: &Value) -> Value {
        let Some(written) = value.as_str().filter(|text| text.contains("{{")) else {
            return value.clone();
        };
        let unknown = || {
            let shown = written.lines().find(|line| line.contains("{{")).unwrap_or(written).trim();
            let message = format!("{} is filled in later", quote(shown));
            Value::unresolved(message, "check the rendered file", &value.span)
        };
        let nodes = nodes::parse(written, 0..written.len(), Trimming::Exact).ok();
        let Some(run) = nodes.and_then(|nodes| Run::of(&nodes, written, self, &value.span).ok())
        else {
            return unknown();
        };
        let mut text = String::new();
        for step in run.steps {
            match step {
                Step::Text(range) => text.push_str(&written[range]),
                // JSON is YAML too, and needs no indentation.
                Step::Mark(_, Some(printed)) if !printed.has_a_gap() => {
                    text +=
                        &printed.scalar_text().unwrap_or_else(|| format!(" {}", printed.to_json()));
                }
                Step::Mark(mark, _) if mark.role == super::marks::Role::Prints => text.push(GAP),
                Step::Mark(..) => return unknown(),
            }
        }
        let known = Value::text(&*text, &value.span);
        if text.contains(GAP) { unknown().with_known_part(Some(known)) } else { known }
    }
}
