//! The source line under a finding: only the line at fault, and nothing on it that looks like a
//! secret.

use annotate_snippets::{AnnotationKind, Element, Level, Origin, Snippet};

use super::shown::{output_path, printable};
use crate::base::source::{self, Span};

pub(super) const WIDEST: usize = 160;
const SECRET_WORDS: [&str; 7] =
    ["secret", "token", "password", "passwd", "credential", "private", "api_key"];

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
    let (from, to) = ((range.start - start).min(line.len()), (range.end - start).min(line.len()));
    let position = || origin().line(number).char_column(line[..from].chars().count() + 1).into();
    let marked = &line[from..line.floor_char_boundary(to.min(from + WIDEST))];
    let is_one_word = !marked.contains(['=', ':', ',', '{']);
    if span.is_sensitive() || (mentions_a_secret(marked) && !is_one_word) {
        return [position()]
            .into_iter()
            .chain(label.map(|label| Level::NOTE.message(printable(label)).into()))
            .collect();
    }
    let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
    let snippet = |before: &str, after: &str| {
        let [before, marked, after] = [before, marked, after].map(visible);
        let annotation =
            kind.span(before.len()..before.len() + marked.len()).label(label.map(printable));
        Snippet::source([before, marked, after].concat()).line_start(number).annotation(annotation)
    };
    let (before, after) = (&line[..from], &line[to..]);
    // A long line, as in compact JSON, holds a whole document.
    if is_terse || line.len() > WIDEST || mentions_a_secret(line) {
        return vec![position(), snippet("", "").into()];
    }
    vec![snippet(before, after).path(printable(&source.name)).into()]
}

fn mentions_a_secret(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    SECRET_WORDS.iter().any(|word| text.contains(word))
}

fn visible(text: &str) -> String {
    printable(&text.replace('\t', " ")).into_owned()
}
