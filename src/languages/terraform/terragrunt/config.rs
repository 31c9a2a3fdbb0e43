//! One Terragrunt file, evaluated and merged with those that it includes.

use std::path::Path;

use indexmap::IndexMap;

use super::fields;
use super::paths::located;
use crate::base::source::limits::{OVERLAY_DEPTH, UNIT_FILES};
use crate::base::source::{Flavor, Gap, Span, Value};
use crate::base::system::folder_of;
use crate::languages::read::Files;
use crate::languages::read::hcl::{Block, Body};
use crate::languages::terraform::eval::Evaluator;
use crate::languages::terraform::module::Module;
use crate::languages::terraform::reading::Reading;
use crate::languages::terraform::scope::Scope;
use crate::languages::terraform::{Interest, Outcome, error, known, past_limit};

/// What opening a file counts for, in steps.
const COST_OF_A_FILE: usize = 500;

/// The arguments of blocks of one kind, by their names. A unit's block takes the place of an
/// included one of the same name.
pub(super) type Named = IndexMap<String, Value>;

pub(in crate::languages::terraform) struct Config {
    locals: Value,
    pub inputs: Value,
    /// The attributes of the `terraform` block.
    pub terraform: Named,
    pub generated: Named,
    pub extra_arguments: Named,
    pub before_hooks: Named,
    pub after_hooks: Named,
    pub exclude: Option<Value>,
    pub skip: Option<Value>,
    /// The fields that no table lists.
    pub gaps: Vec<Gap>,
    pub has_secrets: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Merge {
    /// Each of the unit's inputs wins whole.
    Shallow,
    /// Lists are joined, and maps are merged.
    Deep,
}

impl Config {
    pub fn load(
        path: &Path,
        mut reading: Reading,
        named_at: &Span,
        files: &Files,
    ) -> Outcome<Self> {
        let shared = reading.shared.clone();
        reading.depth += 1;
        shared.files_read.update(|read| read + 1);
        if reading.depth > OVERLAY_DEPTH || shared.files_read.get() > UNIT_FILES {
            let message = format!(
                "the Terragrunt files form a cycle, or pass the limit of {OVERLAY_DEPTH} levels or {UNIT_FILES} files"
            );
            return Err(past_limit(named_at, message));
        }
        files.budget().check()?;
        shared.allowance.spend(COST_OF_A_FILE, files.budget(), named_at)?;
        if files.is_private(path, &reading.unit)
            && path.extension().is_none_or(|ending| ending != "hcl")
        {
            return Err(Value::unresolved(
                "a file from outside the repository is not read",
                "",
                named_at,
            ));
        }
        let source = files
            .referenced(path)
            .map_err(|fault| error(named_at, format!("cannot read {}", fault.name)))?;
        let body =
            files.parse_hcl(&source).map_err(|finding| error(&finding.span, finding.message))?;
        let mut module = Module { folder: folder_of(path).to_owned(), ..Module::default() };
        module.add(&body, false);
        let mut evaluator = Evaluator::new(module, files, Interest::NONE);
        (evaluator.unit, evaluator.allowance) = (Some(reading.clone()), shared.allowance.clone());
        evaluator.decoded = shared.decoded.clone();
        let included = includes(&mut evaluator, &body, reading)?;
        let own = Self::of_body(&mut evaluator, &body, &Span::whole(&source));
        Ok(included.into_iter().rev().fold(own, |child, (parent, how)| child.over(parent, how)))
    }

    fn of_body(evaluator: &mut Evaluator, body: &Body, span: &Span) -> Self {
        let module = evaluator.module(0);
        let locals = module
            .locals
            .iter()
            .map(|(name, local)| (name.clone(), evaluator.local(0, name, local)));
        let mut config = Self {
            locals: Value::object(locals, span),
            inputs: attribute(evaluator, body, "inputs")
                .unwrap_or_else(|| Value::object::<&str>([], span)),
            terraform: Named::new(),
            generated: named_blocks(evaluator, body, "generate"),
            extra_arguments: Named::new(),
            before_hooks: Named::new(),
            after_hooks: Named::new(),
            exclude: named_blocks(evaluator, body, "exclude").into_values().next(),
            skip: attribute(evaluator, body, "skip"),
            gaps: fields::gaps_in(body),
            has_secrets: false,
        };
        if let Some(all) = attribute(evaluator, body, "generate") {
            config.gaps.extend(all.as_unknown().cloned());
            for (name, arguments) in all.known_part().unwrap_or(&all).fields() {
                config.gaps.extend(fields::gaps_in_generate(arguments));
                config.generated.insert(name.to_owned(), arguments.clone());
            }
        }
        for Block { body, .. } in blocks(body, "terraform") {
            for name in ["source", "version", "exclude_from_copy"] {
                config
                    .terraform
                    .extend(attribute(evaluator, body, name).map(|it| (name.to_owned(), it)));
            }
            config.extra_arguments.extend(named_blocks(evaluator, body, "extra_arguments"));
            config.before_hooks.extend(named_blocks(evaluator, body, "before_hook"));
            config.after_hooks.extend(named_blocks(evaluator, body, "after_hook"));
        }
        Self { has_secrets: evaluator.has_secrets, ..config }
    }

    fn over(self, mut parent: Self, how: Merge) -> Self {
        for (name, own) in self.terraform {
            let inherited = parent.terraform.get(&name).filter(|_| own.is_list());
            let value = inherited.map_or(own.clone(), |inherited| merge(inherited, &own, how));
            parent.terraform.insert(name, value);
        }
        parent.generated.extend(self.generated);
        parent.extra_arguments.extend(self.extra_arguments);
        parent.before_hooks.extend(self.before_hooks);
        parent.after_hooks.extend(self.after_hooks);
        parent.gaps.extend(self.gaps);
        Self {
            locals: self.locals,
            inputs: merge(&parent.inputs, &self.inputs, how),
            exclude: self.exclude.or(parent.exclude),
            skip: self.skip.or(parent.skip),
            has_secrets: self.has_secrets || parent.has_secrets,
            ..parent
        }
    }

    /// What another file sees of it.
    pub fn exposed(&self, span: &Span) -> Value {
        let parts = [
            ("locals", self.locals.clone()),
            ("inputs", self.inputs.clone()),
            ("terraform", as_map(Flavor::Open, &self.terraform, span)),
            ("generate", as_map(Flavor::Plain, &self.generated, span)),
        ];
        let entries = parts.into_iter().map(|(name, part)| (name.into(), part.into()));
        Value::map_of(Flavor::Open, entries.collect(), span)
    }
}

fn as_map(flavor: Flavor, named: &Named, span: &Span) -> Value {
    let entries = named.iter().map(|(name, value)| (name.as_str().into(), value.clone().into()));
    Value::map_of(flavor, entries.collect(), span)
}

fn attribute(evaluator: &mut Evaluator, body: &Body, name: &str) -> Option<Value> {
    Some(evaluator.eval(body.expr(name)?, &Scope::default())).filter(|value| !value.is_null())
}

fn blocks<'a>(body: &'a Body, kind: &'a str) -> impl Iterator<Item = &'a Block> {
    body.blocks.iter().filter(move |block| block.kind == kind).map(|block| &**block)
}

fn arguments_of(evaluator: &mut Evaluator, block: &Block) -> Value {
    evaluator.body(&block.body, "", &Scope::default(), Flavor::Plain, &block.span)
}

fn named_blocks(evaluator: &mut Evaluator, body: &Body, kind: &str) -> Named {
    let mut named = Named::new();
    for (position, block) in blocks(body, kind).enumerate() {
        let mut name = block.labels.concat();
        // Two of one name in one file both count.
        if named.contains_key(&name) {
            name = format!("{name} {position}");
        }
        named.insert(name, arguments_of(evaluator, block));
    }
    named
}

/// The configs to merge. The evaluator learns of them all.
fn includes(
    evaluator: &mut Evaluator,
    body: &Body,
    mut reading: Reading,
) -> Outcome<Vec<(Config, Merge)>> {
    let (mut merged, mut exposed) = (Vec::new(), Vec::new());
    for block in blocks(body, "include") {
        let (name, span) = (block.labels.concat(), &block.span);
        let arguments = arguments_of(evaluator, block);
        let path = known(arguments.get("path").unwrap_or(&arguments))?.as_str().unwrap_or_default();
        let path = located(&reading.folder, path, evaluator.files);
        let as_parent = (name.clone(), folder_of(&path).to_owned());
        let for_parent = Reading { parents: [as_parent.clone()].into(), ..reading.clone() };
        let config = Config::load(&path, for_parent, span, evaluator.files)?;
        reading.parents.extend([as_parent]);
        evaluator.has_secrets |= config.has_secrets;
        exposed.push((name, config.exposed(span)));
        let strategy = arguments.get("merge_strategy").map(known).transpose()?;
        match strategy.map(Value::partial_text).as_deref() {
            None | Some("shallow") => merged.push((config, Merge::Shallow)),
            Some("deep") => merged.push((config, Merge::Deep)),
            Some("no_merge") => {}
            Some(_) => {
                return Err(error(span, "`merge_strategy` must be no_merge, shallow or deep"));
            }
        }
    }
    reading.exposed = match &exposed[..] {
        [(name, only)] if name.is_empty() => Some(only.clone()),
        _ => Some(Value::object(exposed, &Span::default())),
    };
    evaluator.unit = Some(reading);
    Ok(merged)
}

fn merge(parent: &Value, child: &Value, how: Merge) -> Value {
    let is_a_collection = child.is_list() || child.is_map();
    if parent.as_unknown().is_some() && is_a_collection {
        // The child's own inputs are still known, unless the parent may add to them.
        return parent.with_known_part((how == Merge::Shallow).then(|| child.clone()));
    }
    if parent.is_list() && child.is_list() {
        return Value::list([parent.items(), child.items()].concat(), &child.span);
    }
    let (Some(mut entries), Some(own)) = (parent.entries().cloned(), child.entries()) else {
        return child.with_known_part(None);
    };
    for (name, entry) in own {
        let mut entry = entry.clone();
        if how == Merge::Deep
            && let Some(inherited) = entries.get(name)
        {
            entry.value = merge(&inherited.value, &entry.value, how);
        }
        entries.insert(name.clone(), entry);
    }
    Value::map(entries, &child.span)
}
