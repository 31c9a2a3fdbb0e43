//! The fields of a kustomization that add objects of their own.

use std::path::Path;

use super::builder::{Builder, Stack};
use super::built::BUILD;
use super::fields::{listed, text};
use super::object::{Name, Object};
use crate::base::findings::{Concern, Unread};
use crate::base::signs;
use crate::base::source::{Entries, Span, Value, ValuePath};
use crate::languages::read::sops;

/// What a generator makes.
#[derive(Clone, Copy, PartialEq)]
enum Made {
    ConfigMap,
    Secret,
}

impl Made {
    fn kind(self) -> &'static str {
        if self == Self::Secret { "Secret" } else { "ConfigMap" }
    }
}

impl Builder<'_> {
    pub fn generate(&mut self, kustomization: &Value, folder: &Path, stack: &mut Stack) {
        for (field, made) in
            [("configMapGenerator", Made::ConfigMap), ("secretGenerator", Made::Secret)]
        {
            for entry in listed(kustomization, field) {
                if self.spend(stack.objects.len(), &entry.span) {
                    self.generate_one(made, entry, kustomization, folder, &mut stack.objects);
                }
            }
        }
        for entry in listed(kustomization, "helmCharts") {
            let chart = self.chart(entry, kustomization, folder);
            stack.charts.push(chart);
        }
        for entry in listed(kustomization, "generators") {
            let plugins = self.inline_or_file(entry, folder);
            if !plugins.is_some_and(|plugins| plugins.iter().all(makes_only_secrets)) {
                self.unread_generator(&entry.span);
            }
        }
        if let Some(charts) =
            kustomization.get("helmChartInflationGenerator").filter(|it| !it.is_empty())
        {
            self.unread_generator(&charts.span);
        }
    }

    fn unread_generator(&mut self, place: &Span) {
        self.built.unread.push(Unread::new(Concern::Pods, "a Kustomize plugin", place, BUILD));
    }

    fn generate_one(
        &mut self,
        made: Made,
        entry: &Value,
        kustomization: &Value,
        folder: &Path,
        objects: &mut Vec<Object>,
    ) {
        let span = &entry.span;
        let names = ["name", "namespace"]
            .into_iter()
            .filter_map(|key| Some((key, entry.get(key)?.clone())));
        let head = [
            ("apiVersion", Value::text("v1", span)),
            ("kind", Value::text(made.kind(), span)),
            ("metadata", Value::object(names, span)),
        ];
        let head = Value::object(head, span);
        let name = Name::of(&head);
        let behavior = text(entry, "behavior").unwrap_or_default();
        let earlier = objects.iter().position(|object| {
            matches!(behavior.as_str(), "merge" | "replace")
                && object.kind() == made.kind()
                && object.names().any(|own| *own == name)
        });
        let position = earlier.unwrap_or(objects.len());
        if earlier.is_none() {
            let mut object = Object::new(head);
            object.gets_a_hash = true;
            objects.push(object);
        }
        let object = &mut objects[position];
        let mut data = Entries::default();
        if behavior == "merge" {
            data.extend(
                object.value.get("data").and_then(Value::entries).cloned().unwrap_or_default(),
            );
        }
        for (key, value) in self.pairs(made, entry, folder) {
            data.insert(key.into(), value.into());
        }
        let mut value = ValuePath::default().key("data").set(&object.value, Value::map(data, span));
        for options in
            [kustomization.get("generatorOptions"), entry.get("options")].into_iter().flatten()
        {
            value = with_options(value, options);
            object.gets_a_hash &= !options.get("disableNameSuffixHash").is_some_and(Value::is_true);
        }
        object.change(value, span);
    }

    /// A file that cannot be read has an unknown for its content. So has all of a Secret.
    fn pairs(&mut self, made: Made, entry: &Value, folder: &Path) -> Vec<(String, Value)> {
        let mut pairs = Vec::new();
        for path in listed(entry, "envs").chain(entry.get("env")) {
            if let Some(content) = self.content(made, &path.partial_text(), &path.span, folder) {
                pairs.extend(variables_in(&content));
            }
        }
        for literal in listed(entry, "literals") {
            if let Some((key, value)) = literal.partial_text().split_once('=') {
                pairs.push((key.to_owned(), literal.piece(without_quotes(value))));
            }
        }
        for written in listed(entry, "files") {
            let text = written.partial_text();
            let (key, path) =
                text.split_once('=').unwrap_or((text.rsplit('/').next().unwrap_or(&text), &text));
            let content = self.content(made, path, &written.span, folder).unwrap_or_else(|| {
                Value::unresolved(
                    "a file of a Kustomize generator cannot be read",
                    BUILD,
                    &written.span,
                )
            });
            pairs.push((key.to_owned(), content));
        }
        if made == Made::Secret {
            for (_, value) in &mut pairs {
                *value =
                    Value::unresolved("the content of a Secret is not read", BUILD, &entry.span);
            }
        }
        pairs
    }

    fn content(&mut self, made: Made, path: &str, place: &Span, folder: &Path) -> Option<Value> {
        let source = self.open(path, folder)?;
        if made == Made::Secret {
            if signs::makes_pods(&source.text).is_some() || signs::in_text(&source.text).is_some() {
                let what = "pod settings that an overlay puts into a Secret";
                let remedy = "if the file is deployed by itself too, name it as an input or in taintconv.yaml";
                self.built.unread.push(Unread::new(Concern::Pods, what, place, remedy));
            }
            return None;
        }
        let content = Value::text(source.text.as_str(), &Span::new(&source, 0..source.text.len()));
        self.spend_of_the_job(content.weight(), place);
        // Flux decrypts such a file before it builds.
        let is_sealed = source.text.contains("ENC[")
            && self
                .files
                .parse(&source)
                .is_ok_and(|parsed| parsed.documents.iter().any(sops::is_encrypted));
        (!is_sealed).then_some(content)
    }
}

/// The usual plugins decrypt Secrets, which place no pod.
fn makes_only_secrets(plugin: &Value) -> bool {
    let kind = text(plugin, "kind").unwrap_or_default().to_ascii_lowercase();
    kind.contains("secret") || kind.contains("sops")
}

fn with_options(mut object: Value, options: &Value) -> Value {
    for field in ["labels", "annotations"] {
        for (key, value) in options.get(field).into_iter().flat_map(Value::fields) {
            object = ValuePath::of_keys(["metadata", field, key].into_iter())
                .set(&object, value.clone());
        }
    }
    object
}

/// The lines of an env file. Quotes there are part of the value.
fn variables_in(file: &Value) -> Vec<(String, Value)> {
    let Some((content, source)) = file.as_str().zip(file.span.source()) else { return Vec::new() };
    let (mut pairs, mut start) = (Vec::new(), 0);
    for whole in content.split_inclusive('\n') {
        let line = whole.trim_end_matches(['\r', '\n']);
        let (key, value) = line.split_once('=').unwrap_or((line, ""));
        let (key, end) = (key.trim_start(), start + line.len());
        if !key.is_empty() && !key.starts_with('#') {
            pairs.push((
                key.to_owned(),
                Value::text(value, &Span::new(source, end - value.len()..end)),
            ));
        }
        start += whole.len();
    }
    pairs
}

fn without_quotes(text: &str) -> &str {
    let inner =
        ['"', '\''].into_iter().find_map(|mark| text.strip_prefix(mark)?.strip_suffix(mark));
    inner.unwrap_or(text)
}
