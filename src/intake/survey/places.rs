//! The places of a repository, and what each holds when it is read by itself.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::contents::Contents;
use super::paths::{is_of_a_stage, parent, stem};
use crate::base::findings::Finding;
use crate::base::source::Value;
use crate::base::system::{below, tidy};
use crate::helm::Outline;
use crate::intake::FILE_NAME;
use crate::intake::file_kind::FileKind;
use crate::intake::guess::TEMPLATES;
use crate::intake::inventory::{Input, Inputs, terraform, walk};
use crate::intake::left_out::LeftOut;
use crate::intake::unread::{self, TemplateSources};
use crate::languages::kustomize::{self, Overlays, Use};
use crate::languages::read::Files;
use crate::languages::terraform::is_variables_file;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PlaceKind {
    /// The folder of a Terraform root or a Terragrunt unit.
    Root,
    /// A file that a reader takes.
    Input,
    /// The same, but the kustomization beside it leaves it out.
    BesideAnOverlay,
    /// A base, a patch or a resource, which its overlay brings along.
    PartOfAnOverlay,
    /// A base whose folder is named for a stage, so that it may be deployed by itself too.
    StageUnderAnOverlay,
    Variables,
    Template,
    /// A file of a kind that no reader takes.
    Other,
}

pub(super) struct Place {
    /// From the top of the repository.
    pub path: PathBuf,
    pub kind: PlaceKind,
    contents: OnceLock<Contents>,
}

pub(crate) struct Places {
    folder: PathBuf,
    pub(super) files: Files,
    /// The variables and other settings to read each place with.
    settings: Inputs,
    pub(super) all: Vec<Place>,
    /// The folders with a Chart.yaml.
    pub(super) charts: BTreeSet<PathBuf>,
    /// The folders with Terraform code, roots or not.
    pub(super) modules: Vec<PathBuf>,
    /// About the folders that could not be searched.
    pub findings: Vec<Finding>,
}

impl Places {
    /// Lists them. Each is read when it is first asked for.
    pub fn of(folder: &Path, left_out: &LeftOut, settings: &Inputs, files: &Files) -> Self {
        let (folder, files) = (tidy(folder), files.for_new_job());
        let found = walk::search(&folder, &files, true, left_out);
        let settings = Inputs {
            variables: settings.variables.clone(),
            jsonnet: settings.jsonnet.clone(),
            kube_version: settings.kube_version,
            skip_unrecognized: true,
            is_part_of_a_survey: true,
            ..Inputs::default()
        };
        let mut places = Self {
            folder,
            files,
            settings,
            all: Vec::new(),
            charts: BTreeSet::new(),
            modules: Vec::new(),
            findings: found.findings,
        };
        let files = places.files.clone();
        places.modules = found.modules.iter().map(|folder| places.relative(folder)).collect();
        for root in terraform::roots(found.modules, &files) {
            places.add(&root, PlaceKind::Root);
        }
        let templates = TemplateSources::of(&found.module_files, &files);
        let mut overlays = Overlays::default();
        overlays.add(&found.files, &files);
        for path in found.files.iter().filter(|path| !is_variables_file(path)) {
            if path.ends_with("Chart.yaml") {
                places.charts.insert(parent(&places.relative(path)).to_owned());
            }
            let kind = match overlays.use_of(path, &files) {
                Use::Part if is_a_stages_overlay(&places.relative(path)) => {
                    PlaceKind::StageUnderAnOverlay
                }
                Use::Part => PlaceKind::PartOfAnOverlay,
                _ if (templates.includes(path) && !is_for_eksctl(path, &files))
                    || is_among_templates(&places.relative(path)) =>
                {
                    PlaceKind::Template
                }
                Use::LeftOut => PlaceKind::BesideAnOverlay,
                _ => PlaceKind::Input,
            };
            if !path.to_string_lossy().ends_with(FILE_NAME) {
                places.add(path, kind);
            }
        }
        for path in &found.variable_files {
            places.add(path, PlaceKind::Variables);
        }
        for path in
            found.other_files.iter().filter(|path| FileKind::of(path) != FileKind::NotDeployed)
        {
            places.add(path, PlaceKind::Other);
        }
        places
    }

    fn add(&mut self, path: &Path, kind: PlaceKind) {
        self.all.push(Place { path: self.relative(path), kind, contents: OnceLock::new() });
    }

    pub(super) fn of_kind(&self, kind: PlaceKind) -> impl Iterator<Item = &Place> {
        self.all.iter().filter(move |place| place.kind == kind)
    }

    /// The survey goes by these, so that no answer depends on where the repository lies. The top is
    /// the empty path.
    pub(crate) fn relative(&self, path: &Path) -> PathBuf {
        let path = tidy(path);
        let way = below(&self.folder, &path).unwrap_or(&path);
        if way == Path::new(".") { PathBuf::new() } else { way.to_owned() }
    }

    /// The path to open.
    pub(super) fn full(&self, path: &Path) -> PathBuf {
        tidy(&self.folder.join(path))
    }

    pub(super) fn identity(&self, path: &Path) -> PathBuf {
        self.files.identity(&self.full(path))
    }

    /// Whether the file, or a file of the root, is among the identities.
    pub(super) fn is_among(&self, place: &Place, opened: &HashSet<PathBuf>) -> bool {
        if place.kind != PlaceKind::Root {
            return opened.contains(&self.identity(&place.path));
        }
        let own = self.files.files_in(&self.full(&place.path));
        own.iter().any(|file| {
            matches!(FileKind::of(file), FileKind::TerraformCode | FileKind::TerragruntUnit)
                && opened.contains(&self.files.identity(file))
        })
    }

    pub(super) fn contents<'a>(&self, place: &'a Place) -> &'a Contents {
        place.contents.get_or_init(|| {
            let source = || self.files.glance(&self.full(&place.path)).ok();
            match place.kind {
                PlaceKind::Root
                | PlaceKind::Input
                | PlaceKind::BesideAnOverlay
                | PlaceKind::StageUnderAnOverlay => self.read(&place.path, &[]),
                PlaceKind::PartOfAnOverlay => Contents::default(),
                PlaceKind::Variables => Contents::of_sign(
                    source().and_then(|source| unread::of_unused_variables(&source)),
                ),
                PlaceKind::Template => {
                    Contents::of_sign(source().and_then(|source| unread::of_template(&source)))
                }
                PlaceKind::Other => {
                    Contents::of_sign(source().and_then(|source| unread::of_program(&source)))
                }
            }
        })
    }

    /// Reads a file, or a root with some tfvars files.
    pub(super) fn read(&self, path: &Path, variables: &[&Path]) -> Contents {
        let items = vec![Input::Path(self.full(path))];
        let inputs = Inputs { items, ..self.settings.clone() };
        let inputs = variables.iter().fold(inputs, |inputs, file| inputs.var_file(self.full(file)));
        Contents::of(inputs.read_with(&self.files))
    }

    /// Of some values files, one over the other.
    pub(super) fn outline_of(&self, values: &[impl AsRef<Path>]) -> Outline {
        let documents =
            values.iter().flat_map(|path| self.files.documents_at(&self.full(path.as_ref())));
        Outline::of_values(
            &documents
                .map(|own| own.if_present().clone())
                .filter(Value::is_map)
                .collect::<Vec<_>>(),
        )
    }

    pub(super) fn is_given_to_jsonnet(&self, variable: &str) -> bool {
        self.settings.jsonnet.variables.iter().any(|(name, _)| name == variable)
    }

    pub(super) fn can_evaluate(&self, path: &Path) -> bool {
        let source = self.files.referenced(&self.full(path));
        source.is_ok_and(|source| self.files.evaluate(&source, &self.settings.jsonnet).is_ok())
    }

    /// The identities of the files that a release of the chart reads, its subcharts' too.
    pub(super) fn files_of_chart(&self, folder: &Path) -> HashSet<PathBuf> {
        let files = self.files.for_new_job();
        Outline::of_chart(&self.full(folder), &files);
        files.used_paths()
    }
}

/// An overlay in such a folder is still an overlay.
fn is_among_templates(path: &Path) -> bool {
    let is_one = |part: &std::ffi::OsStr| TEMPLATES.contains(&stem(part.as_ref()).as_str());
    path.iter().any(is_one) && !kustomize::has_its_name(path)
}

/// Terraform can only write such a file out for eksctl, so no root accounts for its pools.
fn is_for_eksctl(path: &Path, files: &Files) -> bool {
    files.glance(path).is_ok_and(|source| source.text.contains("apiVersion: eksctl.io/"))
}

fn is_a_stages_overlay(path: &Path) -> bool {
    kustomize::has_its_name(path) && is_of_a_stage(parent(path))
}
