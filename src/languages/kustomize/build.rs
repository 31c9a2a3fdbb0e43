//! Gathers the objects of a kustomization from its resources, bases and components.

use std::path::{Path, PathBuf};

use super::builder::{Builder, COST_OF_A_FILE, Stack};
use super::built::{BUILD, Built, LostTolerations};
use super::field_spec::Configuration;
use super::fields::{self, CONFIGURATION, KUSTOMIZATION, listed, one_or_many, text};
use super::object::Object;
use super::overridden::{self, Overridden};
use super::{doubt, file, references};
use crate::base::findings::{Concern, Finding, Rule, Unread};
use crate::base::source::limits::OVERLAY_DEPTH;
use crate::base::source::{Data, Span, Value, ValuePath};
use crate::base::system::folder_of;
use crate::languages::read::Files;

/// What it takes to decode and judge an object of the result, in steps, beside its size.
const COST_OF_AN_OBJECT: usize = 200;

pub(crate) fn build(path: &Path, files: &Files) -> Built {
    let (mut builder, mut stack) = (Builder::new(files), Stack::default());
    let whole = files.referenced(path).map(|source| Span::whole(&source)).unwrap_or_default();
    builder.add(path, &whole, &mut stack);
    builder.finish(stack, &whole)
}

/// The same for a kustomization that stands in no file, as those that Flux and Argo CD make up.
/// Its paths start at `folder`. If its only resource is `.`, it is written into the kustomization
/// that is there, as both of them do.
pub(crate) fn build_inline(kustomization: &Value, folder: &Path, files: &Files) -> Built {
    let (mut builder, mut stack) = (Builder::new(files), Stack::default());
    let changes = with_numeric_counts(kustomization);
    let is_only_its_own = listed(&changes, "resources").map(Value::as_str).eq([Some(".")]);
    match file::in_folder(folder, files).filter(|_| is_only_its_own) {
        Some(own) => builder.add_with(&own, Some(&changes), &changes.span, &mut stack),
        None => builder.apply(&changes, folder, &mut stack),
    }
    builder.finish(stack, &kustomization.span)
}

/// A list is added to, and anything else is replaced.
fn with_changes(kustomization: Value, changes: &Value) -> Value {
    let changes = changes.fields().filter(|(field, _)| *field != "resources");
    changes.fold(kustomization, |changed, (field, value)| {
        let new = match changed.get(field) {
            Some(own) if own.is_list() && value.is_list() => {
                Value::list([own.items(), value.items()].concat(), &own.span)
            }
            _ => value.clone(),
        };
        ValuePath::default().key(field).set(&changed, new)
    })
}

/// Argo CD takes a count of replicas as text too. Kustomize itself does not.
fn with_numeric_counts(kustomization: &Value) -> Value {
    let Some(replicas) = kustomization.get("replicas") else { return kustomization.clone() };
    let replicas = replicas.rewrite(&mut |entry| {
        let count = entry.get("count")?;
        let number = Data::Number(count.as_str()?.parse::<u32>().ok()?.into());
        Some(ValuePath::default().key("count").set(entry, Value::new(number, &count.span)))
    });
    ValuePath::default().key("replicas").set(kustomization, replicas)
}

impl Builder<'_> {
    fn finish(mut self, stack: Stack, place: &Span) -> Built {
        let cost = stack.objects.iter().map(|object| COST_OF_AN_OBJECT + object.value.weight());
        self.spend_of_the_job(cost.sum(), place);
        let of_the_job = self.files.budget().check().err().map(|refusal| Finding::from(&*refusal));
        if let Some(refusal) = self.refusal.or(of_the_job) {
            return Built { findings: vec![refusal], ..Built::default() };
        }
        let (mut built, mut dropped, mut objects) = (self.built, self.dropped, stack.objects);
        for local in objects.extract_if(.., |object| object.is_local_config()) {
            dropped.push(Overridden::new(&local.value, "it is marked as local configuration"));
            dropped.extend(local.overridden);
        }
        references::mend(&mut objects, &stack.configuration);
        for object in objects {
            let value = doubt::written_into(&object);
            if object.has_patched_tolerations {
                built.patched.extend(value.at("metadata.name").map(|name| name.span.clone()));
            }
            built.lost.extend(object.overridden.iter().filter_map(|old| as_lost(old, &value)));
            dropped.extend(object.overridden);
            built.objects.push(value);
        }
        built.ruled_out = overridden::rule_out(&dropped, &built.objects);
        Built { charts: stack.charts, ..built }
    }

    /// A base starts with an empty stack, and a component with that of the one that includes it.
    fn add(&mut self, path: &Path, named_at: &Span, stack: &mut Stack) {
        self.add_with(path, None, named_at, stack);
    }

    fn add_with(
        &mut self,
        path: &Path,
        changes: Option<&Value>,
        named_at: &Span,
        stack: &mut Stack,
    ) {
        if self.refusal.is_some() {
            return;
        }
        let identity = self.files.identity(path);
        if self.open.contains(&identity) || self.open.len() == OVERLAY_DEPTH {
            let message =
                format!("the overlays form a cycle, or pass the limit of {OVERLAY_DEPTH} levels");
            self.refusal =
                Some(Finding::new(Rule::Limit, named_at, message).with_help("remove this entry"));
            return;
        }
        let Some(kustomization) = file::read(path, self.files) else {
            self.built.broken.extend(self.files.referenced(path));
            return self.not_at_hand(named_at);
        };
        if let Some(source) = kustomization.span.source() {
            self.allow_for(source);
        }
        let kustomization = changes.into_iter().fold(kustomization, with_changes);
        let place = &kustomization.span;
        if self.spend(COST_OF_A_FILE, place) && self.spend_of_the_job(kustomization.weight(), place)
        {
            self.open.push(identity);
            self.apply(&kustomization, folder_of(path), stack);
            self.open.pop();
        }
    }

    fn apply(&mut self, kustomization: &Value, folder: &Path, stack: &mut Stack) {
        if let Some(schema) = kustomization.at("openapi.path") {
            self.schema = Some(schema.span.clone());
        }
        for entry in listed(kustomization, "resources").chain(listed(kustomization, "bases")) {
            self.resource(entry, folder, stack);
        }
        self.generate(kustomization, folder, stack);
        self.configure(kustomization, folder, stack);
        for entry in listed(kustomization, "components") {
            match self.kustomization_at(entry, folder) {
                Some(component) => self.add(&component, &entry.span, stack),
                None => {
                    let what = "a Kustomize component that is not at hand";
                    self.not_applied(what, &entry.span, stack, &|_| true);
                }
            }
        }
        self.transform(kustomization, folder, stack);
        self.hold_to(&KUSTOMIZATION, kustomization, stack);
    }

    fn configure(&mut self, kustomization: &Value, folder: &Path, stack: &mut Stack) {
        for entry in listed(kustomization, "configurations") {
            let Some(documents) = self.documents(entry, folder) else {
                let what = "a Kustomize configuration that cannot be read";
                self.not_applied(what, &entry.span, stack, &|_| true);
                continue;
            };
            for document in documents {
                let document = fields::respelled(&document, &CONFIGURATION);
                self.hold_to(&CONFIGURATION, &document, stack);
                self.add_configuration(Configuration::of(&document), &entry.span, stack);
            }
        }
        // Of all that a definition can say, only this sends labels to a field of its choice.
        for entry in listed(kustomization, "crds") {
            let source = entry.as_str().and_then(|path| self.open(path, folder));
            if source.is_none_or(|source| source.text.contains("x-kubernetes-label-selector")) {
                self.not_applied("a definition among `crds`", &entry.span, stack, &|_| true);
            }
        }
    }

    fn add_configuration(&mut self, more: Configuration, place: &Span, stack: &mut Stack) {
        if self.spend(more.len() * (more.len() + stack.configuration.len()) / 10, place) {
            stack.configuration.add(more);
        }
    }

    fn kustomization_at(&self, entry: &Value, folder: &Path) -> Option<PathBuf> {
        file::in_folder(&self.files.shortest(&folder.join(entry.as_str()?)), self.files)
    }

    fn resource(&mut self, entry: &Value, folder: &Path, stack: &mut Stack) {
        if self.refusal.is_some() {
            return;
        }
        if let Some(base) = self.kustomization_at(entry, folder) {
            let mut own = Stack::default();
            self.add(&base, &entry.span, &mut own);
            stack.objects.append(&mut own.objects);
            stack.charts.append(&mut own.charts);
            return self.add_configuration(own.configuration, &entry.span, stack);
        }
        let Some(documents) = self.possible_documents(entry, folder) else {
            return self.not_at_hand(&entry.span);
        };
        for document in documents {
            let before = stack.objects.len();
            if self.spend(document.weight() / 10, &entry.span) {
                add_objects(document.if_present(), &mut stack.objects);
            }
            // A template's condition or expression leaves it open what comes out.
            match (document.as_unknown(), &mut stack.objects[before..]) {
                (Some(gap), []) => self.not_at_hand(&gap.span),
                (gap, added) => added.iter_mut().for_each(|object| object.doubt = gap.cloned()),
            }
            self.spend(stack.objects.len() - before, &entry.span);
        }
    }

    fn not_at_hand(&mut self, place: &Span) {
        let kind = "a part of an overlay that is remote, missing or not YAML";
        self.spend_of_the_job(COST_OF_A_FILE, place);
        self.built.unread.push(Unread::new(Concern::Pods, kind, place, BUILD));
    }
}

/// A `List` stands for its items, at any depth.
fn add_objects(document: &Value, objects: &mut Vec<Object>) {
    let is_a_list = text(document, "kind").is_some_and(|kind| kind.ends_with("List"));
    if is_a_list && document.has("items") {
        listed(document, "items").for_each(|item| add_objects(item, objects));
    } else if document.is_map() {
        objects.push(Object::new(document.clone()));
    } else {
        document.items().iter().for_each(|item| add_objects(item, objects));
    }
}

fn as_lost(old: &Overridden, object: &Value) -> Option<LostTolerations> {
    let replaced_by = old.replaced_by.clone()?;
    let entries = one_or_many(&old.value).to_vec();
    Some(LostTolerations { object: object.clone(), entries, replaced_by })
}
