//! Where a change to a release's values must be written to take effect.

use std::sync::Arc;

use serde_json::json;

use crate::base::findings::{Action, Edit, FileEdit, Start};
use crate::base::source::{Source, Step, Value, ValuePath};
use crate::helm::Release;
use crate::helm::layers::LayerKind;
use crate::languages::read::template;

impl FileEdit {
    /// In the last layer that sets the value, or else in the last file, or else among the values
    /// that the release is declared with.
    pub fn in_release(release: &Release, edit: Edit) -> Self {
        let whole = edit.path.outermost_list();
        let users = || release.layers.iter().rev().filter(|layer| layer.is_users());
        let setter = users().find_map(|layer| Some((layer, whole.find(&layer.values)?)));
        let last_inline = users().find(|layer| layer.kind == LayerKind::Inline);
        let file = match setter {
            Some((layer, value)) => match layer.kind {
                LayerKind::Inline => return Self::within(&layer.values, edit),
                LayerKind::Set if release.spec.declared_at.is_none() => {
                    Err("--set gives this value")
                }
                LayerKind::Set => match as_assignments(release, &edit) {
                    Some(edit) => return edit,
                    None => Err("the release sets this value entry by entry, as --set does"),
                },
                LayerKind::Encrypted => Err("the value is in a file that sops has encrypted"),
                _ => value.span.source().cloned().ok_or("the value is in no file"),
            },
            None if whole != edit.path => Err("the list that holds it belongs to the chart"),
            None => match (release.editable.last(), last_inline, &release.spec.values_home) {
                (Some(file), ..) => Ok(file.clone()),
                (None, Some(layer), _) => return Self::within(&layer.values, edit),
                (None, None, Some((start, below))) => {
                    let path = below.followed_by(&edit.path);
                    return Self::starting(start.clone(), Edit { path, ..edit });
                }
                _ => match (last_template(release), own_values(release)) {
                    (Some(template), _) => Ok(template.clone()),
                    (None, Some(values)) => return Self::within(values, edit),
                    _ if release.spec.declared_at.is_some() => {
                        Err("it has no values that can be edited")
                    }
                    _ => Err("no file given with -f can be edited"),
                },
            },
        };
        let files_in_effect = match &file {
            Ok(file) if whole == edit.path => files_in_effect(release, file, setter.is_some()),
            _ => Vec::new(),
        };
        let start = match (&file, &release.spec.declared_at) {
            (Err(_), Some(declaration)) => Start::Place(declaration.clone()),
            _ => Start::Values,
        };
        Self { edit, file, start, files_in_effect }
    }
}

/// For a list that is set field by field, as `tolerations[0].key` is.
fn as_assignments(release: &Release, edit: &Edit) -> Option<FileEdit> {
    let Action::Append { new, .. } = &edit.action else { return None };
    let list = edit.path.find(release.values.as_ref()?)?.items();
    let last =
        list.iter().flat_map(Value::children).filter(|field| field.span.file().is_some()).last()?;
    let is_terraform = !last.span.source()?.has_suffix("ml");
    let path = edit.path.0.iter().map(|step| match step {
        Step::Key(key) => format!(".{}", key.replace('.', "\\.")),
        Step::Index(index) => format!("[{index}]"),
    });
    let path: String = path.collect();
    let mut entries = Vec::new();
    for (offset, entry) in new.iter().enumerate() {
        for (field, value) in entry.fields() {
            let (name, text) =
                (format!("{}[{}].{field}", &path[1..], list.len() + offset), value.scalar_text()?);
            let looks_typed = text.parse::<i64>().is_ok()
                || ["true", "false", "null"].contains(&&*text.to_ascii_lowercase());
            let fields = match (value.as_str().is_some() && looks_typed, is_terraform) {
                (false, _) => json!({"name": name, "value": text}),
                (true, true) => json!({"name": name, "value": text, "type": "string"}),
                (true, false) => json!({"name": name, "value": text, "forceString": true}),
            };
            entries.push(Value::from_json(&fields, &value.span));
        }
    }
    let action = Action::Append { kept: Vec::new(), new: entries };
    Some(FileEdit::starting(
        Start::EntryWith(last.span.clone()),
        Edit { path: ValuePath::default(), action },
    ))
}

fn last_template(release: &Release) -> Option<&Arc<Source>> {
    release.files.iter().rfind(|file| template::is_one(file))
}

/// Those of a chart's own folder, for a release that is given no others.
fn own_values(release: &Release) -> Option<&Value> {
    let last = release.layers.last().filter(|layer| layer.kind == LayerKind::WrapperDefaults)?;
    Some(&last.values)
}

/// A value that `file` sets can be overridden only by a later file.
fn files_in_effect(release: &Release, file: &Arc<Source>, is_set: bool) -> Vec<Arc<Source>> {
    let is_earlier = |other: &&Arc<Source>| is_set && !Arc::ptr_eq(other, file);
    release.editable.iter().skip_while(is_earlier).cloned().collect()
}
