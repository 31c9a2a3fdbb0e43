//! `workloads[]`

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::findings::{HIDDEN, Secrets};
use crate::base::model::{Operator, PodSpec, Requirement, Term, Toleration, Workload};
use crate::base::source::{Located, Span};
use crate::jobs::check::{Checked, Placement};
use crate::jobs::placement::Answer;

#[derive(Serialize)]
pub(super) struct WorkloadRow<'a> {
    name: &'a str,
    kind: &'static str,
    namespace: Option<&'a str>,
    release: Option<&'a str>,
    cluster: Option<&'a str>,
    candidates: &'a [String],
    inferred: bool,
    verdict: String,
    room: String,
    requests: Option<BTreeMap<&'a str, String>>,
    pools: &'a [String],
    possible_pools: Vec<&'a str>,
    file: Option<&'a str>,
    line: Option<usize>,
    tolerations: Vec<TolerationRow>,
    node_selector: Vec<RequirementRow>,
    required_affinity: Option<Vec<TermRow>>,
    volume_affinity: Vec<Vec<TermRow>>,
    node_name: Option<String>,
    /// The fields above that may hold more, or something else.
    in_doubt: Vec<&'static str>,
}

#[derive(Serialize)]
struct TolerationRow {
    #[serde(skip_serializing_if = "String::is_empty")]
    key: String,
    operator: &'static str,
    #[serde(skip_serializing_if = "String::is_empty")]
    value: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    effect: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<i64>,
}

#[derive(Serialize)]
struct RequirementRow {
    key: String,
    operator: &'static str,
    values: Vec<String>,
    /// It may or may not reach the pod.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unsure: bool,
}

#[derive(Serialize)]
struct TermRow {
    labels: Vec<RequirementRow>,
    fields: Vec<RequirementRow>,
}

impl<'a> WorkloadRow<'a> {
    pub fn new(placement: &'a Placement, checked: &'a Checked) -> Self {
        let (workload, spec) = (&placement.workload, &placement.workload.spec);
        let answers = checked.pools.iter().zip(&placement.answers);
        let possible = answers.filter(|(_, answer)| **answer == Answer::Maybe);
        let place = place_of(workload);
        let rows = Rows { secrets: &checked.told.secrets };
        Self {
            name: placement.name(),
            kind: workload.kind.name(),
            namespace: workload.namespace.as_deref(),
            release: placement.release(),
            cluster: checked.cluster(),
            candidates: placement.candidates(),
            inferred: workload.is_inferred,
            verdict: placement.verdict.to_string(),
            room: placement.room.to_string(),
            requests: requests(spec),
            pools: &placement.pools,
            possible_pools: possible.map(|(pool, _)| pool.name()).collect(),
            file: place.and_then(Span::file),
            line: place.and_then(Span::line),
            tolerations: spec.tolerations.iter().map(|each| rows.toleration(each)).collect(),
            node_selector: rows.selector(spec),
            required_affinity: spec.affinity.as_ref().map(|terms| rows.terms(terms)),
            volume_affinity: spec.volume_terms.iter().map(|terms| rows.terms(terms)).collect(),
            node_name: spec.node_name.as_ref().map(|name| rows.text(&name.value, &name.span)),
            in_doubt: fields_in_doubt(spec),
        }
    }
}

/// A chart's pod is in no manifest, so the first value that places it stands in.
fn place_of(workload: &Workload) -> Option<&Span> {
    let spec = &workload.spec;
    let selectors = spec.requirements().map(|requirement| &requirement.span);
    let tolerations = spec.tolerations.iter().map(|toleration| &toleration.span);
    let mut places = [&workload.span].into_iter().chain(selectors).chain(tolerations);
    places.find(|span| span.file().is_some())
}

fn requests(spec: &PodSpec) -> Option<BTreeMap<&str, String>> {
    if spec.needs.doubt.is_some() {
        return None;
    }
    let amounts = spec.needs.amounts.iter();
    Some(amounts.map(|(resource, amount)| (resource.as_str(), amount.value.to_string())).collect())
}

fn fields_in_doubt(spec: &PodSpec) -> Vec<&'static str> {
    let mut fields = Vec::new();
    if spec.tolerations_doubt.is_some() {
        fields.push("tolerations");
    }
    if spec.selector_doubt.is_some() {
        fields.extend(["node_selector", "required_affinity"]);
    }
    fields
}

/// Makes the rows of a pod's settings, with each sensitive value hidden.
struct Rows<'a> {
    secrets: &'a Secrets,
}

impl Rows<'_> {
    fn text(&self, text: &str, span: &Span) -> String {
        if span.is_sensitive() && !text.is_empty() {
            HIDDEN.to_owned()
        } else {
            self.secrets.without_secrets(text)
        }
    }

    fn toleration(
        &self,
        Located { value: toleration, span }: &Located<Toleration>,
    ) -> TolerationRow {
        let (operator, value) = match &toleration.operator {
            Operator::Equal(value) => ("Equal", value.clone()),
            Operator::Exists => ("Exists", String::new()),
            Operator::Gt(bound) => ("Gt", bound.to_string()),
            Operator::Lt(bound) => ("Lt", bound.to_string()),
        };
        TolerationRow {
            key: self.text(&toleration.key, span),
            operator,
            value: self.text(&value, span),
            effect: toleration.effect.map(|effect| effect.to_string()),
            seconds: toleration.seconds,
        }
    }

    fn selector(&self, spec: &PodSpec) -> Vec<RequirementRow> {
        let mut rows = self.requirements(&spec.selector);
        let unsure = self.requirements(&spec.unsure_selector).into_iter();
        rows.extend(unsure.map(|row| RequirementRow { unsure: true, ..row }));
        rows
    }

    fn terms(&self, terms: &[Term]) -> Vec<TermRow> {
        let rows = terms.iter().map(|term| TermRow {
            labels: self.requirements(&term.labels),
            fields: self.requirements(&term.names),
        });
        rows.collect()
    }

    fn requirements(&self, requirements: &[Requirement]) -> Vec<RequirementRow> {
        requirements.iter().map(|requirement| self.requirement(requirement)).collect()
    }

    fn requirement(&self, Requirement { key, test, span }: &Requirement) -> RequirementRow {
        RequirementRow {
            key: self.secrets.without_secrets(key),
            operator: test.operator(),
            values: test.values().iter().map(|value| self.text(value, span)).collect(),
            unsure: false,
        }
    }
}
