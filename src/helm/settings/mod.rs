//! What a described pod gets from its settings: the paths in the values, and the template's own text.

mod requests;
mod selectors;
mod tolerations;

use super::facts::Setting;
use super::part::Presence;
use super::pods::Builder;
use super::unread::RENDER;
use crate::base::source::{Origin, Source, Span, Value};
use crate::languages::read::yaml;

impl Builder<'_> {
    /// Whether it reaches the pod, with these values and in this version.
    fn reach(&mut self, setting: &Setting) -> Presence {
        if setting.versions().include(self.part.version) {
            self.all_hold(&setting.when)
        } else {
            Presence::No
        }
    }

    /// What the pod gets from it. That is unknown if it may or may not reach the pod.
    pub(super) fn given(&mut self, setting: &Setting) -> Option<Value> {
        match self.reach(setting) {
            Presence::No => None,
            Presence::Yes => self.written(setting),
            Presence::Depends(gap) => {
                self.written(setting).filter(|value| !value.is_empty()).map(|_| gap.into())
            }
        }
    }

    pub(super) fn first_filled<'s>(
        &mut self,
        settings: &'s [Setting],
    ) -> Option<(&'s Setting, Value)> {
        settings.iter().find_map(|setting| {
            Some((setting, self.given(setting).filter(|value| !value.is_empty())?))
        })
    }

    fn written(&mut self, setting: &Setting) -> Option<Value> {
        if let Some(own) = &setting.value {
            return Some(Value::from_json(own, &Span::default()));
        }
        let value = self.value(&setting.path)?;
        if !self.part.chart.facts().is_learned() {
            return Some(value);
        }
        match value.as_str().filter(|text| setting.takes_text && !text.is_empty()) {
            Some(text) => Some(without_code(&parsed(text, &value.span))),
            None => Some(without_code(&value)),
        }
    }

    /// Of several settings, the one to write to: `used`, or else the pod's own.
    fn writable<'s>(
        &mut self,
        settings: &'s [Setting],
        used: Option<&'s Setting>,
    ) -> Option<&'s Setting> {
        let is_writable = |setting: &&Setting| setting.value.is_none() && !setting.read_only;
        used.filter(is_writable).or_else(|| {
            let mut writable = settings.iter().filter(is_writable);
            writable.find(|setting| !matches!(self.reach(setting), Presence::No))
        })
    }
}

/// The YAML in a text. All of it has the text's place.
fn parsed(text: &str, place: &Span) -> Value {
    let has_code = text.contains("{{");
    // An affinity to other pods often names their labels by code.
    if has_code && text.trim_start().starts_with("pod") && !text.contains("nodeAffinity") {
        return Value::object([("podAffinity", Value::null(place))], place);
    }
    let documents = yaml::parse(&Source::new("", Origin::Builtin, text)).map(|all| all.documents);
    match documents.as_deref() {
        Ok([only]) if !has_code => Value::from_json(&only.to_json(), place),
        _ => filled_in_later(place),
    }
}

/// A template may run the code in a value, with `tpl`.
fn without_code(value: &Value) -> Value {
    value.rewrite(&mut |part| {
        let has_code = part.as_str().is_some_and(|text| text.contains("{{"))
            || part.fields().any(|(key, _)| key.contains("{{"));
        has_code.then(|| filled_in_later(&part.span))
    })
}

fn filled_in_later(place: &Span) -> Value {
    Value::unresolved("only the chart's template knows what this text gives", RENDER, place)
}
