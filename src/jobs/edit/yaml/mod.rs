//! Edits to YAML and JSON. Each is proved by reading the text back: nothing else may have changed.

mod splice;
mod style;

use std::ops::Range;

use serde_json::Value as Json;

use super::guard::Refusal;
use super::merge::Place;
use super::outline::{Node, Shape};
use super::removal::Remover;
use super::rewrite::Proof;
use super::splice::{Splice, line_end, spliced};
use crate::base::findings::Action;
use crate::base::source::{Origin, Source, Span, Step, Value, ValuePath};
use crate::languages::read::{Parsed, yaml};
use style::Style;

const SHARED: Refusal =
    "the edit would change other values too, as under a YAML anchor that is used elsewhere";

pub(super) fn parse(text: &str) -> Result<Parsed, Refusal> {
    yaml::parse(&Source::new("edited", Origin::Stream, text))
        .map_err(|_| "it is not plain YAML or JSON")
}

/// For places that do not overlap. `before` is `text`, parsed.
pub(super) fn at_paths<'a>(
    text: &str,
    before: &Parsed,
    actions: impl IntoIterator<Item = (&'a Place, &'a Action)>,
    proof: Proof,
) -> Result<Vec<Splice>, Refusal> {
    let style = Style::of(text, before.documents.first());
    let mut expected: Vec<Json> = before.documents.iter().map(Value::to_json).collect();
    expected.resize(expected.len().max(1), Json::Null);
    let mut splices = Vec::new();
    for (Place { document, path }, action) in actions {
        let old = before.documents.get(*document);
        let (more, meant) = splice::plan(text, &style, old, path, action).ok_or(SHARED)?;
        let aliases = old.filter(|_| proof == Proof::ByClusters).map(|old| aliases_of(old, path));
        for path in aliases.unwrap_or_default().iter().chain([path]) {
            *slot(&mut expected[*document], path).ok_or(SHARED)? = meant.to_json();
        }
        splices.extend(more);
    }
    proved(text, before, splices, &expected)
}

/// The paths that lead to the same list, or into the same taint, toleration, or map of taints or tags.
fn aliases_of(document: &Value, path: &ValuePath) -> Vec<ValuePath> {
    let (deepest, rest) = path.deepest_in(document);
    let name = ValuePath(path.0[..path.0.len() - rest.0.len()].to_vec());
    let is_of_taints = matches!(name.last_key(), Some("taints" | "tags" | "cloudLabels"));
    let is_too_wide = deepest.is_map() && !deepest.has("key") && !is_of_taints;
    let mut found = Vec::new();
    let mut waiting = vec![(ValuePath::default(), document)];
    while let Some((path, value)) = waiting.pop().filter(|_| !is_too_wide) {
        if value.span.range() == deepest.span.range() && value.depth() == deepest.depth() {
            found.push(path.followed_by(&rest));
        }
        let items = value.items().iter().enumerate();
        waiting.extend(items.map(|(index, item)| (path.index(index), item)));
        waiting.extend(value.fields().map(|(key, field)| (path.key(key), field)));
    }
    found
}

/// For `path` below the last node of `trail`. What is set, renamed or removed at the node itself
/// changes for its aliases too.
pub(super) fn at_node(
    text: &str,
    trail: &[&Node],
    path: &ValuePath,
    action: &Action,
    proof: Proof,
) -> Result<Vec<Splice>, Refusal> {
    let before = parse(text)?;
    let ([_, top, below @ ..], [.., parent, node]) = (trail, trail) else { return Err(SHARED) };
    let steps = below.iter().map(|node| match node.name() {
        Some(name) => Step::Key(name.to_owned()),
        None => Step::Index(node.index),
    });
    let place =
        Place { document: top.index, path: ValuePath(steps.chain(path.0.clone()).collect()) };
    if !path.0.is_empty() || matches!(action, Action::Append { .. }) {
        return at_paths(text, &before, [(&place, action)], proof);
    }
    let (style, document) =
        (Style::of(text, before.documents.first()), &before.documents[top.index]);
    let splices = match action {
        Action::Remove => remove(text, trail, parent, node, document, &place.path),
        Action::Rename(name) => {
            node.key.as_ref().map(|key| vec![style.in_place_of(text, key.range.clone(), name)])
        }
        _ => splice::plan(text, &style, Some(document), &place.path, action).map(|plan| plan.0),
    };
    let changed = |value| as_changed(value, node, action);
    let expected: Vec<Json> = before.documents.iter().map(changed).collect();
    proved(text, &before, splices.ok_or(SHARED)?, &expected)
}

fn remove(
    text: &str,
    trail: &[&Node],
    parent: &Node,
    node: &Node,
    document: &Value,
    path: &ValuePath,
) -> Option<Vec<Splice>> {
    let holder = ValuePath(path.0.split_last()?.1.to_vec()).find(document)?;
    let remover = Remover { text, comments: comments(text, trail[0]) };
    if style::is_flow(holder) {
        remover.bracketed(parent, node)
    } else {
        remover.indented(parent, node, holder.children().count() == 1)
    }
}

fn comments(text: &str, file: &Node) -> Vec<Range<usize>> {
    let scalars: Vec<&Node> =
        file.all().into_iter().filter(|node| node.shape == Shape::Scalar).collect();
    let mut comments: Vec<Range<usize>> = Vec::new();
    for (at, _) in text.match_indices('#') {
        let follows_a_space = at == 0 || text[..at].ends_with(char::is_whitespace);
        let is_in_a_comment = comments.last().is_some_and(|last| last.contains(&at));
        let next = scalars.partition_point(|scalar| scalar.range.end <= at);
        let is_in_a_value = scalars.get(next).is_some_and(|scalar| scalar.range.contains(&at));
        if follows_a_space && !is_in_a_comment && !is_in_a_value {
            comments.push(at..line_end(text, at));
        }
    }
    comments
}

/// `value`, with the action done wherever `target` shows in it.
fn as_changed(value: &Value, target: &Node, action: &Action) -> Json {
    let is_the_target = |key: Option<&Span>, child: &Value| match (&target.key, action) {
        (Some(own), Action::Remove | Action::Rename(_)) => {
            key.and_then(Span::range).as_ref() == Some(&own.range)
        }
        _ => {
            child.span.range().as_ref() == Some(&target.range)
                && child.is_list() == (target.shape == Shape::List)
        }
    };
    let changed = |key: Option<&Span>, child: &Value| match action {
        Action::Remove if is_the_target(key, child) => None,
        Action::Set(new) if is_the_target(key, child) => Some(new.to_json()),
        _ => Some(as_changed(child, target, action)),
    };
    if value.is_list() {
        return value.items().iter().filter_map(|item| changed(None, item)).collect();
    }
    let Some(entries) = value.entries() else { return value.to_json() };
    let mut fields = serde_json::Map::new();
    for (name, entry) in entries {
        let name = match action {
            Action::Rename(new) if is_the_target(Some(&entry.key_span), &entry.value) => new,
            _ => &**name,
        };
        fields.extend(changed(Some(&entry.key_span), &entry.value).map(|new| (name.into(), new)));
    }
    fields.into()
}

fn proved(
    text: &str,
    before: &Parsed,
    mut splices: Vec<Splice>,
    expected: &[Json],
) -> Result<Vec<Splice>, Refusal> {
    let after = parse(&spliced(text, &mut splices).ok_or(SHARED)?).map_err(|_| SHARED)?;
    // A key that is written twice reads back as one, and only its warning shows it.
    let is_as_meant = after.warnings.len() <= before.warnings.len()
        && after.documents.iter().map(Value::to_json).collect::<Vec<_>>() == expected;
    match (is_as_meant, text.contains(" &")) {
        (true, _) => Ok(splices),
        (false, true) => Err(SHARED),
        (false, false) => Err("as it is laid out here, the edit would change other values too"),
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
