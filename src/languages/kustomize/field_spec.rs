//! Field specs: the places in objects of some kind to which a transformer writes.

use super::fields::{is_set, listed, text};
use super::object::Object;
use super::words::names_placement;
use crate::base::source::limits::NESTING;
use crate::base::source::{Span, Value, ValuePath};

/// The kinds that have their pods' template at `spec/template`.
const WITH_A_TEMPLATE: [&str; 6] =
    ["Deployment", "StatefulSet", "ReplicaSet", "ReplicationController", "DaemonSet", "Job"];

#[derive(Clone, Default)]
pub(super) struct FieldSpec {
    group: Option<String>,
    version: Option<String>,
    kind: Option<String>,
    pub path: String,
    creates: bool,
    pub span: Span,
}

impl FieldSpec {
    pub fn all_at(map: &Value, field: &str) -> Vec<Self> {
        listed(map, field).map(Self::of).collect()
    }

    fn of(written: &Value) -> Self {
        Self {
            group: text(written, "group"),
            version: text(written, "version"),
            kind: text(written, "kind"),
            path: text(written, "path").unwrap_or_default(),
            creates: is_set(written, "create"),
            span: written.span.clone(),
        }
    }

    /// One of Kustomize's own, for objects of any kind.
    pub fn built_in(path: &str) -> Self {
        Self { path: path.to_owned(), creates: true, ..Self::default() }
    }

    pub fn in_templates(path: &str) -> Vec<Self> {
        Self::for_kinds(&WITH_A_TEMPLATE, &format!("spec/template/{path}"))
    }

    pub fn for_kinds(kinds: &[&str], path: &str) -> Vec<Self> {
        kinds
            .iter()
            .map(|&kind| Self { kind: Some(kind.to_owned()), ..Self::built_in(path) })
            .collect()
    }

    pub fn is_for(&self, object: &Object) -> bool {
        let (group, version) = object.group_and_version();
        [(&self.kind, object.kind()), (&self.group, group), (&self.version, version)]
            .iter()
            .all(|(wanted, own)| wanted.as_ref().is_none_or(|wanted| wanted == own))
    }

    /// `change` gets each value at the path, or null for one that is to be created.
    pub fn write(&self, object: &mut Object, by: &Span, change: &dyn Fn(&Value) -> Value) {
        if !self.is_for(object) {
            return;
        }
        let steps = split(&self.path, '/');
        if steps.len() <= NESTING {
            object.has_patched_tolerations |= self.path.contains("tolerations");
            object.change(self.written(&object.value, &steps, change), by);
        }
    }

    fn written(&self, value: &Value, steps: &[String], change: &dyn Fn(&Value) -> Value) -> Value {
        let Some((step, rest)) = steps.split_first() else { return change(value) };
        if value.is_list() {
            let items = value.items().iter().map(|item| self.written(item, steps, change));
            return Value::list(items.collect(), &value.span);
        }
        let (key, is_a_list) = step.strip_suffix("[]").map_or((&**step, false), |key| (key, true));
        let new = match value.get(key) {
            _ if !value.is_map() => return value.clone(),
            Some(old) => self.written(old, rest, change),
            None if !self.creates || is_a_list => return value.clone(),
            None if rest.is_empty() => change(&Value::null(&self.span)),
            None => self.written(&Value::object::<&str>([], &self.span), rest, change),
        };
        ValuePath::default().key(key).set(value, new)
    }
}

/// A backslash keeps a separator in a key.
pub(super) fn split(path: &str, separator: char) -> Vec<String> {
    let mut steps: Vec<String> = Vec::new();
    for piece in path.strip_prefix(separator).unwrap_or(path).split(separator) {
        match steps.last_mut() {
            Some(last) if last.ends_with('\\') => {
                last.pop();
                last.push(separator);
                last.push_str(piece);
            }
            _ => steps.push(piece.to_owned()),
        }
    }
    steps
}

/// What the files of `configurations` add to Kustomize's own field specs. A base's count in its
/// overlays too.
#[derive(Default)]
pub(super) struct Configuration {
    pub labels: Vec<FieldSpec>,
    pub template_labels: Vec<FieldSpec>,
    pub common_labels: Vec<FieldSpec>,
    pub annotations: Vec<FieldSpec>,
    pub replicas: Vec<FieldSpec>,
    /// The autoscalers whose target is followed through a rename, beside the built-in kind.
    pub scalers: Vec<FieldSpec>,
    /// A release's `valuesFrom` follows a ConfigMap through a rename.
    pub follows_values: bool,
    /// Places that bear on placement, and get a name, an image or a variable.
    pub not_applied: Vec<FieldSpec>,
}

impl Configuration {
    pub fn of(file: &Value) -> Self {
        let mut not_applied = Vec::new();
        for field in ["namePrefix", "nameSuffix", "namespace", "varReference", "images"] {
            not_applied.extend(FieldSpec::all_at(file, field));
        }
        for reference in listed(file, "nameReference") {
            not_applied.extend(FieldSpec::all_at(reference, "fieldSpecs"));
        }
        let follows_values = not_applied.iter().any(|spec| spec.path.contains("valuesFrom"));
        let mut scalers = not_applied.clone();
        scalers.retain(|spec| spec.path.ends_with("scaleTargetRef/name"));
        not_applied.retain(|spec| names_placement(&spec.path));
        Self {
            labels: FieldSpec::all_at(file, "labels"),
            template_labels: FieldSpec::all_at(file, "templateLabels"),
            common_labels: FieldSpec::all_at(file, "commonLabels"),
            annotations: FieldSpec::all_at(file, "commonAnnotations"),
            replicas: FieldSpec::all_at(file, "replicas"),
            scalers,
            follows_values,
            not_applied,
        }
    }

    pub fn add(&mut self, other: Self) {
        add_new(&mut self.labels, other.labels);
        add_new(&mut self.template_labels, other.template_labels);
        add_new(&mut self.common_labels, other.common_labels);
        add_new(&mut self.annotations, other.annotations);
        add_new(&mut self.replicas, other.replicas);
        add_new(&mut self.scalers, other.scalers);
        add_new(&mut self.not_applied, other.not_applied);
        self.follows_values |= other.follows_values;
    }

    pub fn len(&self) -> usize {
        [
            &self.labels,
            &self.template_labels,
            &self.common_labels,
            &self.annotations,
            &self.replicas,
            &self.scalers,
            &self.not_applied,
        ]
        .iter()
        .map(|specs| specs.len())
        .sum()
    }
}

/// Kustomize drops a spec that has the path of an earlier one, and selects that one's kind. So a
/// spec for one kind keeps out a later one for all kinds.
pub(super) fn add_new(specs: &mut Vec<FieldSpec>, more: impl IntoIterator<Item = FieldSpec>) {
    for new in more {
        if !specs.iter().any(|old| old.path == new.path && selects(&new, old)) {
            specs.push(new);
        }
    }
}

fn selects(wide: &FieldSpec, narrow: &FieldSpec) -> bool {
    [(&wide.group, &narrow.group), (&wide.version, &narrow.version), (&wide.kind, &narrow.kind)]
        .iter()
        .all(|(wide, narrow)| wide.is_none() || wide == narrow)
}
