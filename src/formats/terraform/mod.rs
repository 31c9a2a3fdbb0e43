//! What the Terraform formats share.

pub(super) mod add_ons;
pub(super) mod applier;
mod community;
mod demands;
pub(super) mod described;
pub(crate) mod endless_diff;
pub(super) mod inferred;
mod pools;
pub(crate) mod writing;

pub(super) use community::CommunityModule;
pub(super) use pools::cluster_name;
