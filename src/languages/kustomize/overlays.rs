//! Which kustomizations are deployed, and which files are only their parts.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::fields::text;
use super::file;
use crate::base::source::{Span, Value};
use crate::base::system::folder_of;
use crate::languages::read::Files;

/// The fields that may name the folder of another kustomization.
const INCLUDES: [&str; 6] =
    ["resources", "bases", "components", "generators", "transformers", "validators"];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Use {
    /// A kustomization that no other includes.
    Top,
    /// A base, a component, a resource, a patch or the source of a generator.
    Part,
    /// It lies beside a kustomization that does not name it.
    LeftOut,
    Unrelated,
}

/// All paths are identities.
#[derive(Default)]
pub(crate) struct Overlays {
    tops: HashSet<PathBuf>,
    parts: HashSet<PathBuf>,
    folders: HashSet<PathBuf>,
}

impl Overlays {
    /// Takes in the kustomizations among `paths`.
    pub fn add<'a>(&mut self, paths: impl IntoIterator<Item = &'a PathBuf>, files: &Files) {
        let named = paths.into_iter().filter(|path| file::has_its_name(path));
        let mut all: Vec<(&PathBuf, Value)> = Vec::new();
        for path in named {
            if let Some(kustomization) = file::read(path, files) {
                all.push((path, kustomization));
            } else if files.referenced(path).is_ok_and(|source| files.parse(&source).is_err()) {
                // One that does not parse is kept as an empty overlay, so that its build reports it.
                all.push((path, Value::null(&Span::default())));
            }
        }
        let included: HashSet<PathBuf> = all
            .iter()
            .flat_map(|(path, each)| named_by(path, each, files))
            .map(|path| files.identity(&path))
            .collect();
        let is_included = |path: &Path| included.contains(&files.identity(path));
        let (inner, outer): (Vec<_>, Vec<_>) = all.iter().partition(|(path, _)| is_included(path));
        // An included one that no top reaches is in a cycle, which its build reports.
        for (path, kustomization) in outer.into_iter().chain(inner) {
            let identity = files.identity(path);
            let is_a_component = text(kustomization, "kind").as_deref() == Some("Component");
            if !self.parts.contains(&identity) && !is_a_component {
                self.tops.insert(identity);
            }
            self.take_parts(path, files);
        }
    }

    fn take_parts(&mut self, top: &Path, files: &Files) {
        let mut waiting = vec![top.to_owned()];
        while let Some(path) = waiting.pop() {
            if self.parts.insert(files.identity(&path))
                && file::has_its_name(&path)
                && let Some(kustomization) = file::read(&path, files)
            {
                self.folders.insert(files.identity(folder_of(&path)));
                waiting.extend(named_by(&path, &kustomization, files));
            }
        }
    }

    pub fn use_of(&self, path: &Path, files: &Files) -> Use {
        if self.parts.is_empty() {
            return Use::Unrelated;
        }
        let identity = files.identity(path);
        if self.tops.contains(&identity) {
            Use::Top
        } else if self.parts.contains(&identity) {
            Use::Part
        } else if self.folders.contains(folder_of(&identity)) {
            Use::LeftOut
        } else {
            Use::Unrelated
        }
    }
}

/// Every text of a kustomization that is the path of a file, or of another one's folder.
fn named_by(path: &Path, kustomization: &Value, files: &Files) -> Vec<PathBuf> {
    let mut named = Vec::new();
    for (field, entries) in kustomization.fields() {
        entries.rewrite(&mut |part| {
            // A generator's source may be `key=path`.
            let text = part.as_str().filter(|text| !text.contains('\n'))?.rsplit('=').next()?;
            let target = files.shortest(&folder_of(path).join(text));
            if files.is_file(&target) {
                named.push(target);
            } else if INCLUDES.contains(&field) {
                named.extend(file::in_folder(&target, files));
            }
            None
        });
    }
    named
}
