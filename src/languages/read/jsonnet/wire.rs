//! What passes between a job and a worker process: one line of JSON for each message.

use std::io::{self, BufRead, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::message::Named;
use crate::base::findings::{Finding, Rule};
use crate::base::source::limits::FILE_BYTES;
use crate::base::source::{Source, Span};
use crate::base::system::Memory;
use crate::languages::read::JsonnetOptions;

#[derive(Serialize, Deserialize)]
pub(super) enum Order {
    Evaluate { file: File, options: JsonnetOptions, stack: usize },
    Imported(Option<File>),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    Import(PathBuf),
    Done(Result<String, Fault>),
    Crashed,
}

#[derive(Serialize, Deserialize)]
pub(super) struct File {
    path: PathBuf,
    /// Its bytes, since `importbin` sees its encoding.
    base64: String,
    this_file: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Fault {
    rule: String,
    file: String,
    range: Option<Range<usize>>,
    message: String,
    help: Box<[String]>,
}

pub(super) fn send(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    output.write_all(&line)?;
    output.flush()
}

/// Nothing, once the other side has gone.
pub(super) fn receive<T: DeserializeOwned>(input: &mut impl BufRead) -> Option<T> {
    let mut line = String::new();
    input.read_line(&mut line).ok()?;
    serde_json::from_str(&line).ok()
}

impl File {
    pub fn of(Named { source, this_file }: &Named) -> Self {
        Self {
            path: source.path().unwrap_or(Path::new(&source.name)).to_owned(),
            base64: BASE64_STANDARD.encode(source.encode(&source.text)),
            this_file: this_file.clone(),
        }
    }

    pub fn open(self) -> Option<Named> {
        let memory = Memory::new();
        memory.insert(&self.path, BASE64_STANDARD.decode(self.base64).ok()?);
        let source = Source::open(&memory, &self.path, FILE_BYTES).ok()?;
        Some(Named { source, this_file: self.this_file })
    }
}

impl Fault {
    pub fn of(finding: Finding) -> Self {
        Self {
            rule: finding.rule.name().to_owned(),
            file: finding.span.sort_key().0.to_owned(),
            range: finding.span.range(),
            message: finding.message,
            help: finding.help,
        }
    }

    /// `sources` are those that the worker was sent.
    pub fn into_finding(self, sources: &[Arc<Source>]) -> Finding {
        let span = match (sources.iter().find(|source| source.name == self.file), self.range) {
            (Some(source), Some(range)) => Span::new(source, range),
            (Some(source), None) => Span::whole(source),
            (None, _) => Span::default(),
        };
        let rule = Rule::named(&self.rule).unwrap_or(Rule::Evaluation);
        Finding { help: self.help, ..Finding::new(rule, &span, self.message) }
    }
}
