//! Jsonnet. The engine cannot be interrupted, so it runs on a thread of its own, which is left
//! behind at a limit. A program that goes on after that has it run in a [`worker`] process instead.

mod engine;
mod message;
mod partial;
mod this_file;
mod usage;
mod wire;
pub(crate) mod worker;

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use message::{Message, Named, Task};
use this_file::Spelling;
use usage::Usage;

use super::{Files, JsonnetOptions, Parsed, ReadError, yaml};
use crate::base::findings::{Finding, Rule};
use crate::base::source::limits::{JOB_STEPS, JSONNET_BYTES, JSONNET_MEMORY, JSONNET_TIME, MIB};
use crate::base::source::{Allowance, GAP, Origin, Source, Span, Value};
use crate::base::system::folder_of;

/// The engine recurses once for each operator of a chain, so its stack must suit the largest file.
const STACK_FOR_EACH_BYTE: usize = 1024;
/// Of a result, which is parsed and then decoded.
const BYTES_PER_STEP: usize = 4;
const USUAL_FILE_BYTES: usize = 64 * 1024;
/// Hundreds of releases may evaluate the same file, so a large job too ends after a few runaways.
const MOST_RUNAWAYS: usize = 4;

/// One that is dropped before it has finished is left behind if it is a thread, and killed if it is a
/// process.
enum Engine {
    Thread(JoinHandle<()>),
    Process(worker::Busy),
}

impl Engine {
    fn start(task: Task, sender: Sender<Message>) -> io::Result<Self> {
        match worker::Pool::in_use() {
            Some(pool) => pool.start(task, sender).map(Self::Process),
            None => engine::start(task, sender).map(Self::Thread),
        }
    }

    fn finish(self) {
        match self {
            Self::Thread(thread) => drop(thread.join()),
            Self::Process(worker) => worker.finish(),
        }
    }
}

struct Evaluation<'a> {
    source: &'a Arc<Source>,
    options: &'a JsonnetOptions,
    files: &'a Files,
    /// Of the files that have been asked for.
    largest: usize,
    has_private_imports: bool,
    spelling: Spelling,
    /// One of the files may ask for its own path.
    names_this_file: bool,
    allowance: Allowance,
}

pub(super) fn evaluate(
    source: &Arc<Source>,
    options: &JsonnetOptions,
    files: &Files,
) -> Result<Parsed, ReadError> {
    files.budget().check()?;
    let mut evaluation = Evaluation {
        source,
        options,
        files,
        largest: source.text.len(),
        has_private_imports: false,
        spelling: Spelling::Absolute,
        names_this_file: false,
        allowance: Allowance::default(),
    };
    let mut parsed = evaluation.documents();
    // A tool that finds a chart's file by itself has its absolute path.
    let is_settled = options.is_a_charts_own && parsed.is_ok();
    if evaluation.names_this_file && !is_settled && !is_past_a_limit(&parsed) {
        evaluation.spelling = Spelling::FromTheTop;
        parsed = this_file::agreed(parsed, evaluation.documents());
    }
    files.budget().check()?;
    if !evaluation.has_private_imports {
        return parsed;
    }
    // Any part of the result, or of an error, may come from such a file.
    match parsed.map_err(Finding::from) {
        Ok(parsed) => Ok(Parsed::of(parsed.documents.iter().map(Value::to_sensitive).collect())),
        Err(fault) => {
            let message = format!(
                "{} fails; the reason is not shown, since it imports a file from outside the repository",
                source.name
            );
            Err(Finding::new(fault.rule, &Span::whole(source), message)
                .with_help("if that is a library, name its folder with --jpath")
                .into())
        }
    }
}

fn is_past_a_limit(parsed: &Result<Parsed, ReadError>) -> bool {
    matches!(parsed, Err(ReadError::Broken(fault)) if fault.rule == Rule::Limit)
}

impl Evaluation<'_> {
    fn documents(&mut self) -> Result<Parsed, ReadError> {
        let json = loop {
            let room = self.largest.clamp(USUAL_FILE_BYTES, JSONNET_BYTES).next_power_of_two();
            let result = self.run(room);
            if self.largest.min(JSONNET_BYTES) <= room {
                break result?;
            }
        };
        self.spend(json.len() / BYTES_PER_STEP)?;
        let has_gaps = self.options.is_a_charts_own && json.contains(GAP);
        let mut parsed =
            yaml::parse(&Source::new(self.source.name.as_str(), Origin::Evaluated, json))?;
        if has_gaps {
            parsed.documents = parsed.documents.iter().map(partial::with_unknowns).collect();
        }
        Ok(parsed)
    }

    fn named(&mut self, source: Arc<Source>) -> Named {
        self.names_this_file |= source.text.contains("thisFile");
        Named { this_file: self.spelling.of(&source, self.files), source }
    }

    /// An import of more than `room` bytes makes this run fail, and is noted for the next.
    fn run(&mut self, room: usize) -> Result<String, Finding> {
        let (sender, messages) = mpsc::channel();
        let task = Task {
            file: self.named(self.source.clone()),
            options: self.options.clone(),
            stack: room * STACK_FOR_EACH_BYTE,
        };
        let engine = Engine::start(task, sender).map_err(|error| {
            self.past_limit(&format!("this system's threads and processes ({error})"))
        })?;
        let (mut usage, mut paid) = (None, Duration::ZERO);
        loop {
            match messages.recv_timeout(Duration::from_millis(10)) {
                Ok(Message::Started(own)) => usage = Some(own),
                Ok(Message::Import(path, reply)) => drop(reply.send(self.import(&path, room))),
                Ok(Message::Done(result)) => {
                    engine.finish();
                    return result;
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(self.past_limit("the Jsonnet engine"));
                }
                Err(RecvTimeoutError::Timeout) => {
                    if let Some(usage) = &usage {
                        paid = self.hold_to_limits(usage, paid)?;
                    }
                }
            }
        }
    }

    fn import(&mut self, path: &Path, room: usize) -> Option<Named> {
        let files = self.files;
        let is_in_a_library = self
            .options
            .search_path
            .iter()
            .any(|folder| files.identity(path).starts_with(files.identity(folder)));
        let is_private = !is_in_a_library
            && files.is_private(path, self.source.path().map_or(Path::new("."), folder_of));
        let source = if is_private { files.glance(path) } else { files.referenced(path) }.ok()?;
        self.has_private_imports |= is_private;
        self.largest = self.largest.max(source.text.len());
        (source.text.len().min(JSONNET_BYTES) <= room).then(|| self.named(source))
    }

    /// Pays for the engine's time past `paid`, and gives that time.
    fn hold_to_limits(&self, usage: &Usage, paid: Duration) -> Result<Duration, Finding> {
        let fine = self.files.budget().earned() / MOST_RUNAWAYS;
        if usage.memory_growth() > JSONNET_MEMORY {
            // A thread keeps its memory, so a job cannot afford many of these.
            self.spend(steps_in(JSONNET_TIME) + fine)?;
            return Err(self.past_limit(&format!("{} MiB of memory", JSONNET_MEMORY / MIB)));
        }
        let time = usage.time();
        if time > JSONNET_TIME {
            self.spend(fine)?;
            return Err(self.past_limit(&format!("{} seconds", JSONNET_TIME.as_secs_f32())));
        }
        self.spend(steps_in(time.saturating_sub(paid)))?;
        Ok(time)
    }

    fn spend(&self, steps: usize) -> Result<(), Finding> {
        let spent = self.allowance.spend(steps, self.files.budget(), &Span::whole(self.source));
        spent.map_err(|refusal| Finding::from(&*refusal))
    }

    fn past_limit(&self, what: &str) -> Finding {
        let message = format!("evaluating {} passes the limit of {what}", self.source.name);
        Finding::new(Rule::Limit, &Span::whole(self.source), message)
    }
}

/// A file at its own limit takes all of a small job's budget, and no more.
fn steps_in(time: Duration) -> usize {
    (time.div_duration_f64(JSONNET_TIME) * JOB_STEPS as f64) as usize
}
