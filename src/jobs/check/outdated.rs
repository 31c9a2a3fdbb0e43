//! The tolerations of a taint that is renamed or removed. The case has the pools as they will be.

use super::{Case, Group};
use crate::base::findings::{Action, FileEdit, Start};
use crate::base::model::{Operator, Toleration};
use crate::base::source::{Located, Span, Value, ValuePath};
use crate::jobs::taint::TaintChange;

/// A toleration in the user's files that is written for the old taint.
pub(crate) struct Outdated {
    pub toleration: Located<Toleration>,
    /// In a release's values, the list that holds it. Its fields may be written elsewhere.
    list: Option<Value>,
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
    ForAPatch,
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
                    let list = list_with(group, &toleration.span);
                    all.push(Outdated {
                        list,
                        toleration: toleration.clone(),
                        kept,
                        may_be_elsewhere,
                    });
                }
            }
        }
        all
    }

    pub fn reason_to_keep(&self, toleration: &Toleration) -> Option<Kept> {
        let mut taints = self.pools.iter().flat_map(|pool| pool.taints.lasting());
        if taints.any(|taint| toleration.tolerates(&taint.value))
            || toleration.key.starts_with("node.kubernetes.io/")
        {
            Some(Kept::InUse)
        } else if self.pools.iter().any(|pool| pool.taints.may_hide_the_key(&toleration.key)) {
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

fn list_with(group: &Group, toleration: &Span) -> Option<Value> {
    let holds_it = |list: &Value| list.items().iter().any(|entry| is_at(entry, toleration));
    group.release.as_ref()?.values.as_ref()?.search(&holds_it).cloned()
}

fn is_at(entry: &Value, place: &Span) -> bool {
    entry.is_map() && entry.span.sort_key() == place.sort_key()
}

impl Outdated {
    pub fn edits(&self, change: &TaintChange) -> Vec<FileEdit> {
        let TaintChange::Rename(_, new) = change else { return self.removal() };
        let old = &self.toleration.value;
        let new = new.put_on_toleration(old);
        let mut edits = Vec::new();
        if let Operator::Equal(value) = &new.operator
            && new.operator != old.operator
        {
            edits.push(self.setting("value", value));
        }
        edits.extend((new.key != old.key).then(|| self.setting("key", &new.key)));
        edits
    }

    /// Its entry, if that is set field by field, as `--set` does.
    fn assigned(&self) -> Option<&Value> {
        let mut entries = self.list.as_ref()?.items().iter();
        let entry = entries.find(|entry| is_at(entry, &self.toleration.span))?;
        let has_its_place = |field: &Value| field.span.sort_key() == entry.span.sort_key();
        entry.children().any(has_its_place).then_some(entry)
    }

    fn setting(&self, field: &str, text: &str) -> FileEdit {
        let action = Action::set_text(text);
        match self.assigned().and_then(|entry| entry.get(field)) {
            Some(own) => FileEdit::at(&own.span, action),
            None => FileEdit::below(&self.toleration.span, ValuePath::default().key(field), action),
        }
    }

    fn removal(&self) -> Vec<FileEdit> {
        let whole = FileEdit::at(&self.toleration.span, Action::Remove);
        let Some(entry) = self.assigned() else { return vec![whole] };
        let last = self.list.as_ref().and_then(|list| list.items().last());
        if !last.is_some_and(|last| is_at(last, &entry.span)) {
            let reason = "the release sets its tolerations by number, and the later ones would need new numbers";
            return vec![FileEdit { file: Err(reason), ..whole }];
        }
        let of_field = |field: &Value| FileEdit {
            start: Start::EntryWith(field.span.clone()),
            ..FileEdit::at(&field.span, Action::Remove)
        };
        entry.children().map(of_field).collect()
    }
}
