//! Node selectors and required node affinity.

use super::{Field, Reader};
use crate::base::findings::Rule;
use crate::base::findings::wording::{closest, quote};
use crate::base::model::{PodSpec, Requirement, Term, Test};
use crate::base::source::Value;

const OPERATORS: [&str; 6] = ["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"];
const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

impl Reader {
    /// Replaces the pod's node selector.
    pub fn selector(&mut self, spec: &mut PodSpec, map: &Value) {
        spec.selector.clear();
        spec.unsure_selector.clear();
        if let Some(gap) = map.as_unknown() {
            spec.selector_doubt = Some(gap.clone());
            return;
        }
        spec.refused |= self.fails(|reader| {
            if !map.is_map() && !map.is_empty() {
                reader.wrong_type(
                    map,
                    "a node selector",
                    "a map",
                    "write each label as `key: value`",
                );
            }
            for (key, entry) in map.entries().into_iter().flatten() {
                match reader.label(key, &entry.key_span, &entry.value) {
                    Ok(value) => {
                        spec.selector.push(Requirement::equals(key, &value, &entry.value.span))
                    }
                    Err(gap) => spec.selector_doubt = Some(gap),
                }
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
        spec.refused |= self.fails(|reader| {
            reader.only_fields(
                affinity,
                "`affinity`",
                &["nodeAffinity", "podAffinity", "podAntiAffinity"],
            );
            let doubt = &mut spec.selector_doubt;
            let Some(node) = reader.find(affinity, "nodeAffinity").or_note(doubt) else { return };
            reader.only_fields(node, "`nodeAffinity`", &[REQUIRED, PREFERRED]);
            if let Some(preferred) = node.get(PREFERRED).filter(|terms| !terms.is_empty()) {
                reader.rule_out(preferred, "a preferred affinity keeps a pod off no node");
            }
            let Some(required) = reader.find(node, REQUIRED).or_note(doubt) else { return };
            match reader.list_at(required, "nodeSelectorTerms").or_gap() {
                Ok(None | Some([])) => {
                    let message =
                        "a required node affinity needs at least one entry in `nodeSelectorTerms`";
                    reader.refuse(
                        Rule::InvalidValue,
                        &required.span,
                        message,
                        "add a term, or remove the affinity",
                    );
                }
                Ok(listed) => terms = listed,
                Err(gap) => *doubt = Some(gap),
            }
        });
        self.terms(spec, terms.unwrap_or_default());
    }

    /// Adds alternatives to the pod's required node affinity.
    pub fn terms(&mut self, spec: &mut PodSpec, terms: &[Value]) {
        spec.refused |= self.fails(|reader| {
            for term in terms {
                reader.only_fields(
                    term,
                    "a node selector term",
                    &["matchExpressions", "matchFields"],
                );
                let doubt = &mut spec.selector_doubt;
                let [labels, names] = ["matchExpressions", "matchFields"].map(|field| {
                    let items = reader.list_at(term, field).or_note(doubt).unwrap_or_default();
                    items
                        .iter()
                        .filter_map(|item| reader.requirement(item).or_note(doubt))
                        .collect()
                });
                spec.affinity.get_or_insert_default().push(Term { labels, names });
            }
        });
    }

    /// Absent, if it has a fault, which is then reported.
    pub fn requirement(&mut self, item: &Value) -> Field<Requirement> {
        if let Some(gap) = item.first_gap() {
            return Field::Unknown(gap.clone());
        }
        let mut invalid = None;
        let [key, operator] = ["key", "operator"]
            .map(|name| self.text_at(item, name).or_note(&mut invalid).unwrap_or_default());
        let listed = self.list_at(item, "values").or_note(&mut invalid).unwrap_or_default();
        let values: Vec<String> = listed
            .iter()
            .filter_map(|value| self.text(value, "a label's value").or_note(&mut invalid))
            .collect();
        if let Some(gap) = invalid {
            return Field::Invalid(gap);
        }
        self.check_key(&key, item.get("key").map_or(&item.span, |key| &key.span), "label");
        let bound = if let [value] = &values[..] { value.parse().ok() } else { None };

        let test = match operator.as_str() {
            "In" | "NotIn" if values.is_empty() => Err("needs at least one value"),
            "In" => Ok(Test::In(values)),
            "NotIn" => Ok(Test::NotIn(values)),
            "Exists" | "DoesNotExist" if !values.is_empty() => Err("takes no values"),
            "Exists" => Ok(Test::Exists),
            "DoesNotExist" => Ok(Test::DoesNotExist),
            "Gt" | "Lt" if values.len() != 1 => Err("needs exactly one value"),
            // The API server takes any one value, and the scheduler matches no node unless it is an
            // integer.
            "Gt" => Ok(bound.map_or(Test::In(Vec::new()), Test::Gt)),
            "Lt" => Ok(bound.map_or(Test::In(Vec::new()), Test::Lt)),
            _ => Err("is not an operator of node affinity"),
        };
        match test {
            Ok(test) => Field::Known(Requirement { key, test, span: item.span.clone() }),
            Err(fault) => {
                let help = match closest(&operator, OPERATORS) {
                    Some(same) if same == operator => "change `values`".to_owned(),
                    Some(close) => format!("write `{close}`"),
                    None => format!("the operators are {}", OPERATORS.join(", ")),
                };
                self.refuse(
                    Rule::InvalidValue,
                    &item.span,
                    &format!("{} {fault}", quote(&operator)),
                    &help,
                );
                Field::Absent
            }
        }
    }
}
