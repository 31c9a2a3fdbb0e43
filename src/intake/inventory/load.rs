//! Sorts the inputs into files, folders and Terraform roots, and reads them all.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::batch::Batch;
use super::deployments::Deployments;
use super::inputs::{Input, Inputs};
use super::leftovers::{Leftover, Leftovers};
use super::{Inventory, gather, terraform, walk};
use crate::base::findings::wording::{count, list};
use crate::base::findings::{self, Concern, Finding, Rule, Unread};
use crate::base::source::{Document, LoadFault, Origin, Source, Span, Value};
use crate::base::system::{folder_of, shared_start, shown, tidy};
use crate::helm::HelmRelease;
use crate::helm::sources::is_a_kustomization;
use crate::intake::file_kind::FileKind;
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
    /// About named files that hold nothing known. A release may yet refer to an object in one.
    pub of_no_use: Vec<Finding>,
    pub overlays: Overlays,
    pub batches: Vec<Batch>,
    pub deployments: Deployments,
    /// Helm values that were validated by themselves, each file with its faults.
    pub lone_values: Vec<(Span, Vec<Finding>)>,
    /// The files that a kustomization names.
    pub parts: Vec<PathBuf>,
    /// The identities of the files that went into an overlay.
    pub built_files: HashSet<PathBuf>,
    /// The identities of the files among the inputs.
    pub named_files: HashSet<PathBuf>,
    leftovers: Leftovers,
    /// Signs in the files that Jsonnet imports, each with the file's identity.
    pub imported: Vec<(PathBuf, Unread)>,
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
        let paths = || inputs.items.iter().filter_map(Input::as_path);
        let files = with_a_home(paths(), files.for_new_job());
        let named_files =
            paths().filter(|path| files.is_file(path)).map(|path| files.identity(path)).collect();
        let mut inventory = Inventory {
            description: list(inputs.items.iter().map(Input::name)),
            kube_version: inputs.kube_version,
            files: files.clone(),
            jsonnet: inputs.jsonnet.clone(),
            ..Inventory::default()
        };
        inventory.exit.unread_is_a_note = inputs.skip_unrecognized;
        Self {
            inputs,
            files,
            inventory,
            named_files,
            skipped_files: Vec::new(),
            of_no_use: Vec::new(),
            overlays: Overlays::default(),
            batches: Vec::new(),
            deployments: Deployments::default(),
            lone_values: Vec::new(),
            parts: Vec::new(),
            built_files: HashSet::new(),
            leftovers: Leftovers::default(),
            imported: Vec::new(),
            searched: Vec::new(),
            read_files: HashSet::new(),
        }
    }

    pub fn run(mut self) -> Inventory {
        let chosen = if self.inputs.skip_unrecognized { Chosen::InBulk } else { Chosen::ByName };
        let (mut modules, mut variable_files, mut typed) = (Vec::new(), Vec::new(), Vec::new());
        self.find_overlays();
        for input in &self.inputs.items {
            match input {
                Input::Path(path) if self.files.is_folder(path) => {
                    modules.extend(self.folder(path, chosen))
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
            let loaded = self.files.used_paths();
            variable_files.retain(|path| !loaded.contains(&self.files.identity(path)));
        }
        variable_files.into_iter().for_each(|path| self.file(path, chosen));
        self.typed(&typed);
        self.doubt_guessed_inputs();
        self.follow_deployments();
        self.inventory.findings.append(&mut self.of_no_use);
        self.finish()
    }

    /// The doubt reaches all that an input brings along, such as an overlay's base.
    fn doubt_guessed_inputs(&mut self) {
        for (path, doubt) in &self.inputs.doubted {
            let input = self.files.identity(path);
            for batch in &mut self.batches {
                let root = batch.root.as_ref().map(|root| self.files.identity(root));
                if batch.file.iter().chain(&root).any(|own| own.starts_with(&input)) {
                    batch.existence_doubt.get_or_insert_with(|| doubt.clone());
                }
            }
        }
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
                        .filter(|path| {
                            kustomize::has_its_name(path) && !self.inputs.left_out.covers(path)
                        })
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
        for batch in std::mem::take(&mut self.batches) {
            batch.add_to(&mut self.inventory);
        }
        self.rule_out_unused_parts();
        for (file, sign) in std::mem::take(&mut self.imported) {
            if !self.read_files.contains(&file) && !self.built_files.contains(&file) {
                self.inventory.ledger.add_signs([sign]);
            }
        }
        if !self.inputs.is_part_of_a_survey {
            self.inventory.ledger.add_signs(self.leftovers.signs(&self.files));
        }
        self.account_for_values();
        let mut inventory = self.inventory;
        gather::keep_cluster(&mut inventory, &self.inputs.only_clusters);
        if self.inputs.is_part_of_a_survey {
            gather::allow_for_a_cluster_made_elsewhere(&mut inventory);
        }
        gather::finish(&mut inventory, self.inputs);
        findings::tidy(&mut inventory.findings);
        if let Err(refusal) = self.files.budget().check() {
            // The other findings may be mere consequences.
            inventory.findings = vec![Finding::from(&*refusal).binding()];
        }
        inventory
    }

    /// A values file that a release among the inputs uses is judged with that, and not by itself.
    fn account_for_values(&mut self) {
        let (inventory, files) = (&mut self.inventory, &self.files);
        let used: HashSet<PathBuf> = inventory
            .releases
            .iter()
            .flat_map(HelmRelease::values_files)
            .map(|path| files.identity(path))
            .collect();
        let is_used = |place: &Span| {
            place
                .source()
                .and_then(|source| source.path())
                .is_some_and(|path| used.contains(&files.identity(path)))
        };
        for (file, faults) in self.lone_values.drain(..).filter(|(file, _)| !is_used(file)) {
            let remedy = "pass them with -f, or list them in taintconv.yaml";
            let sign = Unread::new(
                Concern::Pods,
                "Helm values that are part of no release",
                &file,
                remedy,
            );
            inventory.ledger.add_signs([sign]);
            inventory.findings.extend(faults);
            inventory.values_files.push(file);
        }
        let signs = inventory.ledger.signs().iter().map(|sign| sign.span.clone());
        for place in signs.filter(is_used).collect::<Vec<_>>() {
            inventory.ledger.count_as_judged(&place);
        }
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

    /// Reads the files of a folder, and gives the Terraform modules in it.
    fn folder(&mut self, folder: &Path, chosen: Chosen) -> Vec<PathBuf> {
        self.searched.push(folder.to_owned());
        if !self.is_searched(folder) {
            if !self.inputs.is_part_of_a_survey {
                let near = self.files.search(folder);
                let near = near.files.iter().filter(|path| !self.inputs.left_out.covers(path));
                self.leftovers.add(Leftover::NearARoot, near.cloned());
            }
            return vec![folder.to_owned()];
        }
        let found =
            walk::search(folder, &self.files, self.inputs.is_recursive, &self.inputs.left_out);
        self.inventory.findings.extend(found.findings);
        let template_sources = TemplateSources::of(&found.module_files, &self.files);
        let (templates, readable): (Vec<_>, Vec<_>) =
            found.files.into_iter().partition(|path| template_sources.includes(path));
        self.skipped_files
            .extend(found.other_files.iter().chain(&templates).map(|path| shown(path)));
        self.leftovers.add(Leftover::Template, templates);
        self.leftovers.add(Leftover::OtherKind, found.other_files);
        self.leftovers.add(Leftover::NearARoot, found.beside_modules);
        for path in &readable {
            if kustomize::has_its_name(path) && tidy(folder_of(path)) == tidy(folder) {
                // Whoever names an overlay's folder names the overlay.
                self.file(
                    path,
                    if is_a_kustomization(path, &self.files) { chosen } else { Chosen::InBulk },
                );
            } else if self.named_files.is_empty()
                || !self.named_files.contains(&self.files.identity(path))
            {
                // One that is named too is read as strictly as any named file, in its own turn.
                self.file(path, Chosen::InBulk);
            }
        }
        found.modules
    }

    pub fn lone_file(&mut self, path: &Path, chosen: Chosen) {
        match self.files.source(path) {
            Ok(source) => self.source(&source, chosen),
            Err(error) if chosen == Chosen::ByName || !self.files.is_file(path) => {
                self.report(error.into())
            }
            Err(_) if !FileKind::of(path).is_read() => self.skipped_files.push(shown(path)),
            Err(error) if error.fault == LoadFault::Locked => {
                self.inventory.ledger.add_gaps([unread::of_locked_file(&error.name)]);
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

/// Inputs that lie outside the working directory and in no git repository have their own folder for
/// the top of one.
fn with_a_home<'a>(paths: impl Iterator<Item = &'a Path>, files: Files) -> Files {
    let is_far = |path: &&Path| path.is_absolute() || path.starts_with("..");
    let folder =
        |path: &Path| files.identity(if files.is_folder(path) { path } else { folder_of(path) });
    match shared_start(paths.filter(is_far).map(folder)) {
        // A folder such as /home is the top of nothing.
        Some(home) if home.iter().count() > 2 && files.tops_of(&home).is_empty() => {
            files.within(&home)
        }
        _ => files,
    }
}
