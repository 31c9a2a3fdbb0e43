//! How a pool is written, for the jobs that edit it.

#[derive(Clone, Debug, Default)]
pub(crate) struct Definition;
