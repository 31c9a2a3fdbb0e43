//! JSON, YAML, CSV, base64 and URL encodings.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::{Call, Function, function, json_text, yaml_text};
use crate::base::source::{Data, Entry, Flavor, Origin, Source, Span, Value};
use crate::languages::read::yaml;

use crate::languages::terraform::{Outcome, number, past_limit, sorted_map};

pub(super) const FUNCTIONS: &[Function] = &[
    function("base64decode", 1..=1, |call| {
        let bytes = STANDARD.decode(call.text(0)?.replace(['\r', '\n'], "")).ok();
        call.string(
            bytes
                .and_then(|bytes| String::from_utf8(bytes).ok())
                .ok_or_else(|| call.fail("this is not base64 of UTF-8 text"))?,
        )
    }),
    function("base64encode", 1..=1, |call| call.string(STANDARD.encode(&*call.text(0)?))),
    function("csvdecode", 1..=1, csvdecode),
    function("jsondecode", 1..=1, |call| {
        serde_json::from_str::<serde::de::IgnoredAny>(&call.text(0)?)
            .map_err(|error| call.fail(format!("this is not JSON: {error}")))?;
        decode(call)
    }),
    function("jsonencode", 1..=1, |call| call.string(json_text::encode(&call.arguments[0]))),
    function("urlencode", 1..=1, |call| {
        let escape = |byte: u8| match byte {
            b' ' => "+".to_owned(),
            _ if byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte) => {
                char::from(byte).to_string()
            }
            _ => format!("%{byte:02X}"),
        };
        call.string(call.text(0)?.bytes().map(escape).collect::<String>())
    }),
    function("yamldecode", 1..=1, decode),
    function("yamlencode", 1..=1, |call| match yaml_text::encode(&call.arguments[0]) {
        Some(text) => call.string(text),
        None => Err(Value::unresolved(
            "yamlencode() of long or unusual text is not evaluated",
            "use jsonencode()",
            call.span,
        )),
    }),
];

/// Text that came straight from `file()` is parsed as that file, so its values keep their own
/// lines.
fn decode(call: &Call) -> Outcome {
    let (text, place) = (call.text(0)?, &call.arguments[0].span);
    let file = place.source().filter(|source| source.text == *text);
    let source = file.cloned().unwrap_or_else(|| Source::new("the text", Origin::Builtin, &*text));
    let parsed = yaml::parse(&source).map_err(|error| {
        let finding = crate::base::findings::Finding::from(error);
        let span = if file.is_some() { &finding.span } else { call.span };
        let fault = if finding.rule == crate::base::findings::Rule::Limit {
            past_limit
        } else {
            crate::languages::terraform::error
        };
        fault(span, finding.message.clone())
    })?;
    let value = match &parsed.documents[..] {
        [] => Value::null(call.span),
        [only] => as_terraform_reads(only, file.is_none().then_some(place)),
        _ => return Err(call.fail("the text holds more than one document")),
    };
    Ok(if call.span.is_sensitive() { value.to_sensitive() } else { value })
}

/// Sorts keys, moves everything to `place` if one is given, and reads numbers as Terraform's YAML
/// does.
fn as_terraform_reads(value: &Value, place: Option<&Span>) -> Value {
    let span = place.unwrap_or(&value.span);
    match (&value.data, value.entries()) {
        (_, Some(entries)) => {
            let entry = |old: &Entry| Entry {
                key_span: place.unwrap_or(&old.key_span).clone(),
                value: as_terraform_reads(&old.value, place),
            };
            sorted_map(
                Flavor::Plain,
                entries.iter().map(|(key, old)| (key.clone(), entry(old))).collect(),
                span,
            )
        }
        (Data::List(_), _) => Value::list(
            value.items().iter().map(|item| as_terraform_reads(item, place)).collect(),
            span,
        ),
        (Data::Number(read), _) => match value.span.text().unwrap_or_default() {
            written if written.contains('_') || written.starts_with("0b") => {
                Value::text(written, span)
            }
            written => number(written.parse().unwrap_or(*read), span),
        },
        (Data::Text(date), _) if value.span.text() == Some(date) && is_date(date) => {
            Value::text(format!("{date}T00:00:00Z"), span)
        }
        (data, _) => Value::new(data.clone(), span),
    }
}

fn is_date(text: &str) -> bool {
    text.split('-').map(|part| part.parse::<u16>().is_ok().then_some(part.len())).eq([
        Some(4),
        Some(2),
        Some(2),
    ])
}

fn csvdecode(call: &Call) -> Outcome {
    let (text, place) = (call.text(0)?, &call.arguments[0].span);
    call.afford(text.len(), 1)?;
    let broken = |error: csv::Error| call.fail(format!("this is not CSV: {error}"));
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let header = reader.headers().map_err(broken)?.clone();
    let row = |record: csv::Result<csv::StringRecord>| {
        let record = record.map_err(broken)?;
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let span = place
            .source()
            .filter(|source| source.text == *text)
            .map_or_else(|| place.clone(), |file| Span::new(file, start..start + 1));
        let cells = header
            .iter()
            .zip(&record)
            .map(|(name, cell)| (name.into(), Value::text(cell, &span).into()));
        Ok(sorted_map(Flavor::Plain, cells.collect(), &span))
    };
    call.list(reader.records().map(row).collect::<Outcome<Vec<_>>>()?)
}
