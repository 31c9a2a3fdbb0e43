//! `std.thisFile` is the path as the deployer types it, which no file tells. So a file that asks is
//! evaluated under both likely spellings, and is known only where they agree.

use std::path::Path;

use crate::base::source::{Entry, Source, Value};
use crate::base::system::{folder_of, relative, tidy};
use crate::languages::read::{Files, Parsed, ReadError};

#[derive(Clone, Copy)]
pub(super) enum Spelling {
    Absolute,
    /// From the top of the repository.
    FromTheTop,
}

impl Spelling {
    pub fn of(self, source: &Source, files: &Files) -> String {
        let Some(path) = source.path() else { return source.name.clone() };
        let real = files.identity(folder_of(path)).join(path.file_name().unwrap_or_default());
        let spelled = match (self, files.top_of(folder_of(path))) {
            (Self::FromTheTop, Some(top)) => relative(&top, &real),
            _ => tidy(&Path::new("/").join(real)),
        };
        spelled.to_string_lossy().replace('\\', "/")
    }
}

/// A spelling under which the file fails is not the deployer's.
pub(super) fn agreed(
    one: Result<Parsed, ReadError>,
    other: Result<Parsed, ReadError>,
) -> Result<Parsed, ReadError> {
    match (one, other) {
        (Ok(one), Ok(other)) => {
            let pairs = one.documents.iter().zip(&other.documents);
            Ok(Parsed { documents: pairs.map(|(a, b)| common_part(a, b)).collect(), ..one })
        }
        (Err(_), Ok(other)) => Ok(other),
        (one, Err(_)) => one,
    }
}

fn common_part(one: &Value, other: &Value) -> Value {
    if one.is_list() && other.is_list() && one.items().len() == other.items().len() {
        let items = one.items().iter().zip(other.items()).map(|(a, b)| common_part(a, b));
        return Value::list(items.collect(), &one.span);
    }
    if let Some((entries, others)) = one.entries().zip(other.entries())
        && entries.keys().eq(others.keys())
    {
        let common = entries.iter().zip(others.values()).map(|((key, a), b)| {
            (
                key.clone(),
                Entry { key_span: a.key_span.clone(), value: common_part(&a.value, &b.value) },
            )
        });
        return Value::map(common.collect(), &one.span);
    }
    if one.to_json() == other.to_json() {
        return one.clone();
    }
    let message = "this depends on how the path in `std.thisFile` is typed";
    Value::unresolved(message, "pass the value with `std.extVar` instead", &one.span)
}
