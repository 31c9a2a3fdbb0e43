//! What a test of the old nodes' labels becomes, so that it picks out their counterparts.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use super::homes::passes;
use super::plan::Plan;
use super::sites::{Form, Site};
use crate::base::findings::wording::{quote, quoted_list};
use crate::base::model::{Requirement, Taint, Test, Workload};
use crate::base::source::Span;
use crate::formats::platform::{INSTANCE_TYPE, Machine, Meaning, SpotLabel, ZONE};
use crate::jobs::placement::{self, Admission};
use crate::languages::write::shell_word;

pub(super) enum Translation {
    Same,
    /// With no test, only the key changes.
    To(String, Option<Test>),
    /// Every new node passes it.
    Needless,
    /// With what the user can do.
    Stuck(String),
}

impl Plan {
    /// `used` are the pools of the pods that have this site among their settings.
    pub fn translate(&self, site: &Site, used: &BTreeSet<usize>) -> Translation {
        if matches!(site.form, Form::Toleration) {
            return self.toleration(site);
        }
        let key = site.key.as_str();
        let translation = match (site.test(), self.new_key(key)) {
            _ if self.route.is_new(key) => Translation::Same,
            (None, Some(new)) if site.value.as_unknown().is_none() => Translation::To(new, None),
            (None, _) => Translation::Same,
            (Some(test), new) => self.test(site, new, test, used),
        };
        match translation {
            Translation::To(new, test) if new == key && test == site.test() => Translation::Same,
            other => other,
        }
    }

    /// `None` if the target has nothing like it.
    fn new_key(&self, key: &str) -> Option<String> {
        let new = match self.meaning(key) {
            Meaning::Other if self.carried.contains_key(key) => &self.carried[key],
            _ if !self.route.is_old(key) => key,
            Meaning::Pool => self.route.pool_label(),
            Meaning::Spot(_) => &self.spot_label.key,
            Meaning::GpuModel => self.route.gpu_label(),
            Meaning::Zone => ZONE,
            Meaning::Machine | Meaning::Other => return None,
        };
        Some(new.to_owned())
    }

    fn test(
        &self,
        site: &Site,
        new_key: Option<String>,
        test: Test,
        used: &BTreeSet<usize>,
    ) -> Translation {
        let key = site.key.as_str();
        let Some(new_key) = new_key else { return self.by_pools(site, &test, used) };
        let values = match (self.meaning(key), &test) {
            (Meaning::Spot(label), _) if new_key != key => return self.spot(site, label, &test),
            (Meaning::Spot(_), _) => return Translation::Same,
            (Meaning::Zone, Test::In(zones) | Test::NotIn(zones)) => self.zones(zones),
            (Meaning::Other, Test::In(values) | Test::NotIn(values)) => {
                let is_a_label = self.old.iter().any(|pool| pool.label(key) == Some(""));
                let new = |value| if is_a_label { self.label_value(value) } else { value };
                Ok(values.iter().map(|value| new(value).to_owned()).collect())
            }
            (_, Test::In(values) | Test::NotIn(values)) => {
                self.values(site, &new_key, values, used)
            }
            (Meaning::Pool | Meaning::GpuModel, _) if new_key != key => {
                let is_alike = |pool: usize| {
                    let new = self.new_values(&new_key, pool).unwrap_or_default();
                    self.passes_on(key, &test, pool).is_none_or(|old| old == passes(&test, &new))
                };
                if !(0..self.old.len()).all(is_alike) {
                    return self.by_pools(site, &test, used);
                }
                return Translation::To(new_key, Some(test));
            }
            _ => return Translation::To(new_key, Some(test)),
        };
        match (values, test) {
            (Err(remedy), _) => Translation::Stuck(remedy),
            (Ok(values), Test::NotIn(_)) => Translation::To(new_key, Some(Test::NotIn(values))),
            (Ok(values), _) => Translation::To(new_key, Some(Test::In(values))),
        }
    }

    fn zones(&self, zones: &[String]) -> Result<Vec<String>, String> {
        let mut new = IndexSet::new();
        for zone in zones {
            let flag = shell_word(&format!("{zone}=NEW"));
            let remedy = || format!("say what {} becomes, with --zone {flag}", quote(zone));
            new.insert(self.new_zone(zone).ok_or_else(remedy)?.to_owned());
        }
        Ok(new.into_iter().collect())
    }

    /// Machine types, pools' names or GPUs' models, as the counterparts of their pools have them.
    fn values(
        &self,
        site: &Site,
        new_key: &str,
        values: &[String],
        used: &BTreeSet<usize>,
    ) -> Result<Vec<String>, String> {
        let takes_one = matches!(site.form, Form::Entry { .. });
        let (mut new, mut is_any_known) = (IndexSet::new(), false);
        for value in values {
            let mut pools = self.pools_with(&site.key, value);
            if takes_one && pools.iter().any(|pool| used.contains(pool)) {
                pools.retain(|pool| used.contains(pool));
            } else if takes_one {
                pools.truncate(1);
            }
            is_any_known |= !pools.is_empty();
            let is_foreign =
                Machine::named(value).is_some_and(|own| own.cloud != self.route.target);
            if pools.is_empty() && !is_foreign && new_key == site.key {
                new.insert(value.clone());
            }
            for pool in pools {
                let own = self.new_values(new_key, pool).unwrap_or_default();
                new.extend(if own.contains(value) { vec![value.clone()] } else { own });
            }
        }
        if !is_any_known || new.is_empty() {
            return Ok(values.to_vec());
        }
        if takes_one && new.len() > 1 {
            return Err(format!(
                "it stands for {}, and a selector takes one value; use a node affinity",
                quoted_list(&new)
            ));
        }
        Ok(new.into_iter().collect())
    }

    fn pools_with(&self, key: &str, value: &str) -> Vec<usize> {
        let test = Test::In(vec![value.to_owned()]);
        let has_it = |pool: &usize| {
            let (old, sure) = (&self.old[*pool], self.passes_on(key, &test, *pool));
            // The files may leave a label open whose value is plain from the pool's other settings.
            sure.unwrap_or_else(|| match self.meaning(key) {
                Meaning::Pool => {
                    let prefix = old.name_prefix.as_ref().unwrap_or(&old.name);
                    old.name == value
                        || (old.label(key).is_none()
                            && value.starts_with(&format!("{}-", prefix.trim_end_matches('-'))))
                }
                Meaning::GpuModel => {
                    let gpus = self.ladder(*pool).old.as_ref().and_then(|old| old.gpus.as_ref());
                    gpus.is_some_and(|gpus| {
                        gpus.model.as_deref() == Some(value)
                            || gpus.chip().is_some_and(|chip| chip.eq_ignore_ascii_case(value))
                    })
                }
                _ => false,
            })
        };
        (0..self.old.len()).filter(has_it).collect()
    }

    /// `None` if the files do not tell.
    fn passes_on(&self, key: &str, test: &Test, pool: usize) -> Option<bool> {
        let requirement =
            Requirement { key: key.to_owned(), test: test.clone(), span: Span::default() };
        let probe = Workload::selecting(requirement);
        let fit = placement::fit(&probe, &self.old[pool], Admission::default());
        let is_open = matches!(fit.doubt, Some(placement::Doubt::Label(..)));
        (!fit.is_selected() || !is_open).then_some(fit.is_selected())
    }

    fn spot(&self, site: &Site, old: &SpotLabel, test: &Test) -> Translation {
        let takes_spot =
            test.accepts(Some(&old.spot)) || *test == Test::In(vec!["preemptible".to_owned()]);
        let new = self.spot_label;
        let to = |test| Translation::To(new.key.clone(), Some(test));
        match (takes_spot, test.accepts(old.regular.as_deref()), &site.form, &new.regular) {
            (true, false, ..) => to(Test::In(vec![new.spot.clone()])),
            (false, true, _, Some(regular)) => to(Test::In(vec![regular.clone()])),
            (false, true, Form::Expression(_), None) => to(Test::NotIn(vec![new.spot.clone()])),
            (true, true, ..) => Translation::Needless,
            _ => Translation::Stuck("it picks neither spot nodes nor the others".to_owned()),
        }
    }

    /// For a label that the target has nothing like: the same pools, by name or by machine.
    fn by_pools(&self, site: &Site, test: &Test, used: &BTreeSet<usize>) -> Translation {
        let all = 0..self.old.len();
        let passing: Vec<usize> =
            all.filter(|pool| self.passes_on(&site.key, test, *pool) == Some(true)).collect();
        if passing.len() == self.old.len() {
            return Translation::Needless;
        }
        let takes_one = matches!(site.form, Form::Entry { .. });
        let meant =
            passing.iter().filter(|pool| !takes_one || used.is_empty() || used.contains(pool));
        for key in [self.route.pool_label(), INSTANCE_TYPE] {
            let values = meant.clone().filter_map(|pool| self.new_values(key, *pool));
            let values: IndexSet<String> = values.flatten().collect();
            if values.len() == 1 || (!takes_one && !values.is_empty()) {
                return Translation::To(key.to_owned(), Some(Test::In(Vec::from_iter(values))));
            }
        }
        Translation::Stuck(format!(
            "{} has no label like {}; give the pools a label of your own, and select that",
            self.route.title(),
            quote(&site.key)
        ))
    }

    /// The test of the translation holds the toleration's new value, if it has one.
    fn toleration(&self, site: &Site) -> Translation {
        let value = site.value.get("value").and_then(|value| value.scalar_text());
        let mut changed = self.changed_taints().into_iter();
        let is_for_it = |old: &Taint| {
            old.key() == site.key && value.as_ref().is_none_or(|value| value == old.value())
        };
        match changed.find(|(old, _)| is_for_it(old)) {
            Some((_, new)) => {
                let value = value.map(|_| Test::In(vec![new.value().to_owned()]));
                Translation::To(new.key().to_owned(), value)
            }
            None => Translation::Same,
        }
    }
}
