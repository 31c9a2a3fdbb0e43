//! Gathers the objects of a kustomization from its resources, bases and components.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::BUILD;
use super::generators::InflatedChart;
use super::object::Object;
use crate::base::findings::{Concern, Finding, Rule, RuledOut, Unread};
use crate::base::source::limits::{OVERLAY_DEPTH, OVERLAY_STEPS};
use crate::base::source::{Source, Span, Value};
use crate::base::system::folder_of;
use crate::languages::read::{Files, sops};

/// What opening one kustomization counts for, in steps.
const COST_OF_ONE: usize = 500;

#[derive(Default)]
pub(crate) struct Built {
    pub objects: Vec<Value>,
    /// Those of `helmCharts`.
    pub charts: Vec<InflatedChart>,
    /// Where the names stand of the objects whose tolerations a patch has changed.
    pub patched: Vec<Span>,
    /// Files that it names, and that are no YAML.
    pub broken: Vec<Arc<Source>>,
    pub unread: Vec<Unread>,
    pub ruled_out: Vec<RuledOut>,
    pub findings: Vec<Finding>,
}

/// What a kustomization has gathered so far.
#[derive(Default)]
pub(super) struct Stack {
    pub objects: Vec<Object>,
    pub charts: Vec<InflatedChart>,
}

pub(super) struct Builder<'a> {
    files: &'a Files,
    pub built: Built,
    /// The kustomizations that lead to the present one.
    open: Vec<PathBuf>,
    steps: usize,
}

pub(crate) fn build(path: &Path, files: &Files) -> Built {
    let (mut builder, mut stack) = (Builder::new(files), Stack::default());
    let whole = files.referenced(path).map(|source| Span::whole(&source)).unwrap_or_default();
    builder.add(path, &whole, &mut stack);
    builder.finish(stack)
}

/// The same for a kustomization that stands in no file, as those that Flux and Argo CD make up.
/// Its paths start at `folder`.
pub(crate) fn build_inline(kustomization: &Value, folder: &Path, files: &Files) -> Built {
    let (mut builder, mut stack) = (Builder::new(files), Stack::default());
    builder.apply(kustomization, folder, &mut stack);
    builder.finish(stack)
}

impl<'a> Builder<'a> {
    fn new(files: &'a Files) -> Self {
        Self { files, built: Built::default(), open: Vec::new(), steps: 0 }
    }

    fn finish(self, stack: Stack) -> Built {
        if self.steps > OVERLAY_STEPS {
            return Built { findings: self.built.findings, ..Built::default() };
        }
        let patched = stack.objects.iter().filter(|object| object.has_patched_tolerations);
        Built {
            patched: patched
                .filter_map(|object| Some(object.value.at("metadata.name")?.span.clone()))
                .collect(),
            objects: stack.objects.into_iter().map(Object::finish).collect(),
            charts: stack.charts,
            ..self.built
        }
    }

    /// Returns whether the work may go on.
    pub fn spend(&mut self, steps: usize, place: &Span) -> bool {
        let was_within = self.steps <= OVERLAY_STEPS;
        self.steps = self.steps.saturating_add(steps);
        if was_within && self.steps > OVERLAY_STEPS {
            let message = format!("the overlay takes more than the limit of {OVERLAY_STEPS} steps");
            self.built.findings.push(Finding::new(Rule::Limit, place, message).with_help(BUILD));
        }
        self.steps <= OVERLAY_STEPS
    }

    /// A base starts with an empty stack, and a component with that of the one that includes it.
    fn add(&mut self, path: &Path, named_at: &Span, stack: &mut Stack) {
        let identity = self.files.identity(path);
        if self.open.contains(&identity) || self.open.len() == OVERLAY_DEPTH {
            let message =
                format!("the overlays form a cycle, or pass the limit of {OVERLAY_DEPTH} levels");
            self.built
                .findings
                .push(Finding::new(Rule::Limit, named_at, message).with_help("remove this entry"));
            self.steps = usize::MAX;
            return;
        }
        let Some(kustomization) = super::read(path, self.files) else {
            self.built.broken.extend(self.files.referenced(path));
            return self.not_at_hand(named_at);
        };
        if !self.spend(COST_OF_ONE, &kustomization.span) {
            return;
        }
        self.open.push(identity);
        self.apply(&kustomization, folder_of(path), stack);
        self.open.pop();
    }

    fn apply(&mut self, kustomization: &Value, folder: &Path, stack: &mut Stack) {
        for entry in ["resources", "bases"].iter().flat_map(|field| kustomization.items_at(field)) {
            self.resource(entry, folder, stack);
        }
        self.generate(kustomization, folder, stack);
        for entry in kustomization.items_at("components") {
            match self.kustomization_at(entry, folder) {
                Some(component) => self.add(&component, &entry.span, stack),
                None => self.not_applied(
                    "a Kustomize component that is not at hand",
                    &entry.span,
                    None,
                    stack,
                ),
            }
        }
        self.transform(kustomization, folder, stack);
    }

    fn kustomization_at(&self, entry: &Value, folder: &Path) -> Option<PathBuf> {
        super::file_in(&self.files.shortest(&folder.join(entry.as_str()?)), self.files)
    }

    fn resource(&mut self, entry: &Value, folder: &Path, stack: &mut Stack) {
        if let Some(base) = self.kustomization_at(entry, folder) {
            let mut own = Stack::default();
            self.add(&base, &entry.span, &mut own);
            stack.objects.append(&mut own.objects);
            stack.charts.append(&mut own.charts);
            return;
        }
        let Some(documents) = self.documents(entry, folder) else {
            return self.not_at_hand(&entry.span);
        };
        for document in documents {
            let is_a_list = document.str_at("kind").is_some_and(|kind| kind.ends_with("List"))
                && document.has("items");
            let objects = if is_a_list {
                document.items_at("items")
            } else {
                std::slice::from_ref(&document)
            };
            if self.spend(objects.len() + document.weight() / 10, &entry.span) {
                stack.objects.extend(
                    objects.iter().filter(|object| object.is_map()).cloned().map(Object::new),
                );
            }
        }
    }

    fn not_at_hand(&mut self, place: &Span) {
        let kind = "a part of an overlay that is remote, missing or no YAML";
        self.built.unread.push(Unread::new(Concern::Pods, kind, place, BUILD));
    }

    pub fn open(&self, path: &str, folder: &Path) -> Option<Arc<Source>> {
        let path = self.files.shortest(&folder.join(path));
        let is_open_to_us = self.files.is_file(&path) && !self.files.is_private(&path, folder);
        is_open_to_us.then(|| self.files.referenced(&path).ok())?
    }

    /// Those of the file that `path` names.
    pub fn documents(&mut self, path: &Value, folder: &Path) -> Option<Vec<Value>> {
        let source = self.open(path.as_str()?, folder)?;
        let parsed = self.files.parse(&source).map_err(|_| self.built.broken.push(source)).ok()?;
        self.built.findings.extend(parsed.warnings);
        let readable = |document: Value| {
            if sops::is_encrypted(&document) { sops::readable_part(&document) } else { document }
        };
        Some(
            parsed
                .documents
                .into_iter()
                .filter(|document| !document.is_null())
                .map(readable)
                .collect(),
        )
    }
}
