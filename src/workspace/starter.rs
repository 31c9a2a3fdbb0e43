//! `starter`

/// The options.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StarterOptions {}
