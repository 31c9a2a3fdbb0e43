//! A selector that an earlier run wrote with other options. Nothing tells which old pool it stood for.

use super::homes::Homes;
use super::plan::Plan;
use crate::base::model::{Requirement, Test, Workload};
use crate::base::source::Origin;
use crate::formats::platform::Meaning;
use crate::jobs::check::Verdict;

impl Plan {
    /// A machine, a pool or a GPU of the target that the pod selects, and that no new pool has.
    pub fn stale_choice<'a>(
        &self,
        pod: &'a Workload,
        homes: &Homes,
    ) -> Option<(&'a Requirement, &'a str)> {
        // A pod that is written for several clouds has an alternative for each.
        let speaks_of_the_old = pod.spec.requirements().any(|each| self.route.is_old(&each.key));
        if speaks_of_the_old && homes.verdict != Verdict::Stranded {
            return None;
        }
        pod.spec.requirements().find_map(|each| Some((each, self.stale_value(each)?)))
    }

    fn stale_value<'a>(&self, requirement: &'a Requirement) -> Option<&'a str> {
        let (key, Test::In(values)) = (&requirement.key, &requirement.test) else { return None };
        if requirement.span.source()?.origin == Origin::Builtin
            || !values.iter().all(|value| self.is_only_of_the_target(key, value))
        {
            return None;
        }
        let given: Vec<String> =
            (0..self.old.len()).filter_map(|pool| self.new_values(key, pool)).flatten().collect();
        values.iter().find(|value| !given.contains(value)).map(String::as_str)
    }

    fn is_only_of_the_target(&self, key: &str, value: &str) -> bool {
        match self.meaning(key) {
            Meaning::Machine => {
                let machines = self.route.facts().machines.as_ref();
                self.route.changes_cloud()
                    && machines.is_some_and(|machines| machines.pattern.matches(value))
                    && self.pool_on(value).is_none()
            }
            Meaning::Pool | Meaning::GpuModel => {
                let is_the_targets = self.route.is_new(key)
                    || (self.route.changes_cloud() && key == self.route.gpu_label());
                is_the_targets && self.old.iter().all(|pool| pool.labels.get(key).is_none())
            }
            Meaning::Spot(_) | Meaning::Zone | Meaning::Other => false,
        }
    }
}
