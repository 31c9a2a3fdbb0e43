//! Writes a file, and words the failure.

use std::io;
use std::path::Path;

use crate::base::findings::{Finding, Rule};
use crate::base::source::Span;
use crate::base::system::{self, FileSystem};

pub(crate) fn replace_file(
    system: &dyn FileSystem,
    path: &Path,
    bytes: &[u8],
) -> Result<(), Finding> {
    let help = "nothing was changed; check that the folder exists, is writable and has room";
    system.write(path, bytes).map_err(|error| failure(path, &error).with_help(help))
}

/// Makes the file if there is none.
pub(crate) fn append_to_file(path: &Path, text: &str) -> Result<(), Finding> {
    let help = "check that the folder exists, is writable and has room";
    system::append(path, text.as_bytes()).map_err(|error| failure(path, &error).with_help(help))
}

fn failure(path: &Path, error: &io::Error) -> Finding {
    let name = path.display().to_string();
    let message = format!("cannot write {name}: {}", error.kind());
    Finding::new(Rule::Unreadable, &Span::file_named(&name), message)
}
