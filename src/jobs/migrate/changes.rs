//! A translation as edits at its site, or as a changed copy of the values.

use super::sites::{Form, Site};
use crate::base::findings::{Action, Edit, FileEdit};
use crate::base::model::Test;
use crate::base::source::{Span, Value, ValuePath};

const KEY_IS_COMPUTED: &str = "the label's key is not written out beside its value";

pub(super) enum Changes {
    Removal,
    To(String, Option<Test>),
}

impl Changes {
    /// The fields of an expression or a toleration that change. `None` takes one away.
    fn fields(site: &Site, key: &str, test: Option<&Test>) -> Vec<(&'static str, Option<Value>)> {
        let mut fields = Vec::new();
        fields.extend((key != site.key).then(|| ("key", Some(text(key)))));
        match (&site.form, test) {
            (Form::Toleration, Some(Test::In(values))) => {
                fields.push(("value", Some(text(&values.concat()))));
            }
            (Form::Expression(old), Some(new)) if old != new => {
                if new.operator() != old.operator() {
                    fields.push(("operator", Some(text(new.operator()))));
                }
                let values = new.values();
                if values != old.values() {
                    let list =
                        Value::list(values.iter().map(|own| text(own)).collect(), &Span::default());
                    fields.push(("values", (!values.is_empty()).then_some(list)));
                }
            }
            _ => {}
        }
        fields
    }

    pub fn in_place(&self, site: &Site) -> Vec<FileEdit> {
        let place = &site.value.span;
        let at_the_key = |key_span: &Option<Span>, action| match key_span {
            Some(span) => FileEdit::at(span, action),
            None => FileEdit { file: Err(KEY_IS_COMPUTED), ..FileEdit::at(place, action) },
        };
        match (self, &site.form) {
            (Self::Removal, Form::Entry { key_span, .. }) => {
                vec![at_the_key(key_span, Action::Remove)]
            }
            (Self::Removal, _) => vec![FileEdit::at(place, Action::Remove)],
            (Self::To(key, _), Form::TopologyKey) => {
                vec![FileEdit::at(place, Action::set_text(key))]
            }
            (Self::To(key, test), Form::Entry { key_span, .. }) => {
                let mut edits = Vec::new();
                if let Some(test) = test.as_ref().filter(|_| *test != site.test()) {
                    edits.push(FileEdit::at(place, Action::set_text(&test.values().concat())));
                }
                edits.extend(
                    (*key != site.key).then(|| at_the_key(key_span, Action::Rename(key.clone()))),
                );
                edits
            }
            (Self::To(key, test), _) => {
                let fields = Self::fields(site, key, test.as_ref()).into_iter();
                fields.flat_map(|(name, value)| field_edits(&site.value, name, value)).collect()
            }
        }
    }

    /// `values` with the change made at `path`.
    pub fn applied(&self, site: &Site, path: &ValuePath, values: &Value) -> Value {
        let Self::To(key, test) = self else { return without(values, path) };
        match &site.form {
            Form::TopologyKey => path.set(values, text(key)),
            Form::Entry { .. } => {
                let new = test.as_ref().map(|test| text(&test.values().concat()));
                let value = new.unwrap_or_else(|| site.value.clone());
                if *key == site.key {
                    return path.set(values, value);
                }
                path.parent().key(key).set(&without(values, path), value)
            }
            Form::Expression(_) | Form::Toleration => {
                let mut values = values.clone();
                for (name, value) in Self::fields(site, key, test.as_ref()) {
                    values = match value {
                        Some(value) => path.key(name).set(&values, value),
                        None => without(&values, &path.key(name)),
                    };
                }
                values
            }
        }
    }
}

/// A list is edited entry by entry, so that its layout and its comments stay.
fn field_edits(item: &Value, name: &str, new: Option<Value>) -> Vec<FileEdit> {
    let path = ValuePath::default().key(name);
    let edit = |path, action| FileEdit::within(item, Edit { path, action });
    let Some(new) = new else { return vec![edit(path, Action::Remove)] };
    let (old, wanted) = (item.members_at(name), new.items());
    if old.is_empty() || wanted.len() > old.len() {
        return vec![edit(path, Action::Set(new))];
    }
    let mut edits = Vec::new();
    for (index, earlier) in old.iter().enumerate() {
        match wanted.get(index) {
            Some(value) if value.as_str() == earlier.as_str() => {}
            Some(value) => edits.push(edit(path.index(index), Action::Set(value.clone()))),
            None => edits.push(edit(path.index(index), Action::Remove)),
        }
    }
    edits
}

/// `path` ends in a key.
fn without(values: &Value, path: &ValuePath) -> Value {
    let parent = path.parent();
    let (Some(map), Some(key)) = (parent.find(values), path.last_key()) else {
        return values.clone();
    };
    let mut entries = map.entries().cloned().unwrap_or_default();
    entries.shift_remove(key);
    parent.set(values, Value::map(entries, &map.span))
}

fn text(text: &str) -> Value {
    Value::text(text, &Span::default())
}
