//! KubeSpawner's placement settings, and what an override does to them.

use super::pods::Builder;
use super::sizes::{Maker, Sizes};
use crate::base::fields::Field;
use crate::base::findings::wording::{closest, quote};
use crate::base::findings::{Finding, Rule};
use crate::base::model::{Slot, Toleration, Version, Workload};
use crate::base::source::{Entry, Located, Span, Value, ValuePath};

/// From this chart version on, a map in an override merges into the setting; before, it replaces
/// it.
const MAPS_MERGE_SINCE: Version = Version(3, 0, 0);
const TOLERATION_MAPS_SINCE: Version = Version(4, 0, 0);
pub(super) const SETTINGS: [&str; 6] = [
    "tolerations",
    "node_selector",
    "node_affinity_required",
    "extra_pod_config",
    "extra_resource_limits",
    "extra_resource_guarantees",
];

/// The settings that only size the pod, and the chart's value for each. They may be null.
pub(super) const SIZE_SETTINGS: [(&str, &str); 7] = [
    ("cpu_guarantee", "singleuser.cpu.guarantee"),
    ("cpu_limit", "singleuser.cpu.limit"),
    ("mem_guarantee", "singleuser.memory.guarantee"),
    ("mem_limit", "singleuser.memory.limit"),
    ("extra_containers", "singleuser.extraContainers"),
    ("init_containers", "singleuser.initContainers"),
    ("extra_container_config", ""),
];

pub(super) fn is_size_setting(name: &str) -> bool {
    SIZE_SETTINGS.iter().any(|(setting, _)| *setting == name)
}

/// A user pod in the making.
#[derive(Clone)]
pub(super) struct Spawner {
    pub workload: Workload,
    /// The settings that are maps or sizes, kept for a later override to merge into or replace.
    maps: Value,
    /// Where `extra_pod_config` last got tolerations.
    extra_path: ValuePath,
}

impl Spawner {
    /// `workload` is the user pod as the chart's table gives it.
    pub fn new(builder: &mut Builder, workload: Workload) -> Self {
        let from_chart = [
            ("node_selector", "singleuser.nodeSelector"),
            ("extra_pod_config", "singleuser.extraPodConfig"),
            ("extra_resource_limits", "singleuser.extraResource.limits"),
            ("extra_resource_guarantees", "singleuser.extraResource.guarantees"),
        ];
        let maps: Vec<_> = from_chart
            .into_iter()
            .chain(SIZE_SETTINGS)
            .filter_map(|(name, path)| Some((name, builder.value(path)?)))
            .collect();
        Self {
            workload,
            maps: Value::object(maps, &builder.values.span),
            extra_path: builder.path("singleuser.extraPodConfig"),
        }
    }

    /// `hub.config.KubeSpawner`, where each setting replaces the chart's.
    pub fn configure(&mut self, builder: &mut Builder, config: &Value, path: &ValuePath) {
        self.apply(builder, config, path, false);
    }

    /// A `kubespawner_override` at `path`. Tolerations could be added there even if it is absent.
    pub fn override_with(
        &mut self,
        builder: &mut Builder,
        settings: Option<&Value>,
        path: &ValuePath,
    ) {
        if let Some(settings) = settings {
            self.apply(builder, settings, path, builder.part.version >= MAPS_MERGE_SINCE);
        }
        if !settings.is_some_and(|settings| settings.has("tolerations"))
            && !self.maps.has("tolerations")
        {
            let written = |toleration: &Located<Toleration>| {
                Value::from_json(&toleration.value.to_json(), &toleration.span)
            };
            let entries = self.workload.spec.tolerations.iter().map(written).collect();
            self.workload.slots.push(Slot { path: path.key("tolerations"), entries });
        }
    }

    fn apply(
        &mut self,
        builder: &mut Builder,
        settings: &Value,
        path: &ValuePath,
        maps_merge: bool,
    ) {
        let what = quote(path.last_key().unwrap_or_default());
        if let Err(gap) = builder.reader.map(settings, &what).or_gap() {
            return self.workload.spec.doubt_all(&gap);
        }
        let mut maps = self.maps.entries().cloned().unwrap_or_default();
        for (name, entry) in settings.entries().into_iter().flatten() {
            if !SETTINGS.contains(&&**name) && !is_size_setting(name) {
                builder.reader.findings.extend(misnamed(name, &entry.key_span));
                continue;
            }
            let given = &entry.value;
            let value = match self.maps.get(name) {
                Some(old) if maps_merge && given.is_map() && old.as_unknown().is_some() => {
                    old.clone()
                }
                Some(old) if maps_merge => update(old, given),
                _ => given.clone(),
            };
            let spec = &mut self.workload.spec;
            match &**name {
                _ if is_size_setting(name) => {}
                _ if given.is_null() => {
                    builder.reader.wrong_type(
                        given,
                        &quote(name),
                        "a list or a map",
                        "KubeSpawner fails on a null here; remove the line",
                    );
                    spec.refused = true;
                }
                "tolerations" => self.replace_tolerations(builder, &value, &path.key(name)),
                "node_selector" => {
                    let unsure = std::mem::take(&mut spec.unsure_selector);
                    builder.reader.selector(spec, &value);
                    spec.unsure_selector = unsure
                        .into_iter()
                        .filter(|old| maps_merge && !given.has(&old.key))
                        .collect();
                    spec.selector.retain(|requirement| {
                        !spec.unsure_selector.iter().any(|unsure| unsure.key == requirement.key)
                    });
                    self.workload.selector_path = Some(path.key(name));
                }
                "node_affinity_required" => {
                    spec.affinity = None;
                    let terms = collection(builder, &value, name).or_note(&mut spec.selector_doubt);
                    builder.reader.terms(spec, &terms.unwrap_or_default());
                }
                "extra_pod_config" if given.has("tolerations") => self.extra_path = path.key(name),
                _ => {}
            }
            // A wrong type is kept too, to be reported where the setting is used.
            if value.is_map() || !matches!(&**name, "tolerations" | "node_affinity_required") {
                maps.insert(name.clone(), value.into());
            } else {
                maps.swap_remove(name);
            }
        }
        self.maps = Value::map(maps, &self.maps.span);
    }

    fn replace_tolerations(&mut self, builder: &mut Builder, value: &Value, path: &ValuePath) {
        let workload = &mut self.workload;
        if let Some(gap) = value.as_unknown() {
            workload.spec.tolerations_doubt = Some(gap.clone());
            return;
        }
        let is_taken =
            value.is_list() || (value.is_map() && builder.part.version >= TOLERATION_MAPS_SINCE);
        if !is_taken {
            builder.reader.wrong_type(
                value,
                "`tolerations`",
                "a list",
                "a map of tolerations needs chart 4.0.0 or later",
            );
            workload.spec.refused = true;
        }
        let old = std::mem::take(&mut workload.spec.tolerations);
        workload.lose(old, &value.span);
        // KubeSpawner takes the Python spelling of this field too.
        let entries: Vec<Value> = value
            .children()
            .map(|entry| rename(entry, "toleration_seconds", "tolerationSeconds"))
            .collect();
        builder.reader.tolerations(&mut workload.spec, &entries);
        workload.slots =
            value.is_list().then(|| Slot { path: path.clone(), entries }).into_iter().collect();
        workload.no_slot = value
            .is_map()
            .then_some("its tolerations are a map; add an entry to it under a new name");
    }

    pub fn finish(mut self, builder: &mut Builder) -> Workload {
        for resources in ["extra_resource_limits", "extra_resource_guarantees"]
            .iter()
            .filter_map(|name| self.maps.get(name))
        {
            match builder.reader.map(resources, "a map of resources").or_gap() {
                Ok(_) => {}
                Err(gap) => self.workload.spec.tolerations_doubt = Some(gap),
            }
        }
        let setting = |name: &str| self.maps.get(name).cloned();
        let sizes = Sizes {
            cpu: ["cpu_guarantee", "cpu_limit"].map(setting),
            memory: ["mem_guarantee", "mem_limit"].map(setting),
            extra: ["extra_resource_guarantees", "extra_resource_limits"].map(setting),
            container: setting("extra_container_config"),
        };
        let main = vec![sizes.container(&mut builder.reader, Maker::Kubespawner)];
        builder.set_containers(
            &mut self.workload.spec,
            main,
            setting("extra_containers"),
            setting("init_containers"),
        );
        if let Some(extra) = self.maps.get("extra_pod_config") {
            let extra = rename(
                &rename(extra, "node_selector", "nodeSelector"),
                "runtime_class_name",
                "runtimeClassName",
            );
            let extra = if extra.is_map() { without_templates(&extra) } else { extra };
            builder.paste(&mut self.workload, &extra, &self.extra_path);
        }
        self.workload
    }
}

/// KubeSpawner's `recursive_update`: maps merge, and a null removes a key.
fn update(old: &Value, new: &Value) -> Value {
    let (Some(mut entries), Some(changes)) = (old.entries().cloned(), new.entries()) else {
        return new.clone();
    };
    for (key, change) in changes {
        if change.value.is_null() {
            entries.shift_remove(key);
        } else {
            let base = entries
                .get(key)
                .map_or_else(|| Value::object::<&str>([], &new.span), |entry| entry.value.clone());
            let value = update(&base, &change.value);
            entries.insert(key.clone(), Entry { key_span: change.key_span.clone(), value });
        }
    }
    Value::map(entries, &new.span)
}

/// KubeSpawner fills in `{username}` and its like in `extra_pod_config`, and `{value}` in the
/// override of an unlisted choice. In the other settings, braces stay as they are.
pub(super) fn without_templates(settings: &Value) -> Value {
    settings.rewrite(&mut |part| {
        let is_template = part.as_str().is_some_and(|text| text.contains('{'));
        is_template
            .then(|| Value::unresolved("one of its values is filled in at spawn", "", &part.span))
    })
}

/// The entries of a setting that KubeSpawner takes as a list or as a map.
pub(super) fn collection(builder: &mut Builder, value: &Value, name: &str) -> Field<Vec<Value>> {
    builder.reader.known(value).and_then(|value| {
        if value.is_list() || value.is_map() || value.is_empty() {
            return Field::Known(value.children().cloned().collect());
        }
        Field::Invalid(builder.reader.wrong_type(
            value,
            &quote(name),
            "a list",
            "start each entry with `- `",
        ))
    })
}

fn rename(map: &Value, from: &str, to: &str) -> Value {
    let Some(mut entries) = map.entries().filter(|entries| entries.contains_key(from)).cloned()
    else {
        return map.clone();
    };
    let entry = entries.shift_remove(from);
    entries.extend(entry.map(|entry| (to.into(), entry)));
    Value::map(entries, &map.span)
}

fn misnamed(name: &str, span: &Span) -> Option<Finding> {
    let aliases = ["extra_tolerations", "affinity", "node_affinity", "extra_node_affinity"];
    let meant = match closest(name, SETTINGS[..4].iter().copied().chain(aliases))? {
        "extra_tolerations" => "tolerations",
        alias if aliases.contains(&alias) => "node_affinity_required",
        setting => setting,
    };
    // These are real settings that look alike, and do not rule out a pool.
    if name.starts_with("pod_") || name.ends_with("_preferred") {
        return None;
    }
    let caution = if meant == "tolerations" {
        "; it replaces the chart's list, so repeat the entries that the pod needs"
    } else {
        ""
    };
    let finding = Finding::new(
        Rule::MisplacedKey,
        span,
        format!("KubeSpawner has no setting {}", quote(name)),
    );
    Some(finding.with_help(format!("write `{meant}`{caution}")))
}
