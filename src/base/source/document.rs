//! What a reader hands to the codecs. The kind is in the type, so no input can pass for another
//! kind.

use std::sync::Arc;

use super::{Span, Value};
use crate::base::source::Located;

#[derive(Clone, Debug)]
pub(crate) enum Document {
    /// YAML, JSON, or the output of Jsonnet.
    Data(Value),
    /// A Kubernetes object, rebuilt from the text of `kubectl describe`.
    Described(Value),
    /// A list of taints that were typed as `key=value:Effect`.
    Typed(Value),
    Command(ShellCommand),
    Terraform(Box<Block>),
}

/// One command of a script, with its variables expanded.
#[derive(Clone, Debug)]
pub(crate) struct ShellCommand {
    pub words: Vec<Value>,
    /// The comment line above it, or nothing.
    pub comment: String,
    /// That of its first word.
    pub span: Span,
    /// From its first word to its last, as they are written.
    pub whole: Span,
}

/// A Terraform resource, a module call, or the variables of a tfvars file.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub kind: BlockKind,
    pub address: String,
    /// Its arguments.
    pub values: Value,
    /// An unknown `count` or `for_each`, here or on a module above.
    pub existence_doubt: Option<Value>,
    /// For an object in a cluster, the address that its provider connects to.
    pub host: Option<Value>,
    /// What that provider calls a cluster that is made elsewhere.
    pub connects_to: Option<String>,
    /// Each `taint = ...`, which the values do not tell from a `taint` block.
    pub taint_arguments: Vec<Span>,
    /// For a block of a module that may make pools. Those of a plan or a state have none.
    pub lifecycle: Option<Lifecycle>,
    pub span: Span,
}

/// What decides how a change to a block is applied.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lifecycle {
    /// The one that its `provider` argument names.
    pub provider: Option<String>,
    pub pins: Arc<[Pin]>,
    /// The entries of `ignore_changes`, as in `node_config.0.taint`.
    pub ignored: Vec<Located<String>>,
}

/// A constraint on the version of a provider.
#[derive(Clone, Debug)]
pub(crate) struct Pin {
    pub provider: String,
    pub constraint: Located<String>,
    /// It is the lock file's.
    pub is_locked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BlockKind {
    /// With its type.
    Resource(String),
    /// A call that is read by its inputs: the module is well known, or its source is not at hand.
    Module {
        source: String,
        version: Option<String>,
    },
    Variables,
}

impl Document {
    pub fn span(&self) -> &Span {
        match self {
            Self::Data(value) | Self::Described(value) | Self::Typed(value) => &value.span,
            Self::Command(command) => &command.span,
            Self::Terraform(block) => &block.span,
        }
    }

    pub fn as_block(&self) -> Option<&Block> {
        match self {
            Self::Terraform(block) => Some(block),
            _ => None,
        }
    }

    pub fn as_data(&self) -> Option<&Value> {
        match self {
            Self::Data(value) => Some(value),
            _ => None,
        }
    }
}

impl Lifecycle {
    /// The entry of `ignore_changes` that covers the whole argument at `path`.
    pub fn ignoring(&self, path: &str) -> Option<&Span> {
        let covers = |entry: &str| {
            let below = path.strip_prefix(entry);
            matches!(entry, "all" | "*")
                || below.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        self.ignored.iter().find(|entry| covers(&entry.value)).map(|entry| &entry.span)
    }
}

impl Block {
    pub fn new(kind: BlockKind, address: &str, values: Value, span: &Span) -> Self {
        Self {
            kind,
            address: address.to_owned(),
            values,
            existence_doubt: None,
            host: None,
            connects_to: None,
            taint_arguments: Vec::new(),
            lifecycle: None,
            span: span.clone(),
        }
    }

    pub fn resource_type(&self) -> Option<&str> {
        match &self.kind {
            BlockKind::Resource(name) => Some(name),
            _ => None,
        }
    }

    pub fn is_resource(&self, name: &str) -> bool {
        self.resource_type() == Some(name)
    }

    pub fn is_module(&self) -> bool {
        matches!(self.kind, BlockKind::Module { .. })
    }

    pub fn is_variables(&self) -> bool {
        self.kind == BlockKind::Variables
    }

    /// Empty for all but a module.
    pub fn source(&self) -> &str {
        match &self.kind {
            BlockKind::Module { source, .. } => source,
            _ => "",
        }
    }

    /// A module's `version`, or the `ref` of its Git address.
    pub fn version(&self) -> Option<&str> {
        let BlockKind::Module { source, version } = &self.kind else { return None };
        version.as_deref().or_else(|| Some(source.split_once("ref=")?.1))
    }

    /// The name of the submodule that the source ends in, if it does.
    pub fn submodule(&self) -> Option<&str> {
        let path = self.source().split('?').next()?.trim_end_matches('/');
        Some(path.rsplit_once("/modules/")?.1)
    }

    /// Whether it is a module call or a tfvars file that sets any of these.
    pub fn has_input(&self, names: &[&str]) -> bool {
        self.resource_type().is_none() && names.iter().any(|name| self.values.has(name))
    }
}
