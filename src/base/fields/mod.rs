//! Typed access to the value tree, for codecs, charts and taintconv.yaml. It reports each fault and
//! goes on.

mod faults;
mod field;
mod inferred;
mod loose_pod;
mod pod_search;
mod pod_spec;
mod reader;
mod resources;
mod selectors;
mod switches;
mod table;
mod tolerations;
mod walk;

pub(crate) use faults::effect_choices;
pub(crate) use field::Field;
pub(crate) use reader::{Dialect, Reader, StrayFields};
pub(crate) use table::FieldTable;
pub(crate) use tolerations::TOLERATION_FIELDS;
pub(crate) use walk::{is_free_form, walk_settings};
