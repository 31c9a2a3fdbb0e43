//! Edits to HCL: its blocks, and the lists and objects that are written out.

mod insertion;
mod layout;
mod outline;

pub(super) use layout::restored;
pub(super) use outline::outline;

use super::outline::{Node, Shape};
use super::removal::Remover;
use super::splice::{Splice, nested_in};
use crate::base::findings::{Action, Edit};
use crate::base::source::{Step, Value};
use crate::languages::read;
use crate::languages::write;
use insertion::{Entry, Inserter};

/// For `edit.path` below the last node of `trail`.
pub(super) fn at_node(text: &str, trail: &[&Node], edit: &Edit) -> Option<Vec<Splice>> {
    let [.., mut parent, mut node] = *trail else { return None };
    let mut rest = &edit.path.0[..];
    while let Some(step) = rest.first() {
        let holder = written_out(node, &Shape::Map);
        let child = match step {
            Step::Key(name) => holder.child(name),
            Step::Index(index) => node.children.get(*index).filter(|_| node.shape == Shape::List),
        };
        let Some(child) = child else { break };
        (parent, node, rest) = (holder, child, &rest[1..]);
    }
    let (inserter, whole) = (Inserter::new(text), edit.action.result());
    match (&edit.action, rest) {
        (Action::Remove, []) => {
            Remover { text, comments: read::hcl::opaque(text).comments }.bracketed(parent, node)
        }
        (Action::Rename(name), []) => {
            let key = node.key.as_ref()?.range.clone();
            let is_quoted = text[key.clone()].starts_with('"');
            let new = if is_quoted { write::hcl::string(name) } else { write::hcl::key(name) };
            Some(vec![Splice::replace(key, new)])
        }
        (Action::Set(_), []) => inserter.replace(node, &whole.to_json()),
        (Action::Set(_) | Action::Append { .. }, _) if node.shape == Shape::Null => {
            inserter.replace(node, &nested_in(rest, &whole))
        }
        (Action::Append { new, .. }, []) => {
            let list = written_out(node, &Shape::List);
            let entries = if list.children.is_empty() { whole.items() } else { new };
            inserter.add(list, entries.iter().map(|item| Entry::Item(item.to_json())).collect())
        }
        (Action::Set(_) | Action::Append { .. }, [Step::Key(name), below @ ..]) => {
            let entry = Entry::Pair(name.clone(), nested_in(below, &whole));
            inserter.add(written_out(node, &Shape::Map), vec![entry])
        }
        _ => None,
    }
}

/// Adds a nested block for each new entry, and makes the blocks on the way there.
pub(super) fn in_blocks(text: &str, block: &Node, edit: &Edit) -> Option<Vec<Splice>> {
    let Action::Append { new, .. } = &edit.action else { return None };
    let kinds: Vec<&str> = edit.path.keys().collect();
    let blocks = new.iter().map(Value::to_json);
    let entries =
        blocks.map(|fields| Entry::Block(kinds.iter().map(|&kind| kind.into()).collect(), fields));
    Inserter::new(text).add(block, entries.collect()).filter(|_| block.shape == Shape::Block)
}

/// The object of the `yamlencode` that ends a `helm_release`'s values. If there is none, the
/// splices that add an empty one.
pub(super) fn encoded_values<'a>(
    text: &str,
    block: &'a Node,
) -> Result<[&'a Node; 2], Option<Vec<Splice>>> {
    const EMPTY: &str = "yamlencode({})";
    let Some(values) = block.child("values") else {
        return Err(
            Inserter::new(text).add(block, vec![Entry::Code(format!("values = [{EMPTY}]"))])
        );
    };
    let list = written_out(values, &Shape::List);
    let last = list.children.last().filter(|last| last.shape == Shape::Call("yamlencode".into()));
    match last.map(|call| (call, &call.children[..])) {
        Some((call, [object])) if object.shape == Shape::Map => Ok([call, object]),
        _ if list.shape != Shape::List => Err(None),
        _ => Err(Inserter::new(text).add(list, vec![Entry::Code(EMPTY.to_owned())])),
    }
}

/// For a call that passes a collection on, such as `merge`, the last one that is written out in it.
fn written_out<'a>(node: &'a Node, shape: &Shape) -> &'a Node {
    const PASSING: [&str; 10] = [
        "concat",
        "merge",
        "distinct",
        "flatten",
        "compact",
        "toset",
        "tolist",
        "tomap",
        "yamlencode",
        "jsonencode",
    ];
    match &node.shape {
        Shape::Call(name) if PASSING.contains(&name.as_str()) => {
            let mut inner = node.children.iter().map(|argument| written_out(argument, shape));
            inner.rfind(|inner| inner.shape == *shape).unwrap_or(node)
        }
        _ => node,
    }
}
