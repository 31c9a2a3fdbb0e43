//! What is left to do for a pool. It follows from the pool as it is, so a run that was cut short
//! can be finished.

use super::TaintChange;
use crate::base::model::{Pool, Taint, Trait};

/// One taint or tag that comes, goes or is replaced.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    pub(super) subject: Subject,
    pub old: Option<Taint>,
    pub new: Option<Taint>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Subject {
    Taint,
    Tag,
}

impl Subject {
    const ALL: [Self; 2] = [Self::Taint, Self::Tag];

    fn of(self, pool: &Pool) -> Vec<&Taint> {
        match self {
            Self::Taint => pool.taints().collect(),
            Self::Tag => pool.definition.tags.iter().map(|tag| &tag.taint).collect(),
        }
    }
}

impl TaintChange {
    /// The taints come first, since tags are often computed from them.
    pub(crate) fn next_step(&self, pool: &Pool) -> Option<Step> {
        Subject::ALL.into_iter().find_map(|subject| self.step_for(subject, pool))
    }

    fn step_for(&self, subject: Subject, pool: &Pool) -> Option<Step> {
        let held = subject.of(pool);
        if let Self::Add(taint) = self {
            let is_due = match subject {
                Subject::Taint => !held.contains(&taint),
                // A key has just one tag.
                Subject::Tag => {
                    (pool.definition.needs_tags || !held.is_empty())
                        && held.iter().all(|tagged| tagged.key() != taint.key())
                }
            };
            return is_due.then(|| Step { subject, old: None, new: Some(taint.clone()) });
        }
        let old = held.iter().find(|taint| self.fate_of(taint).as_ref() != Some(taint))?;
        let new = self.fate_of(old).filter(|new| subject == Subject::Taint || !held.contains(&new));
        Some(Step { subject, old: Some((*old).clone()), new })
    }

    /// Whether `after` is `before` with some or all of the change made, and no other.
    pub(crate) fn may_lead(&self, before: &Pool, after: &Pool) -> bool {
        let is_explained = |subject: Subject| {
            let (old, new) = (subject.of(before), subject.of(after));
            let fates: Vec<Taint> = old.iter().filter_map(|taint| self.fate_of(taint)).collect();
            let is_added = |taint: &Taint| matches!(self, Self::Add(added) if added == taint);
            let is_kept = |taint: &&Taint| {
                new.contains(taint) || self.fate_of(taint).is_none_or(|fate| new.contains(&&fate))
            };
            old.iter().all(is_kept)
                && new.iter().all(|own| old.contains(own) || fates.contains(own) || is_added(own))
        };
        before.is_like_but_for_taints(after) && Subject::ALL.into_iter().all(is_explained)
    }
}

impl Step {
    /// For a taint that is written in several places, one of them is enough.
    pub fn has_advanced(&self, before: &Pool, after: &Pool) -> bool {
        let held = self.subject.of(after);
        let is_rarer = |old: &Taint| {
            self.subject == Subject::Taint
                && after.taints.times_written(old) < before.taints.times_written(old)
        };
        self.old.iter().all(|old| !held.contains(&old) || is_rarer(old))
            && self.new.iter().all(|new| held.contains(&new))
    }

    /// What to write by hand, where taintconv knows of no place.
    pub fn advice(&self, pool: &Pool) -> String {
        match &self.new {
            Some(_) if pool.is(Trait::System) => {
                "a default pool takes only CriticalAddonsOnly=true:NoSchedule".to_owned()
            }
            Some(new) if self.subject == Subject::Taint => {
                format!("pass --register-with-taints={new} to the kubelet, in the nodes' user data")
            }
            _ => String::new(),
        }
    }

    /// As in "no edit would add the taint".
    pub fn words(&self) -> String {
        let noun = if self.subject == Subject::Tag { "autoscaler's tag for" } else { "taint" };
        match (&self.old, &self.new) {
            (Some(old), Some(new)) => format!("change the {noun} {old} to {new}"),
            (Some(old), None) => format!("remove the {noun} {old}"),
            (None, new) => {
                format!("add the {noun} {}", new.as_ref().map(Taint::to_string).unwrap_or_default())
            }
        }
    }
}

impl Pool {
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.is_like_but_for_taints(other)
            && Subject::ALL.into_iter().all(|subject| subject.of(self) == subject.of(other))
    }

    fn is_like_but_for_taints(&self, other: &Self) -> bool {
        self.name == other.name
            && self.labels().eq(other.labels())
            && self.machines.types == other.machines.types
            && (self.size.min, self.size.max) == (other.size.min, other.size.max)
            && self.traits.iter().eq(other.traits.iter())
            && self.taints.unsure().count() == other.taints.unsure().count()
    }
}
