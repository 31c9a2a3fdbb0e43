//! Markdown, fence by fence. A fence holds commands, a pasted document, or prose.

use std::ops::Range;
use std::sync::Arc;

use super::{Parsed, check_size, is_structured, offset_lines, parse_data, paste, shell};
use crate::base::findings::{Finding, Rule};
use crate::base::source::limits::{CODE_BYTES, PARSED_BYTES};
use crate::base::source::{Budget, Document, Origin, Source, Span};

pub(crate) fn is_markdown(source: &Source) -> bool {
    source.has_suffix(".md")
}

/// Nothing, if the text has no fence.
pub(super) fn parse(
    source: &Arc<Source>,
    budget: &Budget,
) -> Result<Option<Parsed<Document>>, Finding> {
    check_size(source, CODE_BYTES)?;
    let text = &source.text;
    let fences = fences(text);
    if fences.is_empty() {
        return Ok(None);
    }
    let mut parsed = Parsed::default();
    let mut commands = blank(text);
    let mut work = 0;
    for fence in fences {
        let prompts = offset_lines(&text[fence.clone()]).find(|(_, line)| !paste::is_prompt(line));
        let output = fence.start + prompts.map_or(fence.len(), |(start, _)| start)..fence.end;
        let mut code = fence;
        if is_a_document(&text[output.clone()]) {
            // The parser takes its offsets from the text, so all that comes before is read again,
            // as blanks.
            work += output.end;
            if work > PARSED_BYTES {
                let message = format!(
                    "{} has more fenced documents than the limit for its size",
                    source.name
                );
                return Err(Finding::new(Rule::Limit, &Span::whole(source), message)
                    .with_help("split it into several files"));
            }
            let document =
                parse_data(source, &(blank(&text[..output.start]) + &text[output.clone()]))?;
            parsed.documents.extend(document.documents);
            parsed.warnings.extend(document.warnings);
            code.end = output.start;
        }
        // An apostrophe in prose is no fault. An open quote in a command that we read is one.
        if shell::is_well_formed(&text[code.clone()]) || shell::names_a_tool(&text[code.clone()]) {
            commands.replace_range(code.clone(), &text[code]);
        }
    }
    let commands = shell::parse_code(source, &commands, budget)?;
    parsed.documents.extend(commands.documents);
    parsed.warnings.extend(commands.warnings);
    Ok(Some(parsed))
}

/// What stands inside each fence. One that is never closed runs to the end.
fn fences(text: &str) -> Vec<Range<usize>> {
    let (mut fences, mut open) = (Vec::new(), None);
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        if line.trim_start().starts_with("```") || line.trim_start().starts_with("~~~") {
            match open.take() {
                Some(inside) => fences.push(inside..start),
                None => open = Some(start + line.len()),
            }
        }
        start += line.len();
    }
    fences.extend(open.map(|inside| inside..text.len()));
    fences
}

fn is_a_document(text: &str) -> bool {
    let parsed = parse_data(&Source::new("fence", Origin::Stream, text), text);
    let is_more_than_words =
        |document: &Document| is_structured(document) && !matches!(document, Document::Typed(_));
    !shell::names_a_tool(text)
        && parsed.is_ok_and(|parsed| parsed.documents.iter().any(is_more_than_words))
}

fn blank(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}
