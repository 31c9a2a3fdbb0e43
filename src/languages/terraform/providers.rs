//! The clusters that a root's providers connect to.

use std::sync::Arc;

use super::eval::Evaluator;
use super::scope::Scope;
use crate::base::source::{Data, Span, StandsFor, Value};
use crate::languages::read::hcl::{Block, Body, ExprKind};

const DOCUMENTS: [&str; 3] = ["values", "yaml_body", "configuration_values"];

impl Evaluator<'_> {
    /// The `host` of the provider that makes the resource. As a rule it is an attribute of a cluster.
    pub fn host(&mut self, resource: &Block, module: usize) -> Option<Value> {
        let (connection, module) = self.connection(resource, module)?;
        self.setting(&connection, "host", module)
    }

    /// The name of the cluster that the provider looks up for its `host`, or else its context.
    pub fn connects_to(&mut self, resource: &Block, module: usize) -> Option<String> {
        let (connection, module) = self.connection(resource, module)?;
        let name = match self.setting(&connection, "host", module) {
            Some(host) => {
                // A data source's attribute is unknown, and stands where it is referred to.
                let reference = host.as_unknown()?.span.text()?.to_owned();
                let lookups = &self.module(module).cluster_lookups;
                let is_meant = |address: &str| {
                    reference.strip_prefix(address).is_some_and(|rest| rest.starts_with(['.', '[']))
                };
                let (_, lookup) = lookups.iter().find(|(address, _)| is_meant(address))?;
                let name = lookup.body.expr("name")?.clone();
                self.eval(&name, &Scope::of(module))
            }
            None => self.setting(&connection, "config_context", module)?,
        };
        name.as_str().filter(|_| !name.span.is_sensitive()).map(str::to_owned)
    }

    /// Helm's provider has its settings in a `kubernetes` block, or from version 3 on in a map.
    fn setting(&mut self, connection: &Block, name: &str, module: usize) -> Option<Value> {
        let nested = connection.body.blocks.iter().map(|nested| &nested.body);
        if let Some(expr) =
            [&connection.body].into_iter().chain(nested).find_map(|body| body.expr(name))
        {
            return Some(self.eval(expr, &Scope::of(module)));
        }
        self.eval(connection.body.expr("kubernetes")?, &Scope::of(module)).get(name).cloned()
    }

    /// The `provider` block that makes the resource, and the module that has it.
    fn connection(&mut self, resource: &Block, module: usize) -> Option<(Arc<Block>, usize)> {
        let named = resource.body.expr("provider").and_then(|expr| expr.span.text());
        let mut name = named.or(resource.labels[0].split('_').next())?.to_owned();
        let mut module = module;
        while !self.module(module).connections.contains_key(&name) {
            let (call, caller) = self.instances[module].call.clone()?;
            if let Some(ExprKind::Object(passed)) =
                call.body.expr("providers").map(|expr| &expr.kind)
            {
                name = passed
                    .iter()
                    .find(|(inner, _)| inner.span.text() == Some(&name))?
                    .1
                    .span
                    .text()?
                    .to_owned();
            }
            module = caller.instance;
        }
        Some((self.module(module).connections.get(&name)?.clone(), module))
    }

    /// Puts what was encoded in the place of its text, in the arguments that hold documents.
    pub fn decoded(&self, arguments: &Value) -> Value {
        let original = |part: &Value| match (part.stands_for(), &part.data) {
            (Some(StandsFor::Encoding(value)), _) if part.known_part().is_none() => {
                Some(value.clone())
            }
            (_, Data::Text(text)) => self.encoded.get(text).cloned(),
            _ => None,
        };
        arguments.rewrite(&mut |part| {
            let name = DOCUMENTS.into_iter().find(|name| part.has(name))?;
            let mut entries = part.entries()?.clone();
            let entry = entries.get_mut(name)?;
            entry.value = entry.value.rewrite(&mut |inner| original(inner));
            Some(Value::map_of(part.flavor(), entries, &part.span))
        })
    }
}

/// Each `taint = ...` at any depth. JSON syntax writes blocks that way too, and so has none.
pub(super) fn taint_arguments(body: &Body) -> Vec<Span> {
    let own = body.attributes.get("taint").map(|argument| argument.name_span.clone());
    let own = own.filter(|span| !span.source().is_some_and(|source| source.has_suffix(".json")));
    own.into_iter()
        .chain(body.blocks.iter().flat_map(|nested| taint_arguments(&nested.body)))
        .collect()
}
