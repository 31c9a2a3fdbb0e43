//! For each old machine, the new ones that it may become: the nearest, and then larger ones for
//! pods that would be squeezed out.
//!
//! The ladders follow from the pools and the options alone, and share no machine while the cloud
//! has enough. So a selector that names a new machine still tells which old one it stood for, and a
//! run that finds half the files edited makes the same choices.

use std::collections::HashSet;

use super::hardware::{self, Hardware};
use super::route::Route;
use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, Rule};
use crate::base::model::syntax::matches_glob;
use crate::base::model::{Pool, Trait};
use crate::formats::platform::{self, Machine};
use crate::jobs::check::Case;
use crate::languages::write::shell_word;

/// The next size up has room for whatever the reservations take, and the one after for DaemonSets.
const RUNGS: usize = 3;
/// Where the old machine is only assumed, the pods alone tell the size.
const RUNGS_OF_AN_ASSUMED_MACHINE: usize = 10;

pub(super) struct Ladder {
    pub origin: Origin,
    pub old: Option<Hardware>,
    /// Never empty.
    pub rungs: Vec<Rung>,
    /// The one in use.
    pub step: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    /// The pool has machine types of the target already.
    Kept,
    /// By `--machine`.
    Named,
    Matched,
    /// The files give no machine type.
    Assumed,
}

#[derive(Clone)]
pub(super) struct Rung {
    pub types: Vec<String>,
    /// That of the first type, if the catalogue has it.
    pub hardware: Option<Hardware>,
}

impl Rung {
    fn of(hardware: Hardware) -> Self {
        Self { types: vec![hardware.machine.name.to_string()], hardware: Some(hardware) }
    }
}

impl Ladder {
    pub fn rung(&self) -> &Rung {
        &self.rungs[self.step]
    }

    fn is_for(&self, origin: Origin, wanted: &Hardware) -> bool {
        let is_alike = |own: &Hardware| {
            (&own.machine.name, own.machine.arch, &own.gpus)
                == (&wanted.machine.name, wanted.machine.arch, &wanted.gpus)
        };
        self.origin == origin && self.old.as_ref().is_some_and(is_alike)
    }
}

/// The ladders, and for each pool the position of its own. Pools on one machine share one, since a
/// selector for that machine can name only one other.
pub(super) fn build(
    case: &Case,
    route: &Route,
    replacements: &[(String, String)],
) -> Result<(Vec<Ladder>, Vec<usize>), Vec<Finding>> {
    let (mut ladders, mut positions, mut faults) = (Vec::<Ladder>::new(), Vec::new(), Vec::new());
    for (index, pool) in case.pools().iter().enumerate() {
        let offered = case.whole_offers(index).iter().filter_map(|offer| offer.machine.clone());
        let (origin, old) = old_hardware(pool, &Vec::from_iter(offered));
        if let Some((origin, rung)) = given(pool, old.as_ref(), route, replacements) {
            positions.push(ladders.len());
            ladders.push(Ladder { origin, old, rungs: vec![rung], step: 0 });
            continue;
        }
        match old.filter(|old| !pool.is(Trait::Tpu) && !old.kin_on(route.target).is_empty()) {
            None => faults.push(no_match(pool, route)),
            Some(old) => {
                let shared = ladders.iter().position(|ladder| ladder.is_for(origin, &old));
                positions.push(shared.unwrap_or(ladders.len()));
                let fresh = Ladder { origin, old: Some(old), rungs: Vec::new(), step: 0 };
                ladders.extend(shared.is_none().then_some(fresh));
            }
        }
    }
    if !faults.is_empty() {
        return Err(faults);
    }
    add_rungs(&mut ladders, route);
    Ok((ladders, positions))
}

/// Of several machine types, the largest.
fn old_hardware(pool: &Pool, machines: &[Machine]) -> (Origin, Option<Hardware>) {
    if pool.machines.types.is_empty() {
        return (Origin::Assumed, Hardware::assumed(pool, machines));
    }
    let all = machines.iter().rev().map(|machine| Hardware::of(machine.clone(), pool));
    (Origin::Matched, all.max_by_key(Hardware::size))
}

/// The machine types that the user has named for the target, with a flag or in the pool.
fn given(
    pool: &Pool,
    old: Option<&Hardware>,
    route: &Route,
    replacements: &[(String, String)],
) -> Option<(Origin, Rung)> {
    let types = &pool.machines.types;
    let is_named = |(pattern, _): &&(String, String)| {
        types.iter().any(|own| matches_glob(pattern, own))
            || (types.is_empty() && matches_glob(pattern, ""))
            || *pattern == pool.name
    };
    if let Some((_, name)) = replacements.iter().rfind(is_named) {
        let hardware = Machine::named(name).map(|machine| hardware::as_named(machine, pool, old));
        return Some((Origin::Named, Rung { types: vec![name.clone()], hardware }));
    }
    let kept = platform::machines_for(pool, route.target);
    let hardware = Machine::named(kept.first()?).map(|machine| Hardware::of(machine, pool));
    Some((Origin::Kept, Rung { types: kept.into_iter().map(str::to_owned).collect(), hardware }))
}

fn add_rungs(ladders: &mut [Ladder], route: &Route) {
    let given = ladders.iter().flat_map(|ladder| &ladder.rungs);
    let mut taken: HashSet<String> = given.flat_map(|rung| rung.types.clone()).collect();
    let mut open: Vec<(&mut Ladder, Vec<Hardware>)> = Vec::new();
    for ladder in ladders.iter_mut().filter(|ladder| ladder.rungs.is_empty()) {
        let kin = ladder.old.iter().flat_map(|old| old.kin_on(route.target)).collect();
        open.push((ladder, kin));
    }
    open.sort_by_key(|(ladder, _)| ladder.origin);
    // Every first choice goes before any second one.
    for height in 0..RUNGS_OF_AN_ASSUMED_MACHINE {
        for (ladder, kin) in &mut open {
            let is_free = |each: &&Hardware| !taken.contains(&*each.machine.name);
            let next = match (ladder.rungs.last(), &ladder.old) {
                (None, Some(old)) => nearest(old, kin, is_free),
                (Some(Rung { hardware: Some(last), .. }), _)
                    if height < RUNGS || ladder.origin == Origin::Assumed =>
                {
                    kin.iter().filter(is_free).find(|each| is_a_size_up(each, last))
                }
                _ => None,
            };
            if let Some(hardware) = next {
                taken.insert(hardware.machine.name.to_string());
                ladder.rungs.push(Rung::of(hardware.clone()));
            }
        }
    }
}

/// The smallest that is as large, or else the largest. Neither takes more GPUs than need be.
fn nearest<'a>(
    old: &Hardware,
    kin: &'a [Hardware],
    is_free: impl Fn(&&Hardware) -> bool,
) -> Option<&'a Hardware> {
    let enough = kin.iter().map(Hardware::gpu_count).find(|count| *count >= old.gpu_count());
    let gpus = enough.or(kin.last().map(Hardware::gpu_count))?;
    let alike = || kin.iter().filter(move |each| each.gpu_count() == gpus);
    let Some(best) = alike().find(|each| each.covers(old)) else { return alike().next_back() };
    let is_as_good = |each: &&Hardware| each.covers(old) && each.size().1 <= 2 * best.size().1;
    alike().filter(is_as_good).find(is_free).or(Some(best))
}

/// More of both, since either may be what a pod lacks.
fn is_a_size_up(next: &Hardware, last: &Hardware) -> bool {
    next.machine.cpus > last.machine.cpus
        && next.machine.memory > last.machine.memory
        && next.gpu_count() >= last.gpu_count()
}

fn no_match(pool: &Pool, route: &Route) -> Finding {
    let old = pool.machines.types.first().map_or_else(|| "its own".to_owned(), quote);
    let message =
        format!("{}: no machine of {} is known to be like {old}", pool.title(), route.title());
    Finding::new(Rule::LossyConversion, &pool.span, message)
        .with_help(format!("name one with {}", machine_flag(pool)))
}

/// What the user would type to choose the pool's machine.
pub(super) fn machine_flag(pool: &Pool) -> String {
    let old = pool.machines.types.first().unwrap_or(&pool.name);
    format!("--machine {}", shell_word(&format!("{old}=TYPE")))
}
