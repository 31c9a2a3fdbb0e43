//! Writes a doubt into an object as unknowns, where its readers will meet them.

use super::object::Object;
use crate::base::source::{Value, ValuePath};

const OF_A_POD: [&str; 3] = ["tolerations", "nodeSelector", "resources"];

pub(super) fn written_into(object: &Object) -> Value {
    let Some(gap) = &object.doubt else { return object.value.clone() };
    let unknown = Value::from(gap.clone());
    if object.is_a_deployer() {
        let spec = unknown.with_known_part(object.value.get("spec").cloned());
        return with_each(&object.value, &["spec"], &spec);
    }
    if matches!(object.kind(), "ConfigMap" | "Secret") {
        let field = if object.value.has("stringData") { "stringData" } else { "data" };
        return with_each(&object.value, &[field], &unknown);
    }
    object.value.rewrite(&mut |part| {
        if ["containers", "tolerations", "nodeSelector"].iter().any(|field| part.has(field)) {
            Some(with_each(part, &OF_A_POD, &unknown))
        } else if part.has("requirements") || part.has("taints") {
            Some(with_each(part, &["taints"], &unknown))
        } else {
            None
        }
    })
}

fn with_each(map: &Value, fields: &[&str], value: &Value) -> Value {
    fields
        .iter()
        .fold(map.clone(), |map, field| ValuePath::default().key(field).set(&map, value.clone()))
}
