//! Applies one file's edits to its text, and proves by reading it back that nothing else changed.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::Value as Json;

use super::guard::{self, Refusal};
use super::merge::{self, Place};
use super::splice::{self, Splice};
use super::style::Style;
use crate::base::findings::{Action, FileEdit};
use crate::base::source::{Origin, Source, Step, Value, ValuePath};
use crate::languages::read::{Parsed, yaml};

const SHARED: Refusal =
    "the edit would change other values too, as under a YAML anchor that is used elsewhere";

/// A file's new text, verified and not yet written.
#[derive(Clone)]
pub(super) struct Rewrite {
    /// The file as it was read.
    pub source: Arc<Source>,
    pub text: String,
    /// Each piece of new text, with the line that it goes into.
    pub additions: Vec<(usize, String)>,
    pub paths: BTreeSet<ValuePath>,
}

impl Rewrite {
    /// With no edit yet.
    pub fn of(source: &Arc<Source>) -> Result<Self, Refusal> {
        guard::check_file(source)?;
        Ok(Self {
            source: source.clone(),
            text: source.text.clone(),
            additions: Vec::new(),
            paths: BTreeSet::new(),
        })
    }

    /// A file gets all the edits or none. They were planned on its text as it is now.
    pub fn with(mut self, edits: &[&FileEdit]) -> Result<Self, Refusal> {
        let mut parsed = parse(&self.text)?;
        let merged = merge::merge(&parsed.documents, edits)?;
        // Workloads do not overlap, so all of them are edited in one pass.
        if !merged.of_workloads.is_empty() {
            parsed = self.apply(&parsed, &merged.of_workloads)?;
        }
        // An edit of values may go into a map that the one before has made.
        for action in &merged.of_values {
            parsed = self.apply(&parsed, [action])?;
        }
        self.paths.extend(edits.iter().map(|each| each.edit.path.clone()));
        Ok(self)
    }

    /// `before` is the text as it is. Gives the new text, read back.
    fn apply<'a>(
        &mut self,
        before: &Parsed,
        actions: impl IntoIterator<Item = (&'a Place, &'a Action)>,
    ) -> Result<Parsed, Refusal> {
        let style = Style::of(&self.text, before.documents.first());
        let mut expected: Vec<Json> = before.documents.iter().map(Value::to_json).collect();
        expected.resize(expected.len().max(1), Json::Null);
        let mut splices = Vec::new();
        for (Place { document, path }, action) in actions {
            let old = before.documents.get(*document);
            let (more, meant) =
                splice::plan(&self.text, &style, old, path, action).ok_or(SHARED)?;
            *slot(&mut expected[*document], path).ok_or(SHARED)? = meant.to_json();
            splices.extend(more);
        }
        self.splice(splices)?;

        let after = parse(&self.text).map_err(|_| SHARED)?;
        // A key that is written twice reads back as one, and only its warning shows it.
        let is_as_meant = after.warnings.len() <= before.warnings.len()
            && after.documents.iter().map(Value::to_json).eq(expected);
        if is_as_meant { Ok(after) } else { Err(SHARED) }
    }

    fn splice(&mut self, mut splices: Vec<Splice>) -> Result<(), Refusal> {
        splices.sort_by_key(|splice| splice.range.start);
        // Workloads that share their spec through an anchor ask for the very same text.
        splices.dedup();
        let (mut text, mut done, mut line) = (String::new(), 0, 1);
        for Splice { range, new } in splices {
            let kept = self.text.get(done..range.start).ok_or(SHARED)?;
            line += kept.matches('\n').count();
            text.extend([kept, &new]);
            done = range.end;
            if !new.is_empty() {
                self.additions.push((line, new));
            }
        }
        self.text = text + &self.text[done..];
        Ok(())
    }
}

/// The place at `path`, made if need be.
fn slot<'a>(root: &'a mut Json, path: &ValuePath) -> Option<&'a mut Json> {
    path.0.iter().try_fold(root, |node, step| match step {
        Step::Index(index) => node.get_mut(index),
        Step::Key(key) => {
            if !node.is_object() {
                *node = Json::Object(serde_json::Map::new());
            }
            Some(node.as_object_mut()?.entry(key).or_insert(Json::Null))
        }
    })
}

fn parse(text: &str) -> Result<Parsed, Refusal> {
    yaml::parse(&Source::new("edited", Origin::Stream, text))
        .map_err(|_| "it is not plain YAML or JSON")
}
