//! Paths with `*` for any characters of a name, and `**` for any folders.

use std::path::Path;

use crate::base::model::syntax::matches_glob;
use crate::base::system::PathKind;
use crate::languages::read::Files;

/// The paths from `base` that exist and match, in order. As in a shell, hidden names need their dot.
pub(super) fn matches(base: &Path, pattern: &str, files: &Files) -> Vec<String> {
    let at = |path: &str| Path::new(".").join(base).join(path);
    let entries = |folder: &str| {
        let listed = files.system().list(&at(folder)).unwrap_or_default();
        listed.into_iter().map(|(name, kind)| (name.to_string_lossy().into_owned(), kind))
    };
    // Each ends in a slash, but for the empty one that stands for `base`.
    let mut reached = vec![String::new()];
    for part in pattern.split('/') {
        let mut next = Vec::new();
        while let Some(folder) = reached.pop() {
            if part == "**" {
                let below = entries(&folder)
                    .filter(|(name, kind)| *kind == PathKind::Folder && !name.starts_with('.'));
                reached.extend(below.map(|(name, _)| format!("{folder}{name}/")));
                next.push(folder);
            } else if part.contains('*') {
                let names = entries(&folder)
                    .map(|(name, _)| name)
                    .filter(|name| part.starts_with('.') || !name.starts_with('.'));
                next.extend(
                    names
                        .filter(|name| matches_glob(part, name))
                        .map(|name| format!("{folder}{name}/")),
                );
            } else {
                next.push(format!("{folder}{part}/"));
            }
        }
        next.sort();
        next.dedup();
        reached = next;
    }
    let paths = reached.iter().map(|path| path.trim_end_matches('/').to_owned());
    paths.filter(|path| files.system().kind(&at(path)).is_some()).collect()
}
