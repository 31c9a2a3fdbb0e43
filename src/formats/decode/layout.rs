//! Reads the fields that nearly every format has, from a table of where they are.

use indexmap::IndexSet;

use super::{Decoder, TaintSyntax};
use crate::base::fields::{Dialect, Field};
use crate::base::model::{Naming, OtherLabels, Pool, Provider, Size, TaintHome, Trait};
use crate::base::source::Value;

/// Dotted paths from a pool's object. An empty path is a field that the format lacks.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub provider: Option<Provider>,
    pub name: &'static str,
    pub taints: &'static str,
    pub syntax: TaintSyntax,
    pub labels: &'static str,
    /// One machine type, or a list if the field's name is a plural.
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
        self.first_finding_of_pool = Some(self.reader.findings.len());
        let mut pool = Pool::new(stand_in, layout.provider, &object.span);
        if let Ok(Some(name)) = self.reader.find(object, layout.name).or_gap()
            && let Field::Known(text) = self.reader.text(name, "the name")
            && !text.is_empty()
        {
            (pool.name, pool.name_span) = (text, name.span.clone());
        } else {
            pool.naming = Naming::StandIn;
        }
        if self.reader.dialect != Dialect::Terraform {
            pool.span = pool.name_span.clone();
        }
        pool.definition.settings = Some(object.clone());
        pool.definition.is_terraform = self.reader.dialect == Dialect::Terraform;
        if !layout.taints.is_empty() {
            pool.definition.home = TaintHome::List(layout.taints, layout.syntax);
        }
        if let Some(gap) = object.as_unknown() {
            self.doubt_existence(&mut pool, object);
            pool.labels.others = OtherLabels::Hidden(gap.clone());
        }
        if let Some(taints) = self.reader.value_at(object, layout.taints) {
            self.taints(&mut pool, &taints, layout.syntax);
        }
        if let Some(labels) = self.reader.value_at(object, layout.labels) {
            self.labels(&mut pool, &labels);
        }
        self.machines(&mut pool, object, layout.machine);
        pool.size = self.size(object, [layout.min, layout.max, layout.desired]);
        self.misplaced_taints(object, layout);
        pool
    }

    pub fn size(&mut self, object: &Value, paths: [&str; 3]) -> Size {
        let mut gap = None;
        let [min, max, desired] =
            paths.map(|path| self.reader.count_at(object, path).or_note(&mut gap));
        Size { min, max, desired, is_partial: gap.is_some() }
    }

    /// For a pool whose name the platform makes from the text at `path`.
    pub fn name_prefix(&mut self, pool: &mut Pool, object: &Value, path: &str) {
        let prefix = object.name_at(path).map(|prefix| prefix.trim_end_matches(['-', '_']));
        let prefix = prefix.filter(|prefix| !prefix.is_empty() && pool.naming == Naming::StandIn);
        pool.name_prefix = prefix.map(str::to_owned);
    }

    /// Adds the machine types at `path`. If one is unknown, none counts as known.
    pub fn machines(&mut self, pool: &mut Pool, object: &Value, path: &str) {
        let machines = &mut pool.machines;
        let Some(value) = self.reader.find(object, path).or_note(&mut machines.types_gap) else {
            return;
        };
        let takes_several = path.ends_with('s');
        if takes_several && self.reader.dialect == Dialect::Terraform && value.as_str().is_some() {
            let _ = self.reader.list_at(object, path).or_note(&mut machines.types_gap);
        }
        let listed = if takes_several && value.is_list() {
            value.items()
        } else {
            std::slice::from_ref(value)
        };
        self.spend(listed.len());
        let mut all: IndexSet<String> = std::mem::take(&mut machines.types).into_iter().collect();
        for name in listed {
            all.extend(self.reader.text(name, "a machine type").or_note(&mut machines.types_gap));
        }
        if machines.types_gap.is_none() {
            machines.types = all.into_iter().filter(|name| !name.is_empty()).collect();
        }
    }

    /// The objects of a list of pools. A gap stands for the pools that it hides.
    pub fn pools_at(&mut self, root: &Value, path: &str) -> Vec<Value> {
        match self.reader.list_at(root, path).or_gap() {
            Ok(listed) => listed.unwrap_or_default().to_vec(),
            Err(gap) => vec![gap.into()],
        }
    }

    /// Reads the model and the count of a pool's GPUs.
    pub fn gpu(&mut self, pool: &mut Pool, object: &Value, [model, count]: [&str; 2]) {
        let gpu = &mut pool.machines.gpu;
        gpu.model = self.reader.text_at(object, model).or_note(&mut gpu.gap);
        gpu.count = self.reader.count_at(object, count).or_note(&mut gpu.gap);
    }

    /// For a format in which a pool has GPUs if this list has an entry.
    pub fn accelerators(&mut self, pool: &mut Pool, object: &Value, path: &str, fields: [&str; 2]) {
        match self.reader.list_at(object, path).or_gap() {
            Ok(Some([first, ..])) => {
                pool.traits.add(Trait::Gpu);
                self.gpu(pool, first, fields);
            }
            Ok(_) => {}
            Err(gap) => pool.traits.doubt(Trait::Gpu, &gap),
        }
    }
}
