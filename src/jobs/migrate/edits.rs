//! The edits that put the translations into the files, each in a file that is this cluster's alone.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::changes::Changes;
use super::homes::{AllHomes, keyed};
use super::plan::Plan;
use super::references;
use super::sites::{Form, Site, SiteId, id_of};
use super::translate::Translation;
use crate::base::findings::{Action, Edit, FileEdit, Finding, Start};
use crate::base::model::Test;
use crate::base::source::{Source, Span, ValuePath};
use crate::helm::Release;
use crate::jobs::check::Case;
use crate::jobs::edit::Drafts;

const SHARED: &str = "another cluster reads it too, and no file of this one's own can override it";
const NOT_PLAIN: &str = "it is not a plain file, and no file of the release's own can override it";
/// A list that Helm replaces whole is copied to override it, unless it has more values than this.
const LONGEST_COPY: usize = 100;

/// A site with no translation.
pub(super) struct Stuck {
    pub place: Span,
    pub key: String,
    pub remedy: String,
}

/// The edits of one round.
pub(super) struct Round<'a> {
    drafts: &'a Drafts,
    /// The identities of the files that other clusters read.
    shared: &'a HashSet<PathBuf>,
    pub edits: Vec<FileEdit>,
    /// What stands in for the edits that have no file to go into.
    pub refusals: Vec<Finding>,
    pub stuck: Vec<Stuck>,
    /// For each selector, the keys that this round gives it.
    given: HashSet<SiteId>,
}

impl<'a> Round<'a> {
    pub fn new(drafts: &'a Drafts, shared: &'a HashSet<PathBuf>) -> Self {
        let (edits, refusals, stuck, given) = Default::default();
        Self { drafts, shared, edits, refusals, stuck, given }
    }

    pub fn rewrite(&mut self, plan: &Plan, case: &Case, sites: &[Site], homes: &AllHomes) {
        let (uses, unused) = (uses(case, homes), BTreeSet::new());
        for site in sites.iter().filter(|site| !cancels_a_weaker_layer(site)) {
            if let Some(edit) = references::written_out(site)
                && self.refusal(&edit).is_none()
            {
                self.edits.push(edit);
                continue;
            }
            let changes = match plan.translate(site, uses.get(&site.id()).unwrap_or(&unused)) {
                Translation::Same => continue,
                Translation::Stuck(remedy) => {
                    let (place, key) = (site.value.span.clone(), site.key.clone());
                    self.stuck.push(Stuck { place, key, remedy });
                    continue;
                }
                Translation::Needless if matches!(site.form, Form::Entry { .. }) => {
                    Changes::Removal
                }
                Translation::Needless => {
                    Changes::To(plan.route.pool_label().into(), Some(Test::Exists))
                }
                Translation::To(key, _) if self.is_there_already(site, &key) => Changes::Removal,
                Translation::To(key, test) => Changes::To(key, test),
            };
            self.place(site, &changes);
        }
    }

    /// Two old labels may have one counterpart, and a map takes a key once.
    fn is_there_already(&mut self, site: &Site, key: &str) -> bool {
        let Form::Entry { map, .. } = &site.form else { return false };
        let file = site.value.span.sort_key().0;
        let is_written = map.entry(key).is_some_and(|own| own.value.span.sort_key().0 == file);
        if key == site.key || !map.is_map() {
            return false;
        }
        // Releases that share the file each come by here, and the first entry gets the key.
        let mut siblings = map.fields().take_while(|(other, _)| *other != site.key);
        let is_given = siblings.any(|(_, value)| self.given.contains(&id_of(&value.span, key)));
        self.given.insert(id_of(&site.value.span, key));
        is_written || is_given
    }

    fn place(&mut self, site: &Site, changes: &Changes) {
        let direct = changes.in_place(site);
        let refusals: Vec<Finding> = direct.iter().filter_map(|edit| self.refusal(edit)).collect();
        if refusals.is_empty() {
            self.edits.extend(direct);
        } else if let Some(edit) = self.overriding(site, changes) {
            self.edits.push(edit);
        } else {
            self.refusals.extend(refusals);
        }
    }

    fn refusal(&self, edit: &FileEdit) -> Option<Finding> {
        match &edit.file {
            Ok(file) if file.path().is_none() => Some(edit.refusal(NOT_PLAIN)),
            Ok(file) if self.shared.contains(&self.drafts.identity(file)) => {
                Some(edit.refusal(SHARED))
            }
            _ => self.drafts.refusals(std::slice::from_ref(edit)).pop(),
        }
    }

    /// The same change, by a stronger layer.
    fn overriding(&self, site: &Site, changes: &Changes) -> Option<FileEdit> {
        let (release, path) = site.in_release.as_ref()?;
        let (values, whole) = (release.values.as_ref()?, path.outermost_list());
        let file = self.own_file(release, &whole)?;
        // No layer can take a key out of a map: Helm keeps a null, unless it cancels the chart's own.
        let changed = changes.applied(site, path, values);
        let keeps_its_key = matches!(changes, Changes::To(key, _) if *key == site.key);
        if whole == *path && matches!(site.form, Form::Entry { .. }) && !keeps_its_key {
            return None;
        }
        // Of several changes to one list the last is made, and the next round has the others.
        let value = whole.find(&changed)?.clone();
        let is_fit = value.weight() <= LONGEST_COPY && !value.has_a_gap();
        let edit = in_values(&file, Edit { path: whole, action: Action::Set(value) });
        (is_fit && self.refusal(&edit).is_none()).then_some(edit)
    }

    /// The release's last file that no other cluster reads, if what it says at `path` counts.
    fn own_file(&self, release: &Release, path: &ValuePath) -> Option<Arc<Source>> {
        let probe = Edit { path: ValuePath::default().key(""), action: Action::Remove };
        let editable = FileEdit::in_release(release, probe.clone()).files_in_effect;
        let is_open = |file: &Arc<Source>| self.refusal(&in_values(file, probe.clone())).is_none();
        let file = editable.into_iter().rfind(is_open)?;
        let layers = || release.layers.iter().map(|layer| &layer.values);
        let setter = layers().rposition(|values| path.find(values).is_some());
        let own = layers().rposition(|values| values.span.sort_key().0 == file.name);
        own.is_none_or(|own| Some(own) >= setter).then_some(file)
    }

    /// An edit of a release's tolerations, or of a manifest's.
    pub fn add_tolerations(&mut self, edit: FileEdit, release: Option<&Release>) {
        let Some(refusal) = self.refusal(&edit) else { return self.edits.push(edit) };
        let path = &edit.edit.path;
        let is_by_path = matches!(edit.start, Start::Values) && path.outermost_list() == *path;
        match release.filter(|_| is_by_path).and_then(|release| self.own_file(release, path)) {
            Some(file) if self.refusal(&in_values(&file, edit.edit.clone())).is_none() => {
                self.edits.push(in_values(&file, edit.edit));
            }
            _ => self.refusals.push(refusal),
        }
    }
}

fn in_values(file: &Arc<Source>, edit: Edit) -> FileEdit {
    FileEdit { edit, file: Ok(file.clone()), start: Start::Values, files_in_effect: Vec::new() }
}

/// Such a null must keep its key for as long as the weaker layer does.
fn cancels_a_weaker_layer(site: &Site) -> bool {
    site.value.is_null()
        && site.in_release.as_ref().is_some_and(|(release, path)| {
            let mut values = release.layers.iter().filter_map(|layer| path.find(&layer.values));
            values.any(|value| !value.is_null())
        })
}

/// For each site, the old pools of the pods that have it among their settings.
fn uses(case: &Case, homes: &AllHomes) -> HashMap<SiteId, BTreeSet<usize>> {
    let mut uses: HashMap<SiteId, BTreeSet<usize>> = HashMap::new();
    for (key, pod) in keyed(case) {
        let Some(homes) = homes.get(&key) else { continue };
        for each in pod.workload.spec.requirements() {
            uses.entry(id_of(&each.span, &each.key)).or_default().extend(homes.possible());
        }
    }
    uses
}
