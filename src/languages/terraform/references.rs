//! Names in expressions: variables, locals, other resources and module outputs. Only what is named
//! is evaluated.

use std::sync::Arc;

use super::eval::Evaluator;
use super::scope::Scope;
use super::scope::{Instance, Repetition};
use super::{Outcome, computed, error, sorted_map, types};
use crate::base::findings::wording::quote;
use crate::base::source::{Cause, Data, Flavor, Span, StandsFor, Value};
use crate::base::system::relative;
use crate::languages::read::hcl::Attribute;
use crate::languages::read::hcl::{Access, Block, ExprKind};

impl Evaluator<'_> {
    pub fn reference(
        &mut self,
        root: &str,
        accesses: &[Access],
        scope: &Scope,
        span: &Span,
    ) -> Outcome {
        if let Some(bound) = scope.get(root) {
            return self.traverse(bound.clone(), accesses, scope, span);
        }
        if let Some(value) = self.unit.as_ref().and_then(|unit| unit.reference(root, span)) {
            return self.traverse(value, accesses, scope, span);
        }
        let written = || quote(span.text().unwrap_or(root));
        let Some((name, rest)) =
            accesses.split_first().and_then(|(first, rest)| Some((literal_name(first)?, rest)))
        else {
            return Err(error(span, format!("{} refers to nothing", written())));
        };
        let (instance, module) = (scope.instance, self.module(scope.instance));
        let value = match (root, name) {
            ("var", _) => {
                let declaration = module
                    .variables
                    .get(name)
                    .ok_or_else(|| self.undeclared_name(instance, root, name, span))?;
                self.once(instance, format!("var.{name}"), span, |this| {
                    this.variable(instance, declaration)
                })
            }
            ("local", _) => {
                let local = module
                    .locals
                    .get(name)
                    .ok_or_else(|| self.undeclared_name(instance, root, name, span))?;
                self.local(instance, name, local)
            }
            ("path", "root") => Value::text(".", span),
            ("path", "module") => Value::text(self.path_from_root(&module.folder), span),
            ("terraform" | "tofu", "workspace") => match &self.workspace {
                Some(name) => Value::text(name.as_str(), span),
                None => {
                    let remedy = "name it with --workspace NAME";
                    return Err(Value::unresolved(
                        "the workspace is not in the files",
                        remedy,
                        span,
                    ));
                }
            },
            ("data" | "ephemeral" | "path" | "terraform" | "tofu" | "self", _) => {
                return Err(computed(&written(), span));
            }
            _ => {
                let address = format!("{root}.{name}");
                let block = module
                    .blocks
                    .get(&address)
                    .ok_or_else(|| self.undeclared_name(instance, root, name, span))?;
                return self.block_reference(&address, block, rest, scope, span);
            }
        };
        self.traverse(value, rest, scope, span)
    }

    pub fn local(&mut self, instance: usize, name: &str, local: &Attribute) -> Value {
        self.once(instance, format!("local.{name}"), &local.name_span, |this| {
            this.eval(&local.expr, &Scope::of(instance))
        })
    }

    fn undeclared_name(&mut self, instance: usize, root: &str, name: &str, span: &Span) -> Value {
        self.root_variables.lacks_some |= instance == 0;
        if !self.module(instance).faults.is_empty() {
            Value::unresolved(
                format!("`{root}.{name}` may be declared in a file that cannot be read"),
                "",
                span,
            )
        } else if instance == 0 && self.has_generated_files {
            let remedy = "pipe in the plan: terragrunt show -json PLAN | taintconv validate -";
            Value::unresolved(
                format!("`{root}.{name}` may be declared in a file that Terragrunt generates"),
                remedy,
                span,
            )
        } else {
            error(span, format!("`{root}.{name}` is not declared in this module"))
        }
    }

    /// What `path.module` is when Terraform runs in the root module's folder.
    fn path_from_root(&self, folder: &std::path::Path) -> String {
        let root = self.files.identity(&self.instances[0].module.folder);
        relative(&root, &self.files.identity(folder)).to_string_lossy().replace('\\', "/")
    }

    fn block_reference(
        &mut self,
        address: &str,
        block: &Arc<Block>,
        accesses: &[Access],
        scope: &Scope,
        span: &Span,
    ) -> Outcome {
        let instances = self.instances_of(scope.instance, address, block)?;
        let (one, rest) = match (instances.repetition, accesses) {
            (Repetition::Single, _) => (instances.all.first(), accesses),
            (_, [Access::Index(index), rest @ ..]) => {
                let key = types::text(&self.eval(index, scope))?;
                (instances.all.iter().find(|instance| instance.key.as_deref() == Some(&*key)), rest)
            }
            _ => (None, accesses),
        };
        if let (Some(instance), [Access::Attribute(name), rest @ ..]) = (one, rest) {
            let value = self.block_member(block, instance, name, span);
            return self.traverse(value, rest, scope, span);
        }
        self.spend(instances.all.len(), span)?;
        let mut objects = instances
            .all
            .iter()
            .map(|instance| (instance, self.block_object(block, instance, span)));
        let all = match instances.repetition {
            Repetition::Single => {
                objects.next().map_or_else(|| Value::null(span), |(_, object)| object)
            }
            Repetition::Count => Value::list(objects.map(|(_, object)| object).collect(), span),
            Repetition::ForEach => {
                let entries = objects.map(|(instance, object)| {
                    (instance.key.clone().unwrap_or_default(), object.into())
                });
                sorted_map(Flavor::Plain, entries.collect(), span)
            }
        };
        self.traverse(all, accesses, scope, span)
    }

    /// One argument of a resource, or one output of a module.
    fn block_member(
        &mut self,
        block: &Arc<Block>,
        instance: &Instance,
        name: &str,
        span: &Span,
    ) -> Value {
        let unknown = || computed(&quote(span.text().unwrap_or(name)), span);
        let value = self.once(
            instance.scope.instance,
            format!("{}.{name}", instance.address),
            span,
            |this| {
                if block.kind == "resource" {
                    return this
                        .argument(&block.body, name, &instance.scope, Flavor::Open)
                        .unwrap_or_else(|| Value::null(span));
                }
                let child = match this.child(block, instance) {
                    Ok(Some(child)) => child,
                    Ok(None) => return unknown(),
                    Err(gap) => return gap,
                };
                match this
                    .module(child)
                    .outputs
                    .get(name)
                    .and_then(|output| output.body.expr("value"))
                {
                    Some(expr) => this.eval(expr, &Scope::of(child)),
                    None => error(span, format!("the module has no output `{name}`")),
                }
            },
        );
        let is_computed = match block.kind.as_str() {
            "resource" => value.is_null(),
            _ => value.as_unknown().is_some_and(|gap| {
                gap.cause == Cause::Unresolved && gap.span.sort_key() == span.sort_key()
            }),
        };
        if !is_computed {
            return value;
        }
        let module = &self.instances[instance.scope.instance].address;
        unknown().standing_for(StandsFor::Attribute(format!("{module}{}", instance.address)))
    }

    fn block_object(&mut self, block: &Arc<Block>, instance: &Instance, span: &Span) -> Value {
        let (flavor, names): (_, Vec<String>) = match block.kind.as_str() {
            "resource" => (
                Flavor::Open,
                block.body.argument_names(&block.kind).map(|(name, _)| name.to_owned()).collect(),
            ),
            _ => match self.child(block, instance) {
                Ok(Some(child)) => {
                    (Flavor::Plain, self.module(child).outputs.keys().cloned().collect())
                }
                Ok(None) => (Flavor::Open, Vec::new()),
                Err(gap) => return gap,
            },
        };
        let entries = names.iter().map(|name| {
            (name.as_str().into(), self.block_member(block, instance, name, span).into())
        });
        sorted_map(flavor, entries.collect(), &block.span)
    }
}

fn literal_name(access: &Access) -> Option<&str> {
    match access {
        Access::Attribute(name) => Some(name),
        Access::Index(index) => match &index.kind {
            ExprKind::Literal(Data::Text(name)) => Some(name),
            _ => None,
        },
        Access::Splat { .. } => None,
    }
}
