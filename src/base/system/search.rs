//! Lists the files below a folder, less the hidden ones and those that git ignores.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::{FileSystem, PathKind};

/// Weakest first. `.ignore` is the file that search tools share, for what git must keep.
const IGNORE_FILES: [&str; 3] = [".git/info/exclude", ".gitignore", ".ignore"];
const LARGEST_IGNORE_FILE: usize = 1 << 20;

#[derive(Debug, Default)]
pub(crate) struct Listing {
    /// In path order.
    pub files: Vec<PathBuf>,
    /// Folders that could not be listed.
    pub failures: Vec<(PathBuf, io::Error)>,
}

/// The ignore files of one folder, and those above it.
struct Rules {
    folder: PathBuf,
    patterns: Gitignore,
    above: Option<Rc<Rules>>,
}

/// Links to folders are not followed, so they cannot form a loop.
pub(crate) fn search(system: &dyn FileSystem, folder: &Path) -> Listing {
    let real = system.identity(folder);
    let mut listing = Listing::default();
    let mut waiting = vec![(folder.to_owned(), rules_above(system, &real), real)];
    while let Some((folder, above, real)) = waiting.pop() {
        let entries = match system.list(&folder) {
            Ok(entries) => entries,
            Err(error) => {
                listing.failures.push((folder, error));
                continue;
            }
        };
        let has = |name: &str| entries.iter().any(|(entry, _)| entry == name);
        // A repository inside another does not heed the outer one's rules.
        let mut rules = if has(".git") { None } else { above };
        if [".git", ".gitignore", ".ignore"].into_iter().any(has) {
            rules = with_rules_of(system, &real, rules);
        }
        for (name, kind) in entries {
            let (path, real) = (folder.join(&name), real.join(&name));
            if name.as_encoded_bytes().starts_with(b".")
                || is_ignored(rules.as_deref(), &real, kind)
            {
                continue;
            }
            match kind {
                PathKind::Folder => waiting.push((path, rules.clone(), real)),
                PathKind::File => listing.files.push(path),
                PathKind::Link if system.kind(&path) == Some(PathKind::File) => {
                    listing.files.push(path)
                }
                PathKind::Link | PathKind::Other => {}
            }
        }
    }
    listing.files.sort();
    listing
}

/// Whether a change to the file may change what a search finds.
pub(crate) fn is_an_ignore_file(path: &Path) -> bool {
    IGNORE_FILES.iter().any(|name| path.ends_with(name))
}

/// The top of the git repository that holds the folder.
pub(crate) fn repository_of(system: &dyn FileSystem, folder: &Path) -> Option<PathBuf> {
    let real = system.identity(folder);
    real.ancestors().find(|above| system.kind(&above.join(".git")).is_some()).map(Path::to_owned)
}

/// The rules from the top of the repository down to the folder's parent. Outside one there are
/// none.
fn rules_above(system: &dyn FileSystem, folder: &Path) -> Option<Rc<Rules>> {
    let top = repository_of(system, folder)?;
    let inside: Vec<&Path> =
        folder.ancestors().skip(1).take_while(|above| above.starts_with(&top)).collect();
    inside.into_iter().rev().fold(None, |rules, above| with_rules_of(system, above, rules))
}

fn with_rules_of(
    system: &dyn FileSystem,
    folder: &Path,
    above: Option<Rc<Rules>>,
) -> Option<Rc<Rules>> {
    let mut builder = GitignoreBuilder::new("");
    for path in IGNORE_FILES.map(|name| folder.join(name)) {
        if system.kind(&path) != Some(PathKind::File) {
            continue;
        }
        let bytes = system.read(&path, LARGEST_IGNORE_FILE).unwrap_or_default();
        for line in String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').lines() {
            // To git, a malformed pattern matches nothing.
            let _ = builder.add_line(None, line);
        }
    }
    match builder.build() {
        Ok(patterns) if !patterns.is_empty() => {
            Some(Rc::new(Rules { folder: folder.to_owned(), patterns, above }))
        }
        _ => above,
    }
}

/// The nearest folder with a rule for the path decides.
fn is_ignored(rules: Option<&Rules>, path: &Path, kind: PathKind) -> bool {
    for rules in std::iter::successors(rules, |rules| rules.above.as_deref()) {
        let below = path.strip_prefix(&rules.folder).unwrap_or(path);
        match rules.patterns.matched(below, kind == PathKind::Folder) {
            Match::Ignore(_) => return true,
            Match::Whitelist(_) => return false,
            Match::None => {}
        }
    }
    false
}
