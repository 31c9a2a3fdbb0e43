//! KubeSpawner merges a profile's selector into the hub's own, which may rule out the profile's pools.

use serde_json::Value as Json;

use crate::base::findings::wording::{quote, quoted_list};
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::model::{Pool, Workload};
use crate::jobs::placement::{self, Admission, Fit};

/// The user's pod, with what the profile leaves of the hub's selector and affinity.
pub(super) struct Profile(Workload);

impl Profile {
    /// `selector` and `terms` are those of the pin, or null.
    pub fn new(mut user: Workload, selector: &Json, terms: &Json) -> Self {
        user.spec.selector.retain(|entry| selector.get(&entry.key).is_none());
        if !terms.is_null() {
            user.spec.affinity = None;
        }
        Self(user)
    }

    fn fit<'a>(&'a self, pool: &'a Pool) -> Fit<'a> {
        placement::fit(&self.0, pool, Admission::default())
    }

    /// If the hub's selector allows none of the pools: its keys that are in the way, each with the
    /// pools' own value, or with a null that takes the key away.
    pub fn override_the_hubs(&mut self, pools: &[&Pool]) -> Vec<(String, Json)> {
        if pools.iter().any(|pool| self.fit(pool).is_selected()) {
            return Vec::new();
        }
        let mut overrides = Vec::new();
        for key in self.0.spec.selector.iter().map(|entry| &entry.key) {
            let is_unmet = |pool: &&Pool| self.fit(pool).unmet.iter().any(|each| each.key == *key);
            if pools.iter().any(is_unmet) {
                let value = pools[0].label(key);
                let common = value.filter(|_| pools.iter().all(|pool| pool.label(key) == value));
                overrides.push((key.clone(), common.into()));
            }
        }
        self.0.spec.selector.retain(|entry| overrides.iter().all(|(key, _)| *key != entry.key));
        overrides
    }

    /// It is a warning if a pinned profile has no pool left.
    pub fn kept_off(&self, pools: &[&Pool], is_pinned: bool) -> Option<Finding> {
        let closed = Vec::from_iter(pools.iter().filter(|pool| !self.fit(pool).is_selected()));
        let unmet = *self.fit(closed.first()?).unmet.first()?;
        let names = quoted_list(closed.iter().map(|pool| pool.name()));
        let message = format!("the hub's own {} keeps this profile off {names}", quote(unmet));
        let is_stranded = is_pinned && closed.len() == pools.len();
        let help = if is_pinned {
            "override that in the profile, or take it out of the hub's values"
        } else {
            "--pin overrides the hub's node selector"
        };
        let severity = if is_stranded { Severity::Warning } else { Severity::Note };
        let finding = Finding::new(Rule::Unschedulable, &unmet.span, message);
        Some(finding.with_help(help).with_severity(severity))
    }
}
