//! The tolerations of a taint that is renamed or removed. The case has the pools as they will be.

use super::Case;
use crate::base::findings::{Action, FileEdit};
use crate::base::model::{Operator, Pool, Toleration};
use crate::base::source::{Located, Span, Value, ValuePath};
use crate::jobs::taint::TaintChange;

/// A toleration in the user's files that is written for the old taint.
pub(crate) struct Outdated {
    pub toleration: Located<Toleration>,
    pub kept: Option<Kept>,
    /// Its pod may be for another cluster.
    pub may_be_elsewhere: bool,
}

/// Why a toleration must stay as it is, the plainest reason first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kept {
    InUse,
    OfAChart,
    ForAnUnknownTaint,
    ForAnUnreadPool,
}

impl Case {
    /// Those that a chart has by default are in no file, and so are not among them.
    pub fn outdated_tolerations(&self, change: &TaintChange) -> Vec<Outdated> {
        let Some(old) = change.old() else { return Vec::new() };
        let mut all = Vec::new();
        for group in &self.groups {
            let is_a_charts = |place: &Span| {
                let mut layers = group.release.iter().flat_map(|release| &release.layers);
                layers.any(|layer| {
                    !layer.is_users()
                        && layer
                            .values
                            .search(&|part| part.span.sort_key() == place.sort_key())
                            .is_some()
                })
            };
            for pod in &group.workloads {
                let own =
                    pod.spec.tolerations.iter().chain(pod.lost.iter().map(|lost| &lost.toleration));
                for toleration in
                    own.filter(|each| old.is_named_by(&each.value) && each.span.file().is_some())
                {
                    let kept = match change {
                        TaintChange::Remove(_) if is_a_charts(&toleration.span) => {
                            Some(Kept::OfAChart)
                        }
                        _ => self.reason_to_keep(&toleration.value),
                    };
                    let may_be_elsewhere = pod.candidates.is_some();
                    all.push(Outdated { toleration: toleration.clone(), kept, may_be_elsewhere });
                }
            }
        }
        all
    }

    pub fn reason_to_keep(&self, toleration: &Toleration) -> Option<Kept> {
        let may_have_the_key = |pool: &Pool| {
            pool.taints
                .unsure()
                .any(|(_, own)| own.key.as_ref().is_none_or(|key| *key == toleration.key))
        };
        let mut taints = self.pools.iter().flat_map(|pool| pool.taints.lasting());
        if taints.any(|taint| toleration.tolerates(&taint.value))
            || toleration.key.starts_with("node.kubernetes.io/")
        {
            Some(Kept::InUse)
        } else if self.pools.iter().any(may_have_the_key) {
            Some(Kept::ForAnUnknownTaint)
        } else if self.pools.is_empty()
            || self.unread.iter().any(|place| place.may_taint_with(&toleration.key))
        {
            Some(Kept::ForAnUnreadPool)
        } else {
            None
        }
    }

    /// Where its taints, labels, tolerations and selectors are written.
    pub fn known_places(&self) -> Vec<Span> {
        let mut places = Vec::new();
        for pool in &self.pools {
            for taint in pool.taints.written() {
                places.extend(
                    pool.taints.parts_of(taint).into_iter().flatten().chain([taint.span.clone()]),
                );
            }
            places.extend(pool.labels.written().map(|label| label.span.clone()));
            places.extend(pool.definition.tags.iter().map(|tag| tag.places.name.clone()));
        }
        for pod in self.groups.iter().flat_map(|group| &group.workloads) {
            places.extend(pod.spec.tolerations.iter().map(|each| each.span.clone()));
            places.extend(pod.spec.requirements().map(|each| each.span.clone()));
        }
        places
    }
}

impl Outdated {
    pub fn edits(&self, change: &TaintChange) -> Vec<FileEdit> {
        let (old, place) = (&self.toleration.value, &self.toleration.span);
        let TaintChange::Rename(_, new) = change else {
            return vec![FileEdit::at(place, Action::Remove)];
        };
        let new = new.put_on_toleration(old);
        let set = |field: &str, text: &str| {
            FileEdit::below(
                place,
                ValuePath::default().key(field),
                Action::Set(Value::text(text, &Span::default())),
            )
        };
        let mut edits = Vec::new();
        if let Operator::Equal(value) = &new.operator
            && new.operator != old.operator
        {
            edits.push(set("value", value));
        }
        edits.extend((new.key != old.key).then(|| set("key", &new.key)));
        edits
    }
}
