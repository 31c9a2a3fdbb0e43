//! `validate --schema`: a JSON Schema's verdict, at the line that it is about.

use std::path::Path;

use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind;
use serde_json::Value as Json;

use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, Rule};
use crate::base::source::{Span, Step, Value};
use crate::languages::read::Files;

/// `schema` is the name of a bundled one, or a file.
pub(crate) fn check(schema: &str, documents: &[Value], files: &Files) -> Vec<Finding> {
    let (json, place) = match load(schema, files) {
        Ok(loaded) => loaded,
        Err(finding) => return vec![finding],
    };
    // The crate is built without its features for fetching, so a reference to another document
    // fails here.
    let validator = match jsonschema::validator_for(&json) {
        Ok(validator) => validator,
        Err(error) => {
            let finding = Finding::new(
                Rule::Unreadable,
                &place,
                format!("{schema} is not a usable JSON Schema: {error}"),
            );
            return vec![
                finding
                    .with_help("a `$ref` may point only within the same file; nothing is fetched"),
            ];
        }
    };
    let mut findings = Vec::new();
    for document in documents {
        findings.extend(
            validator
                .iter_errors(&document.to_json())
                .map(|error| finding(&error, document, &json)),
        );
    }
    findings
}

fn load(schema: &str, files: &Files) -> Result<(Json, Span), Finding> {
    if let Some(bundled) = super::named(schema) {
        return Ok((bundled.to_json(), Span::default()));
    }
    let source = files.source(Path::new(schema)).map_err(|error| {
        Finding::from(error).with_help("`taintconv schema` lists the bundled schemas")
    })?;
    let document = files.parse(&source)?.documents.first().map(Value::to_json).unwrap_or_default();
    Ok((document, Span::whole(&source)))
}

fn finding(error: &ValidationError, document: &Value, schema: &Json) -> Finding {
    let (mut value, mut span, mut name) = (document, &document.span, String::new());
    for segment in error.instance_path().as_str().split('/').skip(1) {
        name = segment.replace("~1", "/").replace("~0", "~");
        let step = name
            .parse()
            .ok()
            .filter(|_| value.is_list())
            .map_or_else(|| Step::Key(name.clone()), Step::Index);
        let Some(child) = step.of(value) else { break };
        // A collection's first line may be another field's, so its key is the better place.
        span = value
            .entry(&name)
            .filter(|_| child.depth() > 0)
            .map_or(&child.span, |entry| &entry.key_span);
        value = child;
    }
    let faulty_key = match error.kind() {
        ValidationErrorKind::AdditionalProperties { unexpected } => unexpected.first().cloned(),
        ValidationErrorKind::PropertyNames { error } => {
            error.instance().as_str().map(str::to_owned)
        }
        _ => None,
    };
    let span = faulty_key.and_then(|key| value.entry(&key)).map_or(span, |entry| &entry.key_span);
    // A collection may hold secrets, so it is named and not shown.
    let shown = value.scalar_text().map_or_else(
        || if name.is_empty() { "the document".to_owned() } else { quote(&name) },
        quote,
    );
    let keyword = error.schema_path().as_str();
    let advice = keyword.rsplit_once('/').and_then(|(rule, keyword)| {
        schema
            .pointer(rule)?
            .get(if keyword == "pattern" { "patternErrorMessage" } else { "errorMessage" })?
            .as_str()
    });
    let message = match (advice, error.kind()) {
        (Some(_), ValidationErrorKind::Pattern { .. }) => {
            format!("{shown} does not have the form that the schema asks for")
        }
        _ => error.masked_with(shown).to_string(),
    };
    Finding::new(Rule::Schema, span, message).with_help(advice.unwrap_or_default())
}
