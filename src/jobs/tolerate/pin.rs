//! A toleration only permits. A pin is the selector or affinity that keeps pods on their pools.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use crate::base::findings::wording::quoted_list;
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::model::{Pool, Role, Workload};
use crate::base::source::ValuePath;
use crate::formats::platform;

/// A label, and the values that the pools have for it and no other pool has.
pub(crate) struct Pin {
    pub key: String,
    values: BTreeSet<String>,
}

/// Prefers one value to several, and a purpose label to a label of the user's own to the platform's
/// pool name.
pub(crate) fn find(pools: &[&Pool], all: &[Pool]) -> Result<Pin, Finding> {
    let others = || all.iter().filter(|other| !pools.iter().any(|pool| pool.name == other.name));
    let pin_on = |key: &str| {
        let values: BTreeSet<String> =
            pools.iter().map(|pool| pool.label(key).map(str::to_owned)).collect::<Option<_>>()?;
        let is_exclusive =
            others().all(|other| other.label(key).is_none_or(|value| !values.contains(value)));
        is_exclusive.then(|| Pin { key: key.to_owned(), values })
    };
    let first = pools.first().into_iter();
    let mut written: Vec<(&str, &str)> = first.clone().flat_map(|pool| pool.labels()).collect();
    written.sort_by_key(|(key, value)| Role::of_label(key, value).is_none());
    let pool_labels = first
        .filter_map(|pool| pool.provider)
        .flat_map(|provider| &platform::facts(provider).pool_labels);
    let keys = written.into_iter().map(|(key, _)| key).chain(pool_labels.map(String::as_str));
    keys.filter_map(pin_on).min_by_key(|pin| pin.values.len() > 1).ok_or_else(|| {
        unpinned(format!(
            "no label sets {} apart from the other pools",
            quoted_list(pools.iter().map(|pool| pool.name()))
        ))
    })
}

fn unpinned(reason: String) -> Finding {
    Finding::unplaced(Rule::NotPinned, format!("--pin has no effect here: {reason}"))
        .with_help("give these pools a label in common")
        .with_severity(Severity::Warning)
}

pub(super) fn shared_with(pod: &Workload, other: &Workload) -> Finding {
    let message = format!(
        "--pin leaves `{}` alone: `{}` would get the selector too, and then match no pool",
        pod.id, other.id
    );
    Finding::unplaced(Rule::NotPinned, message)
        .with_help("have both select by the same label, each with its own value")
        .with_severity(Severity::Warning)
}

impl Pin {
    /// Null if it takes an affinity.
    pub fn selector(&self) -> Json {
        self.values
            .first()
            .filter(|_| self.values.len() == 1)
            .map_or(Json::Null, |value| json!({&self.key: value}))
    }

    /// Null if a selector will do.
    pub fn terms(&self) -> Json {
        let term = json!({"matchExpressions": [{"key": self.key, "operator": "In", "values": self.values}]});
        if self.values.len() == 1 { Json::Null } else { json!([term]) }
    }

    /// What to set in a chart's values.
    pub fn changes(&self, pod: &Workload) -> Result<Vec<(ValuePath, Json)>, Finding> {
        match (self.values.first(), &pod.selector_path, &pod.terms_path) {
            (Some(value), Some(selector), _) if self.values.len() == 1 => {
                Ok(vec![(selector.key(&self.key), json!(value))])
            }
            // Terms are alternatives, so one more would widen what the pod already has.
            (_, _, Some(terms)) if pod.spec.affinity.is_none() => {
                Ok(vec![(terms.clone(), self.terms())])
            }
            _ => Err(unpinned(format!(
                "the chart has no setting that keeps `{}` on these pools",
                pod.id
            ))),
        }
    }
}

pub(super) fn affinity(terms: &Json) -> Json {
    json!({"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}})
}
