//! `migrate`

/// The options.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MigrateOptions {}
