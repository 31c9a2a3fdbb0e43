//! Terraform without Terraform: a lazy evaluator that turns a root module into one document per
//! resource or module call.
//!
//! An error is a value here, like an unknown. It matters only if a codec reads it.

mod assignment;
mod blocks;
mod calls;
mod compare;
mod conversion;
mod decoded;
mod discover;
mod eval;
mod functions;
mod lifecycle;
mod module;
mod operators;
pub(crate) mod outline;
pub(crate) mod plan;
mod providers;
mod reading;
mod references;
mod scope;
mod stack;
mod template;
mod terragrunt;
#[cfg(test)]
mod tests;
mod traverse;
mod types;
mod variables;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub(crate) use discover::{Evaluated, Root, called_folders, evaluate};
pub(crate) use module::{
    UNIT_FILE, declared_variables, is_loaded_unasked, is_module_file, is_unit_file,
    is_variables_file, makes_anything,
};

use crate::base::source::{Cause, Data, Entries, Flavor, Span, Value};

/// Values for a root module's variables, beyond the files that Terraform loads by itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct Variables {
    /// `TF_VAR_` variables, without the prefix.
    pub environment: Vec<(String, String)>,
    /// In order; a later one wins.
    pub given: Vec<Given>,
    /// Another tool writes further files into the root, which may declare what the others do not.
    pub some_are_generated: bool,
    /// What `terraform.workspace` is.
    pub workspace: Option<String>,
}

/// What became of a root module's variables.
#[derive(Clone, Debug, Default)]
pub(crate) struct RootVariables {
    pub declared: BTreeSet<String>,
    /// Those whose default was used for a block of interest.
    pub defaulted: BTreeSet<String>,
    /// The root refers to something that it does not declare.
    pub lacks_some: bool,
    /// With these values, a block of interest has no instance.
    pub leave_a_block_out: bool,
    /// The root was read as a Terragrunt unit runs it.
    pub is_a_units: bool,
    /// The identities of the tfvars files that were loaded.
    pub files: Vec<PathBuf>,
    /// Defaults and given values that show a sign of pools or pods, and lost to a stronger one.
    pub replaced: Vec<Span>,
}

#[derive(Clone, Debug)]
pub(crate) enum Given {
    File(PathBuf),
    Value(String, String),
}

impl Variables {
    /// The tfvars files among those given.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.given.iter().filter_map(|given| match given {
            Given::File(path) => Some(path.as_path()),
            Given::Value(..) => None,
        })
    }
}

/// What the codecs can read, so that nothing else is evaluated.
#[derive(Clone, Copy)]
pub(crate) struct Interest {
    pub resource: fn(&str) -> bool,
    /// Whether a module is read by its inputs, from its source address.
    pub module_source: fn(&str) -> bool,
    /// Whether a module on disk is a copy of such a module, from the variables and resource types
    /// that it declares.
    pub module_copy: fn(Declares) -> bool,
}

impl Interest {
    const NONE: Self =
        Self { resource: |_| false, module_source: |_| false, module_copy: |_| false };
}

type Declares<'a> = &'a dyn Fn(&str) -> bool;

/// `Err` holds an unknown or an error, so that `?` carries either upwards.
type Outcome<T = Value> = Result<T, Value>;

fn error(span: &Span, message: impl Into<String>) -> Value {
    Value::unknown(Cause::Error, message, "", span)
}

fn past_limit(span: &Span, message: impl Into<String>) -> Value {
    Value::unknown(Cause::Limit, message, "", span)
}

/// The value, unless it is itself unknown. Its parts may be.
fn known(value: &Value) -> Outcome<&Value> {
    if value.as_unknown().is_some() { Err(value.with_known_part(None)) } else { Ok(value) }
}

/// The value, unless any part of it is unknown.
fn wholly_known(value: &Value) -> Outcome<&Value> {
    match value.search(&|part| part.as_unknown().is_some() || part.flavor() == Flavor::Open) {
        Some(part) => {
            Err(known(part).err().unwrap_or_else(|| computed("all of a resource", &part.span)))
        }
        None => Ok(value),
    }
}

fn computed(what: &str, span: &Span) -> Value {
    let remedy =
        "pass the value in as a variable, or give taintconv the plan: tofu show -json PLAN";
    Value::unresolved(format!("{what} is known only when Terraform runs"), remedy, span)
}

/// Terraform walks maps and objects in key order.
fn sorted_map(flavor: Flavor, mut entries: Entries, span: &Span) -> Value {
    entries.sort_unstable_keys();
    Value::map_of(flavor, entries, span)
}

fn boolean(flag: bool, span: &Span) -> Value {
    Value::new(Data::Bool(flag), span)
}

/// Terraform's numbers are exact at any size. Ours are only up to 2^53, and past that we do not
/// guess.
fn number(number: f64, span: &Span) -> Value {
    if number.abs() < (1u64 << 53) as f64 {
        Value::new(Data::Number(number), span)
    } else {
        Value::unresolved("this number is too large to compute with exactly", "", span)
    }
}
