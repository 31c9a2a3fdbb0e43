//! Text in, values out. Each parser crate is used in one file only.

mod cache;
pub(crate) mod hcl;
mod lines;
mod paste;
mod scalar;
pub(crate) mod yaml;

use std::sync::Arc;

pub(crate) use cache::Files;
pub(crate) use lines::looks_like_taint;

use crate::findings::{Finding, Rule};
use crate::source::limits::{MIB, PARSED_BYTES};
use crate::source::{Source, Span, Value};

/// What one source holds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parsed {
    pub documents: Vec<Value>,
    pub warnings: Vec<Finding>,
}

impl Parsed {
    /// Text that is not empty, and in which no codec will find anything.
    pub fn unrecognized(span: &Span) -> Self {
        Self { documents: vec![Value::text("text", span)], warnings: Vec::new() }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum ReadError {
    /// Text for a template engine, which only its renderer can read.
    Template(Finding),
    Broken(Finding),
}

impl From<ReadError> for Finding {
    fn from(error: ReadError) -> Self {
        let (ReadError::Template(finding) | ReadError::Broken(finding)) = error;
        finding
    }
}

impl From<Finding> for ReadError {
    fn from(finding: Finding) -> Self {
        Self::Broken(finding)
    }
}

/// Reads a source in whichever syntax its content has.
pub(crate) fn parse(source: &Arc<Source>) -> Result<Parsed, ReadError> {
    check_size(source, PARSED_BYTES)?;
    let text = paste::unwrap(&source.text);
    match lines::parse(source, &text) {
        Some(document) => Ok(Parsed { documents: vec![document], warnings: Vec::new() }),
        None => yaml::parse_text(source, &text),
    }
}

pub(crate) fn check_size(source: &Arc<Source>, limit: usize) -> Result<(), Finding> {
    if source.text.len() <= limit {
        return Ok(());
    }
    let message = format!("{} is larger than the limit of {} MiB for this kind of file", source.name, limit / MIB);
    Err(Finding::new(Rule::Limit, &Span::whole(source), message).with_help("split it into several files"))
}

/// The lines of `text` without their line ends, each with its offset.
fn offset_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |offset, line| {
        let start = std::mem::replace(offset, *offset + line.len());
        Some((start, line.trim_end_matches(['\r', '\n'])))
    })
}

/// Whether sops has encrypted the document's values.
pub(crate) fn is_encrypted(document: &Value) -> bool {
    document.get("sops").is_some_and(|sops| sops.has("mac") || sops.has("version"))
}
