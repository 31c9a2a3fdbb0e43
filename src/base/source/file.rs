//! One piece of input text, and where it came from.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::Value;
use super::encoding::Encoding;
use super::limits::{FILE_BYTES, MIB};
use crate::base::system::{self, FileSystem, PathKind};

/// How git-crypt starts a file that it has not unlocked.
const GIT_CRYPT: &[u8] = b"\0GITCRYPT\0";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    File(PathBuf),
    /// Standard input, or text handed to the library.
    Stream,
    /// The JSON that a Jsonnet file evaluates to. Its lines are in no file.
    Evaluated,
    /// Typed on the command line.
    Argument,
    /// Compiled in, such as a chart's defaults.
    Builtin,
}

#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub origin: Origin,
    pub text: String,
    encoding: Encoding,
    /// The file ends its lines with a lone CR, and `text` has LF in their place.
    has_cr_line_ends: bool,
    /// It came from a regular file, which can be read again and written.
    is_regular: bool,
    line_starts: OnceLock<Vec<usize>>,
    /// For evaluated text, its tree, once a report has needed it. It is parsed from a copy, so it
    /// holds no cycle.
    pub tree: OnceLock<Option<Value>>,
}

#[derive(Clone, Debug)]
pub(crate) struct LoadError {
    pub name: String,
    pub fault: LoadFault,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LoadFault {
    Missing,
    /// Larger than so many bytes.
    TooLarge(usize),
    /// Encrypted by git-crypt.
    Locked,
    NotText(String),
    Other(String),
}

impl LoadFault {
    fn of(error: &io::Error, limit: usize) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            io::ErrorKind::FileTooLarge => Self::TooLarge(limit),
            _ => Self::Other(error.to_string()),
        }
    }

    pub fn reason(&self) -> String {
        match self {
            Self::Missing => "there is no such file; check the path".to_owned(),
            Self::TooLarge(limit) => format!("it is larger than the limit of {} MiB", limit / MIB),
            Self::Locked => "it is encrypted with git-crypt; run `git-crypt unlock`".to_owned(),
            Self::NotText(reason) | Self::Other(reason) => reason.clone(),
        }
    }
}

impl Source {
    pub fn new(name: impl Into<String>, origin: Origin, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self::verbatim(name.into(), origin, text.into()))
    }

    fn verbatim(name: String, origin: Origin, text: String) -> Self {
        let (encoding, line_starts, tree) =
            (Encoding::Utf8 { bom: false }, OnceLock::new(), OnceLock::new());
        Self {
            name,
            origin,
            text,
            encoding,
            has_cr_line_ends: false,
            is_regular: false,
            line_starts,
            tree,
        }
    }

    /// Text that a library user gives, with its byte-order mark and line ends treated as a file's
    /// are.
    pub fn given(name: &str, text: &str) -> Arc<Self> {
        let text = text.trim_start_matches('\u{feff}').to_owned();
        Arc::new(Self::verbatim(name.to_owned(), Origin::Stream, text).with_line_feeds())
    }

    fn with_line_feeds(self) -> Self {
        if !self.text.contains('\n') && self.text.contains('\r') {
            Self { text: self.text.replace('\r', "\n"), has_cr_line_ends: true, ..self }
        } else {
            self
        }
    }

    /// Reads at most `limit` bytes. The path may be a pipe, as with `<(helm template .)`.
    pub fn open(
        system: &dyn FileSystem,
        path: &Path,
        limit: usize,
    ) -> Result<Arc<Self>, LoadError> {
        let bytes = system.read(path, limit).map_err(|error| LoadFault::of(&error, limit));
        let source = Self::decode(system::shown(path), Origin::File(path.to_owned()), bytes)?;
        Ok(Arc::new(Self { is_regular: system.kind(path) == Some(PathKind::File), ..source }))
    }

    pub fn stdin() -> Result<Arc<Self>, LoadError> {
        let bytes = system::read_at_most(io::stdin().lock(), 0, FILE_BYTES);
        let bytes = bytes.map_err(|error| LoadFault::of(&error, FILE_BYTES));
        Self::decode("<stdin>".to_owned(), Origin::Stream, bytes).map(Arc::new)
    }

    fn decode(
        name: String,
        origin: Origin,
        bytes: Result<Vec<u8>, LoadFault>,
    ) -> Result<Self, LoadError> {
        let decoded = bytes.and_then(|bytes| {
            if bytes.starts_with(GIT_CRYPT) {
                return Err(LoadFault::Locked);
            }
            Encoding::decode(bytes).map_err(LoadFault::NotText)
        });
        match decoded {
            Ok((text, encoding)) => {
                Ok(Self { encoding, ..Self::verbatim(name, origin, text) }.with_line_feeds())
            }
            Err(fault) => Err(LoadError { name, fault }),
        }
    }

    /// `text` as the bytes that this source would hold it in.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        self.encoding.encode(&if self.has_cr_line_ends {
            text.replace('\n', "\r")
        } else {
            text.to_owned()
        })
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) => Some(path),
            _ => None,
        }
    }

    /// Whether an edit would be lost or out of place: the text is no file of the user's, or says
    /// that a tool made it.
    pub fn is_generated(&self) -> bool {
        let marks =
            ["do not edit", "code generated", "@generated", "auto-generated", "autogenerated"];
        let mut head = self
            .text
            .lines()
            .take(10)
            .filter(|line| line.starts_with('#'))
            .map(str::to_ascii_lowercase);
        let is_rendered = self
            .text
            .lines()
            .any(|line| line.starts_with("# Source: ") && line.contains("/templates/"));
        !self.is_regular
            || is_rendered
            || head.any(|line| marks.iter().any(|mark| line.contains(mark)))
    }

    /// Whether the name ends in `suffix`, in any letter case.
    pub fn has_suffix(&self, suffix: &str) -> bool {
        self.name.to_ascii_lowercase().ends_with(suffix)
    }

    /// The line that holds `offset`: its number from 1, where it starts, and its text without the
    /// line end.
    pub fn line_at(&self, offset: usize) -> (usize, usize, &str) {
        let find_starts = || {
            std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect()
        };
        let starts = self.line_starts.get_or_init(find_starts);
        let number = starts.partition_point(|&start| start <= offset);
        let start = starts[number - 1];
        let end = starts.get(number).copied().unwrap_or(self.text.len());
        (number, start, self.text[start..end].trim_end_matches(['\r', '\n']))
    }
}
