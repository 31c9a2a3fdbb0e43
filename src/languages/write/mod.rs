//! Documents out: YAML, JSON and HCL text, and files that are replaced whole or not at all.

mod file;
pub(crate) mod hcl;

pub(crate) use file::{append_to_file, replace_file};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value as Json;

/// Generated output, before its syntax is chosen.
#[derive(Clone, Debug)]
pub(crate) enum Generated {
    /// YAML documents. As JSON, several become one list.
    Data(Vec<Json>),
    Hcl(Vec<hcl::Item>),
    /// Pieces of HCL for several pools: as one text with comments, and by pool for JSON, which has
    /// no comments.
    Fragments(Vec<hcl::Item>, Vec<(String, Vec<hcl::Item>)>),
    /// Lines of text. As JSON, a list of them.
    Lines(Vec<String>),
}

impl Generated {
    pub fn render(&self, as_json: bool) -> String {
        match self {
            Self::Data(documents) if as_json => match &documents[..] {
                [only] => json(only),
                _ => json(&documents.clone().into()),
            },
            Self::Data(documents) => documents.iter().map(yaml).collect::<Vec<_>>().join("---\n"),
            Self::Hcl(items) if as_json => json(&hcl::to_json(items, false)),
            Self::Fragments(_, pools) if as_json => {
                json(&pools.iter().map(|(name, items)| (name, hcl::to_json(items, true))).collect())
            }
            Self::Hcl(items) | Self::Fragments(items, _) => hcl::render(items),
            Self::Lines(lines) if as_json => json(&lines.clone().into()),
            Self::Lines(lines) => lines.iter().map(|line| format!("{line}\n")).collect(),
        }
    }
}

/// JSON allows DEL and the C1 controls raw, but a terminal obeys them.
pub(crate) fn json(value: &Json) -> String {
    let mut text = String::new();
    for character in format!("{value:#}\n").chars() {
        match character {
            '\u{7f}'..='\u{9f}' => text.push_str(&format!("\\u{:04x}", u32::from(character))),
            _ => text.push(character),
        }
    }
    text
}

/// Quotes the strings that a YAML 1.1 reader would take for something else, such as `yes` and
/// `010`.
pub(crate) fn yaml(value: &Json) -> String {
    yaml_of(value)
}

/// The same for a value that chooses its own layout.
pub(crate) fn yaml_of(value: &impl serde::Serialize) -> String {
    let options =
        serde_saphyr::ser_options! { compact_list_indent: false, prefer_block_scalars: false };
    // JSON is YAML too, so it can stand in should the serializer ever refuse.
    serde_saphyr::to_string_with_options(value, options)
        .unwrap_or_else(|_| json(&serde_json::to_value(value).unwrap_or_default()))
}

/// Drops the fields that are null or hold an empty collection, at any depth.
pub(crate) fn compact(value: Json) -> Json {
    let is_filled = |value: &Json| match value {
        Json::Null => false,
        Json::Array(items) => !items.is_empty(),
        Json::Object(fields) => !fields.is_empty(),
        _ => true,
    };
    match value {
        Json::Object(fields) => fields
            .into_iter()
            .map(|(key, value)| (key, compact(value)))
            .filter(|(_, value)| is_filled(value))
            .collect(),
        Json::Array(items) => items.into_iter().map(compact).collect(),
        scalar => scalar,
    }
}

/// `text` as one word of a POSIX shell command.
pub(crate) fn shell_word(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./=:,@+%".contains(c);
    if text.contains(char::is_control) {
        // `$'...'` gives the same bytes without showing them to the terminal.
        let escape = |byte: u8| {
            if is_plain(byte.into()) { char::from(byte).into() } else { format!("\\{byte:03o}") }
        };
        return format!("$'{}'", text.bytes().map(escape).collect::<String>());
    }
    if !text.is_empty() && text.chars().all(is_plain) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// A path with `/` between its parts, as it stands in a URI.
pub(crate) fn uri_path(path: &str) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');
    utf8_percent_encode(path, ESCAPED).to_string()
}
