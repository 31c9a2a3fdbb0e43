//! What `migrate` is asked for.

use std::path::PathBuf;

use crate::formats::Format;

/// The options of [`Workspace::migrate`](crate::Workspace::migrate).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MigrateOptions {
    /// The format of the new pools.
    pub to: Format,
    /// The file that gets them. It must be new or empty, or hold just them already.
    pub output: PathBuf,
    /// Old and new pool names, in place of those that would be chosen.
    pub renames: Vec<(String, String)>,
    /// The same for machine types. A pool's name may stand for the old one.
    pub machines: Vec<(String, String)>,
    /// Old and new zones or regions, for the pods that select one.
    pub zones: Vec<(String, String)>,
    /// Leave out of the pools what the target cannot take or the files do not give.
    pub allow_lossy: bool,
    /// Change nothing if there is a warning.
    pub strict: bool,
    /// Change nothing, and give [`Report::diff`](crate::Report::diff).
    pub dry_run: bool,
}

impl MigrateOptions {
    /// With every choice left to taintconv.
    pub fn new(to: Format, output: impl Into<PathBuf>) -> Self {
        let (renames, machines, zones, allow_lossy, strict, dry_run) = Default::default();
        Self { to, output: output.into(), renames, machines, zones, allow_lossy, strict, dry_run }
    }
}
