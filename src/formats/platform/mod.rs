//! What each platform refuses, and what it adds unasked. The facts are data, under providers/.

mod catalogue;
mod estimate;
mod facts;
mod implied;
mod limits;
mod reservations;

pub(crate) use catalogue::Machine;
pub(crate) use estimate::{Range, estimate};
pub(crate) use facts::{Facts, TerraformResources, facts};
pub(crate) use implied::{
    add_implied, infer_traits, is_added, is_condition, is_set_at_run_time, is_startup, machines_for,
};
pub(crate) use limits::{Breach, Subject, breaches, suggest_names};

pub(crate) const INSTANCE_TYPE: &str = "node.kubernetes.io/instance-type";
pub(crate) const ARCH: &str = "kubernetes.io/arch";
pub(crate) const OS: &str = "kubernetes.io/os";
pub(crate) const ZONE: &str = "topology.kubernetes.io/zone";
