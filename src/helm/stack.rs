//! Reads the layers of a release, one over the other.

use std::sync::Arc;

use super::layers::{LayerKind, LayerValues, merge, merge_all};
use super::set;
use super::spec::{HelmRelease, Layer, ValuesFile};
use crate::base::findings::wording::quote;
use crate::base::findings::{Concern, Finding, Rule, Unread};
use crate::base::signs;
use crate::base::source::{Cause, Gap, LoadFault, Source, Span, Unknown, Value, ValuePath};
use crate::base::system::tidy;
use crate::formats::without_short_placeholders;
use crate::languages::read::{Files, JsonnetOptions, sops, template};

/// In a chart's folder, values that a team's own tool evaluates for each release.
pub(crate) const JSONNET_VALUES: &str = "values.jsonnet";

/// What the user gives a chart.
#[derive(Clone, Debug, Default)]
pub(super) struct Stack {
    /// Weakest first.
    pub layers: Vec<LayerValues>,
    given: Option<Value>,
    /// The values files that were read, in order.
    pub files: Vec<Arc<Source>>,
    /// Those of them that an edit can go into.
    pub editable: Vec<Arc<Source>>,
    pub hidden: Vec<Hidden>,
    pub skipped: usize,
    pub findings: Vec<Finding>,
}

/// A layer that is out of sight, and may set anything.
#[derive(Clone, Debug)]
pub(super) struct Hidden {
    pub gap: Gap,
    /// Whoever ignores this place vouches that the layer places no pods.
    pub unread: Option<Unread>,
    /// git-crypt's files are mostly secrets, and are read once unlocked. Such a layer may save a
    /// stranded pod, but leaves a pod that lands as it is.
    pub is_only_locked: bool,
    /// It cannot change what the templates print in any other way, as a patch can.
    pub is_only_values: bool,
}

impl Hidden {
    fn new(gap: &Gap, unread: Option<&Unread>) -> Self {
        Self {
            gap: gap.clone(),
            unread: unread.cloned(),
            is_only_locked: false,
            is_only_values: true,
        }
    }

    /// Whether a template's own text tells how far it reaches.
    pub fn acts_through_templates(&self) -> bool {
        self.is_only_values && !self.is_only_locked
    }
}

impl Stack {
    pub fn read(spec: &HelmRelease, files: &Files, jsonnet: &JsonnetOptions) -> Self {
        let mut jsonnet = jsonnet.clone();
        jsonnet.variables.extend(spec.external_variables.iter().cloned());
        let mut layers: Vec<&Layer> = spec.layers.iter().collect();
        layers.sort_by_key(|layer| match layer {
            Layer::Flag(_, typing) => Some(*typing),
            _ => None,
        });
        let charts_own = spec.chart_folder().map(|folder| tidy(&folder.join(JSONNET_VALUES)));
        let mut stack = Self::default();
        for layer in layers {
            jsonnet.is_a_charts_own =
                matches!(layer, Layer::File(file) if Some(tidy(&file.path)) == charts_own);
            match stack.add(layer, files, &jsonnet) {
                // Only the team's own tool knows what it is evaluated with.
                Err(fault) if jsonnet.is_a_charts_own && fault.rule == Rule::Evaluation => {
                    let gap = Unknown::gap(
                        Cause::Unresolved,
                        fault.message,
                        fault.help.join("; "),
                        &fault.span,
                    );
                    stack.hidden.push(Hidden::new(&gap, None));
                }
                Err(fault) => stack.findings.push(fault),
                Ok(()) => {}
            }
        }
        stack
    }

    /// The layers merged.
    pub fn given(&self) -> Value {
        self.given.clone().unwrap_or_else(|| merge_all([].iter()))
    }

    pub fn add_values(&mut self, under: &ValuePath, values: &Value, kind: LayerKind) {
        let layer = LayerValues::under(under, values, kind);
        self.given = Some(merge(&self.given(), &layer.values));
        self.layers.push(layer);
    }

    fn add(
        &mut self,
        layer: &Layer,
        files: &Files,
        jsonnet: &JsonnetOptions,
    ) -> Result<(), Finding> {
        let top = ValuePath::default();
        match layer {
            Layer::File(file) => match (self.add_file(file, files, jsonnet), &file.named_at) {
                (Err(fault), Some(place)) if fault.rule != Rule::Limit => {
                    let message =
                        format!("the values in {} cannot be read", quote(file.path.display()));
                    let gap = Unknown::gap(Cause::Unresolved, message, fault.message, place);
                    self.hidden.push(Hidden::new(&gap, None));
                }
                (result, _) => result?,
            },
            Layer::Text(source) => {
                files.count_as_opened(source);
                self.add_source(source, &top, files, jsonnet)?;
            }
            Layer::Inline(values) => self.add_values(&top, values, LayerKind::Inline),
            Layer::Assignment(path, value) => self.assign(path, value.clone()),
            Layer::Flag(text, typing) => {
                for (path, value) in set::parse(text, *typing)? {
                    self.assign(&path, value);
                }
            }
            Layer::Gap(gap) => {
                self.hidden.push(Hidden { is_only_values: false, ..Hidden::new(gap, None) });
            }
            Layer::HiddenValues(gap) => self.hidden.push(Hidden::new(gap, None)),
            Layer::Sealed(gap, unread) => {
                self.hidden.push(Hidden::new(gap, Some(unread)));
            }
        }
        Ok(())
    }

    /// What is written of a template's document. If that may not be all, or may not count, any
    /// value is in doubt.
    fn written(&mut self, document: &Value) -> Option<Value> {
        self.hidden.extend(document.as_unknown().map(|gap| Hidden::new(gap, None)));
        Some(document.if_present()).filter(|values| values.as_unknown().is_none()).cloned()
    }

    fn assign(&mut self, path: &ValuePath, value: Value) {
        self.layers.push(LayerValues::under(path, &value, LayerKind::Set));
        self.given = Some(path.set(&self.given(), value));
    }

    fn add_file(
        &mut self,
        file: &ValuesFile,
        files: &Files,
        jsonnet: &JsonnetOptions,
    ) -> Result<(), Finding> {
        let loaded = if file.named_at.is_some() {
            files.referenced(&file.path)
        } else {
            files.source(&file.path)
        };
        match loaded {
            Err(error) if error.fault == LoadFault::Locked => {
                let (what, remedy) =
                    ("a values file that git-crypt has locked", "run `git-crypt unlock`");
                let place = Span::file_named(&error.name);
                self.hidden.push(Hidden {
                    gap: Unknown::gap(
                        Cause::Unresolved,
                        format!("{what} may set anything"),
                        remedy,
                        &place,
                    ),
                    unread: Some(Unread::new(Concern::Placement, what, &place, remedy)),
                    is_only_locked: true,
                    is_only_values: true,
                });
                self.skipped += 1;
                Ok(())
            }
            loaded => self.add_source(&loaded?, &file.under, files, jsonnet),
        }
    }

    fn add_source(
        &mut self,
        source: &Arc<Source>,
        under: &ValuePath,
        files: &Files,
        jsonnet: &JsonnetOptions,
    ) -> Result<(), Finding> {
        let mut parsed = files.evaluate(source, jsonnet)?.into_data();
        let is_a_template = template::is_named_as_one(&source.name)
            || (template::has_marks(source) && parsed.documents.iter().any(Value::has_a_gap));
        parsed.documents = parsed.documents.iter().filter_map(|all| self.written(all)).collect();
        let whole = Span::whole(source);
        if let Some(other) = parsed.documents.iter().find(|values| !values.is_map()) {
            let message =
                format!("Helm values are a map, and {} holds {}", source.name, other.kind_name());
            return Err(Finding::new(Rule::Unreadable, &whole, message));
        }
        let is_encrypted = parsed.documents.iter().any(sops::is_encrypted);
        if is_encrypted {
            let message =
                format!("{} is encrypted with sops, so only its keys are read", source.name);
            self.findings.push(Finding::new(Rule::Skipped, &whole, message));
        }
        let kind = if is_encrypted { LayerKind::Encrypted } else { LayerKind::File };
        let may_have_variables = has_a_blank(&source.text);
        for values in parsed.documents.iter().map(sops::readable_part) {
            let values = if may_have_variables { without_variables(&values) } else { values };
            self.add_values(under, &values, kind);
        }
        self.findings.extend(parsed.warnings);
        let is_plain = !is_encrypted && !source.is_generated() && !source.has_suffix("sonnet");
        if under.0.is_empty() && is_plain && !is_a_template {
            self.editable.push(source.clone());
        }
        self.files.push(source.clone());
        Ok(())
    }
}

fn has_a_blank(text: &str) -> bool {
    text.contains("${") || text.contains("{{")
}

/// Makes an unknown of each `${NAME}` and `"{{ name }}"` in a setting of placement or size. None
/// could be valid as it stands, so some tool fills it in.
fn without_variables(values: &Value) -> Value {
    let has_one = |part: &Value| part.as_str().is_some_and(has_a_blank);
    values.rewrite(&mut |part| {
        if part.search(&has_one).is_none() {
            return Some(part.clone());
        }
        let mut entries = part.entries()?.clone();
        for (key, entry) in &mut entries {
            let is_a_setting = signs::bears_on_a_pod(key) && entry.value.search(&has_one).is_some();
            let hide = if is_a_setting { without_short_placeholders } else { without_variables };
            entry.value = hide(&entry.value);
        }
        Some(Value::map(entries, &part.span))
    })
}
