//! What the Terraform formats share: the documents that the evaluator gives, and how resources are written.

pub(super) mod inferred;
pub(crate) mod writing;

use super::Decoder;
use super::decode::Layout;
use crate::model::{Cluster, Naming, Pool};
use crate::source::{Span, Value};
use crate::terraform::Interest;

const RESOURCES: [&str; 11] = [
    "google_container_cluster",
    "google_container_node_pool",
    "aws_eks_cluster",
    "aws_eks_node_group",
    "aws_eks_addon",
    "aws_eks_fargate_profile",
    "azurerm_kubernetes_cluster",
    "azurerm_kubernetes_cluster_node_pool",
    "digitalocean_kubernetes_cluster",
    "digitalocean_kubernetes_node_pool",
    // Not a pool, but a sign that an EKS cluster has some that are not modelled.
    "aws_autoscaling_group",
];

const COMMUNITY_MODULES: [&CommunityModule; 3] =
    [&super::gke::module::MODULE, &super::eks::module::MODULE, &super::aks::module::MODULE];

pub(crate) const INTEREST: Interest = Interest {
    resource: |kind| RESOURCES.contains(&kind),
    module_source: |source| COMMUNITY_MODULES.iter().any(|module| module.is_at(source)),
    module_copy: |declares| {
        COMMUNITY_MODULES.iter().any(|module| module.declares.iter().all(|names| names.split('|').any(declares)))
    },
};

/// A well-known module that is read by its inputs, and not by its source.
pub(super) struct CommunityModule {
    /// Parts of its registry and Git addresses, in lowercase.
    pub sources: &'static [&'static str],
    /// Variables and resources that together mark a vendored copy, and not a wrapper. `|` parts the names of one.
    pub declares: &'static [&'static str],
}

impl CommunityModule {
    fn is_at(&self, source: &str) -> bool {
        let source = source.to_ascii_lowercase();
        !source.starts_with('.') && self.sources.iter().any(|known| source.contains(known))
    }
}

/// A resource, a module call, or the variables of a tfvars file.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    document: &'a Value,
    /// Its arguments.
    pub values: &'a Value,
}

impl<'a> Block<'a> {
    pub fn resource(document: &'a Value, kind: &str) -> Option<Self> {
        Self::of(document).filter(|block| block.kind() == "resource" && document.str_at("type") == Some(kind))
    }

    /// A module call or a tfvars file. Plain JSON may be tfvars too.
    pub fn inputs(document: &'a Value) -> Option<Self> {
        match Self::of(document) {
            Some(block) => (block.kind() != "resource").then_some(block),
            None => (document.is_map() && !document.has("kind")).then_some(Self { document, values: document }),
        }
    }

    pub fn of(document: &'a Value) -> Option<Self> {
        document.str_at("terraform").and(document.str_at("address"))?;
        Some(Self { document, values: document.get("values")? })
    }

    pub fn kind(&self) -> &'a str {
        self.document.str_at("terraform").unwrap_or("variables")
    }

    pub fn address(&self) -> &'a str {
        self.document.str_at("address").unwrap_or("variables")
    }

    pub fn source(&self) -> &'a str {
        self.document.str_at("source").unwrap_or_default()
    }

    pub fn version(&self) -> Option<&'a str> {
        self.document.str_at("version").or_else(|| Some(self.source().split_once("ref=")?.1))
    }

    /// The name of the submodule that the source ends in, if it does.
    pub fn submodule(&self) -> Option<&'a str> {
        let path = self.source().split('?').next()?.trim_end_matches('/');
        Some(path.rsplit_once("/modules/")?.1)
    }

    pub fn calls(&self, module: &CommunityModule) -> bool {
        module.is_at(self.source())
    }

    pub fn has_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.values.has(name))
    }

    pub fn is_set(&self, path: &str) -> bool {
        self.values.at(path).and_then(Value::scalar_text).as_deref() == Some("true")
    }

    pub fn span(&self) -> &'a Span {
        &self.document.span
    }

    /// Starts a pool from `object`, which is the block's arguments or a part of them.
    pub fn pool(&self, decoder: &mut Decoder, object: &Value, layout: &Layout, stand_in: &str) -> Pool {
        decoder.terraform = true;
        let mut pool = decoder.pool(object, layout, stand_in);
        if self.span().range().is_some() && object.span.sort_key().0 != self.span().sort_key().0 {
            pool.span = self.span().clone();
        }
        if let Some(doubt) = self.document.get("exists") {
            pool.may_not_exist = decoder.lacks(&mut pool, doubt);
        }
        pool
    }

    /// A pool whose name is its key in a map of [`Self::members`].
    pub fn keyed_pool(&self, decoder: &mut Decoder, object: &Value, layout: &Layout, key: &str) -> Pool {
        let mut pool = self.pool(decoder, object, layout, key);
        pool.may_not_exist |= decoder.lacks(&mut pool, object);
        if object.as_unknown().is_none() {
            pool.naming = Naming::Exact;
        }
        pool
    }

    /// The pools of a list or map, each with its key. An unknown stands for the pools that it hides.
    pub fn members(&self, decoder: &mut Decoder, name: &str) -> Vec<(String, &'a Value)> {
        let Some(collection) = self.values.get(name) else { return Vec::new() };
        let known = collection.known_part().unwrap_or(collection);
        if known.as_unknown().is_none() && !known.is_list() && !known.is_map() {
            decoder.wrong_type(known, &format!("`{name}`"), "a list or a map", "");
        }
        let prefix = format!("{}.{name}", self.address());
        let listed = known.items().iter().enumerate().map(|(index, item)| (format!("{prefix}[{index}]"), item));
        let keyed = known.fields().map(|(key, item)| (key.to_owned(), item));
        let hidden = collection.as_unknown().map(|_| (prefix.clone(), collection));
        listed.chain(keyed).filter(|(_, item)| !item.is_null()).chain(hidden).collect()
    }

    /// Records that the block creates a cluster. A tfvars file is only a part of one.
    pub fn add_cluster(&self, decoder: &mut Decoder, name: Option<&str>, provisions_pools: bool) {
        if self.kind() != "variables" {
            let providers = decoder.siblings.by(|other| provides_for_dns(other).then(String::new));
            let dns_provided_for = !providers.is_empty() || self.document.has("exists");
            let (name, span) = (name.map(str::to_owned), self.span().clone());
            decoder.decoded.clusters.push(Cluster {
                name,
                span,
                dns_provided_for,
                provisions_pools,
                may_be_partial: false,
            });
        }
    }
}

/// A cluster's name, given by itself or at the end of an id.
pub(super) fn cluster_name(value: Option<&Value>) -> Option<String> {
    Some(value?.as_str()?.rsplit('/').next()?.to_owned())
}

/// Whether the block gives CoreDNS a toleration, or a place that is no pool.
fn provides_for_dns(document: &Value) -> bool {
    let may_tolerate = |part: &Value| {
        part.as_unknown().is_some()
            || part.has("tolerations")
            || part.as_str().is_some_and(|text| text.contains("olerations") || text.contains("Fargate"))
    };
    let configures_dns = |part: &Value| {
        let addon = part
            .get("coredns")
            .filter(|_| part.is_map())
            .or((part.str_at("addon_name") == Some("coredns")).then_some(part));
        addon
            .and_then(|addon| addon.get("configuration_values"))
            .is_some_and(|values| values.search(&may_tolerate).is_some())
    };
    matches!(document.str_at("type"), Some("aws_eks_fargate_profile" | "aws_autoscaling_group"))
        || document.at("values.fargate_profiles").is_some_and(|profiles| !profiles.is_empty())
        || document.search(&configures_dns).is_some()
}
