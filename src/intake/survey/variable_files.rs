//! Which tfvars files one would pass to each Terraform root, and which of them together.

use std::collections::BTreeSet;
use std::path::Path;

use super::contents::Holds;
use super::paths::{best, is_named_as_a_base, is_of_a_stage, name_of, parent, stem};
use super::places::{Place, PlaceKind, Places};
use crate::base::system::shared_depth;
use crate::intake::file_kind::FileKind;
use crate::languages::terraform::{declared_variables, is_loaded_unasked, is_unit_file};

/// The tfvars files of one run.
pub(super) struct Run<'a> {
    /// What the files' names call it.
    pub name: String,
    /// Weakest first.
    pub files: Vec<&'a Path>,
    /// They replace values that Terraform loads by itself, which may be another stage's.
    pub replaces_loaded_values: bool,
}

#[derive(Clone)]
struct File<'a> {
    path: &'a Path,
    variables: BTreeSet<String>,
}

/// A file belongs to the root that declares the most of its variables, and of those to the nearest.
pub(super) fn runs<'a>(roots: &[&Place], places: &'a Places) -> Vec<Vec<Run<'a>>> {
    let all = places.of_kind(PlaceKind::Variables).map(|place| File::at(&place.path, places));
    let (loaded, named): (Vec<File>, Vec<File>) = all.partition(|file| file.is_loaded(places));
    let mut of_root = vec![Vec::new(); roots.len()];
    if !named.is_empty() {
        let declared: Vec<Vec<String>> =
            roots.iter().map(|root| declared_by(root, places)).collect();
        for file in &named {
            let may_be_its = |&root: &usize| file.may_be_for(roots[root], &declared[root]);
            let score = |&root: &usize| {
                let (folder, taken) = (&roots[root].path, file.taken_by(&declared[root]));
                (parent(file.path) == folder, taken, shared_depth(file.path, folder))
            };
            for root in best((0..roots.len()).filter(may_be_its), score) {
                of_root[root].push(file);
            }
        }
    }
    let runs_of = |(root, files): (&&Place, Vec<&File<'a>>)| {
        let own: Vec<&File> = loaded.iter().filter(|file| parent(file.path) == root.path).collect();
        together(&files).iter().map(|files| Run::of(files, &own)).collect()
    };
    roots.iter().zip(of_root).map(runs_of).collect()
}

/// Whether one might pass the file to a root that makes pools.
pub(super) fn may_make_a_cluster(path: &Path, places: &Places) -> bool {
    let file = File::at(path, places);
    !file.is_loaded(places)
        && places.of_kind(PlaceKind::Root).any(|root| {
            file.may_be_for(root, &declared_by(root, places))
                && places.contents(root).holds == Holds::Pools
        })
}

/// Terragrunt says itself which files a unit gets.
fn declared_by(root: &Place, places: &Places) -> Vec<String> {
    let folder = places.full(&root.path);
    let is_a_unit = places.files.files_in(&folder).iter().any(|path| is_unit_file(path));
    if is_a_unit { Vec::new() } else { declared_variables(&folder, &places.files) }
}

/// Files that set the same variables are for different runs. The others complete one another.
fn together<'f, 'a>(files: &[&'f File<'a>]) -> Vec<Vec<&'f File<'a>>> {
    let (shared, own): (Vec<&File>, Vec<&File>) =
        files.iter().partition(|file| file.is_shared_by(files));
    let mut runs: Vec<Vec<&File>> = Vec::new();
    for file in own {
        match runs.iter_mut().find(|run| run.iter().all(|other| other.completes(file))) {
            Some(run) => run.push(file),
            None => runs.push(vec![file]),
        }
    }
    let homes: Vec<&Path> = runs.iter().map(|run| parent(run[0].path)).collect();
    for (run, home) in runs.iter_mut().zip(&homes) {
        // A shared file in one run's folder is that run's alone.
        let is_its = |file: &&File| {
            let folder = parent(file.path);
            home.starts_with(folder) || !homes.iter().any(|other| other.starts_with(folder))
        };
        run.splice(0..0, shared.iter().copied().filter(is_its));
    }
    if runs.is_empty() && !shared.is_empty() { vec![shared] } else { runs }
}

impl<'a> Run<'a> {
    fn of(files: &[&File<'a>], loaded: &[&File]) -> Self {
        let last = files[files.len() - 1].path;
        let is_named_by_its_folder =
            is_loaded_unasked(last) || (files.len() > 1 && is_of_a_stage(parent(last)));
        Self {
            name: if is_named_by_its_folder { name_of(parent(last)) } else { stem(last) },
            files: files.iter().map(|file| file.path).collect(),
            replaces_loaded_values: files
                .iter()
                .any(|file| loaded.iter().any(|own| own.overlaps(file))),
        }
    }
}

impl<'a> File<'a> {
    fn at(path: &'a Path, places: &Places) -> Self {
        let source = places.files.glance(&places.full(path)).ok();
        let body = source.and_then(|source| places.files.parse_hcl(&source).ok());
        let names = body.iter().flat_map(|body| body.attributes.keys());
        Self { path, variables: names.map(ToString::to_string).collect() }
    }

    /// Whether Terraform or Terragrunt takes it unasked, since it lies beside their code.
    fn is_loaded(&self, places: &Places) -> bool {
        let is_code = |path: &_| {
            matches!(FileKind::of(path), FileKind::TerraformCode | FileKind::TerragruntUnit)
        };
        is_loaded_unasked(self.path)
            && places.files.files_in(&places.full(parent(self.path))).iter().any(is_code)
    }

    fn taken_by(&self, declared: &[String]) -> usize {
        declared.iter().filter(|name| self.variables.contains(*name)).count()
    }

    fn may_be_for(&self, root: &Place, declared: &[String]) -> bool {
        let taken = self.taken_by(declared);
        taken * 2 > self.variables.len() || (taken > 0 && self.path.starts_with(&root.path))
    }

    fn overlaps(&self, other: &File) -> bool {
        !self.variables.is_disjoint(&other.variables)
    }

    fn is_shared_by(&self, all: &[&File]) -> bool {
        let is_unlike_the_others =
            all.iter().all(|other| other.path == self.path || !self.overlaps(other));
        let is_named_so = is_named_as_a_base(self.path) || stem(self.path).contains("secret");
        !is_of_a_stage(self.path) && (is_named_so || is_unlike_the_others)
    }

    fn completes(&self, other: &File) -> bool {
        parent(self.path) == parent(other.path)
            && stages_in_name(self.path) == stages_in_name(other.path)
            && !self.overlaps(other)
    }
}

fn stages_in_name(path: &Path) -> BTreeSet<String> {
    super::paths::stages_in(path.file_name().unwrap_or_default())
}
