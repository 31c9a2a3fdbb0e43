//! From a repository, or from named inputs, to the pools and pods of each cluster.

pub(crate) mod fleet;
pub(crate) mod inventory;
pub(crate) mod unread;
