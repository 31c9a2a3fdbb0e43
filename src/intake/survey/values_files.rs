//! The releases that loose values files make up, by their names. Each file is a release, on top of
//! the bases near it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::contents::Holds;
use super::draft::DraftRelease;
use super::paths::{is_named_as_a_base, is_of_a_stage, name_of, parent, stages_in, stem};
use super::places::{Place, PlaceKind, Places};
use crate::helm::Outline;
use crate::intake::file_kind::FileKind;
use crate::intake::guess::{Guess, PLAIN_FOLDERS};

/// How many parts a path may have below the folder of its base.
const FARTHEST_FROM_A_BASE: usize = 3;

struct File<'a> {
    path: &'a Path,
    outline: Outline,
    /// Only its name says that it holds values.
    is_plain: bool,
}

/// `declared` has the identities of the files that the clusters' inputs read. Where one of the `listed`
/// releases has files of a folder, the others there are no releases.
pub(super) fn releases(
    places: &Places,
    declared: &HashSet<PathBuf>,
    listed: &[DraftRelease],
) -> Vec<DraftRelease> {
    let with_a_list: BTreeSet<&Path> =
        listed.iter().flat_map(|release| &release.values).map(|path| parent(path)).collect();
    let loose = places.all.iter().filter(|place| {
        matches!(place.kind, PlaceKind::Input | PlaceKind::BesideAnOverlay)
            && !places.is_among(place, declared)
    });
    let mut files: Vec<File> = loose.filter_map(|place| File::at(place, places)).collect();
    let mut namesakes: HashMap<Option<&OsStr>, usize> = HashMap::new();
    files.iter().for_each(|file| *namesakes.entry(file.path.file_name()).or_default() += 1);
    files.retain(|file| {
        let folder = parent(file.path);
        let is_a_charts_own = file.path.ends_with("values.yaml") && places.charts.contains(folder);
        let is_secret = file.path.iter().any(|part| part.to_string_lossy().contains("secret"));
        !is_a_charts_own && !is_secret && !with_a_list.contains(folder)
    });
    files.sort_by_key(|file| (parent(file.path), file.is_a_base()));

    let with_a_common_name: HashSet<&Path> = files
        .iter()
        .filter(|file| !file.is_a_base() && namesakes[&file.path.file_name()] > 1)
        .map(|file| parent(file.path))
        .collect();
    let mut bases: Vec<&File> = files.iter().filter(|file| file.may_be_built_on()).collect();
    bases.sort_by_key(|base| base.reach().iter().count());
    let mentioned = mentioned_files(places, declared, &files);
    let (mut releases, mut underneath) = (Vec::new(), HashSet::new());
    for file in &files {
        let under: Vec<&Path> =
            bases.iter().filter(|base| file.builds_on(base)).map(|base| base.path).collect();
        let is_passed_over = mentioned.iter().any(|name| file.path.ends_with(name));
        let of_layers = (!under.is_empty()).then_some(Guess::LayersByName);
        releases.push(DraftRelease {
            name: file.release_name(with_a_common_name.contains(parent(file.path))),
            guesses: of_layers
                .into_iter()
                .chain(is_passed_over.then_some(Guess::Deployed))
                .collect(),
            values: under.iter().chain([&file.path]).map(Into::into).collect(),
            place: file.path.to_owned(),
            ..DraftRelease::default()
        });
        underneath.extend(under);
    }
    releases.retain(|release| !underneath.contains(&*release.place));
    releases
}

/// The ends of the paths that Terraform code or a helmfile names. If such a file was not read, its
/// release is switched off.
fn mentioned_files(
    places: &Places,
    declared: &HashSet<PathBuf>,
    files: &[File],
) -> BTreeSet<PathBuf> {
    let mut mentioned = BTreeSet::new();
    if files.is_empty() {
        return mentioned;
    }
    let may_name_values = |path: &&PathBuf| {
        FileKind::of(path) == FileKind::TerraformCode || stem(path).contains("helmfile")
    };
    for source in
        declared.iter().filter(may_name_values).filter_map(|path| places.files.glance(path).ok())
    {
        let words = source.text.split(|c: char| !c.is_alphanumeric() && !"-_./".contains(c));
        let paths = words.filter(|word| word.ends_with(".yaml") || word.ends_with(".yml"));
        mentioned.extend(paths.map(|path| PathBuf::from(path.trim_start_matches(['.', '/']))));
    }
    // That name alone is in too many folders to tell one.
    mentioned.remove(Path::new("values.yaml"));
    mentioned
}

impl<'a> File<'a> {
    fn at(place: &'a Place, places: &Places) -> Option<Self> {
        let (path, holds) = (&*place.path, places.contents(place).holds);
        let is_plain = holds == Holds::Nothing && is_a_stages_values(path, places);
        (is_plain || holds == Holds::Values).then(|| Self {
            path,
            outline: places.outline_of(&[path]),
            is_plain,
        })
    }

    fn is_a_base(&self) -> bool {
        let has_a_plain_name = matches!(stem(self.path).as_str(), "values" | "config");
        (has_a_plain_name && !is_of_a_stage(self.path)) || is_named_as_a_base(self.path)
    }

    fn may_be_built_on(&self) -> bool {
        let is_among_bases = is_named_as_a_base(parent(self.path)) && !is_of_a_stage(self.path);
        !self.is_plain && (self.is_a_base() || is_among_bases)
    }

    /// The folder whose files may build on this one.
    fn reach(&self) -> &Path {
        let folder = parent(self.path);
        if is_named_as_a_base(folder) { parent(folder) } else { folder }
    }

    fn builds_on(&self, base: &File) -> bool {
        let is_like = self.is_plain || base.outline.is_like(&self.outline);
        if parent(self.path) == parent(base.path) {
            return is_like && base.is_a_base() && !self.is_a_base();
        }
        let Ok(way) = self.path.strip_prefix(base.reach()) else { return false };
        let says_so = is_named_as_a_base(base.path) || base.reach() != parent(base.path);
        let is_a_variant =
            !stages_in(way).is_empty() || (says_so && self.outline.has_a_known_chart());
        // A plain file in the folder of another service is that one's.
        let is_of_the_same = !self.is_plain || is_only_about_stages(way);
        is_like
            && is_a_variant
            && is_of_the_same
            && way.iter().count() <= FARTHEST_FROM_A_BASE
            && self.reach() != base.reach()
    }

    fn release_name(&self, needs_its_home: bool) -> String {
        let folder = parent(self.path);
        let telling =
            folder.ancestors().find(|above| !PLAIN_FOLDERS.contains(&stem(above).as_str()));
        let home = name_of(telling.unwrap_or(folder));
        if self.is_a_base() {
            home
        } else if needs_its_home {
            format!("{home}-{}", stem(self.path))
        } else {
            stem(self.path)
        }
    }
}

/// As `envs/prod/values.yaml` is, and `grafana/prod.yaml` is not.
fn is_only_about_stages(way: &Path) -> bool {
    let mut folders = parent(way).iter().map(Path::new);
    folders.all(|folder| is_of_a_stage(folder) || PLAIN_FOLDERS.contains(&stem(folder).as_str()))
}

/// Such as `values-prod.yaml`, `prod.yaml` or `prod/values.yaml`, though it may place no pod.
fn is_a_stages_values(path: &Path, places: &Places) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_named_so = if name.contains("values") {
        is_of_a_stage(path) || is_of_a_stage(parent(path))
    } else {
        is_of_a_stage(path) && !stem(path).contains(['-', '_'])
    };
    is_named_so
        && matches!(&places.files.documents_at(&places.full(path))[..], [only] if only.is_map() && !only.has("kind"))
}
