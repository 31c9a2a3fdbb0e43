//! What there is to say of the choice of machines.

use super::growth::Squeezed;
use super::hardware::Hardware;
use super::ladders::{Ladder, Origin, machine_flag};
use super::plan::Plan;
use super::result::PoolMove;
use crate::base::findings::wording::{count, quote, quoted_list};
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::model::{Pool, Provider, Trait};

impl Plan {
    pub fn pool_moves(&self, new: &[Pool]) -> Vec<PoolMove> {
        let row = |(index, (old, new)): (usize, (&Pool, &Pool))| PoolMove {
            old_name: old.name.clone(),
            old_machines: old.machines.types.clone(),
            new_name: new.name.clone(),
            new_machines: self.rung(index).types.clone(),
            new_size: self.rung(index).hardware.as_ref().map(Hardware::describe),
        };
        self.old.iter().zip(new).enumerate().map(row).collect()
    }

    /// `causes` has an entry for each ladder.
    pub fn on_machines(&self, causes: &[Option<Squeezed>]) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (position, ladder) in self.ladders.iter().enumerate() {
            let on_it = (0..self.old.len()).filter(|pool| self.ladder_of[*pool] == position);
            let pools: Vec<&Pool> = on_it.map(|pool| &self.old[pool]).collect();
            let help = format!("name another with {}", machine_flag(pools[0]));
            let names = quoted_list(pools.iter().map(|pool| &pool.name));
            let subject = format!("{} {names}", if pools.len() == 1 { "pool" } else { "pools" });
            let new_type = quote(&ladder.rung().types[0]);
            let mut tell = |rule, severity, what: String| {
                let finding = Finding::unplaced(rule, format!("{subject}: {what}"));
                findings.push(finding.with_help(&help).with_severity(severity));
            };
            if ladder.origin == Origin::Assumed {
                let what = format!("the files give no one machine type, so {new_type} is a guess");
                tell(Rule::Assumed, Severity::Warning, what);
            }
            if let Some(Squeezed { pod, resource }) = &causes[position] {
                let nearest = quote(&ladder.rungs[0].types[0]);
                let what = format!(
                    "{new_type} stands in for {nearest}, whose {resource} may be too little for {}",
                    quote(pod)
                );
                tell(Rule::Assumed, Severity::Note, what);
            }
            if let Some(new) = &ladder.rung().hardware
                && let Some(what) = self.shortfall(ladder, pools[0], new)
            {
                tell(Rule::WeakenedPool, Severity::Warning, what);
            }
        }
        findings.extend(self.old.iter().filter_map(unknown_setting));
        findings.extend(self.on_sizes());
        findings
    }

    fn shortfall(&self, ladder: &Ladder, pool: &Pool, new: &Hardware) -> Option<String> {
        let (title, name) = (self.route.title(), quote(&new.machine.name));
        let has = format!("{name} has {}", new.describe());
        let old = ladder.old.as_ref();
        let had_gpus = old.map_or(pool.is(Trait::Gpu), |old| old.gpus.is_some());
        if ladder.origin == Origin::Kept {
            return None;
        }
        if had_gpus && old.and_then(Hardware::chip).is_none() && new.gpus.is_some() {
            return Some(format!("the model of the old GPUs is not known, and {has}"));
        }
        let old = old?;
        match ladder.origin {
            Origin::Named if old.chip() != new.chip() && old.gpus.is_some() => {
                Some(format!("the old GPUs were {}s, and {has}", old.chip().unwrap_or("GPU")))
            }
            Origin::Named if had_gpus && old.gpu_count() != new.gpu_count() => {
                Some(format!("the old nodes had {}, and {has}", old.describe()))
            }
            Origin::Named => None,
            _ if old.chip() != new.chip() => {
                Some(format!("{title} has no {} to choose, and {has}", old.chip().unwrap_or("GPU")))
            }
            _ if old.gpu_count() != new.gpu_count() => Some(format!(
                "{title} has no such machine with {}, and {has}",
                count(old.gpu_count() as usize, "GPU")
            )),
            Origin::Matched if !new.covers(old) => {
                Some(format!("the old nodes had {}, and {has}", old.describe()))
            }
            _ => None,
        }
    }

    fn on_sizes(&self) -> Option<Finding> {
        let was_on_gke = self.old.iter().any(|pool| pool.provider == Some(Provider::Gke));
        let message = "sizes are carried as they stand, though GKE counts nodes per zone and the others per pool";
        (was_on_gke != self.is_to(Provider::Gke)).then(|| Finding::unplaced(Rule::Assumed, message))
    }
}

/// One that the new text does without.
fn unknown_setting(pool: &Pool) -> Option<Finding> {
    let traits = [Trait::Spot, Trait::Preemptible, Trait::Windows].into_iter();
    let mut gaps = traits.filter_map(|property| pool.traits.doubt_about(property));
    let what = match gaps.next().or(pool.machines.gpu.gap.as_ref()) {
        Some(_) => "whether it has spot nodes, Windows or GPUs",
        None if pool.size.is_partial => "its whole size",
        None => return None,
    };
    let message = format!("{}: the files do not give {what}", pool.title());
    Some(Finding::new(Rule::LeftByHand, &pool.span, message).with_help("set that in the new file"))
}
