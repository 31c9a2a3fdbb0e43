//! The edits that must not be made, and what the user is told in their place.

use std::ops::Range;
use std::sync::Arc;

use super::outline::Language;
use super::splice::Splice;
use crate::base::findings::{Action, FileEdit, Finding, Rule, Start};
use crate::base::source::{Origin, Source, Span, Value};
use crate::languages::read::template::Masked;
use crate::languages::read::{sops, template, yaml};
use crate::languages::write;

/// Why a file is left alone. It completes the sentence "FILE is left alone: ...".
pub(crate) type Refusal = &'static str;

/// Whether sops has sealed any document of the file. Its checksum covers the plain values too, so
/// after any edit the file no longer decrypts.
pub(crate) fn is_sealed(source: &Arc<Source>) -> bool {
    if !source.text.contains("sops") {
        return false;
    }
    match yaml::parse(source) {
        Ok(parsed) => parsed.documents.iter().any(sops::is_encrypted),
        Err(_) => source.text.contains("ENC[AES256_GCM,"),
    }
}

pub(super) fn check_file(source: &Arc<Source>) -> Result<(), Refusal> {
    if is_sealed(source) {
        return Err("sops has sealed it, and it would no longer decrypt; edit it with `sops`");
    }
    if source.text.trim_start().starts_with("```") && !source.has_suffix(".md") {
        return Err("it stands in a Markdown fence; take out the lines of backquotes");
    }
    if source.origin == Origin::Evaluated {
        return Err("it is Jsonnet, so only its author can tell which line gives the value");
    }
    if source.is_generated() {
        return Err("it is generated, or is not a plain file, so the change belongs in its source");
    }
    Ok(())
}

pub(super) const TEMPLATE: Refusal =
    "it is a template, so only its renderer can tell what an edit would do";

/// HCL and scripts have `${...}` of their own, and are none.
pub(super) fn is_a_template(source: &Arc<Source>) -> bool {
    let is_data = template::is_named_as_one(&source.name)
        || [".yaml", ".yml", ".json"].iter().any(|ending| source.has_suffix(ending));
    is_data && template::is_one(source)
}

/// As with `${name}` for Terraform's `templatefile`: the text has the result's shape.
pub(super) fn only_fills_in_values(source: &Source) -> bool {
    !["{{", "{%", "%{"].iter().any(|mark| source.text.contains(mark))
}

/// Whether a splice of a template's text is sure to do in the result what it does in the masked
/// text. Lines that come or go beside a line of marks may depend on a condition, or be continued.
pub(super) fn is_clear_of_marks(splice: &Splice, text: &str, masked: &Masked) -> bool {
    let Range { start, end } = splice.range;
    let is_within_a_line = start < end && !splice.new.is_empty() && !splice.new.contains('\n');
    let reach = if is_within_a_line {
        start..end
    } else {
        let is_a_line_break = |at: usize| text[at..].starts_with(['\r', '\n']);
        let above = if start < end { masked.text[..start].trim_end().len() } else { start };
        let below = text.len() - masked.text[end..].trim_start().len();
        above..if start < end || is_a_line_break(end) { below } else { end }
    };
    masked.marks.iter().all(|mark| mark.end <= reach.start || reach.end <= mark.start)
}

impl FileEdit {
    /// The file to put it into, unless the edit itself is unfit for any.
    pub(super) fn target(&self) -> Result<&Arc<Source>, Refusal> {
        if self.edit.action.is_sensitive() {
            return Err("the edit would put a sensitive value into a plain file");
        }
        let source = self.file.as_ref().map_err(|reason| *reason)?;
        if self.edit.action.result().has_a_gap() {
            return Err("the list holds a value that the files do not give");
        }
        Ok(source)
    }

    /// The edit was not made, so the user gets the lines to put in by hand.
    pub fn refusal(&self, reason: Refusal) -> Finding {
        let place = if self.start.goes_by_path() {
            self.file.as_ref().map(Span::whole).unwrap_or_default()
        } else {
            self.start.place().filter(|place| !place.is_sensitive()).cloned().unwrap_or_default()
        };
        let file = self.file.as_ref().map_or(place.clone(), Span::whole);
        let name = file.file().unwrap_or("the release");
        Finding::new(Rule::UnsafeEdit, &place, format!("{name} is left alone: {reason}"))
            .with_help(self.by_hand())
    }

    fn by_hand(&self) -> String {
        let (path, action) = (&self.edit.path, &self.edit.action);
        let subject = if path.0.is_empty() { "this".to_owned() } else { format!("`{path}`") };
        match action {
            Action::Append { .. } if action.is_sensitive() => format!(
                "set {subject} where your other secrets are set, or tolerate the taint's key with `operator: Exists`"
            ),
            _ if action.is_sensitive() => format!("set {subject} where your other secrets are set"),
            Action::Append { kept, new }
                if action.result().has_a_gap()
                    || (!self.start.goes_by_path() && kept.is_empty())
                    || matches!(self.start, Start::ListOf(_)) =>
            {
                format!(
                    "add to {subject}:\n{}",
                    self.spelled(&Value::list(new.clone(), &Span::default()))
                )
            }
            Action::Remove => format!("remove {subject}"),
            Action::Rename(key) => format!("rename {subject} to `{key}`"),
            Action::Text(text) => format!("write here: {}", text.trim()),
            _ => format!("set {subject} to:\n{}", self.spelled(&action.result())),
        }
    }

    /// In the language of its file.
    fn spelled(&self, value: &Value) -> String {
        let is_hcl = self.file.as_ref().is_ok_and(|file| Language::of(file) == Language::Hcl);
        match (&self.start, self.edit.path.last_key()) {
            (Start::Blocks(_), Some(kind)) if is_hcl => {
                let block = |item: &Value| {
                    format!("{kind} {}\n", write::hcl::expression(&item.to_json(), ""))
                };
                value.items().iter().map(block).collect()
            }
            _ if is_hcl => write::hcl::expression(&value.to_json(), ""),
            _ => write::yaml(&value.to_json()),
        }
    }
}
