//! An object on its way through the overlays.

use super::fields::text;
use super::overridden::{self, Overridden};
use crate::base::source::{Gap, Span, Value, ValuePath};

pub(super) struct Object {
    pub value: Value,
    /// The namespaces and names that it has had, the present one last.
    names: Vec<Name>,
    /// Something that was not applied, and may change its placement.
    pub doubt: Option<Gap>,
    pub has_patched_tolerations: bool,
    /// A generator made it, and Kustomize adds a hash to its name at the very end.
    pub gets_a_hash: bool,
    /// The settings of placement that it has had, and has no more.
    pub overridden: Vec<Overridden>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Name {
    pub namespace: String,
    pub name: String,
}

impl Name {
    pub fn of(object: &Value) -> Self {
        Self {
            namespace: text(object, "metadata.namespace").unwrap_or_else(|| "default".to_owned()),
            name: text(object, "metadata.name").unwrap_or_default(),
        }
    }
}

impl Object {
    pub fn new(value: Value) -> Self {
        let names = vec![Name::of(&value)];
        Self {
            value,
            names,
            doubt: None,
            has_patched_tolerations: false,
            gets_a_hash: false,
            overridden: Vec::new(),
        }
    }

    pub fn kind(&self) -> &str {
        self.value.get("kind").and_then(Value::as_str).unwrap_or_default()
    }

    pub fn group_and_version(&self) -> (&str, &str) {
        let both = self.value.get("apiVersion").and_then(Value::as_str).unwrap_or_default();
        both.split_once('/').unwrap_or(("", both))
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.names.iter()
    }

    pub fn first_name(&self) -> &Name {
        &self.names[0]
    }

    pub fn present_name(&self) -> &Name {
        &self.names[self.names.len() - 1]
    }

    pub fn has_had_the_name(&self, name: &str) -> bool {
        self.names().any(|own| own.name == name)
    }

    /// Whether a patch with no target is for it.
    pub fn is_named_by(&self, patch: &Value) -> bool {
        ["kind", "apiVersion"].iter().all(|field| text(&self.value, field) == text(patch, field))
            && self.names.contains(&Name::of(patch))
    }

    /// It makes its pods by a chart or a folder, so any field of its `spec` may place them.
    pub fn is_a_deployer(&self) -> bool {
        matches!(
            self.kind(),
            "HelmRelease"
                | "Kustomization"
                | "Application"
                | "ApplicationSet"
                | "HelmChart"
                | "HelmChartConfig"
        )
    }

    /// Kustomize reads such an object, and leaves it out of the result.
    pub fn is_local_config(&self) -> bool {
        let annotations = self.value.at("metadata.annotations");
        let mark = annotations.and_then(|all| all.entry("config.kubernetes.io/local-config"));
        mark.is_some_and(|mark| mark.value.scalar_text().as_deref() != Some("false"))
    }

    /// Takes the value that the setting at `by` gives it, and remembers what that overrides.
    pub fn change(&mut self, value: Value, by: &Span) {
        self.overridden.extend(overridden::between(&self.value, &value, by));
        self.take(value);
    }

    /// The new text stands where the old did, since that is the object that a person would edit.
    pub fn set_metadata(&mut self, field: &str, text: &str) {
        let path = ValuePath::default().key("metadata").key(field);
        let place = &path.find(&self.value).unwrap_or(&self.value).span;
        self.take(path.set(&self.value, Value::text(text, place)));
    }

    fn take(&mut self, value: Value) {
        let name = Name::of(&value);
        if name != *self.present_name() {
            self.names.push(name);
        }
        self.value = value;
    }
}
