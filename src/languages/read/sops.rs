//! Files that sops has encrypted. It hides each value, and leaves keys and structure in clear.

use crate::base::source::Value;

const METADATA: &str = "sops";

pub(crate) fn is_encrypted(document: &Value) -> bool {
    document
        .entry(METADATA)
        .is_some_and(|entry| entry.value.has("mac") || entry.value.has("version"))
}

/// The document with an unknown for each encrypted value.
pub(crate) fn readable_part(document: &Value) -> Value {
    let Some(mut entries) = document.entries().filter(|_| is_encrypted(document)).cloned() else {
        return document.clone();
    };
    entries.shift_remove(METADATA);
    let is_hidden = |value: &Value| value.as_str().is_some_and(|text| text.starts_with("ENC["));
    // A comment in a list becomes an element of it.
    let is_comment = |value: &Value| {
        is_hidden(value) && value.as_str().is_some_and(|text| text.ends_with("type:comment]"))
    };
    let hide = |value: &Value| {
        let remedy = "give the decrypted file, as in -f <(sops -d FILE), or move the setting to a plain file";
        is_hidden(value)
            .then(|| Value::unresolved("a value is encrypted with sops", remedy, &value.span))
    };
    let mut readable = Value::map(entries, &document.span);
    while readable.search(&|part| part.items().iter().any(is_comment)).is_some() {
        readable = readable.rewrite(&mut |part| {
            let has_comments = part.items().iter().any(is_comment);
            has_comments.then(|| {
                Value::list(
                    part.items().iter().filter(|item| !is_comment(item)).cloned().collect(),
                    &part.span,
                )
            })
        });
    }
    readable.rewrite(&mut |part| hide(part))
}
