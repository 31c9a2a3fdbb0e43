//! Runs `helm template` on a copy of a chart.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use super::STAND_IN;
use super::copy::ChartCopy;
use crate::base::source::Value;
use crate::base::system::{Scratch, program, shown};
use crate::helm::Release;
use crate::languages::read::Files;

pub(in crate::helm) const HELM: &str = "helm";
const LONGEST_NAME: usize = 53;

pub(super) fn is_about_a_missing_helm(fault: &str) -> bool {
    fault == program::absence(HELM)
}

impl Release {
    /// What Helm prints, or else what it says. `folder` is where the chart came from.
    pub(super) fn run_helm(
        &self,
        chart: &mut ChartCopy,
        folder: &Path,
        given: &Value,
        files: &Files,
    ) -> Result<Arc<str>, String> {
        let run = |chart: &ChartCopy, values: Value| {
            let (arguments, values) = (self.arguments(), values.to_json().to_string());
            let mut key = DefaultHasher::new();
            (&chart.files, folder, &arguments, &values).hash(&mut key);
            files.output_once(key.finish(), || template(chart, folder, &arguments, &values))
        };
        let mut outcome = run(chart, with_stand_ins(given));
        let has_unknowns = given.has_a_gap();
        let may_lack_values = has_unknowns || !self.hidden.is_empty() || self.guess().is_some();
        if outcome.is_err() && may_lack_values && chart.drop_checks() {
            outcome = run(chart, with_stand_ins(given)).or(outcome);
        }
        // The chart may want a map or a list where the stand-in is text.
        if outcome.is_err() && has_unknowns {
            outcome = run(chart, without_unknowns(given)).or(outcome);
        }
        outcome
    }

    fn arguments(&self) -> Vec<String> {
        // A schema may refer to others on the web, which Helm would fetch.
        let fixed = ["template", "--skip-schema-validation", "--values", "-"];
        let mut arguments = Vec::from(fixed.map(str::to_owned));
        arguments.extend(self.kube_version.map(|version| format!("--kube-version={version}")));
        // Without one, Helm would take that of the user's present context.
        let namespace = self.spec.namespace.as_deref().unwrap_or("default");
        arguments.push(format!("--namespace={namespace}"));
        let name = self.spec.installed_as.as_deref().or(self.spec.name.as_deref());
        arguments.extend(["--".to_owned(), fit_for_helm(name.or(self.wrapper_name()))]);
        arguments
    }
}

fn template(
    chart: &ChartCopy,
    folder: &Path,
    arguments: &[String],
    values: &str,
) -> Result<Arc<str>, String> {
    let scratch =
        Scratch::with(&chart.files).map_err(|error| format!("cannot copy it: {error}"))?;
    let mut helm = Command::new(HELM);
    helm.args(arguments).arg(scratch.path());
    let output = program::run(&mut helm, values.as_bytes())
        .map_err(|fault| fault.replace(&*scratch.path().to_string_lossy(), &shown(folder)))?;
    Ok(String::from_utf8_lossy(&output).into())
}

/// A name that Helm takes stays as it is. One that a plan has made up may not be such a name.
fn fit_for_helm(name: Option<&str>) -> String {
    let name = name.unwrap_or_default().to_ascii_lowercase();
    let label = |part: &str| {
        let part = part.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        Some(part.trim_matches('-').to_owned()).filter(|part| !part.is_empty())
    };
    let mut name = name.split('.').filter_map(label).collect::<Vec<_>>().join(".");
    name.truncate(LONGEST_NAME);
    match name.trim_end_matches(['-', '.']) {
        "" => "release".to_owned(),
        fit => fit.to_owned(),
    }
}

fn with_stand_ins(values: &Value) -> Value {
    values.rewrite(&mut |part| {
        part.as_unknown()?;
        Some(match part.known_part().filter(|known| known.depth() > 0) {
            Some(known) => with_stand_ins(known),
            None => Value::text(STAND_IN, &part.span),
        })
    })
}

fn without_unknowns(values: &Value) -> Value {
    let is_kept = |part: &&Value| part.if_present().as_unknown().is_none();
    let values = values.if_present();
    if values.is_map() {
        let kept = values.fields().filter(|(_, field)| is_kept(field));
        Value::object(kept.map(|(key, field)| (key, without_unknowns(field))), &values.span)
    } else if values.is_list() {
        let kept = values.items().iter().filter(is_kept);
        Value::list(kept.map(without_unknowns).collect(), &values.span)
    } else {
        values.clone()
    }
}
