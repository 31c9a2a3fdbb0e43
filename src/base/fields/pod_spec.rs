//! The placement fields of a pod spec.

use super::{Field, Reader};
use crate::base::findings::wording::{closest, quote};
use crate::base::findings::{Finding, Rule};
use crate::base::model::PodSpec;
use crate::base::source::{Entry, Gap, Located, Value};

impl Reader {
    /// A pod's setting. If it is unknown the pod is in doubt, and if it is invalid the pod is never
    /// made.
    pub fn for_pod<T>(field: Field<T>, doubt: &mut Option<Gap>, refused: &mut bool) -> Option<T> {
        *refused |= matches!(field, Field::Invalid(_));
        field.or_note(doubt)
    }

    /// Each placement field that `fields` has replaces the pod's.
    pub fn pod_fields(&mut self, spec: &mut PodSpec, fields: &Value) {
        if let Some(list) = fields.get("tolerations") {
            spec.tolerations.clear();
            self.toleration_list(spec, list, "`tolerations`");
        }
        if let Some(selector) = fields.get("nodeSelector") {
            self.selector(spec, selector);
        }
        if let Some(affinity) = fields.get("affinity") {
            self.affinity(spec, affinity);
        }
        if let Some(name) = fields.get("nodeName").filter(|name| !name.is_empty()) {
            let text = self.text(name, "`nodeName`");
            spec.node_name = Self::for_pod(text, &mut spec.selector_doubt, &mut spec.refused)
                .map(|text| Located::new(text, &name.span));
        }
        if let Some(name) = fields.get("runtimeClassName").filter(|name| !name.is_empty()) {
            let text = self.text(name, "`runtimeClassName`");
            spec.runtime_class =
                Self::for_pod(text, &mut spec.tolerations_doubt, &mut spec.refused)
                    .map(|text| Located::new(text, &name.span));
        }
        // It matters only for one node condition, so a gap is taken for the case that claims less.
        spec.host_network |= self.flag_at(fields, "hostNetwork").is_on();
        if fields.get("containers").is_some() {
            spec.needs = self.pod_request(fields);
        }
        let volumes = fields.members_at("volumes").iter();
        spec.claims.extend(
            volumes.filter_map(|volume| volume.at("persistentVolumeClaim.claimName")).cloned(),
        );
        let containers =
            ["containers", "initContainers"].iter().filter_map(|name| fields.get(name));
        for container in containers.flat_map(Value::members) {
            // The API server copies a limit to the requests before admission looks at them.
            for resources in ["resources.limits", "resources.requests"]
                .iter()
                .filter_map(|path| container.at(path))
            {
                spec.request(resources);
            }
        }
    }

    /// Reports `name` if it is a placement field, or a slip for one, since it belongs under `home`
    /// instead.
    pub fn misplaced_pod_field(
        &mut self,
        path: &str,
        name: &str,
        entry: &Entry,
        home: &str,
    ) -> bool {
        let meant = match closest(
            name,
            ["tolerations", "nodeSelector", "affinity", "nodeAffinity", "extraTolerations"],
        ) {
            Some("nodeAffinity") => "affinity.nodeAffinity",
            Some("extraTolerations") => "tolerations",
            Some(field) => field,
            None => return false,
        };
        if !entry.value.is_empty() {
            let message =
                format!("{} is refused or ignored: it does not reach the pod", quote(path));
            let help = format!("put it under `{home}.{meant}`");
            self.report(Finding::new(Rule::MisplacedKey, &entry.key_span, message).with_help(help));
        }
        true
    }
}
