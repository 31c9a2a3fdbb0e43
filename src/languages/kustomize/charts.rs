//! The entries of `helmCharts`.

use std::path::Path;

use super::builder::Builder;
use super::built::{BUILD, InflatedChart};
use super::fields::{listed, text};
use super::overridden::Overridden;
use crate::base::source::Value;

/// What it takes to judge a release, in steps.
const COST_OF_A_CHART: usize = 2000;

impl Builder<'_> {
    pub fn chart(&mut self, entry: &Value, kustomization: &Value, folder: &Path) -> InflatedChart {
        let name = text(entry, "name").unwrap_or_default();
        let home = text(kustomization, "helmGlobals.chartHome");
        let values = self.values(entry, folder);
        let size: usize = values.iter().map(Value::weight).sum();
        self.spend_of_the_job(COST_OF_A_CHART + size, &entry.span);
        InflatedChart {
            release_name: text(entry, "releaseName").unwrap_or_else(|| name.clone()),
            namespace: text(entry, "namespace"),
            chart: name,
            version: text(entry, "version"),
            repository: text(entry, "repo"),
            home: folder.join(home.as_deref().unwrap_or("charts")),
            values,
            doubt: None,
            span: entry.get("name").unwrap_or(entry).span.clone(),
        }
    }

    /// Weakest first.
    fn values(&mut self, entry: &Value, folder: &Path) -> Vec<Value> {
        let file = entry.get("valuesFile").filter(|path| !path.is_empty());
        let mut values = file.map(|path| self.values_file(path, folder)).unwrap_or_default();
        if let Some(inline) = entry.get("valuesInline").filter(|inline| !inline.is_empty()) {
            match text(entry, "valuesMerge").as_deref() {
                None | Some("override") => values.push(inline.clone()),
                Some("replace") => {
                    for old in std::mem::replace(&mut values, vec![inline.clone()]) {
                        self.dropped.push(Overridden::new(&old, "`valuesInline` replaces it"));
                    }
                }
                Some("merge") if file.is_some() => values.insert(0, inline.clone()),
                // With no file, `merge` puts the chart's own values on top.
                Some(_) => {
                    let message =
                        "with this `valuesMerge`, the chart's defaults may win over `valuesInline`";
                    values
                        .extend([inline.clone(), Value::unresolved(message, BUILD, &inline.span)]);
                }
            }
        }
        for path in listed(entry, "additionalValuesFiles") {
            values.extend(self.values_file(path, folder));
        }
        values
    }

    fn values_file(&mut self, path: &Value, folder: &Path) -> Vec<Value> {
        self.documents(path, folder).unwrap_or_else(|| {
            vec![Value::unresolved("a file of its values cannot be read", BUILD, &path.span)]
        })
    }
}
