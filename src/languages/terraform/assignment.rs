//! The ways in which a root module's variables get their values.

use std::path::PathBuf;
use std::sync::Arc;

use crate::base::source::Value;
use crate::languages::read::hcl::Body;

/// A value given to a variable of the root module.
#[derive(Clone)]
pub(super) enum Assigned {
    Value(Value),
    /// From the environment or `-var`. The variable's type decides whether it is text or HCL.
    Typed(Value),
    /// A Terragrunt input. It travels in the environment: text as it is, and the rest as JSON.
    Input(Value),
}

#[derive(Clone)]
pub(super) enum Assignment {
    One(String, Assigned),
    File(PathBuf),
    /// A tfvars file that Terragrunt writes.
    Generated(Arc<Body>),
    /// An unknown that may set any variable.
    Any(Value),
    /// It may or may not be made, so the unknown stands for each value that it gives.
    Unsure(Box<Assignment>, Value),
}
