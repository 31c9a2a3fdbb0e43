//! Applies one file's changes to its text, and proves by reading it back that nothing else changed.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value as Json;

use super::splice::{self, Splice};
use super::style::Style;
use crate::base::findings::{Change, Edit};
use crate::base::source::{Origin, Source, Step, Value, ValuePath};
use crate::languages::read::yaml;

const SHARED: &str =
    "the edit would change other values too, as under a YAML anchor that is used elsewhere";

pub(super) struct Draft {
    pub text: String,
    /// Each piece of new text, with the line that it goes into.
    pub additions: Vec<(usize, String)>,
}

/// A document, and a path in it.
type Place = (usize, ValuePath);

/// The error says why the file must be left alone.
pub(super) fn new_text(source: &Arc<Source>, changes: &[&Change]) -> Result<Draft, &'static str> {
    if source.is_generated() {
        return Err(
            "it is generated, or is not a plain YAML or JSON file, so the change belongs in its source",
        );
    }
    if changes.iter().any(|change| change.edit.value.first_gap().is_some()) {
        return Err("the list holds a value that the files do not give");
    }
    let mut draft = Draft { text: source.text.clone(), additions: Vec::new() };
    let mut documents = parse(&draft.text)?;

    // Workloads do not overlap, so all of them are edited in one pass.
    let mut objects = HashMap::new();
    for (index, document) in documents.iter().enumerate() {
        index_objects(document, (index, ValuePath::default()), &mut objects);
    }
    let mut of_workloads = Vec::new();
    for change in changes {
        let Some(name) = &change.object else { continue };
        let (index, object) =
            objects.get(&name.sort_key().1).ok_or("the workload cannot be found again in it")?;
        of_workloads.push((
            (*index, ValuePath([&object.0[..], &change.edit.path.0].concat())),
            &change.edit,
        ));
    }
    if !of_workloads.is_empty() {
        documents = draft.apply(&documents, &of_workloads)?;
    }

    // A change to values may build on the one before.
    for change in changes.iter().filter(|change| change.object.is_none()) {
        let list = change.edit.path.outermost_list();
        // Of several documents the last wins, as among files.
        let holder = documents.iter().rposition(|document| list.find(document).is_some());
        let place = (holder.unwrap_or(documents.len().saturating_sub(1)), change.edit.path.clone());
        documents = draft.apply(&documents, &[(place, &change.edit)])?;
    }
    Ok(draft)
}

impl Draft {
    /// `documents` are those of the text as it is. Gives those of the new text.
    fn apply(
        &mut self,
        documents: &[Value],
        edits: &[(Place, &Edit)],
    ) -> Result<Vec<Value>, &'static str> {
        let style = Style::of(&self.text, documents.first());
        let mut expected: Vec<Json> = documents.iter().map(Value::to_json).collect();
        expected.resize(expected.len().max(1), Json::Null);
        let mut splices = Vec::new();
        for ((index, path), edit) in edits {
            let (more, meant) = splice::plan(&self.text, &style, documents.get(*index), path, edit)
                .ok_or(SHARED)?;
            *slot(&mut expected[*index], path).ok_or(SHARED)? = meant.to_json();
            splices.extend(more);
        }
        splices.sort_by_key(|splice| splice.range.start);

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
        let after = parse(&self.text).map_err(|_| SHARED)?;
        if after.iter().map(Value::to_json).eq(expected) { Ok(after) } else { Err(SHARED) }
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

fn parse(text: &str) -> Result<Vec<Value>, &'static str> {
    let parsed = yaml::parse(&Source::new("edited", Origin::Stream, text));
    parsed.map(|parsed| parsed.documents).map_err(|_| "it is not plain YAML or JSON")
}

/// Notes the place of each object, by where its name stands.
fn index_objects(
    value: &Value,
    (document, path): Place,
    found: &mut HashMap<Option<(u32, u32)>, Place>,
) {
    let name = value.at("metadata.name").or(value.at("metadata.generateName")).unwrap_or(value);
    if value.is_map() {
        found.entry(name.span.sort_key().1).or_insert((document, path.clone()));
    }
    let (items, path) =
        value.get("items").map_or((value, path.clone()), |items| (items, path.key("items")));
    for (index, item) in items.items().iter().enumerate() {
        index_objects(item, (document, path.index(index)), found);
    }
}
