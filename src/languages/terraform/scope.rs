//! Where an expression is evaluated, and the instances that a block makes.

use std::rc::Rc;
use std::sync::Arc;

use crate::base::source::Value;
use crate::languages::read::hcl::Loop;

/// A module instance, and the names bound by loops and by `each` and `count`.
#[derive(Clone, Default)]
pub(super) struct Scope {
    pub instance: usize,
    bindings: Option<Rc<Binding>>,
}

struct Binding {
    name: Arc<str>,
    value: Value,
    outer: Option<Rc<Binding>>,
}

impl Scope {
    pub fn of(instance: usize) -> Self {
        Self { instance, bindings: None }
    }

    pub fn with(&self, name: impl Into<Arc<str>>, value: Value) -> Self {
        let binding = Binding { name: name.into(), value, outer: self.bindings.clone() };
        Self { instance: self.instance, bindings: Some(Rc::new(binding)) }
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        let mut bindings =
            std::iter::successors(self.bindings.as_deref(), |binding| binding.outer.as_deref());
        bindings.find(|binding| &*binding.name == name).map(|binding| &binding.value)
    }

    pub fn for_element(&self, head: &Loop, key: Value, value: Value) -> Self {
        let scope = self.with(head.value.clone(), value);
        head.key.clone().map_or_else(|| scope.clone(), |name| scope.with(name, key))
    }
}

pub(super) struct Instances {
    pub repetition: Repetition,
    pub all: Vec<Instance>,
}

#[derive(Clone, Copy)]
pub(super) enum Repetition {
    Single,
    Count,
    ForEach,
}

pub(super) struct Instance {
    pub key: Option<Arc<str>>,
    /// Within its module, such as `aws_eks_node_group.this["gpu"]`.
    pub address: String,
    pub scope: Scope,
}

impl Instance {
    /// Stands for all instances of a block whose `count` or `for_each` is not known.
    pub fn any(address: &str, module: usize, gap: &Value) -> Self {
        let gap = gap.with_known_part(None);
        Self {
            key: None,
            address: address.to_owned(),
            scope: Scope::of(module).with("each", gap.clone()).with("count", gap),
        }
    }
}
