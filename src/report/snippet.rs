//! The source line under a finding: only the line at fault, and nothing on it that looks like a
//! secret.

use annotate_snippets::{AnnotationKind, Element, Level, Origin, Snippet};

use super::shown::{output_path, printable};
use crate::base::findings::{Finding, Rule};
use crate::base::source::{self, Span};

pub(super) const WIDEST: usize = 160;
const SECRET_WORDS: [&str; 7] =
    ["secret", "token", "password", "passwd", "credential", "private", "api_key"];

/// What may be shown of the line at a place.
pub(super) struct Quote<'a> {
    pub marked: &'a str,
    /// What stands before and after the marked part, unless it is left out.
    pub around: Option<(&'a str, &'a str)>,
}

impl<'a> Quote<'a> {
    /// Nothing, if the place has no line or may hold a secret.
    pub fn of(span: &'a Span, is_terse: bool) -> Option<Self> {
        let range = span.range()?;
        let (_, start, line) = span.source()?.line_at(range.start);
        let [from, to] = [range.start, range.end].map(|at| (at - start).min(line.len()));
        let marked = &line[from..line.floor_char_boundary(to.min(from + WIDEST))];
        let is_one_word = !marked.contains(['=', ':', ',', '{']);
        if span.is_sensitive() || (mentions_a_secret(marked) && !is_one_word) {
            return None;
        }
        // A long line, as in compact JSON, holds a whole document.
        let is_cut = is_terse || line.len() > WIDEST || mentions_a_secret(line);
        Some(Self { marked, around: (!is_cut).then(|| (&line[..from], &line[to..])) })
    }
}

/// Any key can be repeated, and its value may be a secret whatever its name.
pub(super) fn is_terse(finding: &Finding) -> bool {
    finding.rule == Rule::AmbiguousValue
}

/// `label` marks a related place; without it, the place is the finding's own.
/// With `is_terse`, the rest of the line is left out.
pub(super) fn elements<'a>(
    span: &'a Span,
    label: Option<&'a str>,
    is_terse: bool,
) -> Vec<Element<'a>> {
    let Some(source) = span.source() else { return Vec::new() };
    let origin = || Origin::path(printable(&source.name));
    if let Some(path) = output_path(span) {
        let note = format!(
            "{}at `{path}` in its output",
            label.map(|label| format!("{label}, ")).unwrap_or_default()
        );
        return vec![origin().into(), Level::NOTE.message(printable(&note).into_owned()).into()];
    }
    let Some(range) = span.range().filter(|_| source.origin != source::Origin::Builtin) else {
        let place = span.file().filter(|_| label.is_some()).map(|_| origin().into());
        return place
            .into_iter()
            .chain(label.map(|label| Level::NOTE.message(printable(label)).into()))
            .collect();
    };
    let (number, start, line) = source.line_at(range.start);
    let from = (range.start - start).min(line.len());
    let position = || origin().line(number).char_column(line[..from].chars().count() + 1).into();
    let Some(Quote { marked, around }) = Quote::of(span, is_terse) else {
        return [position()]
            .into_iter()
            .chain(label.map(|label| Level::NOTE.message(printable(label)).into()))
            .collect();
    };
    let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
    let snippet = |before: &str, after: &str| {
        let [before, marked, after] = [before, marked, after].map(visible);
        let annotation =
            kind.span(before.len()..before.len() + marked.len()).label(label.map(printable));
        Snippet::source([before, marked, after].concat()).line_start(number).annotation(annotation)
    };
    match around {
        Some((before, after)) => vec![snippet(before, after).path(printable(&source.name)).into()],
        None => vec![position(), snippet("", "").into()],
    }
}

fn mentions_a_secret(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    SECRET_WORDS.iter().any(|word| text.contains(word))
}

pub(super) fn visible(text: &str) -> String {
    printable(&text.replace('\t', " ")).into_owned()
}
