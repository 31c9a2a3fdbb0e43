//! Flux's HelmRelease and Kustomization. tests/oracle/test_fields.py holds the tables to Flux's CRDs.

use std::path::{Path, PathBuf};

use super::Context;
use super::folder::{self, FolderDeployment, folder_contents};
use super::post_build::Variables;
use super::values::{self, LIVE_PODS, entries, gap, is_on, label, last_part, unusable};
use crate::base::fields::FieldTable;
use crate::base::findings::wording::quote;
use crate::base::model::Destination;
use crate::base::source::{Cause, Gap, Unknown, Value};
use crate::formats::without_short_placeholders;
use crate::helm::spec::{ChartRef, HelmRelease, Layer, PublishedChart, Typing};
use crate::languages::kustomize::bears_on_placement;

const HELM_RELEASE: FieldTable =
    FieldTable { nested: &[("spec", &RELEASE_SPEC)], ..FieldTable::OBJECT };

const RELEASE_SPEC: FieldTable = FieldTable {
    applied: &["values", "targetNamespace", "kubeConfig"],
    harmless: &[
        "commonMetadata",
        "dependsOn",
        "driftDetection",
        "healthCheckExprs",
        "install",
        "interval",
        "maxHistory",
        "persistentClient",
        "releaseName",
        "rollback",
        "serviceAccountName",
        "storageNamespace",
        "suspend",
        "test",
        "timeout",
        "uninstall",
        "upgrade",
        "waitStrategy",
    ],
    nested: &[
        ("chart", &CHART),
        ("chartRef", &REFERENCE),
        ("valuesFrom", &VALUES_FROM),
        ("postRenderers", &POST_RENDERER),
    ],
    ..FieldTable::EMPTY
};

const CHART: FieldTable =
    FieldTable { harmless: &["metadata"], nested: &[("spec", &CHART_SPEC)], ..FieldTable::EMPTY };

const CHART_SPEC: FieldTable = FieldTable {
    applied: &["chart", "version", "valuesFiles", "valuesFile", "ignoreMissingValuesFiles"],
    harmless: &["interval", "reconcileStrategy", "suspend", "verify"],
    nested: &[("sourceRef", &REFERENCE)],
    ..FieldTable::EMPTY
};

const REFERENCE: FieldTable =
    FieldTable { applied: &["apiVersion", "kind", "name", "namespace"], ..FieldTable::EMPTY };

const VALUES_FROM: FieldTable = FieldTable {
    applied: &["kind", "name", "valuesKey", "targetPath", "literal"],
    // What the files lack may still be in the cluster.
    harmless: &["optional"],
    ..FieldTable::EMPTY
};

const POST_RENDERER: FieldTable =
    FieldTable { nested: &[("kustomize", &POST_RENDERER_PATCHES)], ..FieldTable::EMPTY };

const POST_RENDERER_PATCHES: FieldTable = FieldTable {
    applied: &["patches", "patchesStrategicMerge", "patchesJson6902"],
    harmless: &["images"],
    ..FieldTable::EMPTY
};

const KUSTOMIZATION: FieldTable =
    FieldTable { nested: &[("spec", &KUSTOMIZATION_SPEC)], ..FieldTable::OBJECT };

const KUSTOMIZATION_SPEC: FieldTable = FieldTable {
    applied: &[
        "path",
        "components",
        "ignoreMissingComponents",
        "patches",
        "targetNamespace",
        "namePrefix",
        "nameSuffix",
        "kubeConfig",
    ],
    harmless: &[
        "commonMetadata",
        "decryption",
        "deletionPolicy",
        "dependsOn",
        "force",
        "healthCheckExprs",
        "healthChecks",
        "images",
        "interval",
        "prune",
        "retryInterval",
        "serviceAccountName",
        "suspend",
        "timeout",
        "validation",
        "wait",
    ],
    gaps: &[
        ("patchesStrategicMerge", "is from an older Flux, and is not applied"),
        ("patchesJson6902", "is from an older Flux, and is not applied"),
    ],
    nested: &[("sourceRef", &REFERENCE), ("postBuild", &POST_BUILD)],
};

const POST_BUILD: FieldTable = FieldTable {
    applied: &["substitute"],
    nested: &[("substituteFrom", &SUBSTITUTE_FROM)],
    ..FieldTable::EMPTY
};

const SUBSTITUTE_FROM: FieldTable =
    FieldTable { applied: &["kind", "name"], harmless: &["optional"], ..FieldTable::EMPTY };

/// The name that `flux bootstrap` gives the source for its own repository.
const OWN_SOURCE: &str = "flux-system";

pub(super) fn release(object: &Value, context: &mut Context) -> Option<()> {
    let spec = object.get("spec")?;
    let namespace = label(object, "metadata.namespace");
    let mut gaps = HELM_RELEASE.gaps_in(object, LIVE_PODS);
    let mut release = HelmRelease {
        installed_as: label(spec, "releaseName").or_else(|| {
            Some(format!("{}-{}", label(spec, "targetNamespace")?, label(object, "metadata.name")?))
        }),
        namespace: label(spec, "targetNamespace").or(namespace.clone()),
        existence_doubt: unknown_cluster(spec),
        destination: destination(spec),
        ..values::release_named_after(object, "release")
    };
    match (spec.at("chart.spec"), spec.get("chartRef")) {
        (Some(chart), _) => add_chart(&mut release, chart, namespace.as_deref(), context)?,
        (None, Some(reference)) => match referred(reference, namespace.as_deref(), context) {
            Some(source) if label(reference, "kind").as_deref() == Some("HelmChart") => {
                gaps.extend(CHART_SPEC.gaps_in(source.get("spec")?, LIVE_PODS));
                add_chart(&mut release, source.get("spec")?, namespace.as_deref(), context)?;
            }
            source => release.chart = Some(chart_in_registry(reference, source.as_ref())?),
        },
        (None, None) => return None,
    }

    let own_values = spec.get("values").map(|own| values::inline(own, context)).unwrap_or_default();
    let mut at_target_paths = Vec::new();
    for source in entries(spec, "valuesFrom") {
        let layers = values_from(source, namespace.as_deref(), context);
        // A target path wins over the release's own values too.
        if source.has("targetPath") && !own_values.is_empty() {
            at_target_paths.extend(layers);
        } else {
            release.layers.extend(layers);
        }
    }
    release.values_home = values::home(spec, "values");
    release.layers.extend(own_values);
    release.layers.extend(at_target_paths);
    for renderer in entries(spec, "postRenderers") {
        if bears_on_placement(renderer) {
            gaps.push(gap("a post-renderer changes its placement", &renderer.span));
        }
    }
    context.add_release(release, &gaps);
    Some(())
}

fn destination(spec: &Value) -> Option<Destination> {
    let Some(config) = spec.get("kubeConfig") else { return Some(Destination::Local) };
    label(config, "secretRef.name").or(label(config, "configMapRef.name")).map(Destination::Named)
}

/// For a `kubeConfig` that gives no destination.
fn unknown_cluster(spec: &Value) -> Option<Gap> {
    let config = spec.get("kubeConfig").filter(|_| destination(spec).is_none())?;
    let message = "`kubeConfig` sends it to a cluster that may not be this one";
    let remedy = "check it against that cluster's pools";
    Some(Unknown::gap(Cause::Unresolved, message, remedy, &config.span))
}

fn referred(reference: &Value, namespace: Option<&str>, context: &mut Context) -> Option<Value> {
    let own = label(reference, "namespace");
    let (kind, name) = (label(reference, "kind")?, label(reference, "name")?);
    context.object(&kind, &name, own.as_deref().or(namespace), &reference.span)
}

/// An OCIRepository's address ends in the chart's name. If it is not at hand, its own name stands in.
fn chart_in_registry(reference: &Value, source: Option<&Value>) -> Option<ChartRef> {
    let address = source.and_then(|source| label(source, "spec.url"));
    let name = address.as_deref().map(last_part);
    Some(ChartRef::Published(PublishedChart {
        name: name.map(str::to_owned).or(label(reference, "name"))?,
        version: source
            .and_then(|source| label(source, "spec.ref.semver").or(label(source, "spec.ref.tag"))),
        repository: address,
    }))
}

fn add_chart(
    release: &mut HelmRelease,
    spec: &Value,
    namespace: Option<&str>,
    context: &mut Context,
) -> Option<()> {
    let (path, reference) = (label(spec, "chart")?, spec.get("sourceRef"));
    let source = reference.and_then(|reference| referred(reference, namespace, context));
    let is_published =
        label(spec, "sourceRef.kind").map_or(!path.contains('/'), |kind| kind == "HelmRepository");
    let folder = context
        .in_repository(&spec.span, &path)
        .filter(|folder| !is_published && context.is_a_chart(folder));
    let names = [entries(spec, "valuesFile"), entries(spec, "valuesFiles")].concat();
    let mut has_defaults = entries(spec, "valuesFiles").is_empty();
    for name in &names {
        let file = name.as_str().map(|file| file.trim_start_matches("./"));
        let own = format!("{}/values.yaml", path.trim_start_matches("./").trim_end_matches('/'));
        if file == Some(if is_published { "values.yaml" } else { &own }) {
            has_defaults = true;
            continue;
        }
        // These are paths in the chart's source, so they are ours only if the chart is.
        let found =
            folder.as_ref().and(file).and_then(|file| context.in_repository(&name.span, file));
        let may_be_missing = folder.is_some() && is_on(spec, "ignoreMissingValuesFiles");
        if found.is_some() || file.is_none() || !may_be_missing {
            release.layers.push(values::file(name, found));
        }
    }
    if !has_defaults
        && folder.as_ref().is_some_and(|folder| context.files.is_file(&folder.join("values.yaml")))
    {
        release.layers.push(Layer::Gap(gap(
            "`valuesFiles` leaves out the chart's own values.yaml",
            &names[0].span,
        )));
    }
    release.chart = Some(match folder {
        Some(folder) => ChartRef::Folder(folder),
        None => ChartRef::Published(PublishedChart {
            name: last_part(&path).to_owned(),
            version: label(spec, "version").filter(|_| is_published),
            repository: source
                .and_then(|source| label(&source, "spec.url"))
                .or(label(spec, "sourceRef.name")),
        }),
    });
    Some(())
}

fn values_from(source: &Value, namespace: Option<&str>, context: &mut Context) -> Vec<Layer> {
    let Some(name) = source.get("name") else {
        return vec![Layer::Gap(unusable(source, "this entry"))];
    };
    let is_a_secret = label(source, "kind").as_deref() != Some("ConfigMap");
    let content = if is_a_secret { None } else { config_map_entry(source, namespace, context) };
    let missing = || {
        let message = format!("the values in {} are not at hand", quote(name.partial_text()));
        Unknown::gap(Cause::Unresolved, message, "add their file to the inputs", &name.span)
    };
    match (source.get("targetPath"), content) {
        (Some(path), Some(content)) => at_target_path(path, &content, source),
        (Some(path), None) => values::assignment(path, &missing().into(), Typing::Text),
        (None, Some(content)) => {
            values::inline(&content, context).into_iter().map(without_blanks).collect()
        }
        (None, None) if is_a_secret => vec![values::secret(name)],
        (None, None) => vec![Layer::Gap(missing())],
    }
}

fn config_map_entry(
    source: &Value,
    namespace: Option<&str>,
    context: &mut Context,
) -> Option<Value> {
    let map = referred(source, namespace, context)?;
    let key = source.get("valuesKey").map_or(Some("values.yaml"), Value::as_str)?;
    let content = map.get("data")?.get(key)?;
    context.deployed.ledger.count_as_judged(&content.span);
    Some(content.clone())
}

fn at_target_path(path: &Value, content: &Value, source: &Value) -> Vec<Layer> {
    let content = without_short_placeholders(content);
    let Some(text) = content.as_str() else {
        return values::assignment(path, &content, Typing::Guessed);
    };
    let is_quoted = ['"', '\''].iter().any(|mark| text.starts_with(*mark) && text.ends_with(*mark));
    let (text, typing) = if is_on(source, "literal") {
        (text.replace('\\', "\\\\").replace(',', "\\,").replace('{', "\\{"), Typing::Text)
    } else if is_quoted {
        (text.trim_matches(['"', '\'']).to_owned(), Typing::Text)
    } else {
        (text.to_owned(), Typing::Guessed)
    };
    values::assignment(path, &Value::text(text, &content.span), typing)
}

/// `postBuild` fills in a ConfigMap as it does any object.
fn without_blanks(layer: Layer) -> Layer {
    match layer {
        Layer::Inline(values) => Layer::Inline(without_short_placeholders(&values)),
        other => other,
    }
}

pub(super) fn kustomization(object: &Value, context: &mut Context) -> Option<()> {
    let spec = object.get("spec")?;
    let place = &spec.get("path").unwrap_or(spec).span;
    let path = spec.get("path").map_or(Some("./"), Value::as_str)?;
    let Some(folder) = folder_in_source(object, path, context) else {
        context.deployed.ledger.add_gaps([folder::from_elsewhere(path, place)]);
        return Some(());
    };
    let contents = folder_contents(&folder, context.files);
    let mut deployment = FolderDeployment::new(folder, contents, place);
    deployment.gaps = KUSTOMIZATION.gaps_in(object, LIVE_PODS);
    deployment.existence_doubt = unknown_cluster(spec);
    deployment.destination = destination(spec);
    deployment.apply("namespace", spec.get("targetNamespace"));
    deployment.apply("components", components(spec, &deployment.folder, context).as_ref());
    for field in ["patches", "namePrefix", "nameSuffix"] {
        deployment.apply(field, spec.get(field));
    }
    deployment.variables = Variables::of(object, context);
    deployment.deployer = label(object, "metadata.name")
        .map(|name| format!("{}/{name}", label(object, "metadata.namespace").unwrap_or_default()));
    context.deployed.folders.push(deployment);
    Some(())
}

fn components(spec: &Value, folder: &Path, context: &Context) -> Option<Value> {
    let listed = spec.get("components")?;
    if !listed.is_list() || !is_on(spec, "ignoreMissingComponents") {
        return Some(listed.clone());
    }
    let may_be_there = |entry: &&Value| {
        entry.as_str().is_none_or(|path| context.in_folder(folder, path).is_some())
    };
    Some(Value::list(listed.items().iter().filter(may_be_there).cloned().collect(), &listed.span))
}

/// Nothing, if the path is not in this repository, or the source is plainly another.
fn folder_in_source(object: &Value, path: &str, context: &mut Context) -> Option<PathBuf> {
    let reference = object.at("spec.sourceRef");
    let namespace = label(object, "metadata.namespace");
    let is_own = reference
        .and_then(|reference| label(reference, "name"))
        .is_some_and(|name| name == OWN_SOURCE);
    let theirs = reference.and_then(|reference| referred(reference, namespace.as_deref(), context));
    let ours = context.object("GitRepository", OWN_SOURCE, None, &object.span);
    let is_in_git = label(object, "spec.sourceRef.kind").is_none_or(|kind| kind == "GitRepository");
    let is_another = match (
        theirs.as_ref().and_then(repository_name),
        ours.as_ref().and_then(repository_name),
    ) {
        (Some(theirs), Some(ours)) => is_in_git && theirs != ours,
        _ => false,
    };
    let folder =
        context.in_repository(&object.span, path).filter(|found| context.files.is_folder(found))?;
    let has_a_kustomization = folder::kustomization_in(&folder, context.files).is_some();
    let is_ours = !folder::is_the_top(path) || is_own || (is_in_git && has_a_kustomization);
    (is_ours && !is_another).then_some(folder)
}

/// The last part of a source's address, which is the same over HTTPS and SSH.
fn repository_name(source: &Value) -> Option<String> {
    let address = label(source, "spec.url")?.to_ascii_lowercase();
    Some(address.trim_end_matches('/').trim_end_matches(".git").rsplit('/').next()?.to_owned())
}
