//! The canonical model. It does no I/O and knows no file format.

mod cluster;
mod patterns;
mod pool;
mod provider;
mod role;
mod selector;
mod size;
pub(crate) mod syntax;
mod taint;
mod toleration;
mod version;
mod workload;

pub(crate) use cluster::Cluster;
pub use pool::Pool;
pub(crate) use pool::{Gpu, Naming, Node, Record, Trait, UnsettledTaint};
pub use provider::Provider;
pub use role::Role;
pub(crate) use selector::{Requirement, Term, Test};
pub(crate) use size::{FullSize, Size};
pub use taint::{Effect, Taint, TaintError};
pub(crate) use taint::{Spelling, TaintParts};
pub(crate) use toleration::Operator;
pub use toleration::Toleration;
pub(crate) use version::Version;
pub(crate) use workload::{PodSpec, Slot, Workload};
