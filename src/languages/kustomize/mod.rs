//! What `kustomize build` makes, as far as placement and room go. Each value keeps its place in the
//! base or the patch that gives it.

mod build;
mod builder;
mod built;
mod charts;
mod doubt;
mod field_spec;
mod fields;
mod file;
mod generators;
mod json_patch;
mod merge;
mod object;
mod overlays;
mod overridden;
mod patches;
mod plugins;
mod references;
mod replacements;
mod target;
#[cfg(test)]
mod tests;
mod transformers;
mod words;

pub(crate) use build::{build, build_inline};
pub(crate) use built::{Built, InflatedChart};
pub(crate) use file::has_its_name;
pub(crate) use overlays::{Overlays, Use};
pub(crate) use words::bears_on_placement;
