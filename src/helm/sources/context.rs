//! What a source can look at beside its own object, and what it gives.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::folder::FolderDeployment;
use crate::base::findings::{Concern, Ledger, Unread};
use crate::base::source::{Gap, Span, Value};
use crate::base::system::{below, folder_of, shared_depth, tidy};
use crate::helm::spec::{HelmRelease, Layer};
use crate::languages::read::Files;

/// What one object or block deploys.
#[derive(Default)]
pub(crate) struct Deployed {
    pub releases: Vec<HelmRelease>,
    pub folders: Vec<FolderDeployment>,
    pub ledger: Ledger,
    /// The objects that it would draw on, and that are not among the inputs.
    pub missing: Vec<ObjectName>,
    /// Where the objects stand that have a name which it refers to.
    pub referred_to: Vec<Span>,
    /// The identities of the files that it has read as parts of itself.
    pub drawn_on: Vec<PathBuf>,
}

impl Deployed {
    /// Whether a folder lacks variables that another folder may yet bring.
    pub fn lacks_variables(&self) -> bool {
        !self.folders.is_empty()
            && self.missing.iter().any(|name| matches!(&*name.kind, "ConfigMap" | "Secret"))
    }

    pub(super) fn append(&mut self, part: Self) {
        let Self { releases, folders, ledger, missing, referred_to, drawn_on } = part;
        self.releases.extend(releases);
        self.folders.extend(folders);
        self.ledger.append(ledger);
        self.missing.extend(missing);
        self.referred_to.extend(referred_to);
        self.drawn_on.extend(drawn_on);
    }

    pub(super) fn doubt(&mut self, gap: &Gap) {
        self.releases.iter_mut().for_each(|release| release.layers.push(Layer::Gap(gap.clone())));
        self.folders.iter_mut().for_each(|folder| folder.gaps.push(gap.clone()));
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ObjectName {
    pub kind: String,
    pub name: String,
}

impl ObjectName {
    pub fn of(object: &Value) -> Option<Self> {
        let kind = object.kind()?.to_owned();
        Some(Self { kind, name: object.at("metadata.name")?.as_str()?.to_owned() })
    }
}

pub(crate) struct Context<'a> {
    pub(super) files: &'a Files,
    /// The objects that no codec took, each with the number of its file or overlay.
    objects: &'a HashMap<ObjectName, Vec<(usize, Value)>>,
    /// The number of the source's own file or overlay.
    batch: usize,
    /// For what Terraform makes, the folder of the root.
    pub(super) root: Option<&'a Path>,
    pub(super) deployed: Deployed,
}

impl<'a> Context<'a> {
    pub fn new(
        files: &'a Files,
        objects: &'a HashMap<ObjectName, Vec<(usize, Value)>>,
        batch: usize,
        root: Option<&'a Path>,
    ) -> Self {
        Self { files, objects, batch, root, deployed: Deployed::default() }
    }

    /// The same, with nothing deployed yet.
    pub(super) fn for_a_part(&self) -> Self {
        Self::new(self.files, self.objects, self.batch, self.root)
    }

    /// The object that `from` refers to. Overlays may each have one of that name, so one that is built
    /// with `from` wins, and then the one whose file is nearest.
    pub(super) fn object(
        &mut self,
        kind: &str,
        name: &str,
        namespace: Option<&str>,
        from: &Span,
    ) -> Option<Value> {
        self.nearest(kind, name, namespace, from).pop()
    }

    /// The same, unless several files are equally near, as those of two clusters may be.
    pub(super) fn sole_object(
        &mut self,
        kind: &str,
        name: &str,
        namespace: Option<&str>,
        from: &Span,
    ) -> Option<Value> {
        let mut nearest = self.nearest(kind, name, namespace, from);
        let last = nearest.pop()?;
        nearest.iter().all(|other| other.span.file() == last.span.file()).then_some(last)
    }

    fn nearest(
        &mut self,
        kind: &str,
        name: &str,
        namespace: Option<&str>,
        from: &Span,
    ) -> Vec<Value> {
        let name = ObjectName { kind: kind.to_owned(), name: name.to_owned() };
        let namesakes = self.objects.get(&name).into_iter().flatten();
        self.deployed.referred_to.extend(namesakes.clone().map(|(_, object)| object.span.clone()));
        let in_namespace = namesakes.filter(|(_, object)| {
            let own = object.at("metadata.namespace").and_then(Value::as_str);
            own.zip(namespace).is_none_or(|(own, wanted)| own == wanted)
        });
        let nearness = |(batch, object): &(usize, Value)| {
            let files = [&object.span, from].map(|place| Path::new(place.sort_key().0));
            (*batch == self.batch, shared_depth(files[0], files[1]))
        };
        let best = in_namespace.clone().map(nearness).max();
        if best.is_none() {
            self.deployed.missing.push(name);
        }
        let nearest = in_namespace.filter(|each| Some(nearness(each)) == best);
        nearest.map(|(_, object)| object.clone()).collect()
    }

    /// Where a path leads that starts at the top of the repository which holds `place`.
    pub(super) fn in_repository(&self, place: &Span, path: &str) -> Option<PathBuf> {
        let start = folder_of(place.source()?.path()?);
        let real = self.files.identity(start);
        let tops = self.files.tops_of(start);
        let mut levels: Vec<usize> =
            tops.iter().filter_map(|top| depth_below(top, &real)).collect();
        // The top may be none of those, if the job was started above it and there is no `.git`.
        levels.extend((0..=levels.iter().copied().max().unwrap_or(0)).rev());
        let mut candidates = levels.into_iter().map(|up| start.join("../".repeat(up)));
        candidates.find_map(|top| self.in_folder(&top, path.trim_start_matches('/')))
    }

    /// Where a path leads from a folder, if that is to something in the repository.
    pub(super) fn in_folder(&self, folder: &Path, path: &str) -> Option<PathBuf> {
        let found = tidy(&folder.join(path));
        let is_there = self.files.system().kind(&found).is_some();
        (is_there && !self.files.is_private(&found, &tidy(folder))).then_some(found)
    }

    /// The files at any depth of a folder. Nothing, if the job cannot afford to go through them.
    pub(super) fn files_below(&self, folder: &Path, named_at: &Span) -> Option<Vec<PathBuf>> {
        let listing = self.files.search(folder);
        self.files.budget().spend(listing.files.len(), named_at).ok()?;
        Some(listing.files.iter().map(|path| tidy(path)).collect())
    }

    pub(super) fn is_a_chart(&self, folder: &Path) -> bool {
        self.files.is_file(&folder.join("Chart.yaml"))
    }

    /// `gaps` are those of the source's table of fields.
    pub(super) fn add_release(&mut self, mut release: HelmRelease, gaps: &[Gap]) {
        release.layers.extend(gaps.iter().cloned().map(Layer::Gap));
        self.deployed.releases.push(release);
    }

    pub(super) fn leave_unread(&mut self, what: &str, gap: &Gap) {
        let unread = Unread::new(Concern::Pods, what, &gap.span, &gap.remedy);
        self.deployed.ledger.add_gaps([unread.named(&gap.message)]);
    }
}

fn depth_below(top: &Path, folder: &Path) -> Option<usize> {
    Some(below(top, folder)?.iter().filter(|part| *part != ".").count())
}
