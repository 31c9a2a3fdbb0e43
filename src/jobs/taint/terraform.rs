//! In Terraform a pool's taints often come from a variable, under a name and in a shape of the
//! team's own. These are the places where a person would look.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::addition::{follow, free_name};
use super::{Spellings, Surroundings, value_of};
use crate::base::findings::{Action, FileEdit};
use crate::base::model::{Pool, Taint, TaintHome, TaintSyntax, ValueRule};
use crate::base::source::{Source, Span, Value, ValuePath};
use crate::formats::{autoscaler, encode};
use crate::jobs::edit::{Node, Outline, Shape};

/// Each place costs one more reading of the cluster.
const MOST_NAMES: usize = 6;
const MOST_ENTRIES: usize = 5;

/// Whether the format's own place for the taints is written out within the pool's settings, or is
/// absent.
pub(super) fn is_written_out(pool: &Pool) -> bool {
    let path = match pool.definition.home {
        TaintHome::List(path, _) => path,
        TaintHome::Named(_) => "taints",
        _ => return true,
    };
    let Some(settings) = &pool.definition.settings else { return true };
    let (deepest, _) = follow(settings, path);
    let is_inside = |own: &Node| {
        let all = own.all();
        let is_dynamic =
            |node: &&Node| node.name() == Some("taint") && node.child("content").is_some();
        deepest.span.sort_key().0 == settings.span.sort_key().0
            && deepest.span.range().is_some_and(|range| own.range.contains(&range.start))
            && !all.iter().any(is_dynamic)
    };
    with_nodes_around(&settings.span, |around| around.last().is_some_and(|own| is_inside(own)))
}

/// Whether the taints at `path` are nested blocks of a resource, and no list that is assigned.
pub(super) fn takes_blocks(pool: &Pool, path: &str) -> bool {
    let Some(settings) = pool.definition.settings.as_ref() else { return false };
    let is_a_resource = |around: &[&Node]| {
        let is_assigned = |node: &&Node| node.name() == Some("taint") && node.shape != Shape::Block;
        around.get(1).is_some_and(|top| top.name() == Some("resource") && top.shape == Shape::Block)
            && around.last().is_some_and(|own| !own.all().iter().any(is_assigned))
    };
    path.rsplit('.').next().is_some_and(|kind| !kind.ends_with('s'))
        && with_nodes_around(&settings.span, is_a_resource)
}

fn with_nodes_around(place: &Span, test: impl Fn(&[&Node]) -> bool) -> bool {
    let Some((source, range)) = place.source().zip(place.range()) else { return false };
    test(&Outline::of(source).around(range.start))
}

pub(super) fn candidates(pool: &Pool, taint: &Taint, around: &Surroundings) -> Vec<Spellings> {
    let mut outlines = Outlines::default();
    let names = names_for_taints(pool, around.files);
    let mut candidates = Vec::new();
    for entry in own_entries(pool, around, &mut outlines) {
        for name in &names {
            candidates.push(spellings(&entry, ValuePath::default().key(name), taint));
        }
    }
    // Variables that a person would set come before the code's own values.
    let mut files: Vec<_> = around.files.iter().filter(|file| is_terraform(file)).collect();
    files.sort_by_key(|file| !is_tfvars(file));
    for file in files {
        for (name, node) in named_values(outlines.of(file), &file.text) {
            if names.contains(&name) {
                let place = Span::new(file, node.range.clone());
                if node.shape != Shape::List {
                    candidates.push(spellings(&place, ValuePath::default().key(&pool.name), taint));
                }
                candidates.push(spellings(&place, ValuePath::default(), taint));
            }
        }
    }
    candidates
}

#[derive(Default)]
struct Outlines(IndexMap<String, Outline>);

impl Outlines {
    fn of(&mut self, file: &Source) -> &Outline {
        self.0.entry(file.name.clone()).or_insert_with(|| Outline::of(file))
    }
}

fn is_tfvars(file: &Source) -> bool {
    file.has_suffix(".tfvars") || file.has_suffix(".tfvars.json")
}

pub(super) fn is_terraform(file: &Source) -> bool {
    is_tfvars(file) || [".tf", ".tf.json", ".tofu", ".hcl"].iter().any(|end| file.has_suffix(end))
}

/// The words with `taint` in them, from the pool's own definition outwards.
fn names_for_taints(pool: &Pool, files: &[Arc<Source>]) -> IndexSet<String> {
    let place = pool.definition.settings.as_ref().map_or(&pool.span, |settings| &settings.span);
    let from_there =
        place.source().zip(place.range()).map(|(file, range)| &file.text[range.start..]);
    let all = files.iter().filter(|file| is_terraform(file)).map(|file| file.text.as_str());
    let lines = from_there.into_iter().chain(all).flat_map(str::lines);
    let code = lines
        .filter(|line| !line.trim_start().starts_with(['#', '/']) && !line.contains("description"));
    let words = code.flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
    let mut names: IndexSet<String> = words
        .filter(|word| word.to_ascii_lowercase().contains("taint"))
        .map(str::to_owned)
        .collect();
    // That one is mostly the block's kind, or its iterator.
    names.sort_by_key(|name| name == "taint");
    names.truncate(MOST_NAMES);
    names
}

/// The objects, module calls and tfvars files that give the pool some setting: first those that
/// the fewest other pools have a setting from.
fn own_entries(pool: &Pool, around: &Surroundings, outlines: &mut Outlines) -> Vec<Span> {
    let mut entries = holders_of(pool, outlines);
    for file in around.files.iter().filter(|file| is_terraform(file)) {
        let keyed = outlines.of(file).root.all().into_iter().filter(|node| {
            node.shape == Shape::Map && node.name().is_some_and(|key| ends_in(&pool.name, key))
        });
        entries.extend(keyed.map(|node| Span::new(file, node.range.clone())));
    }
    let others: Vec<Vec<Span>> =
        around.pools.iter().map(|other| holders_of(other, outlines)).collect();
    let is_same = |one: &Span, other: &Span| one.sort_key() == other.sort_key();
    let mut ranked: Vec<(usize, Span)> = Vec::new();
    for entry in entries {
        if !ranked.iter().any(|(_, known)| is_same(known, &entry)) {
            let sharers =
                others.iter().filter(|theirs| theirs.iter().any(|it| is_same(it, &entry)));
            ranked.push((sharers.count().max(1), entry));
        }
    }
    ranked.sort_by_key(|(sharers, entry)| (*sharers, entry.range().is_none()));
    ranked.into_iter().take(MOST_ENTRIES).map(|(_, entry)| entry).collect()
}

/// As `nb-gpu` ends in `gpu`.
fn ends_in(name: &str, key: &str) -> bool {
    name.strip_suffix(key).is_some_and(|start| start.is_empty() || start.ends_with(['-', '_']))
}

/// What each of the pool's plain settings is written in, outside of resources and declarations.
fn holders_of(pool: &Pool, outlines: &mut Outlines) -> Vec<Span> {
    let mut places = vec![pool.name_span.clone()];
    pool.definition.settings.iter().for_each(|settings| add_places(settings, &mut places));
    let mut holders = Vec::new();
    for place in places {
        let Some((file, range)) = place.source().zip(place.range()) else { continue };
        let around = outlines.of(file).around(range.start);
        let is_in = |kind| {
            around.get(1).is_some_and(|top| top.shape == Shape::Block && top.name() == Some(kind))
        };
        if is_in("resource")
            || (is_in("variable") && around.get(2).and_then(|node| node.name()) != Some("default"))
        {
            continue;
        }
        let objects = around.iter().rev().filter(|node| node.shape == Shape::Map).take(2);
        holders.extend(objects.map(|node| Span::new(file, node.range.clone())));
        if is_in("module") {
            holders.push(Span::new(file, around[1].range.clone()));
        } else if file.has_suffix(".tfvars") {
            holders.push(Span::whole(file));
        }
    }
    holders
}

/// Labels are left out, since taints never stand among them.
fn add_places(value: &Value, places: &mut Vec<Span>) {
    if value.depth() == 0 {
        places.push(value.span.clone());
    }
    value.items().iter().for_each(|item| add_places(item, places));
    let is_a_setting =
        |name: &str| !["label", "tag", "taint"].iter().any(|word| name.contains(word));
    for (_, field) in value.fields().filter(|(name, _)| is_a_setting(name)) {
        add_places(field, places);
    }
}

/// The collections of a file's top level, its locals, its module calls and its variables' defaults.
fn named_values<'a>(outline: &'a Outline, text: &str) -> Vec<(String, &'a Node)> {
    let mut named = Vec::new();
    for top in &outline.root.children {
        match (top.name(), &top.key) {
            (Some("variable"), Some(header)) if top.shape == Shape::Block => {
                let name =
                    text[header.range.clone()].rsplit(['"', ' ']).find(|word| !word.is_empty());
                named.extend(
                    name.zip(top.child("default")).map(|(name, node)| (name.to_owned(), node)),
                );
            }
            (Some("resource" | "data" | "output"), _) if top.shape == Shape::Block => {}
            _ => {
                let own = [top].into_iter().chain(&top.children);
                named.extend(own.filter_map(|node| Some((node.name()?.to_owned(), node))));
            }
        }
    }
    named.retain(|(_, node)| matches!(node.shape, Shape::List | Shape::Map | Shape::Call(_)));
    named
}

/// In a list or a map, as an object of either spelling or as text.
fn spellings(place: &Span, path: ValuePath, taint: &Taint) -> Spellings {
    let with_a_value = |syntax| TaintSyntax { value: ValueRule::Required, ..syntax };
    let syntaxes = [
        with_a_value(TaintSyntax::UPPER),
        with_a_value(TaintSyntax::KUBE),
        with_a_value(TaintSyntax::STRINGS),
        TaintSyntax::UPPER,
    ];
    let mut entries = Vec::from(syntaxes.map(|syntax| value_of(encode::taint(taint, syntax))));
    entries.push(value_of(taint.spelled(TaintSyntax::UPPER.spelling)));
    let listed = entries.iter().map(|entry| (path.clone(), Action::append(entry.clone())));
    let by_key = [
        serde_json::json!({"value": taint.value(), "effect": taint.effect().spelled(TaintSyntax::UPPER.spelling)}),
        autoscaler::tag_value(taint).into(),
        taint.value().into(),
    ];
    let in_a_map = entries[..2].iter().cloned().chain(by_key.map(value_of));
    let named = in_a_map.map(|entry| (path.key(&free_name(None, taint)), Action::Set(entry)));
    listed.chain(named).map(|(path, action)| vec![FileEdit::below(place, path, action)]).collect()
}
