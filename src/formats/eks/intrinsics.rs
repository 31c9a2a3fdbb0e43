//! CloudFormation's intrinsic functions and conditions.

use crate::base::source::{Cause, Data, GAP, StandsFor, Value};

/// Conditions may refer to one another in a circle, or fan out.
const MOST_STEPS: usize = 20_000;
const DEEPEST: usize = 64;

pub(super) struct Resolver<'a> {
    template: &'a Value,
    pub steps: usize,
    depth: usize,
}

fn unknown(what: &str, place: &Value) -> Value {
    Value::unresolved(
        format!("{what} is known only when the stack is made"),
        "give the parameter a default, or read `aws eks describe-nodegroup`",
        &place.span,
    )
}

impl<'a> Resolver<'a> {
    pub fn new(template: &'a Value) -> Self {
        Self { template, steps: 0, depth: 0 }
    }

    /// Replaces the intrinsic functions. CloudFormation also takes a number or a boolean where it
    /// wants text.
    pub fn resolve(&mut self, value: &Value) -> Value {
        self.steps += 1;
        if self.steps > MOST_STEPS || self.depth > DEEPEST {
            return Value::unknown(
                Cause::Limit,
                format!(
                    "the template's functions pass the limit of {MOST_STEPS} steps or {DEEPEST} levels"
                ),
                "",
                &value.span,
            );
        }
        self.depth += 1;
        let function = value.fields().next().filter(|_| value.children().count() == 1).and_then(
            |(name, argument)| {
                Some((
                    name.strip_prefix('!')
                        .or(name.strip_prefix("Fn::"))
                        .or((name == "Ref" || name == "Condition").then_some(name))?,
                    argument,
                ))
            },
        );
        let resolved = match (function, &value.data) {
            (Some((name, argument)), _) => {
                self.call(name, argument).unwrap_or_else(|unknown| unknown)
            }
            (_, Data::List(_)) => Value::list(
                value
                    .items()
                    .iter()
                    .map(|item| self.resolve(item))
                    .filter(|item| !item.is_null())
                    .collect(),
                &value.span,
            ),
            (_, Data::Map(_)) => {
                let mut entries = value.entries().cloned().unwrap_or_default();
                entries.values_mut().for_each(|entry| entry.value = self.resolve(&entry.value));
                entries.retain(|_, entry| !entry.value.is_null());
                Value::map(entries, &value.span)
            }
            _ => value
                .scalar_text()
                .map_or_else(|| value.clone(), |text| Value::text(text, &value.span)),
        };
        self.depth -= 1;
        self.steps += resolved.as_str().map_or(0, |text| text.len() / 64);
        resolved
    }

    fn text(&mut self, value: Option<&Value>, place: &Value) -> Result<String, Value> {
        let resolved = self.resolve(value.unwrap_or(place));
        resolved.scalar_text().ok_or_else(|| {
            if resolved.as_unknown().is_some() {
                resolved.with_known_part(None)
            } else {
                unknown("this argument", place)
            }
        })
    }

    pub fn condition(&mut self, name: &Value) -> Result<bool, Value> {
        let definition = self
            .template
            .get("Conditions")
            .and_then(|all| all.get(name.as_str()?))
            .ok_or_else(|| unknown("this condition", name))?;
        Ok(self.text(Some(definition), name)? == "true")
    }

    fn reference(&mut self, name: &str, place: &Value) -> Value {
        let parameter = self.template.get("Parameters").and_then(|all| all.get(name));
        let kind = parameter.and_then(|parameter| parameter.mark_at("Type")).unwrap_or_default();
        match parameter
            .and_then(|parameter| parameter.get("Default"))
            .filter(|default| default.depth() == 0 && !kind.contains("SSM"))
        {
            _ if name == "AWS::NoValue" => Value::null(&place.span),
            Some(default) if kind.contains("List") => Value::list(
                default.partial_text().split(',').map(|item| default.piece(item.trim())).collect(),
                &default.span,
            ),
            Some(default) => self.resolve(default),
            None => unknown(&format!("`{name}`"), place),
        }
    }

    fn call(&mut self, name: &str, argument: &Value) -> Result<Value, Value> {
        let (arguments, span) = (argument.items(), &argument.span);
        let flag = |flag: bool| Value::text(flag.to_string(), span);
        Ok(match (name, arguments) {
            ("Ref", []) => self.reference(argument.as_str().unwrap_or_default(), argument),
            ("Base64", []) => unknown("encoded text", argument)
                .standing_for(StandsFor::Base64(self.resolve(argument))),
            ("Condition", []) => flag(self.condition(argument)?),
            ("If", [condition, then, otherwise]) => {
                let taken = if self.condition(condition)? { then } else { otherwise };
                self.resolve(taken)
            }
            ("Equals", [left, right]) => {
                flag(self.text(Some(left), left)? == self.text(Some(right), right)?)
            }
            ("Not" | "And" | "Or", [_, ..]) => {
                let truths: Vec<bool> = arguments
                    .iter()
                    .map(|each| Ok(self.text(Some(each), each)? == "true"))
                    .collect::<Result<_, Value>>()?;
                flag(if name == "And" {
                    !truths.contains(&false)
                } else {
                    truths.contains(&true) == (name == "Or")
                })
            }
            ("Sub", _) => self.substitute(arguments.first().unwrap_or(argument), arguments.get(1)),
            ("Join", [separator, list]) => {
                let list = Some(self.resolve(list))
                    .filter(Value::is_list)
                    .ok_or_else(|| unknown("this list", list))?;
                let parts: Vec<String> = list
                    .items()
                    .iter()
                    .map(|part| self.text(Some(part), part))
                    .collect::<Result<_, _>>()?;
                Value::text(parts.join(&self.text(Some(separator), separator)?), span)
            }
            ("Split", [separator, text]) => Value::list(
                self.text(Some(text), text)?
                    .split(&self.text(Some(separator), separator)?)
                    .map(|part| Value::text(part, span))
                    .collect(),
                span,
            ),
            ("Select", [index, list]) => {
                let index = self.text(Some(index), index)?.parse::<usize>().ok();
                index
                    .and_then(|index| self.resolve(list).items().get(index).cloned())
                    .ok_or_else(|| unknown("this element", argument))?
            }
            ("FindInMap", [_, _, _]) => {
                let keys: Vec<String> = arguments
                    .iter()
                    .map(|key| self.text(Some(key), key))
                    .collect::<Result<_, _>>()?;
                let found = self
                    .template
                    .get("Mappings")
                    .and_then(|all| keys.iter().try_fold(all, |map, key| map.get(key)));
                self.resolve(found.ok_or_else(|| unknown("this mapping", argument))?)
            }
            _ => unknown(&format!("the result of `{name}`"), argument),
        })
    }

    fn substitute(&mut self, template: &Value, variables: Option<&Value>) -> Value {
        let written = template.partial_text();
        let mut pieces = written.split("${");
        let (mut text, mut gap) = (pieces.next().unwrap_or_default().to_owned(), None);
        for piece in pieces.take(MOST_STEPS) {
            let (name, after) = piece.split_once('}').unwrap_or((piece, ""));
            let value = match variables.and_then(|variables| variables.get(name)) {
                Some(own) => self.resolve(own),
                None => self.reference(name, template),
            };
            text.extend([value.scalar_text().unwrap_or_else(|| GAP.to_string()), after.to_owned()]);
            gap = gap
                .or(value.scalar_text().is_none().then(|| unknown(&format!("`{name}`"), template)));
        }
        gap.unwrap_or_else(|| template.clone()).piece(&text)
    }
}
