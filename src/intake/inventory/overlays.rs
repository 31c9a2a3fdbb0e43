//! Reads a file as the kustomizations among the inputs use it.

use std::collections::HashSet;
use std::path::Path;

use super::load::{Chosen, Loader};
use crate::base::source::{Cause, Document, Span, Unknown};
use crate::formats::without_short_placeholders;
use crate::languages::kustomize::{self, Use};

impl Loader<'_> {
    pub fn file(&mut self, path: &Path, chosen: Chosen) {
        if !self.read_files.insert(self.files.identity(path)) {
            return;
        }
        let before = self.inventory.workloads.len();
        match self.overlays.use_of(path, &self.files) {
            Use::Top => self.overlay(path),
            Use::Part => {}
            Use::LeftOut if chosen == Chosen::InBulk => {
                self.lone_file(path, chosen);
                for pod in self.inventory.workloads.iter_mut().skip(before) {
                    let (message, remedy) = (
                        "the kustomization beside it leaves it out",
                        "if it is deployed, name its file as an input",
                    );
                    pod.existence_doubt =
                        Some(Unknown::gap(Cause::Unresolved, message, remedy, &pod.span));
                }
            }
            Use::LeftOut | Use::Unrelated => self.lone_file(path, chosen),
        }
        if self.inventory.workloads.len() > before {
            self.deployed
                .workloads_of
                .push((self.files.identity(path), before..self.inventory.workloads.len()));
        }
    }

    fn overlay(&mut self, path: &Path) {
        let built = kustomize::build(path, &self.files);
        self.inventory.findings.extend(built.findings);
        self.inventory.unread.extend(built.unread);
        self.inventory.ruled_out.extend(built.ruled_out);
        for chart in built.charts {
            use crate::base::model::{FoundLayer, FoundRelease};
            self.deployed.releases.push(FoundRelease {
                name: chart.release_name,
                chart: if chart.repository.is_some() {
                    chart.chart
                } else {
                    format!("{}/{}", chart.home.display(), chart.chart)
                },
                version: chart.version,
                layers: chart
                    .values
                    .into_iter()
                    .chain(chart.doubt.map(Into::into))
                    .map(FoundLayer::Values)
                    .collect(),
                span: chart.span,
                ..FoundRelease::default()
            });
        }
        for source in &built.broken {
            self.source(source, Chosen::InBulk);
        }
        let before = self.inventory.workloads.len();
        let objects: Vec<Document> =
            built.objects.iter().map(without_short_placeholders).map(Document::Data).collect();
        if !self.decode(&objects, &Span::default(), Chosen::InBulk) {
            self.inventory.skipped += objects.len();
        }
        let patched: HashSet<_> = built.patched.iter().map(Span::sort_key).collect();
        for pod in self.inventory.workloads.iter_mut().skip(before) {
            if patched.contains(&pod.span.sort_key()) {
                pod.slots.clear();
                pod.no_slot = Some("a Kustomize patch sets its tolerations; add this one there");
                pod.span = pod.spec.tolerations.last().map_or(&pod.span, |last| &last.span).clone();
            }
        }
    }
}
