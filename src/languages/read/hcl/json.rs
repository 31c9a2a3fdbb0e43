//! Terraform's JSON syntax: `.tf.json`, where strings are templates, and `.tfvars.json`, where they
//! are only text.

use std::sync::Arc;

use super::{Attribute, Block, Body, Expr, ExprKind, native};
use crate::base::findings::{Finding, Rule};
use crate::base::source::{Data, Source, Span, Value};
use crate::languages::read::yaml;

pub(super) fn parse(source: &Arc<Source>) -> Result<Body, Finding> {
    let Some(root) = yaml::parse(source)?.documents.into_iter().next().filter(Value::is_map) else {
        return Err(Finding::new(
            Rule::Unreadable,
            &Span::whole(source),
            format!("{} must hold one JSON object", source.name),
        ));
    };
    if root.weight() > source.text.len() {
        let message = format!("{} must be JSON, which has no aliases", source.name);
        return Err(Finding::new(Rule::Unreadable, &Span::whole(source), message));
    }
    if !source.has_suffix(".tf.json") && !source.has_suffix(".tofu.json") {
        return body(&root, "", &|_, _| Reading::Literal);
    }
    let mut top = Body::default();
    for (kind, value) in root.fields() {
        let labels = match kind {
            "resource" | "data" => 2,
            "variable" | "output" | "module" => 1,
            "locals" => 0,
            _ => continue,
        };
        blocks(kind, labels, Vec::new(), value, &value.span, &mut top.blocks)?;
    }
    Ok(top)
}

enum Reading {
    Literal,
    Template,
    /// The string is an expression by itself, as a type is.
    Expression,
    Blocks {
        labels: usize,
    },
}

/// Which properties are nested blocks is up to the provider's schema. A plain object reads the same
/// either way, so only those that hold a `dynamic` block have to be told apart.
fn reading(kind: &str, name: &str, value: &Value) -> Reading {
    match (kind, name) {
        ("variable", "type") | ("dynamic", "iterator") => Reading::Expression,
        ("variable", _) => Reading::Literal,
        ("locals" | "output" | "module", _) | ("dynamic", "for_each") => Reading::Template,
        (_, "dynamic") => Reading::Blocks { labels: 1 },
        ("dynamic", "content") => Reading::Blocks { labels: 0 },
        _ if value.search(&|part| part.has("dynamic")).is_some() => Reading::Blocks { labels: 0 },
        _ => Reading::Template,
    }
}

fn blocks(
    kind: &str,
    more: usize,
    labels: Vec<String>,
    value: &Value,
    span: &Span,
    out: &mut Vec<Arc<Block>>,
) -> Result<(), Finding> {
    if value.is_list() {
        return value
            .items()
            .iter()
            .try_for_each(|item| blocks(kind, more, labels.clone(), item, span, out));
    }
    if more == 0 {
        let body = body(value, "//", &|name, value| reading(kind, name, value))?;
        out.push(Arc::new(Block {
            whole: Span::default(),
            kind: kind.to_owned(),
            labels,
            body,
            span: span.clone(),
        }));
        return Ok(());
    }
    value.entries().into_iter().flatten().filter(|(label, _)| &***label != "//").try_for_each(
        |(label, entry)| {
            blocks(
                kind,
                more - 1,
                [&labels[..], &[label.to_string()]].concat(),
                &entry.value,
                &entry.key_span,
                out,
            )
        },
    )
}

fn body(
    object: &Value,
    comment: &str,
    reading: &dyn Fn(&str, &Value) -> Reading,
) -> Result<Body, Finding> {
    let mut body = Body::default();
    for (name, entry) in
        object.entries().into_iter().flatten().filter(|(name, _)| &***name != comment)
    {
        let value = &entry.value;
        let expr = match reading(name, value) {
            Reading::Blocks { labels } => {
                blocks(name, labels, Vec::new(), value, &entry.key_span, &mut body.blocks)?;
                continue;
            }
            Reading::Expression => {
                native::parse_expression(value.as_str().unwrap_or_default(), &value.span)?
            }
            Reading::Literal => expr(value, false)?,
            Reading::Template => expr(value, true)?,
        };
        body.attributes.insert(
            name.clone(),
            Attribute { name_span: entry.key_span.clone(), expr: Arc::new(expr) },
        );
    }
    Ok(body)
}

fn expr(value: &Value, templates: bool) -> Result<Expr, Finding> {
    let kind = match &value.data {
        Data::Text(text) if templates && text.contains('{') => {
            return native::parse_template(text, &value.span);
        }
        Data::List(_) => ExprKind::Tuple(
            value.items().iter().map(|item| expr(item, templates)).collect::<Result<_, _>>()?,
        ),
        Data::Map(_) => {
            let pairs = value.entries().into_iter().flatten().map(|(key, entry)| {
                Ok((
                    expr(&Value::text(key.clone(), &entry.key_span), templates)?,
                    expr(&entry.value, templates)?,
                ))
            });
            ExprKind::Object(pairs.collect::<Result<_, Finding>>()?)
        }
        scalar => ExprKind::Literal(scalar.clone()),
    };
    Ok(Expr { kind, span: value.span.clone() })
}
