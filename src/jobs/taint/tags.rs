//! The candidates for the tags from which cluster-autoscaler learns a pool's taints.

use std::sync::Arc;

use serde_json::json;

use super::{Candidate, Step, TaintChange, value_of};
use crate::base::findings::{Action, Edit, FileEdit, Start};
use crate::base::model::{Pool, TagPlaces, Taint, TaintTag};
use crate::base::source::{Source, Span, Value, ValuePath};
use crate::formats::autoscaler::{tag_name, tag_value};
use crate::jobs::edit::{Node, Outline};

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
        Action::set_text(&name)
    };
    let mut edits = Vec::new();
    if old.taint.value() != new.value() {
        edits.push(FileEdit::at(&places.value, Action::set_text(&tag_value(new))));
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
    let set = Action::set_text(&value);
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

/// The edits for each `aws_autoscaling_group_tag` that tells of a taint which no pool keeps. Which
/// group such a resource is for shows only in a plan.
pub(crate) fn lone_tags(
    change: &TaintChange,
    file: &Arc<Source>,
    pools: &[&Pool],
) -> Vec<FileEdit> {
    const RESOURCE: &str = "\"aws_autoscaling_group_tag\"";
    if !file.text.contains(RESOURCE) {
        return Vec::new();
    }
    let mut edits = Vec::new();
    for block in &Outline::of(file).root.children {
        let header = block.key.as_ref().map(|key| Span::new(file, key.range.clone()));
        let Some(header) =
            header.filter(|own| own.text().is_some_and(|text| text.contains(RESOURCE)))
        else {
            continue;
        };
        let is_kept =
            |tag: &TaintTag| pools.iter().any(|pool| pool.taints().any(|own| *own == tag.taint));
        let Some(tag) = written_tag(block, &header).filter(|tag| !is_kept(tag)) else { continue };
        match change.fate_of(&tag.taint) {
            Some(new) => edits.extend(replacements(&tag, &new).concat()),
            None => edits.push(FileEdit::at(&header, Action::Remove)),
        }
    }
    edits
}

fn written_tag(resource: &Node, header: &Span) -> Option<TaintTag> {
    let place = |field| {
        Some(Span::new(header.source()?, resource.child("tag")?.child(field)?.range.clone()))
    };
    let (name, value) = (place("key")?, place("value")?);
    let key = name.text()?.trim_matches('"').strip_prefix(&tag_name("taint", "", false))?;
    let taint = format!("{key}={}", value.text()?.trim_matches('"')).parse().ok()?;
    Some(TaintTag {
        taint,
        places: TagPlaces { entry: header.clone(), name, value },
        is_azure: false,
    })
}
