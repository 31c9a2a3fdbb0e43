//! tfvars and Terragrunt files that would give a Terraform root other values than it was read with.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use crate::base::findings::wording::quoted_list;
use crate::base::findings::{Concern, Unread};
use crate::base::source::{Source, Span};
use crate::base::system::{folder_of, repository_of, tidy};
use crate::languages::read::Files;
use crate::languages::read::hcl::Body;
use crate::languages::terraform::{RootVariables, is_module_file, is_variables_file};

/// The tfvars and HCL files around the roots of one job. Many roots share them, so each folder is
/// looked through once, and each file is told of once.
pub(crate) struct Neighbourhood {
    searched: Vec<PathBuf>,
    files: Files,
    by_folder: RefCell<HashMap<PathBuf, Rc<Vec<Nearby>>>>,
    told: RefCell<HashSet<PathBuf>>,
}

struct Nearby {
    source: Arc<Source>,
    identity: PathBuf,
    is_in_a_module: bool,
    is_hcl: bool,
    /// For a tfvars file.
    body: OnceCell<Option<Arc<Body>>>,
}

impl Neighbourhood {
    pub fn new(searched: Vec<PathBuf>, files: Files) -> Self {
        Self { searched, files, by_folder: RefCell::default(), told: RefCell::default() }
    }

    fn files_below(&self, folder: &Path) -> Rc<Vec<Nearby>> {
        let look = || {
            let listing = self.files.search(folder);
            let modules: HashSet<&Path> = listing
                .files
                .iter()
                .filter(|path| is_module_file(path))
                .map(|path| folder_of(path))
                .collect();
            let wanted =
                listing.files.iter().filter(|path| is_variables_file(path) || is_hcl(path));
            let open = |path: &PathBuf| {
                let source = self.files.glance(&tidy(path)).ok()?;
                Some(Nearby {
                    source,
                    is_hcl: is_hcl(path),
                    body: OnceCell::new(),
                    identity: self.files.identity(path),
                    is_in_a_module: modules.contains(folder_of(path)),
                })
            };
            Rc::new(wanted.filter_map(open).collect())
        };
        self.by_folder.borrow_mut().entry(folder.to_owned()).or_insert_with(look).clone()
    }
}

/// A root module, and the files around it that may be meant for it.
pub(crate) struct Surroundings<'a> {
    /// Its identity.
    root: PathBuf,
    nearby: Vec<Rc<Vec<Nearby>>>,
    neighbourhood: &'a Neighbourhood,
}

impl<'a> Surroundings<'a> {
    /// Looks in the folders that are being searched anyway, and in the root's repository. Outside a
    /// repository, it looks no further up than the root's path goes.
    pub fn of(root: &Path, neighbourhood: &'a Neighbourhood) -> Self {
        let files = &neighbourhood.files;
        let mut folders = neighbourhood.searched.clone();
        folders.push(match repository_of(files.system(), root) {
            Some(top) => {
                let depth =
                    files.identity(root).strip_prefix(top).map_or(0, |below| below.iter().count());
                tidy(&root.join("../".repeat(depth)))
            }
            None if root.is_relative() => folder_of(root).to_owned(),
            None => root.to_owned(),
        });
        folders.dedup();
        let nearby = folders.iter().map(|folder| neighbourhood.files_below(folder)).collect();
        Self { root: files.identity(root), nearby, neighbourhood }
    }

    fn nearby(&self) -> impl Iterator<Item = &Nearby> {
        self.nearby.iter().flat_map(|files| files.iter())
    }

    /// Whether Terragrunt runs the root, and writes further files into it first.
    pub fn has_generated_files(&self) -> bool {
        let hcl = || self.nearby().filter(|file| file.is_hcl);
        let generates = |file: &Nearby| {
            file.source.text.lines().any(|line| line.trim_start().starts_with("generate"))
        };
        hcl().any(generates) && hcl().any(|file| self.is_run_by(file))
    }

    /// The files that set a variable whose default was used.
    pub fn unread(&self, variables: &RootVariables) -> Vec<Unread> {
        let look = |file: &Nearby| {
            let unread = if file.is_hcl {
                self.of_terragrunt(file, variables)
            } else {
                self.of_tfvars(file, variables)
            }?;
            self.neighbourhood.told.borrow_mut().insert(file.identity.clone()).then_some(unread)
        };
        self.nearby().filter_map(look).collect()
    }

    fn of_tfvars(&self, file: &Nearby, variables: &RootVariables) -> Option<Unread> {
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

    fn of_terragrunt(&self, file: &Nearby, variables: &RootVariables) -> Option<Unread> {
        let source = &file.source;
        if variables.is_a_units || !self.is_run_by(file) {
            return None;
        }
        let mut offset = source.text.find("inputs")?;
        let mut set = Vec::new();
        for piece in source.text[offset..].split_inclusive(['\n', '{', ',']) {
            if let Some((name, _)) = piece.split_once('=') {
                let start = offset + name.len() - name.trim_start().len();
                set.push((name.trim(), Span::new(source, start..start + name.trim().len())));
            }
            offset += piece.len();
        }
        let remedy = "name the folder of the unit as the input, in place of the module's";
        overriding(
            set.into_iter(),
            variables,
            "a Terragrunt file that sets a variable whose default was used",
            remedy,
        )
    }

    /// The Terragrunt file lies in the root, or its `source` ends in the root's name.
    fn is_run_by(&self, file: &Nearby) -> bool {
        let (terragrunt, is_in_the_root) = (&file.source, folder_of(&file.identity) == self.root);
        let name = self.root.file_name().unwrap_or_default().to_string_lossy();
        let mut sources = terragrunt.text.lines().filter(|line| {
            line.trim_start().trim_start_matches("terraform {").trim_start().starts_with("source")
        });
        let names_the_root = |line: &str| {
            line.split(['"', '?'])
                .any(|path| path.trim_end_matches(['/', '.']).ends_with(&format!("/{name}")))
        };
        (is_in_the_root && terragrunt.has_suffix("terragrunt.hcl")) || sources.any(names_the_root)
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
