//! The fields of a kustomization that add objects of their own.

use std::path::{Path, PathBuf};

use super::BUILD;
use super::build::{Builder, Stack};
use super::object::Object;
use crate::base::findings::{Concern, Unread};
use crate::base::source::{Gap, Span, Value, ValuePath};

/// An entry of `helmCharts`.
pub(crate) struct InflatedChart {
    pub release_name: String,
    pub namespace: Option<String>,
    pub chart: String,
    pub version: Option<String>,
    /// Without one, the chart lies in `home`.
    pub repository: Option<String>,
    pub home: PathBuf,
    /// Weakest first. Each is a map, or an unknown.
    pub values: Vec<Value>,
    /// Something that may change the objects that the chart makes.
    pub doubt: Option<Gap>,
    pub span: Span,
}

impl Builder<'_> {
    pub fn generate(&mut self, kustomization: &Value, folder: &Path, stack: &mut Stack) {
        for entry in kustomization.items_at("configMapGenerator") {
            self.config_map(entry, folder, &mut stack.objects);
        }
        let home = kustomization.str_at("helmGlobals.chartHome").unwrap_or("charts");
        for entry in kustomization.items_at("helmCharts") {
            let chart = self.chart(entry, home, folder);
            stack.charts.push(chart);
        }
        for entry in ["generators", "helmChartInflationGenerator"]
            .iter()
            .flat_map(|field| kustomization.items_at(field))
        {
            // The usual plugin decrypts Secrets, which place no pod.
            if !entry.as_str().is_some_and(|path| path.contains("secret") || path.contains("sops"))
            {
                self.built.unread.push(Unread::new(
                    Concern::Pods,
                    "a Kustomize plugin",
                    &entry.span,
                    BUILD,
                ));
            }
        }
    }

    /// Only its files, since those may be the values of a Flux release.
    fn config_map(&mut self, entry: &Value, folder: &Path, objects: &mut Vec<Object>) {
        let (Some(name), span) = (entry.get("name"), &entry.span) else { return };
        let is_it = |object: &Object| {
            object.kind() == "ConfigMap"
                && object.has_had_the_name(name.as_str().unwrap_or_default())
        };
        let position =
            objects.iter().position(is_it).filter(|_| entry.has("behavior")).unwrap_or_else(|| {
                let metadata = Value::object([("name", name.clone())], span);
                let fields = [
                    ("apiVersion", Value::text("v1", span)),
                    ("kind", Value::text("ConfigMap", span)),
                    ("metadata", metadata),
                ];
                objects.push(Object::new(Value::object(fields, span)));
                objects.len() - 1
            });
        for written in entry.items_at("files") {
            let text = written.as_str().unwrap_or_default();
            let (key, path) =
                text.split_once('=').unwrap_or((text.rsplit('/').next().unwrap_or(text), text));
            if let Some(source) = self.open(path, folder) {
                let content =
                    Value::text(source.text.as_str(), &Span::new(&source, 0..source.text.len()));
                let map = &mut objects[position].value;
                *map = ValuePath::default().key("data").key(key).set(map, content);
            }
        }
    }

    fn chart(&mut self, entry: &Value, home: &str, folder: &Path) -> InflatedChart {
        let name = entry.str_at("name").unwrap_or_default();
        let mut values = Vec::new();
        let mut add_files = |values: &mut Vec<Value>, paths: &[Value]| {
            for path in paths {
                let missing = || {
                    vec![Value::unresolved(
                        "a file of its values cannot be read",
                        BUILD,
                        &path.span,
                    )]
                };
                values.extend(self.documents(path, folder).unwrap_or_else(missing));
            }
        };
        add_files(&mut values, entry.get("valuesFile").cloned().as_slice());
        match (entry.get("valuesInline").cloned(), entry.str_at("valuesMerge")) {
            (Some(inline), Some("replace")) => values = vec![inline],
            (Some(inline), Some("merge")) => values.insert(0, inline),
            (inline, _) => values.extend(inline),
        }
        add_files(&mut values, entry.items_at("additionalValuesFiles"));
        InflatedChart {
            release_name: entry.str_at("releaseName").unwrap_or(name).to_owned(),
            namespace: entry.str_at("namespace").map(str::to_owned),
            chart: name.to_owned(),
            version: entry.get("version").and_then(Value::scalar_text),
            repository: entry.str_at("repo").map(str::to_owned),
            home: folder.join(home),
            values,
            doubt: None,
            span: entry.get("name").unwrap_or(entry).span.clone(),
        }
    }
}
