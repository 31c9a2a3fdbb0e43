//! The tool that makes a pool from its config.

#[derive(Clone, Debug, Default)]
pub(crate) struct Applier;
