//! Argo CD's Application. The tables follow its CRD, manifests/crds/application-crd.yaml.

use std::path::{Path, PathBuf};

use globset::Glob;

use super::Context;
use super::folder::{self, FolderDeployment, has_ending, is_a_kustomization};
use super::values::{self, LIVE_PODS, entries, gap, is_on, label, unusable};
use crate::base::fields::FieldTable;
use crate::base::model::Destination;
use crate::base::source::{Gap, Value, ValuePath};
use crate::base::system::tidy;
use crate::helm::layers::merge;
use crate::helm::spec::{ChartRef, HelmRelease, Layer, PublishedChart, Typing};

const APPLICATION: FieldTable = FieldTable {
    harmless: &["status", "operation"],
    nested: &[("spec", &SPEC)],
    ..FieldTable::OBJECT
};

const SPEC: FieldTable = FieldTable {
    // Each source has the table below, since a gap in one does not reach the others.
    applied: &["source", "sources"],
    harmless: &[
        "ignoreDifferences",
        "info",
        "project",
        "revisionHistoryLimit",
        "syncPolicy",
        // It is a setting of a repository, which the API server drops here.
        "enableOCI",
    ],
    gaps: &[("sourceHydrator", "deploys from another branch")],
    nested: &[("destination", &DESTINATION)],
};

const DESTINATION: FieldTable =
    FieldTable { applied: &["namespace", "name", "server"], ..FieldTable::EMPTY };

const SOURCE: FieldTable = FieldTable {
    applied: &["chart", "path", "repoURL", "targetRevision", "ref", "plugin"],
    harmless: &["name", "tagPrefix"],
    nested: &[("helm", &HELM), ("kustomize", &KUSTOMIZE), ("directory", &DIRECTORY)],
    ..FieldTable::EMPTY
};

const HELM: FieldTable = FieldTable {
    applied: &["valueFiles", "ignoreMissingValueFiles", "values", "valuesObject", "namespace"],
    harmless: &[
        "apiVersions",
        "kubeVersion",
        "passCredentials",
        "releaseName",
        "skipCrds",
        "skipSchemaValidation",
        "skipTests",
        "version",
    ],
    nested: &[("parameters", &PARAMETER), ("fileParameters", &FILE_PARAMETER)],
    ..FieldTable::EMPTY
};

const PARAMETER: FieldTable =
    FieldTable { applied: &["name", "value", "forceString"], ..FieldTable::EMPTY };

const FILE_PARAMETER: FieldTable = FieldTable { applied: &["name", "path"], ..FieldTable::EMPTY };

const KUSTOMIZE: FieldTable = FieldTable {
    applied: &["components", "patches", "replicas", "namespace", "namePrefix", "nameSuffix"],
    harmless: &[
        "apiVersions",
        "commonAnnotations",
        "commonAnnotationsEnvsubst",
        "commonLabels",
        "forceCommonAnnotations",
        "forceCommonLabels",
        "ignoreMissingComponents",
        "images",
        "kubeVersion",
        "labelIncludeTemplates",
        "labelWithoutSelector",
        "version",
    ],
    ..FieldTable::EMPTY
};

const DIRECTORY: FieldTable = FieldTable {
    applied: &["recurse", "include", "exclude"],
    gaps: &[
        ("jsonnet", "gives Jsonnet its arguments"),
        ("disableExtensionFilter", "deploys files of any ending"),
    ],
    ..FieldTable::EMPTY
};

const WHAT: &str = "an Argo CD application";

pub(super) fn application(object: &Value, context: &mut Context) -> Option<()> {
    let several = entries(object, "spec.sources");
    let sources = if several.is_empty() { entries(object, "spec.source") } else { several };
    // A source with only a `ref` lends its files to the others.
    let deploying: Vec<&Value> = sources
        .iter()
        .filter(|source| !source.has("ref") || source.has("chart") || source.has("path"))
        .collect();
    if deploying.is_empty() {
        return None;
    }
    let gaps = APPLICATION.gaps_in(object, LIVE_PODS);
    for source in deploying {
        if add_source(object, source, &gaps, context).is_none() {
            context.leave_unread(
                WHAT,
                &gap("its source names no chart or folder that is known", &source.span),
            );
        }
    }
    Some(())
}

fn add_source(
    object: &Value,
    written: &Value,
    shared_gaps: &[Gap],
    context: &mut Context,
) -> Option<()> {
    let address = label(written, "repoURL");
    let is_in_a_registry = address.as_deref().is_some_and(|url| url.starts_with("oci://"));
    let path = if written.get("chart").is_some() { None } else { Some(label(written, "path")?) };
    let folder = path
        .as_deref()
        .filter(|_| !is_in_a_registry)
        .and_then(|path| context.in_repository(&written.span, path))
        .filter(|folder| context.files.is_folder(folder));
    let source = with_overrides(object, written, folder.as_deref(), context);
    let mut gaps = [shared_gaps, &SOURCE.gaps_in(&source, LIVE_PODS)].concat();
    gaps.extend(
        source
            .get("plugin")
            .map(|plugin| gap("a plugin of Argo CD makes its objects", &plugin.span)),
    );

    let published = |name: &str| {
        // In a registry, the chart's name may bring the rest of its address.
        let (above, name) =
            name.trim_end_matches('/').rsplit_once('/').unwrap_or(("", name.trim_end_matches('/')));
        let is_a_path = !above.is_empty() && path.is_none();
        let repository = address
            .clone()
            .map(|address| if is_a_path { format!("{address}/{above}") } else { address });
        let version =
            label(&source, "targetRevision").filter(|_| path.is_none() || is_in_a_registry);
        ChartRef::Published(PublishedChart { name: name.to_owned(), version, repository })
    };
    let is_the_top = path.as_deref().is_some_and(folder::is_the_top);
    let has_helm = source.get("helm").is_some();
    let chart = match (&path, folder) {
        (None, _) => published(&label(&source, "chart")?),
        (Some(_), Some(folder))
            if context.is_a_chart(&folder)
                && source.get("kustomize").is_none()
                && source.get("directory").is_none() =>
        {
            ChartRef::Folder(folder)
        }
        (Some(_), _) if is_the_top && (is_in_a_registry || has_helm) => {
            published(address.as_deref()?.trim_end_matches(".git"))
        }
        (Some(path), None) if has_helm => published(path),
        (Some(path), folder) => {
            let deployment = folder.map(|folder| FolderDeployment {
                default_namespace: label(object, "spec.destination.namespace"),
                destination: destination(object),
                ..deployment(folder, &source, gaps, context)
            });
            match deployment.filter(|found| {
                !is_the_top || !found.contents.is_empty() && is_ours(found, object, context)
            }) {
                Some(deployment) => context.deployed.folders.push(deployment),
                None => context
                    .deployed
                    .ledger
                    .add_gaps([folder::from_elsewhere(path, &source.get("path")?.span)]),
            }
            return Some(());
        }
    };
    let release = HelmRelease {
        installed_as: label(&source, "helm.releaseName"),
        namespace: label(&source, "helm.namespace").or(label(object, "spec.destination.namespace")),
        layers: layers(object, &source, &chart, context),
        chart: Some(chart),
        destination: destination(object),
        values_home: values::home(&source, "helm.valuesObject"),
        ..values::release_named_after(object, "application")
    };
    context.add_release(release, &gaps);
    Some(())
}

fn destination(object: &Value) -> Option<Destination> {
    let given = |path| label(object, path).filter(|text| !text.is_empty());
    let cluster = given("spec.destination.name").or(given("spec.destination.server"))?;
    let host = cluster.trim_end_matches('/').trim_end_matches(":443");
    let is_local = cluster == "in-cluster"
        || host.trim_end_matches(".cluster.local") == "https://kubernetes.default.svc";
    Some(if is_local { Destination::Local } else { Destination::Named(cluster) })
}

/// Whether the top of this repository is made to be deployed: it has a kustomization, or the
/// Application deploys itself.
fn is_ours(deployment: &FolderDeployment, object: &Value, context: &Context) -> bool {
    let own = object.span.source().and_then(|source| source.path()).map(tidy);
    deployment
        .contents
        .iter()
        .any(|path| Some(path) == own.as_ref() || is_a_kustomization(path, context.files))
}

/// Files in the source's folder can override its settings.
fn with_overrides(
    object: &Value,
    source: &Value,
    folder: Option<&Path>,
    context: &Context,
) -> Value {
    let own = format!(".argocd-source-{}.yaml", label(object, "metadata.name").unwrap_or_default());
    let mut merged = source.clone();
    for path in
        [".argocd-source.yaml", &own].iter().filter_map(|name| context.in_folder(folder?, name))
    {
        let unreadable = || gap(format!("{} cannot be read", path.display()), &source.span).into();
        merged = match context.files.documents_at(&path).first() {
            Some(overrides) if overrides.is_map() => {
                Value { span: source.span.clone(), ..merge(&merged, overrides) }
            }
            _ => ValuePath::default().key("plugin").set(&merged, unreadable()),
        };
    }
    merged
}

fn layers(object: &Value, source: &Value, chart: &ChartRef, context: &Context) -> Vec<Layer> {
    let mut layers = Vec::new();
    let may_be_missing = is_on(source, "helm.ignoreMissingValueFiles");
    for written in entries(source, "helm.valueFiles") {
        let name = with_variables(written, object);
        match locate(&name, chart, context) {
            Place::Ours(Some(path)) => layers.push(Layer::file(path, Some(&name.span))),
            Place::Ours(None) if may_be_missing => {}
            Place::InTheChart
                if name
                    .as_str()
                    .is_some_and(|name| name.trim_start_matches("./") == "values.yaml") => {}
            _ => layers.push(values::file(&name, None)),
        }
    }
    if let Some(own) = source.at("helm.valuesObject").or(source.at("helm.values")) {
        layers.extend(values::inline(own, context));
    }
    // Helm applies `--set`, then `--set-string`, then `--set-file`.
    for typing in [Typing::Guessed, Typing::Text] {
        for entry in entries(source, "helm.parameters") {
            if is_on(entry, "forceString") == (typing == Typing::Text) {
                let filled =
                    entry.rewrite(&mut |part| part.as_str().map(|_| with_variables(part, object)));
                layers.extend(values::set_entry(&filled, typing));
            }
        }
    }
    for entry in entries(source, "helm.fileParameters") {
        let content = Value::from(gap("Argo CD sets this value from a file", &entry.span));
        match entry.get("name") {
            Some(name) => layers.extend(values::assignment(name, &content, Typing::Text)),
            None => layers.push(Layer::Gap(unusable(entry, "this entry"))),
        }
    }
    layers
}

enum Place {
    /// It is a path in this repository, with the file if there is one.
    Ours(Option<PathBuf>),
    /// It is a path in a chart that is not at hand.
    InTheChart,
    Unknown,
}

fn locate(name: &Value, chart: &ChartRef, context: &Context) -> Place {
    let Some(path) = name.as_str().filter(|path| !path.contains("://") && !path.contains('*'))
    else {
        return Place::Unknown;
    };
    // `$name/` stands for the top of the source that has that `ref`.
    let from_the_top = path.strip_prefix('$').and_then(|rest| rest.split_once('/'));
    match (from_the_top, chart) {
        (Some((_, path)), _) => Place::Ours(context.in_repository(&name.span, path)),
        (None, ChartRef::Folder(_)) if path.starts_with('/') => {
            Place::Ours(context.in_repository(&name.span, path))
        }
        (None, ChartRef::Folder(folder)) => Place::Ours(context.in_folder(folder, path)),
        (None, _) => Place::InTheChart,
    }
}

/// Fills in the variables of Argo CD's build environment. Those that the object does not give are
/// unknown.
fn with_variables(text: &Value, object: &Value) -> Value {
    let Some(mut filled) =
        text.as_str().filter(|text| text.contains("$ARGOCD_")).map(str::to_owned)
    else {
        return text.clone();
    };
    // The longer name first, since it starts with the shorter.
    for (variable, path) in [
        ("$ARGOCD_APP_NAMESPACE", "spec.destination.namespace"),
        ("$ARGOCD_APP_NAME", "metadata.name"),
    ] {
        filled =
            filled.replace(variable, &label(object, path).unwrap_or_else(|| "$ARGOCD_".to_owned()));
    }
    if filled.contains("$ARGOCD_") {
        return gap("Argo CD fills in this value", &text.span).into();
    }
    Value::text(filled, &text.span)
}

fn deployment(
    folder: PathBuf,
    source: &Value,
    gaps: Vec<Gap>,
    context: &Context,
) -> FolderDeployment {
    let (files, place) = (context.files, &source.get("path").unwrap_or(source).span);
    let kustomization = folder::kustomization_in(&folder, files);
    let mut deployment = FolderDeployment::new(folder, Vec::new(), place);
    deployment.gaps = gaps;
    if let Some(kustomization) = kustomization.filter(|_| source.get("directory").is_none()) {
        deployment.contents.push(tidy(&kustomization));
        for &field in KUSTOMIZE.applied {
            deployment.apply(field, source.at(&format!("kustomize.{field}")));
        }
        return deployment;
    }
    let is_recursive = is_on(source, "directory.recurse");
    deployment.gaps.extend(source.get("directory").and_then(Value::first_gap).cloned());
    let [include, exclude] = ["directory.include", "directory.exclude"].map(|field| {
        let pattern = label(source, field).filter(|pattern| !pattern.is_empty())?;
        Some(Glob::new(&pattern).ok()?.compile_matcher())
    });
    for path in files.search(&deployment.folder).files.iter().map(|path| tidy(path)) {
        let inside = path.strip_prefix(&deployment.folder).unwrap_or(&path);
        let is_chosen = (is_recursive || inside.iter().count() == 1)
            && include.as_ref().is_none_or(|include| include.is_match(inside))
            && !exclude.as_ref().is_some_and(|exclude| exclude.is_match(inside));
        if has_ending(&path, &["yaml", "yml", "json", "jsonnet"]) {
            if is_chosen {
                deployment.contents.push(path)
            } else {
                deployment.passed_over.push(path)
            }
        }
    }
    deployment
}
