//! Pods in values and objects that are not modelled: each map that has a pod's fields.

use super::{Reader, is_free_form};
use crate::base::findings::wording::squash;
use crate::base::findings::{Rule, Severity};
use crate::base::model::{Slot, Workload, WorkloadId, WorkloadKind};
use crate::base::source::limits::SETTINGS;
use crate::base::source::{Cause, Unknown, Value, ValuePath};

/// Keys that lead to a pod and say nothing of which it is.
const WRAPPINGS: [&str; 7] =
    ["spec", "template", "templates", "podSpec", "podTemplate", "podTemplateSpec", "pod"];
const DAEMON_WORDS: [&str; 5] = ["daemonset", "deviceplugin", "nodeexporter", "dcgm", "nodeagent"];
const REQUIRED: &str = "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution";

struct Found<'a> {
    map: &'a Value,
    path: ValuePath,
    key: Vec<String>,
    /// A map above it has tolerations, which may be meant for it too.
    may_inherit: bool,
}

impl Reader {
    /// `owner` has the name, the namespace and the place of the object or the release.
    pub fn inferred_pods(&mut self, root: &Value, owner: &Workload) -> Vec<Workload> {
        let mut found = Vec::new();
        search(
            Found { map: root, path: ValuePath::default(), key: Vec::new(), may_inherit: false },
            &mut found,
        );
        let before = self.findings.len();
        let mut pods = Vec::new();
        for each in &found {
            let name = match each.key.join(".") {
                key if key.is_empty() || found.len() == 1 => owner.id.to_string(),
                key => format!("{}/{key}", owner.id),
            };
            if self.spend(1) {
                pods.push(
                    self.inferred_pod(
                        each,
                        Workload { id: WorkloadId::new(&name), ..owner.clone() },
                    ),
                );
            }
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
        let unseen = |what: &str| {
            let remedy = "set them here, or check the rendered pods";
            Unknown::gap(
                Cause::Unresolved,
                format!("the defaults that give its {what} are not at hand"),
                remedy,
                &map.span,
            )
        };
        let own = |name: &'static str, is_usable: fn(&Value) -> bool| {
            Some((
                name,
                map.get(name)
                    .filter(|value| is_usable(value) || value.as_unknown().is_some())?
                    .clone(),
            ))
        };
        let fields = [
            own("tolerations", Value::is_list),
            own("nodeSelector", is_selector),
            own("affinity", Value::is_map),
            own("containers", has_containers),
            own("initContainers", has_containers),
            own("runtimeClassName", |name| name.as_str().is_some()),
        ];
        let fields = Value::object(fields.into_iter().flatten(), &map.span);
        let has_a_wrong_type = {
            let before = self.findings.len();
            self.pod_fields(spec, &fields);
            self.findings[before..].iter().any(|finding| finding.rule == Rule::WrongType)
        };
        let is_whole = fields.has("containers");
        if has_a_wrong_type {
            spec.refused = false;
            spec.doubt_all(&unseen("settings"));
        }
        if !fields.has("tolerations") && (!is_whole || found.may_inherit) {
            spec.tolerations_doubt = Some(unseen("tolerations"));
        }
        if let Some(resources) =
            map.get("resources").filter(|resources| resources.is_map() && !is_whole)
        {
            resources
                .children()
                .filter(|amounts| amounts.is_map())
                .for_each(|amounts| spec.request(amounts));
            spec.needs.amounts =
                Reader::default().amounts(resources, "requests", &mut spec.needs.doubt);
        }
        if !is_whole && spec.needs.amounts.is_empty() {
            spec.needs.doubt = Some(unseen("requests"));
        }
        let says_daemon = |text: &str| DAEMON_WORDS.iter().any(|word| squash(text).contains(word));
        let is_daemon = says_daemon(&found.path.to_string())
            || (found.key.is_empty() && says_daemon(pod.id.as_str()))
            || ["kind", "mode"].iter().filter_map(|name| map.str_at(name)).any(says_daemon);
        let slot = fields
            .get("tolerations")
            .map(|list| list.members().to_vec())
            .or(is_whole.then(Vec::new));
        pod.slots = Vec::from_iter(
            slot.map(|entries| Slot { path: found.path.key("tolerations"), entries }),
        );
        Workload {
            kind: if is_daemon { WorkloadKind::DaemonSet } else { WorkloadKind::Pod },
            is_inferred: true,
            ..pod
        }
    }
}

/// A label selector under this name chooses nodes for something else, such as a network policy.
fn is_selector(selector: &Value) -> bool {
    selector.is_map() && selector.depth() == 1
}

fn has_containers(list: &Value) -> bool {
    list.items().iter().any(|container| container.has("image"))
}

fn is_a_pod(map: &Value) -> bool {
    let is_toleration = |entry: &Value| {
        entry.as_unknown().is_some()
            || ["key", "operator", "effect"].iter().any(|field| entry.has(field))
    };
    let field = |name: &str| map.entry(name).map(|entry| &entry.value);
    field("tolerations").is_some_and(|list| list.members().iter().any(is_toleration))
        || field("nodeSelector").is_some_and(|selector| {
            selector.as_unknown().is_some() || (is_selector(selector) && !selector.is_empty())
        })
        || (map.has("affinity")
            && map.at(REQUIRED).is_some_and(|required| required.has("nodeSelectorTerms")))
        || field("containers").is_some_and(has_containers)
}

fn search<'a>(here: Found<'a>, found: &mut Vec<Found<'a>>) {
    let map = here.map;
    let is_off = |name: &str| {
        map.get(name)
            .and_then(Value::scalar_text)
            .is_some_and(|text| text == "false" || text == "0")
    };
    if ["enabled", "replicas", "replicaCount"].into_iter().any(is_off) || found.len() > SETTINGS {
        return;
    }
    let may_inherit = here.may_inherit || !map.items_at("tolerations").is_empty();
    let mut below = Vec::new();
    for (index, item) in map.items().iter().enumerate().filter(|(_, item)| item.depth() > 1) {
        let name = item.str_at("name").map_or_else(|| index.to_string(), str::to_owned);
        below.push(Found {
            map: item,
            path: here.path.index(index),
            key: [&here.key[..], &[name]].concat(),
            may_inherit,
        });
    }
    let leads_on = |name: &str| {
        !is_free_form(name)
            && !matches!(
                name,
                "metadata" | "affinity" | "volumes" | "containers" | "initContainers"
            )
    };
    for (name, inner) in map.fields().filter(|(name, inner)| inner.depth() > 0 && leads_on(name)) {
        let key = here
            .key
            .iter()
            .cloned()
            .chain((!WRAPPINGS.contains(&name)).then(|| name.to_owned()))
            .collect();
        below.push(Found { map: inner, path: here.path.key(name), key, may_inherit });
    }
    if is_a_pod(map) {
        found.push(here);
    }
    below.into_iter().for_each(|inner| search(inner, found));
}
