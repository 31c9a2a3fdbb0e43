//! Blocks as values: `count`, `for_each`, and nested and `dynamic` blocks.

use std::rc::Rc;

use super::eval::{Evaluator, elements};
use super::scope::{Instance, Instances, Repetition, Scope};
use super::{Outcome, error, known, number, past_limit, sorted_map, types};
use crate::base::source::limits::INSTANCES;
use crate::base::source::{Entries, Entry, Flavor, Span, Value};
use crate::languages::read::hcl::{Block, Body, ExprKind};

impl Body {
    /// Attributes and kinds of nested blocks, less those that speak to Terraform itself in a block
    /// of this `kind`.
    pub(super) fn argument_names(&self, kind: &str) -> impl Iterator<Item = (&str, &Span)> {
        let meta: &[&str] = match kind {
            "resource" => &[
                "count",
                "for_each",
                "depends_on",
                "provider",
                "lifecycle",
                "provisioner",
                "connection",
                "timeouts",
            ],
            "module" => {
                &["count", "for_each", "depends_on", "providers", "lifecycle", "source", "version"]
            }
            _ => &[],
        };
        let mut names: indexmap::IndexMap<&str, &Span> =
            self.attributes.iter().map(|(name, each)| (&**name, &each.name_span)).collect();
        for block in &self.blocks {
            names.entry(block.made_kind()).or_insert(&block.span);
        }
        names.into_iter().filter(move |(name, _)| !meta.contains(name))
    }
}

impl Evaluator<'_> {
    pub fn instances_of(
        &mut self,
        module: usize,
        address: &str,
        block: &Block,
    ) -> Outcome<Rc<Instances>> {
        let key = (module, address.to_owned());
        if let Some(done) = self.expansions.get(&key) {
            return done.clone();
        }
        let cycle = error(
            &block.span,
            format!("the number of `{address}` depends on itself: this is a cycle"),
        );
        self.expansions.insert(key.clone(), Err(cycle));
        let instances = self.expand(module, address, block).map(Rc::new);
        self.expansions.insert(key, instances.clone());
        instances
    }

    fn expand(&mut self, module: usize, address: &str, block: &Block) -> Outcome<Instances> {
        let scope = Scope::of(module);
        let too_many = |span| {
            past_limit(
                span,
                format!("`{address}` has more than the limit of {INSTANCES} instances"),
            )
        };
        if let Some(expr) = block.body.expr("count") {
            let count = types::whole(&self.eval(expr, &scope))?;
            let count = usize::try_from(count)
                .map_err(|_| error(&expr.span, "`count` cannot be negative"))?;
            self.spend(
                Some(count)
                    .filter(|&count| count <= INSTANCES)
                    .ok_or_else(|| too_many(&expr.span))?,
                &expr.span,
            )?;
            let instance = |index: usize| Instance {
                key: Some(index.to_string().into()),
                address: format!("{address}[{index}]"),
                scope: scope.with(
                    "count",
                    Value::object([("index", number(index as f64, &expr.span))], &expr.span),
                ),
            };
            return Ok(Instances {
                repetition: Repetition::Count,
                all: (0..count).map(instance).collect(),
            });
        }
        if let Some(expr) = block.body.expr("for_each") {
            let collection = self.eval(expr, &scope);
            // An empty list may be one branch of a conditional, whose other, unknown branch is a set.
            let may_be_a_set = collection.is_empty() && !matches!(expr.kind, ExprKind::Tuple(_));
            if collection.is_list() && collection.flavor() != Flavor::Set && !may_be_a_set {
                return Err(error(
                    &expr.span,
                    "`for_each` takes a map or a set, and this is a list; wrap it in toset()",
                ));
            }
            let pairs = Some(elements(&collection)?)
                .filter(|pairs| pairs.len() <= INSTANCES)
                .ok_or_else(|| too_many(&expr.span))?;
            self.spend(pairs.len(), &expr.span)?;
            let instance = |(key, value): (Value, Value)| {
                let name = types::text(&key)?;
                let scope =
                    scope.with("each", Value::object([("key", key), ("value", value)], &expr.span));
                Ok(Instance { address: format!("{address}[{name:?}]"), key: Some(name), scope })
            };
            return Ok(Instances {
                repetition: Repetition::ForEach,
                all: pairs.into_iter().map(instance).collect::<Outcome<_>>()?,
            });
        }
        let enabled = block
            .body
            .blocks
            .iter()
            .find(|nested| nested.kind == "lifecycle")
            .and_then(|nested| nested.body.expr("enabled"));
        let is_enabled = enabled.map_or(Ok(true), |expr| types::truth(&self.eval(expr, &scope)))?;
        let only = is_enabled.then(|| Instance { key: None, address: address.to_owned(), scope });
        Ok(Instances { repetition: Repetition::Single, all: only.into_iter().collect() })
    }

    /// A body as a map, in which the nested blocks of each kind are a list.
    pub fn body(
        &mut self,
        body: &Body,
        kind: &str,
        scope: &Scope,
        flavor: Flavor,
        span: &Span,
    ) -> Value {
        let mut entries = Entries::default();
        for (name, key_span) in body.argument_names(kind) {
            // Each name is looked for among all the blocks.
            if let Err(spent) = self.spend(body.blocks.len() / 16, span) {
                return spent;
            }
            let value = self.argument(body, name, scope, flavor);
            entries.extend(
                value.map(|value| (name.into(), Entry { key_span: key_span.clone(), value })),
            );
        }
        sorted_map(flavor, entries, span)
    }

    pub fn argument(
        &mut self,
        body: &Body,
        name: &str,
        scope: &Scope,
        flavor: Flavor,
    ) -> Option<Value> {
        let mut blocks = body.blocks.iter().filter(|block| block.made_kind() == name).peekable();
        let attribute = body.expr(name).map(|expr| self.eval(expr, scope));
        let Some(span) = blocks.peek().map(|first| first.span.clone()) else { return attribute };
        // In JSON syntax, plain blocks of a kind arrive as an attribute beside the dynamic ones.
        let mut items: Vec<Value> = attribute
            .into_iter()
            .flat_map(|v| if v.is_list() { v.items().to_vec() } else { vec![v] })
            .collect();
        for block in blocks {
            match block.kind.as_str() {
                "dynamic" => items.extend(self.dynamic(block, scope, flavor)),
                _ => items.push(self.body(&block.body, "", scope, flavor, &block.span)),
            }
        }
        Some(Value::list(items, &span))
    }

    /// The blocks that a `dynamic` makes. An unknown among them stands for any number more.
    fn dynamic(&mut self, block: &Block, scope: &Scope, flavor: Flavor) -> Vec<Value> {
        let content = block.body.blocks.iter().find(|nested| nested.kind == "content");
        let Some((expr, content)) = block.body.expr("for_each").zip(content) else {
            return vec![error(&block.span, "a dynamic block needs `for_each` and `content`")];
        };
        let iterator = match block.body.expr("iterator").map(|iterator| &iterator.kind) {
            Some(ExprKind::Variable(name)) => name,
            _ => block.made_kind(),
        };
        let collection = self.eval(expr, scope);
        let gap = known(&collection).err();
        let pairs = match elements(collection.known_part().unwrap_or(&collection)) {
            Ok(pairs) => pairs,
            Err(gap) => return vec![gap],
        };
        let mut made = Vec::new();
        for (key, value) in pairs {
            if let Err(spent) = self.spend(1, &block.span) {
                return vec![spent];
            }
            // Unknown elements may come first, so a known one's position is unknown.
            let key = gap.clone().filter(|_| key.as_integer().is_some()).unwrap_or(key);
            let span = if value.is_map() { value.span.clone() } else { content.span.clone() };
            let scope =
                scope.with(iterator, Value::object([("key", key), ("value", value)], &span));
            made.push(self.body(&content.body, "", &scope, flavor, &span));
        }
        made.extend(gap);
        made
    }
}
