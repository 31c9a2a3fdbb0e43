//! What the tool that makes a pool will do with a change of its taints.

use std::collections::BTreeSet;
use std::fmt;
use std::mem::discriminant;

use super::facts;
use super::outcome::{Inaction, Outcome};
use crate::base::model::applier::{LeftOut, PinnedProvider, Route, Versions};
use crate::base::model::{Giver, Pool, Taint};

#[derive(Clone, Debug)]
pub(crate) struct Forecast {
    /// Oldest first, and never empty. There are several if the allowed versions disagree.
    outcomes: Vec<(Versions, Outcome)>,
    /// If the outcome goes by its version.
    pub provider: Option<PinnedProvider>,
}

impl Forecast {
    /// Nothing if the files do not say how the pool is made, or if that changes too.
    pub(super) fn new(old: &Pool, new: &Pool) -> Option<Self> {
        let (route, old_route) = (new.applier.route?, old.applier.route?);
        // Only its kind must stay, since the name for rotation may come with the change.
        if discriminant(&route) != discriminant(&old_route) {
            return None;
        }
        let route = match route {
            Route::EksGroup if !changes_only_at_boot(old, new) => route,
            Route::EksGroup | Route::Kubelet if new.applier.rolls_nodes => Route::RolledKubelet,
            Route::EksGroup => Route::Kubelet,
            _ => route,
        };
        let mut forecast = if new.applier.ignores_taints.is_some() && route != Route::Kubelet {
            Self::sure(Outcome::Nothing(Inaction::Ignored))
        } else {
            Self::by_version(route, new)?
        };
        let keeps_pool = |outcome| matches!(outcome, Outcome::InPlace | Outcome::Nothing(_));
        if changes_machines(old, new) && forecast.outcomes().any(keeps_pool) {
            forecast = Self::sure(Outcome::GoesByMachines);
        }
        Some(forecast)
    }

    fn sure(outcome: Outcome) -> Self {
        Self { outcomes: vec![(Versions::ALL, outcome)], provider: None }
    }

    fn by_version(route: Route, pool: &Pool) -> Option<Self> {
        let left_out = left_out(pool);
        if let [(_, always)] = facts::outcomes(route, left_out, Versions::ALL)[..] {
            return Some(Self::sure(always));
        }
        let provider = pool.applier.provider.clone()?;
        let outcomes = facts::outcomes(route, left_out, provider.versions);
        (!outcomes.is_empty()).then_some(Self { outcomes, provider: Some(provider) })
    }

    pub(super) fn outcomes(&self) -> impl Iterator<Item = Outcome> {
        self.outcomes.iter().map(|(_, outcome)| *outcome)
    }

    /// With the newest version that the files allow, which is the one that `init` installs.
    pub(super) fn inaction(&self) -> Option<Inaction> {
        match self.outcomes().last()? {
            Outcome::Nothing(why) => Some(why),
            _ => None,
        }
    }

    /// Its name in JSON.
    pub fn name(&self) -> &'static str {
        match self.outcomes[..] {
            [(_, only)] => only.name(),
            _ => "depends",
        }
    }
}

impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.outcomes[..], &self.provider) {
            ([(_, only)], Some(provider)) => write!(f, "{} ({provider})", only.words()),
            (several, Some(PinnedProvider { name, .. })) => {
                write!(f, "it depends on the version of {name}, which no lock file gives.")?;
                for (versions, outcome) in several.iter().rev() {
                    write!(f, " With {versions}, {}.", outcome.words())?;
                }
                Ok(())
            }
            (outcomes, None) => outcomes.iter().try_for_each(|(_, it)| f.write_str(it.words())),
        }
    }
}

fn left_out(pool: &Pool) -> LeftOut {
    let may_have_some = pool.taints.unsure().any(|(giver, _)| giver == Giver::Config);
    if may_have_some || pool.taints().next().is_some() {
        return LeftOut::Nothing;
    }
    pool.applier.leaves_out
}

fn changes_only_at_boot(old: &Pool, new: &Pool) -> bool {
    fn through_the_api(pool: &Pool) -> BTreeSet<&Taint> {
        pool.taints().filter(|taint| !pool.applier.boot_taints.contains(taint)).collect()
    }
    through_the_api(old) == through_the_api(new)
        && old.applier.boot_taints != new.applier.boot_taints
}

fn changes_machines(old: &Pool, new: &Pool) -> bool {
    old.machines.types != new.machines.types
        || old.machines.gpu.model != new.machines.gpu.model
        || old.is_spot() != new.is_spot()
}
