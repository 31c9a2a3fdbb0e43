//! An entry of `clusters`.

use std::path::PathBuf;

use super::reader::PlanReader;
use super::shorthand::RELEASE;
use crate::base::findings::Rule;
use crate::base::model::Provider;
use crate::base::model::quantity::{CPU, MEMORY};
use crate::base::model::syntax::matches_glob;
use crate::base::source::{Cause, Data, Located, Value};
use crate::helm::HelmRelease;
use crate::intake::guess::Guess;
use crate::intake::intent::{Expectation, LargestRequest};
use crate::intake::inventory::{Input, Inputs};
use crate::intake::member::{Member, StoredTfvars};
use crate::languages::terraform::Given;

pub(crate) const CLUSTER_FIELDS: [&str; 22] = [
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
    "largest",
    "tfvars",
];

impl PlanReader<'_> {
    /// `flags` holds what the command line says for all.
    pub fn cluster(&mut self, entry: &Value, flags: &Inputs) -> Member {
        self.fields.only_fields(entry, "a cluster", &CLUSTER_FIELDS);
        let mut member = Member {
            name: Some(self.required(entry, "name").value),
            inputs: flags.clone(),
            ..Member::default()
        };
        self.inputs(entry, &mut member);
        self.names(entry, &mut member);
        let inputs = &mut member.inputs;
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
        let files =
            self.guessed_paths(entry, "varFiles", &mut member.guesses).into_iter().map(Given::File);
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
        self.releases(entry, &mut member);
        self.intent(entry, &mut member);
        member.intent.largest = self.largest_requests(entry);
        member.tfvars = self.stored_tfvars(entry);
        member.ignores = self.ignores(entry);
        member
    }

    pub fn inputs(&mut self, entry: &Value, member: &mut Member) {
        member.inputs.items = ["pools", "manifests"]
            .into_iter()
            .flat_map(|field| self.guessed_paths(entry, field, &mut member.guesses))
            .map(Input::Path)
            .collect();
        let doubt_at =
            |(guess, path): &(Guess, PathBuf)| Some((path.clone(), guess.doubt_at(path)?));
        member.inputs.doubted = member.guesses.iter().filter_map(doubt_at).collect();
    }

    /// The paths count as they are written, so that it does not matter where the repository lies.
    fn names(&self, entry: &Value, member: &mut Member) {
        member.names.add_name(member.name.as_deref().unwrap_or_default());
        for source in entry.members_at("pools").iter().chain(entry.members_at("varFiles")) {
            if let Some(path) = source.as_str().or(source.name_at("path")) {
                member.names.add_path(path.as_ref());
            }
        }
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

    fn largest_requests(&mut self, cluster: &Value) -> Vec<LargestRequest> {
        let mut all = Vec::new();
        for entry in self.entries(cluster, "largest", &["workload", "release", "requests"]) {
            let mut gap = None;
            let amounts = self.fields.amounts(entry, "requests", &mut gap);
            let lacks_one = !amounts.contains_key(CPU) || !amounts.contains_key(MEMORY);
            // An invalid amount has its own finding.
            if gap.as_ref().map_or(lacks_one, |gap| gap.cause != Cause::Invalid) {
                self.fields.refuse(
                    Rule::InvalidValue,
                    &entry.span,
                    "this entry needs `requests` with both `cpu` and `memory`",
                    "write them as Kubernetes does, as in {cpu: 4, memory: 16Gi}",
                );
            }
            let release = self.fields.text_at(entry, "release").ignoring_gap();
            all.push(LargestRequest {
                workload: self.required(entry, "workload"),
                release,
                amounts,
            });
        }
        all
    }

    fn stored_tfvars(&mut self, cluster: &Value) -> Vec<StoredTfvars> {
        let mut all = Vec::new();
        for entry in self.entries(cluster, "tfvars", &["file", "provider"]) {
            let (file, cloud) = (self.required(entry, "file"), self.required(entry, "provider"));
            match cloud.value.parse() {
                Ok(provider @ (Provider::Gke | Provider::Eks | Provider::Aks)) => {
                    let (file, repository) = (self.path(&file.value), self.path("."));
                    all.push(StoredTfvars { file, provider, repository });
                }
                _ if cloud.value.is_empty() => {}
                _ => {
                    let message = "there is no module for this provider";
                    self.fields.refuse(
                        Rule::InvalidValue,
                        &cloud.span,
                        message,
                        "write gke, eks or aks",
                    );
                }
            }
        }
        all
    }

    /// Puts the `room` of `holder` over the member's.
    pub fn room(&mut self, holder: &Value, member: &mut Member) {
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
