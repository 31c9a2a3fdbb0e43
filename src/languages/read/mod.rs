//! Text in, values out. Each parser crate is used in one file only.

mod describe;
mod evaluate;
pub(crate) mod events;
mod files;
pub(crate) mod hcl;
#[cfg(feature = "jsonnet")]
mod jsonnet;
mod lines;
mod markdown;
pub(crate) mod nested;
pub(crate) mod node_list;
mod paste;
pub(crate) mod scalar;
mod shell;
pub(crate) mod sops;
pub(crate) mod template;
pub(crate) mod yaml;

use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use files::{Files, Look};
#[cfg(feature = "jsonnet")]
pub(crate) use jsonnet::worker as jsonnet_worker;
pub(crate) use lines::looks_like_taint;
pub(crate) use markdown::is_markdown;
pub(crate) use paste::hint as paste_hint;
pub(crate) use shell::{is_script, names_a_tool};

use crate::base::findings::{Finding, Rule};
use crate::base::source::limits::{MIB, PARSED_BYTES};
use crate::base::source::{Budget, Document, Gap, Source, Span, Value};

/// What one source holds: [`Document`]s, or plain values where only data can stand.
#[derive(Clone, Debug)]
pub(crate) struct Parsed<D = Value> {
    pub documents: Vec<D>,
    pub warnings: Vec<Finding>,
}

impl<D> Parsed<D> {
    pub fn of(documents: Vec<D>) -> Self {
        Self { documents, warnings: Vec::new() }
    }
}

impl<D> Default for Parsed<D> {
    fn default() -> Self {
        Self::of(Vec::new())
    }
}

impl From<Parsed> for Parsed<Document> {
    fn from(parsed: Parsed) -> Self {
        Self {
            documents: parsed.documents.into_iter().map(Document::Data).collect(),
            warnings: parsed.warnings,
        }
    }
}

impl Parsed<Document> {
    /// Any document that is not data counts as mere text.
    pub fn into_data(self) -> Parsed {
        let data = |document| match document {
            Document::Data(value) => value,
            other => Value::text("text", other.span()),
        };
        Parsed {
            documents: self.documents.into_iter().map(data).collect(),
            warnings: self.warnings,
        }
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

impl From<Gap> for ReadError {
    fn from(refusal: Gap) -> Self {
        Self::Broken(Finding::from(&*refusal))
    }
}

/// What Jsonnet files are evaluated with.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[cfg_attr(not(feature = "jsonnet"), allow(dead_code))]
pub(crate) struct JsonnetOptions {
    /// For `std.extVar`. Of two with one name, the later wins.
    pub variables: Vec<(String, String)>,
    pub search_path: Vec<PathBuf>,
    /// The file is a chart's values.jsonnet, so what needs a variable that is not given is unknown, and
    /// no error.
    pub is_a_charts_own: bool,
}

#[cfg(not(feature = "jsonnet"))]
mod jsonnet {
    use super::*;

    pub(super) fn evaluate(
        source: &Arc<Source>,
        _: &JsonnetOptions,
        _: &Files,
    ) -> Result<Parsed, ReadError> {
        let finding = Finding::new(
            Rule::Unreadable,
            &Span::whole(source),
            "this taintconv was built without the `jsonnet` feature",
        );
        Err(finding.with_help("pipe in the output of `jsonnet`").into())
    }
}

/// Reads a source in whichever syntax its content has.
fn parse(source: &Arc<Source>, budget: &Budget) -> Result<Parsed<Document>, ReadError> {
    check_size(source, PARSED_BYTES)?;
    if is_markdown(source)
        && let Some(parsed) = markdown::parse(source, budget)?
    {
        return Ok(parsed);
    }
    if shell::is_script(source) {
        return Ok(shell::parse(source, budget)?);
    }
    if template::is_named_as_one(&source.name) {
        return template::parse(source).map(Parsed::from);
    }
    let parsed = parse_data(source, &paste::unwrap(&source.text));
    // A command is YAML only by accident, and then it is a string.
    let is_structured =
        parsed.as_ref().is_ok_and(|parsed| parsed.documents.iter().any(is_structured));

    let is_user_data =
        source.text.starts_with("MIME-Version") || source.text.starts_with("Content-Type");
    if (!is_structured || is_user_data)
        && !is_named_as_data(source)
        && shell::names_a_tool(&source.text)
    {
        return Ok(shell::parse(source, budget)?);
    }
    parsed.or_else(|fault| as_a_template(source, fault))
}

/// For text that is no YAML as it stands, because of `fault`.
fn as_a_template(source: &Arc<Source>, fault: ReadError) -> Result<Parsed<Document>, ReadError> {
    if !template::has_marks(source) {
        return Err(fault);
    }
    let has_a_shape = |document: &Value| document.if_present().depth() > 0;
    match template::parse(source) {
        Ok(parsed) if parsed.documents.iter().any(has_a_shape) => Ok(parsed.into()),
        // This one has the place that is in the way.
        Err(of_template) if matches!(fault, ReadError::Template(_)) => Err(of_template),
        _ => Err(fault),
    }
}

/// Anything but commands. `text` is the source's text, or a copy with the same offsets.
fn parse_data(source: &Arc<Source>, text: &str) -> Result<Parsed<Document>, ReadError> {
    if let Some(typed) = lines::parse(source, text) {
        return Ok(Parsed::of(vec![Document::Typed(typed)]));
    }
    if let Some(objects) = describe::parse(source, text)? {
        return Ok(Parsed::of(objects.into_iter().map(Document::Described).collect()));
    }
    let parsed = yaml::parse_text(source, text);
    let documents = parsed.as_ref().ok().map(|parsed| parsed.documents.as_slice());
    let events = events::pasted(source, text, documents)?;
    if events.is_empty() {
        return parsed.map(Parsed::from);
    }
    Ok(Parsed::of(events.into_iter().map(Document::Described).collect()))
}

fn is_named_as_data(source: &Source) -> bool {
    [".yaml", ".yml", ".json"].iter().any(|suffix| source.has_suffix(suffix))
}

fn is_structured(document: &Document) -> bool {
    document.as_data().is_none_or(|value| value.depth() > 0)
}

pub(crate) fn check_size(source: &Arc<Source>, limit: usize) -> Result<(), Finding> {
    if source.text.len() <= limit {
        return Ok(());
    }
    let message = format!(
        "{} is larger than the limit of {} MiB for this kind of file",
        source.name,
        limit / MIB
    );
    Err(Finding::new(Rule::Limit, &Span::whole(source), message)
        .with_help("split it into several files"))
}

/// The lines of `text` without their line ends, each with its offset.
fn offset_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |offset, line| {
        let start = std::mem::replace(offset, *offset + line.len());
        Some((start, line.trim_end_matches(['\r', '\n'])))
    })
}
