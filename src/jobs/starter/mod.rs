//! A hub's first day: the files of a new one, and profiles that are sized to its pools.

mod files;
mod profiles;

pub(crate) use files::{GATEWAY_VALUES, HUB_VALUES, POOLS, TFVARS, blank_files};
