//! Terraform's syntax, native and JSON, as one small tree with a place on every node.

mod json;
mod margin;
mod native;
mod repair;
mod walk;

use std::sync::Arc;

use indexmap::IndexMap;
pub(crate) use native::{parse_expression, parse_template};
pub(crate) use repair::opaque;

use crate::base::findings::Finding;
use crate::base::source::limits::CODE_BYTES;
use crate::base::source::{Data, Source, Span};

#[derive(Clone, Debug, Default)]
pub(crate) struct Body {
    pub attributes: IndexMap<Arc<str>, Attribute>,
    pub blocks: Vec<Arc<Block>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Attribute {
    pub name_span: Span,
    pub expr: Arc<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub kind: String,
    pub labels: Vec<String>,
    pub body: Body,
    /// The header, without the body.
    pub span: Span,
    /// With the body. In JSON it has none.
    pub whole: Span,
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum ExprKind {
    Literal(Data),
    Tuple(Vec<Expr>),
    Object(Vec<(Expr, Expr)>),
    Template(Vec<Piece>),
    Variable(String),
    Traversal(Box<Expr>, Vec<Access>),
    Call { name: String, arguments: Vec<Expr>, expand_last: bool },
    Unary(&'static str, Box<Expr>),
    Binary(&'static str, Box<[Expr; 2]>),
    Conditional(Box<[Expr; 3]>),
    For(Box<ForExpr>),
}

#[derive(Debug)]
pub(crate) enum Access {
    Attribute(String),
    Index(Expr),
    /// `[*]`, which applies all that follows to each element, or `.*`, which applies only
    /// attributes.
    Splat {
        full: bool,
    },
}

#[derive(Debug)]
pub(crate) enum Piece {
    Text(String),
    Value(Expr),
    If(Expr, Vec<Piece>, Vec<Piece>),
    For(Loop, Vec<Piece>),
}

#[derive(Debug)]
pub(crate) struct Loop {
    pub key: Option<Arc<str>>,
    pub value: Arc<str>,
    pub collection: Expr,
}

#[derive(Debug)]
pub(crate) struct ForExpr {
    pub head: Loop,
    pub key: Option<Expr>,
    pub value: Expr,
    pub condition: Option<Expr>,
    pub grouping: bool,
}

impl Body {
    pub fn expr(&self, name: &str) -> Option<&Arc<Expr>> {
        self.attributes.get(name).map(|attribute| &attribute.expr)
    }

    /// An attribute that is a plain string.
    pub fn text(&self, name: &str) -> Option<&str> {
        match &self.expr(name)?.kind {
            ExprKind::Literal(Data::Text(text)) => Some(text),
            _ => None,
        }
    }
}

impl Block {
    /// The kind of block that this is, or that it makes if it is `dynamic`.
    pub fn made_kind(&self) -> &str {
        self.labels.first().filter(|_| self.kind == "dynamic").unwrap_or(&self.kind)
    }
}

pub(crate) fn parse(source: &Arc<Source>) -> Result<Body, Finding> {
    super::check_size(source, CODE_BYTES)?;
    if source.has_suffix(".json") { json::parse(source) } else { native::parse(source) }
}

/// Whether text with no telling file name is HCL: its first statement opens a block or sets an
/// attribute.
pub(crate) fn looks_like_hcl(text: &str) -> bool {
    let text = super::paste::unwrap(text);
    if super::shell::names_a_tool(&text) && !text.contains(" {") {
        return false;
    }
    let is_statement = |line: &&str| !line.is_empty() && !line.starts_with(['#', '/', '*']);
    let line = text.lines().map(str::trim).find(is_statement).unwrap_or_default();
    let rest = line.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let sets_attribute = rest.starts_with(' ') && rest.trim_start().starts_with("= ");
    let opens_block =
        rest.starts_with(' ') && rest.trim_start().starts_with(['"', '{']) && rest.contains('{');
    rest.len() < line.len() && (sets_attribute || opens_block)
}
