//! tfvars and Terragrunt files that would give a Terraform root other values than it was read with.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use crate::base::findings::wording::quoted_list;
use crate::base::findings::{Concern, Unread};
use crate::base::source::{Source, Span};
use crate::base::system::{below, file_name, folder_of, tidy};
use crate::languages::read::Files;
use crate::languages::read::hcl::Body;
use crate::languages::terraform::outline::TerragruntOutline;
use crate::languages::terraform::{RootVariables, UNIT_FILE, is_module_file, is_variables_file};

/// The tfvars and HCL files around the roots of one job. Many roots share them, so each folder is
/// looked through once, and each file is told of once.
pub(crate) struct Neighbourhood {
    searched: Vec<PathBuf>,
    files: Files,
    by_folder: RefCell<HashMap<PathBuf, Rc<Nearby>>>,
    told: RefCell<HashSet<PathBuf>>,
}

/// The files below one folder.
struct Nearby {
    tfvars: Vec<Tfvars>,
    terragrunt: Vec<Terragrunt>,
}

struct Tfvars {
    source: Arc<Source>,
    identity: PathBuf,
    is_in_a_module: bool,
    body: OnceCell<Option<Arc<Body>>>,
}

struct Terragrunt {
    identity: PathBuf,
    outline: TerragruntOutline,
}

impl Neighbourhood {
    pub fn new(searched: Vec<PathBuf>, files: Files) -> Self {
        Self { searched, files, by_folder: RefCell::default(), told: RefCell::default() }
    }

    fn files_below(&self, folder: &Path) -> Rc<Nearby> {
        let mut by_folder = self.by_folder.borrow_mut();
        by_folder.entry(folder.to_owned()).or_insert_with(|| Rc::new(self.look_in(folder))).clone()
    }

    fn look_in(&self, folder: &Path) -> Nearby {
        let listing = self.files.search(folder);
        let module_files = listing.files.iter().filter(|path| is_module_file(path));
        let modules: HashSet<&Path> = module_files.map(|path| folder_of(path)).collect();
        let (mut tfvars, mut identities, mut sources) = (Vec::new(), Vec::new(), Vec::new());
        for path in listing.files.iter().filter(|path| is_variables_file(path) || is_hcl(path)) {
            let Ok(source) = self.files.glance(&tidy(path)) else { continue };
            let identity = self.files.identity(path);
            if is_hcl(path) {
                identities.push(identity);
                sources.push(source);
            } else {
                let is_in_a_module = modules.contains(folder_of(path));
                tfvars.push(Tfvars { source, identity, is_in_a_module, body: OnceCell::new() });
            }
        }
        let outlines =
            identities.into_iter().zip(TerragruntOutline::of_each(&sources, &self.files));
        let terragrunt = outlines.map(|(identity, outline)| Terragrunt { identity, outline });
        Nearby { tfvars, terragrunt: terragrunt.collect() }
    }

    fn is_yet_to_be_told(&self, identity: &Path) -> bool {
        self.told.borrow_mut().insert(identity.to_owned())
    }
}

/// A root module, and the files around it that may be meant for it.
pub(crate) struct Surroundings<'a> {
    /// Its identity.
    root: PathBuf,
    nearby: Vec<Rc<Nearby>>,
    neighbourhood: &'a Neighbourhood,
}

impl<'a> Surroundings<'a> {
    /// Looks in the folders that are being searched anyway, and in the root's repository.
    pub fn of(root: &Path, neighbourhood: &'a Neighbourhood) -> Self {
        let files = &neighbourhood.files;
        let identity = files.identity(root);
        // The top of a file system is where a container starts, and no repository.
        let top = files.top_of(root).filter(|top| top.parent().is_some());
        let depth = top.and_then(|top| Some(below(&top, &identity)?.iter().count()));
        let mut folders = neighbourhood.searched.clone();
        folders.push(tidy(&root.join("../".repeat(depth.unwrap_or_default()))));
        folders.dedup();
        let nearby = folders.iter().map(|folder| neighbourhood.files_below(folder)).collect();
        Self { root: identity, nearby, neighbourhood }
    }

    fn terragrunt_files(&self) -> impl Iterator<Item = &Terragrunt> {
        self.nearby.iter().flat_map(|nearby| &nearby.terragrunt)
    }

    /// Whether Terragrunt runs the root, and writes further files into it first.
    pub fn has_generated_files(&self) -> bool {
        self.terragrunt_files().any(|file| file.outline.generates)
            && self.terragrunt_files().any(|file| self.is_run_by(file))
    }

    /// The files that set a variable whose default was used.
    pub fn unread(&self, variables: &RootVariables) -> Vec<Unread> {
        let tfvars = self.nearby.iter().flat_map(|nearby| &nearby.tfvars);
        let of_tfvars =
            tfvars.filter_map(|file| Some((&file.identity, self.of_tfvars(file, variables)?)));
        let of_terragrunt = self
            .terragrunt_files()
            .filter_map(|file| Some((&file.identity, self.of_terragrunt(file, variables)?)));
        let new = of_tfvars
            .chain(of_terragrunt)
            .filter(|(file, _)| self.neighbourhood.is_yet_to_be_told(file));
        new.map(|(_, unread)| unread).collect()
    }

    fn of_tfvars(&self, file: &Tfvars, variables: &RootVariables) -> Option<Unread> {
        let body = file
            .body
            .get_or_init(|| self.neighbourhood.files.parse_hcl(&file.source).ok())
            .as_ref()?;
        if !body.attributes.keys().any(|name| variables.defaulted.contains(&**name)) {
            return None;
        }
        let is_own = folder_of(&file.identity) == self.root;
        let is_loaded = variables.files.contains(&file.identity);
        if is_loaded || (!is_own && file.is_in_a_module) {
            return None;
        }
        let declared =
            body.attributes.keys().filter(|name| variables.declared.contains(&***name)).count();
        if !is_own && declared * 2 <= body.attributes.len() {
            return None;
        }
        let set =
            body.attributes.iter().map(|(name, attribute)| (&**name, attribute.name_span.clone()));
        let remedy = "pass it with --var-file, or list it under `varFiles` in taintconv.yaml";
        overriding(
            set,
            variables,
            "a tfvars file that sets a variable whose default was used",
            remedy,
        )
    }

    fn of_terragrunt(&self, file: &Terragrunt, variables: &RootVariables) -> Option<Unread> {
        if variables.is_a_units || !self.is_run_by(file) {
            return None;
        }
        let set =
            file.outline.input_names.iter().map(|name| (name.value.as_str(), name.span.clone()));
        let what = "a Terragrunt file that sets a variable whose default was used";
        let remedy = "name the folder of the unit as the input, in place of the module's";
        overriding(set, variables, what, remedy)
    }

    /// The Terragrunt file lies in the root, or its `source` ends in the root's name.
    fn is_run_by(&self, file: &Terragrunt) -> bool {
        let ending = format!("/{}", file_name(&self.root));
        let mut paths = file.outline.sources.iter().flat_map(|source| source.split('?'));
        file.identity == self.root.join(UNIT_FILE)
            || paths.any(|path| path.trim_end_matches(['/', '.']).ends_with(&ending))
    }
}

fn is_hcl(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "hcl")
}

/// `set` holds the names that a file sets, each with its place.
fn overriding<'a>(
    set: impl Iterator<Item = (&'a str, Span)>,
    variables: &RootVariables,
    what: &str,
    remedy: &str,
) -> Option<Unread> {
    let mut used: Vec<(&str, Span)> =
        set.filter(|(name, _)| variables.defaulted.contains(*name)).collect();
    // The finding points at the first, so let that be the likeliest to matter.
    used.sort_by_key(|(name, _)| !["taint", "pool", "node"].iter().any(|word| name.contains(word)));
    let unread = Unread::new(Concern::Pools, what, &used.first()?.1, remedy);
    Some(unread.named(quoted_list(used.iter().map(|(name, _)| name))))
}
