//! Joins the edits that overlays, releases and clusters ask of one file, so that each place in it
//! gets one.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::mem::discriminant;

use indexmap::IndexMap;

use super::guard::Refusal;
use super::yaml;
use crate::base::findings::{Action, Edit, FileEdit, Start};
use crate::base::source::{Value, ValuePath};
use crate::formats::prow;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub document: usize,
    pub path: ValuePath,
}

/// What is to be done at each place, in the order in which it was first asked for.
pub(super) type Actions = IndexMap<Place, Action>;

#[derive(Default)]
pub(super) struct Merged {
    /// The last in the file comes first.
    pub at_places: Vec<(Start, Edit)>,
    pub of_workloads: Actions,
    pub of_values: Actions,
}

/// The place of each object, by the bytes at which its name stands.
type Objects = HashMap<Option<(u32, u32)>, Place>;

pub(super) fn merge(text: &str, edits: &[&FileEdit]) -> Result<Merged, Refusal> {
    let needs_documents = edits.iter().any(|edit| edit.start.goes_by_path());
    let documents = if needs_documents { yaml::parse(text)?.documents } else { Vec::new() };
    let mut objects = Objects::new();
    for (document, value) in documents.iter().enumerate() {
        index_objects(value, Place { document, path: ValuePath::default() }, &mut objects);
    }
    let mut merged = Merged::default();
    for FileEdit { edit, start, .. } in edits {
        match start {
            Start::Values => {
                add(&mut merged.of_values, place_in_values(&documents, &edit.path), &edit.action);
            }
            Start::Object(name) => {
                let object = objects.get(&name.sort_key().1);
                let object = object.ok_or("the workload cannot be found again in it")?;
                let path = object.path.followed_by(&edit.path);
                add(
                    &mut merged.of_workloads,
                    Place { document: object.document, path },
                    &edit.action,
                );
            }
            _ => add_at_place(&mut merged.at_places, start, edit),
        }
    }
    merged.at_places.sort_by_key(|(start, _)| Reverse(range_of(start)));
    Ok(merged)
}

fn range_of(start: &Start) -> Option<(u32, u32)> {
    start.place()?.sort_key().1
}

fn add_at_place(all: &mut Vec<(Start, Edit)>, start: &Start, edit: &Edit) {
    let same = all.iter_mut().find(|(other, earlier)| {
        range_of(other) == range_of(start)
            && earlier.path == edit.path
            && discriminant(&earlier.action) == discriminant(&edit.action)
    });
    match same {
        Some((_, earlier)) => join(&mut earlier.action, &edit.action),
        None => all.push((start.clone(), edit.clone())),
    }
}

/// Of several documents the last wins, as among files.
fn place_in_values(documents: &[Value], path: &ValuePath) -> Place {
    let list = path.outermost_list();
    let holder = documents.iter().rposition(|document| list.find(document).is_some());
    Place { document: holder.unwrap_or(documents.len().saturating_sub(1)), path: path.clone() }
}

fn add(actions: &mut Actions, place: Place, action: &Action) {
    actions.entry(place).and_modify(|earlier| join(earlier, action)).or_insert(action.clone());
}

/// A list gets what anyone asks for. Any other value is that of the last edit, as in a release.
fn join(earlier: &mut Action, later: &Action) {
    match (earlier, later) {
        (Action::Append { kept, new }, Action::Append { kept: more_kept, new: more_new }) => {
            // A later edit of a release keeps what an earlier one added.
            kept.extend(missing_from(&[&kept[..], new].concat(), more_kept));
            new.extend(missing_from(new, more_new));
        }
        (earlier, _) => *earlier = later.clone(),
    }
}

/// The entries of `wanted` that `list` lacks.
pub(super) fn missing_from(list: &[Value], wanted: &[Value]) -> Vec<Value> {
    let held: Vec<_> = list.iter().map(Value::to_json).collect();
    wanted.iter().filter(|entry| !held.contains(&entry.to_json())).cloned().collect()
}

fn index_objects(value: &Value, place: Place, found: &mut Objects) {
    let name = value.at("metadata.name").or(value.at("metadata.generateName")).unwrap_or(value);
    if value.is_map() {
        for name in [name].into_iter().chain(prow::names(value)) {
            found.entry(name.span.sort_key().1).or_insert(place.clone());
        }
    }
    let (items, path) = match value.get("items") {
        Some(items) => (items, place.path.key("items")),
        None => (value, place.path),
    };
    for (index, item) in items.items().iter().enumerate() {
        index_objects(item, Place { document: place.document, path: path.index(index) }, found);
    }
}
