//! The outline of a file of HCL.

use crate::base::source::{Data, Origin, Source, Span};
use crate::jobs::edit::outline::{Key, Node, Shape};
use crate::languages::read::hcl::{self, Body, Expr, ExprKind, Piece};

/// Its attributes and blocks. Nothing, if it is not valid.
pub(in crate::jobs::edit) fn outline(text: &str) -> Option<Vec<Node>> {
    hcl::parse(&Source::new("", Origin::Stream, text)).ok().map(|body| members(&body))
}

fn members(body: &Body) -> Vec<Node> {
    let mut nodes = Vec::new();
    for (name, attribute) in &body.attributes {
        nodes.push(keyed(name, &attribute.name_span, node(&attribute.expr)));
    }
    for block in &body.blocks {
        let whole = Node::new(block.whole.range().unwrap_or_default(), Shape::Block);
        let whole = Node { children: members(&block.body), ..whole };
        nodes.push(keyed(block.made_kind(), &block.span, whole));
    }
    nodes.sort_by_key(|node| node.range.start);
    nodes
}

fn keyed(name: &str, place: &Span, value: Node) -> Node {
    let key = Key { name: name.to_owned(), range: place.range().unwrap_or_default() };
    Node { key: Some(key), ..value }
}

fn node(expr: &Expr) -> Node {
    let (shape, children) = match &expr.kind {
        ExprKind::Literal(Data::Null(_)) => (Shape::Null, Vec::new()),
        ExprKind::Literal(_) => (Shape::Scalar, Vec::new()),
        ExprKind::Template(pieces) => (Shape::Scalar, pieces.iter().filter_map(inserted).collect()),
        ExprKind::Tuple(items) => (Shape::List, items.iter().map(node).collect()),
        ExprKind::Object(pairs) => (Shape::Map, pairs.iter().map(pair).collect()),
        ExprKind::Call { name, arguments, .. } => {
            (Shape::Call(name.clone()), arguments.iter().map(node).collect())
        }
        ExprKind::Conditional(parts) => (Shape::Computed, parts.iter().map(node).collect()),
        ExprKind::Traversal(root, _) => (Shape::Computed, vec![node(root)]),
        ExprKind::For(each) => {
            (Shape::Computed, vec![node(&each.head.collection), node(&each.value)])
        }
        _ => (Shape::Computed, Vec::new()),
    };
    Node { children, ..Node::new(expr.span.range().unwrap_or_default(), shape) }
}

fn inserted(piece: &Piece) -> Option<Node> {
    if let Piece::Value(expr) = piece { Some(node(expr)) } else { None }
}

/// A key that is computed goes by its text.
fn pair((key, value): &(Expr, Expr)) -> Node {
    let name = match &key.kind {
        ExprKind::Literal(Data::Text(name)) => name,
        _ => key.span.text().unwrap_or_default(),
    };
    keyed(name, &key.span, node(value))
}
