//! Taints that are more likely mistyped than the many tolerations that nearly match them.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::near_miss::{difference, is_slip, missed_part};
use super::view::View;
use super::{Judged, Verdict};
use crate::base::findings::wording::{count, quote};
use crate::base::findings::{Finding, FindingCause, Identity, Rule, Severity, Subject};
use crate::base::model::{Operator, Taint, Toleration};
use crate::base::source::{Located, Origin, Span};
use crate::formats::platform;
use crate::jobs::placement::Answer;

/// A toleration that is written in fewer places may just as well be the typo.
const MANY_PLACES: usize = 3;

#[derive(Clone)]
pub(super) struct Typo {
    pub taint: Located<Taint>,
    /// Where the mistyped part of it is written.
    place: Span,
    meant: Toleration,
    pods: usize,
    /// The releases and manifests that it keeps out.
    pub owners: BTreeSet<String>,
    /// Where the tolerations that nearly match it are written: a file, and the offset in it.
    places: BTreeSet<(String, Option<usize>)>,
    is_a_charts_default: bool,
    /// It leaves a pod no pool, or none of those that are meant for it.
    does_harm: bool,
}

#[derive(Default)]
pub(super) struct Suspects {
    by_taint: IndexMap<Taint, Typo>,
    /// What the pods tolerate by name. A taint among these is meant.
    named: BTreeSet<Toleration>,
}

impl Suspects {
    pub fn look_at(&mut self, view: &View) {
        for pod in view.pods {
            let tolerations = &pod.workload.spec.tolerations;
            for toleration in
                tolerations.iter().filter(|each| matches!(each.value.operator, Operator::Equal(_)))
            {
                if !self.named.contains(&toleration.value) {
                    self.named.insert(toleration.value.clone());
                }
            }
            let mut taints: IndexMap<&Taint, _> = IndexMap::new();
            for (index, pool) in
                view.open_pools().filter(|(index, _)| pod.fits[*index].is_selected())
            {
                let untolerated = pod.fits[index].untolerated.iter();
                taints.extend(untolerated.map(|taint| (&taint.value, (*taint, pool))));
            }
            for (taint, pool) in taints.into_values().filter(|(taint, _)| {
                !taint.span.is_sensitive() && !platform::is_condition(&taint.value)
            }) {
                let Some(near) =
                    tolerations.iter().find(|each| is_one_slip_from(&each.value, &taint.value))
                else {
                    continue;
                };
                let typo = self.by_taint.entry(taint.value.clone()).or_insert_with(|| Typo {
                    taint: taint.clone(),
                    place: missed_part(&near.value, taint, pool),
                    meant: near.value.clone(),
                    pods: 0,
                    owners: BTreeSet::new(),
                    places: BTreeSet::new(),
                    is_a_charts_default: false,
                    does_harm: false,
                });
                typo.pods += 1;
                typo.owners.insert(
                    view.group
                        .name
                        .clone()
                        .or(pod.workload.span.file().map(str::to_owned))
                        .unwrap_or_default(),
                );
                let start = near.span.range().map(|range| range.start);
                typo.places.insert((near.span.sort_key().0.to_owned(), start));
                typo.is_a_charts_default |=
                    near.span.source().is_none_or(|source| source.origin == Origin::Builtin);
                typo.does_harm |=
                    pod.verdict == Verdict::Stranded || loses_its_own_pools(view, pod, taint);
            }
        }
    }

    /// As if it had looked at the groups that `other` has.
    pub fn add(&mut self, other: &Self) {
        for toleration in &other.named {
            if !self.named.contains(toleration) {
                self.named.insert(toleration.clone());
            }
        }
        for (taint, more) in &other.by_taint {
            let Some(typo) = self.by_taint.get_mut(taint) else {
                self.by_taint.insert(taint.clone(), more.clone());
                continue;
            };
            typo.pods += more.pods;
            typo.owners.extend(more.owners.iter().cloned());
            typo.places.extend(more.places.iter().cloned());
            typo.is_a_charts_default |= more.is_a_charts_default;
            typo.does_harm |= more.does_harm;
        }
    }

    pub fn into_typos(self) -> Vec<Typo> {
        let is_likely = |typo: &Typo| {
            (typo.is_a_charts_default || typo.places.len() >= MANY_PLACES)
                && !self.named.iter().any(|each| each.tolerates(&typo.taint.value))
        };
        self.by_taint.into_values().filter(is_likely).collect()
    }
}

/// Whether the taint stands on a pool of the pod's role, and no such pool takes the pod.
fn loses_its_own_pools(view: &View, pod: &Judged, taint: &Located<Taint>) -> bool {
    let Some(role) = pod.workload.role else { return false };
    let own = || view.open_pools().filter(|(_, pool)| pool.roles().contains_key(&role));
    own().any(|(_, pool)| pool.taints().any(|each| *each == taint.value))
        && own().all(|(index, _)| pod.answer(index) == Answer::No)
}

fn is_one_slip_from(toleration: &Toleration, taint: &Taint) -> bool {
    let value = match &toleration.operator {
        Operator::Equal(value) => value.as_str(),
        _ => taint.value(),
    };
    let is_near = match (toleration.key == taint.key(), value == taint.value()) {
        (true, false) => is_slip(value, taint.value()),
        (false, true) => is_slip(&toleration.key, taint.key()),
        _ => false,
    };
    is_near && toleration.effect.is_none_or(|effect| effect == taint.effect())
}

impl Typo {
    /// In each finding that the taint causes, makes correcting the taint the first advice and the fix.
    pub fn advise(&self, findings: &mut [Finding]) {
        if !self.does_harm {
            return;
        }
        let own = self.finding();
        let Some(identity) = &own.identity else { return };
        let (meant, written) = difference(&self.meant, &self.taint.value);
        let advice = format!(
            "the taint is likely a typo: in the pool, write {} for {}",
            quote(&meant),
            quote(&written)
        );
        for finding in findings {
            if finding.identity.as_ref().is_some_and(|other| other.cause == identity.cause) {
                let mut help = finding.help.to_vec();
                if let Some(usual) = help.first_mut() {
                    *usual = format!("if the taint is right, {usual}");
                }
                help.insert(0, advice.clone());
                finding.help = help.into();
                finding.fix.clone_from(&own.fix);
            }
        }
    }

    pub fn finding(&self) -> Finding {
        let (taint, (meant, written)) =
            (&self.taint.value, difference(&self.meant, &self.taint.value));
        let message = format!(
            "the taint {taint} is likely a typo: it keeps out {} with a toleration for {}",
            count(self.pods, "pod"),
            self.meant
        );
        let cause = FindingCause::Taints(vec![taint.to_string()]);
        let identity = Identity {
            is_the_root: true,
            ..Identity::new(Subject::default(), cause, format!("the taint {taint}"))
        };
        Finding::new(Rule::NearMiss, &self.taint.span, message)
            .pointing_at(self.place.clone())
            .with_help(format!(
                "write {} for {}, and leave the tolerations alone",
                quote(&meant),
                quote(&written)
            ))
            .with_replacement_inside(&written, &meant)
            .with_severity(if self.does_harm { Severity::Warning } else { Severity::Note })
            .sharing(identity)
    }
}
