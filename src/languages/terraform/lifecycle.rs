//! What decides how a change to a block is applied: its provider's version, and `ignore_changes`.

use std::sync::Arc;

use super::eval::Evaluator;
use super::scope::Scope;
use crate::base::source::{Lifecycle, Located, Pin};
use crate::languages::read::hcl::{Block, Expr, ExprKind};

const LOCK_FILE: &str = ".terraform.lock.hcl";

impl Evaluator<'_> {
    pub fn lifecycle(&mut self, block: &Block, module: usize) -> Lifecycle {
        let named = block.body.expr("provider").and_then(|expr| expr.span.text());
        let named = named.and_then(|text| text.trim_matches('"').split('.').next());
        Lifecycle {
            provider: named.map(str::to_owned),
            pins: self.pins(module),
            ignored: ignored_changes(block),
        }
    }

    /// Those of the lock file, the module and the modules above it.
    pub fn pins(&mut self, module: usize) -> Arc<[Pin]> {
        if let Some(known) = self.pins.get(&module) {
            return known.clone();
        }
        let mut pins = match self.instances[module].call.as_ref().map(|(_, scope)| scope.instance) {
            Some(caller) => self.pins(caller).to_vec(),
            None => self.locked_versions(),
        };
        let declared = self.module(module);
        for (name, entry) in &declared.providers {
            pins.extend(self.constraint(name, &entry.expr, module));
        }
        for connection in declared.connections.values() {
            if let Some(version) = connection.body.expr("version") {
                pins.extend(self.constraint(&connection.labels[0], version, module));
            }
        }
        self.pins.entry(module).or_insert(pins.into()).clone()
    }

    fn constraint(&mut self, provider: &str, entry: &Expr, module: usize) -> Option<Pin> {
        let scope = Scope::of(module);
        // The other fields may hold references that mean nothing in an expression.
        let version = match &entry.kind {
            ExprKind::Object(fields) => {
                &fields
                    .iter()
                    .find(|(key, _)| self.eval(key, &scope).as_str() == Some("version"))?
                    .1
            }
            _ => entry,
        };
        let version = self.eval(version, &scope);
        let constraint = Located::new(version.as_str()?.to_owned(), &version.span);
        Some(Pin { provider: provider.to_owned(), constraint, is_locked: false })
    }

    /// Terragrunt keeps a unit's lock file beside its terragrunt.hcl.
    fn locked_versions(&self) -> Vec<Pin> {
        let root = &self.instances[0].module;
        let mut folders = root.under_unit.iter().chain([&root.folder]);
        let lock = folders.find_map(|folder| self.files.referenced(&folder.join(LOCK_FILE)).ok());
        let Some(body) = lock.and_then(|lock| self.files.parse_hcl(&lock).ok()) else {
            return Vec::new();
        };
        body.blocks.iter().filter_map(|block| locked_version(block)).collect()
    }
}

fn locked_version(block: &Block) -> Option<Pin> {
    let version = block.body.text("version")?.to_owned();
    Some(Pin {
        provider: block.labels.first()?.rsplit('/').next()?.to_owned(),
        constraint: Located::new(version, &block.body.expr("version")?.span),
        is_locked: true,
    })
}

fn ignored_changes(block: &Block) -> Vec<Located<String>> {
    let lifecycle = block.body.blocks.iter().find(|nested| nested.kind == "lifecycle");
    let list = match lifecycle {
        Some(lifecycle) => lifecycle.body.expr("ignore_changes").map(|list| &**list),
        None => {
            block.body.expr("lifecycle").and_then(|object| json_field(object, "ignore_changes"))
        }
    };
    match list {
        Some(Expr { kind: ExprKind::Tuple(entries), .. }) => {
            entries.iter().filter_map(dotted_path).collect()
        }
        _ => list.and_then(dotted_path).into_iter().collect(),
    }
}

/// JSON syntax writes a block as an object.
fn json_field<'a>(object: &'a Expr, name: &str) -> Option<&'a Expr> {
    let ExprKind::Object(fields) = &object.kind else { return None };
    let field = fields.iter().find(|(key, _)| key.sketch(|_| None).as_deref() == Some(name));
    field.map(|(_, value)| value)
}

/// `node_config[0].taint` and the older `"node_config.0.taint"` give the same.
fn dotted_path(entry: &Expr) -> Option<Located<String>> {
    let text = entry.span.text()?.replace('[', ".").replace([']', '"', '\\', ' '], "");
    Some(Located::new(text, &entry.span))
}
