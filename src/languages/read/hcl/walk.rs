//! Looks through the syntax tree, with nothing evaluated.

use super::{Access, Body, Expr, ExprKind, Piece};
use crate::base::source::{Data, GAP};

impl Body {
    /// Every expression at any depth, in no order.
    pub fn all_expressions(&self) -> Vec<&Expr> {
        let (mut found, mut bodies) = (Vec::new(), vec![self]);
        while let Some(body) = bodies.pop() {
            found.extend(body.attributes.values().map(|attribute| &*attribute.expr));
            bodies.extend(body.blocks.iter().map(|block| &block.body));
        }
        with_all_below(found)
    }
}

impl Expr {
    /// Itself, and every expression in it.
    pub fn all_expressions(&self) -> Vec<&Self> {
        with_all_below(vec![self])
    }

    /// The text of a string, with [`GAP`] for each part that `fill` does not give.
    pub fn sketch(&self, fill: fn(&Self) -> Option<&'static str>) -> Option<String> {
        let pieces = match &self.kind {
            ExprKind::Literal(Data::Text(text)) => return Some(text.to_string()),
            ExprKind::Template(pieces) => pieces,
            _ => return None,
        };
        let mut sketch = String::new();
        for piece in pieces {
            match piece {
                Piece::Text(text) => sketch.push_str(text),
                Piece::Value(value) if fill(value).is_some() => sketch.extend(fill(value)),
                _ => sketch.push(GAP),
            }
        }
        Some(sketch)
    }

    fn parts(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Literal(_) | ExprKind::Variable(_) => Vec::new(),
            ExprKind::Tuple(items) | ExprKind::Call { arguments: items, .. } => {
                items.iter().collect()
            }
            ExprKind::Object(pairs) => pairs.iter().flat_map(|(key, value)| [key, value]).collect(),
            ExprKind::Template(pieces) => in_pieces(pieces),
            ExprKind::Traversal(root, accesses) => {
                let indexes = accesses.iter().filter_map(|access| match access {
                    Access::Index(index) => Some(index),
                    _ => None,
                });
                indexes.chain([&**root]).collect()
            }
            ExprKind::Unary(_, operand) => vec![operand],
            ExprKind::Binary(_, operands) => operands.iter().collect(),
            ExprKind::Conditional(parts) => parts.iter().collect(),
            ExprKind::For(each) => [&each.head.collection, &each.value]
                .into_iter()
                .chain(&each.key)
                .chain(&each.condition)
                .collect(),
        }
    }
}

fn with_all_below(mut found: Vec<&Expr>) -> Vec<&Expr> {
    let mut next = 0;
    while let Some(&expr) = found.get(next) {
        found.extend(expr.parts());
        next += 1;
    }
    found
}

fn in_pieces(pieces: &[Piece]) -> Vec<&Expr> {
    let parts = pieces.iter().flat_map(|piece| match piece {
        Piece::Text(_) => Vec::new(),
        Piece::Value(value) => vec![value],
        Piece::If(condition, then, otherwise) => {
            [vec![condition], in_pieces(then), in_pieces(otherwise)].concat()
        }
        Piece::For(head, body) => [vec![&head.collection], in_pieces(body)].concat(),
    });
    parts.collect()
}
