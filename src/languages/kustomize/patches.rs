//! Finds the objects of a patch, and applies it to them.

use std::path::Path;

use super::builder::{Builder, Stack};
use super::built::BUILD;
use super::fields::text;
use super::object::Object;
use super::overridden::Overridden;
use super::target::{COST_OF_A_TARGET, Target};
use super::words::{bears_on_placement, may_move_pods};
use super::{json_patch, merge};
use crate::base::findings::{Concern, Unread};
use crate::base::source::Value;

/// One document of an entry.
struct Patch<'a> {
    body: &'a Value,
    entry: &'a Value,
    target: Option<&'a Target>,
}

impl Patch<'_> {
    fn is_for(&self, object: &Object) -> bool {
        match self.target {
            Some(target) => target.selects(object),
            None => object.is_named_by(self.body),
        }
    }

    fn names_tolerations(&self) -> bool {
        let found = self.body.search(&|part| {
            part.has("tolerations")
                || part.has("$patch")
                || part.as_str().is_some_and(|path| path.contains("/tolerations"))
        });
        found.is_some()
    }
}

impl Builder<'_> {
    /// `entry` is a map with a `patch` or a `path`, or the text of either.
    pub fn patch(&mut self, entry: &Value, folder: &Path, stack: &mut Stack) {
        if !self.spend_of_the_job(COST_OF_A_TARGET, &entry.span) {
            return;
        }
        let inline = entry.get("patch").or(entry.get("jsonOp")).filter(|text| !text.is_empty());
        let bodies = match inline {
            Some(inline) => self.inline(inline),
            None => self.inline_or_file(entry.get("path").unwrap_or(entry), folder),
        };
        let written = entry.get("target");
        let target = written.and_then(Target::parse);
        let Some(bodies) = bodies.filter(|_| written.is_some() == target.is_some()) else {
            let what = "a Kustomize patch that cannot be read";
            return self.not_applied(what, &entry.span, stack, &|object| {
                target.as_ref().is_none_or(|target| target.selects(object))
            });
        };
        for body in &bodies {
            self.apply_patch(&Patch { body, entry, target: target.as_ref() }, stack);
        }
    }

    fn apply_patch(&mut self, patch: &Patch, stack: &mut Stack) {
        let place = &patch.entry.span;
        if !self.spend(stack.objects.len(), place) {
            return;
        }
        let (mut has_an_object, mut has_failed, mut has_a_deployer) = (false, false, false);
        stack.objects.retain_mut(|object| {
            if !patch.is_for(object) || !self.spend_of_the_job(10 * patch.body.weight(), place) {
                return true;
            }
            has_an_object = true;
            has_a_deployer |= object.is_a_deployer();
            let outcome = self.apply_to(object, patch);
            has_failed |= outcome == Outcome::Failed;
            outcome != Outcome::Deleted
        });
        let lacks_a_target = patch.body.is_list() && patch.target.is_none();
        let matters = may_move_pods(patch.body) || (has_failed && has_a_deployer);
        if !matters {
            return;
        }
        if has_failed || lacks_a_target {
            self.not_applied("a Kustomize patch that fails", place, stack, &|object| {
                lacks_a_target || patch.is_for(object)
            });
        } else if let Some(schema) = self.schema.clone().filter(|_| merges_lists(patch.body)) {
            self.not_applied("a schema by which lists merge", &schema, stack, &|it| {
                patch.is_for(it)
            });
        } else if !stack.charts.is_empty() && (patch.target.is_some() || !has_an_object) {
            stack.doubt_charts("a Kustomize patch of a chart's objects", place);
        } else if !has_an_object && patch.target.is_some() {
            self.dropped.push(Overridden::new(patch.body, "the patch's target matches no object"));
        } else if !has_an_object && bears_on_placement(patch.body) {
            let kind = "a Kustomize patch whose object is not at hand";
            self.built.unread.push(Unread::new(Concern::Placement, kind, &patch.body.span, BUILD));
        }
    }

    fn apply_to(&mut self, object: &mut Object, patch: &Patch) -> Outcome {
        let patched = if patch.body.is_list() {
            json_patch::apply(&object.value, patch.body.items())
        } else {
            merge::apply(object, patch.body, patch.entry.get("options"))
        };
        match patched {
            Some(value) => {
                self.spend_of_the_job(
                    value.weight().saturating_sub(object.value.weight()),
                    &patch.entry.span,
                );
                object.has_patched_tolerations |= patch.names_tolerations();
                object.change(value, &patch.entry.span);
                Outcome::Changed
            }
            None if patch.body.is_list() => Outcome::Failed,
            None => {
                let kind = text(&object.value, "kind").unwrap_or_else(|| "object".to_owned());
                self.dropped
                    .push(Overridden::new(&object.value, format!("a patch deletes the {kind}")));
                self.dropped.append(&mut object.overridden);
                Outcome::Deleted
            }
        }
    }
}

#[derive(PartialEq)]
enum Outcome {
    Changed,
    Deleted,
    Failed,
}

/// Whether it is a strategic merge patch with a list of maps in it.
fn merges_lists(patch: &Value) -> bool {
    patch.is_map() && patch.search(&|part| part.items().iter().any(Value::is_map)).is_some()
}
