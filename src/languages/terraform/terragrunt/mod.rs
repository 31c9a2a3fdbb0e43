//! Terragrunt units: the module that one runs, the files that it adds to it, and its inputs.

mod arguments;
mod config;
mod doubts;
mod fields;
mod folder;
mod paths;
mod unit;

pub(super) use config::Config;
pub(super) use paths::{absolute, located};
pub(super) use unit::Unit;
