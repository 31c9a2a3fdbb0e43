//! The modules that calls lead to.

use std::rc::Rc;
use std::sync::Arc;

use super::eval::{Evaluator, ModuleInstance};
use super::module::Module;
use super::scope::Instance;
use super::{Outcome, error};
use crate::base::system::tidy;
use crate::languages::read::hcl::Block;

impl Evaluator<'_> {
    /// The module that a call leads to, if its source is at hand and it is not read by its inputs.
    pub fn called(
        &mut self,
        parent: &Module,
        parent_key: &str,
        call: &Block,
    ) -> Option<Rc<Module>> {
        let source =
            call.body.text("source").filter(|source| !(self.interest.module_source)(source))?;
        let folder = if source.starts_with("./")
            || source.starts_with("../")
            || matches!(source, "." | "..")
        {
            tidy(&parent.folder.join(source))
        } else {
            self.installed.get(&child_key(parent_key, call))?.clone()
        };
        let files = self.files;
        let module = self
            .modules
            .entry(files.identity(&folder))
            .or_insert_with(|| Module::load(&folder, files).map(Rc::new))
            .clone()?;
        (!(self.interest.module_copy)(&|name| module.declares(name))).then_some(module)
    }

    /// The instance of the called module, made on first use.
    pub fn child(&mut self, call: &Arc<Block>, instance: &Instance) -> Outcome<Option<usize>> {
        let parent = &self.instances[instance.scope.instance];
        let address = format!("{}{}.", parent.address, instance.address);
        if let Some(&child) = self.children.get(&address) {
            return Ok(Some(child));
        }
        let (parent_module, parent_key) = (parent.module.clone(), parent.key.clone());
        let Some(module) = self.called(&parent_module, &parent_key, call) else { return Ok(None) };
        let mut ancestors = std::iter::successors(Some(instance.scope.instance), |&at| {
            Some(self.instances[at].call.as_ref()?.1.instance)
        });
        if ancestors.any(|at| Rc::ptr_eq(&self.instances[at].module, &module)) {
            return Err(error(&call.span, "this module includes itself: this is a cycle"));
        }
        self.spend(20, &call.span)?;
        let (key, call) =
            (child_key(&parent_key, call), Some((call.clone(), instance.scope.clone())));
        self.children.insert(address.clone(), self.instances.len());
        self.instances.push(ModuleInstance { module, address, key, call });
        Ok(Some(self.instances.len() - 1))
    }
}

pub(super) fn child_key(parent: &str, call: &Block) -> String {
    format!("{parent}{}{}", if parent.is_empty() { "" } else { "." }, call.labels[0])
}
