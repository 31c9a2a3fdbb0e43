//! Paths as text, with no look at any file.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};

/// The path without `.` and without `name/..`.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if clean.file_name().is_some() => drop(clean.pop()),
            other => clean.push(other),
        }
    }
    if clean.as_os_str().is_empty() { ".".into() } else { clean }
}

/// `.` for a bare file name.
pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Empty for a path such as `..` or `/`.
pub(crate) fn file_name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

/// How findings name a path.
pub(crate) fn shown(path: &Path) -> String {
    let plain = path.strip_prefix(".").unwrap_or(path);
    if plain.as_os_str().is_empty() { path } else { plain }.display().to_string()
}

/// The way from the folder `from` to `to`. Both start at the same place, and hold no `..`.
pub(crate) fn relative(from: &Path, to: &Path) -> PathBuf {
    let shared = shared_depth(from, to);
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    tidy(&up.chain(to.components().skip(shared)).collect::<PathBuf>())
}

/// The way down from the folder `top` to `path`, if that lies inside. Both are tidy.
pub(crate) fn below<'a>(top: &Path, path: &'a Path) -> Option<&'a Path> {
    let way = if top == Path::new(".") && path.is_relative() {
        path
    } else {
        path.strip_prefix(top).ok()?
    };
    (!way.starts_with("..")).then_some(way)
}

/// How many parts two paths share from their start.
pub(crate) fn shared_depth(a: &Path, b: &Path) -> usize {
    a.components().zip(b.components()).take_while(|(a, b)| a == b).count()
}

/// The deepest path that holds all of them.
pub(crate) fn shared_start(paths: impl Iterator<Item = PathBuf>) -> Option<PathBuf> {
    paths.reduce(|shared, path| shared.components().take(shared_depth(&shared, &path)).collect())
}

/// Such as `Makefile`, `Makefile.gke` or `pools.mk`.
pub(crate) fn is_a_makefile(path: &Path) -> bool {
    let name = file_name(path).to_ascii_lowercase();
    name.ends_with("makefile") || name.starts_with("makefile.") || name.ends_with(".mk")
}
