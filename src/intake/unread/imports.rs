//! The YAML and JSON files that Jsonnet imports. It may put one out, or only borrow a field from it.

use crate::base::findings::{Concern, Unread};
use crate::base::signs;
use crate::base::source::{Document, Value};

/// For an imported document whose pods are not to be seen in the `output`.
pub(crate) fn of_import(document: &Value, output: &[Document]) -> Option<Unread> {
    // Jsonnet reshapes taints freely, so their absence from the output proves nothing.
    let sign = signs::in_value(document).filter(|sign| sign.concern != Concern::Pools)?;
    let is_the_same_object = |part: &Value| {
        let name = document.name_at("metadata.name");
        name.is_some() && part.kind() == document.kind() && part.name_at("metadata.name") == name
    };
    let is_put_out = |setting: &Value| {
        let json = setting.to_json();
        has_a_part(output, |part| part.depth() == setting.depth() && part.to_json() == json)
    };
    if has_a_part(output, is_the_same_object)
        || signs::settings_in(document).into_iter().all(is_put_out)
    {
        return None;
    }
    let what = "pod settings that Jsonnet imports, and does not put out as they are";
    let remedy = "if the file is deployed by itself, name it as an input or in taintconv.yaml";
    Some(Unread::new(sign.concern, what, &sign.place, remedy))
}

fn has_a_part(output: &[Document], test: impl Fn(&Value) -> bool) -> bool {
    output.iter().filter_map(Document::as_data).any(|whole| whole.search(&test).is_some())
}
