//! The copy of a chart that is experimented on. Its `required` and `fail` are lifted, so that it
//! renders with any values that a template can take.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::archive::{self, ChartFiles};
use super::{Refusal, digest, markers};
use crate::base::model::Version;
use crate::base::source::{Origin, Source, Value};
use crate::base::system::{Scratch, file_name, folder_of, program};
use crate::helm::Chart;
use crate::helm::facts::Condition;
use crate::helm::part::TAGS;
use crate::helm::render::{HELM, as_written, without_checks};
use crate::languages::read::{Files, yaml};

/// Helm's own default changes with its version, and the description should not.
const KUBERNETES: &str = "1.34.0";
/// Where a template of ours goes.
pub(super) const OUR_TEMPLATE: &str = "templates/taintconv.yaml";
/// Ours prints its results as comments that start so, which Helm passes on unparsed.
pub(super) const RESULT: &str = "#taintconv ";

pub(super) struct Lab {
    pub name: String,
    pub version: Version,
    pub written_version: String,
    pub source: Option<String>,
    pub digest: String,
    /// The chart itself, then its subcharts, parents first.
    pub units: Vec<Unit>,
    /// Where the values of the hubs' charts stand, which are known in more depth.
    pub left_out: Vec<String>,
    /// As Helm merges them, with every subchart switched on.
    pub defaults: Json,
    pub templates: BTreeMap<PathBuf, Arc<Source>>,
    /// All but the templates.
    files: ChartFiles,
}

/// The chart, or one of its subcharts.
pub(super) struct Unit {
    pub name: String,
    pub folder: PathBuf,
    /// Where its values stand.
    pub prefix: Vec<String>,
    /// What Chart.yaml makes it depend on.
    pub switches: Vec<Condition>,
}

impl Lab {
    pub fn open(path: &Path, files: &Files) -> Result<Self, Refusal> {
        let mut files = archive::open(path, files)?;
        let digest = digest::of_files(&files);
        files.retain(|path, _| !is_of_no_use(path));
        let manifest = manifest(&files, Path::new("Chart.yaml"));
        let text = |field: &str| manifest[field].as_str().map(str::to_owned);
        let stated = text("name").zip(text("version"));
        let (name, written_version) = stated.ok_or_else(|| {
            Refusal::new(
                "its Chart.yaml is no YAML with a `name` and a `version`",
                "mend that file",
            )
        })?;
        let mut lab = Self {
            version: Version::parse(&written_version).unwrap_or_default(),
            source: text("home").or(manifest["sources"][0].as_str().map(str::to_owned)),
            units: Vec::new(),
            left_out: Vec::new(),
            defaults: Json::Null,
            templates: BTreeMap::new(),
            name: name.clone(),
            written_version,
            digest,
            files,
        };
        lab.add_unit(Unit {
            name,
            folder: PathBuf::new(),
            prefix: Vec::new(),
            switches: Vec::new(),
        });
        lab.take_templates();
        lab.defaults = lab.ask_for_defaults()?;
        Ok(lab)
    }

    fn add_unit(&mut self, unit: Unit) {
        let (folder, prefix, switches) =
            (unit.folder.clone(), unit.prefix.clone(), unit.switches.clone());
        self.units.push(unit);
        let listed = dependencies(&self.files, &folder);
        for (name, own_folder) in subcharts(&self.files, &folder) {
            let is_a_hub = Chart::named(&name).is_some_and(|known| !known.is_supporting());
            let mut entries = Vec::from_iter(listed.iter().filter(|own| own["name"] == name));
            if entries.is_empty() {
                entries.push(&Json::Null);
            }
            for entry in entries {
                let key = entry["alias"].as_str().unwrap_or(&name).to_owned();
                let own_prefix = [&prefix[..], std::slice::from_ref(&key)].concat();
                // A chart may hold a subchart twice, packed and unpacked.
                if self.units.iter().any(|known| known.prefix == own_prefix) {
                    continue;
                }
                if is_a_hub {
                    self.left_out.push(own_prefix.join("."));
                    continue;
                }
                let switches = switches.iter().cloned().chain(switch_of(entry, &prefix)).collect();
                let folder = own_folder.clone();
                self.add_unit(Unit { name: key, folder, prefix: own_prefix, switches });
            }
        }
    }

    fn take_templates(&mut self) {
        let is_a_template =
            |path: &PathBuf, _: &mut Vec<u8>| path.iter().any(|part| part == "templates");
        for (path, bytes) in self.files.extract_if(.., is_a_template) {
            let text = String::from_utf8_lossy(&bytes);
            if !text.contains("\nkind: CustomResourceDefinition") || text.contains("define ") {
                let source = Source::new(path.to_string_lossy(), Origin::Builtin, lenient(&text));
                self.templates.insert(path, source);
            }
        }
    }

    fn ask_for_defaults(&self) -> Result<Json, Refusal> {
        let mut files = self.files_for_helm(Switched::AllOn);
        let ours = format!("kind: None\n{RESULT}{{{{ toJson .Values }}}}\n");
        files.insert(OUR_TEMPLATE.into(), ours.into_bytes());
        let printed = helm_template(&scratch(&files)?, &json!({})).map_err(|fault| {
            let is_missing = fault == program::absence(HELM);
            let remedy = if is_missing {
                "install Helm 3.16 or later"
            } else {
                "see that `helm template` takes it"
            };
            Refusal::new(fault, remedy)
        })?;
        let values =
            printed.lines().find_map(|line| serde_json::from_str(line.strip_prefix(RESULT)?).ok());
        values.ok_or_else(|| {
            Refusal::new("Helm prints nothing of it", "give a chart that can be installed")
        })
    }

    /// All but the templates.
    pub fn files_for_helm(&self, switched: Switched) -> ChartFiles {
        let mut files = self.files.clone();
        for path in self.files.keys().filter(|path| is_a_listing(path)) {
            let Json::Object(mut listing) = manifest(&self.files, path) else { continue };
            listing.remove("kubeVersion");
            let dependencies = listing.get_mut("dependencies").and_then(Json::as_array_mut);
            for entry in dependencies.into_iter().flatten().filter_map(Json::as_object_mut) {
                entry.retain(|field, _| {
                    switched == Switched::ByValues
                        || !matches!(field.as_str(), "condition" | "tags")
                });
            }
            files.insert(path.clone(), Json::from(listing).to_string().into_bytes());
        }
        files
    }

    pub fn defaults_of(&self, unit: &Unit) -> &Json {
        at(&self.defaults, &unit.prefix)
    }

    pub fn templates_of(&self, unit: &Unit) -> impl Iterator<Item = (&PathBuf, &Arc<Source>)> {
        let folder = unit.folder.join("templates");
        self.templates.iter().filter(move |(path, _)| path.starts_with(&folder))
    }

    /// All that the unit's templates may load with `.Files`.
    pub fn other_texts_of(&self, unit: &Unit) -> String {
        let is_its_own = |path: &Path| {
            let own = path.strip_prefix(&unit.folder);
            own.is_ok_and(|own| !own.starts_with("charts") && own != Path::new("values.yaml"))
        };
        let own = self.files.iter().filter(|(path, _)| is_its_own(path));
        own.map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect()
    }

    /// What Helm calls the folder of the unit's templates.
    pub fn printed_folder(&self, unit: &Unit) -> String {
        let subcharts: String = unit.prefix.iter().map(|key| format!("/charts/{key}")).collect();
        format!("{}{subcharts}/templates", self.name)
    }
}

/// Which subcharts Helm renders.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Switched {
    AllOn,
    ByValues,
}

impl Unit {
    /// A path of its own values, as seen from the top.
    pub fn dotted(&self, path: &[String]) -> String {
        [&self.prefix[..], path].concat().join(".")
    }
}

pub(super) fn keys_of(dotted: &str) -> Vec<String> {
    dotted.split('.').map(str::to_owned).collect()
}

/// Null, if it is not there.
pub(super) fn at<'a>(root: &'a Json, path: &[String]) -> &'a Json {
    path.iter().fold(root, |value, key| &value[key])
}

/// Whatever is in the way becomes a map.
pub(super) fn put(root: &mut Json, path: &[String], value: Json) {
    let mut place = root;
    for key in path {
        if !place.is_object() {
            *place = json!({});
        }
        place = &mut place[key];
    }
    *place = value;
}

pub(super) fn scratch(files: &ChartFiles) -> Result<Scratch, Refusal> {
    Scratch::with(files).map_err(|error| {
        Refusal::new(format!("it cannot be copied: {error}"), "make room in the temporary folder")
    })
}

/// What Helm prints, or else what it says.
pub(super) fn helm_template(chart: &Scratch, values: &Json) -> Result<String, String> {
    let mut helm = Command::new(HELM);
    // With our word for both, a pod that repeats either is seen to.
    helm.args(["template", markers::WORD, "--namespace", markers::WORD]);
    helm.args(["--kube-version", KUBERNETES, "--values", "-"]).arg(chart.path());
    // Each run is short, and collecting its garbage would take a third of it.
    helm.env("GOGC", "800");
    let output = program::run(&mut helm, values.to_string().as_bytes())?;
    Ok(String::from_utf8_lossy(&output).into_owned())
}

/// Whether a chart lists its dependencies in such a file.
pub(super) fn is_a_listing(path: &Path) -> bool {
    path.ends_with("Chart.yaml") || path.ends_with("requirements.yaml")
}

/// The entries that the chart in `folder` lists.
pub(super) fn dependencies(files: &ChartFiles, folder: &Path) -> Vec<Json> {
    let listed = |name| manifest(files, &folder.join(name))["dependencies"].as_array().cloned();
    listed("requirements.yaml").or_else(|| listed("Chart.yaml")).unwrap_or_default()
}

/// The name and the folder of each chart in its `charts`.
pub(super) fn subcharts(files: &ChartFiles, folder: &Path) -> Vec<(String, PathBuf)> {
    let charts = folder.join("charts");
    let mut found = Vec::new();
    for path in files.keys() {
        if path.ends_with("Chart.yaml") && folder_of(path).parent() == Some(&charts) {
            let name = manifest(files, path)["name"].as_str().unwrap_or_default().to_owned();
            found.push((name, folder_of(path).to_owned()));
        }
    }
    found
}

fn manifest(files: &ChartFiles, path: &Path) -> Json {
    let text = String::from_utf8_lossy(files.get(path).map_or(&[][..], Vec::as_slice));
    let parsed = yaml::parse(&Source::new("", Origin::Builtin, text)).unwrap_or_default();
    parsed.documents.into_iter().find(Value::is_map).map_or(Json::Null, |own| as_written(&own))
}

/// A schema would refuse the markers, and may refer to others on the web.
fn is_of_no_use(path: &Path) -> bool {
    let name = file_name(path);
    let is_a_definition =
        folder_of(path).ends_with("crds") && name != "Chart.yaml" && name != "values.yaml";
    is_a_definition
        || name.ends_with(".md")
        || ["values.schema.json", "NOTES.txt", "Chart.lock", "requirements.lock"].contains(&&*name)
}

fn lenient(template: &str) -> String {
    let mut text = String::new();
    for line in without_checks(template).lines() {
        // A checksum renders whole other templates, and places no pod.
        let is_a_checksum = line.trim_start().starts_with("checksum")
            && line.contains("sha256sum")
            && line.matches("{{").count() == 1
            && line.trim_end().ends_with("}}");
        if is_a_checksum {
            text.extend([line.split("{{").next().unwrap_or_default(), "none"]);
        } else if line.contains("not ") {
            text.push_str(line);
        } else {
            // The pods of an upgrade need a pool too.
            text.push_str(&line.replace(".Release.IsUpgrade", ".Release.IsInstall"));
        }
        text.push('\n');
    }
    text
}

fn switch_of(dependency: &Json, parent: &[String]) -> Option<Condition> {
    let written = dependency["condition"].as_str().unwrap_or_default().split(',').map(str::trim);
    let in_parent = |path: &str| [parent, &[path.to_owned()]].concat().join(".");
    let tags = dependency[TAGS].as_array().into_iter().flatten().filter_map(Json::as_str);
    let paths = written.filter(|path| !path.is_empty()).map(in_parent);
    let paths = Vec::from_iter(paths.chain(tags.map(|tag| format!("{TAGS}.{tag}"))));
    (!paths.is_empty()).then_some(Condition::FirstOf(paths))
}
