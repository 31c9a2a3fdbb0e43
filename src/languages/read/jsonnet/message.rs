//! What passes between the engine's thread and the job.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use super::usage::Usage;
use crate::base::findings::Finding;
use crate::base::source::Source;
use crate::languages::read::JsonnetOptions;

/// One run of the engine.
pub(super) struct Task {
    pub file: Named,
    pub options: JsonnetOptions,
    /// In bytes.
    pub stack: usize,
}

pub(super) enum Message {
    Started(Usage),
    Import(PathBuf, Sender<Option<Named>>),
    Done(Result<String, Finding>),
}

pub(super) struct Named {
    pub source: Arc<Source>,
    /// What `std.thisFile` is in it.
    pub this_file: String,
}
