//! What becomes of each pool, and of each label that pods may select it by.

use std::collections::BTreeMap;

use super::ladders::{self, Ladder, Rung};
use super::route::{Route, neutral};
use super::sites::{Form, Site};
use super::{MigrateOptions, names};
use crate::base::findings::Finding;
use crate::base::model::{Giver, LabelValue, Pool, Provider, Taint, Trait};
use crate::base::source::Located;
use crate::formats::platform::{self, Meaning, SpotLabel, ZONE};
use crate::jobs::check::Case;
use crate::jobs::convert::machine_faults;

pub(super) struct Plan {
    pub route: Route,
    pub options: MigrateOptions,
    /// The pools, here and below, are in the order of the input.
    pub old: Vec<Pool>,
    pub ladders: Vec<Ladder>,
    pub ladder_of: Vec<usize>,
    /// For each pool, one for each rung.
    names: Vec<Vec<String>>,
    /// The labels that the target has nothing like or refuses, each with the key that it gets.
    pub carried: BTreeMap<String, String>,
    /// The one that all tests for spot nodes get, so that a setting still overrides another.
    pub spot_label: &'static SpotLabel,
    /// Keys of the users' own whose value is the machine type.
    machine_keys: Vec<String>,
}

impl Plan {
    pub fn new(
        case: &Case,
        sites: &[Site],
        options: &MigrateOptions,
    ) -> Result<Self, Vec<Finding>> {
        let old = case.pools().to_vec();
        let route = Route::new(&old, options.to).map_err(|fault| vec![fault])?;
        // Here a pool's name will do too, and `*` stands in for it.
        let mut replacements = options.machines.clone();
        for (pattern, _) in &mut replacements {
            if old.iter().any(|pool| pool.name == *pattern) {
                *pattern = "*".to_owned();
            }
        }
        let mut faults = machine_faults(&old, &replacements, Some(route.target));
        faults.extend(Pool::unmatched(
            &old,
            options.renames.iter().map(|(old, _)| old),
            "--rename",
        ));
        faults.extend(super::zones::faults(&options.zones, &route));
        if !faults.is_empty() {
            return Err(faults);
        }
        let (ladders, ladder_of) = ladders::build(case, &route, &options.machines)?;
        let with_ladders = old.iter().zip(ladder_of.iter().map(|position| &ladders[*position]));
        let names = names::choose(&Vec::from_iter(with_ladders), route.target, &options.renames);
        let mut plan = Self {
            machine_keys: machine_keys(&old),
            carried: BTreeMap::new(),
            spot_label: spot_label(&route, sites),
            options: options.clone(),
            route,
            old,
            ladders,
            ladder_of,
            names,
        };
        plan.carried = plan.labels_to_carry(sites);
        Ok(plan)
    }

    pub fn ladder(&self, pool: usize) -> &Ladder {
        &self.ladders[self.ladder_of[pool]]
    }

    pub fn rung(&self, pool: usize) -> &Rung {
        self.ladder(pool).rung()
    }

    /// The first old pool that has this machine type.
    pub fn pool_on(&self, machine: &str) -> Option<usize> {
        self.old.iter().position(|pool| pool.machines.types.iter().any(|own| own == machine))
    }

    pub fn name(&self, pool: usize) -> &str {
        &self.names[pool][self.ladder(pool).step]
    }

    pub fn meaning(&self, key: &str) -> Meaning {
        match platform::meaning(key) {
            Meaning::Other if self.machine_keys.iter().any(|own| own == key) => Meaning::Machine,
            // A label of the users' own may happen to be spelled like another platform's.
            Meaning::Pool | Meaning::Spot(_) | Meaning::GpuModel
                if !self.route.is_old(key)
                    && !self.route.gives(key)
                    && key != self.route.gpu_label() =>
            {
                Meaning::Other
            }
            meaning => meaning,
        }
    }

    /// Those that the config writes, and those that the old platform adds and a pod selects. Such a
    /// pod may have been edited already.
    fn labels_to_carry(&self, sites: &[Site]) -> BTreeMap<String, String> {
        let mut carried = BTreeMap::new();
        for (key, label) in self.old.iter().flat_map(|pool| pool.labels.iter()) {
            let is_written = label.giver == Giver::Config;
            let is_refused = is_written && self.route.refuses_label(key);
            let is_standard = platform::is_added(&Pool::default(), key) && !self.route.is_old(key);
            let new = neutral(key);
            let is_selected = sites.iter().any(|site| site.key == key || site.key == new);
            let is_taken = self.old.iter().any(|pool| pool.labels.get(&new).is_some())
                || carried.iter().any(|(other, taken)| other != key && *taken == new);
            if matches!(self.meaning(key), Meaning::Other)
                && (self.route.is_old(key) || is_refused)
                && (is_written || is_selected)
                && label.single().is_some()
                && !(is_standard && key.starts_with("kubernetes.io/"))
                && !tells_of_hardware(key)
                && !is_taken
            {
                carried.insert(key.to_owned(), new);
            }
        }
        carried
    }

    /// EKS takes no label with an empty value.
    pub fn label_value<'a>(&self, value: &'a str) -> &'a str {
        if value.is_empty() && self.route.facts().label_needs_value { "true" } else { value }
    }

    /// The values of a label on the pool's counterpart. `None` for a key that the plan does not set.
    pub fn new_values(&self, key: &str, pool: usize) -> Option<Vec<String>> {
        self.values_on_rung(key, pool, self.ladder(pool).step)
    }

    /// The same, whichever machine of its ladder the pool gets.
    pub fn possible_values(&self, key: &str, pool: usize) -> Option<Vec<String>> {
        let heights = 0..self.ladder(pool).rungs.len();
        let all: Option<Vec<_>> =
            heights.map(|height| self.values_on_rung(key, pool, height)).collect();
        Some(all?.concat())
    }

    fn values_on_rung(&self, key: &str, pool: usize, height: usize) -> Option<Vec<String>> {
        let (old, rung) = (&self.old[pool], &self.ladder(pool).rungs[height]);
        let is_there = !self.machine_keys.iter().any(|own| own == key) || old.label(key).is_some();
        Some(match self.meaning(key) {
            Meaning::Machine => rung.types.iter().filter(|_| is_there).cloned().collect(),
            Meaning::Pool => vec![self.names[pool][height].clone()],
            Meaning::Spot(label) if old.is_spot() => vec![label.spot.clone()],
            Meaning::Spot(label) => label.regular.iter().cloned().collect(),
            Meaning::GpuModel => self.gpu_label_value(old, rung).into_iter().collect(),
            Meaning::Zone => self.new_zones(old).filter(|_| key.ends_with("/zone"))?,
            Meaning::Other => {
                let renamed = self.carried.iter().find(|(_, new)| *new == key);
                let value = old.label(renamed.map_or(key, |(old_key, _)| old_key));
                value.map(|value| self.label_value(value).to_owned()).into_iter().collect()
            }
        })
    }

    /// What the users have written under the target's own key stays.
    fn gpu_label_value(&self, old: &Pool, rung: &Rung) -> Option<String> {
        let key = self.route.gpu_label();
        let written = old.labels.written().find(|label| label.key == key);
        let own = written.filter(|_| !self.route.changes_cloud()).map(|label| label.value.into());
        own.or_else(|| rung.hardware.as_ref()?.gpus.as_ref()?.model.clone())
    }

    /// The zones that the counterpart must have nodes in, if the files give those of the pool.
    pub fn new_zones(&self, old: &Pool) -> Option<Vec<String>> {
        let zones = match &old.labels.get(ZONE)?.value {
            LabelValue::One(zone) => std::slice::from_ref(zone),
            LabelValue::OneOf(zones) => zones,
            LabelValue::Open(_) | LabelValue::Hidden(_) => return None,
        };
        Some(zones.iter().filter_map(|zone| self.new_zone(zone)).map(str::to_owned).collect())
    }

    /// The taint that does the same work on the target.
    pub fn new_taint(&self, taint: &Taint) -> Taint {
        let key = taint.key();
        let mut refusals = self.route.facts().refused_taints.iter();
        let translated = match (platform::meaning(key), self.route.spot_taint()) {
            (Meaning::Spot(label), Some(new))
                if self.route.is_old(key) && label.spot == taint.value() =>
            {
                Taint::new(new.key(), new.value(), taint.effect())
            }
            _ if self.route.is_old(key) || refusals.any(|refused| refused.covers(key)) => {
                Taint::new(neutral(key), taint.value(), taint.effect())
            }
            _ => return taint.clone(),
        };
        translated.unwrap_or_else(|_| taint.clone())
    }

    /// Each old taint that gets another key, with what it becomes.
    pub fn changed_taints(&self) -> Vec<(&Taint, Taint)> {
        let mut changed = Vec::new();
        for pool in 0..self.old.len() {
            for taint in self.taints_to_keep(pool) {
                let pair = (&taint.value, self.new_taint(&taint.value));
                if *pair.0 != pair.1 && !changed.contains(&pair) {
                    changed.push(pair);
                }
            }
        }
        changed
    }

    /// The config's, and those of the old platform, since pods that they kept out must stay out.
    pub fn taints_to_keep(&self, pool: usize) -> Vec<&Located<Taint>> {
        let old = &self.old[pool];
        let is_the_same_platform = old.provider == Some(self.route.target)
            && old.is(Trait::Karpenter) == self.route.gives(platform::CAPACITY);
        let added = old
            .taints
            .given_by(Giver::Platform)
            .filter(|taint| !is_the_same_platform && !platform::is_condition(&taint.value));
        old.taints.written().chain(added).collect()
    }

    pub fn is_to(&self, cloud: Provider) -> bool {
        self.route.target == cloud
    }
}

/// Such a label's value would be untrue of another machine.
pub(super) fn tells_of_hardware(key: &str) -> bool {
    ["/instance-", "/sku-", "/machine-family"].iter().any(|part| key.contains(part))
}

/// The target's usual one, unless a node selector picks the other nodes and that one cannot.
fn spot_label(route: &Route, sites: &[Site]) -> &'static SpotLabel {
    let picks_the_others = |site: &Site| match (&site.form, platform::meaning(&site.key)) {
        (Form::Entry { .. }, Meaning::Spot(label)) => {
            label.regular.is_some() && site.value.scalar_text() == label.regular
        }
        _ => false,
    };
    let labels = route.spot_labels();
    let names_the_others = labels.iter().find(|label| label.regular.is_some());
    names_the_others.filter(|_| sites.iter().any(picks_the_others)).unwrap_or(&labels[0])
}

fn machine_keys(pools: &[Pool]) -> Vec<String> {
    let written = || pools.iter().flat_map(|pool| pool.labels().map(move |label| (pool, label)));
    let is_its_machine =
        |pool: &Pool, value: &str| pool.machines.types.iter().any(|own| own == value);
    let always_is = |key: &&str| {
        let mut namesakes = written().filter(|(_, (other, _))| other == key);
        namesakes.all(|(pool, (_, value))| is_its_machine(pool, value))
    };
    let is_the_users = |key: &&str| {
        matches!(platform::meaning(key), Meaning::Other) && platform::owner(key).is_none()
    };
    let keys = written().filter(|(pool, (_, value))| is_its_machine(pool, value));
    keys.map(|(_, (key, _))| key)
        .filter(is_the_users)
        .filter(always_is)
        .map(str::to_owned)
        .collect()
}
