//! `--render`: the pods that the user's own `helm template` makes of a chart on disk.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

use super::Release;
use super::layers::merge_all;
use super::release::Made;
use crate::base::findings::{Concern, Finding, Rule, Unread};
use crate::base::source::{Document, Origin, Source, Span, Value, ValuePath};
use crate::base::system::{program, tidy};
use crate::formats::{self, Decoder, Reading};
use crate::languages::read::{Files, yaml};

/// Helm gets this for a value that is not at hand, and whatever then holds it is unknown.
const STAND_IN: &str = "taintconv-unknown";

impl Release {
    pub fn render(&mut self, name: Option<&str>, files: &Files) {
        let (Some(wrapper), Some(values)) = (&self.wrapper, &self.values) else { return };
        let given = merge_all(
            self.layers.iter().filter(|layer| layer.is_users()).map(|layer| &layer.values),
        );
        let hides_more_than_text = |part: &Value| {
            part.fields().any(|(key, value)| {
                value.as_unknown().is_some()
                    && ["tolerations", "nodeSelector", "affinity"].contains(&key)
            })
        };
        let doubt = given.search(&hides_more_than_text).and_then(Value::first_gap).cloned();
        let manifests = match self.run_helm(name.unwrap_or(&wrapper.name), &wrapper.folder, &given)
        {
            Ok(manifests) => manifests,
            Err(fault) => {
                let message = format!("cannot render the chart in {}", wrapper.folder.display());
                // Helm's message may quote any value.
                let is_secret = given.search(&|part| part.span.is_sensitive()).is_some();
                let finding = Finding::unplaced(Rule::Unreadable, message)
                    .with_help(if is_secret { "" } else { &fault });
                return self.findings.push(finding.with_help("--render needs Helm 3.16 or later, and the subcharts on disk: helm dependency build"));
            }
        };
        let mut written = HashMap::new();
        index(values, &mut written);
        let mut documents = Vec::new();
        for text in manifests.split("\n---\n") {
            let template =
                text.lines().find_map(|line| line.strip_prefix("# Source: ")).unwrap_or_default();
            if self
                .parts
                .iter()
                .any(|part| !part.chart.is_supporting() && part.prefix == subchart_of(template))
            {
                continue;
            }
            let path = tidy(&wrapper.folder.join(template.split_once('/').unwrap_or_default().1));
            let place = Span::whole(
                &files
                    .referenced(&path)
                    .unwrap_or_else(|_| Source::new(template, Origin::Stream, "")),
            );
            match yaml::parse(&Source::new("", Origin::Builtin, text)) {
                Ok(parsed) => documents.extend(
                    parsed
                        .documents
                        .iter()
                        .filter(|object| !is_a_test(object))
                        .map(|object| Document::Data(placed(object, &place, &written))),
                ),
                Err(_) => self.unread_files.push(Unread::new(
                    Concern::Pods,
                    "rendered text that is no YAML",
                    &place,
                    "mend the template",
                )),
            }
        }
        let mut decoder = Decoder::new(self.kube_version);
        decoder.reader.stray_fields = self.reader().stray_fields;
        formats::decode_documents(
            &mut decoder,
            &documents,
            Reading {
                in_bulk: true,
                is_a_declaration: Some(super::sources::is_a_declaration),
                ..Reading::default()
            },
        );
        let mut decoded = decoder.finish();
        decoded.ruled_out.extend(decoded.companions.rule_out_dormant(&mut decoded.workloads));
        for pool in &decoded.pools {
            let remedy = "pipe it in: helm template CHART | taintconv check POOLS -";
            self.unread_files.push(Unread::new(
                Concern::Pools,
                "a pool that a chart makes",
                &pool.span,
                remedy,
            ));
        }
        for declaration in &decoded.declarations {
            self.unread_files.push(Unread::new(
                Concern::Pods,
                "a release that a chart declares",
                declaration.document.span(),
                "give its values with -f",
            ));
        }
        for pod in &mut decoded.workloads {
            pod.slots.clear();
            pod.no_slot = Some("add the toleration under the key that the pod's template reads");
            doubt.iter().for_each(|gap| pod.spec.doubt_all(gap));
        }
        self.rendered = Some(Made {
            pods: decoded.workloads,
            faults: decoded.findings,
            ruled_out: decoded.ruled_out,
        });
        self.built = Default::default();
    }

    fn run_helm(&self, name: &str, folder: &Path, given: &Value) -> Result<String, String> {
        let name: String = name
            .to_ascii_lowercase()
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .take(40)
            .collect();
        let mut helm = Command::new("helm");
        // A schema may refer to others on the web, which Helm would fetch.
        helm.args(["template", "--skip-schema-validation", "--values", "-"]);
        helm.args(self.kube_version.map(|version| format!("--kube-version={version}")));
        helm.arg("--")
            .arg(if name.is_empty() { "release" } else { &name })
            .arg(Path::new(".").join(folder));
        let given =
            given.rewrite(&mut |part| part.as_unknown().map(|_| Value::text(STAND_IN, &part.span)));
        let output = program::run(&mut helm, given.to_json().to_string().as_bytes())?;
        Ok(String::from_utf8_lossy(&output).into_owned())
    }
}

/// `top/charts/a/templates/x.yaml` is of the subchart `a`.
fn subchart_of(template: &str) -> ValuePath {
    ValuePath::of_keys(
        template.split("/templates/").next().unwrap_or_default().split("/charts/").skip(1),
    )
}

/// Only `helm test` makes it.
fn is_a_test(object: &Value) -> bool {
    let hook = object
        .at("metadata.annotations")
        .and_then(|annotations| annotations.get("helm.sh/hook")?.as_str());
    hook.is_some_and(|hook| hook.starts_with("test"))
}

/// The innermost maps of the values, such as tolerations and selectors, by what they hold.
fn index(values: &Value, written: &mut HashMap<String, Value>) {
    if values.is_map() && values.depth() == 1 && values.span.file().is_some() {
        written.insert(content_of(values), values.clone());
    }
    values.children().for_each(|child| index(child, written));
}

fn content_of(map: &Value) -> String {
    let mut json = map.to_json();
    json.sort_all_objects();
    json.to_string()
}

/// A map that the values hold too stands there, and all else in the template.
fn placed(value: &Value, template: &Span, written: &HashMap<String, Value>) -> Value {
    if value.is_map()
        && value.depth() == 1
        && !value.is_empty()
        && let Some(own) = written.get(&content_of(value))
    {
        return own.clone();
    }
    if value.is_map() {
        Value::object(
            value.fields().map(|(key, field)| (key, placed(field, template, written))),
            template,
        )
    } else if value.is_list() {
        Value::list(
            value.items().iter().map(|item| placed(item, template, written)).collect(),
            template,
        )
    } else if value.as_str().is_some_and(|text| text.contains(STAND_IN)) {
        Value::unresolved("it comes from a value that is not at hand", "", template)
    } else {
        Value::new(value.data.clone(), template)
    }
}
