//! What a release's values set on the cluster's nodes, whichever chart it is of.

use super::Release;
use crate::base::model::{Destination, NodeSetting, Scope};
use crate::base::source::{Budget, Cause, Unknown};
use crate::formats::node_settings;

impl Release {
    pub fn node_settings(&self, budget: &Budget) -> Vec<NodeSetting> {
        let search = || {
            self.values.iter().flat_map(|values| node_settings::in_values(values, budget)).collect()
        };
        let settings = self.built().node_settings.get_or_init(search).iter().cloned();
        settings
            .map(|setting| NodeSetting { scope: self.scope_of_its_settings(), setting })
            .collect()
    }

    fn scope_of_its_settings(&self) -> Scope {
        let span = self.place().unwrap_or_default();
        let elsewhere = matches!(self.spec.destination, Some(Destination::Named(_)))
            .then(|| Unknown::gap(Cause::Unresolved, "it may go to another cluster", "", &span));
        let hidden = self.hidden.first().map(|layer| layer.gap.clone());
        let existence_doubt = self.spec.existence_doubt.clone().or(hidden).or(elsewhere);
        Scope { existence_doubt, span, ..Scope::default() }
    }
}
