//! A pin goes by roles, and the pools of a pod's role may lack the GPU or the memory that it asks for.

use super::plan::Planner;
use crate::base::findings::wording::{quote, quoted_list};
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::model::{Pool, Workload};
use crate::intake::inventory::Inventory;
use crate::jobs::placement::{self, Answer, Offer};
use crate::languages::write::shell_word;

pub(super) struct PinGuard<'a> {
    pub planner: &'a Planner<'a>,
    /// For each of the planner's pools.
    offers: Vec<Vec<Offer>>,
}

impl<'a> PinGuard<'a> {
    pub fn new(inventory: &Inventory, planner: &'a Planner<'a>) -> Self {
        Self { planner, offers: inventory.offers_to_pods(planner.pools, &[]) }
    }

    /// The pools that take the pod and have room for it.
    pub fn homes(&self, pod: &Workload) -> Vec<&'a Pool> {
        let takes_it = |(pool, offers): &(&Pool, &Vec<Offer>)| {
            placement::fit_with_room(pod, pool, offers, self.planner.admission).answer()
                != Answer::No
        };
        self.planner.pools.iter().zip(&self.offers).filter(takes_it).map(|(pool, _)| pool).collect()
    }

    /// An error if the pod has a pool, and would have none among `pinned`.
    pub fn refusal(&self, pod: &Workload, pinned: &[&Pool]) -> Option<Finding> {
        let homes = self.homes(pod);
        let example = shell_word(homes.first()?.name());
        if homes.iter().any(|home| pinned.iter().any(|pool| std::ptr::eq(*pool, *home))) {
            return None;
        }
        let message = format!(
            "--pin would strand {}: what it asks for is on {}, and not on {}",
            quote(&pod.id),
            quoted_list(homes.iter().map(|pool| pool.name())),
            quoted_list(pinned.iter().map(|pool| pool.name()))
        );
        let finding = Finding::new(Rule::NotPinned, &pod.span, message)
            .with_help(format!("name its pool with --onto, as in --onto {example}"));
        Some(finding.with_severity(Severity::Error).binding())
    }
}
