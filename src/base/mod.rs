//! What every step shares: files, values with their places, findings, pools and pods.

pub(crate) mod exit;
pub(crate) mod fields;
pub(crate) mod findings;
pub(crate) mod ignore;
pub(crate) mod model;
pub(crate) mod object_kind;
pub(crate) mod output;
pub(crate) mod signs;
pub(crate) mod source;
pub(crate) mod system;
