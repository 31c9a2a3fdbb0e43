//! Renders one template with many sets of values in one run of Helm, which takes far longer to start
//! than to render. A template of ours includes the subject once for each case.

use std::path::PathBuf;

use serde_json::{Value as Json, json};

use super::Refusal;
use super::lab::{self, Lab, OUR_TEMPLATE, RESULT, Switched};
use super::subject::{Subject, is_partial};
use crate::base::system::{Scratch, file_name, parallel};

/// How many cases one run takes.
const BATCH: usize = 200;
/// Each case that fails costs a run.
const MOST_FAILURES: usize = 150;
/// In bytes of JSON.
const SMALL_SECTION: usize = 300;
const SUBJECT: &str = "_taintconv.tpl";

/// Takes the top chart's context and a case's number. It prints the subject's objects as JSON.
const RENDER_A_CASE: &str = r#"{{- define "taintconv.case" }}
{{- $ours := (first .).Values.taintconv }}
{{- if lt (last .) (len $ours.cases) }}
{{- $chart := first . }}
{{- range $ours.prefix }}{{ $chart = index $chart.Subcharts . }}{{ end }}
{{- $values := fromJson $ours.values }}
{{- range fromJsonArray (index $ours.cases (last .)) }}
{{- $map := $values }}
{{- range initial .path }}
{{- if not (kindIs "map" (get $map .)) }}{{ $_ := set $map . dict }}{{ end }}
{{- $map = get $map . }}
{{- end }}
{{- $_ := set $map (last .path) .value }}
{{- if kindIs "invalid" .value }}{{ $_ := unset $map (last .path) }}{{ end }}
{{- end }}
{{- $context := dict "Values" $values "Template" $ours.template }}
{{- range list "Chart" "Capabilities" "Files" "Subcharts" }}
{{- $_ := set $context . (index $chart .) }}
{{- end }}
{{- $_ := set $context "Release" (mergeOverwrite (deepCopy $chart.Release) $ours.release) }}
{{- $objects := list }}
{{- range splitList "\n---" (print "\n" (include $ours.subject $context)) }}
{{- $objects = append $objects (fromYaml .) }}
{{- end }}
{{- toJson $objects }}
{{- end }}
{{- end }}"#;

/// A path, and the value to put there. A null removes it, as it does in Helm's values.
pub(super) type Change<'a> = (&'a [String], &'a Json);

pub(super) struct Driver {
    chart: Scratch,
    /// What our template is told, less the cases.
    settings: Json,
    failures: usize,
}

impl Driver {
    pub fn new(lab: &Lab, subject: &Subject) -> Result<Self, Refusal> {
        let mut files = lab.files_for_helm(Switched::AllOn);
        let reads_files = subject.actions.name("Files");
        files.retain(|path, _| reads_files || lab::is_a_listing(path));
        // Helm needs the defaults only for what it renders itself, and to show a subchart's values.
        if !subject.includes.is_empty() || subject.actions.name("Subcharts") {
            files.insert("values.yaml".into(), lab.defaults.to_string().into_bytes());
        }
        files.extend(helpers(lab));
        let text_of = |path| lab.templates[path].text.clone().into_bytes();
        files.extend(subject.includes.iter().map(|&path| (path.clone(), text_of(path.as_path()))));
        files.insert(subject.unit.folder.join("templates").join(SUBJECT), text_of(subject.path));
        files.insert("templates/_taintconv-case.tpl".into(), RENDER_A_CASE.into());
        // Helm names the line of an error, which so tells the case.
        let line = |case| format!("{RESULT}{{{{ include \"taintconv.case\" (list . {case}) }}}}\n");
        let lines: String = (0..BATCH).map(line).collect();
        files.insert(OUR_TEMPLATE.into(), format!("{lines}kind: None\n").into_bytes());
        let folder = lab.printed_folder(subject.unit);
        let settings = json!({
            "release": {},
            "prefix": subject.unit.prefix,
            "values": sections_named(subject).to_string(),
            "subject": format!("{folder}/{SUBJECT}"),
            "template": {"Name": subject.printed_as, "BasePath": folder},
        });
        Ok(Self { chart: lab::scratch(&files)?, settings, failures: 0 })
    }

    /// As [`Self::render`], for a release that has this `Name` or `Namespace`.
    pub fn render_as(
        &mut self,
        field: &str,
        text: &str,
        cases: &[Vec<Change>],
    ) -> Vec<Option<Vec<Json>>> {
        self.settings["release"] = json!({field: text});
        let results = self.render(cases);
        self.settings["release"] = json!({});
        results
    }

    pub fn has_given_up(&self) -> bool {
        self.failures > MOST_FAILURES
    }

    /// The objects for each case, or nothing where the template fails or prints no YAML.
    pub fn render(&mut self, cases: &[Vec<Change>]) -> Vec<Option<Vec<Json>>> {
        let batches = Vec::from_iter(cases.chunks(BATCH));
        let mut results = Vec::new();
        for (objects, failures) in parallel::map(&batches, |batch| self.render_batch(batch)) {
            results.extend(objects);
            self.failures = self.failures.saturating_add(failures);
        }
        results
    }

    /// Also gives how many cases failed.
    fn render_batch(&self, cases: &[Vec<Change>]) -> (Vec<Option<Vec<Json>>>, usize) {
        let encoded: Vec<String> = cases.iter().map(|changes| encode(changes)).collect();
        let (mut results, mut failures) = (vec![None; cases.len()], 0);
        let (mut waiting, mut settings) = (Vec::from_iter(0..cases.len()), self.settings.clone());
        while !waiting.is_empty() && self.failures.saturating_add(failures) <= MOST_FAILURES {
            settings["cases"] = waiting.iter().map(|&case| encoded[case].as_str()).collect();
            match lab::helm_template(&self.chart, &json!({"taintconv": settings})) {
                Ok(printed) => {
                    let lines = printed.lines().filter_map(|line| line.strip_prefix(RESULT));
                    waiting
                        .drain(..)
                        .zip(lines)
                        .for_each(|(case, line)| results[case] = objects_in(line));
                }
                Err(fault) => {
                    let failed = failed_case(&fault).filter(|failed| *failed < waiting.len());
                    let Some(failed) = failed else { return (results, usize::MAX) };
                    // Those before it are sound, so they can wait for the last run.
                    waiting.rotate_left(failed);
                    waiting.remove(0);
                    failures += 1;
                }
            }
        }
        (results, failures)
    }
}

/// All files that define helpers, under names for which Helm prints nothing.
pub(super) fn helpers(lab: &Lab) -> impl Iterator<Item = (PathBuf, Vec<u8>)> {
    let defining = lab
        .templates
        .iter()
        .filter(|(path, own)| is_partial(path) || own.text.contains("define \""));
    defining.map(|(path, source)| {
        let hidden = format!("_{}", file_name(path));
        let path = if is_partial(path) { path.clone() } else { path.with_file_name(hidden) };
        (path, source.text.clone().into_bytes())
    })
}

/// Each case starts from a copy of the values, so the fewer the faster. A default may be a template
/// that names further sections.
fn sections_named(subject: &Subject) -> Json {
    let sections = || subject.defaults.as_object().into_iter().flatten();
    let is_named = |key: &str| subject.actions.name(key) || subject.actions.print_all_values();
    let named: String =
        sections().filter(|(key, _)| is_named(key)).map(|(_, own)| own.to_string()).collect();
    let is_needed = |key: &str| {
        is_named(key) || named.contains(&format!(".Values.{key}")) || named.contains("include ")
    };
    sections()
        .filter(|(key, own)| is_needed(key) || own.to_string().len() < SMALL_SECTION)
        .map(|(key, own)| (key, own.clone()))
        .collect()
}

fn encode(changes: &[Change]) -> String {
    Json::from_iter(changes.iter().map(|(path, value)| json!({"path": path, "value": value})))
        .to_string()
}

fn objects_in(line: &str) -> Option<Vec<Json>> {
    let objects: Vec<Json> = serde_json::from_str(line).ok()?;
    // This is how `fromYaml` tells of a fault.
    objects.iter().all(|object| object.get("Error").is_none()).then_some(objects)
}

fn failed_case(fault: &str) -> Option<usize> {
    let (_, place) = fault.split_once(&format!("{OUR_TEMPLATE}:"))?;
    place.split(':').next()?.parse::<usize>().ok()?.checked_sub(1)
}
