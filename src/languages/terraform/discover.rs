//! Walks a root module and the modules below it for the blocks that the codecs can read.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::calls::child_key;
use super::eval::Evaluator;
use super::module::Module;
use super::scope::Instance;
use super::scope::Scope;
use super::terragrunt::Unit;
use super::{Interest, RootVariables, Variables, stack};
use crate::base::findings::{Finding, Severity};
use crate::base::signs;
use crate::base::source::{self, BlockKind, Cause, Flavor, Gap, Lifecycle, Source, Span, Value};
use crate::base::system::tidy;
use crate::languages::read::Files;
use crate::languages::read::hcl::{Block, Body};

#[derive(Clone, Copy)]
pub(crate) enum Root<'a> {
    Folder(&'a Path),
    /// One file's text: a tfvars file, or a module from standard input.
    Text(&'a Arc<Source>),
}

#[derive(Default)]
pub(crate) struct Evaluated {
    pub blocks: Vec<source::Block>,
    pub findings: Vec<Finding>,
    pub variables: RootVariables,
    /// What keeps a Terragrunt unit from being read.
    pub unfollowed: Option<Gap>,
    /// The names of the files that it only looks something up in, so that their pods are not judged.
    pub consulted: Vec<String>,
}

pub(crate) fn evaluate(
    root: Root,
    variables: &Variables,
    interest: Interest,
    files: &Files,
) -> Evaluated {
    let evaluated = files.budget().check().and_then(|()| {
        let evaluated = stack::deep(|| walk_root(root, variables, interest, files));
        files.budget().check().map(|()| evaluated)
    });
    evaluated.unwrap_or_else(|refusal| Evaluated {
        findings: vec![Finding::from(&*refusal)],
        ..Evaluated::default()
    })
}

fn walk_root(root: Root, variables: &Variables, interest: Interest, files: &Files) -> Evaluated {
    let mut unit = match root {
        Root::Folder(folder) => Unit::load(folder, files),
        Root::Text(source) => {
            let body = match files.parse_hcl(source) {
                Ok(body) => body,
                Err(finding) => {
                    return Evaluated { findings: vec![finding], ..Evaluated::default() };
                }
            };
            let mut module = Module { folder: ".".into(), ..Module::default() };
            module.add(&body, false);
            if module.blocks.is_empty() {
                let span = Span::whole(source);
                let values = Evaluator::new(module, files, interest).body(
                    &body,
                    "",
                    &Scope::default(),
                    Flavor::Plain,
                    &span,
                );
                return Evaluated {
                    blocks: vec![source::Block::new(
                        BlockKind::Variables,
                        &source.name,
                        values,
                        &span,
                    )],
                    ..Evaluated::default()
                };
            }
            Unit { module, ..Unit::default() }
        }
    };
    if let Some(gap) = unit.unfollowed.as_ref().filter(|gap| gap.cause == Cause::Limit) {
        return Evaluated { findings: vec![Finding::from(&**gap)], ..Evaluated::default() };
    }
    if unit.unfollowed.is_some() && !unit.is_terragrunts {
        return Evaluated { unfollowed: unit.unfollowed, ..Evaluated::default() };
    }
    let mut evaluator = Evaluator::new(std::mem::take(&mut unit.module), files, interest);
    evaluator.decoded = unit.decoded.clone();
    let root_module = evaluator.module(0);
    evaluator.modules.insert(files.identity(&root_module.folder), Some(root_module.clone()));
    evaluator.installed = installed_modules(&root_module.folder, files);
    let findings = evaluator.assign(variables, &unit);
    let mut walk = Walk {
        evaluator,
        found: Evaluated { findings, ..Evaluated::default() },
        relevance: HashMap::new(),
        stopped: false,
    };
    let doubt = unit.unfollowed.clone().or(unit.doubts.strong.clone()).map(Value::from);
    walk.module(0, doubt.as_ref());
    let mut found = walk.found;
    if let Some(call) = unit.remote {
        let values = walk.evaluator.all_assigned(&call.values);
        let lifecycle = Some(Lifecycle { pins: walk.evaluator.pins(0), ..Lifecycle::default() });
        found.blocks.push(source::Block { values, existence_doubt: doubt, lifecycle, ..call });
    }
    if found.blocks.iter().any(|block| may_make_pools(block, interest)) {
        found.findings.extend(unit.doubts.weak.iter().map(as_note));
    }
    // A pool that takes its labels from a pod's selector does not deploy the pod.
    let results = found.blocks.iter().filter(|block| !is_a_pool(block)).map(|block| &block.values);
    found.consulted =
        walk.evaluator.decoded.only_consulted(results.chain(walk.evaluator.encoded.values()));
    Evaluated { variables: walk.evaluator.root_variables, unfollowed: unit.unfollowed, ..found }
}

fn is_a_pool(block: &source::Block) -> bool {
    matches!(&block.kind, BlockKind::Resource(kind) if signs::names_a_pool(kind))
}

fn may_make_pools(block: &source::Block, interest: Interest) -> bool {
    !block.is_module() || (interest.module_source)(block.source())
}

/// It withholds the all-clear, and fails no run.
fn as_note(doubt: &Gap) -> Finding {
    Finding { is_verdict: true, ..Finding::from(&**doubt).with_severity(Severity::Note) }
}

/// The folders of the local modules that the module in `folder` calls, or that the unit there runs.
pub(crate) fn called_folders(folder: &Path, files: &Files) -> Vec<PathBuf> {
    stack::deep(|| {
        let module = Unit::load(folder, files).module;
        let sources = module
            .blocks
            .values()
            .filter_map(|block| block.body.text("source").filter(|_| block.kind == "module"));
        let called = sources
            .filter(|source| source.starts_with('.'))
            .map(|source| tidy(&module.folder.join(source)));
        let run = Some(module.folder.clone())
            .filter(|home| home != folder && !home.as_os_str().is_empty());
        called.chain(run).map(|folder| files.identity(&folder)).collect()
    })
}

fn installed_modules(root: &Path, files: &Files) -> HashMap<String, PathBuf> {
    let manifest = files.documents_at(&root.join(".terraform/modules/modules.json"));
    let entries = manifest.iter().flat_map(|document| document.members_at("Modules"));
    entries
        .filter_map(|entry| {
            Some((entry.name_at("Key")?.to_owned(), root.join(entry.name_at("Dir")?)))
        })
        .collect()
}

/// A resource of any provider is of interest if it has an argument for taints.
fn names_taints(body: &Body) -> bool {
    let is_for_taints = |name: &str| name.ends_with("taint") || name.ends_with("taints");
    body.attributes.keys().any(|name| is_for_taints(name))
        || body
            .blocks
            .iter()
            .any(|nested| is_for_taints(nested.made_kind()) || names_taints(&nested.body))
}

struct Walk<'a> {
    evaluator: Evaluator<'a>,
    found: Evaluated,
    relevance: HashMap<PathBuf, bool>,
    /// A limit was passed, so the rest would only repeat that.
    stopped: bool,
}

impl Walk<'_> {
    /// `doubt` is why this instance of the module may not exist.
    fn module(&mut self, module_id: usize, doubt: Option<&Value>) {
        let (module, key) =
            (self.evaluator.module(module_id), self.evaluator.instances[module_id].key.clone());
        self.found.findings.extend(module.faults.iter().cloned());
        for (address, block) in &module.blocks {
            if self.stopped || !self.is_relevant(&module, &key, block) {
                continue;
            }
            match self.evaluator.instances_of(module_id, address, block) {
                Ok(instances) if instances.all.is_empty() => {
                    self.evaluator.root_variables.leave_a_block_out = true
                }
                Ok(instances) => {
                    instances.all.iter().for_each(|instance| self.block(block, instance, doubt))
                }
                Err(gap) => self.block(block, &Instance::any(address, module_id, &gap), Some(&gap)),
            }
        }
    }

    fn block(&mut self, block: &Arc<Block>, instance: &Instance, doubt: Option<&Value>) {
        if self.stopped {
            return;
        }
        let child =
            if block.kind == "module" { self.evaluator.child(block, instance) } else { Ok(None) };
        match self.evaluator.spend(40, &block.span).and(child) {
            Ok(Some(child)) => self.module(child, doubt),
            Ok(None) => {
                let span = &block.span;
                let values = self.evaluator.body(
                    &block.body,
                    &block.kind,
                    &instance.scope,
                    Flavor::Plain,
                    span,
                );
                let kind = if block.kind == "module" {
                    let [source, version] = ["source", "version"].map(|name| {
                        self.evaluator.eval(block.body.expr(name)?, &instance.scope).scalar_text()
                    });
                    BlockKind::Module { source: source.unwrap_or_default(), version }
                } else {
                    BlockKind::Resource(block.labels[0].clone())
                };
                let module = &self.evaluator.instances[instance.scope.instance];
                let address = format!("{}{}", module.address, instance.address);
                let mut found =
                    source::Block::new(kind, &address, self.evaluator.decoded(&values), span);
                if found.resource_type().is_some_and(|name| {
                    ["kube", "helm_"].iter().any(|start| name.starts_with(start))
                }) {
                    found.host = self.evaluator.host(block, instance.scope.instance);
                    found.connects_to = self.evaluator.connects_to(block, instance.scope.instance);
                }
                found.existence_doubt = doubt.cloned();
                found.taint_arguments = super::providers::taint_arguments(&block.body);
                if found.resource_type().is_none_or(self.evaluator.interest.resource) {
                    found.lifecycle =
                        Some(self.evaluator.lifecycle(block, instance.scope.instance));
                }
                self.found.blocks.push(found);
            }
            Err(gap) => {
                self.stopped =
                    gap.as_unknown().is_some_and(|unknown| unknown.cause == Cause::Limit);
                self.found
                    .findings
                    .extend(gap.as_unknown().map(|unknown| Finding::from(&**unknown)));
            }
        }
    }

    /// Whether the block may lead to a pool. A module whose source is missing may.
    fn is_relevant(&mut self, parent: &Module, parent_key: &str, block: &Block) -> bool {
        if block.kind == "resource" {
            return (self.evaluator.interest.resource)(&block.labels[0])
                || names_taints(&block.body);
        }
        let Some(module): Option<Rc<Module>> = self.evaluator.called(parent, parent_key, block)
        else {
            return true;
        };
        let folder = self.evaluator.files.identity(&module.folder);
        if let Some(&known) = self.relevance.get(&folder) {
            return known;
        }
        // A module that includes itself finds this entry, and so is walked until the cycle is
        // reported.
        self.relevance.insert(folder.clone(), true);
        let key = child_key(parent_key, block);
        let is_relevant = !module.faults.is_empty()
            || module.blocks.values().any(|inner| self.is_relevant(&module, &key, inner));
        self.relevance.insert(folder, is_relevant);
        is_relevant
    }
}
