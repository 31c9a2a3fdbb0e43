//! What applying a change of taints will do to a pool and to its running pods.

mod evictions;
mod facts;
mod forecast;
mod not_applied;
mod outcome;

use std::collections::{BTreeSet, HashMap, VecDeque};

pub(crate) use evictions::{Eviction, Stay};
pub(crate) use forecast::Forecast;
use not_applied::Stuck;
use outcome::Outcome;

use crate::base::findings::Finding;
use crate::base::model::{Giver, Pool, Taint};
use crate::jobs::check::Checked;

/// What will become of one pool whose taints change.
#[derive(Clone, Debug)]
pub(crate) struct Consequence {
    pub forecast: Option<Forecast>,
    pub evictions: Vec<Eviction>,
}

/// All that follows in one cluster.
pub(crate) struct Applied {
    /// Each with the pool's position in today's cluster.
    pub consequences: Vec<(usize, Consequence)>,
    pub findings: Vec<Finding>,
}

/// A pool before the change, or after it.
#[derive(Clone, Copy)]
struct Side<'a> {
    cluster: &'a Checked,
    index: usize,
}

impl<'a> Side<'a> {
    fn pool(self) -> &'a Pool {
        &self.cluster.pools[self.index]
    }
}

pub(crate) fn foresee(before: &Checked, after: &Checked) -> Applied {
    let (mut consequences, mut stuck) = (Vec::new(), Vec::new());
    for (old, new) in namesakes(before, after) {
        if !changes_taints(old.pool(), new.pool()) {
            continue;
        }
        let forecast = Forecast::new(old.pool(), new.pool());
        if let Some(why) = forecast.as_ref().and_then(Forecast::inaction) {
            stuck.push(Stuck::new(old.pool(), new, why));
        }
        let may_reach_nodes =
            |outcome| matches!(outcome, Outcome::InPlace | Outcome::GoesByMachines);
        let evicts = forecast.as_ref().is_none_or(|it| it.outcomes().any(may_reach_nodes));
        let evictions = if evicts { evictions::find(old, new) } else { Vec::new() };
        consequences.push((new.index, Consequence { forecast, evictions }));
    }
    Applied { consequences, findings: not_applied::findings(before, after, &stuck) }
}

/// Several pools of one name are paired in their order.
fn namesakes<'a>(before: &'a Checked, after: &'a Checked) -> Vec<(Side<'a>, Side<'a>)> {
    let mut waiting: HashMap<&str, VecDeque<usize>> = HashMap::new();
    for (index, pool) in before.pools.iter().enumerate() {
        waiting.entry(pool.name()).or_default().push_back(index);
    }
    let mut pairs = Vec::new();
    for (index, pool) in after.pools.iter().enumerate() {
        if let Some(old) = waiting.get_mut(pool.name()).and_then(VecDeque::pop_front) {
            pairs.push((Side { cluster: before, index: old }, Side { cluster: after, index }));
        }
    }
    pairs
}

/// To declare a taint that the platform gives anyway changes nothing on the nodes.
fn changes_taints(old: &Pool, new: &Pool) -> bool {
    let (had, has) = (asked_taints(old), asked_taints(new));
    let own = old.implied_taints().chain(new.implied_taints()).map(parts).collect::<BTreeSet<_>>();
    had.symmetric_difference(&has).any(|taint| !own.contains(taint))
}

fn parts(taint: &Taint) -> [Option<String>; 3] {
    [taint.key().to_owned(), taint.value().to_owned(), taint.effect().to_string()].map(Some)
}

/// The key, value and effect of each that the config asks for, as far as the files give them.
fn asked_taints(pool: &Pool) -> BTreeSet<[Option<String>; 3]> {
    let sure = pool.taints().map(parts);
    let unsure = pool.taints.unsure().filter(|(giver, _)| *giver == Giver::Config);
    sure.chain(unsure.map(|(_, it)| [it.key.clone(), it.value.clone(), it.effect.clone()]))
        .collect()
}
