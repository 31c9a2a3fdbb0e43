//! The exact text of `jsonencode`.

use crate::base::source::{Data, Value};

/// As Go writes JSON, with the characters of HTML escaped.
pub(super) fn encode(value: &Value) -> String {
    let rounded = value.rewrite(&mut |part| match part.data {
        Data::Number(_) => {
            Some(Value::new(Data::Number(part.scalar_text()?.parse().ok()?), &part.span))
        }
        _ => None,
    });
    let mut text = rounded.to_json().to_string();
    for character in ['<', '>', '&', '\u{2028}', '\u{2029}'] {
        text = text.replace(character, &format!("\\u{:04x}", u32::from(character)));
    }
    text
}
