//! The engine in copies of this program, which can be killed at a limit.
//!
//! Nothing less stops it. It calls back only for imports and native functions, and a few lines such as
//! `local b = [a, a], c = [b, b], …` keep it busy for ever with no call at all. A worker reads no
//! file: the job sends it each one.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};

use super::engine;
use super::message::{Message, Task};
use super::usage::Usage;
use super::wire::{Fault, File, Order, Reply, receive, send};

/// Set in a worker's environment.
const MARK: &str = "TAINTCONV_JSONNET_WORKER";

static POOL: OnceLock<Pool> = OnceLock::new();

/// A fleet has hundreds of evaluations, so a worker that has finished one is kept for the next.
pub(super) struct Pool {
    subcommand: &'static str,
    idle: Mutex<Vec<(Process, Pipes)>>,
}

/// A worker with a task. Dropping it kills the worker.
pub(super) struct Busy {
    pool: &'static Pool,
    process: Process,
    relay: JoinHandle<Option<Pipes>>,
}

struct Process(Child);

struct Pipes {
    orders: ChildStdin,
    replies: BufReader<ChildStdout>,
}

/// From now on, all Jsonnet goes to workers. Their `subcommand` must call [`serve`] if
/// [`is_this_process_one`].
pub(crate) fn use_copies_of_this_program(subcommand: &'static str) {
    POOL.get_or_init(|| Pool { subcommand, idle: Mutex::default() });
}

pub(crate) fn is_this_process_one() -> bool {
    std::env::var_os(MARK).is_some()
}

/// Returns when the input ends, even in the middle of a task. So no worker outlives its job's process.
pub(crate) fn serve(mut input: impl BufRead, mut output: impl Write + Send + 'static) {
    let (sender, orders) = mpsc::channel();
    thread::spawn(move || {
        while let Ok(order) = orders.recv() {
            let reply = carry_out(order, &orders, &mut output).unwrap_or(Reply::Crashed);
            if send(&mut output, &reply).is_err() {
                break;
            }
        }
    });
    while receive(&mut input).is_some_and(|order| sender.send(order).is_ok()) {}
}

fn carry_out(order: Order, orders: &Receiver<Order>, output: &mut impl Write) -> Option<Reply> {
    let Order::Evaluate { file, options, stack } = order else { return None };
    let (sender, messages) = mpsc::channel();
    engine::start(Task { file: file.open()?, options, stack }, sender).ok()?;
    loop {
        match messages.recv().ok()? {
            Message::Started(_) => {}
            Message::Import(path, answer) => {
                send(output, &Reply::Import(path)).ok()?;
                let Order::Imported(file) = orders.recv().ok()? else { return None };
                answer.send(file.and_then(File::open)).ok()?;
            }
            Message::Done(result) => return Some(Reply::Done(result.map_err(Fault::of))),
        }
    }
}

impl Pool {
    pub fn in_use() -> Option<&'static Self> {
        POOL.get()
    }

    /// `sender` hears what it would from a thread.
    pub fn start(&'static self, task: Task, sender: Sender<Message>) -> io::Result<Busy> {
        let (process, pipes) = self.hire()?;
        let usage = Usage::of_process(process.0.id());
        let relay = thread::Builder::new().spawn(move || {
            sender.send(Message::Started(usage)).ok()?;
            pipes.relay(task, &sender)
        })?;
        Ok(Busy { pool: self, process, relay })
    }

    fn hire(&self) -> io::Result<(Process, Pipes)> {
        while let Some((mut process, pipes)) = self.idle().pop() {
            if process.0.try_wait()?.is_none() {
                return Ok((process, pipes));
            }
        }
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(self.subcommand).env(MARK, "1").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = Process(command.spawn()?);
        let ends = process.0.stdin.take().zip(process.0.stdout.take());
        let (orders, replies) = ends.ok_or(io::ErrorKind::BrokenPipe)?;
        Ok((process, Pipes { orders, replies: BufReader::new(replies) }))
    }

    fn idle(&self) -> MutexGuard<'_, Vec<(Process, Pipes)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pipes {
    /// Gives itself back if the worker has finished.
    fn relay(mut self, task: Task, sender: &Sender<Message>) -> Option<Self> {
        let Task { file, options, stack } = task;
        send(&mut self.orders, &Order::Evaluate { file: File::of(&file), options, stack }).ok()?;
        let mut sources = vec![file.source];
        loop {
            match receive(&mut self.replies)? {
                Reply::Import(path) => {
                    let (reply, answer) = mpsc::channel();
                    sender.send(Message::Import(path, reply)).ok()?;
                    let file = answer.recv().ok()?;
                    send(&mut self.orders, &Order::Imported(file.as_ref().map(File::of))).ok()?;
                    sources.extend(file.map(|file| file.source));
                }
                Reply::Done(result) => {
                    let result = result.map_err(|fault| fault.into_finding(&sources));
                    sender.send(Message::Done(result)).ok()?;
                    return Some(self);
                }
                Reply::Crashed => return None,
            }
        }
    }
}

impl Busy {
    pub fn finish(self) {
        if let Ok(Some(pipes)) = self.relay.join() {
            self.pool.idle().push((self.process, pipes));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
