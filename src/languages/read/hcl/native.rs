//! From hcl-edit's syntax tree to ours.

use std::ops::Range;
use std::sync::Arc;

use hcl::edit::expr::{Expression, ObjectKey, TraversalOperator};
use hcl::edit::template::{Directive, Element, Strip, Template};
use hcl::edit::{Span as _, parser, structure};

use super::{Access, Attribute, Block, Body, Expr, ExprKind, ForExpr, Loop, Piece, margin, repair};
use crate::base::findings::{Finding, Rule};
use crate::base::source::{Data, Source, Span};
use crate::languages::read::paste;

/// How many repeated object keys one file may have. Each costs another parse.
const MOST_REPAIRS: usize = 20;

pub(super) fn parse(source: &Arc<Source>) -> Result<Body, Finding> {
    let mut text = paste::unwrap(&source.text);
    let mut lower = Lower::at(&Span::whole(source));
    lower.indented = repair::simplify_heredocs(&mut text);
    let mut lines_joined = false;
    loop {
        let error = match parser::parse_body(&text) {
            Ok(body) => return Ok(lower.body(&body)),
            Err(error) => error,
        };
        let offset = error.location().offset();
        if error.message().contains("redefined object key")
            && lower.swapped.len() < MOST_REPAIRS
            && let Some(at) = repair::disguise_key(text.to_mut(), offset, lower.swapped.len())
        {
            lower.swapped.push(at);
        } else if std::mem::replace(&mut lines_joined, true)
            || !repair::join_lines_of_object_for(text.to_mut())
        {
            return Err(syntax_error(&source.name, &Span::new(source, offset..offset + 1), &error));
        }
    }
}

/// `place` is where `text` stands: a whole source, or a string in one.
pub(crate) fn parse_expression(text: &str, place: &Span) -> Result<Expr, Finding> {
    let lower = Lower::at(place);
    parser::parse_expr(text)
        .map(|expr| lower.expr(&expr))
        .map_err(|error| syntax_error("the expression", place, &error))
}

pub(crate) fn parse_template(text: &str, place: &Span) -> Result<Expr, Finding> {
    let lower = Lower::at(place);
    let template = parser::parse_template(text)
        .map_err(|error| syntax_error("the template", place, &error))?;
    Ok(Expr {
        kind: ExprKind::Template(lower.pieces(&template, false, false)),
        span: place.clone(),
    })
}

fn syntax_error(what: &str, span: &Span, error: &parser::Error) -> Finding {
    let message = error.message();
    if ["recursion", "nest", "depth", "too many"].iter().any(|word| message.contains(word)) {
        return Finding::new(
            Rule::Limit,
            span,
            format!("{what} passes the limit of 64 levels or 128 operators in one expression"),
        );
    }
    let help =
        paste::hint(error.line()).unwrap_or("`tofu fmt` or `terraform fmt` shows the same fault");
    Finding::new(Rule::Unreadable, span, format!("{what} is not valid HCL: {message}"))
        .with_help(help)
}

struct Lower {
    /// A whole source if the parser's offsets are offsets into it; otherwise the place of
    /// everything.
    place: Span,
    /// Where a byte of a repeated key was changed to get it past the parser.
    swapped: Vec<usize>,
    /// Where the heredocs start whose margin is still to be taken off, in order.
    indented: Vec<usize>,
}

impl Lower {
    fn at(place: &Span) -> Self {
        Self { place: place.clone(), swapped: Vec::new(), indented: Vec::new() }
    }

    fn span(&self, range: Option<Range<usize>>) -> Span {
        match (self.place.source(), self.place.range(), range) {
            (Some(source), None, Some(range)) => Span::new(source, range),
            _ => self.place.clone(),
        }
    }

    fn body(&self, body: &structure::Body) -> Body {
        let attribute = |attribute: &structure::Attribute| {
            let lowered = Attribute {
                name_span: self.span(attribute.key.span()),
                expr: Arc::new(self.expr(&attribute.value)),
            };
            (attribute.key.as_str().into(), lowered)
        };
        let block = |block: &structure::Block| {
            let end = block.labels.last().map_or(block.ident.span(), |label| label.span());
            Arc::new(Block {
                kind: block.ident.as_str().to_owned(),
                labels: block.labels.iter().map(|label| label.as_str().to_owned()).collect(),
                body: self.body(&block.body),
                whole: self.span(block.span()),
                span: self
                    .span(block.ident.span().zip(end).map(|(start, end)| start.start..end.end)),
            })
        };
        Body {
            attributes: body.attributes().map(attribute).collect(),
            blocks: body.blocks().map(block).collect(),
        }
    }

    fn expr(&self, expression: &Expression) -> Expr {
        let kind = match expression {
            Expression::Parenthesis(inner) => return self.expr(inner.inner()),
            Expression::Null(_) => ExprKind::Literal(Data::Null(None)),
            Expression::Bool(flag) => ExprKind::Literal(Data::Bool(*flag.value())),
            Expression::Number(number) => {
                ExprKind::Literal(Data::Number(number.as_f64().unwrap_or(f64::NAN)))
            }
            Expression::String(text) => ExprKind::Literal(Data::Text(text.as_str().into())),
            Expression::Array(items) => {
                ExprKind::Tuple(items.iter().map(|item| self.expr(item)).collect())
            }
            Expression::Object(object) => ExprKind::Object(
                object
                    .iter()
                    .map(|(key, value)| (self.key(key), self.expr(value.expr())))
                    .collect(),
            ),
            Expression::StringTemplate(template) => {
                ExprKind::Template(self.pieces(template, false, false))
            }
            Expression::HeredocTemplate(heredoc) => {
                let mut pieces = self.pieces(&heredoc.template, false, false);
                if expression
                    .span()
                    .is_some_and(|span| self.indented.binary_search(&span.start).is_ok())
                {
                    margin::remove(&mut pieces);
                }
                ExprKind::Template(pieces)
            }
            Expression::Variable(name) => ExprKind::Variable(name.as_str().to_owned()),
            Expression::Conditional(choice) => ExprKind::Conditional(Box::new(
                [&choice.cond_expr, &choice.true_expr, &choice.false_expr].map(|e| self.expr(e)),
            )),
            Expression::FuncCall(call) => ExprKind::Call {
                name: call
                    .name
                    .namespace
                    .iter()
                    .chain([&call.name.name])
                    .map(|part| part.as_str())
                    .collect::<Vec<_>>()
                    .join("::"),
                arguments: call.args.iter().map(|argument| self.expr(argument)).collect(),
                expand_last: call.args.expand_final(),
            },
            Expression::Traversal(traversal) => ExprKind::Traversal(
                Box::new(self.expr(&traversal.expr)),
                traversal
                    .operators
                    .iter()
                    .map(|operator| self.access(operator, operator.span()))
                    .collect(),
            ),
            Expression::UnaryOp(op) => {
                ExprKind::Unary(op.operator.as_str(), Box::new(self.expr(&op.expr)))
            }
            Expression::BinaryOp(op) => ExprKind::Binary(
                op.operator.as_str(),
                Box::new([self.expr(&op.lhs_expr), self.expr(&op.rhs_expr)]),
            ),
            Expression::ForExpr(each) => ExprKind::For(Box::new(ForExpr {
                head: self.head(
                    each.intro.key_var.as_ref().map(|key| key.as_str()),
                    &each.intro.value_var,
                    &each.intro.collection_expr,
                ),
                key: each.key_expr.as_ref().map(|key| self.expr(key)),
                value: self.expr(&each.value_expr),
                condition: each.cond.as_ref().map(|condition| self.expr(&condition.expr)),
                grouping: each.grouping,
            })),
        };
        Expr { kind, span: self.span(expression.span()) }
    }

    fn head(&self, key: Option<&str>, value: &str, collection: &Expression) -> Loop {
        Loop { key: key.map(Into::into), value: value.into(), collection: self.expr(collection) }
    }

    fn key(&self, key: &ObjectKey) -> Expr {
        let span = self.span(key.span());
        let was_swapped =
            span.range().is_some_and(|range| self.swapped.iter().any(|at| range.contains(at)));
        let original = span.text().filter(|_| was_swapped);
        match key {
            ObjectKey::Ident(name) => {
                Expr { kind: ExprKind::Literal(Data::Text(original.unwrap_or(name).into())), span }
            }
            ObjectKey::Expression(expression) => original
                .and_then(|text| parse_expression(text, &span).ok())
                .unwrap_or_else(|| self.expr(expression)),
        }
    }

    fn access(&self, operator: &TraversalOperator, range: Option<Range<usize>>) -> Access {
        match operator {
            TraversalOperator::AttrSplat(_) => Access::Splat { full: false },
            TraversalOperator::FullSplat(_) => Access::Splat { full: true },
            TraversalOperator::GetAttr(name) => Access::Attribute(name.as_str().to_owned()),
            TraversalOperator::Index(index) => Access::Index(self.expr(index)),
            TraversalOperator::LegacyIndex(index) => Access::Index(Expr {
                kind: ExprKind::Literal(Data::Number(*index.value() as f64)),
                span: self.span(range),
            }),
        }
    }

    /// The flags say whether the directives around the template have a `~` on its side.
    fn pieces(&self, template: &Template, strip_first: bool, strip_last: bool) -> Vec<Piece> {
        let elements: Vec<&Element> = template.iter().collect();
        let piece = |(index, element): (usize, &&Element)| match element {
            Element::Literal(text) => {
                let before = index
                    .checked_sub(1)
                    .map_or(strip_first, |before| outer_strips(elements[before]).1.strip_end());
                let after = elements
                    .get(index + 1)
                    .map_or(strip_last, |next| outer_strips(next).0.strip_start());
                Piece::Text(strip(text, before, after).to_owned())
            }
            Element::Interpolation(interpolation) => Piece::Value(self.expr(&interpolation.expr)),
            Element::Directive(directive) => self.directive(directive),
        };
        elements.iter().enumerate().map(piece).collect()
    }

    fn directive(&self, directive: &Directive) -> Piece {
        match directive {
            Directive::If(choice) => {
                let (then, end) = (&choice.if_expr, choice.endif_expr.strip);
                let next = choice.else_expr.as_ref().map_or(end, |otherwise| otherwise.strip);
                let otherwise = choice
                    .else_expr
                    .as_ref()
                    .map(|e| self.pieces(&e.template, e.strip.strip_end(), end.strip_start()));
                let pieces =
                    self.pieces(&then.template, then.strip.strip_end(), next.strip_start());
                Piece::If(self.expr(&then.cond_expr), pieces, otherwise.unwrap_or_default())
            }
            Directive::For(each) => {
                let (open, end) = (&each.for_expr, each.endfor_expr.strip);
                let head = self.head(
                    open.key_var.as_ref().map(|key| key.as_str()),
                    &open.value_var,
                    &open.collection_expr,
                );
                Piece::For(
                    head,
                    self.pieces(&open.template, open.strip.strip_end(), end.strip_start()),
                )
            }
        }
    }
}

/// The `~` markers of an element's first and last tag.
fn outer_strips(element: &Element) -> (Strip, Strip) {
    match element {
        Element::Literal(_) => (Strip::None, Strip::None),
        Element::Interpolation(interpolation) => (interpolation.strip, interpolation.strip),
        Element::Directive(directive) => match &**directive {
            Directive::If(choice) => (choice.if_expr.strip, choice.endif_expr.strip),
            Directive::For(each) => (each.for_expr.strip, each.endfor_expr.strip),
        },
    }
}

/// HCL cuts text into lines first, so a `~` reaches only into the line next to it.
fn strip(mut text: &str, start: bool, end: bool) -> &str {
    if start {
        let first = text.split_inclusive('\n').next().unwrap_or_default();
        text = &text[first.len() - first.trim_start().len()..];
    }
    if end {
        let last = text.split_inclusive('\n').next_back().unwrap_or_default();
        text = &text[..text.len() - (last.len() - last.trim_end().len())];
    }
    text
}
