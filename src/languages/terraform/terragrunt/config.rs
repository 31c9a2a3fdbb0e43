//! One Terragrunt file, evaluated and merged with those that it includes.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use indexmap::IndexMap;

use super::located;
use crate::base::source::limits::{OVERLAY_DEPTH, UNIT_FILES};
use crate::base::source::{Flavor, Span, Value};
use crate::base::system::folder_of;
use crate::languages::read::Files;
use crate::languages::read::hcl::Body;
use crate::languages::terraform::eval::{Evaluator, Scope};
use crate::languages::terraform::module::Module;
use crate::languages::terraform::{Interest, Outcome, error, known, past_limit};

/// What a file is being read for. Terragrunt's functions answer by it.
#[derive(Clone)]
pub(in crate::languages::terraform) struct Reading {
    pub unit: PathBuf,
    /// The unit's folder, or that of a file that `read_terragrunt_config` reads.
    pub folder: PathBuf,
    /// The folder of each included file, by the name of its `include`.
    parents: IndexMap<String, PathBuf>,
    /// What `include` stands for.
    exposed: Option<Value>,
    depth: usize,
    files_read: Rc<Cell<usize>>,
}

pub(in crate::languages::terraform) struct Config {
    locals: Value,
    pub inputs: Value,
    pub source: Option<Value>,
    /// The arguments of each `generate`, by its name.
    pub generated: IndexMap<String, Value>,
    /// Those of `extra_arguments`, each with whether it is required.
    pub variable_files: Vec<(Value, bool)>,
    pub has_secrets: bool,
}

impl Reading {
    pub fn of_unit(folder: &Path) -> Self {
        let (unit, folder) = (folder.to_owned(), folder.to_owned());
        Self {
            unit,
            folder,
            parents: IndexMap::new(),
            exposed: None,
            depth: 0,
            files_read: Rc::default(),
        }
    }

    pub fn for_folder(&self, folder: &Path) -> Self {
        Self { folder: folder.to_owned(), parents: IndexMap::new(), exposed: None, ..self.clone() }
    }

    pub fn parent(&self, name: Option<&str>) -> Option<&PathBuf> {
        name.and_then(|name| self.parents.get(name)).or(self.parents.values().next())
    }

    /// The value of a name that only Terragrunt has.
    pub fn reference(&self, root: &str, span: &Span) -> Option<Value> {
        let remedy = "give the input with --var, or pipe in the plan: terragrunt show -json PLAN";
        match root {
            "include" => self.exposed.clone(),
            "dependency" => Some(Value::unresolved(
                "a dependency's outputs are known only once it is applied",
                remedy,
                span,
            )),
            "feature" | "values" => Some(Value::unresolved(
                format!("`{root}` is given when Terragrunt runs"),
                remedy,
                span,
            )),
            _ => None,
        }
    }
}

impl Config {
    pub fn load(
        path: &Path,
        mut reading: Reading,
        named_at: &Span,
        files: &Files,
    ) -> Outcome<Self> {
        reading.depth += 1;
        reading.files_read.update(|read| read + 1);
        if reading.depth > OVERLAY_DEPTH || reading.files_read.get() > UNIT_FILES {
            let message = format!(
                "the Terragrunt files form a cycle, or pass the limit of {OVERLAY_DEPTH} levels or {UNIT_FILES} files"
            );
            return Err(past_limit(named_at, message));
        }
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
        evaluator.unit = Some(reading.clone());
        let included = includes(&mut evaluator, &body, reading)?;
        let own = Self::of_body(&mut evaluator, &body, &Span::whole(&source));
        Ok(included
            .into_iter()
            .rev()
            .fold(own, |child, (parent, is_deep)| child.over(parent, is_deep)))
    }

    fn of_body(evaluator: &mut Evaluator, body: &Body, span: &Span) -> Self {
        let scope = Scope::default();
        let locals = evaluator
            .module(0)
            .locals
            .iter()
            .map(|(name, local)| (name.clone(), evaluator.local(0, name, local)))
            .collect::<Vec<_>>();
        let mut config = Self {
            locals: Value::object(locals, span),
            inputs: body.expr("inputs").map_or_else(
                || Value::object::<&str>([], span),
                |inputs| evaluator.eval(inputs, &scope),
            ),
            source: None,
            generated: IndexMap::new(),
            variable_files: Vec::new(),
            has_secrets: false,
        };
        if let Some(all) = body.expr("generate").map(|all| evaluator.eval(all, &scope)) {
            config
                .generated
                .extend(all.fields().map(|(name, block)| (name.to_owned(), block.clone())));
        }
        for block in body
            .blocks
            .iter()
            .filter(|block| matches!(block.kind.as_str(), "terraform" | "generate"))
        {
            let arguments = evaluator.body(&block.body, "", &scope, Flavor::Plain, &block.span);
            if block.kind == "generate" {
                config.generated.insert(block.labels.concat(), arguments);
                continue;
            }
            config.source = arguments.get("source").cloned();
            for extra in arguments.items_at("extra_arguments") {
                for (field, is_required) in
                    [("required_var_files", true), ("optional_var_files", false)]
                {
                    let paths = extra.get(field).map_or(&[][..], Value::members);
                    config
                        .variable_files
                        .extend(paths.iter().map(|path| (path.clone(), is_required)));
                }
                let flags = extra.items_at("arguments").iter();
                let named = flags.filter_map(|flag| {
                    Some(flag.piece(flag.partial_text().strip_prefix("-var-file=")?))
                });
                config.variable_files.extend(named.map(|path| (path, true)));
            }
        }
        Self { has_secrets: evaluator.has_secrets, ..config }
    }

    fn over(self, mut parent: Self, is_deep: bool) -> Self {
        parent.generated.extend(self.generated);
        parent.variable_files.extend(self.variable_files);
        Self {
            locals: self.locals,
            inputs: merge(&parent.inputs, &self.inputs, is_deep),
            source: self.source.or(parent.source),
            has_secrets: self.has_secrets || parent.has_secrets,
            ..parent
        }
    }

    /// What another file sees of it.
    pub fn exposed(&self, span: &Span) -> Value {
        let terraform = Value::object(self.source.clone().map(|source| ("source", source)), span);
        let generated = Value::object(
            self.generated.iter().map(|(name, block)| (name.as_str(), block.clone())),
            span,
        );
        let parts = [
            ("locals", self.locals.clone()),
            ("inputs", self.inputs.clone()),
            ("terraform", terraform),
            ("generate", generated),
        ];
        Value::map_of(
            Flavor::Open,
            parts.into_iter().map(|(name, part)| (name.into(), part.into())).collect(),
            span,
        )
    }
}

/// The configs to merge, each with whether the merge is deep. The evaluator learns of them all.
fn includes(
    evaluator: &mut Evaluator,
    body: &Body,
    mut reading: Reading,
) -> Outcome<Vec<(Config, bool)>> {
    let (mut merged, mut exposed) = (Vec::new(), Vec::new());
    for block in body.blocks.iter().filter(|block| block.kind == "include") {
        let (name, span) = (block.labels.concat(), &block.span);
        let arguments = evaluator.body(&block.body, "", &Scope::default(), Flavor::Plain, span);
        let path = known(arguments.get("path").unwrap_or(&arguments))?.as_str().unwrap_or_default();
        let path = located(&reading.folder, path, evaluator.files);
        let as_parent = (name.clone(), folder_of(&path).to_owned());
        let config = Config::load(
            &path,
            Reading { parents: [as_parent.clone()].into(), ..reading.clone() },
            span,
            evaluator.files,
        )?;
        reading.parents.extend([as_parent]);
        evaluator.has_secrets |= config.has_secrets;
        exposed.push((name, config.exposed(span)));
        match arguments.str_at("merge_strategy") {
            Some("no_merge") => {}
            strategy => merged.push((config, strategy == Some("deep"))),
        }
    }
    reading.exposed = match &exposed[..] {
        [(name, only)] if name.is_empty() => Some(only.clone()),
        _ => Some(Value::object(exposed, &Span::default())),
    };
    evaluator.unit = Some(reading);
    Ok(merged)
}

/// A deep merge joins lists and merges maps. A shallow one lets each of the child's inputs win whole.
fn merge(parent: &Value, child: &Value, is_deep: bool) -> Value {
    let is_a_collection = child.is_list() || child.is_map();
    if parent.as_unknown().is_some() && is_a_collection {
        // The child's own inputs are still known, unless the parent may add to them.
        return parent.with_known_part(Some(child.clone()).filter(|_| !is_deep));
    }
    if parent.is_list() && child.is_list() {
        return Value::list([parent.items(), child.items()].concat(), &child.span);
    }
    let (Some(mut entries), Some(own)) = (parent.entries().cloned(), child.entries()) else {
        return child.with_known_part(None);
    };
    for (name, entry) in own {
        let mut entry = entry.clone();
        if let Some(inherited) = entries.get(name).filter(|_| is_deep) {
            entry.value = merge(&inherited.value, &entry.value, true);
        }
        entries.insert(name.clone(), entry);
    }
    Value::map(entries, &child.span)
}
