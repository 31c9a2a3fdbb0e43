//! Pods in values and objects that are not modelled: each map that has a pod's fields.

use super::loose_pod::{self, Setting};
use super::pod_search::{Found, Search};
use super::{Dialect, Reader};
use crate::base::findings::wording::squash;
use crate::base::findings::{Rule, Severity};
use crate::base::model::{
    Containers, Destination, Dormant, PodSpec, Reach, Slot, Workload, WorkloadId, WorkloadKind,
};
use crate::base::object_kind;
use crate::base::source::{Cause, Gap, Unknown, Value};

const DAEMON_WORDS: [&str; 5] = ["daemonset", "deviceplugin", "nodeexporter", "dcgm", "nodeagent"];

impl Reader {
    /// `owner` has the name, the namespace and the place of the object or the release. An object's
    /// pods of zero replicas come back as dormant, since another object may scale them.
    pub fn inferred_pods(&mut self, root: &Value, owner: &Workload) -> Vec<Workload> {
        let is_object = self.dialect != Dialect::Helm && root.has("apiVersion") && root.has("kind");
        let mut found = Search::run(root, is_object);
        found.retain(|each| match why_it_does_not_count(each, is_object) {
            Some(reason) => {
                self.rule_out(&own_settings(each.map), reason);
                false
            }
            None => true,
        });
        let running = found.iter().filter(|each| !matches!(each.has_replicas, Reach::No)).count();
        let before = self.findings.len();
        let mut pods = Vec::new();
        for each in &found {
            if !self.spend(1) {
                break;
            }
            let is_dormant = matches!(each.has_replicas, Reach::No);
            let is_alone = if is_dormant { found.len() == 1 } else { running == 1 };
            let id = if each.key.is_empty() || is_alone {
                owner.id.clone()
            } else {
                WorkloadId::new(&format!("{}/{}", owner.id, each.key.join(".")))
            };
            let mut pod = Workload { id, ..owner.clone() };
            if let Reach::Maybe(gap) = each.enabled.clone().and(each.has_replicas.clone()) {
                pod.existence_doubt.get_or_insert(gap);
            }
            if let Some(cluster) = each.cluster {
                pod.destination = Some(Destination::Named(cluster.to_owned()));
            }
            if is_object {
                pod.role = object_kind::role_at(root, &each.path);
                pod.namespace_gap = root.gap_at("metadata.namespace").cloned();
            }
            if is_dormant {
                pod.dormant = Some(Box::new(Dormant::of(root, own_settings(each.map))));
            }
            pods.push(self.inferred_pod(each, pod));
        }
        // A template may well quote a number, or take a map for a list.
        for finding in
            self.findings.iter_mut().skip(before).filter(|finding| finding.rule == Rule::WrongType)
        {
            finding.severity = Severity::Warning;
        }
        pods
    }

    fn inferred_pod(&mut self, found: &Found, mut pod: Workload) -> Workload {
        let (map, spec) = (found.map, &mut pod.spec);
        let fields = self.as_a_pod_spec(map);
        let before = self.findings.len();
        self.pod_fields(spec, &fields);
        if self.findings[before..].iter().any(|finding| finding.rule == Rule::WrongType) {
            spec.refused = false;
            spec.doubt_all(&unseen("settings", map));
        }
        let is_whole = fields.has("containers");
        if !fields.has("tolerations") && (!is_whole || found.may_inherit) {
            spec.tolerations_doubt = Some(unseen("tolerations", map));
            spec.has_default_tolerations = true;
        }
        if let Some(shared) = found.shared {
            add_shared_placement(spec, shared);
        }
        if !is_whole {
            request_beside(spec, map);
        }
        // An edit can only go into a plain list.
        let is_a_list = |list: &&Value| list.is_list() || list.as_unknown().is_some();
        let entries = match map.get("tolerations") {
            Some(list) => Some(list).filter(is_a_list).map(|list| list.members().to_vec()),
            None => is_whole.then(Vec::new),
        };
        pod.slots = Vec::from_iter(
            entries.map(|entries| Slot { path: found.path.key("tolerations"), entries }),
        );
        let kind =
            if is_a_daemon(found, &pod) { WorkloadKind::DaemonSet } else { WorkloadKind::Pod };
        Workload { kind, is_inferred: true, ..pod }
    }

    fn as_a_pod_spec(&mut self, map: &Value) -> Value {
        let mut fields = Vec::new();
        for (name, setting) in [
            ("tolerations", loose_pod::tolerations(map)),
            ("nodeSelector", loose_pod::selector(map)),
            ("affinity", loose_pod::affinity(map)),
        ] {
            match setting {
                Setting::Absent => {}
                Setting::Given(value) => fields.push((name, value)),
                Setting::Off(value) => self.rule_out(value, "its `enabled` is false"),
            }
        }
        for (name, value) in map.fields() {
            let is_usable = match name {
                "containers" | "initContainers" => loose_pod::has_containers(value),
                "runtimeClassName" => value.as_str().is_some(),
                "volumes" => value.is_list(),
                _ => continue,
            };
            if is_usable || value.as_unknown().is_some() {
                fields.push((name, value.clone()));
            }
        }
        Value::object(fields, &map.span)
    }
}

fn why_it_does_not_count(found: &Found, is_object: bool) -> Option<&'static str> {
    if found.is_a_record {
        Some("it stands in the object's status or metadata, which make no pod")
    } else if matches!(found.enabled, Reach::No) {
        Some("`enabled` is false")
    } else if matches!(found.has_replicas, Reach::No) && !is_object {
        Some("it has zero replicas, and nothing in the values scales it")
    } else {
        None
    }
}

/// The fields that place and size this pod. The map may hold other pods too.
fn own_settings(map: &Value) -> Value {
    let names = [
        "tolerations",
        "nodeSelector",
        "affinity",
        "nodeAffinity",
        "nodeAffinityPreset",
        "resources",
        "containers",
        "initContainers",
    ];
    let mut entries = map.entries().cloned().unwrap_or_default();
    entries.retain(|name, entry| names.contains(&&**name) && !entry.value.is_empty());
    Value::map(entries, &Default::default())
}

fn unseen(what: &str, map: &Value) -> Gap {
    let message = format!("the defaults that give its {what} are not at hand");
    Unknown::gap(Cause::Unresolved, message, "set them here, or check the rendered pods", &map.span)
}

/// The shared placement is a pod of its own too, which reports its faults.
fn add_shared_placement(spec: &mut PodSpec, shared: &Value) {
    let mut reader = Reader::default();
    let fields = reader.as_a_pod_spec(shared);
    let mut common = PodSpec::default();
    reader.pod_fields(&mut common, &fields);
    spec.tolerations.append(&mut common.tolerations);
    spec.tolerations_doubt = spec.tolerations_doubt.take().or(common.tolerations_doubt);
    if spec.affinity.is_none() {
        spec.affinity = common.affinity;
        spec.selector_doubt = spec.selector_doubt.take().or(common.selector_doubt);
    }
}

/// For a pod that shows no containers: the `resources` beside its placement.
fn request_beside(spec: &mut PodSpec, map: &Value) {
    if let Some(resources) = map.get("resources").filter(|resources| resources.is_map()) {
        for amounts in resources.children().filter(|amounts| amounts.is_map()) {
            spec.request(amounts);
        }
        spec.needs.amounts =
            Reader::default().amounts(resources, "requests", &mut spec.needs.doubt);
        spec.needs.containers = Containers::Partly(map.clone());
    }
    if spec.needs.amounts.is_empty() {
        spec.needs.doubt = Some(unseen("requests", map));
    }
}

fn is_a_daemon(found: &Found, pod: &Workload) -> bool {
    says_daemon(&found.path.to_string())
        || (found.key.is_empty() && says_daemon(pod.id.as_str()))
        || ["kind", "mode"].iter().filter_map(|name| found.map.mark_at(name)).any(says_daemon)
}

fn says_daemon(text: &str) -> bool {
    let text = squash(text);
    DAEMON_WORDS.iter().any(|word| text.contains(word))
}
