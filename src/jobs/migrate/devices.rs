//! Hardware other than GPUs, which comes with some machines of one cloud.

use super::ladders::machine_flag;
use super::plan::Plan;
use super::route::CLOUDS;
use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, Rule};
use crate::base::model::syntax::matches_glob;
use crate::base::model::{Provider, Trait};
use crate::formats::platform::{self, Device};

impl Plan {
    /// Whether a pod that had these pools asks for the resource in vain on their counterparts.
    pub fn loses(&self, resource: &str, pools: &[usize]) -> bool {
        let is_lost = |(cloud, device): (Provider, &Device)| {
            // Karpenter starts whichever machine has it.
            let had_it = |pool: &usize| {
                let types = &self.old[*pool].machines.types;
                comes_with(device, types) || (types.is_empty() && self.route.leaves(cloud))
            };
            matches_glob(&device.resource, resource)
                && pools.iter().any(had_it)
                && !pools.iter().any(|pool| comes_with(device, &self.rung(*pool).types))
        };
        (!pools.is_empty() && self.route.is_old(resource)) || devices().any(is_lost)
    }

    pub fn on_lost_devices(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        // The conversion tells of TPUs.
        for (index, pool) in self.old.iter().enumerate().filter(|(_, pool)| !pool.is(Trait::Tpu)) {
            let new = &self.rung(index).types;
            for (_, device) in devices() {
                if comes_with(device, &pool.machines.types) && !comes_with(device, new) {
                    let (title, machine) = (pool.title(), quote(&new[0]));
                    let message = format!("{title} loses its {} on {machine}", device.title);
                    let help = format!("name another with {}", machine_flag(pool));
                    findings.push(Finding::unplaced(Rule::WeakenedPool, message).with_help(help));
                }
            }
        }
        findings
    }
}

fn devices() -> impl Iterator<Item = (Provider, &'static Device)> {
    CLOUDS
        .into_iter()
        .flat_map(|cloud| platform::facts(cloud).devices.iter().map(move |device| (cloud, device)))
}

fn comes_with(device: &Device, machines: &[String]) -> bool {
    machines.iter().any(|machine| device.machines.matches(machine))
}
