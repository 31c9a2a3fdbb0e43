//! What can be done with the pools and pods of a cluster.

pub(crate) mod applying;
pub(crate) mod check;
pub(crate) mod convert;
pub(crate) mod edit;
pub(crate) mod events;
pub(crate) mod migrate;
pub(crate) mod placement;
pub(crate) mod schema;
pub(crate) mod starter;
pub(crate) mod taint;
pub(crate) mod tfvars;
pub(crate) mod tolerate;
