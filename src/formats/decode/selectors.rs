//! Node selectors and required node affinity.

use super::Decoder;
use crate::findings::Rule;
use crate::findings::wording::{closest, quote};
use crate::model::{PodSpec, Requirement, Term, Test};
use crate::source::Value;

const OPERATORS: [&str; 6] = ["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"];
const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";

impl Decoder {
    /// Replaces the pod's node selector.
    pub fn selector(&mut self, spec: &mut PodSpec, map: &Value) {
        spec.selector.clear();
        spec.unsure_selector.clear();
        let selector = &mut spec.selector;
        spec.refused |= self.fails(|decoder| {
            if !map.is_map() && !map.is_empty() {
                decoder.wrong_type(map, "a node selector", "a map", "write each label as `key: value`");
            }
            for (key, entry) in map.entries().into_iter().flatten() {
                let value = decoder.label_text(key, &entry.key_span, &entry.value);
                selector.push(Requirement::equals(key, &value, &entry.value.span));
            }
        });
    }

    /// Replaces the pod's required node affinity with that of an `affinity` field.
    pub fn affinity(&mut self, spec: &mut PodSpec, affinity: &Value) {
        spec.affinity = None;
        if affinity.is_empty() {
            return;
        }
        let mut terms = None;
        spec.refused |= self.fails(|decoder| {
            decoder.only_fields(affinity, "`affinity`", &["nodeAffinity", "podAffinity", "podAntiAffinity"]);
            let Some(node) = decoder.find(affinity, "nodeAffinity") else { return };
            decoder.only_fields(node, "`nodeAffinity`", &[REQUIRED, "preferredDuringSchedulingIgnoredDuringExecution"]);
            let Some(required) = decoder.find(node, REQUIRED) else { return };
            terms = Some(decoder.list_at(required, "nodeSelectorTerms"));
            if required.is_map() && terms.is_some_and(<[Value]>::is_empty) {
                let message = "a required node affinity needs at least one entry in `nodeSelectorTerms`";
                decoder.refuse(Rule::InvalidValue, &required.span, message, "add a term, or remove the affinity");
            }
        });
        if let Some(terms) = terms {
            self.terms(spec, terms);
        }
    }

    /// Adds alternatives to the pod's required node affinity.
    pub fn terms(&mut self, spec: &mut PodSpec, terms: &[Value]) {
        let affinity = &mut spec.affinity;
        spec.refused |= self.fails(|decoder| {
            for term in terms {
                decoder.only_fields(term, "a node selector term", &["matchExpressions", "matchFields"]);
                let [labels, names] = ["matchExpressions", "matchFields"].map(|field| {
                    decoder.list_at(term, field).iter().filter_map(|item| decoder.requirement(item)).collect()
                });
                affinity.get_or_insert_default().push(Term { labels, names });
            }
        });
    }

    pub fn requirement(&mut self, item: &Value) -> Option<Requirement> {
        let key = self.text_at(item, "key").unwrap_or_default();
        self.check_key(&key, item.get("key").map_or(&item.span, |key| &key.span), "label");
        let listed = self.list_at(item, "values");
        let values: Vec<String> = listed.iter().filter_map(|value| self.text(value, "a label's value")).collect();
        let bound = if let [value] = &values[..] { value.parse().ok() } else { None };
        let operator = self.text_at(item, "operator").unwrap_or_default();
        let test = match operator.as_str() {
            "In" | "NotIn" if values.is_empty() => Err("needs at least one value"),
            "In" => Ok(Test::In(values)),
            "NotIn" => Ok(Test::NotIn(values)),
            "Exists" | "DoesNotExist" if !values.is_empty() => Err("takes no values"),
            "Exists" => Ok(Test::Exists),
            "DoesNotExist" => Ok(Test::DoesNotExist),
            "Gt" | "Lt" if values.len() != 1 => Err("needs exactly one value"),
            // The API server takes any one value, and the scheduler matches no node unless it is an integer.
            "Gt" => Ok(bound.map_or(Test::In(Vec::new()), Test::Gt)),
            "Lt" => Ok(bound.map_or(Test::In(Vec::new()), Test::Lt)),
            _ => Err("is not an operator of node affinity"),
        };
        match test {
            Ok(test) => Some(Requirement { key, test, span: item.span.clone() }),
            Err(fault) => {
                let help = match closest(&operator, OPERATORS) {
                    Some(same) if same == operator => "change `values`".to_owned(),
                    Some(close) => format!("write `{close}`"),
                    None => format!("the operators are {}", OPERATORS.join(", ")),
                };
                self.refuse(Rule::InvalidValue, &item.span, &format!("{} {fault}", quote(&operator)), &help);
                None
            }
        }
    }
}
