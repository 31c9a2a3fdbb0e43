//! What `migrate` sees of a case.

pub(crate) struct Deployed;
