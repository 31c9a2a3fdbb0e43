//! The edited files of one run, kept in memory until all its edits are in.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use super::guard::Refusal;
use super::rewrite::{Proof, Rewrite};
use crate::base::findings::wording::{list, quote};
use crate::base::findings::{FileEdit, Finding, Rule};
use crate::base::source::limits::FILE_BYTES;
use crate::base::source::{LoadFault, Origin, Source, Span};
use crate::base::system::{FileSystem, Memory, PathKind, below, folder_of, shown};
use crate::languages::read::Files;
use crate::languages::write;

const CHANGED: Refusal = "it changed while it was being checked";

/// Files go by their identity, so links and other spellings of one path share a draft.
#[derive(Clone)]
pub(crate) struct Drafts {
    files: Files,
    pub proof: Proof,
    rewrites: IndexMap<PathBuf, Rewrite>,
    /// These take no further edit.
    refused: HashMap<PathBuf, Refusal>,
}

/// What became of the drafts.
#[derive(Default)]
pub(crate) struct Finished {
    /// Empty unless it is a dry run.
    pub diff: String,
    /// By the identity of their files: that it is edited, or why that failed.
    pub findings: IndexMap<PathBuf, Finding>,
}

impl Drafts {
    pub fn new(files: &Files) -> Self {
        Self {
            files: files.clone(),
            proof: Proof::ByText,
            rewrites: IndexMap::new(),
            refused: HashMap::new(),
        }
    }

    pub fn identity(&self, source: &Source) -> PathBuf {
        match source.path() {
            Some(path) => self.files.identity(path),
            None => PathBuf::from(&source.name),
        }
    }

    /// Takes edits that were planned on the drafts as they are. Returns whether any text changed.
    pub fn add<'a>(&mut self, edits: impl IntoIterator<Item = &'a FileEdit>) -> bool {
        let mut by_file: IndexMap<PathBuf, (&Arc<Source>, Vec<&FileEdit>)> = IndexMap::new();
        for edit in edits {
            if let Ok(source) = edit.target() {
                by_file.entry(self.identity(source)).or_insert((source, Vec::new())).1.push(edit);
            }
        }
        by_file.retain(|file, _| !self.refused.contains_key(file));
        let mut has_changed = false;
        for (file, (source, edits)) in by_file {
            match self.rewrite(&file, source, &edits) {
                Ok(rewrite) if rewrite.text == source.text => {}
                Ok(rewrite) => {
                    self.rewrites.insert(file, rewrite);
                    has_changed = true;
                }
                Err(reason) => drop(self.refused.insert(file, reason)),
            }
        }
        has_changed
    }

    fn rewrite(
        &self,
        file: &Path,
        source: &Arc<Source>,
        edits: &[&FileEdit],
    ) -> Result<Rewrite, Refusal> {
        let so_far = match self.rewrites.get(file) {
            Some(rewrite) => rewrite.clone(),
            None => Rewrite::of(source)?,
        };
        // Each spelling of the path was read by itself.
        let mut spellings = edits.iter().flat_map(|edit| &edit.file);
        if spellings.any(|other| !Arc::ptr_eq(other, source) && other.text != source.text)
            || source.text != so_far.text
        {
            return Err(CHANGED);
        }
        so_far.with(edits, self.proof)
    }

    /// Gives a file this whole text, whether or not it exists yet.
    pub fn create(&mut self, path: &Path, text: String) -> Result<(), Finding> {
        let source = match self.files.open_regular(path, FILE_BYTES) {
            Ok(source) => source,
            Err(error) if error.fault == LoadFault::Missing => {
                Source::new(shown(path), Origin::File(path.to_owned()), "")
            }
            Err(error) => return Err(error.into()),
        };
        if source.text != text {
            self.rewrites.insert(self.files.identity(path), Rewrite::replacing(&source, text));
        }
        Ok(())
    }

    /// Whether its edits are to values that code may use anywhere, and not to a file of values.
    pub fn follows_a_value_in(&self, source: &Source) -> bool {
        self.rewrites.get(&self.identity(source)).is_some_and(|rewrite| rewrite.follows_a_value)
    }

    /// The identities of the files that have edits.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.rewrites.keys()
    }

    /// For edits that were made, and did not do what they were for.
    pub fn withdraw_in_vain(&mut self, edits: &[FileEdit]) {
        for source in edits.iter().flat_map(|edit| &edit.file) {
            self.withdraw(source, "the edit would have no effect there");
        }
    }

    /// Takes back all edits to the file. Returns whether it had any.
    pub fn withdraw(&mut self, source: &Source, reason: Refusal) -> bool {
        let file = self.identity(source);
        let had_edits = self.rewrites.shift_remove(&file).is_some();
        if had_edits {
            self.refused.insert(file, reason);
        }
        had_edits
    }

    pub fn withdraw_all(&mut self, reason: Refusal) {
        self.refused.extend(self.rewrites.drain(..).map(|(file, _)| (file, reason)));
    }

    /// A finding for each of the edits that cannot be made.
    pub fn refusals(&self, edits: &[FileEdit]) -> Vec<Finding> {
        let mut findings = Vec::new();
        for edit in edits {
            let reason = match edit.target() {
                Ok(source) => self.refused.get(&self.identity(source)).copied(),
                Err(reason) => Some(reason),
            };
            findings.extend(reason.map(|reason| edit.refusal(reason)));
        }
        findings
    }

    /// The files as they will be.
    pub fn preview(&self) -> Arc<dyn FileSystem> {
        let preview = Memory::over(Unedited(self.files.clone()));
        for (file, draft) in &self.rewrites {
            preview.insert(file, draft.source.encode(&draft.text));
        }
        Arc::new(preview)
    }

    /// Writes all the files or none, or for a dry run gives their diffs.
    pub fn finish(&self, is_dry_run: bool) -> Finished {
        if !is_dry_run && let Err(findings) = self.write_all() {
            return Finished { diff: String::new(), findings };
        }
        let verb = if is_dry_run { "would edit" } else { "edited" };
        let mut finished = Finished::default();
        for (file, rewrite) in &self.rewrites {
            if is_dry_run {
                finished.diff += &self.diff(file, rewrite);
            }
            finished.findings.insert(file.clone(), note(rewrite, verb));
        }
        finished
    }

    fn diff(&self, file: &Path, rewrite: &Rewrite) -> String {
        let (name, path) = (&rewrite.source.name, rewrite.source.path().unwrap_or(file));
        // A link may lead out of the repository, and no line from there is shown.
        if self.files.is_private(path, folder_of(path)) {
            return rewrite.additions_only(name);
        }
        // `git apply` follows no link, so it gets the file's own path.
        match below(&self.files.identity(Path::new(".")), file) {
            Some(own) if path.is_relative() => rewrite.diff(&shown(own)),
            _ => rewrite.diff(name),
        }
    }

    /// If one file fails, those before it get their old text back.
    fn write_all(&self) -> Result<(), IndexMap<PathBuf, Finding>> {
        let mut order: Vec<_> = self.rewrites.iter().collect();
        // A new file cannot be taken back, so it comes last. One that is made from the others comes
        // first: were the run cut short after those, the next would not know to make it.
        order.sort_by_key(|(file, rewrite)| {
            (!self.files.is_file(file), !rewrite.changes.is_empty())
        });
        for (done, &(file, rewrite)) in order.iter().enumerate() {
            let Err(failure) = self.replace(&rewrite.source, &rewrite.source.text, &rewrite.text)
            else {
                continue;
            };
            let mut failures = IndexMap::from([(file.clone(), failure)]);
            for &(file, earlier) in &order[..done] {
                if self.replace(&earlier.source, &earlier.text, &earlier.source.text).is_err() {
                    failures.insert(file.clone(), note(earlier, "edited"));
                }
            }
            return Err(failures);
        }
        Ok(())
    }

    /// Writes `new`, unless the file no longer holds `old`.
    fn replace(&self, source: &Arc<Source>, old: &str, new: &str) -> Result<(), Finding> {
        let message = format!("{} is left alone: {CHANGED}", source.name);
        let changed = Finding::new(Rule::UnsafeEdit, &Span::whole(source), message);
        let mut outcome = Err(changed.with_help("run the command again"));
        let Some(path) = source.path() else { return outcome };
        let system = self.files.system();
        system.exclusively(path, &mut || {
            let is_unchanged = match self.files.open_regular(path, FILE_BYTES) {
                Ok(now) => now.text == old,
                Err(error) => error.fault == LoadFault::Missing && old.is_empty(),
            };
            if is_unchanged {
                if !self.files.is_folder(folder_of(path)) {
                    // This makes the folder. If it fails, so does the writing, which says why.
                    let _ = system.create(path, b"");
                }
                outcome = write::replace_file(system, path, &source.encode(new));
            }
        });
        self.files.forget(path);
        outcome
    }
}

fn note(rewrite: &Rewrite, verb: &str) -> Finding {
    let message = match list(rewrite.paths.iter().map(quote)) {
        _ if rewrite.paths.is_empty() => format!("{verb} {}", rewrite.source.name),
        paths => format!("{verb} {paths} in {}", rewrite.source.name),
    };
    Finding::new(Rule::Edited, &Span::whole(&rewrite.source), message)
}

/// A job's files, for the drafts to be laid over.
struct Unedited(Files);

impl FileSystem for Unedited {
    fn kind(&self, path: &Path) -> Option<PathKind> {
        self.0.system().kind(path)
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        self.0.system().read(path, limit)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, PathKind)>> {
        self.0.system().list(folder)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.0.identity(path)
    }
}
