//! The edited files of one run, kept in memory until all its edits are in.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use super::guard::Refusal;
use super::rewrite::Rewrite;
use crate::base::findings::wording::{list, quote};
use crate::base::findings::{FileEdit, Finding, Rule};
use crate::base::source::limits::FILE_BYTES;
use crate::base::source::{Source, Span};
use crate::base::system::{FileSystem, PathKind, below, folder_of, shown};
use crate::languages::read::Files;
use crate::languages::write;

const CHANGED: Refusal = "it changed while it was being checked";

/// Files go by their identity, so links and other spellings of one path share a draft.
pub(crate) struct Drafts {
    files: Files,
    rewrites: IndexMap<PathBuf, Rewrite>,
    /// These take no further edit.
    refused: HashMap<PathBuf, Refusal>,
}

/// What became of one draft.
pub(crate) struct Outcome {
    /// The file's identity.
    pub file: PathBuf,
    pub finding: Finding,
    /// Empty unless it is a dry run.
    pub diff: String,
}

impl Drafts {
    pub fn new(files: &Files) -> Self {
        Self { files: files.clone(), rewrites: IndexMap::new(), refused: HashMap::new() }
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
        so_far.with(edits)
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
        let drafts = self.rewrites.iter();
        let edited = drafts.map(|(file, draft)| (file.clone(), draft.source.encode(&draft.text)));
        Arc::new(Preview { under: self.files.clone(), edited: edited.collect() })
    }

    /// Writes each file, or for a dry run gives its diff.
    pub fn finish(&self, is_dry_run: bool) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        for (file, rewrite) in &self.rewrites {
            let (finding, diff) = if is_dry_run {
                (note(rewrite, "would edit"), self.diff(file, rewrite))
            } else {
                (self.write(rewrite), String::new())
            };
            outcomes.push(Outcome { file: file.clone(), finding, diff });
        }
        outcomes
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

    fn write(&self, rewrite: &Rewrite) -> Finding {
        let mut outcome = note(rewrite, "would edit");
        if let Some(path) = rewrite.source.path() {
            let system = self.files.system();
            system.exclusively(path, &mut || outcome = self.write_unless_changed(rewrite, path));
            self.files.forget(path);
        }
        outcome
    }

    fn write_unless_changed(&self, rewrite: &Rewrite, path: &Path) -> Finding {
        let source = &rewrite.source;
        if !self.files.open_regular(path, FILE_BYTES).is_ok_and(|now| now.text == source.text) {
            let message = format!("{} is left alone: {CHANGED}", source.name);
            return Finding::new(Rule::UnsafeEdit, &Span::whole(source), message)
                .with_help("run the command again");
        }
        match write::replace_file(self.files.system(), path, &source.encode(&rewrite.text)) {
            Ok(()) => note(rewrite, "edited"),
            Err(failure) => failure,
        }
    }
}

fn note(rewrite: &Rewrite, verb: &str) -> Finding {
    let paths = list(rewrite.paths.iter().map(quote));
    let message = format!("{verb} {paths} in {}", rewrite.source.name);
    Finding::new(Rule::Edited, &Span::whole(&rewrite.source), message)
}

/// A job's files, with the drafts in place of those that are edited. It cannot be written to.
struct Preview {
    under: Files,
    edited: HashMap<PathBuf, Vec<u8>>,
}

impl FileSystem for Preview {
    fn kind(&self, path: &Path) -> Option<PathKind> {
        self.under.system().kind(path)
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        match self.edited.get(&self.identity(path)) {
            Some(bytes) if bytes.len() > limit => Err(io::ErrorKind::FileTooLarge.into()),
            Some(bytes) => Ok(bytes.clone()),
            None => self.under.system().read(path, limit),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, PathKind)>> {
        self.under.system().list(folder)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.under.identity(path)
    }
}
