//! Where an object says that it is deployed.

use crate::base::model::Scope;
use crate::base::source::Value;

pub(super) fn scope_of(object: &Value) -> Scope {
    Scope {
        namespace: object.at("metadata.namespace").and_then(Value::scalar_text),
        namespace_gap: object.gap_at("metadata.namespace").cloned(),
        span: object.at("metadata.name").unwrap_or(object).span.clone(),
        ..Scope::default()
    }
}
