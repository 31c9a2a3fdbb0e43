//! One piece of input text, and where it came from.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::Encoding;
use super::limits::{FILE_BYTES, MIB};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    File(PathBuf),
    /// Standard input, or text handed to the library.
    Stream,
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
    pub encoding: Encoding,
    line_starts: OnceLock<Vec<usize>>,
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
        let encoding = Encoding::Utf8 { bom: false };
        Arc::new(Self { name: name.into(), origin, text: text.into(), encoding, line_starts: OnceLock::new() })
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
        match Encoding::decode(bytes) {
            Ok((text, encoding)) => Ok(Arc::new(Self { name, origin, text, encoding, line_starts: OnceLock::new() })),
            Err(reason) => Err(LoadError { name, reason, past_limit: false }),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) => Some(path),
            _ => None,
        }
    }

    /// Whether the name ends in `suffix`, in any letter case.
    pub fn has_suffix(&self, suffix: &str) -> bool {
        self.name.to_ascii_lowercase().ends_with(suffix)
    }

    /// The line that holds `offset`: its number from 1, where it starts, and its text without the line end.
    pub fn line_at(&self, offset: usize) -> (usize, usize, &str) {
        let starts = self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends_line =
                |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
            std::iter::once(0).chain((0..bytes.len()).filter(ends_line).map(|at| at + 1)).collect()
        });
        let number = starts.partition_point(|&start| start <= offset);
        let start = starts[number - 1];
        let end = starts.get(number).copied().unwrap_or(self.text.len());
        (number, start, self.text[start..end].trim_end_matches(['\r', '\n']))
    }
}
