//! Terraform's pure functions. One that is not here gives an unknown, never an error that `try`
//! could swallow.

mod collections;
mod encoding;
mod files;
mod format;
mod json_text;
mod numbers;
mod sets;
mod strings;
mod terragrunt;
mod yaml_text;

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::eval::{Evaluator, too_large};
use super::scope::Scope;
use super::types::Type;
use super::{Outcome, boolean, error, known, number, types, wholly_known};
use crate::base::source::limits::{BYTES_PER_VALUE, VALUES};
use crate::base::source::{Cause, Data, Flavor, Span, StandsFor, Value};
use crate::languages::read;
use crate::languages::read::hcl::Expr;

const MANY: usize = usize::MAX;

struct Function {
    name: &'static str,
    arity: RangeInclusive<usize>,
    needs: Needs,
    run: fn(&Call) -> Outcome,
}

#[derive(Clone, Copy, PartialEq)]
enum Needs {
    /// Every part of every argument.
    Everything,
    /// It only moves elements about, so it looks at what it must and leaves unknown ones as they
    /// are.
    Shape,
}

const fn function(
    name: &'static str,
    arity: RangeInclusive<usize>,
    run: fn(&Call) -> Outcome,
) -> Function {
    Function { name, arity, needs: Needs::Everything, run }
}

const fn structural(
    name: &'static str,
    arity: RangeInclusive<usize>,
    run: fn(&Call) -> Outcome,
) -> Function {
    Function { name, arity, needs: Needs::Shape, run }
}

static TABLES: [&[Function]; 6] = [
    collections::FUNCTIONS,
    sets::FUNCTIONS,
    strings::FUNCTIONS,
    format::FUNCTIONS,
    numbers::FUNCTIONS,
    encoding::FUNCTIONS,
];

/// The arguments of a call, whose number has been checked, and the place of its result.
struct Call<'a> {
    arguments: &'a [Value],
    span: &'a Span,
}

impl<'a> Call<'a> {
    fn text(&self, index: usize) -> Outcome<Arc<str>> {
        types::text(&self.arguments[index])
    }

    fn whole(&self, index: usize) -> Outcome<i64> {
        types::whole(&self.arguments[index])
    }

    fn numeric(&self, index: usize) -> Outcome<f64> {
        types::numeric(&self.arguments[index])
    }

    fn items(&self, index: usize) -> Outcome<&'a [Value]> {
        items(&self.arguments[index])
    }

    fn string(&self, text: impl Into<Arc<str>>) -> Outcome {
        Ok(Value::text(text, self.span))
    }

    fn number(&self, result: f64) -> Outcome {
        Ok(number(result, self.span))
    }

    fn boolean(&self, flag: bool) -> Outcome {
        Ok(boolean(flag, self.span))
    }

    fn list(&self, items: impl IntoIterator<Item = Value>) -> Outcome {
        Ok(Value::list_of(Flavor::Uniform, items.into_iter().collect(), self.span))
    }

    fn strings<T: Into<Arc<str>>>(&self, texts: impl IntoIterator<Item = T>) -> Outcome {
        self.list_of(&Type::String, texts.into_iter().map(|text| Value::text(text, self.span)))
    }

    /// A list that has this type of element even if it is empty.
    fn list_of(&self, element: &Type, items: impl IntoIterator<Item = Value>) -> Outcome {
        Ok(self.list(items)?.with_specimen(element.specimen()))
    }

    fn fail(&self, message: impl Into<String>) -> Value {
        error(self.span, message)
    }

    /// Refuses a result of `count` times `each` elements before it is built.
    fn afford(&self, count: usize, each: usize) -> Outcome<()> {
        if count.saturating_mul(each) <= VALUES { Ok(()) } else { Err(too_large(self.span)) }
    }

    /// The same for text of `count` times `each` bytes.
    fn afford_text(&self, count: usize, each: usize) -> Outcome<()> {
        self.afford(count.saturating_mul(each) / BYTES_PER_VALUE, 1)
    }
}

pub(super) fn as_json(value: &Value) -> Value {
    let call = Call { arguments: std::slice::from_ref(value), span: &value.span };
    run("jsonencode", &call).unwrap_or_else(|gap| gap)
}

fn items(value: &Value) -> Outcome<&[Value]> {
    if value.is_list() { Ok(value.items()) } else { Err(types::mismatch(value, "a list")) }
}

fn fails(value: &Value) -> Option<&Value> {
    value.search(&|part| part.as_unknown().is_some_and(|unknown| unknown.cause == Cause::Error))
}

impl Evaluator<'_> {
    pub fn call(
        &mut self,
        name: &str,
        exprs: &[Expr],
        expand_last: bool,
        scope: &Scope,
        span: &Span,
    ) -> Outcome {
        let name = name.strip_prefix("core::").unwrap_or(name);
        if name == "try" {
            return self.first_that_works(exprs, scope, span);
        }
        let mut arguments: Vec<Value> = exprs.iter().map(|expr| self.eval(expr, scope)).collect();
        if let Some(last) = arguments.pop_if(|_| expand_last) {
            arguments.extend_from_slice(items(&last)?);
        }
        // `lookup` and its like do not walk their arguments, so a large map in a loop stays cheap.
        let is_cheap = matches!(name, "lookup" | "element" | "length")
            && !self.has_secrets
            && arguments.iter().all(|a| a.as_str().is_none() || a.weight() < 8);
        self.spend(if is_cheap { 1 } else { arguments.iter().map(Value::weight).sum() }, span)?;
        let is_secret =
            |argument: &Value| argument.search(&|part| part.span.is_sensitive()).is_some();
        let span = &if self.has_secrets && arguments.iter().any(is_secret) {
            span.clone().into_sensitive()
        } else {
            span.clone()
        };
        let call = Call { arguments: &arguments, span };
        let result = match (name, &arguments[..]) {
            ("can", [value]) if fails(value).is_some() => call.boolean(false),
            ("can", [value]) => known(value).and_then(|_| call.boolean(true)),
            ("sensitive", [value]) => Ok(self.mark_sensitive(value)),
            ("nonsensitive", [value]) => Ok(value.clone()),
            // User data is often known but for an id or two.
            ("base64encode", [text])
                if text.known_part().is_some_and(|part| part.as_str().is_some()) =>
            {
                Err(text.with_known_part(None).standing_for(StandsFor::Base64(text.clone())))
            }
            (
                "provider::kubernetes::manifest_decode"
                | "provider::kubernetes::manifest_decode_multi",
                [text],
            ) => {
                let unreadable =
                    || known(text).err().unwrap_or_else(|| call.fail("this is no YAML"));
                let documents =
                    read::nested::documents(text, self.files.budget()).ok_or_else(unreadable)?;
                if name.ends_with("_multi") {
                    Ok(Value::list(documents, span))
                } else {
                    documents.into_iter().next().ok_or_else(unreadable)
                }
            }
            ("yamlencode" | "jsonencode", [value]) if value.depth() > 0 => {
                self.encode(name, &call, value)
            }
            ("yamldecode" | "jsondecode", [text]) => {
                run(name, &call).inspect(|document| self.decoded.add(text, document))
            }
            _ if self.unit.is_some() && terragrunt::NAMES.contains(&name) => {
                self.terragrunt_function(name, &call)
            }
            _ if files::NAMES.contains(&name) => self.file_function(name, &call),
            _ => run(name, &call),
        }?;
        // A config is built once, and shared by all who read it.
        let is_shared = is_cheap || name == "read_terragrunt_config";
        self.spend(if is_shared { 0 } else { result.weight() }, span)?;
        Ok(result)
    }

    /// The text has lost the places of its parts, and one unknown part hides all. So the value is
    /// kept for a reader that would only parse the text again.
    fn encode(&mut self, name: &str, call: &Call, value: &Value) -> Outcome {
        let result =
            run(name, call).map_err(|gap| gap.standing_for(StandsFor::Encoding(value.clone())))?;
        if let Data::Text(text) = &result.data {
            self.encoded.insert(text.clone(), value.clone());
        }
        Ok(result)
    }

    /// An unknown is no failure, so it is never passed over for a fallback.
    fn first_that_works(&mut self, exprs: &[Expr], scope: &Scope, span: &Span) -> Outcome {
        let mut failure = error(span, "try() needs an argument");
        for expr in exprs {
            let value = self.eval(expr, scope);
            self.spend(value.weight() / 8, span)?;
            match fails(&value) {
                Some(failed) => failure = failed.clone(),
                None => return Ok(value),
            }
        }
        Err(failure)
    }
}

fn run(name: &str, call: &Call) -> Outcome {
    let Some(function) = TABLES.iter().copied().flatten().find(|function| function.name == name)
    else {
        let remedy =
            "pass the result in as a variable, or give taintconv the plan: tofu show -json PLAN";
        return Err(Value::unresolved(
            format!("the function `{name}` is not evaluated"),
            remedy,
            call.span,
        ));
    };
    if !function.arity.contains(&call.arguments.len()) {
        return Err(call.fail(format!("{name}() does not take {} arguments", call.arguments.len())));
    }
    // An argument that fails makes the call fail, even one that the function would pass over.
    let has_failed =
        |argument: &&Value| argument.as_unknown().is_some_and(|gap| gap.cause == Cause::Error);
    if let Some(failed) = call.arguments.iter().find(has_failed) {
        return Err(failed.clone());
    }
    if function.needs == Needs::Everything {
        call.arguments.iter().try_for_each(|argument| wholly_known(argument).map(drop))?;
    }
    (function.run)(call)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_recorded_from_opentofu_uses_every_function() {
        let table = include_str!("../../../../tests/recorded/expressions.tsv");
        let is_used = |name: &&str| {
            table
                .split(|c: char| !c.is_ascii_alphanumeric() && c != '(')
                .flat_map(|word| word.split_inclusive('('))
                .any(|word| word == format!("{name}("))
        };
        let names = TABLES.iter().copied().flatten().map(|function| function.name);
        let unused: Vec<_> = names
            .chain(files::NAMES)
            .chain(["try", "can", "sensitive", "nonsensitive"])
            .filter(|name| !is_used(name))
            .collect();
        assert_eq!(unused, Vec::<&str>::new());
    }
}
