//! Reads a file as the kustomizations among the inputs use it.

use std::collections::HashSet;
use std::path::Path;

use super::batch::Batch;
use super::load::{Chosen, Loader};
use crate::base::findings::RuledOut;
use crate::base::model::Written;
use crate::base::signs;
use crate::base::source::{Cause, Document, Span, Unknown};
use crate::formats::without_short_placeholders;
use crate::helm::sources::{is_a_kustomization, release_of_kustomize};
use crate::languages::kustomize::{self, Built, Use};
use crate::languages::read::Files;

impl Loader<'_> {
    pub fn file(&mut self, path: &Path, chosen: Chosen) {
        let is_asked_for = chosen == Chosen::ByName && kustomize::has_its_name(path);
        match self.overlays.use_of(path, &self.files) {
            Use::Part if !is_asked_for || !is_an_overlay(path, &self.files) => {
                self.parts.push(path.to_owned())
            }
            Use::LeftOut if chosen == Chosen::InBulk => {
                let first = self.batches.len();
                self.whole_file(path, chosen);
                for batch in &mut self.batches[first..] {
                    let message = "the kustomization beside it leaves it out";
                    let remedy = "if it is deployed, name its file as an input";
                    let pod = batch.decoded.workloads.first();
                    batch.seems_unused =
                        pod.map(|pod| Unknown::gap(Cause::Unresolved, message, remedy, &pod.span));
                }
            }
            _ => self.whole_file(path, chosen),
        }
    }

    /// Builds a kustomization, and reads any other file by itself. Each is done once.
    pub fn whole_file(&mut self, path: &Path, chosen: Chosen) {
        let identity = self.files.identity(path);
        if !self.read_files.insert(identity.clone()) {
            return;
        }
        let first = self.batches.len();
        if is_a_kustomization(path, &self.files) && self.files.is_file(path) {
            let files = self.files.for_new_job();
            self.add_built(kustomize::build(path, &files), &files);
        } else {
            self.lone_file(path, chosen);
        }
        for batch in &mut self.batches[first..] {
            batch.file = Some(identity.clone());
        }
    }

    /// `files` has opened what went into the build.
    pub fn add_built(&mut self, built: Built, files: &Files) -> &mut Batch {
        self.files.add_opened_by(files);
        self.built_files.extend(files.used_paths());
        for source in &built.broken {
            self.source(source, Chosen::InBulk);
        }
        let objects: Vec<Document> =
            built.objects.iter().map(without_short_placeholders).map(Document::Data).collect();
        let mut batch = self.batch_of(&objects, &Span::default(), Chosen::InBulk);
        if !batch.is_recognized {
            self.inventory.skipped += objects.len();
        }
        batch.decoded.findings.extend(built.findings);
        batch.ledger.add_gaps(built.unread);
        batch.ledger.rule_out(built.ruled_out);
        let patched: HashSet<_> = built.patched.iter().map(Span::sort_key).collect();
        for pod in &mut batch.decoded.workloads {
            built.lost.iter().for_each(|lost| lost.tell(pod));
            if patched.contains(&pod.span.sort_key()) {
                if let Some(last) = pod.spec.tolerations.last() {
                    pod.written = Some(Box::new(Written::Patch(last.span.clone())));
                    pod.span = last.span.clone();
                } else {
                    pod.slots.clear();
                    pod.no_slot =
                        Some("a Kustomize patch sets its tolerations; add this one there");
                }
            }
        }
        let position = self.batches.len();
        self.batches.push(batch);
        for chart in built.charts {
            self.add_release(release_of_kustomize(chart, &self.files), position);
        }
        let batch = &mut self.batches[position];
        batch.inflated = std::mem::take(&mut batch.releases);
        batch
    }

    /// A component that nothing includes is never built, nor are its patches.
    pub fn rule_out_unused_parts(&mut self) {
        for path in
            self.parts.iter().filter(|path| !self.built_files.contains(&self.files.identity(path)))
        {
            if let Ok(source) = self.files.referenced(path)
                && signs::in_text(&source.text).is_some()
            {
                let reason = "it is part of no overlay that is built";
                self.inventory.ledger.rule_out([RuledOut::new(&Span::whole(&source), reason)]);
            }
        }
    }
}

/// A component is nothing by itself.
fn is_an_overlay(path: &Path, files: &Files) -> bool {
    files.documents_at(path).first().is_some_and(|document| document.kind() != Some("Component"))
}
