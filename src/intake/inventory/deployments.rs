//! Follows what the inputs declare to the releases and the folders that they deploy.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::load::{Chosen, Loader};
use crate::base::model::syntax::matches_any;
use crate::base::source::{Cause, Document, Unknown, Value};
use crate::formats::Declaration;
use crate::helm::sources::{self, Context, FolderDeployment, ObjectName};
use crate::helm::{HelmRelease, Layer};
use crate::intake::unread;
use crate::languages::kustomize;

/// The objects that no codec took, each with the position of its batch.
type Objects = HashMap<ObjectName, Vec<(usize, Value)>>;

/// How Flux and Argo CD use the files. All paths are identities.
#[derive(Default)]
pub(super) struct Deployments {
    /// Each with the namespace that its objects go to, if all its deployers give the same.
    as_they_stand: HashMap<PathBuf, Option<String>>,
    with_changes: HashSet<PathBuf>,
    passed_over: HashSet<PathBuf>,
    /// The folders that have been built with changes, each with those.
    built: HashSet<(PathBuf, String)>,
}

impl Deployments {
    /// Whether the file reaches a cluster only with changes, so that it does not count as it stands.
    fn supersede(&self, file: &Option<PathBuf>) -> bool {
        file.as_ref().is_some_and(|file| {
            self.with_changes.contains(file) && !self.as_they_stand.contains_key(file)
        })
    }
}

impl Loader<'_> {
    /// Folders come first, since they hold the objects that releases draw on.
    pub fn follow_deployments(&mut self) {
        self.follow_folders();
        self.batches.retain(|batch| !self.deployments.supersede(&batch.file));
        let mut objects = Objects::new();
        self.index(0, &mut objects);
        for position in 0..self.batches.len() {
            for declaration in std::mem::take(&mut self.batches[position].decoded.declarations) {
                self.declaration(declaration, position, &objects);
            }
        }
        self.inventory.spare_objects = objects.into_keys().collect();
        self.doubt_what_nothing_deploys();
        let Deployments { as_they_stand, with_changes, .. } = &self.deployments;
        self.inventory.deployed_files = as_they_stand.keys().chain(with_changes).cloned().collect();
    }

    /// A folder may deploy further ones. Each is read once, so a cycle ends.
    fn follow_folders(&mut self) {
        let (mut objects, mut indexed, mut position) = (Objects::new(), 0, 0);
        while position < self.batches.len() && self.files.budget().check().is_ok() {
            let batch = &mut self.batches[position];
            let declarations = &mut batch.decoded.declarations;
            let of_folders: Vec<Declaration> = declarations
                .extract_if(.., |each| sources::may_deploy_folders(&each.document))
                .collect();
            if !of_folders.is_empty() && !self.deployments.supersede(&batch.file) {
                self.index(indexed, &mut objects);
                indexed = self.batches.len();
                for declaration in of_folders {
                    self.declaration(declaration, position, &objects);
                }
            }
            position += 1;
        }
    }

    fn index(&self, from: usize, objects: &mut Objects) {
        for (position, batch) in self.batches.iter().enumerate().skip(from) {
            for object in batch.decoded.unclaimed.iter().filter_map(Document::as_data) {
                if let Some(name) = ObjectName::of(object) {
                    objects.entry(name).or_default().push((position, object.clone()));
                }
            }
        }
    }

    fn declaration(&mut self, declaration: Declaration, position: usize, objects: &Objects) {
        let Declaration { document, cluster, existence_doubt } = declaration;
        let chosen = &self.inputs.only_clusters;
        if cluster.as_ref().is_some_and(|name| !chosen.is_empty() && !matches_any(chosen, name)) {
            return;
        }
        let batch = &self.batches[position];
        let context = Context::new(&self.files, objects, position, batch.root.as_deref());
        let Some(deployed) = sources::read(&document, context) else {
            return self.batches[position].ledger.add_gaps(unread::of_document(&document, false));
        };
        let gaps = batch.gaps.clone();
        let existence_doubt = existence_doubt.or(batch.existence_doubt.clone());
        self.inventory.missing_objects.extend(deployed.missing);
        for place in &deployed.referred_to {
            self.of_no_use.retain(|finding| finding.span.file() != place.file());
        }
        self.batches[position].ledger.append(deployed.ledger);
        for mut release in deployed.releases {
            release.existence_doubt = release.existence_doubt.or(existence_doubt.clone());
            self.add_release(release, position);
        }
        for mut folder in deployed.folders {
            folder.existence_doubt = folder.existence_doubt.or(existence_doubt.clone());
            folder.gaps.extend(gaps.iter().cloned());
            self.deploy(folder);
        }
    }

    pub fn add_release(&mut self, release: HelmRelease, position: usize) {
        let ledger = &mut self.batches[position].ledger;
        for layer in &release.layers {
            match layer {
                Layer::Inline(values) => {
                    self.inventory.exit.secrets.collect(values);
                    ledger.add_gaps(unread::of_its_pools(values));
                }
                Layer::Assignment(_, value) => self.inventory.exit.secrets.collect(value),
                Layer::File(file) => {
                    ledger.add_gaps(
                        self.files.documents_at(&file.path).iter().filter_map(unread::of_its_pools),
                    );
                }
                _ => {}
            }
        }
        self.batches[position].releases.push(release);
    }

    fn deploy(&mut self, deployment: FolderDeployment) {
        let identities = |paths: &[PathBuf]| {
            paths.iter().map(|path| self.files.identity(path)).collect::<Vec<_>>()
        };
        let (contents, passed_over) =
            (identities(&deployment.contents), identities(&deployment.passed_over));
        self.deployments.passed_over.extend(passed_over);
        if deployment.is_plain() {
            let namespace = &deployment.default_namespace;
            for file in contents {
                let known = self.deployments.as_they_stand.entry(file).or_insert(namespace.clone());
                known.take_if(|known| Some(&*known) != namespace.as_ref());
            }
            for path in &deployment.contents {
                self.whole_file(path, Chosen::InBulk);
            }
            return;
        }
        self.deployments.with_changes.extend(contents);
        let kustomization = deployment.kustomization();
        let doubts = deployment.gaps.iter().chain(&deployment.existence_doubt);
        let changes = format!("{} {:?}", kustomization.to_json(), deployment.default_namespace);
        let changes = doubts.fold(changes, |text, gap| text + &gap.message);
        if self.deployments.built.insert((self.files.identity(&deployment.folder), changes)) {
            let files = self.files.for_new_job();
            let built = kustomize::build_inline(&kustomization, &deployment.folder, &files);
            let batch = self.add_built(built, &files);
            batch.default_namespace = deployment.default_namespace;
            (batch.gaps, batch.existence_doubt) = (deployment.gaps, deployment.existence_doubt);
        }
    }

    fn doubt_what_nothing_deploys(&mut self) {
        for batch in &mut self.batches {
            let Some(file) = batch.file.as_deref() else { continue };
            if let Some(namespace) = self.deployments.as_they_stand.get(file) {
                batch.default_namespace = namespace.clone();
                continue;
            }
            if self.named_files.contains(file) {
                continue;
            }
            if let Some(pod) = batch
                .decoded
                .workloads
                .first()
                .filter(|_| self.deployments.passed_over.contains(file))
            {
                let message = "the Argo CD application of its folder passes over it";
                let remedy = "if it is deployed, name its file as an input";
                batch.seems_unused =
                    Some(Unknown::gap(Cause::Unresolved, message, remedy, &pod.span));
            }
            batch.existence_doubt = batch.existence_doubt.take().or(batch.seems_unused.take());
        }
    }
}
