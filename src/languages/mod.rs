//! Each language that files are written in, in and out. Nothing here knows a pool or a pod.

pub(crate) mod kustomize;
pub(crate) mod read;
pub(crate) mod terraform;
pub(crate) mod write;
