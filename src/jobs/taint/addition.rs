//! The candidates for a new taint, in the place and the spelling that its pool's format has.

use super::{Candidate, Spellings, Surroundings, scripts, terraform, value_of};
use crate::base::findings::{Action, Edit, FileEdit, Start};
use crate::base::model::{Pool, Provider, Shape, Taint, TaintHome, TaintSyntax, Trait, ValueRule};
use crate::base::source::{Value, ValuePath};
use crate::formats::{aks, autoscaler, encode};

pub(super) fn candidates(pool: &Pool, taint: &Taint, around: &Surroundings) -> Vec<Spellings> {
    let mut own: Vec<Spellings> = at_home(pool, taint).into_iter().map(|one| vec![one]).collect();
    own.extend(scripts::additions(pool, taint).into_iter().map(|edit| vec![vec![edit]]));
    if !pool.definition.is_terraform {
        return own;
    }
    let elsewhere = terraform::candidates(pool, taint, around);
    if terraform::is_written_out(pool) {
        [own, elsewhere].concat()
    } else {
        [elsewhere, own].concat()
    }
}

fn at_home(pool: &Pool, taint: &Taint) -> Vec<Candidate> {
    let Some(settings) = &pool.definition.settings else { return Vec::new() };
    let top = ValuePath::default();
    let mut edits = match &pool.definition.home {
        TaintHome::List(path, syntax) => in_a_list(pool, settings, path, taint, *syntax),
        TaintHome::Named(syntax) if settings.get("taints").is_some_and(Value::is_list) => {
            in_a_list(pool, settings, "taints", taint, *syntax)
        }
        TaintHome::Named(syntax) => {
            let path = top.key("taints").key(&free_name(settings.get("taints"), taint));
            let action = Action::Set(value_of(encode::taint(taint, *syntax)));
            vec![FileEdit::within(settings, Edit { path, action })]
        }
        TaintHome::ByPoolName { inputs, name, syntax } => {
            let action = Action::append(value_of(encode::taint(taint, *syntax)));
            vec![FileEdit::within(inputs, Edit { path: top.key(name).key(&pool.name), action })]
        }
        _ => Vec::new(),
    };
    if pool.is(Trait::System) && taint.to_string() == "CriticalAddonsOnly=true:NoSchedule" {
        let (path, action) = (top.key("only_critical_addons_enabled"), Action::Set(value_of(true)));
        edits.extend(
            pool.definition.is_terraform.then(|| FileEdit::within(settings, Edit { path, action })),
        );
    }
    edits.into_iter().map(|edit| vec![edit]).collect()
}

fn in_a_list(
    pool: &Pool,
    settings: &Value,
    path: &str,
    taint: &Taint,
    syntax: TaintSyntax,
) -> Vec<FileEdit> {
    let (deepest, rest) = follow(settings, path);
    if rest.0.is_empty() && deepest.is_map() && !pool.definition.is_terraform {
        let setting = Action::set_text(&autoscaler::tag_value(taint));
        return vec![FileEdit::below(&deepest.span, rest.key(taint.key()), setting)];
    }
    let syntax = if pool.provider == Some(Provider::Aks) && syntax.shape == Shape::Strings {
        aks::WRITTEN
    } else {
        syntax
    };
    let syntax = like_its_neighbours(syntax, deepest.items().last().filter(|_| rest.0.is_empty()));
    let entry = value_of(encode::taint(taint, syntax));
    if terraform::takes_blocks(pool, path) {
        let (outer, kind) = path.rsplit_once('.').unwrap_or(("", path));
        let (block, missing) = follow(settings, outer);
        let edit = Edit { path: missing.key(kind), action: Action::append(entry) };
        return vec![FileEdit::starting(Start::Blocks(block.span.clone()), edit)];
    }
    let mut edits =
        vec![FileEdit::below(&deepest.span, rest.clone(), Action::append(entry.clone()))];
    if !rest.0.is_empty() && pool.taints().next().is_some() {
        // The tool's default taints hold only while no list is written.
        let kept = pool.taints().map(|own| value_of(encode::taint(own, syntax))).collect();
        edits.push(FileEdit::below(&deepest.span, rest, Action::Append { kept, new: vec![entry] }));
    }
    edits
}

/// The last value on a dotted path that is there, and the keys that are left. A block that stands
/// once is read as a list of one.
pub(super) fn follow<'a>(root: &'a Value, path: &str) -> (&'a Value, ValuePath) {
    let keys: Vec<&str> = path.split('.').filter(|key| !key.is_empty()).collect();
    let mut value = root;
    for (depth, key) in keys.iter().enumerate() {
        let Some(child) = value.get(key).filter(|_| value.is_map()) else {
            return (value, ValuePath::of_keys(keys[depth..].iter().copied()));
        };
        value = match child.items() {
            [only] if !key.to_ascii_lowercase().contains("taint") => only,
            _ => child,
        };
    }
    (value, ValuePath::default())
}

/// For a format that takes both strings and objects.
pub(super) fn like_its_neighbours(syntax: TaintSyntax, last: Option<&Value>) -> TaintSyntax {
    match syntax.shape {
        Shape::Either if last.is_some_and(Value::is_map) => {
            TaintSyntax { shape: Shape::Objects, value: ValueRule::Required, ..syntax }
        }
        _ => syntax,
    }
}

/// For a map whose keys are only names for its taints.
pub(super) fn free_name(map: Option<&Value>, taint: &Taint) -> String {
    if map.is_some_and(|map| map.has(taint.key())) {
        format!("{}:{}", taint.key(), taint.effect())
    } else {
        taint.key().to_owned()
    }
}
