//! One piece of input text, and where it came from.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::Value;
use super::encoding::Encoding;
use super::limits::{FILE_BYTES, MIB};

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
    line_starts: OnceLock<Vec<usize>>,
    /// For evaluated text, its tree, once a report has needed it. It is parsed from a copy, so it holds no cycle.
    pub tree: OnceLock<Option<Value>>,
}

#[derive(Debug)]
pub(crate) struct LoadError {
    pub name: String,
    pub reason: String,
    pub past_limit: bool,
}

impl LoadError {
    fn io(name: &str, error: &io::Error) -> Self {
        let reason = match error.kind() {
            io::ErrorKind::NotFound => "there is no such file; check the path".to_owned(),
            _ => error.to_string(),
        };
        Self { name: name.to_owned(), reason, past_limit: false }
    }

    fn too_large(name: &str) -> Self {
        let reason = format!("it is larger than the limit of {} MiB", FILE_BYTES / MIB);
        Self { name: name.to_owned(), reason, past_limit: true }
    }
}

impl Source {
    pub fn new(name: impl Into<String>, origin: Origin, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self::verbatim(name.into(), origin, text.into()))
    }

    fn verbatim(name: String, origin: Origin, text: String) -> Self {
        let (encoding, line_starts, tree) = (Encoding::Utf8 { bom: false }, OnceLock::new(), OnceLock::new());
        Self { name, origin, text, encoding, has_cr_line_ends: false, line_starts, tree }
    }

    /// Text that a library user gives, with its byte-order mark and line ends treated as a file's are.
    pub fn given(name: &str, text: &str) -> Arc<Self> {
        let text = text.trim_start_matches('\u{feff}').to_owned();
        Arc::new(Self::verbatim(name.to_owned(), Origin::Stream, text).with_line_feeds())
    }

    fn with_line_feeds(self) -> Self {
        match !self.text.contains('\n') && self.text.contains('\r') {
            true => Self { text: self.text.replace('\r', "\n"), has_cr_line_ends: true, ..self },
            false => self,
        }
    }

    /// Opens a path that the user named. It may be a pipe, as with `<(helm template .)`.
    pub fn open(path: &Path) -> Result<Arc<Self>, LoadError> {
        let name = path.strip_prefix(".").unwrap_or(path).display().to_string();
        let file = File::open(path).map_err(|error| LoadError::io(&name, &error))?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        if size > FILE_BYTES as u64 {
            return Err(LoadError::too_large(&name));
        }
        Self::read(name, Origin::File(path.to_owned()), file, size as usize)
    }

    /// Opens a path that a file refers to. A device or a pipe there could block forever.
    pub fn open_regular(path: &Path) -> Result<Arc<Self>, LoadError> {
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            let reason = "it is not a regular file".to_owned();
            return Err(LoadError { name: path.display().to_string(), reason, past_limit: false });
        }
        Self::open(path)
    }

    pub fn stdin() -> Result<Arc<Self>, LoadError> {
        Self::read("<stdin>".to_owned(), Origin::Stream, io::stdin().lock(), 0)
    }

    fn read(name: String, origin: Origin, reader: impl Read, size: usize) -> Result<Arc<Self>, LoadError> {
        let mut bytes = Vec::with_capacity(size + 1);
        reader.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|error| LoadError::io(&name, &error))?;
        if bytes.len() > FILE_BYTES {
            return Err(LoadError::too_large(&name));
        }
        let (text, encoding) = match Encoding::decode(bytes) {
            Ok(decoded) => decoded,
            Err(reason) => return Err(LoadError { name, reason, past_limit: false }),
        };
        Ok(Arc::new(Self { encoding, ..Self::verbatim(name, origin, text) }.with_line_feeds()))
    }

    /// `text` as the bytes that this source would hold it in.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        self.encoding.encode(&if self.has_cr_line_ends { text.replace('\n', "\r") } else { text.to_owned() })
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) => Some(path),
            _ => None,
        }
    }

    /// Whether an edit would be lost or out of place: the text is no file of the user's, or says that a tool made it.
    pub fn is_generated(&self) -> bool {
        let marks = ["do not edit", "code generated", "@generated", "auto-generated", "autogenerated"];
        let mut head = self.text.lines().take(10).filter(|line| line.starts_with('#')).map(str::to_ascii_lowercase);
        let is_rendered = self.text.lines().any(|line| line.starts_with("# Source: ") && line.contains("/templates/"));
        !self.path().is_some_and(Path::is_file)
            || is_rendered
            || head.any(|line| marks.iter().any(|mark| line.contains(mark)))
    }

    /// Whether the name ends in `suffix`, in any letter case.
    pub fn has_suffix(&self, suffix: &str) -> bool {
        self.name.to_ascii_lowercase().ends_with(suffix)
    }

    /// The line that holds `offset`: its number from 1, where it starts, and its text without the line end.
    pub fn line_at(&self, offset: usize) -> (usize, usize, &str) {
        let find_starts = || std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let starts = self.line_starts.get_or_init(find_starts);
        let number = starts.partition_point(|&start| start <= offset);
        let start = starts[number - 1];
        let end = starts.get(number).copied().unwrap_or(self.text.len());
        (number, start, self.text[start..end].trim_end_matches(['\r', '\n']))
    }
}
