//! The placement fields of a pod spec.

use super::Decoder;
use crate::findings::wording::{closest, quote};
use crate::findings::{Finding, Rule};
use crate::model::PodSpec;
use crate::source::{Entry, Located, Value};

impl Decoder {
    /// Each placement field that `fields` has replaces the pod's.
    pub fn pod_fields(&mut self, spec: &mut PodSpec, fields: &Value) {
        if let Some(list) = fields.get("tolerations") {
            spec.tolerations.clear();
            spec.refused |= !list.is_list();
            let items = self.list(list, "`tolerations`");
            self.tolerations(spec, items);
        }
        if let Some(selector) = fields.get("nodeSelector") {
            self.selector(spec, selector);
        }
        if let Some(affinity) = fields.get("affinity") {
            self.affinity(spec, affinity);
        }
        if let Some(name) = fields.get("nodeName").filter(|name| !name.is_empty()) {
            spec.node_name = self.text(name, "`nodeName`").map(|text| Located::new(text, &name.span));
        }
        spec.host_network |= fields.get("hostNetwork").is_some_and(Value::is_true);
        for container in fields.items_at("containers").iter().chain(fields.items_at("initContainers")) {
            // The API server copies a limit to the requests before admission looks at them.
            for resources in ["resources.limits", "resources.requests"].iter().filter_map(|path| container.at(path)) {
                spec.request(resources.fields().map(|(name, _)| name));
            }
        }
    }

    /// Reports `name` if it is a placement field, or a slip for one, since it belongs under `home` instead.
    pub fn misplaced_pod_field(&mut self, path: &str, name: &str, entry: &Entry, home: &str) -> bool {
        let meant = match closest(name, ["tolerations", "nodeSelector", "affinity", "nodeAffinity", "extraTolerations"])
        {
            Some("nodeAffinity") => "affinity.nodeAffinity",
            Some("extraTolerations") => "tolerations",
            Some(field) => field,
            None => return false,
        };
        if !entry.value.is_empty() {
            let message = format!("{} is refused or ignored: it does not reach the pod", quote(path));
            let help = format!("put it under `{home}.{meant}`");
            self.report(Finding::new(Rule::MisplacedKey, &entry.key_span, message).with_help(help));
        }
        true
    }
}
