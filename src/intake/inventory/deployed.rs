//! Follows what Terraform, Flux and Argo CD deploy to the charts, values and folders that are in
//! the repository.

use std::path::{Path, PathBuf};

use super::load::Loader;
use crate::base::findings::wording::quote;
use crate::base::findings::{Concern, Unread};
use crate::base::model::{FoundLayer, FoundRelease};
use crate::base::source::{Cause, Document, Located, Span, Unknown, Value};
use crate::base::system::{folder_of, repository_of, tidy};
use crate::formats::Decoded;
use crate::helm::HelmRelease;
use crate::intake::unread;
use crate::languages::read;
use crate::languages::read::sops;

#[derive(Default)]
pub(super) struct Deployed {
    pub releases: Vec<FoundRelease>,
    folders: Vec<Located<String>>,
    /// Folders that are patched on their way, each with the place of the patches.
    patched: Vec<(Located<String>, Span)>,
    /// The positions of the workloads that each file or overlay gave.
    pub workloads_of: Vec<(PathBuf, std::ops::Range<usize>)>,
    config_maps: Vec<Value>,
}

impl Deployed {
    pub fn take_from(&mut self, decoded: &mut Decoded) {
        self.releases.append(&mut decoded.releases);
        self.folders.append(&mut decoded.references);
        self.patched.append(&mut decoded.patched_references);
        let objects = decoded.unclaimed.iter().filter_map(Document::as_data);
        self.config_maps
            .extend(objects.filter(|object| object.str_at("kind") == Some("ConfigMap")).cloned());
    }
}

impl Loader<'_> {
    /// A folder may deploy further ones. Each is read once, so a cycle ends.
    pub fn follow_deployments(&mut self) {
        let mut releases = Vec::new();
        while !self.deployed.folders.is_empty() || !self.deployed.releases.is_empty() {
            for release in std::mem::take(&mut self.deployed.releases) {
                let has_a_chart = || {
                    self.in_the_repository(&release.span, &format!("{}/Chart.yaml", release.chart))
                        .is_some()
                };
                if release.may_be_manifests && release.layers.is_empty() && !has_a_chart() {
                    self.deployed.folders.push(Located::new(release.chart, &release.span));
                } else {
                    releases.push(release);
                }
            }
            for path in std::mem::take(&mut self.deployed.folders) {
                self.follow_folder(&path);
            }
        }
        for (path, patches) in std::mem::take(&mut self.deployed.patched) {
            self.doubt_folder(&path, &patches);
        }
        for found in releases {
            let release = self.resolve(found);
            self.inventory.releases.push(release);
        }
    }

    /// A search may have found the folder's workloads, as they are before the patches.
    fn doubt_folder(&mut self, path: &Located<String>, patches: &Span) {
        let Some(folder) = self.in_the_repository(&path.span, &path.value) else { return };
        let folder = self.files.identity(&folder);
        let gap = Unknown::gap(
            Cause::Unresolved,
            "Flux or Argo CD patches its placement",
            "check what runs: kubectl get pods -A -o json",
            patches,
        );
        for (_, positions) in
            self.deployed.workloads_of.iter().filter(|(file, _)| file.starts_with(&folder))
        {
            self.inventory.workloads[positions.clone()]
                .iter_mut()
                .for_each(|pod| pod.spec.doubt_all(&gap));
        }
    }

    fn follow_folder(&mut self, path: &Located<String>) {
        let Some(folder) = self
            .in_the_repository(&path.span, &path.value)
            .filter(|found| self.files.is_folder(found))
        else {
            let unread = Unread::new(
                Concern::Pods,
                "a folder that Flux or Argo CD deploys from elsewhere",
                &path.span,
                "name a checkout of it as an input",
            );
            return self.inventory.unread.push(unread.named(quote(&path.value)));
        };
        // Flux's own Kustomization names the folder that it stands in.
        let own = path
            .span
            .source()
            .and_then(|source| source.path())
            .map(|file| self.files.identity(file));
        if !own.is_some_and(|own| own.starts_with(self.files.identity(&folder))) {
            self.further_folder(&folder);
        }
    }

    /// The path, from the nearest folder above `place` in which it leads somewhere.
    fn in_the_repository(&self, place: &Span, path: &str) -> Option<PathBuf> {
        let start = folder_of(place.source()?.path()?);
        let top = repository_of(self.files.system(), start).and_then(|top| {
            Some(self.files.identity(start).strip_prefix(top).ok()?.iter().count())
        });
        let levels = top.unwrap_or_else(|| tidy(start).iter().filter(|part| *part != ".").count());
        let candidates = (0..=levels)
            .map(|up| tidy(&start.join("../".repeat(up)).join(path.trim_start_matches('/'))));
        candidates.into_iter().find(|found| {
            self.files.system().kind(found).is_some() && !self.files.is_private(found, start)
                || self.is_below_the_inputs(found)
        })
    }

    fn is_below_the_inputs(&self, path: &Path) -> bool {
        path.is_relative()
            && !path.starts_with("..")
            && !path.starts_with(".git")
            && self.files.system().kind(path).is_some()
    }

    fn resolve(&mut self, mut found: FoundRelease) -> HelmRelease {
        let is_a_path = found.chart.contains('/') && !found.chart.contains("://");
        let manifest = is_a_path
            .then(|| self.in_the_repository(&found.span, &format!("{}/Chart.yaml", found.chart)))
            .flatten();
        let folder = manifest.as_deref().map(folder_of);
        let layers = std::mem::take(&mut found.layers)
            .into_iter()
            .flat_map(|layer| self.resolve_layer(layer, &found, folder));
        found.layers = layers.collect();
        for layer in &found.layers {
            if let FoundLayer::Values(values) = layer {
                self.inventory.unread.extend(unread::of_its_pools(values));
            }
        }
        HelmRelease::of_found(found, folder)
    }

    fn resolve_layer(
        &mut self,
        layer: FoundLayer,
        release: &FoundRelease,
        chart: Option<&Path>,
    ) -> Vec<FoundLayer> {
        let (documents, name) = match layer {
            FoundLayer::File(path) => (self.values_file(&path, chart), path),
            FoundLayer::ConfigMap { name, key } => {
                (self.config_map(&name.value, &key, release), name)
            }
            FoundLayer::Secret(name) => {
                let unread = Unread::new(
                    Concern::Pods,
                    "a release's values in a Secret",
                    &name.span,
                    "ignore this if they place no pods",
                );
                self.inventory.unread.push(unread.named(quote(&name.value)));
                return Vec::new();
            }
            other => return vec![other],
        };
        let missing = || {
            vec![Value::unresolved(
                format!("the values in {} are not at hand", quote(&name.value)),
                "add their file to the inputs",
                &name.span,
            )]
        };
        documents.unwrap_or_else(missing).into_iter().map(FoundLayer::Values).collect()
    }

    fn values_file(&mut self, path: &Located<String>, chart: Option<&Path>) -> Option<Vec<Value>> {
        // Argo CD's `$name/` stands for the top of a repository.
        let plain = path
            .value
            .strip_prefix('$')
            .and_then(|rest| Some(rest.split_once('/')?.1))
            .unwrap_or(&path.value);
        let beside = chart.map(|chart| tidy(&chart.join(plain))).filter(|file| {
            self.files.is_file(file) && !self.files.is_private(file, chart.unwrap_or(file))
        });
        let source = self
            .files
            .referenced(&beside.or_else(|| self.in_the_repository(&path.span, plain))?)
            .ok()?;
        let documents = self.files.parse(&source).ok()?.documents;
        self.count_as_used(&Span::whole(&source));
        Some(
            documents
                .into_iter()
                .filter(|values| values.is_map() && !sops::is_encrypted(values))
                .collect(),
        )
    }

    /// Overlays may each have one of that name, so it is the one whose file is nearest.
    fn config_map(&mut self, name: &str, key: &str, release: &FoundRelease) -> Option<Vec<Value>> {
        let is_it = |map: &&Value| {
            map.str_at("metadata.name") == Some(name)
                && map
                    .str_at("metadata.namespace")
                    .zip(release.namespace.as_deref())
                    .is_none_or(|(a, b)| a == b)
        };
        let shared = |map: &&Value| {
            map.span
                .sort_key()
                .0
                .split('/')
                .zip(release.span.sort_key().0.split('/'))
                .take_while(|(a, b)| a == b)
                .count()
        };
        let map = self.deployed.config_maps.iter().filter(is_it).max_by_key(shared)?.clone();
        let text = map.get("data")?.get(key)?;
        let documents = read::nested::documents(text)?;
        self.count_as_used(&map.span);
        self.count_as_used(&text.span);
        Some(documents)
    }

    /// What a search had found there, and could not place, is part of a release after all.
    fn count_as_used(&mut self, place: &Span) {
        let is_within = |other: &Span| {
            place.contains(other) || (place.range().is_none() && other.file() == place.file())
        };
        self.inventory.unread.retain(|unread| !is_within(&unread.span));
        self.inventory.values_files.retain(|file| file.file() != place.file());
    }
}
