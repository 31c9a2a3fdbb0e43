//! The evaluator's state, and the expressions that build collections.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;

use super::assignment::Assigned;
use super::decoded::DecodedFiles;
use super::module::Module;
use super::reading::Reading;
use super::scope::{Instances, Scope};
use super::types::{self, Type};
use super::{Interest, Outcome, RootVariables, error, known, number, past_limit, sorted_map};
use crate::base::source::limits::{EVALUATION_DEPTH, EVALUATION_STEPS, NESTING, VALUES};
use crate::base::source::{Allowance, Data, Entries, Entry, Flavor, Pin, Span, Value};
use crate::languages::read::Files;
use crate::languages::read::hcl::{Block, Expr, ExprKind, ForExpr};

pub(super) struct Evaluator<'a> {
    pub files: &'a Files,
    pub interest: Interest,
    /// The root module is the first.
    pub instances: Vec<ModuleInstance>,
    pub assigned: IndexMap<String, Assigned>,
    /// An unknown that may set each variable that is not among those.
    pub unassigned: Option<Value>,
    pub root_variables: RootVariables,
    /// See [`Variables::some_are_generated`](super::Variables).
    pub has_generated_files: bool,
    pub workspace: Option<String>,
    /// For a Terragrunt file, what it is being read for.
    pub unit: Option<Reading>,
    pub modules: HashMap<PathBuf, Option<Rc<Module>>>,
    /// Module keys to folders, from `.terraform/modules/modules.json`.
    pub installed: HashMap<String, PathBuf>,
    /// By module instance.
    pub pins: HashMap<usize, Arc<[Pin]>>,
    pub children: HashMap<String, usize>,
    pub expansions: HashMap<(usize, String), Outcome<Rc<Instances>>>,
    /// `None` while the value is being computed.
    memo: HashMap<(usize, String), Option<Value>>,
    /// What each result of `yamlencode` and `jsonencode` was made from.
    pub encoded: HashMap<Arc<str>, Value>,
    pub decoded: Rc<DecodedFiles>,
    /// Once a sensitive variable has been read, results are searched for it.
    pub has_secrets: bool,
    steps: usize,
    /// The files of one Terragrunt unit share theirs.
    pub allowance: Rc<Allowance>,
    depth: usize,
}

pub(super) struct ModuleInstance {
    pub module: Rc<Module>,
    /// `module.a["x"].`, or empty for the root.
    pub address: String,
    /// The names of the calls that lead here, joined by dots.
    pub key: String,
    /// The `module` block and the scope of its arguments.
    pub call: Option<(Arc<Block>, Scope)>,
}

impl<'a> Evaluator<'a> {
    pub fn new(root: Module, files: &'a Files, interest: Interest) -> Self {
        let root = ModuleInstance {
            module: Rc::new(root),
            address: String::new(),
            key: String::new(),
            call: None,
        };
        Self {
            files,
            interest,
            instances: vec![root],
            assigned: IndexMap::new(),
            unassigned: None,
            root_variables: RootVariables::default(),
            has_generated_files: false,
            workspace: None,
            unit: None,
            modules: HashMap::new(),
            installed: HashMap::new(),
            pins: HashMap::new(),
            children: HashMap::new(),
            expansions: HashMap::new(),
            memo: HashMap::new(),
            encoded: HashMap::new(),
            decoded: Rc::default(),
            has_secrets: false,
            steps: 0,
            allowance: Rc::default(),
            depth: 0,
        }
    }

    pub fn module(&self, instance: usize) -> Rc<Module> {
        self.instances[instance].module.clone()
    }

    pub fn spend(&mut self, steps: usize, span: &Span) -> Outcome<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > EVALUATION_STEPS {
            let message =
                format!("evaluation takes more than the limit of {EVALUATION_STEPS} steps");
            return Err(past_limit(span, message));
        }
        Ok(self.allowance.spend(steps, self.files.budget(), span)?)
    }

    /// Computes a named value once. To be asked for it meanwhile is a cycle.
    pub fn once(
        &mut self,
        instance: usize,
        name: String,
        span: &Span,
        compute: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let key = (instance, name);
        if let Some(state) = self.memo.get(&key) {
            return state.clone().unwrap_or_else(|| {
                error(span, format!("`{}` depends on itself: this is a cycle", key.1))
            });
        }
        self.memo.insert(key.clone(), None);
        let value = compute(self);
        self.memo.insert(key, Some(value.clone()));
        value
    }

    pub fn eval(&mut self, expr: &Expr, scope: &Scope) -> Value {
        if self.depth == EVALUATION_DEPTH {
            return past_limit(
                &expr.span,
                format!("values wait on one another past the limit of {EVALUATION_DEPTH} levels"),
            );
        }
        self.depth += 1;
        let value = self
            .spend(1, &expr.span)
            .and_then(|()| self.compute(expr, scope))
            .unwrap_or_else(|gap| gap);
        self.depth -= 1;
        if value.weight() > VALUES || value.depth() > NESTING {
            too_large(&expr.span)
        } else {
            value
        }
    }

    fn compute(&mut self, expr: &Expr, scope: &Scope) -> Outcome {
        let span = &expr.span;
        match &expr.kind {
            ExprKind::Literal(Data::Number(literal)) => Ok(number(*literal, span)),
            ExprKind::Literal(data) => Ok(Value::new(data.clone(), span)),
            ExprKind::Tuple(items) => {
                Ok(Value::list(items.iter().map(|item| self.eval(item, scope)).collect(), span))
            }
            ExprKind::Object(pairs) => {
                let mut entries =
                    Entries::with_capacity_and_hasher(pairs.len(), Default::default());
                for (key, value) in pairs {
                    let key = self.eval(key, scope);
                    entries.insert(
                        types::text(&key)?,
                        Entry { key_span: key.span, value: self.eval(value, scope) },
                    );
                }
                Ok(sorted_map(Flavor::Plain, entries, span))
            }
            ExprKind::Template(pieces) if pieces.len() > 1 => {
                // Even if it fails or is unknown it is a string, which may convert the other branch.
                Ok(Type::String
                    .convert(&self.template(pieces, scope, span).unwrap_or_else(|gap| gap)))
            }
            ExprKind::Template(pieces) => self.template(pieces, scope, span),
            ExprKind::Variable(name) => self.reference(name, &[], scope, span),
            ExprKind::Traversal(root, accesses) => match &root.kind {
                ExprKind::Variable(name) => self.reference(name, accesses, scope, span),
                _ => {
                    let root = self.eval(root, scope);
                    self.traverse(root, accesses, scope, span)
                }
            },
            ExprKind::Call { name, arguments, expand_last } => {
                self.call(name, arguments, *expand_last, scope, span)
            }
            ExprKind::Unary(operator, operand) => {
                super::operators::unary(operator, &self.eval(operand, scope), span)
            }
            ExprKind::Binary(operator, operands) => {
                let [left, right] = operands.each_ref().map(|operand| self.eval(operand, scope));
                self.spend(left.weight().min(right.weight()), span)?;
                super::operators::binary(operator, &left, &right, span)
            }
            ExprKind::Conditional(parts) => self.conditional(parts, scope, span),
            ExprKind::For(each) => {
                let collection = self.eval(&each.head.collection, scope);
                let Some(part) = collection
                    .known_part()
                    .filter(|part| part.is_list() && each.head.key.is_none())
                else {
                    return self.for_expr(each, known(&collection)?, scope, span);
                };
                Err(collection.with_known_part(self.for_expr(each, part, scope, span).ok()))
            }
        }
    }

    /// The branch not taken is evaluated too, since its type can convert the other: `true ? 1 :
    /// "a"` is `"1"`.
    fn conditional(
        &mut self,
        [condition, then, otherwise]: &[Expr; 3],
        scope: &Scope,
        span: &Span,
    ) -> Outcome {
        let (taken, other) = if types::truth(&self.eval(condition, scope))? {
            (then, otherwise)
        } else {
            (otherwise, then)
        };
        let branches = [self.eval(taken, scope), self.eval(other, scope)];
        self.spend(branches[0].weight() + branches[1].weight(), span)?;
        Ok(Type::common(&branches)
            .map_or_else(|| branches[0].clone(), |shared| shared.convert(&branches[0])))
    }

    fn for_expr(
        &mut self,
        each: &ForExpr,
        collection: &Value,
        scope: &Scope,
        span: &Span,
    ) -> Outcome {
        let mut items = Vec::new();
        let mut groups: IndexMap<Arc<str>, (Span, Vec<Value>)> = IndexMap::new();
        for (key, value) in elements(collection)? {
            self.spend(1, span)?;
            let scope = scope.for_element(&each.head, key, value);
            if let Some(condition) = &each.condition
                && !types::truth(&self.eval(condition, &scope))?
            {
                continue;
            }
            let value = self.eval(&each.value, &scope);
            let Some(key) = &each.key else {
                items.push(value);
                continue;
            };
            let key = self.eval(key, &scope);
            let group =
                groups.entry(types::text(&key)?).or_insert_with(|| (key.span.clone(), Vec::new()));
            if !each.grouping && !group.1.is_empty() {
                return Err(error(
                    &key.span,
                    "two elements give this key; put `...` after the value to group them",
                ));
            }
            group.1.push(value);
        }
        let entry = |(key, (key_span, mut values)): (_, (_, Vec<Value>))| {
            (
                key,
                Entry {
                    key_span,
                    value: if each.grouping { Value::list(values, span) } else { values.remove(0) },
                },
            )
        };
        Ok(match each.key {
            Some(_) => sorted_map(Flavor::Plain, groups.into_iter().map(entry).collect(), span),
            None => Value::list(items, span),
        })
    }
}

pub(super) fn too_large(span: &Span) -> Value {
    past_limit(
        span,
        format!(
            "this value passes the limit of {VALUES} elements (16 characters count as one) or {NESTING} levels"
        ),
    )
}

/// The keys and values that a loop sees. A set's keys are its values.
pub(super) fn elements(collection: &Value) -> Outcome<Vec<(Value, Value)>> {
    let items = collection.items().iter();
    match (&collection.data, collection.flavor()) {
        (Data::Map(_), Flavor::Open) => Err(super::computed("all of a resource", &collection.span)),
        (Data::List(_), Flavor::Set) => {
            Ok(items.map(|item| (item.clone(), item.clone())).collect())
        }
        (Data::List(_), _) => Ok(items
            .enumerate()
            .map(|(index, item)| (number(index as f64, &item.span), item.clone()))
            .collect()),
        (Data::Map(_), _) => {
            let entries = collection.entries().into_iter().flatten();
            Ok(entries
                .map(|(key, entry)| {
                    (Value::text(key.clone(), &entry.key_span), entry.value.clone())
                })
                .collect())
        }
        _ => Err(types::mismatch(collection, "a list or a map")),
    }
}
