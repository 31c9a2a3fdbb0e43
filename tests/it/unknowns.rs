//! Each value of each fixture is replaced in turn. With an unknown there, a verdict may stay only
//! if no value that we try in its place changes it. A wrong type gets a finding or changes nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fastrand::Rng;
use granit_parser::{Event, Parser};
use serde_json::{Value as Json, json};
use taintconv::{
    CheckOptions, Disk, HelmRelease, Inputs, Memory, Report, Severity, Verdict, Workspace,
};

use crate::cases::folders_with;
use crate::support::{repository, strings};

/// Values that change what a platform adds to a pool, or whether there is one.
const TELLING_IN_TERRAFORM: [&str; 12] = [
    "true",
    "false",
    "0",
    "2",
    "\"t2a-standard-4\"",
    "\"g2-standard-4\"",
    "\"m7g.large\"",
    "\"Spot\"",
    "\"Windows\"",
    "\"other\"",
    "\"NO_EXECUTE\"",
    "[]",
];
const TELLING_IN_VALUES: [&str; 10] = [
    "true",
    "false",
    "0",
    "other",
    "require",
    "Exists",
    "NoExecute",
    "[]",
    "{}",
    "[{operator: Exists}]",
];
const ENCRYPTED: &str = "'ENC[AES256_GCM,data:AA,type:str]'";

/// A job, and the files in which values are replaced.
struct Fixture {
    inputs: Inputs,
    options: CheckOptions,
    files: Vec<PathBuf>,
    /// It stands for the top of a repository, or each check would search the whole of ours.
    top: PathBuf,
}

/// The ways of one language.
struct Language {
    values: fn(&str) -> Vec<Range<usize>>,
    with_unknown: fn(&str, &Range<usize>) -> String,
    telling: &'static [&'static str],
    a_map: &'static str,
    /// A value that starts with a letter may then be of any type.
    has_expressions: bool,
}

const TERRAFORM: Language = Language {
    values: terraform_values,
    with_unknown: |text, place| replaced(text, place, "data.some.thing.value"),
    telling: &TELLING_IN_TERRAFORM,
    a_map: "{ wrong = 1 }",
    has_expressions: true,
};

const VALUES: Language = Language {
    values: yaml_values,
    with_unknown: |text, place| replaced(text, place, ENCRYPTED) + "\nsops: {mac: x}\n",
    telling: &TELLING_IN_VALUES,
    a_map: "{wrong: 1}",
    has_expressions: false,
};

fn replaced(text: &str, place: &Range<usize>, new: &str) -> String {
    [&text[..place.start], new, &text[place.end..]].concat()
}

/// Each literal, each list or object after `=`, and each expression that fills the rest of a line.
fn terraform_values(text: &str) -> Vec<Range<usize>> {
    let literal = regex_lite::Regex::new(r#""[^"\n]*"|\b(true|false|\d+)\b"#).unwrap();
    let expression = regex_lite::Regex::new(r"(?m)^ *\w+ *= ([a-z][^#\n]*[\w)\]])$").unwrap();
    let opener = regex_lite::Regex::new(r"[^=] = [\[{]").unwrap();
    let is_a_value = |place: &Range<usize>| {
        let (before, after) = (text[..place.start].trim_end(), text[place.end..].trim_start());
        // No type is wrong in a comparison.
        before.ends_with(['=', '[', '(', ',', '?', ':'])
            && !before.ends_with("==")
            && !before.ends_with("!=")
            && !after.starts_with('=')
    };
    let mut places: Vec<_> =
        literal.find_iter(text).map(|found| found.range()).filter(is_a_value).collect();
    places.extend(expression.captures_iter(text).map(|found| found.get(1).unwrap().range()));
    for start in opener.find_iter(text).map(|found| found.end() - 1) {
        let mut depth = 0;
        let length = text[start..].find(|c| {
            depth += i32::from("[{".contains(c)) - i32::from("]}".contains(c));
            depth == 0
        });
        places.push(start..start + length.unwrap() + 1);
    }
    // Terraform takes only literals there.
    let is_static = |place: &Range<usize>| {
        let line = text[..place.start].rsplit('\n').next().unwrap().trim_start();
        ["source", "version", "type", "nullable"]
            .iter()
            .any(|name| line.split([' ', '=']).next() == Some(name))
    };
    places.retain(|place| !is_static(place));
    places
}

/// Every scalar that is no key, and every list or map in brackets.
fn yaml_values(text: &str) -> Vec<Range<usize>> {
    let mut places = Vec::new();
    // For each open collection: where it starts, whether it is a map, and how many children it has.
    let mut open: Vec<(usize, bool, usize)> = Vec::new();
    for next in Parser::new_from_str(text) {
        let (event, span) = next.unwrap();
        let range = span.byte_range().unwrap_or_default();
        let place = match event {
            Event::MappingStart { .. } | Event::SequenceStart { .. } => {
                open.push((range.start, matches!(event, Event::MappingStart { .. }), 0));
                continue;
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                Some(open.pop().unwrap().0..range.end)
                    .filter(|place| text[place.start..].starts_with(['[', '{']))
            }
            Event::Scalar { .. } => {
                Some(range).filter(|place| !place.is_empty() && !text[place.clone()].contains('\n'))
            }
            Event::Alias { .. } => None,
            _ => continue,
        };
        let Some((_, is_map, children)) = open.last_mut() else { continue };
        *children += 1;
        if !*is_map || *children % 2 == 0 {
            places.extend(place);
        }
    }
    places
}

impl Fixture {
    fn check_with(&self, file: &Path, text: &str) -> Report {
        let memory = Memory::over(Disk);
        memory.insert(file, text);
        memory.insert(self.top.join(".git"), "");
        Workspace::with(Arc::new(memory)).check(self.inputs.clone(), &self.options)
    }

    /// Gives how many places were tried, and each way in which the properties fail.
    fn probe(&self, language: &Language, rng: &mut Rng) -> (usize, Vec<String>) {
        let (mut tried, mut failures) = (0, Vec::new());
        for file in &self.files {
            let text = std::fs::read_to_string(file).unwrap();
            let original = self.check_with(file, &text);
            let places = (language.values)(&text);
            for place in &places {
                let name = format!(
                    "{}:{} `{}`",
                    file.display(),
                    text[..place.start].lines().count(),
                    &text[place.clone()]
                );
                let with = |new: &str| self.check_with(file, &replaced(&text, place, new));
                let with_unknown = self.check_with(file, &(language.with_unknown)(&text, place));
                let neighbours = (0..3).map(|_| &text[places[rng.usize(..places.len())].clone()]);
                for value in [&text[place.clone()]]
                    .into_iter()
                    .chain(language.telling.iter().copied())
                    .chain(neighbours)
                {
                    // A number where text stood is the other property's concern.
                    let is_text = |written: &str| written.starts_with('"');
                    if language.has_expressions && is_text(&text[place.clone()]) && !is_text(value)
                    {
                        continue;
                    }
                    let other = with(value);
                    if is_refused(&other) {
                        continue;
                    }
                    failures.extend(
                        contradiction(&with_unknown, &other)
                            .map(|what| format!("{name}, unknown or {value}: {what}")),
                    );
                }
                let wrong_types = match text.as_bytes()[place.start] {
                    // It takes either kind of collection.
                    _ if text[..place.start].trim_end_matches([' ', '=']).ends_with("for_each") => {
                        ["1", "\"wrong\""]
                    }
                    b'{' => ["[1]", "\"wrong\""],
                    b'[' => [language.a_map, "\"wrong\""],
                    b'a'..=b'z' if language.has_expressions => {
                        ["[[[1]]]", "[{ wrong = [[1]] }, [1]]"]
                    }
                    _ => [language.a_map, "[1]"],
                };
                for wrong in wrong_types {
                    let report = with(wrong);
                    let is_silent =
                        faults_in_the_input(&report).is_subset(&faults_in_the_input(&original));
                    if is_silent && landings(&report) != landings(&original) {
                        failures.push(format!("{name}: {wrong} changes the result in silence"));
                    }
                }
                tried += 1;
            }
        }
        (tried, failures)
    }
}

/// Errors and warnings, less those that only give a verdict.
fn faults_in_the_input(report: &Report) -> BTreeSet<String> {
    let is_a_verdict = |name: &str| ["unschedulable", "daemonset-gap", "near-miss"].contains(&name);
    let faults = report.findings().iter().filter(|finding| {
        finding.severity() != Severity::Note && !is_a_verdict(finding.rule().name())
    });
    faults.map(|finding| finding.message().to_owned()).collect()
}

/// The real tool would not take the input, so it is no value that could stand there.
fn is_refused(report: &Report) -> bool {
    let is_a_verdict = |name: &str| ["unschedulable", "daemonset-gap"].contains(&name);
    report.findings().iter().any(|finding| {
        finding.severity() == Severity::Error && !is_a_verdict(finding.rule().name())
    })
}

fn landings(report: &Report) -> BTreeMap<&str, (Verdict, &[String])> {
    report.placements().map(|pod| (pod.name(), (pod.verdict(), pod.pools()))).collect()
}

/// What the report with the unknown is sure of, and the other one denies.
fn contradiction(with_unknown: &Report, other: &Report) -> Option<String> {
    // An unknown size changes no verdict, and a note must then say what was taken for it.
    let says = |report: &Report, words| {
        report.findings().iter().any(|finding| finding.message().contains(words))
    };
    if says(with_unknown, "is taken to be above 0") && says(other, "has a maximum size of 0") {
        return None;
    }
    let sure = landings(with_unknown);
    if with_unknown.is_all_clear()
        && other.placements().any(|pod| pod.verdict() == Verdict::Stranded)
    {
        return Some("an all-clear, and a stranded pod".to_owned());
    }
    other.placements().find_map(|pod| {
        let verdicts = [sure.get(pod.name())?.0, pod.verdict()];
        let differ = verdicts.contains(&Verdict::Lands) && verdicts.contains(&Verdict::Stranded);
        differ.then(|| format!("{} is {} or {}", pod.name(), verdicts[0], verdicts[1]))
    })
}

/// Pods whose verdicts hang on one pool each: one that just fits it, and one that tolerates
/// nothing.
fn probe_pods(root: &Path) -> String {
    let report: Json =
        serde_json::from_str(&Workspace::new().pools(Inputs::new().path(root)).to_json()).unwrap();
    let mut specs = vec![json!({})];
    for pool in report["pools"].as_array().unwrap() {
        let tolerations: Vec<&Json> = ["taints", "implied_taints"]
            .iter()
            .flat_map(|list| pool[list].as_array().unwrap())
            .collect();
        let tolerations: Vec<&Json> = tolerations
            .into_iter()
            .filter(|taint| taint["unknown"].is_null() && taint["invalid"].is_null())
            .collect();
        let mut labels = pool["implied_labels"].as_object().unwrap().clone();
        labels.extend(pool["labels"].as_object().unwrap().clone());
        for selector in [pool["labels"].clone(), labels.into()] {
            specs.push(json!({"nodeSelector": selector, "tolerations": tolerations}));
            specs.push(json!({"nodeSelector": selector}));
        }
    }
    let pod = |(index, spec)| json!({"kind": "Pod", "metadata": {"name": format!("probe{index}")}, "spec": spec});
    specs.into_iter().enumerate().map(pod).collect::<Json>().to_string()
}

fn assert_holds(fixtures: Vec<Fixture>, language: &Language, at_least: usize) {
    let mut rng = Rng::with_seed(4);
    let (counts, failures): (Vec<_>, Vec<_>) =
        fixtures.iter().map(|fixture| fixture.probe(language, &mut rng)).unzip();
    assert!(failures.concat().is_empty(), "{}", failures.concat().join("\n"));
    assert!(counts.iter().sum::<usize>() >= at_least, "only {counts:?} places");
}

#[test]
fn in_terraform_an_unknown_or_a_wrong_type_never_passes_for_a_value() {
    let mut roots = [
        folders_with("expected.json", "tests/recorded/terraform"),
        folders_with("case.json", "tests/cases/terraform"),
    ]
    .concat();
    roots.push(repository().join("docs/examples/terraform"));
    roots.sort();
    let fixture = |root: &PathBuf| {
        let files = ignore::WalkBuilder::new(root)
            .sort_by_file_name(Ord::cmp)
            .build()
            .flatten()
            .map(ignore::DirEntry::into_path);
        let files: Vec<_> = files
            .filter(|path| {
                path.extension().is_some_and(|ending| ending == "tf" || ending == "tfvars")
            })
            .collect();
        // With the folder as the input, the recorded answers in it would be unread, and no pod
        // could be stranded.
        let module = files
            .iter()
            .find(|file| file.parent() == Some(root) && file.extension().unwrap() == "tf")
            .unwrap();
        Fixture {
            inputs: Inputs::new().path(module).text("pods", &probe_pods(root)),
            options: CheckOptions::default(),
            files,
            top: root.clone(),
        }
    };
    assert_holds(roots.iter().map(fixture).collect(), &TERRAFORM, 180);
}

#[test]
fn in_values_an_unknown_or_a_wrong_type_never_passes_for_a_value() {
    let mut folders = folders_with("case.json", "tests/recorded/charts");
    folders.sort();
    let fixture = |folder: &PathBuf| {
        let case: Json =
            serde_json::from_slice(&std::fs::read(folder.join("case.json")).unwrap()).unwrap();
        let arguments = strings(&case["args"]);
        let after = |flag: &'static str| {
            arguments.windows(2).filter(move |pair| pair[0] == flag).map(|pair| pair[1].clone())
        };
        let files: Vec<PathBuf> = after("-f").map(|file| folder.join(file)).collect();
        let release = after("--chart").fold(HelmRelease::new(), HelmRelease::chart);
        let mut options = CheckOptions::default();
        options.releases = vec![files.iter().fold(release, HelmRelease::values_file)];
        let inputs = Inputs::new().path(folder.join(&arguments[1]));
        Fixture { inputs, options, files, top: repository().join("tests/recorded/charts") }
    };
    assert_holds(folders.iter().map(fixture).collect(), &VALUES, 150);
}
