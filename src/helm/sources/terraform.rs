//! Terraform's `helm_release`. tests/oracle/test_fields.py holds the tables to the provider's schema.

use std::path::{Path, PathBuf};

use super::Context;
use super::values::{self, LIVE_PODS, entries, gap, label, last_part};
use crate::base::fields::FieldTable;
use crate::base::findings::Start;
use crate::base::model::Destination;
use crate::base::source::{Block, Value, ValuePath};
use crate::base::system::folder_of;
use crate::helm::spec::{ChartRef, HelmRelease, Layer, PublishedChart, Typing};

const HELM_RELEASE: FieldTable = FieldTable {
    applied: &["name", "namespace", "chart", "repository", "version", "values", "postrender"],
    harmless: &[
        "atomic",
        "cleanup_on_fail",
        "create_namespace",
        "dependency_update",
        "description",
        "devel",
        "disable_crd_hooks",
        "disable_openapi_validation",
        "disable_webhooks",
        "force_update",
        "keyring",
        "lint",
        "max_history",
        "pass_credentials",
        "recreate_pods",
        "render_subchart_notes",
        "replace",
        "repository_ca_file",
        "repository_cert_file",
        "repository_key_file",
        "repository_password",
        "repository_username",
        "reset_values",
        "reuse_values",
        "set_wo_revision",
        "skip_crds",
        "take_ownership",
        "timeout",
        "timeouts",
        "upgrade_install",
        "verify",
        "wait",
        "wait_for_jobs",
        // The provider computes these, so only a plan has them.
        "id",
        "manifest",
        "metadata",
        "resources",
        "status",
        // Terraform's own.
        "count",
        "for_each",
        "depends_on",
        "lifecycle",
        "provider",
        "provisioner",
        "connection",
    ],
    nested: &[("set", &SET), ("set_list", &SET), ("set_sensitive", &SET), ("set_wo", &SET)],
    ..FieldTable::EMPTY
};

const SET: FieldTable = FieldTable { applied: &["name", "value", "type"], ..FieldTable::EMPTY };

pub(super) fn is_one(block: &Block) -> bool {
    block.is_resource("helm_release")
}

pub(super) fn release(block: &Block, context: &mut Context) -> Option<()> {
    let arguments = &block.values;
    let mut layers = Vec::new();
    for text in entries(arguments, "values") {
        match whole_file(text) {
            Some(path) => layers.push(Layer::file(path, Some(&text.span))),
            None => layers.extend(values::inline(text, context)),
        }
    }
    for entry in [entries(arguments, "set"), entries(arguments, "set_list")].concat() {
        layers.extend(values::set_entry(&entry, typing_of(&entry)));
    }
    for entry in [entries(arguments, "set_sensitive"), entries(arguments, "set_wo")].concat() {
        layers.extend(values::set_entry(&entry, typing_of(&entry)).into_iter().map(into_sensitive));
    }
    for program in entries(arguments, "postrender") {
        layers.push(Layer::Gap(gap("a program changes what the chart renders", &program.span)));
    }
    let release = HelmRelease {
        name: Some(label(arguments, "name").unwrap_or_else(|| block.address.clone())),
        namespace: label(arguments, "namespace"),
        chart: Some(chart(block, context)?),
        layers,
        destination: block.connects_to.clone().map(Destination::Named),
        declared_at: Some(block.span.clone()),
        values_home: Some((Start::EncodedValues(block.span.clone()), ValuePath::default())),
        ..HelmRelease::new()
    };
    context.add_release(release, &HELM_RELEASE.gaps_in(arguments, LIVE_PODS));
    Some(())
}

fn chart(block: &Block, context: &Context) -> Option<ChartRef> {
    let (chart, repository) = (label(&block.values, "chart")?, label(&block.values, "repository"));
    let own_folder = block.span.source().and_then(|source| source.path()).map(folder_of);
    // The provider puts the repository only before a bare name.
    let path = match &repository {
        Some(repository) if !chart.contains('/') => Path::new(repository).join(&chart),
        _ => PathBuf::from(&chart),
    };
    // Paths start at the root. Terragrunt runs a copy of the module, so there they start at that.
    for start in context.root.into_iter().chain(own_folder) {
        if let Some(folder) =
            context.in_folder(start, path.to_str()?).filter(|folder| context.is_a_chart(folder))
        {
            return Some(ChartRef::Folder(folder));
        }
    }
    Some(ChartRef::Published(PublishedChart {
        name: last_part(&chart).to_owned(),
        version: label(&block.values, "version"),
        repository: repository.or(Some(chart)),
    }))
}

/// The file whose whole text this is, as `file()` gives it.
fn whole_file(text: &Value) -> Option<PathBuf> {
    let source = text.span.source().filter(|source| text.as_str() == Some(&source.text))?;
    source.path().filter(|_| !text.span.is_sensitive()).map(Path::to_owned)
}

fn typing_of(entry: &Value) -> Typing {
    match label(entry, "type").as_deref() {
        Some("string" | "literal") => Typing::Text,
        _ => Typing::Guessed,
    }
}

fn into_sensitive(layer: Layer) -> Layer {
    match layer {
        Layer::Assignment(path, value) => {
            Layer::Assignment(path, values::placed_at(&value, &value.span.clone().into_sensitive()))
        }
        other => other,
    }
}
