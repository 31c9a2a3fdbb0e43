//! `--zone OLD=NEW`. No file says which zone of one cloud stands for which of another.

use super::plan::Plan;
use super::route::Route;
use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, Rule};
use crate::formats::platform;

impl Plan {
    /// The zone or region on the target. `None` if it is of another cloud, and no flag names it.
    pub fn new_zone<'a>(&'a self, zone: &'a str) -> Option<&'a str> {
        let named = self.options.zones.iter().rfind(|(old, _)| old == zone);
        let is_there_already = !self.route.changes_cloud() || self.is_a_new_zone(zone);
        named.map(|(_, new)| new.as_str()).or(is_there_already.then_some(zone))
    }

    /// Whether only the new nodes can be in it.
    pub fn is_a_new_zone(&self, zone: &str) -> bool {
        if self.route.changes_cloud() {
            platform::cloud_of_zone(zone) == Some(self.route.target)
        } else {
            self.options.zones.iter().any(|(_, new)| new == zone)
        }
    }
}

pub(super) fn faults(zones: &[(String, String)], route: &Route) -> Vec<Finding> {
    let mut faults = Vec::new();
    for (_, new) in zones {
        if platform::cloud_of_zone(new) != Some(route.target) {
            let message = format!("{} has no zone or region {}", route.title(), quote(new));
            let help = "give --zone the value of a node's label, such as us-central1-a on GKE, us-east-1a on EKS or eastus-1 on AKS";
            faults.push(Finding::unplaced(Rule::LossyConversion, message).with_help(help));
        }
    }
    faults
}
