//! The tools that install releases and folders of manifests. Each is one file here, and its rows in
//! [`SOURCES`]. A helmfile is a whole file and no document, so it has a way in of its own.

mod add_ons;
mod application_set;
mod argo;
mod context;
mod editing;
mod envsubst;
mod flux;
mod folder;
mod generators;
mod helmfile;
mod k3s;
mod kustomize;
mod post_build;
mod terraform;
mod values;

pub(crate) use context::{Context, Deployed, ObjectName};
pub(crate) use folder::{FolderDeployment, is_a_kustomization};
pub(crate) use helmfile::{
    Helmfile, RENDER as RENDER_HELMFILE, is_a_template_of_one as is_a_helmfiles_template,
    is_one as is_a_helmfile,
};
pub(crate) use kustomize::release as release_of_kustomize;

use crate::base::source::{Block, Document, Gap, Value, ValuePath};
use crate::formats::without_short_placeholders;

/// Adds what the thing deploys to the context. Gives `None` if it cannot be read at all, which leaves
/// it unread.
type Read<T> = fn(&T, &mut Context) -> Option<()>;

enum Source {
    /// Kubernetes objects of an API group and a kind.
    Object(&'static str, &'static str, Read<Value>),
    /// The same, for a kind that may deploy a folder.
    Deployer(&'static str, &'static str, Read<Value>),
    Terraform(fn(&Block) -> bool, Read<Block>),
}

const SOURCES: [Source; 7] = [
    Source::Object("helm.toolkit.fluxcd.io", "HelmRelease", flux::release),
    Source::Deployer("kustomize.toolkit.fluxcd.io", "Kustomization", flux::kustomization),
    Source::Deployer("argoproj.io", "Application", argo::application),
    Source::Deployer("argoproj.io", "ApplicationSet", application_set::applications),
    Source::Object("helm.cattle.io", "HelmChart", k3s::chart),
    Source::Terraform(terraform::is_one, terraform::release),
    Source::Terraform(add_ons::has_some, add_ons::releases),
];

impl Source {
    fn takes(&self, document: &Document) -> bool {
        match (self, document) {
            (
                Self::Object(group, kind, _) | Self::Deployer(group, kind, _),
                Document::Data(object),
            ) => {
                let text = |key| object.get(key).and_then(Value::as_str).unwrap_or_default();
                text("kind") == *kind && text("apiVersion").split('/').next() == Some(group)
            }
            (Self::Terraform(is_one, _), Document::Terraform(block)) => is_one(block),
            _ => false,
        }
    }
}

/// Whether the document asks for something to be deployed, in a way that a source reads.
pub(crate) fn is_a_declaration(document: &Document) -> bool {
    SOURCES.iter().any(|source| source.takes(document))
}

pub(crate) fn may_deploy_folders(document: &Document) -> bool {
    SOURCES.iter().any(|source| matches!(source, Source::Deployer(..)) && source.takes(document))
}

/// Gives `None` if no source can read the document.
pub(crate) fn read(document: &Document, mut context: Context) -> Option<Deployed> {
    match (SOURCES.iter().find(|source| source.takes(document))?, document) {
        (Source::Object(.., read) | Source::Deployer(.., read), Document::Data(object)) => {
            let (object, doubt) = as_far_as_known(object);
            read(&without_short_placeholders(&object), &mut context)?;
            doubt.iter().for_each(|gap| context.deployed.doubt(gap));
        }
        (Source::Terraform(_, read), Document::Terraform(block)) => read(block, &mut context)?,
        _ => return None,
    }
    Some(context.deployed)
}

/// Kustomize hides the `spec` of an object that it may change in an unknown way.
fn as_far_as_known(object: &Value) -> (Value, Option<Gap>) {
    match object.get("spec").and_then(|spec| spec.known_part().zip(spec.as_unknown())) {
        Some((known, gap)) => {
            (ValuePath::default().key("spec").set(object, known.clone()), Some(gap.clone()))
        }
        None => (object.clone(), None),
    }
}
