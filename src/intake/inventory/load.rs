//! Sorts the inputs into files, folders and Terraform roots, and reads them all.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::deployed::Deployed;
use super::inputs::{Input, Inputs};
use super::leftovers::{Leftover, Leftovers};
use super::{Inventory, gather, terraform, walk};
use crate::base::findings::wording::{count, list};
use crate::base::findings::{self, Finding, Rule};
use crate::base::source::{Document, LoadFault, Origin, Source, Span, Value};
use crate::base::system::{folder_of, shown, tidy};
use crate::intake::unread::{self, TemplateSources};
use crate::languages::kustomize::{self, Overlays};
use crate::languages::read::Files;
use crate::languages::terraform::is_unit_file;
use crate::languages::terraform::{is_module_file, is_variables_file};

pub(super) struct Loader<'a> {
    pub inputs: &'a Inputs,
    pub files: Files,
    pub inventory: Inventory,
    pub skipped_files: Vec<String>,
    pub overlays: Overlays,
    pub deployed: Deployed,
    leftovers: Leftovers,
    /// The folders among the inputs.
    pub searched: Vec<PathBuf>,
    /// A file that is named twice, or named and found too, is read once.
    pub read_files: HashSet<PathBuf>,
}

/// How a file came to be an input.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Chosen {
    /// The user expects something in it.
    ByName,
    /// It lies in a folder, or unrecognized files are to be skipped.
    InBulk,
}

impl<'a> Loader<'a> {
    pub fn new(inputs: &'a Inputs, files: &Files) -> Self {
        let files = files.for_new_job();
        let mut inventory = Inventory {
            description: list(inputs.items.iter().map(Input::name)),
            kube_version: inputs.kube_version,
            files: files.clone(),
            jsonnet: inputs.jsonnet.clone(),
            ..Inventory::default()
        };
        inventory.exit.unread_is_a_note = inputs.skip_unrecognized;
        let (skipped_files, overlays, deployed, leftovers, searched, read_files) =
            Default::default();
        Self {
            inputs,
            files,
            inventory,
            skipped_files,
            overlays,
            deployed,
            leftovers,
            searched,
            read_files,
        }
    }

    pub fn run(mut self) -> Inventory {
        let chosen = if self.inputs.skip_unrecognized { Chosen::InBulk } else { Chosen::ByName };
        let (mut modules, mut variable_files, mut typed) = (Vec::new(), Vec::new(), Vec::new());
        self.find_overlays();
        for input in &self.inputs.items {
            match input {
                Input::Path(path) if self.files.is_folder(path) => {
                    modules.extend(self.folder(path))
                }
                Input::Path(path) if is_module_file(path) && self.files.is_file(path) => {
                    modules.push(self.module_of(path, chosen))
                }
                Input::Path(path) if is_unit_file(path) && self.files.is_file(path) => {
                    modules.push(folder_of(path).to_owned())
                }
                Input::Path(path) if is_variables_file(path) => variable_files.push(path),
                Input::Path(path) => self.file(path, chosen),
                Input::Text(source) => {
                    self.files.count_as_opened(source);
                    self.source(source, chosen);
                }
                Input::Typed(text) => typed.push(text.as_str()),
            }
        }
        let has_roots = self.roots(modules);
        // A tfvars file that a root has loaded is not read a second time on its own.
        if has_roots && !variable_files.is_empty() {
            let loaded = self.files.opened_paths();
            variable_files.retain(|path| !loaded.contains(&self.files.identity(path)));
        }
        variable_files.into_iter().for_each(|path| self.file(path, chosen));
        self.typed(&typed);
        self.follow_deployments();
        self.finish()
    }

    /// A base may come before the overlay that includes it, so all are known before any is read.
    fn find_overlays(&mut self) {
        let mut paths = Vec::new();
        for input in &self.inputs.items {
            match input {
                Input::Path(path) if !self.files.is_folder(path) => paths.push(path.clone()),
                Input::Path(path) if self.is_searched(path) => paths.extend(
                    self.files
                        .search(path)
                        .files
                        .iter()
                        .filter(|path| kustomize::has_its_name(path))
                        .cloned(),
                ),
                _ => {}
            }
        }
        self.overlays.add(&paths, &self.files);
    }

    fn is_searched(&self, folder: &Path) -> bool {
        self.inputs.is_recursive || !terraform::is_root_by_itself(folder, &self.files)
    }

    fn finish(mut self) -> Inventory {
        if !self.skipped_files.is_empty() {
            let (number, names) =
                (count(self.skipped_files.len(), "file"), list(&self.skipped_files));
            self.report(Finding::unplaced(
                Rule::Skipped,
                format!("passed over {number} with nothing to read: {names}"),
            ));
            self.inventory.skipped += self.skipped_files.len();
        }
        let mut inventory = self.inventory;

        inventory.unread.extend(self.leftovers.unread(&self.files));
        inventory.unread.sort_by(|a, b| a.span.sort_key().cmp(&b.span.sort_key()));
        // Several roots may share a module.
        inventory
            .unread
            .dedup_by(|a, b| a.span.sort_key() == b.span.sort_key() && a.what() == b.what());
        gather::keep_cluster(&mut inventory, &self.inputs.only_clusters);
        gather::finish(&mut inventory, &self.inputs.only_pools);
        findings::tidy(&mut inventory.findings);
        inventory
    }

    pub fn report(&mut self, finding: Finding) {
        self.inventory.findings.push(finding);
    }

    /// A pre-commit hook passes the file that changed, which may be of a child module.
    fn module_of(&self, file: &Path, chosen: Chosen) -> PathBuf {
        let folder = folder_of(file);
        let caller =
            if chosen == Chosen::InBulk { terraform::caller(folder, &self.files) } else { None };
        caller.unwrap_or_else(|| folder.to_owned())
    }

    /// Reads a folder that an input refers to, unless a search has been through it.
    pub fn further_folder(&mut self, folder: &Path) {
        let own = self.files.identity(folder);
        if !self.searched.iter().any(|searched| own.starts_with(self.files.identity(searched))) {
            self.overlays.add(&self.files.search(folder).files, &self.files);
            self.folder(folder);
        }
    }

    /// Reads the files of a folder, and gives the Terraform modules in it.
    fn folder(&mut self, folder: &Path) -> Vec<PathBuf> {
        self.searched.push(folder.to_owned());
        if !self.is_searched(folder) {
            self.leftovers
                .add(Leftover::NearARoot, self.files.search(folder).files.iter().cloned());
            return vec![folder.to_owned()];
        }
        let found = walk::search(folder, &self.files, self.inputs.is_recursive);
        self.inventory.findings.extend(found.findings);
        let template_sources = TemplateSources::of(&found.module_files, &self.files);
        let (templates, readable): (Vec<_>, Vec<_>) =
            found.files.into_iter().partition(|path| template_sources.includes(path));
        self.skipped_files
            .extend(found.other_files.iter().chain(&templates).map(|path| shown(path)));
        self.leftovers.add(Leftover::Template, templates);
        self.leftovers.add(Leftover::OtherKind, found.other_files);
        self.leftovers.add(Leftover::NearARoot, found.beside_modules);
        // One that is named too is read as strictly as any named file, in its own turn.
        let named: HashSet<PathBuf> = self
            .inputs
            .items
            .iter()
            .filter_map(|input| match input {
                Input::Path(path) => Some(tidy(path)),
                _ => None,
            })
            .collect();
        readable
            .iter()
            .filter(|path| !named.contains(&tidy(path)))
            .for_each(|path| self.file(path, Chosen::InBulk));
        found.modules
    }

    pub fn lone_file(&mut self, path: &Path, chosen: Chosen) {
        match self.files.source(path) {
            Ok(source) => self.source(&source, chosen),
            Err(error) if chosen == Chosen::ByName || !self.files.is_file(path) => {
                self.report(error.into())
            }
            Err(_) if !walk::may_hold_taints(path) => self.skipped_files.push(shown(path)),
            Err(error) if error.fault == LoadFault::Locked => {
                self.inventory.unread.push(unread::of_locked_file(&error.name));
                self.skipped_files.push(error.name);
            }
            Err(error) => self.report(error.into()),
        }
    }

    fn typed(&mut self, arguments: &[&str]) {
        let source = Source::new("<arguments>", Origin::Argument, arguments.join("\n"));
        let mut taints = Vec::new();
        let mut offset = 0;
        for text in arguments.iter().flat_map(|argument| argument.split(',')) {
            let taint = Value::text(text.trim(), &Span::new(&source, offset..offset + text.len()));
            taints.extend((!taint.is_empty()).then_some(taint));
            offset += text.len() + 1;
        }
        if !taints.is_empty() {
            let span = Span::whole(&source);
            self.decode(&[Document::Typed(Value::list(taints, &span))], &span, Chosen::ByName);
        }
    }
}
