//! The exact text of `yamlencode`: block style, with every string in double quotes.

use super::json_text;
use crate::base::source::Value;

/// libyaml folds a quoted string that passes this column.
const WIDTH: usize = 80;

/// Nothing, if the text would take folding or escapes that are not modelled here.
pub(super) fn encode(value: &Value) -> Option<String> {
    let mut text = String::new();
    write(value, 0, &mut text)?;
    let is_plain_scalar = value.depth() == 0 && value.as_str().is_none();
    Some(if is_plain_scalar { text + "...\n" } else { text })
}

/// Starts where the text ends, and ends the line.
fn write(value: &Value, indent: usize, out: &mut String) -> Option<()> {
    let margin = " ".repeat(indent);
    if value.is_empty() || value.depth() == 0 {
        return scalar(value, indent, out);
    }
    for (index, item) in value.items().iter().enumerate() {
        out.extend([if index == 0 { "" } else { &margin }, "- "]);
        write(item, indent + 2, out)?;
    }
    for (index, (key, field)) in value.fields().enumerate() {
        out.extend([if index == 0 { "" } else { &margin }, &quoted(key)?, ":"]);
        let inner = if field.is_list() { indent } else { indent + 2 };
        if field.is_empty() || field.depth() == 0 {
            out.push(' ')
        } else {
            out.extend(["\n", &" ".repeat(inner)])
        }
        write(field, inner, out)?;
    }
    Some(())
}

fn scalar(value: &Value, indent: usize, out: &mut String) -> Option<()> {
    match value.as_str() {
        Some(text) if text.contains('\n') => {
            let is_simple = !text.starts_with([' ', '\n'])
                && !text.ends_with("\n\n")
                && !text.contains(" \n")
                && !text.ends_with(' ');
            is_simple
                .then_some(())
                .filter(|()| text.chars().all(|c| c == '\n' || c == ' ' || c.is_ascii_graphic()))?;
            out.push_str(if text.ends_with('\n') { "|\n" } else { "|-\n" });
            let margin = " ".repeat(indent.max(2));
            out.extend(
                text.lines()
                    .flat_map(|line| [if line.is_empty() { "" } else { &margin }, line, "\n"]),
            );
        }
        Some(text) => {
            let column = out.len() - out.rfind('\n').map_or(0, |end| end + 1);
            let line =
                quoted(text).filter(|line| column + line.len() <= WIDTH || !text.contains(' '))?;
            out.extend([&line, "\n"]);
        }
        None => out.extend([&json_text::encode(value), "\n"]),
    }
    Some(())
}

fn quoted(text: &str) -> Option<String> {
    text.chars()
        .all(|c| c == ' ' || c.is_ascii_graphic())
        .then(|| serde_json::Value::from(text).to_string())
}
