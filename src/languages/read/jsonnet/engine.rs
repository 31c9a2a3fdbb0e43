//! Drives the Jsonnet engine: its imports, and its errors as findings.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use rsjsonnet_lang::arena::Arena;
use rsjsonnet_lang::interner::InternedStr;
use rsjsonnet_lang::program::{
    AnalyzeError, Callbacks, EvalError, EvalErrorKind, EvalStackTraceItem, ImportError, LoadError,
    NativeError, Program, Thunk, Value,
};
use rsjsonnet_lang::span::{SpanContextId, SpanId};

use super::message::{Message, Named, Task};
use super::partial;
use super::usage::Usage;
use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, Rule};
use crate::base::source::limits::{JSONNET_BYTES, VALUES};
use crate::base::source::{Source, Span};
use crate::base::system::tidy;
use crate::languages::read::{JsonnetOptions, check_size, paste};

const DEEPEST_BRACKETS: usize = 1000;
const TOO_MANY: &str = "taintconv: too many elements";

/// Stands before each file. These three functions would allocate all at once, before any limit
/// could be noticed.
fn prelude() -> String {
    format!(
        "local __std = std; local std = __std + {{ local small(n) = if n > {VALUES} then error '{TOO_MANY}' else true, \
         range(from, to):: assert small(to - from); __std.range(from, to), \
         makeArray(sz, func):: assert small(sz); __std.makeArray(sz, func), \
         repeat(what, count):: assert small(count * __std.length(what)); __std.repeat(what, count) }}; "
    )
}

pub(super) fn start(task: Task, sender: Sender<Message>) -> io::Result<JoinHandle<()>> {
    // Nobody listens once a limit is passed.
    thread::Builder::new().stack_size(task.stack).spawn(move || {
        let _ = sender.send(Message::Started(Usage::of_this_thread()));
        let _ = sender.send(Message::Done(run(&task.file, &task.options, &sender)));
    })
}

fn run(
    file: &Named,
    options: &JsonnetOptions,
    sender: &Sender<Message>,
) -> Result<String, Finding> {
    let arena = Arena::new();
    let mut program = Program::new(&arena);
    let variables: HashMap<_, _> =
        options.variables.iter().map(|(name, text)| (name, text)).collect();
    for (name, text) in variables {
        let (name, value) =
            (program.intern_str(name), program.value_to_thunk(&Value::string(text)));
        program.add_ext_var(name, &value);
    }
    let mut importer = Importer {
        options,
        sender,
        prelude: prelude(),
        sources: HashMap::new(),
        loaded: HashMap::new(),
        fault: None,
    };
    let root = importer.load(&mut program, file)?;
    let json = program
        .eval_value(&root, &mut importer)
        .and_then(|value| program.manifest_json(&value, false));
    let error = match json {
        Ok(json) => return Ok(json),
        Err(error) => error,
    };
    if let EvalErrorKind::UnknownExtVar { name } = &error.kind
        && options.is_a_charts_own
        && let Some(json) = partial::json(&mut program, &root, &mut importer, name)
    {
        return Ok(json);
    }
    Err(importer.fault.take().unwrap_or_else(|| importer.explain(&program, &error, &file.source)))
}

pub(super) fn how_to_give(variable: &str) -> String {
    format!("give it with --ext-str {variable}=VALUE, or under `extVars` in taintconv.yaml")
}

struct Importer<'a, 'p> {
    options: &'a JsonnetOptions,
    sender: &'a Sender<Message>,
    prelude: String,
    sources: HashMap<SpanContextId, Arc<Source>>,
    loaded: HashMap<String, Thunk<'p>>,
    /// Why an import failed.
    fault: Option<Finding>,
}

impl<'p> Importer<'_, 'p> {
    fn load(
        &mut self,
        program: &mut Program<'p>,
        Named { source, this_file }: &Named,
    ) -> Result<Thunk<'p>, Finding> {
        if let Some(thunk) = self.loaded.get(&source.name) {
            return Ok(thunk.clone());
        }
        check_size(source, JSONNET_BYTES)?;
        let step = |depth: &mut usize, byte: u8| {
            *depth = (*depth + usize::from(b"{[(".contains(&byte)))
                .saturating_sub(usize::from(b"}])".contains(&byte)));
            Some(*depth)
        };
        if source.text.bytes().scan(0, step).any(|depth| depth > DEEPEST_BRACKETS) {
            let message = format!(
                "{} is nested deeper than the limit of {DEEPEST_BRACKETS} levels",
                source.name
            );
            return Err(Finding::new(Rule::Limit, &Span::whole(source), message));
        }
        let text = [self.prelude.as_str(), &paste::unwrap(&source.text)].concat();
        let (context, _) = program.span_manager_mut().insert_source_context(text.len());
        self.sources.insert(context, source.clone());
        let thunk =
            program.load_source(context, text.as_bytes(), true, this_file).map_err(|error| {
                let (place, what) = match &error {
                    LoadError::Parse(rsjsonnet_lang::parser::ParseError::Expected {
                        span, ..
                    }) => (Some(*span), "this is not expected here".to_owned()),
                    LoadError::Analyze(AnalyzeError::UnknownVariable { span, name }) => {
                        (Some(*span), format!("{} is not defined", quote(name)))
                    }
                    LoadError::Lex(rsjsonnet_lang::lexer::LexError::InvalidChar { span, chr }) => {
                        (Some(*span), format!("{} is not allowed here", quote(chr)))
                    }
                    LoadError::Lex(error) => (None, in_words(error)),
                    LoadError::Analyze(error) => (None, in_words(error)),
                };
                let span = place
                    .and_then(|place| self.span(program, place))
                    .unwrap_or_else(|| Span::whole(source));
                Finding::new(
                    Rule::Unreadable,
                    &span,
                    format!("{} is not valid Jsonnet: {what}", source.name),
                )
            })?;
        self.loaded.insert(source.name.clone(), thunk.clone());
        Ok(thunk)
    }

    fn span(&self, program: &Program<'p>, id: SpanId) -> Option<Span> {
        let (context, start, end) = program.span_manager().get_span(id);
        Some(Span::new(
            self.sources.get(&context)?,
            start.checked_sub(self.prelude.len())?..end - self.prelude.len(),
        ))
    }

    /// Beside the importing file first, then along the search path.
    fn find(
        &mut self,
        program: &Program<'p>,
        from: SpanId,
        path: &str,
    ) -> Result<Named, ImportError> {
        let place = self.span(program, from).unwrap_or_default();
        let beside =
            place.source().and_then(|source| source.path()?.parent()).unwrap_or(Path::new(""));
        let request = |folder: &Path| {
            let (reply, answer) = mpsc::channel();
            self.sender.send(Message::Import(tidy(&folder.join(path)), reply)).ok()?;
            answer.recv().ok()?
        };
        let found = [beside]
            .into_iter()
            .chain(self.options.search_path.iter().rev().map(PathBuf::as_path))
            .find_map(request);
        found.ok_or_else(|| {
            let finding = Finding::new(
                Rule::Unreadable,
                &place,
                format!("cannot read the import {}", quote(path)),
            );
            self.fault =
                Some(finding.with_help("check the path, or name a library folder with --jpath"));
            ImportError
        })
    }

    fn explain(&self, program: &Program<'p>, error: &EvalError, root: &Arc<Source>) -> Finding {
        let traced = error.stack_trace.iter().rev().filter_map(|item| match item {
            EvalStackTraceItem::Expr { span } | EvalStackTraceItem::Variable { span, .. } => {
                Some(*span)
            }
            EvalStackTraceItem::Call { span, .. }
            | EvalStackTraceItem::ObjectField { span, .. } => *span,
            _ => None,
        });
        let (rule, own, message, help) = match &error.kind {
            EvalErrorKind::ExplicitError { message, .. } if message == TOO_MANY => (
                Rule::Limit,
                None,
                format!("this passes the limit of {VALUES} elements"),
                String::new(),
            ),
            EvalErrorKind::StackOverflow => (
                Rule::Limit,
                None,
                "this recurses past the limit of 500 frames".to_owned(),
                String::new(),
            ),
            EvalErrorKind::UnknownExtVar { name } => (
                Rule::Evaluation,
                None,
                format!("the external variable {} has no value", quote(name)),
                how_to_give(name),
            ),
            EvalErrorKind::ExplicitError { span, message }
            | EvalErrorKind::AssertFailed { span, message: Some(message) } => (
                Rule::Evaluation,
                Some(*span),
                format!("the Jsonnet fails: {message}"),
                String::new(),
            ),
            EvalErrorKind::UnknownObjectField { span, field_name } => (
                Rule::Evaluation,
                Some(*span),
                format!("there is no field {}", quote(field_name)),
                String::new(),
            ),
            other => (
                Rule::Evaluation,
                None,
                format!("the Jsonnet fails: {}", in_words(other)),
                String::new(),
            ),
        };
        let span = own
            .into_iter()
            .chain(traced)
            .find_map(|id| self.span(program, id))
            .unwrap_or_else(|| Span::whole(root));
        Finding::new(rule, &span, message).with_help(help)
    }
}

/// The engine's errors have no text. The name of the variant, `UnfinishedString`, gives "unfinished
/// string".
fn in_words(error: &impl std::fmt::Debug) -> String {
    let name = format!("{error:?}");
    let letters = name.chars().take_while(char::is_ascii_alphanumeric);
    letters
        .map(|c| {
            if c.is_ascii_uppercase() {
                format!(" {}", c.to_ascii_lowercase())
            } else {
                c.to_string()
            }
        })
        .collect::<String>()
        .trim()
        .to_owned()
}

impl<'p> Callbacks<'p> for Importer<'_, 'p> {
    fn import(
        &mut self,
        program: &mut Program<'p>,
        from: SpanId,
        path: &str,
    ) -> Result<Thunk<'p>, ImportError> {
        let file = self.find(program, from, path)?;
        self.load(program, &file).map_err(|fault| {
            self.fault = Some(fault);
            ImportError
        })
    }

    fn import_str(
        &mut self,
        program: &mut Program<'p>,
        from: SpanId,
        path: &str,
    ) -> Result<String, ImportError> {
        self.find(program, from, path).map(|file| file.source.text.clone())
    }

    fn import_bin(
        &mut self,
        program: &mut Program<'p>,
        from: SpanId,
        path: &str,
    ) -> Result<Vec<u8>, ImportError> {
        self.find(program, from, path).map(|file| file.source.encode(&file.source.text))
    }

    fn trace(&mut self, _: &mut Program<'p>, _: &str, _: &[EvalStackTraceItem]) {}

    fn native_call(
        &mut self,
        _: &mut Program<'p>,
        _: InternedStr<'p>,
        _: &[Value<'p>],
    ) -> Result<Value<'p>, NativeError> {
        Err(NativeError)
    }
}
