//! The settings that bring a profile's pod to one pool, and keep it there.

use serde_json::{Value as Json, json};

use super::hub::Hub;
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::model::{Pool, Toleration, Workload};
use crate::jobs::placement;
use crate::jobs::tolerate::{Planner, gpu_resource, pin, tolerate};

pub(super) struct Placing {
    /// It is merged into the hub's, and a null removes a key of that.
    selector: serde_json::Map<String, Json>,
    /// They replace the hub's, so those are among them.
    tolerations: Vec<Toleration>,
}

impl Placing {
    /// `settings` with these after them.
    pub fn added_to(&self, mut settings: Json) -> Json {
        if !self.selector.is_empty() {
            settings["node_selector"] = self.selector.clone().into();
        }
        settings["tolerations"] = self.tolerations.iter().map(Toleration::to_json).collect();
        settings
    }

    fn pod(&self, hub: &Hub, pool: &Pool) -> Option<Workload> {
        // Admission may give a pod with a GPU further tolerations.
        let limits = Json::from_iter(gpu_resource(pool).map(|resource| (resource, "1")));
        let settings = self.added_to(json!({"extra_resource_limits": limits}));
        hub.pod_of(&json!({"slug": "trial", "kubespawner_override": settings}))
    }
}

/// Nothing, if no profile can bring the hub's users there.
pub(super) fn on(
    pool: &Pool,
    hub: &Hub,
    planner: &Planner,
    findings: &mut Vec<Finding>,
) -> Option<Placing> {
    let own = hub.user.spec.tolerations.iter().map(|toleration| toleration.value.clone());
    let mut placing = Placing { selector: serde_json::Map::new(), tolerations: own.collect() };
    tolerate(pool, &mut placing.tolerations);
    let unmet = placement::fit(&hub.user, pool, planner.admission).unmet;
    for key in hub.user.spec.selector.iter().map(|entry| &entry.key) {
        let value = pool.label(key);
        if value.is_some() || unmet.iter().any(|entry| entry.key == *key) {
            placing.selector.insert(key.clone(), value.into());
        }
    }
    let pod = placing.pod(hub, pool)?;
    let rivals: Vec<Pool> = planner
        .pools
        .iter()
        .filter(|other| other.name != pool.name && planner.can_use(&pod, other))
        .cloned()
        .collect();
    match label_of(pool, &rivals, planner.pools) {
        Some(pin) => {
            placing.selector.extend(pin.selector().as_object().cloned().unwrap_or_default())
        }
        None if with_its_gpus(pool, &rivals).is_empty() => {}
        None => findings.push(unpinned(pool)),
    }
    if placing.pod(hub, pool).is_some_and(|pod| planner.can_use(&pod, pool)) {
        return Some(placing);
    }
    let message =
        format!("{} gets no profile: the hub's other values keep users off it", pool.title());
    let finding = Finding::new(Rule::Unschedulable, &pool.span, message)
        .with_help("look at its required node affinity, and at `singleuser.extraPodConfig`");
    findings.push(finding.with_severity(Severity::Warning));
    None
}

/// A label of the config's that no other pool has is best, since it holds if taints change.
fn label_of(pool: &Pool, rivals: &[Pool], all: &[Pool]) -> Option<pin::Pin> {
    let is_written = |pin: &pin::Pin| pool.labels().any(|(key, _)| key == pin.key);
    let among = |others: &[Pool]| pin::find(&[pool], others).ok();
    among(all)
        .filter(is_written)
        .or_else(|| among(rivals))
        .or_else(|| among(&with_its_gpus(pool, rivals)))
}

/// The rivals that asking for the pool's GPU does not rule out.
fn with_its_gpus(pool: &Pool, rivals: &[Pool]) -> Vec<Pool> {
    let resource = gpu_resource(pool);
    let has_them = |other: &&Pool| resource.is_none() || gpu_resource(other) == resource;
    rivals.iter().filter(has_them).cloned().collect()
}

fn unpinned(pool: &Pool) -> Finding {
    let message =
        format!("no label sets {} apart, so its profiles may land elsewhere too", pool.title());
    Finding::new(Rule::NotPinned, &pool.span, message).with_help("give it a label of its own")
}
