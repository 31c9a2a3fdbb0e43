//! HCL, laid out as `tofu fmt` leaves it, and the same in Terraform's JSON syntax.

use serde_json::{Map, Value as Json, json};

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Attribute(String, Json),
    /// An attribute whose value is `var.NAME`.
    Variable(&'static str, &'static str),
    /// `type = ...` in a variable's declaration.
    Type(&'static str),
    Block(&'static str, Vec<String>, Vec<Item>),
    Comment(String),
}

/// One attribute for each field that is set.
pub(crate) fn attributes(fields: Json) -> Vec<Item> {
    let Json::Object(fields) = super::compact(fields) else { return Vec::new() };
    fields.into_iter().map(|(name, value)| Item::Attribute(name, value)).collect()
}

pub(crate) fn block(kind: &'static str, fields: Json) -> Item {
    Item::Block(kind, Vec::new(), attributes(fields))
}

pub(super) fn render(items: &[Item]) -> String {
    body(items, "")
}

/// One line of a body or an object, or the lines of a nested one.
enum Row {
    Pair(String, String),
    Lines(String),
}

fn body(items: &[Item], margin: &str) -> String {
    let mut rows = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let is_block = |item: &Item| matches!(item, Item::Block(..) | Item::Comment(_));
        let previous = index
            .checked_sub(1)
            .map(|index| &items[index])
            .filter(|previous| !matches!(previous, Item::Comment(_)));
        if previous
            .is_some_and(|previous| is_block(previous) || is_block(item) || margin.is_empty())
        {
            rows.push(Row::Lines("\n".to_owned()));
        }
        rows.push(match item {
            Item::Attribute(name, value) => Row::Pair(name.clone(), expression(value, margin)),
            Item::Variable(name, variable) => {
                Row::Pair((*name).to_owned(), format!("var.{variable}"))
            }
            Item::Type(kind) => Row::Pair("type".to_owned(), (*kind).to_owned()),
            Item::Comment(text) => Row::Lines(format!(
                "{margin}# {}\n",
                text.replace(char::is_control, " ").trim_end()
            )),
            Item::Block(kind, labels, inner) => {
                let labels: String =
                    labels.iter().map(|label| format!(" {}", string(label))).collect();
                Row::Lines(format!(
                    "{margin}{kind}{labels} {{\n{}{margin}}}\n",
                    body(inner, &format!("{margin}  "))
                ))
            }
        });
    }
    align(&rows, margin)
}

/// The `=` of neighbouring one-line pairs line up. A pair that spans lines stands alone.
fn align(rows: &[Row], margin: &str) -> String {
    let width = |row: &Row| match row {
        Row::Pair(name, value) if !value.contains('\n') => Some(name.chars().count()),
        _ => None,
    };
    let mut text = String::new();
    for run in rows.chunk_by(|a, b| width(a).is_some() && width(b).is_some()) {
        let widest = run.iter().filter_map(width).max().unwrap_or_default();
        text.extend(run.iter().map(|row| match row {
            Row::Pair(name, value) => format!("{margin}{name:widest$} = {value}\n"),
            Row::Lines(lines) => lines.clone(),
        }));
    }
    text
}

pub(crate) fn expression(value: &Json, margin: &str) -> String {
    let inner = format!("{margin}  ");
    let is_scalar = |value: &Json| !value.is_array() && !value.is_object();
    match value {
        Json::String(text) => string(text),
        Json::Array(items) if items.len() < 2 && items.iter().all(is_scalar) => {
            format!("[{}]", items.iter().map(|item| expression(item, margin)).collect::<String>())
        }
        Json::Array(items) => {
            let lines: String = items
                .iter()
                .map(|item| format!("{inner}{},\n", expression(item, &inner)))
                .collect();
            format!("[\n{lines}{margin}]")
        }
        Json::Object(fields) if !fields.is_empty() => {
            let rows: Vec<Row> = fields
                .iter()
                .map(|(name, value)| Row::Pair(key(name), expression(value, &inner)))
                .collect();
            format!("{{\n{}{margin}}}", align(&rows, &inner))
        }
        _ => value.to_string(),
    }
}

/// The same on one line.
pub(crate) fn inline(value: &Json) -> String {
    match value {
        Json::Array(items) => {
            format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", "))
        }
        Json::Object(fields) if !fields.is_empty() => {
            let pairs =
                fields.iter().map(|(name, value)| format!("{} = {}", key(name), inline(value)));
            format!("{{ {} }}", pairs.collect::<Vec<_>>().join(", "))
        }
        _ => expression(value, ""),
    }
}

pub(crate) fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'))
}

pub(crate) fn key(name: &str) -> String {
    if is_identifier(name) && !matches!(name, "for" | "null" | "true" | "false") {
        name.to_owned()
    } else {
        string(name)
    }
}

pub(crate) fn string(text: &str) -> String {
    let escaped = text.chars().map(|character| match character {
        '"' | '\\' => format!("\\{character}"),
        control if control.is_control() => format!("\\u{:04x}", u32::from(control)),
        plain => plain.to_string(),
    });
    format!("\"{}\"", without_templates(&escaped.collect::<String>()))
}

fn without_templates(text: &str) -> String {
    text.replace("${", "$${").replace("%{", "%%{")
}

/// Strings are templates inside blocks, as in `.tf.json`, and plain text outside, as in
/// `.tfvars.json`.
pub(super) fn to_json(items: &[Item], in_block: bool) -> Json {
    let mut object = Json::Object(Map::new());
    for item in items {
        match item {
            Item::Attribute(name, value) => {
                object[name] = if in_block { escape(value) } else { value.clone() }
            }
            Item::Variable(name, variable) => object[name] = format!("${{var.{variable}}}").into(),
            Item::Type(kind) => object["type"] = (*kind).into(),
            Item::Comment(_) => {}
            Item::Block(kind, labels, inner) => {
                let slot = labels.iter().fold(&mut object[kind], |slot, label| &mut slot[label]);
                match slot {
                    Json::Array(blocks) => blocks.push(to_json(inner, true)),
                    _ if labels.is_empty() => *slot = json!([to_json(inner, true)]),
                    _ => *slot = to_json(inner, true),
                }
            }
        }
    }
    object
}

fn escape(value: &Json) -> Json {
    match value {
        Json::String(text) => without_templates(text).into(),
        Json::Array(items) => items.iter().map(escape).collect(),
        Json::Object(fields) => {
            fields.iter().map(|(name, value)| (without_templates(name), escape(value))).collect()
        }
        scalar => scalar.clone(),
    }
}
