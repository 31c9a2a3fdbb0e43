//! The release that gets the profiles. Each one is tried on it, and the pod is read back.

use serde_json::Value as Json;

use crate::base::findings::wording::quote;
use crate::base::findings::{Edit, Finding, Rule};
use crate::base::model::{Pool, Workload};
use crate::base::source::{Span, Value, ValuePath};
use crate::helm::Release;
use crate::intake::inventory::Inventory;
use crate::jobs::tolerate::Planner;

#[derive(Clone)]
pub(super) struct Hub<'a> {
    pub inventory: &'a Inventory,
    pub release: Release,
    /// The user pod before any profile.
    pub user: Workload,
    /// Where KubeSpawner gets its profiles from.
    pub list: ValuePath,
}

impl<'a> Hub<'a> {
    pub fn of(inventory: &'a Inventory, release: &Release) -> Option<Self> {
        let part = release.parts.iter().find(|part| part.chart.facts().has_kubespawner())?;
        // Either of these replaces the chart's list.
        let settings = ["hub.config.KubeSpawner.profile_list", "hub.config.Spawner.profile_list"];
        let list = settings
            .map(|path| part.prefix.join(path))
            .into_iter()
            .find(|path| release.values.as_ref().is_some_and(|values| path.find(values).is_some()))
            .unwrap_or_else(|| part.prefix.join("singleuser.profileList"));
        let user = release.user_pod_without_profiles()?;
        Some(Self { inventory, release: release.clone(), user, list })
    }

    /// Those that taintconv.yaml lists for the cluster, or that the inputs declare.
    pub fn other_releases(&self) -> Vec<Release> {
        let all = self.inventory.with_its_own_releases(&self.inventory.listed_releases).all;
        let own = &self.release.spec.name;
        let others = all.into_iter().filter(|(name, _)| name.is_none() || name != own);
        others.map(|(_, release)| release).collect()
    }

    /// Those that it has already.
    pub fn profiles(&self) -> Result<Vec<Value>, Finding> {
        match self.release.values.as_ref().and_then(|values| self.list.find_through_gaps(values)) {
            Some(list) if list.is_list() => Ok(list.items().to_vec()),
            Some(other) if !other.is_empty() => {
                let message = format!(
                    "{} is no plain list, so nothing can be added to it",
                    quote(&self.list)
                );
                let finding = Finding::new(Rule::UnsafeEdit, &other.span, message)
                    .with_help("leave these values out, and copy the printed profiles into them");
                Err(finding.binding())
            }
            _ => Ok(Vec::new()),
        }
    }

    /// The pod that a user in no group gets with the profile.
    pub fn pod_of(&self, profile: &Json) -> Option<Workload> {
        let (mut release, span) = (self.release.clone(), &Span::default());
        release.overlay(&self.list, Value::list(vec![Value::from_json(profile, span)], span));
        let pods = self.inventory.admitted(release.pods());
        pods.iter().find(|pod| pod.id.base() == self.user.id.base()).cloned()
    }

    /// The image pullers never see a profile, and belong wherever the users are.
    pub fn open_to_pullers(&mut self, planner: &Planner, pools: &[&Pool]) -> Vec<Edit> {
        let mut edits = Vec::new();
        for index in 0..self.release.pods().len() {
            let pods = self.release.pods();
            let pod = &pods[index];
            if !pod.is_daemon_set() || !self.user.is_served_by(pod) {
                continue;
            }
            let mut selected = planner.selected(pod);
            selected.retain(|pool| pools.iter().any(|own| std::ptr::eq(*own, *pool)));
            let missing = planner.missing(pod, &selected);
            if let Some(slot) = pod.slots.last().filter(|_| !missing.is_empty()) {
                let edit = planner.append(slot, &missing);
                self.release.overlay(&edit.path, edit.action.result());
                edits.push(edit);
            }
        }
        edits
    }
}
