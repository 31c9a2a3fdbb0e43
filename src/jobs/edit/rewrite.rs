//! Applies one file's edits to its text.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::guard::{self, Refusal};
use super::merge::{self, Merged};
use super::outline::{Language, Node, Outline, Shape};
use super::splice::{Splice, spliced};
use super::{hcl, words, yaml};
use crate::base::findings::{Action, Edit, FileEdit, Start};
use crate::base::source::{Source, ValuePath};
use crate::languages::read::template::{self, Masked};

const COMPUTED: Refusal = "the value is computed, and is not written out where it could be edited";

const ONE_BY_ONE: Refusal = "a patch adds the tolerations one by one, and this one needs its own";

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

/// What becomes of an edit to a template that has logic.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Templates {
    Refused,
    /// Where no mark is near. For a job that cannot do without the edit, and that reads it back.
    Edited,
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
    pub fn with(mut self, edits: &[&FileEdit], templates: Templates) -> Result<Self, Refusal> {
        let follows_values = edits.iter().all(|edit| matches!(edit.start, Start::Place(_)));
        let is_allowed = templates == Templates::Edited
            || (follows_values && guard::only_fills_in_values(&self.source));
        if self.is_a_template && !is_allowed {
            return Err(guard::TEMPLATE);
        }
        let (language, before) = (Language::of(&self.source), self.text.clone());
        let Merged { at_places, of_workloads, of_values } = merge::merge(&self.plain()?, edits)?;
        self.follows_a_value |= !at_places.is_empty();
        // From the end of the file up, so that no edit moves the place of the next.
        for (start, edit) in &at_places {
            self.at_place(language, start, edit)?;
        }
        // Workloads do not overlap, so all of them are edited in one pass.
        if !of_workloads.is_empty() {
            let text = self.plain()?;
            self.splice(yaml::at_paths(&text, &yaml::parse(&text)?, &of_workloads)?)?;
        }
        // An edit of values may go into a map that the one before has made.
        for action in &of_values {
            let text = self.plain()?;
            self.splice(yaml::at_paths(&text, &yaml::parse(&text)?, [action])?)?;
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

    fn at_place(&mut self, language: Language, start: &Start, edit: &Edit) -> Result<(), Refusal> {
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
                        return self.at_place(language, start, edit);
                    }
                }
            }
            (Start::EncodedValues(_), Language::Yaml) => return Err(COMPUTED),
            _ => plan(&text, language, &outline, place, start, edit)?,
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

fn plan(
    text: &str,
    language: Language,
    outline: &Outline,
    place: Range<usize>,
    start: &Start,
    edit: &Edit,
) -> Result<Vec<Splice>, Refusal> {
    let in_words = || {
        let is_within = text.get(place.clone()).is_some() && edit.path.0.is_empty();
        let splice = is_within.then(|| words::plan(text, place.clone(), &edit.action)).flatten();
        splice.map(|splice| vec![splice]).ok_or(COMPUTED)
    };
    if matches!(edit.action, Action::Text(_)) {
        return in_words();
    }
    let around = outline.around(place.start);
    let string = around
        .last()
        .filter(|node| node.shape == Shape::Scalar && node.range.contains(&place.start));
    let is_a_part = |node: &&&Node| node.range != place;
    if let Some(lines) = string.filter(is_a_part).and_then(|node| node.inner_lines(text, language))
        && lines.contains(&place.start)
    {
        return in_inner_yaml(text, lines, &place, start, edit);
    }
    // A value's place may leave out its quotes.
    let place_or_string = match string {
        Some(node) if node.range == (place.start.saturating_sub(1)..place.end + 1) => {
            node.range.clone()
        }
        Some(node) if node.range != place => return in_words(),
        _ => place.clone(),
    };
    let is_of_an_entry = matches!(start, Start::ListOf(_));
    let wants_a_list =
        edit.path.0.is_empty() && matches!(edit.action, Action::Append { .. }) && !is_of_an_entry;
    let is_wanted = |node: &Node| (node.shape == Shape::List) == wants_a_list;
    // YAML takes a script for one piece of text, if it takes it at all.
    let is_a_script =
        language == Language::Yaml && around.get(1).is_some_and(|top| top.shape == Shape::Scalar);
    let Some(mut trail) = outline.trail_to(&place_or_string, is_wanted).filter(|_| !is_a_script)
    else {
        let has_only_words = is_a_script || outline.root.children.is_empty();
        let is_one_word = text
            .get(place.clone())
            .is_some_and(|word| !word.contains([' ', '\n']) || word.starts_with(['\'', '"']));
        return if has_only_words && is_one_word { in_words() } else { Err(COMPUTED) };
    };
    let is_an_assignment = matches!(start, Start::Assignment(_));
    if is_an_assignment {
        trail.pop();
        trail.last().filter(|entry| entry.child("name").is_some()).ok_or(COMPUTED)?;
    }
    if let [.., holder, entry] = trail[..]
        && is_an_assignment
        && entry.shape == Shape::Block
        && matches!(edit.action, Action::Append { .. })
    {
        let path = ValuePath::of_keys(entry.name().into_iter());
        return hcl::in_blocks(text, holder, &Edit { path, ..edit.clone() }).ok_or(COMPUTED);
    }
    if is_of_an_entry || (is_an_assignment && wants_a_list) {
        trail.pop();
        trail.last().filter(|holder| holder.shape == Shape::List).ok_or(ONE_BY_ONE)?;
    }
    match language {
        Language::Yaml => yaml::at_node(text, &trail, &edit.path, &edit.action),
        Language::Hcl => hcl::at_node(text, &trail, edit).ok_or(COMPUTED),
    }
}

/// For a place among the `lines` of a heredoc or a block scalar.
fn in_inner_yaml(
    text: &str,
    lines: Range<usize>,
    place: &Range<usize>,
    start: &Start,
    edit: &Edit,
) -> Result<Vec<Splice>, Refusal> {
    let inner = &text[lines.clone()];
    let outline = Outline::in_language(inner, Language::Yaml);
    let place = place.start - lines.start..place.end - lines.start;
    let splices = plan(inner, Language::Yaml, &outline, place, start, edit)?;
    if splices.iter().any(|splice| splice.new.contains("${") || splice.new.contains("%{")) {
        return Err("the new text would be taken for a template there");
    }
    Ok(splices.into_iter().map(|splice| splice.shifted(lines.start)).collect())
}
