//! Whether one pod has lost its pool in one cluster, and to what. Only the settings that are in sight
//! count: what hides others hid them at the base too.

use std::borrow::Cow;

use super::pairs::Pair;
use super::slips;
use crate::base::model::{OtherLabels, Pool, Requirement, Taint, Toleration, Workload};
use crate::base::source::{Located, Span};
use crate::jobs::check::{Checked, near_miss};
use crate::jobs::placement::{self, Admission, Answer, Doubt, Fit};

pub(super) struct Loss<'a> {
    /// As it is now, unless it is gone.
    pub pool: &'a Pool,
    pub cause: Cause,
    /// Some pool may take the pod, for all that is known of its labels.
    pub has_possible_pools: bool,
}

pub(super) enum Cause {
    /// The pool no longer has the label that the pod still selects.
    Label(Requirement),
    /// The pod tolerated the taint that this one replaces, with the toleration at this place.
    Taint(Located<Taint>, Span),
    /// The pod no longer tolerates the taint. It may have a toleration in place of the one that did.
    Toleration(Located<Taint>, Option<Located<Toleration>>),
    /// The pod now selects nearly what the pool has.
    NearMiss(Requirement),
    /// The pod now selects this other pool, and does not tolerate its taint.
    Unwelcome(Requirement, Located<Taint>),
    /// The pod now selects something else.
    Selector(Requirement),
    NewTaint(Located<Taint>),
    NoNodes,
    /// Its file is still there, but may no longer reach the cluster.
    Undeployed,
    Gone,
}

impl Cause {
    /// One side of a pair has changed without the other. No pool out of sight explains that.
    pub fn is_a_slip(&self) -> bool {
        !matches!(
            self,
            Self::Selector(_) | Self::NewTaint(_) | Self::NoNodes | Self::Undeployed | Self::Gone
        )
    }
}

impl Loss<'_> {
    /// Whether another pod selects the pool as it is now, and gets onto it.
    pub fn suits(&self, pod: &Workload, cluster: &Checked) -> bool {
        let pod = pod.as_written();
        selects(&pod) && is_sure(&placement::fit(&pod, self.pool, cluster.grounds.admission))
    }
}

pub(super) fn takes(cluster: &Checked, pod: &Workload) -> bool {
    let pod = pod.as_written();
    cluster.pools.iter().any(|pool| is_sure(&placement::fit(&pod, pool, cluster.grounds.admission)))
}

/// One pod and one cluster, before and after.
pub(super) struct Change<'a> {
    old: Cow<'a, Workload>,
    new: Cow<'a, Workload>,
    /// The pod may have had tolerations that are out of sight.
    may_tolerate_more: bool,
    old_pools: &'a [Pool],
    new_pools: &'a [Pool],
    admission: Admission,
}

impl<'a> Change<'a> {
    pub fn new(pair: &Pair<'a>, before: &'a Checked, after: &'a Checked) -> Self {
        Self {
            old: pair.old.pod().as_written(),
            new: pair.new.pod().as_written(),
            may_tolerate_more: pair.old.pod().spec.tolerations_doubt.is_some(),
            old_pools: &before.pools,
            new_pools: &after.pools,
            admission: after.grounds.admission,
        }
    }

    pub fn loss(&self) -> Option<Loss<'a>> {
        let open = || self.new_pools.iter().filter(|pool| !pool.can_have_no_nodes());
        let takes_it =
            |pool: &Pool| is_sure(&self.fit(&self.new, pool)) && !self.is_newly_in_doubt(pool);
        if !selects(&self.old) || open().any(takes_it) {
            return None;
        }
        let mut losses = Vec::new();
        for old in self.pools_that_it_had() {
            losses.push(match self.successor_of(old) {
                Some(new) => (new, self.cause(old, new)?),
                None => (old, Cause::Gone),
            });
        }
        let (pool, cause) = losses.into_iter().min_by_key(|(_, cause)| !cause.is_a_slip())?;
        let (pool, cause) = self.turned_away(&cause).unwrap_or((pool, cause));
        let has_possible_pools = open().any(|pool| self.fit(&self.new, pool).obstacles() == 0);
        Some(Loss { pool, cause, has_possible_pools })
    }

    fn fit<'b>(&self, pod: &'b Workload, pool: &'b Pool) -> Fit<'b> {
        placement::fit(pod, pool, self.admission)
    }

    fn is_newly_in_doubt(&self, pool: &Pool) -> bool {
        let is_in_doubt = |pool: &Pool| pool.may_be_undeployed || pool.existence_doubt.is_some();
        is_in_doubt(pool)
            && self.old_pools.iter().any(|old| old.name == pool.name && !is_in_doubt(old))
    }

    /// If its tolerations in sight opened none of those that it selected, others must have.
    fn pools_that_it_had(&self) -> Vec<&'a Pool> {
        let is_named = |pool: &Pool| {
            let mut own = self.old.spec.requirements().filter(|each| each.is_positive());
            own.any(|each| self.meets(each, pool) == Answer::Yes && !each.is_generic())
        };
        let is_selected = |pool: &&Pool| {
            let fit = self.fit(&self.old, pool);
            fit.is_selected()
                && !pool.can_have_no_nodes()
                && (!lacks_a_label(&fit) || is_named(pool))
        };
        let selected: Vec<&Pool> = self.old_pools.iter().filter(is_selected).collect();
        let mut open = selected.clone();
        open.retain(|pool| self.fit(&self.old, pool).untolerated.is_empty());
        if open.is_empty() && self.may_tolerate_more { selected } else { open }
    }

    /// The pool of the same name, or else a new one that seems to be it under another.
    fn successor_of(&self, old: &Pool) -> Option<&'a Pool> {
        let in_its_file = |new: &&Pool| new.span.file() == old.span.file();
        let namesakes = || self.new_pools.iter().filter(|new| new.name == old.name);
        let is_renamed = |new: &&Pool| {
            let has_its_taints = old.taints().next().is_some() && old.taints().eq(new.taints());
            self.old_pools.iter().all(|other| other.name != new.name)
                && (has_its_taints || new.span.line() == old.span.line())
        };
        let renamed = || self.new_pools.iter().filter(in_its_file).find(is_renamed);
        namesakes().find(in_its_file).or(namesakes().next()).or_else(renamed)
    }

    /// Nothing, if the pool is still as much the pod's as it was.
    fn cause(&self, old: &Pool, new: &Pool) -> Option<Cause> {
        if let Some(requirement) = self.newly_unmet(old, new) {
            let was_asked_for = self.old.spec.requirements().any(|own| is_same(own, &requirement));
            return Some(if was_asked_for {
                Cause::Label(requirement)
            } else if slips::is_near(&requirement, &self.old.spec, new) {
                Cause::NearMiss(requirement)
            } else {
                Cause::Selector(requirement)
            });
        }
        let (before, now) = (self.fit(&self.old, old), self.fit(&self.new, new));
        let is_new = |taint: &&Located<Taint>| {
            before.untolerated.iter().all(|earlier| earlier.value != taint.value)
        };
        let Some(taint) = now.untolerated.iter().copied().find(is_new).cloned() else {
            if self.is_newly_in_doubt(new) {
                return Some(Cause::Undeployed);
            }
            return (new.can_have_no_nodes() || now.excluded).then_some(Cause::NoNodes);
        };
        let has = |pool: &Pool, taint: &Taint| pool.taints.lasting().any(|own| own.value == *taint);
        let dropped = old.taints().find(|own| own.effect().is_hard() && !has(new, own));
        let near = near_miss::culprit(&self.new, &taint.value);
        Some(if has(old, &taint.value) {
            Cause::Toleration(taint, self.new_toleration())
        } else if dropped.is_some() || near.is_some() {
            let mut own = self.new.spec.tolerations.iter();
            let outdated = dropped.and_then(|old| own.find(|each| each.value.tolerates(old)));
            Cause::Taint(taint, outdated.or(near).map(|each| each.span.clone()).unwrap_or_default())
        } else {
            Cause::NewTaint(taint)
        })
    }

    /// One that the pool does not meet, or else one that it is no longer known to meet.
    fn newly_unmet(&self, old: &Pool, new: &Pool) -> Option<Requirement> {
        let fit = self.fit(&self.new, new);
        // A label that has moved into a variable, or that a hidden name gives, may be what it was.
        let is_dropped = |key: &str| {
            old.labels().any(|(own, _)| own == key)
                && matches!(new.labels.others, OtherLabels::Unseen)
                && matches!(old.labels.others, OtherLabels::Unseen)
                && new.labels.get(key).is_none()
        };
        let was_as_unsure = |requirement: &Requirement| {
            self.old.spec.requirements().any(|own| is_same(own, requirement))
                && !is_dropped(&requirement.key)
        };
        let mut unsure = self.new.spec.requirements().filter(|each| {
            lacks_a_label(&fit) && self.meets(each, new) == Answer::Maybe && !was_as_unsure(each)
        });
        fit.unmet.first().copied().or(unsure.next()).cloned()
    }

    fn new_toleration(&self) -> Option<Located<Toleration>> {
        let was_there =
            |new: &Toleration| self.old.spec.tolerations.iter().any(|old| old.value == *new);
        self.new.spec.tolerations.iter().find(|each| !was_there(&each.value)).cloned()
    }

    /// The known pool that a new selector means, if its taint keeps the pod out.
    fn turned_away(&self, cause: &Cause) -> Option<(&'a Pool, Cause)> {
        let Cause::Selector(requirement) = cause else { return None };
        self.new_pools.iter().find_map(|pool| {
            let fit = self.fit(&self.new, pool);
            let taint = (*fit.untolerated.first()?).clone();
            (fit.is_selected() && !lacks_a_label(&fit) && !requirement.is_generic())
                .then(|| (pool, Cause::Unwelcome(requirement.clone(), taint)))
        })
    }

    fn meets(&self, requirement: &Requirement, pool: &Pool) -> Answer {
        let pod = Workload::selecting(requirement.clone());
        let fit = self.fit(&pod, pool);
        match (fit.is_selected(), lacks_a_label(&fit)) {
            (false, _) => Answer::No,
            (true, true) => Answer::Maybe,
            (true, false) => Answer::Yes,
        }
    }
}

fn is_sure(fit: &Fit) -> bool {
    fit.obstacles() == 0 && !lacks_a_label(fit)
}

fn lacks_a_label(fit: &Fit) -> bool {
    matches!(fit.doubt, Some(Doubt::Label(..) | Doubt::NodeName))
}

fn selects(pod: &Workload) -> bool {
    pod.spec.requirements().any(Requirement::is_positive)
}

fn is_same(one: &Requirement, other: &Requirement) -> bool {
    one.key == other.key && one.test == other.test
}
