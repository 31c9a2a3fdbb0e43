//! The candidates for the tags from which cluster-autoscaler learns a pool's taints.

use serde_json::json;

use super::{Candidate, Step, value_of};
use crate::base::findings::{Action, Edit, FileEdit, Start};
use crate::base::model::{Pool, Taint, TaintTag};
use crate::base::source::{Value, ValuePath};
use crate::formats::autoscaler::{tag_name, tag_value};

pub(super) fn candidates(pool: &Pool, step: &Step) -> Vec<Candidate> {
    let tags = &pool.definition.tags;
    match (tags.iter().find(|tag| Some(&tag.taint) == step.old.as_ref()), &step.new) {
        (Some(old), Some(new)) => replacements(old, new),
        (Some(old), None) => vec![vec![FileEdit::at(&old.places.entry, Action::Remove)]],
        (None, Some(new)) => additions(pool, new).into_iter().map(|edit| vec![edit]).collect(),
        (None, None) => Vec::new(),
    }
}

fn replacements(old: &TaintTag, new: &Taint) -> Vec<Candidate> {
    let (name, places) = (tag_name("taint", new.key(), old.is_azure), &old.places);
    let of_name = if places.entry.sort_key() == places.name.sort_key() {
        Action::Rename(name)
    } else {
        Action::Set(value_of(name))
    };
    let mut edits = Vec::new();
    if old.taint.value() != new.value() {
        edits.push(FileEdit::at(&places.value, Action::Set(value_of(tag_value(new)))));
    }
    if old.taint.key() != new.key() {
        edits.push(FileEdit::at(&places.name, of_name));
    }
    vec![edits]
}

fn additions(pool: &Pool, taint: &Taint) -> Vec<FileEdit> {
    let definition = &pool.definition;
    let has_azure_tags =
        |holder: &Value| holder.fields().any(|(name, _)| name.starts_with("k8s.io_"));
    let name = tag_name("taint", taint.key(), definition.tag_holders.iter().any(has_azure_tags));
    let (top, value) = (ValuePath::default(), tag_value(taint));
    let set = Action::Set(value_of(value.as_str()));
    let object = json!({"key": name, "value": value, "propagate_at_launch": true});

    let mut holders: Vec<&Value> = definition.tag_holders.iter().collect();
    holders.sort_by_key(|holder| !holder.to_json().to_string().contains("node-template"));
    let mut edits = Vec::new();
    for holder in holders {
        edits.push(match holder.items().last() {
            _ if holder.is_map() => FileEdit::below(&holder.span, top.key(&name), set.clone()),
            Some(last) if last.has("Key") => FileEdit::at(
                &holder.span,
                Action::append(value_of(json!({"Key": name, "Value": value}))),
            ),
            _ => FileEdit::at(&holder.span, Action::append(value_of(object.clone()))),
        });
    }
    let Some(settings) = &definition.settings else { return edits };
    if settings.span.text().is_some_and(|header| header.contains("aws_autoscaling_group")) {
        let edit = Edit { path: top.key("tag"), action: Action::append(value_of(object)) };
        edits.push(FileEdit::starting(Start::Blocks(settings.span.clone()), edit));
    } else if definition.is_terraform && pool.size.min.is_some() && settings.has("asg_min_size") {
        edits.push(FileEdit::below(
            &settings.span,
            top.key("tags"),
            Action::append(value_of(object)),
        ));
    } else {
        let holder = if definition.is_terraform { "autoscaling_group_tags" } else { "tags" };
        edits.push(FileEdit::below(&settings.span, top.key(holder).key(&name), set));
    }
    edits
}
