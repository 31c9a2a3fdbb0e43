//! What a Terragrunt file is being read for. Terragrunt's functions answer by it.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use indexmap::IndexMap;

use super::decoded::DecodedFiles;
use crate::base::source::{Allowance, Span, Value};

#[derive(Clone)]
pub(super) struct Reading {
    pub unit: PathBuf,
    /// The unit's folder, or that of a file that `read_terragrunt_config` reads.
    pub folder: PathBuf,
    /// The folder of each included file, by the name of its `include`.
    pub parents: IndexMap<String, PathBuf>,
    /// What `include` stands for.
    pub exposed: Option<Value>,
    pub depth: usize,
    pub shared: Rc<OfTheUnit>,
}

/// What all the files of one unit share.
#[derive(Default)]
pub(super) struct OfTheUnit {
    pub files_read: Cell<usize>,
    pub allowance: Rc<Allowance>,
    pub decoded: Rc<DecodedFiles>,
    /// The results of `read_terragrunt_config`, by path. One may depend on the unit, and on
    /// nothing else about its caller.
    pub configs: RefCell<HashMap<PathBuf, ReadConfig>>,
}

#[derive(Clone)]
pub(super) struct ReadConfig {
    pub value: Value,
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
            shared: Rc::default(),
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
        let message = match root {
            "include" => return self.exposed.clone(),
            "dependency" => "a dependency's outputs are known only once it is applied".to_owned(),
            "feature" | "values" => format!("`{root}` is given when Terragrunt runs"),
            _ => return None,
        };
        let remedy = "give the input with --var, or pipe in the plan: terragrunt show -json PLAN";
        Some(Value::unresolved(message, remedy, span))
    }
}
