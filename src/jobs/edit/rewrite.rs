//! Applies one file's edits to its text.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::guard::{self, Refusal};
use super::merge::{self, Merged};
use super::outline::{Language, Outline};
use super::splice::{Splice, spliced};
use super::{hcl, place, yaml};
use crate::base::findings::{Action, Edit, FileEdit, Start};
use crate::base::source::{Source, ValuePath};
use crate::languages::read::template::{self, Masked};

pub(super) const COMPUTED: Refusal =
    "the value is computed, and is not written out where it could be edited";

/// A file's new text, verified and not yet written.
#[derive(Clone)]
pub(super) struct Rewrite {
    /// The file as it was read.
    pub source: Arc<Source>,
    pub text: String,
    /// Empty if the whole text is replaced.
    pub changes: Vec<Change>,
    pub paths: BTreeSet<ValuePath>,
    /// Some edit followed a value to where it is written, which any code may use.
    pub follows_a_value: bool,
    is_a_template: bool,
}

/// How the caller will know that an edit did no more than it should.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Proof {
    /// By the file alone. So a template with logic is refused, and so is a value that has aliases.
    ByText,
    /// It reads every cluster back.
    ByClusters,
}

#[derive(Clone)]
pub(super) struct Change {
    pub line: usize,
    pub old: String,
    pub new: String,
}

impl Rewrite {
    /// With no edit yet.
    pub fn of(source: &Arc<Source>) -> Result<Self, Refusal> {
        guard::check_file(source)?;
        Ok(Self::replacing(source, source.text.clone()))
    }

    pub fn replacing(source: &Arc<Source>, text: String) -> Self {
        Self {
            source: source.clone(),
            text,
            changes: Vec::new(),
            paths: BTreeSet::new(),
            follows_a_value: false,
            is_a_template: guard::is_a_template(source),
        }
    }

    /// A file gets all the edits or none. They were planned on its text as it is now.
    pub fn with(mut self, edits: &[&FileEdit], proof: Proof) -> Result<Self, Refusal> {
        let follows_values = edits.iter().all(|edit| matches!(edit.start, Start::Place(_)));
        let is_allowed = proof == Proof::ByClusters
            || (follows_values && guard::only_fills_in_values(&self.source));
        if self.is_a_template && !is_allowed {
            return Err(guard::TEMPLATE);
        }
        let (language, before) = (Language::of(&self.source), self.text.clone());
        let Merged { at_places, of_workloads, of_values } = merge::merge(&self.plain()?, edits)?;
        self.follows_a_value |= !at_places.is_empty();
        // From the end of the file up, so that no edit moves the place of the next.
        for (start, edit) in &at_places {
            self.at_place(language, start, edit, proof)?;
        }
        // Workloads do not overlap, so all of them are edited in one pass.
        if !of_workloads.is_empty() {
            let text = self.plain()?;
            self.splice(yaml::at_paths(&text, &yaml::parse(&text)?, &of_workloads, proof)?)?;
        }
        // An edit of values may go into a map that the one before has made.
        for action in &of_values {
            let text = self.plain()?;
            self.splice(yaml::at_paths(&text, &yaml::parse(&text)?, [action], proof)?)?;
        }
        if language == Language::Hcl {
            self.text = hcl::restored(&before, &self.text);
            hcl::outline(&self.text).ok_or("the edit would not leave it valid HCL")?;
        }
        let is_of_a_setting = |each: &&&FileEdit| {
            matches!(each.start, Start::Values) || matches!(each.edit.action, Action::Append { .. })
        };
        let paths = edits.iter().filter(is_of_a_setting).map(|each| each.edit.path.clone());
        self.paths.extend(paths.filter(|path| !path.0.is_empty()));
        Ok(self)
    }

    /// The text, with a template's marks masked.
    fn plain(&self) -> Result<String, Refusal> {
        Ok(self.masked()?.map_or_else(|| self.text.clone(), |masked| masked.text))
    }

    fn masked(&self) -> Result<Option<Masked>, Refusal> {
        let masked = || template::masked(&self.source, &self.text).ok_or(guard::TEMPLATE);
        self.is_a_template.then(masked).transpose()
    }

    fn at_place(
        &mut self,
        language: Language,
        start: &Start,
        edit: &Edit,
        proof: Proof,
    ) -> Result<(), Refusal> {
        let text = self.plain()?;
        let outline = Outline::in_language(&text, language);
        let Some(place) = start.place().and_then(|place| place.range()) else {
            let at_the_top = hcl::at_node(&text, &[&outline.root, &outline.root], edit);
            return self.splice(at_the_top.filter(|_| language == Language::Hcl).ok_or(COMPUTED)?);
        };
        // What a template has put into another has no place but the whole of that.
        if place == (0..text.len()) && text.ends_with('\n') {
            return Err(COMPUTED);
        }
        let block = || outline.trail_to(&place, |_| false).and_then(|mut trail| trail.pop());
        let splices = match (start, language) {
            (Start::Blocks(_), Language::Hcl) => {
                block().and_then(|block| hcl::in_blocks(&text, block, edit)).ok_or(COMPUTED)?
            }
            (Start::EncodedValues(_), Language::Hcl) => {
                match hcl::encoded_values(&text, block().ok_or(COMPUTED)?) {
                    Ok(trail) => hcl::at_node(&text, &trail, edit).ok_or(COMPUTED)?,
                    Err(making_one) => {
                        self.splice(making_one.ok_or(COMPUTED)?)?;
                        return self.at_place(language, start, edit, proof);
                    }
                }
            }
            (Start::EncodedValues(_), Language::Yaml) => return Err(COMPUTED),
            _ => place::plan(&text, language, &outline, place, start, edit, proof)?,
        };
        self.splice(splices)
    }

    fn splice(&mut self, mut splices: Vec<Splice>) -> Result<(), Refusal> {
        if let Some(masked) = self.masked()?
            && !splices.iter().all(|splice| guard::is_clear_of_marks(splice, &self.text, &masked))
        {
            return Err(guard::TEMPLATE);
        }
        let text = spliced(&self.text, &mut splices).ok_or(COMPUTED)?;
        let (mut done, mut line) = (0, 1);
        for Splice { range, new } in splices {
            line += self.text[done..range.start].matches('\n').count();
            done = range.start;
            if self.text[range.clone()] != new {
                self.changes.push(Change { line, old: self.text[range].to_owned(), new });
            }
        }
        self.text = text;
        Ok(())
    }
}
