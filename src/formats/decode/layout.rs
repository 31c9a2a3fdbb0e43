//! Reads the fields that nearly every format has, from a table of where they are.

use indexmap::IndexSet;

use super::{Decoder, TaintSyntax};
use crate::findings::Finding;
use crate::model::{Naming, Pool, Provider, Size};
use crate::platform::ARCH;
use crate::source::{Cause, Value};

/// Dotted paths from a pool's object. An empty path is a field that the format lacks.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub provider: Option<Provider>,
    pub name: &'static str,
    pub taints: &'static str,
    pub syntax: TaintSyntax,
    pub labels: &'static str,
    /// One machine type, or a list.
    pub machine: &'static str,
    pub min: &'static str,
    pub max: &'static str,
    pub desired: &'static str,
    /// Other places where the format has taints, which are therefore not misplaced.
    pub other_taints: &'static [&'static str],
}

impl Layout {
    pub const NONE: Self = Self {
        provider: None,
        name: "",
        taints: "",
        syntax: TaintSyntax::KUBE,
        labels: "",
        machine: "",
        min: "",
        max: "",
        desired: "",
        other_taints: &[],
    };
}

impl Decoder {
    /// `stand_in` is the name to go by if the object gives none.
    pub fn pool(&mut self, object: &Value, layout: &Layout, stand_in: &str) -> Pool {
        if self.is_exhausted() {
            return Pool::default();
        }
        self.first_finding_of_pool = Some(self.decoded.findings.len());
        let mut pool = Pool::new(stand_in, layout.provider, &object.span);
        match self.find(object, layout.name).and_then(|value| Some((self.text(value, "the name")?, &value.span))) {
            Some((name, span)) if !name.is_empty() => (pool.name, pool.name_span) = (name, span.clone()),
            _ => pool.naming = Naming::StandIn,
        }
        if let Some(failed) =
            object.at(layout.name).and_then(Value::as_unknown).filter(|name| name.cause != Cause::Unresolved)
        {
            self.report(Finding::from(&**failed));
        }
        if !self.terraform {
            pool.span = pool.name_span.clone();
        }
        if let Some(taints) = self.find(object, layout.taints) {
            self.taints(&mut pool, taints, layout.syntax);
        }
        if let Some(labels) = self.find(object, layout.labels) {
            self.labels(&mut pool, labels);
        }
        self.machines(&mut pool, object, layout.machine);
        pool.size = self.size(object, [layout.min, layout.max, layout.desired]);
        self.misplaced_taints(object, layout);
        pool
    }

    pub fn size(&mut self, object: &Value, paths: [&str; 3]) -> Size {
        let [min, max, desired] = paths.map(|path| self.count_at(object, path));
        Size { min, max, desired }
    }

    /// Adds the machine types at `path`. If one is unknown, none counts as known.
    pub fn machines(&mut self, pool: &mut Pool, object: &Value, path: &str) {
        let Some(value) = self.find(object, path) else { return };
        let listed = if value.is_list() { value.items() } else { std::slice::from_ref(value) };
        let names: Option<Vec<String>> = listed.iter().map(|name| self.text(name, "a machine type")).collect();
        if names.is_none() {
            pool.unknown_labels.insert(ARCH.to_owned(), Vec::new());
        }
        self.spend(listed.len());
        let mut all: IndexSet<String> = std::mem::take(&mut pool.machine_types).into_iter().collect();
        all.extend(names.into_iter().flatten().filter(|name| !name.is_empty()));
        pool.machine_types = all.into_iter().collect();
    }
}
