//! Schemas for taintconv's own two files.

use schemars::{Schema, json_schema};
use serde_json::json;

use super::parts::{self, closed, described, flag, list, text};
use crate::base::findings::Rule;
use crate::base::model::{Provider, Role};
use crate::formats::canonical::{LAYOUT, VERSION};
use crate::formats::platform::Facts;
use crate::intake::guess::GUESSES;
use crate::intake::plan::UNLISTED;

fn head() -> [(&'static str, Schema); 2] {
    let version = described(
        json_schema!({"enum": [VERSION]}),
        "The version of this file's format.",
        VERSION.into(),
    );
    [
        ("version", version),
        ("$schema", text("The schema, for editors.", "schemas/canonical.schema.json")),
    ]
}

fn count(description: &str, example: u32) -> Schema {
    described(json_schema!({"type": "integer", "minimum": 0}), description, example.into())
}

fn amounts(description: &str) -> Schema {
    let quantity = json!({"type": ["string", "number"], "minimum": 0, "pattern": r"^\+?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][-+]?[0-9]+)?$"});
    described(
        json_schema!({"type": "object", "additionalProperties": quantity}),
        description,
        json!({"cpu": "3920m", "memory": "31369200Ki"}),
    )
}

fn room() -> Schema {
    let by_machine = json_schema!({"type": "object", "additionalProperties": amounts("What one such node offers to pods.")});
    let fields = [
        (
            "allocatable",
            described(
                by_machine,
                "Exact figures, by machine type.",
                json!({"r5.xlarge": {"cpu": "3920m", "memory": "31369200Ki"}}),
            ),
        ),
        ("nodes", paths("Exports of Nodes, to take those figures from.", "nodes.json")),
        (
            "reserve",
            amounts("What the DaemonSets that are not among the inputs take on each node."),
        ),
    ];
    closed("How much room the nodes have.", &[], fields)
}

fn choice(description: &str, choices: &[&str]) -> Schema {
    described(json_schema!({"enum": choices}), description, json!(choices.first()))
}

pub(super) fn canonical() -> Schema {
    let size = [
        ("min", count("The fewest nodes.", 0)),
        ("max", count("The most nodes.", 10)),
        ("desired", count("The nodes to start with.", 1)),
    ];
    let gpu = [
        ("model", text("The accelerator type, as GKE names it.", "nvidia-tesla-t4")),
        ("count", count("GPUs per node.", 1)),
    ];
    let fields = [
        ("name", text("The pool's name.", "user")),
        (
            "provider",
            choice(
                "The platform, if the pool is for only one. Its limits and additions then apply.",
                &Provider::ALL.map(Provider::name),
            ),
        ),
        (
            "roles",
            list(
                choice("A kind of pod.", &Role::ALL.map(Role::name)),
                "The pods that the pool is for, if its labels and taints do not say.",
            ),
        ),
        ("labels", parts::labels("The labels of the pool's nodes.", &Facts::default())),
        ("taints", parts::taints(LAYOUT.syntax, &Facts::default())),
        ("size", closed("The number of nodes.", &[], size)),
        (
            "machineTypes",
            list(
                text("A machine type.", "n2-highmem-4"),
                "Machine types of any clouds. Each cloud takes those that are its own.",
            ),
        ),
        (
            "gpu",
            closed(
                "GPUs attached to each node. On AWS and Azure the machine type brings them.",
                &[],
                gpu,
            ),
        ),
        (
            "allocatable",
            amounts("What one node offers to pods, as a Node's `status.allocatable` gives it."),
        ),
        ("spot", flag("Use spot capacity.")),
        ("windows", flag("The nodes run Windows.")),
        ("system", flag("On AKS, make it a system pool.")),
        ("sandbox", flag("On GKE, run its pods in gVisor.")),
        ("archTaint", flag("On GKE, false keeps the platform's taint off Arm nodes.")),
    ];
    let pools = list(closed("A node pool.", &["name"], fields), "The node pools.");
    closed(
        "Node pools for any cloud.",
        &["version", "pools"],
        head().into_iter().chain([("pools", pools)]),
    )
}

fn paths(description: &str, example: &str) -> Schema {
    list(text("A path, relative to this file.", example), description)
}

fn guesses() -> Schema {
    list(
        choice("A guess.", &GUESSES.map(|(_, name, _)| name)),
        "What `init` guessed here. Remove it to confirm it.",
    )
}

/// Paths, each of which may come with what was guessed about it.
fn guessed_paths(description: &str, example: &str) -> Schema {
    let fields = [("path", text("A path, relative to this file.", example)), ("guess", guesses())];
    let mut entry =
        closed("A path relative to this file, or one with a guess about it.", &["path"], fields);
    entry.insert("type".into(), json!(["string", "object"]));
    list(entry, description)
}

fn variables(description: &str) -> Schema {
    described(json_schema!({"type": "object"}), description, json!({"environment": "prod"}))
}

fn ignores() -> Schema {
    let fields = [
        (
            "rule",
            choice(
                "The rule.",
                &Rule::ALL
                    .iter()
                    .filter(|rule| !rule.stops_the_job())
                    .map(|rule| rule.name())
                    .collect::<Vec<_>>(),
            ),
        ),
        ("reason", text("Why the finding is acceptable.", "The pool is being phased out.")),
        ("file", text("Only findings in files that match this pattern.", "support/*")),
        (
            "mentions",
            text("Only findings whose message holds this text.", "continuous-image-puller"),
        ),
    ];
    list(
        closed("Findings to leave out.", &["rule", "reason"], fields),
        "Findings that are accepted, each with a reason.",
    )
}

/// The fields that name an entry, or make it stand for several.
fn naming(noun: &str) -> [(&'static str, Schema); 3] {
    let about = format!(
        "A path with `{{{noun}}}` in it, or a list of names. The entry is repeated for each."
    );
    let mut each = text(&about, &format!("config/{{{noun}}}/values.yaml"));
    each.insert("type".into(), json!(["string", "array"]));
    [
        ("name", text(&format!("The {noun}'s name."), "prod")),
        ("each", each),
        (
            "except",
            list(
                text("A name. `*` matches any characters.", "template"),
                "Names that `each` leaves out.",
            ),
        ),
    ]
}

fn release_fields() -> [(&'static str, Schema); 6] {
    let nested = [
        ("file", text("A values file.", "common.yaml")),
        ("under", text("The keys to nest its values under.", "basehub")),
    ];
    let mut layer =
        closed("A values file, or one with the keys to nest it under.", &["file"], nested);
    layer.insert("type".into(), json!(["string", "object"]));
    [
        (
            "chart",
            text(
                "A known chart, with `@VERSION` if you like, or the folder of a wrapper chart.",
                "jupyterhub@4.2.0",
            ),
        ),
        ("values", list(layer, "Values files, weakest first.")),
        (
            "set",
            list(text("As for Helm's --set.", "prePuller.hook.enabled=false"), "Values set last."),
        ),
        ("extVars", variables("External variables for this release's Jsonnet.")),
        (
            "unread",
            paths(
                "Further values files that cannot be read. They may set anything.",
                "values.yaml.j2",
            ),
        ),
        ("guess", guesses()),
    ]
}

fn manifests() -> Schema {
    guessed_paths("Files and folders of workloads.", "manifests")
}

fn releases(description: &str) -> Schema {
    let fields = naming("release").into_iter().chain(release_fields());
    list(closed("A Helm release.", &[], fields), description)
}

fn undecided() -> Schema {
    let candidates = list(text("A cluster's name.", "prod"), "The clusters, likeliest first.");
    let fields = [
        ("candidates", candidates),
        ("manifests", manifests()),
        ("releases", releases("Helm releases.")),
    ];
    list(
        closed("Workloads, and the clusters that they may be for.", &["candidates"], fields),
        "Workloads whose cluster is not known. Each is judged in the one that has its pools.",
    )
}

fn largest_requests() -> Schema {
    let mut requests = amounts("The most that one whole pod asks for.");
    requests.insert("required".into(), json!(["cpu", "memory"]));
    let fields = [
        ("workload", text("A workload's name. `*` matches any characters.", "dask-worker")),
        ("release", text("Only in releases that match this.", "prod")),
        ("requests", requests),
    ];
    list(
        closed("A workload's largest request.", &["workload", "requests"], fields),
        "The largest requests of pods whose size the files do not give, as where Python picks it.",
    )
}

fn stored_tfvars() -> Schema {
    let fields = [
        ("file", text("A path, relative to this file.", "terraform/pools.auto.tfvars")),
        ("provider", choice("The cloud whose module takes it.", &["gke", "eks", "aks"])),
    ];
    list(
        closed("A generated tfvars file.", &["file", "provider"], fields),
        "Files that `taintconv tfvars` makes from the pools. `check` fails if one is out of date.",
    )
}

pub(super) fn fleet() -> Schema {
    let pool = || text("A pool's name. `*` matches any characters.", "user-*");
    let expectation = [
        ("workload", text("A workload's name. `*` matches any characters.", "dask-worker")),
        ("release", text("Only in releases that match this.", "prod")),
        ("pools", list(pool(), "The pools that it belongs on.")),
    ];
    let labels = [("pool", pool()), ("labels", parts::labels("The labels.", &Facts::default()))];
    let shut = [("pool", pool()), ("reason", text("Why it is closed.", "It is being phased out."))];
    let fields = [
        (
            "pools",
            guessed_paths(
                "Files and folders that define the pools. Empty if none does.",
                "terraform/gcp",
            ),
        ),
        ("cluster", text("Of a Terraform root's several clusters, the one that is meant.", "prod")),
        ("workspace", text("What `terraform.workspace` is.", "prod")),
        ("helmVersion", text("The version of the Helm that installs the releases.", "3.16")),
        ("releaseDefaults", closed("Fields for each of the releases.", &[], release_fields())),
        (
            "varFiles",
            guessed_paths(
                "tfvars files for a Terraform root among them.",
                "terraform/gcp/prod.tfvars",
            ),
        ),
        ("vars", variables("Values for the root's variables.")),
        ("extVars", variables("External variables for Jsonnet.")),
        (
            "kubeVersion",
            text("The Kubernetes version. From 1.35, tolerations may use Gt and Lt.", "1.34"),
        ),
        (
            "extendedResourceToleration",
            flag(
                "Whether admission gives a pod that asks for a GPU the toleration for it. The default is the platform's.",
            ),
        ),
        ("manifests", manifests()),
        ("releases", releases("The Helm releases in the cluster.")),
        (
            "labels",
            list(
                closed("Labels of some pools.", &["pool", "labels"], labels),
                "Labels that the nodes have and the files cannot show.",
            ),
        ),
        (
            "closed",
            list(
                closed("A closed pool.", &["pool", "reason"], shut),
                "Pools that are closed on purpose.",
            ),
        ),
        (
            "expect",
            list(
                closed("Where a workload belongs.", &["workload", "pools"], expectation),
                "Where workloads belong.",
            ),
        ),
        ("ignore", ignores()),
        ("room", room()),
        ("largest", largest_requests()),
        ("tfvars", stored_tfvars()),
    ];
    let left_out = [
        ("paths", paths("Files and folders.", "examples")),
        ("reason", text("Why they do not count.", "They are not deployed.")),
    ];
    let defaults = closed("Fields for each of the clusters.", &[], fields.clone());
    let clusters = list(
        closed("A cluster.", &[], naming("cluster").into_iter().chain(fields)),
        "The clusters.",
    );
    closed(
        "A repository's clusters.",
        &["version"],
        head().into_iter().chain([
            ("defaults", defaults),
            ("clusters", clusters),
            ("undecided", undecided()),
            ("unlisted", choice("What becomes of files that no cluster leads to. The default is skip, or survey if there is no `clusters`.", &UNLISTED)),
            ("leaveOut", list(closed("Places that do not count.", &["paths", "reason"], left_out), "Files and folders that are not deployed, each with a reason.")),
            ("unread", paths("Places that may hold pools or pods, and are not understood.", "deploy/worker.yaml.j2")),
            ("confirm", paths("Paths whose guesses are right. `*` matches any characters.", "hubs/*")),
            ("ignore", ignores()),
            ("room", room()),
        ]),
    )
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::formats::canonical::FIELDS;
    use crate::intake::plan::TOP_FIELDS;
    use crate::intake::plan::cluster::CLUSTER_FIELDS;
    use crate::intake::plan::release::RELEASE_FIELDS;
    use crate::intake::plan::undecided::UNDECIDED_FIELDS;

    #[test]
    fn the_schemas_have_exactly_the_fields_that_the_readers_take() {
        let clusters = "/properties/clusters/items";
        for (schema, path, fields) in [
            (canonical(), "/properties/pools/items".to_owned(), &FIELDS[..]),
            (fleet(), String::new(), &TOP_FIELDS),
            (fleet(), "/properties/undecided/items".to_owned(), &UNDECIDED_FIELDS),
            (fleet(), clusters.to_owned(), &CLUSTER_FIELDS),
            (fleet(), format!("{clusters}/properties/releases/items"), &RELEASE_FIELDS),
        ] {
            let described =
                schema.pointer(&format!("{path}/properties")).unwrap().as_object().unwrap();
            assert_eq!(
                described.keys().map(String::as_str).collect::<BTreeSet<_>>(),
                fields.iter().copied().collect()
            );
        }
    }
}
