//! YAML with the marks of a template engine in it. This is no engine: an expression is an unknown
//! value, what a condition or a loop encloses is in doubt, and all the rest is read.

mod code;
mod doubt;
pub(crate) mod go;
mod marks;
mod mask;
mod skeleton;
mod syntax;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::Arc;

use super::{Parsed, ReadError, check_size, yaml};
use crate::base::findings::{Finding, Rule};
use crate::base::source::limits::PARSED_BYTES;
use crate::base::source::{Origin, Source, Span, Value};
pub(crate) use code::Code;
pub(crate) use mask::{Masked, masked};
use skeleton::Skeleton;
use syntax::Syntax;
pub(crate) use syntax::{is_named_as_one, without_its_ending};

/// Gives the value of an expression or a condition, such as `.Values.pool | quote` or
/// `eq .Environment.Name "prod"`, if the caller knows it.
///
/// - Text, a number or a boolean is printed into the template as it is, and then read as YAML.
/// - A list, a map or an unknown takes the place of the expression.
/// - Only a boolean decides a condition.
///
/// It is not asked inside a loop or a `with`, where names may mean other things.
pub(crate) type Known<'a> = &'a dyn Fn(&str) -> Option<Value>;

/// The documents of a template, with no expression known.
pub(crate) fn parse(source: &Arc<Source>) -> Result<Parsed, ReadError> {
    parse_with(source, &|_| None)
}

/// A document that a condition encloses, or to whose top an expression may add, is an unknown:
/// [`Value::if_present`] gives what is written of it. An unknown with no known part stands for what
/// an expression adds.
pub(crate) fn parse_with(source: &Arc<Source>, known: Known) -> Result<Parsed, ReadError> {
    parse_as(source, Syntax::of(source), known)
}

/// The same for a Go template, whatever its name. Nothing, if it cannot be read.
pub(crate) fn parse_go(source: &Arc<Source>, known: Known) -> Option<Vec<Value>> {
    Some(parse_as(source, Syntax::GO, known).ok()?.documents)
}

/// The one value that the body of a `define` prints.
pub(crate) fn parse_go_helper(body: &Span, known: Known) -> Option<Value> {
    let (source, part) = (body.source()?, body.range()?);
    let code = Code::of_go_template(source)?;
    let skeleton = Skeleton::of(source, part.clone(), code.marks_in(&part), known).ok()?;
    let copy = Source::new(&source.name, Origin::Builtin, &skeleton.text);
    let [only] = &yaml::parse_as_written(&copy).ok()?[..] else { return None };
    Some(tree::resolve_fragment(only, &copy, &skeleton))
}

fn parse_as(source: &Arc<Source>, syntax: Syntax, known: Known) -> Result<Parsed, ReadError> {
    check_size(source, PARSED_BYTES)?;
    let marks = marks::find(&source.text, syntax)
        .map_err(|offset| unreadable(&Span::new(source, offset..offset + 2)))?;
    let skeleton = Skeleton::of(source, 0..source.text.len(), &marks, known)
        .map_err(|place| unreadable(&place))?;
    read(source, &skeleton, !marks.is_empty())
}

fn read(source: &Source, skeleton: &Skeleton, has_marks: bool) -> Result<Parsed, ReadError> {
    let copy = Source::new(&source.name, Origin::Builtin, &skeleton.text);
    match yaml::parse_as_written(&copy) {
        Ok(documents) => Ok(tree::resolve(&documents, &copy, skeleton)),
        Err(fault) => {
            let span = skeleton.place(&fault.span);
            if fault.rule == Rule::Limit || !has_marks {
                return Err(Finding { span, ..fault }.into());
            }
            let cause = format!("without its marks, {}", fault.message);
            Err(ReadError::Template(
                Finding::from(unreadable(&span)).with_help(cause).with_help(fault.help.join("; ")),
            ))
        }
    }
}

/// A file such as `x.yaml.in` with none of the known marks has blanks of some other form.
pub(crate) fn shows_its_engine(source: &Source) -> bool {
    !Syntax::of(source).is_open() || has_marks(source)
}

/// Whether the source is read as a template, and not as plain YAML.
pub(crate) fn is_one(source: &Arc<Source>) -> bool {
    is_named_as_one(&source.name) || (has_marks(source) && yaml::parse(source).is_err())
}

pub(crate) fn has_marks(source: &Source) -> bool {
    !marks::find(&source.text, Syntax::of(source)).is_ok_and(|marks| marks.is_empty())
}

impl Value {
    /// What a template has written of a map, though that may not come out, or not be all.
    pub fn if_present(&self) -> &Self {
        self.known_part().filter(|part| part.is_map()).unwrap_or(self)
    }
}

fn unreadable(place: &Span) -> ReadError {
    let name = place.source().map_or("this", |source| &source.name);
    let message = format!("{name} is a template, not yet YAML");
    ReadError::Template(Finding::new(Rule::Unreadable, place, message).with_help(yaml::RENDER_IT))
}
