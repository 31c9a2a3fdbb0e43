//! The YAML and JSON files that Jsonnet imports. It may put one out, or only borrow a field from it.

use crate::base::findings::{Concern, Unread};
use crate::base::signs;
use crate::base::source::Value;

/// For an imported document whose pods are not to be seen in the `output`.
pub(crate) fn of_import(document: &Value, output: &[Value]) -> Option<Unread> {
    // Pools are made from data in any shape, so theirs cannot be looked for.
    let sign = signs::in_value(document).filter(|sign| sign.concern != Concern::Pools)?;
    let is_put_out = |test: &dyn Fn(&Value) -> bool| {
        output.iter().any(|whole| whole.search(&|part| test(part)).is_some())
    };
    let is_the_same_object = |part: &Value| {
        let name = document.name_at("metadata.name");
        name.is_some() && part.kind() == document.kind() && part.name_at("metadata.name") == name
    };
    let is_setting_put_out = |setting: &Value| {
        let json = setting.to_json();
        is_put_out(&|part| part.depth() == setting.depth() && part.to_json() == json)
    };
    if is_put_out(&is_the_same_object)
        || signs::settings_in(document).into_iter().all(is_setting_put_out)
    {
        return None;
    }
    let what = "pod settings that Jsonnet imports, and does not put out as they are";
    let remedy = "if the file is deployed by itself, name it as an input or in taintconv.yaml";
    Some(Unread::new(sign.concern, what, &sign.place, remedy))
}
