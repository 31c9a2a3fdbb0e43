//! Attributes, indexes and splats.

use super::eval::Evaluator;
use super::scope::Scope;
use super::types::{text, whole};
use super::{Outcome, computed, error, known};
use crate::base::findings::wording::quote;
use crate::base::source::{Data, Flavor, Span, Value};
use crate::languages::read::hcl::Access;

impl Evaluator<'_> {
    pub fn traverse(
        &mut self,
        mut value: Value,
        mut accesses: &[Access],
        scope: &Scope,
        span: &Span,
    ) -> Outcome {
        while let Some((access, rest)) = accesses.split_first() {
            known(&value)?;
            accesses = rest;
            value = match access {
                Access::Attribute(name) if value.is_map() => member(&value, name, span)?,
                Access::Attribute(name) => {
                    return Err(error(
                        span,
                        format!("this is {}, and has no attribute `{name}`", value.kind_name()),
                    ));
                }
                Access::Index(index) => element(&value, &self.eval(index, scope), span)?,
                Access::Splat { full } => {
                    let reach = rest
                        .iter()
                        .take_while(|access| *full || matches!(access, Access::Attribute(_)))
                        .count();
                    let (each, after) = rest.split_at(reach);
                    accesses = after;
                    self.splat(&value, each, scope, span)?
                }
            };
        }
        Ok(value)
    }

    fn splat(&mut self, value: &Value, each: &[Access], scope: &Scope, span: &Span) -> Outcome {
        let items = match value.data {
            Data::List(_) | Data::Null(_) => value.items(),
            _ => std::slice::from_ref(value),
        };
        self.spend(items.len(), span)?;
        let results = items
            .iter()
            .map(|item| self.traverse(item.clone(), each, scope, span).unwrap_or_else(|gap| gap));
        let flavor = if value.is_list() && value.flavor() != Flavor::Plain {
            Flavor::Uniform
        } else {
            Flavor::Plain
        };
        let results = Value::list_of(flavor, results.collect(), span);
        // An empty list keeps the type that the accesses would give.
        let element = value
            .specimen()
            .filter(|_| value.is_list())
            .and_then(|element| self.traverse(element.clone(), each, scope, span).ok());
        Ok(element.map_or_else(|| results.clone(), |element| results.with_specimen(element)))
    }
}

/// An argument that a resource's block does not set may be computed by the provider.
pub(super) fn member(map: &Value, key: &str, span: &Span) -> Outcome {
    match (map.entry(key), map.flavor()) {
        (Some(entry), flavor) if flavor != Flavor::Open || !entry.value.is_null() => {
            Ok(entry.value.clone())
        }
        (_, Flavor::Open) => Err(computed(&quote(span.text().unwrap_or(key)), span)),
        _ => Err(error(span, format!("there is no attribute or key {}", quote(key)))),
    }
}

fn element(collection: &Value, index: &Value, span: &Span) -> Outcome {
    let span =
        &if index.span.is_sensitive() { span.clone().into_sensitive() } else { span.clone() };
    match &collection.data {
        Data::Map(_) => member(collection, &text(index)?, span),
        Data::List(_) if collection.flavor() != Flavor::Set => {
            let (items, index) = (collection.items(), whole(index)?);
            let item = usize::try_from(index).ok().and_then(|index| items.get(index));
            item.cloned().ok_or_else(|| {
                error(span, format!("the index {index} is outside a list of {}", items.len()))
            })
        }
        Data::List(_) => Err(error(span, "a set has no indexes; convert it with tolist()")),
        _ => Err(error(span, format!("this is {}, and cannot be indexed", collection.kind_name()))),
    }
}
