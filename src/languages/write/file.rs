//! Writes a file, and words the failure.

use std::path::Path;

use crate::base::findings::{Finding, Rule};
use crate::base::source::Span;
use crate::base::system::FileSystem;

pub(crate) fn replace_file(
    system: &dyn FileSystem,
    path: &Path,
    bytes: &[u8],
) -> Result<(), Finding> {
    system.write(path, bytes).map_err(|error| {
        let name = path.display().to_string();
        Finding::new(
            Rule::Unreadable,
            &Span::file_named(&name),
            format!("cannot write {name}: {}", error.kind()),
        )
        .with_help("nothing was changed; check that the folder exists, is writable and has room")
    })
}
