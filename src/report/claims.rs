//! What a finding says, in terms that stay the same when lines move or its message is reworded.

use std::collections::HashMap;

use serde::Serialize;

use crate::base::findings::wording::values_in;
use crate::base::findings::{Finding, FindingCause, ObjectName};
use crate::base::source::{Span, Value};
use crate::languages::read::yaml;

/// A finding makes one for each of its pods on each of its pools.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Claim {
    rule: &'static str,
    severity: String,
    cluster: Option<String>,
    release: Option<String>,
    object: Option<ObjectName>,
    pub pool: Option<String>,
    cause: FindingCause,
}

/// Works out claims. It parses each file once.
#[derive(Default)]
pub(super) struct Claims {
    /// By the file's name: where each of its documents starts, and the object that it is.
    objects: HashMap<String, Vec<(usize, Option<ObjectName>)>>,
}

impl Claims {
    /// At least one.
    pub fn of(&mut self, finding: &Finding) -> Vec<Claim> {
        let Some(identity) = &finding.identity else {
            let object = self.object_around(finding.whole_place());
            return vec![Claim { object, ..Claim::new(finding, written_cause(finding)) }];
        };
        let subject = &identity.subject;
        let mut claims = Vec::new();
        for object in each_or_none(&subject.pods) {
            for pool in each_or_none(&subject.pools) {
                claims.push(Claim {
                    release: subject.release.clone(),
                    object: object.clone(),
                    pool,
                    ..Claim::new(finding, without_prose(&identity.cause))
                });
            }
        }
        claims
    }

    /// The object in whose document the place is.
    pub fn object_around(&mut self, span: &Span) -> Option<ObjectName> {
        let (source, range) = (span.source()?, span.range()?);
        if span.is_sensitive() || !source.text.contains("metadata") {
            return None;
        }
        let objects = self.objects.entry(source.name.clone()).or_insert_with(|| {
            let documents = yaml::parse(source).unwrap_or_default().documents;
            documents.iter().filter_map(start_and_name).collect()
        });
        let before = objects.partition_point(|(start, _)| *start <= range.start);
        objects.get(before.checked_sub(1)?)?.1.clone()
    }
}

impl Claim {
    fn new(finding: &Finding, cause: FindingCause) -> Self {
        Self {
            rule: finding.rule.name(),
            severity: finding.severity.to_string(),
            cluster: finding.cluster.as_deref().cloned(),
            release: None,
            object: None,
            pool: None,
            cause,
        }
    }
}

fn without_prose(cause: &FindingCause) -> FindingCause {
    match cause {
        FindingCause::Unknown(reason) => {
            FindingCause::Written { word: None, values: values_in(reason) }
        }
        other => other.clone(),
    }
}

fn each_or_none<T: Clone>(items: &[T]) -> Vec<Option<T>> {
    if items.is_empty() { vec![None] } else { items.iter().cloned().map(Some).collect() }
}

fn start_and_name(document: &Value) -> Option<(usize, Option<ObjectName>)> {
    let kind_and_name = document.kind().zip(document.name_at("metadata.name"));
    let object = kind_and_name.map(|(kind, name)| ObjectName {
        kind: kind.to_owned(),
        namespace: document.name_at("metadata.namespace").map(str::to_owned),
        name: name.to_owned(),
    });
    Some((document.span.range()?.start, object))
}

/// A longer place also changes with edits that leave the fault as it was, so only a word counts.
/// It must be one that the message shows anyway, since a fingerprint can be tried against guesses.
fn written_cause(finding: &Finding) -> FindingCause {
    let word = finding.whole_place().text().map(|text| text.trim_matches(['"', '\'']));
    let word =
        word.filter(|word| !word.contains(char::is_whitespace) && finding.message.contains(word));
    FindingCause::Written { word: word.map(str::to_owned), values: values_in(&finding.message) }
}
