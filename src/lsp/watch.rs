//! The disk, with a record of all that was asked of it. So whatever a check rests on is watched: the
//! files that it read, those that it missed, and the folders that it listed.

use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use indexmap::IndexMap;

use crate::base::system::{Disk, FileSystem, PathKind, stamp};

/// Of each of the two rounds, so that a larger repository costs an idle server no more.
const PATHS_IN_A_STEP: usize = 200;

/// Clones share the record.
#[derive(Clone, Default)]
pub(super) struct WatchedDisk(Arc<Mutex<Record>>);

#[derive(Default)]
struct Record {
    paths: IndexMap<PathBuf, Seen>,
    steps: usize,
}

struct Seen {
    stamp: Option<(SystemTime, u64)>,
    kind: Option<PathKind>,
    /// A hash of its entries, if it is a folder that was listed.
    entries: Option<u64>,
}

pub(super) enum Change {
    Edited(PathBuf),
    /// A file or a folder has come or gone.
    Layout,
}

impl WatchedDisk {
    pub fn forget_all(&self) {
        self.record().paths.clear();
    }

    pub fn all_changes(&self) -> Vec<Change> {
        self.record().paths.iter_mut().filter_map(|(path, seen)| seen.update(path)).collect()
    }

    /// Takes a step in the round of the `urgent` paths, and one in the round of all. Where it finds
    /// a change there may be more, so it then looks at everything.
    pub fn next_changes(&self, urgent: &[PathBuf]) -> Vec<Change> {
        let mut record = self.record();
        let Record { paths, steps } = &mut *record;
        *steps = steps.wrapping_add(1);
        let urgent = stretch(urgent.len(), *steps).filter_map(|at| paths.get_index_of(&urgent[at]));
        let positions: Vec<usize> = urgent.chain(stretch(paths.len(), *steps)).collect();
        let mut changes = Vec::new();
        for position in positions {
            changes
                .extend(paths.get_index_mut(position).and_then(|(path, seen)| seen.update(path)));
        }
        drop(record);
        if !changes.is_empty() {
            changes.extend(self.all_changes());
        }
        changes
    }

    /// For a path that the editor says has changed, however alike its time and size may be.
    pub fn changes_at(&self, path: &Path) -> Vec<Change> {
        let mut record = self.record();
        let look = |path: &Path| record.paths.get_mut(path)?.compare(path, stamp(path));
        path.ancestors().filter_map(look).collect()
    }

    /// The stamp is taken before the path is read, so that no change falls in between.
    fn note(&self, path: &Path) {
        if !self.record().paths.contains_key(path) {
            let seen = Seen { stamp: stamp(path), kind: Disk.kind(path), entries: None };
            self.record().paths.entry(path.to_owned()).or_insert(seen);
        }
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The positions that one step covers, in a round of `length` paths.
fn stretch(length: usize, step: usize) -> std::ops::Range<usize> {
    let start = step % length.div_ceil(PATHS_IN_A_STEP).max(1) * PATHS_IN_A_STEP;
    start..length.min(start + PATHS_IN_A_STEP)
}

impl Seen {
    fn update(&mut self, path: &Path) -> Option<Change> {
        let now = stamp(path);
        if now == self.stamp { None } else { self.compare(path, now) }
    }

    fn compare(&mut self, path: &Path, now: Option<(SystemTime, u64)>) -> Option<Change> {
        self.stamp = now;
        // An editor that saves by renaming changes the folder's time, and none of its entries.
        let has_other_entries =
            |known| Some(known) != Disk.list(path).ok().map(|all| hash_of(&all));
        if Disk.kind(path) != self.kind || self.entries.is_some_and(has_other_entries) {
            return Some(Change::Layout);
        }
        (self.kind == Some(PathKind::File)).then(|| Change::Edited(path.to_owned()))
    }
}

fn hash_of(entries: &[(OsString, PathKind)]) -> u64 {
    let mut sorted: Vec<_> = entries.iter().map(|(name, kind)| (name, *kind as u8)).collect();
    sorted.sort();
    let mut hasher = DefaultHasher::new();
    sorted.hash(&mut hasher);
    hasher.finish()
}

impl FileSystem for WatchedDisk {
    fn kind(&self, path: &Path) -> Option<PathKind> {
        self.note(path);
        Disk.kind(path)
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        self.note(path);
        Disk.read(path, limit)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, PathKind)>> {
        self.note(folder);
        let entries = Disk.list(folder)?;
        if let Some(seen) = self.record().paths.get_mut(folder) {
            seen.entries.get_or_insert_with(|| hash_of(&entries));
        }
        Ok(entries)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        Disk.identity(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_covers_each_path_once_in_steps_of_a_bounded_size() {
        for length in [0_usize, 1, 200, 201, 1999] {
            let steps = (7..).take(length.div_ceil(PATHS_IN_A_STEP));
            let stretches: Vec<_> = steps.map(|step| stretch(length, step)).collect();
            assert!(stretches.iter().all(|own| own.len() <= PATHS_IN_A_STEP));
            let mut covered: Vec<usize> = stretches.into_iter().flatten().collect();
            covered.sort();
            assert_eq!(covered, Vec::from_iter(0..length));
        }
    }
}
