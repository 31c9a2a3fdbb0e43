//! The declarations of one module, gathered from its files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use crate::base::findings::{Finding, Rule, Severity};
use crate::base::source::{LoadError, LoadFault, Span};
use crate::base::system::file_name;
use crate::languages::read::Files;
use crate::languages::read::hcl::{Attribute, Block, Body};

pub(crate) const UNIT_FILE: &str = "terragrunt.hcl";
const ENDINGS: [&str; 4] = [".tf", ".tf.json", ".tofu", ".tofu.json"];

#[derive(Default)]
pub(super) struct Module {
    pub folder: PathBuf,
    /// The folder of the Terragrunt unit whose files are copied over its own.
    pub under_unit: Option<PathBuf>,
    pub variables: IndexMap<String, Arc<Block>>,
    pub locals: IndexMap<Arc<str>, Attribute>,
    pub outputs: IndexMap<String, Arc<Block>>,
    /// Resources by `type.name`, and module calls by `module.name`.
    pub blocks: IndexMap<String, Arc<Block>>,
    /// The entries of `required_providers`.
    pub providers: IndexMap<Arc<str>, Attribute>,
    /// `provider` blocks, by `name` or `name.alias`.
    pub connections: IndexMap<String, Arc<Block>>,
    /// The data sources that look up a cluster, by `data.type.name`.
    pub cluster_lookups: IndexMap<String, Arc<Block>>,
    /// Files that could not be read. What they declare is missing above.
    pub faults: Vec<Finding>,
}

pub(crate) fn is_module_file(path: &Path) -> bool {
    let name = file_name(path);
    !name.starts_with(['.', '#']) && ENDINGS.iter().any(|ending| name.ends_with(ending))
}

pub(crate) fn is_unit_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name == UNIT_FILE)
}

/// A file that git-crypt has locked leaves the module unresolved, and does not stop the job.
fn load_fault(error: LoadError) -> Finding {
    if error.fault != LoadFault::Locked {
        return error.into();
    }
    let warning = Finding::from(error).with_severity(Severity::Warning);
    Finding { rule: Rule::Unresolved, is_verdict: true, ..warning }
}

/// Whether the folder's own files have a resource or a module call.
pub(crate) fn makes_anything(folder: &Path, files: &Files) -> bool {
    super::stack::deep(|| {
        Module::load(folder, files).is_some_and(|module| !module.blocks.is_empty())
    })
}

pub(crate) fn declared_variables(folder: &Path, files: &Files) -> Vec<String> {
    super::stack::deep(|| {
        Module::load(folder, files).unwrap_or_default().variables.into_keys().collect()
    })
}

pub(crate) fn is_variables_file(path: &Path) -> bool {
    [".tfvars", ".tfvars.json"]
        .iter()
        .any(|ending| file_name(path).to_ascii_lowercase().ends_with(ending))
}

/// Whether Terraform loads a tfvars file of this name from the root's folder by itself.
pub(crate) fn is_loaded_unasked(path: &Path) -> bool {
    let name = file_name(path);
    let name = name.trim_end_matches(".json");
    name == "terraform.tfvars" || name.ends_with(".auto.tfvars")
}

impl Module {
    /// Nothing, if the folder holds no Terraform files.
    pub fn load(folder: &Path, files: &Files) -> Option<Self> {
        Self::of_files(folder, &files.files_in(folder), files)
    }

    pub fn of_files(folder: &Path, paths: &[PathBuf], files: &Files) -> Option<Self> {
        let all: Vec<PathBuf> = paths.iter().filter(|path| is_module_file(path)).cloned().collect();
        // OpenTofu reads `x.tofu` in place of `x.tf`.
        let is_shadowed = |path: &Path| {
            let name = file_name(path);
            let twin = name.strip_suffix(".tf").map(|stem| format!("{stem}.tofu"));
            let twin = twin
                .or_else(|| name.strip_suffix(".tf.json").map(|stem| format!("{stem}.tofu.json")));
            twin.is_some_and(|twin| all.contains(&path.with_file_name(twin)))
        };
        let is_override = |path: &&PathBuf| {
            let name = file_name(path);
            let stem =
                ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or_default();
            stem == "override" || stem.ends_with("_override")
        };
        let (overrides, primary): (Vec<_>, Vec<_>) =
            all.iter().filter(|path| !is_shadowed(path)).partition(is_override);
        let mut module = Self { folder: folder.to_owned(), ..Self::default() };
        for (path, overrides) in primary
            .into_iter()
            .map(|path| (path, false))
            .chain(overrides.into_iter().map(|path| (path, true)))
        {
            match files
                .referenced(path)
                .map_err(load_fault)
                .and_then(|source| files.parse_hcl(&source))
            {
                Ok(body) => module.add(&body, overrides),
                Err(finding) => module.faults.push(finding),
            }
        }
        (!all.is_empty()).then_some(module)
    }

    pub fn add(&mut self, body: &Body, overrides: bool) {
        for block in &body.blocks {
            let (table, key) = match (block.kind.as_str(), &block.labels[..]) {
                ("variable", [name]) => (&mut self.variables, name.clone()),
                ("output", [name]) => (&mut self.outputs, name.clone()),
                ("module", [name]) => (&mut self.blocks, format!("module.{name}")),
                ("resource", [kind, name]) => (&mut self.blocks, format!("{kind}.{name}")),
                ("data", [kind, name]) if kind.ends_with("_cluster") => {
                    self.cluster_lookups.insert(format!("data.{kind}.{name}"), block.clone());
                    continue;
                }
                ("provider", [name]) => {
                    let alias = block
                        .body
                        .text("alias")
                        .map(|alias| format!(".{alias}"))
                        .unwrap_or_default();
                    self.connections.insert(format!("{name}{alias}"), block.clone());
                    continue;
                }
                ("terraform", []) => {
                    let lists = block
                        .body
                        .blocks
                        .iter()
                        .filter(|nested| nested.kind == "required_providers");
                    self.providers.extend(lists.flat_map(|list| list.body.attributes.clone()));
                    continue;
                }
                ("locals", []) => {
                    for (name, local) in &block.body.attributes {
                        let first =
                            self.locals.insert(name.clone(), local.clone()).filter(|_| !overrides);
                        self.faults.extend(first.map(|first| {
                            twice(&format!("local.{name}"), &local.name_span, &first.name_span)
                        }));
                    }
                    continue;
                }
                _ => continue,
            };
            match table.get_mut(&key) {
                Some(original) if overrides => merge(Arc::make_mut(original), block),
                Some(first) => self.faults.push(twice(&key, &block.span, &first.span)),
                None => drop(table.insert(key, block.clone())),
            }
        }
    }

    pub fn declares(&self, name: &str) -> bool {
        self.variables.contains_key(name)
            || self.blocks.values().any(|block| block.kind == "resource" && block.labels[0] == name)
    }
}

fn twice(name: &str, second: &Span, first: &Span) -> Finding {
    let finding = Finding::new(
        Rule::Evaluation,
        second,
        format!("`{name}` is declared twice in this module"),
    );
    finding
        .with_related(first, "the first one")
        .with_help("rename one, or move it to an override file")
}

/// An override's attributes replace those of the same name, and its nested blocks replace all of
/// the same kind.
fn merge(original: &mut Block, changes: &Block) {
    let body = &mut original.body;
    let replaced = |kind: &str| {
        changes.body.attributes.contains_key(kind)
            || changes.body.blocks.iter().any(|new| new.made_kind() == kind)
    };
    body.blocks.retain(|old| !replaced(old.made_kind()));
    body.blocks.extend(changes.body.blocks.iter().cloned());
    body.attributes.extend(changes.body.attributes.clone());
}
