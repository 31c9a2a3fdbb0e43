//! Reads taintconv.yaml. docs/fleets.md describes it, and its schema is made from the tables here.

use std::path::{Path, PathBuf};

use super::shorthand::{CLUSTER, RELEASE, Shorthand};
use super::{Member, glob};
use crate::base::fields::Reader;
use crate::base::findings::{Finding, Rule, has_error};
use crate::base::ignore::{self, Ignore};
use crate::base::model::Version;
use crate::base::model::syntax::matches_glob;
use crate::base::source::{Data, Located, Span, Value, ValuePath};
use crate::base::system::tidy;
use crate::formats::canonical;
use crate::helm::{self, HelmRelease, ValuesLayer, ValuesSource};
use crate::intake::inventory::{Input, Inputs};
use crate::jobs::check::Expectation;
use crate::languages::read::Files;
use crate::languages::terraform::Given;

pub(crate) const TOP_FIELDS: [&str; 6] =
    ["$schema", "version", "defaults", "clusters", "ignore", "room"];
pub(crate) const CLUSTER_FIELDS: [&str; 20] = [
    "name",
    "each",
    "except",
    "cluster",
    "workspace",
    "helmVersion",
    "releaseDefaults",
    "pools",
    "varFiles",
    "vars",
    "extVars",
    "kubeVersion",
    "extendedResourceToleration",
    "manifests",
    "releases",
    "labels",
    "closed",
    "expect",
    "ignore",
    "room",
];
pub(crate) const RELEASE_FIELDS: [&str; 7] =
    ["name", "each", "except", "chart", "values", "set", "extVars"];

/// The clusters whose entries are sound, and the faults of the others. `flags` holds what the
/// command line says for all.
pub(crate) fn load(path: &Path, flags: &Inputs, files: &Files) -> (Vec<Member>, Vec<Finding>) {
    let parsed = match files
        .source(path)
        .map_err(Finding::from)
        .and_then(|source| Ok((files.parse(&source)?, Span::whole(&source))))
    {
        Ok(parsed) => parsed,
        Err(finding) => return (Vec::new(), vec![finding]),
    };
    let document = parsed.0.documents.first().cloned().unwrap_or_else(|| Value::null(&parsed.1));
    let mut reader = FleetReader {
        fields: Reader::default(),
        base: path.parent().unwrap_or(Path::new("")),
        files,
    };
    let mut members: Vec<Member> = Vec::new();
    if canonical::check_version(&mut reader.fields, &document) {
        reader.fields.only_fields(&document, "taintconv.yaml", &TOP_FIELDS);
        let shared = reader.ignores(&document);
        let mut for_all = Member::default();
        reader.room(&document, &mut for_all);
        let defaults = reader.defaults(&document, "defaults", &CLUSTER_FIELDS);
        let written =
            reader.fields.list_at(&document, "clusters").ignoring_gap().unwrap_or_default();
        let entries: Vec<Value> = written
            .iter()
            .flat_map(|entry| reader.shorthand().expand(entry, defaults, CLUSTER))
            .collect();
        for entry in &entries {
            let before = reader.fields.findings.len();
            let mut member = reader.cluster(entry, flags);
            if member.name.is_some() && members.iter().any(|other| other.name == member.name) {
                reader.fields.refuse(
                    Rule::InvalidValue,
                    &entry.span,
                    "another cluster has this name",
                    "give each its own",
                );
            }
            member.ignores.extend(shared.clone());
            (member.room, member.node_exports) =
                (for_all.room.clone(), for_all.node_exports.clone());
            reader.room(entry, &mut member);
            members.extend((!has_error(&reader.fields.findings[before..])).then_some(member));
        }
        if document.items_at("clusters").is_empty() {
            reader.fields.refuse(
                Rule::NothingFound,
                &parsed.1,
                "taintconv.yaml lists no clusters",
                "`taintconv init` drafts them",
            );
        }
    }
    (members, [parsed.0.warnings, reader.fields.finish()].concat())
}

/// A gap here is a wrong type, which has been reported and keeps its cluster from being read.
struct FleetReader<'a> {
    fields: Reader,
    /// Paths are relative to the file's folder.
    base: &'a Path,
    files: &'a Files,
}

impl FleetReader<'_> {
    fn shorthand(&mut self) -> Shorthand<'_> {
        Shorthand { reader: &mut self.fields, base: self.base, files: self.files }
    }

    /// `known` are the fields of the entries that it is for.
    fn defaults<'v>(
        &mut self,
        holder: &'v Value,
        field: &str,
        known: &[&str],
    ) -> Option<&'v Value> {
        let defaults = self.fields.map_at(holder, field).ignoring_gap()?;
        let shared: Vec<&str> = known
            .iter()
            .copied()
            .filter(|name| !["name", "each", "except"].contains(name))
            .collect();
        self.fields.only_fields(defaults, &format!("`{field}`"), &shared);
        Some(defaults)
    }

    fn version(&mut self, entry: &Value, field: &str) -> Option<Version> {
        let written = entry.get(field)?;
        let version = self
            .fields
            .text(written, &format!("`{field}`"))
            .ignoring_gap()
            .and_then(|text| Version::parse(&text));
        if version.is_none() {
            self.fields.refuse(
                Rule::InvalidValue,
                &written.span,
                "this is not a version",
                "write one such as \"1.35\"",
            );
        }
        version
    }

    fn required(&mut self, object: &Value, field: &str) -> Located<String> {
        let text = self
            .fields
            .text_at(object, field)
            .ignoring_gap()
            .filter(|text| !text.trim().is_empty());
        if text.is_none() {
            self.fields.refuse(
                Rule::InvalidValue,
                &object.span,
                &format!("this entry needs `{field}`"),
                "add it",
            );
        }
        Located::new(text.unwrap_or_default(), &object.get(field).unwrap_or(object).span)
    }

    fn texts(&mut self, object: &Value, field: &str) -> Vec<String> {
        let items = self.fields.list_at(object, field).ignoring_gap().unwrap_or_default();
        items
            .iter()
            .filter_map(|item| {
                self.fields.text(item, &format!("an entry of `{field}`")).ignoring_gap()
            })
            .collect()
    }

    fn path(&self, text: &str) -> PathBuf {
        tidy(&self.base.join(text))
    }

    fn paths(&mut self, object: &Value, field: &str) -> Vec<PathBuf> {
        let texts = self.texts(object, field);
        let or_itself = |text: &String| {
            Some(self.matching(text))
                .filter(|paths| !paths.is_empty())
                .unwrap_or_else(|| vec![self.path(text)])
        };
        texts.iter().flat_map(or_itself).collect()
    }

    /// A pattern may match nothing. A plain path stands for itself, whether or not it exists.
    fn matching(&self, text: &str) -> Vec<PathBuf> {
        if !text.contains('*') || self.files.system().kind(&self.path(text)).is_some() {
            return vec![self.path(text)];
        }
        glob::matches(self.base, text, self.files).iter().map(|path| self.path(path)).collect()
    }

    /// A map of variables. A list or map among them is written as JSON, which is HCL too.
    fn pairs(&mut self, object: &Value, field: &str) -> Vec<(String, String)> {
        let Some(map) = object.get(field) else { return Vec::new() };
        if !map.is_map() {
            self.fields.wrong_type(
                map,
                &format!("`{field}`"),
                "a map",
                "write each as `name: value`",
            );
        }
        map.fields()
            .map(|(name, value)| {
                (
                    name.to_owned(),
                    value.scalar_text().unwrap_or_else(|| value.to_json().to_string()),
                )
            })
            .collect()
    }

    /// The entries of a list of maps, checked for unknown fields.
    fn entries<'v>(&mut self, object: &'v Value, field: &str, known: &[&str]) -> &'v [Value] {
        let entries = self.fields.list_at(object, field).ignoring_gap().unwrap_or_default();
        entries.iter().for_each(|entry| {
            self.fields.only_fields(entry, &format!("an entry of `{field}`"), known)
        });
        entries
    }

    fn cluster(&mut self, entry: &Value, flags: &Inputs) -> Member {
        self.fields.only_fields(entry, "a cluster", &CLUSTER_FIELDS);
        let mut member = Member {
            name: Some(self.required(entry, "name").value),
            inputs: flags.clone(),
            ..Member::default()
        };
        let inputs = &mut member.inputs;
        inputs.items = ["pools", "manifests"]
            .into_iter()
            .flat_map(|field| self.paths(entry, field))
            .map(Input::Path)
            .collect();
        member.lacks_pool_files =
            entry.get("pools").is_some_and(|pools| pools.is_list() && pools.is_empty());
        if inputs.items.is_empty() && !member.lacks_pool_files {
            self.fields.refuse(
                Rule::InvalidValue,
                &entry.span,
                "this cluster has no `pools`",
                "list the files or folders that define them, or write `pools: []` if none does",
            );
        }
        let files = self.paths(entry, "varFiles").into_iter().map(Given::File);
        let values =
            self.pairs(entry, "vars").into_iter().map(|(name, value)| Given::Value(name, value));
        inputs.variables.given.splice(0..0, files.chain(values));
        inputs.jsonnet.variables.splice(0..0, self.pairs(entry, "extVars"));
        inputs.kube_version = self.version(entry, "kubeVersion").or(inputs.kube_version);
        inputs.only_clusters.extend(self.fields.text_at(entry, "cluster").ignoring_gap());
        if inputs.variables.workspace.is_none() {
            inputs.variables.workspace = self.fields.text_at(entry, "workspace").ignoring_gap();
        }
        if let Some(flag) = entry.get("extendedResourceToleration") {
            member.extended_resource_toleration = Some(flag.is_true());
            if !matches!(flag.data, Data::Bool(_)) {
                self.fields.wrong_type(
                    flag,
                    "`extendedResourceToleration`",
                    "a boolean",
                    "write true or false",
                );
            }
        }
        let helm_version = self.version(entry, "helmVersion");
        let defaults = self.defaults(entry, "releaseDefaults", &RELEASE_FIELDS);
        for written in self.entries(entry, "releases", &RELEASE_FIELDS) {
            for release in self.shorthand().expand(written, defaults, RELEASE) {
                member.releases.push(HelmRelease { helm_version, ..self.release(&release) });
            }
        }
        self.intent(entry, &mut member);
        member.ignores = self.ignores(entry);
        member
    }

    fn release(&mut self, entry: &Value) -> HelmRelease {
        let mut spec = HelmRelease::new().name(self.required(entry, "name").value);
        spec.chart = self.fields.text_at(entry, "chart").ignoring_gap().map(|chart| {
            if helm::means_a_known_chart(&chart, &self.path(&chart), self.files) {
                chart
            } else {
                Path::new(".").join(self.path(&chart)).display().to_string()
            }
        });
        for layer in self.fields.list_at(entry, "values").ignoring_gap().unwrap_or_default() {
            self.fields.only_fields(layer, "a values layer", &["file", "under"]);
            let file = if layer.is_map() {
                Some(self.required(layer, "file").value)
            } else {
                self.fields.text(layer, "a values file").ignoring_gap()
            };
            let under = ValuePath::default().join(layer.str_at("under").unwrap_or_default());
            let paths = file.iter().flat_map(|file| self.matching(file));
            spec.values.extend(paths.map(|path| ValuesLayer {
                source: ValuesSource::File(path),
                under: under.clone(),
            }));
        }
        spec.set = self.texts(entry, "set");
        spec.external_variables = self.pairs(entry, "extVars");
        if spec.is_empty() {
            self.fields.refuse(
                Rule::InvalidValue,
                &entry.span,
                "this release has neither `chart` nor `values`",
                "add one",
            );
        }
        spec
    }

    fn intent(&mut self, cluster: &Value, member: &mut Member) {
        for entry in self.entries(cluster, "labels", &["pool", "labels"]) {
            let labels = entry.get("labels").cloned().unwrap_or_else(|| Value::null(&entry.span));
            member.labels.push((self.required(entry, "pool"), labels));
        }
        for entry in self.entries(cluster, "closed", &["pool", "reason"]) {
            self.required(entry, "reason");
            member.intent.closed.push(self.required(entry, "pool"));
        }
        for entry in self.entries(cluster, "expect", &["workload", "release", "pools"]) {
            let Located { value: workload, span } = self.required(entry, "workload");
            let (release, pools) =
                (self.fields.text_at(entry, "release").ignoring_gap(), self.texts(entry, "pools"));
            if pools.is_empty() {
                self.fields.refuse(
                    Rule::InvalidValue,
                    &entry.span,
                    "this entry needs `pools`",
                    "list the pools that the workload belongs on",
                );
            }
            let expectation = Expectation { workload, release, pools, span };
            member.intent.expectations.extend(for_each_release(expectation, &member.releases));
        }
    }

    /// Puts the `room` of `holder` over the member's.
    fn room(&mut self, holder: &Value, member: &mut Member) {
        let Some(room) = self.fields.map_at(holder, "room").ignoring_gap() else { return };
        self.fields.only_fields(room, "`room`", &["allocatable", "nodes", "reserve"]);
        for (machine, figures) in self
            .fields
            .map_at(room, "allocatable")
            .ignoring_gap()
            .into_iter()
            .flat_map(Value::fields)
        {
            // A machine type may hold dots, so it cannot be part of a path.
            let holder = Value::object([("allocatable", figures.clone())], &figures.span);
            member
                .room
                .allocatable
                .insert(machine.to_owned(), self.fields.stated_amounts(&holder, "allocatable"));
        }
        member.node_exports.extend(self.paths(room, "nodes"));
        if room.has("reserve") {
            member.room.reserve = Some(self.fields.stated_amounts(room, "reserve"));
        }
    }

    fn ignores(&mut self, object: &Value) -> Vec<Ignore> {
        let mut ignores = Vec::new();
        for entry in self.entries(object, "ignore", &["rule", "reason", "file", "mentions"]) {
            let (name, reason) = (self.required(entry, "rule"), self.required(entry, "reason"));
            let file = self
                .fields
                .text_at(entry, "file")
                .ignoring_gap()
                .map(|pattern| self.path(&pattern).display().to_string());
            match Rule::named(&name.value) {
                Some(rule) if !reason.value.is_empty() => ignores.push(Ignore {
                    rule,
                    file,
                    mentions: self.fields.text_at(entry, "mentions").ignoring_gap(),
                }),
                Some(_) => {}
                None => self.fields.report(ignore::unknown_rule(&name.value, &name.span)),
            }
        }
        ignores
    }
}

/// An expectation that names `{release}` stands for one about each release that it covers.
fn for_each_release(written: Expectation, releases: &[HelmRelease]) -> Vec<Expectation> {
    if !written.pools.iter().chain([&written.workload]).any(|text| text.contains(RELEASE)) {
        return vec![written];
    }
    let is_covered = |name: &&String| {
        written
            .release
            .as_ref()
            .is_none_or(|pattern| pattern == RELEASE || matches_glob(pattern, name))
    };
    let about = |name: &String| Expectation {
        workload: written.workload.replace(RELEASE, name),
        release: Some(name.clone()),
        pools: written.pools.iter().map(|pool| pool.replace(RELEASE, name)).collect(),
        span: written.span.clone(),
    };
    let all: Vec<Expectation> =
        releases.iter().flat_map(|release| &release.name).filter(is_covered).map(about).collect();
    // One that covers none stays, to be reported.
    if all.is_empty() { vec![written] } else { all }
}
